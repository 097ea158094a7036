"""The model itself under the controller that is being designed, for the stage."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from odegui.control.placement import are_alike
from odegui.model.model import Model
from odegui.model.reading.reader import with_entries
from odegui.model.runtime.track import Run
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.noise import without_noise
from odegui.problem import Key, Problem, tr
from odegui.progress import Report
from odegui.setup import pipeline
from odegui.setup.setup import Setup
from odegui.setup.tables import carried_over
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.plant.at_cursor import PLANT
from odegui.tools.plant.controller_text import Controller, controller_of
from odegui.tools.plant.feedback import StateFeedback
from odegui.tools.plant.options import PlantOptions, has_feedback
from odegui.viewing.estimate import estimate_name
from odegui.viewing.overlay import Overlay, StyledTrack

_AS_WRITTEN = 1e-3
"""The share by which the written numbers may move the poles' polynomial."""


@dataclass(frozen=True, eq=False)
class ControlledRun:
    controller: Controller | None = None
    run: Run | None = None
    refusal: str = ""


@lru_cache(maxsize=4)
def _controlled(model: Model, entries: tuple[tuple[Key, str], ...]) -> Model:
    return with_entries(model, dict(entries))


def without_feedback(setup: Setup) -> Setup:
    return setup.with_push(feedback=False) if has_feedback(setup) else setup


def _check(controlled: Setup, design: StateFeedback) -> None:
    """The written model must have the designed poles at the designed rest. Noise leaves them as they are."""
    bound, point = pipeline.bind(controlled), design.point
    compiled, rest = bound.compiled, dict(zip(point.bound.model.states, point.x.tolist(), strict=True))
    rest |= {estimate_name(name): x for name, x in rest.items()}
    slopes = bound.function("calm slopes", lambda: jacobian(without_noise(compiled.live_rates), compiled.states))
    A = np.reshape(slopes.at(point.t, [rest[name] for name in bound.model.states], ()), (len(compiled.states), -1))
    # A constraint adds poles at zero.
    wanted = np.concatenate([design.poles, design.observer_poles, np.zeros(len(point.x) - len(point.states))]).astype(
        complex
    )
    if not (np.isfinite(A).all() and are_alike(np.linalg.eigvals(A).astype(complex), wanted, A, _AS_WRITTEN)):
        name = design.options.shown_input
        raise Problem(
            tr("A controller can act only through a force or a rate, and {name} is more than that.", name=name)
        )


def trial_of(setup: Setup, design: StateFeedback, report: Report) -> ControlledRun:
    """The gains are set as values, so that a drag does not have the model read again."""
    try:
        controller = controller_of(design)
        model = _controlled(setup.model, tuple(controller.entries(dict.fromkeys(controller.gains, 1.0)).items()))
        controlled = carried_over(without_feedback(setup), model, {}).with_values(controller.gains)
        _check(controlled, design)
        run = pipeline.run(controlled, report)
    except Problem as problem:
        return ControlledRun(refusal=problem.message)
    run.prepare_curves()
    return ControlledRun(controller, run)


class ControllerTrial(Analysis[tuple[Setup, StateFeedback], ControlledRun]):
    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        studied = situation.answers.get(PLANT)
        return situation.options(PlantOptions).page == "gain" and (studied is None or studied.design is not None)

    def question(self, situation: Situation) -> tuple[Setup, StateFeedback] | None:
        studied = situation.answers.get(PLANT)
        return (situation.solved.setup, studied.design) if studied else None

    def work(
        self, question: tuple[Setup, StateFeedback], earlier: ControlledRun | None, report: Report
    ) -> ControlledRun:
        return trial_of(*question, report)

    def overlay(self, answer: ControlledRun, overlay: Overlay) -> Overlay:
        if answer.run is None:
            return overlay
        main = StyledTrack(answer.run, tr("with this feedback"), "blue")
        return replace(
            overlay, main=main, replaces_the_run=True, lasts_until=answer.run.t_end, ends_at=answer.run.t_end
        )


TRIAL = ControllerTrial()
