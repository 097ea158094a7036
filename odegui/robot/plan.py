"""Find where the arm cannot follow its path, and unwrap its first angle."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.interpolate import make_interp_spline

from odegui.arrays import Array
from odegui.model.runtime.bound import Settings
from odegui.model.runtime.compiled import Compiled
from odegui.model.symbolic.codegen import Function
from odegui.model.symbolic.expr import Kind, Variable
from odegui.model.symbolic.signals import Signal
from odegui.problem import Place, Problem, joined, tr
from odegui.robot.drive import ELBOW, ROUTE, SHOULDER_GUIDE, assumptions, joint_angles, routed
from odegui.robot.route import Route

_SAMPLES, _SAMPLES_PER_POINT = 2001, 8
_NOTCH = 0.25
"""In radians. The guide only has to tell the turn."""
_EDGE, _BASE = 1e-6, 1e-3
"""Of the arm's length. At the very edge of its reach, and over its own base, an arm would need endless torque."""


@dataclass(frozen=True)
class Fault:
    """A stretch of the path that the arm cannot follow."""

    first: float
    last: float
    is_singular: bool
    """It is within reach, but only with the arm stretched or folded."""

    @property
    def when(self) -> str:
        first, last = f"{self.first:.3g}", f"{self.last:.3g}"
        return tr("at t = {t}", t=first) if first == last else tr("from t = {a} to {b}", a=first, b=last)

    @property
    def label(self) -> str:
        return tr("singular {when}", when=self.when) if self.is_singular else tr("out of reach {when}", when=self.when)


@dataclass(frozen=True, eq=False)
class Plan:
    t: Array
    x: Array
    y: Array
    near: float
    far: float
    faults: list[Fault]
    settings: Settings

    def check(self) -> None:
        if not self.faults:
            return
        when = self.faults[0].when
        if self.faults[0].is_singular:
            cause = tr("The path meets a singular pose {when}: the arm is stretched or folded flat.", when=when)
        else:
            cause = tr("The path is out of reach {when}.", when=when)
        reach = tr("These links reach from {near:.3g} to {far:.3g}.", near=self.near, far=self.far)
        is_far_off = np.nan_to_num(np.hypot(self.x, self.y)).min() > 10 * self.far
        unit = tr("If a table is in millimetres, head its columns “x (mm)” and “y (mm)”.") if is_far_off else ""
        raise Problem(joined(cause, reach, unit), Place(field="path"))


@lru_cache(maxsize=4)
def plan(compiled: Compiled, values: tuple[float, ...], route: Route | None, elbow: int, t_end: float) -> Plan:
    """`values` are those that are assumed for the parameters."""
    model, t_start = compiled.model, compiled.model.t_start
    assert model.path is not None
    path, parameters = routed(model.path) if route else model.path, dict(zip(model.parameters, values, strict=True))
    settings: dict[str, float | Signal] = {ELBOW: elbow, **assumptions(parameters)}
    times = np.linspace(t_start, t_end, _SAMPLES)
    if route:
        settings |= zip(ROUTE, route.signals(t_start, t_end), strict=True)
        numbers = np.linspace(0, len(route.points) - 1, _SAMPLES_PER_POINT * len(route.points))
        between = np.interp(numbers, np.arange(len(route.points)), route.times(t_start, t_end))
        times = np.union1d(times, between[between < t_end])
    known = {Variable(Kind.SETTING, name): value for name, value in settings.items()}
    known |= {Variable(Kind.PARAMETER, name): value for name, value in parameters.items()}
    code = compiled.code("plan", lambda: [*path.point, joint_angles(path)[0]])
    function = Function(code, [known.get(each, np.nan) for each in compiled.constants])
    upper, lower = (parameters[link] for link in path.links)
    near, far = abs(upper - lower), upper + lower

    def room(t: Array, edge: float = _EDGE, base: float = _BASE) -> Array:
        distance = np.hypot(*function.over(t, np.empty(0), ())[:2])
        least = np.minimum(distance - max(near + edge * far, base * far), far - edge * far - distance)
        return np.nan_to_num(least, nan=-far)  # type: ignore[no-any-return]

    times = np.union1d(times, _tightest(room, times))
    x, y, wrapped = function.over(times, np.empty(0), ())
    faults = [
        Fault(first, last, bool((room(times[(times >= first) & (times <= last)], -_EDGE, -1) > 0).all()))
        for first, last in _stretches(room, times)
    ]
    if not faults:
        settings[SHOULDER_GUIDE] = _guide(times, np.unwrap(wrapped))
    return Plan(times, x, y, near, far, faults, settings)


def _guide(times: Array, angles: Array) -> Signal:
    """Straight lines through few of the points, which stay within one notch of the angle."""
    is_at_a_notch = np.diff(np.floor(angles / _NOTCH)) != 0
    kept = np.append(is_at_a_notch, True) | np.append(True, is_at_a_notch)
    return Signal.of_spline(make_interp_spline(times[kept], angles[kept], k=1))


def _tightest(room: Callable[[Array], Array], times: Array) -> Array:
    """The bottom of each dip that could reach zero between two samples."""
    rooms = np.pad(room(times), 1, mode="reflect")
    here, sides = rooms[1:-1], np.array([rooms[:-2], rooms[2:]])
    dips = np.flatnonzero((here <= sides.min(axis=0)) & (here > 0) & (3 * here < 2 * sides.max(axis=0)))
    low, high = times[np.maximum(dips - 1, 0)], times[np.minimum(dips + 1, len(times) - 1)]
    for _ in range(8 if len(dips) else 0):
        grid = np.linspace(low, high, 17)
        best, columns = room(grid).argmin(axis=0), np.arange(len(dips))
        low, high = grid[np.maximum(best - 1, 0), columns], grid[np.minimum(best + 1, 16), columns]
    return (low + high) / 2


def _stretches(room: Callable[[Array], Array], times: Array) -> list[tuple[float, float]]:
    """Where there is no room."""
    bad = room(times) <= 0
    changes = np.flatnonzero(np.diff(bad))
    before, after = times[changes], times[changes + 1]
    inside, outside = np.where(bad[changes], [before, after], [after, before])
    for _ in range(20 if len(changes) else 0):
        middle = (inside + outside) / 2
        is_bad = room(middle) <= 0
        inside, outside = np.where(is_bad, middle, inside), np.where(is_bad, outside, middle)
    edges = np.concatenate([times[:1][bad[:1]], inside, times[-1:][bad[-1:]]]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))
