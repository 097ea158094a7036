"""How space is seen: from far away, with z up. A point in space is drawn at two expressions in the camera's angles."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from odegui.arrays import Array
from odegui.model.symbolic.expr import Expr, Kind, apply, number, substitute, variable

Spot = tuple[Expr, ...]
"""Three coordinates."""
ANGLES = _TURN, _TILT = variable(Kind.SETTING, "camera's turn"), variable(Kind.SETTING, "camera's tilt")
"""In radians. They are constants of a run, so turning the view needs no new code and no new run."""
_DEGREES_IN_AN_EM = 6


class Camera(NamedTuple):
    """In degrees: how far it has gone round the z axis from the front, and how far it looks down."""

    turn: float = 30.0
    tilt: float = 20.0

    @property
    def settings(self) -> dict[str, float]:
        return {angle.key.name: math.radians(value) for angle, value in zip(ANGLES, self, strict=True)}

    @property
    def rotation(self) -> Array:
        """Its rows point right, up, and toward the eye."""
        turn, tilt = map(math.radians, self)
        right, away = np.array([math.cos(turn), math.sin(turn), 0]), np.array([-math.sin(turn), math.cos(turn), 0])
        up, cos, sin = np.array([0.0, 0.0, 1.0]), math.cos(tilt), math.sin(tilt)
        return np.array([right, cos * up + sin * away, sin * up - cos * away])

    def dragged(self, right: float, down: float) -> Self:
        """By a move of the pointer, in ems."""
        turn, tilt = self.turn - _DEGREES_IN_AN_EM * right, self.tilt + _DEGREES_IN_AN_EM * down
        return self._replace(turn=round(turn % 360, 1), tilt=round(min(max(tilt, -90.0), 90.0), 1))

    def fixed_in(self, expressions: Sequence[Expr]) -> list[Expr]:
        """For code that runs with the constants of another camera."""
        return substitute(expressions, {it.key: number(math.radians(at)) for it, at in zip(ANGLES, self, strict=True)})


FRONT, SIDE, TOP = Camera(0, 0), Camera(90, 0), Camera(0, 90)


def seen(spot: Spot) -> Spot:
    """How far it lies to the right, up, and toward the eye."""
    (x, y, z), (cos, sin) = spot, (apply(name, _TILT) for name in ("cos", "sin"))
    right = x * apply("cos", _TURN) + y * apply("sin", _TURN)
    away = y * apply("cos", _TURN) - x * apply("sin", _TURN)
    return right, cos * z + sin * away, sin * z - cos * away


def flat(spot: Spot) -> tuple[Expr, Expr]:
    """Where a point is drawn. One with two coordinates is drawn at those."""
    x, y, *_ = seen(spot) if len(spot) > 2 else spot
    return x, y
