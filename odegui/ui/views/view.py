"""What every view has in common. A view keeps nothing itself: its choices are in the document's view state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from odegui.lab.analyses.analysis import Analysis
from odegui.lab.fields.kinds import Field
from odegui.lab.overlay import Overlay
from odegui.lab.shown import Moment, Shown
from odegui.model.format.schema import ViewName
from odegui.model.model import Model
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.figure import Figure
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.choices import Chip, Picker, Switch
from odegui.ui.widgets.controls import Part

Answer = TypeVar("Answer")
PageKey = str | int
_DRAG_REFRESH_MS = 80


class View(QWidget):
    """A subclass owes `name`, `title` and `refresh`, and its module names it VIEW. All else has a default.

    The key of each of its charts must start with its name and a space, so that presets keep the chart's zoom.
    """

    name: ClassVar[ViewName]
    analyses: ClassVar[Sequence[Analysis[Any, Any]]] = ()
    """What is worked out while it is open."""
    overlay: ClassVar[Overlay] = Overlay()
    """What it asks of the stage, before its analyses add to that."""

    chart_changed = Signal()

    @staticmethod
    def title() -> str:
        raise NotImplementedError

    @staticmethod
    def applies(model: Model) -> bool:
        return True

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        """What a presentation can show of it, one at a time, and the title of each."""
        return {"": cls.title()}

    @staticmethod
    def form_fields(document: Document) -> Mapping[str, Sequence[Field]]:
        """What the form shows on top while it is open, by heading."""
        return {}

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__()
        self.player, self.document, self.is_presented = player, player.document, is_presented
        self.details: list[QWidget] = []
        """The parts that a presentation leaves out."""
        self.page_parts: dict[PageKey, list[QWidget]] = {}
        """The parts that a presentation shows on some pages only."""
        self.figures: list[Figure] = []
        self.controls: list[Picker | Switch | Chip] = []
        self._is_open = False
        self._drawn: object = None
        self._shown: Shown | None = None
        self._rest = QTimer(self, interval=_DRAG_REFRESH_MS, singleShot=True)
        self._rest.timeout.connect(self._follow_document)
        self.document.changed.connect(self._follow_document)
        for signal in (player.readable, player.state_changed):
            signal.connect(self._follow_time)

    def show_options(self) -> None:
        """Show what depends on the model and the set-up alone. It is called at every change, run or no run."""

    def refresh(self, shown: Shown) -> None:
        """Show the results. It is called when they or the view's choices have changed."""
        raise NotImplementedError

    def follow(self, shown: Shown, moment: Moment) -> None:
        """Show what changes with time, for the results of the last `refresh`. Graphs follow by themselves."""

    @property
    def rests_in_a_drag(self) -> bool:
        """If so, the stage goes first, and the view is redrawn only so often."""
        return True

    @property
    def page(self) -> PageKey:
        pages, chosen = self.pages(self.document), self.document.view.choices.get(self.name, {}).get("page")
        return next((page for page in pages if page == chosen), next(iter(pages)))

    def answer(self, analysis: Analysis[Any, Answer]) -> Answer | None:
        return self.document.results.answer(analysis)

    def figure(self, title: str = "", *tools: Part, name: str = "") -> Figure:
        figure = Figure(self.player, title, *tools, name=name)
        figure.chart_changed.connect(self.chart_changed)
        figure.plot.touched.connect(partial(self.turn_to, figure))
        self.figures.append(figure)
        return figure

    def picker(
        self,
        key: str,
        name: str,
        options: Callable[[Model], Mapping[str, str]],
        usual: Callable[[], str] | None = None,
    ) -> Picker:
        """A drop-down list whose value is kept under that key. Until it is chosen, it is the `usual` or the first."""
        self.controls.append(picker := Picker(self.document, self.name, key, name, options, usual))
        return picker

    def switch(self, key: str, text: str, usual: Callable[[], bool] = lambda: False) -> Switch:
        self.controls.append(switch := Switch(self.document, self.name, key, text, usual))
        return switch

    def chip(self, key: str, text: str, usual: Callable[[], bool] = lambda: False) -> Chip:
        self.controls.append(chip := Chip(self.document, self.name, key, text, usual))
        return chip

    def turn_to(self, part: QWidget) -> None:
        """Make the page of that part the one that a presentation will show, since the user is working there."""
        pages = [
            page for page, parts in self.page_parts.items() if any(it is part or it.isAncestorOf(part) for it in parts)
        ]
        if pages and self.page not in pages:
            self.document.look(self.document.view.with_choice(self.name, "page", pages[0]), is_undoable=False)

    def set_open(self, is_open: bool) -> None:
        """A view that is not open draws nothing."""
        self._is_open, self._drawn, self._shown = is_open, None, None
        self._follow_document()

    def redraw(self) -> None:
        """Refresh, although the document is the same."""
        self._drawn = None
        self._follow_document()

    def _follow_document(self) -> None:
        if not self._is_open:
            return
        document = self.document
        self.show_options()
        drawn = document.model, document.shown, document.results.deliveries, replace(document.view, plots={})
        if drawn == self._drawn or (document.dragging and self._rest.isActive()):
            return
        self._drawn, self._shown = drawn, document.shown
        if document.dragging and self.rests_in_a_drag:
            self._rest.start()
        for control in self.controls:
            control.refresh()
        if document.shown:
            self.refresh(document.shown)
            self._follow_time()
        else:
            self.clear()
        if self.is_presented:
            self._show_only_the_page()

    def clear(self) -> None:
        """Show no results."""
        for figure in self.figures:
            figure.show_chart(Chart())

    def _follow_time(self) -> None:
        if self._is_open and self._shown and self._shown.run.model is self.document.model:
            self.follow(self._shown, self.player.moment)

    def _show_only_the_page(self) -> None:
        for widget in self.details:
            widget.hide()
        wanted = self.page_parts.get(self.page, [])
        for parts in self.page_parts.values():
            for widget in parts:
                widget.setVisible(widget in wanted)
