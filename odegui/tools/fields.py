"""Every field under its heading. A presentation offers any few."""

from odegui.model.model import Model
from odegui.problem import tr
from odegui.setup.field_kinds import Field
from odegui.setup.fields import (
    assumption_fields,
    event_fields,
    parameter_fields,
    solver_fields,
    start_fields,
    time_fields,
)
from odegui.tools.linear.fields import linear_fields
from odegui.tools.option_fields import data_fields, tool_fields
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.plant.fields import step_size_field
from odegui.tools.plant.options import PlantOptions
from odegui.tools.sweep.fields import sweep_fields
from odegui.viewing.view_state import ViewState


def field_groups(model: Model, view: ViewState | None = None) -> dict[str, list[Field]]:
    """The `view` says which input the plant's step is of."""
    stepped = PlantOptions.of(model, view or ViewState()).shown_input
    return {
        tr("Parameters"): parameter_fields(model),
        tr("Start"): start_fields(model),
        tr("What the plan assumes"): assumption_fields(model),
        tr("Time span"): time_fields(model),
        tr("Measurements"): data_fields(model),
        tr("Events"): [each for index in range(len(model.events)) for each in event_fields(model, index)],
        tr("Solver"): solver_fields(model),
        **linear_fields(model),
        tr("Plant"): [step_size_field(model, stepped)] if stepped else [],
        tr("Observer"): tool_fields(PlantOptions, model),
        tr("Sweep"): [each for each in sweep_fields(model) if each.is_on("outcome")],
        tr("Cloud"): tool_fields(PhaseOptions, model),
    }


def all_fields(model: Model, view: ViewState | None = None) -> dict[str, Field]:
    """By key. A quantity of the model goes before a setting of the same name."""
    return {each.key: each for group in reversed(field_groups(model, view).values()) for each in group}
