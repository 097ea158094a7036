"""A run beside the measurements."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from odegui.arrays import Array
from odegui.model.runtime.track import Run, Track
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import Expr
from odegui.numbers import rms
from odegui.setup.data.matching import Matched, Series
from odegui.setup.data.options import DataOptions
from odegui.solve.motion import in_straight_lines

_GHOST_TIMES, _NEWTON_STEPS = 600, 6


def in_use(matched: Matched, options: DataOptions, first: float, last: float) -> list[Series]:
    """In the model's time, trimmed, and within that span. A quantity that has no points left is left out."""
    slack = 1e-9 * (last - first) + 4 * np.spacing(abs(options.shift))
    first = first if options.first is None else max(first, options.first)
    last = last if options.last is None else min(last, options.last)
    used = []
    for each in matched.compared:
        t = each.t + options.shift
        inside = slice(t.searchsorted(first - slack), t.searchsorted(last + slack, "right"))
        used.append(replace(each, t=t[inside], values=each.values[inside]))
    return [each for each in used if len(each.t)]


def residuals(run: Track, series: Series) -> Array:
    """Measured minus solved. After the run's end, its last value counts."""
    differences: Array = series.values - run.points((series.name,), series.t)[0]
    return differences


class Agreement:
    def __init__(self, run: Run, matched: Matched, options: DataOptions, t_end: float) -> None:
        self.run = run
        self.series = {each.name: each for each in in_use(matched, options, run.t_start, t_end)}
        self.residuals = {name: residuals(run, each) for name, each in self.series.items()}
        self.count = sum(map(len, self.residuals.values()))

    def rms(self, name: str) -> float:
        return rms(self.residuals[name])

    def series_of(self, name: str) -> Series | None:
        """For a rate that is not measured itself, the slopes between the points of its quantity."""
        if name in self.series or not name.endswith("'") or (below := self.series.get(name[:-1])) is None:
            return self.series.get(name)
        if self.run.model.is_map:  # A prime is one step later.
            return Series(name, below.t[1:] - 1, below.values[1:])
        t, kept = np.unique(below.t, return_index=True)
        return Series(name, t, np.gradient(below.values[kept], t)) if len(t) > 2 else None

    def prepare(self) -> Track | None:
        """Work the ghost out now, and not when it is first drawn."""
        return self.ghost

    @cached_property
    def ghost(self) -> Track | None:
        """The run, moved as little as will give it the measured values. Between points it moves evenly."""
        every, run = list(self.series.values()), self.run
        if not every or (first := min(it.t[0] for it in every)) >= (last := max(it.t[-1] for it in every)):
            return None
        own = every[0].t
        times = np.union1d(np.linspace(first, last, _GHOST_TIMES), own[:: 1 + len(own) // _GHOST_TIMES])
        wanted = np.array([np.interp(times, each.t, each.values) for each in every])
        x = self._states_that_give(wanted, times, run.motion.states(times.clip(run.t_start, run.t_end))).T
        return Track(run.bound, in_straight_lines(times, x))

    def _states_that_give(self, wanted: Array, times: Array, x: Array) -> Array:
        compiled, names = self.run.bound.compiled, tuple(self.series)

        def build() -> list[Expr]:
            measured = compiled.resolve([compiled.named(name) for name in names])
            return [*measured, *jacobian(measured, compiled.states)]

        function = self.run.bound.function(("measured", names), build)
        for _ in range(1 if set(names) <= set(self.run.model.states) else _NEWTON_STEPS):
            found = np.nan_to_num(function.over(times, x, ()), posinf=0.0, neginf=0.0)
            slopes, misses = found[len(names) :].T.reshape(len(times), len(names), -1), wanted - found[: len(names)]
            x = x + (np.linalg.pinv(slopes, rcond=1e-4) @ misses.T[..., None])[..., 0].T
        return x
