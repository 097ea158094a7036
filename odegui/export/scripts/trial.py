"""Run a script for Python, as it is exported, within a limit of steps."""

import ast
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.problem import Problem, tr
from odegui.progress import Report

PATIENCE = 60_000
"""The steps after which a script is halted, and judged by what it has done. They take some tens of seconds."""
_LONGEST_WAIT = 40
"""A script that would need so many times those steps for the rest of its run is of no use."""


@dataclass(frozen=True)
class Trial:
    """What a script leaves."""

    t: Array
    states: Array
    """Indexed by state, then time."""
    event_times: Array
    events: NDArray[np.intp]
    """Counted from 0."""
    is_halted: bool


class _Watch:
    """Hears of each of the solver's steps. It halts the script by bringing its `t_end` forward."""

    def __init__(self, names: dict[str, Any], report: Report, patience: int) -> None:
        self._names, self._report, self._patience = names, report, patience
        self._steps = 0
        self.t = self._t_halfway = 0.0
        self.is_halted = False

    def solver(self, method: str) -> type:
        from scipy import integrate

        watch = self

        class Watched(getattr(integrate, method)):  # type: ignore[misc]
            status: str

            def step(self) -> object:
                message = super().step()
                if self.status == "running" and watch.is_over(self.t):
                    self.status = "finished"
                return message

        return Watched

    def is_over(self, t: float) -> bool:
        self.t = t = t * self._names.get("time_scale", 1)
        first, last = self._names["t_start"], self._names["t_end"]
        self._steps = spent = self._steps + 1
        self._report(min(max((t - first) / (last - first), spent / self._patience), 1))
        if spent < self._patience / 2:
            self._t_halfway = t
        if spent < self._patience or self.is_halted:
            return self.is_halted
        if (last - t) * (spent / 2) > _LONGEST_WAIT * self._patience * (t - self._t_halfway):
            raise Problem(tr("SciPy’s solver all but stands still at t = {t:.6g}.", t=t))
        self._names["t_end"], self.is_halted = t, True
        return True


def try_script(text: str, report: Report, patience: int) -> Trial:
    """Raises Problem if the script fails or crawls. Its plot is not drawn."""
    names: dict[str, Any] = {"__name__": "script"}
    watch = _Watch(names, report, patience)
    try:
        with np.errstate(all="ignore"):
            for statement in ast.parse(text).body:
                exec(compile(ast.Module([statement], []), "script", "exec"), names)
                if "options" in names and isinstance(method := names["options"]["method"], str):
                    names["options"]["method"] = watch.solver(method)
    except (ArithmeticError, RuntimeError, ValueError) as error:
        raise Problem(tr("SciPy’s solver gives up at t = {t:.6g}: {reason}", t=watch.t, reason=error)) from None
    return Trial(names["t"], names["y"].T, names["te"], names["ie"] - 1, watch.is_halted)
