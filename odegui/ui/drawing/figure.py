"""A graph under its title, its legend and its buttons."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from odegui.problem import tr
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.legend import Legend
from odegui.ui.drawing.plot import Plot
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import Part, across, down, label
from odegui.ui.widgets.icons import IconButton


class Figure(QWidget):
    chart_changed = Signal()

    def __init__(self, player: Player, title: str = "", *tools: Part, name: str = "") -> None:
        """`tools` stand beside the legend. One with no `title` may have a `name`, for menus and screen readers."""
        super().__init__()
        self._player = player
        self.title, self.legend, self.plot = label("", "heading"), Legend(), Plot(player, title or name)
        self.fit = IconButton("fit", tr("Fit"), self.plot.fit, size=1)
        self.more = IconButton("more", tr("Zoom, measure, copy or export"), self._open_menu, size=1)
        for button in (self.fit, self.more):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The graph itself has keys for these.
        buttons = across(self.fit, self.more, gap=0)
        self._heading = across(self.title, self.legend, *tools, buttons, gap=0.4, grow=self.legend)
        self._column, self._has_controls = down(self._heading, self.plot, gap=0, grow=self.plot), False
        self.setLayout(self._column)
        self.set_title(title)
        self.fit.hide()
        self.plot.settings_changed.connect(self._offer_fit)
        self.legend.quantity_clicked.connect(player.document.requests.card)
        player.readable.connect(self._show_time)

    def set_controls(self, controls: QWidget, are_shown: bool) -> None:
        """Controls that choose what is drawn say what that is, so while they are shown they stand for the legend.

        Only a legend of several entries then has more to tell, and stands below them.
        """
        self._heading.insertWidget(1, controls, 1)
        if are_shown:
            self._heading.removeWidget(self.legend)
            self._column.insertWidget(1, self.legend)
        self._has_controls = are_shown

    def set_title(self, title: str) -> None:
        self.own_title = title
        self._show_title()

    def _show_title(self) -> None:
        chart, own = self.plot.chart, self.own_title
        self.title.setText(own if chart.names_y else str(replace(chart.y, name=own or chart.y.name)))
        self.title.setVisible(bool(self.title.text()))

    def show_chart(self, chart: Chart) -> None:
        self.legend.set_entries(chart.legend)
        self.legend.setVisible(not self._has_controls or len(chart.legend) > 1)
        self._show_time()
        self.plot.show_chart(chart)
        self._show_title()
        self.more.setEnabled(bool(chart.key))
        self.chart_changed.emit()

    def _show_time(self) -> None:
        self.legend.show_time(self._player.t)

    def _offer_fit(self) -> None:
        self.fit.setVisible(self.plot.is_zoomed)

    def _open_menu(self) -> None:
        self.plot.open_menu(self.more.mapToGlobal(self.more.rect().bottomLeft()))
