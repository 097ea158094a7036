"""What the box of equations knows of the language: its colours, its names, and a short list of what can be typed."""

import re
from collections.abc import Iterable

from PySide6.QtGui import QSyntaxHighlighter

from odegui.model.language.syntax import RESERVED
from odegui.model.quantities import GREEK
from odegui.problem import tr
from odegui.ui.widgets.theme import look

_KEYWORDS = frozenset(("lagrangian", "force", "input", "for", "in", "sum"))
_NAME = r"[^\W\d]\w*"
_PIECE = re.compile(rf"(?P<comment>#.*)|(?P<name>{_NAME})(?P<primes>['′’]*)|(?P<number>\d*\.?\d+(?:[eE][-+]?\d+)?°?)")


def qt_length(text: str) -> int:
    """Qt counts a letter such as 𝑥 as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _colour_of(piece: re.Match[str]) -> str:
    if piece["name"] is None:
        return "muted" if piece["comment"] else "green"
    return "purple" if piece["name"] in RESERVED | _KEYWORDS else "accent" if piece["primes"] else "ink"


class Colouring(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        at = end = 0
        for piece in _PIECE.finditer(text):
            at += qt_length(text[end : piece.start()])
            self.setFormat(at, qt_length(piece[0]), look.colour(_colour_of(piece)))
            at, end = at + qt_length(piece[0]), piece.end()


def word_before(text: str) -> str:
    """The name that is being typed at the end of a line. In a comment there is none."""
    found = re.search(rf"{_NAME}$", text[-60:])
    return found[0] if found and "#" not in text else ""


def completions(word: str, text: str, further: Iterable[str] = ()) -> list[str]:
    """The box's own names come first. A word that is a whole name already needs none."""
    own = re.findall(_NAME, re.sub("#.*", "", text))
    if word in own:
        own.remove(word)
    names = list(dict.fromkeys([*own, *further, *GREEK.pattern.split("|"), *sorted(RESERVED | _KEYWORDS)]))
    return [] if len(word) < 2 or word in names else [name for name in names if name.startswith(word)]


def examples() -> dict[str, str]:
    """A line of each kind, by what it is."""
    return {
        tr("A law of motion"): "m x'' = -k x - b x'",
        tr("A rate"): "N' = r N (1 - N/K)",
        tr("A start"): "x(0) = 1; x'(0) = 0",
        tr("A slider, with its unit"): "k = 4 N/m",
        tr("An angle in degrees"): "alpha = 30°",
        tr("Something to plot"): "energy = m x'^2/2 + k x^2/2",
        tr("A function"): "F(s) = -k s - s^3",
        tr("A case"): "push = if(t < 2, 1, 0)",
        tr("A Lagrangian"): "lagrangian = m x'^2/2 - k x^2/2",
        tr("A force on its coordinate"): "force x = -b x'",
        tr("An input"): "input u = sin(2t)",
        tr("A constraint"): "x^2 + y^2 = L^2",
        tr("A vector"): "r'' = r' × B; B = [0, 0, 2]",
        tr("A matrix"): "x' = A x; A = [[0, 1], [-2, -3]]",
        tr("A transfer function"): "y = K/(s + 1) u",
        tr("A delay"): "x' = -x(t - 1)",
        tr("A map"): "x[n+1] = r x[n] (1 - x[n])",
        tr("A family"): "u[i]'' = u[i-1] - 2 u[i] + u[i+1] for i in 1..N",
    }
