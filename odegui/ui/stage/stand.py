"""Draw the floor and the axes of a scene in space."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF

from odegui.model.language.syntax import AXES
from odegui.scene.stand import Stand
from odegui.ui.plot.lens import FAR, Lens
from odegui.ui.plot.lines import as_complex, separate
from odegui.ui.plot.marks import Label, Mark, Polygon, Stroke, pen
from odegui.ui.stage.shapes import arrow
from odegui.ui.widgets.theme import look


def stand_marks(stand: Stand, lens: Lens) -> Iterator[Mark]:
    corners, (origin, *tips) = (
        [QPointF(x, y) for x, y in lens.pixels(*each.T).clip(-FAR, FAR).tolist()] for each in (stand.floor, stand.axes)
    )
    if corners:
        ends = as_complex(lens.pixels(*stand.grid.T))
        yield Polygon(corners, look.colour("grey", 0.14), pen(look.faded("grey", 0.7), look.em / 10))
        yield Stroke(separate(ends[::2], ends[1::2]), look.faded("grey", 0.45), 1)
    for name, tip in zip(AXES, tips, strict=True):
        if (line := QLineF(origin, tip)).length() > look.em / 2:  # An axis that points at the eye is left out.
            yield from arrow(line, look.em / 7, look.colour("muted"))
            box = QRectF(0, 0, 2 * look.em, 2 * look.em)
            box.moveCenter(line.pointAt(1 + 0.7 * look.em / line.length()))
            yield Label(box, name, look.colour("muted"), look.font(bold=True))
