"""The well of a potential."""

from dataclasses import dataclass

from odegui.measures.well import Well, well_of
from odegui.model.format.schema import Range
from odegui.model.runtime.track import Run
from odegui.problem import Problem
from odegui.progress import Report
from odegui.tools.analysis import Analysis, Situation
from odegui.tools.phase.options import PhaseOptions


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


WELL = PotentialWell()
