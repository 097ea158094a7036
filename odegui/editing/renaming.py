"""Notice that a name has been changed in the editor's box, and let all that used the old name follow."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from odegui.editing.draft import Draft
from odegui.editing.equation_text import EquationText, text_of_model
from odegui.editing.given_values import given_values
from odegui.editing.names import OF_EVENT, Names, named_tokens, renamed_data, renamed_file, renamed_text
from odegui.editing.offer import listed
from odegui.editing.slider_values import SliderValues
from odegui.model.language.syntax import RESERVED
from odegui.model.model import Model
from odegui.model.reading.event_rules import event_keys
from odegui.problem import tr
from odegui.setup.setup import Setup
from odegui.setup.tables import TableData, table_of

_WORDS = RESERVED | {"lagrangian", "force", "input", "for", "in", "sum"}
_LEAST_KEPT = 2 / 3
"""Of the box's tokens. With fewer left, it holds another model and not the same one under other names."""
_MOST_COMPARED = 2000
"""Tokens. Aligning more would be felt while typing."""


@dataclass(frozen=True)
class Renaming:
    names: Names
    before: Setup
    """The last set-up of the model that had the old names."""
    is_whole: bool
    """Whether the old names have left the box altogether."""

    @property
    def label(self) -> str:
        changes = [f"{old.removeprefix(OF_EVENT)} → {new}" for old, new in self.names.items()]
        return tr("Rename {names} everywhere", names=listed(changes))

    def of(self, table: TableData) -> TableData:
        """A set-up's or a view's table with the new names."""
        return dict(renamed_data(table, self._with_derived, ("current",)))

    @property
    def _with_derived(self) -> Names:
        """What an arm's path gives is named after its joints and torques, and a block's states after its output."""
        model, derived = self.before.model, dict[str, str]()
        of_path = (*model.path.joints, *(model.path.acting or ())) if model.path else ()
        for old, new in self.names.items():
            own = [state for state, owner in model.blocks.items() if owner == old]
            own += [f"{old}_path", f"{old}_extra"] if old in of_path else []
            derived |= {name: new + name.removeprefix(old) for name in own}
        return {**derived, **self.names}

    def write_to(self, draft: Draft, box: str) -> TableData:
        """Returns the table of the set-up `before`, with the new names, and without the values that were retyped."""
        names, old_text = self._with_derived, text_of_model(self.before.model)
        sliders = SliderValues()
        sliders.shown(old_text, self.before)
        sliders.rename(lambda name: renamed_text(name, names))
        text = sliders.written(renamed_text(box, names))  # A slider's value must not become the model's own.
        draft.restore(renamed_file(draft.text, names))
        draft.idle_entries |= renamed_data(draft.idle_entries, names, ("quantities",))
        EquationText(text).write_to(draft)
        was, now = _given(renamed_text(old_text, names)), _given(text)
        table = self.of(table_of(self.before))
        kept = {key: x for key, x in table.get("values", {}).items() if was.get(key) == now.get(key)}
        return table | {"values": kept}


def _given(text: str) -> dict[str, str]:
    return {each.name: text[slice(*each.span)] for each in given_values(text)}


def renaming_in(box: str, before: Setup, events: Sequence[TableData] | None = None) -> Renaming | None:
    """Names that the model did not have, where the box, or the tables of its `events`, had other names `before`."""
    names, is_whole = _in_the_box(box, before.model)
    old, new = event_keys(before.model.source.written.get("events", ())), event_keys(events or ())
    if len(old) == len(new):
        names |= {OF_EVENT + a: b for a, b in zip(old, new, strict=True) if a not in new and b not in old}
    return Renaming(names, before, is_whole) if names else None


def _in_the_box(box: str, model: Model) -> tuple[dict[str, str], bool]:
    """With whether the old names have left it."""
    if box == text_of_model(model):
        return {}, True
    old, new = ([token.text for token in named_tokens(text)] for text in (text_of_model(model), box))
    had, has = _names(old) | _names_elsewhere(model), _names(new)
    if not (fresh := has - had):
        return {}, True
    gone = _names(old) - has
    pairs = {(a, b) for a, b in _replacements(old, new) if b in fresh and a in had}
    if not pairs and len(gone) == len(fresh) == 1:
        pairs = set(zip(gone, fresh, strict=True))
    uses, defined = Counter(name for pair in pairs for name in pair), {*_given(box)}
    names = {a: b for a, b in sorted(pairs) if uses[a] == uses[b] == 1 and not {a, b} <= defined}
    names = {a: b for a, b in names.items() if not (a in model.file.parameters and b in defined)}
    kept = Counter(names.get(each, each) for each in old) & Counter(new)
    return (names, names.keys() <= gone) if kept.total() >= _LEAST_KEPT * len(old) else ({}, True)


def _names(tokens: list[str]) -> set[str]:
    return {each for each in tokens if each.isidentifier()} - _WORDS


def _names_elsewhere(model: Model) -> set[str]:
    """Those of its tables, and the indices and free names of its events and shapes."""
    parts = [*model.file.events, *(each for scene in model.file.scenes for each in (*scene.shapes, *scene.handles))]
    local = " ".join(getattr(each, key, None) or "" for each in parts for key in ("loops", "over"))
    return {*model.quantities, *re.findall(r"\w+", local)}


def _replacements(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    """The tokens that stand in each other's places."""
    in_step = list(zip(old, new, strict=False))
    if len(old) == len(new) and all(a == b or (a.isidentifier() and b.isidentifier()) for a, b in in_step):
        return in_step
    if max(len(old), len(new)) > _MOST_COMPARED:
        return []
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    swaps = [(old[a:b], new[c:d]) for kind, a, b, c, d in blocks if kind == "replace" and b - a == d - c]
    return [pair for ones, others in swaps for pair in zip(ones, others, strict=True)]
