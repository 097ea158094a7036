"""The few fields that a presentation offers, and the menu that chooses them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QBoxLayout, QMenu, QWidget

from odegui.model.format.schema import MOST_SLIDERS
from odegui.problem import tr
from odegui.setup.change_tables import acting_in_mid_run
from odegui.setup.field_kinds import Field, NumberField
from odegui.tools.fields import all_fields, field_groups
from odegui.tools.plant.options import PlantOptions
from odegui.ui.panels.rows import NumberRow, Row, row_for
from odegui.ui.state.document import Document
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.backdrop import PRESENTED_TYPE
from odegui.ui.widgets.controls import across, add_switch, fit_font, literal
from odegui.ui.widgets.theme import look

_MOST_LISTED = 200
_GAP, _CAPTION_HEIGHT = 1.0, 1.85
"""In ems."""
_NARROW = 13
"""In fewer ems than these, a name has too little room beside its number."""


def _chosen(document: Document) -> tuple[str, ...]:
    return document.view.sliders_in(document.model)


def fill_sliders_menu(
    document: Document, menu: QMenu, choose: Callable[[tuple[str, ...]], object] | None = None
) -> None:
    """`choose` stands in for showing the new sliders."""
    known = all_fields(document.model)
    chosen = [key for key in _chosen(document) if key in known]

    def switch(key: str, is_on: bool) -> None:
        others = tuple(each for each in chosen if each != key)
        keys = (*others, key)[-MOST_SLIDERS:] if is_on else others
        (choose or document.show_sliders)(keys)

    if len(chosen) == MOST_SLIDERS:
        note = tr("Another takes the place of {name}", name=known[chosen[0]].caption)
        menu.addAction(literal(note)).setEnabled(False)
    for title, fields in field_groups(document.model, document.view).items():
        if fields:
            group = menu.addMenu(title)
            for field in fields[:_MOST_LISTED]:
                add_switch(group, field.caption, field.key in chosen, partial(switch, field.key))


class _PresentedNumber(NumberRow):
    def __init__(self, document: Document, field: NumberField) -> None:
        super().__init__(document, field, "wide")
        column = self.layout()
        assert isinstance(column, QBoxLayout)
        self._upper, self._lower = column.findChildren(QBoxLayout)[0], across(gap=0.3)
        self._upper.setStretch(self._upper.count() - 1, 0)
        column.removeWidget(self.slider)
        column.insertLayout(1, self._lower)
        self._lower.addWidget(self.slider, 1)
        column.setSpacing(0)
        self.message.setFixedHeight(0)  # The page has more room for it.
        self.caption.setWordWrap(True)

    def fit_into(self, width: int) -> None:
        """In a narrow row the number goes beside the slider, and the unit joins the name."""
        field, is_narrow = self.field, width < look.px(_NARROW)
        for line in (self._upper, self._lower):
            line.removeWidget(self.text)
        (self._lower if is_narrow else self._upper).insertWidget(1, self.text)
        self.text.setFixedWidth(look.px(3.4 if is_narrow else 4.2))
        self._unit.setVisible(bool(field.unit) and not is_narrow)
        caption = f"{field.caption} ({field.unit})" if is_narrow and field.unit else field.caption
        is_from_now = self.document.view.from_now_on and field.key in acting_in_mid_run(self.document.model)
        self.caption.setText(tr("{name}, from now on", name=caption) if is_from_now else caption)
        unit = QFontMetrics(look.font(PRESENTED_TYPE)).horizontalAdvance(field.unit)
        beside = 0 if is_narrow else self.text.maximumWidth() + unit + look.px(0.7)
        room = QSize(max(width - beside, 1), look.px(_CAPTION_HEIGHT))
        for words in (self.caption, self._unit):
            words.setFixedHeight(room.height())
        fit_font(self.caption, room, PRESENTED_TYPE)
        self._upper.setStretchFactor(self.caption, 1)
        self._forget_shown()
        self.refresh()


def _row_for(document: Document, field: Field) -> Row[Any]:
    if isinstance(field, NumberField):
        return _PresentedNumber(document, field)
    row = row_for(document, field)
    if isinstance(line := row.layout(), QBoxLayout):
        line.setDirection(QBoxLayout.Direction.TopToBottom)
        line.setSpacing(0)
    return row


class SliderBar(QWidget):
    rows_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._made_for: object = None
        self.rows: dict[str, Row[Any]] = {}
        self._row = across(gap=_GAP)
        self.setLayout(self._row)
        document.readable.connect(self.refresh)

    def set_width(self, width: int) -> None:
        """The rows share it equally."""
        self.setFixedWidth(max(width, 0))
        each = (width + look.px(_GAP)) // max(len(self.rows), 1) - look.px(_GAP)
        for row in self.rows.values():
            row.setFixedWidth(max(each, 0))
            if isinstance(row, _PresentedNumber):
                row.fit_into(each)

    def refresh(self) -> None:
        document = self._document
        made_for = (
            document.model,
            _chosen(document),
            document.options(PlantOptions).shown_input,
            document.view.from_now_on,
        )
        if made_for != self._made_for:
            self._made_for, fields = made_for, all_fields(document.model, document.view)
            discard(*self.rows.values())
            self.rows = {key: _row_for(document, fields[key]) for key in _chosen(document) if key in fields}
            for row in self.rows.values():
                self._row.addWidget(row, 1)
            self.setVisible(bool(self.rows))
            self.rows_changed.emit()
        for row in self.rows.values():
            row.refresh()
