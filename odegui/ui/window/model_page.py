"""A model's usual page: the stage, the views, the transport and the form."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from odegui.problem import tr
from odegui.ui.panels.form import Form
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.settings import Settings
from odegui.ui.widgets.controls import across, down
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look
from odegui.ui.window.page import Page

_SIDE_BY_SIDE = 66
"""The ems that a page needs for the stage, the views and the form in a row."""


class ModelPage(Page):
    def __init__(
        self, model: OpenModel, settings: Settings, edit: Callable[[], object], present: Callable[[], object]
    ) -> None:
        super().__init__(model, is_presented=False)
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
        document.results_changed.connect(self._show_pin)
        self.tabs.view_opened.connect(self._show_view_fields)
        self._show_pin()
        self._show_view_fields()
        self.start()

    def _show_pin(self) -> None:
        self.pin.setEnabled(self.document.can_pin)

    def _show_view_fields(self) -> None:
        self.form.show_view_fields(self.tabs.current.form_fields(self.document.model) if self.tabs.current else {})

    def follow_filling(self) -> None:
        self.form.setVisible(not self.is_filled)
        super().follow_filling()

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
