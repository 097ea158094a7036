"""A model's page in a presentation: the stage, one graph, the transport and a few sliders."""

from collections.abc import Callable
from typing import cast

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSizePolicy

from odegui.problem import tr
from odegui.ui.panels.fields import presented_fields
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.open_model import OpenModel
from odegui.ui.widgets.controls import Card, Choice, Line, across, down
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look
from odegui.ui.window.page import Page


class PresentationPage(Page):
    def __init__(self, model: OpenModel, leave: Callable[[], object]) -> None:
        super().__init__(model, brief=True)
        document, quantities = self.document, self.document.model.quantities
        graphs = [
            (
                title
                or (
                    quantities[names[0]].caption if len(names) == 1 else ", ".join(quantities[x].symbol for x in names)
                ),
                ("graphs", index),
            )
            for index, (title, names) in enumerate(document.graphs)
        ]
        others = [(button.text(), (name, 0)) for name, button in self.tabs.buttons.items() if name != "graphs"]
        self._sights = [sight for _, sight in (*graphs, *others)]
        self.sight = Choice(tr("Graph"), [*graphs, *others], self._show)
        self.tabs.put_on_top(self.sight)
        self.step_name = Line("muted")
        self.leave = IconButton("close", tr("Leave the presentation"), leave)
        self.rows = {field.key: NumberRow(document, field, wide=True) for field in presented_fields(document)}
        sliders, row = Card(), across(gap=1.2, margin=0.25)
        for each in self.rows.values():
            row.addWidget(each, 1)
        sliders.setLayout(row)
        self.transport.set_margin(0.1)
        middle = across(gap=0.4)
        middle.addWidget(self.stage_card, 11)
        middle.addWidget(self.tabs, 10)
        heading = across(self.title, self.step_name, self.predict, self.leave, gap=0.6, grow=self.step_name)
        wide = QFontMetrics(look.font(1.5, bold=True)).horizontalAdvance(document.model.title)
        self.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.title.setFixedWidth(min(wide + look.px(0.4), look.px(22)))
        self.setLayout(down(heading, self.lesson, middle, sliders, self.transport, gap=0.25, grow=middle))
        sliders.setVisible(bool(self.rows))
        for signal in (document.setup_changed, document.view_changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _current(self) -> tuple[str, int]:
        return self.document.view, self.document.graph if self.document.view == "graphs" else 0

    def _show(self, sight: object) -> None:
        self.document.open_view(*cast(tuple[str, int], sight))

    def next_view(self) -> None:
        place = self._sights.index(self._current) if self._current in self._sights else -1
        self._show(self._sights[(place + 1) % len(self._sights)])

    def _refresh(self) -> None:
        document = self.document
        self.sight.show_value(self._current)
        for row in self.rows.values():
            row.refresh()
        if document.step >= 0:
            name = document.presets[document.step].name
            name = name if document.preset else tr("{name}, changed", name=name)
            self.step_name.set_text(f"{document.step + 1}/{len(document.presets)}  {name}")
        else:
            self.step_name.set_text(tr("Page Down: next step") if document.step + 1 < len(document.presets) else "")
