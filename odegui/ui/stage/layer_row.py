"""The row of switches for what the stage shows. It offers only the layers that have something in them."""

from functools import partial

from PySide6.QtWidgets import QWidget

from odegui.model.format.shape_kinds import Layer
from odegui.problem import tr
from odegui.ui.stage.bars import bars_title
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.state.document import Document
from odegui.ui.widgets.controls import literal, tool_button
from odegui.ui.widgets.flow import Flow


class LayerRow(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        names: dict[Layer, str] = {
            "velocity": tr("Velocity"),
            "forces": tr("Forces"),
            "energy": tr("Energy"),
            "path": tr("Trails"),
            "equilibria": tr("Equilibria"),
            "strobe": tr("Strobe"),
            "snapshots": tr("Poses"),
            "side by side": tr("Side by side"),
        }
        self.switches = {
            layer: tool_button(name, partial(self._switch, layer), "layer") for layer, name in names.items()
        }
        self.switches["snapshots"].setToolTip(tr("Where the linear models are taken"))
        self.setLayout(flow := Flow(gap=0.25))
        for switch in self.switches.values():
            switch.setCheckable(True)
            flow.addWidget(switch)

    def _switch(self, layer: Layer) -> None:
        self._document.look(self._document.view.with_layer_switched(layer))

    def show_picture(self, picture: StagePicture) -> None:
        if bars := self._document.model.file.bars:
            self.switches["energy"].setText(literal(bars_title(bars)))
        offered = picture.offered_layers()
        for layer, switch in self.switches.items():
            switch.setVisible(layer in offered)
            switch.setChecked(layer in self._document.view.layers)
