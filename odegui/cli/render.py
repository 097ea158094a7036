"""`odegui render`."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import ListOf, Numeric, Words
from odegui.problem import Problem
from odegui.progress import unwatched
from odegui.setup.solving import Solved, solve
from odegui.solve.outcome import Outcome
from odegui.tools.command import Command
from odegui.tools.options import QUANTITY, ToolOptions
from odegui.ui.launch import start_without_screen

_LEAST_SIDE, _MOST_SIDE = 64, 4096


def _size(model: Model, text: str) -> tuple[int, int]:
    match = re.fullmatch(r" *(\d{1,9}) *[xX×] *(\d{1,9}) *", text)
    if not match or not all(_LEAST_SIDE <= int(side) <= _MOST_SIDE for side in match.groups()):
        raise Problem(f"Give a width and a height from {_LEAST_SIDE} to {_MOST_SIDE}, as in 800x600.")
    return int(match[1]), int(match[2])


@dataclass(frozen=True)
class RenderOptions(ToolOptions):
    at: float | None = option(None, Numeric(), flag="--at T", help="the time of a still picture (the end of the run)")
    size: tuple[int, int] = option((960, 720), Words(_size), flag="--size WxH", help="in pixels (960x720)")
    scene: float = option(1, Numeric(), flag="--scene N", help="which of the model's scenes (1)")
    graph: tuple[str, ...] = option(
        (), ListOf(QUANTITY), flag="--graph NAME,NAME", help="draw these quantities against time, not the stage"
    )

    def checked(self, model: Model) -> Self:
        if self.scene not in range(1, len(model.scenes) + 1):
            raise Problem(f"--scene takes a number from 1 to {len(model.scenes)}.")
        return self


class RenderCommand(Command[RenderOptions, Solved]):
    options_kind = RenderOptions
    endings = (".png", ".svg", ".gif")
    only_writes = True

    def compute(self) -> Solved:
        return solve(self.setup, None, unwatched)

    def write(self, path: Path) -> None:
        options, run = self.options, self.result.run
        if options.at is not None and not self.failure():
            try:
                run.sample([options.at])
            except Problem as problem:
                raise Problem(f"--at: {problem.message}") from None
        start_without_screen()
        from odegui.ui.render import render

        t = run.t_end if options.at is None else options.at
        render(self.result, path, options.size, t, int(options.scene) - 1, list(options.graph))

    def warnings(self) -> list[str]:
        return self.result.run.warnings

    def failure(self) -> str | None:
        return self.result.run.message if self.result.run.outcome is Outcome.FAILED else None
