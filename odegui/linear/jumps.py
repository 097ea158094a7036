"""What a reset or a switch does to a small offset from a run."""

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import TIME, Expr, variable
from odegui.progress import Pause
from odegui.solve.firings import Firing
from odegui.solve.system import Modes, Vector, instant

_TOGETHER = 1000
"""A surface that would be met within so many instants is met at the same time."""
_SAME = 1e-6
"""Delays, or rates, that differ by less than this share are the same."""


def jumps_of(run: Run, pause: Pause) -> dict[float, Array]:
    """For each instant with a reset or a switch, the matrix that takes an offset across it, or NaN if none does."""
    firings, motion = run.solution.firings, run.motion
    is_reset = np.array([each.reset is not None for each in run.system.events], dtype=bool)[firings.events]
    jumps = {}
    for t in np.union1d(firings.times[is_reset], run.switchings).tolist():
        pause()
        following = int(motion.starts.searchsorted(t, "right")) - 1
        if following and motion.starts[following] == t:
            before, after = (motion.regimes[motion.regime_of[index]] for index in (following - 1, following))
            if not (before.is_held or after.is_held):
                jumps[t] = _saltation(run, t, before.modes, after.modes)
        elif t == run.t_end and not (last := motion.regimes[motion.regime_of[-1]]).is_held:
            jumps[t] = _saltation(run, t, last.modes, last.modes)
    return jumps


@np.errstate(all="ignore")
def _saltation(run: Run, t: float, modes_before: Modes, modes_after: Modes) -> Array:
    """An offset passes through the resets. It also meets the surface sooner or later, which adds to it."""
    compiled, firings, system = run.bound.compiled, run.solution.firings, run.system
    first, last = firings.times.searchsorted(t), firings.times.searchsorted(t, "right")
    fired = [each for each in map(firings.__getitem__, range(first, last)) if run.model.events[each.event].reset]
    x = fired[0].before if fired else run.motion.states(np.array([t]))[:, 0].tolist()
    through = _through_resets(run, t, fired, modes_before)
    if t == run.t_start:
        return through[:-1, :-1]
    arriving = np.append(system.rates.at(t, x, modes_before), 1.0)
    leaving = np.array(system.rates.at(t, fired[-1].after if fired else x, modes_after))
    flipped = [node for node, a, b in zip(compiled.switches, modes_before, modes_after, strict=True) if a != b]
    surfaces = [(run.model.events[each.event].function, False) for each in fired]
    surfaces += [(node.args[0], node.op == "floor") for node in flipped]
    delays = [each for it in surfaces if (each := _delay(run, *it, t, x, modes_before, arriving)) is not None]
    kick = leaving - (through @ arriving)[:-1]
    if not delays or not kick.any():
        return through[:-1, :-1]
    matrix: Array = through[:-1, :-1] + np.outer(kick, delays[0])
    # Where two surfaces meet, an offset decides which comes first, and no one matrix holds for all offsets.
    if all(np.allclose(each, delays[0], _SAME, 0) for each in delays[1:]):
        return matrix
    is_corner = not fired and np.allclose(leaving, arriving[:-1], _SAME, 0)
    return through[:-1, :-1] if is_corner else np.full_like(matrix, np.nan)


def _with_slopes(run: Run, expressions: tuple[Expr, ...], t: float, x: Vector, modes: Modes) -> tuple[Array, Array]:
    """Their values, and their slopes by the states and then by the time."""
    compiled = run.bound.compiled

    def build() -> list[Expr]:
        frozen = compiled.frozen(expressions)
        return [*frozen, *jacobian(frozen, [*compiled.states, TIME.key])]

    numbers = np.array(run.bound.function(("with slopes", expressions), build).at(t, x, modes))
    return numbers[: len(expressions)], numbers[len(expressions) :].reshape(len(expressions), -1)


def _through_resets(run: Run, t: float, fired: list[Firing], modes: Modes) -> Array:
    """For an offset in the states and then in the time."""
    states = run.bound.compiled.states
    through = np.eye(len(states) + 1)
    for firing in fired:
        reset = run.model.events[firing.event].reset
        new_states = tuple(reset.get(state.spelling, variable(*state)) for state in states)
        through = _with_slopes(run, (*new_states, TIME), t, firing.before, modes)[1] @ through
    return through


def _delay(
    run: Run, surface: Expr | None, is_whole: bool, t: float, x: Vector, modes: Modes, arriving: Array
) -> Array | None:
    """How much sooner the surface is met for an offset in each state. A clock has no surface, and never waits.

    None if the motion did not reach it by itself, but was put across it by a reset or a jump.
    """
    if surface is None:
        return np.zeros(len(x))
    (value,), (normal,) = _with_slopes(run, (surface,), t, x, modes)
    speed, distance = normal @ arriving, value - round(value) if is_whole else value
    rounding = np.abs(normal[:-1]) @ np.spacing(np.abs(x))
    if not normal.any() or abs(distance) > _TOGETHER * (abs(speed) * instant(t, run.t_start) + rounding):
        return None
    delay: Array = normal[:-1] / speed
    return delay
