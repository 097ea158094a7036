"""A(t) and B(t) as numbers at the cursor, and the eigenvalues of A(t) in the complex plane."""

from functools import partial

import numpy as np

from odegui.linear.feedback import affine_inputs
from odegui.linear.snapshots import Interpolated
from odegui.linear.spectrum import Spectrum, spectrum
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Run
from odegui.model.typeset.sheet import MOST_ROWS
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Chart, Curve
from odegui.ui.drawing.formulas import NumberMatrix
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import Task
from odegui.ui.views.view import Figure, View
from odegui.ui.widgets.controls import across, down, label, scrolling
from odegui.ui.widgets.numbers import reading, size_of

_COLOURS = ("blue", "orange", "green", "purple", "sky", "brown")


class MatricesPage(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        self._model: Interpolated | None = None
        self._sizes, self._t_last = [1.0, 1.0], model.t_start
        rows, inputs = (min(len(names), MOST_ROWS) for names in (model.states, model.input_names))
        self.matrices = [NumberMatrix(rows, columns) for columns in (rows, inputs) if columns]
        self.eigenvalues = Figure(player, tr("Eigenvalues of A(t)"))
        states = ", ".join(model.quantities[name].symbol for name in model.states[:rows])
        column = down(label(f"x = ({states}{', …' * (rows < len(model.states))})", "muted", wrap=True), gap=0.3)
        for name, matrix in zip("AB", self.matrices, strict=False):
            column.addLayout(across(label(f"{name}(t) =", "heading"), matrix, grow=matrix))
        self._bound: Bound | None = None
        self._gain_name, self.gain = label("K(t) =", "heading"), NumberMatrix(inputs, rows)
        column.addLayout(across(self._gain_name, self.gain, grow=self.gain))
        column.addWidget(self.eigenvalues, 1)
        column.addWidget(
            label(tr("In the shaded half, a small offset would grow if A held still."), "muted", wrap=True)
        )
        self.setLayout(down(scrolling(column)))
        self.details = list(self.matrices[1:])
        self.task: Task[Spectrum] = Task(document.worker, self)
        self.task.changed.connect(self._show_spectrum)
        document.linear.changed.connect(self.invalidate)

    def refresh(self, run: Run) -> None:
        if (compared := self.document.linear.result) is None:
            return
        snapshots, interpolation = compared.comparison.all_snapshots, compared.comparison.options.interpolation
        self._model, self._t_last = snapshots.between(interpolation), float(snapshots.t[-1])
        self._sizes = [size_of(snapshots.A), size_of(snapshots.B)]
        self.task.start(partial(spectrum, compared.comparison))
        is_closed = compared.comparison.options.feedback
        self._bound = compared.comparison.ltv.bound if is_closed else None
        for widget in (self._gain_name, self.gain):
            widget.setVisible(is_closed)
        self.eigenvalues.title.setText(tr("Eigenvalues of A − BK") if is_closed else tr("Eigenvalues of A(t)"))

    def _show_spectrum(self) -> None:
        if self.task.result is None:
            return
        times, values = self.task.result
        curves = [
            Curve(each.real, each.imag, _COLOURS[index % len(_COLOURS)], times=times, is_trace=True)
            for index, each in enumerate(values.T)
        ]
        reach = float(np.abs(values).max()) or 1.0
        left, right = min(values.real.min(), 0) - reach / 8, max(values.real.max(), 0) + reach / 8
        height = Curve(np.full(2, np.nan), np.array([-reach, reach]) / 8, "ink")
        chart = Chart([*curves, height], (), "Re λ", "Im λ", (left, right), False, zero_line=True, shaded=(0, right))
        self.eigenvalues.show_chart(chart)

    def follow(self, t: float) -> None:
        if self._model is None:
            return
        t = min(t, self._t_last)
        for matrix, values, size in zip(self.matrices, self._model.at(t), self._sizes, strict=False):
            _fill(matrix, values, size)
        if self._bound:
            K = -affine_inputs(self._bound, np.array([t]))[1][0]
            _fill(self.gain, K, size_of(K))


def _fill(matrix: NumberMatrix, values: Array, size: float) -> None:
    rows = values[:MOST_ROWS, :MOST_ROWS].tolist()
    matrix.set_entries([[reading(value, size) if value else "0" for value in row] for row in rows])
