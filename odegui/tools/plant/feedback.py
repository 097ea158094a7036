"""A state feedback and its observer, as the Plant view designs them."""

from dataclasses import dataclass

import numpy as np

from odegui.arrays import Array, Complexes
from odegui.control.lqr import poles_under
from odegui.control.placement import kalman_gain
from odegui.control.plant import OperatingPoint
from odegui.control.state_space import StateSpace
from odegui.control.study import Study
from odegui.numbers import in_order
from odegui.setup.setup import Setup
from odegui.tools.plant.options import PlantOptions

_QUICKER = 3
"""Until they are chosen, an observer's poles lie so many times as far out as the feedback's."""


@dataclass(frozen=True, eq=False)
class StateFeedback:
    options: PlantOptions
    point: OperatingPoint
    plant: StateSpace
    K: Array
    poles: Complexes
    L: Array | None
    observer_poles: Complexes


def design_of(setup: Setup, point: OperatingPoint, study: Study, options: PlantOptions) -> StateFeedback:
    """Poles that were chosen for another number of states, as before an edit, are passed over."""
    plant, size = study.for_feedback, len(point.states)
    if len(options.place) == size:
        K, poles = study.placement(options.wanted_poles), np.array(options.wanted_poles)
    else:
        weights = np.array([setup.linear.weight_of(name) for name in point.states])
        [K], poles = study.regulator(weights, setup.linear.effort_weight)
    L, own = None, poles[:0]
    if options.observer == "poles":
        own = np.array(options.observer_poles) if len(options.observe) == size else _QUICKER * poles
        own = np.concatenate([own[own.imag >= 0], own[own.imag > 0].conjugate()])
        L = study.observer(own.tolist())
    elif options.observer == "kalman":
        L = kalman_gain(plant.A, plant.B, plant.C, options.input_noise / options.sensor_noise)
        own = poles_under(plant.A, L[:, None], plant.C[None])
    return StateFeedback(options, point, plant, K, in_order(poles), L, in_order(own))


def dragged_poles(poles: Complexes, index: int, to: complex, near: float) -> list[complex]:
    """With one of them moved. Its mirror image follows it, and `near` the real axis it keeps to that.

    A pair that reaches the axis becomes two real poles. A real pole that leaves it takes the nearest other one along.
    """
    rest: list[complex] = poles.tolist()
    own = rest.pop(index)
    partners = [each for each in rest if bool(each.imag) == bool(own.imag) and each.imag * own.imag <= 0]
    is_real = abs(to.imag) < near or not partners
    if own.imag or not is_real:
        rest.remove(min(partners, key=lambda each: abs(each - own.conjugate())))
    to = complex(to.real) if is_real else to
    return [*rest, to] if is_real and not own.imag else [*rest, to, to.conjugate()]
