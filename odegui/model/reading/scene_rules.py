"""Read the [[scenes]] and the [bars] of a model file."""

from collections.abc import Sequence
from dataclasses import replace

from odegui.model.format.schema import BarsTable, HandleTable, SceneTable, ShapeTable, Text, VectorTable
from odegui.model.format.shape_kinds import OWN_KEYS
from odegui.model.format.source import Source
from odegui.model.language.parser import parse_condition, parse_expression, parse_point
from odegui.model.language.syntax import is_test
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle, Point, SceneRule, ShapeRule, VectorRule
from odegui.model.symbolic.conditions import Condition
from odegui.model.symbolic.expr import FREE, ZERO, Expr
from odegui.model.symbolic.scope import Scope
from odegui.problem import Key, Place, Problem, tr, with_suggestion


class _Table:
    """Reads the expressions of one table of the file."""

    def __init__(self, source: Source, scope: Scope, *key: str | int) -> None:
        self._source, self.scope = source, scope
        self._key: Key = key

    def inside(self, *key: str | int) -> "_Table":
        return _Table(self._source, self.scope, *self._key, *key)

    def place(self, *key: str | int) -> Place:
        return self._source.place(*self._key, *key)

    def value(self, text: Text, key: str) -> Expr:
        return self.scope.lower(parse_expression(str(text), self.place(key)))

    def point(self, text: str, *key: str | int) -> Point:
        x, y = parse_point(text, self.place(*key))
        return self.scope.lower(x), self.scope.lower(y)

    def with_free_names(self, text: str, count: int) -> "_Table":
        names = [plain_name(name) for name in text.split(",")]
        for name in names:
            if name in self.scope or name in ("t", "pi"):
                raise Problem(tr("{name} is in use already. Choose another name.", name=name), self.place("over"))
        if len(set(names)) != count or len(names) != count or not all(name.isidentifier() for name in names):
            message = tr("over needs one new name for a curve, and two for a region or a contour.")
            raise Problem(message, self.place("over"))
        return _Table(self._source, self.scope.with_definitions(dict(zip(names, FREE, strict=False))), *self._key)


def read_scene(source: Source, index: int, scene: SceneTable, scope: Scope, settable: Sequence[str]) -> SceneRule:
    table = _Table(source, scope, "scenes", index)
    return SceneRule(
        title=scene.title or tr("Scene {number}", number=index + 1),
        unit=scene.unit,
        shapes=tuple(_shape(table.inside("shapes", n), style) for n, style in enumerate(scene.shapes)),
        handles=tuple(_handle(table.inside("handles", n), style, settable) for n, style in enumerate(scene.handles)),
        vectors=tuple(_vector(table.inside("vectors", n), style) for n, style in enumerate(scene.vectors)),
        include=tuple(table.point(text, "include", n) for n, text in enumerate(scene.include)),
        markers=table.point(scene.markers, "markers") if scene.markers else None,
        poses=scene.poses,
        inset=scene.inset,
        beside=scene.beside,
    )


def read_bars(source: Source, bars: BarsTable | None, scope: Scope) -> tuple[Expr, ...]:
    parts = enumerate(bars.parts if bars else ())
    return tuple(_Table(source, scope, "bars", "parts", n).value(part.value, "value") for n, part in parts)


def _shape(table: _Table, style: ShapeTable) -> ShapeRule:
    needed = {*style.traits.keys} if style.traits.reach == "plane" else {"at", *style.traits.keys}
    for key in ("at", *OWN_KEYS):
        if getattr(style, key) is None and key in needed:
            raise Problem(
                tr("A shape of the kind {kind} needs the key {key}.", kind=style.kind, key=key), table.place()
            )
        if getattr(style, key) is not None and key not in needed:
            raise Problem(tr("A shape of the kind {kind} has no key {key}.", kind=style.kind, key=key), table.place())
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
    phrase, further = parse_condition(text, table.place("where"))
    if further:
        raise Problem(tr("One expression is needed here."), phrase.place)
    return Condition(phrase, table.scope, {}).margin() if is_test(phrase.node) else table.scope.lower(phrase)


def _vector(table: _Table, style: VectorTable) -> VectorRule:
    return VectorRule(style, table.point(style.at, "at"), table.point(style.value, "value"))


def _handle(table: _Table, style: HandleTable, settable: Sequence[str]) -> Handle:
    names = tuple(dict.fromkeys(plain_name(name) for name in style.sets))
    for name in names:
        if name not in settable:
            message = tr("A handle sets states and parameters, and {name} is neither.", name=name)
            raise Problem(with_suggestion(message, name, settable), table.place("sets"))
    origin = table.point(style.origin, "from") if style.origin else None
    return Handle(table.point(style.at, "at"), names, style.label, origin, style.arrow)
