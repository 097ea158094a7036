import gc
from itertools import count
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from waiting import wait_until

from odegui.editing.draft import Draft
from odegui.setup.setup import Setup
from odegui.tools import many
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.launch import start_application
from odegui.ui.state import player
from odegui.ui.state.language import speak
from odegui.ui.state.open_model import Opened
from odegui.ui.state.tasks import any_busy
from odegui.ui.widgets import banner, dialogs
from odegui.ui.window import attention
from odegui.ui.window.main_window import MainWindow

NEVER = 10**9
"""In milliseconds."""


class Clock:
    """Stands in for the wall clock in playback, so that a slow machine shows the same frames as a fast one."""

    def __init__(self):
        self.now = 0.0

    def perf_counter(self):
        return self.now


def surface_of(widget):
    """What the mouse meets."""
    return widget.viewport() if hasattr(widget, "viewport") else widget


class Teacher:
    """Works the real window with the mouse and the keyboard."""

    def __init__(self, qtbot, clock, model):
        self.bot, self.clock = qtbot, clock
        self.window = MainWindow()
        if isinstance(model, str):
            self.window.show_model(model)
        elif model:
            self.window.open_models.add(Opened(Draft(model.source.text), None, Setup.of(model)))
        self.window.setWindowState(Qt.WindowState.WindowNoState)
        self.window.resize(1366, 740)
        wait_until(lambda: not any_busy(self.window.open_models))  # It is then laid out and painted only once.
        with qtbot.waitExposed(self.window):
            self.window.show()
        self.wait()

    @property
    def page(self):
        return self.window.page

    @property
    def run(self):
        return self.page.document.run

    def is_busy(self):
        """The models are asked first, since a search of all widgets is slow."""
        return any_busy(self.window.open_models) or any_busy(self.window)

    def wait(self):
        """Until the typing is read and all is solved. Then a frame is played and painted."""
        if (editor := self.window.workspace.editor) and editor.pause.isActive():
            editor.pause.stop()
            editor.pause.timeout.emit()
        wait_until(lambda: not self.is_busy())
        self.play()

    def play(self, seconds=0.1):
        """Let that time pass, as one frame."""
        self.clock.now += seconds
        if (page := self.window.workspace.page) and (frames := page.player.findChild(QTimer)).isActive():
            frames.timeout.emit()
        for _ in range(3):  # A change asks for a layout, and that for a painting.
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def click(self, widget, at=None, wait=True):
        assert widget.isVisible()
        target = surface_of(widget)
        self.bot.mouseClick(target, Qt.MouseButton.LeftButton, pos=at or target.rect().center())
        if wait:
            self.wait()

    def tick(self, box):
        self.click(box, QPoint(9, box.height() // 2))

    def pick(self, name):
        selector = self.window.workspace.selector
        for group in selector.groups:
            if name in group.keys and not group.is_open:
                self.click(group.heading, wait=False)
        self.click(selector.buttons[name])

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
            QApplication.sendEvent(canvas.viewport(), event)
        self.wait()

    def type(self, key, text, wait=True):
        """`key` is that of a field of the form, or else a row."""
        row = self.page.form.rows[key] if isinstance(key, str) else key
        for name in ("start", "time") if isinstance(key, str) else ():
            if key in self.page.form.sections[name].rows.rows and not row.isVisible():
                self.unfold(name)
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
        widget = surface_of(widget)
        self.bot.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        for share in (0.3, 0.6, 1):
            self.bot.mouseMove(widget, start + (end - start) * share)
            self.bot.wait(1)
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
        wait_until(self.window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        if wait:
            self.wait()

    def switch(self, layer):
        """By its chip on the stage, or else from the menu beside the chips."""
        card = self.page.stage_card
        chip = card.layers.switches[layer]
        self.click(chip) if chip.isVisible() else self.select(card.more, chip.text())

    def keep_sweeps_small(self):
        self.page.document.choose(SweepOptions, runs=3)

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
def clock(request, monkeypatch):
    """Frames come only when the teacher lets time pass, and no control or message fades by itself."""
    clock = Clock()
    monkeypatch.setattr(attention, "_LINGER_MS", NEVER)
    monkeypatch.setattr(banner, "_NEWS_MS", NEVER)
    if not request.node.get_closest_marker("wall_clock"):
        monkeypatch.setattr(player, "time", clock)
        monkeypatch.setattr(player, "_FRAME_MS", NEVER)
    return clock


@pytest.fixture
def small_batches(monkeypatch):
    """Work comes in the smallest parts, so that no machine is fast enough to finish it before it is cancelled."""
    monkeypatch.setattr(many, "time", SimpleNamespace(perf_counter=count().__next__))


@pytest.fixture
def open_window(qtbot, clock, answers):
    teachers = []

    def open_with(model):
        teachers.append(Teacher(qtbot, clock, model))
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
    teachers.clear()
    gc.collect()
