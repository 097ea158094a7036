"""How a named number is shown to people, and which values it may take."""

import math
import re
import unicodedata
from dataclasses import dataclass

from odegui.model.language.phrases import parse_expression
from odegui.model.language.tokens import with_minus_signs
from odegui.model.symbolic.scope import constant_value
from odegui.problem import Place, Problem, tr

GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau|phi|chi|psi|omega"
)
_SUBSCRIPTS = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")


@dataclass(frozen=True)
class Quantity:
    name: str
    symbol: str
    label: str = ""
    unit: str = ""
    colour: str = "blue"
    low: float | None = None
    high: float | None = None
    """A slider's range. A typed value may lie outside it. For a definition, the least range of its graph."""
    above: float | None = None
    at_least: float | None = None
    whole: bool = False
    present: bool | None = None
    """None leaves it to a guess whether a presentation has its slider."""
    is_switch: bool = False
    """Whether it is 0 or 1, and the form has a check box for it."""
    hidden: bool = False
    """Whether the form leaves it out until a preset sets it."""
    degrees: bool = False
    """Whether the window shows it in degrees. Its value, its range and its `unit` are in radians all the same."""
    start_label: str = ""
    """What the slider of its start is called, if not by its caption."""

    @property
    def shown_unit(self) -> str:
        return "°" + "".join(self.unit.partition("/")[1:]) if self.degrees else self.unit

    @property
    def factor(self) -> float:
        """From its value to the number that the window shows."""
        return 180 / math.pi if self.degrees else 1.0

    def typed(self, text: str | float) -> str | float:
        """What is meant by a number in the shown unit. With ° or pi in it, it says itself what it is."""
        if not self.degrees or re.search("[°º˚π]|pi", str(text)):
            return text
        return read_number(text, Place(field=self.name)) * math.pi / 180

    def stated(self, value: float, digits: int = 6) -> str:
        """A value as it could be typed in an equation."""
        return f"{value * self.factor:z.{digits}g}" + ("°" if self.degrees else "")

    @property
    def caption(self) -> str:
        return f"{self.label} {self.symbol}".strip()

    def span(self, value: float) -> tuple[float, float]:
        """The model's own range, or one around the usual `value`."""
        reach = abs(value) or (math.pi / 2 if self.degrees else 1.0)
        low = self.low if self.low is not None else value - reach
        high = self.high if self.high is not None else value + reach
        if low >= high:
            low, high = (low, low + reach) if self.low is not None else (high - reach, high)
        return max(low, -1e300), min(high, 1e300)

    def allows(self, value: float) -> bool:
        try:
            self.check(value, Place())
        except Problem:
            return False
        return True

    def check(self, value: float, place: Place) -> None:
        if not math.isfinite(value):
            raise Problem(tr("{name} must be a finite number.", name=self.caption), place)
        if self.above is not None and not value > self.above:
            raise Problem(tr("{name} must be above {limit}.", name=self.caption, limit=self.stated(self.above)), place)
        if self.at_least is not None and value < self.at_least:
            limit = self.stated(self.at_least)
            raise Problem(tr("{name} must be {limit} or more.", name=self.caption, limit=limit), place)
        if self.is_switch and value not in (0, 1):
            raise Problem(tr("{name} is a switch: it must be 0 or 1.", name=self.caption), place)
        if self.whole and value != round(value):
            raise Problem(tr("{name} must be a whole number.", name=self.caption), place)


def split_symbol(name: str) -> tuple[str, str]:
    """The letter and subscript of a name without primes: θ and 1 for theta1, v and max for v_max."""
    if member := re.fullmatch(r"(.+)\[(.+)]", name):
        stem, subscript = split_symbol(member[1])
        return stem, ",".join(filter(None, (subscript, member[2])))
    match = re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))?", name)
    if not match:
        return name, ""
    stem, subscript = match[1], match[2] or match[3] or ""
    if GREEK.fullmatch(stem.lower()) and stem[1:].islower():
        case = "SMALL" if stem.islower() else "CAPITAL"
        stem = unicodedata.lookup(f"GREEK {case} LETTER {stem.upper().replace('LAMBDA', 'LAMDA')}")
    return stem, "".join(split_symbol(subscript)) if GREEK.match(subscript.lower()) else subscript


def is_angle(name: str) -> bool:
    return split_symbol(name.rstrip("'"))[0] in ("θ", "φ")


def default_symbol(name: str) -> str:
    """θ₁′ for theta1'."""
    base = name.rstrip("'")
    stem, subscript = split_symbol(base)
    tail = subscript.translate(_SUBSCRIPTS) if subscript.isdigit() or not subscript or "[" in base else f"_{subscript}"
    return stem + tail + "′" * (len(name) - len(base))


def read_number(text: str | float, place: Place) -> float:
    """A typed value: a number with either decimal mark, or an expression such as pi/2."""
    if not isinstance(text, str):
        if not abs(text) < 1e308:
            raise Problem(tr("A finite number is needed here."), place)
        return float(text)
    plain = with_minus_signs(text).replace("，", ",").replace("、", ",").replace("。", ".").strip()
    if re.fullmatch(r"[-−]?[1-9]\d{0,2},000", plain):
        raise Problem(tr("“{text}” can be read two ways. Write it without the comma.", text=text), place)
    if plain.count(",") == 1 and not re.search(r"[.(]", plain):
        plain = re.sub(r"(?<=\d),(?=\d)", ".", plain)
    try:
        return constant_value(parse_expression(plain, place, frozenset()))
    except Problem:
        message = tr("“{text}” is not a number. Type one such as 9.8, 1e-3 or pi/2.", text=text[:40])
        raise Problem(message, place) from None
