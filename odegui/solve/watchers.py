"""What is watched along a stretch of smooth motion: events, clocks, switches, and what holds the motion."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from odegui.solve.crossing import Crossing, Passage
from odegui.solve.header import C
from odegui.solve.probe import Probe
from odegui.solve.regime import Regime, Slide
from odegui.solve.system import NOISE, Event, Gauge, Hold, Switch, System, Vector, instant, sign
from odegui.solve.task import Past
from odegui.solve.tolerance import Tolerance

NEARLY_HALTED = 0.01
"""A reset that leaves less than this share of the speed into a barrier counts as halting the motion."""


class Watcher(ABC):
    tolerance: Tolerance
    noise: float = C.SWITCH_NOISE
    flips: int | None = None
    """The switch that takes another side when its function crosses, if any."""

    @property
    @abstractmethod
    def gauge(self) -> Gauge: ...

    @abstractmethod
    def side_in(self, regime: Regime) -> int:
        """The side of zero that its function is on."""

    def regime_in(self, regime: Regime) -> Regime:
        """The one in which its function is read."""
        return regime

    def heading(self, crossing: Crossing, regime: Regime) -> int:
        """The way in which the switch that it `flips` goes."""
        return crossing.side

    def probe(self, regime: Regime) -> Probe:
        return Probe(self.gauge, self.regime_in(regime), self.tolerance, self.noise)


class EventWatcher(Watcher):
    """The memory of an event from one stretch of motion to the next."""

    noise = NOISE

    def __init__(self, index: int, event: Event, tolerance: Tolerance, fired_at: list[float]) -> None:
        self.index = index
        self.event = event
        self.tolerance = tolerance
        self.t_start = tolerance.t_start
        self.fired_at = fired_at
        """The times at which the event has fired. The clauses of a joined condition share this list."""
        self.side = 0
        """The side of zero that the event's function is on, or 0 while it rests at zero."""
        self.barrier = False
        """Whether the last reset turned the motion back, and it has not yet got clear."""
        self.is_held = False
        """Whether its barrier holds the motion."""
        self.rattles = 0
        """How often a reset has turned the motion back since it was last clear."""

    @property
    def gauge(self) -> Gauge:
        assert self.event.gauge is not None
        return self.event.gauge

    def side_in(self, regime: Regime) -> int:
        return self.side

    @property
    def side_at_zero(self) -> int:
        """The side that a comparison is on when both its sides are equal; 0 for other events."""
        if not self.event.is_comparison:
            return 0
        return self.event.direction if self.event.true_at_zero else -self.event.direction

    def holds(self, regime: Regime, t: float, x: Vector) -> bool:
        """Whether a comparison is true."""
        side = self.side_at_zero if self.is_at_zero(regime, t, x) else sign(self.probe(regime).read(t, x).value)
        return side == self.event.direction

    def take_up(self, past: Past) -> None:
        """Of the earlier firings, only their number and the last one's time are asked for."""
        self.fired_at[:] = [past.latest.item(self.index)] * int(past.counts[self.index])

    def keep_side(self, past: Past, regime: Regime, x: Vector) -> None:
        """At the start of a run a zero is no event. In a later leg, a function at zero still has a side."""
        t, probe = past.t, self.probe(regime)
        slack = instant(t, self.t_start)
        has_just_fired = bool(self.fired_at) and self.fired_at[-1] >= t - slack
        if self.event.is_comparison:
            if has_just_fired and abs((later := probe.read(t + slack, x)).value) > later.band:
                self.side = sign(later.value)  # It may have jumped within this instant.
            elif self.is_at_zero(regime, t, x) and not self.barrier:
                may_become_true = not (has_just_fired or self.event.true_at_zero)
                self.side = self.side_at_zero if may_become_true else self.side or self.side_at_zero
        elif past.sides[self.index] and not self.barrier and probe.is_faint(t, x):
            here = probe.read(t, x)
            if abs(here.value - past.values[self.index]) <= here.band:
                self.side = int(past.sides[self.index])

    def commit(self, crossing: Crossing) -> None:
        self.side = crossing.side

    def accepts(self, crossing: Crossing, regime: Regime) -> bool:
        """Whether this kind of crossing fires the event, `only_if` aside."""
        if crossing.passage is Passage.START:
            return True
        if crossing.passage is Passage.DEPARTURE:
            return crossing.confirmed_at is not None and self.blocks(regime, *crossing.confirmed_at, crossing.side)
        if crossing.passage is Passage.JUMP and not self.event.is_comparison:
            return False
        if crossing.passage is Passage.JUMP and not self.gauge.states_read:
            # A jump in time that lies only a rounding after the start has happened already.
            return crossing.side == self.event.direction and not self._is_just_after_start(crossing.t)
        return self.event.direction in (0, crossing.side)

    def _is_just_after_start(self, t: float) -> bool:
        return self.t_start < t <= self.t_start + instant(t, self.t_start)

    def direction_of(self, crossing: Crossing) -> int:
        """How a firing is listed: 1 for rising, -1 for falling, and 0 if no function has crossed."""
        if self.event.gauge is None or crossing.passage is Passage.START:
            return 0
        return 1 if self.event.joined else crossing.side

    def repeats(self, crossing: Crossing, earlier: float) -> bool:
        """Whether a crossing is only another view of the firing at the time `earlier`."""
        return False

    def allowed(self, crossing: Crossing, regime: Regime, x: Vector, arrived: Vector | None = None) -> bool:
        """Whether `only_if` holds.

        `arrived` is the state before the resets of this instant, whose changes hold for the look ahead too.
        """
        if self.event.only_if is None:
            return True
        points = [(crossing.t, x), *self._points_ahead(crossing, regime)]
        reset = [new != old for new, old in zip(x, arrived or x, strict=True)]
        points = [(t, [x[i] if reset[i] else value for i, value in enumerate(ahead)]) for t, ahead in points]
        return any(regime.at(self.event.only_if, *point)[0] > 0 for point in points)

    def _points_ahead(self, crossing: Crossing, regime: Regime) -> list[tuple[float, Vector]]:
        """Motion that presses into a barrier crosses at no speed, so there `y' < 0` is also asked just afterwards."""
        points = []
        if crossing.confirmed_at and (self.barrier or crossing.passage is Passage.DEPARTURE):
            points.append(crossing.confirmed_at)
        if crossing.step_end and crossing.passage is not Passage.JUMP and self.event.reset is not None:
            rate = self.probe(regime).rate().read(crossing.t, crossing.x)
            if rate.value * crossing.side < -rate.band:  # A rough method's velocity lags behind its motion.
                points.append(crossing.step_end)
        return points

    def blocks(self, regime: Regime, t: float, x: Vector, way: int) -> bool:
        """Whether motion that sets off from zero this way fires the event: only if the reset would turn it back."""
        if self.event.reset is None or self.event.direction != way:
            return False
        rate = self.probe(regime).rate()
        before, after = rate.read(t, x), rate.read(t, regime.at(self.event.reset, t, x))
        # This may be asked a little way inside the surface, where a reset that is written for the surface is not exact.
        return after.value * way <= after.rounding + NEARLY_HALTED * abs(before.value) and after.value != before.value

    def presses(self, side: int, regime: Regime, t: float, x: Vector) -> bool:
        """Whether the motion has been halted on this barrier, and is being pushed into it from that side."""
        rate = self.probe(regime).rate()
        speed, push = rate.read(t, x), rate.rate().read(t, x)
        return abs(speed.value) <= speed.band and push.value * side < -push.band

    def arriving(self, regime: Regime, t: float, x: Vector) -> Crossing | None:
        """The crossing that this very instant holds, to rounding, though no step has yet shown it."""
        if self.side and self.is_at_zero(regime, t, x) and self.probe(regime).is_decisive(t, x, -self.side):
            return Crossing(t, x, -self.side)
        if self.side and self.gauge.corners:
            probe, earlier = self.probe(regime), t - instant(t, self.t_start)
            was, here = probe.read(earlier, x), probe.read(t, x)
            if was.value * self.side > was.band and here.value * self.side < -here.band:
                return Crossing(t, x, -self.side, Passage.JUMP, jumped_from=(regime, earlier, x))
        return None

    def is_at_zero(self, regime: Regime, t: float, x: Vector) -> bool:
        probe = self.probe(regime)
        here = probe.read(t, x)
        return abs(here.value) <= here.rounding or abs(here.value) <= here.rounding + self._drift(probe, t, x)

    def _drift(self, probe: Probe, t: float, x: Vector) -> float:
        """How far the function moves within one instant."""
        rate = probe.regime.at(probe.gauge.rate.value, t, x)[0]
        return abs(rate) * instant(t, self.t_start) if math.isfinite(rate) else 0.0


class ClauseWatcher(EventWatcher):
    """Watches one comparison of a joined condition, and fires where that makes the whole true."""

    def __init__(self, index: int, event: Event, tolerance: Tolerance, fired_at: list[float]) -> None:
        super().__init__(index, event, tolerance, fired_at)
        self.clauses: list[ClauseWatcher] = []
        """The watchers of all the event's clauses, this one among them."""

    def is_whole_true(self, truths: list[bool]) -> bool:
        assert self.event.joined is not None
        return self.event.joined.holds(truths)

    def holds(self, regime: Regime, t: float, x: Vector) -> bool:
        return self.is_whole_true([EventWatcher.holds(each, regime, t, x) for each in self.clauses])

    def _holds_beside(self, regime: Regime, t: float, x: Vector, way: int) -> bool:
        """Whether this clause alone is true an instant after `t`, or with `way` -1, an instant before."""
        if self.gauge.corners:  # It may jump within this instant, as mod(t, 1) does when t > 6 turns true.
            t += way * instant(t, self.t_start)
        probe = self.probe(regime)
        here, heading = probe.read(t, x), sign(probe.rate().read(t, x).value)
        if math.isnan(here.value):
            return False
        if abs(here.value) <= here.band and not (heading and probe.is_decisive(t, x, heading)):
            side = self.side_at_zero
        else:
            side = way * heading if self.is_at_zero(regime, t, x) else sign(here.value)
        return side == self.event.direction

    def accepts(self, crossing: Crossing, regime: Regime) -> bool:
        if crossing.passage is Passage.START:
            return True
        if not super().accepts(crossing, regime):
            return False
        origin = crossing.jumped_from or (regime, crossing.t, crossing.x)
        if crossing.passage is Passage.JUMP and self.fired_at and self.repeats(crossing, self.fired_at[-1]):
            before = [each._holds_beside(*origin, 1) for each in self.clauses]  # As that firing has seen them.
        else:
            before = [each is not self and each._holds_beside(*origin, -1) for each in self.clauses]
        return not self.is_whole_true(before) and self.completes(crossing, regime)

    def completes(self, crossing: Crossing, regime: Regime) -> bool:
        """Whether the whole is true just after this clause has turned true."""
        return any(
            self.is_whole_true([each is self or each._holds_beside(regime, *point, 1) for each in self.clauses])
            for point in [(crossing.t, crossing.x), *self._points_ahead(crossing, regime)]
        )

    def repeats(self, crossing: Crossing, earlier: float) -> bool:
        """Two clauses that turn true together make one firing. Each of their times may be off by an instant."""
        return abs(crossing.t - earlier) <= 2 * instant(crossing.t, self.t_start)


class Clock(EventWatcher):
    """An `every` event. Its `side` counts the periods that have passed."""

    def due(self, tick: int) -> float:
        assert self.event.period is not None
        return self.t_start + tick * self.event.period

    def take_up(self, past: Past) -> None:
        super().take_up(past)
        self.side = math.floor(
            (past.t + instant(past.t, self.t_start) - self.t_start) / (self.event.period or math.inf)
        )

    def keep_side(self, past: Past, regime: Regime, x: Vector) -> None:
        """It has no function."""

    def accepts(self, crossing: Crossing, regime: Regime) -> bool:
        return True

    def arriving(self, regime: Regime, t: float, x: Vector) -> Crossing | None:
        tick = self.side + 1
        return Crossing(t, x, tick) if self.due(tick) <= t + instant(t, self.t_start) else None


class SwitchWatcher(Watcher):
    def __init__(self, index: int, switch: Switch, tolerance: Tolerance) -> None:
        self.flips = self.index = index
        self.switch = switch
        self.tolerance = tolerance

    @property
    def gauge(self) -> Gauge:
        return self.switch.margin

    def side_in(self, regime: Regime) -> int:
        return 1 if self.switch.whole else sign(regime.modes[self.index])

    def regime_in(self, regime: Regime) -> Regime:
        return Regime(regime.modes)

    def heading(self, crossing: Crossing, regime: Regime) -> int:
        if not self.switch.whole:
            return crossing.side
        argument = self.switch.argument.value.at(crossing.t, crossing.x, regime.modes)[0]
        return 1 if argument > regime.modes[self.index] + 0.5 else -1


class SupportWatcher(Watcher):
    """Whatever holds the motion, a barrier or a switch that it slides along, lets go when a support crosses zero."""

    def __init__(self, held_by: Hold | Slide, gauge: Gauge, side: int, tolerance: Tolerance) -> None:
        self.held_by, self._gauge, self.side, self.tolerance = held_by, gauge, side, tolerance
        self.flips = held_by.switch if isinstance(held_by, Slide) else None

    @property
    def gauge(self) -> Gauge:
        return self._gauge

    def side_in(self, regime: Regime) -> int:
        return self.side

    def regime_in(self, regime: Regime) -> Regime:
        return regime.leaving(self.held_by, -self.side) if isinstance(self.held_by, Slide) else regime


def supports_of(system: System, regime: Regime, tolerance: Tolerance) -> list[SupportWatcher]:
    """Each side of a slide has to push toward its switch. A barrier has to push, and its event's conditions to hold."""
    supports: list[tuple[Hold | Slide, Gauge | None, int]] = []
    for slide in regime.slides:
        supports += [(slide, system.switches[slide.switch].argument.rate, side) for side in (-1, 1)]
    for hold, support in zip(regime.holds, system.supports, strict=True):
        supports += [(hold, support.reaction, hold.side), (hold, support.condition, 1)]
    return [SupportWatcher(held_by, gauge, side, tolerance) for held_by, gauge, side in supports if gauge]


def watchers_of(index: int, event: Event, tolerance: Tolerance) -> list[EventWatcher]:
    """One for a plain event, and one for each clause of a joined condition."""
    if event.joined is None:
        return [(EventWatcher if event.gauge else Clock)(index, event, tolerance, [])]
    fired_at: list[float] = []
    clauses = []
    for clause in event.joined.clauses:
        alone = replace(event, gauge=clause.gauge, direction=clause.direction, true_at_zero=clause.true_at_zero)
        clauses.append(ClauseWatcher(index, alone, tolerance, fired_at))
    for watcher in clauses:
        watcher.clauses = clauses
    return list(clauses)


def in_order(watchers: Iterable[EventWatcher]) -> list[EventWatcher]:
    """Those that can interrupt come first, so that markers are not followed far past an interruption."""
    return sorted(watchers, key=lambda each: each.event.reset is None and not each.event.stop)
