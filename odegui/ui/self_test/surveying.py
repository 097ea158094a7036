"""The tools that show many motions at once, each against a known result."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from odegui.tools.graphs.spectra import SPECTRA
from odegui.tools.phase.cloud import CLOUD
from odegui.tools.phase.portrait import PORTRAIT
from odegui.tools.sweep.diagram import BRANCHES, DIAGRAM
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.sweep.outcomes import OUTCOMES
from odegui.tools.sweep.shooting import SHOOTING
from odegui.tools.sweep.value_map import MAP
from odegui.ui.self_test.visit import Check, Visit, require


class Surveying(Visit):
    def checks(self) -> Iterator[Check]:
        yield "the phase portrait", self._portrait
        yield "a cloud and its ellipse", self._cloud
        yield "a target", self._target
        yield "a map", self._map
        yield "a diagram and its branches", self._diagram
        yield "a spectrum", self._spectrum
        yield "settling times", self._settling

    def _portrait(self) -> None:
        portrait = self.lesson_answer("pendulum", "Every motion at once", PORTRAIT)
        require([each.kind for each in portrait.equilibria] == ["saddle", "centre", "saddle"], "the kinds are wrong")
        highest = max(line[1].max() for line in portrait.separatrices)
        require(abs(highest - 2 * math.sqrt(9.81)) < 0.01 and len(portrait.orbits) == 3, "the orbits are wrong")
        require(len(self.lesson_answer("pendulum", "Nullclines", PORTRAIT).nullclines) == 2, "there are no nullclines")

    def _cloud(self) -> None:
        swarm = self.lesson_answer("pendulum", "A cloud is sheared", CLOUD).in_phase_plot
        require(swarm.members_at(1).shape == (2, 30) and swarm.half_axes is not None, "the cloud is not whole")
        assert swarm.half_axes is not None
        areas = np.linalg.det(swarm.half_axes[[0, len(swarm.times) // 2]])
        require(abs(areas[1] / areas[0] - 1) < 1e-4, "the ellipse does not keep its area")

    def _target(self) -> None:
        require(
            [round(hit.value, 2) for hit in self.lesson_answer("pendulum", "Aim for three seconds", SHOOTING).hits]
            == [2.31],
            "it missed",
        )

    def _map(self) -> None:
        turns = self.lesson_answer("pendulum", "Where it comes to rest", MAP).results / math.tau
        require(np.abs(turns - turns.round()).max() < 0.1 and np.ptp(turns) > 1, "the basins are wrong")

    def _diagram(self) -> None:
        require(self.lesson_answer("driven", "The road to chaos", DIAGRAM).done == 10, "runs are missing")
        [pitchfork] = self.lesson_answer("hoop", "The pitchfork", BRANCHES).branching.bifurcations
        require(abs(pitchfork.value**2 - 9.81 / 0.5) < 1e-6, "the branch point is elsewhere")

    def _spectrum(self) -> None:
        peaks = self.lesson_answer("resonance", "Beats", SPECTRA).by_name["x"].peaks
        require([round(math.tau * frequency, 2) for frequency, _ in peaks] == [3.4, 4], "the peaks are elsewhere")

    def _settling(self) -> None:
        self.window.show_model("pid")
        self.settle()
        document = self.page.document
        self.page.form.reset.click()
        document.edit("", lambda setup: setup.with_values({"Kp": 18}))
        document.choose(SweepOptions, runs=2)
        document.look(replace(document.view, view="sweep").with_choice("sweep", "outcome", "settling:z"))
        self.settle()
        outcomes = document.results.answer(OUTCOMES)
        require(outcomes is not None, "it has no result")
        assert outcomes is not None
        ringing, damped = outcomes.live.points()[1]
        require(math.isnan(ringing), "a loop that rings to the end has settled")
        require(0 < damped < 11, "a damped loop has not settled")
