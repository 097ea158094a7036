import sys
from itertools import combinations

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QHeaderView,
    QScrollBar,
    QWidget,
)
from pytest import approx

from odegui import load
from odegui.ui.panels.presets_dialog import PresetsDialog
from odegui.ui.widgets.theme import look
from odegui.ui.window.help import LogView, Shortcuts
from odegui.ui.window.page import Page


@pytest.mark.parametrize("name", ["baton", "ball", "orbit", "arm"])
@pytest.mark.slow
def test_a_lesson_is_given_from_the_keyboard(open_window, name):
    teacher, presets = open_window(name), load(name).file.presets
    usual = look.em
    teacher.press("F5")
    assert (teacher.window.isFullScreen(), teacher.window.menuBar().isVisible(), look.em > usual) == (True, False, True)
    assert (6 <= len(presets) <= 12, 2 <= len(teacher.page.sliders.rows) <= 3) == (True, True)
    for preset in [*presets, presets[-1]]:
        teacher.press("PgDown")
        document = teacher.page.document
        assert (teacher.page.lesson.text(), document.complaint) == (preset.caption, None)
        assert document.results.live.result.setup == document.now.standard.with_table(preset)
        assert (document.view.view, document.scene + 1) == (
            preset.view or document.model.file.view or "graphs",
            preset.scene or 1,
        )
        assert teacher.page.is_filled == bool(preset.filled)
        if document.view.view == "graphs" and not preset.filled:
            shown = [graph.isVisible() for graph in teacher.page.tabs.views["graphs"].figures]
            assert np.flatnonzero(shown).tolist() == [(preset.graph or 1) - 1]
    teacher.press("PgUp")
    teacher.press("Esc")
    assert (teacher.window.isFullScreen(), look.em) == (False, usual)
    assert teacher.page.form.presets.currentText() == presets[-2].name


def test_text_is_scaled_and_nothing_is_lost(open_window):
    teacher = open_window("ball")
    teacher.press("P")
    teacher.type("e", "0.5")
    before, run = look.em, teacher.run
    teacher.press("Ctrl+-")
    assert (look.em < before, teacher.run, teacher.page.stage_card.pins.chips[0].isVisible()) == (True, run, True)
    teacher.press("Ctrl++")
    assert look.em == before


def test_the_future_is_hidden_until_it_is_played(open_window):
    teacher = open_window("ball")
    page = teacher.page
    teacher.press("H")
    assert (page.player.t, page.player.clock.playing, "bounce" in page.stage_card.status.text()) == (0, False, False)
    page.player.seek(9)
    plot, moment = page.tabs.views["graphs"].figures[0].plot, page.player.moment
    assert plot.picture.trace(plot.chart.curves[0], plot.lens(), moment).along.max() == approx(9, abs=0.06)
    assert plot.picture.marks(moment)[0].numbers.tolist() == [0, 1]
    assert len(page.transport.timeline.marker_pixels()) == teacher.open_view("events").table.model().rowCount() == 2

    stage = page.stage_card.stage
    picture, later = stage.grab().toImage(), [teacher.run.sample([t])["y"][0] for t in (2, 13)]
    past, future = (picture.pixelColor(stage.lens().point(t, y).toPoint()) for t, y in zip((2, 13), later, strict=True))
    assert (past.saturation() > 40, future.saturation() > 40) == (True, False)
    page.player.seek(99)
    assert page.tabs.views["events"].table.model().rowCount() == 10


def test_predict_keeps_its_secret_in_other_views_and_models(open_window):
    teacher = open_window("ball")
    teacher.press("H")
    assert teacher.open_view("sweep").runs.outcome.plot.picture.grip(teacher.page.player.moment) is None
    assert teacher.open_view("linear").note.text() == ""
    teacher.page.player.seek(99)
    assert (len(teacher.page.transport.timeline.marker_pixels()), "26" in teacher.page.stage_card.status.text()) == (
        1,
        False,
    )
    teacher.pick("baton")
    assert (teacher.page.player.moment.until, teacher.page.lesson.text()) == (0, "What will happen? Press Play to see.")


def test_presets_are_added_captioned_reordered_and_saved(open_window, answers, tmp_path):
    teacher = open_window("apple")
    teacher.type("y", "2")
    teacher.open_view("phase")
    teacher.click(teacher.page.form.edit_presets)
    box = teacher.window.findChild(PresetsDialog)
    assert not box.isModal()
    teacher.click(box.add)
    teacher.bot.keyClicks(box.entries["name"], "Two metres")
    teacher.bot.keyClicks(box.entries["caption"], 'Twice as "high"')
    teacher.click(box.up)
    box.list.setCurrentRow(0)
    for button in (box.remove, box.remove, box.undo):
        teacher.click(button)
    box.close()
    assert (teacher.page.form.presets.currentText(), teacher.page.lesson.text()) == ("Two metres", 'Twice as "high"')
    answers.path = tmp_path / "lesson.toml"
    teacher.press("Ctrl+S")
    _, mine, other = load(answers.path).file.presets
    assert (mine.name, mine.values, mine.view, other.name) == ("Two metres", {"y": 2}, "phase", "No stop")


def test_a_change_of_language_keeps_the_set_up_its_pins_and_its_history(open_window):
    teacher = open_window("orbit")
    teacher.press("P")
    teacher.choose(teacher.page.form.presets, "Directions flipped")
    teacher.window.menus.languages["ja"].trigger()
    teacher.wait()
    texts = teacher.page.title.whole_text, teacher.page.lesson.text(), teacher.page.stage_card.status.text()
    assert [text.isascii() for text in (*texts, teacher.run.events[0].name)] == [False] * 4
    assert (teacher.run.t_end, len(teacher.page.document.now.pins)) == (approx(3.0960847), 1)
    teacher.press("Ctrl+Z")
    assert teacher.run.t_end == approx(6.1921693)


def unnamed_controls(window):
    def is_control(widget):
        is_part = isinstance(widget, QScrollBar | QHeaderView) or isinstance(widget.parent(), QAbstractScrollArea)
        return (
            widget.isVisible()
            and not is_part
            and (
                widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, QAbstractButton | QAbstractSlider)
            )
        )

    controls = list(filter(is_control, window.findChildren(QWidget)))
    assert len(controls) > 15
    return [
        each for each in controls if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ]


@pytest.mark.slow
def test_every_control_has_a_name(open_window):
    teacher = open_window("arm")
    teacher.keep_sweeps_small()
    for view in teacher.page.tabs.kinds:
        teacher.open_view(view)
        assert unnamed_controls(teacher.window) == []
    teacher.pick("ball")
    teacher.click(teacher.page.edit)
    for tab in teacher.window.workspace.editor.tabs:
        teacher.click(tab)
        assert unnamed_controls(teacher.window) == []


def test_tab_reaches_the_controls_and_space_works_them(open_window):
    teacher = open_window("ball")
    page, reached = teacher.page, set()
    teacher.press("Space")
    assert not page.player.clock.playing
    for _ in range(80):
        teacher.bot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    wanted = {
        page.pin,
        page.present,
        page.form.reset,
        page.form.rows["e"].slider,
        page.stage_card.stage,
        page.transport.timeline,
    }
    assert wanted <= reached
    page.pin.setFocus()
    teacher.press("Space")
    assert (len(page.document.now.pins), page.player.clock.playing) == (1, False)


def test_shift_f1_lists_the_keys(open_window):
    teacher = open_window("ball")
    teacher.press("Shift+F1")
    rows = teacher.window.findChild(Shortcuts).rows
    assert (rows["Space"], rows["F5"], rows["]"]) == ("Play or pause", "Present", "Next event")


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_goes_to_the_log_and_the_window_stays(open_window, home, monkeypatch):
    teacher = open_window(model_of("x' = -x; x(0) = 1"))
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    teacher.window.log.start()
    monkeypatch.setattr(teacher.page.document, "use_preset", lambda step: 1 / 0)
    teacher.click(teacher.page.form.reset)
    teacher.click(teacher.window.banner.buttons["Show the log"])
    assert "ZeroDivisionError" in teacher.window.findChild(LogView).entries.toPlainText()
    assert (teacher.window.isVisible(), "ZeroDivisionError" in (home / "odegui.log").read_text()) == (True, True)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_nothing_in_a_presentation_overlaps_or_is_cut_off(open_window, language):
    teacher = open_window("ball")
    teacher.window.display.speak(language)
    teacher.wait()
    teacher.press("F5")
    teacher.press("PgDown")
    page = teacher.page
    page.attention.wake()
    teacher.wait()
    for parent in (page.heading, page.buttons, page.bar, page.sliders, page.transport, page.tabs):
        boxes = [each.geometry() for each in parent.children() if isinstance(each, QWidget) and each.isVisible()]
        assert all(parent.rect().contains(box) for box in boxes)
        assert [pair for pair in combinations(boxes, 2) if pair[0].intersects(pair[1])] == []


def test_the_buttons_begin_and_end_a_presentation(open_window):
    teacher = open_window("ball")
    teacher.click(teacher.page.present)
    assert teacher.window.display.is_presenting
    teacher.click(teacher.page.leave)
    assert (teacher.window.display.is_presenting, teacher.page.form.isVisible()) == (False, True)


def test_only_a_few_pages_are_kept_but_every_set_up_is(open_window):
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    for name in ("baton", "apple", "beam", "pendulum", "kepler", "ball"):
        teacher.pick(name)
    assert (len(teacher.window.findChildren(Page)), teacher.page.form.rows["e"].text.text()) == (4, "0.5")


def test_predict_is_not_given_away_by_a_click_a_chosen_event_or_a_verdict(open_window):
    teacher = open_window("beam")
    view, player = teacher.open_view("events"), teacher.page.player
    teacher.tick(view.ends_only)
    teacher.press("H")
    teacher.click(view.functions[0].plot)
    assert player.t == 0
    assert view.verdict.text() == "None is missed so far."
    player.go_to_event(2)
    teacher.press("Space")
    assert player.moment.chosen_event is None


def test_under_predict_a_clicker_first_plays_and_then_goes_on(open_window):
    teacher = open_window("ball")
    for key in ("F5", "H", "PgDown", "PgDown"):
        teacher.press(key)
    assert teacher.page.document.now.step == 0
    assert teacher.page.player.t > 0
    teacher.press("PgDown")
    assert teacher.page.document.now.step == 1
