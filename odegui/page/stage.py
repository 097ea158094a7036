"""The stage as the page gets it: the primitives of each scene, with a column for each of their expressions."""

from collections.abc import Collection

import numpy as np

from odegui.model.format.shape_kinds import LAYER_OF
from odegui.model.model import Handle, Point, SceneRule, ShapeRule
from odegui.page.columns import Columns
from odegui.page.shelf import Json
from odegui.page.showing import Showing
from odegui.problem import tr
from odegui.scene.meshes import LIGHT, MESHES
from odegui.scene.primitives import Length, Primitive, lowered, shadows_of
from odegui.scene.staging import Staging, trail_shadows
from odegui.setup.field_kinds import OFFSET
from odegui.viewing.markers import equilibrium_marker
from odegui.viewing.view_state import stage_key

_DIGITS = 4
"""Of the numbers that give a primitive its form."""


def scenes_on_show(showing: Showing) -> list[SceneRule]:
    """The main one, and any that stands beside it or in an inset."""
    model = showing.setup.model
    own = showing.view.scene_in(model)
    numbers = own, model.scene_beside(own), model.scene_inset(own)
    return [model.scenes[number] for number in numbers if number is not None][:2]


def names_set_by(handle: Handle, showing: Showing) -> list[str]:
    """In a comparison, a handle pushes the start off the run."""
    is_a_push = showing.compared and set(handle.sets) <= set(showing.setup.model.states)
    return [OFFSET + name if is_a_push else name for name in handle.sets]


class _Scene:
    def __init__(self, rule: SceneRule, showing: Showing, columns: Columns) -> None:
        model, view = showing.setup.model, showing.view
        camera = view.camera_on(model, view.scene_in(model)) if rule is scenes_on_show(showing)[0] else rule.camera()
        self._rule, self._showing, self._columns = rule, showing, columns.seen_from(camera)
        self._staging = Staging(rule, showing.main, camera)

    def _point(self, point: Point | None) -> list[int] | None:
        return self._columns.of(point) if point else None

    def _path(self, point: Point | None) -> list[int] | None:
        """A point whose whole way is drawn."""
        view = self._showing.view
        zoom = view.plot(stage_key(view.scene_in(self._showing.setup.model)))
        return [self._columns.curve(*each) for each in zip(point, (zoom.x, zoom.y), strict=True)] if point else None

    def _length(self, length: Length) -> Json:
        limits = {"leastEms": length.least_ems, "mostShare": length.most_share, "times": length.times}
        return {"ems": length.ems, "size": self._columns.one(length.size), **limits}

    def _primitive(self, primitive: Primitive) -> Json:
        def pairs(offsets: np.ndarray) -> object:
            return np.column_stack([offsets.real, offsets.imag]).round(_DIGITS).tolist()

        return {
            "kind": primitive.kind,
            "at": self._point(primitive.at),
            "to": self._point(primitive.to),
            "angle": self._columns.one(primitive.angle),
            "shares": None if primitive.corners else np.round(primitive.shares, _DIGITS).tolist(),
            "offsets": [(self._length(length), pairs(np.array(each, complex))) for length, each in primitive.offsets],
            "width": self._length(primitive.width),
            "radius": self._length(primitive.radius),
            "span": self._point(primitive.span) if primitive.kind == "circle" else None,
            "finish": primitive.finish,
            "isDashed": primitive.is_dashed,
            "solid": self._solid(primitive) if primitive.kind == "solid" else None,
        }

    def _solid(self, primitive: Primitive) -> Json:
        mesh, axes = MESHES[primitive.mesh], list(map(self._columns.of, primitive.axes))
        return {"axes": axes, "points": mesh.points.round(_DIGITS).tolist(), "faces": mesh.faces, "light": LIGHT}

    def _path_shadows(self) -> list[Json]:
        """Each is a dashed trail of its own."""
        look = {"colour": "grey", "label": "", "isDashed": True}
        return [self._shape(it) | look | {"at": self._path(at)} for it, at in trail_shadows(self._rule)]

    def _rests(self, rule: ShapeRule) -> list[Json]:
        """They get their names only if there are as many of those as of them."""
        found = self._showing.rests if rule.style.traits.is_at_rest else []
        names = rule.style.names if len(rule.style.names) == len(found) else [""] * len(found)
        named = zip(found, names, strict=True)
        return [{"state": [*it.state.values()], "marker": equilibrium_marker(it), "name": name} for it, name in named]

    def _formula(self, rule: ShapeRule) -> int | None:
        if rule.level is not None:
            return self._columns.formula((rule.level,))
        if rule.style.traits.is_at_rest:
            return self._columns.formula(rule.at)
        return self._columns.formula(rule.outline[0]) if rule.style.over else None

    def _shape(self, rule: ShapeRule) -> Json:
        style, traits = rule.style, rule.style.traits
        return {
            "role": traits.path or ("rests" if traits.is_at_rest else style.kind if rule.level else "solid"),
            "reach": traits.reach,
            "colour": style.colour,
            "label": style.label,
            "layer": style.layer,
            "isDashed": style.dashed,
            "isFlashed": style.strobe,
            "isBody": style in self._staging.body_styles,
            "isBehind": id(rule) not in self._staging.in_front,
            "isInLegend": traits.is_in_legend,
            "at": self._path(rule.at) if traits.path == "line" else self._point(rule.at),
            "to": self._point(rule.to),
            "size": self._columns.one(rule.size),
            "corners": [] if style.over else [self._point(each) for each in rule.outline],
            "formula": self._formula(rule),
            "rests": self._rests(rule),
            "primitives": [self._primitive(each) for each in lowered(rule)],
            "shadows": [self._primitive(each) for each in shadows_of(rule)],
            "depth": self._columns.one(rule.depth),
        }

    def _handle(self, handle: Handle) -> Json:
        hint = handle.caption or (tr("Drag: {name}", name=handle.label) if handle.label else tr("Drag me"))
        places = {"at": self._point(handle.at), "origin": self._point(handle.origin)}
        return {**places, "sets": names_set_by(handle, self._showing), "isArrow": handle.arrow, "hint": hint}

    def _is_drawn(self, rule: ShapeRule) -> bool:
        """Equilibria and the solver's steps are there only if the step shows them."""
        traits, is_on = rule.style.traits, rule.style.layer in (None, *self._showing.view.layers)
        return is_on or not (traits.is_at_rest or traits.path == "dots")

    def described(self, free: Collection[str]) -> Json:
        rule, table, stand = self._rule, self._rule.table, self._staging.stand
        handles = [each for each in rule.handles if all(name in free for name in names_set_by(each, self._showing))]
        vectors = [
            {
                "at": self._point(it.at),
                "value": self._point(it.value),
                "toward": self._columns.one(it.toward),
                "colour": it.colour,
            }
            | {"kind": it.style.kind, "layer": LAYER_OF[it.style.kind], "label": it.style.label, "unit": it.style.unit}
            for it in rule.vectors
        ]
        return {
            "title": rule.title,
            "caption": table.caption,
            "unit": rule.unit,
            "backdrop": table.backdrop,
            "starsTurn": self._columns.one(rule.stars_turn),
            "yardstick": table.yardstick,
            "axes": table.axes,
            "isInset": rule is not scenes_on_show(self._showing)[0] and not rule.beside,
            "poses": rule.poses,
            "include": [self._point(each) for each in rule.include],
            "markers": self._point(rule.markers),
            "leading": self._path(self._staging.leading_place),
            "shapes": [*self._path_shadows(), *(self._shape(each) for each in rule.shapes if self._is_drawn(each))],
            "stand": {name: points.tolist() for name, points in vars(stand).items()} if stand else None,
            "vectors": vectors,
            "handles": [self._handle(each) for each in handles],
        }


def _bars(showing: Showing, columns: Columns) -> Json | None:
    """The page has no bar for what a hand has added in mid-run, so it then has none at all."""
    model, table = showing.setup.model, showing.setup.model.file.bars
    if table is None or showing.setup.changes:
        return None
    parts = zip(table.parts, columns.of(model.bars), strict=True)
    described = [{"label": part.label, "colour": part.colour, "column": column} for part, column in parts]
    return {"title": table.title or tr("Energy"), "unit": table.unit, "parts": described}


def stage_of(showing: Showing, columns: Columns, free: Collection[str]) -> Json:
    zoom = showing.view.plot(stage_key(showing.view.scene_in(showing.setup.model)))
    return {
        "scenes": [_Scene(each, showing, columns).described(free) for each in scenes_on_show(showing)],
        "bars": _bars(showing, columns),
        "window": (*zoom.x, *zoom.y) if zoom.x and zoom.y else None,
    }
