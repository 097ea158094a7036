"""White noise in expressions: the operation `noise` of the seed, the source's number, the cell and the time."""

from collections.abc import Iterable, Sequence

from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.expr import ZERO, Expr, Kind, Variable, apply, is_switch, number, replaced, variable, walk

SEED, CELL = variable(Kind.SETTING, "seed of the noise"), variable(Kind.SETTING, "cell of the noise")
"""Each run supplies these. The cell is the time over which the noise is averaged."""


def noise(source: int, elapsed: Expr) -> Expr:
    return apply("noise", SEED, number(source), CELL, elapsed)


def noises_in(roots: Iterable[Expr]) -> list[Expr]:
    return [node for node in walk(roots) if node.op == "noise"]


def without_noise(roots: Sequence[Expr]) -> list[Expr]:
    return replaced(roots, dict.fromkeys(noises_in(roots), ZERO))


def _with_named_noises(roots: Sequence[Expr]) -> tuple[list[Expr], list[Variable]]:
    named = {node: variable(Kind.MOVING, f"noise {place}") for place, node in enumerate(noises_in(roots))}
    return replaced(roots, named), [each.key for each in named.values()]


def factors_of_noise(roots: Sequence[Expr]) -> list[Expr]:
    plain, keys = _with_named_noises(roots)
    return [slope for key in keys for slope in partial(plain, key)]


def is_linear_in_noise(roots: list[Expr]) -> bool:
    """White noise has no value at an instant, so nothing but a multiple of it has a meaning."""
    plain, keys = _with_named_noises(roots)
    return all(each.varying.isdisjoint(keys) for each in (*factors_of_noise(roots), *filter(is_switch, walk(plain))))
