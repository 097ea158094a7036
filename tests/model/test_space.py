"""Scenes in space, held against SciPy's rotations and hulls."""

import numpy as np
import pytest
from helpers import model_of, run_of
from pytest import approx
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from odegui.model.camera import FRONT, SIDE, TOP, Camera
from odegui.problem import Problem
from odegui.scene.meshes import MESHES
from odegui.scene.staging import Staging

THROW = "r'' = [0, 0, -2]; r(0) = [1, 2, 3]; r'(0) = [3, -1, 2]"
PENDULUM = "r'' = g - T r; |r| = 2; g = [0, 0, -10]; r(0) = [1.2, 0, -1.6]; r'(0) = [0, 1, 0]"


def scene_of(*shapes, rest=""):
    return f"[[scenes]]\n{rest}\nshapes = [{', '.join(f'{{ {each} }}' for each in shapes)}]"


def on_screen(camera, points):
    """The world is turned back about z and tipped toward an eye that looks along y."""
    x, y, z = Rotation.from_euler("zx", [-camera.turn, camera.tilt], degrees=True).apply(points).T
    return np.array([x, z, -y]).T


def cameras(count):
    random = np.random.default_rng(0)
    return [FRONT, SIDE, TOP, *(Camera(random.uniform(0, 360), random.uniform(-90, 90)) for _ in range(count))]


@pytest.mark.parametrize("scale", [1e-8, 1, 1e9])
def test_bodies_trails_shadows_and_arrows_are_where_the_camera_sees_them(scale):
    at = f'at = "{scale} r"'
    shapes = f'kind = "floor", at = "0, 0, {-scale}"', f'kind = "trail", {at}', f'kind = "sphere", {at}'
    run = run_of(THROW, rest=scene_of(*shapes, rest=f'vectors = [{{ kind = "velocity", {at} }}]'), t_end=2)
    place, velocity = scale * np.array([7, 0, 3]), scale * np.array([3, -1, -2])
    for camera in cameras(5):
        staging = Staging(run.model.scenes[0], run, camera)
        [ball] = [each for each in staging.shapes_at(2) if each.style.kind == "sphere"]
        [trail], [shadow], [arrow] = staging.paths, staging.path_shadows, staging.vectors.at(2)
        near = {"abs": 1e-9 * scale}
        assert [ball.x, ball.y, ball.depth] == approx(on_screen(camera, place), **near)
        assert [trail.x[-1], trail.y[-1]] == approx(on_screen(camera, place)[:2], **near)
        assert [shadow.x[-1], shadow.y[-1]] == approx(on_screen(camera, [*place[:2], -scale])[:2], **near)
        assert [arrow.across, arrow.up] == approx(on_screen(camera, velocity)[:2], **near)
        assert arrow.size == approx(np.linalg.norm(velocity))


def test_front_side_and_top_look_along_the_axes():
    assert np.array([it.rotation[:2] @ [1, 2, 3] for it in (FRONT, SIDE, TOP)]) == approx(
        np.array([[1, 3], [2, 3], [1, 2]])
    )


def test_the_camera_holds_in_contact_and_after_a_change_in_mid_run():
    bounce = {"when": "r.z", "direction": "falling", "reset": "r'.z = -r'.z/2"}
    law = "r'' = [a, 0, -10]; r(0) = [0, 2, 1]; r'(0) = 0; a = 0"
    run = run_of(law, bounce, t_end=4, changes=[{"t": 2, "set": {"a": 1}}])
    for camera in cameras(1):
        [ball] = [it for it in Staging(run.model.scenes[0], run, camera).shapes_at(4) if it.style.kind == "sphere"]
        assert [ball.x, ball.y] == approx(on_screen(camera, [2, 2, 0])[:2], abs=1e-6)


def test_turning_the_view_makes_no_new_code():
    run = run_of(PENDULUM)
    counts = []
    for camera in cameras(3):
        staging = Staging(run.model.scenes[0], run, camera)
        assert (staging.bounds.size, len(staging.paths)) > (0, 0)
        counts.append(len(run.bound.compiled.code_cache._codes))
    assert len(set(counts)) == 1


def test_the_nearer_of_two_bodies_is_drawn_last():
    run = run_of(
        THROW, rest=scene_of('kind = "sphere", at = "0, 1, 0"', 'kind = "box", at = "0, -1, 0", sides = "1, 1, 1"')
    )
    orders = [[it.style.kind for it in Staging(run.model.scenes[0], run, (turn, 0)).shapes_at(0)] for turn in (0, 180)]
    assert orders == [["sphere", "box"], ["box", "sphere"]]


@pytest.mark.parametrize("name", MESHES)
def test_the_faces_in_sight_cover_a_solid_once_and_are_the_near_ones(name):
    mesh, random = MESHES[name], np.random.default_rng(1)
    for scale in 1e-120, 1, 1e90:
        axes = np.diag(random.uniform(0.1, 2, 3) * random.choice([-1, 1], 3)) @ Rotation.random(rng=random).as_matrix()
        points, faces = mesh.points @ axes, [face.corners for face, _ in mesh.in_sight(scale * axes)]
        assert sum(ConvexHull(points[each, :2]).volume for each in faces) == approx(ConvexHull(points[:, :2]).volume)
        planes = ConvexHull(points).equations
        for each in faces:
            before = points[each].mean(axis=0) + np.array([0, 0, 1e-6])
            assert (planes @ [*before, 1]).max() > 0


def test_a_solid_has_the_sides_and_the_turn_that_it_is_given():
    run = run_of(THROW, rest=scene_of('kind = "box", at = "r", sides = "2, 4, 6", turn = "rotz(t) rotx(0.3)"'))
    [box] = Staging(run.model.scenes[0], run).shapes_at(1)
    axes = [[box.values[part] for part in axis] for axis in box.primitives[0].axes]
    assert axes == approx(on_screen(Camera(), Rotation.from_euler("ZX", [1, 0.3]).apply(np.diag([1, 2, 3]))))


@pytest.mark.parametrize(
    ("equations", "kinds"),
    [
        (THROW, ["floor", "trail", "sphere"]),
        (PENDULUM, ["floor", "rod", "trail", "sphere"]),
        ("a' = 1; a(0) = 0; r = [cos(a), sin(a), -1]", ["floor", "rod", "trail", "sphere"]),
        ("a' = 1; a(0) = 0; x = cos(a); y = sin(a); z = a", ["floor", "trail", "sphere"]),
        ("R' = R skew([1, 2, 3]); R(0) = eye(3)", ["floor", "box"]),
        ("r'' = -r; r(0) = [1, 0]; r'(0) = [0, 2]", ["trail", "disc"]),
    ],
)
def test_a_position_gets_a_scene_by_itself(equations, kinds):
    assert [rule.style.kind for rule in model_of(equations).scenes[0].shapes] == kinds


def test_the_made_up_floor_stays_under_a_longer_rod():
    run = run_of(PENDULUM.replace("= 2;", "= L; L = 2;"), values={"L": 5})
    assert Staging(run.model.scenes[0], run, FRONT).stand.floor[:, 1] == approx(-1.15 * 5)


def test_the_floor_lies_under_a_curve():
    curve = 'kind = "curve", at = "100 + s, s, 1", over = "s", span = "0, 10"'
    run = run_of(THROW, rest=scene_of('kind = "floor", at = "0, 0, 0"', curve))
    assert Staging(run.model.scenes[0], run, TOP).stand.floor[:, 0].max() >= 110


@pytest.mark.parametrize(
    ("shapes", "words"),
    [
        (
            ['kind = "sphere", at = "r"', 'kind = "trail", at = "r.x, r.y"'],
            "2 coordinates, but the scene's first has 3",
        ),
        (['kind = "floor", at = "0, 0, -t"'], "cannot move"),
        (['kind = "sphere", at = "1, 2"'], "no sphere"),
        (['kind = "disc", at = "r"'], "no disc. It has: .*sphere"),
        (['kind = "sphere", at = "r.x"'], "two or three"),
        (['kind = "sphere", at = "r", turn = "eye(3)"'], "no key turn"),
        (['kind = "box", at = "r", sides = "1, 2"'], "3 numbers"),
        (['kind = "cone", at = "r", height = 1, turn = "r"'], "vector of 3.*3×3"),
    ],
)
def test_refusals(shapes, words):
    with pytest.raises(Problem, match=words):
        model_of(THROW, rest=scene_of(*shapes))
