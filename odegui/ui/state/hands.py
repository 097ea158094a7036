"""What a hand does to a document: it sets a field, or changes the run at the present time."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from odegui.model.format.schema import StateTable
from odegui.model.runtime.changes import NO_CHANGES
from odegui.setup import by_hand
from odegui.setup.change_tables import acting_in_mid_run
from odegui.setup.field_kinds import Field
from odegui.setup.setup import Setup
from odegui.ui.state.document import Document


def time_of_change(document: Document) -> float:
    """That of a change which is made now."""
    return by_hand.time_of_change(document.setup, document.present, (document.run or document.setup).t_end)


def _acts_from_now(document: Document, field: Field) -> bool:
    can_change = document.view.from_now_on and field.key in acting_in_mid_run(document.model)
    return can_change and time_of_change(document) > document.model.t_start


def read_field(document: Document, field: Field) -> Any:
    if _acts_from_now(document, field):
        return field.read(document.setup.as_at(document.present))
    return field.read(document.view if field.is_of_view else document.setup)


def write_field(document: Document, field: Field, value: object) -> None:
    key = field.key
    if _acts_from_now(document, field):
        _change(document, key, time_of_change(document), lambda setup: {key: field.write(setup, value).values[key]})
    elif field.is_of_view:
        document.edit_view(key, lambda view: field.write(view, value))
    else:
        document.edit(key, lambda setup: field.write(setup, value), quietly=document.dragging)


def change_run(document: Document, t: float, values: Mapping[str, float]) -> None:
    _change(document, "changes", t, lambda _: values)


def _change(document: Document, field: str, t: float, values: Callable[[Setup], Mapping[str, float]]) -> None:
    document.change_made.emit(by_hand.time_showing(document.setup, t))
    document.edit(field, lambda setup: by_hand.changed_by_hand(setup, t, values(setup)), quietly=document.dragging)


def remove_changes(document: Document, t: float | None = None) -> None:
    """The one at that time, or else all, and any pushes too."""
    now, setup = document.now, document.setup
    if t is None and setup.linear.pushes:
        setup = setup.with_push(pushes=())
    left = NO_CHANGES if t is None else setup.changes.without(t, t)
    if now.view.keeps_going:
        fewer = replace(setup, changes=left)
    else:
        fewer = by_hand.with_fewer_changes(setup, left, now.lesson_start.with_table(now.last_preset or StateTable()))
    document.edit("changes", lambda _: fewer)
