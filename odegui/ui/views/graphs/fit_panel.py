"""Above the graphs of a model with measurements: the values to free, Fit, and what it has found."""

from PySide6.QtWidgets import QCheckBox, QProgressBar, QWidget

from odegui.problem import tr
from odegui.setup.data.matching import matched_in
from odegui.solve.outcome import Outcome
from odegui.tools.fit.in_words import fitted_values
from odegui.tools.fit.least_squares import MOST_FREE, freeable
from odegui.tools.graphs.options import GraphsOptions
from odegui.ui.state.document import Document
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import WrappingRow, check_box, down, label, literal, tool_button
from odegui.ui.widgets.theme import look

_MOST_OFFERED = 24


class FitPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.boxes: dict[str, QCheckBox] = {}
        self._captions: dict[str, str] = {}
        self.fit = tool_button(tr("Fit values"), self._start, hint=tr("Tick the values to free, and press this"))
        self.cancel = tool_button(tr("Cancel"), document.fitting.task.cancel)
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setMaximumWidth(look.px(3))
        self.progress.setAccessibleName(tr("Progress"))
        self._ticks = WrappingRow(self.fit, self.cancel, self.progress, gap=0.45)
        self.found, self.note = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.setLayout(down(self._ticks, self.found, self.note, gap=0.1))
        document.fitting.changed.connect(self._show_state)

    @property
    def _free(self) -> list[str]:
        return [name for name in self._captions if name in self._document.options(GraphsOptions).free][:MOST_FREE]

    def _tick(self) -> None:
        self._document.choose(GraphsOptions, free=[name for name, box in self.boxes.items() if box.isChecked()])

    def _start(self) -> None:
        self._document.fitting.start(self._document.setup, self._free)

    def show_options(self) -> None:
        setup, chosen = self._document.setup, self._document.options(GraphsOptions).free
        names = [name for name in freeable(setup) if not setup.model.quantities[name].hidden or name in chosen]
        captions = {
            name: setup.model.value_symbol(name) for n, name in enumerate(names) if n < _MOST_OFFERED or name in chosen
        }
        if captions != self._captions:
            self._make_boxes(captions)
        for name, box in self.boxes.items():
            box.setChecked(name in self._free)
        self._show_state()

    def _make_boxes(self, captions: dict[str, str]) -> None:
        row = self._ticks.layout()
        assert row is not None
        for box in self.boxes.values():
            discard(box)
        self._captions, self.boxes = captions, {name: check_box(literal(text)) for name, text in captions.items()}
        for box in self.boxes.values():
            box.clicked.connect(self._tick)
            row.addWidget(box)

    def _show_state(self) -> None:
        document, data = self._document, self._document.shown and self._document.shown.data
        fitting, matched = document.fitting, matched_in(document.model)
        found, is_busy = fitting.result_for(document.setup), fitting.task.busy
        has_points = bool(data and data.count)
        for widget in (self.cancel, self.progress):
            widget.setVisible(is_busy)
        self.fit.setVisible(not is_busy)
        self.fit.setEnabled(bool(self._free) and has_points)
        self._ticks.setVisible(bool(matched and matched.compared))
        notes = [*(matched.warnings if matched else ()), fitting.refusal_for(document.setup)]
        notes += found.warnings if found else self._remarks(has_points)
        self.found.setText(fitted_values(document.model, found) if found else "")
        self.note.setText(" ".join(filter(None, notes)))
        for words in (self.found, self.note):
            words.setVisible(bool(words.text()))

    def _remarks(self, has_points: bool) -> list[str]:
        model, matched = self._document.model, matched_in(self._document.model)
        if matched is None:
            return [tr("No column of the table is matched to a quantity.")]
        remarks = [tr("{name} follows the table.", name=model.quantities[it.name].symbol) for it in matched.driving]
        if matched.compared and self._document.shown and not has_points:
            remarks.append(tr("No point lies within the run and the trim. Both go by the graph's time."))
        run, data = self._document.run, self._document.shown and self._document.shown.data
        if run and data and run.outcome is Outcome.EVENT and any(it.t[-1] > run.t_end for it in data.series.values()):
            remarks.append(tr("An event stops the run before the last point. Untick its stop under Events."))
        return remarks
