"""States at an earlier time, as in x(t - d).

In a model, that is the operation `past` of the memory, the state's number, t and the lag. Its key counts derivatives.
Compiling adds the history, and leaves `recall`, which has the same arguments and reads the run itself.
"""

from collections.abc import Iterable, Mapping, Sequence

from odegui.model.symbolic.calculus import rate
from odegui.model.symbolic.expr import (
    TIME,
    ZERO,
    Expr,
    Kind,
    Variable,
    apply,
    number,
    replaced,
    rewrite,
    substitute,
    variable,
    walk,
)

MEMORY = variable(Kind.SETTING, "memory")
"""Each run supplies what reads its own past."""


def probe_name(number: int) -> str:
    return f"probe {number}"


def is_probe(each: Variable) -> bool:
    return each.name.startswith("probe ")


def delayed(value: Expr, lag: Expr, states: Sequence[Variable]) -> Expr:
    """The value at t - lag. All that moves in it must be a state, or a derivative of one."""
    moved = {TIME: TIME - lag}
    for node in walk([value]):
        if node.op == "past":
            moved[node] = apply("past", *node.args[:-1], node.args[-1] + lag, key=node.key)
        elif node.op == "variable" and node.key.kind is Kind.MOVING:
            moved[node] = apply(
                "past", MEMORY, number(states.index(node.key._replace(order=0))), TIME, lag, key=node.key.order
            )
    return replaced([value], moved)[0]


def lags_in(roots: Iterable[Expr]) -> list[Expr]:
    return list(dict.fromkeys(node.args[-1] for node in walk(roots) if node.op in ("past", "recall")))


def with_histories(roots: Sequence[Expr], states: Sequence[Variable], histories: Mapping[Variable, Expr]) -> list[Expr]:
    """Before the start, a state follows its history, or else holds its first value."""

    def history_of(state: Variable) -> Expr:
        for lower in range(state.order + 1):
            if (given := histories.get(state.primed(-lower))) is not None:
                return rate(given, lower)
        return variable(Kind.START, state.name, state.order) if state in states else ZERO

    def recalled(node: Expr) -> Expr:
        if node.op != "past":
            return node
        memory, column, t, lag = node.args
        wanted = states[int(column.key)].primed(node.key)
        kept = max(each for each in states if each.name == wanted.name and each.order <= wanted.order)
        later = apply("recall", memory, number(states.index(kept)), t, lag, key=wanted.order - kept.order)
        [earlier] = substitute([history_of(wanted)], {TIME.key: t - lag})
        value = apply("select", apply("is_early", memory, t, lag), earlier, later)
        return apply("select", lag, value, variable(*kept)) if kept == wanted else value

    return rewrite(roots, recalled)
