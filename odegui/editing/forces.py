"""Read the forces on a body off its laws of motion, so that they can be drawn without being typed again."""

import re
from dataclasses import dataclass

from odegui.editing.points import halves
from odegui.model.language.syntax import Name, Node, Number, Statement, Sum, as_text, names_in
from odegui.model.language.tokens import parted_by_commas, plain_name
from odegui.model.model import Model

_COORDINATE = re.compile(r"(?:[-\d. ]+\+)? *(\w+) *(?:[-+][\d. ]+)?")
"""A state, perhaps with a number added."""
_MOST_TERMS = 6


@dataclass(frozen=True)
class Forces:
    """Each is written as a point is in a file."""

    terms: list[str]
    net: str
    is_in_newtons: bool


@dataclass(frozen=True)
class _Law:
    coordinate: str = ""
    terms: tuple[str, ...] = ()
    mass: tuple[str, ...] = ()
    inertia: str = "0"
    """The mass times the acceleration, which also holds the push of a contact."""


def _terms(side: Node) -> list[tuple[bool, Node]]:
    """With whether each is negative."""
    items = side.items if isinstance(side, Sum) else [("+", side)]
    return [(sign == "-", term) for sign, term in items if not (isinstance(term, Number) and term.value == 0)]


def _law(statement: Statement, coordinate: str) -> _Law | None:
    """None unless one positive term on the left holds the acceleration, and no other term holds any."""
    left = _terms(statement.left)
    inertial = [each for each in left if Name(coordinate, 2) in names_in(each[1])]
    rest = [*_terms(statement.right), *((not minus, term) for minus, term in left if (minus, term) not in inertial)]
    if len(inertial) != 1 or inertial[0][0] or any(name.order > 1 for _, term in rest for name in names_in(term)):
        return None
    mass = tuple(name.name for name in names_in(inertial[0][1]) if not name.order)
    terms = tuple(("-" if minus else "") + as_text(term) for minus, term in rest)
    return _Law(coordinate, terms, mass, as_text(inertial[0][1]))


def _law_along(model: Model, component: str) -> _Law | None:
    found = _COORDINATE.fullmatch(component)
    if re.fullmatch(r"[-\d. ]+", component):
        return _Law()
    statements = [each.statement for each in model.dynamics.equations if each.statement]
    return next(filter(None, (_law(each, found[1]) for each in statements)), None) if found else None


def _vector_at(model: Model, point: str) -> str | None:
    """The vector that a point is, whether it is written by its name or by its components."""
    parts = [plain_name(each) for each in parted_by_commas(point)]
    return next((name for name in model.shapes if parts in ([name], model.components(name))), None)


def _forces_on_vector(model: Model, vector: str) -> Forces | None:
    typed = [each.statement.written for each in model.dynamics.equations if each.statement]
    if not (law := next(filter(None, (_law(each, vector) for each in typed if each)), None)):
        return None
    units = tuple(getattr(model.quantities.get(x), "unit", "") for x in (*law.mass, model.components(vector)[0]))
    return Forces(list(law.terms[:_MOST_TERMS]), law.inertia, units == ("kg", "m")) if law.terms else None


def forces_on(model: Model, point: str) -> Forces | None:
    """Two terms that differ only in their coordinate, as those of a drag do, are one force."""
    if vector := _vector_at(model, point):
        return _forces_on_vector(model, vector)
    parts = halves(point)
    across, up = (_law_along(model, part) for part in parts) if parts else (None, None)
    if across is None or up is None or not (across.terms or up.terms):
        return None
    unpaired, terms = list(up.terms), []
    for term in across.terms:
        turned = re.sub(rf"\b{across.coordinate}\b(?!'?\^2)", up.coordinate, term)
        is_pair = turned != term and turned in unpaired
        terms.append(f"{term}, {unpaired.pop(unpaired.index(turned)) if is_pair else 0}")
    terms += [f"0, {term}" for term in unpaired]
    laws = [law for law in (across, up) if law.coordinate]
    units = {tuple(getattr(model.quantities.get(x), "unit", "") for x in (*it.mass, it.coordinate)) for it in laws}
    return Forces(terms[:_MOST_TERMS], f"{across.inertia}, {up.inertia}", units == {("kg", "m")})
