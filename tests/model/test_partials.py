import math

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx

from odegui import Problem
from odegui.editing.names import renamed_text
from odegui.model.typeset.sheet import sheet

X, Y, K, T = 0.7, -1.3, 2.5, 0.4
GIVEN = f"x' = 0 x; y' = 0 y; x({T}) = {X}; y({T}) = {Y}; k = {K}; r = sqrt(x^2 + y^2); V = k x^3 sin(y) + t^2/r"
R = math.hypot(X, Y)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("∂V/∂x", 3 * K * X**2 * math.sin(Y) - T**2 * X / R**3),
        ("dV/dy", K * X**3 * math.cos(Y) - T**2 * Y / R**3),
        ("∂V/∂k", X**3 * math.sin(Y)),
        ("dV/dk", X**3 * math.sin(Y)),
        ("∂V/∂t", 2 * T / R),
        ("∂²r/∂x²", Y**2 / R**3),
        ("∂^2 r/(∂x ∂y)", -X * Y / R**3),
        ("2 ∂/∂x (x^2 y)", 4 * X * Y),
        ("∂(k^2 r)/∂k/2", K * R),
    ],
)
def test_a_partial_derivative_looks_through_definitions(typed, value):
    assert run_of(f"{GIVEN}; c = {typed}").sample([T])["c"] == approx([value], rel=1e-13)


def test_hamilton_lagrange_and_a_gradient_give_the_same_orbit():
    starts = "x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 1.2"
    by_hand = run_of(f"x'' = -x/(x^2 + y^2)^1.5; y'' = -y/(x^2 + y^2)^1.5; {starts}").end_state
    hamilton = run_of("H = p·p/2 - 1/|q|; q' = ∂H/∂p; p' = -dH/dq; q(0) = [1, 0]; p(0) = [0, 1.2]").end_state
    lagrange = run_of(f"L = (x'^2 + y'^2)/2 + 1/hypot(x, y); d/dt(∂L/∂x') = ∂L/∂x; (∂L/∂y')' = ∂L/∂y; {starts}")
    assert list(hamilton.values()) == approx(list(by_hand.values()), abs=1e-7)
    assert lagrange.end_state == approx(by_hand, abs=1e-7)


def test_seeded_polynomials_agree_with_numpy_at_any_scale():
    rng = np.random.default_rng(33)
    for scale in (1e-12, 1, 1e9):
        c, (x, y) = rng.normal(size=(3, 4)), (scale * rng.normal(size=2)).tolist()
        terms = " + ".join(f"({c.item(i, j)!r}) x^{i} y^{j}" for i, j in np.ndindex(c.shape))
        run = run_of(f"x' = 0 x; y' = 0 y; x(0) = {x!r}; y(0) = {y!r}; P = {terms}; c = ∂³P/∂x∂y²")
        slopes = np.polynomial.polynomial.polyder(np.polynomial.polynomial.polyder(c, 1, axis=0), 2, axis=1)
        assert run.sample([0])["c"] == approx([np.polynomial.polynomial.polyval2d(x, y, slopes)], rel=1e-12)


def test_a_quotient_of_two_names_stays_one():
    assert run_of("x' = 0 x; x(0) = 1; H = x^2; dH = 6; dx = 2; c = dH/dx").sample([0])["c"] == approx([3])


@pytest.mark.parametrize(
    ("typed", "words"),
    [("∂V/∂r", "r is none"), ("∂x/∂k", "x is a state"), ("∂W/∂x", "W is not defined"), ("∂²V/∂x", "as in ∂H/∂p")],
)
def test_what_has_no_partial_derivative_is_refused(typed, words):
    with pytest.raises(Problem, match=words):
        model_of(f"{GIVEN}; c = {typed}")


def test_it_is_typeset_as_a_fraction_and_follows_a_new_name():
    text = "H = p^2/2; q' = dH/dp; p' = -∂²H/∂q²; q(0) = 0; p(0) = 1"
    assert "<mfrac><mrow><mi>∂</mi><mi>H</mi>" in "".join(sheet(model_of(text), None)[0].lines[0])
    assert renamed_text(text, {"H": "E", "p": "u"}) == text.replace("H", "E").replace("p", "u")
