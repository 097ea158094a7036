"""Everything that is shown for one model. Wiring only."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from odegui.problem import tr
from odegui.ui.lesson import step_preset
from odegui.ui.panels.form import Form
from odegui.ui.panels.presets import PresetsDialog
from odegui.ui.panels.rows import NumberRow
from odegui.ui.panels.transport import Transport
from odegui.ui.stage.stage_card import StageCard
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.settings import Settings
from odegui.ui.widgets.controls import Caption, Line, across, down
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look
from odegui.ui.window.view_tabs import ViewTabs

_SIDE_BY_SIDE = 66
"""The ems that a page needs for the stage, the views and the form in a row."""


class Page(QWidget):
    """What the desk and a presentation have in common."""

    def __init__(self, model: OpenModel, brief: bool) -> None:
        super().__init__()
        assert model.player is not None
        self._model, self.player, self._brief = model, model.player, brief
        self.document = document = model.player.document
        self.stage_card = StageCard(document, self.player, brief)
        self.tabs = ViewTabs(document, self.player, brief)
        self.transport = Transport(document, self.player)
        self.title, self.lesson = Line("title"), Caption(1.15 if brief else 1)
        self.lesson.setParent(self)
        self.title.set_text(document.model.title)
        self.predict = IconButton("eye", tr("Predict"), self._toggle_future, role="", text=True)
        self.predict.setToolTip(tr("Hide the future, let the class guess, then play   ( H )"))
        self.predict.setCheckable(True)
        document.setup_changed.connect(self._show_lesson)
        self.player.state_changed.connect(self._show_lesson)
        self._show_lesson()

    def _toggle_future(self) -> None:
        self.player.hide_future(not self.player.hides_future)

    def _show_lesson(self) -> None:
        """While the class is guessing, a caption waits, unless it is a question."""
        document = self.document
        preset = document.presets[document.step] if self._brief and document.step >= 0 else document.preset
        text = (preset and preset.caption) or document.model.file.lesson
        if self.player.horizon < math.inf and not text.endswith(("?", "？")):
            text = tr("What will happen? Press Play to see.")
        self.lesson.set_text(text)
        self.lesson.setHidden(not (self.lesson.text() or any(each.caption for each in self.document.presets)))
        self.predict.setChecked(self.player.hides_future)

    def step(self, way: int) -> None:
        """To the next preset or the one before, from its start."""
        if step_preset(self.document, way):
            self.player.restart()

    def next_view(self) -> None:
        self.tabs.next_view()

    def edit_presets(self) -> None:
        """Beside the window, not over it, since the next preset is made with the sliders."""
        shown = [box for box in self.findChildren(PresetsDialog) if box.isVisible()]
        box = shown[0] if shown else PresetsDialog(self, self._model)
        box.show()
        box.activateWindow()

    def hideEvent(self, event: QHideEvent) -> None:
        for box in self.findChildren(PresetsDialog) if not event.spontaneous() else ():
            box.close()

    def set_beside_editor(self, beside: bool) -> None:
        pass

    def value_in_hand(self) -> tuple[str, str | None] | None:
        """The field that has the focus, and what has been typed in it, for the page that takes this one's place."""
        rows = [row for row in self.findChildren(NumberRow) if row.text.hasFocus()]
        return next(((row.field.key, row.text.text() if row.text.isModified() else None) for row in rows), None)

    def take_in_hand(self, key: str, typed: str | None) -> None:
        for row in self.findChildren(NumberRow):
            if row.field.key == key:
                row.text.setFocus()
                row.text.selectAll()
                if typed is not None:
                    row.text.insert(typed)


class ModelPage(Page):
    def __init__(
        self, model: OpenModel, settings: Settings, edit: Callable[[], object], present: Callable[[], object]
    ) -> None:
        super().__init__(model, brief=False)
        document, self._settings, self._beside_editor = self.document, settings, False
        self.form = Form(document, self.edit_presets)
        self.splitter = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False, handleWidth=look.px(0.6))
        self.splitter.addWidget(self.stage_card)
        self.splitter.addWidget(self.tabs)
        self.splitter.splitterMoved.connect(self._note_share)
        self.pin = IconButton("pin", tr("Pin"), document.pin, role="", text=True)
        self.pin.setToolTip(tr("Keep this run as a ghost. Past eight, remove one first   ( P )"))
        self.edit = IconButton("edit", tr("Edit a copy") if model.is_built_in else tr("Edit"), edit, role="", text=True)
        self.present = IconButton("screen", tr("Present"), present, role="", text=True)
        self.present.setToolTip(tr("Full screen, in large type   ( F5 )"))
        heading = across(self.title, self.pin, self.predict, self.edit, self.present, gap=0.3, grow=self.title)
        words = down(heading, self.lesson, gap=0)
        words.setContentsMargins(look.px(0.5), 0, 0, 0)
        middle = down(words, self.splitter, self.transport, gap=0.45, grow=self.splitter)
        self.setLayout(across(middle, self.form, gap=0.6, grow=middle))
        for signal in (document.setup_changed, document.pins_changed):
            signal.connect(self._show_pin)
        self._show_pin()

    def _show_pin(self) -> None:
        self.pin.setEnabled(self.document.can_pin)

    def _note_share(self) -> None:
        stage, views = self.splitter.sizes()
        self._settings.stage_share = min(max(stage / (stage + views), 0.1), 0.9)

    def set_beside_editor(self, beside: bool) -> None:
        self._beside_editor = beside
        for button in (self.edit, self.present, self.predict):
            button.setVisible(not beside)
        self.transport.set_compact(beside)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        style = Qt.ToolButtonStyle
        has_room = self._beside_editor or self.width() > look.px(_SIDE_BY_SIDE + 6)
        for button in (self.pin, self.edit):
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon if has_room else style.ToolButtonIconOnly)
        is_narrow = self._beside_editor and self.width() < look.px(_SIDE_BY_SIDE)
        self.splitter.setOrientation(Qt.Orientation.Vertical if is_narrow else Qt.Orientation.Horizontal)
        stage = round(10_000 * self._settings.stage_share)
        self.splitter.setSizes([stage, 10_000 - stage])
