import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import QPoint
from pytest import approx

from odegui import lti
from odegui.tools.accuracy.convergence import CONVERGENCE
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.plant.at_cursor import PLANT
from odegui.ui.views.plant.charts import plane_chart

SWING = model_of("x'' = -4 sin(x) - 0.8 x' + u; x(0) = 0; x'(0) = 0", rest='t_end = 20\ninputs.u = "0"')


def plant_page(open_window, model, page):
    teacher = open_window(model)
    view = teacher.open_view("plant")
    teacher.page.player.clock.playing = False
    teacher.page.player.rewind()
    teacher.click(view.buttons[page])
    return teacher, view


def test_poles_are_written_and_marked(open_window):
    _, page = plant_page(open_window, SWING, "poles")
    assert page.fraction.parts == ("G(s) =", "1", "s² + 0.8 s + 4")
    assert "−0.4 ± 1.96i" in page.numbers.text()
    assert [(each.x, each.y) for each in page.plane.plot.chart.points] == [
        approx((-0.4, y * 3.84**0.5)) for y in (-1, 1)
    ]


def test_a_repeated_pole_has_its_count():
    chart = plane_chart("", np.array([0, 0, -1, -1, -1, -2], complex), np.array([-3], complex))
    assert {each.words for each in chart.points} == {"0 (2×)", "−1 (3×)", "−2", "−3"}


def test_the_nonlinear_step_agrees_only_while_it_is_small(open_window):
    teacher, page = plant_page(open_window, SWING, "step")
    assert "linear: overshoot 52.7 %" in [each.words for each in page.step.plot.chart.points]
    for size, end in (("0.01", 0.0025), ("2", np.arcsin(0.5))):
        teacher.type("step_size", size)
        nonlinear, linear = page.step.plot.chart.measurable
        assert (nonlinear.y[-1], linear.y[-1]) == approx((end, float(size) / 4), rel=0.005)


def test_a_closed_loop_has_margins_only_once_it_is_cut(open_window):
    equations = "x''' + 3x'' + 2x' = u; u = 2 (r - x); x(0) = 0; x'(0) = 0; x''(0) = 0"
    teacher, page = plant_page(open_window, model_of(equations, rest='inputs.r = "0"'), "bode")
    assert page.note.text().startswith("The loop is closed. For its margins, cut it at u.")
    assert not page.gains.legend.entries
    assert not page.phases.legend.entries
    page.cut.activated.emit(1)
    teacher.wait()
    assert page.fraction.parts == ("L(s) =", "2", "s (s + 1) (s + 2)")
    assert page.gains.legend.entries[0].text.startswith("gain margin ×3 ")
    assert page.phases.legend.entries[0].text.startswith("phase margin 32.6°")
    assert not page.input.isVisible()
    assert teacher.page.document.view.choices["plant"]["cut"] == "u"


def test_a_plant_has_margins_and_nothing_to_cut(open_window):
    _, page = plant_page(open_window, SWING, "bode")
    assert page.gains.legend.entries[0].text == "no gain margin to read"
    assert not page.cut.isVisible()


def test_a_hidden_unstable_pole_is_drawn_and_said(open_window):
    model = model_of("y' = u - y + h + k; h' = h; k' = -3 k; y(0) = 0; h(0) = 0; k(0) = 0", rest='inputs.u = "0"')
    _, page = plant_page(open_window, model, "poles")
    assert {(each.x, each.colour) for each in page.plane.plot.chart.points} == {(1, "red"), (-1, "blue"), (-3, "grey")}
    assert page.verdict.text().startswith("Unstable: it has a pole at 1")


def test_a_presentation_says_what_cuts_the_run_short(open_window):
    rest = 'inputs.u = "0"\nlinear = { offset = { x = 1 }, feedback = true, everywhere = true }'
    teacher = open_window(model_of("x' = u - 1; x(0) = 0.1", {"when": "x", "stop": True}, rest=rest))
    teacher.press("F5")
    status = teacher.page.stage_card.status
    assert status.isVisible()
    assert "cut short at t = 0.1" in status.text()
    teacher.page.tabs.toggle_filling()
    assert teacher.page.ending.isVisible()
    assert "cut short at t = 0.1" in teacher.page.ending.text()


def test_a_push_on_the_cart_and_pole_is_drawn_on_the_cart_and_can_be_removed(open_window):
    teacher = open_window("cartpole")
    document, card = teacher.page.document, teacher.page.stage_card
    document.use_preset(0, as_lesson=True)
    document.edit("", lambda setup: setup.with_push(pushes=[{"t": 0.1, "lasts": 0.4, "impulse": {"shove": 0.2}}]))
    teacher.wait()
    [(_, at, to)] = card.stage.picture.pushes
    assert at == approx([0, -0.12], abs=0.01)
    assert to[0] > at[0]
    assert teacher.run.end_state["x"] > 0
    teacher.click(card.layers.no_changes)
    assert card.stage.picture.pushes == []


def test_the_plant_follows_the_cursor(open_window):
    teacher, page = plant_page(open_window, "arm", "poles")
    teacher.page.player.seek(2.3)
    teacher.wait()
    point = teacher.page.document.results.answer(PLANT).point
    assert approx(lti(teacher.run.model, input="tau1", output="theta1", at=2.3).A) == point.A
    assert "Frozen at t = 2.3" in page.note.text()


def test_a_click_on_a_mode_plays_it(open_window):
    masses = model_of("p'' = q - 2p; q'' = p - 2q; p(0) = 1; p'(0) = 0; q(0) = 0; q'(0) = 0")
    teacher = open_window(masses)
    page = teacher.open_view("modes")
    teacher.click(page.table, page.table.visualRect(page.table.model().index(1, 0)).center())
    assert teacher.run.curves["p"] == approx(-teacher.run.curves["q"])
    assert np.ptp(teacher.run.curves["p"]) > 0.1
    assert page.table.model().rowCount() == 2


def test_plant_and_modes_are_offered_where_they_apply(open_window):
    teacher = open_window(model_of("x' = -x; x(0) = 1"))
    assert not {"plant", "modes"} & set(teacher.page.tabs.kinds)
    teacher.pick("double")
    assert "plant" in teacher.page.tabs.kinds
    assert "plant" not in teacher.page.tabs.row.buttons
    assert "modes" in teacher.page.tabs.row.buttons


def test_the_gain_follows_its_weights_or_says_why_there_is_none(open_window):
    model = model_of("x'' = u; y' = a y; x(0) = 0; x'(0) = 0; y(0) = 0; a = -1", rest='inputs.u = "0"')
    teacher, page = plant_page(open_window, model, "gain")
    for key, text in (("weight x", "16"), ("weight x'", "1"), ("effort_weight", "1")):
        teacher.type(key, text)
    assert page.numbers.text().startswith("Δu = − 4 Δx − 3 Δx′")
    teacher.type("a", "1")
    assert ("cannot reach its pole at 1" in page.note.text(), teacher.page.document.complaint) == (True, None)


@pytest.mark.slow
def test_a_drag_moves_the_arm_in_mid_run_and_feedback_brings_it_back(open_window):
    teacher = open_window("arm")
    teacher.open_view("graphs")
    teacher.page.document.edit("", lambda setup: setup.with_push(feedback=True))
    card, player = teacher.page.stage_card, teacher.page.player
    player.clock.playing = False
    player.seek(2)
    teacher.wait()
    now = teacher.run.sample([2])
    tip = card.stage.lens().point(now["X"][0], now["Y"][0]).toPoint()
    teacher.drag(card.stage, tip, tip + QPoint(30, -30))
    before, after, last = teacher.run.sample([1.99, 2.001, 5])["miss"]
    assert before < 1e-6
    assert last < after / 20 > 1e-4
    teacher.click(card.layers.no_changes)
    assert teacher.run.curves["miss"].max() < 1e-6
    teacher.press("Ctrl+Z")
    assert len(teacher.page.document.setup.changes) == 1


def test_an_assumed_value_is_typed_and_taken_back(open_window):
    teacher = open_window("arm")
    teacher.open_view("graphs")
    teacher.unfold("assumed")
    teacher.type("assume m2", "1.8")
    assert teacher.run.curves["miss"].max() > 0.1
    teacher.type("assume m2", " ")
    assert (teacher.page.document.setup.assumed, teacher.run.curves["miss"].max() < 1e-6) == ({}, True)


def test_a_graph_shows_the_figures_of_a_sampled_loop(open_window):
    teacher = open_window("pid")
    plot = teacher.page.tabs.views["graphs"].figures[0].plot
    smooth = plot.chart.points[0]
    teacher.tick(teacher.page.form.rows["sampled"].box)
    assert len(teacher.run.events) == 240
    assert (plot.chart.points[0].y, smooth.words) == (
        approx(teacher.run.curves["z"].max(), abs=1e-4),
        "overshoot 12.9 %",
    )


def test_runs_that_blow_up_among_events_are_given_up_and_chaos_is_explained(open_window):
    teacher = open_window("double")
    teacher.page.document.choose(AccuracyOptions, compare_with=("Euler", "RK4"))
    view = teacher.open_view("accuracy")
    teacher.click(view.buttons[1])
    assert np.isnan(view.answer(CONVERGENCE).errors["Euler"][0])
    assert "earlier end time" in view.progress_row.status.text()
    teacher.type("t_end", "1")
    assert "slope of 2" in view.progress_row.status.text()


def test_the_slopes_are_the_orders_of_the_methods(open_window):
    teacher = open_window(model_of("x' = -x^2; x(0) = 1", rest="t_end = 4"))
    view = teacher.open_view("accuracy")
    teacher.click(view.buttons[1])
    slopes = [each.text for each in view.convergence.legend.entries]
    assert slopes[:3] == ["Euler: slope 1.0", "Backward Euler: slope 1.0", "Heun: slope 2.0"]
    assert float(slopes[3].removeprefix("RK4: slope ")) == approx(4, abs=0.2)


def test_the_models_own_later_step_is_no_part_of_the_nonlinear_response(open_window):
    model = model_of("x' = u - x^3; x(0) = 1", rest='inputs.u = "1 + 26 step(t - 0.5)"')
    teacher, page = plant_page(open_window, model, "step")
    teacher.type("step_size", "0.03")
    nonlinear, _ = page.step.plot.chart.measurable
    assert nonlinear.y[-1] == approx(1.03 ** (1 / 3) - 1, rel=0.02)
