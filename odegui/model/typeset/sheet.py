"""The page of a model's equations, as paragraphs of MathML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from xml.sax.saxutils import escape

from odegui.model.format.schema import NoteTable
from odegui.model.language.syntax import Name, Node, Number, Statement, family_of
from odegui.model.model import EventRule, Model
from odegui.model.typeset.mass_form import MassForm, second_order_form
from odegui.model.typeset.mathml import (
    THIN,
    Typesetter,
    bold,
    fenced,
    functions_of_matrices,
    listed,
    matrix,
    operator,
    row,
)
from odegui.model.typeset.side_texts import forces_of, functions_of, guards_of, statement_of
from odegui.problem import tr

MOST_ROWS = 10
"""Of a mass matrix that is written out."""
_MOST_LINES, _MOST_PIECES = 40, 40
_Notes = Sequence[tuple[NoteTable, Statement | None]]


@dataclass(frozen=True)
class Paragraph:
    heading: str
    lines: list[list[str]]
    """Each in pieces, between which it may be broken."""
    omitted: int = 0
    mass_rows: Sequence[int] = ()
    """The rows and columns of M whose numbers belong after it."""
    notes: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The author's, by the place of the line that they stand under."""
    strays: Sequence[str] = ()
    """Notes that stand under no line."""


def sheet(model: Model, form: MassForm | None, ones: frozenset[str] = frozenset()) -> list[Paragraph]:
    """The names in `ones` stand for 1, and are left out."""
    typesetter = Typesetter(model.quantities, ones, [*model.shapes, *functions_of_matrices(model.statements)])

    def written(heading: str, statements: list[Statement]) -> Paragraph:
        lines = [_shortened(typesetter.statement(each)) for each in statements[:_MOST_LINES]]
        return Paragraph(heading, lines, max(0, len(statements) - _MOST_LINES), notes=_under(statements, notes))

    typed = [each.statement.written or each.statement for each in model.dynamics.equations if each.statement]
    equations = sorted({id(each): each for each in typed}.values(), key=lambda each: each.place.line or 0)
    definitions = [each for each in model.statements if all(each is not other for other in equations)]
    form = None if model.blocks else form  # It would show the inside of each block.
    events = list({rule.place: rule for rule in reversed(model.events)}.values())[::-1]
    lagrangian = [Statement(Name("ℒ"), model.lagrangian, model.source.place())] if model.lagrangian else []
    functions = functions_of(model)
    forces = forces_of(model, functions)
    resets = [rule.assignments for rule in events[:_MOST_LINES]]
    groups = lagrangian, forces, equations, model.statements, *resets
    shown = [each for group in groups for each in group[:_MOST_LINES]]
    notes = [(note, statement_of(note, shown)) for note in model.file.equation_notes]
    strays = [f"{note.under}: {note.caption}" for note, statement in notes if statement is None]
    has_clash = not {"M", "q", "f"}.isdisjoint(model.shapes)  # The first-order form has those letters for itself.
    paragraphs = [
        written(tr("Lagrangian"), lagrangian),
        written(tr("Generalised forces"), forces),
        written(tr("From one step to the next") if model.is_map else tr("Equations of motion"), equations),
        *(_event(typesetter, rule, guards_of(model, rule, functions), notes) for rule in events[:_MOST_LINES]),
        *(_second_order(typesetter, model, form) if form else ()),
        *(_mass_form(typesetter, model, form) if form and not has_clash else ()),
        written(tr("Definitions"), definitions if model.blocks else list(model.statements)),
        Paragraph(tr("Notes whose equation was not found"), [], strays=strays),
    ]
    return [paragraph for paragraph in paragraphs if paragraph.lines or paragraph.strays]


def _under(statements: Sequence[Statement], notes: _Notes, first: int = 0) -> dict[int, list[str]]:
    """`first` is the place of the first statement's line."""
    return {
        place: captions
        for place, statement in enumerate(statements[:_MOST_LINES], first)
        if (captions := [note.caption for note, owner in notes if owner is statement])
    }


def _shortened(pieces: list[str]) -> list[str]:
    return pieces if len(pieces) <= _MOST_PIECES else [*pieces[:_MOST_PIECES], operator("…")]


def _event(typesetter: Typesetter, rule: EventRule, guards: list[Node], notes: _Notes) -> Paragraph:
    rule = replace(rule, name=family_of(rule.name)) if rule.loops else rule
    if rule.function is None:
        heading, condition = tr("Event “{name}”, at the period", name=rule.name), typesetter.terms(rule.condition)
    else:
        is_comparison = rule.true_at_zero is not None
        heading = {
            0: tr("Event “{name}”, when", name=rule.name),
            1: tr("Event “{name}”, when this is reached from below", name=rule.name),
            -1: tr("Event “{name}”, when this is reached from above", name=rule.name),
        }[0 if is_comparison else rule.direction]
        zero = Number(0, "0")
        condition = typesetter.terms(rule.condition) if is_comparison else typesetter.equation(rule.condition, zero)
    resets = [typesetter.statement(each, "←") for each in rule.assignments[:_MOST_LINES]]
    words = escape(tr("only if"))
    provided = f'<mtext>{words}</mtext><mspace width="0.5em"/>'
    tests = [[row(provided, typesetter.node(each))] for each in guards]
    lines = [_shortened(line) for line in ([*condition, *typesetter.ranges(rule.loops)], *tests, *resets)]
    return Paragraph(heading, lines, notes=_under(rule.assignments, notes, first=1 + len(tests)))


def _second_order(typesetter: Typesetter, model: Model, form: MassForm) -> list[Paragraph]:
    second = second_order_form(model, form)
    if second is None or len(second.rows) < 2:
        return []

    def column(nodes: Sequence[Node]) -> str:
        return matrix([[typesetter.node(node)] for node in nodes])

    mass = matrix([[typesetter.node(entry) for entry in cells] for cells in second.matrix])
    pieces = [row(mass, THIN, column([form.unknowns[index] for index in second.rows]))]
    if second.rest:
        pieces.append(row(operator("+"), column(second.rest)))
    pieces.append(row(operator("="), column(second.drive)))
    return [Paragraph(tr("The mass matrix M times the accelerations"), [pieces], mass_rows=second.rows)]


def _mass_form(typesetter: Typesetter, model: Model, form: MassForm) -> list[Paragraph]:
    def is_(letter: str, value: str) -> list[str]:
        return [row(bold(letter), operator("="), value)]

    of_t_and_q = fenced(listed(["<mi>t</mi>", bold("q")]))
    solved_for = [typesetter.node(name) for name in form.unknowns[len(model.states) :]]
    rates = row(bold("q"), "<mtext>′</mtext>")
    unknowns = fenced(listed([rates, *solved_for])) if solved_for else rates
    states = [typesetter.node(Name(state.name, state.order)) for state in model.dynamics.states]
    law = row(bold("M"), of_t_and_q, THIN, unknowns, operator("="), bold("f"), of_t_and_q, "<mtext>,</mtext>")
    lines = [[law, row('<mspace width="0.8em"/>', *is_("q", fenced(listed(states))))]]
    if form.written is None:
        return [Paragraph(tr("As a first-order system"), lines, mass_rows=range(len(form.matrix)))]
    entries, forces = form.written
    lines.append(is_("M", matrix([[typesetter.node(entry) for entry in cells] for cells in entries])))
    right = is_("f", matrix([[typesetter.node(force)] for force in forces]))
    return [Paragraph(tr("As a first-order system"), lines, mass_rows=range(len(form.matrix))), Paragraph("", [right])]
