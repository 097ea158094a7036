"""Where a new shape goes, and what it looks like at first."""

import re

from odegui.editing.points import is_same_point, point_text
from odegui.editing.scene_draft import Item, SceneDraft, Table, is_body, keys_of
from odegui.model.format.shape_kinds import BODY_COLOURS, SHAPE_KINDS, ShapeKind
from odegui.model.reading.default_scenes import default_profile
from odegui.numbers import round_step
from odegui.scene.staging import Bounds


def extents(scene: SceneDraft, bounds: Bounds) -> tuple[float, float]:
    """The lengths by which new places are measured, across and up. Axes that share a scale share the longer."""
    if not scene.get("axes"):
        return bounds.size, bounds.size
    return bounds.right - bounds.left or bounds.size, bounds.top - bounds.bottom or bounds.size


def add_shape(scene: SceneDraft, kind: ShapeKind, body: str | None, bounds: Bounds) -> Item:
    """`body` is the point of the body that it starts from, and `bounds` those of the scene so far."""
    traits, shapes = SHAPE_KINDS[kind], scene.get("shapes")
    if scene.is_in_space or 2 not in traits.dimensions:
        return _add_in_space(scene, kind, body, bounds)
    (width, height), middle = extents(scene, bounds), (bounds.left + bounds.right) / 2
    steps = round_step(width / 20), round_step(height / 20)
    above = point_text(middle, bounds.top + height / 5, *steps)
    table: Table = {"kind": kind, "at": body or above, **traits.keys, "colour": traits.colour}
    if traits.is_body:
        table |= {"at": _point_without_a_body(scene, bounds) or above, "colour": _free_colour(shapes)}
        table |= _size_of_the_last(shapes, kind)
    elif kind == "profile":
        table |= default_profile(list(scene.model.states))
    elif kind == "curve":
        table["at"] = "along, along^2"
    elif traits.reach == "plane":
        del table["at"]
    elif traits.reach == "floor":
        table["at"] = "0, 0"
    elif kind == "wall":
        reach = height / 5
        table |= {key: point_text(bounds.left, y, *steps) for key, y in (("at", reach), ("to", -reach))}
    elif traits.reach == "line":
        table["to"] = above if body else point_text(middle, bounds.bottom, *steps)
    if traits.is_body:
        scene.add("handles", {"at": table["at"]})
        return scene.add("shapes", table)
    first_body = min((item.place for item in scene.bodies()), default=len(shapes))
    return scene.add("shapes", table, 0 if traits.reach in ("floor", "plane") else first_body)


def _add_in_space(scene: SceneDraft, kind: ShapeKind, body: str | None, bounds: Bounds) -> Item:
    traits, origin, size = SHAPE_KINDS[kind], "0, 0, 0", round_step(bounds.size / 12)
    table: Table = {"kind": kind, "at": body or origin, **keys_of(kind, is_in_space=True), "colour": traits.colour}
    if traits.is_body:
        table |= {"at": _point_without_a_body(scene, bounds, 3) or origin, "colour": _free_colour(scene.get("shapes"))}
    if kind == "box":
        table["sides"] = f"{size:g}, {0.6 * size:g}, {0.3 * size:g}"
    elif traits.is_solid:
        table |= {"size": size / 2, "height": size / 10 if kind == "wheel" else size}
    elif kind == "floor":
        table["at"] = origin
    elif kind == "curve":
        table["at"] = "cos(6 along), sin(6 along), along"
    elif kind == "profile":
        table |= {"for": "i in 0..8", "at": "i/2, 0, sin(i/2 - t)"}
    return scene.add("shapes", table)


def _free_colour(shapes: list[Table]) -> str:
    used = [shape.get("colour") for shape in shapes]
    return min(BODY_COLOURS, key=used.count)


def _size_of_the_last(shapes: list[Table], kind: ShapeKind) -> Table:
    alike = [shape for shape in shapes if shape["kind"] == kind and shape.get("colour") != "grey"]
    return {"size": alike[-1]["size"]} if alike and "size" in alike[-1] else {}


def _point_without_a_body(scene: SceneDraft, bounds: Bounds, dimensions: int = 2) -> str | None:
    """That of a made-up body that the scene lacks, or else one for a coordinate that it does not show."""
    taken = [table["at"] for table in scene.bodies().values()]
    for shape in scene.made_up[0]["shapes"]:
        is_wanted = is_body(Item("shapes", 0), shape) and dimensions in SHAPE_KINDS[shape["kind"]].dimensions
        if is_wanted and not any(is_same_point(shape["at"], each) for each in taken):
            return str(shape["at"])
    shown = set(re.findall(r"\w+", " ".join(taken)))
    unseen = [name for name in scene.model.states if name.isidentifier() and name not in shown]
    return (
        f"{round_step(max(bounds.right, bounds.size / 2)):g} + {unseen[0]}, 0" if unseen and dimensions == 2 else None
    )
