"""Log-log plots of the error against what causes it, with their slopes and floors."""

from PySide6.QtWidgets import QWidget

from odegui.numbers import short, size_of
from odegui.problem import tr
from odegui.tools.linear.comparison import Compared
from odegui.tools.linear.options import ORDERS_PAGES, ComparisonOptions
from odegui.tools.linear.orders import ORDERS, ErrorSeries, Orders
from odegui.ui.drawing.chart import Chart, Curve, Named
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.slope_guide import slope_guide
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.linear.errors import error_names, error_unit
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, down, label, scrolling
from odegui.ui.widgets.tiles import Tiles
from odegui.viewing.overlay import Dash
from odegui.viewing.shown import Moment

Prediction = tuple[ErrorSeries, str, str, int]
"""A series with its name, its colour, and the slope that theory gives it."""


class OrdersPage(QWidget):
    def __init__(self, view: View[ComparisonOptions]) -> None:
        super().__init__()
        self._view = view
        self.measure = view.picker("error_in", tr("Error in"), error_names)
        self.pushed = view.picker(
            "offset_in", tr("Offset in"), lambda it: quantity_names(it, it.states), self._studied_state
        )
        self.all_causes = view.switch("all_causes", tr("Add the other causes"))
        self.figures = [view.figure() for _ in range(3)]
        self.note = label(role="muted", wrap=True)
        rows = [
            across(label(each.accessibleName(), "heading"), each, grow=each) for each in (self.measure, self.pushed)
        ]
        options = boxed(down(*rows, self.all_causes, gap=0.2))
        tiles = Tiles(gap=0.2)
        for figure in self.figures:
            tiles.addWidget(figure)
        charts = boxed(tiles)
        scroller = scrolling(down(options, charts, gap=0.2, grow=charts))
        self.setLayout(down(scroller, self.note, gap=0.2, grow=scroller))
        view.details += [options, self.note]
        view.page_parts |= zip(ORDERS_PAGES[1:], ([each] for each in self.figures), strict=True)
        view.page_parts["orders"] = list(self.figures)

    def _studied_state(self) -> str:
        orders = self._view.answer(ORDERS)
        return orders.state if orders else ""

    def refresh(self, compared: Compared) -> None:
        orders, model = self._view.answer(ORDERS), self._view.document.model
        self.note.setText(self._note(orders))
        if orders is None:
            for figure in self.figures:
                figure.show_chart(Chart())
            return
        state, (linear, cubic) = model.quantities[orders.state], orders.snapshots.values()
        offset = Named(tr("Offset of {name}", name=state.symbol), state.unit)
        sample_time = Named(tr("Sample time"), model.file.time_unit)
        charts = [
            self._chart(f"offset {orders.state}", offset, [(orders.offset, tr("LTV"), "red", 2)]),
            self._chart(
                "snapshots",
                Named(tr("Snapshots")),
                [(linear, tr("linear"), "red", -2), (cubic, tr("cubic"), "brown", -4)],
            ),
            self._chart("sample time", sample_time, [(orders.sample_time, tr("Tustin"), "green", 2)]),
        ]
        for figure, chart in zip(self.figures, charts, strict=True):
            figure.show_chart(chart)

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        """Nothing here changes with time."""

    def _note(self, orders: Orders | None) -> str:
        if orders is None:
            return tr("Solving…")
        if not size_of(orders.offset.of(orders.state) / orders.offset.x) > 1e-6:
            return tr("This motion is linear already, so the LTV model has only the solver's error.")
        if self._view.options.all_causes:
            return tr("A curve levels off where another cause is larger: the offset, or too few snapshots.")
        return tr("Each plot shows one source of error. Add the others to see the floor that they set.")

    def _chart(self, key: str, x: Named, lines: list[Prediction]) -> Chart:
        name = self.measure.value
        unit, curves, legend = error_unit(self._view.document.model, name), [], []
        for series, text, colour, slope in lines:
            dash: Dash = "dot" if slope == -4 else "dash"
            errors = series.of(name)
            if guide := slope_guide(series.x, errors, slope, dash):
                curves.append(guide)
            curves += [
                Curve(series.x, errors, colour, named=Named(text, unit)),
                Curve(series.x, errors, colour, "points"),
            ]
            legend += [LegendEntry(text, colour), LegendEntry(tr("slope {n}", n=short(slope)), "grey", dash)]
        y = Named(tr("Error"), unit)
        return Chart(f"linear {key},{name}", curves, legend=legend, x=x, y=y, log_x=True, log_y=True)
