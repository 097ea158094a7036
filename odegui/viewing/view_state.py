"""How a model is being looked at, as plain data. The undo history, presets and saved files all hold it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import msgspec

from odegui.model.camera import Camera
from odegui.model.format.schema import PlotTable, Sketch, StateTable, ViewName
from odegui.model.format.shape_kinds import Layer
from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.setup.change_tables import can_be_held
from odegui.setup.guesses import usual_graphs, usual_sliders
from odegui.setup.tables import TableData
from odegui.viewing.shown import USUAL_LAYERS

TIME_AXIS = "time"
"""The key in `plots` of the x range that all graphs against time share."""
STAGE, WHOLE_VIEW = "stage", "view"
_TOOL_TABLES = ("sweep", "cloud")

Value = TypeVar("Value")
Choices = Mapping[str, Any]


@dataclass(frozen=True)
class ViewState:
    """What is on show, and how. It may name what an edit has taken away, which is passed over until it is back."""

    view: ViewName = "graphs"
    scene: int = 0
    graphs: tuple[tuple[str, ...], ...] | None = None
    """The quantities of each graph. None stands for the model's own."""
    sliders: tuple[str, ...] | None = None
    """The keys of the fields that a presentation offers. None stands for the model's own."""
    hidden_events: tuple[str, ...] = ()
    layers: tuple[Layer, ...] = USUAL_LAYERS
    """What is switched on, on the stage."""
    shows_measurements: bool = True
    from_now_on: bool = False
    """Whether a parameter's slider acts from the present on, and not from the start."""
    keeps_going: bool = False
    steer: tuple[str, ...] = ()
    """The inputs that the arrow keys and the pointer steer."""
    filled: str = ""
    """What fills the window: the key of a graph, STAGE, WHOLE_VIEW, or nothing."""
    choices: Mapping[ViewName, Choices] = field(default_factory=dict)
    """What has been chosen in each view. The view's `ToolOptions` read it."""
    tables: Mapping[str, Choices] = field(default_factory=dict)
    """Those of their options that a file keeps in tables of their own, such as [sweep]."""
    plots: Mapping[str, PlotTable] = field(default_factory=dict)
    """The zoom and the tools of each graph. A key starts with the name of its view."""

    @cached_property
    def read_options(self) -> dict[type, object]:
        """Where each `ToolOptions` keeps what it has read of this state."""
        return {}

    def with_view(self, view: ViewName) -> Self:
        """Open a view. Only a whole view goes on filling the window."""
        return replace(self, view=view, filled=self.filled if self.filled == WHOLE_VIEW else "")

    def with_choice(self, view: ViewName, key: str, value: object) -> Self:
        return replace(self, choices={**self.choices, view: {**self.choices.get(view, {}), key: value}})

    def with_layer_switched(self, layer: Layer) -> Self:
        others = tuple(each for each in self.layers if each != layer)
        return replace(self, layers=others if layer in self.layers else (*others, layer))

    def plot(self, key: str) -> PlotTable:
        return self.plots.get(key, PlotTable())

    def with_plot(self, key: str, **changes: Any) -> Self:
        plots = {**self.plots, key: msgspec.structs.replace(self.plot(key), **changes)}
        return replace(self, plots={name: plot for name, plot in plots.items() if plot != PlotTable()})

    def without_plots_of(self, name: str) -> Self:
        """For a quantity that is now shown in another unit."""
        plots = {key: plot for key, plot in self.plots.items() if name not in re.split(r"[ :]|,(?![^[]*])", key)[1:]}
        return replace(self, plots=plots)

    def scene_in(self, model: Model) -> int:
        return min(self.scene, len(model.scenes) - 1)

    def camera_on(self, model: Model, scene: int) -> Camera:
        return model.scenes[scene].camera(self.plot(stage_key(scene)).camera)

    def graphs_in(self, model: Model) -> list[tuple[str, ...]]:
        """A graph that the teacher has emptied stays. One whose quantities the model has lost does not."""
        outputs = set(model.outputs)
        chosen = [names for names in self.graphs or () if not names or outputs.intersection(names)]
        if not chosen:
            return list(own_graphs(model))
        return [tuple(name for name in names if name in outputs) for names in chosen]

    def sliders_in(self, model: Model) -> tuple[str, ...]:
        return usual_sliders(model) if self.sliders is None else self.sliders

    def steered_in(self, model: Model) -> tuple[str, ...]:
        return tuple(name for name in map(model.input_for, self.steer) if name in can_be_held(model))

    @property
    def sketches(self) -> dict[str, Sketch]:
        """By the keys of their plots."""
        return {key: plot.sketch for key, plot in self.plots.items() if plot.sketch}

    def with_sketches(self, sketches: Mapping[str, Sketch]) -> Self:
        """In place of all that it has."""
        view = self
        for key in self.sketches | dict(sketches):
            view = view.with_plot(key, sketch=sketches.get(key, ()))
        return view

    def with_curve(self, model: Model, name: str, is_drawn: bool) -> Self:
        """A new curve joins a graph of its own unit, if it has one."""
        graphs = [tuple(each for each in names if each != name) for names in self.graphs_in(model)]
        unit = model.quantities[name].shown_unit
        alike = [names for names in graphs if names and unit and model.quantities[names[0]].shown_unit == unit]
        if is_drawn and alike:
            graphs[graphs.index(alike[0])] = (*alike[0], name)
        elif is_drawn:
            graphs.append((name,))
        return replace(self, graphs=tuple(filter(None, graphs)) or ((),))

    def with_table(self, table: StateTable, usual_view: ViewName | None = None) -> Self:
        """Show what a preset or a saved file says.

        With a `usual_view`, as for a step of a lesson, the result does not depend on what was on show before.
        """
        view = table.view or ("graphs" if table.graph else usual_view)
        start = replace(self, scene=0, graphs=None) if usual_view else self
        choices: dict[ViewName, Choices] = {name: own for name, own in self.choices.items() if name != view}
        choices.update(table.choices)
        other_plots = {key: plot for key, plot in self.plots.items() if not _is_seen_in(view or self.view, key)}
        shown = replace(
            self,
            view=view or self.view,
            scene=table.scene - 1 if table.scene else start.scene,
            graphs=start.graphs if table.graphs is None else tuple(map(plain_names, table.graphs)),
            sliders=None if table.sliders is None else plain_names(table.sliders),
            hidden_events=table.hidden_events,
            shows_measurements=table.measurements,
            from_now_on=table.from_now_on,
            keeps_going=table.keep_going,
            steer=plain_names(table.steer),
            filled=table.filled,
            layers=USUAL_LAYERS if table.layers is None else table.layers,
            choices=choices,
            tables={name: own for name in _TOOL_TABLES if (own := getattr(table, name))},
            plots=other_plots | table.plots,
        )
        return shown.with_choice("graphs", "page", table.graph) if table.graph else shown

    def after_step(self, left: StateTable | None, step: StateTable | None, usual_view: ViewName | None) -> Self:
        """Go from one preset to another, where None is the standard set-up. Each takes its graphs and scene away."""
        if left is None and step is None and usual_view is None:
            return replace(self, tables={})
        graphs, scene = None if left and left.graphs else self.graphs, 0 if left and left.scene else self.scene
        return replace(self, graphs=graphs, scene=scene).with_table(step or StateTable(), usual_view)

    def as_table(self, model: Model) -> TableData:
        """For a saved file: all that differs from how the model opens."""
        events = [rule.key for rule in model.events]
        table: TableData = {
            "view": self.view if self.view != model.file.view else None,
            "scene": self.scene_in(model) + 1 if self.scene_in(model) else None,
            "graphs": self.graphs_in(model) if self.graphs else None,
            "sliders": self.sliders,
            "hidden_events": [key for key in self.hidden_events if key in events] or None,
            "layers": None if set(self.layers) == set(USUAL_LAYERS) else self.layers,
            "measurements": None if self.shows_measurements else False,
            "from_now_on": self.from_now_on or None,
            "keep_going": self.keeps_going or None,
            "steer": self.steered_in(model) or None,
            "filled": self.filled or None,
            "choices": {view: own for view, own in self.choices.items() if own} or None,
            "plots": dict(self.plots) or None,
            **self.tables,
        }
        return {key: msgspec.to_builtins(value) for key, value in table.items() if value is not None}

    def as_step(self, model: Model) -> TableData:
        """For a preset: only what is on show."""
        on_show = replace(
            self,
            graphs=self.graphs if self.view == "graphs" else None,
            choices={self.view: self.choices.get(self.view, {})},
            plots={key: plot for key, plot in self.plots.items() if _is_seen_in(self.view, key)},
        )
        return {"view": self.view} | on_show.as_table(model)


def stage_key(scene: int) -> str:
    """The key in `plots` of a scene's zoom, ruler and camera."""
    return f"{STAGE} {scene + 1}"


def least_range(model: Model, names: Sequence[str]) -> tuple[float, ...]:
    """The min and max of definitions. With them, an error of a nanometre is drawn as the flat line that it is."""
    quantities = [model.quantities[name] for name in names if name not in model.states]
    return tuple(limit * each.factor for each in quantities for limit in (each.low, each.high) if limit is not None)


def graph_key(names: Sequence[str]) -> str:
    return f"graphs {','.join(names)}"


def plots_without_scene(plots: Mapping[str, Value], scene: int) -> dict[str, Value]:
    """Those of the later scenes move up."""
    kept = {}
    for key, plot in plots.items():
        kind, _, number = key.partition(" ")
        if kind != STAGE or not number.isdecimal() or int(number) <= scene:
            kept[key] = plot
        elif key != stage_key(scene):
            kept[stage_key(int(number) - 2)] = plot
    return kept


def _is_seen_in(view: ViewName, plot_key: str) -> bool:
    return plot_key.partition(" ")[0] in (view, STAGE, TIME_AXIS)


def plain_names(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name if " " in name else plain_name(name) for name in names))


def own_graphs(model: Model) -> dict[tuple[str, ...], str]:
    """The quantities of each graph that the model opens with, and its title."""
    named = {tuple(model.components(*plain_names(tuple(graph.show)))): graph.title for graph in model.file.graphs}
    if not named and any(table.graph and table.graphs is None for table in (model.file.current, *model.file.presets)):
        return {(name,): "" for name in model.states[:3]}  # These are the graphs that such a step counts.
    return named or dict.fromkeys(usual_graphs(model), "")
