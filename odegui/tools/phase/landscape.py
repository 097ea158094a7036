"""The periodic orbit near the run, and the well of a potential."""

from dataclasses import dataclass

from odegui.cycles.drive import drive_period, is_driven
from odegui.cycles.search import Cycle, find_cycle
from odegui.measures.well import Well, well_of
from odegui.model.format.schema import Range
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.progress import Pause, Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.phase.options import PhaseOptions


@dataclass(frozen=True)
class NearCycle:
    cycle: Cycle | None
    absence: str = ""


def _period_of_drive(run: Run) -> float | None:
    """None for a free motion."""
    if not is_driven(run):
        return None
    if (period := drive_period(run)) is None:
        raise Problem(tr("The equations do not repeat in time, so there is no periodic orbit."))
    return period


def near_cycle(run: Run, pause: Pause) -> NearCycle:
    try:
        run.model.require_ordinary(tr("Cycle"), takes_maps=True)
        cycle = find_cycle(run, _period_of_drive(run), pause)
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


@dataclass(frozen=True)
class DrawnWell:
    run: Run
    well: Well | None
    absence: str = ""


def well_key(options: PhaseOptions) -> str:
    return f"phase {options.all_axes[0]},{options.chosen_well}"


class PotentialWell(Analysis[tuple[Run, str, str, Range | None], DrawnWell]):
    follows_drags = True

    def is_wanted(self, situation: Situation) -> bool:
        return situation.options(PhaseOptions).shows_potential

    def question(self, situation: Situation) -> tuple[Run, str, str, Range | None]:
        options, run = situation.options(PhaseOptions), situation.solved.run
        coordinate, zoom = options.all_axes[0], situation.view.plot(well_key(options)).x
        factor = run.model.quantities[coordinate].factor
        return run, options.chosen_well, coordinate, zoom and (zoom[0] / factor, zoom[1] / factor)

    def work(
        self, question: tuple[Run, str, str, Range | None], earlier: DrawnWell | None, report: Report
    ) -> DrawnWell:
        try:
            return DrawnWell(question[0], well_of(*question))
        except Problem as problem:
            return DrawnWell(question[0], None, problem.message)


CYCLE, WELL = CycleSearch(), PotentialWell()
