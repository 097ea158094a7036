"""All the code that is generated for one set of equations: in Python, and for the machine-code engine."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from odegui.model.symbolic.codegen import ChangingFunction, Code, Constants, ConstantsAt, Function
from odegui.model.symbolic.expr import Expr, Variable
from odegui.model.symbolic.slots import Slot
from odegui.model.symbolic.wasm_paired import write_paired_module
from odegui.model.symbolic.wasm_text import write_module
from odegui.progress import Pause
from odegui.solve.system import Formula, Listing


class CodeCache:
    """Each piece is generated when it is first needed, and then serves every run."""

    def __init__(self, slots: Mapping[Variable, Slot]) -> None:
        self._slots = slots
        self._codes: dict[Hashable, Code] = {}
        self._listings: dict[tuple[Code, ...], Listing] = {}
        self._paired_listings: dict[Code, Listing] = {}

    def code(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Code:
        if key not in self._codes:
            self._codes[key] = Code(build, self._slots)
        return self._codes[key]

    def listing(self, codes: tuple[Code, ...], pause: Pause) -> Listing:
        if codes not in self._listings:
            self._listings[codes] = write_module((code.computed for code in codes), self._slots, pause)
        return self._listings[codes]

    def paired_listing(self, rates: Code, pause: Pause) -> Listing:
        if rates not in self._paired_listings:
            self._paired_listings[rates] = write_paired_module(rates.computed, self._slots, pause)
        return self._paired_listings[rates]


@dataclass(frozen=True)
class BoundCode:
    """A cache of code with the constants of one run: a `Program` for the solver."""

    code_cache: CodeCache
    constants: Constants
    constants_at: ConstantsAt | None = None
    """Given if they change in mid-run. `constants` are then those of the start, and the kernel cannot use it."""

    def function(self, key: Hashable, build: Callable[[], Sequence[Expr]]) -> Function:
        code = self.code_cache.code(key, build)
        return ChangingFunction(code, self.constants_at) if self.constants_at else Function(code, self.constants)

    def listing(self, formulas: Sequence[Formula], pause: Pause) -> Listing:
        """The formulas must have come from `function`."""
        assert self.constants_at is None
        return self.code_cache.listing(tuple(cast(Function, formula).code for formula in formulas), pause)

    def paired_listing(self, rates: Formula, pause: Pause) -> Listing:
        return self.code_cache.paired_listing(cast(Function, rates).code, pause)
