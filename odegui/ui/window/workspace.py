"""What fills the window: the selector, the editor, and a page for the current model, or else its presentation."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from odegui.bundled import built_in_names
from odegui.problem import Key, tr
from odegui.ui.panels.beginnings import Waiting
from odegui.ui.panels.selector import Selector
from odegui.ui.state.language import captions_and_subjects
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.banner import Banner
from odegui.ui.widgets.controls import across
from odegui.ui.widgets.theme import look
from odegui.ui.window.display import Display
from odegui.ui.window.file_actions import FileActions
from odegui.ui.window.own_pictures import OwnPictures

if TYPE_CHECKING:  # These need SciPy, which is loaded after the window is on screen.
    from odegui.ui.editor.editor import Editor
    from odegui.ui.state.open_model import OpenModel
    from odegui.ui.window.page import Page

_MOST_PAGES = 4


class Workspace(QWidget):
    changed = Signal()
    """Anything that decides which commands can be given."""

    def __init__(self, open_models: OpenModels, display: Display, file_actions: FileActions, banner: Banner) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.ClickFocus)
        self.open_models, self.display, self.file_actions, self._banner = open_models, display, file_actions, banner
        self._pages: dict[OpenModel, Page] = {}
        self.page: Page | None = None
        self.editor: Editor | None = None
        self.selector = Selector(captions_and_subjects(display.language), file_actions.new)
        self.selector.chosen.connect(self.show_model)
        self.pictures = OwnPictures(open_models, self.selector)
        self.waiting = Waiting(self._begin_with)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._row = across(self.selector, self._stack, gap=0.6, grow=self._stack)
        self.setLayout(self._row)
        open_models.shown.connect(self._show)
        open_models.listed.connect(self._list)
        open_models.refused.connect(self._list)
        open_models.changed.connect(self.changed)
        self.changed.connect(self.pictures.refresh)
        display.theme_about_to_change.connect(self._keep_only_this_page)
        display.presentation_ended.connect(self._end_presentation)
        self._list()
        self._show()

    def put_away(self) -> None:
        self.finish_typing()
        self.open_models.shown.disconnect(self._show)
        self.open_models.listed.disconnect(self._list)
        self.open_models.refused.disconnect(self._list)
        self._show_editor(False)

    def show_model(self, name: str) -> None:
        self.finish_typing()
        self.open_models.show(name)

    def finish_typing(self) -> None:
        """Take what has been typed but not yet entered or read, as is due before any command."""
        if self.page:
            self.page.enter_typed_value()
        if self.editor:
            self.editor.finish_typing()

    def set_editing(self, editing: bool) -> None:
        """A built-in model is copied first."""
        if (model := self.open_models.current) is None:
            return
        self.finish_typing()
        if editing and model.is_built_in:
            self.file_actions.copy_of(model)
        elif not editing and model.player is None:  # There is nothing to show without the editor.
            if self.editor and self.editor.is_blank:
                self.open_models.remove(model)
            else:
                self.show_model(built_in_names()[0])
        else:
            model.is_editing = editing
            self._show()

    def take_focus(self) -> None:
        """Give the focus to the equations, or else to nothing, so that Space plays and pauses."""
        (self.editor.box if self.editor else self).setFocus()

    def _keep_only_this_page(self) -> None:
        self._keep_pages(1, at_once=True)

    def _keep_pages(self, count: int, at_once: bool = False) -> None:
        """Keep the pages that were shown last. Each costs memory, and time at every change of the theme."""
        for model in list(self._pages)[:-count]:
            self._drop_page(model, at_once)

    def _drop_page(self, model: "OpenModel", at_once: bool = False) -> None:
        page = self._pages.pop(model)
        if page is self.page:
            self.page = None
        self._stack.removeWidget(page)
        discard(page, at_once=at_once)

    def _present_soon(self, presenting: bool) -> None:
        """Defer the switch: it deletes the button whose click is being handled."""
        QTimer.singleShot(0, self.display, partial(self.display.present, presenting))

    def _end_presentation(self) -> None:
        for model in self.open_models.models.values():
            if model.document:
                model.document.end_presentation()

    def _list(self) -> None:
        models = self.open_models.models
        open_files = {str(model.file.path) for model in models.values() if model.file}
        own = {key: model.title for key, model in models.items() if not model.is_built_in}
        closed = [path for path in self.display.settings.recent if path not in open_files and Path(path).is_file()]
        if closed and not own:  # A bare heading would look as if the last file were lost.
            latest = closed.pop(0)
            own = {latest: Path(latest).stem}
        subjects = {key: model.document.model.file.subject for key, model in models.items() if model.document}
        self.selector.show_own(own, subjects, closed)
        for model in set(self._pages) - set(models.values()):
            self._drop_page(model)

    def _show(self) -> None:
        model, presenting, editor = self.open_models.current, self.display.is_presenting, self.editor
        self.page = None
        if model and model.player:
            self.page = self._pages.pop(model, None) or self._new_page(model)
            self._pages[model] = self.page
        self._stack.setCurrentWidget(self.page or self.waiting)
        self._keep_pages(_MOST_PAGES)
        editing = model is not None and model.is_editing and not presenting
        self._show_editor(editing)
        self._follow_editor()
        self._show_selector()
        # Without a least size of its own, the stack would make the window hold the pages that are out of sight.
        self._stack.setMinimumSize(look.px(40 if presenting or editing else 60), look.px(28))
        if model:
            self.selector.show_current(model.key)
        words = tr("The equations have a mistake, so this is their last good version.")
        self._banner.withdraw(words)
        if model and model.problem and not editing and not model.reading.busy:
            self._banner.complain(words, {} if presenting else {tr("Edit"): partial(self.set_editing, True)})
        if self.page:
            self.page.set_beside_editor(editing)
        if self.editor is None or self.editor is not editor:
            self.take_focus()
        self.changed.emit()

    def _begin_with(self, text: str) -> None:
        if self.editor:
            self.editor.model.begin_with(text)
            self._follow_editor()

    def _follow_editor(self) -> None:
        editor = self.editor
        self.waiting.show_for(editor is not None, editor is not None and editor.is_blank)
        for page in self._pages.values():
            page.edit_scene(editor.scene_editing if editor and page is self.page else None)

    def _show_selector(self) -> None:
        is_filled = self.page is not None and self.page.hides_the_sides
        is_folded = self.page is not None and not self.display.settings.shows_selector
        self.selector.setVisible(not (self.display.is_presenting or self.editor or is_filled or is_folded))
        self.pictures.refresh()

    def _new_page(self, model: "OpenModel") -> "Page":
        from odegui.ui.window.model_page import ModelPage
        from odegui.ui.window.presentation_page import PresentationPage

        page: Page
        if self.display.is_presenting:
            page = PresentationPage(model, self.display.settings, partial(self._present_soon, False))
        else:
            edit, present = partial(self.set_editing, True), partial(self._present_soon, True)
            page = ModelPage(model, self.display.settings, edit, present)
        page.filling_changed.connect(self._show_selector)
        page.document.results_changed.connect(self._results_changed)
        page.document.requests.entries.connect(self._write_entries, Qt.ConnectionType.UniqueConnection)
        self._stack.addWidget(page)
        return page

    def _write_entries(self, entries: Mapping[Key, str]) -> None:
        """Into a copy, if the model is built in. The editor opens, so that they can be read."""
        self.set_editing(True)
        if (model := self.open_models.current) and model.document:
            model.write_entries(entries)
        elif model:  # The copy is first read as it is, so that Undo has a version to go back to.
            model.ready.connect(partial(model.write_entries, entries), Qt.ConnectionType.SingleShotConnection)

    def _results_changed(self) -> None:
        if self.page and not self.page.document.dragging:
            self.changed.emit()

    def _show_editor(self, wanted: bool) -> None:
        model = self.open_models.current
        if self.editor and not (wanted and self.editor.model is model):
            self.editor.put_away()
            discard(self.editor)
            self.editor = None
        if wanted and model and self.editor is None:
            from odegui.ui.editor.editor import Editor

            self.editor = Editor(model, self._save, partial(self.set_editing, False))
            self.editor.changed.connect(self._follow_editor)
            self._row.insertWidget(1, self.editor)

    def _save(self) -> None:
        if model := self.open_models.current:
            self.finish_typing()
            self.file_actions.save(model)
