"""Maps, delays, noise, cycles and potentials, each through a step of its lesson."""

import math
from collections.abc import Iterator

import numpy as np

from odegui import api
from odegui.loading import from_text
from odegui.tools.phase.cloud import CLOUD
from odegui.tools.phase.cycle import CYCLE
from odegui.tools.phase.portrait import PORTRAIT
from odegui.tools.phase.well import WELL
from odegui.ui.self_test.visit import Check, Visit, require


class Nonlinear(Visit):
    def checks(self) -> Iterator[Check]:
        yield "logistic: the cobweb and its fixed points", self._cobweb
        yield "swing: an unstable cycle", self._cycle
        yield "kepler: the effective potential", self._well
        yield "brownian: a cloud, and another draw", self._noise
        yield "a delay", self._delay

    def _cobweb(self) -> None:
        points = [each.state["x"] for each in self.lesson_answer("logistic", "Cobweb", PORTRAIT).equilibria]
        require(np.allclose(points, [0, 1 - 1 / self.page.document.model.parameters["r"]]), "they lie elsewhere")

    def _cycle(self) -> None:
        cycle = self.lesson_answer("swing", "Rest is unstable", CYCLE).cycle
        require(cycle and cycle.stability == "unstable", "the swing does not grow")

    def _well(self) -> None:
        drawn = self.lesson_answer("kepler", "Effective potential", WELL)
        reached = drawn.run.curves["r"].min(), drawn.run.curves["r"].max()
        require(drawn.well and np.allclose(drawn.well.turning_points, reached, rtol=1e-3), "it turns elsewhere")

    def _noise(self) -> None:
        cloud = self.lesson_answer("brownian", "A thousand grains", CLOUD)
        require(len(set(cloud.in_phase_plot.members_at(5)[0].tolist())) == cloud.done, "two runs have the same noise")
        self.page.transport.draw_again.click()
        self.settle()
        run = self.page.document.run
        require(run and run.end_state != cloud.question.run.end_state, "the noise is the same")

    def _delay(self) -> None:
        run = api.simulate(from_text("""equations = "x' = -x(t - 1); x(0) = 1" """), t_end=3)
        require(math.isclose(run.end_state["x"], -1 / 6, rel_tol=1e-8), "the run ends elsewhere")
