"""Pinned runs, and the words that tell them apart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from odegui.linear.options import LinearOptions
from odegui.model.format.schema import MOST_PINS, PresetTable, SetupTable
from odegui.model.model import Model
from odegui.problem import Problem, tr
from odegui.robot.route import Route
from odegui.setup.change_tables import change_in_words
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved
from odegui.setup.tables import TableData, table_of, with_the_same_run, with_what_fits
from odegui.setup.versions import have_same_laws
from odegui.solve.options import AUTOMATIC
from odegui.viewing.overlay import StyledTrack

_MOST_FACTS = 3
_COLOURS = ("purple", "green", "brown", "sky", "red", "yellow", "ink", "grey")


@dataclass(frozen=True, eq=False)
class Pin:
    """A set-up whose run is kept on show. It is saved and undone whether or not it has been solved."""

    setup: Setup
    slot: int
    """Which of the looks it has. It keeps it while other pins come and go."""
    is_from_preset: bool = False
    """If so, it goes again with that preset."""
    is_attempt: bool = False
    """If so, it is the last attempt at steering, and gives way to the next."""


def free_slot(pins: Sequence[Pin]) -> int | None:
    return next((slot for slot in range(MOST_PINS) if all(pin.slot != slot for pin in pins)), None)


def _gist(route: Route) -> str:
    """Their count and their middle, which tell most routes apart."""
    x, y = np.mean(route.points, axis=0)[1:].tolist()
    return f"{len(route.points)} × ({x:z.3f}, {y:z.3f})"


def _changes_in_words(setup: Setup) -> str:
    changes = setup.changes
    if len(changes) != 1:
        return tr("by hand") if changes else ""
    [(t, values)] = changes.listed()
    return tr("{values} at t = {t:.3g}", values=change_in_words(setup.model, values), t=t)


def _differ_only_in_size(one: Model, other: Model) -> bool:
    return (one.original or one) is (other.original or other)


def _design_facts(model: Model, push: LinearOptions) -> dict[str, str]:
    """All that the gain of a closed loop depends on."""
    facts = {" steady gain": tr("Steady-state gain") if push.steady_gain else ""}
    for name in model.states:
        words = tr("weight on {name} {size:g}", name=model.quantities[name].symbol, size=push.weight_of(name))
        facts[f" weight {name}"] = words
    facts[" effort"] = tr("weight on effort {size:g}", size=push.effort_weight)
    facts[" snapshots"] = tr("{count} snapshots", count=push.snapshots)
    facts[" interpolation"] = tr("cubic") if push.interpolation == "cubic" else tr("linear")
    return facts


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
        if quantity.is_switch and quantity.label:
            facts[name] = tr("{name} on", name=quantity.label) if value else tr("{name} off", name=quantity.label)
    push = setup.push or LinearOptions()
    for name in model.states:
        quantity, offset = model.quantities[name], push.offset.get(name, 0)
        facts[f" offset {name}"] = f"Δ{quantity.symbol} = {quantity.stated(offset)}" if offset else ""
    facts[" inputs"] = f"{tr('Inputs off by')} {100 * push.input_error:g} %" if push.input_error else ""
    if model.path:
        for name in model.parameters:
            quantity, assumed = model.quantities[name], setup.assumed.get(name)
            facts[f" assumed {name}"] = (
                ""
                if assumed is None
                else tr("assumes {name} = {value}", name=quantity.symbol, value=quantity.stated(assumed))
            )
    facts[" pushes"] = " ".join(tr("push at {t:.3g}", t=each.t) for each in push.pushes)
    facts[" changes"] = _changes_in_words(setup)
    facts[" feedback"] = tr("Feedback") if push.feedback else ""
    facts |= _design_facts(model, push) if push.feedback else {}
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
        facts[" path"] = tr("way points {points}", points=_gist(setup.route)) if setup.route else tr("own path")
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
    if any(each.setup.changes != runs[-1].setup.changes for each in runs):  # Their words are alike.
        differing.add(" changes")
    return [
        {key: text.replace("= -", "= −") for key, text in own.items() if text and key in differing} for own in facts
    ]


def differences(runs: Sequence[Solved]) -> list[list[str]]:
    """For each run, its part in whatever is not the same in all of them. The last run is the newest."""
    return [list(own.values()) for own in _differing_facts(runs, with_units=False)]


def changes_from(first: Solved, solved: Solved) -> dict[str, str]:
    """What sets a run apart from the first, with units. A quantity's change stands under its name."""
    return _differing_facts([solved, first], with_units=True)[0]


def _are_alike(one: Setup, other: Setup) -> bool:
    """A value that has been set back to what it was makes no new run, and nor does a comment."""

    def spelt_out(setup: Setup) -> Setup:
        return replace(setup, model=one.model, values={**setup.model.parameters, **setup.values})

    have_same_rules = one.push == other.push and have_same_laws(one.model, other.model)
    return have_same_rules and spelt_out(one).same_run_as(spelt_out(other))


def is_pinned(solved: Solved, pins: Sequence[Pin], runs: Mapping[Pin, Solved]) -> bool:
    """Where a pin's run is known, so are the starts that its set-up leaves to the model."""

    def with_starts(each: Solved) -> Setup:
        return replace(each.setup, values=each.run.bound.values)

    return any(
        _are_alike(with_starts(runs[pin]), with_starts(solved)) if pin in runs else _are_alike(pin.setup, solved.setup)
        for pin in pins
    )


def _table_for(pin: Pin, model: Model) -> TableData | None:
    """None for a run of other equations. A preset's pin follows the model's own values, as the preset does."""
    setup = pin.setup
    if _differ_only_in_size(setup.model, model):
        return table_of(setup)
    if not have_same_laws(setup.model, model):
        return None
    return table_of(with_what_fits(model, table_of(setup)) if pin.is_from_preset else with_the_same_run(setup, model))


def pin_tables(pins: Sequence[Pin], model: Model) -> TableData:
    """For a preset or a saved file. A run of earlier equations is left out."""
    tables = [table for pin in pins if (table := _table_for(pin, model)) is not None]
    return {"pins": tables} if tables else {}


def restated_pins(pins: Sequence[Pin], model: Model, restate: Callable[[TableData], Setup]) -> tuple[Pin, ...]:
    """Each pin of that model gets the set-up that `restate` makes of its table."""
    tables = [(pin, _table_for(pin, model)) for pin in pins]
    return tuple(pin if table is None else replace(pin, setup=restate(table)) for pin, table in tables)


def with_tables_pinned(
    pins: Sequence[Pin], standard: Setup, tables: Iterable[SetupTable], is_from_preset: bool = False
) -> tuple[Pin, ...]:
    """As many as fit the model, are new, and have room."""
    more = list(pins)
    for table in tables:
        with suppress(Problem):
            setup = standard.with_table(table)
            if (slot := free_slot(more)) is not None and not any(_are_alike(pin.setup, setup) for pin in more):
                more.append(Pin(setup, slot, is_from_preset))
    return tuple(more)


def given_to_presets(pins: Sequence[Pin], standard: Setup, presets: Iterable[PresetTable]) -> tuple[Pin, ...]:
    """A pin that one of these presets holds belongs to it, and must not stay to give away another step's answer."""
    held = [pin.setup for preset in presets for pin in with_tables_pinned((), standard, preset.pins)] if pins else []

    def given(pin: Pin) -> Pin:
        if pin.is_from_preset or (table := _table_for(pin, standard.model)) is None:
            return pin
        setup = with_what_fits(standard.model, table)
        return next((Pin(each, pin.slot, is_from_preset=True) for each in held if _are_alike(setup, each)), pin)

    return tuple(map(given, pins))


def styled_pins(runs: Mapping[Pin, Solved], live: Solved) -> tuple[StyledTrack, ...]:
    """Each is named by what tells it from the others and from the live run."""
    if not runs:
        return ()
    taken = {rule.style.colour for rule in live.setup.model.scenes[0].shapes}
    colours = sorted(_COLOURS, key=taken.__contains__)
    styled = []
    for (pin, solved), facts in zip(runs.items(), differences([*runs.values(), live]), strict=False):
        label = ", ".join(facts[:_MOST_FACTS]) + ("…" if len(facts) > _MOST_FACTS else "")
        label = label or (tr("untouched") if solved.setup.changes != live.setup.changes else tr("this run"))
        styled.append(StyledTrack(solved.run, tr("last attempt") if pin.is_attempt else label, colours[pin.slot]))
    return tuple(styled)
