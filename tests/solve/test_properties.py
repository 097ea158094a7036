import math

import numpy as np
import pytest
from helpers import ADAPTIVE, BOUNCE, FIXED, run_of, times
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.integrate import solve_ivp

from odegui import Outcome

methods = st.sampled_from(ADAPTIVE + FIXED)
starts = st.sampled_from([0, 1, -50, 1e4])
PENDULUM = "x'' = -sin(x); x(0) = 2; x'(0) = 0"


def powers_of_ten(low, high):
    return st.floats(low, high).map(lambda power: 10**power)


@given(st.sets(st.integers(1, 999), min_size=1, max_size=7), powers_of_ten(-4, 4), starts, methods)
def test_every_root_of_a_polynomial_is_found(thousandths, span, start, method):
    roots = [k / 1000 for k in sorted(thousandths)]
    when = " ".join(f"(x - {root})" for root in roots)
    step = span / 3 if method in FIXED else None
    run = run_of(f"x' = 1/{span}; x({start}) = 0", {"when": when}, method=method, step=step, t_end=start + span)
    assert [(t - start) / span for t in times(run)] == approx(roots, abs=1e-6)


@given(
    powers_of_ten(-2, 3), st.floats(0, 0.85), powers_of_ten(-2, 2), st.sampled_from([0, 1, -30, 1e3]), starts, methods
)
def test_no_ball_sinks(g, e, height, floor, start, method):
    fall = math.sqrt(2 * height / g)
    rest = fall * (1 + e) / (1 - e)
    run = run_of(
        f"y'' = -{g}; y({start}) = {floor + height}; y'({start}) = 0",
        BOUNCE | {"when": f"y = {floor}", "reset": f"y' = -{e} y'"},
        method=method,
        step=fall / 30 if method in FIXED else None,
        t_end=start + 1.5 * rest,
    )
    lowest = run.sample(np.append(run.plot_times, np.linspace(start, run.t_end, 2000)))["y"].min()
    assert lowest > floor - 1e-9 * (height + abs(floor))
    if "Euler" not in method:  # whose own error feeds or drains the bounces
        assert run.outcome is Outcome.ZENO
        assert run.t_end - start == approx(rest, rel=0.05 if method in ("BDF", "LSODA") else 1e-3)


@given(st.floats(0.05, 0.95), st.sampled_from(["x = {}", "abs(x) > {}", "sin(9t) = {}/2", "mod(x, 1) = {}"]), methods)
def test_markers_leave_the_steps_as_they_were(level, when, method):
    options = {"method": method, "rtol": 1e-6, "t_end": 6}
    plain = run_of(PENDULUM, **options)
    marked = run_of(PENDULUM, {"when": when.format(f"({level})")}, {"every": "0.7"}, **options)
    assert {event.name for event in marked.events} == {"event 1", "event 2"}
    assert np.array_equal(marked.motion.ends, plain.motion.ends)
    assert marked.end_state == plain.end_state


@pytest.mark.parametrize(
    ("method", "order", "step"),
    [("Euler", 1, 0.01), ("SymplecticEuler", 1, 0.01), ("RK4", 4, 0.1), ("RK23", 3, 0.05), ("RK45", 5, 0.1),
     ("DOP853", 8, 0.6), ("Radau", 5, 0.2)],
)  # fmt: skip
def test_order_of_convergence(method, order, step):
    def error(h):
        size = {"step": h} if method in FIXED else {"max_step": h, "rtol": 0.1, "atol": 0.1}
        state = run_of("x'' = -x; x(0) = 1; x'(0) = 0", method=method, t_end=30, **size).end_state
        return math.hypot(state["x"] - math.cos(30), state["x'"] + math.sin(30))

    assert math.log2(error(step) / error(step / 2)) == approx(order, abs=0.25)


@pytest.mark.parametrize("method", ["BDF", "LSODA"])
def test_methods_of_varying_order_converge_with_their_tolerance(method):
    for rtol in (1e-4, 1e-7, 1e-10):
        run = run_of("x'' = -x; x(0) = 1; x'(0) = 0", method=method, rtol=rtol, atol=rtol)
        assert run.end_state["x"] == approx(math.cos(10), abs=500 * rtol)


@pytest.mark.parametrize("method", ADAPTIVE)
def test_steps_and_dense_output_are_scipys(method):
    def jacobian(t, x):
        return [[0, 1], [-math.cos(x[0]), 0]]

    options = {"method": method, "rtol": 1e-6, "atol": 1e-9}
    stiff = {"jac": jacobian} if method in ("Radau", "BDF", "LSODA") else {}
    run = run_of(PENDULUM, **options)
    options |= stiff | {"first_step": run.motion.lengths[1]}
    peer = solve_ivp(lambda t, x: [x[1], -math.sin(x[0])], (0, 10), [2, 0], dense_output=True, **options)
    assert run.motion.ends == approx(peer.t, rel=1e-5)
    between = np.linspace(0, 10, 301)
    assert run.sample(between)["x"] == approx(peer.sol(between)[0], abs=1e-5 if method == "LSODA" else 1e-9)


@pytest.mark.parametrize("equations", ["x'' = -x; x(0) = 1; v = x'; x'(0) = 0", "v' = -x; x' = v; v(0) = 0; x(0) = 1"])
def test_symplectic_euler_keeps_its_own_energy_exactly(equations):
    end = run_of(equations, method="SymplecticEuler", step=0.1, t_end=100).sample([100])
    assert end["x"] ** 2 + end["v"] ** 2 - 0.1 * end["x"] * end["v"] == approx(1, abs=1e-11)
