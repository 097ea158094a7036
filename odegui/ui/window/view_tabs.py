"""The row of views. Each is built when it is first opened."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from odegui.model.model import Model
from odegui.problem import tr
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.accuracy import AccuracyView
from odegui.ui.views.equations import EquationsView
from odegui.ui.views.events import EventsView
from odegui.ui.views.graphs import GraphsView
from odegui.ui.views.linear.pages import LinearView
from odegui.ui.views.path import PathView
from odegui.ui.views.phase import PhaseView
from odegui.ui.views.sweep import SweepView
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import Card, down, tool_button, wrapping


@dataclass(frozen=True)
class _Offer:
    title: str
    build: Callable[[Document, Player], View]
    applies: bool = True


def _offers(model: Model) -> dict[str, _Offer]:
    offers = {
        "graphs": _Offer(tr("Graphs"), GraphsView),
        "phase": _Offer(tr("Phase"), PhaseView),
        "events": _Offer(tr("Events"), EventsView, bool(model.events)),
        "linear": _Offer(tr("Linear"), LinearView),
        "path": _Offer(tr("Path"), PathView, model.path is not None),
        "accuracy": _Offer(tr("Accuracy"), AccuracyView),
        "sweep": _Offer(tr("Sweep"), SweepView),
        "equations": _Offer(tr("Equations"), EquationsView),
    }
    return {name: offer for name, offer in offers.items() if offer.applies}


class ViewTabs(Card):
    def __init__(self, document: Document, player: Player, brief: bool) -> None:
        """A `brief` one, for a presentation, has no row of tabs, and views without their details."""
        super().__init__()
        self._document, self._player, self._brief = document, player, brief
        self._offers = _offers(document.model)
        self.views: dict[str, View] = {}
        self.buttons = {
            name: tool_button(offer.title, partial(document.open_view, name), "tab")
            for name, offer in self._offers.items()
        }
        group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            group.addButton(button)
        self._stack = QStackedWidget()
        row = wrapping(*self.buttons.values(), gap=0.1)
        self._column = down(row, self._stack, margin=0.35 if brief else 0.6, grow=self._stack)
        self.setLayout(self._column)
        row.setVisible(not brief)
        document.view_changed.connect(self._show_view)
        self._show_view()

    def put_on_top(self, widget: QWidget) -> None:
        self._column.insertWidget(0, widget)

    def next_view(self) -> None:
        names = list(self._offers)
        self._document.open_view(names[(names.index(self._document.view) + 1) % len(names)])

    def _show_view(self) -> None:
        name = self._document.view
        if name not in self._offers:
            self._document.open_view("graphs")
            return
        if name not in self.views:
            self.views[name] = self._offers[name].build(self._document, self._player)
            if self._brief:
                self.views[name].be_brief()
            self._stack.addWidget(self.views[name])
        self.buttons[name].setChecked(True)
        self._stack.setCurrentWidget(self.views[name])
