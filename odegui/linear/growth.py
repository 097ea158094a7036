"""How much the product of many matrices stretches the offset that it stretches most."""

from collections.abc import Iterable

import numpy as np

from odegui.arrays import Array
from odegui.linear.transition import Scaled, product_of

_CHECKPOINTS = 256
"""In each block of matrices, the offset's size is taken at about so many."""


@np.errstate(all="ignore")
def growth_along(blocks: Iterable[tuple[Array, Scaled]], size: int, t_start: float) -> tuple[Array, Array]:
    """At some times, the logarithm of that stretch. A block has the times at which its matrices end, and those."""
    so_far: Scaled = np.eye(size)[None], np.zeros(1)
    times, growth = [np.array([t_start])], [np.log(np.linalg.norm(so_far[0], axis=(1, 2)))]
    for ends, (matrices, logs) in blocks:
        ends, factors = _in_groups(ends, (matrices, logs))
        matrices, logs = _running_products(tuple(map(np.concatenate, zip(so_far, factors, strict=True))))
        so_far = matrices[-1:], logs[-1:]
        times.append(ends)
        growth.append((logs + np.log(np.linalg.norm(matrices, axis=(1, 2))))[1:])
    return np.concatenate(times), np.concatenate(growth)


def _in_groups(ends: Array, factors: Scaled) -> tuple[Array, Scaled]:
    """Neighbours are multiplied in pairs, all at once, until few are left."""
    matrices, logs = factors
    while len(logs) > _CHECKPOINTS:
        even = len(logs) // 2 * 2
        pairs = product_of((matrices[1:even:2], logs[1:even:2]), (matrices[:even:2], logs[:even:2]))
        matrices, logs = np.concatenate([pairs[0], matrices[even:]]), np.concatenate([pairs[1], logs[even:]])
        ends = np.concatenate([ends[1:even:2], ends[even:]])
    return ends, (matrices, logs)


def _running_products(factors: tuple[Array, ...]) -> Scaled:
    """Each factor times all before it, which it takes the place of."""
    (matrices, logs), reach = factors, 1
    while reach < len(logs):
        matrices[reach:], logs[reach:] = product_of(
            (matrices[reach:], logs[reach:]), (matrices[:-reach], logs[:-reach])
        )
        reach *= 2
    return matrices, logs


def whole_product(blocks: Iterable[Scaled]) -> Array:
    """The later matrices stand on the left."""
    parts = [_in_groups(np.zeros(len(each[1])), each)[1] for each in blocks]
    matrices, logs = _running_products(tuple(map(np.concatenate, zip(*parts, strict=True))))
    product: Array = matrices[-1] * np.exp(logs[-1])
    return product
