"""Expressions as Python functions.

The source is built from operators, numbers and numbered slots alone. No text from a model gets into it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pkgutil import resolve_name
from types import CodeType
from typing import Any

import numpy as np
from scipy.linalg.lapack import dgesv

from odegui.arrays import Array
from odegui.model.functions import FUNCTIONS, GRAPH_FUNCTIONS
from odegui.model.symbolic.expr import ON_FLOATS, TWO, Expr, Variable, varying_parts, walk
from odegui.model.symbolic.overflow import without_overflow
from odegui.model.symbolic.slots import Slot
from odegui.solve.native.noise import draw
from odegui.solve.system import Modes, Vector

Constants = Sequence[Any]
"""Floats, and a `Signal` for each signal."""
ConstantsAt = Callable[[Any], Constants]
"""Gives those of one time, or with an array for each that changes, those of many."""

_OPERATORS = {"add": "{} + {}", "sub": "{} - {}", "mul": "{} * {}", "div": "{} / {}", "neg": "-{}"}
_COSTS = {"signal": 30, "solve": 150, "recall": 30, "noise": 60}


def _solve_floats(n: int, *entries: float) -> Vector:
    rows = np.array(entries).reshape(n + 1, n)
    *_, solution, singular = dgesv(rows[:n], rows[n])
    if singular:
        raise ZeroDivisionError
    return solution.tolist()  # type: ignore[no-any-return]


def _solve_arrays(n: int, *entries: Array) -> Array:
    stacked = np.stack(np.broadcast_arrays(*entries), axis=-1)
    matrices = stacked[..., : n * n].reshape(*stacked.shape[:-1], n, n)
    unsolvable = ~(np.abs(np.linalg.slogdet(matrices)[1]) < np.inf)
    matrices = np.where(unsolvable[..., None, None], np.eye(n), matrices)
    solutions = np.linalg.solve(matrices, stacked[..., n * n :, None])[..., 0]
    return np.moveaxis(np.where(unsolvable[..., None], np.nan, solutions), -1, 0)


def _select(test: Any, a: Any, b: Any) -> Any:
    if isinstance(test, float):  # NumPy takes long to choose for one number.
        return np.float64(ON_FLOATS["select"](test, a, b))
    return np.where(test == 0, b, np.where(test == test, a, np.nan))


def _signal(order: int, table: Any, column: float, t: float | Array) -> Any:
    return table(t, order, int(column))


_SUPPLIED = {
    "signal": _signal,
    "recall": lambda order, memory, column, t, lag: memory(t, lag, int(column), order),
    "is_early": lambda memory, t, lag: memory.is_early(t, lag),
    "noise": draw,
}
_FLOATS = {**ON_FLOATS, **_SUPPLIED, "solve": _solve_floats, "literal": float}
_ARRAYS = {
    **{name: resolve_name(FUNCTIONS[name].in_python) for name in GRAPH_FUNCTIONS},
    "pow": np.power,
    "positive": lambda u: np.heaviside(u, 0.0),
    "select": _select,
    "magnitude": np.abs,
    "nearest": np.rint,
    "solve": _solve_arrays,
    **_SUPPLIED,
    "literal": np.float64,
}


def _function(signature: str, body: list[str]) -> list[str]:
    return [f"def {signature}:", *(f"    {line}" for line in body)]


class Code:
    """Built and compiled on first use."""

    def __init__(self, build: Callable[[], Sequence[Expr]], slots: Mapping[Variable, Slot]) -> None:
        self._build = build
        self._slots = slots

    @cached_property
    def roots(self) -> Sequence[Expr]:
        roots = self._build()
        self._build = lambda: roots  # the first one may hold a whole run
        return roots

    @cached_property
    def computed(self) -> Sequence[Expr]:
        """The roots, in the form in which they are worked out."""
        return without_overflow(self.roots)

    @cached_property
    def size(self) -> int:
        """Roughly how many additions a call is worth."""
        return sum(_COSTS.get(node.op, 1) for node in varying_parts(self.roots))

    @cached_property
    def _compiled(self) -> CodeType:
        """Three nested functions, so that each part is computed once for a run, once for a regime, or at each call."""
        names: dict[Expr, str] = {}
        moving: set[Expr] = set()
        for_run: list[str] = []
        for_regime: list[str] = []
        for_call: list[str] = []
        for node in walk(self.computed):
            if node.op == "number":
                names[node] = f"({node.key!r})"
                continue
            source = self._source(node, [names[arg] for arg in node.args])
            names[node] = f"v{len(names)}"
            if source == "t" or source.startswith("x[") or not moving.isdisjoint(node.args):
                moving.add(node)
            lines = for_call if node in moving else for_run if source.startswith("p[") else for_regime
            lines.append(f"{names[node]} = {source}")
        result = "return (" + "".join(f"{names[root]}, " for root in self.computed) + ")"
        formula = _function("formula(t, x)", [*for_call, result])
        under = _function("under(m)", [*for_regime, *formula, "return formula"])
        return compile("\n".join(_function("bind(p)", [*for_run, *under, "return under"])), "<model>", "exec")

    def _source(self, node: Expr, args: list[str]) -> str:
        if node.op == "variable":
            array, position = self._slots[node.key]
            return "t" if array == "t" else f"{array}[{position}]"
        if node.args[0].op == "number" and all(arg.op == "number" for arg in node.args):
            args[0] = f"literal{args[0]}"  # it has no value, or it would have been folded
        if node.op in _OPERATORS:
            return _OPERATORS[node.op].format(*args)
        if node.op == "pow" and node.args[1] is TWO:
            return f"{args[0]} * {args[0]}"
        if node.op == "pick":
            return f"{args[0]}[{node.key}]"
        if node.key is not None:  # It is the size of a linear system, or the order of a signal's derivative.
            args = [str(node.key), *args]
        return f"{node.op}({', '.join(args)})"

    def _binder(self, functions: Mapping[str, Any]) -> Any:
        namespace = dict(functions)
        exec(self._compiled, namespace)
        return namespace["bind"]

    @cached_property
    def on_floats(self) -> Any:
        return self._binder(_FLOATS)

    @cached_property
    def on_arrays(self) -> Any:
        return self._binder(_ARRAYS)


class Function:
    """Code with its constants: a `Formula` for the solver."""

    def __init__(self, code: Code, constants: Constants) -> None:
        self.code = code
        self._constants = constants
        self._latest: tuple[Modes, Callable[[float, Vector], Vector]] | None = None

    @property
    def length(self) -> int:
        return len(self.code.roots)

    @property
    def size(self) -> int:
        return self.code.size

    @cached_property
    def _strict(self) -> Any:
        return self.code.on_floats(self._constants)

    @cached_property
    def _lenient(self) -> Any:
        return self.code.on_arrays([each if callable(each) else np.float64(each) for each in self._constants])

    def under(self, modes: Modes) -> Callable[[float, Vector], Vector]:
        latest = self._latest
        if latest is None or latest[0] is not modes:
            latest = self._latest = modes, self._strict(modes)
        return latest[1]

    def at(self, t: float, x: Vector, modes: Modes) -> Vector:
        try:
            return self.under(modes)(t, x)
        except (ArithmeticError, ValueError):
            # The part without a value may be in a branch that is not taken.
            return self.over(np.array(t), np.array(x), modes).tolist()  # type: ignore[no-any-return]

    def over(self, t: Array, x: Array | Sequence[Array | float], modes: Modes) -> Array:
        results = np.empty((len(self.code.roots), *t.shape))
        with np.errstate(all="ignore"):
            for index, result in enumerate(self._lenient(np.array(modes))(t, x)):
                results[index] = result
        return results


class ChangingFunction(Function):
    """One whose constants change in mid-run. Each time is read with its own."""

    def __init__(self, code: Code, constants_at: ConstantsAt) -> None:
        super().__init__(code, ())
        self._constants_at = constants_at

    def under(self, modes: Modes) -> Callable[[float, Vector], Vector]:
        return lambda t, x: Function(self.code, self._constants_at(t)).under(modes)(t, x)

    def over(self, t: Array, x: Array | Sequence[Array | float], modes: Modes) -> Array:
        return Function(self.code, self._constants_at(t)).over(t, x, modes)
