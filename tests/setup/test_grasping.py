from dataclasses import replace

import numpy as np
import pytest
from helpers import BOUNCE, model_of
from pytest import approx

import odegui
from odegui.bundled import built_in_names
from odegui.setup import pipeline
from odegui.setup.grasping import Grasp, states_in
from odegui.setup.setup import Setup

PIXEL = np.full(2, 0.01)
FLIGHT = "x'' = 0; y'' = -1; x(0) = 0; y(0) = 3; x'(0) = 0; y'(0) = 0"
FLOOR = BOUNCE | {"reset": "y' = -y'"}


def held(model, point, to, velocity=(0, 0), t=0.5, shapes=()):
    run = odegui.simulate(model)
    grasp = Grasp(
        run, tuple(map(run.bound.compiled.named, point)), replace(model.scenes[0], handles=(), shapes=shapes), t, PIXEL
    )
    grasp.move_to(np.array(to, dtype=float))
    return grasp.change(np.array(velocity, dtype=float))


def test_a_free_body_goes_where_it_is_put_and_as_it_is_thrown():
    assert held(model_of(FLIGHT), "xy", (2, 5), (3, -4)) == approx({"x": 2, "x'": 3, "y": 5, "y'": -4})


def test_a_bob_keeps_to_its_rod_and_is_thrown_along_its_circle():
    model = model_of("a'' = -sin(a); a(0) = 0.2; a'(0) = 0; X = 2 sin(a); Y = -2 cos(a)")
    assert held(model, "XY", (5, 0), (7, 3)) == approx({"a": np.pi / 2, "a'": 1.5}, abs=0.03)


def test_a_bob_keeps_to_a_rod_that_is_a_constraint():
    model = model_of("x'' = -T x; y'' = -T y - 10; x^2 + y^2 = 1; x(0) = 0; y(0) = -1; x'(0) = 0; y'(0) = 0")
    found = held(model, "xy", (3, -4), (1, 0))
    assert [found[name] for name in ("x", "y", "x'", "y'")] == approx([0.6, -0.8, 0.64, 0.48], abs=1e-4)


def test_a_momentum_gives_the_velocity_of_the_throw():
    model = model_of("q' = p/4; p' = -q; q(0) = 1; p(0) = 0; z = 0 q")
    assert held(model, "qz", (2, 0), (0.5, 0)) == approx({"q": 2, "p": 2})


@pytest.mark.parametrize(
    "floor",
    [
        FLOOR,
        BOUNCE | {"stop": True},
        {"when": "y", "reset": "y' = -y'"},
        {"when": "y < 0 and y' < 0", "reset": "y' = -y'"},
        FLOOR | {"only_if": "y' < 0"},
    ],
)
def test_a_body_slides_along_a_barrier_and_cannot_be_put_inside(floor):
    found = held(model_of(FLIGHT, floor), "xy", (2, -5))
    assert found["x"] == approx(2)
    assert 0 < found["y"] < PIXEL[1]


def test_a_table_bars_only_where_it_is_and_a_marker_nowhere():
    table = model_of(FLIGHT, FLOOR | {"only_if": "x < 1"}, {"name": "mark", "when": "x = 1.5"})
    assert held(table, "xy", (0.5, -5))["y"] > 0
    assert held(table, "xy", (2, -5))["y"] == approx(-5)


def test_a_ground_and_a_wall_that_are_only_drawn_stop_the_hand():
    drawn = '[[scenes]]\nshapes = [{ kind = "ground", at = "0, 0" }, { kind = "wall", at = "-1, 0", to = "-1, 4" }]'
    model = model_of(FLIGHT, rest=drawn)
    for to, (x, y) in {(-3, 2): (-1, 2), (2, -2): (2, 0), (-3, 6): (-3, 6)}.items():
        found = held(model, "xy", to, shapes=model.scenes[0].shapes)
        assert [found["x"], found["y"]] == approx([x, y], abs=0.01)


def test_a_round_barrier_puts_the_body_on_its_nearest_point():
    dome = {"when": "x^2 + y^2 - 4", "direction": "falling", "stop": True}
    found = held(model_of(FLIGHT, dome), "xy", (0.6, 0.8))
    assert [found["x"], found["y"]] == approx([1.2, 1.6], abs=0.01)
    assert np.hypot(found["x"], found["y"]) > 2


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.one_in(4)
def test_every_body_of_the_gallery_can_be_moved(name):
    setup = Setup.of(odegui.load(name))
    run, scene = pipeline.run(setup), setup.model.scenes[0]
    t, compiled = run.t_end / 3, run.bound.compiled
    points = [it.at for it in scene.shapes if it.style.traits.is_body and states_in(compiled, it.at)]
    assert points
    for point in points[-2:]:
        path = run.values_of(point, run.plot_times)
        size, place = max(np.ptp(path, axis=1).max(), 1e-2), run.values_of(point, np.array([t]))[:, 0]
        to = path[:, np.abs(np.hypot(*(path - place[:, None])) - size / 10).argmin()]
        grasp = Grasp(run, point, scene, t, np.full(2, size / 1000))
        grasp.move_to(to)
        moved = pipeline.run(setup.with_change(t, grasp.change(np.zeros(2))))
        assert moved.t_end > t
        after = moved.values_of(point, moved.just_after(np.array([t])))[:, 0]
        assert np.hypot(*(after - to)) <= np.hypot(*(place - to)) + size / 500
