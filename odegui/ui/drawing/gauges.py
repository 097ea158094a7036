"""Show what is measured in a graph: the value and slope under the pointer, and the two cursors."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF

from odegui.numbers import frequency_unit, per, short, size_of
from odegui.problem import tr
from odegui.scene.staging import bracket
from odegui.ui.drawing.chart import Chart, Curve, Named
from odegui.ui.plot.label_placer import LabelPlacer, room_of
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.markers import marker
from odegui.ui.plot.marks import LEFT, Label, Line, Mark, Panel, level_rule, pen, text_size, upright_rule
from odegui.ui.widgets.theme import look

_NOISE, _NEARBY = 1e-7, 0.02
"""A value below the first share of the curve's size, over the second share of its length, stands for zero."""
_REACHES, _ROUNDINGS = (1e-4, 1e-3, 1e-2, 0.1), 300
"""A slope is taken over the first of these shares of the gap between points that rounding does not spoil."""
_KINK = 0.01
"""Slopes on the two sides of a place that differ by less than about this share are one slope."""


def _stated(name: str, value: float, unit: str, digits: int = 4) -> str:
    return f"{name} = {short(value, digits) if math.isfinite(value) else '–'} {unit}".strip()


def _near(curve: Curve, along: float) -> tuple[float, float]:
    """The sizes of x and y round a place. Far below those, a value shows only the solver's error."""
    reach = _NEARBY * (curve.along.item(-1) - curve.along.item(0))
    first, last = curve.along.searchsorted([along - reach, along + reach]).tolist()
    some = slice(max(first - 1, 0), last + 1)
    return size_of(curve.x[some]), size_of(curve.y[some])


def _without_noise(value: float, size: float, scale: Scale) -> float:
    """Zero for what is far below a pixel, and far below the size of the curve just there."""
    is_noise = not scale.is_log and abs(value) <= _NOISE * min(size, scale.high - scale.low)
    return 0.0 if is_noise else value


def _coordinate(name: str, value: float, size: float, unit: str, scale: Scale) -> str:
    """With the digits that the zoom deserves."""
    is_plain = scale.is_log or not math.isfinite(value)
    more = 0 if is_plain else max(round(math.log10(abs(value) / (scale.high - scale.low) + 1e-9)), 0)
    return _stated(name, _without_noise(value, size, scale), unit, min(4 + more, 15))


def _log(value: float) -> float:
    return math.log(value) if value > 0 else math.nan


def neighbours(curve: Curve, along: float) -> list[tuple[float, float]]:
    """Two points of the curve that are close on both sides of a place, to take the slope from.

    At a corner or a jump, which has no slope, both are the place itself.
    """
    known = curve.along
    before, after, _ = bracket(known, along)
    first, last = known.item(before), known.item(max(after, min(1, len(known) - 1)))
    if not curve.sample:
        return [curve.point(first), curve.point(last)]
    # Round an event the known points crowd together, so the widest gap nearby sets the reach.
    gap = np.diff(known[max(before - 2, 0) : after + 3]).max(initial=0)
    for share in _REACHES:
        reach = max(share * gap, 1000 * math.ulp(along))
        points = curve.sample((along + reach * np.arange(-2, 3)).clip(known[0], known[-1]))
        rounding = _ROUNDINGS * np.spacing(np.abs(points).max(axis=1))
        if (np.ptp(points, axis=1) > _ROUNDINGS * rounding).all():
            break
    # With half the reach, a smooth curve bends a quarter as much, a corner half as much, and a jump as much.
    near, far = (np.abs(points[:, 2 - n] - 2 * points[:, 2] + points[:, 2 + n]) for n in (1, 2))
    is_inside = known[0] <= along - 2 * reach and along + 2 * reach <= known[-1]
    is_broken = is_inside and (near > np.maximum(far / 3, _KINK * np.ptp(points, axis=1)) + rounding).any()
    return [(points.item(0, index), points.item(1, index)) for index in ((2, 2) if is_broken else (1, 3))]


def pointer_texts(lens: Lens, chart: Chart, curve: Curve, along: float) -> list[str]:
    (x, y), named = curve.point(along), curve.named or Named()
    (x0, y0), (x1, y1) = neighbours(curve, along)
    word, unit = tr("slope"), per(named.unit, chart.x.unit)
    if lens.y.is_log:  # The slope that is seen is then a rate of growth, or on two such axes the power of x.
        y0, y1 = _log(y0), _log(y1)
        word, unit = (word, "") if lens.x.is_log else (tr("rate"), per("", chart.x.unit))
        x0, x1 = (_log(x0), _log(x1)) if lens.x.is_log else (x0, x1)
    slope = (y1 - y0) / (x1 - x0) if x1 != x0 else math.nan
    across, up = _near(curve, along)
    texts = [
        _coordinate(chart.x.name, x, across, chart.x.unit, lens.x),
        _coordinate(named.name, y, up, named.unit, lens.y),
    ]
    if curve.along is not curve.x:
        texts.insert(0, _stated("t", along, chart.time_unit))
    return [*texts, _stated(word, slope, unit)]


def cursor_texts(lens: Lens, chart: Chart, curve: Curve, cursors: Sequence[float]) -> list[str]:
    (x0, y0), (x1, y1) = map(curve.point, sorted(cursors))
    (across0, up0), (across1, up1) = (_near(curve, each) for each in sorted(cursors))
    named, texts = curve.named or Named(), []
    if curve.times is not None:
        duration = abs(cursors[1] - cursors[0])
        unit = frequency_unit(chart.time_unit)
        texts = [_stated("Δt", duration, chart.time_unit), _stated("f", 1 / duration if duration else math.nan, unit)]
    if not chart.against_time:
        texts.append(_stated(f"Δ{chart.x.name}", _without_noise(x1 - x0, max(across0, across1), lens.x), chart.x.unit))
    rise, first, second = (_without_noise(*each, lens.y) for each in ((y1 - y0, max(up0, up1)), (y0, up0), (y1, up1)))
    texts.append(_stated(f"Δ{named.name}", rise, named.unit))
    return [*texts, _stated(tr("ratio"), second / first, "")] if rise and first * second > 0 else texts


def _note_size(lines: Sequence[str]) -> QSizeF:
    return text_size("\n".join(lines)) + QSizeF(0.7, 0.25) * look.em


def _note(box: QRectF, lines: Sequence[str]) -> list[Mark]:
    words = Label(box.adjusted(0.35 * look.em, 0, 0, 0), "\n".join(lines), look.colour("ink"), look.font(), LEFT)
    return [Panel(box, look.colour("card"), pen(look.colour("line"), 1), 5), words]


def pointer_note(lens: Lens, chart: Chart, curve: Curve, along: float, room: QRectF) -> Iterator[Mark]:
    """A dot with its tangent, and their numbers beside it."""
    at = lens.point(*curve.point(along))
    if not lens.sees(at):
        return
    way = QLineF(*(lens.point(*each) for each in neighbours(curve, along)))
    if way.length():
        reach = QPointF(way.dx(), way.dy()) * 2.2 * look.em / way.length()
        yield Line([at - reach, at + reach], pen(look.colour("ink"), 1.5))
    yield from marker(at, "circle", look.colour("ink"), 0.3 * look.em)
    box = QRectF(QPointF(), _note_size(lines := pointer_texts(lens, chart, curve, along)))
    to_the_right = at.x() + 2.4 * look.em + box.width() < room.right()
    left = at.x() + 2.4 * look.em if to_the_right else max(at.x() - 2.4 * look.em - box.width(), 0)
    box.moveTo(left, max(min(at.y() - box.height() / 2, room.bottom() - box.height()), 0))
    yield from _note(box, lines)


def cursor_marks(
    lens: Lens, chart: Chart, curve: Curve, cursors: Sequence[float], placer: LabelPlacer
) -> Iterator[Mark]:
    area, spots = lens.area, [lens.point(*curve.point(along)) for along in cursors]
    for along, at in zip(cursors, spots, strict=True):
        across = lens.across(along) if curve.along is curve.x else at.x()
        yield from upright_rule(area, across, pen(look.colour("accent"), 1.6))
        yield from level_rule(area, at.y(), pen(look.colour("accent"), 1, "dash"))
        if lens.sees(at):
            yield from marker(at, "hollow", look.colour("accent"), 0.42 * look.em)
    if len(cursors) < 2:
        return
    lines = cursor_texts(lens, chart, curve, cursors)
    if _note_size(lines).height() > 0.6 * area.height() and _note_size(["    ".join(lines)]).width() < area.width():
        lines = ["    ".join(lines)]
    size = _note_size(lines)
    lefts = np.linspace(area.right() - size.width() - 2, area.left() + 4, 5).tolist()
    boxes = [QRectF(QPointF(x, y), size) for y in (area.top(), area.bottom() - size.height() - 3) for x in lefts]
    emptiest = min(boxes, key=lambda box: placer.covered(room_of(box)) + 1000 * sum(map(box.contains, spots)))
    yield from _note(emptiest, lines)
