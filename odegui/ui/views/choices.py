"""Controls whose values are choices in the view state, so that they are undone, presented and saved like any other."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from odegui.model.model import Model
from odegui.tools.options import ToolOptions
from odegui.ui.state.document import Document
from odegui.ui.widgets.controls import Choice


def quantity_names(model: Model, names: Iterable[str] | None = None) -> dict[str, str]:
    """The captions of these, or of all outputs."""
    return {name: model.quantities[name].caption for name in (model.outputs if names is None else names)}


class Picker(Choice):
    def __init__(
        self,
        document: Document,
        kind: type[ToolOptions],
        option: str,
        name: str,
        titles: Callable[[Model], Mapping[str, str]],
        usual: Callable[[], str],
    ) -> None:
        super().__init__(name, {}, lambda value: document.choose(kind, **{option: value}))
        self._document, self._kind, self._option, self._usual = document, kind, option, usual
        self._titles_of = titles
        self._known: tuple[Model, Mapping[str, str]] = document.model, titles(document.model)

    @property
    def titles(self) -> Mapping[str, str]:
        if (model := self._document.model) is not self._known[0]:
            self._known = model, self._titles_of(model)
        return self._known[1]

    @property
    def value(self) -> str:
        chosen: str = getattr(self._document.options(self._kind), self._option)
        chosen = chosen if chosen in self.titles else self._usual()
        return chosen if chosen in self.titles else next(iter(self.titles), "")

    def refresh(self) -> None:
        self.set_options(self.titles)
        self.show_value(self.value)


def switch_for(button: QAbstractButton, document: Document, kind: type[ToolOptions], option: str) -> Callable[[], None]:
    """Make a button the switch of an option. Returns what refreshes it."""
    button.setCheckable(True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: document.choose(kind, **{option: button.isChecked()}))
    return lambda: button.setChecked(getattr(document.options(kind), option))
