"""The fields of the options that have a look."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.options.declaring import FieldLook, Options
from odegui.options.kinds import Numeric, OneOf, ValueKind
from odegui.problem import NOWHERE
from odegui.setup.field_kinds import ChoiceField, Field, NumberField, SwitchField
from odegui.setup.setup import Setup
from odegui.tools.options import ToolOptions
from odegui.viewing.view_state import ViewState

Read = Callable[[Any], Any]
Write = Callable[[Any, Any], Any]


def unnamed(name: str) -> str:
    """A refusal stands beside its field, and needs no name."""
    return ""


def _field(key: str, kind: ValueKind, look: FieldLook, read: Read, write: Write) -> Field:
    if isinstance(kind, OneOf):
        return ChoiceField(key, look.caption, read, write, dict(zip(kind.words, look.titles, strict=True)))
    if not isinstance(kind, Numeric):
        return SwitchField(key, look.caption, read, write)

    def shown(holder: object) -> Any:
        return 100 * read(holder) if kind.is_share else read(holder)

    def typed(holder: object, text: str) -> Any:
        text = "" if text.strip().lower() == look.placeholder else text
        return write(holder, read_number(text, NOWHERE) / 100 if kind.is_share else text)

    return NumberField(
        key, look.caption, shown, typed, look.unit, look.span, kind.is_whole, look.placeholder, look.logarithmic
    )


def _fields(
    kind: type[Options], model: Model, group: str, read: Callable[[str, Any], Any], write: Callable[..., Any]
) -> list[Field]:
    fields = []
    for name, option in kind.declared().items():
        if option.look:
            look, key = option.look(model), f"{group} {name}".strip()
            field = _field(key, option.kind, look, partial(read, name), partial(write, name))
            fields.append(replace(field, pages=look.pages))
    return fields


def setup_fields(part: str, model: Model, group: str = "") -> list[Field]:
    """For the options that a set-up holds as that `part`. Their keys begin with the `group`."""

    def write(name: str, setup: Setup, value: object) -> Setup:
        return replace(setup, **{part: getattr(setup, part).changed(setup.model, {name: value}, unnamed)})

    kind = type(getattr(Setup.standard(model), part))
    return _fields(kind, model, group, lambda name, setup: getattr(getattr(setup, part), name), write)


def data_fields(model: Model) -> list[Field]:
    return setup_fields("data", model, group="data") if model.file.data else []


def tool_fields(kind: type[ToolOptions], model: Model) -> list[Field]:
    def write(name: str, view: ViewState, value: object) -> ViewState:
        return kind.choose(model, view, {name: value}, unnamed)

    group = kind.table_name or kind.view_name
    fields = _fields(kind, model, group, lambda name, view: getattr(kind.of(model, view), name), write)
    return [replace(each, is_of_view=True) for each in fields]
