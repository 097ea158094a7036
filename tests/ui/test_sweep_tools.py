import math

import numpy as np
from helpers import model_of
from PySide6.QtCore import QPoint
from pytest import approx
from waiting import wait_until

from odegui.tools.sweep.diagram import DIAGRAM
from odegui.tools.sweep.outcomes import OUTCOMES
from odegui.tools.sweep.value_map import MAP
from odegui.ui.drawing.chart_numbers import numbers_of

THROW = model_of(
    "x'' = 0; y'' = -10; x(0) = 0; y(0) = 0; x'(0) = 10 cos(a); y'(0) = 10 sin(a); a = 0.5",
    {"name": "lands", "when": "y", "direction": "falling", "stop": True},
    rest='sweep = { vary = "a", from = 0.1, to = 1.5 }\ncurrent.choices.sweep.outcome = "final:x"',
)
LOGISTIC = model_of(
    "x' = 0; x(0) = 0.3; r = 3",
    {"name": "year", "every": 1, "reset": "x = r x (1 - x)"},
    rest="t_end = 200\nsweep = { from = 2.5, to = 3.4, diagram_runs = 10 }",
)


def page_of(open_window, model, tab):
    teacher = open_window(model)
    view = teacher.open_view("sweep")
    teacher.click(view.buttons[tab])
    return teacher, view


def test_solve_finds_both_angles_that_hit_the_target(open_window):
    teacher, view = page_of(open_window, THROW, 0)
    assert not view.runs.solve.isVisible()
    teacher.type(view.rows["sweep target"], "5")
    for angle in (math.pi / 12, 5 * math.pi / 12, math.pi / 12):
        teacher.click(view.runs.solve)
        assert (teacher.run.bound.parameters["a"], teacher.run.end_state["x"]) == approx((angle, 5))
    assert "meets the target" in view.progress_row.status.text()
    teacher.type(view.rows["sweep target"], "11")
    assert (view.runs.solve.isEnabled(), "From 0.1 to 1.5" in view.progress_row.status.text()) == (False, True)


def test_a_jump_past_the_target_is_no_solution(open_window):
    teacher, view = page_of(open_window, model_of("x' = step(a - 1.03); x(0) = 0; a = 1"), 0)
    teacher.type(view.rows["sweep target"], "5")
    assert (view.runs.solve.isEnabled(), "jumps past" in view.progress_row.status.text()) == (False, True)


def test_a_pin_keeps_its_curve_and_the_transient_is_left_out(open_window):
    teacher, view = page_of(open_window, "resonance", 0)
    teacher.type(view.rows["sweep runs"], "4")
    teacher.click(teacher.page.pin)
    before = teacher.page.document.results.answer(OUTCOMES).live
    teacher.type("b", "2")
    pinned, live, _ = view.runs.outcome.plot.chart.curves
    for curve, b in ((pinned, 0.8), (live, 2)):
        assert curve.y == approx(1.6 / np.hypot(16 - curve.x**2, b * curve.x), rel=1e-4)
    assert teacher.page.document.results.answer(OUTCOMES).pinned[0] is before
    assert view.runs.outcome.legend.entries[1].text == "b = 0.8"
    teacher.type(view.rows["sweep skip"], "60")
    assert "leaves nothing" in view.progress_row.status.text()
    assert np.isnan(view.runs.outcome.plot.chart.curves[0].y).all()


def test_the_error_against_the_step_is_a_line_of_the_method_s_order(open_window):
    teacher, view = page_of(
        open_window, model_of("x' = -x; x(0) = 1", rest='t_end = 1\nsolver = { method = "Euler", step = 0.1 }'), 0
    )
    teacher.choose(view.rows["sweep vary"].choice, "Solver's step h")
    teacher.choose(view.runs.measure.kind, "Solver's error")
    plot = view.runs.outcome.plot
    curve = plot.chart.curves[0]
    assert (np.polyfit(np.log(curve.x), np.log(curve.y), 1)[0], plot.picture.log_x) == (approx(1, abs=0.01), True)
    teacher.click(plot, plot.lens().point(0.001, curve.y[5]).toPoint())
    assert teacher.page.document.setup.solver.step == approx(0.001, rel=0.03)


def test_a_diagram_shows_the_doubling_is_refined_by_zooming_and_plays_a_click(open_window):
    teacher, view = page_of(open_window, LOGISTIC, 1)
    plot = view.diagram.figure.plot
    specks = plot.chart.curves[0]
    assert specks.y[specks.x == 2.5] == approx(0.6)
    assert np.unique(specks.y[specks.x == 3.4].round(6)) == approx(
        (4.4 + np.array([-1, 1]) * 1.76**0.5) / 6.8, abs=1e-6
    )
    teacher.wheel(plot, plot.lens().point(3.2, 0.6).toPoint(), 6)
    values = teacher.page.document.results.answer(DIAGRAM).values
    assert (min(values), max(values)) == approx(plot.lens().x.span)
    assert len(np.unique(plot.chart.curves[0].x)) == 20
    teacher.page.player.toggle()
    teacher.click(plot, plot.lens().point(3.22, 0.6).toPoint())
    assert (teacher.run.bound.parameters["r"], teacher.page.player.clock.playing) == (approx(3.22, abs=0.002), True)
    teacher.drag(plot, plot.rect().center(), plot.rect().center() + QPoint(50, 0))
    assert teacher.run.bound.parameters["r"] == approx(3.22, abs=0.002)


def test_branches_are_solid_where_stable_and_their_folds_are_named(open_window):
    model = model_of("x' = h + x - x^3; x(0) = 1; h = 0", rest="sweep = { from = -1, to = 1, diagram_runs = 4 }")
    teacher, view = page_of(open_window, model, 1)
    teacher.click(view.diagram.runs)
    chart = view.diagram.figure.plot.chart
    assert [(each.dash, bool(np.abs(each.y).min() > 0.577)) for each in chart.curves] == [
        ("solid", True),
        ("dash", False),
        ("solid", True),
    ]
    assert [each.words for each in chart.points] == ["fold −0.3849", "fold 0.3849"]
    assert "Searched in" in view.progress_row.status.text()
    assert next(iter(numbers_of(view.diagram.figure.plot.picture, teacher.page.player.moment)))[1] == "x [stable]"


def test_a_map_shows_two_basins_and_plays_a_click(open_window):
    sweep = 'sweep = { vary = "a", from = -0.2, to = 0.2, map_size = 10, up = { vary = "x", from = -1, to = 1 } }'
    teacher, view = page_of(
        open_window, model_of("x' = (x - a)(1 - x^2); x(0) = 0.5; a = 0", rest=f"t_end = 40\n{sweep}"), 2
    )
    plot = view.map.figure.plot
    header, *rows = numbers_of(plot.picture, teacher.page.player.moment)
    a, start, end = np.transpose(rows)
    assert (header, len(rows)) == (["a", "x(0)", "x at the end"], 100)
    assert end[np.abs(start - a) > 1e-9] == approx(np.sign(start - a)[np.abs(start - a) > 1e-9], abs=1e-6)
    picture = plot.grab().toImage()
    low, high = (picture.pixelColor(plot.lens().point(0.1, y).toPoint()).lightness() for y in (-0.5, 0.8))
    assert low < high
    teacher.click(plot, plot.lens().point(0.1, -0.5).toPoint())
    assert (teacher.run.bound.parameters["a"], *teacher.run.bound.start) == approx((0.1, -0.5), abs=0.02)


def test_a_map_covers_everything_from_its_first_part_on(open_window, small_batches):
    teacher, view = page_of(open_window, THROW, 0)
    teacher.click(view.buttons[2], wait=False)
    results = teacher.page.document.results
    wait_until(lambda: results.answer(MAP) is not None)
    teacher.click(view.progress_row.cancel)
    assert results.answer(MAP).done < 128**2
    assert np.isfinite(results.answer(MAP).results).all()


def test_a_graph_becomes_a_spectrum_of_the_time_in_sight(open_window):
    equations = "x' = 0; x(0) = 0; u = 7 + 2 sin(2 pi t) + step(t - 20) cos(7 pi t)/2"
    teacher = open_window(
        model_of(equations, rest='t_end = 40\ntime_unit = "s"\ngraphs = [{ show = ["x"] }, { show = ["u"] }]')
    )
    view = teacher.page.tabs.views["graphs"]
    teacher.select(view.choosers[1], "As a spectrum")
    teacher.page.document.set_plot("time", x=(21, 40))
    teacher.wait()
    chart = view.figures[1].plot.chart
    assert [(each.x, each.y) for each in chart.points] == [approx((1, 2), rel=1e-3), approx((3.5, 0.5), rel=1e-3)]
    assert (str(chart.x), chart.points[1].words) == ("Frequency (Hz)", "3.5")
    teacher.select(view.choosers[0], "Remove this graph")
    teacher.page.document.set_plot("time", x=(0, 19))
    teacher.wait()
    assert [each.words for each in view.figures[0].plot.chart.points] == ["1"]


def test_branches_are_sought_wherever_the_runs_go(open_window):
    model = model_of("x' = x (1 - x/K); x(0) = 0.1; K = 1", rest="sweep = { from = 1, to = 10, diagram_runs = 4 }")
    _, view = page_of(open_window, model, 1)
    [stable] = [each for each in view.diagram.figure.plot.chart.curves if each.dash == "solid"]
    assert (stable.y, stable.y.max()) == (approx(stable.x), approx(10))
