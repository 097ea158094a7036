"""What every view has in common. A view keeps nothing itself: its choices are in the document's view state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from odegui.model.format.schema import ViewName
from odegui.model.model import Model
from odegui.setup.field_kinds import Field
from odegui.tools.analysis import Analysis
from odegui.tools.options import ToolOptions
from odegui.ui.drawing.chart import Chart
from odegui.ui.drawing.figure import Figure
from odegui.ui.state.document import Document
from odegui.ui.state.pace import READABLE_MS, Pace
from odegui.ui.state.player import Player
from odegui.ui.views.choices import Picker, switch_for
from odegui.ui.widgets.controls import Part
from odegui.ui.widgets.stillness import Stillness
from odegui.viewing.overlay import Overlay
from odegui.viewing.shown import Moment, Shown

Answer = TypeVar("Answer")
Own = TypeVar("Own", bound=ToolOptions)
PageKey = str | int


class View(QWidget, Generic[Own]):
    """A subclass owes `options_kind`, `title` and `refresh`, and its module names it VIEW. All else has a default.

    The key of each of its charts must start with its name and a space, so that presets keep the chart's zoom.
    """

    options_kind: type[Own]
    analyses: ClassVar[Sequence[Analysis[Any, Any]]] = ()
    """What is worked out while it is open."""
    overlay: ClassVar[Overlay] = Overlay()
    """What it asks of the stage, before its analyses add to that."""

    rest_in_a_drag_ms: ClassVar[int] = READABLE_MS

    tabs: ClassVar[Sequence[tuple[PageKey, ...]]] = ()
    """Outside a presentation, its pages may be gathered under a few buttons."""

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
        self.controls: dict[QWidget, Callable[[], None]] = {}
        """Those of its options, each with what refreshes it."""
        self._is_open = False
        self._drawn: object = None
        self._shown: Shown | None = None
        self._pace = Pace(self, self.rest_in_a_drag_ms)
        self._pace.due.connect(self._draw)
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
    def name(self) -> ViewName:
        return self.options_kind.view_name

    @property
    def options(self) -> Own:
        return self.document.options(self.options_kind)

    def choose(self, **changes: object) -> None:
        self.document.choose(self.options_kind, **changes)

    @property
    def page(self) -> PageKey:
        pages, chosen = self.pages(self.document), self.options.page
        return chosen if chosen in pages else next(iter(pages))

    @property
    def tab(self) -> int:
        return next(index for index, pages in enumerate(self.tabs) if self.page in pages)

    def open_tab(self, index: int) -> None:
        if index != self.tab:
            self.choose(page=self.tabs[index][0])

    def answer(self, analysis: Analysis[Any, Answer]) -> Answer | None:
        return self.document.results.answer(analysis)

    def figure(self, title: str = "", *tools: Part, name: str = "") -> Figure:
        figure = Figure(self.player, title, *tools, name=name)
        figure.chart_changed.connect(self.chart_changed)
        figure.plot.touched.connect(partial(self.turn_to, figure))
        Stillness(figure.plot, self)
        self.figures.append(figure)
        return figure

    def picker(
        self, option: str, name: str, titles: Callable[[Model], Mapping[str, str]], usual: Callable[[], str] = str
    ) -> Picker:
        """A drop-down list for one of its options. Until that is chosen, it shows the `usual` or the first."""
        picker = Picker(self.document, self.options_kind, option, name, titles, usual)
        self.controls[picker] = picker.refresh
        return picker

    def switch(self, option: str, text: str) -> QCheckBox:
        box = QCheckBox(text)
        self.controls[box] = switch_for(box, self.document, self.options_kind, option)
        return box

    def chip(self, option: str, text: str) -> QToolButton:
        """A switch that looks like those on the stage."""
        chip = QToolButton()
        chip.setText(text)
        chip.setProperty("role", "layer")
        self.controls[chip] = switch_for(chip, self.document, self.options_kind, option)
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

    @property
    def _to_draw(self) -> object:
        document = self.document
        return document.model, document.shown, document.results.deliveries, replace(document.view, plots={})

    def _follow_document(self) -> None:
        if self._is_open:
            self.show_options()
            if self._to_draw != self._drawn:
                self._pace.ask(may_wait=self.document.dragging and self.rests_in_a_drag)

    def _draw(self) -> None:
        if not self._is_open:
            return
        document = self.document
        self._drawn, self._shown = self._to_draw, document.shown
        for refresh in self.controls.values():
            refresh()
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
