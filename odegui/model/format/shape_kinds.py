"""The kinds of shape that a scene can hold. `scene/primitives.py` says how each looks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from odegui.problem import tr

Colour = Literal["blue", "orange", "green", "red", "purple", "sky", "yellow", "brown", "grey", "ink"]
BODY_COLOURS: tuple[Colour, ...] = ("blue", "orange", "green", "red", "purple", "sky", "brown")
"""Those that are handed out in turn, to quantities and to bodies."""
Layer = Literal[
    "velocity",
    "forces",
    "energy",
    "path",
    "strobe",
    "snapshots",
    "magnifier",
    "side by side",
    "equilibria",
    "steps",
    "grid",
    "readings",
]
Backdrop = Literal["plain", "sky", "space"]
LAYER_OF: dict[str, Layer] = {"velocity": "velocity", "force": "forces", "acceleration": "forces"}
"""The layer of each kind of vector."""
VECTOR_COLOURS = {"velocity": "green", "force": "red", "acceleration": "purple"}
FORCE_COLOURS: tuple[Colour, ...] = ("red", "brown", "blue", "purple", "orange", "sky")
"""Those that are handed out in turn to forces of different names."""
ShapeKind = Literal[
    "disc",
    "square",
    "block",
    "rod",
    "spring",
    "arrow",
    "trail",
    "ground",
    "wall",
    "ring",
    "arc",
    "curve",
    "polygon",
    "profile",
    "region",
    "contour",
    "target",
    "craft",
    "label",
    "steps",
    "equilibria",
    "sphere",
    "box",
    "cylinder",
    "cone",
    "wheel",
    "floor",
]
DASHABLE: tuple[ShapeKind, ...] = ("rod", "trail", "ring", "curve", "polygon", "profile", "contour")
OWN_KEYS = ("to", "angle", "height", "span", "over", "points", "where", "sides", "turn")
"""The keys that only some kinds have."""
_BOTH = 2, 3
_TO = {"to": "0, 0"}
_PLANE = {"over": "across, up", "where": "across^2 + up^2 < 1"}


@dataclass(frozen=True)
class ShapeTraits:
    title: Callable[[], str]
    """What the editor calls it."""
    colour: Colour = "orange"
    """What the editor gives a new one."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """Those of OWN_KEYS that it needs, with the values that the editor gives a new one."""
    reach: Literal["point", "radius", "line", "outline", "floor", "plane", "stand"] = "point"
    """What it covers: its point, its size all round, the line to `to`, many points, all below it, or anything.

    The stand of a scene in space is fitted to all the others.
    """
    has_size: bool = True
    usual_radius: float = 0.7
    """In ems, for one whose size is not given."""
    path: Literal["line", "dots"] | None = None
    """Set if it shows where its point goes, not where it is."""
    is_opaque: bool = False
    """Whether it hides the moving shapes that are listed before it."""
    is_in_legend: bool = False
    """Whether its label goes in the legend, because it would be in the way on the stage."""
    is_body: bool = False
    """Whether other things can be attached to it."""
    is_at_rest: bool = False
    """Whether it stands where its point would be at each equilibrium."""
    dimensions: tuple[int, ...] = (2,)
    """Of the scenes that can hold it."""
    is_solid: bool = False
    """Whether it has faces, and may have the key `turn`."""


def _solid(title: Callable[[], str], **keys: str) -> ShapeTraits:
    has_size = "sides" not in keys
    return ShapeTraits(
        title, "blue", keys, "radius", has_size, is_opaque=True, is_body=True, dimensions=(3,), is_solid=True
    )


SHAPE_KINDS: dict[ShapeKind, ShapeTraits] = {
    "disc": ShapeTraits(lambda: tr("Ball"), reach="radius", is_opaque=True, is_body=True),
    "square": ShapeTraits(lambda: tr("Block"), reach="radius", is_opaque=True, is_body=True),
    "block": ShapeTraits(
        lambda: tr("Turned block"), keys={"angle": "0.3", "height": "0.1"}, reach="radius", is_opaque=True, is_body=True
    ),
    "rod": ShapeTraits(lambda: tr("Rod"), "ink", keys=_TO, reach="line", dimensions=_BOTH),
    "spring": ShapeTraits(lambda: tr("Spring"), "grey", keys=_TO, reach="line", dimensions=_BOTH),
    "arrow": ShapeTraits(lambda: tr("Arrow"), keys=_TO, reach="line", dimensions=_BOTH),
    "trail": ShapeTraits(lambda: tr("Trail"), "blue", has_size=False, path="line", dimensions=_BOTH),
    "ground": ShapeTraits(lambda: tr("Ground"), "grey", reach="floor", has_size=False),
    "wall": ShapeTraits(lambda: tr("Wall"), "grey", _TO, "line", has_size=False),
    "ring": ShapeTraits(lambda: tr("Ring"), reach="radius"),
    "arc": ShapeTraits(lambda: tr("Arc of an angle"), "purple", {"span": "0, pi/3"}, usual_radius=2.2),
    "curve": ShapeTraits(lambda: tr("Curve"), "grey", {"over": "along", "span": "0, 1"}, "outline", dimensions=_BOTH),
    "polygon": ShapeTraits(
        lambda: tr("Polygon"), "brown", {"points": "1, 0; 0, 1"}, "outline", has_size=False, dimensions=_BOTH
    ),
    "profile": ShapeTraits(lambda: tr("Profile of a family"), "blue", reach="outline", dimensions=_BOTH),
    "region": ShapeTraits(lambda: tr("Region"), "grey", _PLANE, "plane", has_size=False, is_in_legend=True),
    "contour": ShapeTraits(lambda: tr("Contour"), "grey", _PLANE, "plane", has_size=False, is_in_legend=True),
    "target": ShapeTraits(
        lambda: tr("Centre of mass"), reach="radius", is_opaque=True, is_in_legend=True, is_body=True, dimensions=_BOTH
    ),
    "craft": ShapeTraits(lambda: tr("Craft"), keys=_TO, usual_radius=0.75, is_body=True),
    "label": ShapeTraits(lambda: tr("Named spot"), has_size=False, usual_radius=0.3, is_body=True, dimensions=_BOTH),
    "steps": ShapeTraits(lambda: tr("Solver steps"), has_size=False, path="dots", is_in_legend=True, dimensions=_BOTH),
    "equilibria": ShapeTraits(
        lambda: tr("Equilibria"), "green", has_size=False, is_in_legend=True, is_at_rest=True, dimensions=_BOTH
    ),
    "sphere": ShapeTraits(lambda: tr("Sphere"), reach="radius", is_opaque=True, is_body=True, dimensions=(3,)),
    "box": _solid(lambda: tr("Box"), sides="1, 0.6, 0.3"),
    "cylinder": _solid(lambda: tr("Cylinder"), height="1"),
    "cone": _solid(lambda: tr("Cone"), height="1"),
    "wheel": _solid(lambda: tr("Wheel"), height="0.1"),
    "floor": ShapeTraits(lambda: tr("Floor"), "grey", reach="stand", dimensions=(3,)),
}
