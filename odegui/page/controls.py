"""A step's sliders, as the page offers them.

A free one can be set to any number, and the page solves again. Any other has a few notches. Each way of setting those
is a case, which odegui prepares by itself.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from odegui.numbers import round_step, short
from odegui.page.free_values import quantity_of
from odegui.page.shelf import Json
from odegui.page.showing import Showing
from odegui.problem import Problem
from odegui.setup.field_kinds import ChoiceField, Field, NumberField, SwitchField
from odegui.setup.setup import Setup
from odegui.solve.options import STIFF_METHODS

_POSITIONS = 500
"""A free slider has at most so many, since its step is rounded up."""


def free_control(field: Field, setup: Setup) -> Json:
    if not isinstance(field, NumberField):
        return {"kind": "switch", "name": field.key, "caption": field.caption}
    low, high = field.span or (0.0, 1.0)
    step = 1.0 if field.whole else round_step((high - low) / _POSITIONS)
    slider = {"low": low, "high": high, "step": step, "factor": quantity_of(setup.model, field.key).factor}
    return {"kind": "slider", "name": field.key, "caption": field.caption, "unit": field.unit, **slider}


@dataclass(frozen=True)
class Notched:
    field: Field
    notches: dict[str, object]
    """What is written to the field at each, by its words. None leaves the field as it is."""
    own: str

    def set(self, setup: Setup, notch: str) -> Setup:
        value = self.notches[notch]
        written: Setup = setup if value is None else self.field.write(setup, value)
        return written

    def described(self) -> Json:
        field = self.field
        look = "switch" if isinstance(field, SwitchField) else "list" if isinstance(field, ChoiceField) else "slider"
        unit = field.unit if isinstance(field, NumberField) else ""
        notches = {"look": look, "notches": list(self.notches), "own": self.own}
        return {"kind": "notched", "name": field.key, "caption": field.caption, "unit": unit, **notches}


def _round_numbers(field: NumberField, own: float | None, count: int) -> list[float]:
    """Spread over its range, and with the step's own value in the place of the nearest that is no end."""
    assert field.span is not None
    (low, high), warp = field.span, np.log if field.logarithmic else np.asarray
    even = np.geomspace(low, high, count) if field.logarithmic else np.linspace(low, high, count)
    decimals = 0 if field.whole else 1 - math.floor(math.log10((high - low) / count))
    rounded = [
        float(f"{x:.1g}") if field.logarithmic and not field.whole else round(x, decimals) for x in even.tolist()
    ]
    if own is not None:
        nearest = int(np.abs(warp(even) - warp(own)).argmin())
        rounded[min(max(nearest, 1), count - 2) if low < own < high else nearest] = own
    return sorted(set(rounded))


def _all_notches(field: Field, showing: Showing, count: int) -> Notched | None:
    own = field.read(showing.setup)
    if isinstance(field, SwitchField):
        return Notched(field, {"0": False, "1": True}, str(int(own)))
    if isinstance(field, ChoiceField):
        return Notched(field, {words: value for value, words in field.options.items()}, field.options[own])
    if not isinstance(field, NumberField) or field.span is None:
        return None
    if field.is_start:
        own = showing.solved.nominal.bound.values[field.key] * quantity_of(showing.setup.model, field.key).factor
    notches: dict[str, object] = {short(x, 4): None if x == own else repr(x) for x in _round_numbers(field, own, count)}
    if own is None:
        return Notched(field, {field.placeholder: None, **notches}, field.placeholder)
    return Notched(field, notches, short(own, 4))


def notched(field: Field, showing: Showing, count: int, is_live: bool) -> Notched | None:
    """With up to `count` numbers. None if the field changes nothing that the page draws.

    A step that `is_live` offers no stiff method, whose steps only odegui can take.
    """
    if field.is_of_view or (control := _all_notches(field, showing, count)) is None:
        return None
    own, setups = showing.setup, {}
    for notch in control.notches:
        with suppress(Problem):
            setups[notch] = control.set(own, notch)
    setups = {notch: each for notch, each in setups.items() if not (is_live and each.solver.method in STIFF_METHODS)}

    def shows_the_same(other: Setup) -> bool:
        return other == own if showing.compared else other.same_run_as(own) and other.push == own.push

    if control.own not in setups or all(map(shows_the_same, setups.values())):
        return None
    return Notched(field, {notch: control.notches[notch] for notch in setups}, control.own)


def set_all(controls: Sequence[Notched], notches: Sequence[str], setup: Setup) -> Setup:
    """The numbers come first, since one may flip a switch: a count of events turns the stop on."""
    for control, notch in sorted(
        zip(controls, notches, strict=True), key=lambda it: type(it[0].field) is not NumberField
    ):
        setup = control.set(setup, notch)
    return setup
