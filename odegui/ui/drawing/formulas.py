"""Widgets that show typeset mathematics. Each is a label, so that a screen reader reads its accessible name."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from xml.etree import ElementTree
from xml.sax.saxutils import escape, unescape

import numpy as np
from PySide6.QtCore import QByteArray, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QLabel, QSizePolicy

from odegui.model.typeset.plain import joined_text, matrix_text, plain_text
from odegui.ui.plot.marks import pen
from odegui.ui.widgets.theme import look

_MOST_EFFORT = 20_000
_INK = "#010101"
"""Stands for the theme's ink."""


@dataclass(frozen=True)
class Piece:
    svg: str
    box: QRectF
    """Around the origin of its baseline, in ems."""
    text: str


def _effort(element: ElementTree.Element) -> int:
    """ziamath lays out each row twice, so its time doubles with every level of nesting."""
    return 1 + sum(map(_effort, element)) * (2 if element.tag in ("mrow", "msqrt", "mtd") else 1)


def _is_foreign(character: str) -> bool:
    """Whether the mathematical font lacks it, as it does all Japanese."""
    from ziamath.zmath import loadedfonts

    return not character.isascii() and not loadedfonts["default"].glyphindex(character)


def _with_stand_ins(mathml: str) -> str:
    """Each foreign letter is set as a square, whose colour holds its number."""
    numbers = count()

    def letter(character: str) -> str:
        if _is_foreign(character):
            return f'<mtext mathcolor="#fe{next(numbers):04x}">⬛</mtext>'
        return f"<mtext>{escape(character)}</mtext>"

    def word(match: re.Match[str]) -> str:
        text = unescape(match[2])
        return f"<mrow>{''.join(map(letter, text))}</mrow>" if any(map(_is_foreign, text)) else match[0]

    return re.sub(r"<(mi|mtext)>([^<]*)</\1>", word, mathml)


def _put_back(root: ElementTree.Element, letters: list[str]) -> None:
    """Replace the squares by the letters that they stand for, as text, for which Qt finds a font."""
    for square in root.iter():
        if (fill := square.get("fill", "")).startswith("#fe"):
            x, y = np.reshape([float(each) for each in re.findall(r"-?[\d.]+", square.get("d", ""))], (-1, 2)).T
            place = {"x": x.min(), "y": y.max() - 0.12 * np.ptp(y), "font-size": 0.95 * np.ptp(x)}
            square.tag, square.text = "text", letters[int(fill[3:], 16)]
            square.attrib = {key: f"{value:.2f}" for key, value in place.items()} | {"fill": _INK}


@lru_cache(maxsize=500)
def typeset(mathml: str) -> Piece:
    """Set one piece of MathML. It is slow and needs no widget, so the worker calls it."""
    import ziamath

    ziamath.config.svg2 = False  # Qt reads only SVG Tiny.
    ziamath.config.math.color = _INK
    size, text = 24, plain_text(mathml)
    if _effort(ElementTree.fromstring(f"<math>{mathml}</math>")) > _MOST_EFFORT:
        mathml = "<mtext>(…)</mtext>"
    foreign = list(filter(_is_foreign, mathml))
    root = ziamath.Math(f'<math display="block">{_with_stand_ins(mathml)}</math>', size=size).svgxml()
    _put_back(root, foreign)
    box = QRectF(*(float(number) / size for number in root.attrib["viewBox"].split()))
    return Piece(ElementTree.tostring(root, encoding="unicode"), box, text)


class FormulaWidget(QLabel):
    """Pieces on one baseline, wrapped like words. A piece that is too wide for a line shrinks."""

    def __init__(self, pieces: Sequence[Piece], size: float = 1.4) -> None:
        super().__init__()
        self._size = size
        self.pieces = pieces
        self.setAccessibleName(joined_text([piece.text for piece in pieces]))
        self._renderers: list[QSvgRenderer] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        look.changed.connect(self._recolour)
        self._recolour()

    def _recolour(self) -> None:
        ink = look.theme.colours["ink"]
        self._renderers = [QSvgRenderer(QByteArray(piece.svg.replace(_INK, ink).encode())) for piece in self.pieces]
        self.update()

    def _boxes(self, width: int) -> list[QRectF]:
        widest = max(piece.box.width() for piece in self.pieces)
        em = min(self._size * look.em, max(width, 1) / (widest + (1.2 if len(self.pieces) > 1 else 0)))
        lines: list[list[QRectF]] = [[]]
        x = 0.0
        for piece in self.pieces:
            size = piece.box.size() * em
            if lines[-1] and x + size.width() > width:
                lines.append([])
                x = 1.2 * em
            lines[-1].append(QRectF(QPointF(x, piece.box.top() * em), size))
            x += size.width()
        boxes, y = [], 0.0
        for line in lines:
            baseline = y - min(box.top() for box in line)
            boxes += [box.translated(0, baseline) for box in line]
            y = baseline + max(box.bottom() for box in line) + 0.25 * em
        return boxes

    def heightForWidth(self, width: int) -> int:
        return math.ceil(max(box.bottom() for box in self._boxes(width))) + 2

    def sizeHint(self) -> QSize:
        return QSize(look.px(20), look.px(2))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for renderer, box in zip(self._renderers, self._boxes(self.width()), strict=True):
                renderer.render(painter, box)


class NumberMatrix(QLabel):
    """A matrix of numbers that change from frame to frame."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: list[list[str]] = []

    def set_entries(self, entries: list[list[str]]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setFixedHeight(look.px(1.35 * len(entries) + 0.5))
            self.setAccessibleName(matrix_text(entries))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        columns = len(self.entries[0]) if self.entries else 1
        column, height = min(4.8 * look.em, (self.width() - look.em) / columns), 1.35 * look.em
        with QPainter(self) as painter:
            painter.setFont(look.font(min(1.0, column / look.em / 4.2)))
            for i, entries in enumerate(self.entries):
                for j, text in enumerate(entries):
                    painter.setPen(look.colour("grey" if text == "0" else "ink"))
                    cell = QRectF(look.em / 2 + j * column, look.em / 4 + i * height, column, height)
                    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)
            painter.setPen(pen(look.colour("ink"), 1.3))
            low = self.height() - 1
            for x, hook in ((1, 5), (columns * column + look.em - 1, -5)):
                painter.drawPolyline([QPointF(x + hook, 1), QPointF(x, 1), QPointF(x, low), QPointF(x + hook, low)])
