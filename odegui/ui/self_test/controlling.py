"""The plant, the controllers and the orders of the methods, each against a known result."""

from collections.abc import Iterator

from odegui.tools.accuracy.convergence import CONVERGENCE
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.accuracy.stability import STABILITY
from odegui.tools.linear.comparison import COMPARISON
from odegui.tools.linear.options import POINT
from odegui.tools.linear.verdict import verdict
from odegui.tools.loop.analysis import LOOP
from odegui.tools.loop.rails import RAILS
from odegui.tools.modes.analysis import MODES
from odegui.tools.plant.at_cursor import PLANT
from odegui.tools.plant.options import PlantOptions
from odegui.tools.plant.trial import TRIAL
from odegui.ui.self_test.visit import Check, Visit, require
from odegui.ui.state.hands import change_run


class Controlling(Visit):
    def checks(self) -> Iterator[Check]:
        yield "a PID loop's poles, step and margins", self._pid
        yield "the arm against its LTV model", self._comparison
        yield "normal modes", self._modes
        yield "a steady-state gain", self._gain
        yield "loops of blocks, one with dead time", self._loops
        yield "placed poles, and an observer", self._observer
        yield "regions of stability", self._regions
        yield "a payload, and a push in mid-run", self._payload
        yield "error against step", self._convergence

    def _pid(self) -> None:
        step = self.lesson_answer("pid", "The motors' limit", PLANT).step
        require(
            step and step.linear is not None and step.figures and abs(step.linear[-1] / step.size - 1) < 0.02,
            "the step does not settle",
        )
        margins = self.lesson_answer("pid", "How safe is it?", PLANT).margins
        require(margins and 30 < (margins.phase or 0) < 90, "the phase margin of the cut loop is wrong")
        self.page.document.choose(PlantOptions, cut="")
        self.settle()
        closed = self.page.document.results.answer(PLANT)
        require(closed and closed.closed_by == "e" and not closed.margins, "a closed loop has margins")

    def _comparison(self) -> None:
        found = verdict(self.lesson_answer("arm", "Elbow 0.3 rad off", COMPARISON), POINT)
        require("85" in found.answer and not found.agrees, "the tips do not part by 85 mm")

    def _modes(self) -> None:
        slowest = self.lesson_answer("double", "The normal modes", MODES).modes[0]
        require(abs(slowest.pole.imag**2 - (2 - 2**0.5) * 9.81) < 1e-6, "the slowest mode is wrong")

    def _gain(self) -> None:
        design = self.lesson_answer("cartpole", "Let LQR choose", PLANT).design
        require(design and design.poles.real.max() < 0, "the gain does not hold the pole")

    def _loops(self) -> None:
        margins = self.lesson_answer("servo", "Gain alone", LOOP).margins
        require(margins and abs((margins.gain or 0) - 30 / 8) < 1e-6, "the servo's gain margin is wrong")
        require(self.page.document.results.answer(RAILS), "no pole can be dragged")
        require(self.lesson_answer("shower", "The spiral", LOOP).is_stable, "the shower is unstable")
        self.page.document.edit("K", lambda setup: setup.with_values({"K": 0.5}))
        self.settle()
        hasty = self.page.document.results.answer(LOOP)
        require(hasty and hasty.margins and not hasty.is_stable, "a hasty hand is stable")

    def _observer(self) -> None:
        run = self.lesson_answer("cartpole", "Only the cart is seen", TRIAL).run
        require(run and abs(run.end_state["theta"] - run.end_state["theta_hat"]) < 1e-6, "the estimate stays off")

    def _regions(self) -> None:
        self.lesson_answer("pendulum", "The order of a method", CONVERGENCE)
        self.page.document.choose(AccuracyOptions, page="stability", compare_with=("Euler", "Verlet"))
        self.settle()
        found = {it.method: it.first_outside for it in self.page.document.results.answer(STABILITY) or ()}
        require(found["Euler"] is not None and found["Verlet"] is None, "the regions are wrong")

    def _largest_miss(self) -> float:
        self.settle()
        assert self.page.document.run is not None
        return float(self.page.document.run.curves["miss"].max())

    def _payload(self) -> None:
        self.window.show_model("arm")
        self.settle()
        self.go_to("An unknown payload")
        require(self._largest_miss() > 0.1, "the open loop carries the payload")
        self.go_to("Feedback carries it")
        require(self._largest_miss() < 0.01, "the closed loop does not carry the payload")
        change_run(self.page.document, 1.0, {"theta1'": 2.0})
        require(self._largest_miss() > 0.01, "the push did nothing")
        self.page.document.use_preset(-1, as_lesson=True)

    def _convergence(self) -> None:
        found = self.lesson_answer("pendulum", "The order of a method", CONVERGENCE)
        require([round(found.slope(each) or 0) for each in found.errors] == [1, 1, 2, 4], "the orders are wrong")
