"""Put each label where it covers the least: never on another label, and off the lines where it can."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.solve.system import Array
from odegui.ui.widgets.theme import Paint, look

Box = tuple[float, float, float, float]
"""Left, top, right and bottom. Plain numbers, since a frame may try hundreds."""

_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
_MOST_POINTS, _FAR_OUT = 1500, 5000


def overlap(a: Box, b: Box, gap: float) -> bool:
    return a[0] - gap < b[2] and b[0] < a[2] + gap and a[1] < b[3] and b[1] < a[3]


@lru_cache(maxsize=500)
def _size(text: str, em: int) -> QSizeF:
    return QFontMetricsF(look.font()).size(0, text)


def box_of(area: QRectF) -> Box:
    return area.left(), area.top(), area.right(), area.bottom()


class LabelPlacer:
    def __init__(self, area: QRectF, taken: list[Box] | None = None, is_hasty: bool = False) -> None:
        """A hasty one, for a drag, minds only the other labels. That also keeps them from hopping about."""
        self._is_hasty = is_hasty
        self._area = box_of(area)
        self.taken = list(taken or [])
        self._lines: list[Array] = []
        self._ink = np.empty((2, 0))

    def avoid(self, points: Array) -> None:
        """The line is looked at only if a label needs a place."""
        if not self._is_hasty:
            self._lines.append(points)

    def _evenly_along(self, points: Array) -> Array:
        is_inside = np.pad(((points >= self._area[:2]) & (points <= self._area[2:])).all(axis=1), 1)
        near = points[is_inside[:-2] | is_inside[1:-1] | is_inside[2:]]
        some = near[:: 1 + len(near) // _MOST_POINTS]
        some = some[np.isfinite(some).all(axis=1)].clip(-_FAR_OUT, _FAR_OUT)
        if not len(some):
            return np.empty((2, 0))
        along = np.append(0, np.hypot(*np.diff(some, axis=0).T).cumsum())
        places = np.linspace(0, along[-1], min(1 + int(along[-1] / 4), _MOST_POINTS))
        return np.array([np.interp(places, along, each) for each in some.T])

    def keep_clear(self, at: QPointF, radius: float) -> None:
        x, y = at.x(), at.y()
        self.taken.append((x - radius, y - radius, x + radius, y + radius))

    def covered(self, box: Box) -> int:
        if self._lines:
            self._ink, self._lines = np.hstack([self._ink, *map(self._evenly_along, self._lines)]), []
        x, y = self._ink
        return int(np.count_nonzero((x > box[0]) & (x < box[2]) & (y > box[1]) & (y < box[3]))) if len(x) else 0

    def _free_boxes(self, at: QPointF, gap: float, text: str) -> Iterator[tuple[Box, int]]:
        size, (x, y) = _size(text, look.em), (at.x(), at.y())
        wide, tall, (left, top, right, bottom) = size.width() / 2, size.height() / 2, self._area
        # A number that is not straight below or above its marker would be read as the neighbour's.
        for farther, (across, down) in product([0], _WAYS[1::-1]) if text.isdigit() else product((0, look.em), _WAYS):
            reach = (gap + 3 + farther) * (0.75 if across and down else 1)
            middle, centre = x + across * (reach + wide), y + down * (reach + tall)
            box = middle - wide, centre - tall, middle + wide, centre + tall
            inside = left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom
            if inside and not any(overlap(box, other, look.em / 3 if text.isdigit() else 2) for other in self.taken):
                yield box, farther

    def _best_box(self, at: QPointF, gap: float, text: str) -> Box | None:
        best, least, em = None, 1e9, look.em
        for box, farther in self._free_boxes(at, gap, text):
            if text.isdigit():  # A number is left out where it would lie on a line.
                if not self.covered(box):
                    return box
                continue
            if 5 * farther >= least:
                break
            # Two words that nearly touch read as one phrase.
            neighbours = sum(other[2] - other[0] > 2 * em and overlap(box, other, em) for other in self.taken)
            if (cost := 5 * farther + 20 * neighbours + self.covered(box)) < least:
                best, least = box, cost
        return best

    def draw(self, painter: QPainter, at: QPointF, gap: float, text: str, colour: Paint = "ink") -> None:
        """A label that has no room is left out."""
        if box := self._best_box(at, gap, text):
            self._write(painter, box, text, colour)

    def draw_on(self, painter: QPainter, at: QPointF, text: str, colour: Paint) -> None:
        """Right on a point, unless another label is there."""
        area = QRectF(QPointF(), _size(text, look.em))
        area.moveCenter(at)
        if not any(overlap(box_of(area), other, 2) for other in self.taken):
            self._write(painter, box_of(area), text, colour)

    def _write(self, painter: QPainter, box: Box, text: str, colour: Paint) -> None:
        self.taken.append(box)
        area = QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])
        painter.fillRect(area.toRect(), look.colour("card", 0.7))
        painter.setFont(look.font())
        painter.setPen(look.colour(colour))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
