"""What tells the size of a scene: a bar of a round length, numbers along its edges, or a grid."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF

from odegui.numbers import round_step, short
from odegui.scene.staging import Staging
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.marks import CENTRED, LEFT, RIGHT, Label, Line, Mark, Panel, pen, text_size
from odegui.ui.plot.ticks import multiples, tick_label
from odegui.ui.widgets.theme import look

_FONT = 0.88
_SPACING, _SHORTEST_BAR = 4.2, 2.6
"""In ems."""


def _steps(lens: Lens) -> tuple[float, float]:
    across, up = (round_step(_SPACING * look.em / scale) for scale in (lens.scale, lens.upright_scale))
    return across, up


def grid_marks(lens: Lens) -> Iterator[Mark]:
    (across, up), area, colour = _steps(lens), lens.area, look.colour("grid")
    for x in multiples(across, *lens.x.span):
        yield Panel(QRectF(round(lens.across(x)), area.top(), 1, area.height()), colour)
    for y in multiples(up, *lens.y.span):
        yield Panel(QRectF(area.left(), round(lens.down(y)), area.width(), 1), colour)


def scale_marks(lens: Lens, staging: Staging, has_grid: bool) -> Iterator[Mark]:
    """Heights above a ground and the axes of a graph need numbers. Elsewhere a bar is enough."""
    scene = staging.scene
    if names := scene.table.axes:
        yield from _numbers(lens, "", first_row=1)
        clear, row = lens.clear.adjusted(look.em / 2, 0, -look.em / 2, 0), 1.5 * look.em
        for name, top, side in zip(names, (clear.bottom() - 2.8 * look.em, clear.top()), (RIGHT, LEFT), strict=True):
            box = QRectF(clear.left(), top, clear.width(), row)
            yield Label(box, name, look.colour("ink"), look.font(bold=True), side)
    elif has_grid or any(rule.style.traits.reach == "floor" for rule in scene.shapes):
        has_heights = has_grid or staging.moves_upright
        yield from _numbers(lens, scene.unit, skips_zero=not has_grid, has_heights=has_heights)
    else:
        length = round_step(_SHORTEST_BAR * look.em / lens.scale)
        words, own = f"{short(length)} {scene.unit}", scene.table.yardstick
        if own and look.em < own.length * lens.scale < lens.clear.width() / 2:
            length, words = own.length, own.label
        start = lens.clear.bottomLeft() + QPointF(1, -0.8) * look.em
        end = start + QPointF(length * lens.scale, 0)
        yield Line([start, end], pen(look.colour("muted"), look.em / 8))
        yield _words(QRectF(end.x() + look.em / 2, end.y() - look.em, 12 * look.em, 2 * look.em), words, LEFT)


def _words(box: QRectF, text: str, flags: int) -> Mark:
    return Label(box, text, look.faded("ink", 0.8), look.font(_FONT), flags)


def _numbers(
    lens: Lens, unit: str, first_row: int = 0, skips_zero: bool = False, has_heights: bool = True
) -> Iterator[Mark]:
    """On a ground, the 0 of the heights would be struck through."""
    (across, up), clear, em, tick = _steps(lens), lens.clear, look.em, pen(look.colour("muted"), 1)
    for y in (each for each in multiples(up, *lens.y.span) if has_heights and (each or not skips_zero)):
        if clear.top() + (1 + first_row) * em < (height := round(lens.down(y)) + 0.5) < clear.bottom() - 2 * em:
            text, left = f"{tick_label(y, up)} {unit}".strip(), clear.left() + em / 2
            yield _words(QRectF(left, height - em, 12 * em, 2 * em), text, LEFT)
            left += text_size(text, _FONT).width() + em / 3  # Before the number, a tick would look like a minus.
            yield Line([QPointF(left, height), QPointF(left + em / 2, height)], tick)
    xs = [x for x in multiples(across, *lens.x.span) if clear.left() + 2 * em < lens.across(x) < clear.right() - 2 * em]
    texts = [f"{tick_label(x, across)} {unit}".strip() for x in xs]
    widest = max((text_size(text, _FONT).width() for text in texts), default=0)
    for x, text in list(zip(xs, texts, strict=True))[:: 1 + int(widest / (across * lens.scale))]:
        yield _words(QRectF(lens.across(x) - 6 * em, clear.bottom() - 1.3 * em, 12 * em, 1.3 * em), text, CENTRED)
