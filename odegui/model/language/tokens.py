"""Split equations into tokens, as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from odegui.model.language.syntax import AXES
from odegui.problem import Place, Problem, tr

_LOOK_ALIKES = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("·⋅∙・･•", "·"),
    **dict.fromkeys("×⨯✕", "×"),
    "∗": "*",
    "‖": "|",
    **dict.fromkeys("′’‘´ʹʼ", "'"),
    **dict.fromkeys("″”", "''"),
    **dict.fromkeys("≤≦", "<="),
    **dict.fromkeys("≥≧", ">="),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("º˚", "°"),
    **dict.fromkeys("\u200b\ufeff\u2062", " "),
    "‴": "'''",
    "√": " sqrt ",
    "、": ",",
}
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_FRACTIONS = "¼½¾⅓⅔⅕⅙⅛"
_DOTS = {"\u0307": 1, "\u0308": 2, "\u20db": 3}
_KANA = "ぁ-ゟァ-ヺヽヾｦ-ｯｱ-ﾟ"
_LETTER = rf"[^\W\d{_SUPERSCRIPTS}{_FRACTIONS}]"
_PATTERN = re.compile(
    rf"""(?P<space>[^\S\n]+|\#[^\n]*)
    |(?P<range>\.\.\.?)
    |(?P<axis>\.[xyz](?!{_LETTER}|[0-9]))
    |(?P<number>(?:[0-9]+(?:\.(?!\.))?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[{_FRACTIONS}])
    |(?P<name>{_LETTER}(?:{_LETTER}|[0-9\u0300-\u036f\u20db\u3099\u309a])*)
    |(?P<superscript>[{_SUPERSCRIPTS}]+)
    |(?P<primes>'+)
    |(?P<symbol>\*\*|<=|>=|==|!=|[-+*·×/^<>=(),|;°∂\n\[\]])
    |(?P<stray>.)""",
    re.VERBOSE,
)
_KINDS = {"**": "^", "·": "*", "×": "*"}
_LEADING_SIGN = re.compile(r"\s*[-+]\s")
_WORDS = ("and", "or", "not")
_MOST_TOKENS = 100_000
"""A longer statement could not be solved, and is refused before the time is spent on reading it."""
_GOES_ON = ("+", "-", "*", "/", "^", "<", "<=", ">", ">=", "=", ",", *_WORDS)


@dataclass(frozen=True)
class Token:
    kind: str
    """`number`, `name`, `superscript`, `primes`, `range`, `axis`, `stray`, or the symbol or word itself.

    All signs for times are of the kind `*`.
    """
    text: str
    glued: bool
    """Whether it follows the last token without a space."""
    dots: int = 0
    span: tuple[int, int] = (0, 0)
    """In the text as it was typed."""


END = Token("end", "", False)


def with_minus_signs(text: str) -> str:
    """Japanese input gives the long-vowel mark for the minus key. It is a vowel only after kana.

    Its half-width form is no minus: that is what a Western ° becomes in a file that is misread as Shift-JIS.
    """
    return re.sub(f"([{_KANA}][ーｰ]*)|ー", lambda match: match[1] or "-", text)


def _normalised(text: str) -> str:
    def plain(match: re.Match[str]) -> str:
        character = match[0]
        if character in _SUPERSCRIPTS + _FRACTIONS:  # NFKC would turn 10² into 102
            return character
        return _LOOK_ALIKES.get(character) or unicodedata.normalize("NFKC", character)

    return re.sub(r"[^\x00-\x7f]", plain, with_minus_signs(text))


@lru_cache(maxsize=4096)
def plain_name(text: str) -> str:
    """The one spelling of a name such as `y′`, `ẏ` or `r′.x`, wherever it is typed."""
    base = _normalised(text).strip()
    base = re.sub(r"(?<=[\w\]'])\.([xyz])(?='*$)", lambda axis: f"[{AXES.index(axis[1]) + 1}]", base)
    base = re.sub(r"^(\w+(?:\[[^]]*])?)('+)(\[.*])$", r"\1\3\2", base).replace("][", ",")
    name, dots = _name_and_dots(re.sub(r"\[.*]", lambda index: index[0].replace(" ", ""), base.rstrip("'")))
    return name + "'" * (dots + len(base) - len(base.rstrip("'")))


def parted_by_commas(text: str) -> list[str]:
    """A comma in a name such as `R[1,2]` parts nothing."""
    return [part.strip() for part in re.split(r"[,、，](?![^[]*])", text) if part.strip()]


def _name_and_dots(text: str) -> tuple[str, int]:
    parts = unicodedata.normalize("NFD", text)
    if len(parts) > 1 and parts[1] in _DOTS and (len(parts) == 2 or parts[2:].isdigit()):
        return parts[0] + parts[2:], _DOTS[parts[1]]
    name = unicodedata.normalize("NFKC", text)
    return "pi" if name == "π" else name, 0


def _origins(text: str) -> Sequence[int]:
    """Where each character of the normalised text, and of a line end after it, comes from."""
    if text.isascii():
        return range(len(text) + 1)
    sizes = {character: len(_normalised(character)) for character in set(text)}
    return [index for index, character in enumerate(text) for _ in range(sizes[character])] + [len(text)]


def _token(kind: str, text: str, glued: bool, span: tuple[int, int]) -> Token:
    if kind == "name":
        name, dots = _name_and_dots(text)
        return Token(name if name in _WORDS else kind, name, glued, dots, span)
    if kind == "symbol":
        return Token(_KINDS.get(text, text), text, glued, 0, span)
    if kind == "superscript":
        return Token(kind, unicodedata.normalize("NFKC", text).replace("−", "-"), glued, 0, span)
    return Token(kind, text, glued, 0, span)


def statements(text: str, place: Place) -> Iterator[tuple[list[Token], Place]]:
    """The tokens of each statement, and where it begins. `place` is that of the text's first line."""
    tokens: list[Token] = []
    lines = depth = brackets = 0
    begins, glued, origins = place, False, _origins(text)
    for match in _PATTERN.finditer(normalised := _normalised(text) + "\n"):
        kind, found = match.lastgroup or "", match[0]
        if found in ("\n", ";") and brackets:
            lines += found.count("\n")
            ends_row = tokens[-1].kind not in (*_GOES_ON, "[", "(", ";") and normalised.find("]", match.end()) > 0
            if found == "\n" and ends_row and _LEADING_SIGN.match(normalised, match.end()):
                message = tr("A new line begins a new row. To go on with an entry, end the line with its operator.")
                raise Problem(message, replace(begins, span=tokens[-1].span))
            if found == ";" or ends_row:
                tokens.append(Token(";", ";", True, 0, (tokens[-1].span[1],) * 2))
            glued = False
        elif found in ("\n", ";"):
            lines += found.count("\n")
            if tokens and (found == ";" or (depth <= 0 and tokens[-1].kind not in _GOES_ON)):
                yield tokens, replace(begins, span=(tokens[0].span[0], tokens[-1].span[1]))
                tokens, depth, brackets = [], 0, 0
            glued = False
        elif kind == "space":
            glued = False
        else:
            if not tokens and place.line:
                begins = replace(place, line=place.line + lines)
            span = origins[match.start()], origins[match.end() - 1] + 1
            brackets = max(brackets + {"[": 1, "]": -1}.get(found, 0), 0)
            if kind == "stray":
                raise Problem(_stray_message(found), replace(begins, span=span))
            depth += {"(": 1, ")": -1}.get(found, 0)
            tokens.append(_token(kind, found, glued, span))
            glued = True
            if len(tokens) > _MOST_TOKENS:
                raise Problem(tr("This line has over {limit:,} signs and names.", limit=_MOST_TOKENS), begins)
    if tokens:
        yield tokens, replace(begins, span=(tokens[0].span[0], tokens[-1].span[1]))


def depths_in(kinds: Iterable[str], opening: str = "(", closing: str = ")") -> list[int]:
    """How many brackets are open after each of these characters, or kinds of token."""
    changes = dict.fromkeys(opening, 1) | dict.fromkeys(closing, -1)
    return list(accumulate(changes.get(kind, 0) for kind in kinds))


def backslash_message() -> str:
    return tr("A backslash has no meaning here. Write theta or θ, sin(x) and a/b, without LaTeX commands.")


def choice_message() -> str:
    return tr("Write a choice as if(condition, a, b). That is a where the condition holds, and b elsewhere.")


def _stray_message(character: str) -> str:
    if character in "\\¥":
        return backslash_message()
    if character == ".":
        return tr("“.” has no meaning here. A component is r.x, and a dot product is dot(a, b).")
    if character in "{}":
        return tr("Use round parentheses in place of “{character}”.", character=character)
    if character == "?":
        return choice_message()
    if character == "%":
        return tr("“%” has no meaning here. Begin a comment with #, and write a remainder as mod(a, b).")
    if character == '"':
        return tr("Write a second derivative with two single primes, as in x''.")
    shown = character if character.isprintable() else f"U+{ord(character):04X}"
    return tr("“{character}” has no meaning in an equation.", character=shown)
