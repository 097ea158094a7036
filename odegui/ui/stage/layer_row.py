"""The row of switches for what the stage shows, and for what a hand can do. It offers only those that apply."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu, QToolButton

from odegui.model.format.shape_kinds import Layer
from odegui.problem import tr
from odegui.setup.change_tables import can_be_held
from odegui.ui.stage.bars import bars_title
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.state.hands import remove_changes
from odegui.ui.state.player import Player
from odegui.ui.state.steering import Steering
from odegui.ui.widgets.controls import WrappingRow, add_choice, literal, toggle_button, tool_button

_IN_THE_MENU: set[Layer] = {"path", "steps", "readings", "magnifier"}
_RARE: set[Layer] = {"grid", "snapshots", "equilibria"}
"""These go there too in a presentation, and where the row would wrap."""


class LayerRow(WrappingRow):
    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__()
        self._player, self._document = player, (document := player.document)
        self._is_presented, self._room = is_presented, 0
        self._offered: set[Layer] = set()
        names: dict[Layer, str] = {
            "velocity": tr("Velocity"),
            "forces": tr("Forces"),
            "energy": tr("Energy"),
            "path": tr("Trails"),
            "equilibria": tr("Equilibria"),
            "strobe": tr("Strobe"),
            "snapshots": tr("Snapshots"),
            "magnifier": tr("Magnifier"),
            "side by side": tr("Side by side"),
            "steps": tr("Solver steps"),
            "grid": tr("Grid"),
            "readings": tr("Values"),
        }
        self.switches = {it: toggle_button(name, partial(self._switch, it), "layer") for it, name in names.items()}
        self.switches["snapshots"].setToolTip(tr("Where the linear models are taken"))
        self.measurements = toggle_button(tr("Measurements"), self._switch_measurements, "layer")
        hint = tr("With the arrow keys or the pointer")
        self.steer = toggle_button(tr("Steer"), Steering.of(player).toggle, "layer", hint)
        self.no_changes = tool_button(tr("Remove the changes"), lambda: remove_changes(document), "layer")
        self.pen = toggle_button(tr("Pen"), player.toggle_pen, "layer", tr("Draw your guess on the stage or a graph"))
        self.erase = tool_button(tr("Erase"), self._erase, "layer", tr("Erase the sketch"))
        self.add(*self.switches.values(), self.measurements, self.steer, self.no_changes, self.pen, self.erase)
        for signal in (document.readable, player.state_changed):
            signal.connect(self._show_hands)
        self._show_hands()

    def _show_hands(self) -> None:
        document, player = self._document, self._player
        self.steer.setChecked(bool(document.steered))
        self.pen.setChecked(player.has_pen)
        offered = {
            self.steer: bool(can_be_held(document.model)),
            self.no_changes: bool(document.setup.linear.pushes or (document.setup.changes and not document.steered)),
            self.pen: player.clock.hides_future,
            self.erase: bool(document.view.sketches),
        }
        for chip, is_offered in offered.items():
            if chip.isHidden() == is_offered:
                chip.setVisible(is_offered)
                self._show_chips()

    def set_room(self, width: int) -> None:
        self._room = width
        self._show_chips()

    def _show_chips(self) -> None:
        chips, gap = self._offered - _IN_THE_MENU, self.flow.gap
        others = [it for it in self.findChildren(QToolButton) if it not in self.switches.values() and not it.isHidden()]
        wanted = sum(it.sizeHint().width() + gap for it in (*others, *map(self.switches.__getitem__, chips)))
        if self._is_presented or wanted - gap > self._room:
            chips -= _RARE
        for layer, switch in self.switches.items():
            switch.setVisible(layer in chips)

    def add_the_rest(self, menu: QMenu) -> None:
        """The switches that have no chip, and the scenes, which may have none."""
        document = self._document
        for layer, switch in self.switches.items():
            if layer in self._offered and switch.isHidden():
                add_choice(menu, switch.text(), switch.isChecked(), partial(self._switch, layer))
        if any(scene.inset or scene.beside or not scene.table.button for scene in document.model.scenes[1:]):
            menu.addSeparator()
            for number, scene in enumerate(document.model.scenes):
                add_choice(menu, scene.title, number == document.scene, partial(document.show_scene, number))

    def _switch_measurements(self) -> None:
        view = self._document.view
        self._document.look(replace(view, shows_measurements=not view.shows_measurements))

    def _erase(self) -> None:
        self._document.look(self._document.view.with_sketches({}))

    def _switch(self, layer: Layer) -> None:
        self._document.look(self._document.view.with_layer_switched(layer))

    def show_picture(self, picture: StagePicture) -> None:
        if bars := self._document.model.file.bars:
            self.switches["energy"].setText(literal(bars_title(bars)))
        self.measurements.setVisible(self._document.model.file.data is not None)
        self.measurements.setChecked(self._document.view.shows_measurements)
        self._offered = picture.offered_layers()
        for layer, switch in self.switches.items():
            switch.setChecked(layer in self._document.view.layers)
        self._show_chips()
