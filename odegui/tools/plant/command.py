"""`odegui lti`."""

import math
from typing import Any

import numpy as np

from odegui.files.table.writing import Rows
from odegui.numbers import complex_list
from odegui.tools.command import Command, json_numbers, json_pairs, text_table
from odegui.tools.plant.compute import Plant, plant_of
from odegui.tools.plant.options import PlantOptions


def _figure(value: float | None, unit: str = "") -> str:
    return "none" if value is None else f"{value:.6g}{unit}"


class PlantCommand(Command[PlantOptions, Plant]):
    options_kind = PlantOptions

    def compute(self) -> Plant:
        return plant_of(self.setup, self.options)

    def as_json(self) -> dict[str, Any]:
        plant, margins = self.result, self.result.margins
        return {
            "states": plant.states,
            **{name: json_numbers(getattr(plant, name)) for name in "ABCD"},
            "poles": json_pairs(plant.poles),
            "zeros": json_pairs(plant.zeros),
            "gain": plant.gain if math.isfinite(plant.gain or 0) else None,
            "step": plant.step and plant.step.public,
            "bode": {key: json_numbers(values) for key, values in vars(plant.bode).items()},
            "margins": {"gain": margins.gain, "phase": margins.phase, "stable": margins.stable},
            "K": None if plant.K is None else json_numbers(plant.K),
            "L": None if plant.L is None else json_numbers(plant.L),
            "dead_time": plant.dead_time,
            "warnings": plant.warnings,
        }

    def as_lines(self) -> list[str]:
        plant, cut = self.result, self.options.break_
        rows = [["poles", complex_list(plant.poles.tolist(), 6)], ["zeros", complex_list(plant.zeros.tolist(), 6)]]
        rows.append(["gain at rest", "infinite" if plant.gain is None else _figure(plant.gain)])
        if plant.step is None:
            rows.append(["step", "never settles"])
        else:
            for key, value in plant.step.public.items():
                rows.append([key.replace("_", " "), _figure(value, " %" if key == "overshoot" else "")])
        rows += [["gain margin", _figure(plant.margins.gain)], ["phase margin", _figure(plant.margins.phase, "°")]]
        rows += [["dead time", _figure(plant.dead_time)]] if plant.dead_time else []
        for title, gain in ("K, for u = −K x", plant.K), ("L, of the observer", plant.L):
            if gain is not None:
                rows.append([title, ", ".join(map("{}: {:.6g}".format, plant.states, gain.ravel()))])
        closed = "stable" if plant.margins.stable else "not stable"
        if cut:
            verdict = f"These are of the loop L(s), cut at {cut}. The closed loop, 1 + L = 0, is {closed}."
        else:
            verdict = f"The margins are those of a loop that is closed round this plant. That loop is {closed}."
        lines = [*text_table(rows), "", verdict]
        if self.options.frequencies is not None:
            lines += text_table([list(vars(plant.bode)), *(list(map(_figure, row)) for row in self._bode_rows())])
        return lines

    def _bode_rows(self) -> Any:
        return np.column_stack(list(vars(self.result.bode).values())).tolist()

    def as_rows(self) -> Rows:
        return [list(vars(self.result.bode)), *self._bode_rows()]

    def warnings(self) -> list[str]:
        return self.result.warnings
