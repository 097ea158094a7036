"""Pinned runs, and the words that tell them apart."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from odegui.lab.overlay import StyledTrack
from odegui.lab.setup import Setup
from odegui.lab.setup_tables import TableData, carried_over, table_of
from odegui.lab.solving import Solved, solve
from odegui.lab.versions import have_same_laws
from odegui.linear.options import LinearOptions
from odegui.model.format.schema import MOST_PINS, SetupTable
from odegui.model.model import Model
from odegui.problem import Problem, tr
from odegui.progress import Report, part
from odegui.robot.route import Route
from odegui.solve.options import AUTOMATIC

_MOST_FACTS = 3
_COLOURS = ("purple", "green", "brown", "sky", "red", "yellow", "ink", "grey")


@dataclass(frozen=True, eq=False)
class Pin:
    solved: Solved
    slot: int
    """Which of the looks it has. It keeps it while other pins come and go."""
    is_from_preset: bool = False
    """If so, it goes again with that preset."""


def free_slot(pins: Sequence[Pin]) -> int | None:
    return next((slot for slot in range(MOST_PINS) if all(pin.slot != slot for pin in pins)), None)


def _sketch(route: Route) -> str:
    """Their count and their middle, which tell most routes apart."""
    x, y = np.mean(route.points, axis=0)[1:].tolist()
    return f"{len(route.points)} × ({x:z.3f}, {y:z.3f})"


def _differ_only_in_size(one: Model, other: Model) -> bool:
    return (one.original or one) is (other.original or other)


def _facts(solved: Solved, set_starts: set[str], newest: Model, with_units: bool) -> dict[str, str]:
    """A run of an earlier version is described in the words of the `newest`, where that has the same laws."""
    setup, bound = solved.setup, solved.nominal.bound
    model = newest if have_same_laws(setup.model, newest) else setup.model
    starts = {name: value for name, value in zip(model.states, bound.start, strict=True) if name in set_starts}
    facts = {" equations": "" if _differ_only_in_size(model, newest) else tr("earlier equations")}
    for name, value in (solved.run.bound.parameters | starts).items():
        quantity = model.quantities[name]
        unit = quantity.unit if with_units and not quantity.degrees else ""
        facts[name] = f"{model.value_symbol(name)} = {quantity.stated(value)} {unit}".strip()
    push = setup.push or LinearOptions()
    for name in model.states:
        quantity, offset = model.quantities[name], push.offset.get(name, 0)
        facts[f" offset {name}"] = f"Δ{quantity.symbol} = {quantity.stated(offset)}" if offset else ""
    facts[" inputs"] = f"{tr('Inputs off by')} {100 * push.input_error:g} %" if push.input_error else ""
    for name in model.parameters if model.path else ():
        quantity, assumed = model.quantities[name], setup.assumed.get(name)
        facts[f" assumed {name}"] = (
            ""
            if assumed is None
            else tr("assumes {name} = {value}", name=quantity.symbol, value=quantity.stated(assumed))
        )
    facts[" pushes"] = " ".join(tr("push at {t:.3g}", t=each.t) for each in push.pushes)
    facts[" feedback"] = tr("Feedback") if push.feedback else ""
    facts[" method"] = setup.solver.method
    for key in ("step",) if setup.solver.fixed_step else ("rtol", "atol", "max_step"):
        value = getattr(setup.solver, key)
        facts[f" {key}"] = f"{key} = {AUTOMATIC if value is None else format(value, 'g')}"
    for rule, event in zip(model.events, solved.run.system.events, strict=True):
        rule = next((each for each in newest.events if each.key == rule.key), rule)
        way = {1: tr("{name} rising", name=rule.name), -1: tr("{name} falling", name=rule.name)}
        facts[f" way {rule.key}"] = way.get(event.direction, tr("{name} either way", name=rule.name))
        stop = tr("stop at {name}", name=rule.name) if event.stop else tr("no stop at {name}", name=rule.name)
        facts[f" stop {rule.key}"] = stop
    if model.path:
        facts[" path"] = tr("way points {points}", points=_sketch(setup.route)) if setup.route else tr("own path")
        facts[" elbow"] = f"{model.quantities[model.path.joints[1]].symbol} {'>' if setup.elbow > 0 else '<'} 0"
    facts[" end"] = tr("to t = {t:g}", t=setup.t_end)
    return facts


def _differing_facts(runs: Sequence[Solved], with_units: bool) -> list[dict[str, str]]:
    set_starts = {name for each in runs for name in each.setup.values}
    newest = runs[-1].setup.model
    set_starts |= {
        name
        for each in runs
        for name, start in each.setup.model.starts.items()
        if newest.starts.get(name, start) is not start
    }
    facts = [_facts(each, set_starts, newest, with_units) for each in runs]
    differing = {key for own in facts for key in own if len({other.get(key, own[key]) for other in facts}) > 1}
    return [
        {key: text.replace("= -", "= −") for key, text in own.items() if text and key in differing} for own in facts
    ]


def differences(runs: Sequence[Solved]) -> list[list[str]]:
    """For each run, its part in whatever is not the same in all of them. The last run is the newest."""
    return [list(own.values()) for own in _differing_facts(runs, with_units=False)]


def changes_from(first: Solved, solved: Solved) -> dict[str, str]:
    """What sets a run apart from the first, with units. A quantity's change stands under its name."""
    return _differing_facts([solved, first], with_units=True)[0]


def is_pinned(solved: Solved, pins: Sequence[Pin]) -> bool:
    """A value that has been set back to what it was makes no new run, and nor does a comment."""
    model = solved.setup.model

    def spelt_out(each: Solved) -> Setup:
        return replace(each.setup, model=model, values=each.run.bound.values)

    alike = (
        pin.solved
        for pin in pins
        if pin.solved.setup.push == solved.setup.push and have_same_laws(pin.solved.setup.model, model)
    )
    return any(spelt_out(each).same_run_as(spelt_out(solved)) for each in alike)


def pin_tables(pins: Sequence[Pin], model: Model) -> TableData:
    """For a preset or a saved file. A run of earlier equations cannot be solved again, and is left out."""
    tables = []
    for setup in (pin.solved.setup for pin in pins):
        if _differ_only_in_size(setup.model, model):
            tables.append(table_of(setup))
        elif have_same_laws(setup.model, model):
            tables.append(table_of(carried_over(setup, model, {})))
    return {"pins": tables} if tables else {}


def solve_pins(standard: Setup, tables: Sequence[SetupTable], report: Report) -> list[Solved]:
    """The runs of those that still fit the model."""
    runs = []
    for index, table in enumerate(tables):
        with suppress(Problem):
            runs.append(solve(standard.with_table(table), None, part(report, index, len(tables))))
    return runs


def with_runs_pinned(pins: Sequence[Pin], runs: Sequence[Solved], is_from_preset: bool = False) -> tuple[Pin, ...]:
    """As many as are new, and as there is room for."""
    more = list(pins)
    for solved in runs:
        if (slot := free_slot(more)) is not None and not is_pinned(solved, more):
            more.append(Pin(solved, slot, is_from_preset))
    return tuple(more)


def styled_pins(pins: Sequence[Pin], live: Solved) -> tuple[StyledTrack, ...]:
    """Each is named by what tells it from the others and from the live run."""
    if not pins:
        return ()
    taken = {rule.style.colour for rule in live.setup.model.scenes[0].shapes}
    colours = sorted(_COLOURS, key=taken.__contains__)
    styled = []
    for pin, facts in zip(pins, differences([*(pin.solved for pin in pins), live]), strict=False):
        label = ", ".join(facts[:_MOST_FACTS]) + ("…" if len(facts) > _MOST_FACTS else "")
        styled.append(StyledTrack(pin.solved.run, label or tr("this run"), colours[pin.slot]))
    return tuple(styled)
