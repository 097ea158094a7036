"""The page of a model's equations, as paragraphs of MathML."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from odegui.model.language.syntax import Name, Node, Number, Statement, family_of
from odegui.model.model import EventRule, Model
from odegui.model.typeset.mass_form import MassForm, second_order_form
from odegui.model.typeset.mathml import THIN, Typesetter, fenced, listed, matrix, operator, row
from odegui.problem import tr

MOST_ROWS = 10
"""Of a mass matrix that is written out."""
_MOST_LINES, _MOST_PIECES = 40, 40


@dataclass(frozen=True)
class Paragraph:
    heading: str
    lines: list[list[str]]
    """Each in pieces, between which it may be broken."""
    omitted: int = 0
    mass_rows: Sequence[int] = ()
    """The rows and columns of M whose numbers belong after it."""


def sheet(model: Model, form: MassForm | None) -> list[Paragraph]:
    typesetter = Typesetter(model.quantities)

    def written(heading: str, statements: list[Statement]) -> Paragraph:
        lines = [_shortened(typesetter.statement(each)) for each in statements[:_MOST_LINES]]
        return Paragraph(heading, lines, max(0, len(statements) - _MOST_LINES))

    typed = [each.statement.written or each.statement for each in model.dynamics.equations if each.statement]
    equations = list({id(each): each for each in typed}.values())
    events = list({rule.place: rule for rule in reversed(model.events)}.values())[::-1]
    lagrangian = [Statement(Name("ℒ"), model.lagrangian, model.source.place())] if model.lagrangian else []
    paragraphs = [
        written(tr("Lagrangian"), lagrangian),
        written(tr("Equations of motion"), sorted(equations, key=lambda each: each.place.line or 0)),
        *(_event(typesetter, rule) for rule in events[:_MOST_LINES]),
        *(_second_order(typesetter, model, form) if form else ()),
        *(_mass_form(typesetter, model, form) if form else ()),
        written(tr("Definitions"), list(model.statements)),
    ]
    return [paragraph for paragraph in paragraphs if paragraph.lines]


def _shortened(pieces: list[str]) -> list[str]:
    return pieces if len(pieces) <= _MOST_PIECES else [*pieces[:_MOST_PIECES], operator("…")]


def _event(typesetter: Typesetter, rule: EventRule) -> Paragraph:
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
        condition = (
            typesetter.terms(rule.condition) if is_comparison else typesetter.equation(rule.condition, Number(0, "0"))
        )
    resets = [typesetter.statement(each, "←") for each in rule.assignments[:_MOST_LINES]]
    return Paragraph(heading, [_shortened(line) for line in ([*condition, *typesetter.ranges(rule.loops)], *resets)])


def _second_order(typesetter: Typesetter, model: Model, form: MassForm) -> list[Paragraph]:
    second = second_order_form(model, form)
    if second is None or len(second.rows) < 2:
        return []

    def column(nodes: Sequence[Node]) -> str:
        return matrix([[typesetter.node(node)] for node in nodes])

    mass = matrix([[typesetter.node(entry) for entry in cells] for cells in second.matrix])
    pieces = [row(mass, column([form.unknowns[index] for index in second.rows]))]
    pieces += [row(operator("+"), column(second.rest))] if second.rest else []
    pieces.append(row(operator("="), column(second.drive)))
    return [Paragraph(tr("The mass matrix M times the accelerations"), [pieces], mass_rows=second.rows)]


def _mass_form(typesetter: Typesetter, model: Model, form: MassForm) -> list[Paragraph]:
    def is_(letter: str, value: str) -> list[str]:
        return [row(f"<mi>{letter}</mi>", operator("="), value)]

    of_t_and_q = fenced(listed(["<mi>t</mi>", "<mi>q</mi>"]))
    solved_for = [typesetter.node(name) for name in form.unknowns[len(model.states) :]]
    rates = row("<mi>q</mi><mtext>′</mtext>")
    unknowns = fenced(listed([rates, *solved_for])) if solved_for else rates
    states = [typesetter.node(Name(state.name, state.order)) for state in model.dynamics.states]
    lines = [
        [
            row(
                "<mi>M</mi>",
                of_t_and_q,
                THIN,
                unknowns,
                operator("="),
                "<mi>f</mi>",
                of_t_and_q,
                "<mtext>,</mtext>",
            ),
            row('<mspace width="0.8em"/>', *is_("q", fenced(listed(states)))),
        ]
    ]
    if form.written is None:
        return [Paragraph(tr("As a first-order system"), lines, mass_rows=range(len(form.matrix)))]
    entries, forces = form.written
    lines.append(is_("M", matrix([[typesetter.node(entry) for entry in cells] for cells in entries])))
    right = is_("f", matrix([[typesetter.node(force)] for force in forces]))
    return [Paragraph(tr("As a first-order system"), lines, mass_rows=range(len(form.matrix))), Paragraph("", [right])]
