"""A set of options is a frozen dataclass. Each field says where it can be given, and what it is called there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self, TypedDict, TypeVar, Unpack

import msgspec

from odegui.model.format.schema import Range
from odegui.model.format.source import unknown_key
from odegui.model.model import Model
from odegui.options.kinds import ValueKind
from odegui.problem import Place, Problem

Value = TypeVar("Value")


@dataclass(frozen=True)
class FieldLook:
    """How the window shows an option."""

    caption: str
    unit: str = ""
    span: Range | None = None
    """The range of its slider, if it has one."""
    logarithmic: bool = False
    placeholder: str = ""
    """What an empty box means."""
    titles: tuple[str, ...] = ()
    """For the words of a `OneOf`."""
    pages: tuple[str, ...] = ()
    """The pages of its view on which it is shown, if not on all."""


@dataclass(frozen=True)
class Option:
    kind: ValueKind
    key: str = ""
    """In the file's table for these options, such as [sweep]."""
    choice: str = ""
    """In the file's `choices` for their view."""
    look: Callable[[Model], FieldLook] | None = None
    flag: str = ""
    """With what follows it, as in "--runs N". Python then takes the field's name as a keyword."""
    help: str = ""
    is_required: bool = False
    is_keyword: bool = True

    def read(self, given: object, model: Model, called: str) -> Any:
        """`called` is its name where it was given. A refusal begins with that."""
        try:
            return self.kind.read(given, model)
        except Problem as problem:
            if problem.place.file:
                raise
            where = f"{called} {problem.place.field or ''}".strip()
            raise Problem(f"{where}: {problem.message}" if called else problem.message, Place(field=self.key)) from None


class _Places(TypedDict, total=False):
    key: str
    choice: str
    look: Callable[[Model], FieldLook]
    flag: str
    help: str
    is_required: bool
    is_keyword: bool


def option(default: Value, kind: ValueKind, **places: Unpack[_Places]) -> Value:
    return field(default_factory=lambda: default, metadata={"option": Option(kind, **places)})


@dataclass(frozen=True)
class Options:
    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        """By the names of their fields."""
        return {each.name: each.metadata["option"] for each in fields(cls) if "option" in each.metadata}

    def changed(self, model: Model, given: Mapping[str, object], called: Callable[[str], str] = str) -> Self:
        """None leaves an option as it is. `called` gives a field's name as the user knows it."""
        changes = {}
        for name, value in given.items():
            if value is not None:
                new = self.declared()[name].read(value, model, called(name))
                changes[name] = {**getattr(self, name), **new} if isinstance(new, dict) else new
        return replace(self, **changes).checked(model)

    def checked(self, model: Model) -> Self:
        """For the rules that no single kind holds."""
        return self

    def with_table(self, model: Model, table: Mapping[str, object]) -> Self:
        """A refusal has the key at fault for its field."""
        names = {each.key: name for name, each in self.declared().items() if each.key}
        if unknown := [key for key in table if key not in names]:
            raise Problem(unknown_key(unknown[0], names, is_in_a_table=True), Place(field=unknown[0]))
        given = {names[key]: value for key, value in table.items()}
        return self.changed(model, given, lambda name: self.declared()[name].key)

    def as_table(self, usual: Self) -> dict[str, Any]:
        """What `with_table` needs, to make these options of the `usual` ones."""
        keys = {each.key: name for name, each in self.declared().items() if each.key}
        table = {key: getattr(self, name) for key, name in keys.items() if getattr(self, name) != getattr(usual, name)}
        return {key: "" if value is None else msgspec.to_builtins(value) for key, value in table.items()}
