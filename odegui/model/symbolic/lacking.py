"""The mistakes that are mended by adding something to the model."""

import re
from collections.abc import Collection, Iterable

from odegui.model.language.syntax import Name
from odegui.problem import Place, Problem, joined, tr, with_suggestion


class Lacking(Problem):
    """Something has to be added. The editor shows only the `fact` beside its offers, which have their own values."""

    def __init__(self, fact: str, advice: str, place: Place) -> None:
        super().__init__(joined(fact, advice), place)
        self.fact = fact


class UnknownName(Lacking):
    def __init__(
        self, name: str, known: Iterable[str], place: Place, others: Iterable[str] = (), value: str = "1"
    ) -> None:
        self.name, self.known, self.others = name, list(known), [each for each in others if each != name]
        advice = with_suggestion(
            tr("Give it a value, as in {name} = {value}.", name=name, value=value), name, self.mistakable
        )
        super().__init__(tr("{name} is not defined.", name=name), advice, place)

    @property
    def mistakable(self) -> list[str]:
        """The known names of which it may be a misspelling. T0 is none of T, and any member is like its neighbours."""
        stem = re.sub(r"(\d+|_\w+)$", "", self.name)
        return [] if "[" in self.name else [each for each in self.known if each != stem]


class MissingStart(Lacking):
    """A derivative is used, but an initial value for it is not given."""


def missing_start(state: Name, t_start: float, place: Place, parameters: Collection[str] = ()) -> MissingStart:
    """Its example is 1 for a position, at which most laws move, and 0 for a rate."""
    start = f"{state.spelling}({t_start:g})"
    advice = tr("Add it, as in {start} = {value}.", start=start, value=0 if state.order else 1)
    if state.name in parameters:
        advice = tr("Write {start} = … in place of {name} = …, which is a constant.", start=start, name=state.name)
    return MissingStart(tr("The initial value {start} is missing.", start=start), advice, place)
