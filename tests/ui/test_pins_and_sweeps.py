import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from waiting import wait_until

from odegui.tools.sweep.fan import FAN
from odegui.tools.sweep.options import SweepOptions


def test_a_pin_is_a_labelled_ghost_on_the_stage_and_the_graphs(open_window):
    teacher = open_window("ball")
    page = teacher.page
    teacher.type("e", "0.7")
    pinned = teacher.run
    teacher.click(page.pin)
    assert not page.pin.isEnabled()
    teacher.type("e", "0.5")
    ((styled, staging),) = page.stage_card.stage.picture.scene.ghosts.pinned
    assert (styled.label, page.player.clock.t_end) == ("e = 0.7", pinned.t_end)
    assert staging.rough_bodies_at(5)[0].y == approx(pinned.sample([5])["y"][0] + 1.3, abs=0.01)
    ghost, _ = page.tabs.views["graphs"].figures[0].plot.chart.curves
    assert ghost.rough_point(5) == approx((5, pinned.sample([5])["y"][0]), abs=0.01)


def test_there_are_up_to_eight_pins_and_each_can_be_removed(open_window):
    teacher = open_window("apple")
    page = teacher.page
    for height in range(1, 9):
        teacher.type("y", str(height))
        teacher.click(page.pin)
    teacher.type("y", "9")
    assert not page.pin.isEnabled()
    teacher.click(page.stage_card.pins.chips[2])
    shown = [chip.text() for chip in page.stage_card.pins.chips if chip.isVisible()]
    assert (shown[1:3], len(shown), page.pin.isEnabled()) == (["y(0) = 2  ×", "y(0) = 4  ×"], 7, True)


@pytest.mark.slow
def test_a_sweep_fans_out_and_plots_an_outcome(open_window):
    teacher = open_window("ball")
    view = teacher.open_view("sweep")
    e, times = view.runs.outcome.plot.chart.curves[0].x, view.runs.outcome.plot.chart.curves[0].y
    assert (e, times) == (approx(np.linspace(0.5, 0.9, 20)), approx(40 / 9.8 * (1 - e**10) / (1 - e)))
    assert (len(view.runs.fan.plot.chart.fan), len(teacher.page.stage_card.stage.picture.fan.strands)) == (20, 20)
    teacher.choose(view.rows["sweep vary"].choice, "Velocity y′(0)")
    for row, text in zip(
        [view.rows[f"sweep {key}"] for key in ("first", "last", "runs")], ("5", "15", "3"), strict=True
    ):
        teacher.type(row, text)
    teacher.choose(view.runs.measure.kind, "Largest value")
    assert view.runs.outcome.plot.chart.curves[0].y == approx(np.array([25, 100, 225]) / 19.6, rel=1e-7)
    teacher.click(view.runs.outcome.plot, view.runs.outcome.plot.lens().point(12, 5).toPoint())
    assert teacher.run.bound.start[1] == approx(12, abs=0.05)
    assert "1 to 2000" in teacher.type(view.rows["sweep runs"], "2001").message.text()
    teacher.open_view("graphs")
    assert teacher.page.stage_card.stage.picture.fan is None


def test_a_run_that_fails_leaves_a_gap(open_window):
    sweep = 't_end = 1\n[sweep]\nvary = "x"\nfrom = 0.2\nto = 1.4\nruns = 4'
    teacher = open_window(model_of("x' = x^2; x(0) = 0.5", rest=sweep))
    view = teacher.open_view("sweep")
    assert view.runs.outcome.plot.chart.curves[0].y[[0, 1, 3]] == approx([0.25, 1.5, np.nan], nan_ok=True)
    assert ("blows up" in view.progress_row.status.text(), teacher.page.document.complaint) == (True, None)


def test_a_sweep_is_drawn_as_it_arrives_and_can_be_cancelled_and_resumed(open_window, small_batches):
    teacher = open_window("orbit")
    document = teacher.page.document
    document.choose(SweepOptions, runs=20)
    document.open_view("sweep")
    view, stage = teacher.page.tabs.views["sweep"], teacher.page.stage_card.stage
    wait_until(lambda: bool(stage.picture.fan and stage.picture.fan.strands))
    assert view.progress_row.progress.isVisible()
    teacher.click(view.progress_row.cancel)
    assert 0 < len(stage.picture.fan.strands) == document.results.answer(FAN).done < 20
    teacher.click(view.progress_row.go_on)
    assert (len(stage.picture.fan.strands), view.progress_row.go_on.isVisible()) == (20, False)


def test_a_value_that_is_set_back_makes_no_second_pin(open_window):
    teacher = open_window("ball")
    teacher.click(teacher.page.pin)
    teacher.type("e", "0.9")
    assert not teacher.page.pin.isEnabled()


def test_playback_lasts_as_long_as_the_fan(open_window):
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    teacher.open_view("sweep")
    assert teacher.page.player.clock.t_end == approx(26.58455)


def test_an_old_fan_is_not_shown_for_a_new_set_up(open_window):
    teacher = open_window("ball")
    teacher.open_view("sweep")
    document, seen = teacher.page.document, []
    document.results_changed.connect(lambda: seen.append(document.results.answer(FAN)))
    teacher.type("g", "5")
    assert (seen[0], seen[-1].done) == (None, 20)
