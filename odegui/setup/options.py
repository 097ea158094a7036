"""The options by which every command, and every Python call, sets up its run."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from odegui.model.format.schema import ChangeTable
from odegui.model.model import Model
from odegui.options.declaring import Options, option
from odegui.options.kinds import ByName, FileName, Numeric, Shaped, ValueKind, Words
from odegui.problem import Problem, tr
from odegui.setup.paths import with_file
from odegui.setup.setup import Setup
from odegui.solve.options import AUTOMATIC


class _ListedChanges(ValueKind):
    def read(self, given: Any, model: Model) -> Any:
        return Shaped(tuple[ChangeTable, ...]).read(msgspec.to_builtins(given, enc_hook=float), model)

    def from_flag(self, texts: list[str]) -> object:
        found = [re.fullmatch(r"([^:：]+)[:：]([^=＝]+)[=＝](.+)", text) for text in texts]
        if not all(found):
            raise Problem(tr("Write T:NAME=VALUE, as in 2:x=3."))
        return [{"t": each[1], "set": {each[2]: each[3]}} for each in filter(None, found)]


@dataclass(frozen=True)
class SetupOptions(Options):
    preset: str | None = option(None, Words(), flag="--preset NAME", help="start from one of the model's presets")
    values: Mapping[str, float] = option(
        {}, ByName(Numeric(others=(True, False))), flag="--set NAME=VALUE", help="a parameter, or a start: y'(0)=15"
    )
    assume: Mapping[str, float] = option(
        {}, ByName(Numeric(others=("",))), flag="--assume NAME=VALUE", help="for an arm: what its torques are made for"
    )
    changes: tuple[ChangeTable, ...] = option(
        (), _ListedChanges(), flag="--changes T:NAME=VALUE", help="set a state, a parameter or an input at the time T"
    )
    t_end: float | None = option(None, Numeric(), flag="--t-end T", help="the end of the time span")
    method: str | None = option(
        None, Words(), flag="--method NAME", help="DOP853, RK45, RK23, Radau, BDF, LSODA, ode45 etc., or a fixed step's"
    )
    rtol: float | None = option(None, Numeric(), flag="--rtol R", help="the relative tolerance")
    atol: float | str | None = option(
        None, Numeric(others=(AUTOMATIC,)), flag="--atol A", help="the absolute tolerance, or auto"
    )
    max_step: float | str | None = option(
        None, Numeric(others=("inf", math.inf)), flag="--max-step H", help="the largest step"
    )
    step: float | None = option(
        None, Numeric(), flag="--step H", help="the step of Euler, BackwardEuler, SymplecticEuler, Heun, RK4 and Verlet"
    )
    seed: float | None = option(None, Numeric(), flag="--seed N", help="which draw of a model's noise is taken")
    path: Path | None = option(
        None, FileName(), flag="--path FILE.csv", help="for an arm: the way points of its tip, as x, y and maybe t"
    )

    def setup_of(self, model: Model) -> Setup:
        setup = Setup.of(model) if self.preset is None else Setup.of(model).with_preset(self.preset)
        setup = setup.with_values(self.values).with_assumed(self.assume)
        setup = setup.with_solver(self.method, rtol=self.rtol, atol=self.atol, max_step=self.max_step, step=self.step)
        setup = setup.with_solver(seed=self.seed)
        setup = setup.with_more_changes(self.changes)
        setup = setup if self.path is None else with_file(setup, self.path)
        return setup if self.t_end is None else setup.with_t_end(self.t_end)
