"""What fills the window: the selector, the editor, and a page for the current model, or else its presentation."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from odegui.bundled import built_in_names
from odegui.problem import tr
from odegui.ui.panels.selector import Selector
from odegui.ui.state.language import captions
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import across, label
from odegui.ui.widgets.theme import look

if TYPE_CHECKING:
    from odegui.ui.editor.editor import Editor
    from odegui.ui.window.main_window import MainWindow
    from odegui.ui.window.page import Page

_MOST_PAGES = 4


class Workspace(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.ClickFocus)
        self._window, self._open_models = window, window.open_models
        self._pages: dict[str, Page] = {}
        self.page: Page | None = None
        self.editor: Editor | None = None
        self._typing: tuple[str, str | None] | None = None
        self.selector = Selector(captions(window.language), window.file_actions.new)
        self.selector.chosen.connect(window.show_model)
        self._waiting = label(role="muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._waiting)
        self._row = across(self.selector, self._stack, gap=0.6, grow=self._stack)
        self.setLayout(self._row)
        self._open_models.shown.connect(self._show)
        self._open_models.listed.connect(self._list)
        self._list()
        self._show()

    def put_away(self) -> None:
        self._open_models.shown.disconnect(self._show)
        self._open_models.listed.disconnect(self._list)
        self._show_editor(False)

    def set_editing(self, editing: bool) -> None:
        """A built-in model is copied first."""
        if (model := self._open_models.current) is None:
            return
        if editing and model.is_built_in:
            self._window.file_actions.copy_of(model)
        elif not editing and model.player is None:  # there is nothing to show without the editor
            if self.editor and not self.editor.box.toPlainText().strip():
                self._open_models.remove(model)
            else:
                self._window.show_model(built_in_names()[0])
        else:
            model.is_editing = editing
            self._show()
            self._window.page_changed.emit()

    def take_focus(self) -> None:
        """So that typing goes to the equations, or else Space plays and pauses."""
        (self.editor.box if self.editor else self).setFocus()

    def keep_pages(self, count: int, at_once: bool = False) -> None:
        """Those that were shown last. Each costs memory, and time at every change of the look."""
        for key in list(self._pages)[:-count]:
            self._drop_page(key, at_once)

    def _drop_page(self, key: str, at_once: bool = False) -> None:
        self._stack.removeWidget(self._pages[key])
        discard(self._pages.pop(key), at_once)

    def _present_soon(self, presenting: bool) -> None:
        """It does away with the button that asks for it."""
        QTimer.singleShot(0, self._window, partial(self._window.present, presenting))

    def _list(self) -> None:
        models = self._open_models.models
        self.selector.show_own({key: model.title for key, model in models.items() if not model.is_built_in})
        for key, page in list(self._pages.items()):
            if key not in models or page.document is not models[key].document:
                self._typing = page.value_in_hand() if page is self.page else self._typing
                self._drop_page(key)
                self.page = None if self.page is page else self.page

    def _show(self) -> None:
        model, presenting, editor = self._open_models.current, self._window.is_presenting, self.editor
        if model and model.player and model.key not in self._pages:
            self._pages[model.key] = self._new_page()
            self._stack.addWidget(self._pages[model.key])
        self.page = self._pages.get(model.key) if model else None
        self._stack.setCurrentWidget(self.page or self._waiting)
        if model and self.page:
            self._pages[model.key] = self._pages.pop(model.key)
        self.keep_pages(_MOST_PAGES)
        editing = model is not None and model.is_editing and not presenting
        self._show_editor(editing)
        self._waiting.setText(
            tr("The motion appears here as soon as the equations make sense.") if editing else tr("Opening…")
        )
        self.selector.setVisible(not presenting and not editing)
        # Or the window would grow to hold the pages that are out of sight.
        self._stack.setMinimumSize(look.px(40 if presenting or editing else 60), look.px(28))
        if model:
            self.selector.show_current(model.key)
        if model and model.problem and not editing and not model.reading.busy:
            words = tr("The equations have a mistake, so this is their last good version.")
            self._window.banner.warn(words, {} if presenting else {tr("Edit"): partial(self.set_editing, True)})
        if self.page:
            self.page.set_beside_editor(editing)
        if self.editor is None or self.editor is not editor:
            self.take_focus()
        if self.page and self._typing:
            self.page.take_in_hand(*self._typing)
        self._typing = None

    def _new_page(self) -> "Page":
        from odegui.ui.window.page import ModelPage
        from odegui.ui.window.presentation_page import PresentationPage

        model, window = self._open_models.current, self._window
        assert model is not None
        if window.is_presenting:
            return PresentationPage(model, partial(self._present_soon, False))
        return ModelPage(model, window.settings, partial(self.set_editing, True), partial(self._present_soon, True))

    def _show_editor(self, wanted: bool) -> None:
        model = self._open_models.current
        if self.editor and not (wanted and self.editor.model is model):
            self.editor.finish()
            discard(self.editor)
            self.editor = None
        if wanted and model and self.editor is None:
            from odegui.ui.editor.editor import Editor

            window = self._window
            self.editor = Editor(
                model, window.worker, partial(window.file_actions.save, model), partial(self.set_editing, False)
            )
            self._row.insertWidget(1, self.editor)
