import gc

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from odegui.editing.draft import Draft
from odegui.lab.setup import Setup
from odegui.ui.launch import start_application
from odegui.ui.state.language import speak
from odegui.ui.state.open_model import Opened
from odegui.ui.state.tasks import any_busy
from odegui.ui.widgets import dialogs
from odegui.ui.window.main_window import MainWindow


class Teacher:
    """Works the real window with the mouse and the keyboard."""

    def __init__(self, qtbot, model):
        self.bot = qtbot
        self.window = MainWindow()
        if isinstance(model, str):
            self.window.show_model(model)
        else:
            self.window.open_models.add(Opened(Draft(model.source.text), None, Setup.of(model)))
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 740)
        with qtbot.waitExposed(self.window):
            self.window.show()
        self.wait()

    @property
    def page(self):
        return self.window.page

    @property
    def run(self):
        return self.page.document.run

    def wait(self):
        def is_quiet():
            editor = self.window.workspace.editor
            return not any_busy(self.window) and not (editor and editor.pause.isActive())

        self.bot.waitUntil(is_quiet, timeout=60_000)
        self.bot.wait(1)
        self.window.grab()

    def click(self, widget, at=None, wait=True):
        assert widget.isVisible()
        target = widget.viewport() if hasattr(widget, "viewport") else widget
        self.bot.mouseClick(target, Qt.MouseButton.LeftButton, pos=at or target.rect().center())
        if wait:
            self.wait()

    def tick(self, box):
        self.click(box, QPoint(9, box.height() // 2))

    def pick(self, name):
        self.click(self.window.workspace.selector.buttons[name])

    def open_view(self, name):
        row = self.page.tabs.row
        if name in row.buttons and row.buttons[name].isVisible():
            self.click(row.buttons[name])
        else:
            self.select(row.more, self.page.tabs.kinds[name].title())
        return self.page.tabs.views[name]

    def select(self, owner, *texts):
        """Take an entry from the menu of a button, a graph or the stage, by the way through its submenus."""
        assert owner.isVisible()
        menu = owner.menu()
        menu.aboutToShow.emit()
        way = []  # Older PySide drops a submenu together with the last reference to its action.
        for text in texts:
            [action] = [each for each in menu.actions() if each.text().split("\t")[0] == text]
            way.append(action)
            menu = action.menu()
        way[-1].trigger()
        self.wait()

    def wheel(self, canvas, at, turns, modifiers=Qt.KeyboardModifier.NoModifier):
        for _ in range(abs(turns)):
            turn, phase = QPoint(0, 120 if turns > 0 else -120), Qt.ScrollPhase.NoScrollPhase
            event = QWheelEvent(
                at, canvas.mapToGlobal(at), QPoint(), turn, Qt.MouseButton.NoButton, modifiers, phase, False
            )
            QApplication.sendEvent(canvas, event)
        self.wait()

    def type(self, key, text, wait=True):
        """`key` is that of a field of the form, or else a row."""
        row = self.page.form.rows[key] if isinstance(key, str) else key
        if isinstance(key, str) and key in self.page.form.sections["start"].rows.rows and not row.isVisible():
            self.unfold("start")
        assert row.isVisible()
        row.text.selectAll()
        self.bot.keyClicks(row.text, text)
        self.bot.keyClick(row.text, Qt.Key.Key_Return)
        if wait:
            self.wait()
        return row

    def choose(self, choice, text):
        assert choice.isVisible()
        choice.showPopup()
        choice.view().setCurrentIndex(choice.model().index(choice.findText(text), 0))
        self.bot.keyClick(choice.view(), Qt.Key.Key_Return)
        assert choice.currentText() == text
        self.wait()

    def drag(self, widget, start, end):
        self.bot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        for share in (0.3, 0.6, 1):
            self.bot.mouseMove(widget, start + (end - start) * share)
            self.bot.wait(5)
        self.bot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)
        self.wait()

    def handle_place(self, label):
        stage = self.page.stage_card.stage
        staging = stage.picture.scene.staging
        index = [handle.label for handle in staging.scene.handles].index(label)
        return stage.lens().point(*staging.handles[index, 0]).toPoint()

    def drag_handle(self, label, to):
        stage = self.page.stage_card.stage
        self.drag(stage, self.handle_place(label), stage.lens().point(*to).toPoint())

    def press(self, keys, wait=True):
        """Such as "Ctrl+S", wherever the focus is."""
        self.window.activateWindow()
        self.bot.waitUntil(self.window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        if wait:
            self.wait()

    def unfold(self, section):
        self.click(self.page.form.sections[section].heading)


class Answers:
    """Stands in for the user at the modal dialogs."""

    def __init__(self):
        self.path, self.reply, self.questions = None, None, []

    def ask(self, parent, question, answers):
        self.questions.append(question)
        return answers.index(self.reply)


@pytest.fixture
def answers(monkeypatch):
    given = Answers()
    monkeypatch.setattr(dialogs, "ask", given.ask)
    for name in ("file_to_open", "file_to_write"):
        monkeypatch.setattr(dialogs, name, lambda *_: given.path)
    return given


@pytest.fixture(scope="session")
def qapp():
    yield start_application()
    gc.enable()


@pytest.fixture
def open_window(qtbot, answers):
    teachers = []

    def open_with(model):
        teachers.append(Teacher(qtbot, model))
        return teachers[-1]

    yield open_with
    for teacher in teachers:
        if teacher.window.worker.isRunning():
            teacher.window.shut_down()
        teacher.window.close()
        assert teacher.window.worker.isFinished()
        teacher.window.deleteLater()
    qtbot.wait(1)
    speak("en")
    gc.collect()
