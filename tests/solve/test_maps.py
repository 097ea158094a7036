import math

import numpy as np
import pytest
from helpers import model_of, run_of, times
from pytest import approx

from odegui import Outcome, Problem, equilibria, linearize, lti, sweep

LOGISTIC = "x[n+1] = r x[n](1 - x[n]); x[0] = 0.2; r = 3.9"
HENON = "x[n+1] = 1 - a x[n]^2 + y[n]; y[n+1] = b x[n]; x[0] = 0; y[0] = 0; a = 1.4; b = 0.3"


def logistic(r, x, count):
    values = [x]
    for _ in range(count):
        values.append(r * values[-1] * (1 - values[-1]))
    return values


def test_a_chaotic_map_has_the_very_numbers_of_a_plain_loop():
    run = run_of(LOGISTIC, t_end=3000)
    assert run.sample(run.t)["x"].tolist() == logistic(3.9, 0.2, 3000)
    assert run.sample([1.9])["x"] == run.sample([1])["x"]


@pytest.mark.parametrize(
    ("equations", "name", "values"),
    [
        ("F[n+2] = F[n+1] + F[n]; F[0] = 0; F[1] = 1", "F", [0, 1, 1, 2, 3, 5]),
        ("F[k] = F[k-1] + F[k-2]; F[0] = 0; F[1] = 1", "F", [0, 1, 1, 2, 3, 5]),
        ("x[n] = n x[n-1]; x[0] = 1", "x", [1, 1, 2, 6, 24]),
        ("x[t+1] = x[t] + u; u = 2 t; x(0) = 1", "x", [1, 1, 3, 7]),
        ("x[n] = x[n-1] + u; u = 2 n; x[0] = 1", "x", [1, 3, 7, 13]),
        ("x[n+1] = 3; x[1] = 7", "x", [7, 3, 3]),
        ("p[n+1] = p[n] + 1; q[n+1] = mod(q[n] + p[n+1], 4); p[0] = 0; q[0] = 0", "q", [0, 1, 3, 2, 2]),
        ("2 x[n+1] - x[n] = x[0]; x[0] = 4; gain[n] = x[n+1]/x[n]", "gain", [1, 1]),
        ("v[n+1] = [0, 2; 1, 0] v[n]; v[0] = [1, 0]", "v[1]", [1, 0, 2, 0, 4]),
        ("x[i, n+1] = i x[i, n] for i in 1..3; x[i, 0] = 1 for i in 1..3", "x[3]", [1, 3, 9]),
        ("x[n+1] = if(mod(x[n], 2) > 0, 3 x[n] + 1, x[n]/2); x[0] = 3", "x", [3, 10, 5, 16, 8]),
    ],
)
def test_maps_as_textbooks_write_them(equations, name, values):
    run = run_of(equations)
    assert run.sample(run.t[: len(values)])[name].tolist() == values


@pytest.mark.parametrize(
    ("equations", "words"),
    [
        ("x[n+1] = x[n]/2", r"x\[0\] is missing"),
        ("x[n+1] = x[n] + x[n-1]; x[0] = 1", r"x\[1\] is missing"),
        ("x[n+1] = x[n] + y; y' = 1; x[0] = 1; y(0) = 0", "no rates"),
        ("x[n+1] = x[2 n]; x[0] = 1", "with its step"),
        ("x' = 1; x(0) = 0; y = x(t + 1)", "A map is written"),
    ],
)
def test_a_slip_in_a_map_is_named(equations, words):
    with pytest.raises(Problem, match=words):
        model_of(equations)


def test_events_mark_steps_and_stop_the_run():
    run = run_of("x[n+1] = 2 x[n]; x[0] = 1", {"when": "x[n] > 100", "stop": True}, {"name": "tick", "every": 3})
    assert (run.outcome, run.t_end, run.end_state, times(run, "tick")) == (Outcome.EVENT, 7, {"x": 128}, [3, 6])


def test_a_change_acts_on_the_next_step():
    run = run_of("x[n+1] = a x[n]; x[0] = 1; a = 2", changes=[{"t": 2, "set": {"a": 3}}, {"t": 4, "set": {"x": 1}}])
    assert run.sample(range(7))["x"].tolist() == [1, 2, 4, 12, 36, 3, 9]


def test_a_map_that_blows_up_or_runs_out_of_digits_says_so():
    assert "blows up" in run_of(LOGISTIC, values={"r": 4.5, "x": 0.5}).message
    assert "unstable fixed point" in run_of("x[n+1] = mod(2 x[n], 1); x[0] = 0.1", t_end=80).warnings[0]


@pytest.mark.parametrize("unit", [1e-9, 1, 1e12])
@pytest.mark.one_in(3)
def test_fixed_points_and_their_flip_in_any_unit(unit):
    model = model_of(f"x[n+1] = r x[n] (1 - x[n]/{unit}); x[0] = {0.2 * unit}; r = 3.2")
    found = equilibria(model, within={"x": (-0.1 * unit, unit)}, vary={"r": (0.5, 3.5)})
    assert [(it.eigenvalues, it.stability) for it in found.equilibria] == [
        (approx([3.2]), "unstable"),
        (approx([-1.2]), "unstable"),
    ]
    assert [(it.kind, it.value) for it in found.bifurcations] == [("branch", approx(1)), ("flip", approx(3))]


def test_the_bifurcations_of_two_states():
    found = equilibria(model_of(HENON), within={"x": (-9, 9), "y": (-3, 3)}, vary={"a": (-0.2, 1)})
    kinds = [(it.kind, it.value) for it in found.bifurcations]
    assert kinds == [("fold", approx(-(0.7**2) / 4)), ("flip", approx(3 * 0.7**2 / 4))]
    delayed = model_of("x[n+1] = r x[n] (1 - x[n-1]); x[0] = 0.1; x[1] = 0.1; r = 1.8")
    found = equilibria(delayed, within={"x": (0.1, 1), "x'": (0.1, 1)}, vary={"r": (1.5, 2.5)})
    assert [(it.kind, it.value) for it in found.bifurcations] == [("torus", approx(2))]
    assert (found.equilibria[0].kind, found.equilibria[0].stability) == ("spiral", "stable")


@pytest.mark.parametrize(("slope", "stability"), [(0.5, "stable"), (1.5, "unstable")])
def test_a_fixed_point_on_a_corner(slope, stability):
    [found] = equilibria(model_of(f"x[n+1] = {slope} abs(x[n]); x[0] = 0.1"), within={"x": (-1, 1)}).equilibria
    assert found.stability == stability


def test_exponents_agree_with_exact_and_published_ones():
    of_logistic = sweep(model_of(LOGISTIC), "r", [2.5, 3.2, 4], "lyapunov")
    assert of_logistic == approx([math.log(0.5), math.log(abs(4 + 2 * 3.2 - 3.2**2)) / 2, math.log(2)], rel=2e-3)
    assert sweep(model_of(HENON), "a", [1.4], "lyapunov") == approx([0.41922], rel=0.02)  # Sprott, 2003.
    assert sweep(model_of("x[n+1] = x[n] + v[n]; v[n+1] = v[n]; x[0] = 0; v[0] = 1"), "v", [1], "lyapunov") == [0]


@pytest.mark.parametrize("measure", ["final", "max", "min", "mean", "steps"])
@pytest.mark.parametrize("count", [3, 20])
def test_sweeps_of_a_map_one_by_one_and_at_once(measure, count):
    rates = np.linspace(2.9, 3.9, count).tolist()
    take = {"final": lambda x: x[-1], "max": max, "min": min, "mean": np.mean, "steps": list}[measure]
    results = sweep(model_of(LOGISTIC), "r", rates, f"{measure}:x", skip=20)
    assert results == [approx(take(logistic(r, 0.2, 50)[20:]), rel=1e-14) for r in rates]


def test_the_period_doubles():
    assert sweep(model_of(LOGISTIC), "r", [2.8, 3.2, 3.5, 3.83, 3.9], "period:x", t_end=2000) == [1, 2, 4, 3, None]


@pytest.mark.parametrize(
    ("equations", "kind"),
    [
        (LOGISTIC, "a map"),
        ("x' = -r x(t - 1); x(0) = 1; r = 1", "delay"),
        ("x' = r noise(t); x(0) = 1; r = 1", "noise"),
    ],
)
def test_tools_for_ordinary_equations_say_that_they_do_not_apply(equations, kind):
    model = model_of(equations)
    tools = [lambda: linearize(model), lambda: lti(model, input="r", output="x")]
    if kind != "a map":
        tools += [lambda: equilibria(model), lambda: sweep(model, "r", [1], "lyapunov")]
    for tool in tools[:1] + tools[1 + (kind == "delay") :]:
        with pytest.raises(Problem, match=f"does not apply to .*{kind}"):
            tool()


@pytest.mark.parametrize("unit", [1e-9, 1, 3e7])
def test_on_the_top_of_the_hill_rounding_gives_no_exponent(unit):
    model = model_of(f"x[n+1] = r x[n](1 - x[n]/{unit}); x[0] = {0.2 * unit}; r = 2")
    flat, also_flat, *beside = sweep(model, "r", [2, 1 + math.sqrt(5), 2 + 1e-6, 2 - 1e-10], "lyapunov")
    assert flat is None
    assert also_flat is None
    assert beside == approx([math.log(1e-6), math.log(1e-10)], rel=1e-5)
