"""Choose the branch of every switch at an instant, and slide where both sides push toward one."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from odegui.solve.header import C
from odegui.solve.probe import Probe
from odegui.solve.regime import Regime, Slide
from odegui.solve.system import Hold, Modes, Switch, Vector, instant, sign
from odegui.solve.tolerance import Tolerance


class TwoSlides(Exception):
    """The motion has reached several switches at once, and no choice of slides suits them all."""


def true_mode(switch: Switch, argument: float) -> float:
    if not math.isfinite(argument):
        return math.nan if switch.whole or math.isnan(argument) else math.copysign(1, argument)
    return float(math.floor(argument) if switch.whole else sign(argument))


class Switchboard:
    """All the switches of a system."""

    def __init__(
        self,
        switches: Sequence[Switch],
        tolerance: Tolerance,
        holds: tuple[Hold, ...] = (),
        slid_until: float = -math.inf,
    ) -> None:
        """A leg that ended in a slide at the time `slid_until` may have left the motion a little off its switch."""
        self._slid_until = slid_until
        self._switches, self._tolerance, self._holds = switches, tolerance, holds
        self._untimed = [index for index, switch in enumerate(switches) if switch.time is None]
        timed = sorted((switch.time, index) for index, switch in enumerate(switches) if switch.time is not None)
        self._times, self._timed = [time for time, _ in timed], [index for _, index in timed]

    def awake(self, t: float) -> list[int]:
        """The switches that could be crossed at `t` or in the stretch that follows.

        Of those whose time is known, that is only the present one and the next, so a long timetable costs no more
        for each entry than a short one.
        """
        times, t_start = self._times, self._tolerance.t_start
        first = bisect_left(times, t - C.MOMENT * instant(t, t_start))
        last = bisect_right(times, t + C.MOMENT * instant(t, t_start))
        if last < len(times):
            last = bisect_right(times, times[last] + C.MOMENT * instant(times[last], t_start))
        return sorted(self._untimed + self._timed[first:last])

    def settle(self, t: float, x: Vector, before: tuple[Regime, Vector] | None, heading: Mapping[int, int]) -> Regime:
        """The regime that follows an instant.

        `before` is the regime and state that led up to it, or None at the start. `heading` gives the way, up or down,
        in which a switch has just been crossed or has let go of the motion.
        """
        old = before[0] if before else Regime((0.0,) * len(self._switches))
        modes = list(old.modes)
        levels: dict[int, float] = {}
        headings = dict(heading)
        for index in self.awake(t) if before else range(len(modes)):
            switch = self._switches[index]
            argument, band, rounding = Probe(switch.argument, Regime(tuple(modes)), self._tolerance).read(t, x)
            was = switch.argument.value.at(t, before[1], old.modes)[0] if before else math.nan
            level = float(round(argument)) if switch.whole and math.isfinite(argument) else 0.0
            if not abs(argument - was) <= rounding:
                modes[index] = true_mode(switch, argument)
                headings.pop(index, None)
            elif index in headings:
                modes[index] = _side_mode(switch, level, headings[index])
                levels[index] = level
            elif any(each.switch == index for each in old.slides):
                levels[index] = level
            if abs(argument - level) <= (band if t == self._slid_until else rounding):
                levels[index] = level

        sliding = [each.switch for each in old.slides if each.switch in levels and each.switch not in headings]
        released = {each.switch for each in old.slides if each.switch in headings}
        frozen = tuple(modes)
        # Whether one switch holds the motion can depend on whether another does, so they are asked until all agree.
        # Each may join and leave once, and a last round shows that nothing changes.
        for _ in range(2 * len(levels) + 1):
            before_round = list(sliding)
            for index, level in levels.items():
                others = {each: levels[each] for each in sliding if each != index}
                above, below = (self._with_side(t, x, frozen, index, level, side) for side in (1, -1))
                up, down = (self._way(index, t, x, self._sliding(t, x, side, others)) for side in (above, below))
                way = headings.get(index, 0)
                pushed_back = (way > 0 and up < 0 <= down) or (way < 0 and up <= 0 < down)
                slides = index not in released and (up < 0 < down or pushed_back)
                sliding = sorted([*others, index] if slides else others)
                if not slides and not way and up + down:
                    frozen = below if up + down < 0 else above
            if sliding == before_round or len(levels) == 1:
                return self._sliding(t, x, frozen, {each: levels[each] for each in sliding})
        raise TwoSlides

    def _sliding(self, t: float, x: Vector, modes: Modes, levels: Mapping[int, float]) -> Regime:
        """The regime in which the motion slides along these switches, each at its level."""
        for index, level in levels.items():
            modes = self._with_side(t, x, modes, index, level, 1)
        slides = [
            Slide(index, self._with_side(t, x, modes, index, level, -1), self._switches[index].argument.rate.value)
            for index, level in levels.items()
        ]
        return Regime(modes, tuple(slides), self._holds)

    def _with_side(self, t: float, x: Vector, modes: Modes, index: int, level: float, side: int) -> Modes:
        """The modes with one switch put on a side, and those nested around it following suit."""
        changed = list(modes)
        changed[index] = _side_mode(self._switches[index], level, side)
        for outer in self._untimed[bisect_right(self._untimed, index) :]:
            switch = self._switches[outer]
            was, _, rounding = Probe(switch.argument, Regime(modes), self._tolerance).read(t, x)
            argument = switch.argument.value.at(t, x, tuple(changed))[0]
            if abs(argument - was) > rounding:
                changed[outer] = true_mode(switch, argument)
        return tuple(changed)

    def _way(self, index: int, t: float, x: Vector, regime: Regime) -> int:
        rate, _, rounding = Probe(self._switches[index].argument.rate, regime, self._tolerance).read(t, x)
        return sign(rate) if abs(rate) > rounding else 0


def _side_mode(switch: Switch, level: float, side: int) -> float:
    if not switch.whole:
        return float(side)
    return level - 1 if side < 0 else level
