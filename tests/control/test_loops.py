"""Loops that are cut at a signal, inputs that arrive late, and feedback that runs through events."""

import control
import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, linearize, load, lti, simulate
from odegui.linear.comparison import compare
from odegui.progress import unwatched
from odegui.setup import pipeline, solving
from odegui.setup.setup import Setup
from odegui.tools.plant.options import PlantOptions
from odegui.viewing.view_state import ViewState

S, W = control.tf("s"), np.array([0.3, 1, 4])
AT_REST = "y(0) = 0; y'(0) = 0"
STEP = 'inputs.r = "step(t)"'
CLOSED = 'inputs.u = "0"\nlinear = { offset = { x = 0.2 }, feedback = true, everywhere = true }'


def response(found):
    return found.bode.magnitude * np.exp(1j * np.radians(found.bode.phase))


@pytest.mark.parametrize(
    ("equations", "name", "loop"),
    [
        ("y'' + y' = u; m' = 2 (y - m); m(0) = 0; u = 3 (r - m)", "u", 6 / (S * (S + 1) * (S + 2))),
        ("y'' + y' = u; e = r - y; u = 3 e + 2 e'", "e", (3 + 2 * S) / (S * (S + 1))),
        ("y'' + y' = u; e = r - y; u = 3 e + 2 e' + e''/4", "e", (3 + 2 * S + S**2 / 4) / (S * (S + 1))),
        ("y'' + y' + y = u; m = y; u = 3 (r - m)", "m", 3 / (S**2 + S + 1)),
        ("y'' = u; w = 2 (r - y); u = 5 (w - y')", "w", 10 / (S * (S + 5))),
        ("y'' = u; w = 2 (r - y); u = 5 (w - y')", "u", (5 * S + 10) / S**2),
        ("y'' + y' = u + 3 (r - y); u = 3 (r - y)", "u", 3 / (S**2 + S + 3)),
        ("y'' + y = u; u = r - y''/2", "u", S**2 / 2 / (S**2 + 1.0)),
        ("y'' + y' = u^2 - 4; u = 2 - y", "u", 4 / (S * (S + 1))),
    ],
)
def test_a_cut_gives_the_loop_through_that_signal_alone(equations, name, loop):
    found = lti(model_of(f"{equations}; {AT_REST}", rest=STEP), break_=name, frequencies=W + 0.1)
    assert response(found) == approx(loop(1j * (W + 0.1)))


@pytest.mark.parametrize(("model", "name", "gain"), [("pid", "e", "Kp Ki Kd"), ("cartpole", "motor", "k1 k2 k3 k4")])
def test_a_built_in_loop_is_on_the_edge_at_its_gain_margin(model, name, gain):
    model = load(model)
    rest, given = ({"theta": 0}, "shove") if name == "motor" else ({}, "r")
    margin = lti(model, rest, break_=name).margins.gain

    def growth(factor):
        values = rest | {each: model.parameters[each] * factor for each in gain.split()}
        poles = lti(model, values, input=given, output=model.states[0]).poles
        return poles[poles != 0].real.max()

    assert growth(margin**0.99) < 0 < growth(margin**1.01)


def test_a_cut_that_is_only_switched_on_takes_the_error():
    setup, view = Setup.of(load("pid")), ViewState(choices={"plant": {"page": "bode", "cut": "*"}})
    cut = PlantOptions.of(setup.model, view).cut_in(setup)
    closed = response(lti(setup.model, input="r", output="z", frequencies=W))
    assert cut == "e"
    assert response(lti(setup.model, break_=cut, frequencies=W)) == approx(closed / (1 - closed))


def test_a_regulator_is_cut_at_its_input():
    rest = CLOSED.replace("feedback", "steady_gain = true, feedback")
    model = model_of("x'' = u; x(0) = 0; x'(0) = 0", rest=rest)
    K = control.lqr([[0, 1], [0, 0]], [[0], [1]], np.diag([100, 10]), 0.1)[0][0]
    assert response(lti(model, break_="u", frequencies=W)) == approx(((K[0] + K[1] * S) / S**2)(1j * W))


def test_the_plant_at_the_start_is_that_of_the_pushed_run():
    model = model_of("x' = u - x^2; x(0) = 1", rest=CLOSED.replace("feedback = true, ", ""))
    assert lti(model, input="u", output="x").poles == approx([-2.4])


@pytest.mark.parametrize(
    ("equations", "options", "says"),
    [
        ("y'' = u; u = r - y", {"break_": "r"}, "No loop passes through r. It can be cut at: u"),
        ("y'' = r - y", {"break_": "y"}, "Give the feedback a name"),
        ("y'' = u; u = k (r - y); k = 0", {"break_": "u"}, "open already"),
        ("y'' = u; e = r - y'; u = e'; a = e''", {"break_": "e", "output": "y"}, "or else only"),
        ("y'' = u; u = r - y", {"input": "r"}, "an input and an output"),
        ("y'' = r(2 t) - y", {"input": "r", "output": "y"}, "r with a delay"),
        ("y'' = r - y; z = y + r'", {"input": "r", "output": "z"}, "rate of r"),
    ],
)
def test_what_has_no_figure_is_refused_by_its_cause(equations, options, says):
    with pytest.raises(Problem, match=says):
        lti(model_of(f"{equations}; {AT_REST}", rest=STEP), **options)


def test_a_delayed_input_is_neither_fed_back_nor_scaled():
    model = model_of("x' = u(t - 1) - x; x(0) = 0", rest='inputs.u = "1"')
    with pytest.raises(Problem, match="u with a delay"):
        linearize(model, feedback=True)
    with pytest.raises(Problem, match="u with a delay"):
        pipeline.run(Setup.of(model).with_push(input_error=0.1))


def test_an_offset_is_compared_under_a_delayed_input():
    model = model_of("x' = u(t - 1) - x; x(0) = 0", rest='inputs.u = "1"')
    both = linearize(model, offset={"x": 2}, interpolation="cubic", snapshots=200)
    assert both.ltv.sample([3])["x"] == approx(1 + np.exp(-3), rel=1e-4)
    assert both.notes == ["u acts with a delay, which B leaves out."]


def test_an_input_that_another_one_delays_is_refused():
    model = model_of("x' = late - x; x(0) = 0", rest='inputs = { u = "step(t)", late = "u(t - 1)" }')
    with pytest.raises(Problem, match="u with a delay"):
        lti(model, input="u", output="x")


@pytest.mark.parametrize(
    ("preset", "sample_time", "is_said"),
    [("Close the loop", 0.05, True), ("A slow computer", 0.2, False), ("A slow computer", 0.3, True)],
)
def test_a_sample_time_that_ruins_the_loop_is_said(preset, sample_time, is_said):
    setup = Setup.of(load("arm")).with_preset(preset).with_linear(sample_time=sample_time, show=("discrete",))
    notes = compare(pipeline.experiment(setup, pipeline.nominal(setup)), unwatched).notes
    assert any("Sample faster" in each for each in notes) == is_said


def test_a_delay_of_another_input_does_no_harm():
    model = model_of("x' = u + d(t - 1) - 2 x; x(0) = 0", rest='inputs = { u = "0", d = "step(t)" }')
    assert lti(model, input="u", output="x").gain == approx(0.5)


def test_a_cancelled_unstable_pole_is_said_first_and_does_not_settle():
    equations = "y' = y + u; u = e - 3 z; z' = e - 2 z; e = r - y; y(0) = 0; z(0) = 0"
    found = lti(model_of(equations, rest=STEP), input="r", output="y")
    assert found.warnings[0] == "Unstable: it has a pole at 1, which the transfer function hides."
    assert found.step is None


@pytest.mark.parametrize(
    "event", [{"every": 2, "reset": "n = n + 1"}, {"when": "t = 1", "reset": "x' = x' + 1; n = 1"}], ids=str
)
def test_a_closed_loop_runs_through_resets(event):
    run = simulate(model_of("x'' = sin(x) + u; x(0) = 0; x'(0) = 0; n(0) = 0", event, rest=CLOSED))
    free = simulate(model_of("x'' = sin(x); x(0) = 0; x'(0) = 0; n(0) = 0", event))
    assert run.t_end == 10
    assert run.sample([5, 9])["x"] == approx(free.sample([5, 9])["x"], abs=1e-5)


def test_a_closed_loop_follows_a_ball_through_its_bounces():
    bounce = {"when": "x", "direction": "falling", "reset": "x' = -x'"}
    run = simulate(model_of("x'' = u - 9.8; x(0) = 5; x'(0) = 0", bounce, rest=CLOSED))
    assert run.t_end == 10
    assert len(run.events) >= 5


def test_a_closed_loop_whose_course_ends_early_says_so():
    model = model_of("x' = u - 1; x(0) = 0.1", {"when": "x", "stop": True}, rest=CLOSED)
    solved = solving.solve(Setup.of(model), None, unwatched)
    assert solved.is_cut_short
    assert "cut short at t = 0.1" in solved.in_words()
    assert "cut short at t = 0.1" in simulate(model).message


@pytest.mark.parametrize("mass", [0.1, 1])
def test_the_usual_sample_time_suits_the_feedback(mass):
    both = linearize(model_of(f"{mass} x'' = u; x(0) = 0; x'(0) = 0", rest=CLOSED))
    assert np.abs(both.discrete.curves["x"]).max() == approx(0.2)
    assert both.discrete.curves["x"][-1] == approx(0, abs=1e-6)
