"""The stage with what surrounds it: scenes, zoom, a legend, the readings, and a sentence on the run."""

from functools import partial

from PySide6.QtWidgets import QProgressBar, QToolButton

from odegui.model.runtime.track import Track
from odegui.problem import tr
from odegui.solve.outcome import Outcome
from odegui.ui.drawing.legend import Legend, LegendEntry
from odegui.ui.drawing.readings import Readout
from odegui.ui.drawing.zoomable import ZOOM_STEP
from odegui.ui.stage.layer_row import LayerRow
from odegui.ui.stage.pin_row import PinRow
from odegui.ui.stage.stage import Stage
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import Card, across, down, label, set_role, tab_buttons, tip, tool_button
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.shelves import Shelves
from odegui.ui.widgets.theme import look

_MOST_READINGS = 12


class StageCard(Card):
    def __init__(self, player: Player, is_presented: bool) -> None:
        """In a presentation it has no readings, and speaks only of trouble."""
        super().__init__()
        self._player, self._is_presented = player, is_presented
        self._document = document = player.document
        self.stage = stage = Stage(player)
        self.legend, self.values, self.pins = Legend(), Legend(), PinRow(document)
        self._read_track: Track | None = None
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = tool_button(tr("Cancel"), document.cancel)
        self.scene_buttons: list[QToolButton] = []
        self._only_scene = label(role="heading")
        self._scene_row = across(self._only_scene, gap=0.1)
        self.zoom_out = IconButton("minus", tr("Zoom out"), partial(stage.zoom, 1 / ZOOM_STEP))
        self.zoom_in = IconButton("plus", tr("Zoom in"), partial(stage.zoom, ZOOM_STEP))
        self.fit = IconButton("fit", tr("Fit"), stage.fit)
        self.fill = IconButton("fill", tr("Fill the window"), stage.toggle_filling)
        self.ruler = IconButton("ruler", tr("Ruler"), stage.toggle_ruler)
        self.ruler.setCheckable(True)
        self.layers = LayerRow(document)
        self.layers.push.toggled.connect(stage.set_pushing)
        top = across(self._scene_row, None, self.ruler, self.zoom_out, self.zoom_in, self.fit, self.fill, gap=0)
        bottom = across(self.status, self.progress, self.cancel, grow=self.status)
        keys = Shelves(gap=0.8)
        for row in (self.layers, self.legend, self.pins):
            keys.addWidget(row)
        parts = top, stage, keys, self.values, bottom
        self._column = down(*parts, gap=0.25, margin=0.35 if is_presented else 0.6, grow=stage)
        self.setLayout(self._column)
        for button, key in (
            (self.zoom_in, "+"),
            (self.zoom_out, "-"),
            (self.fit, "0"),
            (self.fill, "F"),
            (self.ruler, "R"),
        ):
            button.bind(key)
        self.values.setVisible(not is_presented)
        self.values.quantity_clicked.connect(document.card_asked)
        stage.picture_changed.connect(self._show_legends)
        document.model_changed.connect(self._list_scenes)
        document.view_changed.connect(self._follow_view)
        document.dragging_changed.connect(self._hold_still)
        for signal in (document.changed, document.results.progressed, player.state_changed):
            signal.connect(self._show_status)
        player.readable.connect(self._show_time)
        self._list_scenes()
        self._show_legends()
        self._show_status()

    def _hold_still(self) -> None:
        """Freeze the layout in a drag. A sentence that grows by a line must not resize the stage under the pointer."""
        self._column.setEnabled(not self._document.dragging)
        self._column.activate()

    def _list_scenes(self) -> None:
        titles = [scene.title for scene in self._document.model.scenes]
        if titles != [button.accessibleName() for button in self.scene_buttons]:
            for button in self.scene_buttons:
                discard(button)
            self.scene_buttons = tab_buttons(self, titles, self._document.show_scene)
            for button in self.scene_buttons:
                button.setMinimumWidth(look.px(3))
                button.setToolTip(tip(button.accessibleName()))
                self._scene_row.addWidget(button)
                button.setVisible(len(titles) > 1)
            self._only_scene.setText(titles[0])
            self._only_scene.setVisible(len(titles) == 1)
        self._follow_view()

    def _follow_view(self) -> None:
        self.scene_buttons[self._document.scene].setChecked(True)
        self.fill.show_icon("unfill" if self.stage.fills_window else "fill")

    def _show_legends(self) -> None:
        picture = self.stage.picture
        self.legend.set_entries(picture.legend)
        self.layers.show_picture(picture)
        self.ruler.setChecked(picture.ruler is not None)
        track = picture.shown.main if picture.shown and not self._is_presented else None
        if track and track is not self._read_track:
            states, quantities = track.model.states, track.model.quantities
            # A few members would tell nothing of a large family.
            names = [name for name in states if len(states) <= _MOST_READINGS or "[" not in name][:_MOST_READINGS]
            self.values.set_entries(
                [LegendEntry(f"{quantities[x].symbol} =", reading=Readout(track, x)) for x in names]
            )
            self._read_track = track
            self._show_time()

    def _show_time(self) -> None:
        self.values.show_time(self._player.t)

    def _show_status(self) -> None:
        document, share = self._document, self._document.results.share
        self.progress.setValue(round(1000 * (share or 0)))
        self.progress.setVisible(share is not None)
        self.cancel.setVisible(share is not None)
        has_failed = document.run is not None and document.run.outcome is Outcome.FAILED
        if share is not None:
            text, is_trouble = tr("Solving…"), False
        elif document.complaint or document.is_outdated:
            text, is_trouble = document.status(), True
        else:
            secret = tr("The future is hidden."), False
            text, is_trouble = self._player.moment.outcome((document.status(), has_failed), secret)
        self.status.setText(text)
        self.status.setVisible(not self._is_presented or is_trouble or share is not None)
        set_role(self.status, "alert" if is_trouble else "muted")
