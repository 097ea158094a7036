"""A model's equations in the form M(t, q) q' = f(t, q)."""

from dataclasses import dataclass

from odegui.model.language.syntax import Call, Name, Node, Number, Product, Sum, bare, difference, names_in
from odegui.model.model import Model
from odegui.model.symbolic.calculus import partial
from odegui.model.symbolic.expr import ONE, ZERO, Expr, Kind, Variable

Terms = list[tuple[str, Node]]
_ZERO, _ONE = Number(0, "0"), Number(1, "1")


@dataclass(frozen=True)
class MassForm:
    unknowns: list[Name]
    """The rate of each state, then any solved-for names."""
    matrix: list[list[Expr]]
    written: tuple[list[list[Node]], list[Node]] | None
    """M and f in the model's own words. None where a Lagrangian or a definition hides the derivatives."""


@dataclass(frozen=True)
class SecondOrderForm:
    """M(q) q'' + rest = drive, where the drive is what the inputs give. Without inputs the rest is on the right."""

    rows: list[int]
    """The places of the accelerations among a MassForm's unknowns."""
    matrix: list[list[Node]]
    rest: list[Node] | None
    drive: list[Node]


class _Hidden(Exception):
    pass


def mass_form(model: Model) -> MassForm:
    dynamics = model.dynamics
    columns = [state.primed() for state in dynamics.states]
    columns += [each for each in dynamics.equation_of if not each.order]
    matrix = []
    for own in columns:
        equation = dynamics.equation_of.get(own)
        if equation:
            matrix.append([partial([equation.residual], x)[0] if x in dynamics.equation_of else ZERO for x in columns])
        else:
            matrix.append([ONE if each == own else ZERO for each in columns])
    try:
        if dynamics.constraints.equations:
            raise _Hidden
        rows = [_written_row(model, own, columns) for own in columns]
    except _Hidden:
        return MassForm([_name(each) for each in columns], matrix, None)
    return MassForm([_name(each) for each in columns], matrix, ([row[:-1] for row in rows], [row[-1] for row in rows]))


def second_order_form(model: Model, form: MassForm) -> SecondOrderForm | None:
    """None unless the model is written as equations of the second order alone."""
    if form.written is None or any(each.order != 2 for each in model.dynamics.equation_of):
        return None
    (entries, forces), inputs = form.written, {Name(name) for name in model.input_names}
    rows = [index for index, name in enumerate(form.unknowns) if name.order == 2]
    matrix = [[entries[row][column] for column in rows] for row in rows]
    if not inputs:
        return SecondOrderForm(rows, matrix, None, [forces[row] for row in rows])
    rest, drive = [], []
    for force in (forces[row] for row in rows):
        terms = list(force.items) if isinstance(force, Sum) else [("+", force)]
        drive.append(_joined([(sign, term) for sign, term in terms if not inputs.isdisjoint(names_in(term))]))
        rest.append(_joined([(_flipped(sign), term) for sign, term in terms if inputs.isdisjoint(names_in(term))]))
    return SecondOrderForm(rows, matrix, rest, drive)


def _name(each: Variable) -> Name:
    return Name(each.name, each.order)


def _written_row(model: Model, own: Variable, columns: list[Variable]) -> list[Node]:
    """A row of M, then its entry of f."""
    equation = model.dynamics.equation_of.get(own)
    if equation is None:
        is_state = own in model.dynamics.states
        return [*(_ONE if each == own else _ZERO for each in columns), _name(own) if is_state else _ZERO]
    if equation.statement is None:
        raise _Hidden
    unknowns = {_name(each) for each in model.dynamics.equation_of}
    for used in names_in(equation.statement.left, equation.statement.right):
        definition = model.scope.definitions.get(used.name)
        inside = definition.varying if definition else ()
        if any(each.kind is Kind.MOVING and Name(each.name, each.order + used.order) in unknowns for each in inside):
            raise _Hidden
    parts = _split(difference(equation.statement.left, equation.statement.right), unknowns)
    rest = [(_flipped(sign), term) for sign, term in parts.get(None, [])]
    return [*(_joined(parts.get(_name(each), [])) for each in columns), _joined(rest)]


def _flipped(sign: str) -> str:
    return "+" if sign == "-" else "-"


def _joined(terms: Terms) -> Node:
    if len(terms) == 1 and terms[0][0] == "+":
        return bare(terms[0][1])
    return Sum(tuple(terms)) if terms else _ZERO


def _split(node: Node, unknowns: set[Name]) -> dict[Name | None, Terms]:
    """The terms that multiply each unknown, and under None, those that hold none."""
    inner = bare(node)
    if isinstance(inner, Name) and inner in unknowns:
        return {inner: [("+", _ONE)]}
    if isinstance(inner, Sum):
        parts: dict[Name | None, Terms] = {}
        for outer, item in inner.items:
            for key, terms in _split(item, unknowns).items():
                parts.setdefault(key, []).extend((s if outer == "+" else _flipped(s), term) for s, term in terms)
        return parts
    if unknowns.isdisjoint(names_in(node)):
        return {} if inner == _ZERO else {None: [("+", node)]}
    items = inner.items if isinstance(inner, Product) else ()
    holders = [index for index, (_, item) in enumerate(items) if not unknowns.isdisjoint(names_in(item))]
    if len(holders) != 1 or items[holders[0]][0] == "/":
        raise _Hidden
    before, (_, holder), after = items[: holders[0]], items[holders[0]], items[holders[0] + 1 :]

    def times(term: Node) -> Node:
        needed = term != _ONE or (not before and (not after or after[0][0] == "/"))
        middle = [("*", Call("()", (term,)) if isinstance(term, Sum) else term)] if needed else []
        factors = (*before, *middle, *after)
        return Product(factors) if len(factors) > 1 else factors[0][1]

    return {key: [(sign, times(term)) for sign, term in terms] for key, terms in _split(holder, unknowns).items()}
