"""Lower each kind of shape to lines, polygons, circles, solids and labels, whose coordinates are expressions.

Whatever draws a scene needs to know only these five.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, cast

import numpy as np

from odegui.model.camera import Spot, flat, seen
from odegui.model.format.shape_kinds import ShapeKind
from odegui.model.model import Point, ShapeRule
from odegui.model.symbolic.expr import ZERO, Expr, number
from odegui.scene.meshes import MeshName

Finish = Literal["flat", "shaded", "tinted", "hollow", "faint", "blank", "rimmed", "fading", "hatched"]
"""Tinted is translucent inside. Blank is filled, and rimmed is edged, with the colour of the background."""
ARROWHEAD = 0j, -1.1 + 0.6j, -1.1 - 0.6j
_COILS, _ENDLESS = 8, 25_000
"""A spring has so many turns, and so many ems reach beyond any screen."""
_LEAST_RADIUS, _LEAST_WIDTH = 0.24, 1 / 6
"""In ems. Nothing gets too small to be seen."""


@dataclass(frozen=True)
class Length:
    """A length in the scene's unit. Where that is zero, it is so many `ems` of the screen."""

    ems: float
    size: Expr = ZERO
    least_ems: float = 0.0
    most_share: float = math.inf
    """Of the way from the primitive's `at` to its `to`."""
    times: float = 1.0


@dataclass(frozen=True, eq=False)
class Primitive:
    """Its points lie at `shares` of the way from `at` to `to`, or else at its `corners`. Its `offsets` move them.

    An offset is a length times a complex number for each point: 1 is ahead, and 1j is to the left. Ahead is toward
    `to`, or else at `angle`.
    """

    kind: Literal["line", "polygon", "circle", "solid", "label"]
    at: Point
    to: Point | None = None
    angle: Expr = ZERO
    shares: Sequence[float] = (0,)
    corners: tuple[Point, ...] = ()
    """A single one is a curve's point in terms of the first of FREE, which runs over `span`."""
    offsets: Sequence[tuple[Length, Sequence[complex]]] = ()
    width: Length = Length(0)
    """Of a line, or of an edge."""
    radius: Length = Length(0)
    """Of a circle, or of the room that a label leaves round its point."""
    span: Point | None = None
    """The two angles of a circle that is only a wedge."""
    finish: Finish = "flat"
    is_dashed: bool = False
    mesh: MeshName = "box"
    axes: tuple[Spot, ...] = ()
    """Of a solid: the three axes of its mesh, as the camera sees them."""

    @property
    def expressions(self) -> list[Expr]:
        """All but its corners."""
        lengths = self.width, self.radius, *(length for length, _ in self.offsets)
        places = chain(self.at, self.to or (), self.span or (), *self.axes)
        return [*places, self.angle, *(length.size for length in lengths)]


def radius_of(rule: ShapeRule) -> Length:
    return Length(rule.style.traits.usual_radius, rule.size, _LEAST_RADIUS)


def _line(rule: ShapeRule, width: Length, finish: Finish = "flat") -> Primitive:
    return Primitive("line", rule.at, rule.to, shares=(0, 1), width=width, finish=finish, is_dashed=rule.style.dashed)


def _circle(rule: ShapeRule, finish: Finish, edge_ems: float = 0.0) -> Primitive:
    return Primitive("circle", rule.at, radius=radius_of(rule), width=Length(edge_ems), finish=finish)


def _through_corners(kind: Literal["line", "polygon"], rule: ShapeRule, width: Length) -> Primitive:
    span = rule.to if rule.style.over else None
    return Primitive(kind, rule.at, corners=rule.outline, span=span, width=width, is_dashed=rule.style.dashed)


def _rounded_box(rule: ShapeRule, half_length: Length, half_height: Length, angle: Expr = ZERO) -> Primitive:
    """A fifth of its half height is the radius of each corner."""
    signs = 1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j
    corners = [(sign, quarter + n / 3) for quarter, sign in enumerate(signs) for n in range(4)]
    along = [complex(sign.real) for sign, _ in corners]
    across = [1j * sign.imag + (1j**turn - sign) / 5 for sign, turn in corners]
    offsets = (half_length, along), (half_height, across)
    return Primitive("polygon", rule.at, angle=angle, shares=[0] * len(corners), offsets=offsets, finish="shaded")


def _block(rule: ShapeRule) -> list[Primitive]:
    angle, height = rule.to
    return [_rounded_box(rule, replace(radius_of(rule), times=0.5), Length(0.14, height, 0.14, times=0.5), angle)]


def _spring(rule: ShapeRule) -> list[Primitive]:
    """A coil seen a little from the side, with a straight end on both sides."""
    turn, radius = np.linspace(0, math.tau * (_COILS + 0.5), 16 * _COILS), radius_of(rule)
    loop, along = replace(radius, times=0.35, most_share=0.1), turn / turn[-1]
    offsets = (loop, np.pad(1 - np.cos(turn) - 2 * along, 1).tolist()), (radius, np.pad(-1j * np.sin(turn), 1).tolist())
    return [replace(_line(rule, Length(1 / 7)), shares=[0, *(0.08 + 0.84 * along).tolist(), 1], offsets=offsets)]


def _arrow(rule: ShapeRule) -> list[Primitive]:
    width = Length(1 / 4, rule.size, _LEAST_WIDTH)
    head = replace(width, times=3.2, most_share=1)
    tip = Primitive("polygon", rule.at, rule.to, shares=(1, 1, 1), offsets=[(head, ARROWHEAD)])
    return [replace(_line(rule, width), offsets=[(head, (0, -1))]), tip]


def _craft(rule: ShapeRule) -> list[Primitive]:
    offsets, rim = [(radius_of(rule), (1.2, -0.9 + 0.8j, -0.45, -0.9 - 0.8j))], Length(0.08)
    return [Primitive("polygon", rule.at, rule.to, shares=[0] * 4, offsets=offsets, width=rim, finish="rimmed")]


def _ground(rule: ShapeRule) -> list[Primitive]:
    far, at = Length(_ENDLESS), (ZERO, rule.at[1])
    below = Primitive("polygon", at, shares=[0] * 4, offsets=[(far, (-1, 1, 1 - 1j, -1 - 1j))], finish="fading")
    return [below, Primitive("line", at, shares=(0, 0), offsets=[(far, (-1, 1))], width=Length(0.17))]


def _target(rule: ShapeRule) -> list[Primitive]:
    quarters = [(number(start), number(start + math.pi / 2)) for start in (0, math.pi)]
    return [_circle(rule, "blank", 0.08), *(replace(_circle(rule, "flat"), span=each) for each in quarters)]


def _profile(rule: ShapeRule) -> list[Primitive]:
    """A line through the members, with a dot on each that leaves room for its neighbours."""
    radius = replace(radius_of(rule), ems=0.45, most_share=0.4 / len(rule.outline) if rule.size is ZERO else math.inf)
    dots = Primitive("circle", rule.outline[0], rule.outline[-1], corners=rule.outline, radius=radius)
    return [_through_corners("line", rule, Length(1 / 7)), dots]


def _solid(mesh: MeshName, at: Spot, axes: Sequence[Spot]) -> Primitive:
    return Primitive("solid", flat(at), mesh=mesh, axes=tuple(map(seen, axes)))


def _of_solid(rule: ShapeRule) -> list[Primitive]:
    return [_solid(cast(MeshName, rule.style.kind), rule.spots[0], rule.axes)]


def on_the_floor(rule: ShapeRule) -> list[Spot]:
    """The light falls straight down, so a shadow shows the x and y of what casts it."""
    return [(x, y, rule.floor) for x, y, _ in rule.spots] if rule.floor else []


def shadows_of(rule: ShapeRule) -> list[Primitive]:
    """They are drawn flat, before all shapes."""
    kind, spots, size = rule.style.kind, on_the_floor(rule), rule.size
    if spots and rule.axes:
        return [_solid(cast(MeshName, kind), spots[0], [(x, y, ZERO) for x, y, _ in rule.axes])]
    if spots and kind == "sphere" and size is not ZERO:
        return [_solid("cylinder", spots[0], [(size, ZERO, ZERO), (ZERO, size, ZERO), (ZERO, ZERO, ZERO)])]
    if spots and kind == "sphere":
        return [Primitive("circle", flat(spots[0]), radius=Length(0.4))]
    if spots and kind in ("rod", "spring") and not rule.style.dashed:
        return [replace(_line(rule, Length(1 / 5)), at=flat(spots[0]), to=flat(spots[1]))]
    return []


LOWERINGS: dict[ShapeKind, Callable[[ShapeRule], list[Primitive]]] = {
    "disc": lambda rule: [_circle(rule, "shaded")],
    "square": lambda rule: [_rounded_box(rule, radius_of(rule), radius_of(rule))],
    "block": _block,
    "rod": lambda rule: [_line(rule, Length(1 / 4, rule.size, _LEAST_WIDTH), "shaded")],
    "wall": lambda rule: [_line(rule, Length(1 / 5), "hatched")],
    "arc": lambda rule: [replace(_circle(rule, "tinted", 1 / 8), span=rule.to)],
    "curve": lambda rule: [_through_corners("line", rule, Length(1 / 6, rule.size, _LEAST_WIDTH))],
    "profile": _profile,
    "polygon": lambda rule: [replace(_through_corners("polygon", rule, Length(1 / 8)), finish="tinted")],
    "spring": _spring,
    "arrow": _arrow,
    "ground": _ground,
    "ring": lambda rule: [replace(_circle(rule, "faint", 0.1), is_dashed=rule.style.dashed)],
    "target": _target,
    "craft": _craft,
    "label": lambda rule: [replace(_circle(rule, "hollow", 0.1), radius=replace(radius_of(rule), times=2.2))],
    "sphere": lambda rule: [_circle(rule, "shaded")],
    "box": _of_solid,
    "cylinder": _of_solid,
    "cone": _of_solid,
    "wheel": _of_solid,
    "floor": lambda rule: [],  # `stand.py` fits it to the run.
}
"""One for each kind that is drawn at one place and time."""


def _label(rule: ShapeRule) -> Primitive:
    """It stands beside the end of a line, the middle of an outline or an arc, or else the shape's point."""
    style = rule.style
    if style.kind == "arc":
        middle = (rule.to[0] + rule.to[1]) / number(2)
        return Primitive("label", rule.at, angle=middle, offsets=[(radius_of(rule), [1])])
    if rule.outline:
        return Primitive("label", rule.at, corners=rule.outline, span=rule.to if style.over else None)
    return Primitive("label", rule.to if style.traits.reach == "line" else rule.at, radius=radius_of(rule))


def lowered(rule: ShapeRule) -> list[Primitive]:
    """From the back to the front. A path or a region has none."""
    if rule.style.kind not in LOWERINGS:
        return []
    has_label = rule.style.label and not rule.style.traits.is_in_legend
    return [*LOWERINGS[rule.style.kind](rule), *([_label(rule)] if has_label else [])]
