import math

import pytest
from helpers import model_of, run_of
from pytest import approx

from odegui import load, simulate
from odegui.scene.staging import Staging


def staging_of(run, scene=0):
    return Staging(run.model.scenes[scene], run)


def test_the_strobe_has_25_evenly_timed_poses():
    rods = [shapes[0] for _, shapes in staging_of(simulate(load("baton"))).strobe]
    assert [rod.to[0] - rod.x for rod in rods] == approx([math.sin(k / 3) for k in range(25)], abs=1e-7)


def test_markers_lie_where_the_events_happen():
    run = simulate(load("orbit"))
    assert staging_of(run).markers[:, 1] == approx([1.2, 0], abs=1e-6)
    assert staging_of(run, 1).markers[:, 1] == approx([1.2 * math.cos(run.t_end), 1.2 * math.sin(run.t_end)], abs=1e-6)


def test_a_model_without_a_scene_gets_a_moving_point():
    staging = staging_of(run_of("x' = v; v' = -x; x(0) = 2; v(0) = 0"))
    (disc,) = staging.shapes_at(math.pi / 2)
    assert (disc.x, disc.y, staging.bounds.top) == approx((0, -2, 2), abs=0.01)


def test_a_shape_without_a_place_is_left_out():
    scene = "[[scenes]]\nshapes = [{ kind = 'disc', at = 'sqrt(x), 0' }]"
    staging = staging_of(run_of("x' = -1; x(0) = 4", rest=scene))
    assert (len(staging.shapes_at(0)), staging.shapes_at(5), staging.bounds.right) == (1, [], approx(2, abs=0.01))


def test_one_coordinate_is_a_ball_on_a_line_and_an_angle_is_a_pendulum():
    (ball,) = staging_of(run_of("y'' = -y; y(0) = 2; y'(0) = 0")).shapes_at(math.pi)
    *_, bob = staging_of(run_of("θ'' = -sin(θ); θ(0) = 30°; θ'(0) = 0")).shapes_at(0)
    assert (ball.x, ball.y, bob.x, bob.y) == approx((0, -2, 0.5, -math.sqrt(0.75)))


@pytest.mark.parametrize(
    ("height", "changes", "moves"),
    [
        ("h", [], False),
        ("0 x + y", [], False),
        ("exp(-(9 (t - 3))^8)", [], True),
        ("h", [{"t": 2, "set": {"h": 3}}], True),
    ],
)
def test_a_scene_has_heights_if_a_shape_ever_changes_its_own(height, changes, moves):
    scene = f'[[scenes]]\nshapes = [{{ kind = "disc", at = "x, {height}" }}]'
    model = model_of("x' = h; y' = 0; x(0) = 0; y(0) = 1; h = 1", rest=scene)
    assert staging_of(simulate(model, t_end=4, changes=changes)).moves_upright == moves
