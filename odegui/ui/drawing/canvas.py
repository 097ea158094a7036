"""A widget that shows a picture, and keeps its still layers, so that a frame costs only what moves."""

import sys
from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from odegui.lab.overlay import Strand
from odegui.ui.drawing.fan import paint_strands
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import blank_picture, pen
from odegui.ui.drawing.picture import Picture
from odegui.ui.state.player import Player
from odegui.ui.widgets.theme import look

Shows = TypeVar("Shows", bound=Picture)


class Canvas(QWidget, Generic[Shows]):
    def __init__(self, player: Player, picture: Shows) -> None:
        super().__init__()
        self.player, self.document, self.picture = player, player.document, picture
        self.is_about_the_run = True
        """If so, it is dimmed while the run is not the one that was asked for."""
        self._lens: Lens | None = None
        self._still: QPixmap | None = None
        self._backdrop: QPixmap | None = None
        self._backdrop_of: object = None
        self._until = player.moment.until
        self._was_dimmed = self._was_reached_by_tab = False
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        look.changed.connect(self.redraw)
        player.moved.connect(self._follow_time)
        self.document.changed.connect(self._follow_complaint)

    @property
    def dimmed(self) -> bool:
        return self.is_about_the_run and (self.document.complaint is not None or self.document.is_outdated)

    def lens(self) -> Lens:
        if self._lens is None:
            self._lens = self.picture.lens(self.size())
        return self._lens

    def show_picture(self, picture: Shows) -> None:
        self.picture, self._lens = picture, None
        self.redraw()

    def show_grown_fan(self, picture: Shows, new_strands: Sequence[Strand]) -> None:
        """Show a picture that is the last one with more strands. If its lens is the same, only those are painted."""
        lens, still = self.lens(), self._still
        self.show_picture(picture)
        if still is not None and self.lens() == lens:
            self._still = still
            with QPainter(still) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_strands(painter, lens, self.player.moment, new_strands)

    def redraw(self) -> None:
        self._still = None
        self.update()

    def time_moved(self) -> None:
        """Ask for the next frame. A subclass may know that less of it changes."""
        self.update()

    def paint_pointer(self, painter: QPainter, lens: Lens) -> None:
        """Paint what answers to the mouse, and so is in no export."""

    def _follow_time(self) -> None:
        until, self._until = self._until, self.player.moment.until
        if until != self._until:
            self.redraw()
        elif self.isVisible():
            self.time_moved()

    def _follow_complaint(self) -> None:
        if self.dimmed != self._was_dimmed:
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_picture(self.picture)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was_reached_by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        try:
            self._paint()
        except Exception as error:  # An error that escapes while Qt is painting can crash the program.
            sys.excepthook(type(error), error, error.__traceback__)

    def _paint(self) -> None:
        lens = self.lens()
        if self._still is None:
            self._still = self._still_layers(lens)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.picture.paint_moving(painter, lens, self.player.moment)
            painter.setClipping(False)
            self.paint_pointer(painter, lens)
            self._was_dimmed = self.dimmed
            if self._was_dimmed:
                painter.fillRect(self.rect(), look.colour("card", 0.55))
            self.picture.paint_on_top(painter, lens)
            if self.hasFocus() and self._was_reached_by_tab:
                painter.setPen(pen(look.colour("accent"), 4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def _still_layers(self, lens: Lens) -> QPixmap:
        backdrop_of = lens, self.size(), self.devicePixelRatioF(), self.picture.axis_names, look.theme
        if self._backdrop is None or backdrop_of != self._backdrop_of:
            self._backdrop, self._backdrop_of = blank_picture(self, look.colour("card")), backdrop_of
            with QPainter(self._backdrop) as painter:
                self.picture.paint_backdrop(painter, lens, self.size())
        still = self._backdrop.copy()
        with QPainter(still) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.picture.paint_still(painter, lens, self.player.moment)
        return still
