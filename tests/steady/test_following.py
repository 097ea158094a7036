"""What keeps the search for equilibria quick in a drag must not change what it finds."""

import math

import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import simulate
from odegui.steady import search
from odegui.steady.newton import inverses

HOOP = "x'' = sin(x) (w^2 cos(x) - 1) - b x'; x(0) = 0.5; x'(0) = 0; w = 1; b = 0.1"
RANGES = {"x": (-2.0, 2.0), "x'": (-1.0, 1.0)}


def dragged(equations, *settings):
    model, found = model_of(equations), None
    for values in settings:
        found = search.find_equilibria(simulate(model, values, t_end=1), RANGES, lambda: None, True, earlier=found)
        yield found.equilibria


def test_a_drag_of_the_damping_seeks_the_places_once_and_judges_them_anew(monkeypatch):
    dampings, searches, find_roots = (0.5, -0.3, 3.0), [], search.find_roots
    monkeypatch.setattr(search, "find_roots", lambda *given: searches.append(given) or find_roots(*given))
    for b, [found] in zip(dampings, dragged(HOOP, *({"w": 0.6, "b": b} for b in dampings)), strict=True):
        assert np.sort_complex(found.eigenvalues) == approx(np.sort_complex(np.roots([1, b, 0.64])))
        assert found.stability == ("stable" if b > 0 else "unstable")
    assert len(searches) == 1


def test_a_drag_meets_a_pair_as_soon_as_it_is_born():
    rates = 0.9, 0.999, 1.001, 1.5, 0.999
    for w, found in zip(rates, dragged(HOOP, *({"w": w} for w in rates)), strict=True):
        aside = [math.acos(1 / w**2)] if w > 1 else []
        assert [each.state["x"] for each in found] == approx([*(-x for x in aside), 0, *aside])


@pytest.mark.parametrize(
    ("damping", "counts"), [("x'/c", [3, 0, 3]), ("sqrt(c - 1) x'", [3, 0, 3]), ("sqrt(c + 0.5 - x) x'", [3, 2, 3])]
)
def test_a_damping_that_loses_its_value_takes_its_equilibria_with_it(damping, counts):
    equations = f"x'' = x - x^3 - {damping}; x(0) = -0.5; x'(0) = 0; c = 1"
    assert [len(found) for found in dragged(equations, {"c": 2}, {"c": 0}, {"c": 2})] == counts


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_inverses_in_any_units_are_those_of_numpy(size):
    random = np.random.default_rng(size)
    plain, (rows, widths) = random.normal(size=(50, size, size)), 10 ** random.uniform(-30, 30, (2, size))
    plain[::10, -1] = 2 * plain[::10, 0] if size > 1 else 0
    found, is_singular = inverses(plain * rows[:, None] / widths, widths)
    assert is_singular.tolist() == [place % 10 == 0 for place in range(50)]
    unscaled = found * rows / widths[:, None]
    np.testing.assert_allclose(unscaled[~is_singular], np.linalg.inv(plain[~is_singular]), rtol=1e-9)
    np.testing.assert_allclose((plain @ unscaled @ plain)[is_singular], plain[is_singular], atol=1e-9)


def test_a_leap_loses_none_of_the_eight_rests_of_three_species():
    rates = "x' = x (1.771 - x - 1.09 y - 1.52 z); y' = y (b - 0.2 x - y - 0.44 z); z' = z (1 - 2.33 x - 0.1 y - z)"
    model, found = model_of(f"{rates}; x(0) = 0.3; y(0) = 0.3; z(0) = 0.3; b = 1"), None
    for b in (0.623, 0.223):
        run = simulate(model, {"b": b}, t_end=0.1)
        found = search.find_equilibria(run, dict.fromkeys("xyz", (-0.5, 3)), lambda: None, True, earlier=found)
    assert len(found.equilibria) == 2**3  # Each species is there or not.


@pytest.mark.parametrize("seed", range(8))
def test_a_drag_in_leaps_finds_every_rest_of_two_species_in_any_units(seed):
    """With no predators the prey rests at 0 or r/c, and with them at d, if there is room for that."""
    random = np.random.default_rng(seed)
    size, speed = 10 ** random.uniform(-6, 6, 2)
    rates = f"x' = {speed} x (r - c x/{size} - y); y' = {speed} y (x/{size} - d)"
    model = model_of(f"{rates}; x(0) = {size}; y(0) = 0.5; r = 1; c = 1; d = 1")
    ranges, found = {"x": (-0.5 * size, 4 * size), "y": (-0.5, 3.0)}, None
    for r, c, d in random.uniform(0.2, 2, (12, 3)).tolist():
        run = simulate(model, {"r": r, "c": c, "d": d}, t_end=0.1 / speed)
        found = search.find_equilibria(run, ranges, lambda: None, True, earlier=found)
        places = sorted((x, y) for x, y in [(0, 0), (r / c, 0), (d, r - c * d)] if x < 4 and y > -0.5)
        assert len(found.equilibria) == len(places)
        for each, (x, y) in zip(found.equilibria, places, strict=True):
            assert [each.state["x"] / size, each.state["y"]] == approx([x, y], rel=1e-10, abs=1e-12)
            expected = np.roots([1, -(r - 2 * c * x - y + x - d), (r - 2 * c * x - y) * (x - d) + x * y])
            assert np.sort_complex(each.eigenvalues) / speed == approx(np.sort_complex(expected), rel=1e-9)
