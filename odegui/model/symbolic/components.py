"""Find the sizes of a model's vectors and matrices, and write its statements out, one for each component."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count, islice, takewhile

from odegui.model.language.syntax import (
    RESERVED,
    At,
    Name,
    Node,
    Phrase,
    Statement,
    as_text,
    bare,
    component_name,
    descend,
    family_of,
    holds_vectors,
    names_in,
    wholes_of,
)
from odegui.model.symbolic.declarations import MAX_STATES, is_constant, too_many_states
from odegui.model.symbolic.expansion import MAX_TERMS, too_many_terms
from odegui.model.symbolic.matrices import BLANK, NUMBER, Shape, Value, entries_of, filled, is_zero, places_in, shape_of
from odegui.model.symbolic.vector_values import Mismatch, Typed, Valuation
from odegui.problem import Place, Problem, joined, tr

_LONGEST_CHAIN = 40
"""Of names whose sizes wait for each other, because each is defined after its use."""
_MOST_TRIED_ALONE = 8
"""Of the names whose sizes are open in one statement."""


def names_of_components(name: str, shapes: Mapping[str, Shape]) -> list[str]:
    """Row by row, and with the primes that the name has. A number is its own only component."""
    whole = name.rstrip("'")
    if whole not in shapes:
        return [name]
    return [component_name(whole, indices) + name[len(whole) :] for indices in places_in(shapes[whole])]


def example_of(name: str, shape: Shape | None) -> str:
    """A value that the name could be given. A vector points along its last axis, which is up."""
    rows, columns = shape or NUMBER
    if columns > 1:
        return f"[{'; '.join(', '.join(str(int(i == j)) for j in range(columns)) for i in range(rows))}]"
    return f"[{'0, ' * (rows - 1)}{-9.81 if name == 'g' else 1}]" if rows > 1 else "1"


class Components:
    """A name has the size of its start, or else of its definition.

    If that is a bare 0, or there is none, its size is open. It is then a number, unless it is `assumed` to be more.
    """

    def __init__(
        self, statements: Sequence[Statement], taken: Mapping[str, bool], assumed: Mapping[str, Shape]
    ) -> None:
        """`taken` holds the names from the file's tables, which are all numbers, each with whether it is constant."""
        self._statements, self._taken, self.assumed = statements, taken, assumed
        self._starts: dict[str, list[Statement]] = defaultdict(list)
        self._definitions: dict[str, list[Statement]] = defaultdict(list)
        for each in statements:
            if isinstance(each.left, At) and each.left.time is not None:
                self._starts[each.left.name.name].append(each)
            elif isinstance(left := bare(each.left), Name) and not left.order and each.before is None:
                self._definitions[left.name].append(each)
        self._shapes: dict[str, Shape] = {}
        self._blanks: set[str] = set()
        """The components of constants that are zero by their form, and so are no parameters."""
        self._asking: list[str] = []
        self._open: dict[str, None] = {}
        self._work = self._terms = 0

    @property
    def shapes(self) -> dict[str, Shape]:
        """Of the vectors and matrices, by name."""
        return {name: shape for name, shape in self._shapes.items() if shape != NUMBER}

    def _are_needed_by(self, *nodes: Node) -> bool:
        return bool(self._statements) or holds_vectors(*nodes)

    def of_name(self, name: str) -> list[str]:
        return names_of_components(name, self.shapes)

    def _valuation(self, place: Place) -> Valuation:
        return Valuation(partial(self._named, place), self._is_fixed, partial(self._spend, place), place)

    def _spend(self, place: Place, work: int) -> None:
        self._work += work
        if self._work > 10 * MAX_TERMS:
            raise too_many_terms(place)

    def _counted(self, node: Node, place: Place) -> Node:
        """Entries share their parts, so a tree can be far larger than the work of writing it."""
        self._terms += sum(1 for _ in islice(descend(node), MAX_TERMS + 1))
        if self._terms > MAX_TERMS:
            raise too_many_terms(place)
        return node

    def _givers(self, name: str) -> list[Statement]:
        return self._starts.get(name) or self._definitions.get(name, [])

    def _is_fixed(self, name: str) -> bool:
        waiting, met = [name], {name}
        while waiting:
            own = waiting.pop()
            wholes = [own, *(whole for whole, _ in wholes_of(own))]
            givers = next((self._definitions[it] for it in wholes if it in self._definitions), [])
            if any(it in self._starts for it in wholes) or not (givers or self._taken.get(own, own in ("pi", "e"))):
                return False
            used = {each.name for statement in givers for each in names_in(statement.right)}
            waiting += used - met
            met |= used
        return True

    def _named(self, place: Place, name: Name) -> Value:
        for whole, indices in () if self._givers(name.name) else wholes_of(name.name):
            if (self._givers(whole) or whole in self.assumed) and self._shape(whole, place) != NUMBER:
                value = self._named(place, replace(name, name=whole))
                return self._valuation(place).part(Typed(Name(whole), value), indices)
        if (shape := self._shape(name.name, place)) == NUMBER:
            return name
        self._spend(place, shape[0] * shape[1])
        names = (component_name(name.name, indices) for indices in places_in(shape))
        return filled(shape, (BLANK if each in self._blanks else replace(name, name=each) for each in names))

    def _shape(self, name: str, place: Place) -> Shape:
        if name in self._taken or name in RESERVED or name in self._asking:
            return NUMBER
        if name not in self._shapes:
            if len(self._asking) > _LONGEST_CHAIN:
                raise Problem(tr("Too many names here are used before they are defined. Reorder them."), place)
            self._asking.append(name)
            shape = self._given_shape(name) or self._shape_by_components(name, place) or self.assumed.get(name)
            self._asking.pop()
            self._shapes[name] = shape or NUMBER
            self._open |= {} if shape else {name: None}
        return self._shapes[name]

    def _given_shape(self, name: str) -> Shape | None:
        """A start is asked before its rate's, which may use it."""
        givers = [each for each in self._givers(name) if not is_zero(each.right)]
        if not givers:
            return None
        first = min(givers, key=lambda each: each.left.name.order if isinstance(each.left, At) else 0)
        value = self._valuation(first.place).typed(first.right).value
        shape, entries = shape_of(value), entries_of(value)
        if name in self._starts and len(entries) > MAX_STATES:
            raise too_many_states(first.place)
        if name not in self._starts and shape != NUMBER and self._are_constant(entries, first.place):
            places = zip(places_in(shape), entries, strict=True)
            self._blanks |= {component_name(name, indices) for indices, entry in places if entry is BLANK}
        return shape

    def _are_constant(self, entries: Sequence[Node], place: Place) -> bool:
        own_e = "e" in self._taken or bool(self._givers("e"))
        return all(is_constant(self._counted(each, place), own_e) for each in entries)

    def _shape_by_components(self, name: str, place: Place) -> Shape | None:
        """Numbers that are given as r.x and r.y, or as r[1] to r[N], are the vector r."""
        names = list(takewhile(self._givers, (component_name(name, [index]) for index in count(1))))
        if len(names) < 2 or self._givers(component_name(name, [0])):
            return None
        return (len(names), 1) if all(self._shape(each, place) == NUMBER for each in names) else None

    def number(self, phrase: Phrase) -> Phrase:
        if not self._are_needed_by(phrase.node):
            return phrase
        node = self._valuation(phrase.place).number(phrase.node)
        return Phrase(self._counted(node, phrase.place), phrase.place)

    def entries(self, phrase: Phrase, shapes: Collection[Shape], advice: str) -> list[Phrase]:
        """Row by row, of a value that must have one of these shapes."""
        typed = self._valuation(phrase.place).typed(phrase.node)
        if shape_of(typed.value) not in shapes:
            raise Problem(joined(typed.in_words, advice), phrase.place)
        return [Phrase(self._counted(each, phrase.place), phrase.place) for each in entries_of(typed.value)]

    def statement(self, statement: Statement) -> list[Statement]:
        if not self._are_needed_by(statement.left, statement.right):
            return [statement]
        place, written = statement.place, statement.written or statement
        shape, sides = self._valuation(place).alike([statement.left, statement.right])
        if shape == NUMBER and sides[0] == (statement.left, statement.right):
            return [statement]
        is_formula = shape != NUMBER and not self._are_constant([right for _, right in sides], place)
        whole = replace(statement, loops=(), written=written, is_formula=is_formula)
        return [
            replace(whole, left=self._counted(left, place), right=self._counted(right, place))
            for left, right in sides
            if not (left is BLANK and (right is BLANK or is_zero(right)))
        ]

    def written_out(self) -> list[Statement]:
        """Raises `_Misfit` for the first statement whose sizes do not fit."""
        found: dict[int, list[Statement]] = {}
        # Definitions go first, in their order, so that a long chain of them is never followed backward.
        for each in [*(each for group in self._definitions.values() for each in group), *self._statements]:
            try:
                found[id(each)] = found.get(id(each)) or self.statement(each)
            except Mismatch as mismatch:
                raise _Misfit(each, mismatch) from None
        return [part for each in self._statements for part in found[id(each)]]

    def assuming(self, more: Mapping[str, Shape]) -> "Components":
        return Components(self._statements, self._taken, {**self.assumed, **more})

    def trials_for(self, misfit: "_Misfit") -> Iterator[dict[str, Shape]]:
        """Sizes for the open names of a statement: vectors before matrices, and states before other names."""
        fresh = self.assuming({})
        with suppress(Mismatch):
            fresh.statement(misfit.statement)
        names = sorted(fresh._open, key=lambda name: (name not in self._starts, name not in self._definitions))
        groups = [[name] for name in names[:_MOST_TRIED_ALONE]] + [[it for it in names if it in self._starts], names]
        shapes = sorted({*misfit.mismatch.shapes, *fresh.shapes.values()})
        vectors = sorted({(size, 1) for shape in shapes for size in shape})
        for shape in dict.fromkeys(each for each in (*vectors, *shapes) if each != NUMBER):
            yield from (dict.fromkeys(group, shape) for group in groups if group)

    def fits(self, statement: Statement) -> bool:
        with suppress(Mismatch):
            self.statement(statement)
            return True
        return False


class _Misfit(Exception):
    def __init__(self, statement: Statement, mismatch: Mismatch) -> None:
        self.statement, self.mismatch = statement, mismatch


def _use_vectors(statements: Sequence[Statement], taken: Collection[str]) -> bool:
    """They do so too if they use a family as a whole, with no index."""
    sides = [side for each in statements for side in (each.left, each.right)]
    lefts = (bare(each.left) for each in statements)
    given = {left.name.name if isinstance(left, At) else as_text(left) for left in lefts if isinstance(left, At | Name)}
    families = {family_of(name) for name in given} - given - set(taken)
    return holds_vectors(*sides) or (bool(families) and any(each.name in families for each in names_in(*sides)))


def written_out(statements: Sequence[Statement], taken: Mapping[str, bool]) -> tuple[Components, list[Statement]]:
    """Where sizes do not fit, the open ones are chosen so that they do."""
    if not _use_vectors(statements, taken):
        return Components((), taken, {}), list(statements)
    components, first = Components(statements, taken, {}), None
    while True:
        try:
            return components, components.written_out()
        except _Misfit as misfit:
            trials, first = components.trials_for(misfit), first or misfit
            fitting = next((each for each in trials if components.assuming(each).fits(misfit.statement)), None)
            if fitting is None:
                is_by_a_choice = Components(statements, taken, {}).fits(misfit.statement)
                raise (first if is_by_a_choice else misfit).mismatch from None
            components = components.assuming(fitting)
