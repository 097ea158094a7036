"""The numbers that graphs and tables print, on motions that span many sizes or are faster than their points."""

import math

import numpy as np
import pytest
from helpers import BOUNCE, model_of, run_of
from PySide6.QtCore import QRectF
from pytest import approx

from odegui.measures.kinds import read_measure
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.tools.accuracy.assessment import assess
from odegui.tools.accuracy.convergence import Converging
from odegui.tools.sweep.measuring import Probing
from odegui.tools.sweep.outcomes import SweptResults
from odegui.tools.sweep.shooting import aim
from odegui.ui.drawing.chart import time_chart, track_curve
from odegui.ui.drawing.gauges import pointer_texts
from odegui.ui.drawing.landmarks import Landmarks
from odegui.ui.drawing.readings import Readout
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.views.events.view import EventsView


def curve_of(run, name):
    return track_curve(run, "t", name, "ink")


def pointed_at(run, name, t):
    curve, span = curve_of(run, name), (run.t_start, run.t_end)
    lens = Lens(QRectF(0, 0, 800, 400), Scale.of(span), Scale.of((curve.y.min(), curve.y.max())))
    return pointer_texts(lens, time_chart("", run.model, span), curve, t)[1:]


@pytest.mark.parametrize(("start", "text"), [(-0.884, "−0.884"), (8.84e-5, "8.84e−5")])
def test_a_reading_has_digits_of_its_own(start, text):
    assert Readout(run_of(f"x' = x; x(0) = {start}"), "x").text(0) == text


def test_a_reading_of_the_solver_s_error_is_zero():
    assert Readout(run_of("x'' = -x; x(0) = 1; x'(0) = 0"), "x").text(math.pi / 2) == "0.000"


def test_the_pointer_reads_a_small_value_of_a_curve_that_grows_huge():
    assert pointed_at(run_of("x' = x; x(0) = 1", t_end=40), "x", 1) == ["x = 2.718", "slope = 2.718"]


def test_a_slope_is_not_spoilt_by_a_large_offset():
    assert pointed_at(run_of("x' = -x; x(0) = 1; u = 1e9 + sin(t)"), "u", 1)[1] == "slope = 0.5403"


@pytest.mark.parametrize("name", ["y", "y'"])
def test_a_corner_or_a_jump_has_no_slope(name):
    run = run_of("y'' = -2; y(0) = 1; y'(0) = 0", BOUNCE | {"reset": "y' = -y'/2"}, t_end=1.5)
    assert pointed_at(run, name, run.event_times[0])[1] == "slope = –"


def test_the_peaks_of_a_fast_definition_are_its_own_or_none():
    def second_peak(frequency):
        run = run_of(f"x' = -x; x(0) = 1; u = sin(2 pi {frequency} t)")
        return Landmarks(curve_of(run, "u"), ()).place("peak 2")

    assert second_peak(120) == approx(1.25 / 120)
    assert second_peak(123456.7) is None


def test_a_narrow_pulse_is_drawn():
    assert curve_of(run_of("x' = -x; x(0) = 1; u = exp(-((t - 3.3)/1e-5)^2)"), "u").y.max() == approx(1, abs=0.07)


def test_the_table_of_events_keeps_small_values_of_a_motion_that_grows(open_window):
    model = model_of("x' = 3 x; x(0) = 1", {"name": "double", "when": "x > 2"}, rest='view = "events"')
    table = open_window(model).page.findChild(EventsView).table
    assert table.model().index(0, 3).data() == "2"


def test_an_unstable_loop_is_marked_as_not_settled(open_window):
    teacher = open_window("pid")
    teacher.page.document.edit("Kp", lambda setup: setup.with_values({"Kp": 18, "Kd": 0.5}))
    teacher.wait()
    words = [point.words for point in teacher.page.tabs.shown_figures()[0].plot.chart.points]
    assert [each for each in words if not each.startswith("rises")] == ["has not settled"]


@pytest.mark.parametrize(("size", "offset"), [(1e-12, 0), (1e9, 0), (1, 1e6)])
def test_the_error_of_a_state_does_not_depend_on_its_unit_or_offset(size, offset):
    equations = f"x' = {offset} - x; x(0) = {offset} + {size}; y' = 1; y(0) = 0"
    rough, exact = run_of(equations, method="Euler", step=0.1), run_of(equations, rtol=1e-13)
    assert assess("Euler", rough, exact).largest_error == approx(math.exp(-1) - 0.9**10, rel=0.02)


def test_a_state_that_holds_only_rounding_has_no_error():
    equations = "x' = cos(t); x(0) = 0; y'' = sin(x)^2 + cos(x)^2 - 1; y(0) = 0; y'(0) = 0"
    assert assess("DOP853", run_of(equations), run_of(equations, rtol=1e-12)).trusted_until is None


@pytest.mark.parametrize(
    ("errors", "slope"),
    [([1e-2, 2.5e-3, 6.25e-4, 3e-4, 2.9e-4, 2.9e-4], 2), ([1e-2, 1e-4, 3e-3, 1e-3, 2e-6, 1e-5], None)],
)
def test_only_errors_on_a_line_have_a_slope(errors, slope):
    found = Converging(None, None, 0.5 ** np.arange(6), {"Heun": np.array(errors)})
    assert found.slope("Heun") == approx(slope)


@pytest.mark.parametrize(("outcome", "hits"), [("exp(20 a) + 9 step(a - 0.05)", []), ("exp(60 a)", [math.log(5) / 60])])
def test_shooting_tells_a_steep_outcome_from_a_jump(outcome, hits):
    model = model_of(f"x' = 0; x(0) = 0; a = 0; u = x + {outcome}")
    probing = Probing(Setup.standard(model), "a", read_measure(model, "final:u"), None)
    series = SweptResults(probing, dict(zip([0, 1], probing.at([0, 1], lambda: None), strict=True)))
    assert [hit.value for hit in aim(series, 5, False, unwatched).hits] == approx(hits)
