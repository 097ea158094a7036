"""What a canvas shows. A picture needs no widget, so it is also what is exported and what `odegui render` draws."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from odegui.lab.shown import Moment
from odegui.ui.drawing.legend import LegendEntry, LegendLayout, paint_values, values_of
from odegui.ui.drawing.lens import Lens
from odegui.ui.export.pictures import Exhibit
from odegui.ui.widgets.theme import look


class Picture(ABC):
    """It is painted in layers, from those that change least to those that change most."""

    legend: Sequence[LegendEntry] = ()
    has_legend_on_top = False
    axis_names: tuple[str, ...] = ()
    """With the lens, these are all that the backdrop may depend on."""

    @abstractmethod
    def lens(self, size: QSize) -> Lens: ...

    @abstractmethod
    def paint_backdrop(self, painter: QPainter, lens: Lens, size: QSize) -> None:
        """Paint the grid and the axes."""

    @abstractmethod
    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        """Paint what stands still while time passes. It may depend on the moment only through what that hides."""

    @abstractmethod
    def paint_moving(self, painter: QPainter, lens: Lens, moment: Moment) -> None: ...

    def paint_on_top(self, painter: QPainter, lens: Lens) -> None:  # noqa: B027
        """Paint what is not dimmed with the rest."""

    def legend_height(self, width: int) -> int:
        return LegendLayout(self.legend).height(width - look.em)

    def exhibit(self, name: str, size: QSize, moment: Moment) -> Exhibit:
        """The picture at that size, with its legend added."""
        lens, layout, band = self.lens(size), LegendLayout(self.legend), self.legend_height(size.width())
        whole = QSize(size.width(), size.height() + band)

        def paint(painter: QPainter, moment: Moment) -> None:
            painter.fillRect(QRect(0, 0, whole.width(), whole.height()), look.colour("card"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.save()
            painter.translate(look.em / 2, 0 if self.has_legend_on_top else size.height())
            slots = layout.paint_names(painter, size.width() - look.em, 0)
            paint_values(painter, slots, values_of(self.legend, moment.t))
            painter.restore()
            painter.translate(0, band if self.has_legend_on_top else 0)
            frame = QRect(0, 0, size.width(), size.height())
            painter.setClipRect(frame)
            self.paint_backdrop(painter, lens, size)
            for paint_layer in (self.paint_still, self.paint_moving):
                paint_layer(painter, lens, moment)
                painter.setClipRect(frame)
            self.paint_on_top(painter, lens)

        return Exhibit(name, whole, paint, moment)
