"""What the stage, the timeline and the views are given to draw, and how much of it Predict lets them show."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array, Mask
from odegui.model.format.schema import PushTable
from odegui.model.format.shape_kinds import Layer
from odegui.model.runtime.track import Run, Track
from odegui.problem import tr
from odegui.setup.data.agreement import Agreement
from odegui.viewing.overlay import Overlay, StyledTrack
from odegui.viewing.sight import Sight

Value = TypeVar("Value")
_MOST_MARKED_PERIODS = 12
USUAL_LAYERS: tuple[Layer, ...] = ("path", "strobe")


@dataclass(frozen=True)
class Moment:
    """The present of playback. Predict is applied through these methods, and nothing else asks whether it is on."""

    t: float
    until: float = math.inf
    """What happens after this time is still a secret."""
    chosen_event: int | None = None
    is_running: bool = False
    """Whether time is passing, so that a path is drawn only as far as it has got."""

    def past(self, times: Array) -> Mask:
        """Which of these times may be shown."""
        return times <= self.until

    def count(self, times: Array) -> int:
        """How many of these times, which are in order, may be shown."""
        return int(times.searchsorted(self.until, "right"))

    def outcome(self, value: Value, meanwhile: Value) -> Value:
        """For what tells of the whole run, and so waits until all of it has been played."""
        return value if self.until == math.inf else meanwhile


@dataclass(frozen=True)
class Shown:
    run: Run
    pins: tuple[StyledTrack, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
    hidden_events: tuple[str, ...] = ()
    """The keys of the events whose markers are switched off."""
    layers: tuple[Layer, ...] = USUAL_LAYERS
    pushes: tuple[PushTable, ...] = ()
    """Those that the run has had on its way."""
    data: Agreement | None = None
    sight: Sight | None = None
    """Set if only a part of the run is drawn."""
    is_steered: bool = False

    @cached_property
    def seen(self) -> Run:
        """The run, as far as it is drawn."""
        return self.run.seen_between(self.sight.first, self.sight.drawn_until) if self.sight else self.run

    @cached_property
    def seen_pins(self) -> tuple[StyledTrack, ...]:
        if (sight := self.sight) is None:
            return self.pins
        return tuple(replace(pin, track=pin.track.seen_between(sight.first, sight.last)) for pin in self.pins)

    @property
    def span(self) -> tuple[float, float]:
        """That of a graph against time."""
        return (self.sight.first, self.sight.last) if self.sight else (self.run.t_start, self.t_last)

    @cached_property
    def data_ghost(self) -> StyledTrack | None:
        ghost = self.data.ghost if self.data else None
        return StyledTrack(ghost, self.data_title, "ink", "dot") if ghost else None

    @property
    def data_title(self) -> str:
        return (self.run.model.file.data and self.run.model.file.data.title) or tr("measured")

    @property
    def main(self) -> Track:
        """The track that the stage draws in full."""
        return self.overlay.main.track if self.overlay.main else self.seen

    @cached_property
    def t_last(self) -> float:
        """Until when anything moves."""
        if self.overlay.ends_at is not None:
            return self.overlay.ends_at
        measured = [float(each.t[-1]) for each in self.data.series.values()] if self.data else []
        if self.is_steered:  # An attempt is over when its own run is.
            return self.run.t_end
        return max(self.run.t_end, self.overlay.lasts_until, *measured, *(pin.track.t_end for pin in self.pins))

    @cached_property
    def marked_events(self) -> "list[MarkedEvents]":
        return [] if self.overlay.replaces_the_run else marked_events(self.run, self.hidden_events, self.overlay.missed)

    @cached_property
    def seen_events(self) -> "list[MarkedEvents]":
        return marked_events(self.seen, self.hidden_events, self.overlay.missed) if self.sight else self.marked_events


@dataclass(frozen=True)
class MarkedEvents:
    """The firings of one event that share a look."""

    event: int
    numbers: NDArray[np.intp]
    """Their places among all the run's events."""
    is_missed: bool
    is_beat: bool
    """Whether they are the many beats of a clock, which get small ticks and no numbers."""


def marked_events(run: Run, hidden: tuple[str, ...], missed: frozenset[int]) -> list[MarkedEvents]:
    """Those in the part of the run that is drawn."""
    times = run.event_times
    seen = np.arange(times.searchsorted(run.span[0]), times.searchsorted(run.span[1], "right"))
    events, is_missed = run.solution.firings.events[seen], np.isin(seen, list(missed))
    groups = []
    for event, crossed_out in product(np.unique(events).tolist(), (False, True)):
        rule, numbers = run.model.events[event], seen[(events == event) & (is_missed == crossed_out)]
        if len(numbers) and rule.key not in hidden:
            is_beat = rule.period is not None and len(numbers) > _MOST_MARKED_PERIODS
            groups.append(MarkedEvents(event, numbers, crossed_out, is_beat))
    return groups
