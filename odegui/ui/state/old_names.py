"""Keep what a document had under a name that the equations have changed, until it is renamed or left behind."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from odegui.editing.draft import Draft
from odegui.editing.equation_text import text_of_model
from odegui.editing.renaming import Renaming, renaming_in
from odegui.model.format.schema import StateTable
from odegui.model.model import Model
from odegui.setup.setup import Setup
from odegui.setup.tables import TableData, table_of, with_what_fits
from odegui.setup.versions import have_same_laws
from odegui.ui.state.document import Document
from odegui.viewing.pins import restated_pins
from odegui.viewing.view_state import ViewState


class OldNames:
    def __init__(self) -> None:
        self._passed: Renaming | None = None
        """One that the model could be read without, so that the document has gone on. The next edit ends it."""
        self._accepted: tuple[Renaming, TableData] | None = None
        """With the table of the set-up that the renamed model gets."""

    @property
    def is_renaming(self) -> bool:
        return self._accepted is not None

    def offer(self, document: Document, draft: Draft, box: str, has_mistake: bool) -> Renaming | None:
        """Without a mistake, only if something would be lost."""
        found = None if self._accepted else renaming_in(box, self._before(document), draft.get("events"))
        if found is None or has_mistake:
            return found
        used = table_of(found.before) | document.now.as_table() | {"quantities": draft.idle_entries}
        loses_pins = not all(have_same_laws(pin.setup.model, document.model) for pin in document.now.pins)
        is_in_use = loses_pins or found.of(used) != used or _renamed_view(found, document.view) != document.view
        return found if found.is_whole and is_in_use else None

    def _before(self, document: Document) -> Setup:
        return self._passed.before if self._passed else document.setup

    def rename(self, renaming: Renaming, table: TableData) -> None:
        self._accepted = renaming, table

    def carrier(self, document: Document) -> Callable[[Model], Setup]:
        """What gives the renamed model its set-up, with the sliders that have moved since the old names went."""
        assert self._accepted is not None
        renaming, table = self._accepted
        moved = {key: x for key, x in document.setup.values.items() if renaming.before.values.get(key) != x}
        values = table["values"] | renaming.of({"values": moved})["values"]
        return partial(with_what_fits, table=table | {"values": values})

    def follow(self, document: Document, model: Model) -> dict[str, Any]:
        """Call this as the document gets a new version. Returns what is renamed in its state."""
        if self._accepted is None:
            found = renaming_in(text_of_model(model), self._before(document), model.source.written.get("events"))
            is_left_behind = found and self._passed and found.names == self._passed.names
            self._passed = found if found and found.is_whole and not is_left_behind else None
            return {}
        (renaming, _), self._accepted, self._passed = self._accepted, None, None
        old = renaming.before.model
        own = renaming.of({"values": dict(old.parameters)})["values"]
        retyped = {name: x for name, x in own.items() if model.parameters.get(name, x) != x}

        def restate(table: TableData) -> Setup:
            table = renaming.of(table)
            return with_what_fits(model, table | {"values": retyped | table.get("values", {})})

        pins = restated_pins(document.now.pins, old, restate)
        return {"view": _renamed_view(renaming, document.view), "pins": pins}


def _renamed_view(renaming: Renaming, view: ViewState) -> ViewState:
    named = {
        key: getattr(view, key) for key in ("graphs", "sliders", "steer", "hidden_events", "filled", "choices", "plots")
    }
    renamed = renaming.of(msgspec.to_builtins({**named, **view.tables}))
    table, tables = msgspec.convert(renamed, StateTable), {key: renamed[key] for key in view.tables}
    return replace(view, tables=tables, **{key: getattr(table, key) for key in named})
