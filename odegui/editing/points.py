"""Move a point that is written as two expressions, or as a vector."""

import re

from odegui.model.language.tokens import depths_in

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


def is_same_point(one: object, other: object) -> bool:
    return isinstance(one, str) and isinstance(other, str) and one.replace(" ", "") == other.replace(" ", "")


def point_text(x: float, y: float, step: float, step_up: float | None = None) -> str:
    """Rounded to multiples of `step`, unless y has a step of its own."""
    return f"{_rounded(x, step):z.10g}, {_rounded(y, step_up or step):z.10g}"


def halves(point: str) -> tuple[str, str] | None:
    """None unless it is two expressions."""
    point = point.strip()
    depths = depths_in(point, "([", ")]")
    if len(point) > 2 and min(depths[:-1]) > 0:  # The whole point may stand in brackets.
        return halves(point[1:-1])
    commas = [place for place, each in enumerate(point) if each == "," and not depths[place]]
    return (point[: commas[0]].strip(), point[commas[0] + 1 :].strip()) if len(commas) == 1 else None


def is_numbers(point: str) -> bool:
    return all(re.fullmatch(rf"-?{_NUMBER}", part) for part in halves(point) or [""])


def shifted(point: str, across: float, up: float, step: float, step_up: float | None = None) -> str:
    """A number is replaced, and an expression gets a number added."""
    if parts := halves(point):
        return f"{_plus(parts[0], across, step)}, {_plus(parts[1], up, step_up or step)}"
    moved = re.fullmatch(rf"(.+) \+ \[(-?{_NUMBER}, -?{_NUMBER})]", point)
    vector, shift = moved.groups() if moved else (point, "0, 0")
    shift = shifted(shift, across, up, step, step_up)
    return vector if shift == "0, 0" or not point.strip() else f"{vector} + [{shift}]"


def _rounded(value: float, step: float) -> float:
    return round(value / step) * step


def _plus(expression: str, change: float, step: float) -> str:
    if not _rounded(change, step):
        return expression
    if re.fullmatch(rf"-?{_NUMBER}", expression):
        return f"{_rounded(float(expression) + change, step):z.10g}"
    if ending := re.fullmatch(rf"(.*[\w)\]'°]) ([-+]) ({_NUMBER})", expression):
        expression, change = ending[1], change + float(ending[2] + ending[3])
    change = _rounded(change, step)
    return f"{expression} {'-' if change < 0 else '+'} {abs(change):.10g}" if change else expression
