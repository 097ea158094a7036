"""What is on show while the hand is still down."""

import math
import os
import sys
import time

import pytest
from PySide6.QtCore import QObject, QTimer
from pytest import approx
from waiting import wait_until

from odegui.cores import CORE_COUNT
from odegui.scene import rests
from odegui.solve import many
from odegui.tools.phase.options import PhaseOptions
from odegui.ui.plot.items import CurveItem
from odegui.ui.state.hands import write_field
from odegui.ui.state.pace import Pace
from odegui.ui.state.pinning import pin_run
from odegui.ui.state.tasks import Task


def drag_to(teacher, key, value):
    document = teacher.page.document
    document.set_dragging(True)
    write_field(document, teacher.page.form.rows[key].field, str(value))
    teacher.wait()


def test_an_axis_that_changes_its_unit_does_not_keep_its_numbers(open_window):
    teacher = open_window("arm")
    strip = teacher.page.tabs.current.curves.strip.plot
    for count, unit in (12, "mm"), (3, "m"):
        drag_to(teacher, "snapshots", count)
        wait_until(lambda unit=unit: strip.chart.y.unit == unit)  # In a drag the stage goes first.
        [gap] = strip.chart.curves
        assert 0.3 < gap.y.max() / strip.lens().y.high <= 1


def test_a_portrait_grows_only_on_the_side_that_the_run_goes_to(open_window):
    teacher = open_window("pendulum")
    view = teacher.open_view("phase")
    teacher.click(view.tools["equilibria"])
    teacher.type("b", "0.79")
    before = view.portrait.plot.lens().x
    drag_to(teacher, "theta'", 8)
    assert view.portrait.plot.lens().x.low == approx(before.low)
    assert view.portrait.plot.lens().x.high > teacher.run.curves["theta"].max() > before.high


def test_a_preview_is_pinned_as_its_exact_run_and_named_by_the_weight_that_differs(open_window):
    teacher = open_window("arm")
    document = teacher.page.document
    document.edit("", lambda setup: setup.with_push({"theta2": 0.5}, feedback=True))
    teacher.wait()
    drag_to(teacher, "effort_weight", 1)
    assert document.results.live.result.is_preview
    pin_run(document)
    drag_to(teacher, "effort_weight", 400)
    document.set_dragging(False)
    teacher.wait()
    [pin] = document.shown.pins
    assert pin.label == "weight on effort 1"
    assert pin.track.solver == document.setup.solver


def test_the_words_round_a_portrait_catch_up_while_the_hand_rests(open_window):
    teacher = open_window("vanderpol")
    view = teacher.open_view("phase")
    teacher.page.document.choose(PhaseOptions, equilibria=True)
    teacher.wait()
    for mu in (1, 1.5, 2.5):
        drag_to(teacher, "mu", mu)
    rows = view.table.model()
    wait_until(lambda: rows.index(0, 2).data() == "0.5, 2")  # These solve s² − 2.5 s + 1 = 0.
    assert teacher.page.form.rows["mu"].text.text() == "2.5"
    assert teacher.page.document.dragging


def test_changes_that_come_too_fast_are_passed_on_once_and_none_is_lost(qapp):
    pace, passed = Pace(owner := QObject(), rest_ms=10**8), []
    pace.due.connect(lambda: passed.append(True))
    for _ in range(5):
        pace.ask(may_wait=True)
    assert len(passed) == 1
    assert owner.findChild(QTimer).isActive()
    pace.ask(may_wait=False)
    assert len(passed) == 2
    assert not owner.findChild(QTimer).isActive()


def test_the_stage_takes_its_equilibria_from_the_portrait(open_window, monkeypatch):
    teacher = open_window("hoop")
    teacher.open_view("phase")
    teacher.page.document.choose(PhaseOptions, equilibria=True)
    teacher.wait()
    monkeypatch.delattr(rests, "find_equilibria")
    drag_to(teacher, "Omega", 9)
    found = teacher.page.stage_card.stage.picture.scene.staging.rests(0).equilibria
    values = teacher.run.bound.parameters
    aside = math.acos(values["g"] / (values["R"] * 9**2))
    assert [each.state["theta"] for each in found] == approx([-aside, 0, aside])


def test_a_long_line_has_smooth_edges_again_once_the_hand_rests(open_window):
    teacher = open_window("vanderpol")
    plot = teacher.open_view("phase").portrait.plot

    def are_smooth():
        return all(item.opts["antialias"] for item in plot.main.still.items if isinstance(item, CurveItem))

    teacher.page.player.toggle()
    drag_to(teacher, "mu", 0.5)
    plot.redraw()
    plot.viewport().repaint()
    assert not are_smooth()
    wait_until(are_smooth)
    assert teacher.page.document.dragging


@pytest.mark.skipif(sys.platform != "linux" or CORE_COUNT < 2, reason="It needs cores to choose from.")
def test_only_quick_jobs_share_the_windows_core_and_only_in_a_drag(open_window):
    worker = (teacher := open_window("ball")).page.document.results._worker

    def cores_of_a_job(urgent, seconds=0.0):
        def work(report):
            if seconds:
                time.sleep(seconds)
                report(0)
            return len(os.sched_getaffinity(0))

        (task := Task(worker, teacher.window, urgent)).start(work)
        wait_until(lambda: not task.busy)
        return task.result

    drag_to(teacher, "e", 0.5)
    assert len(os.sched_getaffinity(0)) == cores_of_a_job(urgent=True) == 1
    assert cores_of_a_job(urgent=False) == cores_of_a_job(urgent=True, seconds=0.05) == CORE_COUNT
    with many._pool.__wrapped__(0) as begun_in_the_drag:
        assert len(begun_in_the_drag.submit(os.sched_getaffinity, 0).result()) == CORE_COUNT
    teacher.page.document.set_dragging(False)
    assert len(os.sched_getaffinity(0)) == cores_of_a_job(urgent=True) == CORE_COUNT
