"""The fields under their headings. The form shows all, and a presentation any few."""

from odegui.lab.fields.kinds import Field
from odegui.lab.fields.linear import (
    common_weight_fields,
    feedback_fields,
    offset_fields,
    sampling_fields,
    threshold_field,
)
from odegui.lab.fields.many_runs import cloud_fields, sweep_fields
from odegui.lab.fields.run import (
    assumption_fields,
    data_fields,
    event_fields,
    parameter_fields,
    solver_fields,
    start_fields,
    time_fields,
)
from odegui.model.model import Model
from odegui.problem import tr


def field_groups(model: Model) -> dict[str, list[Field]]:
    """Every field, under the heading that the window gives it."""
    return {
        tr("Parameters"): parameter_fields(model),
        tr("Start"): start_fields(model),
        tr("What the plan assumes"): assumption_fields(model),
        tr("Time span"): time_fields(model),
        tr("Measurements"): data_fields(model),
        tr("Events"): [each for index in range(len(model.events)) for each in event_fields(model, index)],
        tr("Solver"): solver_fields(model),
        tr("Push it off the path"): offset_fields(model),
        tr("Linear models"): [*sampling_fields(model), threshold_field()],
        tr("Feedback"): [*feedback_fields(model), *common_weight_fields(model)],
        tr("Sweep"): sweep_fields(model),
        tr("Cloud"): cloud_fields(),
    }


def linear_groups(model: Model) -> dict[str, list[Field]]:
    """The fields that push and steer a run and shape its linear models, by heading."""
    return {
        tr("Push it off the path"): offset_fields(model),
        tr("Linear models"): sampling_fields(model),
        tr("Feedback"): feedback_fields(model),
    }


def all_fields(model: Model) -> dict[str, Field]:
    """By key. A quantity of the model goes before a setting of the same name."""
    return {each.key: each for group in reversed(field_groups(model).values()) for each in group}
