"""Potentials, turning points and conserved quantities, against closed forms in random units."""

import math
import random

import numpy as np
import pytest
from helpers import run_of
from pytest import approx

from odegui import Problem
from odegui.measures.conserved import conserved_in, start_keeping
from odegui.measures.well import possible_wells, well_of

STAR = """x' = px; y' = py; px' = -dH/dx; py' = -dH/dy; H = (px^2 + py^2 + x^2 + y^2)/2 + x^2 y - y^3/3; R = x^2 + y^2
x(0) = 0; y(0) = 0.1; px(0) = 0.4; py(0) = 0"""


@pytest.mark.parametrize("seed", range(8))
def test_a_quartic_well_has_the_energy_and_the_turning_points_of_the_closed_form(seed):
    draw = random.Random(seed)
    length, time, mass = (10 ** draw.uniform(-6, 6) for _ in range(3))
    x, v, k = draw.uniform(-1, 1) * length, draw.uniform(0.2, 1) * length / time, mass / (length * time) ** 2
    law = f"m x'' = -dV/dx; V = k x^4; m = {mass!r}; k = {k!r}; x(0) = {x!r}; x'(0) = {v!r}"
    well, energy = well_of(run_of(law, t_end=20 * time), "V", "x", None), mass * v**2 / 2 + k * x**4
    assert well.energies / energy == approx(1, rel=1e-5)
    assert np.divide(well.turning_points, (energy / k) ** 0.25) == approx([-1, 1], rel=1e-5)
    assert well.heights / energy == approx(k * well.places**4 / energy)


def test_with_friction_the_energy_falls_and_nothing_turns_at_one_place():
    run = run_of("2 x'' = -dV/dx - 0.3 x'; V = 3 x^2; x(0) = 1; x'(0) = 0")
    well = well_of(run, "V", "x", None)
    assert well.energies == approx(run.curves["x'"] ** 2 + run.curves["V"])
    assert well.turning_points == []


def test_a_pendulum_that_goes_over_the_top_has_no_turning_points():
    well = well_of(run_of("x'' = -sin(x); V = -cos(x); x(0) = 0; x'(0) = 2.5"), "V", "x", None)
    assert well.energies == approx(2.5**2 / 2 - 1)
    assert well.turning_points == []


def test_a_potential_of_another_motion_gets_no_energy():
    assert well_of(run_of("x'' = -x; V = x^4; x(0) = 1; x'(0) = 0"), "V", "x", None).energies is None


def test_only_a_formula_of_the_coordinate_can_be_a_potential():
    run = run_of("x'' = -x; E = x^2 + x'^2; K = x'^2; twice = 2 x; V = x^2/2; x(0) = 1; x'(0) = 0")
    assert possible_wells(run.model, "x") == ["V", "twice"]
    with pytest.raises(Problem, match="depends on more than x"):
        well_of(run, "K", "x", None)


def test_another_start_keeps_the_energy_and_stays_on_the_section():
    run = run_of(STAR, t_end=30)
    assert conserved_in(run) == ["H"]
    energy = (0.4**2 + 0.1**2) / 2 - 0.1**3 / 3
    px = math.sqrt(2 * energy - 0.05**2 - 0.2**2 + 2 * 0.2**3 / 3)
    assert start_keeping(run, "H", {"y": 0.2, "py": 0.05}) == approx({"x": 0, "y": 0.2, "px": px, "py": 0.05})
    assert start_keeping(run, "H", {"y": 0.2, "py": 0.5}) is None
