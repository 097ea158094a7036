"""The linear models as numbers at the cursor, and the eigenvalues of A(t) in the complex plane."""

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from odegui.model.typeset.sheet import MOST_ROWS
from odegui.numbers import reading, size_of
from odegui.problem import tr
from odegui.tools.linear.comparison import Compared
from odegui.tools.linear.eigenvalues import EIGENVALUES, Spectrum
from odegui.tools.linear.numbers import FORMULAS, LinearNumbers, as_matlab
from odegui.tools.linear.options import ComparisonOptions
from odegui.ui.drawing.chart import Chart, Curve, Named
from odegui.ui.drawing.formulas import NumberMatrix
from odegui.ui.views.view import View
from odegui.ui.widgets.banner import Banner
from odegui.ui.widgets.controls import across, boxed, down, label, scrolling, tool_button
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment

_COLOURS = ("blue", "orange", "green", "purple", "sky", "brown")
_SYMBOLS = {
    "A": "A",
    "B": "B",
    "C": "C",
    "D": "D",
    "K": "K",
    "x0": "x₀ᵀ",
    "u0": "u₀ᵀ",
    "dx0": "dx₀ᵀ",
    "y0": "y₀ᵀ",
    "z0": "z₀ᵀ",
}


class MatricesPage(QWidget):
    def __init__(self, view: View[ComparisonOptions]) -> None:
        super().__init__()
        self._view = view
        self._numbers: LinearNumbers | None = None
        names = tr("LTV (continuous)"), tr("LTV (discrete, Tustin)")
        self.model = view.picker("matrices_of", tr("Model"), lambda _: dict(zip(FORMULAS, names, strict=True)))
        self.copy = tool_button(tr("Copy"), self._copy, hint=tr("The numbers at this time, as MATLAB reads them"))
        self._formula = label(role="muted", wrap=True)
        self.matrices = {name: NumberMatrix() for name in _SYMBOLS}
        self._rows = {}
        for name, matrix in self.matrices.items():
            symbol = label(f"{_SYMBOLS[name]} =", "heading")
            symbol.setMinimumWidth(look.px(3.4))
            self._rows[name] = boxed(across(symbol, matrix, grow=matrix))
        self.eigenvalues = view.figure(tr("Eigenvalues of A(t)"))
        self.eigenvalues.plot.setMinimumHeight(look.px(14.5))
        hint = label(tr("In the shaded half, a small offset would grow if A held still."), "muted", wrap=True)
        top = boxed(across(self.model, self.copy, grow=self.model))
        numbers, plane = (
            boxed(down(self._formula, *self._rows.values(), None, gap=0.2)),
            boxed(down(self.eigenvalues, hint, grow=self.eigenvalues)),
        )
        self.setLayout(down(scrolling(down(top, numbers, plane, gap=0.3, grow=plane))))
        view.details.append(top)
        view.page_parts |= {"matrices": [numbers], "eigenvalues": [plane]}

    def refresh(self, compared: Compared) -> None:
        model, is_closed = self._view.document.model, compared.comparison.options.feedback
        symbols = [model.quantities[name].symbol for name in model.states[:MOST_ROWS]]
        states = f"x = ({', '.join(symbols)}{', …' if len(model.states) > MOST_ROWS else ''})"
        self._formula.setText(f"{FORMULAS[self.model.value]}\n{states}")
        self._numbers = LinearNumbers(compared.comparison, self.model.value)
        self.eigenvalues.set_title(tr("Eigenvalues of A − BK") if is_closed else tr("Eigenvalues of A(t)"))
        spectrum = self._view.answer(EIGENVALUES)
        self.eigenvalues.show_chart(_chart(spectrum, model.file.time_unit) if spectrum else Chart())

    def follow(self, compared: Compared | None, moment: Moment) -> None:
        self.copy.setEnabled(compared is not None)
        numbers = self._numbers.at(moment.t) if compared and self._numbers else {}
        for name, row in self._rows.items():
            row.setVisible(name in numbers)
        for name, values in numbers.items():
            size, rows = size_of(values), np.atleast_2d(values)[:MOST_ROWS, :MOST_ROWS].tolist()
            self.matrices[name].set_entries([[reading(value, size) if value else "0" for value in row] for row in rows])

    def _copy(self) -> None:
        if self._numbers:
            QGuiApplication.clipboard().setText(as_matlab(self._numbers.at(self._view.player.t)))
            Banner.of(self).tell(tr("The numbers are on the clipboard."))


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
