"""What one click could do about the editor's box."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from odegui.editing.draft import Draft
from odegui.editing.quantity_entries import restyle

_MOST_NAMED = 6
_IMPLIES_SECONDS = re.compile(r"\b(s|N|J|W|Hz)(?![a-zA-Z])")
_PER_TIME = re.compile(r"/ *(sec|ms|min|h|hr|hour|day|week|year|yr)(?![a-zA-Z])")


@dataclass(frozen=True)
class Offer:
    label: str
    text: str
    """The whole box, mended."""
    why: str = ""
    units: Mapping[str, str] = field(default_factory=dict)
    """Those that were taken out of the text, by the names that they belong to."""
    is_likely: bool = True
    """Whether it may be taken together with others, without a click of its own."""
    says_it_all: bool = False
    """Whether the reader's own complaint would only mislead beside `why`."""
    t_end: str | None = None
    """The end time, if that was taken out of the text."""

    def write_to(self, draft: Draft) -> None:
        """Give the draft what was taken out of the text. Call this once it has the mended text."""
        if self.t_end:
            draft.set(("t_end",), self.t_end)
        for name, unit in self.units.items():
            restyle(draft, name, unit=unit)
        units = " ".join(self.units.values())
        implied = ["s"] if _IMPLIES_SECONDS.search(units) else _PER_TIME.findall(units)
        if implied and not draft.get("time_unit"):
            draft.set(("time_unit",), implied[0])


def listed(names: list[str], between: str = ", ") -> str:
    return between.join(names[:_MOST_NAMED]) + (" …" if len(names) > _MOST_NAMED else "")
