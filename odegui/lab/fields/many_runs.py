"""The fields of a sweep, a diagram, a map and a cloud."""

from odegui.lab.fields.kinds import ChoiceField, Field, NumberField
from odegui.lab.setup import Setup, sweepable
from odegui.lab.sweep_options import MOST_RUNS, Axis
from odegui.lab.varying import varied_caption, varied_quantity
from odegui.model.model import Model
from odegui.model.quantities import read_number
from odegui.problem import NOWHERE, tr


def axis_fields(model: Model, is_up: bool = False) -> list[Field]:
    """What a sweep varies, and from where to where. With `is_up`, the second value of a map."""
    group, change = ("map", Setup.with_map) if is_up else ("sweep", Setup.with_sweep)

    def axis(setup: Setup) -> Axis:
        return setup.sweep.up if is_up else setup.sweep.across

    def end(key: str, caption: str) -> Field:
        """In the unit that the varied quantity is shown in."""

        def read(setup: Setup) -> float:
            return float(getattr(axis(setup), key)) * varied_quantity(setup.model, axis(setup).vary).factor

        def write(setup: Setup, text: str) -> Setup:
            return change(setup, None, **{key: varied_quantity(setup.model, axis(setup).vary).typed(text)})

        return NumberField(f"{group} {key}", caption, read, write)

    names = {name: varied_caption(model, name) for name in sweepable(model)}
    vary = ChoiceField(f"{group} vary", tr("and") if is_up else tr("Vary"), lambda it: axis(it).vary, change, names)
    return [vary, end("first", tr("From")), end("last", tr("To"))]


def _sweep_number(key: str, caption: str, placeholder: str = "") -> Field:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_sweep(None, **{key: text})

    return NumberField(f"sweep {key}", caption, lambda it: getattr(it.sweep, key), write, placeholder=placeholder)


def sweep_fields(model: Model) -> list[Field]:
    return [
        *axis_fields(model),
        _sweep_number("runs", tr("Runs")),
        _sweep_number("skip", tr("Skip to t ="), tr("auto")),
        _sweep_number("target", tr("Target"), tr("none")),
    ]


def survey_fields(model: Model) -> list[Field]:
    """Those that only a diagram or a map has."""
    return [
        _sweep_number("diagram_runs", tr("Runs")),
        *axis_fields(model, is_up=True),
        _sweep_number("map_size", tr("Runs a side")),
    ]


def cloud_fields() -> list[Field]:
    def write_radius(setup: Setup, text: str) -> Setup:
        return setup.with_cloud(radius=read_number(text, NOWHERE) / 100)

    def write_count(setup: Setup, text: str) -> Setup:
        return setup.with_cloud(count=text)

    return [
        NumberField(
            "cloud count", tr("Starts in the cloud"), lambda it: it.cloud.count, write_count, "", (10, MOST_RUNS), True
        ),
        NumberField(
            "cloud radius",
            tr("Cloud's radius"),
            lambda it: 100 * it.cloud.radius,
            write_radius,
            "%",
            (0.01, 30),
            logarithmic=True,
        ),
    ]
