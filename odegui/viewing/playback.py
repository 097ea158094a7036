"""The playback clock. It only reads runs, so its speed never changes a result."""

import math
from dataclasses import dataclass

from odegui.viewing.shown import Moment

SPEEDS = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1.0, 2.0, 4.0)
_PAUSE_AT_END = 0.8
"""Seconds for which a looping run shows its last pose."""


def natural_rate(span: float, time_unit: str) -> float:
    """Model time per second at 1×: real time, unless that would be over in a blink or take minutes."""
    return 1.0 if time_unit == "s" or 0.5 <= span <= 120 else span / 10


@dataclass
class Playback:
    t_start: float
    t_end: float
    t: float
    rate: float = 1.0
    speed: float = 1.0
    playing: bool = True
    looping: bool = True
    hides_future: bool = False
    """Whether Predict is on."""
    run_end: float = -math.inf
    """The run may go on after playback ends, as it does past its linear models."""
    may_loop: bool = True
    """False for a run that is steered or keeps going."""
    expects_more: bool = False
    """Whether the run is about to get longer, so that playback waits at its end."""
    _waited: float = 0.0

    def moment(self, t: float) -> Moment:
        """Once everything has been played, nothing is secret any more."""
        is_secret = self.hides_future and t < max(self.t_end, self.run_end)
        return Moment(t, t if is_secret else math.inf)

    def seek(self, t: float) -> None:
        self.t, self._waited = min(max(t, self.t_start), self.t_end), 0.0

    def play(self) -> None:
        if self.t >= self.t_end and not self.expects_more:
            self.seek(self.t_start)
        self.playing = True

    def step(self, frames: int) -> None:
        """A frame is a thirtieth of a second at the chosen speed."""
        self.playing = False
        self.seek(self.t + frames * self.rate * self.speed / 30)

    def advance(self, seconds: float) -> None:
        if not self.playing:
            return
        if self.t < self.t_end:
            self.seek(self.t + seconds * self.rate * self.speed)
        elif self.expects_more:
            return
        elif self.hides_future or not (self.looping and self.may_loop):  # What has been revealed stays on show.
            self.playing = False
        else:
            self._waited += seconds
            if self._waited >= _PAUSE_AT_END:
                self.seek(self.t_start)
