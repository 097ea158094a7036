"""Which part of the measurements is used, and where in time it lies."""

from dataclasses import dataclass

from odegui.model.model import Model
from odegui.numbers import round_step
from odegui.options.declaring import FieldLook, Options, option
from odegui.options.kinds import Numeric
from odegui.problem import tr


def _shift_look(model: Model) -> FieldLook:
    shift, reach = model.file.data.shift if model.file.data else 0.0, round_step((model.t_end - model.t_start) / 5)
    return FieldLook(tr("Shift the time"), model.file.time_unit, (shift - reach, shift + reach))


def _end_look(model: Model, caption: str, placeholder: str) -> FieldLook:
    return FieldLook(caption, model.file.time_unit, (model.t_start, model.t_end), placeholder=placeholder)


@dataclass(frozen=True)
class DataOptions(Options):
    shift: float = option(0.0, Numeric(), key="shift", look=_shift_look)
    """It is added to the table's times, which makes them the model's."""
    first: float | None = option(
        None, Numeric(may_be_empty=True), key="from", look=lambda it: _end_look(it, tr("Use points from"), tr("first"))
    )
    last: float | None = option(
        None, Numeric(may_be_empty=True), key="to", look=lambda it: _end_look(it, tr("Use points until"), tr("last"))
    )
    """In the model's time. None leaves that end as it is."""
