"""Numbers as they are shown."""

import math
from collections.abc import Sequence

import numpy as np

from odegui.arrays import Array, Complexes


def size_of(values: Array) -> float:
    return float(np.abs(values[np.isfinite(values)]).max(initial=0.0))


def rms(values: Array) -> float:
    with np.errstate(over="ignore"):
        return float(np.sqrt(np.mean(values**2)))


def reading(value: float, size: float, digits: int = 4) -> str:
    """With as many decimals as the quantity's largest `size` deserves, so that the text holds still as it plays."""
    if not math.isfinite(value):
        return "–"
    if size and not 1e-3 <= size < 1e6:
        return short(value, 3)
    decimals = max(0, digits - 1 - math.floor(math.log10(size or 1)))
    return f"{value:z.{decimals}f}".replace("-", "−")


def own_reading(value: float, size: float, room: int, digits: int = 4) -> str:
    """As `reading`, but a value that would keep fewer than two digits there gets up to three of its own.

    It takes as many as fit in `room` characters, besides its sign.
    """
    text = reading(value, size, digits)
    if len(text.replace(".", "").lstrip("−0")) > 1 or not value or not math.isfinite(value):
        return text
    return short(value, next((own for own in (3, 2) if len(short(abs(value), own)) <= room), 1))


def short(value: float, digits: int = 6) -> str:
    """As few characters as `digits` significant ones allow."""
    number, _, power = f"{value:z.{digits}g}".partition("e")
    if number.lstrip("-").startswith("0.000"):
        number, power = f"{value * 1e4:.{digits}g}", "-4"
    return (f"{number}e{int(power)}" if power else number).replace("-", "−")


def give_or_take(value: float, error: float) -> str:
    """The error to two digits, and the value to the same place."""
    error = max(error, 1e-9 * abs(value)) or 1e-300
    place, size = math.floor(math.log10(error)) - 1, math.floor(math.log10(max(abs(value), error)))
    if -3 <= size < 6:
        decimals = max(-place, 0)
        return f"{round(value, -place):z.{decimals}f} ± {round(error, -place):.{decimals}f}".replace("-", "−")
    value, error = value / 10.0**size, error / 10.0**size
    return f"({value:z.{size - place}f} ± {error:.{size - place}f})e{size}".replace("-", "−")


def in_order(values: Complexes) -> Complexes:
    """By real part, then imaginary part. Real parts that differ only by rounding count as equal."""
    values = np.sort(values)
    is_new = np.diff(values.real, prepend=-np.inf) > 1e-11 * np.abs(values)
    return values[np.lexsort((values.imag, is_new.cumsum()))] + 0.0


def complex_list(values: Sequence[complex], digits: int = 3) -> str:
    """Such as eigenvalues. A pair that differs only in a sign is written once, with ±."""
    texts: list[str] = []
    for value in values:
        if not value.imag:
            text = short(value.real, digits)
            if f"−{text}" in texts:
                texts[texts.index(f"−{text}")] = f"±{text}"
            else:
                texts.append(text)
        elif value.imag > 0:
            real = f"{short(value.real, digits)} " if value.real else ""
            texts.append(f"{real}±{' ' if real else ''}{short(value.imag, digits)}i")
    return ", ".join(texts) or "–"


def with_unit(text: str, unit: str) -> str:
    return f"{text} ({unit})" if unit else text


def per(above: str, below: str) -> str:
    """The unit of a rate or a slope: m/s for m and s, and m/s² for m/s and s."""
    if not above or not below:
        return f"1/{below}" if below and not above else above
    if above.endswith(f"/{below}"):
        return f"{above}²"
    return f"{above}/{below}" if below.isalnum() else f"{above}/({below})"


def frequency_unit(time_unit: str) -> str:
    return "Hz" if time_unit == "s" else per("", time_unit)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, … times a power of ten that is at least this large."""
    least = min(max(least, 1e-300), 1e300)
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - 1e-9))
