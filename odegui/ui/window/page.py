"""What a model's usual page and its page in a presentation have in common."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSplitter, QWidget

from odegui.files.table.endings import TABLE_ENDINGS
from odegui.problem import tr
from odegui.ui.editor.quantity_card import QuantityCard
from odegui.ui.panels.presets_dialog import PresetsDialog
from odegui.ui.panels.rows import NumberRow
from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.panels.transport import Transport
from odegui.ui.stage.stage_card import StageCard
from odegui.ui.state import pinning
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.player import Player
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.state.settings import Settings
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.controls import Caption, toggle_button
from odegui.ui.widgets.theme import look
from odegui.ui.window.view_tabs import ViewTabs
from odegui.viewing.view_state import STAGE, WHOLE_VIEW


class Page(QWidget):
    """A subclass lays the parts out, and then calls `start`."""

    filling_changed = Signal()

    def __init__(self, model: OpenModel, settings: Settings, is_presented: bool, player: Player | None = None) -> None:
        """`player` stands in for the model's own."""
        super().__init__()
        player = player or model.player
        assert player is not None
        self.open_model, self.player, self._is_presented = model, player, is_presented
        self.document = player.document
        self.tabs = ViewTabs(self.player, is_presented)
        self.stage_card = StageCard(self.player, is_presented)
        self.transport = Transport(self.player, is_presented)
        self.settings = settings
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=look.px(0.5))
        self.splitter.addWidget(self.stage_card)
        self.splitter.addWidget(self.tabs)
        self.splitter.splitterMoved.connect(self._note_share)
        self.lesson = Caption(1.35, 3, bold=True) if is_presented else Caption(1.08, 2.8)
        self.predict = toggle_button(tr("Predict"), self.player.toggle_future)
        self.predict.setToolTip(tr("Hide the future, let the class guess, then play   ( H )"))

    def start(self) -> None:
        for signal in (self.document.readable, self.player.state_changed):
            signal.connect(self.show_words)
        for signal in (self.document.view_changed, self.tabs.filling_changed):
            signal.connect(self.follow_filling)
        self.document.requests.card.connect(self.show_card)
        self.document.requests.table.connect(self.show_table)
        self.document.requests.new_table.connect(self.add_table)
        self.show_words()
        self.follow_filling()

    @property
    def _share_setting(self) -> str:
        """Graphs against time need less room than any other view."""
        if self._is_presented:
            return "present_stage_share"
        return "stage_share_beside_graphs" if self.document.view.view == "graphs" else "stage_share"

    def _note_share(self) -> None:
        stage, views = self.splitter.sizes()
        setattr(self.settings, self._share_setting, min(max(stage / (stage + views), 0.1), 0.9))

    def share_out(self) -> None:
        """Give the stage the share of the width that it last had."""
        stage = round(10_000 * getattr(self.settings, self._share_setting))
        self.splitter.setSizes([stage, 10_000 - stage])

    @property
    def _views_fill(self) -> bool:
        return self.tabs.is_filled or self.document.view.filled == WHOLE_VIEW

    @property
    def is_filled(self) -> bool:
        """Whether the stage, one graph or one view has the window to itself."""
        return self._views_fill or self.stage_card.stage.fills_window

    @property
    def hides_the_sides(self) -> bool:
        """A step about the motion gives the stage the view's room, but leaves the list that it was chosen from."""
        now = self.document.now
        is_by_the_step = now.step >= 0 and now.presets[now.step].filled == STAGE == now.view.filled
        return self.is_filled and not is_by_the_step

    def follow_filling(self) -> None:
        self.stage_card.setVisible(not self._views_fill or self.stage_card.stage.tool is not None)
        self.tabs.setVisible(not (self.stage_card.stage.fills_window or self.stage_card.stage.tool))
        self.share_out()
        self.filling_changed.emit()

    def caption(self) -> str:
        """A step keeps its caption while its values are changed."""
        step = self.document.now.last_preset
        return step.caption if step and step.caption else self.document.model.file.lesson

    def show_words(self) -> None:
        """While the class is guessing, a caption waits, unless it is a question."""
        text = self.caption()
        question = tr("What will happen? Press Play to see.")
        if not text.endswith(("?", "？")):
            text = self.player.moment.outcome(text, "" if self.player.clock.playing else question)
        self.lesson.set_text(text)
        self.predict.setChecked(self.player.clock.hides_future)

    def edit_scene(self, editing: SceneEditing | None) -> None:
        """While its scene is edited, the stage has the room of the views too."""
        stage = self.stage_card.stage
        if editing is not (stage.tool.editing if stage.tool else None):
            stage.edit_scene(editing)
            self.tabs.set_resting(editing is not None)
            self.follow_filling()

    def set_beside_editor(self, beside: bool) -> None:
        """Make room for the editor, or take it back."""

    @property
    def can_pin(self) -> bool:
        return pinning.can_pin(self.document)

    def pin_run(self) -> None:
        pinning.pin_run(self.document)

    def unpin_all(self) -> None:
        pinning.unpin(self.document, *self.document.now.pins)

    def fold(self, setting: str) -> None:
        """Show or hide the part of the window that the setting names."""
        setattr(self.settings, setting, not getattr(self.settings, setting))
        self.follow_filling()

    def enter_typed_value(self) -> None:
        """Take a value that has been typed in a field, but not entered."""
        for row in self.findChildren(NumberRow):
            row.enter_typed_value()

    def step(self, way: int) -> None:
        """Go to the next preset or the one before, and play it from its start."""
        step, is_revealed = self.document.now.step + way, self.player.moment.outcome(True, False)
        awaits_a_guess = not is_revealed and self.player.t == self.player.clock.t_start
        if self._is_presented and way > 0 and step > 0 and awaits_a_guess:
            self.player.toggle()  # A clicker has no Play button, so its first press shows the answer.
        elif -1 <= step < len(self.document.now.presets):
            self.go_to_step(step)

    def go_to_step(self, step: int) -> None:
        self.document.use_preset(step, as_lesson=True)
        self.player.restart()

    def edit_presets(self) -> None:
        """The dialog is not modal, since the next preset is made with the sliders."""
        shown = [dialog for dialog in self.findChildren(PresetsDialog) if dialog.isVisible()]
        dialog = shown[0] if shown else PresetsDialog(self, self.open_model, self.document, self.enter_typed_value)
        dialog.show()
        dialog.activateWindow()

    def show_card(self, name: str = "") -> None:
        """Without a name, that of the row which has the focus, in the form or in the editor."""
        widget: QObject | None = self.window().focusWidget()
        while widget and not name:
            name, widget = widget.property("quantity") or "", widget.parent()
        shown = [card for card in self.findChildren(QuantityCard) if card.isVisible()]
        (shown[0] if shown else QuantityCard(self, self.open_model, self.document)).open_on(name)

    def add_table(self) -> None:
        endings = " *".join(TABLE_ENDINGS)  # The box puts a star before the first.
        if path := dialogs.file_to_open(self, tr("Add measurements"), {endings: tr("Tables")}):
            self.show_table(path)

    def show_table(self, source: Path | str | None = None) -> None:
        """Preview a file or a pasted text, or else the model's own table."""
        for dialog in self.findChildren(TableDialog):
            dialog.close()
        TableDialog(self, self.open_model, source).open()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # A window that is only minimised keeps its dialog.
            for kind in (PresetsDialog, QuantityCard, TableDialog):
                for dialog in self.findChildren(kind):
                    dialog.close()
