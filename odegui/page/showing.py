"""What the window shows for a set-up, as far as the page draws it too."""

from dataclasses import dataclass, field
from functools import cached_property

from odegui.model.runtime.track import Run, Track
from odegui.progress import Report
from odegui.scene.rests import Rests
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved, solve
from odegui.steady.search import Equilibrium
from odegui.tools.analysis import Situation
from odegui.tools.linear.comparison import COMPARISON, Compared, ComparisonQuestion
from odegui.tools.linear.options import ComparisonOptions
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.phase.portrait import PORTRAIT, Portrait
from odegui.viewing.overlay import StyledTrack
from odegui.viewing.view_state import ViewState


@dataclass(frozen=True)
class Showing:
    solved: Solved
    view: ViewState
    report: Report
    earlier: "Showing | None" = field(default=None, repr=False)
    """One that differs only in values. Its discrete model serves while that is not on show."""

    @classmethod
    def of(cls, setup: Setup, view: ViewState, report: Report) -> "Showing":
        return cls(solve(setup, None, report), view, report)

    def under(self, setup: Setup) -> "Showing":
        return Showing(solve(setup, self.solved, self.report), self.view, self.report, self)

    @property
    def setup(self) -> Setup:
        return self.solved.setup

    @cached_property
    def compared(self) -> Compared | None:
        if self.view.view != "linear" or ComparisonOptions.of(self.setup.model, self.view).page != "curves":
            return None
        question = ComparisonQuestion(self.solved, False, "discrete" not in self.setup.linear.show)
        return COMPARISON.work(question, self.earlier.compared if self.earlier else None, self.report)

    @property
    def main(self) -> Run:
        return self.compared.comparison.nonlinear if self.compared else self.solved.run

    @property
    def linear(self) -> list[StyledTrack]:
        """The linear models that are drawn over the main track."""
        return [self.compared.tracks[key] for key in self.compared.linear] if self.compared else []

    @property
    def followed(self) -> list[Track]:
        """The tracks that have to follow the sliders."""
        return [self.main, *(each.track for each in self.linear)]

    @cached_property
    def portrait(self) -> Portrait | None:
        options = PhaseOptions.of(self.setup.model, self.view)
        if self.view.view != "phase" or options.is_solid or options.shows_sections or not options.shows_portrait:
            return None
        question = PORTRAIT.question(Situation(self.solved, self.view, (), self.main.t_start, False, {}))
        return PORTRAIT.work(question, None, self.report)

    @cached_property
    def rests(self) -> list[Equilibrium]:
        """Those that the stage marks."""
        model, layers = self.setup.model, (None, *self.view.layers)
        styles = (rule.style for rule in model.scenes[self.view.scene_in(model)].shapes)
        is_marked = any(style.traits.is_at_rest and style.layer in layers for style in styles)
        return Rests(self.main, self.main.t_start).equilibria if is_marked else []

    @property
    def equilibria(self) -> list[Equilibrium]:
        return [*self.rests, *(self.portrait.equilibria if self.portrait else ())]

    @property
    def lasting_words(self) -> list[str]:
        """Those of the `words` that stay when the free values change."""
        notes = (
            [each for each in self.compared.notes if each not in self.compared.comparison.cut_short]
            if self.compared
            else []
        )
        return [*self.main.doubts, *notes]

    @property
    def words(self) -> list[str]:
        """What the window says of the run, beyond that it ends as it should."""
        run, compared = self.solved.run, self.compared
        notes = [*compared.notes, compared.failure] if compared else []
        return list(
            dict.fromkeys(filter(None, [run.message if self.solved.is_cut_short else "", *run.warnings, *notes]))
        )
