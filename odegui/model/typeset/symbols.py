"""Which of an author's symbols can stand in an equation, and how they are set."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from xml.sax.saxutils import escape

from odegui.model.quantities import Quantity, default_symbol

_OPERATOR = re.compile(r"[\s/+\-−·×]")
_SCRIPTS = {"<sub>": "msub", "<super>": "msup"}


def own_symbols(quantities: Mapping[str, Quantity]) -> dict[str, str]:
    """By name. A symbol that two quantities share, or that is itself a formula such as mg, would mislead."""
    uses = Counter(each.symbol for each in quantities.values())

    def is_formula(symbol: str) -> bool:
        letters = _letters(symbol)
        return bool(_OPERATOR.search(symbol)) or (len(letters) > 1 and all(each in uses for each in letters))

    return {
        name: each.symbol
        for name, each in quantities.items()
        if each.symbol != default_symbol(name) and uses[each.symbol] == 1 and not is_formula(each.symbol)
    }


def _script(character: str) -> str:
    """The element that lowers or raises it, if any."""
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _letters(symbol: str) -> list[str]:
    """Each with the marks after it."""
    letters: list[str] = []
    for character in symbol:
        if not letters or (character.isalpha() and not _script(character)):
            letters.append("")
        letters[-1] += character
    return letters


def symbol_mathml(symbol: str) -> str:
    """The mathematical font has few small letters such as that of Kₚ, so they become real subscripts."""
    done = ""
    for script, characters in groupby(re.sub(r"[′*]+$", "", symbol), _script):
        text = "".join(characters)
        small = f"<mtext>{escape(unicodedata.normalize('NFKC', text))}</mtext>"
        plain = f"<mi>{escape(text)}</mi>"
        done = f"<{script}><mrow>{done}</mrow>{small}</{script}>" if script and done else done + plain
    marks = re.search(r"[′*]+$", symbol)
    return f"{done}<mtext>{marks[0]}</mtext>" if marks else done
