"""The row of pins under the stage. A click on one removes it."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QToolButton, QWidget

from odegui.lab.pins import MOST_PINS
from odegui.problem import tr
from odegui.ui.drawing.paint import draw_marker
from odegui.ui.state.document import Document
from odegui.ui.tracks import pinned_tracks
from odegui.ui.widgets.controls import literal, tool_button
from odegui.ui.widgets.flow import Flow
from odegui.ui.widgets.theme import look


def _swatch(colour: str) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, QPointF(24, 24), "circle", look.colour(colour), 19)
    return QIcon(picture)


class PinRow(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.chips = [tool_button("", partial(self._remove, index), "chip") for index in range(MOST_PINS)]
        self.setLayout(flow := Flow(gap=0.25))
        for chip in self.chips:
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            chip.setToolTip(tr("Remove this pin"))
            flow.addWidget(chip)
        for signal in (document.pins_changed, look.changed):
            signal.connect(self._show_pins)
        document.live.changed.connect(self._show_labels)
        self._show_pins()

    def _remove(self, index: int) -> None:
        self._document.unpin(self._document.pins[index])

    def _show_pins(self) -> None:
        tracks = pinned_tracks(self._document)
        for index, chip in enumerate(self.chips):
            chip.setVisible(index < len(tracks))
        for chip, styled in zip(self.chips, tracks, strict=False):
            chip.setIcon(_swatch(styled.colour))
        self._show_labels()

    def _show_labels(self) -> None:
        chip: QToolButton
        for number, (chip, styled) in enumerate(zip(self.chips, pinned_tracks(self._document), strict=False), start=1):
            chip.setText(literal(f"{styled.label}  ×"))
            chip.setAccessibleName(tr("Remove pin {number}, {label}", number=number, label=styled.label))
