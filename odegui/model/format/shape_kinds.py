"""The kinds of shape that a scene can hold. `ui/stage/shapes.py` has the painter of each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from odegui.problem import tr

Colour = Literal["blue", "orange", "green", "red", "purple", "sky", "yellow", "brown", "grey", "ink"]
ShapeKind = Literal[
    "disc", "square", "rod", "spring", "arrow", "trail", "ground", "ring", "target", "craft", "label", "steps"
]


@dataclass(frozen=True)
class Traits:
    title: Callable[[], str]
    """What the editor calls it."""
    colour: Colour = "orange"
    """What the editor gives a new one."""
    has_second_point: bool = False
    """Whether it needs the key `to`."""
    reach: Literal["point", "radius", "line", "floor"] = "point"
    """What it covers: its point, its size all round that, the line between its points, or all below it."""
    has_size: bool = True
    usual_radius: float = 0.7
    """In ems, for one whose size is not given."""
    path: Literal["line", "dots"] | None = None
    """Set if it shows where its point goes, not where it is."""
    is_opaque: bool = False
    """Whether it hides the moving shapes that are listed before it."""
    is_in_legend: bool = False
    """Whether its label goes in the legend, because it would be in the way on the stage."""


SHAPE_KINDS: dict[ShapeKind, Traits] = {
    "disc": Traits(lambda: tr("Ball"), reach="radius", is_opaque=True),
    "square": Traits(lambda: tr("Block"), reach="radius", is_opaque=True),
    "rod": Traits(lambda: tr("Rod"), "ink", has_second_point=True, reach="line"),
    "spring": Traits(lambda: tr("Spring"), "grey", has_second_point=True, reach="line"),
    "arrow": Traits(lambda: tr("Arrow"), has_second_point=True, reach="line"),
    "trail": Traits(lambda: tr("Trail"), "blue", has_size=False, path="line", is_in_legend=True),
    "ground": Traits(lambda: tr("Ground"), "grey", reach="floor", has_size=False),
    "ring": Traits(lambda: tr("Ring"), reach="radius"),
    "target": Traits(lambda: tr("Centre of mass"), reach="radius", is_opaque=True, is_in_legend=True),
    "craft": Traits(lambda: tr("Craft"), has_second_point=True, usual_radius=0.75),
    "label": Traits(lambda: tr("Named spot"), has_size=False, usual_radius=0.3),
    "steps": Traits(lambda: tr("Solver steps"), has_size=False, path="dots", is_in_legend=True),
}
