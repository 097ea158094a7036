"""The model itself under the controller that is being designed, for the stage."""

from dataclasses import dataclass, replace
from functools import lru_cache

from odegui.model.model import Model
from odegui.model.reading.reader import with_entries
from odegui.model.runtime.track import Run
from odegui.problem import Key, Problem, tr
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.setup.tables import carried_over
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.plant.at_cursor import PLANT
from odegui.tools.plant.controller_text import Controller, controller_of
from odegui.tools.plant.feedback import Design
from odegui.tools.plant.options import PlantOptions, has_feedback
from odegui.viewing.overlay import Overlay, StyledTrack


@dataclass(frozen=True, eq=False)
class Trial:
    controller: Controller | None = None
    run: Run | None = None
    refusal: str = ""


@lru_cache(maxsize=4)
def _controlled(model: Model, entries: tuple[tuple[Key, str], ...]) -> Model:
    return with_entries(model, dict(entries))


def without_feedback(setup: Setup) -> Setup:
    return setup.with_push(feedback=False) if has_feedback(setup) else setup


def trial_of(setup: Setup, design: Design, report: Report) -> Trial:
    """The gains are set as values, so that a drag does not have the model read again."""
    try:
        controller = controller_of(design)
        model = _controlled(setup.model, tuple(controller.entries(dict.fromkeys(controller.gains, 1.0)).items()))
        run = pipeline.run(carried_over(without_feedback(setup), model, {}).with_values(controller.gains), report)
    except Problem as problem:
        return Trial(refusal=problem.message)
    run.prepare_curves()
    return Trial(controller, run)


class ControllerTrial(Analysis[tuple[Setup, Design], Trial]):
    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        studied = situation.answers.get(PLANT)
        return situation.options(PlantOptions).page == "gain" and (studied is None or studied.design is not None)

    def question(self, situation: Situation) -> tuple[Setup, Design] | None:
        studied = situation.answers.get(PLANT)
        return (situation.solved.setup, studied.design) if studied else None

    def work(self, question: tuple[Setup, Design], earlier: Trial | None, report: Report) -> Trial:
        return trial_of(*question, report)

    def overlay(self, answer: Trial, overlay: Overlay) -> Overlay:
        if answer.run is None:
            return overlay
        main = StyledTrack(answer.run, tr("with this feedback"), "blue")
        return replace(
            overlay, main=main, replaces_the_run=True, lasts_until=answer.run.t_end, ends_at=answer.run.t_end
        )


TRIAL = ControllerTrial()
