import math

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication
from pytest import approx
from waiting import wait_until

LEFT = Qt.MouseButton.LeftButton


@pytest.mark.parametrize(
    ("model", "handle", "to", "expected", "within"),
    [
        ("baton", "position", (5, 8), {"x": 5, "y": 8}, 0.1),
        ("baton", "throw", (2.25, 4), {"x'": 9, "y'": 12}, 0.4),
        ("baton", "angle", (0.4, 0.4), {"theta": math.pi / 4}, 0.03),
        ("baton", "spin", (0.625, -0.5), {"theta'": 5}, 0.1),
        ("ball", "height", (3, 11.3), {"y": 10}, 0.1),
        ("ball", "throw", (-1, 4.3), {"y'": 12}, 0.3),
        ("orbit", "position", (0.8, 0.4), {"x": 0.8, "y": 0.4}, 0.01),
        ("orbit", "velocity", (1, -0.4), {"x'": -0.4, "y'": -0.8}, 0.02),
        ("arm", "upper arm", (0, -0.5), {"theta1": -math.pi / 2}, 0.02),
        ("beam", "beam", (6, 3), {"h": 3}, 0.03),
    ],
)
@pytest.mark.one_in(4)
def test_a_handle_sets_its_values_and_no_others(open_window, model, handle, to, expected, within):
    teacher = open_window(model)
    teacher.open_view("graphs")
    teacher.page.document.show_scene(1 if handle in ("angle", "spin") else 0)
    teacher.drag_handle(handle, to)
    document = teacher.page.document
    assert document.setup.values == approx(expected, abs=within)
    assert document.results.live.result.setup == document.setup
    for name, value in document.setup.values.items():
        assert float(teacher.page.form.rows[name].text.text()) == approx(value)


def test_the_picture_follows_in_mid_drag_with_the_exact_run(open_window, qtbot):
    teacher = open_window("orbit")
    stage, first = teacher.page.stage_card.stage, teacher.run
    lens, at = stage.lens(), teacher.handle_place("velocity")
    qtbot.mousePress(stage.viewport(), LEFT, pos=at)
    qtbot.mouseMove(stage.viewport(), at + QPoint(0, 40))
    wait_until(lambda: teacher.run is not first)
    teacher.wait()
    dragged = teacher.run
    assert stage.picture.scene.staging.track is dragged
    assert teacher.page.tabs.views["graphs"].figures[0].plot.chart.curves[0].y is dragged.curves["distance"]
    assert (stage.lens(), teacher.page.player.t) == (lens, 0)
    qtbot.mouseRelease(stage.viewport(), LEFT, pos=at + QPoint(0, 40))
    teacher.wait()
    assert teacher.run is dragged
    assert teacher.page.player.t > 0


def test_handles_show_on_hover_and_a_click_on_one_changes_nothing(open_window, qtbot):
    teacher = open_window("baton")
    stage = teacher.page.stage_card.stage
    assert not stage.shows_handles
    near = teacher.handle_place("throw") + QPoint(12, 0)
    qtbot.mouseMove(stage.viewport(), near)
    wait_until(lambda: stage.shows_handles)
    assert stage.cursor().shape() == Qt.CursorShape.OpenHandCursor
    teacher.click(stage, near)
    assert not teacher.page.document.history.can_undo


def test_the_ball_cannot_be_dragged_under_its_floor(open_window):
    teacher = open_window("ball")
    teacher.type("y", "5")
    teacher.drag_handle("height", (0, -1))
    assert (teacher.page.document.setup.values, teacher.page.document.complaint) == ({"y": 0}, None)


def test_a_throw_of_nothing_can_be_pulled_out_and_the_thrown_thing_still_moved(open_window):
    teacher = open_window("ball")
    teacher.type("y'", "0")
    teacher.drag_handle("throw", (0, 3.55))
    teacher.drag_handle("height", (0, 3.3))
    assert teacher.page.document.setup.values == approx({"y": 2, "y'": 9}, abs=0.2)


def test_dragging_in_the_phase_plot_sets_the_start_and_holds_the_axes(open_window, qtbot):
    teacher = open_window("ball")
    plot = teacher.open_view("phase").portrait.plot
    lens = plot.lens()
    start, end = lens.point(12, -3).toPoint(), lens.point(15, 5).toPoint()
    qtbot.mousePress(plot.viewport(), LEFT, pos=start)
    qtbot.mouseMove(plot.viewport(), end)
    wait_until(lambda: teacher.run.bound.start == approx([15, 5], abs=0.15))
    assert plot.lens() == lens
    qtbot.mouseRelease(plot.viewport(), LEFT, pos=end)


def test_the_direction_field_is_that_of_two_states_in_the_order_of_the_axes(open_window):
    teacher = open_window(model_of("x' = v; v' = -3x; x(0) = 1; v(0) = 0; E = x^2", rest='phase = ["v", "x"]'))
    view = teacher.open_view("phase")
    assert view.portrait.plot.chart.field(np.array([2.0]), np.array([5.0])).ravel().tolist() == [-15, 2]
    teacher.choose(view.across, "E")
    assert view.portrait.plot.chart.field is None


def test_a_drag_is_one_step_of_undo_and_so_is_a_slide(open_window, qtbot):
    teacher = open_window("ball")
    document, menus, slider = teacher.page.document, teacher.window.menus, teacher.page.form.rows["e"].slider
    assert not menus.undo.isEnabled()
    teacher.drag_handle("height", (0, 10))
    lifted = document.setup
    teacher.drag(slider, slider.rect().center(), QPoint(40, 5))
    slid = document.setup
    seen = []
    for action in (menus.undo, menus.undo, menus.redo, menus.redo):
        action.trigger()
        teacher.wait()
        seen.append(document.results.live.result.setup)
    assert seen == [lifted, document.now.standard, lifted, slid]
    assert (len({each.values.get("e") for each in seen}), menus.redo.isEnabled()) == (2, False)


def test_undo_takes_back_a_preset_a_reset_and_a_refused_value(open_window):
    teacher = open_window("ball")
    form, undo = teacher.page.form, teacher.window.menus.undo
    teacher.choose(form.presets, "Perfectly elastic")
    teacher.click(form.reset)
    row = teacher.type("g", "lots")
    undo.trigger()
    assert (row.text.text(), row.message.isVisible()) == ("9.8", False)
    undo.trigger()
    assert (form.presets.currentText(), form.rows["e"].text.text()) == ("Perfectly elastic", "1")


def test_each_model_keeps_its_set_up_and_its_history(open_window):
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    teacher.pick("orbit")
    assert not teacher.window.menus.undo.isEnabled()
    teacher.pick("ball")
    assert (teacher.run.bound.parameters["e"], teacher.window.menus.undo.isEnabled()) == (0.5, True)


def test_a_drag_ends_even_if_its_release_is_lost(open_window):
    teacher = open_window("ball")
    viewport, at = teacher.page.stage_card.stage.viewport(), QPointF(teacher.handle_place("throw"))
    left, none, plain = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(viewport, QMouseEvent(QEvent.Type.MouseButtonPress, at, at, left, left, plain))
    assert teacher.page.document.dragging
    QApplication.sendEvent(viewport, QMouseEvent(QEvent.Type.MouseMove, at / 2, at / 2, none, none, plain))
    assert (teacher.page.document.dragging, teacher.page.document.setup.values) == (False, {})
