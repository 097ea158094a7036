"""The items in a view. Each is pyqtgraph's own, and is given its marks in the view's coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen, QTransform
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from odegui.arrays import Array
from odegui.ui.plot.markers import Markers, Style
from odegui.ui.plot.marks import Mark, Rule, Stroke, paint_all
from odegui.ui.widgets.theme import Theme, look

_LONGEST_THICK_LINE = 60_000
"""In pixels. A longer scribble is drawn one pixel thin, which Qt does a hundred times faster."""
_LONGEST_SMOOTH_IF_FLEETING = 4000
"""In pixels. Smooth edges take four times as long, so a longer line goes without while a drag moves."""
_MOST_DASHED_PIECES = 500
_ROUND_THE_SIGHT = -100, -100, 100, 100
"""Pixels. No marker reaches further from its place."""


@dataclass(frozen=True)
class Placing:
    """How the pixels of a view become its coordinates."""

    sight: QRectF
    """The pixels that lines are cut to."""
    from_pixels: QTransform

    def coordinates(self, points: Array) -> tuple[Array, Array]:
        it = self.from_pixels
        return it.m11() * points[:, 0] + it.dx(), it.m22() * points[:, 1] + it.dy()


def sharpness_of(painter: QPainter) -> float:
    """How many dots of its device make a pixel, or 0 if that has none."""
    is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
    return painter.device().devicePixelRatioF() if is_raster else 0.0


class MarkItem:
    """What all items have in common."""

    marks: Sequence[Any] = ()
    placing = Placing(QRectF(), QTransform())
    is_still = is_fleeting = False
    _room: QRectF | None = None
    _pen_for: object = None

    def show_marks(self: Any, marks: Sequence[Any], placing: Placing) -> None:
        self.prepareGeometryChange()
        self.marks, self.placing, self._room = marks, placing, None
        self.take_marks()

    def take_marks(self) -> None:
        raise NotImplementedError

    def drawn_marks(self) -> Sequence[Mark]:
        return self.marks

    @property
    def room(self) -> QRectF:
        """The pixels that it covers."""
        if self._room is None:
            self._room = QRectF()
            for mark in self.drawn_marks():
                self._room |= mark.bounds()
        return self._room

    @property
    def reach(self) -> QRectF:
        """The pixels that Qt has to reckon with. A still item is painted only once, and so is not worth measuring."""
        return QRectF(self.placing.sight if self.is_still else self.room)

    def prepare(self, sharpness: float, screen: QWidget | None) -> bool:
        """Returns whether the library can paint it on a device of that sharpness."""
        return True

    def use_pen(self: Any, own: QPen, sharpness: float) -> None:
        """The library's pens ignore the view's transform, and so the screen's sharpness too."""
        if (own, sharpness) != self._pen_for:
            self._pen_for, in_dots = (own, sharpness), QPen(own)
            in_dots.setCosmetic(True)
            in_dots.setWidthF(own.widthF() * sharpness)
            self.setPen(in_dots)

    def paint(self: Any, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None) -> None:
        """An SVG gets its marks in pixels, since its readers know no such pen, and its numbers have six digits."""
        if (sharpness := sharpness_of(painter)) and self.prepare(sharpness, widget):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            super().paint(painter, option, widget)  # type: ignore[misc]
        else:
            painter.setTransform(self.sceneTransform().inverted()[0], True)
            paint_all(painter, self.drawn_marks())


class Figures(MarkItem, pg.GraphicsObject):  # type: ignore[misc]
    """Bodies, arrows and labels. Their sizes go by the screen, so its own coordinates are pixels."""

    def take_marks(self) -> None:
        if self.transform() != self.placing.from_pixels:
            self.setTransform(self.placing.from_pixels)

    def boundingRect(self) -> QRectF:
        return self.reach

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None) -> None:
        paint_all(painter, self.marks)


def _length_of(points: Array) -> float:
    """Along the axes, and without its gaps."""
    return float(np.fmax(np.abs(points[1:] - points[:-1]), 0).sum())


class CurveItem(MarkItem, pg.PlotCurveItem):  # type: ignore[misc]
    _stroke = Stroke(np.empty((0, 2)), QColor(), 0)
    _length = 0.0

    def take_marks(self) -> None:
        stroke: Stroke = self.marks[0]
        points = stroke.part_in(self.placing.sight)
        self._stroke = replace(stroke, points=points)
        self._length = _length_of(points)
        if self._length > stroke.line_count * _LONGEST_THICK_LINE:
            self._stroke.width, self._stroke.dash = 0, "solid"
        elif stroke.dash != "solid" and np.isnan(points[:, 0]).sum() > _MOST_DASHED_PIECES:
            self._stroke.dash = "solid"
        # The pieces of a translucent line would be darker where they meet.
        self.setSegmentedLineMode("on" if self._stroke.dash == "solid" and stroke.colour.alpha() == 255 else "off")
        self.setData(*self.placing.coordinates(points), connect="finite")

    def drawn_marks(self) -> Sequence[Mark]:
        return [self._stroke]

    def boundingRect(self) -> QRectF:
        return self.placing.from_pixels.mapRect(self.reach)

    def prepare(self, sharpness: float, screen: QWidget | None) -> bool:
        own = self._stroke.pen
        if self._stroke.dash == "solid":  # Qt has a quick way to draw pieces with square ends.
            own.setCapStyle(Qt.PenCapStyle.SquareCap)
        self.use_pen(own, sharpness)
        self.opts["antialias"] = not (self.is_fleeting and self._length > _LONGEST_SMOOTH_IF_FLEETING)
        return True


class MarkerItem(MarkItem, pg.ScatterPlotItem):  # type: ignore[misc]
    _styled_for: object = None

    def take_marks(self) -> None:
        marks: Sequence[Markers] = self.marks
        x, y = self.placing.coordinates(np.concatenate([each.points for each in marks]))
        styled_for, self._styled_for = self._styled_for, [(each.style, len(each.points)) for each in marks]
        if styled_for == self._styled_for:  # Mostly they have only moved, and the library would look up each style.
            self.data["x"], self.data["y"], self.bounds = x, y, [None, None]
        elif len(marks) == 1:
            self.setData(x=x, y=y, **marks[0].style._asdict())
        else:
            styles = [each.style for each in marks for _ in range(len(each.points))]
            self.setData(x=x, y=y, **{key: [getattr(style, key) for style in styles] for key in Style._fields})

    def boundingRect(self) -> QRectF:
        return self.placing.from_pixels.mapRect(self.room)

    def prepare(self, sharpness: float, screen: QWidget | None) -> bool:
        """The library's stamps are as sharp as the screen, so a file gets outlines."""
        return screen is not None and sharpness == screen.devicePixelRatioF()

    def viewRect(self) -> QRectF:
        """The library leaves out the markers beyond this. It would take longer to work that out than to draw them."""
        return self.placing.from_pixels.mapRect(self.placing.sight.adjusted(*_ROUND_THE_SIGHT))

    def pixelVectors(self, direction: object = None) -> tuple[None, None]:
        """It would use these to allow for each marker's size, as `viewRect` has done."""
        return None, None


class RuleItem(MarkItem, pg.InfiniteLine):  # type: ignore[misc]
    def take_marks(self) -> None:
        first, last = self.marks[0].points
        at, angle = self.placing.from_pixels.map(first), 90 if first.x() == last.x() else 0
        if angle != self.angle:
            self.setAngle(angle)
        self.setPos([at.x(), 0] if angle else [0, at.y()])

    def prepare(self, sharpness: float, screen: QWidget | None) -> bool:
        self.use_pen(self.marks[0].pen, sharpness)
        return True


@lru_cache(maxsize=4)
def colour_map(theme: Theme) -> pg.ColorMap:
    return pg.ColorMap(None, [QColor(each) for each in theme.scale])


@dataclass(eq=False)
class Bitmap:
    box: QRectF
    shares: Array
    """Places on the colour scale, by row from the top. NaN lets what is behind it show."""

    def bounds(self) -> QRectF:
        return self.box

    def paint(self, painter: QPainter) -> None:
        colours, _ = pg.makeARGB(self.shares, colour_map(look.theme).getLookupTable(), (0, 1))
        painter.drawImage(self.box, QImage(pg.makeQImage(colours, alpha=True, transpose=False)))


class BitmapItem(MarkItem, pg.ImageItem):  # type: ignore[misc]
    def take_marks(self) -> None:
        bitmap: Bitmap = self.marks[0]
        box = self.placing.from_pixels.mapRect(bitmap.box)
        self.setColorMap(colour_map(look.theme))
        self.setImage(bitmap.shares[::-1], levels=(0, 1), axisOrder="row-major", rect=box)


ITEMS: dict[type, type[MarkItem]] = {Stroke: CurveItem, Markers: MarkerItem, Rule: RuleItem, Bitmap: BitmapItem}
"""Any other mark is one of `Figures`."""
