"""Read text as people save it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from odegui.model.format.schema import MOST_MODEL_BYTES, MOST_TABLE_BYTES
from odegui.problem import Place, Problem, joined, tr

_GUESSES = {"cp932": "Shift-JIS", "cp1252": "Windows-1252"}
_FOR_MODELS = {"utf_8": 0, "utf_16": 1, "utf_16_le": 1, "utf_16_be": 1, "cp932": 2, "cp1252": 3}
"""A model is too short, and too full of signs, for statistics: they take a θ in UTF-8 for Shift-JIS."""
_FOR_TABLES = _FOR_MODELS | {"cp1252": 2}
"""A header is made of words, so between these two the statistics decide."""


@dataclass(frozen=True)
class Decoded:
    text: str
    guess: str | None = None
    """The name of the encoding that was assumed, if the file is not Unicode and none was given."""


def printable(text: str) -> str:
    """A user's words, so that they cannot steer a terminal or end a line."""
    return "".join(each if each.isprintable() else " " for each in text)


def one_line(text: str) -> str:
    """A user's words, as they can stand in a heading, a comment or a string."""
    return " ".join(printable(text).split())


def guess_warning(guess: str) -> str:
    return tr(
        "The file is not Unicode, and was read as {guess}. "
        "If its letters look wrong, choose its encoding, or save it as UTF-8.",
        guess=guess,
    )


@contextmanager
def advising_on(decoded: Decoded) -> Iterator[None]:
    """Any mistake in a file may come from a wrong guess at its encoding, so its message says so."""
    try:
        yield
    except Problem as problem:
        if decoded.guess is None:
            raise
        raise Problem(joined(problem.message, guess_warning(decoded.guess)), problem.place) from None


def read_text(path: Path, encoding: str | None = None) -> Decoded:
    """A model's file, which may hold a table."""
    place, data = Place(str(path)), _bytes_of(path, MOST_MODEL_BYTES + MOST_TABLE_BYTES)
    if encoding is not None:
        return Decoded(_as_told(data, encoding, place).removeprefix("\ufeff"))
    return _detected(data, place, _FOR_MODELS)


def read_table_text(path: Path) -> Decoded:
    return _detected(_bytes_of(path, MOST_TABLE_BYTES), Place(str(path)), _FOR_TABLES)


def _bytes_of(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Problem(tr("The file cannot be read: {reason}.", reason=error.strerror), Place(str(path))) from None
    if len(data) > limit:
        raise Problem(tr("The file is larger than the limit of {size} MB.", size=limit // 10**6), Place(str(path)))
    return data


def _detected(data: bytes, place: Place, preference: dict[str, int]) -> Decoded:
    from charset_normalizer import from_bytes  # The window is on screen before this is needed.

    readings = from_bytes(data, cp_isolation=list(preference), threshold=math.inf, preemptive_behaviour=False)
    texts = [each for each in readings if _could_be_typed(str(each))]
    if not texts:
        raise Problem(tr("The file is not text in a known encoding. Choose its encoding, or save it as UTF-8."), place)
    best = min(texts, key=lambda each: preference.get(each.encoding, 0))
    return Decoded(str(best).removeprefix("\ufeff"), _GUESSES.get(best.encoding))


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
