"""The parts of a model's file that no longer fit its equations."""

from odegui.editing.draft import Draft
from odegui.editing.offer import listed
from odegui.loading import from_text
from odegui.problem import Key, Problem, tr
from odegui.progress import Report

_IN_THE_BOX = ("equations", "lagrangian", "forces", "inputs")
_ITEMISED = ("events", "graphs", "quantities", "parameters")
_NAMING_IN_LINEAR = (("linear", "point"), ("linear", "curves"), ("linear", "offset_sliders"))
_SCENE_LISTS = ("shapes", "handles", "include", "vectors")


def leftover(key: Key) -> Key:
    """The part of the file to take out, for a problem in what the editor does not ask for."""
    if key[0] == "scenes":
        return key[:4] if key[2:3] and key[2] in _SCENE_LISTS else key[:3]
    if key[0] == "presets":
        return key[:3] if key[2:3] == ("sweep",) else key  # A range must not stay without the name that it is for.
    return key[:2] if key[0] in _ITEMISED or key[:2] in _NAMING_IN_LINEAR else key[:1]


def what_would_go(text: str, table: str, language: str, report: Report) -> str:
    """A sentence on all that must be taken out before the file can be read. It is tried on a copy."""
    draft, parts = Draft(text), list[str]()
    while True:
        report(0)
        try:
            from_text(draft.text, table=table)
            break
        except Problem as problem:
            key = problem.place.key
            if not key or key[0] in _IN_THE_BOX or draft.get(*leftover(key)) is None:
                break
            parts.append(_in_words(draft, leftover(key), language))
            draft.set(leftover(key), None)
    return tr("Removing takes out: {parts}.", parts=listed(list(dict.fromkeys(parts)))) if parts else ""


def _in_words(draft: Draft, key: Key, language: str) -> str:
    if key[0] == "presets" and key[1:]:
        return tr("a setting of the step “{name}”", name=draft.words((*key[:2], "name"), language))
    if key[0] == "events" and key[1:]:
        name = draft.words((*key, "name"), language) or draft.get(*key, "when") or draft.get(*key, "every")
        return tr("the event “{name}”", name=name)
    if key[0] in ("quantities", "parameters") and key[1:]:
        return tr("the label, unit and range of {name}", name=key[1])
    parts = {"scenes": tr("a part of a scene"), "graphs": tr("a graph"), "data": tr("the measurements")}
    return parts.get(str(key[0]), tr("the setting “{name}”", name=".".join(map(str, key))))
