"""Verlet's method, and each method's region of stability against what it really does."""

import numpy as np
import pytest
from helpers import run_of
from pytest import approx

from odegui.tools.accuracy.stability import edge_of, factor_of, steps_in_the_plane


def test_verlets_method_is_the_textbooks():
    x, v, h = 2.0, 0.3, 0.25
    for _ in range(40):
        v -= h / 2 * np.sin(x)
        x += h * v
        v -= h / 2 * np.sin(x)
    run = run_of("x'' = -sin(x); x(0) = 2; x'(0) = 0.3", method="Verlet", step=h)
    assert list(run.end_state.values()) == approx([x, v], rel=1e-12)


def test_verlets_method_keeps_its_order_with_friction_and_a_drive():
    law = "x'' = cos(t) - x - 0.7 x'; z' = x - z; x(0) = 1; x'(0) = 0; z(0) = 0"
    exact = np.array(list(run_of(law).end_state.values()))
    coarse, fine = (list(run_of(law, method="Verlet", step=h).end_state.values()) - exact for h in (0.02, 0.01))
    assert coarse / fine == approx([4, 4, 4], rel=0.05)


@pytest.mark.parametrize("method", ["Euler", "BackwardEuler", "Heun", "RK4", "RK23", "RK45", "DOP853", "Radau"])
def test_the_factor_is_what_one_step_does(method):
    run = run_of("x' = -0.3 x - 2 y; y' = 2 x - 0.3 y; x(0) = 1; y(0) = 0", method=method, rtol=1e-2)
    (above, below), h = factor_of(method), run.motion.lengths[3]
    before, after = (complex(*run.motion.states(run.motion.ends[[n]])[:, 0]) for n in (2, 3))
    assert after / before == approx(above(h * (-0.3 + 2j)) / below(h * (-0.3 + 2j)), rel=1e-9)
    edge = edge_of(method)[np.isfinite(edge_of(method))]
    assert np.abs(above(edge) / below(edge)) == approx(1, rel=1e-6)


@pytest.mark.parametrize(("method", "limit"), [("Verlet", 2), ("SymplecticEuler", 2), ("RK4", 8**0.5)])
@pytest.mark.parametrize("share", [0.98, 1.02])
@pytest.mark.parametrize("speed", [1e-4, 1e5])
def test_a_swing_grows_just_where_it_lies_outside(method, limit, share, speed):
    h = share * limit / speed
    run = run_of(f"x'' = -{speed**2} x; x(0) = 1; x'(0) = 0", method=method, step=h, t_end=60 * h)
    assert (steps_in_the_plane(run, method).first_outside is not None) == (share > 1) == (abs(run.end_state["x"]) > 10)
