"""A(t) and B(t) as numbers at the cursor, and the eigenvalues of A(t) in the complex plane."""

import numpy as np
from PySide6.QtWidgets import QWidget

from odegui.lab.analyses.comparison import Compared
from odegui.lab.analyses.eigenvalues import EIGENVALUES
from odegui.lab.shown import Moment
from odegui.linear.feedback import affine_inputs
from odegui.linear.snapshots import Interpolated
from odegui.linear.spectrum import Spectrum
from odegui.model.typeset.sheet import MOST_ROWS
from odegui.numbers import reading, size_of
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Chart, Curve, Named
from odegui.ui.drawing.formulas import NumberMatrix
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, down, label, scrolling

_COLOURS = ("blue", "orange", "green", "purple", "sky", "brown")


class MatricesPage(QWidget):
    def __init__(self, view: View) -> None:
        super().__init__()
        self._view = view
        self._interpolated: tuple[Compared, Interpolated] | None = None
        self._sizes = [1.0, 1.0]
        self._states = label(role="muted", wrap=True)
        self.matrices = {name: NumberMatrix() for name in "ABK"}
        self._rows = {
            name: boxed(across(label(f"{name}(t) =", "heading"), matrix, grow=matrix))
            for name, matrix in self.matrices.items()
        }
        self.eigenvalues = view.figure(tr("Eigenvalues of A(t)"))
        hint = label(tr("In the shaded half, a small offset would grow if A held still."), "muted", wrap=True)
        column = down(self._states, *self._rows.values(), self.eigenvalues, hint, gap=0.3, grow=self.eigenvalues)
        self.setLayout(down(scrolling(column)))
        view.details += [self._rows["B"], hint]

    def refresh(self, compared: Compared) -> None:
        model, snapshots, options = (
            self._view.document.model,
            compared.comparison.all_snapshots,
            compared.comparison.options,
        )
        symbols = [model.quantities[name].symbol for name in model.states[:MOST_ROWS]]
        self._states.setText(f"x = ({', '.join(symbols)}{', …' if len(model.states) > MOST_ROWS else ''})")
        self._interpolated = compared, snapshots.between(options.interpolation)
        self._sizes = [size_of(snapshots.A), size_of(snapshots.B)]
        self._rows["B"].setVisible(bool(model.input_names))
        self._rows["K"].setVisible(options.feedback)
        self.eigenvalues.set_title(tr("Eigenvalues of A − BK") if options.feedback else tr("Eigenvalues of A(t)"))
        spectrum = self._view.answer(EIGENVALUES)
        self.eigenvalues.show_chart(_chart(spectrum, model.file.time_unit) if spectrum else Chart())

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        if compared is None or self._interpolated is None or self._interpolated[0] is not compared:
            return
        t = min(moment.t, compared.t_last)
        for name, values, size in zip("AB", self._interpolated[1].at(t), self._sizes, strict=False):
            _fill(self.matrices[name], values, size)
        if compared.comparison.options.feedback:
            K = -affine_inputs(compared.comparison.ltv.bound, np.array([t]))[1][0]
            _fill(self.matrices["K"], K, size_of(K))


def _chart(spectrum: Spectrum, time_unit: str) -> Chart:
    times, values = spectrum
    curves = [
        Curve(
            each.real, each.imag, _COLOURS[index % len(_COLOURS)], "solid", times, Named("Im λ"), "faint", has_dot=True
        )
        for index, each in enumerate(values.T)
    ]
    room = (float(np.abs(values).max()) or 1.0) / 8
    left, right = min(values.real.min(), 0) - room, max(values.real.max(), 0) + room
    return Chart(
        "linear eigenvalues",
        curves,
        x=Named("Re λ"),
        y=Named("Im λ"),
        time_unit=time_unit,
        x_range=(left, right),
        y_includes=(-room, room),
        zero_line=True,
        shaded=(0, np.inf),
    )


def _fill(matrix: NumberMatrix, values: Array, size: float) -> None:
    rows = values[:MOST_ROWS, :MOST_ROWS].tolist()
    matrix.set_entries([[reading(value, size) if value else "0" for value in row] for row in rows if row])
