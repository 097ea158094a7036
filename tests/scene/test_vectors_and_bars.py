import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import Problem, load, simulate
from odegui.scene.bars import Bars
from odegui.scene.staging import Staging

CRAFT = 1000 * 384_400e3 * (2 * np.pi / (27.3217 * 86_400)) ** 2
"""The newtons that give 1,000 kg the orbit's unit of acceleration."""


def staging_of(model, scene=0, values=None):
    return Staging(model.scenes[scene], simulate(model, values))


def scene_with(shape):
    return model_of("x' = 1; x(0) = 0; k = 2", rest=f"[[scenes]]\nshapes = [{shape}]")


@pytest.mark.parametrize(
    ("name", "scene", "values", "mass"),
    [
        ("ball", 1, {}, 1),
        ("apple", 0, {}, 1),
        ("beam", 0, {}, 1),
        ("orbit", 0, {}, CRAFT),
        ("orbit", 1, {}, CRAFT),
        ("kepler", 0, {}, 3.54e22 / (4 * np.pi**2)),
        ("hoop", 1, {}, 1),
        ("pendulum", 0, {"b": 0.4}, 1),
        ("rolling", 0, {}, 1),
        ("stickslip", 0, {"m": 1.5}, 1.5),
        ("vanderpol", 0, {}, 1),
    ],
)
def test_the_forces_on_show_add_up_to_mass_times_acceleration(name, scene, values, mass):
    staging = staging_of(load(name), scene, values)
    for t in np.array([0.13, 0.41, 0.83]) * staging.track.t_end:
        before, after = (staging.vectors.at(t + step)[0] for step in (-1e-5, 1e-5))
        forces = [(each.across, each.up) for each in staging.vectors.at(t) if each.style.kind == "force"]
        acceleration = np.array([after.across - before.across, after.up - before.up]) / 2e-5
        assert np.sum(forces, axis=0) == approx(mass * acceleration, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("t_end", [10, 100])
def test_an_arrow_shrinks_with_a_motion_that_dies_away(t_end):
    vector = '{ kind = "force", at = "x, 0", value = "-x, 0" }'
    model = model_of("x' = -5 x; x(0) = 2", rest=f"t_end = {t_end}\n[[scenes]]\nshapes = []\nvectors = [{vector}]")
    assert 0.4 < staging_of(model).vectors.scales["force"] <= 2


def test_the_tension_holds_the_ends_of_the_baton_on_their_circles():
    vectors = staging_of(load("baton"), 1, {"m2": 0.3}).vectors.at(1.0)
    first, second = (each for each in vectors if each.style.label == "tension")
    assert np.hypot(first.across, first.up) == approx(0.1 * 0.75 * 2**2)
    assert (first.across, first.up) == approx((-second.across, -second.up))


@pytest.mark.parametrize(
    "name", ["baton", "ball", "beam", "pendulum", "double", "kepler", "rolling", "cradle", "apple"]
)
def test_the_total_of_the_bars_stays_level(name):
    run = simulate(load(name))
    bars = Bars(run)
    totals = [sum(bars.at(t)) for t in np.linspace(0, run.t_end, 9)]
    assert totals == approx([totals[0]] * 9, rel=1e-5)


def test_the_bounces_take_their_share_of_the_energy():
    assert Bars(simulate(load("ball"))).at(5.0)[2] == approx(200 * (1 - 0.9**2))


def test_the_velocity_is_shown_before_and_after_a_bounce():
    vectors = staging_of(load("ball")).vectors
    ((before, after),) = vectors.last_jump(4.2, 0.5)
    assert (before.up, after.up) == approx((-20, 18))
    assert (vectors.last_jump(5, 0.5), vectors.scales["velocity"]) == ([], approx(20))


def test_the_forbidden_region_appears_for_a_slow_craft_and_never_holds_it():
    assert [style.label for style in staging_of(load("orbit")).empty_regions()] == ["forbidden"]
    slow = staging_of(load("orbit"), 0, {"x": 0.7, "y'": 0.41})
    ((_, level),) = slow.levels(slow.track.curves["x"], slow.track.curves["y"], 0)
    assert (slow.empty_regions(), level.max() <= 1e-6) == ([], True)


def test_a_curve_runs_through_its_span():
    staging = staging_of(scene_with('{ kind = "curve", at = "s, k s^2", over = "s", span = "-1, k" }'))
    x, y = staging.shapes_at(0)[0].outline
    assert (x[0], x[-1], y) == (-1, 2, approx(2 * x**2))


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ('{ kind = "disc" }', "needs the key at"),
        ('{ kind = "wall", at = "0, 0" }', "needs the key to"),
        ('{ kind = "disc", at = "0, 0", angle = 1 }', "has no key angle"),
        ('{ kind = "curve", at = "k, k", over = "k", span = "0, 1" }', "k is in use already"),
        ('{ kind = "region", over = "p", where = "p < 1" }', "two for a region"),
    ],
)
def test_a_mistake_in_scenery_is_named(shape, words):
    with pytest.raises(Problem, match=words):
        scene_with(shape)
