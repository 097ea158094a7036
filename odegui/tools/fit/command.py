"""`odegui fit`."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

from odegui.files.table.writing import Rows
from odegui.tools.command import Command, text_table
from odegui.tools.fit.from_file import fit_file
from odegui.tools.fit.least_squares import Fit, not_converged
from odegui.tools.fit.options import FitOptions


class FitCommand(Command[FitOptions, Fit]):
    options_kind = FitOptions

    def compute(self) -> Fit:
        return fit_file(self.setup, self.options)

    def as_json(self) -> dict[str, Any]:
        return asdict(self.result)

    def as_lines(self) -> list[str]:
        fit = self.result
        errors = {name: "–" if error is None else f"{error:.3g}" for name, error in fit.errors.items()}
        rows = [[name, f"{value:.9g}", errors[name]] for name, value in fit.values.items()]
        summary = f"Points: {fit.points}. Root mean square of the residuals: {fit.rms:.4g}."
        return [summary, *text_table([["name", "value", "standard error"], *rows])]

    def as_rows(self) -> Rows:
        errors = [math.nan if each is None else each for each in self.result.errors.values()]
        return [("name", "value", "error"), *zip(self.result.values, self.result.values.values(), errors, strict=True)]

    def warnings(self) -> list[str]:
        return [each for each in self.result.warnings if each != self.failure()]

    def failure(self) -> str | None:
        return None if self.result.converged else not_converged()

    def inputs(self) -> list[Path]:
        return [*super().inputs(), self.options.table]
