"""Whether two quantities are lengths in one plane. If not, a scene gives them separate scales, and names its axes."""

import re

from odegui.model.model import Model
from odegui.model.reading.rough_numbers import RoughNumbers

_LENGTH = re.compile(r"[kcmµμun]?m|AU|au|ft|in|mi|ly|pc|Å")
_DIRECTION = re.compile("[xyz]", re.IGNORECASE)


def default_axes(model: Model, across: str, up: str) -> list[str] | None:
    """The key `axes` for a body at these two. None for a place in a plane, and for anything but two plain names."""
    if not {across, up} <= {"t", *model.outputs} or _are_lengths(model, across, up):
        return None
    return [axis_name(model, across), axis_name(model, up)]


def axis_name(model: Model, name: str) -> str:
    """A scene is drawn in the model's own numbers, so an angle is in radians there."""
    if name == "t":
        symbol, unit = "t", model.file.time_unit
    else:
        quantity = model.quantities[name]
        symbol, unit = quantity.symbol, quantity.unit or ("rad" if quantity.degrees else "")
    return f"{symbol} ({unit})" if unit else symbol


def _are_lengths(model: Model, across: str, up: str) -> bool:
    if "t" in (across, up) or across.endswith("'") or up.endswith("'"):
        return False
    units = {model.quantities[name].unit for name in (across, up)}
    if all(units) or not all(map(_LENGTH.fullmatch, filter(None, units))):
        return len(units) == 1 and bool(_LENGTH.fullmatch(units.pop()))
    are_alike = _DIRECTION.sub("x", across) == _DIRECTION.sub("x", up)
    return (are_alike or model.small_wholes.get(across, across) == model.small_wholes.get(up)) and _move_as_a_point(
        model, across, up
    )


def _move_as_a_point(model: Model, across: str, up: str) -> bool:
    """Populations and concentrations are called x and y too. Their rates depend on themselves, and a point's do not.

    A chaser is the exception, and is known by its steady speed.
    """
    if not {across, up} <= set(model.states):
        return True
    forward, climb = (model.dynamics.rates[model.states.index(name)] for name in (across, up))
    used = {each.spelling for rate in (forward, climb) for each in rate.varying}
    return not used & {across, up} or RoughNumbers(model).is_constant(forward * forward + climb * climb)
