"""Pinned runs, and the words that tell them apart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from odegui.lab.results import Solved
from odegui.lab.setup import Setup
from odegui.problem import tr
from odegui.robot.route import Route
from odegui.solve.options import AUTOMATIC

MOST_PINS = 8


@dataclass(frozen=True, eq=False)
class Pin:
    solved: Solved
    slot: int
    """Which of the looks it has. It keeps it while other pins come and go."""


def free_slot(pins: Sequence[Pin]) -> int | None:
    return next((slot for slot in range(MOST_PINS) if all(pin.slot != slot for pin in pins)), None)


def _sketch(route: Route) -> str:
    """Their count and their middle, which tell most routes apart."""
    x, y = np.mean(route.points, axis=0)[1:].tolist()
    return f"{len(route.points)} × ({x:z.3f}, {y:z.3f})"


def _facts(solved: Solved, set_starts: set[str]) -> dict[str, str]:
    setup, bound, model = solved.setup, solved.run.bound, solved.setup.model
    starts = {name: value for name, value in zip(model.states, bound.start, strict=True) if name in set_starts}
    facts = {name: f"{model.quantities[name].symbol} = {value:zg}" for name, value in bound.parameters.items()}
    facts |= {name: f"{model.quantities[name].symbol}({model.t_start:g}) = {x:zg}" for name, x in starts.items()}
    facts[" method"] = setup.solver.method
    for key in ("step",) if setup.solver.fixed_step else ("rtol", "atol", "max_step"):
        value = getattr(setup.solver, key)
        facts[f" {key}"] = f"{key} = {AUTOMATIC if value is None else format(value, 'g')}"
    for index, event in enumerate(solved.run.system.events):
        way = {1: tr("{name} rising", name=event.name), -1: tr("{name} falling", name=event.name)}
        facts[f" way {index}"] = way.get(event.direction, tr("{name} either way", name=event.name))
        stop = tr("stop at {name}", name=event.name) if event.stop else tr("no stop at {name}", name=event.name)
        facts[f" stop {index}"] = stop
    if model.path:
        facts[" path"] = tr("way points {points}", points=_sketch(setup.route)) if setup.route else tr("own path")
        facts[" elbow"] = f"{model.quantities[model.path.joints[1]].symbol} {'>' if setup.elbow > 0 else '<'} 0"
    facts[" end"] = tr("to t = {t:g}", t=setup.t_end)
    return facts


def differences(runs: Sequence[Solved]) -> list[list[str]]:
    """For each run, its part in whatever is not the same in all of them."""
    set_starts = {name for each in runs for name in each.setup.values}
    facts = [_facts(each, set_starts) for each in runs]
    differing = {key for own in facts for key in own if len({other.get(key, own[key]) for other in facts}) > 1}
    return [[text.replace("= -", "= −") for key, text in own.items() if key in differing] for own in facts]


def is_pinned(solved: Solved, pins: Sequence[Pin]) -> bool:
    """A value that has been set back to what it was makes no new run."""

    def spelt_out(each: Solved) -> Setup:
        return replace(each.setup, values=each.run.bound.values)

    return any(spelt_out(pin.solved).same_run_as(spelt_out(solved)) for pin in pins)
