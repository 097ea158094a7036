"""A picture in the window, which follows the playback."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QPaintEvent

from odegui.ui.drawing.fan import strand_marks
from odegui.ui.drawing.picture import Easel, Shows
from odegui.ui.plot.marks import Mark, Panel, pen
from odegui.ui.state.player import Player
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Strand
from odegui.viewing.shown import Moment

_HAND_AT_REST_MS = 200


class Canvas(Easel[Shows]):
    def __init__(self, player: Player, picture: Shows) -> None:
        super().__init__(picture)
        self.player, self.document = player, player.document
        self.is_about_the_run = True
        """If so, it is dimmed while the run is not the one that was asked for."""
        self._drawn: Moment | None = None
        """What the items show, or None if they wait for the next frame."""
        self._was_dimmed = self._was_reached_by_tab = False
        self._lull = QTimer(self, interval=_HAND_AT_REST_MS, singleShot=True)
        """If no other frame takes the place of a fleeting one, that is painted again with care."""
        self._lull.timeout.connect(self.viewport().update)
        look.changed.connect(self.redraw)
        player.moved.connect(self._follow_time)
        self.document.changed.connect(self._follow_complaint)

    @property
    def dimmed(self) -> bool:
        return self.is_about_the_run and (self.document.complaint is not None or self.document.is_outdated)

    def show_picture(self, picture: Shows) -> None:
        self.picture = picture
        self.redraw()

    def show_grown_fan(self, picture: Shows, new_strands: Sequence[Strand]) -> bool:
        """Show a picture that is the last one with more strands. Returns whether only those had to be painted."""
        moment = self.player.moment
        lens = self.lens() if self.has_still_for(moment) else None
        picture.lay_out(self)
        if lens != self.main.lens:
            self.show_picture(picture)
            return False
        with look.painting_in(picture.theme):
            self.take_over(picture, {self.main: strand_marks(self.main.lens, moment, new_strands)})
        self.renew()
        return True

    def redraw(self) -> None:
        self.forget()
        self.renew()

    def renew(self) -> None:
        """Ask for a frame in which what moves is made anew."""
        self._drawn = None
        self.viewport().update()

    def pointer_marks(self) -> list[Mark]:
        """What answers to the mouse, and so is in no export."""
        return []

    def cover_marks(self) -> list[Mark]:
        marks, whole, self._was_dimmed = list(self.pointer_marks()), QRectF(self.rect()), self.dimmed
        if self._was_dimmed:
            marks.append(Panel(whole, look.colour("card", 0.55)))
        marks += super().cover_marks()
        if self.hasFocus() and self._was_reached_by_tab:
            marks.append(Panel(whole, pen=pen(look.colour("accent"), 4)))
        return marks

    def _follow_time(self) -> None:
        """Most frames repaint only where the moving items were and are."""
        if self._drawn is None or (moment := self.player.moment) == self._drawn:
            return
        if self.isVisible() and self.has_still_for(moment):
            self._drawn = moment
            self.viewport().update(self.draw(moment).toAlignedRect())
        else:
            self.renew()

    def _follow_complaint(self) -> None:
        if self.dimmed != self._was_dimmed:
            self.renew()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was_reached_by_tab = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.renew()

    def focusOutEvent(self, event: QEvent) -> None:
        self.renew()

    def paintEvent(self, event: QPaintEvent) -> None:
        try:
            if self._drawn is None or not self.has_still_for(self._drawn):
                self._drawn = self.player.moment
                self.is_fleeting = self.document.dragging and not self.has_still_for(self._drawn)
                self.draw(self._drawn)
            super().paintEvent(event)
        except Exception as error:  # An error that escapes while Qt is painting can crash the program.
            sys.excepthook(type(error), error, error.__traceback__)
        if self.is_fleeting:
            self.is_fleeting = False
            self._lull.start()
