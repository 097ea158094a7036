"""`odegui sweep`."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from odegui.files.table.writing import Rows
from odegui.measures.kinds import Measure, read_measure
from odegui.problem import Problem, tr
from odegui.tools.command import Command, json_numbers, text_table
from odegui.tools.sweep.measuring import Measured, Probing, check_skip
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.varying import is_of_solver, varied_name

SweepResult = float | list[float | None] | None
_MOST_IN_A_ROW, _MOST_WARNINGS = 8, 5


def _in_words(result: SweepResult) -> str:
    if not isinstance(result, list):
        return "none" if result is None else f"{result:.9g}"
    more = f"  … and {len(result) - _MOST_IN_A_ROW} more" if len(result) > _MOST_IN_A_ROW else ""
    return ("  ".join(map(_in_words, result[:_MOST_IN_A_ROW])) or "none") + more


class SweepCommand(Command[SweepOptions, list[Measured]]):
    options_kind = SweepOptions

    @property
    def name(self) -> str:
        [key] = self.options.numbers or self.options.vary
        return varied_name(self.setup.model, key)

    @cached_property
    def values(self) -> list[float]:
        options = self.options
        if options.numbers:
            return [float(each) for numbers in options.numbers.values() for each in numbers]
        span, is_logarithmic = options.vary[self.name], is_of_solver(options.model, self.name)
        if is_logarithmic and min(span) <= 0:
            raise Problem(tr("A step or a tolerance must be above 0."))
        return list((np.geomspace if is_logarithmic else np.linspace)(*span, options.runs).tolist())

    @cached_property
    def measure(self) -> Measure:
        """In a sweep over a size, it may be of a member that only the largest model has."""
        largest = self.setup
        if self.values and self.name in largest.model.sizes:
            largest = largest.with_values({self.name: round(max(self.values))})
        return read_measure(largest.model, self.options.measure)

    def compute(self) -> list[Measured]:
        """A value that the model does not allow leaves a gap, as a failed run does. If all do, Problem is raised."""
        check_skip(self.setup, self.options.skip)
        probing = Probing.of(self.setup, self.options, self.measure, self.name)
        measured = replace(probing, gathers_warnings=True).at(self.values, lambda: None)
        if measured and all(each.was_refused for each in measured):
            raise Problem(measured[0].failure)
        return measured

    @property
    def results(self) -> list[SweepResult]:
        """None stands for what has no value."""
        return [None if each.failure else json_numbers(each.result) for each in self.result]

    def as_json(self) -> dict[str, Any]:
        return {"values": self.values, "results": self.results, "warnings": [*self._of_the_runs(), *self._gaps()]}

    def as_lines(self) -> list[str]:
        rows = [[f"{value:.9g}", _in_words(result)] for value, result in zip(self.values, self.results, strict=True)]
        return text_table([[self.name, self.measure.key], *rows])

    def as_rows(self) -> Rows:
        """A result that is a list gets a row for each of its numbers."""
        yield [self.name, self.measure.key]
        for value, each in zip(self.values, self.result, strict=True):
            yield from ([value, float(result)] for result in np.atleast_1d(each.result).tolist() or [np.nan])

    def _of_the_runs(self) -> list[str]:
        return list(dict.fromkeys(text for each in self.result for text in each.warnings))[:_MOST_WARNINGS]

    def _gaps(self) -> list[str]:
        failed = [(value, each.failure) for value, each in zip(self.values, self.result, strict=True) if each.failure]
        tally = f"No result for {len(failed)} of {len(self.values)} runs"
        return [f"{tally}, such as {self.name} = {value:g}: {reason}" for value, reason in failed[:1]]

    def warnings(self) -> list[str]:
        return self._of_the_runs() if self.failure() else [*self._of_the_runs(), *self._gaps()]

    def failure(self) -> str | None:
        return self._gaps()[0] if all(each.failure for each in self.result) else None
