"""Parse and expand the texts in a model file's tables, with the model's own functions and the indices in force."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from odegui.model.language import phrases
from odegui.model.language.syntax import Loop, Node, Phrase, Statement
from odegui.model.symbolic.expansion import Bindings, Expander
from odegui.problem import Place


@dataclass(frozen=True)
class Notation:
    functions: phrases.Functions
    expander: Expander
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
        return text.isascii() and not self.bindings and not any(mark in text for mark in ("[", "..", *self.functions))

    def _expanded(self, phrase: Phrase, text: str) -> Phrase:
        if self.is_plain(text):
            return phrase
        return Phrase(self.expander.node(phrase.node, self.bindings, phrase.place), phrase.place)

    def expression(self, text: str | float, place: Place) -> Phrase:
        return self._expanded(phrases.parse_expression(str(text), place, self.functions), str(text))

    def point(self, text: str, place: Place) -> tuple[Phrase, Phrase]:
        x, y = phrases.parse_point(text, place, self.functions)
        return self._expanded(x, text), self._expanded(y, text)

    def condition(self, text: str, place: Place) -> tuple[Phrase, tuple[Node, ...]]:
        phrase, further = phrases.parse_condition(text, place, self.functions)
        whole = self._expanded(phrase, text)
        return whole, tuple(self._expanded(Phrase(each, phrase.place), text).node for each in further)

    def statements(self, text: str, place: Place) -> list[Statement]:
        written = phrases.parse_statements(text, place, self.functions)
        return [each for statement in written for each in self.expander.statement(statement, self.bindings)]
