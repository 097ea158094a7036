"""Equilibria and bifurcations against closed forms and SciPy, with units, origins and ranges drawn at random."""

import numpy as np
import pytest
from helpers import model_of
from pytest import approx
from textbook_equilibria import PROBLEMS, Restated

from odegui import equilibria
from odegui.steady import branches, search


def restated(name, seed):
    return Restated.at_random(PROBLEMS[name], np.random.default_rng([seed, *name.encode()]))


@pytest.fixture
def as_in_the_window(monkeypatch):
    """Its searches have fewer starts, so what passes here passes for the command too."""
    monkeypatch.setattr(search, "_THOROUGH", search._QUICK)
    monkeypatch.setattr(branches, "_THOROUGH", branches._QUICK)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.one_in(4)
def test_equilibria_and_their_kinds(name, seed):
    expected = [(approx(place, rel=1e-7, abs=1e-11), words) for place, words in PROBLEMS[name].rests]
    assert restated(name, seed).rests() == expected


@pytest.mark.usefixtures("as_in_the_window")
@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.one_in(4)
def test_bifurcations(name):
    expected = [(kind, approx(value, rel=1e-6, abs=1e-9)) for kind, value in PROBLEMS[name].bifurcations]
    assert restated(name, 0).bifurcations() == expected


@pytest.mark.parametrize("seed", range(12))
def test_eigenvalues_that_lie_many_decades_apart(seed):
    """The equation of third order whose roots they are."""
    random = np.random.default_rng(seed)
    sizes = 10 ** (random.uniform(-2, 2, 3) + np.array([-9, 0, 9]))
    roots = random.choice([-1, -1, 1], 3) * sizes + 0j
    if seed % 2:
        roots[:2] = sizes[0] * (random.choice([-1e-3, 1e-3]) + np.array([-1j, 1j]))
    _, a, b, c = np.poly(roots).real.tolist()
    equations = f"x''' = -({a}) x'' - ({b}) x' - ({c}) x; x(0) = 0; x'(0) = 0; x''(0) = 0"
    [only] = equilibria(model_of(equations, rest="t_end = 1e-12")).equilibria
    assert only.eigenvalues == approx(np.sort(roots), rel=1e-6, abs=0)


@pytest.mark.parametrize("seed", range(8))
def test_roots_at_any_distances_alternate(seed):
    random = np.random.default_rng(seed)
    roots = np.sort(random.choice([-1, 1], 5) * 10 ** random.uniform(-7, 7, 5))
    rate = " * ".join(f"({root} - x)" for root in roots.tolist())
    found = equilibria(model_of(f"x' = {rate}; x(0) = 1", rest="t_end = 1e-40"), within={"x": (-1e8, 1e8)}).equilibria
    assert [each.state["x"] for each in found] == approx(roots, rel=1e-12, abs=0)
    assert [each.stability for each in found] == ["stable", "unstable", "stable", "unstable", "stable"]


@pytest.mark.parametrize("seed", range(6))
def test_rival_species_have_an_equilibrium_for_each_set_of_survivors(seed):
    random = np.random.default_rng(seed)
    rivalry, units, names = random.uniform(0.2, 2, (3, 3)), 10 ** random.uniform(-9, 9, 3), "xyz"
    expected = [np.zeros(3)]
    for alive in ([0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]):
        expected.append(np.zeros(3))
        expected[-1][alive] = np.linalg.solve(rivalry[np.ix_(alive, alive)], np.ones(len(alive)))
    lines = [
        f"{name}' = {name} (1 - " + " - ".join(f"{a} {x}" for a, x in zip(row / units, names, strict=True)) + ")"
        for name, row in zip(names, rivalry, strict=True)
    ]
    lines += [f"{name}(0) = {unit}" for name, unit in zip(names, units, strict=True)]
    within = {name: (-1e4 * unit, 1e4 * unit) for name, unit in zip(names, units, strict=True)}
    found = equilibria(model_of("\n".join(lines)), within=within).equilibria
    assert np.array([list(each.state.values()) for each in found]) / units == approx(
        np.array(sorted(map(tuple, expected)))
    )


@pytest.mark.parametrize(("onset", "turning"), [(1e-3, 1e3), (2e-3, 1e3), (1e-6, 1), (0.3, 1e6), (7e2, 1e8)])
@pytest.mark.one_in(4)
def test_a_hopf_point_is_found_however_fast_its_pair_turns(onset, turning):
    rates = f"x' = (m - {onset}) x - {turning} y - x (x^2 + y^2); y' = {turning} x + (m - {onset}) y - y (x^2 + y^2)"
    model = model_of(f"{rates}; x(0) = 0.01; y(0) = 0; m = 0", rest=f"t_end = {10 / turning}")
    found = equilibria(model, vary={"m": (0, 10 * onset)})
    assert [(each.kind, each.value) for each in found.bifurcations] == [("hopf", approx(onset, rel=1e-6))]
    assert found.warnings == []
