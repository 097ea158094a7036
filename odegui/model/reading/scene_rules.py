"""Read the [[scenes]] and the [bars] of a model file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from odegui.model.format.schema import BarsTable, HandleTable, SceneTable, ShapeTable, Text, VectorTable
from odegui.model.format.shape_kinds import FORCE_COLOURS, OWN_KEYS, VECTOR_COLOURS
from odegui.model.format.source import Source
from odegui.model.language.syntax import is_test
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle, Model, Point, SceneRule, ShapeRule, VectorRule
from odegui.model.reading.notation import Notation
from odegui.model.symbolic.calculus import rate
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.expr import FREE, ZERO, Expr
from odegui.model.symbolic.scope import Scope
from odegui.problem import Key, Place, Problem, tr, with_suggestion

_MOST_REPEATS = 500

Style = TypeVar("Style", HandleTable, VectorTable)


class _Table:
    """Reads the expressions of one table of the file."""

    def __init__(self, source: Source, scope: Scope, notation: Notation, *key: str | int) -> None:
        self._source, self.scope, self.notation = source, scope, notation
        self._key: Key = key
        self._points: dict[str, Point] = {}
        """Those that have been read with these names and indices. A body, its trail and its arrows share one."""

    def inside(self, *key: str | int) -> "_Table":
        table = _Table(self._source, self.scope, self.notation, *self._key, *key)
        table._points = self._points
        return table

    def repeated(self, loops: str | None) -> list["_Table"]:
        """This table for each member that its key `for` names."""
        if loops is None:
            return [self]
        notations = list(islice(self.notation.repeated(loops, self.place("for")), _MOST_REPEATS + 1))
        if len(notations) > _MOST_REPEATS:
            raise Problem(tr("A table can be repeated at most {limit} times.", limit=_MOST_REPEATS), self.place("for"))
        return [_Table(self._source, self.scope, each, *self._key) for each in notations]

    def place(self, *key: str | int) -> Place:
        return self._source.place(*self._key, *key)

    def value(self, text: Text, key: str) -> Expr:
        return self.scope.lower(self.notation.expression(text, self.place(key)))

    def point(self, text: str, *key: str | int) -> Point:
        if text not in self._points:
            x, y = self.notation.point(text, self.place(*key))
            self._points[text] = self.scope.lower(x), self.scope.lower(y)
        return self._points[text]

    def with_free_names(self, text: str, count: int) -> "_Table":
        names = [plain_name(name) for name in text.split(",")]
        for name in names:
            if name in self.scope or name in ("t", "pi"):
                raise Problem(tr("{name} is in use already. Choose another name.", name=name), self.place("over"))
        if len(set(names)) != count or len(names) != count or not all(name.isidentifier() for name in names):
            message = tr("over needs one new name for a curve, and two for a region or a contour.")
            raise Problem(message, self.place("over"))
        scope = self.scope.with_definitions(dict(zip(names, FREE, strict=False)))
        return _Table(self._source, scope, self.notation, *self._key)


def read_scene(model: Model, index: int, scene: SceneTable, notation: Notation) -> SceneRule:
    table = _Table(model.source, model.scope, notation, "scenes", index)

    def each(key: str, styles: Sequence[Style]) -> list[tuple[_Table, Style]]:
        return [(it, style) for n, style in enumerate(styles) for it in table.inside(key, n).repeated(style.loops)]

    handles = [_handle(it, style, model) for it, style in each("handles", scene.handles)]
    return SceneRule(
        table=scene,
        title=scene.title or (tr("Scene {number}", number=index + 1) if index else tr("Motion")),
        unit=scene.unit,
        shapes=tuple(rule for n, it in enumerate(scene.shapes) for rule in _shapes(table.inside("shapes", n), it)),
        handles=tuple(handle for handle in handles if handle.sets),
        vectors=tuple(_vector(it, style, _colour_of(style, scene)) for it, style in each("vectors", scene.vectors)),
        include=tuple(table.point(text, "include", n) for n, text in enumerate(scene.include)),
        markers=table.point(scene.markers, "markers") if scene.markers else None,
        poses=scene.poses,
        inset=scene.inset,
        beside=scene.beside,
        stars_turn=table.value(scene.stars_turn, "stars_turn"),
    )


def read_bars(source: Source, bars: BarsTable | None, scope: Scope, notation: Notation) -> tuple[Expr, ...]:
    parts = enumerate(bars.parts if bars else ())
    return tuple(_Table(source, scope, notation, "bars", "parts", n).value(part.value, "value") for n, part in parts)


def _shapes(table: _Table, style: ShapeTable) -> list[ShapeRule]:
    """One for each member, but a profile joins them all."""
    members = [_shape(each, style) for each in table.repeated(style.loops)]
    if style.kind != "profile" or not members:
        return members
    return [replace(members[0], outline=tuple(each.at for each in members))]


def _shape(table: _Table, style: ShapeTable) -> ShapeRule:
    needed = {*style.traits.keys} if style.traits.reach == "plane" else {"at", *style.traits.keys}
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
    if style.over is not None and style.span is not None:
        curve = table.with_free_names(style.over, 1).point(style.at, "at")
        return ShapeRule(style, (ZERO, ZERO), table.point(style.span, "span"), size, outline=(curve,))
    at = table.point(style.at, "at")
    rule = ShapeRule(style, at, at, size)
    if style.to is not None:
        return replace(rule, to=table.point(style.to, "to"))
    if style.span is not None:
        return replace(rule, to=table.point(style.span, "span"))
    if style.angle is not None and style.height is not None:
        return replace(rule, to=(table.value(style.angle, "angle"), table.value(style.height, "height")))
    if style.points is not None:
        corners = [table.point(text, "points") for text in style.points.strip("; \n").split(";")]
        return replace(rule, outline=(at, *corners))
    return rule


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
    at = table.point(style.at, "at")
    if style.value is not None:
        return VectorRule(style, at, table.point(style.value, "value"), colour)
    if style.kind == "force":
        raise Problem(tr("The key {key} is missing.", key="value"), table.place("value"))
    x, y = map(rate, at)
    return VectorRule(style, at, (x, y) if style.kind == "velocity" else (rate(x), rate(y)), colour)


def _states_in(point: Point, model: Model) -> list[str]:
    """At most two, and the later ones, since the end of a chain uses all that come before it."""
    used = {each.spelling for part in point for each in part.varying}
    return [name for name in model.states if name in used][-2:]


def _handle(table: _Table, style: HandleTable, model: Model) -> Handle:
    at, settable = table.point(style.at, "at"), [*model.states, *model.parameters]
    names = [name for text in style.sets or () for name in table.notation.names(text, table.place("sets"))]
    names = names or _states_in(at, model)
    for name in names:
        if name not in settable:
            message = tr("A handle sets states and parameters, and {name} is neither.", name=name)
            raise Problem(with_suggestion(message, name, settable), table.place("sets"))
    origin = table.point(style.origin, "from") if style.origin else None
    return Handle(at, tuple(dict.fromkeys(names)), style.label, origin, style.arrow, style.caption)
