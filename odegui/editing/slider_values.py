"""Let the editor's box show the values of the sliders, while the file keeps the model's own.

Presets and "Reset all" start from the model's own values, so a slider must not change those.
"""

from collections.abc import Callable

from odegui.editing.equation_text import Span
from odegui.editing.given_values import given_values, with_pieces
from odegui.setup.setup import Setup


class SliderValues:
    def __init__(self) -> None:
        self._swaps: dict[str, tuple[str, str]] = {}
        """For each name whose slider has moved, the value as it is written and as it is shown."""

    def shown(self, written: str, setup: Setup) -> str:
        """The box for that text of the file. A formula is never hidden behind a number."""
        self._swaps, pieces = {}, {}
        for given in given_values(written):
            is_settable = given.name in (setup.model.states if given.is_start else setup.model.parameters)
            if is_settable and given.is_constant and given.name in setup.values:
                pieces[given.span] = setup.model.quantities[given.name].stated(setup.values[given.name])
                self._swaps[given.name] = written[slice(*given.span)], pieces[given.span]
        return with_pieces(written, pieces)

    def rename(self, renamed: Callable[[str], str]) -> None:
        self._swaps = {renamed(name): swap for name, swap in self._swaps.items()}

    def forget_retyped(self, box: str) -> set[str]:
        """The names whose values have been typed over. From now on the box speaks for those."""
        retyped = {each.name for each in given_values(box) if each.name in self._swaps} - set(self._spans(box))
        self._swaps = {name: swap for name, swap in self._swaps.items() if name not in retyped}
        return retyped

    def _spans(self, box: str) -> dict[str, Span]:
        values = (each for each in given_values(box) if each.name in self._swaps)
        return {each.name: each.span for each in values if box[slice(*each.span)] == self._swaps[each.name][1]}

    def written(self, box: str) -> str:
        """The text of the file for that box."""
        return with_pieces(box, {span: self._swaps[name][0] for name, span in self._spans(box).items()})

    def span_in(self, box: str, span: Span) -> Span:
        """Where a span of the written text is in the box."""
        begin, end = span
        for name, (first, _) in self._spans(box).items():
            written, shown = self._swaps[name]
            begin, end = (at + len(shown) - len(written) if at > first else at for at in (begin, end))
        return begin, end
