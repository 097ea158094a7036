"""The options of a sweep, a diagram and a map, in the window and for `odegui sweep`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from odegui.measures.kinds import Measure, read_measure, usual_measure
from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.options.declaring import FieldLook, option
from odegui.options.kinds import ByName, ListOf, Numeric, OneOf, OnOrOff, TwoEnds, Words
from odegui.problem import Problem, tr
from odegui.tools.many import MOST_RUNS
from odegui.tools.options import QUANTITY, ToolOptions
from odegui.tools.sweep.axis import SweptAxis, changed_axes, usual_axes
from odegui.tools.varying import varied_name
from odegui.viewing.view_state import ViewState

RUNS_PAGES = ("fan", "outcome")
MOST_MAP_SIZE = 512


def _single_measure(model: Model, text: str) -> str:
    if (measure := read_measure(model, text)).traits.is_list:
        raise Problem(tr("{measure} gives many values for each run, and one is needed here.", measure=text))
    return measure.key


def _list_measure(model: Model, text: str) -> str:
    if not (measure := read_measure(model, text)).traits.is_list:
        raise Problem(tr("{measure} gives one value for each run, and a diagram needs many.", measure=text))
    return measure.key


@dataclass(frozen=True)
class SweepOptions(ToolOptions):
    view_name = "sweep"
    table_name = "sweep"

    page: str = option("fan", OneOf((*RUNS_PAGES, "diagram", "map")), choice="page")
    axes: tuple[SweptAxis, SweptAxis] | None = None
    """What the window varies, and the second value of a map. None stands for the usual ones."""
    runs: int = option(
        20,
        Numeric(1, MOST_RUNS, is_whole=True),
        key="runs",
        look=lambda _: FieldLook(tr("Runs"), pages=RUNS_PAGES),
        flag="--runs N",
        help="how many values, evenly spaced (20)",
        is_keyword=False,
    )
    diagram_runs: int = option(
        400,
        Numeric(2, MOST_RUNS, is_whole=True),
        key="diagram_runs",
        look=lambda _: FieldLook(tr("Runs"), pages=("diagram",)),
    )
    map_size: int = option(
        128,
        Numeric(2, MOST_MAP_SIZE, is_whole=True),
        key="map_size",
        look=lambda _: FieldLook(tr("Runs a side"), pages=("map",)),
    )
    skip: float | None = option(
        None,
        Numeric(may_be_empty=True),
        key="skip",
        look=lambda _: FieldLook(tr("Skip to t ="), placeholder=tr("auto")),
        flag="--skip T",
        help="leave out all before this time",
    )
    """None leaves out the first half in a diagram, and elsewhere nothing."""
    target: float | None = option(
        None,
        Numeric(may_be_empty=True),
        key="target",
        look=lambda _: FieldLook(tr("Target"), placeholder=tr("none"), pages=RUNS_PAGES),
    )
    """For the outcome, in the unit that it is shown in."""
    quantity: str = option("", QUANTITY, choice="quantity")
    """That of the fan."""
    outcome: str = option("", Words(_single_measure), choice="outcome")
    diagram: str = option("", Words(_list_measure), choice="diagram")
    map: str = option("", Words(_single_measure), choice="map")
    shows_runs: bool = option(True, OnOrOff(), choice="diagram_runs")
    """Whether the diagram draws the runs' points."""
    shows_branches: bool = option(True, OnOrOff(), choice="branches")

    # The command and Python are told these at each call.
    vary: Mapping[str, Range] = option(
        {},
        ByName(TwoEnds(), varied_name, has_each_once=True),
        flag="--vary NAME=FROM..TO",
        help="a parameter, a start, step or rtol",
        is_required=True,
        is_keyword=False,
    )
    numbers: Mapping[str, tuple[float, ...]] = option({}, ByName(ListOf(Numeric(others=(True, False)))))
    """Python lists them, in place of a range and a count."""
    measure: str = option(
        "",
        Words(),
        flag="--measure M",
        help="such as final:x, max:x, mean:x, amplitude:x, period:x, settling:x, time:EVENT, lyapunov or multiplier",
        is_required=True,
    )

    @classmethod
    @lru_cache(maxsize=8)
    def standard(cls, model: Model) -> Self:
        """At another size, the model may lack what its own [sweep] varies."""
        with suppress(Problem):
            return cls(model).with_table(model, model.file.sweep)
        return cls(model)

    def checked(self, model: Model) -> Self:
        if len(self.vary) > 1:
            raise Problem(tr("One value can be varied. Give its name and its range."))
        return self

    def with_table(self, model: Model, table: Mapping[str, object]) -> Self:
        """The first axis has its keys among the others, and the second has them under `up`."""
        others = dict(table)
        first = {key: others.pop(key) for key in ("vary", "from", "to") if key in others}
        second = others.pop("up", {})
        across, up = changed_axes(model, first, self.across, self.up)
        up, across = changed_axes(model, second, up, across)
        return replace(super().with_table(model, others), axes=(across, up))

    def as_table(self, usual: Self) -> dict[str, Any]:
        across = {} if self.across == usual.across else self.across.as_table()
        return across | super().as_table(usual) | ({} if self.up == usual.up else {"up": self.up.as_table()})

    @property
    def across(self) -> SweptAxis:
        return (self.axes or usual_axes(self.model))[0]

    @property
    def up(self) -> SweptAxis:
        return (self.axes or usual_axes(self.model))[1]

    @cached_property
    def outcome_measure(self) -> Measure:
        return read_measure(self.model, self.outcome) if self.outcome else usual_measure(self.model)

    @cached_property
    def diagram_measure(self) -> Measure:
        """At first, the values at the ticks of a clock, if the model has one."""
        model = self.model
        clocks = [rule.key for rule in model.events if rule.period]
        usual = Measure("at", clocks[0], model.states[-1]) if clocks else Measure("extremes", "", model.states[0])
        usual = Measure("steps", "", model.states[0]) if model.is_map else usual
        return replace(read_measure(model, self.diagram) if self.diagram else usual, skips_first_half=True)

    @cached_property
    def map_measure(self) -> Measure:
        return read_measure(self.model, self.map) if self.map else self.outcome_measure

    @property
    def diagram_key(self) -> str:
        return f"sweep diagram {self.across.vary},{self.diagram_measure.quantity}"

    @property
    def map_key(self) -> str:
        return f"sweep map {self.across.vary},{self.up.vary}"

    def diagram_axis(self, view: ViewState) -> SweptAxis:
        return self.across.in_sight(self.model, view.plot(self.diagram_key).x)

    def map_axes(self, view: ViewState) -> tuple[SweptAxis, SweptAxis]:
        zoom = view.plot(self.map_key)
        return self.across.in_sight(self.model, zoom.x), self.up.in_sight(self.model, zoom.y)
