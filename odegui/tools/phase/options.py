"""What is chosen in the Phase view."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from odegui.measures.well import possible_wells
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.options.declaring import FieldLook, option
from odegui.options.kinds import ListOf, Numeric, OnOrOff, Words
from odegui.options.names import state_named
from odegui.problem import NOWHERE, tr
from odegui.tools.many import MOST_RUNS
from odegui.tools.options import QUANTITY, ToolOptions

MOST_ORBITS = 30


def orbit_text(start: Mapping[str, float]) -> str:
    """A further orbit's start, as the view state keeps it."""
    return "; ".join(f"{name} = {value:.6g}" for name, value in start.items())


def _start_of(model: Model, text: str) -> dict[str, float]:
    pairs = (part.partition("=") for part in text.split(";"))
    return {state_named(model, name.strip()): read_number(value, NOWHERE) for name, _, value in pairs}


def _orbit(model: Model, text: str) -> str:
    _start_of(model, text)
    return text


@dataclass(frozen=True)
class PhaseOptions(ToolOptions):
    """The fields hold what is switched on. The properties say where that can work."""

    view_name = "phase"
    table_name = "cloud"

    across: str = option("", QUANTITY, choice="across")
    up: str = option("", QUANTITY, choice="up")
    depth: str = option("", QUANTITY, choice="depth")
    solid: bool = option(False, OnOrOff(), choice="solid")
    turn: float = option(35.0, Numeric(), choice="turn")
    tilt: float = option(20.0, Numeric(), choice="tilt")
    events_only: bool = option(False, OnOrOff(), choice="events_only")
    equilibria: bool = option(False, OnOrOff(), choice="equilibria")
    separatrices: bool = option(False, OnOrOff(), choice="separatrices")
    nullclines: bool = option(False, OnOrOff(), choice="nullclines")
    more_orbits: bool = option(False, OnOrOff(), choice="more_orbits")
    orbits: tuple[str, ...] = option((), ListOf(Words(_orbit)), choice="orbits")
    keeps_conserved: bool = option(False, OnOrOff(), choice="keeps_conserved")
    cycle: bool = option(False, OnOrOff(), choice="cycle")
    potential: bool = option(False, OnOrOff(), choice="potential")
    well: str = option("", QUANTITY, choice="well")
    """The quantity that is the potential."""
    cloud: bool = option(False, OnOrOff(), choice="cloud")
    ellipse: bool = option(False, OnOrOff(), choice="ellipse")
    count: int = option(
        1000,
        Numeric(2, MOST_RUNS, is_whole=True),
        key="count",
        look=lambda _: FieldLook(tr("Starts in the cloud"), span=(10, MOST_RUNS)),
    )
    radius: float = option(
        0.01,
        Numeric(1e-6, 1, is_share=True),
        key="radius",
        look=lambda _: FieldLook(tr("Cloud's radius"), "%", (0.01, 30), logarithmic=True),
    )
    """As a share of the sliders' ranges."""

    @classmethod
    def standard(cls, model: Model) -> Self:
        return cls(model, events_only=model.file.phase_at_events)

    @cached_property
    def all_axes(self) -> tuple[str, str, str]:
        """The quantities across, up and in depth."""
        model, first = self.model, self.model.leading[0]
        second = f"{first}'" if f"{first}'" in model.states else model.leading[:2][-1]
        usual = [plain_name(name) for name in model.file.phase or (first, second)]
        usual = [name if name in model.outputs else model.outputs[0] for name in usual]
        across, up = self.across or usual[0], self.up or usual[1]
        return across, up, self.depth or next((name for name in model.outputs if name not in (across, up)), first)

    @property
    def can_be_solid(self) -> bool:
        return len(self.model.states) >= 3

    @property
    def is_solid(self) -> bool:
        """Whether three quantities are plotted."""
        return self.can_be_solid and self.solid and not self.shows_potential

    @property
    def axes(self) -> tuple[str, ...]:
        return self.all_axes[: 3 if self.is_solid else 2]

    @property
    def key(self) -> str:
        return f"phase {','.join(self.axes)}"

    @property
    def is_of_one_state(self) -> bool:
        """Whether the model has only one, and that is on both axes."""
        return self.axes == self.model.states * 2

    @property
    def is_of_two_states(self) -> bool:
        return not self.is_solid and len(set(self.axes) & set(self.model.states)) == 2

    @property
    def is_whole_plane(self) -> bool:
        """Whether the plot shows the whole state, so that the rates are known at each point of it."""
        model = self.model
        return self.is_of_two_states and len(model.states) == 2 and not (model.is_map or model.has_delay)

    @cached_property
    def wells(self) -> list[str]:
        """What could be the potential of the quantity across. The likeliest come first."""
        return possible_wells(self.model, self.all_axes[0])

    @property
    def chosen_well(self) -> str:
        return self.well if self.well in self.wells else self.wells[0]

    @property
    def shows_potential(self) -> bool:
        return self.potential and bool(self.wells)

    @property
    def shows_nullclines(self) -> bool:
        return self.is_whole_plane and self.nullclines

    @property
    def shows_separatrices(self) -> bool:
        return self.is_whole_plane and self.equilibria and self.separatrices

    @property
    def adds_orbits(self) -> bool:
        """Whether a click adds an orbit, in place of moving the start."""
        return self.is_of_two_states and self.more_orbits

    @cached_property
    def orbit_starts(self) -> dict[str, dict[str, float]]:
        """The start of each further orbit that is on show, by its text."""
        return {text: _start_of(self.model, text) for text in self.orbits[-MOST_ORBITS:] if self.adds_orbits}

    @property
    def shows_sections(self) -> bool:
        """Whether further orbits are drawn as the points of their events."""
        return self.events_only and bool(self.orbit_starts)

    @property
    def shows_portrait(self) -> bool:
        return self.equilibria or self.shows_nullclines or self.adds_orbits
