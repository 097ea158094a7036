"""Read text as people save it."""

import math
from dataclasses import dataclass
from pathlib import Path

from odegui.problem import Place, Problem, tr

MAX_BYTES = 1_000_000

_GUESSES = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}
_PREFERENCE = {"utf_8": 0, "utf_16": 1, "utf_16_le": 1, "utf_16_be": 1, "cp932": 2, "cp1252": 3}
"""A model is too short, and too full of signs, for statistics: they take a θ in UTF-8 for Shift-JIS."""


@dataclass(frozen=True)
class Decoded:
    text: str
    guess: str | None = None
    """The name of the encoding that was assumed, if the file is not Unicode and none was given."""


def guess_warning(guess: str) -> str:
    return tr(
        "The file is not Unicode, and was read as {guess}. "
        "If its letters look wrong, choose its encoding, or save it as UTF-8.",
        guess=guess,
    )


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Problem(tr("The file cannot be read: {reason}.", reason=error.strerror), place) from None
    if len(data) > MAX_BYTES:
        raise Problem(tr("The file is larger than the limit of 1 MB."), place)
    decoded = _detected(data, place) if encoding is None else Decoded(_as_told(data, encoding, place))
    return Decoded(decoded.text.removeprefix("\ufeff"), decoded.guess)


def _detected(data: bytes, place: Place) -> Decoded:
    from charset_normalizer import from_bytes  # The window is on screen before this is needed.

    readings = from_bytes(data, cp_isolation=list(_PREFERENCE), threshold=math.inf, preemptive_behaviour=False)
    texts = [each for each in readings if _could_be_typed(str(each))]
    if not texts:
        raise Problem(tr("The file is not text in a known encoding. Choose its encoding, or save it as UTF-8."), place)
    best = min(texts, key=lambda each: _PREFERENCE.get(each.encoding, 0))
    return Decoded(str(best), _GUESSES.get(best.encoding))


def _could_be_typed(text: str) -> bool:
    """A model or table has no NUL, and has some ASCII unless it is empty."""
    return "\0" not in text and (not text or any(map(str.isascii, text)))


def _as_told(data: bytes, encoding: str, place: Place) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise Problem(tr("There is no encoding {name}. Try cp1252, cp932 or utf-8.", name=encoding), place) from None
    except ValueError:
        raise Problem(tr("The file is not text in the encoding {name}.", name=encoding), place) from None
