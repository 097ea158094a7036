"""A picture, and the view that shows it for any moment. It needs no screen, so it is also what is exported."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, QRectF, QSize
from PySide6.QtGui import QPainter

from odegui.ui.drawing.legend import LegendEntry, LegendLayout
from odegui.ui.export.pictures import Exhibit
from odegui.ui.plot.board import Board, Drawing
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import Mark, paint_all
from odegui.ui.widgets.theme import Theme, look
from odegui.viewing.shown import Moment


class Picture(ABC):
    """It has three layers: what stands still, what the motion has left behind, and what moves."""

    legend: Sequence[LegendEntry] = ()
    has_legend_on_top = False

    @property
    def theme(self) -> Theme:
        return look.theme

    @abstractmethod
    def lay_out(self, board: Board) -> None:
        """Give the boxes their places, their ranges and their axes."""

    @abstractmethod
    def still(self, board: Board, moment: Moment) -> Drawing:
        """It may depend on the moment only through what that hides, whether it runs, and its era."""

    def era(self, t: float) -> int:
        """It changes whenever what stands still does."""
        return 0

    def settled(self, t: float) -> float:
        """A time shortly before `t`, the same for many frames. What was left behind by then is painted only once."""
        return -math.inf

    def left_behind(self, board: Board, since: float, until: float) -> Drawing:
        return {}

    @abstractmethod
    def moving(self, board: Board, moment: Moment) -> Drawing:
        """With what has been left behind since the `settled` time."""

    def on_top(self, board: Board) -> list[Mark]:
        """What is not dimmed with the rest."""
        return []

    def legend_height(self, width: int) -> int:
        return LegendLayout(self.legend).height(width - look.em)

    def exhibit(self, name: str, size: QSize, moment: Moment) -> Exhibit:
        """The picture at that size, with its legend added."""
        layout, band = LegendLayout(self.legend), self.legend_height(size.width())
        whole, top = QSize(size.width(), size.height() + band), 0 if self.has_legend_on_top else size.height()

        @cache
        def easel() -> Easel[Picture]:
            made = Easel(self)
            made.resize(size)
            return made

        def paint(painter: QPainter, moment: Moment) -> None:
            painter.fillRect(QRect(0, 0, whole.width(), whole.height()), look.colour("card"))
            paint_all(painter, layout.marks(QRectF(look.em / 2, top, size.width() - look.em, band), moment.t))
            painter.translate(0, band if self.has_legend_on_top else 0)
            easel().draw(moment)
            easel().paint_onto(painter)

        return Exhibit(name, whole, paint, moment)


Shows = TypeVar("Shows", bound=Picture)


class Easel(Board, Generic[Shows]):
    def __init__(self, picture: Shows) -> None:
        super().__init__()
        self.picture = picture
        self._laid_out_for: object = None
        self._still_for: object = None
        self._settled = -math.inf

    def lens(self) -> Lens:
        """That of the main box."""
        if (self.picture, self.size()) != self._laid_out_for:
            self._laid_out_for, self._still_for = (self.picture, self.size()), None
            self.picture.lay_out(self)
        return self.main.lens

    def forget(self) -> None:
        """The picture is laid out and drawn anew, the next time that it is wanted."""
        self._laid_out_for = self._still_for = None

    def _still_key(self, moment: Moment) -> object:
        return moment.until, moment.is_running, self.picture.era(moment.t)

    def has_still_for(self, moment: Moment) -> bool:
        is_laid_out = (self.picture, self.size()) == self._laid_out_for
        is_the_same = self._still_key(moment) == self._still_for
        return is_laid_out and is_the_same and self.picture.settled(moment.t) >= self._settled

    def draw(self, moment: Moment) -> QRectF:
        """Bring the items up to that moment. Returns the pixels that have changed."""
        picture, changed, whole = self.picture, QRectF(), QRectF(self.rect())
        self.lens()
        with look.painting_in(picture.theme):
            if not self.has_still_for(moment):
                self._still_for, self._settled, changed = self._still_key(moment), -math.inf, whole
                self.show_still(picture.still(self, moment))
            if (settled := picture.settled(moment.t)) > self._settled:
                self.add_still(picture.left_behind(self, self._settled, settled))
                self._settled, changed = settled, whole
            moving = dict(picture.moving(self, moment))
            if marks := self.cover_marks():
                moving[self.cover] = [*moving.get(self.cover, ()), *marks]
            return changed | self.show_moving(moving)

    def take_over(self, picture: Shows, more: Drawing) -> None:
        """Show a picture that is the present one with some more still marks."""
        self.picture, self._laid_out_for = picture, (picture, self.size())
        self.add_still(more)

    def cover_marks(self) -> list[Mark]:
        return self.picture.on_top(self)
