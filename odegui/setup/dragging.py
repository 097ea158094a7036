"""A dragged handle makes a new set-up."""

import math
from dataclasses import dataclass, replace

import numpy as np

from odegui.arrays import Array
from odegui.model.model import Handle
from odegui.problem import Problem
from odegui.scene.handles import reach_for
from odegui.setup import pipeline
from odegui.setup.paths import with_point_moved
from odegui.setup.setup import Setup


@dataclass(frozen=True)
class WayPoint:
    index: int


def dragged(setup: Setup, handle: Handle | WayPoint, to: Array, pixel: Array, as_offset: bool = False) -> Setup:
    """`pixel` is the width and height of one. With `as_offset`, the states' offsets change and their starts stay."""
    if isinstance(handle, WayPoint):
        return with_point_moved(setup, handle.index, to, float(pixel[0]))
    model, names = setup.model, handle.sets
    bound = pipeline.bind(setup)
    as_offset = as_offset and set(names) <= set(model.states)
    offsets = setup.linear.offset if as_offset else {}
    quantities = [model.quantities[name] for name in names]
    if as_offset:
        quantities = [replace(each, above=None, at_least=None) for each in quantities]

    limits = [replace(each, whole=False) for each in quantities]

    def miss(values: Array) -> Array:
        tried = dict(zip(names, values.tolist(), strict=True))
        if not all(each.allows(tried[each.name]) for each in limits):
            return np.full(2, math.nan)
        try:
            here = bound if as_offset else pipeline.bind(replace(setup, values={**setup.values, **tried}))
        except Problem:
            return np.full(2, math.nan)
        start = np.add(here.start, [({**offsets, **tried} if as_offset else {}).get(x, 0.0) for x in model.states])
        gap: Array = (np.array(here.live(*handle.at).at(model.t_start, start.tolist(), ())) - to) / pixel
        return gap

    first = np.array([offsets.get(name, 0.0) if as_offset else bound.values[name] for name in names])
    found = dict(zip(names, reach_for(miss, first, quantities, bool(model.dynamics.invariants)), strict=True))
    if as_offset:
        return setup.with_push(found)
    moved = setup.with_values(found)
    if not model.dynamics.invariants:
        return moved
    on_constraints = pipeline.bind(moved)
    return moved.with_values({name: on_constraints.starts[name] for name in on_constraints.moved_starts})
