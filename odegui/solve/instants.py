"""Everything that happens at one instant: events fire in rounds, and each function finds its new side."""

from collections.abc import Callable, Collection, Mapping

from odegui.solve.crossing import Crossing, Passage
from odegui.solve.firings import Firing
from odegui.solve.outcome import Ending, Moment, came_to_rest, no_reset_value, stopped_by
from odegui.solve.regime import Regime
from odegui.solve.switches import Switchboard, TwoSlides
from odegui.solve.system import NOISE, Vector, all_finite, sign
from odegui.solve.watchers import ClauseWatcher, Clock, EventWatcher

_MAX_ROUNDS = 1000
"""Events that still set each other off after so many rounds of one instant are taken to do so without end."""

Due = dict[EventWatcher, Crossing]
Constrain = Callable[[float, Vector], Vector]
"""Brings a state back onto the model's constraints."""


class Instant:
    """After `begin` or `handle`, holds the state and regime to go on from, what fired, and any ending."""

    def __init__(
        self, switches: Switchboard, watchers: list[EventWatcher], constrain: Constrain, moment: Moment, regime: Regime
    ) -> None:
        self._constrain = constrain
        self._switches = switches
        self._due_at_start = {watcher.index: watcher for watcher in watchers if watcher.event.at_start}
        self._watchers = [watcher for watcher in watchers if not isinstance(watcher, Clock)]
        (self.t, self.x), self.regime = moment, regime
        self.firings: list[Firing] = []
        self.ending: Ending | None = None
        self._stop: Ending | None = None

    def begin(self, is_the_start: bool = True) -> None:
        """Put every function on its side, at the start of a run or where it is taken up."""
        if not self._settle(None, {}):
            return
        due = {watcher: crossing for watcher in self._watchers if (crossing := self._starting_side(watcher))}
        firing = {watcher.index for watcher, crossing in due.items() if watcher.accepts(crossing, self.regime)}
        for index, watcher in self._due_at_start.items():
            if is_the_start and index not in firing:
                due[watcher] = Crossing(self.t, self.x, watcher.side, Passage.START)
        self.handle(due, {})

    def resume(self, due: Due, woken: Collection[EventWatcher]) -> None:
        """Go on after a contact has begun or ended, which can make a function of the accelerations jump.

        The `woken` barriers have just let go, and keep the side that they held the motion on.
        """
        if not self._settle(None, {}):
            return
        due, now = dict(due), (self.regime, self.t, self.x)
        for watcher in (each for each in self._watchers if not (each.is_held or each in due or each in woken)):
            here = watcher.probe(self.regime).read(self.t, self.x)
            if abs(here.value) > here.band:
                if crossing := self._after_jump(watcher, here.value, False, (self.regime, self.x)):
                    due[watcher] = crossing._replace(jumped_from=None)
            elif watcher.event.reset is None and watcher.is_at_zero(*now):
                self._starting_side(watcher)
                watcher.side = watcher.side or watcher.side_at_zero
        self.handle(due, {})

    def handle(self, crossings: Due, headings: Mapping[int, int]) -> None:
        crossings = {watcher: each for watcher, each in crossings.items() if not self._sticks(watcher, each, headings)}
        for _ in range(_MAX_ROUNDS):
            if not crossings and not headings:
                self.ending = self._stop
                return
            before = self.regime, self.x
            accepted = {watcher for watcher, crossing in crossings.items() if watcher.accepts(crossing, self.regime)}
            accepted = {watcher for watcher in accepted if not self._is_undone(watcher, crossings[watcher], headings)}
            for watcher in sorted(crossings, key=lambda watcher: watcher.index):
                self._fire(watcher, crossings[watcher], watcher in accepted)
                if isinstance(watcher, ClauseWatcher) and watcher in accepted:  # The event fires once in a round.
                    accepted -= set(watcher.clauses)
            if self.ending or not self._settle(before, headings):
                self.ending = self._stop or self.ending
                return
            crossings = {watcher: each for watcher, each in crossings.items() if each.passage is not Passage.START}
            later = {watcher: self._new_side(watcher, before, crossings.get(watcher)) for watcher in self._watchers}
            crossings, headings = {watcher: crossing for watcher, crossing in later.items() if crossing}, {}
        self.ending = self._stop or came_to_rest(self.t)

    def _is_undone(self, watcher: EventWatcher, crossing: Crossing, headings: Mapping[int, int]) -> bool:
        """Whether a switch makes another clause false just as this one would have completed a joined condition."""
        if not (self.regime.modes and isinstance(watcher, ClauseWatcher)) or crossing.passage is Passage.START:
            return False
        try:
            return not watcher.completes(
                crossing, self._switches.settle(self.t, self.x, (self.regime, self.x), headings)
            )
        except TwoSlides:
            return False

    def _sticks(self, watcher: EventWatcher, crossing: Crossing, headings: Mapping[int, int]) -> bool:
        """Whether a switch halts the motion just where `x > 1` was about to become true."""
        if not headings or watcher.event.true_at_zero is not False or crossing.passage is not Passage.ZERO:
            return False
        t, x = self.t, self.x
        try:
            after = watcher.probe(self._switches.settle(t, x, (self.regime, x), headings)).rate()
        except TwoSlides:
            return False
        was, ahead = watcher.probe(self.regime).rate().read(t, x), (after.read(t, x), after.rate().read(t, x))
        goes_on = next((each.value * crossing.side > 0 for each in ahead if abs(each.value) > each.rounding), False)
        return crossing.side == watcher.event.direction and was.value * crossing.side > was.band and not goes_on

    def _settle(self, before: tuple[Regime, Vector] | None, headings: Mapping[int, int]) -> bool:
        if before:
            self.x = self._constrain(self.t, self.x)
        try:
            self.regime = self._switches.settle(self.t, self.x, before, headings)
        except TwoSlides:
            self.ending = came_to_rest(self.t, two_switches=True)
        return self.ending is None

    def _fire(self, watcher: EventWatcher, crossing: Crossing, is_accepted: bool) -> None:
        event, before = watcher.event, self.x
        watcher.commit(crossing)
        arrived = self.firings[0].before if self.firings else before
        if not is_accepted or not watcher.allowed(crossing, self.regime, before, arrived):
            watcher.barrier = False
            return
        if event.reset is not None:
            after = self.regime.at(event.reset, self.t, before)
            if not all_finite(after):
                self.ending = no_reset_value(self.t, before, watcher.index, event.name)
                return
            self.x = after
            if event.gauge is not None:
                watcher.barrier = self._turned_back(watcher, crossing, before)
                watcher.rattles += watcher.barrier
        watcher.fired_at.append(self.t)
        self.firings.append(Firing(self.t, watcher.index, watcher.direction_of(crossing), before, self.x))
        if len(watcher.fired_at) == event.stop:
            self._stop = self._stop or stopped_by(self.t, event.name)

    def _turned_back(self, watcher: EventWatcher, crossing: Crossing, before: Vector) -> bool:
        if crossing.passage is not Passage.ZERO:
            return crossing.passage is Passage.DEPARTURE
        rate = watcher.probe(self.regime).rate()
        was, now = rate.read(self.t, before), rate.read(self.t, self.x)
        if now.value == was.value:
            return watcher.barrier
        # A rough method can cross while the state itself says "moving away". Reversing that is still a bounce.
        return now.value * crossing.side <= now.rounding + was.rounding or was.value * crossing.side < 0

    def _starting_side(self, watcher: EventWatcher) -> Crossing | None:
        """A zero is no event, unless the motion sets off into a barrier."""
        t, x, probe = self.t, self.x, watcher.probe(self.regime)
        if not watcher.is_at_zero(self.regime, t, x):
            watcher.side = sign(probe.read(t, x).value)
            return None
        rate = probe.rate().read(t, x)
        watcher.side = sign(rate.value) if abs(rate.value) > rate.rounding else 0
        if watcher.side and watcher.blocks(self.regime, t, x, watcher.side):
            return Crossing(t, x, watcher.side)
        return None

    def _new_side(
        self, watcher: EventWatcher, before: tuple[Regime, Vector], crossed: Crossing | None
    ) -> Crossing | None:
        """Put a function on its side after a round. Returns the crossing that the round has set off, if any.

        `crossed` is the crossing that this function had in the round.
        """
        t, x, probe = self.t, self.x, watcher.probe(self.regime)
        old_probe = watcher.probe(before[0])
        was, now = old_probe.read(t, before[1]), probe.read(t, x)
        at_zero = watcher.is_at_zero(self.regime, t, x)
        if watcher.is_held and crossed is None:  # It is on its barrier, whatever the solver's drift says.
            at_zero = stayed = abs(now.value - was.value) <= now.band + was.band
        elif crossed is not None and crossed.passage is not Passage.JUMP:
            stayed = at_zero or abs(now.value) <= abs(was.value) + now.rounding
        else:
            stayed = abs(now.value - was.value) <= now.rounding + was.rounding
        if not stayed:
            watcher.barrier = False
            return self._after_jump(watcher, now.value, at_zero, before)
        if crossed is not None and watcher.barrier:
            watcher.side = -crossed.side
        if not at_zero and crossed is None:  # The round has not touched it.
            return None
        rate, old_rate = probe.rate().read(t, x), old_probe.rate().read(t, before[1])
        if rate.value == old_rate.value:  # It goes on as it was going.
            return None
        if not watcher.barrier:
            moving_on = crossed is not None and rate.value * crossed.side > 0
            may_become_true = crossed is None and watcher.event.is_comparison and watcher.side == watcher.side_at_zero
            if moving_on or may_become_true:  # The scan of the next stretch will judge it.
                return None
            set_off = self._starting_side(watcher)
            watcher.side = watcher.side or watcher.side_at_zero
            return set_off
        # Another event's reset may have pushed it back into its barrier.
        pushed_in = rate.value * watcher.side < -rate.band / NOISE - rate.rounding - old_rate.rounding
        alone = crossed is not None and self.firings[-1].event == watcher.index and old_rate.value * watcher.side > 0
        return Crossing(t, x, -watcher.side) if pushed_in and not alone else None

    def _after_jump(
        self, watcher: EventWatcher, value: float, at_zero: bool, before: tuple[Regime, Vector]
    ) -> Crossing | None:
        """A jump is no zero, but it can make a comparison true."""
        event = watcher.event
        if not event.is_comparison:
            return self._starting_side(watcher)
        side = watcher.side_at_zero if at_zero else sign(value)
        if side == event.direction != watcher.side:
            return Crossing(self.t, self.x, side, Passage.JUMP, jumped_from=(before[0], self.t, before[1]))
        watcher.side = side
        return None
