"""What the command line gives of a run, besides its summary. Python samples the run itself."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import FileName, ListOf, Numeric
from odegui.problem import Problem
from odegui.tools.options import ToolOptions


@dataclass(frozen=True)
class RunOptions(ToolOptions):
    times: tuple[float, ...] | None = option(
        None, ListOf(Numeric()), flag="--times 0,0.5,1", help="the times at which to give values", is_keyword=False
    )
    events: Path | None = option(
        None, FileName((".csv",)), flag="--events FILE.csv", help="write the events as a table", is_keyword=False
    )

    def checked(self, model: Model) -> Self:
        if self.times and min(self.times) < model.t_start:
            raise Problem(f"--times: {min(self.times):g} lies before the start at {model.t_start:g}.")
        return self
