"""The faces of the solids, and which of them face the eye. Each solid is convex, so none of those hides another."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from odegui.arrays import Array

MeshName = Literal["box", "cylinder", "cone", "wheel"]
LIGHT = (-0.36, 0.48, 0.8)
"""Toward the lamp, which stands to the left of the eye and above it."""
_SIDES = 24
_FLAT = 1e-12
"""Axes that span a more negative volume are mirrored, which turns the faces inside out."""


class Face(NamedTuple):
    corners: list[int]
    """Anticlockwise, as seen from outside."""
    is_pale: bool = False
    """Pale faces show how a solid spins."""


@dataclass(frozen=True, eq=False)
class Mesh:
    points: Array
    """Indexed by point, and then by how far it lies along each of the solid's three axes."""
    faces: list[Face]

    @cached_property
    def _triangles(self) -> Array:
        """Three corners of each face, far enough apart to give its normal."""
        return self.points[[[it.corners[len(it.corners) * n // 3] for n in range(3)] for it in self.faces]]

    def in_sight(self, axes: Array) -> list[tuple[Face, float]]:
        """Each with the cosine at which the light meets it. The `axes` are rows, as the camera sees them."""
        axes = axes / (np.abs(axes).max() or 1)
        first, second, third = (self._triangles @ axes).transpose(1, 0, 2)
        normals = np.cross(second - first, third - first) * (-1 if np.linalg.det(axes) < -_FLAT else 1)
        lights = normals @ LIGHT / np.linalg.norm(normals, axis=1).clip(1e-300)
        return [(self.faces[index], lights.item(index)) for index in np.flatnonzero(normals[:, 2] > 0)]


def _box() -> Mesh:
    sides = [0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4]
    return Mesh(np.array(list(product((-1.0, 1.0), repeat=3))), [*map(Face, sides), Face([1, 5, 7, 3], is_pale=True)])


def _circle(height: float) -> Array:
    angles = np.arange(_SIDES) * 2 * np.pi / _SIDES
    return np.column_stack([np.cos(angles), np.sin(angles), np.full(_SIDES, height)])


def _cylinder(is_striped: bool) -> Mesh:
    """Its points are the lower circle, the upper one, and their middles."""
    points, quarter = np.vstack([_circle(-1), _circle(1), [[0, 0, -1], [0, 0, 1]]]), _SIDES // 4
    pairs = [(n, (n + 1) % _SIDES) for n in range(_SIDES)]
    faces = [Face([a, b, _SIDES + b, _SIDES + a], is_striped and a // quarter % 2 == 1) for a, b in pairs]
    for number in range(4):
        arc, is_pale = [(number * quarter + n) % _SIDES for n in range(quarter + 1)], is_striped and number % 2 == 1
        faces += [Face([2 * _SIDES, *arc[::-1]], is_pale), Face([2 * _SIDES + 1, *(_SIDES + n for n in arc)], is_pale)]
    return Mesh(points, faces)


def _cone() -> Mesh:
    """Its tip is its origin."""
    faces = [Face([_SIDES, (n + 1) % _SIDES, n]) for n in range(_SIDES)]
    return Mesh(np.vstack([_circle(2), [0, 0, 0]]), [*faces, Face(list(range(_SIDES)))])


MESHES: dict[MeshName, Mesh] = {"box": _box(), "cylinder": _cylinder(False), "wheel": _cylinder(True), "cone": _cone()}
