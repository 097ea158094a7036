"""Typeset mathematics as one line of text, for a screen reader. Brackets say what only the layout said."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element, fromstring

_ONE_THING = re.compile(r"[\w.*]+′*")
_BETWEEN_TERMS = frozenset(("+", "−", "=", "←", "<", ">", "≤", "≥", "≠", ",", "…", "and", "or"))
_GAP_BEFORE_A_RANGE = "1em"


def plain_text(mathml: str) -> str:
    return _row(fromstring(f"<math>{mathml}</math>"))


def joined_text(pieces: list[str]) -> str:
    return " ".join(" ".join(pieces).split()).replace(" ,", ",")


def matrix_text(rows: list[list[str]]) -> str:
    return "[" + ", ".join(f"[{', '.join(cells)}]" for cells in rows) + "]"


def _bracketed(element: Element) -> str:
    """Unless it is one name or number, or has brackets already."""
    text = _text(element)
    while element.tag == "mrow" and len(element) == 1:
        element = element[0]
    is_fenced = element.tag == "mrow" and element[0].tag == "mo"
    return text if is_fenced or _ONE_THING.fullmatch(text) else f"({text})"


def _row(row: Element) -> str:
    marks = [each for each in row if each.tag != "mspace"]
    before, after = dict(pairwise(reversed(marks))), dict(pairwise(marks))
    texts = []
    for part in row:
        is_summed = part in before and before[part].tag == "munderover" != part.tag
        has_factor = part in after and after[part].tag != "mo" and after[part].text not in _BETWEEN_TERMS
        texts.append(_bracketed(part) if is_summed or (part.tag == "mfrac" and has_factor) else _text(part))
    return " ".join("".join(texts).split())


def _text(element: Element) -> str:
    match element.tag, list(element):
        case "mspace", _:
            return ", " if element.get("width") == _GAP_BEFORE_A_RANGE else " "
        case "mfrac", [above, below]:
            return f"{_bracketed(above)}/{_bracketed(below)}"
        case "msup", [base, exponent]:
            return f"{_text(base)}^{_bracketed(exponent)}"
        case "msub", [base, index]:
            return f"{_text(base)}_{_bracketed(index)}"
        case "munderover", [sign, below, above]:
            return f" {_text(sign)}_{_bracketed(below)}^{_bracketed(above)} "
        case "msqrt", _:
            return f"sqrt({_row(element)})"
        case "mrow", [Element(tag="mo", text="|"), *_]:
            return f"abs({_row(element)[1:-1]})"
        case "mrow", [_, Element(tag="mtable") as table, _]:
            return f" {matrix_text([[_row(cell) for cell in cells] for cells in table])} "
        case _, []:
            return element.text or ""
    return _row(element)
