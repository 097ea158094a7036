"""A view box, with its axes and its two layers of items."""

import math
from dataclasses import dataclass, replace

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QTransform

from odegui.model.format.schema import Range
from odegui.ui.plot.axis import Axis, ColourBar
from odegui.ui.plot.items import Placing
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.pool import ItemPool
from odegui.ui.widgets.theme import look

Axes = tuple[bool, bool]
"""Whether x and whether y is meant."""
_DEEP = 1e-6
"""A range that is shorter than this share of its ends is measured from its own start."""
_SHORTEST, _LONGEST = 1e-3, 1e5
"""Any other length of a range is the unit of its coordinates, since Qt takes a very flat transform for singular."""
_NO_LIMITS = -1e307, 1e307
_BEYOND_THE_CLIP = 50
"""Pixels. Lines are cut so far out that their ends are not seen."""


@dataclass(frozen=True)
class _Coordinates:
    """Those of an axis in pyqtgraph: its values, or their powers of ten, unless Qt's transforms would lose digits."""

    origin: float = 0.0
    unit: float = 1.0
    is_log: bool = False

    @classmethod
    def of(cls, scale: Scale, unit: float | None = None) -> "_Coordinates":
        start, length = scale.start_and_length
        usual_unit = 1.0 if _SHORTEST < length < _LONGEST else length
        return cls(start if length < _DEEP * abs(start) else 0.0, unit or usual_unit, scale.is_log)

    def range_of(self, scale: Scale) -> Range:
        low, high = (((math.log10(end) if self.is_log else end) - self.origin) / self.unit for end in scale.span)
        return low, high

    def scale_of(self, span: Range, near: Scale) -> Scale:
        """That is `near` itself, if the two differ only by rounding."""
        pairs = zip(span, self.range_of(near), strict=True)
        if all(abs(end - other) <= 1e-9 * (span[1] - span[0]) for end, other in pairs):
            return near
        low, high = (self.origin + self.unit * end for end in span)
        return Scale.of((10 ** min(low, 300), 10 ** min(high, 300)) if self.is_log else (low, high), self.is_log)


class Box(pg.ViewBox):  # type: ignore[misc]
    is_round = False

    def __init__(self) -> None:
        super().__init__(enableMenu=False, enableMouse=False, defaultPadding=0.0)
        self.disableAutoRange()
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.still, self.moving = ItemPool(self, is_still=True), ItemPool(self, is_still=False)
        self.lens = Lens(QRectF(0, 0, 1, 1), Scale(0, 1), Scale(0, 1))
        self.placing = Placing(QRectF(), QTransform())
        self.axes: list[Axis] = []
        self.has_axes = self._has_colours = False
        self.colour_bar: ColourBar | None = None
        self._coordinates = _Coordinates(), _Coordinates()
        self._asked: object = None
        self._axes_for: object = None

    @property
    def clips(self) -> bool:
        return bool(self.flags() & self.GraphicsItemFlag.ItemClipsChildrenToShape)

    def setLogMode(self, axis: str, is_log: bool) -> None:
        """The library would keep the range within ±308, but these coordinates need not be plain powers of ten."""

    def shape(self) -> QPainterPath:
        if not self.is_round:
            return super().shape()  # type: ignore[no-any-return]
        disc = QPainterPath()
        disc.addEllipse(self.rect())
        return disc

    def show_lens(self, lens: Lens, is_to_scale: bool = False, clips: bool = True) -> Lens:
        """Returns what it then shows. To scale, one of the ranges is widened so that a unit is as long on both.

        If it does not clip, its lines still end at its edges, but a marker there is whole.
        """
        if (lens, is_to_scale, clips) != self._asked:
            self._asked = lens, is_to_scale, clips
            across = _Coordinates.of(lens.x)
            self._coordinates = across, up = across, _Coordinates.of(lens.y, across.unit if is_to_scale else None)
            self._follow(None)
            self.setFlag(self.GraphicsItemFlag.ItemClipsChildrenToShape, clips)
            self.setAspectLocked(is_to_scale)
            self.setGeometry(lens.area)
            self.setRange(xRange=across.range_of(lens.x), yRange=up.range_of(lens.y), padding=0)
            self._read_back(lens)
        return self.lens

    def show_the_same_as(self, leader: "Box", area: QRectF) -> Lens:
        """In another area of the same size."""
        self._asked, self._coordinates = None, leader._coordinates
        self._follow(None)
        self.setAspectLocked(False)
        self.setGeometry(area)
        self._follow(leader)
        self._read_back(replace(leader.lens, area=area))
        return self.lens

    def _follow(self, leader: "Box | None") -> None:
        if leader is not self.linkedView(self.XAxis):
            self.setXLink(leader)
            self.setYLink(leader)

    def _scales(self, near: Lens) -> tuple[Scale, Scale]:
        (across, up), (x, y) = self._coordinates, self.viewRange()
        return across.scale_of(x, near.x), up.scale_of(y, near.y)

    def _read_back(self, near: Lens) -> None:
        self.lens, reach = Lens(near.area, *self._scales(near), near.covered), _BEYOND_THE_CLIP if self.clips else 0.01
        sight = near.area.adjusted(-reach, -reach, reach, reach)
        self.placing = Placing(sight, pg.invertQTransform(self.childTransform() * self.sceneTransform()))

    def show_axes(
        self, names: tuple[str, str] | None, whole: QRectF, colours: Scale | None = None, x_unit: str = ""
    ) -> None:
        """None hides them. `whole` is the area of the picture, which they fill."""
        self.has_axes = names is not None
        if names and not self.axes:
            self.axes = [Axis("bottom", self), Axis("left", self)]
            for axis in self.axes:
                axis.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
                self.scene().addItem(axis)
        if colours and not self.colour_bar:
            self.colour_bar = ColourBar()
            self.scene().addItem(self.colour_bar)
        self._has_colours = colours is not None
        if names and (shown := (self.lens, names, x_unit, whole, colours, look.theme, look.em)) != self._axes_for:
            self._axes_for, self.axes[0].last_unit = shown, x_unit
            for axis, scale, name in zip(self.axes, (self.lens.x, self.lens.y), names, strict=True):
                axis.show_scale(scale, name, self.lens.area, whole)
            if colours and self.colour_bar:
                self.colour_bar.show_scale(colours, self.lens.area, whole)

    def show_colour_bar(self, is_shown: bool) -> None:
        if self.colour_bar:
            self.colour_bar.setVisible(is_shown and self._has_colours)

    def moved(self, factor: float, about: QPointF, shift: QPointF, axes: Axes, within: Scale | None) -> Lens:
        """Zoom about a pixel and pan by some, with x kept `within` a range. Returns what it then shows."""
        self._asked, to_view = None, self.placing.from_pixels
        first, last = self._coordinates[0].range_of(within) if within and axes[0] else _NO_LIMITS
        self.setLimits(xMin=first, xMax=last)
        if factor != 1:
            self.scaleBy([1 / factor if is_meant else None for is_meant in axes], to_view.map(about))
        across, up = -shift.x() * to_view.m11() / factor, -shift.y() * to_view.m22() / factor
        self.translateBy(x=across if axes[0] and across else None, y=up if axes[1] and up else None)
        self.setLimits(xMin=_NO_LIMITS[0], xMax=_NO_LIMITS[1])
        return Lens(self.lens.area, *self._scales(self.lens), self.lens.covered)
