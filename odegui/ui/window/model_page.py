"""A model's usual page: the stage, the views, the transport and the form."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from odegui.problem import tr
from odegui.tools.linear.fields import linear_groups
from odegui.ui.panels.form import Form
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.settings import Settings
from odegui.ui.widgets.controls import Action, OneLineLabel, across, down, tool_button
from odegui.ui.widgets.theme import look
from odegui.ui.window.page import Page
from odegui.ui.window.remedy_row import RemedyRow

_SIDE_BY_SIDE = 66
"""The ems that a page needs for the stage, the views and the form in a row."""


class ModelPage(Page):
    def __init__(self, model: OpenModel, settings: Settings, edit: Action, present: Action) -> None:
        super().__init__(model, settings, is_presented=False)
        document, self._beside_editor = self.document, False
        self._fields_made_for: object = None
        self.form = Form(document, self.edit_presets)
        self.title, self.remedies = OneLineLabel("title"), RemedyRow(model, self.player)
        self.stage_card.add_note(self.remedies)
        self.pin = tool_button(tr("Pin"), self.pin_run)
        self.pin.setToolTip(tr("Keep this run as a ghost. Past eight, remove one first   ( P )"))
        self.edit = tool_button(tr("Edit a copy") if model.is_built_in else tr("Edit"), edit)
        self.present = tool_button(tr("Present"), present, "lead")
        self.present.setToolTip(tr("Full screen, in large type   ( F5 )"))
        buttons = self.pin, self.predict, self.edit, self.present
        for button in buttons:
            button.setMinimumWidth(button.fontMetrics().horizontalAdvance(button.text()) + look.px(2.4))
        heading = across(self.title, *buttons, gap=0.45, grow=self.title)
        words = down(heading, self.lesson, gap=0)
        words.setContentsMargins(look.px(0.5), 0, 0, 0)
        middle = down(words, self.splitter, self.transport, gap=0.45, grow=self.splitter)
        self.setLayout(across(middle, self.form, gap=0.6, grow=middle))
        document.results_changed.connect(self._show_pin)
        for signal in (self.tabs.view_opened, document.readable):
            signal.connect(self._show_view_fields)
        self._show_pin()
        self._show_view_fields()
        self.start()

    def _show_pin(self) -> None:
        self.pin.setEnabled(self.can_pin)

    def _show_view_fields(self) -> None:
        """A push holds in every view, so its fields stay as long as it does."""
        model, view = self.document.model, self.tabs.current
        is_pushed, state = self.document.setup.push is not None, self.document.view
        made_for = model, view, is_pushed, state.choices, state.shows_measurements
        if made_for != self._fields_made_for and not self.document.dragging:
            self._fields_made_for = made_for
            own = view.form_fields(self.document) if view else {}
            if is_pushed and state.view != "linear":
                own = {**linear_groups(model, {each.key for group in own.values() for each in group}), **own}
            self.form.show_view_fields(own)

    def show_words(self) -> None:
        super().show_words()
        model, presets = self.document.model, self.document.now.presets
        self.title.set_text(model.title)
        self.lesson.setVisible(bool(self.lesson.text() or model.file.lesson) or any(it.caption for it in presets))

    def showEvent(self, event: object) -> None:
        self.follow_filling()

    def follow_filling(self) -> None:
        self.form.setVisible(self.settings.shows_form and not self.hides_the_sides)
        super().follow_filling()

    def set_beside_editor(self, beside: bool) -> None:
        self._beside_editor = beside
        for button in (self.edit, self.present, self.predict):
            button.setVisible(not beside)
        self.follow_filling()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        is_narrow = self._beside_editor and self.width() < look.px(_SIDE_BY_SIDE)
        self.splitter.setOrientation(Qt.Orientation.Vertical if is_narrow else Qt.Orientation.Horizontal)
        self.share_out()
