import math

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from pytest import approx

from odegui.numbers import reading, short
from odegui.tools.accuracy import assessment as accuracy
from odegui.ui.drawing.formulas import FormulaWidget


def cells(table, row):
    return [table.model().index(row, column).data() for column in range(table.model().columnCount())]


def test_graphs_show_the_chosen_quantities(open_window):
    teacher = open_window("ball")
    view = teacher.open_view("graphs")
    graph = view.figures[0]
    teacher.select(view.choosers[0], "Velocity y′")
    assert [curve.y.max() for curve in graph.plot.chart.curves] == approx([400 / 19.6, 20], rel=1e-3)
    teacher.select(view.choosers[0], "Add a graph")
    teacher.select(view.choosers[0], "Remove this graph")
    assert [each.plot.key for each in view.figures] == ["graphs energy"]


def test_the_phase_plot_can_show_events_only(open_window):
    teacher = open_window("ball")
    view = teacher.open_view("phase")
    teacher.choose(view.across, "Energy E")
    teacher.click(view.events_only)
    assert (view.portrait.plot.chart.curves, view.portrait.plot.chart.marks[0].x[:2]) == ([], approx([200, 162]))


def test_the_event_table_and_close_up(open_window):
    teacher = open_window("ball")
    view = teacher.open_view("events")
    assert cells(view.table, 1) == ["2", "7.755102", "bounce", "0", "−18 → 16.2"]
    teacher.page.player.go_to_event(4)
    begin, end = view.close_up.plot.chart.shaded
    assert begin < teacher.run.events[4].t < end
    assert "Event 5" in view.story.text()


def test_the_switch_shows_what_step_ends_miss(open_window):
    teacher = open_window("beam")
    view = teacher.open_view("events")
    teacher.tick(view.ends_only)
    assert ("2 of the 3" in view.verdict.text(), cells(view.table, 0)[2]) == (True, "beam (missed)")
    assert (teacher.page.stage_card.stage.picture.shown.overlay.missed, len(view.close_up.plot.chart.marks[0].x)) == (
        {0, 1},
        2,
    )
    teacher.choose(teacher.page.form.presets, "The usual remedy")
    assert cells(view.table, 0)[2] == "beam"


def test_the_mass_matrix_follows_the_cursor(open_window):
    teacher = open_window("baton")
    view = teacher.open_view("equations")
    teacher.page.player.seek(math.pi / 4)
    assert view.numbers[-1][1].entries[5] == ["0", "0.000", "0", "1.000", "0", "1"]
    assert len(view.findChildren(FormulaWidget)) > 10


def test_euler_is_laid_over_the_orbit_while_the_view_holds_still(open_window):
    teacher = open_window("orbit")
    stage, view = teacher.page.stage_card.stage, teacher.open_view("accuracy")
    before = stage.lens()
    teacher.select(view.compare, "Euler")
    assert cells(view.table, 1)[:3] == ["Euler", "700", "701"]
    assert stage.lens().x.span == approx(before.x.span, rel=0.01)
    assert teacher.page.document.shown.overlay.untrusted_from is None


def test_the_timeline_is_shaded_where_a_run_goes_wrong(open_window):
    teacher = open_window("orbit")
    teacher.unfold("solver")
    teacher.choose(teacher.page.form.rows["method"].choice, "Euler")
    teacher.open_view("accuracy")
    assert 0.5 < teacher.page.document.shown.overlay.untrusted_from < 1.5


def test_the_tighter_run_is_solved_only_while_its_view_is_open(open_window, monkeypatch):
    calls, original = [], accuracy.reference_run
    monkeypatch.setattr(accuracy, "reference_run", lambda *arguments: calls.append(1) or original(*arguments))
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    teacher.open_view("accuracy")
    teacher.open_view("graphs")
    teacher.type("e", "0.6")
    assert len(calls) == 1


@pytest.mark.parametrize(
    "model",
    [
        model_of("x' = x^2; x(0) = 1", {"when": "x = 2"}),
        model_of("x' = sqrt(x); x(0) = -1", {"when": "x"}),
        model_of("x' = 0; x(0) = 0", {"every": "1"}),
        model_of("高さ'' = -2e36; 高さ(0) = 1; 高さ'(0) = 0", {"when": "高さ < 0", "stop": True}, rest="t_end = 3e-18"),
        model_of("x'' = -x - sign(x'); x(1e6) = 4.5; x'(1e6) = 0; r = log(x)", {"when": "r"}, rest="[linear]"),
        model_of("x(0) = 1; x'(0) = 0", rest="lagrangian = \"x'^2/2 - x^2\"\nconserved = ['x']"),
        model_of("y'' = -1; y(0) = 0; y'(0) = -1", {"when": "y", "direction": -1, "reset": "y' = 0"}),
    ],
)
@pytest.mark.one_in(8)
def test_every_view_copes_with_an_odd_run(open_window, model, caplog):
    teacher = open_window(model)
    teacher.keep_sweeps_small()
    for name in teacher.page.tabs.kinds:
        view = teacher.open_view(name)
        if name == "events":
            teacher.tick(view.ends_only)
            teacher.press("]")
    assert caplog.records == []
    is_told = teacher.run.message in teacher.page.stage_card.status.text()
    assert is_told == (teacher.run.outcome.name != "FINISHED")
    assert np.isfinite(teacher.page.stage_card.stage.lens().scale)


def test_a_models_words_are_never_markup(open_window):
    rest = (
        "title = '<b>bold</b>'\nlesson = '<img src=x>'\n[parameters]\nk = { value = 1, label = '<i>k', unit = '<u>' }"
    )
    teacher = open_window(model_of("x' = k; x(0) = 0", rest=rest))
    marked_up = [each for each in teacher.window.findChildren(QLabel) if "<" in each.text()]
    assert len(marked_up) == 4
    assert {each.textFormat() for each in marked_up} == {Qt.TextFormat.PlainText}


def test_the_dark_theme_repaints_the_stage(open_window):
    teacher = open_window("ball")
    teacher.window.menus.dark.trigger()
    assert teacher.page.stage_card.stage.grab().toImage().pixelColor(3, 3).lightness() < 60


@pytest.mark.parametrize("name", ["baton", "orbit", "arm"])
@pytest.mark.one_in(3)
def test_the_window_fits_a_small_projector(open_window, name):
    teacher = open_window(name)
    teacher.keep_sweeps_small()
    for view in teacher.page.tabs.kinds:
        teacher.open_view(view)
    least = teacher.window.minimumSizeHint()
    assert least.width() <= 1024
    assert least.height() <= 700


def test_numbers_as_they_are_shown():
    assert [short(value) for value in (1e-9, -0.00025, 1234.5, -0.0)] == ["1e−9", "−2.5e−4", "1234.5", "0"]
    assert [reading(value, 20) for value in (-1e-15, 3.14159, math.nan)] == ["0.00", "3.14", "–"]
