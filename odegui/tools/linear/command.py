"""`odegui linearize`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from odegui.export.c_file import c_file
from odegui.export.results import export, times_for
from odegui.files.writing import write_atomically
from odegui.linear.comparison import Comparison, compare, gap_over_time
from odegui.linear.options import LinearOptions
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.progress import unwatched
from odegui.setup import pipeline
from odegui.tools.command import json_numbers, text_table
from odegui.tools.run.command import RunCommand, json_samples, text_samples


class LinearCommand(RunCommand):
    """Its `result` is the nominal run. One that fails at its very start is all that there is to tell."""

    more_flags = (LinearOptions,)
    endings = (*RunCommand.endings, ".c")

    def __init__(self, model: Model, given: Mapping[str, object], called: Callable[[str], str] = str) -> None:
        super().__init__(model, given, called)
        self.setup = replace(self.setup, linear=self.as_given(self.setup.model, self.setup.linear))

    def compute(self) -> Run:
        return pipeline.nominal(self.setup)

    @cached_property
    def comparison(self) -> Comparison:
        return compare(pipeline.experiment(self.setup, self.result), unwatched)

    @property
    def _never_began(self) -> bool:
        return bool(super().failure()) and self.result.t_end == self.result.t_start

    def as_json(self) -> dict[str, Any]:
        if self._never_began:
            return super().as_json()
        both, model = self.comparison, self.setup.model
        times = both.nonlinear.plot_times if self.times is None else self.times
        return {
            "states": model.states,
            "inputs": model.input_names,
            "snapshots": {key: json_numbers(values) for key, values in both.snapshots.arrays.items()},
            "nonlinear": json_samples(both.nonlinear, times_for(both.nonlinear, times)),
            "ltv": json_samples(both.ltv, times_for(both.ltv, times)),
            "discrete": {**json_samples(both.discrete, both.discrete.t), "z0": json_numbers(both.discrete.z0)},
            "notes": both.notes,
        }

    def as_lines(self) -> list[str]:
        if self._never_began:
            return super().as_lines()
        both, options = self.comparison, self.comparison.options
        linear = {"LTV": both.ltv, "discrete LTV": both.discrete}
        errors = [
            [state, *(f"{gap_over_time(track, both.nonlinear, (state,))[1].max():.3g}" for track in linear.values())]
            for state in self.setup.model.states
        ]
        how = f"{options.snapshots} snapshots, {options.interpolation} interpolation"
        lines = [f"{how}, sample time {options.sample_time:g}.", *text_table([["largest error", *linear], *errors])]
        if self.times is not None:
            for label, track in {"nonlinear": both.nonlinear, **linear}.items():
                lines += ["", label, *text_samples(track, self.times)[1:]]
        return lines

    def warnings(self) -> list[str]:
        return self.result.warnings if self._never_began else [*self.result.warnings, *self.comparison.notes]

    def failure(self) -> str | None:
        return super().failure() if self._never_began else self.comparison.failure

    def write(self, path: Path) -> None:
        if path.suffix.lower() == ".c":
            write_atomically(path, c_file(self.comparison))
            return
        export(self.result if self._never_began else self.comparison, path, self.times)
