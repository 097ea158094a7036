"""`odegui cycle`."""

from functools import cached_property
from pathlib import Path
from typing import Any

from odegui.cycles.search import Cycle, NoOrbit, find_cycle
from odegui.files.table.writing import Rows
from odegui.model.runtime.track import Run
from odegui.numbers import complex_list
from odegui.setup import pipeline
from odegui.tools.command import Command, Writer, json_pairs, text_table
from odegui.tools.cycle.options import CycleOptions


class CycleCommand(Command[CycleOptions, Cycle | NoOrbit]):
    options_kind = CycleOptions

    @cached_property
    def _run(self) -> Run:
        return pipeline.run(self.setup)

    def compute(self) -> Cycle | NoOrbit:
        try:
            return find_cycle(self._run, self.options.period, lambda: None)
        except NoOrbit as none:
            return none

    def as_json(self) -> dict[str, Any]:
        if isinstance(cycle := self.result, NoOrbit):
            return {"period": None, "state": None, "multipliers": [], "stability": None, "message": cycle.message}
        multipliers = json_pairs(cycle.multipliers)
        return {"period": cycle.period, "state": cycle.state, "multipliers": multipliers, "stability": cycle.stability}

    def as_lines(self) -> list[str]:
        if isinstance(cycle := self.result, NoOrbit):
            return []
        return [
            f"Period: {cycle.period:.10g}. The orbit is {cycle.stability}.",
            f"Multipliers: {complex_list(cycle.multipliers, 6)}.",
            *text_table([list(cycle.state), [f"{x:.9g}" for x in cycle.state.values()]]),
        ]

    def as_rows(self) -> Rows:
        """One period of the orbit."""
        if isinstance(cycle := self.result, NoOrbit):
            raise cycle
        yield ["t", *cycle.orbit.curves]
        yield from zip(cycle.orbit.plot_times.tolist(), *(x.tolist() for x in cycle.orbit.curves.values()), strict=True)

    def writers(self, output: Path | None) -> list[Writer]:
        return [] if output and self.failure() else super().writers(output)

    def warnings(self) -> list[str]:
        return list(self.setup.model.warnings)

    def failure(self) -> str | None:
        return self.result.message if isinstance(self.result, NoOrbit) else None
