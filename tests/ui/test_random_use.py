"""Use the real window at random, with extreme values. Any logged error, exception or complaint of Qt's fails.

A seed gives the same walk on any machine: work is measured in reports of progress, and playback in moves.
"""

import logging
import random
import time
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QToolButton,
)

from odegui import loading
from odegui.problem import Problem
from odegui.solve.native import engine
from odegui.tools import many
from odegui.ui.drawing.zoomable import ZoomableCanvas
from odegui.ui.panels.rows import NumberRow
from odegui.ui.state.tasks import Task

MOST_REPORTS = 600
VALUES = [
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "1e-306",
    "1e308",
    "-1e308",
    "1e-12",
    "1e12",
    "1e150",
    "1e-59",
    "nan",
    "",
    "pi",
    "1e5",
]
KEYS = [
    "Ctrl+Z",
    "Ctrl+Z",
    "Ctrl+Y",
    "P",
    "Shift+P",
    "H",
    "V",
    "V",
    "S",
    "PgDown",
    "PgUp",
    "Space",
    "]",
    "[",
    "F",
    "Esc",
]
KEYS += ["+", "-", "0", "Left", "Up", "Home", "F5", "Ctrl+E", "Ctrl+S", "Ctrl+L"]
EQUATIONS = [
    "x' = x^2; x(0) = 1",
    "y'' = -1e300; y(0) = 1e-300; y'(0) = 0",
    "x' = sqrt(x); x(0) = -1",
    "theta'' = -k sin(theta); theta(0) = 1; theta'(0) = 0; k = 1; r = 1/theta",
    "x' = 0; x(1e9) = 0",
    "x' = ",
]
COMPLAINTS_OF_QT = ["QPainter", "QPaint", "nan", "NaN", "QLayout", "QObject", "QTimer", "QWidget", "QFont"]


class Ration:
    """After each move, a task may report its progress so many times. Then it fails, so that no walk takes hours."""

    def __init__(self):
        self.reports, self.running = Counter(), None

    def perf_counter(self):
        """The clock by which work is cut into batches."""
        return self.reports[self.running] / 1000

    def limited(self, task, work):
        def counted(report, share):
            self.reports[task] += 1
            if self.reports[task] > MOST_REPORTS:
                raise Problem("This takes too long.")
            report(share)

        def run(report):
            self.running = task
            return work(lambda share: counted(report, share))

        return run


@pytest.fixture
def ration(monkeypatch):
    ration, start = Ration(), Task.start
    monkeypatch.setattr(Task, "start", lambda task, work: start(task, ration.limited(id(task), work)))
    monkeypatch.setattr(many, "time", ration)
    monkeypatch.setattr(engine, "_POLL_SECONDS", None)  # A wait for another thread would report by the clock.
    loading.from_text.forget()  # Compiling reports too, so it must not depend on the tests that came before.
    return ration


class Monkey:
    def __init__(self, teacher, ration, seed):
        self.teacher, self.window, self.bot = teacher, teacher.window, teacher.bot
        self.ration, self.random = ration, random.Random(seed)
        self.closer = QTimer(self.window, interval=100)  # A button's menu returns only when it is closed.
        self.closer.timeout.connect(self.close_popups)
        self.closer.start()

    def close_popups(self):
        for popup in QApplication.topLevelWidgets():
            if isinstance(popup, QMenu | QDialog) and popup.isVisible():
                popup.close()

    def any_visible(self, kind):
        found = [each for each in self.window.workspace.findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def any_point(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def type_a_value(self):
        if row := self.any_visible(NumberRow):
            row.text.selectAll()
            row.text.insert(self.random.choice(VALUES))
            self.bot.keyClick(row.text, Qt.Key.Key_Return)

    def type_equations(self):
        if editor := self.window.workspace.editor:
            old = editor.box.toPlainText()
            editor.box.setPlainText(self.random.choice([*EQUATIONS, *[old + "\n# note", old + "\nextra = 1/t"] * 3]))
            editor.finish_typing()

    def choose(self):
        if (choice := self.any_visible(QComboBox)) and choice.count():
            choice.activated.emit(self.random.randrange(choice.count()))

    def click(self):
        button = self.any_visible(QAbstractButton)
        if isinstance(button, QToolButton) and button.menu():
            self.take_from(button.menu())
        elif button and (button.property("role") != "model" or self.random.random() < 0.2):
            button.click()

    def take_from(self, menu):
        menu.aboutToShow.emit()
        if actions := [each for each in menu.actions() if each.text()]:
            action = self.random.choice(actions)
            self.take_from(action.menu()) if action.menu() else action.trigger()

    def open_a_view(self):
        if page := self.window.workspace.page:
            page.tabs.open_page(self.random.choice(list(page.tabs.pages())))

    def use_a_menu(self):
        if canvas := self.any_visible(ZoomableCanvas):
            self.take_from(canvas.menu())

    def zoom(self):
        if canvas := self.any_visible(ZoomableCanvas):
            for _ in range(self.random.choice([1, 1, 8])):
                canvas.zoom(self.random.choice([1e-3, 0.5, 3, 1e3]), QPointF(self.any_point(canvas)))

    def drag(self):
        if canvas := self.any_visible(ZoomableCanvas):
            button = self.random.choice([Qt.MouseButton.LeftButton] * 3 + [Qt.MouseButton.MiddleButton])
            self.bot.mouseMove(canvas.viewport(), at := self.any_point(canvas))
            canvas.repaint()
            self.bot.mousePress(canvas.viewport(), button, pos=at)
            self.bot.mouseMove(canvas.viewport(), at := self.any_point(canvas) * self.random.choice([1, 1, 20, -20]))
            self.bot.mouseRelease(canvas.viewport(), button, pos=at)

    def press_a_key(self):
        self.teacher.press(self.random.choice(KEYS), wait=False)

    def moves(self):
        often = [self.type_a_value, self.click, self.press_a_key] * 2
        return [*often, self.type_equations, self.choose, self.open_a_view, self.use_a_menu, self.zoom, self.drag]

    def act(self):
        """Some moves follow another before its work is done. The worker is held, so that it never is."""
        self.ration.reports.clear()
        with self.window.worker._lock:
            for _ in range(self.random.choice([1, 1, 2])):
                self.random.choice(self.moves())()
                self.close_popups()
                self.teacher.play()
        self.teacher.wait()


class EditingMonkey(Monkey):
    """It stays in the editor, and mostly in the scene."""

    def any_visible(self, kind):
        editor = self.window.workspace.editor
        if kind is ZoomableCanvas:
            return self.window.page.stage_card.stage
        found = [each for each in editor.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if each not in (editor.done, editor.save, *editor.tabs)]
        return self.random.choice(found) if found else None

    def open_a_tab(self):
        self.window.workspace.editor.tabs[self.random.choice([0, 1, 2, 2, 2, 2, 3])].click()

    def select(self):
        if listing := self.any_visible(QListWidget):
            listing.setCurrentRow(self.random.randrange(-1, listing.count()))

    def type_in_a_field(self):
        if field := self.any_visible(QLineEdit):
            field.selectAll()
            field.insert(self.random.choice(["", "t, 1", "1, 2", "deg", "(", "1e308, 1/0", "0.1"]))
            self.window.workspace.editor.finish_typing()

    def undo_or_redo(self):
        document = self.window.page.document
        self.random.choice([document.undo, document.undo, document.redo])()

    def moves(self):
        often = [self.click, self.select, self.drag, self.undo_or_redo] * 2
        return [*often, self.open_a_tab, self.choose, self.type_in_a_field]


def check_walk(monkey, count, caplog, qtlog):
    for _ in range(count):
        monkey.act()
        assert all(record.levelno < logging.ERROR for record in caplog.records), caplog.text
    QGuiApplication.clipboard().clear()
    assert [each.message for each in qtlog.records if any(word in each.message for word in COMPLAINTS_OF_QT)] == []


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("beginning", "seed"), [("spring", 1), ("lagrangian", 2)])
@pytest.mark.slow
def test_no_editing_logs_an_error(open_window, ration, caplog, qtlog, beginning, seed):
    teacher = open_window("ball")
    teacher.click(teacher.window.workspace.selector.new)
    teacher.click(teacher.window.workspace.waiting.buttons[beginning])
    teacher.click(teacher.window.workspace.editor.tabs[2])
    check_walk(EditingMonkey(teacher, ration, seed), 80, caplog, qtlog)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # The window ignores overflows too.
@pytest.mark.parametrize(
    ("seed", "model"), list(enumerate(["ball", "arm", "driven", "baton", "orbit", "beam", "stickslip"]))
)
@pytest.mark.slow
def test_no_use_logs_an_error(open_window, ration, caplog, qtlog, model, seed):
    check_walk(Monkey(open_window(model), ration, seed), 100, caplog, qtlog)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_walk_is_the_same_when_solving_is_slow(open_window, clock, ration, monkeypatch, home):
    def walk():
        clock.now = 0
        loading.from_text.forget()
        monkey, seen = Monkey(open_window("ball"), ration, 0), []
        for _ in range(40):
            monkey.act()
            page = monkey.window.workspace.page
            seen.append((hash(monkey.random.getstate()[1]), page and (page.player.t, page.document.status())))
        monkey.window.shut_down()
        monkey.window.close()
        return seen

    settings = (home / "settings.json").read_bytes()
    quick, limited = walk(), ration.limited
    (home / "settings.json").write_bytes(settings)
    monkeypatch.setattr(ration, "limited", lambda task, work: limited(task, lambda to: time.sleep(0.3) or work(to)))
    assert walk() == quick
