"""The part of the form that goes with the Linear view."""

from PySide6.QtWidgets import QWidget

from odegui.lab.setup import Setup
from odegui.linear.options import INTERPOLATIONS, WEIGHTS
from odegui.model.quantities import Quantity, read_number
from odegui.problem import NOWHERE, tr
from odegui.ui.panels.rows import NumberField, NumberRow, RowList, Section
from odegui.ui.state.document import Document
from odegui.ui.widgets.controls import Choice, across, check_box, down, label
from odegui.ui.widgets.numbers import round_step


def _option(
    key: str, caption: str, unit: str = "", span: tuple[float, float] | None = None, scale: float = 1
) -> NumberField:
    def write(setup: Setup, text: str) -> Setup:
        return setup.with_linear(None, **{key: read_number(text, NOWHERE) / scale})

    def read(setup: Setup) -> float:
        return float(getattr(setup.linear.fitted(setup.t_end - setup.model.t_start), key)) * scale

    return NumberField(key, caption, read, write, unit, span, key == "snapshots", logarithmic=key in WEIGHTS)


def threshold_field() -> NumberField:
    return _option("threshold", tr("Threshold"))


def _offset(quantity: Quantity, start: float) -> NumberField:
    low, high = quantity.span(start)
    reach = 0.5 if 1 <= high - low <= 10 else round_step((high - low) / 20)
    return NumberField(
        f"offset {quantity.name}",
        tr("Offset of {name}", name=quantity.symbol),
        lambda setup: setup.linear.offset.get(quantity.name, 0.0),
        lambda setup, text: setup.with_linear({quantity.name: text}),
        quantity.unit,
        (-reach, reach),
    )


class LinearForm(QWidget):
    def __init__(self, document: Document, start: list[float], rows: dict[str, NumberRow]) -> None:
        """Its rows are entered in `rows`."""
        super().__init__()
        self._document, model = document, document.model
        span = model.t_end - model.t_start
        pushes = [_offset(model.quantities[name], value) for name, value in zip(model.states, start, strict=True)]
        pushes += [_option("input_error", tr("Inputs off by"), "%", (-20, 20), 100)] * bool(model.input_names)
        weights = [
            _option("position_weight", tr("Weight on positions"), span=(0.1, 1e4)),
            _option("velocity_weight", tr("Weight on velocities"), span=(0.01, 100)),
            _option("effort_weight", tr("Weight on effort"), span=(0.01, 1e3)),
        ]
        sampling = [
            _option("snapshots", tr("Snapshots"), span=(2, 200)),
            _option("sample_time", tr("Sample time"), model.file.time_unit, (span / 1000, span / 20)),
        ]
        self._weights = RowList(document, weights, rows)
        self.feedback = check_box(tr("Close the loop (LQR)"))
        self.feedback.clicked.connect(lambda on: self._set(feedback=on))
        ways = zip((tr("linear"), tr("cubic")), INTERPOLATIONS, strict=True)
        self.interpolation = Choice(tr("Interpolation"), ways, lambda how: self._set(interpolation=how))
        between = across(label(tr("Interpolation")), self.interpolation, grow=self.interpolation)
        sections = [
            Section(tr("Push it off the path"), RowList(document, pushes, rows)),
            Section(tr("Linear models"), RowList(document, sampling, rows), between),
            Section(tr("Feedback"), self.feedback, self._weights),
        ]
        self.setLayout(down(*sections, gap=0.45))
        sections[-1].setVisible(bool(model.input_names))

    def _set(self, **option: object) -> None:
        self._document.edit(next(iter(option)), lambda setup: setup.with_linear(None, **option))

    def refresh(self) -> None:
        options = self._document.setup.linear
        self.feedback.setChecked(options.feedback)
        self.interpolation.show_value(options.interpolation)
        self._weights.setVisible(options.feedback)
