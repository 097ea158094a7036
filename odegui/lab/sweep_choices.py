"""What is chosen in the Sweep view, read from the view state for the model at hand."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from odegui.lab.measures.kinds import Measure, read_measure, usual_measure
from odegui.lab.setup import Setup
from odegui.lab.sweep_options import Axis
from odegui.lab.varying import varied_quantity
from odegui.lab.view_state import ViewState
from odegui.model.format.schema import Range
from odegui.problem import Problem

SWEEP_TABS = (("fan", "outcome"), ("diagram",), ("map",))
"""Outside a presentation, the view's pages are gathered under three buttons."""


def sweep_page(view: ViewState) -> str:
    page = view.choice("sweep", "page", "")
    return page if any(page in pages for pages in SWEEP_TABS) else "fan"


@dataclass(frozen=True)
class SweepChoices:
    setup: Setup
    view: ViewState

    def _measure(self, key: str, usual: Measure) -> Measure:
        with suppress(Problem):
            chosen = read_measure(self.setup.model, self.view.choice("sweep", key, ""))
            if chosen.traits.is_list == usual.traits.is_list:
                return chosen
        return usual

    @cached_property
    def outcome(self) -> Measure:
        return self._measure("outcome", usual_measure(self.setup.model))

    @cached_property
    def diagram(self) -> Measure:
        """At first, the values at the ticks of a clock, if the model has one."""
        model = self.setup.model
        clocks = [rule.key for rule in model.events if rule.period]
        usual = Measure("at", clocks[0], model.states[-1]) if clocks else Measure("extremes", "", model.states[0])
        return replace(self._measure("diagram", usual), skips_first_half=True)

    @cached_property
    def map(self) -> Measure:
        return self._measure("map", self.outcome)

    @property
    def shows_runs(self) -> bool:
        """In the diagram."""
        return self.view.choice("sweep", "diagram_runs", True)

    @property
    def shows_branches(self) -> bool:
        return self.view.choice("sweep", "branches", True)

    @property
    def diagram_key(self) -> str:
        return f"sweep diagram {self.setup.sweep.across.vary},{self.diagram.quantity}"

    @property
    def map_key(self) -> str:
        return f"sweep map {self.setup.sweep.across.vary},{self.setup.sweep.up.vary}"

    @property
    def diagram_axis(self) -> Axis:
        return self._in_sight(self.setup.sweep.across, self.view.plot(self.diagram_key).x)

    @property
    def map_axes(self) -> tuple[Axis, Axis]:
        sweep, zoom = self.setup.sweep, self.view.plot(self.map_key)
        return self._in_sight(sweep.across, zoom.x), self._in_sight(sweep.up, zoom.y)

    def _in_sight(self, axis: Axis, zoom: Range | None) -> Axis:
        """The range that has been zoomed to, or else the axis's own, from its lower end to its higher."""
        factor = varied_quantity(self.setup.model, axis.vary).factor
        if zoom and (zoom[0] > 0 or not axis.is_logarithmic):
            return replace(axis, first=zoom[0] / factor, last=zoom[1] / factor)
        return replace(axis, first=min(axis.first, axis.last), last=max(axis.first, axis.last))
