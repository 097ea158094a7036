"""How the handles of a scene look."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from odegui.problem import tr
from odegui.scene.staging import Staging
from odegui.ui.drawing.paint import grip
from odegui.ui.plot.label_placer import LabelPlacer, Room
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import nearest
from odegui.ui.plot.markers import Markers
from odegui.ui.plot.marks import Circle, Label, Line, Mark, Panel, pen
from odegui.ui.stage.shapes import Coat, arrow, shape_marks
from odegui.ui.widgets.theme import look

_REACH, _RING = 1.6, 0.7
"""In ems: a generous target for a pointer on a projector, and the ring that is drawn."""


def grip_at(staging: Staging, lens: Lens, position: QPointF, is_exact: bool = False) -> int | None:
    """Of handles that lie on each other an arrow is taken, so that one of no length can be pulled out.

    Unless only its ring counts, a handle on a plain line can also be taken by that line: an arm by its link.
    """
    handles = staging.scene.handles
    order = sorted(range(len(handles)), key=lambda index: (not handles[index].arrow, -index))
    place = nearest(lens.pixels(*staging.handles[order, 0].T), position, _RING if is_exact else _REACH)
    if place is not None or is_exact:
        return None if place is None else order[place]
    for index, (handle, (at, origin)) in enumerate(zip(handles, staging.handles, strict=True)):
        along = lens.pixels(*np.linspace(origin, at, 60).T)
        if handle.origin and not handle.arrow and nearest(along, position) is not None:
            return index
    return None


def quiet_grips(lens: Lens, staging: Staging, taken: list[Room], has_hint: bool) -> Iterator[Mark]:
    """Small rings, which need no pointer, since a finger cannot hover. With a hint, the first is bold.

    The hint keeps off what is `taken`, and its pill is the only Panel.
    """
    accent, em = look.colour("accent"), look.em
    lines = [QLineF(lens.point(*origin), lens.point(*at)) for at, origin in staging.handles.tolist()]
    ringed = []
    for index, handle in list(enumerate(staging.scene.handles))[1 if has_hint else 0 :]:
        if handle.arrow:
            yield Line([lines[index].p1(), lines[index].p2()], pen(look.colour("accent", 0.35), em / 7))
        if handle.arrow or not (index and handle.origin):  # A further link is taken by the link itself.
            ringed.append(index)
    yield Markers(lens.pixels(*staging.handles[ringed, 0].T), "ring", accent, 0.36 * em)
    if not (has_hint and lens.sees(lines[0].p2())):
        return
    first, tip = staging.scene.handles[0], lines[0].p2()
    yield Circle(tip, 0.9 * em if first.arrow else 0.6 * em, look.colour("inset", 0.7), pen(accent, em / 8))
    if first.arrow and lines[0].length():
        lines[0].setLength(lines[0].length() + 0.6 * em)  # Its head then lies in the ring.
        yield from arrow(lines[0], em / 3.6, accent)
    placer = LabelPlacer(lens.clear, taken)
    for line in lines:
        placer.avoid(np.linspace(line.p1().toTuple(), line.p2().toTuple(), 20))
    placer.avoid(lens.pixels(*staging.visited[:2]))
    words = first.caption or (tr("Drag: {name}", name=first.label) if first.label else tr("Drag me"))
    for label in placer.beside(tip, 1.2 * em, f"  {words}  "):
        pill = label.box.adjusted(0, -em / 5, 0, em / 5)
        yield Panel(pill, look.faded("accent", 0.16), rounding=pill.height() / 2)
        yield Label(label.box, words, look.as_text("accent"), label.font)


def named_grips(lens: Lens, staging: Staging, active: int | None, taken: list[Room]) -> Iterator[Mark]:
    """With a faint copy of the start, which is what they move."""
    for shape in staging.bodies_at(staging.track.t_start):
        yield from shape_marks(shape, lens, Coat(look.colour(shape.style.colour, 0.45), is_flat=True))
    lines = [QLineF(lens.point(*origin), lens.point(*at)) for at, origin in staging.handles.tolist()]
    placer = LabelPlacer(lens.clear, taken, is_hasty=True)  # Its labels have a backing, as they may lie on a body.
    for handle, line in zip(staging.scene.handles, lines, strict=True):
        placer.keep_clear(line.p2(), 0.6 * look.em)
        if handle.arrow:
            yield from arrow(line, look.em / 5, look.colour("accent"))
        elif handle.origin:
            yield Line([line.p1(), line.p2()], pen(look.colour("accent"), 1.5, "dash"))
    for index, line in enumerate(lines):
        yield from grip(line.p2(), index == active)
    on_shapes = {rule.style.label for rule in staging.scene.shapes}
    for handle, line in zip(staging.scene.handles, lines, strict=True):
        if handle.label and handle.label not in on_shapes:
            yield from placer.beside(line.p2(), 0.9 * look.em, handle.label, "accent")
