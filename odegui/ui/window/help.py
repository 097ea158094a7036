"""The boxes of the Help menu."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QPlainTextEdit, QWidget

from odegui import __version__
from odegui.bundled import resource
from odegui.problem import tr
from odegui.solve.native import engine
from odegui.ui.state.log import Log
from odegui.ui.widgets.controls import across, down, label, scrolling
from odegui.ui.widgets.dialogs import Dialog
from odegui.ui.widgets.theme import look


def _text_box(text: str, name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
    box.setAccessibleName(name)
    return box


def _engine_in_words() -> str:
    if reason := engine.loaded().why_interpreted:
        return tr("The machine-code engine is not in use, so solving is slower. The reason is: {reason}", reason=reason)
    return tr("Equations are compiled to machine code.")


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        picture = label()
        picture.setPixmap(QIcon(str(resource("pictures", "odegui.svg"))).pixmap(look.px(5)))
        summary = tr("A dynamics lab for classrooms. Free to use, copy and change, under the MIT licence.")
        self.engine = label(_engine_in_words(), "muted", wrap=True)
        words = down(label(f"odegui {__version__}", "title"), label(summary, wrap=True), self.engine)
        notices = _text_box(resource("notices.txt").read_text(encoding="utf-8"), tr("Third-party notices"))
        super().__init__(parent, tr("About odegui"), across(picture, words, gap=1, grow=words), notices)
        self.notices = notices


class LogView(Dialog):
    def __init__(self, parent: QWidget, log: Log) -> None:
        entries = _text_box(log.text() or tr("No error has been logged."), tr("Log"))
        place = label(str(log.path), "muted", wrap=True)
        place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        super().__init__(parent, tr("Log"), place, entries)
        self.entries = entries


class Shortcuts(Dialog):
    def __init__(self, parent: QWidget, actions: list[QAction]) -> None:
        """The list goes by the keys that the buttons and menus really have."""
        buttons = [each for each in parent.findChildren(QAbstractButton) if each.property("key")]
        rows = {str(button.property("key")): button.accessibleName() for button in buttons}
        rows |= {str(it.property("key")): it.text() for it in parent.findChildren(QAction) if it.property("key")}
        for action in actions:
            if not action.shortcut().isEmpty():
                name = re.sub(r"\(&\w\)|&|…", "", action.text())
                rows[action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)] = name
        rows |= {
            "Tab": tr("Go to the next control"),
            "← ↑ → ↓": tr("Move a slider, the timeline, a graph or the stage"),
        }
        grid, half = QGridLayout(), (len(rows) + 1) // 2
        for index, (key, name) in enumerate(rows.items()):
            grid.addWidget(label(key, "heading"), index % half, 2 * (index // half))
            grid.addWidget(label(name, wrap=True), index % half, 2 * (index // half) + 1)
        for column in (1, 3):
            grid.setColumnStretch(column, 1)
        mouse = tr(
            "Drag a handle to set the start. Grab a body at any moment, and flick it to throw it. "
            "Click an event's marker to go there. "
            "On the stage and in every graph, the wheel zooms, a double click fits, and a right click offers more. "
            "Dragging in a graph scrubs; with Shift, or on an axis, it pans."
        )
        scroller = scrolling(down(grid, label(mouse, "muted", wrap=True), None))
        scroller.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        scroller.setAccessibleName(tr("Keys and mouse"))
        super().__init__(parent, tr("Keys and mouse"), None, scroller, size=(60, 44))
        self.rows = rows
