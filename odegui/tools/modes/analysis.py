"""The normal modes about the equilibrium that is nearest to the run."""

from dataclasses import dataclass, field

from odegui.control.modes import Mode, normal_modes
from odegui.control.plant import OperatingPoint
from odegui.problem import Problem
from odegui.progress import Report
from odegui.setup.solving import Solved
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.plant.points import equilibrium_of


@dataclass(frozen=True, eq=False)
class Modes:
    point: OperatingPoint | None = None
    modes: list[Mode] = field(default_factory=list)
    refusal: str = ""


class NormalModes(Analysis[Solved, Modes]):
    follows_drags = True

    def question(self, situation: Situation) -> Solved:
        return situation.solved

    def work(self, question: Solved, earlier: Modes | None, report: Report) -> Modes:
        try:
            point = equilibrium_of(question.run, question.run.t_start)
            return Modes(point, normal_modes(point))
        except Problem as problem:
            return Modes(refusal=problem.message)


MODES = NormalModes()
