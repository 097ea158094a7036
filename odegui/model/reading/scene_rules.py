"""Read the [[scenes]] and the [bars] of a model file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from odegui.model.camera import Spot, flat, seen
from odegui.model.format.schema import BarsTable, HandleTable, SceneTable, ShapeTable, Text, VectorTable
from odegui.model.format.shape_kinds import FORCE_COLOURS, OWN_KEYS, SHAPE_KINDS, VECTOR_COLOURS
from odegui.model.format.source import Source
from odegui.model.language.syntax import is_test
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle, Model, Point, SceneRule, ShapeRule, VectorRule
from odegui.model.reading.notation import Notation
from odegui.model.symbolic.calculus import magnitude, rate
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.expr import FREE, TWO, ZERO, Expr, apply, number, total
from odegui.model.symbolic.scope import Scope
from odegui.problem import Key, Place, Problem, tr, with_suggestion

_MOST_REPEATS = 500

Style = TypeVar("Style", HandleTable, VectorTable)


@dataclass
class _Room:
    """What the tables of one scene share."""

    dimensions: int = 0
    """Those of its first point, once that is read."""


class _Table:
    """Reads the expressions of one table of the file."""

    def __init__(self, source: Source, scope: Scope, notation: Notation, *key: str | int) -> None:
        self._source, self.scope, self.notation = source, scope, notation
        self._key: Key = key
        self.room = _Room()
        self._points: dict[str, Spot] = {}
        """Those that have been read with these names and indices. A body, its trail and its arrows share one."""

    def inside(self, *key: str | int) -> "_Table":
        table = self._reading(self.scope, self.notation, *key)
        table._points = self._points
        return table

    def _reading(self, scope: Scope, notation: Notation, *key: str | int) -> "_Table":
        table = _Table(self._source, scope, notation, *self._key, *key)
        table.room = self.room
        return table

    def repeated(self, loops: str | None) -> list["_Table"]:
        """This table for each member that its key `for` names."""
        if loops is None:
            return [self]
        notations = list(islice(self.notation.repeated(loops, self.place("for")), _MOST_REPEATS + 1))
        if len(notations) > _MOST_REPEATS:
            raise Problem(tr("A table can be repeated at most {limit} times.", limit=_MOST_REPEATS), self.place("for"))
        return [self._reading(self.scope, each) for each in notations]

    def place(self, *key: str | int) -> Place:
        return self._source.place(*self._key, *key)

    def value(self, text: Text, key: str) -> Expr:
        return self.scope.lower(self.notation.expression(text, self.place(key)))

    def numbers(self, text: str, count: int, key: str) -> Spot:
        if len(parts := self.notation.point(text, self.place(key))) != count:
            raise Problem(tr("{key} needs {count} numbers.", key=key, count=count), self.place(key))
        return tuple(map(self.scope.lower, parts))

    def spot(self, text: str, *key: str | int) -> Spot:
        """Its two or three coordinates."""
        if text not in self._points:
            self._points[text] = tuple(map(self.scope.lower, self.notation.point(text, self.place(*key))))
        count = len(self._points[text])
        self.room.dimensions = self.room.dimensions or count
        if count != self.room.dimensions:
            message = tr(
                "This point has {count} coordinates, but the scene's first has {first}.",
                count=count,
                first=self.room.dimensions,
            )
            raise Problem(message, self.place(*key))
        return self._points[text]

    def point(self, text: str, *key: str | int) -> Point:
        """Where it is drawn."""
        return flat(self.spot(text, *key))

    def with_free_names(self, text: str, count: int) -> "_Table":
        names = [plain_name(name) for name in text.split(",")]
        for name in names:
            if name in self.scope or name in ("t", "pi"):
                raise Problem(tr("{name} is in use already. Choose another name.", name=name), self.place("over"))
        if len(set(names)) != count or len(names) != count or not all(name.isidentifier() for name in names):
            message = tr("over needs one new name for a curve, and two for a region or a contour.")
            raise Problem(message, self.place("over"))
        scope = self.scope.with_definitions(dict(zip(names, FREE, strict=False)))
        return self._reading(scope, self.notation)


def read_scene(model: Model, index: int, scene: SceneTable, notation: Notation) -> SceneRule:
    table = _Table(model.source, model.scope, notation, "scenes", index)

    def each(key: str, styles: Sequence[Style]) -> list[tuple[_Table, Style]]:
        return [(it, style) for n, style in enumerate(styles) for it in table.inside(key, n).repeated(style.loops)]

    shapes = [rule for n, it in enumerate(scene.shapes) for rule in _shapes(table.inside("shapes", n), it)]
    _check_dimensions(table, scene)
    if floors := [rule.spots[0] for rule in shapes if rule.style.traits.reach == "stand"]:
        if floors[1:] or any(part.varying for part in floors[0]):
            raise Problem(tr("A scene can have one floor, and that cannot move."), table.place("shapes"))
        shapes = [replace(rule, floor=floors[0][2]) for rule in shapes]
    handles = [_handle(it, style, model) for it, style in each("handles", scene.handles)]
    return SceneRule(
        table=scene,
        title=scene.title or (tr("Scene {number}", number=index + 1) if index else tr("Motion")),
        unit=scene.unit,
        shapes=tuple(shapes),
        handles=tuple(handle for handle in handles if handle.sets),
        vectors=tuple(_vector(it, style, _colour_of(style, scene)) for it, style in each("vectors", scene.vectors)),
        include=tuple(table.point(text, "include", n) for n, text in enumerate(scene.include)),
        markers=table.point(scene.markers, "markers") if scene.markers else None,
        poses=scene.poses,
        inset=scene.inset,
        beside=scene.beside,
        stars_turn=table.value(scene.stars_turn, "stars_turn"),
        is_in_space=table.room.dimensions == 3,
    )


def _check_dimensions(table: _Table, scene: SceneTable) -> None:
    count = table.room.dimensions or 2
    for place, style in enumerate(scene.shapes):
        if count not in style.traits.dimensions:
            kinds = ", ".join(kind for kind, traits in SHAPE_KINDS.items() if count in traits.dimensions)
            facts = {"kind": style.kind, "count": count, "kinds": kinds}
            message = tr("A scene whose points have {count} coordinates has no {kind}. It has: {kinds}.", **facts)
            raise Problem(message, table.place("shapes", place, "kind"))
    if scene.axes and count == 3:
        raise Problem(tr("A scene in space has one scale. Leave out its axes."), table.place("axes"))


def read_bars(source: Source, bars: BarsTable | None, scope: Scope, notation: Notation) -> tuple[Expr, ...]:
    parts = enumerate(bars.parts if bars else ())
    return tuple(_Table(source, scope, notation, "bars", "parts", n).value(part.value, "value") for n, part in parts)


def _shapes(table: _Table, style: ShapeTable) -> list[ShapeRule]:
    """One for each member, but a profile joins them all."""
    members = [_shape(each, style) for each in table.repeated(style.loops)]
    if style.kind != "profile" or not members:
        return members
    return [
        replace(
            members[0],
            outline=tuple(each.at for each in members),
            spots=tuple(it for each in members for it in each.spots),
        )
    ]


def _shape(table: _Table, style: ShapeTable) -> ShapeRule:
    needed = {*style.traits.keys} if style.traits.reach == "plane" else {"at", *style.traits.keys}
    needed |= {"turn"} if style.traits.is_solid and style.turn is not None else set()
    for key in ("at", *OWN_KEYS):
        if getattr(style, key) is None and key in needed:
            message = tr("A shape of the kind {kind} needs the key {key}.", kind=style.kind, key=key)
            raise Problem(message, table.place())
        if getattr(style, key) is not None and key not in needed:
            raise Problem(tr("A shape of the kind {kind} has no key {key}.", kind=style.kind, key=key), table.place())
    if style.names and not style.traits.is_at_rest:
        raise Problem(tr("A shape of the kind {kind} has no key {key}.", kind=style.kind, key="names"), table.place())
    size = table.value(style.size, "size")
    if style.over is not None and style.where is not None:
        level = _level(table.with_free_names(style.over, 2), style.where)
        return ShapeRule(style, (ZERO, ZERO), (ZERO, ZERO), size, level=level)
    assert style.at is not None
    span = None if style.span is None else flat(table.numbers(style.span, 2, "span"))
    if style.over is not None and span:
        curve = table.with_free_names(style.over, 1).spot(style.at, "at")
        return ShapeRule(style, (ZERO, ZERO), span, size, outline=(flat(curve),), spots=(curve,) if curve[2:] else ())
    spots = [table.spot(style.at, "at"), *([] if style.to is None else [table.spot(style.to, "to")])]
    spots += (
        [table.spot(text, "points") for text in style.points.strip("; \n").split(";")]
        if style.points is not None
        else []
    )
    at, *others = map(flat, spots)
    rule = ShapeRule(style, at, span or at, size, spots=tuple(spots) if len(spots[0]) == 3 else ())
    if style.to is not None:
        return replace(rule, to=others[0])
    if style.traits.is_solid:
        return _solid(table, rule)
    if style.angle is not None and style.height is not None:
        return replace(rule, to=(table.value(style.angle, "angle"), table.value(style.height, "height")))
    return replace(rule, outline=(at, *others)) if others else rule


def _solid(table: _Table, rule: ShapeRule) -> ShapeRule:
    """Its size becomes the radius of a ball that holds it."""
    style = rule.style
    if style.sides is not None:
        halves = [magnitude(each) / TWO for each in table.numbers(style.sides, 3, "sides")]
    else:
        height = magnitude(table.value(style.height or 0, "height"))
        radius = height / number(3) if rule.size is ZERO else magnitude(rule.size)
        halves = [radius, radius, height / TWO]
    entries = list(map(table.scope.lower, table.notation.rotation(style.turn or "eye(3)", table.place("turn"))))
    axes = tuple(tuple(entry * half for entry in entries[column::3]) for column, half in enumerate(halves))
    furthest = halves if style.kind == "box" else [halves[0], halves[2] * TWO if style.kind == "cone" else halves[2]]
    return replace(rule, axes=axes, size=apply("sqrt", total(each * each for each in furthest)))


def _level(table: _Table, text: str) -> Expr:
    """A condition, an equation or an expression, as a function that is above zero where it holds."""
    phrase, further = table.notation.condition(text, table.place("where"))
    if further:
        raise Problem(tr("One expression is needed here."), phrase.place)
    return Condition(phrase, table.scope, {}).margin() if is_test(phrase.node) else table.scope.lower(phrase)


def _colour_of(vector: VectorTable, scene: SceneTable) -> str:
    """Forces of different names get different colours."""
    if vector.colour or vector.kind != "force":
        return vector.colour or VECTOR_COLOURS[vector.kind]
    names = list(dict.fromkeys(each.label for each in scene.vectors if each.kind == "force" and not each.colour))
    free = [each for each in FORCE_COLOURS if each not in {it.colour for it in scene.vectors}] or FORCE_COLOURS
    return free[names.index(vector.label) % len(free)]


def _vector(table: _Table, style: VectorTable, colour: str) -> VectorRule:
    at = table.spot(style.at, "at")
    if style.value is not None:
        value = table.spot(style.value, "value")
    elif style.kind == "force":
        raise Problem(tr("The key {key} is missing.", key="value"), table.place("value"))
    else:
        value = tuple(rate(each, 1 if style.kind == "velocity" else 2) for each in at)
    return VectorRule(style, flat(at), flat(value), colour, seen(value)[2] if len(value) == 3 else ZERO)


def _states_in(point: Spot, model: Model) -> list[str]:
    """At most one for each coordinate, and the later ones, since the end of a chain uses all that come before it."""
    used = {each.spelling for part in point for each in part.varying}
    return [name for name in model.states if name in used and not model.is_in_a_matrix(name)][-len(point) :]


def _handle(table: _Table, style: HandleTable, model: Model) -> Handle:
    at, settable = table.point(style.at, "at"), [*model.states, *model.parameters]
    names = [name for text in style.sets or () for name in table.notation.names(text, table.place("sets"))]
    names = names or _states_in(table.spot(style.at, "at"), model)
    for name in names:
        if name not in settable:
            message = tr("A handle sets states and parameters, and {name} is neither.", name=name)
            raise Problem(with_suggestion(message, name, settable), table.place("sets"))
    origin = table.point(style.origin, "from") if style.origin else None
    return Handle(at, tuple(dict.fromkeys(names)), style.label, origin, style.arrow, style.caption)
