"""A transfer function, written as a fraction of its factors. It is set directly, since it changes as the run plays."""

from itertools import groupby

from PySide6.QtCore import QLineF, QPointF, QSize
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from odegui.arrays import Complexes
from odegui.control.transfer import Transfer
from odegui.numbers import short
from odegui.ui.plot.marks import pen
from odegui.ui.widgets.theme import look

_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_FACTORS, _SIZE = 6, 1.15


def _term(coefficient: float, power: str = "") -> str:
    if not coefficient:
        return ""
    sign, size = "−" if coefficient < 0 else "+", short(abs(coefficient), 3)
    return f" {sign} {power}" if size == "1" and power else f" {sign} {size} {power}".rstrip()


def _factors(roots: Complexes) -> list[str]:
    """The slowest come first. A conjugate pair is one quadratic, and equal factors are written as a power."""
    texts = []
    for root in sorted((each for each in roots.tolist() if each.imag >= 0), key=abs):
        if abs(root.imag) > 1e-4 * abs(root):
            texts.append(f"(s²{_term(-2 * root.real, 's')}{_term(abs(root) ** 2)})")
        else:  # Rounding may have split a repeated root into a pair.
            texts += [f"(s{_term(-root.real)})" if root else "s"] * (2 if root.imag else 1)
    counts = [(text, len(list(same))) for text, same in groupby(texts)]
    factors = [text + (str(count).translate(_POWERS) if count > 1 else "") for text, count in counts]
    return factors if len(factors) <= _MOST_FACTORS else [*factors[:_MOST_FACTORS], "…"]


def fraction_of(transfer: Transfer) -> tuple[str, str]:
    """Its numerator and its denominator, which is empty if it is 1."""

    def product(factors: list[str]) -> str:
        return factors[0][1:-1] if len(factors) == 1 and factors[0].endswith(")") else " ".join(factors)

    zeros, factor = _factors(transfer.zeros), short(transfer.factor, 3)
    zeros += [f"exp(−{short(transfer.dead_time, 3)} s) "] if transfer.dead_time else []
    return product(zeros if zeros and factor == "1" else [factor, *zeros]).strip(), product(_factors(transfer.poles))


class Fraction(QLabel):
    """It is a label, so that a screen reader reads its accessible name."""

    def __init__(self) -> None:
        super().__init__()
        self.parts = "", "", ""
        """What stands to the left, above the bar and below it."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(look.px(20), look.px(2.7 * _SIZE))

    def set_parts(self, left: str, above: str, below: str) -> None:
        self.parts = left, above, below
        self.setAccessibleName(f"{left} ({above})/({below})" if below else f"{left} {above}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left, above, below = (QFontMetricsF(look.font(_SIZE)).horizontalAdvance(each) for each in self.parts)
        room, em = max(above, below) + look.em / 2, _SIZE * look.em
        shrink = min(self.width() / (left + room + em), 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - shrink * (left + room + em / 3)) / 2, self.height() / 2)
            painter.scale(shrink, shrink)
            painter.setPen(pen(look.colour("ink"), em / 14))
            start = left + em / 3
            self._write(painter, 0, 0.33 * em, self.parts[0])
            self._write(painter, start + (room - above) / 2, -0.35 * em if below else 0.33 * em, self.parts[1])
            if below:
                self._write(painter, start + (room - below) / 2, 1.05 * em, self.parts[2])
                painter.drawLine(QLineF(start, 0, start + room, 0))

    def _write(self, painter: QPainter, x: float, baseline: float, text: str) -> None:
        """The letters are in italics, as in print."""
        upright, slanted = look.font(_SIZE), QFont(look.font(_SIZE))
        slanted.setItalic(True)
        for is_letter, characters in groupby(text, key=lambda each: each in "sGL"):
            painter.setFont(slanted if is_letter else upright)
            painter.drawText(QPointF(x, baseline), piece := "".join(characters))
            x += QFontMetricsF(upright).horizontalAdvance(piece)
