"""Controls whose values are choices in the view state, so that they are undone, presented and saved like any other."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QToolButton

from odegui.model.format.schema import ViewName
from odegui.model.model import Model
from odegui.ui.state.document import Document
from odegui.ui.widgets.controls import Choice


def quantity_names(model: Model) -> dict[str, str]:
    return {name: model.quantities[name].caption for name in model.outputs}


class Picker(Choice):
    def __init__(
        self,
        document: Document,
        view: ViewName,
        key: str,
        name: str,
        options: Callable[[Model], Mapping[str, str]],
        usual: Callable[[], str] | None,
    ) -> None:
        super().__init__(name, {}, partial(document.choose, view, key))
        self._document, self._view, self._key, self._usual = document, view, key, usual
        self._options_of = options
        self._known: tuple[Model, Mapping[str, str]] = document.model, options(document.model)

    @property
    def options(self) -> Mapping[str, str]:
        if (model := self._document.model) is not self._known[0]:
            self._known = model, self._options_of(model)
        return self._known[1]

    @property
    def value(self) -> str:
        """What was chosen, if the model still has it."""
        chosen = self._document.view.choice(self._view, self._key, "")
        if chosen not in self.options and self._usual:
            chosen = self._usual()
        return chosen if chosen in self.options else next(iter(self.options), "")

    def refresh(self) -> None:
        self.set_options(self.options)
        self.show_value(self.value)


class Switch(QCheckBox):
    def __init__(self, document: Document, view: ViewName, key: str, text: str, usual: Callable[[], bool]) -> None:
        super().__init__(text)
        self._document, self._view, self._key, self._usual = document, view, key, usual
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: document.choose(view, key, self.isChecked()))

    @property
    def value(self) -> bool:
        return self._document.view.choice(self._view, self._key, self._usual())

    def refresh(self) -> None:
        self.setChecked(self.value)


class Chip(QToolButton):
    """A switch that looks like those under the stage."""

    def __init__(self, document: Document, view: ViewName, key: str, text: str, usual: Callable[[], bool]) -> None:
        super().__init__()
        self._read: Callable[[], bool] = lambda: document.view.choice(view, key, usual())
        self.setText(text)
        self.setCheckable(True)
        self.setProperty("role", "layer")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: document.choose(view, key, self.isChecked()))

    @property
    def value(self) -> bool:
        return self._read()

    def refresh(self) -> None:
        self.setChecked(self.value)
