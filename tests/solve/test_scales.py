"""A model's units change no event and no relative error, and nothing small or brief is lost."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, BOUNCE, FIXED, names, run_of, times
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from odegui import Outcome

adaptive_methods = pytest.mark.parametrize("method", ADAPTIVE)
accurate_methods = pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])
tenths = st.integers(1, 15).map(lambda count: count / 10 + 0.013)
powers = st.integers(-24, 18)


@st.composite
def models(draw):
    """Rates, starts and events in the plain numbers a, b, c and s. {a}, {b} and {c} stand for their units."""
    terms = ["-{}*b", "-{}*a^3", "{}*sin(2s)", "-{}*b*abs(b)", "{}*step(s - 2)", "-{}*c", "{}*exp(-9(s - 3)^2)"]
    force = " + ".join(term.format(draw(tenths) / 2) for term in draw(st.sets(st.sampled_from(terms), max_size=3)))
    follower = draw(st.sampled_from(["a - c", "a*b - c", "-c", "a^2/4"]))
    starts = draw(st.sampled_from([(0, 1, 0), (1, 0, 0), (1, 0, 0.5), (-0.5, 1, 1)]))
    level = draw(tenths) / 4
    events = [
        {"when": "b"},
        {"when": f"c = {level}"},
        {"when": f"a > {level} and b < 0.3"},
        {"when": f"a = -{level}", "direction": "falling", "reset": "B = -0.9 B"},
        {"every": "1.7 T", "reset": "C = C/2"},
    ]
    chosen = draw(st.sets(st.integers(0, 4), min_size=1))
    return ("b", f"-2a + {force or 0}", follower), starts, [events[index] for index in sorted(chosen)]


def in_units(model, method, a, b, c, time):
    rates, starts, events = model
    lines = [f"T = 1e{time}; s = t/T"]
    for name, power, rate, start in zip("ABC", (a, b, c), rates, starts, strict=True):
        lines.append(f"{name.lower()} = {name}/1e{power}; {name}' = 1e{power}/T*({rate}); {name}(0) = {start}e{power}")
    step = 10.0**time / 50 if method in FIXED else None
    return run_of("\n".join(lines), *events, method=method, step=step, rtol=1e-7, t_end=5 * 10.0**time)


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
@settings(max_examples=8)
@given(models(), powers, powers, powers, st.integers(-15, 12))
@pytest.mark.one_in(12)
def test_rescaling_the_states_and_the_time_changes_no_event(method, model, a, b, c, time):
    plain, scaled = in_units(model, method, 0, 0, 0, 0), in_units(model, method, a, b, c, time)
    assert scaled.outcome is plain.outcome
    assert names(scaled) == names(plain)
    assert [t / 10.0**time for t in times(scaled)] == approx(times(plain), abs=1e-4)
    end = np.array(list(scaled.end_state.values())) / 10.0 ** np.array([a, b, c])
    assert end == approx(list(plain.end_state.values()), abs=1e-4)


@accurate_methods
@pytest.mark.parametrize("size", [1.6e-19, 1e-150, 6e23])
def test_a_swing_of_any_size_is_exact_and_has_all_its_events(method, size):
    run = run_of(f"q'' = -q; q(0) = {size}; q'(0) = 0", {"when": "q"}, method=method, rtol=1e-8, t_end=6)
    assert times(run) == approx([math.pi / 2, 3 * math.pi / 2], abs=1e-5)
    assert run.end_state["q"] / size == approx(math.cos(6), abs=1e-5)


@accurate_methods
def test_a_small_state_that_starts_at_zero_beside_a_large_one(method):
    run = run_of("q' = 1e-15 cos(t); x' = -x; q(0) = 0; x(0) = 1e6", {"when": "q = 0.5e-15"}, method=method, t_end=4)
    assert times(run) == approx([math.pi / 6, 5 * math.pi / 6], abs=1e-6)


@adaptive_methods
@pytest.mark.parametrize(
    ("equations", "when", "expected"),
    [
        ("N' = -N; N(0) = 6e23", "N = 1", math.log(6e23)),
        ("x' = -x + 1e-9; x(0) = 1e9", "x = 2e-9", math.log(1e18)),
        ("A' = -2A; B' = 2A - B; A(0) = 1; B(0) = 0", "B < 2e-18", math.log(1e18)),
        ("x' = (1e-15 + x) (1 - x); x(0) = 0", "x = 0.5", math.log(1e15)),
        ("x' = 1 - 1e20 x^2; x(0) = 0", "x = 0.5e-10", math.atanh(0.5) * 1e-10),
    ],
)
def test_a_state_is_followed_over_many_decades(method, equations, when, expected):
    run = run_of(equations, {"when": when, "stop": True}, method=method, rtol=1e-6, t_end=60)
    assert times(run) == approx([expected], rel=1e-4, abs=0)


@adaptive_methods
@pytest.mark.parametrize(
    "equations",
    [
        "z' = sin(t)^2 + cos(t)^2 - 1; z(0) = 0",
        "x' = cos(t); z' = (x + 0.1) t - x t - 0.1 t; x(0) = 0; z(0) = 0",
        "x' = z; z' = -sin(x); x(0) = 2pi; z(0) = 0",
    ],
)
def test_a_state_that_is_only_rounding_costs_few_steps_and_fires_nothing(method, equations):
    run = run_of(equations, {"when": "z"}, method=method, rtol=1e-5)
    assert (run.outcome, run.events, run.warnings) == (Outcome.FINISHED, [], [])
    assert run.steps < 1500


@adaptive_methods
def test_states_that_start_as_high_powers_of_time(method):
    chain = "; ".join(f"x{k}' = x{k - 1}; x{k}(0) = 0" for k in range(1, 9))
    run = run_of(f"x0 = 1e-30 t; {chain}", method=method, rtol=1e-6, t_end=1)
    assert run.end_state["x8"] * math.factorial(9) * 1e30 == approx(1, rel=1e-3)
    assert run.steps < 5000


@adaptive_methods
@pytest.mark.parametrize(("middle", "rest"), [(5, "x(0) = 0"), (8.37, "x(0) = 1"), (1.21, "x(0) = -1e-3")])
@pytest.mark.parametrize("clock", ["s = t", "s' = 1; s(0) = 0"])
@pytest.mark.one_in(5)
def test_no_method_steps_over_a_pulse_that_lasts_a_hundredth_of_the_run(method, middle, rest, clock):
    run = run_of(f"x' = exp(-((s - {middle})/0.025)^2); {rest}; {clock}", method=method, rtol=1e-7)
    assert run.end_state["x"] - run.bound.starts["x"] == approx(0.025 * math.sqrt(math.pi), rel=1e-3)
    assert run.steps < 20_000


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
@pytest.mark.parametrize("middle", [3.3, 6.02, 9.1])
def test_no_method_misses_a_hill_in_an_event_function(method, middle):
    step = 5 if method in FIXED else None
    run = run_of("x' = 1; x(0) = 0", {"when": f"exp(-((x - {middle})/0.025)^2) = 0.5"}, method=method, step=step)
    assert times(run) == approx(middle + 0.025 * math.sqrt(math.log(2)) * np.array([-1, 1]))


@pytest.mark.parametrize("tau", [1e-9, 1e-6, 1, 1e6])
def test_the_first_step_is_never_the_one_at_which_rk23_is_blind(tau):
    run = run_of(f"x' = -x/{tau}; x(0) = 1", method="RK23", rtol=1e-3, t_end=tau)
    assert run.end_state["x"] == approx(1 / math.e, abs=1e-3)


def test_a_set_atol_holds_and_names_what_it_hides():
    run = run_of("q'' = -q; x' = 1; q(0) = 1e-15; q'(0) = 0; x(0) = 0", {"when": "q"}, atol=1e-9)
    assert run.events == []
    assert ["atol = 1e-09 hides the motion of q, q'," in each for each in run.warnings] == [True]
    assert run_of("z' = sin(t)^2 + cos(t)^2 - 1; z(0) = 0", atol=1e-9).warnings == []


@adaptive_methods
@pytest.mark.parametrize(
    ("equations", "when", "t", "value"),
    [
        ("x' = exp(x); x(0) = 0", "x >= 60", 1, 60),
        ("x' = x^2; x(0) = 1", "x = 1e30", 1, 1e30),
        ("x'' = -1/x^2; x(0) = 1; x'(0) = 0", "x", math.pi / 8**0.5, 0),
        ("x' = -1/(2x); x(0) = 1", "x", 1, 0),
        ("x' = 1/sqrt(1 - t); x(0) = 0", "t = 1", 1, 2),
        ("x' = log(x); x(0) = 0.5", "x <= 0", 0.378671043, 0),
    ],
)
@pytest.mark.one_in(4)
def test_an_event_fires_just_as_the_rates_blow_up(method, equations, when, t, value):
    run = run_of(equations, {"when": when, "stop": True}, method=method, rtol=1e-7)
    assert (run.outcome, times(run)) == (Outcome.EVENT, approx([t], abs=1e-4))
    assert run.end_state["x"] == approx(value, rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("when", ["x = -1", "1/x = -1", "t = 1.001", "atan(x) = 2"])
def test_an_event_beyond_the_blow_up_does_not_fire(when):
    run = run_of("x' = x^2; x(0) = 1", {"when": when, "stop": True})
    assert (run.outcome, run.events) == (Outcome.FAILED, [])


@adaptive_methods
def test_a_neuron_spikes_again_and_again(method):
    run = run_of("V' = exp(V); V(0) = 0", {"when": "V >= 50", "reset": "V = 0"}, method=method, rtol=1e-7, t_end=3.5)
    assert (run.outcome, times(run)) == (Outcome.FINISHED, approx([1, 2, 3], abs=1e-4))


PUCK = "x'' = -2 x'/v; y'' = -2 y'/v; v = sqrt(x'^2 + y'^2); x(0) = 0; y(0) = 0; x'(0) = 3; y'(0) = 4"


@adaptive_methods
@pytest.mark.parametrize("when", ["v", "v <= 0"])
def test_a_puck_stops_where_its_friction_has_no_direction(method, when):
    run = run_of(PUCK, {"when": when, "stop": True}, method=method)
    assert (run.outcome, run.t_end, run.end_state["y"]) == (Outcome.EVENT, approx(2.5), approx(5))


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
@pytest.mark.parametrize("friction", ["x'/sqrt(x'^2)", "2/|x'| (x' 0.5)", "abs(x')/x'", "x'/(x' x')^0.5"])
def test_the_direction_of_a_velocity_may_be_written_as_a_quotient(method, friction):
    run = run_of(f"x'' = -{friction}; x(0) = 0; x'(0) = 2", method=method)
    assert (run.outcome, run.end_state["x"]) == (Outcome.FINISHED, approx(2, abs=0.02 if "Euler" in method else 1e-6))


@pytest.mark.parametrize("scale", [1e-12, 1e9])
def test_a_ball_of_any_size_comes_to_rest(scale):
    run = run_of(f"y'' = -2*{scale}; y(0) = {scale}; y'(0) = 0", BOUNCE | {"reset": "y' = -y'/2"})
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(3, abs=1e-6))


@pytest.mark.parametrize("method", ADAPTIVE)
def test_a_reset_to_a_far_smaller_value_is_followed_at_that_size(method):
    cull, recovery = {"when": "t = 1", "reset": "N = 1"}, {"name": "back", "when": "N > 10"}
    run = run_of("N' = N (1 - N/1e12); N(0) = 1e12", cull, recovery, t_end=5, method=method)
    assert times(run, "back") == approx([1 + math.log(10)], rel=1e-6)
    catch, zero = {"when": "t = 1", "reset": "x = 1e-4; x' = 0"}, {"name": "zero", "when": "x"}
    run = run_of("x'' = -x; x(0) = 1e9; x'(0) = 0", catch, zero, t_end=7, method=method)
    assert times(run, "zero") == approx([1 + math.pi / 2, 1 + 3 * math.pi / 2], rel=1e-6)


@pytest.mark.parametrize(
    "event", [{"when": "mod(t, 28800) < 1 and c < 3e-7"}, {"when": "mod(t, 28800) < 1", "only_if": "c < 3e-7"}]
)
def test_a_condition_at_a_jump_is_asked_at_the_jump(event):
    run = run_of("c' = -1e-5 c; c(0) = 0", {**event, "reset": "c = c + 5e-7"}, t_end=240_000)
    assert times(run) == approx([28_800, 86_400, 201_600])


@pytest.mark.parametrize("method", ADAPTIVE)
@pytest.mark.one_in(4)
def test_a_bounce_off_a_point_mass_fails_and_its_advice_works(method):
    fall, bounce = "r'' = -1/r^2; r(0) = 1; r'(0) = 0", {"when": "r = 0", "reset": "r' = -r'"}
    run = run_of(fall, bounce, t_end=5, method=method)
    assert "fire before the collision" in run.message
    assert times(run) == approx([math.pi / 8**0.5], rel=1e-6)
    assert len(run_of(fall, {**bounce, "when": "r = 0.01"}, t_end=5, method=method).events) == 2


@pytest.mark.parametrize("height", [1 + step / 37 for step in (0, 12, 15, 20, 21)])
@pytest.mark.one_in(4)
def test_bdf_reaches_a_point_mass_however_its_steps_are_rounded(height):
    run = run_of(f"r'' = -1/r^2; r(0) = {height}; r'(0) = 0", {"when": "r = 0", "stop": True}, t_end=5, method="BDF")
    assert times(run) == approx([math.pi * (height**3 / 8) ** 0.5], rel=1e-6)
