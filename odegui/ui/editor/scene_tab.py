"""The editor's page for the scene. It also shows the fields of a shape with a mistake, wherever that is."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from odegui.editing.scene_draft import LISTS
from odegui.problem import Key, tr
from odegui.ui.editor.scene_entries import ENTRIES, SceneEntry
from odegui.ui.editor.scene_form import SceneForm
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import down, label, scrolling


class SceneTab(QWidget):
    edited = Signal()

    def __init__(self, model: OpenModel) -> None:
        super().__init__()
        self._model = model
        self.form: SceneForm | None = None
        """There is one as soon as the model has been read well."""
        self.faulty: SceneEntry | None = None
        self._waiting = label(tr("The scene can be edited once the model has no mistake."), "muted", wrap=True)
        self._column = down(self._waiting)
        self.setLayout(down(scrolling(self._column)))
        model.ready.connect(self._make_form)
        self._make_form()

    def _make_form(self) -> None:
        if document := self._model.document:
            self.form = SceneForm(SceneEditing(self._model, document, self))
            self.form.edited.connect(self.edited)
            self.form.editing.changed.connect(self._forget_faulty)
            self._waiting.hide()
            self._column.insertWidget(0, self.form, 1)

    def show_list(self) -> None:
        self._forget_faulty()
        if self.form:
            self.form.editing.deselect()

    def _forget_faulty(self) -> None:
        discard(self.faulty)
        self.faulty = None

    def mark(self, key: Key) -> None:
        """The fields of a faulty shape stay after it is mended, since the typing may go on."""
        is_on_show = self.form is not None and self.form.mark(key)
        list_name = next((name for name in LISTS if key[:1] == ("scenes",) and key[2:3] == (name,)), None)
        if list_name and len(key) > 3 and not is_on_show and not (self.faulty and self.faulty.key == key[:4]):
            self.show_list()
            if self._model.draft.get(*key[:4]):
                self.faulty = ENTRIES[list_name](self._model.draft, key[:4], self._model.language, lambda _: (), ())
                self.faulty.edited.connect(self.edited)
                self._column.addWidget(self.faulty)
        if self.faulty:
            self.faulty.mark(key)
