"""Pins that wait for their runs, jobs that end with their model, and memory that levels off."""

import gc
import threading
import time
import tomllib
import weakref
from collections import Counter

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QCommonStyle
from shiboken6 import isValid
from waiting import wait_until

from odegui.ui.drawing.readings import values_at
from odegui.ui.state import pinned_runs
from odegui.ui.state.pinning import pin_run, unpin
from odegui.ui.state.tasks import Task

LESSON = """
equations = "x'' = -x - b x'; x(0) = 1; x'(0) = 0; b = 0.1"
presets = [
  { name = "One", values = { b = 0.4 } },
  { name = "Two", values = { b = 0.5 }, pins = [{ values = { b = 0.25 } }] },
]
current = { pins = [{ values = { b = 0.2 } }, { values = { b = 0.3 } }] }
"""


class Gate:
    """Work that goes on until it is cancelled or let through."""

    def __init__(self):
        self.is_open, self.is_waiting = threading.Event(), False

    def wait(self, report):
        self.is_waiting = True
        try:
            while not self.is_open.is_set():
                report(0.5)
                time.sleep(0.002)
        finally:
            self.is_waiting = False


@pytest.fixture
def unsolved(open_window, tmp_path, monkeypatch):
    """A window on the lesson, whose first pin is being solved."""
    gate, solve, path = Gate(), pinned_runs.solve, tmp_path / "lesson.toml"

    def slowly(setup, previous, report):
        gate.wait(report)
        return solve(setup, previous, report)

    monkeypatch.setattr(pinned_runs, "solve", slowly)
    path.write_text(LESSON)
    teacher = open_window("ball")
    teacher.window.show_model(str(path))
    wait_until(lambda: gate.is_waiting)
    return teacher, gate, path


def saved_pins(teacher, path):
    teacher.window.menus.save.trigger()
    return [pin["values"]["b"] for pin in tomllib.loads(path.read_text())["current"]["pins"]]


def test_pins_are_on_show_and_saved_before_they_are_solved(unsolved):
    teacher, _, path = unsolved
    assert teacher.run is not None
    assert sum(chip.isVisible() for chip in teacher.page.stage_card.pins.chips) == 2
    assert saved_pins(teacher, path) == [0.2, 0.3]


@pytest.mark.slow
def test_steps_are_solved_ahead_of_the_pins_and_lose_none(unsolved):
    teacher, gate, path = unsolved
    document = teacher.page.document
    for b in (0.4, 0.5):
        teacher.page.step(1)
        wait_until(lambda b=b: teacher.run.bound.parameters == {"b": b})
    document.undo()
    document.redo()
    document.cancel()
    assert saved_pins(teacher, path) == [0.2, 0.3, 0.25]
    gate.is_open.set()
    teacher.type("b", "0.6")
    assert [pin.label for pin in document.shown.pins] == ["b = 0.2", "b = 0.3", "b = 0.25"]


@pytest.mark.slow
def test_a_pin_is_removed_while_it_is_being_solved(unsolved):
    teacher, gate, _ = unsolved
    teacher.page.stage_card.pins.chips[0].click()
    gate.is_open.set()
    teacher.wait()
    assert [pin.label for pin in teacher.page.document.shown.pins] == ["b = 0.3"]


def test_closing_a_model_stops_its_pins(unsolved):
    teacher, gate, _ = unsolved
    teacher.window.menus.close.trigger()
    wait_until(lambda: not gate.is_waiting)


def test_a_job_ends_with_whatever_asked_for_it(open_window):
    window, gate = open_window("ball").window, Gate()
    Task(window.worker, owner := QObject(window)).start(gate.wait)
    wait_until(lambda: gate.is_waiting)
    owner.deleteLater()
    wait_until(lambda: not gate.is_waiting)


def test_the_undo_history_keeps_no_runs_of_removed_pins(open_window):
    teacher = open_window("ball")
    document, run = teacher.page.document, weakref.ref(teacher.run)
    pin_run(document)
    teacher.type("e", "0.5")
    unpin(document, *document.now.pins)
    values_at.cache_clear()  # The last few readings keep their runs.
    teacher.type("e", "0.4")
    gc.collect()
    assert run() is None
    document.undo()
    document.undo()
    teacher.wait()
    assert len(document.shown.pins) == 1


def test_the_worker_has_the_stack_of_a_main_thread(open_window):
    assert open_window("ball").window.worker.stackSize() >= 8 * 2**20


def live_objects():
    """Qt's widgets, and the Python objects of Qt's classes, which may outlive them."""
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    widgets = len(QApplication.allWidgets())
    gc.collect()
    objects = [each for each in gc.get_objects() if issubclass(type(each), QObject)]
    # PySide 6.8 keeps an empty shell for each separator of a menu that has gone.
    kinds = Counter(type(each) for each in objects if type(each) is not QAction or isValid(each))
    del kinds[QCommonStyle]  # PySide keeps an empty shell for each style sheet that Qt has dropped.
    return kinds + Counter(widgets=widgets)


@pytest.mark.slow
def test_going_round_leaves_no_more_objects_alive(open_window):
    teacher = open_window("ball")
    window = teacher.window
    teacher.page.player.jump(1)  # A trail gains items as it plays, so time stands still.
    steps = (
        lambda: window.display.present(True),
        lambda: window.display.present(False),
        lambda: window.workspace.set_editing(True),
        lambda: window.open_models.remove(window.open_models.current),
    )
    counts = []
    for _ in range(3):
        for step in steps:
            step()
            teacher.wait()
        teacher.bot.wait(100)  # The timers that scroll a new tile into sight have to run out.
        counts.append(live_objects())
    leaked_in_each_round = (counts[1] - counts[0]) & (counts[2] - counts[1])
    assert leaked_in_each_round == Counter()
