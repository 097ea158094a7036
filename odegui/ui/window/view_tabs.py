"""The card that holds the views. Each is built when it is first opened."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QStackedWidget

from odegui.model.format.schema import ViewName
from odegui.problem import tr
from odegui.ui.drawing.figure import Figure
from odegui.ui.state.player import Player
from odegui.ui.views.registry import tabs_of, views_of
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import Card, across, add_choice, boxed, down
from odegui.ui.widgets.icons import IconButton
from odegui.ui.window.tab_row import TabRow
from odegui.viewing.overlay import Overlay
from odegui.viewing.view_state import WHOLE_VIEW


class ViewTabs(Card):
    view_opened = Signal()
    """Another view is open, or the same one on another version of the model."""
    filling_changed = Signal()
    figures_changed = Signal()

    def __init__(self, player: Player, is_presented: bool) -> None:
        """In a presentation it has no tabs, and shows one page of a view."""
        super().__init__()
        self._player, self._document, self._is_presented = player, player.document, is_presented
        self.kinds: dict[ViewName, type[View[Any]]] = {}
        self.views: dict[ViewName, View[Any]] = {}
        self.current: View[Any] | None = None
        self._is_resting = False
        self._figures: list[Figure] = []
        self.is_filled = False
        """Whether one of its graphs fills the window."""
        self.row = TabRow(self._document.open_view, self._add_filling)
        self._stack = QStackedWidget()
        hint, unfill = tr("Show everything again"), partial(self._document.fill_window, "")
        self.unfill = IconButton("unfill", hint, unfill, size=1.1)
        self.large = Figure(player, "", self.unfill)
        self.unfill_view = IconButton("unfill", hint, self.toggle_filling, size=1.1)
        self._top = boxed(across(self.row, self.unfill_view, gap=0.1, grow=self.row))
        parts = self._top, self._stack, self.large
        column = down(*parts, margin=0.5 if is_presented else 0.6, grow=self._stack)
        column.setStretchFactor(self.large, 1)
        self.setLayout(column)
        self._arrange()
        self._document.model_changed.connect(self._follow_model)
        self._document.view_changed.connect(self._follow_view)
        self._follow_model()

    def _follow_model(self) -> None:
        self.kinds = views_of(self._document.model)
        self.row.set_views({name: kind.title() for name, kind in self.kinds.items()}, tabs_of(self._document.model))
        self._follow_view()
        self.view_opened.emit()

    def _follow_view(self) -> None:
        """A view that the model has lost gives way to the graphs, until the model has it again."""
        name: ViewName = self._document.view.view if self._document.view.view in self.kinds else "graphs"
        if self.current is None or name != self.current.name:
            self._open(name)
        assert self.current is not None
        self.unfill_view.setVisible(self._document.view.filled == WHOLE_VIEW)
        self.row.show_current(name)
        self._follow_filling()

    def _add_filling(self, menu: QMenu) -> None:
        add_choice(menu, tr("Fill the window"), self._document.view.filled == WHOLE_VIEW, self.toggle_filling)

    def toggle_filling(self) -> None:
        self._document.fill_window("" if self._document.view.filled == WHOLE_VIEW else WHOLE_VIEW)

    def _open(self, name: ViewName) -> None:
        if self.current:
            self.current.set_open(False)
        if name not in self.views:
            self.views[name] = self.kinds[name](self._player, self._is_presented)
            self.views[name].chart_changed.connect(self._follow_filling)
            self._stack.addWidget(self.views[name])
        self.current = view = self.views[name]
        self._stack.setCurrentWidget(view)
        self.view_opened.emit()
        self._analyse()
        view.set_open(True)

    def set_resting(self, is_resting: bool) -> None:
        """While it rests, the open view works nothing out, and adds nothing to the stage."""
        self._is_resting = is_resting
        self._analyse()

    def _analyse(self) -> None:
        if self.current is None or self._is_resting:
            self._document.analyse((), Overlay())
        else:
            self._document.analyse(self.current.analyses, self.current.overlay)

    def pages(self) -> dict[tuple[ViewName, PageKey], str]:
        """All that can be presented."""
        titles: dict[tuple[ViewName, PageKey], str] = {}
        for name, kind in self.kinds.items():
            pages = kind.pages(self._document)
            for page, title in pages.items():
                titles[name, page] = title if name == "graphs" or title == kind.title() else f"{kind.title()}: {title}"
        return titles

    def list_pages(self, menu: QMenu) -> None:
        assert self.current is not None
        for where, title in self.pages().items():
            add_choice(menu, title, where == (self.current.name, self.current.page), partial(self.open_page, where))

    def open_page(self, where: tuple[ViewName, PageKey]) -> None:
        view, (name, page) = self._document.view.with_view(where[0]), where
        self._document.look(view.with_choice(name, "page", page) if page else view, "tab")

    def show_next(self, way: int = 1) -> None:
        """Open the next view or the one before. In a presentation it goes by pages."""
        assert self.current is not None
        if self._is_presented:
            pages = list(self.pages())
            self.open_page(pages[(pages.index((self.current.name, self.current.page)) + way) % len(pages)])
        else:
            names = list(self.kinds)
            self._document.open_view(names[(names.index(self.current.name) + way) % len(names)])

    def _follow_filling(self) -> None:
        """The large figure repeats the chart of the one that is to fill the window."""
        key, figures = self._document.view.filled, self.current.figures if self.current else []
        source = next((figure for figure in figures if figure.plot.key == key), None)
        if source:
            self.large.set_title(source.own_title)
            self.large.plot.is_about_the_run = source.plot.is_about_the_run
            self.large.show_chart(source.plot.chart.on_its_own())
        if figures != self._figures:
            self._figures = list(figures)
            self.figures_changed.emit()
        if self.is_filled != (source is not None):
            self.is_filled = source is not None
            self._arrange()
            (self.large.plot if source else self.window()).setFocus()
            self.filling_changed.emit()

    def _arrange(self) -> None:
        self._top.setVisible(not (self.is_filled or self._is_presented))
        self._stack.setVisible(not self.is_filled)
        self.large.setVisible(self.is_filled)

    def shown_figures(self) -> list[Figure]:
        figures = [self.large, *(self.current.figures if self.current else ())]
        return [figure for figure in figures if figure.isVisible() and figure.plot.chart.key]
