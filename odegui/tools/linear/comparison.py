"""The nonlinear model beside its linear ones."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from odegui.arrays import Array
from odegui.linear.comparison import Comparison, compare, gap_over_time
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.model.runtime.track import Track
from odegui.numbers import size_of
from odegui.problem import tr
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved, preview_options
from odegui.solve.native.engine import steps_quickly
from odegui.solve.outcome import Outcome
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.linear.options import POINT, ComparisonOptions
from odegui.viewing.overlay import Dash, Overlay, StyledTrack


def point_of(model: Model) -> list[str]:
    return [plain_name(name) for name in model.file.linear.point or ()]


def names_of(model: Model, name: str) -> tuple[str, ...]:
    """The quantities that POINT, or the name of one, stands for."""
    return tuple(point_of(model)) if name == POINT else (name,)


def track_looks() -> dict[str, tuple[str, str, Dash]]:
    """The label, colour and dash of each track of a comparison. The nonlinear one has its quantities' colours."""
    return {
        "nonlinear": (tr("Nonlinear"), "blue", "solid"),
        "ltv": (tr("LTV"), "ink", "dash"),
        "discrete": (tr("Tustin"), "green", "points"),
        "frozen": (tr("Frozen"), "purple", "dashdot"),
    }


@dataclass(frozen=True, eq=False)
class Compared:
    setup: Setup
    """With the solver that was used."""
    comparison: Comparison
    nominal: Track
    tracks: dict[str, StyledTrack]
    """Those that are switched on."""
    t_last: float
    notes: list[str]
    failure: str
    on_the_plan: Track | None
    """The LTV model without the offsets and pushes, if there are any."""
    _gaps: dict[tuple[str, str], tuple[Array, Array]] = field(default_factory=dict)

    @property
    def linear(self) -> list[str]:
        """The keys of the linear models among the tracks."""
        return [key for key in self.tracks if key != "nonlinear"]

    def gap(self, key: str, name: str) -> tuple[Array, Array]:
        """Times, and the size of a linear model's error in POINT or a quantity. Words, curves and tables all use it."""
        if (key, name) not in self._gaps:
            names = names_of(self.setup.model, name)
            self._gaps[key, name] = gap_over_time(self.tracks[key].track, self.comparison.nonlinear, names)
        return self._gaps[key, name]

    def is_due_to_snapshots(self, name: str) -> bool:
        """Whether half of the LTV model's error or more would remain on the plan."""
        if self.on_the_plan is None:
            return True
        _, sizes = gap_over_time(self.on_the_plan, self.nominal, names_of(self.setup.model, name))
        return 2 * size_of(sizes) >= size_of(self.gap("ltv", name)[1])


class ComparisonQuestion(NamedTuple):
    solved: Solved
    is_rough: bool
    """Whether a drag would outrun the exact answer."""
    is_for_the_stage: bool
    """Whether a drag may leave out the discrete model, and the curves until a graph asks for them."""


class LinearComparison(Analysis[ComparisonQuestion, Compared]):
    follows_drags = True

    def question(self, situation: Situation) -> ComparisonQuestion:
        solved, is_dragging = situation.solved, situation.is_dragging
        is_rough = solved.is_preview or (is_dragging and not steps_quickly(solved.run.method))
        is_on_the_curves = situation.options(ComparisonOptions).page in ("", "curves")
        is_for_the_stage = is_dragging and is_on_the_curves and "discrete" not in solved.setup.linear.show
        return ComparisonQuestion(solved, is_rough, is_for_the_stage)

    def work(self, question: ComparisonQuestion, earlier: Compared | None, report: Report) -> Compared:
        solved, is_rough, is_for_the_stage = question
        options, solver = solved.setup.linear, solved.setup.solver
        solver = preview_options(solver) if is_rough else solver
        setup = replace(solved.setup, solver=solver)
        experiment = pipeline.experiment(setup, solved.nominal, report)
        unseen = earlier.comparison.discrete if earlier and is_for_the_stage else None
        both = compare(experiment, report, solved.run if solved.setup.push else None, unseen)
        tracks: dict[str, Track] = {"nonlinear": both.nonlinear, "ltv": both.ltv, "discrete": both.discrete}
        failure = both.failure or ""
        if "frozen" in options.show:
            tracks["frozen"] = frozen = experiment.frozen(report)
            if frozen.outcome is Outcome.FAILED:
                failure = failure or tr("The frozen model can be followed only to t = {t:.6g}.", t=frozen.t_end)
        shown = {key: StyledTrack(track, *track_looks()[key]) for key, track in tracks.items() if key in options.show}
        if not is_for_the_stage:
            for track in (both.nonlinear, *(each.track for each in shown.values())):
                track.prepare_curves()
        t_last = both.nonlinear.t_end if both.cut_short else float(both.snapshots.t[-1])
        notes = both.notes if "discrete" in shown else [*experiment.notes, *both.cut_short]
        if both.nonlinear.outcome is Outcome.FAILED:
            notes, failure = [*notes, both.nonlinear.message], ""
        is_off_the_plan = options.changes_the_run or setup.assumed or setup.changes
        on_the_plan = experiment.ltv_on_the_plan(report) if is_off_the_plan else None
        return Compared(setup, both, solved.nominal, shown, t_last, notes, failure, on_the_plan)

    def overlay(self, answer: Compared, overlay: Overlay) -> Overlay:
        return replace(
            overlay,
            main=StyledTrack(answer.comparison.nonlinear, *track_looks()["nonlinear"]),
            nominal=answer.nominal,
            snapshots=tuple(answer.comparison.snapshots.t.tolist()),
            shows_main="nonlinear" in answer.tracks,
            compared=tuple(each for key, each in answer.tracks.items() if key != "nonlinear"),
            magnifies=True,
            ends_at=answer.t_last,
        )


COMPARISON = LinearComparison()
