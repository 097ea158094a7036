"""Parse and expand the texts in a model file's tables, with its own functions and vectors and the indices in force."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from odegui.model.language import phrases
from odegui.model.language.steps import Steps
from odegui.model.language.syntax import Loop, Name, Node, Phrase, Statement, as_text
from odegui.model.language.tokens import plain_name
from odegui.model.symbolic.components import Components
from odegui.model.symbolic.expansion import Bindings, Expander
from odegui.problem import Place, tr


@dataclass(frozen=True)
class Notation:
    functions: phrases.Functions
    expander: Expander
    components: Components
    steps: Steps | None
    """Set for a map."""
    bindings: Bindings = field(default_factory=dict)
    indices: tuple[int, ...] = ()
    """The values of the indices, in the order of their loops."""
    loops: tuple[Loop, ...] = ()

    def repeated(self, loops_text: str | None, place: Place) -> Iterator["Notation"]:
        """Once for each member that a table's `for` names, or just once if it has none."""
        loops = phrases.parse_loops(loops_text, place, self.functions) if loops_text is not None else ()
        for bindings in self.expander.repeats(loops, place):
            indices = tuple(self.expander.indices_of(loops, bindings, place))
            yield replace(self, bindings=bindings, indices=indices, loops=loops)

    def is_plain(self, text: str) -> bool:
        """Whether a glance shows that there is nothing to expand, as in most texts."""
        return not self.bindings and phrases.is_plain(text, self.functions)

    def _parsed(self, text: str | float, place: Place) -> Phrase:
        return phrases.parse_expression(str(text), place, self.functions)

    def _with_vectors(self, phrase: Phrase, text: str) -> Phrase:
        if self.steps:
            phrase = Phrase(self.steps.expression(phrase.node, phrase.place, self.components.shapes), phrase.place)
        if self.is_plain(text):
            return phrase
        return Phrase(self.expander.node(phrase.node, self.bindings, phrase.place), phrase.place)

    def _expanded(self, phrase: Phrase, text: str) -> Phrase:
        return self.components.number(self._with_vectors(phrase, text))

    def expression(self, text: str | float, place: Place) -> Phrase:
        return self._expanded(self._parsed(text, place), str(text))

    def point(self, text: str, place: Place) -> list[Phrase]:
        """Its two or three coordinates."""
        if len(parts := phrases.parse_point(text, place, self.functions)) > 1:
            return [self._expanded(each, text) for each in parts]
        advice = tr("A point needs two or three expressions with commas between them, as in “x, y”, or such a vector.")
        return self.components.entries(self._with_vectors(parts[0], text), [(2, 1), (3, 1)], advice)

    def rotation(self, text: str, place: Place) -> list[Phrase]:
        advice = tr("A solid is turned by a 3×3 rotation matrix, such as rotz(angle).")
        return self.components.entries(self._with_vectors(self._parsed(text, place), text), [(3, 3)], advice)

    def condition(self, text: str, place: Place) -> tuple[Phrase, tuple[Node, ...]]:
        phrase, further = phrases.parse_condition(text, place, self.functions)
        whole = self._expanded(phrase, text)
        return whole, tuple(self._expanded(Phrase(each, phrase.place), text).node for each in further)

    def statements(self, text: str, place: Place) -> list[Statement]:
        written = phrases.parse_statements(text, place, self.functions)
        written = list(map(self.steps.statement, written)) if self.steps else written
        found = [each for statement in written for each in self.expander.statement(statement, self.bindings)]
        return [part for each in found for part in self.components.statement(each)]

    def names(self, text: str, place: Place) -> list[str]:
        """The name that a text stands for, or those of its components."""
        name = as_text(self._with_vectors(self._parsed(text, place), text).node) if "[" in text else plain_name(text)
        return self.components.of_name(name)

    def force(self, coordinate: str, text: str | float, place: Place) -> dict[str, Phrase]:
        """By coordinate. A force on a vector is one on each of its components."""
        phrase = self._with_vectors(self._parsed(text, place), str(text))
        parts = self.components.statement(Statement(Name(coordinate), phrase.node, phrase.place))
        return {as_text(each.left): Phrase(each.right, phrase.place) for each in parts}
