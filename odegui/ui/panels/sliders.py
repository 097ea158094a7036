"""The few fields that a presentation offers, and the menu that chooses them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton

from odegui.lab.fields.groups import all_fields, field_groups
from odegui.model.format.schema import MOST_SLIDERS
from odegui.problem import tr
from odegui.ui.panels.rows import Row, row_for
from odegui.ui.state.document import Document
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Card, across, add_switch, menu_button

_MOST_LISTED = 200


def _chosen(document: Document) -> tuple[str, ...]:
    return document.view.sliders_in(document.model)


def sliders_button(
    document: Document, role: str = "", chosen: Callable[[tuple[str, ...]], object] | None = None
) -> QToolButton:
    def switch(key: str, is_on: bool) -> None:
        """Past the limit, the oldest makes room."""
        known = all_fields(document.model)
        others = tuple(each for each in _chosen(document) if each != key and each in known)
        keys = (*others, key)[-MOST_SLIDERS:] if is_on else others
        document.look(replace(document.view, sliders=keys))
        if chosen:
            chosen(keys)

    def fill(menu: QMenu) -> None:
        for title, fields in field_groups(document.model).items():
            if fields:
                group = menu.addMenu(title)
                for field in fields[:_MOST_LISTED]:
                    add_switch(group, field.caption, field.key in _chosen(document), partial(switch, field.key))

    hint = tr("Choose up to {count} fields for the presentation", count=MOST_SLIDERS)
    return menu_button(tr("Sliders ▾"), fill, role, hint)


class SliderBar(Card):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._made_for: object = None
        self.rows: dict[str, Row[Any]] = {}
        self._row = across(gap=1.2, margin=0.25)
        self.setLayout(self._row)
        document.changed.connect(self.refresh)

    def refresh(self) -> None:
        document = self._document
        if (document.model, _chosen(document)) != self._made_for:
            self._made_for, fields = (document.model, _chosen(document)), all_fields(document.model)
            for row in self.rows.values():
                discard(row)
            self.rows = {key: row_for(document, fields[key], "wide") for key in _chosen(document) if key in fields}
            for row in self.rows.values():
                self._row.addWidget(row, 1)
            self.setVisible(bool(self.rows))
        for row in self.rows.values():
            row.refresh()
