"""The changes in mid-run on the timeline, and the menu that removes them."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QWidget

from odegui.arrays import Array
from odegui.numbers import short
from odegui.problem import tr
from odegui.setup.change_tables import change_in_words
from odegui.ui.plot.lens import Lens
from odegui.ui.plot.lines import distinct
from odegui.ui.plot.markers import Markers
from odegui.ui.state.document import Document
from odegui.ui.state.hands import remove_changes
from odegui.ui.widgets.controls import literal
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_HEIGHT = 0.17
"""They stand below the track, at this share of the timeline's height."""
_FEW = 12
"""More, as from steering, are small ticks."""


def change_pixels(document: Document, lens: Lens, moment: Moment) -> Array:
    times = document.setup.changes.times
    times = times[: moment.count(times)]
    is_untried = document.steered and len(times) == 1  # The hand has only taken the input over.
    return lens.pixels(times, np.full(len(times), np.nan if is_untried else _HEIGHT))


def change_markers(points: Array) -> Markers:
    shape, radius = ("up", 0.36) if len(points) <= _FEW else ("tick", 0.22)
    return Markers(points[distinct(points, 2)], shape, look.colour("purple"), radius * look.em)


def change_menu(parent: QWidget, document: Document, number: int) -> QMenu:
    menu, model, changes = QMenu(parent), document.model, document.setup.changes
    t = changes.times.item(number)
    when = f"t = {short(t, 5)} {model.file.time_unit}".strip()
    menu.addAction(literal(f"{when}:  {change_in_words(model, changes.at(t))}")).setEnabled(False)
    menu.addAction(tr("Remove this change") + "\tDel", partial(remove_changes, document, t))
    menu.addAction(tr("Remove the changes"), lambda: remove_changes(document))
    return menu
