"""What the open view adds to the stage and the timeline, as plain data."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from odegui.arrays import Array
from odegui.model.runtime.track import Track
from odegui.viewing.swarm import Swarm

Dash = Literal["solid", "dash", "dot", "dashdot", "points", "specks"]
DASHES: tuple[Dash, ...] = ("solid", "dash", "dashdot", "dot")


@dataclass(frozen=True)
class StyledTrack:
    """A track, and how it is told from the others."""

    track: Track
    label: str
    colour: str
    dash: Dash = "solid"


@dataclass(frozen=True, eq=False)
class Strand:
    """One line of a fan."""

    share: float
    """Its place on the colour scale, from 0 to 1."""
    t: Array
    x: Array
    y: Array
    label: str = ""
    is_stepped: bool = False
    """Whether it is of a map, which has no values between its points."""


@dataclass(frozen=True)
class Overlay:
    main: StyledTrack | None = None
    """Drawn in full and in its own colour, in place of the run."""
    nominal: Track | None = None
    """What the main track has been pushed off. It keeps the stage's frame from following that too far."""
    snapshots: tuple[float, ...] = ()
    """Times that get a tick on the timeline, and on request a faint pose of the nominal track."""
    shows_main: bool = True
    replaces_the_run: bool = False
    """Whether the main track is of other equations, so that the run's own events mean nothing beside it."""
    compared: tuple[StyledTrack, ...] = ()
    """Drawn over the main track, each in its own colour."""
    magnifies: bool = False
    """Whether gaps between those that are too small to see are shown in an inset."""
    fans: tuple[tuple[Strand, ...], ...] = ()
    """One for each scene, or none."""
    swarms: Mapping[int, Swarm] = field(default_factory=dict)
    """A cloud, by the number of the scene that it has been placed in."""
    lasts_until: float = -math.inf
    """Playback goes on at least this long."""
    ends_at: float | None = None
    """Playback ends here, even if the run goes on."""
    untrusted_from: float | None = None
    """The timeline is shaded from here."""
    missed: frozenset[int] = frozenset()
    """The events that are crossed out, by their place in the run."""
    drags_offsets: bool = False
    """Whether the handles push the start off the run, in place of changing it."""
    edits_path: bool = False
    """Whether the stage shows an arm's way points, to be dragged."""
