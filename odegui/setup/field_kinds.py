"""The kinds of field: a number, a vector, a choice and a switch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from odegui.model.format.schema import Range
from odegui.setup.setup import Setup

OFFSET = "offset "
"""With a state's name after it, the key of its offset."""


@dataclass(frozen=True)
class Field:
    """Two fields are equal if they look the same, so that a row of the form can outlast an edit of the model."""

    key: str
    caption: str
    read: Callable[[Any], Any] = field(compare=False)
    write: Callable[[Any, Any], Any] = field(compare=False)
    applies: Callable[[Setup], bool] = field(compare=False, default=lambda setup: True, kw_only=True)
    """Whether it has any effect in that set-up."""
    is_of_view: bool = field(default=False, kw_only=True)
    """Whether it reads and writes the view state, and not the set-up."""
    pages: tuple[str, ...] = field(default=(), kw_only=True)

    def is_on(self, page: object) -> bool:
        return not self.pages or page in self.pages


@dataclass(frozen=True)
class NumberField(Field):
    """It reads a number or None, and writes the text that was typed."""

    unit: str = ""
    span: Range | None = None
    """The range of its slider, if it has one."""
    whole: bool = False
    placeholder: str = ""
    logarithmic: bool = False
    is_start: bool = False
    """Until it is set, a start follows the parameters, so only the run knows its value."""
    quantity: str = ""
    """The name of the model's quantity that it sets, if any."""
    axis: str = ""
    """What it is called within its vector, such as x, or 12 in a matrix."""


@dataclass(frozen=True)
class ComponentsField(Field):
    """The components of a vector or a matrix. Each is read and written by itself."""

    parts: tuple[NumberField, ...]
    columns: int


@dataclass(frozen=True)
class ChoiceField(Field):
    options: Mapping[Any, str]
    """The name of each value."""


@dataclass(frozen=True)
class SwitchField(Field):
    """It is on or off."""


class Folded(list[Field]):
    """Fields that the form keeps folded away until they are asked for."""
