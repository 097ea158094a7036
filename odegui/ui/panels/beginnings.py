"""What stands in the place of a model that is not there yet: a sentence, and for an empty editor some beginnings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from odegui.bundled import resource
from odegui.problem import tr
from odegui.ui.widgets.controls import across, boxed, down, label, picture_button
from odegui.ui.widgets.theme import look

_COLUMNS = 4


def _beginnings() -> dict[str, tuple[str, str]]:
    """The title and the picture of each, by the name of its file."""
    return {
        "spring": (tr("A spring"), "beginnings/spring"),
        "pendulum": (tr("A pendulum"), "models/pendulum"),
        "projectile": (tr("A projectile"), "models/drag"),
        "sphere": (tr("In three dimensions"), "beginnings/sphere"),
        "populations": (tr("Two populations"), "beginnings/populations"),
        "lagrangian": (tr("A Lagrangian"), "models/double"),
        "loop": (tr("A plant in a loop"), "beginnings/loop"),
    }


class Waiting(QWidget):
    def __init__(self, begin: Callable[[str], object]) -> None:
        """`begin` is given the text of a model file."""
        super().__init__()
        self._begin, self._words, grid = begin, label(role="muted", wrap=True), QGridLayout()
        self._words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        size = QSize(look.px(8), look.px(7))
        self.buttons = {
            name: picture_button(title, resource("pictures", f"{picture}.svg"), size, partial(self._choose, name))
            for name, (title, picture) in _beginnings().items()
        }
        for place, button in enumerate(self.buttons.values()):
            button.setMinimumWidth(look.px(10))
            grid.addWidget(button, *divmod(place, _COLUMNS))
        self._tiles = boxed(across(None, grid, None))
        self.setLayout(down(None, self._words, self._tiles, None, gap=1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focus, QToolButton):
            focus.click()
        else:
            super().keyPressEvent(event)

    def _choose(self, name: str) -> None:
        self._begin(resource("beginnings", f"{name}.toml").read_text(encoding="utf-8"))

    def show_for(self, is_editing: bool, is_blank: bool) -> None:
        if is_blank:
            self._words.setText(tr("Type your own equations on the left, or begin with one of these."))
        elif is_editing:
            self._words.setText(tr("The motion appears here as soon as the equations make sense."))
        else:
            self._words.setText(tr("Opening…"))
        self._tiles.setVisible(is_blank)
