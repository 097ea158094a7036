"""Motions, equilibria and files that are easy to get wrong, each against a known result."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from odegui import api
from odegui.loading import from_text, load
from odegui.model.format.schema import FORMAT
from odegui.page.steps import page_step
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.solve.native import engine
from odegui.ui.self_test.visit import Check, Visit, require

_STEADY = """events = [{ when = "x' < 1e-9", stop = true }]"""
_HARD_RUNS = {
    "a thin hill": ("U(s) = 4/cosh(s/0.002)^2; x'' = -U'(x); x(0) = -5; x'(0) = 1", "", "x'", -1),
    "a deep dip": ("x' = (t - 20) x; x(0) = 1", "", "x", 1),
    "a stop at a small rate": ("x' = 1 - x; x(0) = 0; y' = 1; y(0) = 0", _STEADY, "y", 9 * math.log(10)),
}
"""The equations, the rest of the file, and a state with its value at the end."""


class KnownResults(Visit):
    def checks(self) -> Iterator[Check]:
        for title, case in _HARD_RUNS.items():
            yield title, partial(self._ends_right, *case)
        yield "the machine-code engine", self._engine
        yield "vectors and matrices", self._vectors
        yield "a joined condition", self._joined
        yield "many runs at once", self._many
        yield "a rest on a jump", self._jump
        yield "a small fold", self._fold
        yield "a file of format 1", self._migrates
        yield "a misspelt choice", self._misspelt
        yield "the students' page follows a slider", self._live_page

    def _ends_right(self, equations: str, rest: str, state: str, value: float) -> None:
        run = api.simulate(from_text(f'equations = "{equations}"\n{rest}'), t_end=40)
        require(math.isclose(run.end_state[state], value, rel_tol=1e-4), "the run ends elsewhere")

    def _live_page(self) -> None:
        step = page_step(Setup.of(load("ball")), 0, unwatched)
        require(step.kind == "live" and not step.notched, step.in_words())

    def _engine(self) -> None:
        reason = engine.loaded().why_interpreted
        require(not reason, f"it makes no machine code: {reason}")
        run = api.simulate(load("ball"))
        require(not run.solution.yields and len(run.events) == 10, "the kernel did not follow the ball")

    def _vectors(self) -> None:
        law = "M r'' = r' × B; M = 2 eye(3); B = [0, 0, 1]; r(0) = 0; r'(0) = [1, 0, 0.5]"
        end = api.simulate(from_text(f'equations = "{law}"'), {"B.z": 2}, t_end=math.pi).end_state
        require(np.allclose([end[f"r[{n}]"] for n in (1, 2, 3)], [0, -2, math.pi / 2], atol=1e-7), "it is no helix")

    def _joined(self) -> None:
        events = 'events = [{ when = "abs(x) < 0.5 and t > 3" }]'
        run = api.simulate(from_text(f"equations = \"x'' = -x; x(0) = 1; x'(0) = 0\"\n{events}"), t_end=5)
        require(len(run.events) == 1 and math.isclose(run.events[0].t, 4 * math.pi / 3), "it fires at another time")
        require(not run.solution.yields, "the kernel did not follow it")

    def _many(self) -> None:
        spring = from_text("equations = \"x'' = -k x; x(0) = 0; x'(0) = 1; k = 1\"")
        stiffnesses = np.linspace(1, 4, 100)
        swings = np.array(api.sweep(spring, "k", stiffnesses, "max:x"), dtype=float)
        require(np.allclose(swings, stiffnesses**-0.5, rtol=1e-6), "a swing has another size")

    def _jump(self) -> None:
        thermostat = from_text('equations = "T\' = (10 - T)/10 + if(T < 20, 3, 0); T(0) = 15"')
        found = [(round(each.state["T"], 9), each.stability) for each in api.equilibria(thermostat).equilibria]
        require(found == [(20, "stable")], "the thermostat rests elsewhere")

    def _fold(self) -> None:
        magnet = from_text('equations = "m\' = r m - m^3 + 2e-9; m(0) = 1; r = 1"')
        found = api.equilibria(magnet, vary={"r": (-1, 1)}).bifurcations
        require([each.kind for each in found] == ["fold"], "the broken pitchfork is taken for a whole one")
        require(math.isclose(found[0].value, 3e-6, rel_tol=1e-6), "the fold is elsewhere")

    def _migrates(self) -> None:
        model = from_text("""format = 1\nequations = "x' = -x; x(0) = 1" """)
        require(model.file.format == FORMAT, "it keeps its old format")

    def _misspelt(self) -> None:
        model = from_text("""equations = "x' = -x; x(0) = 1"\ncurrent.choices.sweep.page = "mapp" """)
        require(any("mapp" in each for each in model.warnings), "it is passed over in silence")
