"""What a column is called, and its unit."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache

from odegui.files.table.durations import seconds_in

_BRACKETED = re.compile(r"\s*(?:\[([^][]*)]|\(((?:[^()]|\([^()]*\))*)\))")
_BASE = (
    r"(?:[nµμumcdhkMG]?(?:m|s|g|N|V|A|J|W|Pa|Hz|K|L|l|T|Ω|C|F|mol|rad|bar|lx)|sec|min|h|d|deg|°[CF]?|ft|in|rpm|dB|%)"
)
_POWER = rf"{_BASE}(?:\^?-?\d|⁻?[¹²³])?"
_UNIT = re.compile(rf"(?:1/|1?(?=/))?{_POWER}(?: ?[/·*. ] ?{_POWER}){{0,4}}|秒|seconds?|degrees?|met(?:er|re)s?")
_AFTER_A_MARK = re.compile(r"(.+?)(?: ?/ ?| in |_)(.+)")
_SPACED_TIME_WORDS = "times?|timestamp|seconds?|secs?|zeit|temps|tiempo|tempo|tijd|tid|czas"
_UNSPACED_TIME_WORDS = "時間|時刻|秒|时间"
TIME_WORDS = f"{_SPACED_TIME_WORDS}|{_UNSPACED_TIME_WORDS}"
_TIME = re.compile(rf"(?:^|: ?)t(?:_?\d+)?(?: |$)|(?<![a-z])(?:{_SPACED_TIME_WORDS})(?![a-z])|{_UNSPACED_TIME_WORDS}")
_INTERVAL = re.compile("step|interval|delta|δ|schritt|differen|間隔")
_ELAPSED = re.compile(r"(?<![a-z])(?:elapsed|uhrzeit|dauer)(?![a-z])|経過")
_DATE = re.compile(r"(?<![a-z])(?:date|datetime|datum|time ?stamp|unix|epoch)(?![a-z])|日付|日時|年月日")
_COUNTER = re.compile(
    r"(?:#|№|no|nr|index|idx|id|row|line|sample|reading|frame|point|record|seq|sequence|trial|番号|回数?|行)[ .#]*"
    r"(?:no|nr|number|index)?\.?"
)
_TIME_UNITS = {"s", "ms", "μs", "us", "ns", "min", "h", "d"}
_SPELLINGS = {
    **dict.fromkeys(("sec", "secs", "second", "seconds", "秒"), "s"),
    **dict.fromkeys(("meter", "meters", "metre", "metres"), "m"),
    **dict.fromkeys(("deg", "degree", "degrees", "Grad", "度"), "°"),
    **{
        f"{prefix}{word}{plural}": letter + unit
        for prefix, letter in (("", ""), ("milli", "m"), ("centi", "c"), ("kilo", "k"))
        for word, unit in (("meter", "m"), ("metre", "m"), ("gram", "g"), ("volt", "V"), ("amp", "A"), ("newton", "N"))
        for plural in ("", "s")
    },
    "inch": "in",
    "inches": "in",
    "feet": "ft",
    "celsius": "°C",
    "fahrenheit": "°F",
    "kelvin": "K",
    "radians": "rad",
    "-": "",
}


def plain(text: str) -> str:
    """A name as it is compared with another."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def plain_unit(unit: str) -> str:
    """One spelling for m/s², m/s^2, m/s/s and m s⁻²."""
    text = plain(unit).replace("−", "-").replace("^", "")
    text = re.sub(r"[^\W\d]+", lambda word: _SPELLINGS.get(word[0], word[0]), _SPELLINGS.get(text, text))
    text = re.sub(r"[ ·*]([^\W\d]+)-(\d)", r"/\1\2", re.sub(r"^(?=[^\W\d]+-\d)", "1 ", text))
    return re.sub(r"[ ·*()]|(?<=[^\W\d])1", "", text).replace("/s/s", "/s2")


@lru_cache(maxsize=64)
def is_same_unit(unit: str, other: str) -> bool:
    """Small screens write C or *C for °C."""
    first, second = (re.sub("^°(?=[CF])", "", plain_unit(each)) for each in (unit, other))
    return first == second or (seconds_in(first) or 0) == seconds_in(second)


def is_unit(cell: str) -> bool:
    spellings = (cell, cell.lower()) if len(cell) > 1 else (cell,)
    return cell in ("", "-") or bool(_BRACKETED.fullmatch(cell)) or any(map(_UNIT.fullmatch, spellings))


def is_time_unit(cell: str) -> bool:
    return plain_unit(cell.strip("()[]").lower()) in _TIME_UNITS


@dataclass(frozen=True)
class Heading:
    text: str
    """With its unit, and with its run if the names of columns repeat."""
    others: tuple[str, ...] = ()
    """What it is called in other rows of the header."""

    @cached_property
    def _parts(self) -> tuple[str, str]:
        """Of several brackets, as in “x(t) (m)”, the last that holds a unit."""
        found = [match for match in _BRACKETED.finditer(self.text) if match[0].strip() != "(t)"]
        if found := [each for each in found if _UNIT.fullmatch((each[1] or each[2] or "").strip())] or found:
            match = found[-1]
            return (self.text[: match.start()] + self.text[match.end() :]).strip(), (match[1] or match[2] or "").strip()
        if (marked := _AFTER_A_MARK.fullmatch(self.text)) and _UNIT.fullmatch(marked[2]):
            return marked[1], marked[2]
        return self.text, ""

    @property
    def name(self) -> str:
        return self._parts[0]

    @property
    def unit(self) -> str:
        return self._parts[1]

    @property
    def _words(self) -> list[str]:
        return re.split(r"[ _,]+|(?<=[a-z]{3})(?=[A-Z])", plain(self.name))

    @property
    def unit_as_a_time(self) -> str:
        """For a column that serves as the time, whose name may tell it, as “Seconds” and “Elapsed min” do."""
        return self.unit or next((word for word in self._words if seconds_in(word)), "")

    def unit_beside(self, expected: str) -> str:
        """The name may tell it too, as “cm” and “Height cm” do.

        But m, dT or T1 is as likely a symbol, and counts only if the `expected` unit differs from it by a prefix.
        """
        word = self._words[-1]
        if self.unit or (len(self._words) > 1 and word in ("min", "in")):
            return self.unit
        if re.fullmatch(r"d?[A-Za-z]\d?", word):
            return word if word == expected[1:] else ""
        is_a_unit = _UNIT.fullmatch(word) or seconds_in(word)
        return _SPELLINGS.get(word.lower(), word if is_a_unit else "")

    @cached_property
    def is_a_time(self) -> bool:
        """A capital T is one only with a unit of time, since it is as often a temperature."""
        has_time_unit = is_time_unit(self.unit)
        if (_UNIT.fullmatch(plain(self.unit)) and not has_time_unit) or _INTERVAL.search(self.name.casefold()):
            return False
        names = [plain(each) for each in (self.name, *self.others) if each != "T" or has_time_unit]
        return any(_TIME.search(each.casefold()) for each in names)

    @property
    def is_a_date(self) -> bool:
        return bool(_DATE.search(plain(self.name).casefold()))

    @property
    def is_named_after_time(self) -> bool:
        """Also by such a word as “Date” or “Minutes”. But a lone s, h or min may be anything."""
        name = plain(self.name)
        is_distinct = len(name) > 3 or not name.isascii() or name.lower() in ("ms", "day")
        is_a_word = (is_distinct and seconds_in(name) is not None) or self.is_a_date or _ELAPSED.search(name.casefold())
        return self.is_a_time or (bool(is_a_word) and not self.has_another_unit)

    @property
    def has_a_unit_of_time(self) -> bool:
        return seconds_in(plain(self.unit)) is not None and not _INTERVAL.search(self.name.casefold())

    @property
    def has_another_unit(self) -> bool:
        return bool(_UNIT.fullmatch(plain(self.unit))) and seconds_in(plain(self.unit)) is None

    @property
    def is_a_counter(self) -> bool:
        return bool(_COUNTER.fullmatch(plain(self.name).casefold()))
