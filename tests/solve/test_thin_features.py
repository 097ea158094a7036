"""Smooth hills and kicks are found however thin they are, and terms that are zero do not overflow."""

import math

import numpy as np
import pytest
from helpers import ADAPTIVE, run_of, times
from pytest import approx

from odegui import Outcome

KICKS = {
    "exp(-U^2)": math.sqrt(math.pi),
    "1/cosh(U)^2": 2,
    "1 - tanh(U)^2": 2,
    "tanh(U + 1) - tanh(U - 1)": 4,
    "1/(1 + U^4)": math.pi / math.sqrt(2),
    "(1 + U^2)^(-3)": 3 * math.pi / 8,
    "exp(-U^8)": 2 * math.gamma(9 / 8),
    "2^(-U^2)": math.sqrt(math.pi / math.log(2)),
    "1/(1 + exp(-U - 2)) - 1/(1 + exp(2 - U))": 4,
    "exp(U)/(1 + exp(U))^2": 1,
    "U^2 exp(-U^2)": math.sqrt(math.pi) / 2,
}
"""Each shape with its area."""


@pytest.mark.parametrize("shape", KICKS)
def test_a_kick_of_any_shape_width_and_scale_gives_its_impulse(shape):
    random = np.random.default_rng(list(KICKS).index(shape))
    equations = f"x' = size ({shape})/w; U = (t - at)/w; x(0) = size; size = 1; at = 1; w = 1"
    for _ in range(6):
        span, size = 10 ** random.uniform(-6, 6), 10 ** random.uniform(-9, 9)
        values = {"size": size, "at": span * random.uniform(0.1, 0.9), "w": span * 10 ** random.uniform(-7, -3)}
        run = run_of(equations, values=values, t_end=span)
        assert run.end_state["x"] / size == approx(1 + KICKS[shape], rel=1e-6), values


SWING = "y'' = -k^2 sin(y); y(0) = 1; y'(0) = 0; x(0) = 1; U = (t - at)/w; k = 1; size = 1; at = 1; w = 1"
FAINT_KICKS = {
    "x' = y' + size (sqrt((U + 1)^2 + 1e-4) - 2 sqrt(U^2 + 1e-4) + sqrt((U - 1)^2 + 1e-4))/w": 2,
    "x' = y' + size (((U + 1)^2 + 1e-4)^0.5 - 2 (U^2 + 1e-4)^0.5 + ((U - 1)^2 + 1e-4)^0.5)/w": 2,
    "x' = y' + size (log(U^8 + 1) - log(U^8 + 1e-8))/w": 1.8 * math.pi / math.sin(math.pi / 8),
    "x' = y' + p'; p' + U q' = size/w; q' - U p' = 0; p(0) = 1; q(0) = 1": math.pi,
}
"""Each with its area. The last comes from a mass matrix that is nearly singular."""


@pytest.mark.parametrize("kick", FAINT_KICKS)
def test_a_faint_kick_is_found_between_the_steps_of_a_swing(kick):
    random = np.random.default_rng(list(FAINT_KICKS).index(kick))
    for _ in range(12):
        size, width = 10 ** random.uniform(-5, -3), 10 ** random.uniform(-3, -2)
        values = {"k": 10 ** random.uniform(0, 1), "size": size, "at": random.uniform(2, 8), "w": width}
        end = run_of(f"{kick}; {SWING}", values=values, t_end=10).end_state
        assert (end["x"] - end["y"]) / size == approx(FAINT_KICKS[kick], rel=0.01), values


@pytest.mark.parametrize(
    ("rate", "is_mild"),
    [
        ("x^3 - a sin(x - t)/a^2.5", True),
        ("abs(x) cos(t)^7", True),
        ("cos(t)^5 sin(t)^4", False),
        ("(cos(t)^3)^3", False),
        ("1/(1 + x^2)", False),
        ("sqrt(1 + x^2)", False),
        ("tan(x)", False),
        ("p'; 2 p' + cos(x) q' = 1; cos(x) p' + q' = 0; p(0) = 0; q(0) = 0", True),
        ("p'; p' + x^2 q' = 1; q' - x^2 p' = 0; p(0) = 0; q(0) = 0", False),
    ],
)
def test_only_low_polynomials_in_states_and_waves_are_spared_the_check_for_pulses(rate, is_mild):
    assert run_of(f"x' = {rate}; x(0) = 0.1; a = 2", t_end=0.1).system.is_mild == is_mild


@pytest.mark.parametrize("method", ADAPTIVE)
@pytest.mark.parametrize("hill", ["10 exp(-(s/0.001)^2)", "4/cosh(s/0.002)^2", "3/(1 + (s/0.001)^6)"])
def test_a_particle_turns_back_at_a_thin_hill_that_is_too_high(hill, method):
    run = run_of(f"U(s) = {hill}; x'' = -U'(x); x(0) = -5.3; x'(0) = 1", method=method, rtol=1e-7, t_end=5.5)
    assert run.outcome is Outcome.FINISHED
    assert run.end_state["x'"] == approx(-1, abs=1e-3)


@pytest.mark.parametrize("method", ["DOP853", "RK45", "LSODA"])
@pytest.mark.parametrize("at", [5, 5.1, 5.2, 5.887603])
@pytest.mark.one_in(4)
def test_a_kick_whose_formula_rounds_badly_gives_its_impulse(at, method):
    run = run_of(f"x' = exp(16 (cos((t - {at})/4) - 1)/w^2)/w; x(0) = 0; w = 1e-5", method=method)
    assert run.end_state["x"] == approx(math.sqrt(2 * math.pi), rel=2e-4)


def test_a_particle_that_starts_on_a_thin_hill_gains_its_height():
    run = run_of("U(s) = 4 exp(-((s - 3)/1e-5)^2); x'' = -U'(x); x(0) = 3; x'(0) = 1")
    assert run.end_state["x'"] == approx(3, rel=1e-5)


@pytest.mark.parametrize(
    ("train", "area"),
    [
        ("exp(-(sin(pi (t - 0.4))/0.001)^2)", 0.001 / math.sqrt(math.pi)),
        ("sin(pi (t + 0.1))^100000", math.exp(math.lgamma(50000.5) - math.lgamma(50001)) / math.sqrt(math.pi)),
    ],
)
def test_no_kick_of_a_long_train_is_lost(train, area):
    assert run_of(f"x' = {train}; x(0) = 0", t_end=300).end_state["x"] == approx(300 * area, rel=1e-5)


@pytest.mark.parametrize("method", ["DOP853", "Radau", "RK4"])
@pytest.mark.parametrize(
    ("needle", "half_width"),
    [("exp(-U^2)", math.sqrt(math.log(2))), ("1/(1 + U^8)", 1), ("1/cosh(U)", math.acosh(2))],
)
def test_an_event_finds_a_needle(needle, half_width, method):
    run = run_of("x' = 1; x(0) = 0; U = (x - 6.123)/1e-6", {"when": f"{needle} = 0.5"}, method=method)
    assert times(run) == approx(6.123 + 1e-6 * half_width * np.array([-1, 1]), abs=1e-11)


@pytest.mark.parametrize(
    ("term", "far_left", "far_right"),
    [
        ("sinh(U)/cosh(U)^3", 0, 0),
        ("exp(U)/(1 + exp(U))", 0, 1),
        ("log(1 + exp(U))", 0, 5000),
        ("log(cosh(U))", 5000 - math.log(2), 5000 - math.log(2)),
        ("exp(U)/exp(U - 1)", math.e, math.e),
        ("V'(U)", 0, 0),
    ],
)
def test_a_term_has_its_value_where_its_parts_overflow(term, far_left, far_right):
    run = run_of(f"V(s) = 1/(1 + exp(s)); U = 1000 (t - 5); y = {term}; x' = y; x(0) = 1")
    assert run.outcome is Outcome.FINISHED
    assert run.sample([0, 10])["y"] == approx([far_left, far_right], abs=1e-9)


POLES = {
    "log(abs(U))": lambda u: u * math.log(u) - u,
    "log(U^2)": lambda u: 2 * (u * math.log(u) - u),
    "1/sqrt(abs(U))": lambda u: 2 * math.sqrt(u),
    "abs(U)^(-0.2)": lambda u: u**0.8 / 0.8,
}
"""Each with its integral from 0."""


@pytest.mark.parametrize("clock", ["t", "y"])
@pytest.mark.parametrize("pole", POLES)
def test_the_rounding_beside_a_weak_pole_excuses_no_error_after_it(pole, clock):
    random = np.random.default_rng(list(POLES).index(pole))
    equations = f"x' = size ({pole})/span; U = ({clock} - at)/span; y' = 1; x(0) = 0; y(0) = 0"
    for _ in range(4):
        span, size, share = 10 ** random.uniform(-4, 4), 10 ** random.uniform(-6, 6), random.uniform(0.2, 0.8)
        values = {"size": size, "span": span, "at": share * span}
        run = run_of(f"{equations}; size = 1; span = 1; at = 1", values=values, t_end=span)
        if run.outcome is Outcome.FAILED and "log" not in pole:  # A step may land on a division by zero.
            assert run.t_end == approx(share * span, rel=1e-6), values
        else:
            assert run.end_state["x"] / size == approx(POLES[pole](share) + POLES[pole](1 - share), rel=1e-5), values


def test_a_root_that_reaches_zero_is_no_thin_feature():
    equations = "x'' = -2 sign(x) sqrt(abs(x)) - sign(x') abs(x')^(2/3); x(0) = 1; x'(0) = 0"
    assert run_of(equations, method="Radau", t_end=5).end_state["x"] == approx(-0.01043, abs=1e-6)
