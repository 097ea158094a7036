import gc
import weakref

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

import odegui
from odegui.model.camera import SIDE, TOP
from odegui.setup import setup as setups
from odegui.ui.plot.marks import Circle
from odegui.ui.state.hands import change_run

LEFT = Qt.MouseButton.LeftButton
SPRING = model_of("x'' = -k x; x(0) = 1; x'(0) = 0; k = 1", rest="t_end = 10")


def paused_at(teacher, t):
    teacher.page.player.clock.playing = False
    teacher.page.player.seek(t)
    teacher.wait()
    return teacher.page.stage_card.stage


def ball_at(teacher, t):
    stage = paused_at(teacher, t)
    return stage, stage.lens().point(0, teacher.run.sample([t])["y"][0] + 1.3).toPoint()


def carry(teacher, stage, start, steps, rest_ms=1):
    """A step takes 20 ms by the events' own clock."""
    QTest.mousePress(stage.viewport(), LEFT, pos=start)
    for count, step in enumerate(steps, start=1):
        QTest.mouseMove(stage.viewport(), start + step * count, 20)
    QTest.mouseRelease(stage.viewport(), LEFT, pos=start + steps[-1] * len(steps), delay=rest_ms)
    teacher.wait()


def go_to(teacher, name):
    teacher.page.go_to_step([each.name for each in teacher.page.document.now.presets].index(name))
    teacher.wait()


def hold_key(teacher, key, seconds):
    QTest.keyPress(teacher.window, key)
    teacher.wait()
    teacher.play(seconds - 0.1)
    QTest.keyRelease(teacher.window, key)
    teacher.wait()


@pytest.mark.parametrize("speed", [1, 0.25])
def test_a_flick_throws_the_ball_at_the_speed_of_the_pointer(open_window, speed):
    teacher = open_window("ball")
    teacher.page.player.set_speed(speed)
    (stage, at), before = ball_at(teacher, 3.5), teacher.run
    scale = stage.lens().scale
    carry(teacher, stage, at, [QPoint(0, -6)] * 10)
    [(t, values)] = teacher.page.document.setup.changes.listed()
    assert t == approx(3.5, abs=0.002)
    assert values["y"] == approx(before.sample([3.5])["y"][0] + 60 / scale, abs=2 / scale)
    assert values["y'"] == approx(6 / scale / 0.02 / speed, rel=0.05)
    assert teacher.run.sample([t + 1])["y"] == approx(values["y"] + values["y'"] - 4.9)
    assert np.array_equal(teacher.run.sample([1, 2, t])["y"], before.sample([1, 2, t])["y"])
    assert teacher.page.player.clock.playing
    teacher.press("Ctrl+Z")
    assert teacher.page.document.setup == teacher.page.document.now.standard


def test_time_waits_while_the_ball_is_held_and_it_stays_above_the_floor(open_window):
    teacher = open_window("ball")
    stage, at = ball_at(teacher, 2)
    teacher.page.player.toggle()
    QTest.mousePress(stage.viewport(), LEFT, pos=at)
    QTest.mouseMove(stage.viewport(), below := stage.lens().point(0, -3).toPoint())
    teacher.wait()
    teacher.wait()
    assert teacher.page.player.t == approx(2, abs=0.002)
    assert 0 <= teacher.run.sample([teacher.page.player.t])["y"][0] < 0.1
    QTest.mouseRelease(stage.viewport(), LEFT, pos=below, delay=150)
    teacher.wait()
    assert teacher.page.document.setup.changes.listed()[0][1]["y'"] == 0
    assert teacher.run.curves["y"].min() > -1e-6


def test_removing_the_changes_gives_the_run_that_there_was(open_window):
    teacher = open_window("pendulum")
    document = teacher.page.document
    change_run(document, 20.0, {"theta": 0.5})
    assert document.setup.t_end > document.now.standard.t_end
    teacher.wait()
    teacher.click(teacher.page.stage_card.layers.no_changes)
    assert document.setup == document.now.standard


def test_an_edit_keeps_the_changes_that_fit_and_brings_back_those_of_a_name(open_window):
    teacher = open_window(SPRING)
    document = teacher.page.document
    change_run(document, 1.0, {"k": 4})
    change_run(document, 2.0, {"x": 3})
    changes = document.setup.changes
    teacher.window.workspace.set_editing(True)
    for text, kept in (("x'' = -x", changes.only(["x"])), ("x'' = -k x; k = 1", changes)):
        teacher.window.workspace.editor.box.setPlainText(f"{text}; x(0) = 1; x'(0) = 0")
        teacher.wait()
        assert document.setup.changes == kept


def test_steering_that_is_switched_off_untried_leaves_the_inputs_their_own(open_window):
    teacher = open_window("arm")
    for _ in range(2):
        teacher.click(teacher.page.stage_card.layers.steer)
    assert teacher.page.document.setup == teacher.page.document.now.standard


def test_a_steering_step_waits_at_its_start_however_it_is_chosen(open_window):
    teacher = open_window("pid")
    teacher.play(5)
    teacher.choose(teacher.page.form.presets, "Fly it yourself")
    assert teacher.page.player.t == 0


def test_a_lap_in_mid_drag_leaves_undo_whole(open_window):
    teacher = open_window(SPRING)
    document = teacher.page.document
    teacher.press("G")
    document.set_dragging(True)
    document.edit("k", lambda setup: setup.with_values({"k": 2}))
    for _ in range(3):
        teacher.wait()
        teacher.play(3)
    assert document.setup.t_end == 20
    document.set_dragging(False)
    document.undo()
    assert document.setup.values == {}


def test_a_click_on_a_body_changes_nothing(open_window):
    teacher = open_window("ball")
    teacher.click(*ball_at(teacher, 3.5))
    assert not teacher.page.document.can_undo


def test_the_baton_can_be_picked_up_where_it_has_landed(open_window):
    teacher = open_window("baton")
    landed = teacher.run.t_end
    stage = paused_at(teacher, landed)
    body = next(
        each for each in stage.picture.scene.staging.shapes_at(landed) if each.moves and each.style.traits.is_body
    )
    carry(teacher, stage, stage.lens().point(body.x, body.y).toPoint(), [QPoint(0, -15)] * 10, rest_ms=150)
    assert teacher.run.t_end > landed + 0.3


def test_a_change_is_removed_on_the_timeline(open_window):
    teacher = open_window(SPRING)
    document, timeline = teacher.page.document, teacher.page.transport.timeline
    for t in (2.0, 4.0):
        change_run(document, t, {"k": t})
    teacher.wait()
    teacher.click(timeline, timeline.lens().point(2, 0.15).toPoint())
    told, remove, _ = (menu := QApplication.activePopupWidget()).actions()
    assert told.text() == "t = 2:  k = 2"
    remove.trigger()
    menu.close()
    assert document.setup.changes.listed() == [(4, {"k": 4})]
    paused_at(teacher, 5)
    QTest.keyClick(timeline, Qt.Key.Key_Delete)
    assert not document.setup.changes


def test_from_now_on_is_offered_once_a_value_is_changed(open_window):
    teacher = open_window("ball")
    teacher.type("g", "1.6")
    assert teacher.page.form.from_now_on.isVisible()


def test_a_slider_acts_from_now_on_and_shows_the_value_of_the_moment(open_window):
    teacher = open_window("ball")
    paused_at(teacher, 1)
    box = teacher.page.form.from_now_on
    assert not box.isVisible()
    teacher.press("N")
    assert box.isVisible()
    assert box.isChecked()
    teacher.tick(box)
    assert not teacher.page.document.view.from_now_on
    teacher.tick(box)
    row = teacher.type("g", "1.6")
    assert teacher.page.document.setup.values == {}
    assert teacher.run.sample([1, 2])["y'"] == approx([10.2, 8.6])
    assert row.text.text() == "1.6"
    paused_at(teacher, 0.5)
    assert row.text.text() == "9.8"
    paused_at(teacher, 0)
    teacher.type("g", "5")
    assert teacher.page.document.setup.values == {"g": 5}


def test_what_stands_still_follows_a_parameter_that_changes(open_window):
    scene = '[[scenes]]\nshapes = [{ kind = "disc", at = "x, 0" }, { kind = "disc", at = "k, 1" }]'
    teacher = open_window(model_of("x'' = -k x; x(0) = 1; x'(0) = 0; k = 1", rest=scene))
    change_run(teacher.page.document, 2.0, {"k": 3})
    teacher.wait()
    for t, k in ((1, 1), (3, 3)):
        stage = paused_at(teacher, t)
        marks = stage.picture.still(stage, teacher.page.player.moment)[stage.main]
        [disc] = [each for each in marks if isinstance(each, Circle)]
        assert stage.lens().value_at(disc.at) == approx([k, 1], abs=0.01)


@pytest.mark.slow
def test_the_keys_steer_the_cart_and_a_saved_attempt_replays_to_the_same_numbers(open_window, tmp_path):
    teacher = open_window("cartpole")
    go_to(teacher, "Balance it yourself")
    player, document = teacher.page.player, teacher.page.document
    unsteered = teacher.run.t_end
    assert not player.clock.playing
    while player.t < 14:  # A student who looks five times a second.
        now = teacher.run.sample([player.t])
        hold_key(teacher, Qt.Key.Key_Right if now["theta"] + 0.7 * now["theta'"] > 0 else Qt.Key.Key_Left, 0.2)
        assert player.clock.playing
    assert teacher.run.t_end > 14 > 3 * unsteered
    assert set(teacher.run.curves["shove"]) == {-1, 0, 1}
    teacher.page.open_model.save_to(path := tmp_path / "attempt.toml")
    for again in (odegui.simulate(odegui.load(path)), open_window(str(path)).run):
        assert np.array_equal(again.motion.coefficients, teacher.run.motion.coefficients)
    balanced = teacher.run.sample([13.5])
    teacher.type("t_end", "13.7")
    assert teacher.run.sample([13.5]) == balanced
    attempt = document.setup
    go_to(teacher, "Let LQR choose")
    assert [pin.setup for pin in document.now.pins] == [attempt]


def test_a_new_attempt_waits_a_moment_and_keeps_the_last_as_a_ghost(open_window):
    teacher = open_window("cartpole")
    go_to(teacher, "Balance it yourself")
    player, document = teacher.page.player, teacher.page.document
    for seconds in (0.5, 0.7):
        hold_key(teacher, Qt.Key.Key_Left, seconds)
        teacher.play(10)
        teacher.play()
        fallen = document.setup
        hold_key(teacher, Qt.Key.Key_Right, 0.1)
        assert document.setup == fallen
        teacher.play(1.1)
    assert player.has_ended
    assert [each.label for each in document.shown.pins] == ["Controller on", "last attempt"]
    hold_key(teacher, Qt.Key.Key_Right, 0.3)
    assert player.t < 1
    assert [pin.setup for pin in document.now.pins if pin.is_attempt] == [fallen]
    document.undo()
    assert document.setup == fallen


def test_the_pointer_steers_both_of_the_arms_motors(open_window):
    teacher = open_window("arm")
    go_to(teacher, "Drive it yourself")
    stage = teacher.page.stage_card.stage
    QTest.mousePress(stage.viewport(), LEFT, pos=(middle := stage.rect().center()))
    QTest.mouseMove(stage.viewport(), middle + QPoint(200, 200))
    teacher.wait()
    QTest.mouseRelease(stage.viewport(), LEFT, pos=middle)
    teacher.wait()
    torques = teacher.run.sample([0.05, 1])
    assert np.sign([torques["tau1"], torques["tau2"]]).tolist() == [[1, 0], [-1, 0]]


def test_steer_is_offered_for_inputs_and_gives_the_keys_back(open_window):
    teacher = open_window("ball")
    assert not teacher.page.stage_card.layers.steer.isVisible()
    teacher.pick("pid")
    teacher.click(chip := teacher.page.stage_card.layers.steer)
    hold_key(teacher, Qt.Key.Key_Up, 0.5)
    assert teacher.run.curves["gust"].max() == 2
    teacher.click(chip)
    steered = teacher.page.document.setup
    hold_key(teacher, Qt.Key.Key_Down, 0.5)
    assert teacher.page.document.setup == steered


def test_a_run_keeps_going_with_graphs_that_scroll_until_its_limit(open_window, monkeypatch):
    monkeypatch.setattr(setups, "MOST_LAPS", 5)
    teacher = open_window(SPRING)
    player, document = teacher.page.player, teacher.page.document
    plot = teacher.page.tabs.views["graphs"].figures[0].plot
    teacher.press("G")
    for _ in range(20):
        teacher.play(3)
        teacher.wait()
        assert plot.lens().x.low <= player.t <= plot.lens().x.high == approx(plot.lens().x.low + 10)
    assert (player.t, player.clock.playing) == (50, False)
    assert "which end at t = 50" in document.status()
    assert teacher.run.sample([1, 49])["x"] == approx(np.cos([1, 49]), abs=1e-7)
    teacher.press("G")
    assert plot.lens().x.span == (0, 50)


def test_keeping_going_passes_a_counted_stop(open_window):
    teacher = open_window("pendulum")
    teacher.press("G")
    for _ in range(5):
        teacher.play(3)
        teacher.wait()
    assert teacher.page.player.t > 15


def test_the_class_sketches_its_guess_and_nothing_is_given_away(open_window, tmp_path):
    teacher = open_window("ball")
    teacher.page.go_to_step(0)
    teacher.press("H")
    document, player, card = teacher.page.document, teacher.page.player, teacher.page.stage_card
    plot, setup = teacher.page.tabs.views["graphs"].figures[0].plot, document.setup
    teacher.drag(plot, plot.lens().point(2, 10).toPoint(), plot.lens().point(20, -10).toPoint())
    teacher.drag(card.stage, at := teacher.handle_place("height"), at + QPoint(40, -80))
    assert (player.t, document.setup) == (0, setup)
    sketches = document.view.sketches
    assert sketches.keys() == {plot.key, "stage 1"}
    [stroke] = sketches[plot.key]
    assert [*stroke[0], *stroke[-1]] == approx([2, 10, 20, -10], abs=0.3)
    assert document.now.as_preset()["plots"].keys() == sketches.keys()
    teacher.page.open_model.save_to(path := tmp_path / "guess.toml")
    assert open_window(str(path)).page.document.view.sketches == sketches
    teacher.open_view("events")
    teacher.page.go_to_step(1)
    assert not document.view.sketches
    teacher.page.go_to_step(0)
    teacher.wait()
    assert document.view.sketches == sketches
    teacher.click(card.layers.erase)
    teacher.click(card.layers.pen)
    plot = teacher.page.tabs.views["graphs"].figures[0].plot
    teacher.drag(plot, plot.lens().point(2, 10).toPoint(), plot.lens().point(20, -10).toPoint())
    assert player.t == 0
    assert not document.view.sketches


def sketches_of_steps(teacher, steps):
    found = []
    for step in steps:
        teacher.page.go_to_step(step)
        found.append(teacher.page.document.view.sketches)
    return found


@pytest.mark.slow
def test_the_sketch_of_every_step_is_saved_until_it_is_erased(open_window, tmp_path):
    teacher, drawn = open_window("orbit"), [{"stage 1": (((0.0, 0.0), (1.0, 0.1 * step)),)} for step in range(3)]
    for step, sketches in enumerate(drawn):
        teacher.page.go_to_step(step)
        teacher.page.document.set_plot("stage 1", sketch=sketches["stage 1"])
    teacher.page.go_to_step(3)
    teacher.page.open_model.save_to(path := tmp_path / "guesses.toml")
    teacher = open_window(str(path))
    assert sketches_of_steps(teacher, [0, 2, 3, 1]) == [drawn[0], drawn[2], {}, drawn[1]]
    teacher.wait()
    teacher.click(teacher.page.stage_card.layers.erase)
    assert sketches_of_steps(teacher, [0, 1]) == [drawn[0], {}]
    teacher.page.open_model.save_to(path)
    assert sketches_of_steps(open_window(str(path)), [0, 1, 2]) == [drawn[0], {}, drawn[2]]
    assert odegui.load(path).file.presets[1].plots == odegui.load("orbit").file.presets[1].plots


def test_a_sketch_follows_its_step_into_another_language_and_another_place(open_window):
    teacher, drawn = open_window("ball"), {"stage 1": (((0.0, 0.0), (1.0, 2.0)),)}
    model = teacher.page.open_model
    teacher.page.go_to_step(0)
    model.document.set_plot("stage 1", sketch=drawn["stage 1"])
    teacher.page.go_to_step(2)
    model.language = "ja"
    model.reread()
    teacher.wait()
    model.draft.move(("presets", 0), 1)
    model.presets_edited(2)
    assert sketches_of_steps(teacher, [0, 1, 2]) == [{}, drawn, {}]
    model.draft.set(("presets", 2), None)
    model.presets_edited(1)
    assert sketches_of_steps(teacher, [0, 1]) == [{}, drawn]


def test_a_finger_sketches(open_window):
    teacher = open_window("ball")
    teacher.press("H")
    plot, handle = teacher.page.tabs.views["graphs"].figures[0].plot, teacher.window.windowHandle()
    places = [plot.mapTo(teacher.window, plot.lens().point(t, t).toPoint()) for t in (2, 6, 10, 14)]
    screen = QTest.createTouchDevice()
    QTest.touchEvent(handle, screen).press(0, places[0], handle).commit()
    for place in places[1:]:
        QTest.touchEvent(handle, screen).move(0, place, handle).commit()
    QTest.touchEvent(handle, screen).release(0, places[-1], handle).commit()
    teacher.wait()
    [stroke] = teacher.page.document.view.sketches[plot.key]
    assert [*stroke[0], *stroke[-1]] == approx([2, 2, 14, 14], abs=0.3)
    assert teacher.page.player.t == 0


@pytest.mark.slow
def test_going_on_keeps_no_earlier_runs_alive(open_window):
    teacher, motions = open_window(SPRING), []
    teacher.press("G")
    for _ in range(40):
        teacher.play(5)
        teacher.wait()
        motions.append(weakref.ref(teacher.run.motion))
    gc.collect()
    assert teacher.page.player.t > 190
    assert [each() for each in motions[3:20]] == [None] * 17


IN_SPACE = model_of("r'' = -r; r(0) = [1, 0, 0.5]; r'(0) = [0, 1, 0]", rest="t_end = 6")


def test_a_drag_beside_the_bodies_turns_a_scene_in_space_and_a_button_looks_along_an_axis(open_window):
    teacher = open_window(IN_SPACE)
    stage, run = paused_at(teacher, 1), teacher.run
    carry(teacher, stage, QPoint(stage.width() - 30, stage.height() // 3), [QPoint(-8, 4)] * 5)
    turned = stage.picture.scene.staging.camera
    assert (turned.turn > 30, turned.tilt > 20, teacher.run) == (True, True, run)
    teacher.click(teacher.page.stage_card.views[TOP])
    [ball] = [each for each in stage.picture.scene.staging.shapes_at(1) if each.style.kind == "sphere"]
    assert (ball.x, ball.y) == approx((np.cos(1), np.sin(1)))
    teacher.click(teacher.page.stage_card.views[TOP])
    assert stage.picture.scene.staging.camera == turned


@pytest.mark.parametrize("t", [0, 2])
def test_a_handle_or_a_body_in_space_moves_in_the_plane_of_the_screen(open_window, t):
    teacher = open_window(IN_SPACE)
    teacher.click(teacher.page.stage_card.views[SIDE])
    stage = paused_at(teacher, t)
    x, y, z = (teacher.run.sample([t])[f"r[{n}]"][0] for n in (1, 2, 3))
    scale = stage.lens().scale
    carry(teacher, stage, stage.lens().point(y, z).toPoint(), [QPoint(4, -2)] * 10, rest_ms=300)
    moved = [teacher.run.sample([t + 1e-9])[f"r[{n}]"][0] for n in (1, 2, 3)]
    assert moved == approx([x, y + 40 / scale, z + 20 / scale], abs=2 / scale)


def test_the_form_has_one_row_for_a_vector(open_window):
    teacher = open_window(model_of("x' = B; B = [1, 2, 3]; x(0) = 0", rest="t_end = 1"))
    assert list(teacher.page.form.sections["parameters"].rows.rows) == ["B"]
    teacher.type("B[2]", "5")
    assert list(teacher.run.end_state.values()) == approx([1, 5, 3])


def test_a_step_keeps_its_sketch_when_another_is_added(open_window):
    teacher = open_window("ball")
    document, model = teacher.page.document, teacher.page.open_model
    teacher.page.go_to_step(0)
    document.set_plot("stage 1", sketch=(((0.0, 1.0), (2.0, 3.0)),))
    sketches, last = document.view.sketches, len(document.now.presets)
    model.draft.append(("presets",), {"name": "New", **document.now.as_preset()})
    model.presets_edited(last)
    assert sketches_of_steps(teacher, [0, 1, last]) == [sketches, {}, sketches]


def test_a_presented_portrait_says_that_its_values_have_been_changed(open_window):
    teacher = open_window("hoop")
    teacher.page.go_to_step(0)
    teacher.press("F5")
    status = teacher.page.tabs.current.progress_row.status
    assert not status.isVisible()
    change_run(teacher.page.document, 6.0, {"Omega": 7.5})
    teacher.wait()
    assert status.isVisible()
    assert status.text() == "This holds for the values at the start, which change at t = 6."


def test_a_file_that_was_saved_on_a_step_with_the_standard_values_opens_on_that_step(open_window, tmp_path):
    teacher = open_window("hoop")
    teacher.page.go_to_step(3)
    teacher.page.open_model.save_to(path := tmp_path / "hoop.toml")
    page = open_window(str(path)).page
    assert page.document.now.step == 3
    assert page.form.isVisible()
