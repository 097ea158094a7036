"""What stands beside the page's stage: the comparison, the graphs and the phase plot."""

from collections.abc import Collection, Sequence

from odegui.model.language.tokens import parted_by_commas, plain_name
from odegui.model.model import Model
from odegui.numbers import with_unit
from odegui.page.columns import Columns
from odegui.page.recording import line_of
from odegui.page.shelf import Json, Shelf
from odegui.page.showing import Showing
from odegui.problem import tr
from odegui.setup.data.matching import matched_in
from odegui.tools.graphs.options import GraphsOptions
from odegui.tools.linear.comparison import names_of, point_of
from odegui.tools.linear.options import POINT, ComparisonOptions, curves_key
from odegui.tools.linear.verdict import gap_title, subject_of, unit_for, verdict
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.phase.portrait import NULLCLINE_COLOURS, Portrait, nullcline_label
from odegui.viewing.markers import equilibrium_marker
from odegui.viewing.overlay import DASHES
from odegui.viewing.shown import Shown
from odegui.viewing.view_state import TIME_AXIS, graph_key, least_range, own_graphs

_MOST_GRAPHS, _MOST_POINTS = 4, 2000
_DECADES = range(-12, 7)
"""The sizes of a gap for which the page is told a unit."""


def needs_a_picture(showing: Showing) -> bool:
    """Whether the step is about something that only odegui can work out, such as a sweep or a spectrum."""
    model, view = showing.setup.model, showing.view
    if view.view == "graphs":
        options = GraphsOptions.of(model, view)
        has_cursors = any(view.plot(graph_key(names)).cursors for names in view.graphs_in(model))
        return bool(options.spectra or options.figures or has_cursors or (options.free and view.shows_measurements))
    if view.view == "phase":
        phase = PhaseOptions.of(model, view)
        is_worked_out = phase.cloud or phase.cycle or phase.shows_potential or phase.shows_sections
        return is_worked_out or phase.is_solid or len(set(phase.axes)) == 1
    is_of_equations = view.view == "equations" and view.choices.get("equations", {}).get("page") != "mass"
    return not (showing.compared or is_of_equations)


def _heading(model: Model, names: Sequence[str], title: str = "") -> str:
    quantities = [model.quantities[name] for name in names]
    own = quantities[0].caption if len(names) == 1 else ", ".join(each.symbol for each in quantities)
    return with_unit(title or own, ", ".join(dict.fromkeys(each.shown_unit for each in quantities if each.shown_unit)))


class Tabs:
    def __init__(self, showing: Showing, columns: Columns, shelf: Shelf) -> None:
        self._showing, self._columns, self._shelf = showing, columns, shelf
        self._model, self._view = showing.setup.model, showing.view

    def _chart(self, key: str, heading: str, curves: list[Json]) -> Json:
        plot = self._view.plot(key)
        return {
            "heading": heading,
            "across": None,
            "xName": self._model.file.time_unit,
            "curves": curves,
            "x": self._view.plot(TIME_AXIS).x,
            "y": plot.y,
            "isLogX": bool(plot.log_x),
            "isLogY": bool(plot.log_y),
            "includes": (),
            "showsSteps": plot.steps,
            "showsOnlyEvents": False,
            "lines": [],
            "points": [],
            "handle": None,
        }

    def _curve(self, key: str, name: str, label: str, dash: str = "solid") -> Json:
        plot = self._view.plot(key)
        colour = self._model.quantities[name].colour
        colour = "blue" if colour == "ink" and self._showing.compared else colour  # Ink is the LTV model's.
        return {"column": self._columns.shown(name, plot.y, plot.log_y), "colour": colour, "dash": dash, "label": label}

    def _measured(self, names: Sequence[str]) -> list[Json]:
        agreement = (
            self._showing.solved.agreement if matched_in(self._model) and self._view.shows_measurements else None
        )
        lines = []
        for series in (agreement.series[name] for name in names if agreement and name in agreement.series):
            some, put = slice(None, None, 1 + len(series.t) // _MOST_POINTS), self._shelf.put_numbers
            x, y = put(series.t[some]), put(series.values[some] * self._model.quantities[series.name].factor)
            lines.append(
                {"x": x, "y": y, "colour": "ink", "label": Shown(self._showing.main).data_title, "isDots": True}
            )
        return lines

    def _graph(self, names: tuple[str, ...]) -> Json:
        quantities = [self._model.quantities[name] for name in names]
        are_told_by_label = len({each.label for each in quantities} - {""}) == len(names) > 1
        labels = [each.label if are_told_by_label else f"{each.symbol} =" for each in quantities]
        curves = [
            self._curve(graph_key(names), *pair, DASHES[n % len(DASHES)])
            for n, pair in enumerate(zip(names, labels, strict=True))
        ]
        heading = _heading(self._model, names, own_graphs(self._model).get(names, ""))
        further = {"includes": least_range(self._model, names), "lines": self._measured(names)}
        return self._chart(graph_key(names), heading, curves) | further

    def _graphs(self) -> list[Json]:
        """The step's own comes first."""
        graphs = [names for names in self._view.graphs_in(self._model) if names]
        page, titles = GraphsOptions.of(self._model, self._view).page, own_graphs(self._model)
        if page == "all":
            return [{"title": tr("Graphs"), "charts": [self._graph(names) for names in graphs[:_MOST_GRAPHS]]}]
        if isinstance(page, int) and page <= len(graphs):
            graphs.insert(0, graphs.pop(page - 1))

        labels = [self._model.quantities[names[0]].label for names in graphs]

        def title(names: tuple[str, ...]) -> str:
            first = self._model.quantities[names[0]]
            own = first.label if len(names) == 1 and labels.count(first.label) == 1 else ""
            return titles.get(names) or own or ", ".join(self._model.quantities[name].symbol for name in names)

        return [{"title": title(names), "charts": [self._graph(names)]} for names in graphs[:_MOST_GRAPHS]]

    def _portrait(self, portrait: Portrait) -> Json:
        symbols = (nullcline_label(self._model.quantities[name]) for name in portrait.axes)
        named = [*zip(portrait.nullclines, NULLCLINE_COLOURS, symbols, strict=False)]
        named += [(each, "red", tr("separatrix")) for each in portrait.separatrices]
        named += [(run.shown_points(portrait.axes, run.plot_times), "sky", "") for _, run in portrait.orbits.values()]
        lines = [line_of(x, y, self._shelf) | {"colour": colour, "label": text} for (x, y), colour, text in named]
        places = zip(portrait.equilibria, portrait.places.T.tolist(), strict=True)
        points = [{"at": at, "marker": equilibrium_marker(each)} for each, at in places]
        return {"lines": lines, "points": points, "x": portrait.frame[0], "y": portrait.frame[1]}

    def _phase(self, free: Collection[str]) -> list[Json]:
        options = PhaseOptions.of(self._model, self._view)
        (x, y), plot = options.all_axes[:2], self._view.plot(options.key)
        if x == y:
            return []
        curve = self._curve(options.key, y, "") | {"colour": "blue"}
        chart = self._chart(options.key, _heading(self._model, [y]), [curve])
        chart |= {"across": self._columns.shown(x, plot.x, plot.log_x), "xName": _heading(self._model, [x]), "x": None}
        chart |= self._portrait(self._showing.portrait) if self._showing.portrait else {}
        chart |= {"x": plot.x or chart["x"], "y": plot.y or chart["y"], "showsOnlyEvents": options.events_only}
        sets = [name for name in (x, y) if name in self._model.states]
        if sets and set(sets) <= set(free) and not options.events_only:
            at = chart["across"], curve["column"]
            chart["handle"] = {"at": at, "origin": None, "sets": sets, "isArrow": False, "hint": tr("Drag the start")}
        return [{"title": tr("Phase"), "charts": [chart]}]

    def _comparison(self) -> list[Json]:
        if (compared := self._showing.compared) is None:
            return []
        model, options = self._model, ComparisonOptions.of(self._model, self._view)
        usual = [plain_name(name) for name in model.file.linear.curves] or model.outputs[:1]
        names = parted_by_commas(options.quantity) if options.quantity else usual
        measure = options.error_in or (POINT if point_of(model) else names[0])
        curves = [self._curve(curves_key(names), name, model.quantities[name].caption) for name in names]
        heading = _heading(model, names, model.file.linear.title if names == usual else "")
        found, two = verdict(compared, measure), subject_of(model, measure, is_a_pair=True)
        gap = {
            "heading": gap_title(model, measure),
            "columns": [self._columns.curve(model.scope.named(name)) for name in names_of(model, measure)],
            "units": [(10.0**power, *unit_for(model, measure, 2 * 10.0**power)) for power in _DECADES],
            "tolerated": found.tolerated,
            "extent": found.extent,
            "runaway": found.runaway,
            "answer": found.answer,
            "agrees": found.agrees,
            "near": tr("{two} stay within {gap}.", two=two, gap="{gap}"),
            "far": tr("{two} part by {gap}.", two=two, gap="{gap}"),
        }
        chart = self._chart(curves_key(names), heading, curves)
        return [{"title": tr("LTV"), "charts": [chart], "gap": gap}]

    def described(self, free: Collection[str]) -> list[Json]:
        """The one that the step is about comes first."""
        graphs, phase = self._graphs(), self._phase(free)
        return self._comparison() or ([*phase, *graphs] if self._view.view == "phase" else [*graphs, *phase])
