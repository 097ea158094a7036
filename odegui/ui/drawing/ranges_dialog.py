"""A dialog in which the ranges of a graph's axes are typed."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from odegui.model.quantities import read_number
from odegui.problem import NOWHERE, Problem, tr
from odegui.ui.drawing.chart import Chart
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.ticks import tick_label
from odegui.ui.widgets.controls import across, down, label
from odegui.ui.widgets.dialogs import BareDialog, push_button


class RangesDialog(BareDialog):
    def __init__(
        self, parent: QWidget, chart: Chart, lens: Lens, show_ranges: Callable[[Scale | None, Scale | None], object]
    ) -> None:
        """`show_ranges` is given None for an axis in which nothing was typed."""
        super().__init__(parent, tr("Ranges"))
        self._scales, self._show_ranges = (lens.x, lens.y), show_ranges
        self.fields = [[QLineEdit(), QLineEdit()] for _ in self._scales]
        grid = QGridLayout()
        names = str(chart.x) or tr("Across"), str(chart.y) or tr("Up")
        for row, (name, scale, fields) in enumerate(zip(names, self._scales, self.fields, strict=True)):
            grid.addWidget(label(name, "heading"), row, 0)
            for end, (word, value, field) in enumerate(zip((tr("From"), tr("To")), scale.span, fields, strict=True)):
                field.setText(tick_label(value, (scale.high - scale.low) / 100).replace("−", "-"))
                field.setAccessibleName(f"{name}: {word}")
                grid.addWidget(label(word, "muted"), row, 1 + 2 * end)
                grid.addWidget(field, row, 2 + 2 * end)
        self.message = label(role="alert", wrap=True)
        self.apply = push_button(tr("Apply"), self._apply, is_default=True)
        cancel = push_button(tr("Cancel"), self.reject)
        self.setLayout(down(grid, self.message, across(None, self.apply, cancel), gap=0.6, margin=1))

    def _apply(self) -> None:
        try:
            x, y = (_typed_scale(fields, scale.is_log) for fields, scale in zip(self.fields, self._scales, strict=True))
        except Problem as problem:
            self.message.setText(problem.message)
            return
        self._show_ranges(x, y)
        self.accept()


def _typed_scale(fields: list[QLineEdit], is_log: bool) -> Scale | None:
    if not any(field.isModified() for field in fields):
        return None
    low, high = (read_number(field.text(), NOWHERE) for field in fields)
    if not low < high:
        raise Problem(tr("A range must go from a smaller to a larger number."))
    if is_log and low <= 0:
        raise Problem(tr("A logarithmic axis has only numbers above 0."))
    return Scale.of((low, high), is_log)
