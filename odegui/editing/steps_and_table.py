"""What happens to the steps of a lesson when the model gets a table of measurements, or loses it."""

from collections.abc import Sequence

from odegui.editing.draft import Draft
from odegui.model.format.schema import PresetTable
from odegui.model.model import Model


def keep_earlier_steps(draft: Draft, model: Model, steps: Sequence[PresetTable], hide: bool, keep_end: bool) -> None:
    """Those that were made without a table can `hide` the new one, and keep their end time and that of their pins."""
    for number, step in enumerate(steps):
        if model.file.data is not None and step.measurements:
            continue
        key = "presets", number
        draft.set((*key, "measurements"), False if hide else None)
        runs = [(key, step), *(((*key, "pins", place), pin) for place, pin in enumerate(step.pins))]
        for where, run in runs:
            if keep_end and run.t_end is None:
                draft.set((*where, "t_end"), model.t_end)


def remove_table(draft: Draft) -> None:
    draft.set(("data",), None)
    for number in range(draft.count("presets")):
        draft.set(("presets", number, "measurements"), None)
