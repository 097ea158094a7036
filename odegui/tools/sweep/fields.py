"""The fields of a sweep, a diagram and a map."""

from odegui.model.model import Model
from odegui.problem import tr
from odegui.setup.field_kinds import ChoiceField, Field, NumberField
from odegui.tools.option_fields import tool_fields
from odegui.tools.sweep.axis import SweptAxis
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.varying import sweepable, varied_caption, varied_quantity
from odegui.viewing.view_state import ViewState


def axis_fields(model: Model, is_up: bool = False) -> list[Field]:
    """What a sweep varies, and from where to where. With `is_up`, the second value of a map."""
    group, pages = ("map", ("map",)) if is_up else ("sweep", ())

    def axis(view: ViewState) -> SweptAxis:
        options = SweepOptions.of(model, view)
        return options.up if is_up else options.across

    def changed(view: ViewState, key: str, value: object) -> ViewState:
        table = {"up": {key: value}} if is_up else {key: value}
        return SweepOptions.of(model, view).with_table(model, table).tabled_in(view)

    def end(name: str, key: str, caption: str) -> Field:
        """In the unit that the varied quantity is shown in."""
        return NumberField(
            f"{group} {name}",
            caption,
            lambda view: getattr(axis(view), name) * varied_quantity(model, axis(view).vary).factor,
            lambda view, text: changed(view, key, varied_quantity(model, axis(view).vary).typed(text)),
            is_of_view=True,
            pages=pages,
        )

    vary = ChoiceField(
        f"{group} vary",
        tr("and") if is_up else tr("Vary"),
        lambda view: axis(view).vary,
        lambda view, name: changed(view, "vary", name),
        {name: varied_caption(model, name) for name in sweepable(model)},
        is_of_view=True,
        pages=pages,
    )
    return [vary, end("first", "from", tr("From")), end("last", "to", tr("To"))]


def sweep_fields(model: Model) -> list[Field]:
    return [*axis_fields(model), *axis_fields(model, is_up=True), *tool_fields(SweepOptions, model)]
