"""The row of pins on the stage. A click on one removes it."""

from functools import lru_cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon

from odegui.model.format.schema import MOST_PINS
from odegui.problem import tr
from odegui.ui.state.document import Document
from odegui.ui.state.pinning import unpin
from odegui.ui.widgets.controls import WrappingRow, literal, tool_button
from odegui.ui.widgets.icons import swatch
from odegui.ui.widgets.theme import Theme, look


@lru_cache(maxsize=32)
def _swatch(colour: str, theme: Theme) -> QIcon:
    with look.painting_in(theme):
        return swatch(colour, radius=19)


class PinRow(WrappingRow):
    def __init__(self, document: Document) -> None:
        super().__init__(gap=0.25)
        self._document = document
        self.chips = [tool_button("", partial(self._remove, index), "pin") for index in range(MOST_PINS)]
        for chip in self.chips:
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            chip.setToolTip(tr("Remove this pin"))
        self.add(*self.chips)
        self._shown: object = None
        self._theme = look.theme
        document.results_changed.connect(self._show_pins)
        self._show_pins()

    def use_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._show_pins()

    def _remove(self, index: int) -> None:
        unpin(self._document, self._document.now.pins[index])

    def _show_pins(self) -> None:
        """A pin that has no run yet has its chip already."""
        document = self._document
        styled = dict(zip(document.results.pinned.runs, document.shown.pins if document.shown else (), strict=False))
        looks = [
            (styled[pin].label, styled[pin].colour) if pin in styled else (tr("not solved yet"), "line")
            for pin in document.now.pins
        ]
        if (looks, self._theme) == self._shown:
            return
        self._shown = looks, self._theme
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(looks))
        for number, (chip, (label, colour)) in enumerate(zip(self.chips, looks, strict=False), start=1):
            chip.setIcon(_swatch(colour, self._theme))
            chip.setText(literal(f"{label}  ×"))
            chip.setAccessibleName(tr("Remove pin {number}, {label}", number=number, label=label))
