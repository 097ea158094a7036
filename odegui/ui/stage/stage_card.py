"""The stage from edge to edge, and what lies on it: the scenes, the switches, legends, and a sentence on the run."""

from functools import partial
from itertools import product

from PySide6.QtCore import QEvent, QMargins, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QProgressBar, QToolButton, QWidget

from odegui.model.camera import FRONT, SIDE, TOP
from odegui.model.runtime.track import Track
from odegui.problem import tr
from odegui.solve.outcome import Outcome
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.readings import Readout
from odegui.ui.drawing.zoomable import ZOOM_STEP
from odegui.ui.stage.layer_row import LayerRow
from odegui.ui.stage.pin_row import PinRow
from odegui.ui.stage.stage import Stage
from odegui.ui.stage.stage_notes import LegendPlate, Sentence
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.backdrop import PRESENTED_TYPE, Corner, tint
from odegui.ui.widgets.controls import (
    across,
    down,
    key_action,
    menu_button,
    set_role,
    tab_buttons,
    tip,
    toggle_button,
    tool_button,
)
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.shelves import Shelves
from odegui.ui.widgets.theme import Theme, look

_MOST_READINGS = 12
_EDGE = 0.7
"""The ems between the picture's edge and what lies on it."""


class StageCard(QWidget):
    theme_changed = Signal()

    def __init__(self, player: Player, is_presented: bool) -> None:
        """In a presentation it speaks only of trouble, and its switches, which come and go, take no room."""
        super().__init__()
        self._player, self._is_presented = player, is_presented
        self._document = document = player.document
        self.stage = stage = Stage(player)
        stage.setParent(self)
        self.theme: Theme | None = None
        self._corners = [] if is_presented else [Corner(self, *corner) for corner in product((False, True), repeat=2)]
        self._headroom = 0
        self._read_track: Track | None = None
        self.status, self.legend, self.values, self.pins = Sentence(), LegendPlate(), LegendPlate(), PinRow(document)
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self.progress.setMaximumWidth(look.px(10))
        self.progress.setAccessibleName(tr("Progress"))
        self.cancel = tool_button(tr("Cancel"), document.cancel, "layer")
        self.scene_buttons: list[QToolButton] = []
        views = {FRONT: tr("Front"), SIDE: tr("Side"), TOP: tr("Top")}
        self.views = {it: toggle_button(name, partial(stage.look_through, it), "layer") for it, name in views.items()}
        self.fit = IconButton("fit", tr("Fit"), stage.fit, "layer", size=1)
        self.unfill = IconButton("unfill", tr("Show everything again"), stage.toggle_filling, "layer", size=1)
        self.layers = LayerRow(player, is_presented)
        self.more = menu_button("•••", self._fill_menu, "layer")
        self.more.setAccessibleName(hint := tr("More switches, zoom and the ruler"))
        self.more.setToolTip(hint)
        self.graph = toggle_button(tr("Graph"), stage.toggle_filling, "layer")
        self.layers.add(self.graph, self.more)
        self.graph.setVisible(is_presented)
        for name, key, action in (
            (tr("Zoom in"), "+", partial(stage.zoom, ZOOM_STEP)),
            (tr("Zoom out"), "-", partial(stage.zoom, 1 / ZOOM_STEP)),
            (tr("Fit"), "0", stage.fit),
            (tr("Fill the window"), "F", stage.toggle_filling),
            (tr("Ruler"), "R", stage.toggle_ruler),
        ):
            key_action(self, name, key, action)
        self._lay_out()
        self.values.quantity_clicked.connect(document.requests.card)
        stage.picture_changed.connect(self._show_picture)
        look.changed.connect(self._follow_backdrop)
        document.model_changed.connect(self._list_scenes)
        for signal in (document.view_changed, document.plots_changed):
            signal.connect(self._follow_view)
        document.dragging_changed.connect(self._cover)
        for signal in (document.changed, player.state_changed):
            signal.connect(self._show_status)
        document.results.progressed.connect(self._follow_progress)
        player.readable.connect(self._show_time)
        self._list_scenes()
        self._show_picture()
        self._show_status()

    def _lay_out(self) -> None:
        """The rows are layouts, or no wider than their contents, so that the mouse reaches the stage between them."""
        self._scene_row, self._notes, switches = across(gap=0.3), Shelves(gap=0.4), Shelves(0, self._is_presented)
        switches.addWidget(self.layers)
        for note in (self.values, self.legend, self.pins):
            self._notes.addWidget(note)
        self._remark, self._warning = Shelves(0, keeps_right=True), Shelves(0)
        self._remark.addWidget(self.status)
        top = across(
            self._scene_row,
            self._remark,
            self.progress,
            self.cancel,
            *self.views.values(),
            self.fit,
            self.unfill,
            gap=0.3,
        )
        top.insertStretch(1)
        top.setStretchFactor(self._remark, 1)
        rows = (switches, self._warning, self._notes) if self._is_presented else (self._warning, self._notes, switches)
        self._column = down(top, None, *rows, gap=0.3, margin=_EDGE)
        self._column.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._column)

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(12), look.px(10))

    def add_note(self, note: QWidget) -> None:
        """It must be `Wrapping`."""
        self._notes.addWidget(note)

    def set_headroom(self, pixels: int) -> None:
        """Keep so much of the top clear, for a caption that lies there."""
        self._headroom, edge = pixels, look.px(_EDGE)
        self._column.setContentsMargins(edge, pixels or edge, edge, edge)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stage.resize(self.size())
        self.layers.set_room(self.width() - 2 * look.px(_EDGE))
        for corner in self._corners:
            corner.place()
        self._cover()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # The layout has had it already.
            self._cover()
        return super().event(event)

    def _cover(self) -> None:
        """Tell the stage what to keep clear of. It must not move under a drag, or for a word that will soon go."""
        if self._document.dragging or self._document.results.share is not None:
            return
        low = [*self._warning.shown_boxes(), *self._notes.shown_boxes()]
        low += [] if self._is_presented else [self.layers.geometry()]
        scenes = [button.geometry().bottom() for button in self.scene_buttons if not button.isHidden()]
        bottom = max((self.height() - box.top() + look.px(0.3) for box in low), default=0)
        self.stage.set_covered(QMargins(0, max(scenes, default=self._headroom), 0, min(bottom, self.height() // 2)))

    def _fill_menu(self, menu: QMenu) -> None:
        self.layers.add_the_rest(menu)
        menu.addSeparator()
        own = self.stage.menu()
        own.setParent(menu, own.windowFlags())
        menu.addActions(own.actions())

    def _list_scenes(self) -> None:
        titles = [scene.title for scene in self._document.model.scenes]
        if titles != [button.accessibleName() for button in self.scene_buttons]:
            discard(*self.scene_buttons)
            self.scene_buttons = tab_buttons(self, titles, self._document.show_scene, "layer")
            for button in self.scene_buttons:
                button.setMinimumWidth(look.px(3))
                button.setToolTip(tip(button.accessibleName()))
                self._scene_row.addWidget(button)
        self._follow_view()

    def _follow_view(self) -> None:
        """A scene that is in sight already, as an inset or beside the first, is chosen from the menu."""
        scenes, current = self._document.model.scenes, self._document.scene
        is_a_choice = current > 0 or any(
            scene.table.button and not (scene.inset or scene.beside) for scene in scenes[1:]
        )
        for button in self.scene_buttons:
            button.setVisible(is_a_choice)
        self.scene_buttons[current].setChecked(True)
        self.graph.setChecked(not self.stage.fills_window)
        self.unfill.setVisible(self.stage.fills_window and not self._is_presented)

    def _follow_backdrop(self) -> None:
        if (theme := self.stage.picture.theme) is not self.theme:
            self.theme = self.legend.theme = self.values.theme = theme
            tint(self, theme, PRESENTED_TYPE if self._is_presented else 1)
            self.pins.use_theme(theme)
            self.theme_changed.emit()

    def _show_picture(self) -> None:
        picture = self.stage.picture
        self._follow_backdrop()
        self.legend.set_entries(picture.legend)
        if not self._document.dragging:
            self.layers.show_picture(picture)
        for camera, button in self.views.items():
            button.setVisible(picture.is_in_space)
            button.setChecked(camera == picture.camera)
        self.fit.setVisible(picture.window is not None)
        track = picture.shown.main if picture.shown and "readings" in picture.shown.layers else None
        self.values.setVisible(track is not None)
        if track and track is not self._read_track:
            states, quantities = track.model.states, track.model.quantities
            # A few members would tell nothing of a large family.
            names = [name for name in states if len(states) <= _MOST_READINGS or "[" not in name][:_MOST_READINGS]
            entries = [LegendEntry(f"{quantities[name].symbol} =", reading=Readout(track, name)) for name in names]
            self.values.set_entries(entries)
            self._read_track = track
            self._show_time()

    def _show_time(self) -> None:
        self.values.show_time(self._player.t)

    def _follow_progress(self) -> None:
        """A job that is too quick to show its progress has nothing to say."""
        if self._document.results.share is not None or not self.progress.isHidden():
            self._show_status()

    def _show_status(self) -> None:
        document, share = self._document, self._document.results.share
        self.progress.setValue(round(1000 * (share or 0)))
        self.progress.setVisible(share is not None)
        self.cancel.setVisible(share is not None)
        run, solved, moment = document.run, document.results.live.result, self._player.moment
        is_trouble = is_warning = False
        if share is not None:
            text, is_due = tr("Solving…"), True
        elif document.complaint or document.is_outdated:
            text, is_due, is_trouble, is_warning = document.status(), True, True, True
        elif moment.outcome(False, True):
            text, is_due = tr("The future is hidden."), not self._is_presented
        else:
            text, is_trouble = document.status(), run is not None and run.outcome is Outcome.FAILED
            is_cut_short = bool(solved and solved.is_cut_short)
            is_warning = is_trouble or is_cut_short or bool(solved and (solved.run.warnings or solved.push_notes()[1:]))
            is_paused = not (self._player.clock.playing or document.steered)
            is_due = is_trouble or is_cut_short if self._is_presented else is_warning or is_paused
        self._say(text, is_due, is_warning)
        set_role(self.status, "alert note" if is_trouble else "note")

    def _say(self, text: str, is_due: bool, is_warning: bool) -> None:
        """A warning has room of its own. Any other remark lies in the upper corner, and moves nothing."""
        place, other = (self._warning, self._remark) if is_warning else (self._remark, self._warning)
        if other.count():
            other.removeWidget(self.status)
            place.addWidget(self.status)
        self.status.setText(text)
        self.status.setVisible(is_due and bool(text))
