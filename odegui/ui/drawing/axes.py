"""The axes of a graph: their ranges, their ticks, and the room that their labels need."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from odegui.numbers import round_step, short
from odegui.solve.system import Array
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.paint import draw_grid_lines, square_pen
from odegui.ui.widgets.theme import look

_TICK_FONT, _NAME_FONT = 0.88, 0.92
_USUAL_LEFT = 4.6
"""Ems. Most graphs need no more, so their time axes line up."""
_LEAST_DECADES = 2.2


def scale_around(arrays: Sequence[Array], margin: float, is_log: bool) -> Scale:
    """An axis that holds all these values, with that share of room at each end."""
    values = np.concatenate([np.empty(0), *arrays])
    values = values[np.abs(values) < 1e150]
    if is_log:
        return _log_scale_around(values, margin)
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low <= 1e-7 * max(abs(low), abs(high)):  # It is constant, but for the solver's error.
        reach = abs(high) / 10 or 1.0
        return Scale.of((low - reach, high + reach))
    return Scale.of((low, high)).part(-margin, 1 + margin)


def _log_scale_around(values: Array, margin: float) -> Scale:
    positive = values[values > 0]
    if not len(positive):
        return Scale(0.1, 10, True)
    # Near a zero the values are as small as chance makes them, so the very smallest are left out.
    low, high = float(np.percentile(positive, 2, method="lower")), float(positive.max())
    widening = 10 ** max((_LEAST_DECADES - math.log10(high) + math.log10(low)) / 2, 0)
    return Scale.of((low / widening, high * widening), True).part(-margin, 1 + margin)


def steadied(now: Scale, wanted: Scale, slack: float = 0.0) -> Scale:
    """While something is dragged an axis holds still, and grows in strides if a curve would leave it."""
    if now.is_log != wanted.is_log:
        return wanted
    low = now.low if wanted.value(slack) >= now.low else wanted.value(-0.25)
    return Scale.of((low, now.high if wanted.value(1 - slack) <= now.high else wanted.value(1.25)), now.is_log)


def multiples(step: float, low: float, high: float) -> list[float]:
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def ticks_of(scale: Scale, room: float) -> dict[float, str]:
    """A few round values and their labels. `room` is how many would fit."""
    count = min(max(room, 2.5), 8)
    if scale.is_log and scale.high > 5 * scale.low:
        first, last = math.log10(scale.low), math.log10(scale.high)
        powers = multiples(round_step(max((last - first) / count, 1)), first, last)
        if len(powers) > 1:
            return {10.0**power: short(10.0**power) if abs(power) <= 3 else f"1e{short(power)}" for power in powers}
        if last - first < 3:
            values = [each * 10.0**power for power in multiples(1, first - 1, last) for each in (1, 2, 5)]
            return {value: short(value) for value in values if scale.low <= value <= scale.high}
        return {10.0**power: f"1e{short(power)}" for power in multiples(round_step((last - first) / 5), first, last)}
    step = round_step((scale.high - scale.low) / count)
    if len(multiples(step, *scale.span)) < 2:  # One tick alone gives no scale.
        step = round_step(step / 2.5)
    return {value: tick_label(value, step) for value in multiples(step, *scale.span)}


def tick_label(value: float, step: float) -> str:
    """With enough digits to tell it from its neighbours."""
    return short(value, max(6, math.ceil(math.log10(max(abs(value) / step, 1))) + 1))


def _widest(ticks: dict[float, str]) -> float:
    return max(map(QFontMetricsF(look.font(_TICK_FONT)).horizontalAdvance, ticks.values()), default=0.0)


def _y_ticks(y: Scale, height: float) -> dict[float, str]:
    return ticks_of(y, height / (1.45 * look.em))


def _x_ticks(x: Scale, width: float) -> dict[float, str]:
    usual = ticks_of(x, width / (3.6 * look.em))
    room = width / (_widest(usual) + look.em)
    return usual if room >= len(usual) else ticks_of(x, room - 1)


def lens_inside(size: QSize, x: Scale, y: Scale, names_x: bool) -> Lens:
    """The lens of a graph of that size, with room for the axes around it."""
    em = look.em
    top, height = 0.5 * em, max(size.height() - (3.2 if names_x else 1.9) * em, 1)
    left = round(max(_USUAL_LEFT * em, _widest(_y_ticks(y, height)) + 1.8 * em))
    return Lens(QRectF(left, top, max(size.width() - left - 0.7 * em, 1), height), x, y)


def lens_of_one_scale(size: QSize, x: Scale, y: Scale) -> Lens:
    """The lens of a picture without axes. One of its ranges is widened, so that a unit is as long on both."""
    width, height = max(size.width(), 1), max(size.height(), 1)
    stretch = width / (x.high - x.low) / (height / (y.high - y.low))
    return Lens(QRectF(0, 0, width, height), x.zoomed(min(1 / stretch, 1), 0.5), y.zoomed(min(stretch, 1), 0.5))


def paint_axes(painter: QPainter, lens: Lens, size: QSize, x_name: str, y_name: str) -> None:
    area, em, metrics = lens.area, look.em, QFontMetricsF(look.font(_TICK_FONT))
    xs, ys = _x_ticks(lens.x, area.width()), _y_ticks(lens.y, area.height())
    draw_grid_lines(painter, lens, list(xs), list(ys))
    painter.setPen(square_pen(look.colour("grey").rgba(), 1))
    painter.drawLines([QLineF(area.bottomLeft(), area.topLeft()), QLineF(area.bottomLeft(), area.bottomRight())])
    painter.setPen(look.colour("muted"))
    painter.setFont(look.font(_TICK_FONT))
    for value, text in xs.items():
        width = metrics.horizontalAdvance(text)
        start = min(lens.across(value) - width / 2, size.width() - width - 1)
        painter.drawText(QPointF(start, area.bottom() + 1.1 * em), text)
    for value, text in ys.items():
        start = area.left() - 0.35 * em - metrics.horizontalAdvance(text)
        painter.drawText(QPointF(start, lens.down(value) + metrics.capHeight() / 2), text)
    _paint_name(painter, x_name, area.center().x(), size.height() - 0.35 * em, size.width())
    painter.save()
    painter.translate(0, size.height())
    painter.rotate(-90)
    _paint_name(painter, y_name, size.height() - area.center().y(), 1.05 * em, size.height())
    painter.restore()


def _paint_name(painter: QPainter, name: str, middle: float, baseline: float, room: float) -> None:
    """A name that is too long is set smaller, and only then cut short."""
    needed = QFontMetricsF(look.font(_NAME_FONT)).horizontalAdvance(name)
    font = look.font(_NAME_FONT * min(max(0.92 * room / max(needed, 1), 0.75), 1))
    name = QFontMetricsF(font).elidedText(name, Qt.TextElideMode.ElideRight, room)
    width = QFontMetricsF(font).horizontalAdvance(name)
    painter.setFont(font)
    painter.drawText(QPointF(max(min(middle - width / 2, room - width), 0), baseline), name)
