"""The kinds of value that an option can have. Each reads and checks what a file, a form, a flag or a keyword gives."""

import cmath
import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from odegui.files.writing import check_ending
from odegui.model.format.schema import Range
from odegui.model.language.tokens import parted_by_commas
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.problem import NOWHERE, Place, Problem, tr, with_suggestion


class ValueKind(ABC):
    written = "VALUE"
    """How a flag's advice shows it."""

    @abstractmethod
    def read(self, given: Any, model: Model) -> Any:
        """Raises Problem if it is no such value."""

    def salvage(self, given: Any, model: Model) -> Any:
        """What is left of a value that `read` has refused. None if nothing is."""
        return None

    def from_flag(self, texts: list[str]) -> object:
        """What `read` is given for a flag, which has one text for each time that it was written."""
        return texts[-1]


def _wrong_kind(given: object) -> Problem:
    return Problem(tr("{value} is the wrong kind of value.", value=repr(given)[:40]))


@dataclass(frozen=True)
class Numeric(ValueKind):
    low: float = -math.inf
    high: float = math.inf
    is_whole: bool = False
    is_positive: bool = False
    is_share: bool = False
    """Whether the window shows it in per cent."""
    may_be_empty: bool = False
    """If so, an empty text stands for None."""
    others: tuple[object, ...] = ()
    """What may be given in place of a number, and is passed on as it is."""

    def read(self, given: Any, model: Model) -> Any:
        word = given.strip().lower() if isinstance(given, str) else given
        if getattr(given, "ndim", 0) or not (isinstance(given, str) or hasattr(given, "__float__")):
            raise _wrong_kind(given)
        if word in self.others:
            return word
        if self.may_be_empty and word == "":
            return None
        if isinstance(given, bool):
            raise _wrong_kind(given)
        number = read_number(given.item() if isinstance(given, np.generic) else given, NOWHERE)
        if self.is_positive and number <= 0:
            raise Problem(tr("This must be above 0."))
        if not self.low <= number <= self.high or (self.is_whole and not number.is_integer()):
            raise Problem(self._limits())
        return int(number) if self.is_whole else number

    def _limits(self) -> str:
        low, high = (f"{100 * end:g} %" if self.is_share else f"{end:g}" for end in (self.low, self.high))
        if self.is_whole:
            return tr("This must be a whole number, from {low} to {high}.", low=low, high=high)
        if self.high == math.inf:
            return tr("This must be {low} or more.", low=low)
        return tr("This must lie between {low} and {high}.", low=low, high=high)


PLACE = Numeric(1, 100_000, is_whole=True)
"""A place in a list, counted from 1."""


class ComplexNumber(ValueKind):
    """It is kept as a text such as "-2+1i", which is how a file holds it."""

    def read(self, given: Any, model: Model) -> str:
        text = unicodedata.normalize("NFKC", str(given)).replace("−", "-").replace(" ", "")
        with suppress(ValueError):
            if cmath.isfinite(value := complex_of(text)) and not isinstance(given, bool):
                return f"{value.real!r}{value.imag:+}i" if value.imag else repr(value.real)
        raise Problem(tr("“{text}” is no number. Write one as in -2 or -2+1i.", text=text[:40]))


def complex_of(text: str) -> complex:
    return complex(text.replace("i", "j"))


class OnOrOff(ValueKind):
    def read(self, given: Any, model: Model) -> bool:
        if given not in (True, False):
            raise Problem(tr("This must be true or false."))
        return bool(given)


@dataclass(frozen=True)
class OneOf(ValueKind):
    words: Sequence[str]

    def read(self, given: Any, model: Model) -> str:
        if given not in self.words:
            message = tr("“{text}” is not one of: {words}.", text=given, words=", ".join(self.words))
            raise Problem(with_suggestion(message, str(given), self.words))
        return str(given)


@dataclass(frozen=True)
class Words(ValueKind):
    """A text, which `meaning` may check against the model, and put in its plain form."""

    meaning: Callable[[Model, str], object] = lambda model, text: text

    def read(self, given: Any, model: Model) -> Any:
        if not isinstance(given, str):
            raise _wrong_kind(given)
        return self.meaning(model, given)


@dataclass(frozen=True)
class Shaped(ValueKind):
    """Any value of that type."""

    shape: Any

    def read(self, given: Any, model: Model) -> Any:
        try:
            return msgspec.convert(given.item() if isinstance(given, np.generic) else given, self.shape)
        except msgspec.ValidationError as error:
            raise Problem(f"{_wrong_kind(given).message} {error}.") from None


@dataclass(frozen=True)
class FileName(ValueKind):
    endings: tuple[str, ...] = ()

    def read(self, given: Any, model: Model) -> Path:
        if not isinstance(given, str | PathLike):
            raise _wrong_kind(given)
        if self.endings:
            check_ending(Path(given), self.endings)
        return Path(given)


@dataclass(frozen=True)
class TwoEnds(ValueKind):
    is_in_order: bool = False
    """If so, they must differ, and the lower is put first."""
    written = "FROM..TO"

    def read(self, given: Any, model: Model) -> Range:
        if isinstance(given, str) or not hasattr(given, "__len__") or len(given) != 2:
            raise Problem(tr("A range needs two numbers."))
        first, last = (Numeric().read(end, model) for end in given)
        if not abs(last - first) < 1e300:
            raise Problem(tr("The range is too wide."))
        if self.is_in_order and first == last:
            raise Problem(tr("A range needs two different numbers."))
        return (last, first) if self.is_in_order and last < first else (first, last)

    def from_flag(self, texts: list[str]) -> object:
        first, dots, last = texts[-1].replace("．", ".").partition("..")
        if not dots:
            raise Problem(tr("Write NAME=FROM..TO, as in x=-1..2."))
        if last.startswith("."):
            raise Problem(tr("Three dots can be read in two ways. Write two, as in 0..5 or 0..0.5."))
        return first, last


@dataclass(frozen=True)
class ListOf(ValueKind):
    items: ValueKind
    adds_up: bool = False
    """Whether a flag that is repeated adds to the list. Otherwise the last one holds."""

    def read(self, given: Any, model: Model) -> tuple[Any, ...]:
        if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
            raise Problem(tr("This must be a list."))
        return tuple(self.items.read(each, model) for each in given)

    def salvage(self, given: Any, model: Model) -> Any:
        kept = []
        if isinstance(given, list | tuple):
            for each in given:
                with suppress(Problem):
                    kept.append(self.items.read(each, model))
        return tuple(kept) or None

    def from_flag(self, texts: list[str]) -> object:
        return parted_by_commas(",".join(texts) if self.adds_up else texts[-1])


@dataclass(frozen=True)
class ByName(ValueKind):
    """A value for each of some names. They add to those that are set already."""

    values: ValueKind
    meaning: Callable[[Model, str], str] = lambda model, name: name
    has_commas: bool = False
    """Whether one flag may hold several, which leaves it no decimal comma."""
    has_each_once: bool = False

    def read(self, given: Any, model: Model) -> dict[str, Any]:
        try:
            pairs = list(given.items() if isinstance(given, Mapping) else ((key, value) for key, value in given))
        except (TypeError, ValueError):
            raise Problem(tr("This must be a table of names and their values.")) from None
        found = {}
        for key, value in pairs:
            if (name := Words(self.meaning).read(key, model)) in found and self.has_each_once:
                raise Problem(tr("{name} can be given only once.", name=name))
            try:
                found[name] = self.values.read(value, model)
            except Problem as problem:
                raise Problem(problem.message, Place(field=key)) from None
        return found

    def from_flag(self, texts: list[str]) -> object:
        pairs = []
        for text in parted_by_commas(",".join(texts)) if self.has_commas else texts:
            name, equals, value = text.replace("＝", "=").partition("=")
            if not (equals and name.strip()):
                raise Problem(f"Write NAME={self.values.written}, not “{text}”.")
            pairs.append((name.strip(), self.values.from_flag([value])))
        return pairs
