"""The periodic orbit near the run."""

from dataclasses import dataclass

from odegui.cycles.search import Cycle, find_cycle, period_of_drive
from odegui.model.runtime.track import Run
from odegui.problem import Problem
from odegui.progress import Pause, Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.phase.options import PhaseOptions


@dataclass(frozen=True)
class NearCycle:
    cycle: Cycle | None
    absence: str = ""


def near_cycle(run: Run, pause: Pause) -> NearCycle:
    try:
        cycle = find_cycle(run, period_of_drive(run), pause)
    except Problem as problem:
        return NearCycle(None, problem.message)
    cycle.orbit.prepare_curves()
    return NearCycle(cycle)


class CycleSearch(Analysis[Run, NearCycle]):
    def is_wanted(self, situation: Situation) -> bool:
        options = situation.options(PhaseOptions)
        return options.cycle and not options.shows_potential

    def question(self, situation: Situation) -> Run:
        return situation.solved.run

    def work(self, question: Run, earlier: NearCycle | None, report: Report) -> NearCycle:
        return near_cycle(question, lambda: report(0))


CYCLE = CycleSearch()
