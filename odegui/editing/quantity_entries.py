"""Change how a quantity is shown, in whichever table of the file describes it."""

from odegui.editing.draft import Draft
from odegui.model.language.syntax import family_of
from odegui.model.language.tokens import plain_name
from odegui.model.quantities import Quantity
from odegui.problem import Key


def entry_of(draft: Draft, name: str) -> Key:
    """Where its entry is, or would go. The members of a family share one, unless a member has its own."""
    for table, wanted in (("quantities", name), ("parameters", name), ("quantities", family_of(name))):
        for key in draft.get(table) or ():
            if plain_name(key) == wanted:
                return table, key
    return "quantities", family_of(name)


def restyle(draft: Draft, name: str, **changes: object) -> None:
    """None takes a key out."""
    key = entry_of(draft, name)
    entry = draft.get(*key)
    if isinstance(entry, dict):
        for part, value in changes.items():
            draft.set((*key, part), value)
        draft.set(key, draft.get(*key) or None)
    elif given := {part: value for part, value in changes.items() if value is not None}:
        draft.set(key, given if entry is None else {"value": entry, **given})


def relabel(draft: Draft, name: str, label: str, language: str) -> None:
    key = entry_of(draft, name)
    if label and isinstance(draft.get(*key), dict):
        draft.reword((*key, "label"), label, language)
    else:
        restyle(draft, name, label=label or None)


def is_conserved(draft: Draft, name: str) -> bool:
    return name in map(plain_name, draft.get("conserved") or ())


def set_conserved(draft: Draft, name: str, is_on: bool) -> None:
    others = [each for each in draft.get("conserved") or () if plain_name(each) != name]
    draft.set(("conserved",), [*others, name] if is_on else others or None)


def bar_of(draft: Draft, name: str) -> int | None:
    """Its place among the bars on the stage."""
    values = [plain_name(str(part["value"])) for part in draft.get("bars", "parts") or ()]
    return values.index(name) if name in values else None


def switch_bar(draft: Draft, quantity: Quantity) -> None:
    place, count = bar_of(draft, quantity.name), draft.count("bars", "parts")
    part = {"value": quantity.name, "label": quantity.label or quantity.symbol, "colour": quantity.colour}
    if place is not None:
        draft.set(("bars", "parts", place) if count > 1 else ("bars",), None)
    elif count:
        draft.append(("bars", "parts"), part)
    else:
        draft.set(("bars", "unit"), quantity.unit or None)
        draft.set(("bars", "parts"), [part])
