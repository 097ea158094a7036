import math
import threading
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from pytest import approx
from waiting import wait_until

from odegui import Outcome
from odegui.ui.state.tasks import Task
from odegui.ui.widgets.theme import look

LEFT = Qt.MouseButton.LeftButton


@pytest.mark.wall_clock
def test_a_model_is_picked_and_plays_by_itself(open_window):
    teacher = open_window("baton")
    teacher.pick("ball")
    stage = teacher.page.stage_card.stage
    first = stage.grab().toImage()
    wait_until(lambda: stage.grab().toImage() != first and teacher.page.player.t > 0)
    assert teacher.run.model.source.file == "ball"


def test_a_typed_value_is_solved_with_no_run_button(open_window):
    teacher = open_window("ball")
    teacher.type("g", "1,62")
    assert teacher.run.events[0].t == approx(40 / 1.62)
    assert teacher.page.form.presets.currentIndex() == -1
    teacher.click(teacher.page.form.reset)
    assert (teacher.run.events[0].t, teacher.page.form.rows["g"].text.text()) == (approx(40 / 9.8), "9.8")


def test_a_slider_follows_the_mouse_and_the_newest_change_wins(open_window, qtbot):
    teacher = open_window("ball")
    slider = teacher.page.form.rows["e"].slider
    middle = slider.rect().center()
    qtbot.mousePress(slider, LEFT, pos=middle)
    for x in range(middle.x(), slider.width() + 30, 10):
        qtbot.mouseMove(slider, QPoint(x, middle.y()))
    qtbot.mouseRelease(slider, LEFT, pos=QPoint(slider.width(), middle.y()))
    teacher.wait()
    assert teacher.run.events[0].after["y'"] == approx(20)


def test_a_start_follows_its_parameter_until_it_is_set(open_window):
    teacher = open_window("baton")
    height = teacher.page.form.rows["y"].text
    teacher.type("L", "2.5")
    assert height.text() == "2.5"
    teacher.type("y", "7")
    teacher.type("L", "3")
    assert (height.text(), teacher.run.sample([0])["y"]) == ("7", 7)


@pytest.mark.parametrize(
    ("model", "key", "text", "says"),
    [("baton", "g", "lots", "not a number"), ("baton", "L", "0", "above 0"), ("arm", "L2", "0.1", "out of reach")],
)
@pytest.mark.one_in(3)
def test_a_bad_value_gets_a_sentence_and_the_last_good_run_stays(open_window, model, key, text, says):
    teacher = open_window(model)
    teacher.open_view("graphs")
    good = teacher.run
    row = teacher.type(key, text)
    assert (row.message.isVisible(), row.text.text(), teacher.run) == (True, text, good)
    assert says in row.message.text()
    assert teacher.page.stage_card.stage.dimmed
    teacher.type(key, "0.31")
    assert (row.message.isVisible(), teacher.page.stage_card.stage.dimmed) == (False, False)
    assert teacher.run is not good


def test_jumping_lands_exactly_on_events(open_window):
    teacher = open_window("ball")
    transport, player = teacher.page.transport, teacher.page.player
    teacher.switch("readings")
    teacher.click(transport.rewind)
    teacher.select(transport.speed, "Next event")
    assert player.t == teacher.run.events[0].t
    for key, number in (("]", 1), ("[", 0)):
        teacher.press(key)
        assert (player.t, player.clock.playing) == (teacher.run.events[number].t, False)
    readings = [entry.reading.text(teacher.page.player.t) for entry in teacher.page.stage_card.values.entries]
    assert readings == ["0.00 m", "−20.00 m/s"]


def test_pause_step_and_scrub(open_window):
    teacher = open_window("baton")
    transport, player = teacher.page.transport, teacher.page.player
    teacher.click(transport.play)
    teacher.click(transport.timeline)
    assert (player.clock.playing, player.t) == (False, approx(2, abs=0.03))
    middle = player.t
    teacher.select(transport.speed, "1/16×")
    for button in (transport.forward, transport.forward, transport.back):
        teacher.click(button)
    assert player.t == approx(middle + 1 / 16 / 30)


def test_clicking_a_marker_anywhere_goes_to_its_event(open_window):
    teacher = open_window("ball")
    page = teacher.page
    teacher.click(page.stage_card.scene_buttons[1])
    stage, plot = page.stage_card.stage, page.tabs.views["graphs"].figures[0].plot
    teacher.click(stage, QPointF(*stage.picture.scene.marker_pixels(stage.lens(), page.player.moment)[2]).toPoint())
    assert page.player.t == teacher.run.events[2].t
    teacher.click(page.transport.timeline, QPointF(*page.transport.timeline.marker_pixels()[4]).toPoint())
    assert page.player.t == teacher.run.events[4].t
    teacher.click(plot, plot.lens().point(teacher.run.events[1].t, 0).toPoint())
    assert page.player.t == teacher.run.events[1].t
    table = teacher.open_view("events").table
    teacher.click(table, table.visualRect(table.model().index(3, 1)).center())
    assert page.player.t == teacher.run.events[3].t


def test_flipping_an_events_direction_and_stop(open_window):
    teacher = open_window("orbit")
    period = teacher.run.t_end
    teacher.unfold("events")
    back = next(iter(teacher.page.form.sections["events"].rows.rows.values()))
    teacher.choose(back.direction, "falling")
    assert teacher.run.t_end == approx(period / 2)
    teacher.tick(back.stop)
    assert teacher.run.outcome is Outcome.FINISHED


def test_choosing_a_fixed_step_method_offers_its_step(open_window):
    teacher = open_window("apple")
    teacher.unfold("solver")
    teacher.choose(teacher.page.form.rows["method"].choice, "Euler")
    teacher.type("step", "0.25")
    assert teacher.run.motion.ends[1] == 0.25
    assert not teacher.page.form.rows["rtol"].isVisible()


def test_zoom_pan_and_fit(open_window, qtbot):
    teacher = open_window("orbit")
    card = teacher.page.stage_card
    stage, fitted = card.stage, card.stage.lens()
    teacher.select(card.more, "Zoom in")
    teacher.press("-")
    zoomed = stage.lens()
    assert zoomed.scale == approx(1.4 * fitted.scale)
    qtbot.mousePress(stage.viewport(), LEFT, pos=QPoint(100, 50))
    for x in (120, 150, 200):
        qtbot.wait(30)
        qtbot.mouseMove(stage.viewport(), QPoint(x, 50))
    qtbot.mouseRelease(stage.viewport(), LEFT, pos=QPoint(200, 50))
    assert stage.lens().point(0, 0).x() - zoomed.point(0, 0).x() == approx(100, abs=2)
    teacher.click(card.fit)
    assert stage.lens().x.span == approx(fitted.x.span)


def start_a_long_run(teacher):
    teacher.type("t_end", "1e6", wait=False)
    wait_until(teacher.page.stage_card.progress.isVisible)


def test_a_long_run_shows_progress_and_can_be_cancelled(open_window):
    teacher = open_window("baton")
    good = teacher.run
    start_a_long_run(teacher)
    teacher.click(teacher.page.stage_card.cancel)
    assert (teacher.run, teacher.page.form.rows["t_end"].text.text()) == (good, "4")
    assert not teacher.page.stage_card.progress.isVisible()
    assert not teacher.window.menus.undo.isEnabled()
    teacher.type("theta'", "1")
    assert teacher.run.end_state["theta"] == approx(4 - math.pi / 2)


def test_another_model_opens_in_the_middle_of_a_long_run(open_window):
    teacher = open_window("baton")
    start_a_long_run(teacher)
    teacher.pick("ball")
    assert teacher.run.model.title == "Bouncing ball"


def test_a_newer_change_overtakes_a_long_run(open_window):
    teacher = open_window("baton")
    start_a_long_run(teacher)
    teacher.type("t_end", "2")
    assert teacher.run.t_end == 2


def test_closing_in_mid_run_ends_the_worker(open_window):
    teacher = open_window("baton")
    start_a_long_run(teacher)
    assert teacher.window.close()
    assert teacher.window.worker.isFinished()
    assert teacher.run.t_end == 4


def test_a_problem_stays_beside_the_field_that_caused_it(open_window):
    teacher = open_window("arm")
    teacher.unfold("parameters")
    cause, other = teacher.type("L1", "0.05"), teacher.type("m2", "2.5")
    assert (cause.message.isVisible(), other.message.isVisible()) == (True, False)


def test_enter_hands_the_keys_back_to_playback(open_window):
    teacher = open_window("ball")
    text = teacher.page.form.rows["e"].text
    teacher.click(text)
    assert teacher.window.focusWidget() is text
    teacher.type("e", "0.8")
    assert teacher.window.focusWidget() is not text


def test_typing_a_count_of_bounces_turns_their_stop_back_on(open_window):
    teacher = open_window("ball")
    teacher.choose(teacher.page.form.presets, "Until it rests")
    teacher.type("bounces", "3")
    assert len(teacher.run.events) == 3


def test_an_answer_that_is_on_its_way_when_its_job_is_cancelled_is_dropped(open_window, qtbot):
    teacher = open_window("ball")
    task, seen, finished = Task(teacher.window.worker, teacher.window), [], threading.Event()
    task.changed.connect(lambda: seen.append(task.result))
    task.start(lambda report: "old")
    Task(teacher.window.worker, teacher.window).start(lambda report: finished.set())
    finished.wait()
    task.cancel()
    task.start(lambda report: "new")
    teacher.wait()
    assert seen == ["new"]


@pytest.mark.parametrize(
    ("key", "text", "view", "says"),
    [
        ("t_end", "1e-306", "graphs", "must last"),
        ("y", "1e308", "linear", "no linear model"),
        ("y", "1e307", "linear", "no linear model"),
    ],
)
@pytest.mark.one_in(3)
def test_an_extreme_value_gets_a_sentence(open_window, caplog, key, text, view, says):
    teacher = open_window("ball")
    teacher.open_view(view)
    teacher.type(key, text)
    assert says in teacher.page.stage_card.status.text()
    assert caplog.records == []


def test_the_window_fits_again_when_a_large_screen_is_unplugged(open_window, monkeypatch):
    teacher = open_window("ball")
    window, screen = teacher.window, teacher.window.screen()
    for size in ((3840, 2160), (1366, 768)):
        room = QRect(0, 0, *size)
        monkeypatch.setattr(
            window, "screen", lambda room=room: Mock(geometry=lambda: room, availableGeometry=lambda: room)
        )
        window.display.present(True)
        screen.geometryChanged.emit(room)
        teacher.bot.wait(150)
        assert look.em == round(size[1] / 38)
        assert room.size().expandedTo(window.size()) == room.size()
