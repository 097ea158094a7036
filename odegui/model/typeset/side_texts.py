"""What the sheet shows besides the equations: forces, the guards of events, and the author's notes."""

import re
from collections.abc import Sequence

from odegui.model.format.schema import NoteTable
from odegui.model.language.phrases import Functions, functions_in, parse_condition, parse_expression
from odegui.model.language.syntax import FamilyMember, Name, Node, Statement, as_text
from odegui.model.language.tokens import plain_name, statements, with_minus_signs
from odegui.model.model import EventRule, Model
from odegui.problem import NOWHERE

FORCE = "𝒬"
_WORD = re.compile(r"[^\W\d]\w*['′″]*|[\d.]+|[^\s*]")
"""A name with its primes, a number or a sign. Spaces and the sign for times make no difference."""


def functions_of(model: Model) -> Functions:
    return functions_in([tokens for tokens, _ in statements(model.file.equations, NOWHERE)], model.quantities)


def forces_of(model: Model, functions: Functions) -> list[Statement]:
    values = {name: parse_expression(str(text), NOWHERE, functions).node for name, text in model.file.forces.items()}
    return [Statement(FamilyMember(FORCE, (Name(plain_name(name)),)), node, NOWHERE) for name, node in values.items()]


def guards_of(model: Model, rule: EventRule, functions: Functions) -> list[Node]:
    """Its `only_if`, and what `and` has joined to the equation in its `when`."""
    table = model.file.events[int(rule.place.key[1])]
    joined = () if table.when is None else parse_condition(str(table.when), NOWHERE, functions)[1]
    return [*joined, *([parse_expression(table.only_if, NOWHERE, functions).node] if table.only_if else ())]


def _words(text: str) -> list[str]:
    return [plain_name(word) for word in _WORD.findall(with_minus_signs(text))]


def statement_of(note: NoteTable, statements: Sequence[Statement]) -> Statement | None:
    """The first whose left side is what the note names, or else the first that begins so."""
    start = _words(re.sub(r"^force +(\S+)", rf"{FORCE}[\1]", note.under.replace("lagrangian", "ℒ")))
    whole = (each for each in statements if _words(as_text(each.left)) == start)
    begun = (x for x in statements if _words(f"{as_text(x.left)} = {as_text(x.right)}")[: len(start)] == start)
    return next(whole, None) or next(begun, None) if start else None
