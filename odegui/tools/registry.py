"""The options of every view, and what a file may say about them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from odegui.model.format.schema import LANDMARKS, StateTable
from odegui.model.model import Model
from odegui.options.kinds import OneOf
from odegui.problem import Key, Problem, tr, with_suggestion
from odegui.setup.change_tables import can_be_held
from odegui.setup.setup import Setup
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.equations.options import EquationsOptions
from odegui.tools.events.options import EventsOptions
from odegui.tools.fields import all_fields
from odegui.tools.graphs.options import GraphsOptions
from odegui.tools.linear.options import ComparisonOptions
from odegui.tools.loop.options import LoopOptions
from odegui.tools.modes.options import ModesOptions
from odegui.tools.options import ToolOptions
from odegui.tools.path.options import PathOptions
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.plant.options import PlantOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.viewing.view_state import STAGE, TIME_AXIS, WHOLE_VIEW, Choices, ViewState, plain_names

VIEW_OPTIONS: tuple[type[ToolOptions], ...] = (
    AccuracyOptions,
    ComparisonOptions,
    EquationsOptions,
    EventsOptions,
    GraphsOptions,
    LoopOptions,
    ModesOptions,
    PathOptions,
    PhaseOptions,
    PlantOptions,
    SweepOptions,
)


def saved_tables(view: ViewState, model: Model) -> Mapping[str, Choices]:
    """The view's tables in the one form that they are saved in, so that they can be compared."""
    for kind in VIEW_OPTIONS:
        view = kind.of(model, view).tabled_in(view) if kind.table_name else view
    return view.tables


def what_fits(view: ViewState, model: Model) -> ViewState:
    """For saving: without the sliders, zooms and options that name what the model no longer has."""
    choices = {}
    for kind in VIEW_OPTIONS:
        fitting = kind.sifted(model, view.choices.get(kind.view_name, {}))[0]
        choices[kind.view_name] = {kind.declared()[name].choice: value for name, value in fitting.items()}
    if view.sliders:
        fields = all_fields(model)
        view = replace(view, sliders=tuple(key for key in view.sliders if key in fields))
    plots = {key: plot for key, plot in view.plots.items() if {"t", *model.outputs}.issuperset(_quantities_in(key))}
    return replace(view, plots=plots, choices=choices, tables=saved_tables(view, model))


def misfits(model: Model, state: StateTable) -> Iterator[str]:
    """A sentence on each choice that is passed over. A choice may outlive its name, so it refuses no file."""
    for kind in VIEW_OPTIONS:
        yield from kind.sifted(model, state.choices.get(kind.view_name, {}))[1]
    for pin in state.pins:
        try:
            Setup.standard(model).with_table(pin)
        except Problem as problem:
            yield f"pins: {problem.message}"
    views = [kind.view_name for kind in VIEW_OPTIONS]
    words = [("plots", key, [*views, STAGE, TIME_AXIS]) for key in state.plots]
    words += [("filled", state.filled, [*views, STAGE, WHOLE_VIEW])] if state.filled else []
    cursors = [each for plot in state.plots.values() for each in plot.cursors if isinstance(each, str)]
    for where, text, known in [*words, *(("cursors", each, list(LANDMARKS)) for each in cursors)]:
        try:
            OneOf(known).read(text.partition(" ")[0], model)
        except Problem as problem:
            yield f"{where}: {problem.message}"
    for name in (name for key in state.plots for name in _quantities_in(key) if name not in ("t", *model.outputs)):
        yield "plots: " + with_suggestion(tr("The model has no {name} to show.", name=name), name, model.outputs)
    if state.scene and state.scene > len(model.scenes):
        yield "scene: " + tr("The model's last scene is number {count}.", count=len(model.scenes))


def _quantities_in(plot_key: str) -> list[str]:
    """Those that name a graph, a spectrum or a phase plot. Commas part them, but not inside an index."""
    named = re.fullmatch(r"(?:graphs|graphs spectrum|phase) ([^ (]+)", plot_key)
    return re.findall(r"(?:\[.*?]|[^,])+", named[1]) if named else []


def check_tables(model: Model, state: StateTable, *key: str | int) -> None:
    """`key` says where the state is in the model's file."""
    tables = ViewState().with_table(state).tables
    for kind in VIEW_OPTIONS:
        if kind.table_name in tables:
            with model.source.blaming(*key, kind.table_name):
                kind.standard(model).with_table(model, tables[kind.table_name])
    for plot in state.plots.values():
        if not all(-1e300 < low < high < 1e300 for low, high in filter(None, (plot.x, plot.y))):
            raise Problem(tr("A range must go from a smaller to a larger number."), model.source.place(*key, "plots"))


def check_names(model: Model, state: StateTable, fields: list[str], *key: str | int) -> None:
    """Refuse a preset that shows what the model does not have. `fields` are the keys of the model's."""

    def check(where: Key, names: tuple[str, ...], known: list[str]) -> None:
        if unknown := [name for name in names if name not in known]:
            message = with_suggestion(tr("The model has no {name} to show.", name=unknown[0]), unknown[0], known)
            raise Problem(message, model.source.place(*key, *where))

    check(("sliders",), plain_names(state.sliders or ()), fields)
    check(("hidden_events",), state.hidden_events, [rule.key for rule in model.events])
    check(("steer",), tuple(map(model.input_for, plain_names(state.steer))), list(can_be_held(model)))
    for names in state.graphs or ():
        check(("graphs",), plain_names(names), model.outputs)
