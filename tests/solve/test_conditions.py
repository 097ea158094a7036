"""Conditions that join comparisons, and events at the start."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, FIXED, model_of, names, run_of, times
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from odegui import Outcome, Problem
from odegui.solve import scan

CLOCK = "x' = 1; y' = 2; n(0) = 2; x(0) = 0; y(0) = 0; late = t > 6"
KEEPS_N = {"name": "never", "when": "t = 99", "reset": "n = 0"}
SINE = "x'' = -x; x(0) = 0; x'(0) = 1"


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("x > 2 and y > 6", [3]),
        ("x > 2 or y > 6", [2]),
        ("x > 3 and y > 6", [3]),
        ("x >= 3 or y >= 6", [3]),
        ("1 < x < 2 or 5 < x < 6", [1, 5]),
        ("1 < x < 5 or 4 < x < 6", [1]),
        ("1 < x < 5 or 5 <= x < 6", [1]),
        ("not x < 4", [4]),
        ("not (x < 4 or y < 9)", [4.5]),
        ("n >= 2 and x > 1", [1]),
        ("n > 2 and x > 1", []),
        ("n and late", [6]),
        ("floor(x) >= 3 or floor(y) >= 6", [3]),
        ("x > 3 and sqrt(x - 3) > 1", [4]),
        ("sin(pi x) = 0 and late and x < 8.5 and x > 6.5", [7, 8]),
        ("x > 2.5 and x < 4.5 and sin(pi x) = 0", [3, 4]),
    ],
)
@pytest.mark.one_in(3)
def test_a_joined_condition_fires_as_the_whole_becomes_true(method, when, expected):
    run = run_of(CLOCK, {"when": when}, KEEPS_N, method=method, step=0.7 if method in FIXED else None)
    assert (run.outcome, times(run)) == (Outcome.FINISHED, approx(expected, abs=1e-9))


clauses = st.builds(
    "sin({}x + 0.3) {} {}".format,
    st.sampled_from([1, 1.7, 2.3, 3.1]),
    st.sampled_from("<>"),
    st.sampled_from([-0.6, 0.1, 0.7]),
)
conditions = st.recursive(
    clauses,
    lambda parts: st.builds("({} {} {})".format, parts, st.sampled_from(["and", "or", "and not"]), parts),
    max_leaves=5,
)


@given(conditions, st.sampled_from([None, "n = n + 1"]), st.sampled_from([False, 2]))
@pytest.mark.slow
def test_random_conditions_agree_with_their_truth_on_a_fine_grid(condition, reset, stop):
    event = {"when": condition, "stop": stop} | ({"reset": reset} if reset else {})
    whole = run_of(f"{CLOCK}; truth = if({condition}, 1, 0)", KEEPS_N)
    grid = np.linspace(0, 10, 100_001)
    expected = grid[1:][np.diff(whole.sample(grid)["truth"]) > 0][: stop or None]
    assert times(run_of(CLOCK, event, KEEPS_N)) == approx(expected, abs=1.1e-4)


@pytest.mark.parametrize("word", ["and", "or"])
def test_a_reset_that_turns_two_clauses_true_fires_once(word):
    both = {"name": "both", "when": f"a > 0 {word} b > 0", "reset": "n = n + 1"}
    run = run_of("t0' = 1; t0(0) = 0; a(0) = -1; b(0) = -1; n(0) = 0", {"when": "t = 1", "reset": "a = 1; b = 1"}, both)
    assert (times(run, "both"), run.end_state["n"]) == (approx([1]), 1)


@pytest.mark.parametrize("method", [*ADAPTIVE, "RK4"])
@pytest.mark.parametrize("when", ["y <= 0 and y' < 0", "y < 0 and y' < 0", "y = 0 and y' < 0", "y < 0 or y > 2"])
def test_a_joined_condition_makes_a_barrier(method, when):
    run = run_of("y'' = -2; y(0) = 1; y'(0) = 0", {"when": when, "reset": "y' = -y'/2"}, method=method)
    assert (run.outcome, run.t_end) == (Outcome.ZENO, approx(3, abs=1e-3))
    assert run.curves["y"].min() > -1e-9


def test_a_clause_in_its_noise_fires_nothing_whatever_the_units_of_the_other():
    run = run_of("x' = 5 - x; y' = 1e-20; x(0) = 4; y(0) = 1e-20", {"when": "x > 5 and y > 0"}, t_end=300)
    assert run.events == []


def test_a_joined_condition_leaves_the_steps_and_can_be_true_at_the_start():
    marked = run_of(SINE, {"when": "x < 0.5 and x > -0.5"})
    assert np.array_equal(marked.motion.ends, run_of(SINE).motion.ends)
    assert times(marked)[0] == approx(5 * math.pi / 6)
    assert ["already true" in each for each in marked.warnings] == [True]


def test_a_condition_has_a_limit():
    doubling = "; ".join(f"c{k + 1} = c{k} or c{k}" for k in range(30))
    with pytest.raises(Problem, match="at most 50"):
        model_of(f"{SINE}; c0 = x > 0; {doubling}", {"when": "c30"})


@pytest.mark.parametrize("method", ADAPTIVE + FIXED)
def test_a_sampled_controller_acts_from_the_start(method):
    sample = {"every": "0.5", "at_start": True, "reset": "u = 1 - x"}
    run = run_of("x' = u; x(0) = 0; u(0) = 0", sample, method=method, t_end=1.25)
    assert (times(run), run.end_state["x"]) == (approx([0, 0.5, 1]), approx(0.8125))


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ({"when": "t = 0"}, [0]),
        ({"when": "t >= 0"}, [0]),
        ({"when": "x", "stop": 2}, [0, math.pi]),
        ({"when": "x > 0.5 and t < 4"}, [0, math.pi / 6]),
        ({"when": "x = 0.5", "only_if": "t > 1", "stop": True}, [5 * math.pi / 6]),
        ({"when": "x", "direction": "rising", "reset": "x' = -x'", "stop": 2}, [0, math.pi]),
    ],
)
def test_at_start_adds_one_firing(event, expected):
    run = run_of(SINE, event | {"at_start": True})
    assert (times(run), run.warnings) == (approx(expected), [])


def test_a_reset_at_the_start_can_set_off_another_event():
    dose = {"name": "dose", "every": "4", "at_start": True, "reset": "A = A + 10"}
    assert names(run_of("A' = -A; A(0) = 0", dose, {"name": "high", "when": "A > 5"}, t_end=1)) == ["dose", "high"]


@pytest.mark.parametrize(("when", "is_told"), [("t = 2", True), ("(t - 2)(t - 5)", True), ("sin(t - 2)", False)])
def test_an_event_on_the_start_time_gets_a_warning(when, is_told):
    warnings = run_of("x' = 1; x(2) = 0", {"when": when}).warnings
    assert ["at_start" in each for each in warnings] == [True] * is_told


def test_a_timetable_of_switches_watches_only_the_next(monkeypatch):
    watched, lay_out = [], scan.Scans.__init__
    monkeypatch.setattr(scan.Scans, "__init__", lambda *all: watched.extend(all[2]) or lay_out(*all))
    entries = [k / 10 for k in range(100)] + [5, 5 + 1e-13]
    run = run_of(f"x' = {' + '.join(f'step({k + 1}t - {k + 1}*{a})' for k, a in enumerate(entries))}; x(0) = 0")
    assert run.end_state["x"] == approx(sum(10 - a for a in entries))
    assert 0 < len(watched) < 3 * len(entries)
