"""Notice units that were typed after numbers, and angles that look like degrees."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from odegui.editing.equation_text import Span, tokens_by_line
from odegui.editing.given_values import GivenValue, given_values, with_pieces
from odegui.editing.offer import Offer, listed
from odegui.model.functions import WAVES
from odegui.model.language.tokens import Token
from odegui.problem import tr

_DEGREES = ("deg", "degree", "degrees", "度")
_TIMES = ("s", "sec", "ms", "min", "h", "hr", "hour", "day", "days", "week", "year", "years", "yr")
_UNITS = {
    *"msgNJVAFHΩWKCTL",
    *("kg", "cm", "mm", "km", "nm", "ms", "Hz", "kHz", "rad", "Pa", "kPa", "ohm", "kΩ", "mol", "kN", "kJ", "Nm"),
    *("mV", "mA", "mH", "μF", "uF", "nF", *_TIMES, *_DEGREES),
}
_OF_ONE_KIND = (("nm", "mm", "cm", "m", "km"), ("g", "kg"), ("ms", "s", "min", "h"), ("N", "kN"), ("J", "kJ"))
_UNIT_KINDS = {"number", "name", "superscript", "/", "*", "^", "-", "(", ")", "°"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LEAST_DEGREES = 10


@dataclass(frozen=True)
class _TypedUnit:
    given: GivenValue
    number: Token
    tail: list[Token]

    @property
    def names(self) -> list[str]:
        return [token.text for token in self.tail if token.kind == "name"]

    @property
    def span(self) -> Span:
        return self.number.span[1], self.given.span[1]


def _typed_unit(given: GivenValue) -> _TypedUnit | None:
    tokens = given.value[1:] if given.value[0].kind == "-" else given.value
    if len(tokens) < 2 or tokens[0].kind != "number" or tokens[1].kind in ("*", "^", "-", "(", "superscript"):
        return None
    typed = _TypedUnit(given, tokens[0], tokens[1:])
    is_unit = typed.names and set(typed.names) <= _UNITS and {token.kind for token in typed.tail} <= _UNIT_KINDS
    is_division = tokens[1].kind == "/" and not _is_per_time(typed.tail)
    return typed if is_unit and not is_division else None


def _is_per_time(tail: list[Token]) -> bool:
    """The h of 1/h is more likely a length or a step that has no value yet."""
    return any(each.text in _TIMES and not (each.text == "h" and tail[0].glued) for each in tail[1:2])


def _as_label(text: str) -> str:
    """m/s² for m/s^2."""
    raised = re.sub(r"(?:\^|\*\*)(-?\d+)", lambda power: power[1].translate(_RAISED), text.strip())
    return f"1{raised}" if raised.startswith("/") else raised


def _offer(text: str, typed: list[_TypedUnit], is_likely: bool) -> Offer:
    pieces, units, shown = {}, {}, []
    for each in typed:
        unit = _as_label(text[slice(*each.span)])
        in_degrees = each.names[0] in _DEGREES or unit.startswith("°/")
        pieces[each.span] = "°" if in_degrees else ""
        shown.append(f"{each.given.name} ({'°' + ''.join(unit.partition('/')[1:]) if in_degrees else unit})")
        if not in_degrees:
            units[each.given.name] = unit
    first = text[slice(*typed[0].given.span)]
    why = tr("“{text}” has a unit.", text=first) if is_likely else tr("“{text}” is read as a product.", text=first)
    label = tr("Take as units: {units}", units=listed(shown))
    return Offer(label, with_pieces(text, pieces), why, units, is_likely, says_it_all=is_likely)


def mixed_units_warning(units: Iterable[str]) -> str:
    """Empty unless one kind of thing is measured in two ways, as in cm and m."""
    used = {word for unit in units for word in re.findall(r"[a-zA-Z]+", unit)}
    for alike in _OF_ONE_KIND:
        if len(both := [each for each in alike if each in used]) > 1:
            return tr("Both {one} and {other} are in use, but units are not converted.", one=both[0], other=both[1])
    return ""


def unit_offers(text: str) -> list[Offer]:
    """In g = 9.81 m/s^2, s is used nowhere else, so it is a unit. L = 2 m beside a mass m is only doubtful."""
    typed = [each for given in given_values(text) if (each := _typed_unit(given))]
    uses = Counter(token.text for tokens in tokens_by_line(text) for token in tokens if token.kind == "name")
    uses.subtract(name for each in typed for name in each.names)
    uses["min"] = 0  # Any other use of it is the function.
    likely = [each for each in typed if not all(uses[name] for name in each.names)]
    doubtful = [each for each in typed if each not in likely and each.names in (["m"], ["s"]) and len(each.tail) == 1]
    doubtful = [each for each in doubtful if not each.tail[0].glued]
    if likely:  # Whoever gives units once gives them throughout.
        return [_offer(text, [each for each in typed if each in (*likely, *doubtful)], is_likely=True)]
    return [_offer(text, doubtful, is_likely=False)] if doubtful else []


def degree_offers(text: str) -> list[Offer]:
    """For cos(45), and for cos(alpha) beside alpha = 45."""
    values = {each.name: each.value[-1] for each in given_values(text) if each.is_constant and len(each.value) == 1}
    for tokens in tokens_by_line(text):
        for function, opening, inside, closing in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
            angle = values.get(inside.text, inside)
            is_call = function.text in WAVES and (opening.kind, closing.kind) == ("(", ")")
            if is_call and angle.text.isdecimal() and _LEAST_DEGREES <= float(angle.text) <= 360:
                why = tr("{number} is read as radians.", number=angle.text)
                mended = with_pieces(text, {angle.span: f"{angle.text}°"})
                return [Offer(tr("Write {text}", text=f"{angle.text}°"), mended, why, is_likely=False)]
    return []
