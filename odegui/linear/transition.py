"""How a small offset from a run grows: the transition matrices of δx′ = A(t) δx, also across resets and switches."""

import math
from collections.abc import Iterator

import numpy as np

from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import TIME, Expr, variable
from odegui.problem import Problem, tr
from odegui.progress import Pause
from odegui.solve.system import Array, Modes, Vector

_LEAST_PIECES = 1500
_NUMBERS_IN_A_BLOCK = 200_000
_NODES = 0.5 - math.sqrt(3) / 6, 0.5 + math.sqrt(3) / 6
_NEAR, _FAR = 0.25 + math.sqrt(3) / 6, 0.25 - math.sqrt(3) / 6
"""Gauss's nodes, and the weights of the two-exponential method of order 4 (Blanes and Moan, 2006)."""

Scaled = tuple[Array, Array]
"""Matrices whose largest entry is 1, and the logarithms of the factors that they stand for. So none can overflow."""


def linear_until(run: Run) -> float:
    """Up to when the run has transition matrices: until it first slides, or rests on a barrier."""
    if run.model.dynamics.invariants:
        raise Problem(tr("A model with constraints has no linear model."))
    motion = run.motion
    is_held = np.array([bool(each.holds or each.slides) for each in motion.regimes])[motion.regime_of]
    return float(motion.starts[is_held.argmax()]) if is_held.any() else run.t_end


def largest_exponent(run: Run, skip: float, pause: Pause) -> float:
    """Lyapunov's: the mean rate at which offsets grow from the time `skip` on. Before it, they turn into line."""
    if linear_until(run) < run.t_end:
        raise Problem(tr("A motion that slides, or rests on a barrier, has no Lyapunov exponent."))
    product, growth, growth_at_skip = np.eye(len(run.model.states))[None], 0.0, 0.0
    for ends, (matrices, logs) in _pieces(run, np.array([skip, run.t_end]), pause):
        for is_skipped, chosen in ((True, ends <= skip), (False, ends > skip)):
            product, (gained,) = _product((np.concatenate([product, matrices[chosen]]), np.append(0.0, logs[chosen])))
            growth += gained
            if is_skipped and chosen.any():
                growth_at_skip = growth
    return float(growth - growth_at_skip) / (run.t_end - skip)


def carried_along(run: Run, offsets: Array, times: Array, pause: Pause) -> Array:
    """What becomes of offsets from the start, which are the columns of a matrix. Indexed by time first.

    The times must be in order. Past `linear_until`, the result is NaN.
    """
    carried, known = np.full((len(times), *offsets.shape), np.nan), times[times <= linear_until(run)]
    carried[times <= run.t_start] = offsets
    for ends, (matrices, logs) in _pieces(run, known, pause) if len(known) else ():
        along = np.empty((len(ends), *offsets.shape))
        with np.errstate(all="ignore"):
            for index, matrix in enumerate(matrices * np.exp(logs)[:, None, None]):
                along[index] = offsets = matrix @ offsets
        inside = np.flatnonzero((known >= ends[0]) & (known <= ends[-1]))
        carried[inside] = along[ends.searchsorted(known[inside])]
    return carried


def _pieces(run: Run, times: Array, pause: Pause) -> Iterator[tuple[Array, Scaled]]:
    """Blocks of short pieces of the run up to the last of `times`: when each ends, and its transition matrix."""
    motion, size = run.motion, len(run.model.states)
    halves, even = (motion.starts + motion.ends) / 2, np.linspace(run.t_start, times[-1], _LEAST_PIECES)
    edges = np.unique(np.concatenate([motion.ends, halves, even, times]))
    edges = edges[edges <= times[-1]]
    jumps = _jumps(run, pause)
    jump_times, block = np.array(list(jumps)), max(_NUMBERS_IN_A_BLOCK // size**2, 1)

    def slopes(at: Array) -> Array:
        values = motion.evaluate(lambda regime, t, x: run.system.jacobian.over(t, x, regime.modes), at)
        return np.nan_to_num(values.T.reshape(-1, size, size), posinf=np.nan, neginf=np.nan)

    for first in range(0, len(edges) - 1, block):
        pause()
        starts, ends = edges[:-1][first : first + block], edges[1:][first : first + block]
        early, late = (slopes(starts + node * (ends - starts)) * (ends - starts)[:, None, None] for node in _NODES)
        with np.errstate(all="ignore"):
            matrices, logs = _times(
                _exponential(_FAR * early + _NEAR * late), _exponential(_NEAR * early + _FAR * late)
            )
            for index in np.flatnonzero(np.isin(starts, jump_times)).tolist():
                matrices[index] = matrices[index] @ jumps[starts[index]]
        yield ends, (matrices, logs)


def _times(later: Scaled, earlier: Scaled) -> Scaled:
    product = later[0] @ earlier[0]
    sizes = np.abs(product).reshape(len(product), -1).max(axis=1)
    return product / sizes.clip(1e-300)[:, None, None], later[1] + earlier[1] + np.log(sizes)


@np.errstate(all="ignore")
def _product(factors: Scaled) -> Scaled:
    """Of all of them, each applied after the one before it. Neighbours are multiplied in pairs, all at once."""
    matrices, logs = factors
    while len(logs) > 1:
        even = len(logs) // 2 * 2
        pairs = _times((matrices[1:even:2], logs[1:even:2]), (matrices[:even:2], logs[:even:2]))
        matrices, logs = np.concatenate([pairs[0], matrices[even:]]), np.concatenate([pairs[1], logs[even:]])
    return matrices, logs


def _exponential(matrices: Array) -> Scaled:
    """By a series and repeated squaring. SciPy's takes the matrices one by one, and can overflow."""
    largest = float(np.nan_to_num(np.abs(matrices).sum(axis=2)).max())
    squarings, identity = max(math.frexp(largest)[1] + 2, 0), np.eye(matrices.shape[1])
    small = np.ldexp(matrices, -squarings)
    series = identity + small / 6
    for power in range(5, 0, -1):
        series = identity + small @ series / power
    result = series, np.zeros(len(matrices))
    for _ in range(squarings):
        result = _times(result, result)
    return result


def _jumps(run: Run, pause: Pause) -> dict[float, Array]:
    """For each instant with a reset or a switch, the matrix that takes an offset across it."""
    firings, motion = run.solution.firings, run.motion
    is_reset = np.array([each.reset is not None for each in run.system.events], dtype=bool)[firings.events]
    jumps = {}
    for t in np.union1d(firings.times[is_reset], run.switchings).tolist():
        pause()
        following = int(motion.starts.searchsorted(t, "right")) - 1
        if following and motion.starts[following] == t:
            before, after = (motion.regimes[motion.regime_of[index]] for index in (following - 1, following))
            if not (before.holds or before.slides or after.holds or after.slides):
                jumps[t] = _saltation(run, t, before.modes, after.modes)
    return jumps


@np.errstate(all="ignore")
def _saltation(run: Run, t: float, modes_before: Modes, modes_after: Modes) -> Array:
    """An offset passes through the resets. It also meets the surface sooner or later, which adds to it."""
    compiled, firings, system = run.bound.compiled, run.solution.firings, run.system
    first, last = firings.times.searchsorted(t), firings.times.searchsorted(t, "right")
    fired = [firings[number] for number in range(first, last)]
    x = fired[0].before if fired else run.motion.states(np.array([t]))[:, 0].tolist()

    def slopes(expressions: tuple[Expr, ...], at: Vector) -> Array:
        """By the states, and then by the time."""
        by = [*compiled.states, TIME.key]
        function = run.bound.function(("slopes", expressions), lambda: jacobian(compiled.frozen(expressions), by))
        return np.reshape(function.at(t, at, modes_before), (len(expressions), len(by)))

    through = np.eye(len(x) + 1)
    for firing in fired:
        if reset := run.model.events[firing.event].reset:
            new_states = tuple(reset.get(state.spelling, variable(*state)) for state in compiled.states)
            through = slopes((*new_states, TIME), firing.before) @ through
    flipped = [node for node, a, b in zip(compiled.switches, modes_before, modes_after, strict=True) if a != b]
    surfaces = [run.model.events[firing.event].function for firing in fired] + [node.args[0] for node in flipped]
    if surfaces[0] is None or t == run.t_start:  # A clock ticks at one time for every offset.
        return through[:-1, :-1]
    normal, arriving = slopes((surfaces[0],), x)[0], np.append(system.rates.at(t, x, modes_before), 1.0)
    leaving = system.rates.at(t, fired[-1].after if fired else x, modes_after)
    gain = np.outer(leaving - (through @ arriving)[:-1], normal[:-1]) / (normal @ arriving)
    matrix: Array = through[:-1, :-1] + (gain if normal[:-1].any() else 0.0)
    return matrix
