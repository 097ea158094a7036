"""The expressions of a `Balance`, which do not depend on the values."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import prod
from operator import mul

from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic.code_cache import CodeCache
from odegui.model.symbolic.expr import (
    ONE,
    TIME,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    is_switch,
    replaced,
    substitute,
    total,
    variable,
    variables_in,
    walk,
)
from odegui.model.symbolic.slots import Slot, numbered

VARIED = variable(Kind.MOVING, "varied value")
_MOST_BLENDED_EXACTLY = 3
"""Each further jump would double the size of the equations."""


@lru_cache(maxsize=16)
def switches_of(compiled: Compiled) -> list[Expr]:
    """Those of the rates that depend on the states."""
    return [node for node in walk(compiled.live_rates) if is_switch(node) and node.varying - TIME.varying]


def _surface(switch: Expr) -> Expr:
    """It is zero where the switch jumps."""
    inside = switch.args[0]
    return inside - apply("nearest", inside) if switch.op == "floor" else inside


def _blended(rates: Sequence[Expr], jumps: Sequence[Expr], shares: Sequence[Expr]) -> list[Expr]:
    """The mean of the rates on both sides of each jump, where its upper side has that share (Filippov's rule)."""

    def on_sides(sides: Sequence[bool]) -> list[Expr]:
        values = {}
        for jump, is_above in zip(jumps, sides, strict=True):
            above = apply("nearest", jump.args[0]) if jump.op == "floor" else ONE
            values[jump] = above if is_above else above - ONE if jump.op == "floor" else -ONE
        return replaced(rates, values)

    if len(jumps) <= _MOST_BLENDED_EXACTLY:
        parts = [
            (prod((it if up else ONE - it for it, up in zip(shares, sides, strict=True)), start=ONE), on_sides(sides))
            for sides in product((False, True), repeat=len(jumps))
        ]
    else:  # This is the same wherever no term has two of the jumps.
        parts = [(share, on_sides([other is share for other in shares])) for share in shares]
        parts.append((ONE - total(shares), on_sides([False] * len(jumps))))
    weights, rates_of_sides = zip(*parts, strict=True)
    rows = zip(*rates_of_sides, strict=True)
    return [row[0] if len(set(row)) == 1 else total(map(mul, weights, row)) for row in rows]


class Terms:
    def __init__(
        self, compiled: Compiled, varied: str | None, set_starts: frozenset[str], jumps: tuple[Expr, ...]
    ) -> None:
        self._compiled, self._varied, self._set_starts, states = compiled, varied, set_starts, compiled.states
        shares = [variable(Kind.MOVING, f"share {place}") for place in range(len(jumps))]
        self.shares: list[Variable] = [each.key for each in shares]
        # A velocity is zero at any equilibrium, and a state without a rate keeps its start. Neither is searched for.
        self.moving = [n for n, rate in enumerate(compiled.live_rates) if rate is not ZERO] or list(range(len(states)))
        self.rates = self.freed(_blended(compiled.live_rates, jumps, shares))
        self.invariants = self.freed(compiled.resolve([it.function for it in compiled.model.dynamics.invariants]))
        self.surfaces = self.freed([_surface(each) for each in jumps])
        velocities = {rate.key for rate in self.rates if rate.op == "variable"} & {states[n] for n in self.moving}
        self.free = [index for index in self.moving if states[index] not in velocities]
        rows = [self.rates[index] for index in self.moving if self.rates[index].key not in velocities]
        if not self.free or not rows:
            self.free, rows = self.moving, [self.rates[index] for index in self.moving]
        self.rows = [*rows, *self.invariants, *self.surfaces]
        self.unknowns = [*(states[index] for index in self.free), *self.shares, *([VARIED.key] if varied else [])]
        self.used_constants = self._constants_in(self.rows)
        self.is_timeless = not any(TIME.key in row.varying for row in self.rows)
        moving_slots = numbered("x", [*states, *self.shares, VARIED.key])
        self.code_cache = CodeCache({TIME.key: Slot("t"), **moving_slots, **numbered("p", compiled.constants)})

    @cached_property
    def constants_at_rest(self) -> list[int]:
        """Those that say where the equilibria are. A damping, for one, says only what kind they are."""
        at_rest = {self._compiled.states[index]: ZERO for index in self.moving if index not in self.free}
        return self._constants_in(substitute(self.rows, at_rest))

    def _constants_in(self, rows: Sequence[Expr]) -> list[int]:
        used = set(variables_in(rows))
        return [index for index, each in enumerate(self._compiled.constants) if each in used]

    def freed(self, expressions: Sequence[Expr]) -> list[Expr]:
        """With the varied value as an unknown, also in the starts that follow from it and the states that keep them."""
        if self._varied is None:
            return list(expressions)
        values = {Variable(Kind.PARAMETER, self._varied): VARIED}
        for start, value in self._compiled.start_values.items():
            if start.spelling == self._varied:
                values[start] = VARIED
            elif start.spelling not in self._set_starts:
                values[start] = substitute([value], values)[0]
        for index, state in enumerate(self._compiled.states):
            if index not in self.moving:
                values[state] = substitute([variable(Kind.START, state.name, state.order)], values)[0]
        return substitute(expressions, values)


terms_of = lru_cache(maxsize=64)(Terms)
