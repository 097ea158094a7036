"""The stage with what surrounds it: scenes, zoom, a legend, the readings, and a sentence on the run."""

import math
from functools import partial

from PySide6.QtWidgets import QProgressBar

from odegui.model.format.schema import ShapeTable
from odegui.model.runtime.track import Track
from odegui.problem import tr
from odegui.solve.outcome import Outcome
from odegui.ui.drawing.legend import Legend, LegendEntry
from odegui.ui.drawing.readings import Readings
from odegui.ui.stage.picture import IN_LEGEND
from odegui.ui.stage.pins import PinRow
from odegui.ui.stage.stage import Stage
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import on_stage
from odegui.ui.widgets.controls import Card, across, down, label, set_role, tab_buttons, tip, tool_button
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look

_MOST_READINGS = 12
_ZOOM = 1.4


def _key(style: ShapeTable) -> LegendEntry:
    if style.kind == "target":
        return LegendEntry(style.label, style.colour, marker="circle")
    return LegendEntry(
        style.label, style.colour, "points" if style.kind == "steps" else "dash" if style.dashed else "solid"
    )


class StageCard(Card):
    def __init__(self, document: Document, player: Player, brief: bool) -> None:
        """A `brief` one, for a presentation, has no readings, and speaks only of trouble."""
        super().__init__()
        self._document, self._player, self._brief = document, player, brief
        self.stage = Stage(document, player)
        self.legend, self.values = Legend(), Legend()
        self._readings: Readings | None = None
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = tool_button(tr("Cancel"), document.cancel)
        scenes = self.scene_buttons = tab_buttons(
            self, [scene.title for scene in document.model.scenes], document.show_scene
        )
        for button in scenes:
            button.setMinimumWidth(look.px(3))
            button.setToolTip(tip(button.accessibleName()))
            button.setVisible(len(scenes) > 1)
        self.zoom_out = IconButton("minus", tr("Zoom out"), partial(self.stage.zoom, 1 / _ZOOM))
        self.zoom_in = IconButton("plus", tr("Zoom in"), partial(self.stage.zoom, _ZOOM))
        self.fit = IconButton("fit", tr("Fit"), self.stage.fit)
        heading = scenes if len(scenes) > 1 else [label(document.model.scenes[0].title, "heading")]
        self.pins = PinRow(document)
        top = across(*heading, None, self.zoom_out, self.zoom_in, self.fit, gap=0.1)
        bottom = across(self.status, self.progress, self.cancel, grow=self.status)
        parts = top, self.stage, self.legend, self.pins, self.values, bottom
        self._column = down(*parts, gap=0.25, margin=0.35 if brief else 0.6, grow=self.stage)
        self.setLayout(self._column)
        for task in (document.live, document.linear, document.accuracy):
            task.changed.connect(self._new_tracks)
            task.progressed.connect(self._show_status)
        document.dragging_changed.connect(self._hold_still)
        document.setup_changed.connect(self._show_status)
        player.readable.connect(self._show_readings)
        document.scene_changed.connect(self._show_scene)
        player.state_changed.connect(self._show_status)
        for button, key in ((self.zoom_in, "+"), (self.zoom_out, "-"), (self.fit, "0")):
            button.bind(key)
        self.values.setVisible(not brief)
        self._show_scene()
        self._show_status()

    def _hold_still(self) -> None:
        """A sentence that grows by a line must not resize the stage under the pointer."""
        self._column.setEnabled(not self._document.dragging)
        self._column.activate()

    def _show_scene(self) -> None:
        self.scene_buttons[self._document.scene].setChecked(True)
        self._new_tracks()

    def _new_tracks(self) -> None:
        track, others = on_stage(self._document)
        if track is None:
            return
        shapes = [rule.style for rule in track.model.scenes[self._document.scene].shapes]
        own = [_key(each) for each in shapes if each.label and each.kind in IN_LEGEND]
        self.legend.set_entries([*own, *(LegendEntry(styled.label, styled.colour, styled.dash) for styled in others)])
        self._watch(track)

    def _watch(self, track: Track) -> None:
        names = track.model.states[:_MOST_READINGS]
        self._readings = Readings(track, names)
        symbols = [track.model.quantities[name].symbol for name in names]
        widths = self._readings.widest()
        self.values.set_entries(
            [LegendEntry(f"{each} =", widest_value=wide) for each, wide in zip(symbols, widths, strict=True)]
        )
        self._show_readings()

    def _show_readings(self) -> None:
        if self._readings and not self._brief:
            self.values.set_values(self._readings.texts(self._player.t))

    def _show_status(self) -> None:
        document = self._document
        share = next(
            (task.share for task in document.tasks if task.share is not None and task is not document.sweep), None
        )
        self.progress.setValue(round(1000 * (share or 0)))
        self.progress.setVisible(share is not None)
        self.cancel.setVisible(share is not None)
        failed = document.run is not None and document.run.outcome is Outcome.FAILED
        is_trouble = document.complaint is not None or failed
        is_secret = self._player.horizon < math.inf and document.complaint is None
        text = tr("The future is hidden.") if is_secret else document.status()
        self.status.setText(text if share is None else tr("Solving…"))
        self.status.setVisible(not self._brief or is_trouble or share is not None)
        set_role(self.status, "alert" if share is None and is_trouble and not is_secret else "muted")
        self.stage.set_dimmed(document.complaint is not None)
