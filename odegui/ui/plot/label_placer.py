"""Put each label where it covers the least: never on another label, and off the lines where it can."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from odegui.arrays import Array, all_in_row
from odegui.ui.plot.marks import Label, text_size
from odegui.ui.widgets.theme import Paint, look

Room = tuple[float, float, float, float]
"""Left, top, right and bottom. Plain numbers, since a frame may try hundreds."""

_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
SIDEWAYS = ((1, 0), (1, -1), (-1, 0), (-1, -1), (0, -1), (0, 1))
_MOST_POINTS, _FAR_OUT = 1500, 5000
_CONFUSING = 200
"""In points of ink that a label may cover instead."""


def overlap(a: Room, b: Room, gap: float) -> bool:
    return a[0] - gap < b[2] and b[0] < a[2] + gap and a[1] < b[3] and b[1] < a[3]


def _gap(box: Room, x: float, y: float) -> float:
    """From a label to a point. Of two that are as near to its edge, the one at its middle counts as nearer."""
    left, top, right, bottom = box
    to_edge = math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom))
    return to_edge + abs((left + right) / 2 - x) / 5


def room_of(area: QRectF) -> Room:
    return area.left(), area.top(), area.right(), area.bottom()


class LabelPlacer:
    def __init__(self, area: QRectF, taken: list[Room] | None = None, is_hasty: bool = False) -> None:
        """A hasty one, for a drag, minds only the other labels. That also keeps them from hopping about."""
        self._is_hasty = is_hasty
        self.ways: Sequence[tuple[int, int]] = _WAYS
        """The sides of a point on which a label is tried, in order."""
        self._area = room_of(area)
        self.taken = list(taken or [])
        self._lines: list[Array] = []
        self._ink = np.empty((2, 0))

    def avoid(self, points: Array) -> None:
        """The line is looked at only if a label needs a place."""
        if not self._is_hasty:
            self._lines.append(points)

    def _evenly_along(self, points: Array) -> Array:
        is_inside = np.pad(all_in_row((points >= self._area[:2]) & (points <= self._area[2:])), 1)
        near = points[is_inside[:-2] | is_inside[1:-1] | is_inside[2:]]
        some = near[:: 1 + len(near) // _MOST_POINTS]
        some = some[all_in_row(np.isfinite(some))].clip(-_FAR_OUT, _FAR_OUT)
        if not len(some):
            return np.empty((2, 0))
        along = np.append(0, np.hypot(*np.diff(some, axis=0).T).cumsum())
        places = np.linspace(0, along[-1], min(1 + int(along[-1] / 4), _MOST_POINTS))
        return np.array([np.interp(places, along, each) for each in some.T])

    def keep_clear(self, at: QPointF, radius: float) -> None:
        x, y = at.x(), at.y()
        self.taken.append((x - radius, y - radius, x + radius, y + radius))

    @property
    def ink(self) -> Array:
        """The x and the y of points along all the lines."""
        if self._lines:
            self._ink, self._lines = np.hstack([self._ink, *map(self._evenly_along, self._lines)]), []
        return self._ink

    def covered(self, box: Room) -> int:
        if not (self._lines or self._ink.size):
            return 0
        x, y = self.ink
        return int(np.count_nonzero((x > box[0]) & (x < box[2]) & (y > box[1]) & (y < box[3])))

    def _free_boxes(self, at: QPointF, gap: float, text: str, size: QSizeF) -> Iterator[tuple[Room, int]]:
        x, y = at.x(), at.y()
        wide, tall, (left, top, right, bottom) = size.width() / 2, size.height() / 2, self._area
        # A number that is not straight below or above its marker would be read as the neighbour's.
        tries = product([0], _WAYS[1::-1]) if text.isdigit() else product((0, look.em), self.ways)
        for farther, (across, down) in tries:
            reach = (gap + 3 + farther) * (0.75 if across and down else 1)
            middle, centre = x + across * (reach + wide), y + down * (reach + tall)
            box = middle - wide, centre - tall, middle + wide, centre + tall
            inside = left <= box[0] and top <= box[1] and box[2] <= right and box[3] <= bottom
            if inside and not any(overlap(box, other, look.em / 3 if text.isdigit() else 2) for other in self.taken):
                yield box, farther

    def _confusion(self, box: Room, at: QPointF) -> float:
        """A label is read as that of the marker which is nearest to it."""
        own, marks = _gap(box, at.x(), at.y()), (each for each in self.taken if each[2] - each[0] <= 2 * look.em)
        is_nearer = any(_gap(box, (left + right) / 2, (top + low) / 2) < own - 1 for left, top, right, low in marks)
        return _CONFUSING if is_nearer else 0

    def _best_box(self, at: QPointF, gap: float, text: str, size: QSizeF) -> Room | None:
        best, least, em = None, 1e9, look.em
        for box, farther in self._free_boxes(at, gap, text, size):
            if text.isdigit():  # A number is left out where it would lie on a line.
                if not self.covered(box):
                    return box
                continue
            if 5 * farther >= least:
                break
            # Two words that nearly touch read as one phrase.
            neighbours = sum(other[2] - other[0] > 2 * em and overlap(box, other, em) for other in self.taken)
            if (cost := 5 * farther + 20 * neighbours + self.covered(box) + self._confusion(box, at)) < least:
                best, least = box, cost
        return best

    def beside(self, at: QPointF, gap: float, text: str, colour: Paint = "ink", bold: bool = False) -> list[Label]:
        """The label, or none if it has no room."""
        box = self._best_box(at, gap, text, text_size(text, bold=bold))
        return [self._taking(box, text, colour, bold)] if box else []

    def on(self, at: QPointF, text: str, colour: Paint, bold: bool = False) -> list[Label]:
        """Right on a point, unless another label is there."""
        area = QRectF(QPointF(), text_size(text, bold=bold))
        area.moveCenter(at)
        area.moveLeft(max(min(area.left(), self._area[2] - area.width()), self._area[0]))
        is_free = not any(overlap(room_of(area), other, 2) for other in self.taken)
        return [self._taking(room_of(area), text, colour, bold)] if is_free else []

    def _taking(self, box: Room, text: str, colour: Paint, bold: bool) -> Label:
        self.taken.append(box)
        area = QRectF(box[0], box[1], box[2] - box[0], box[3] - box[1])
        backing = look.colour("card", 0.7) if self.covered(box) or self._is_hasty else None
        return Label(area, text, look.as_text(colour), look.font(bold=bold), backing=backing)
