"""Read the [[scenes]] of a model file."""

from collections.abc import Sequence

from odegui.model.format.schema import HandleTable, SceneTable, ShapeTable
from odegui.model.format.source import Source
from odegui.model.language.parser import parse_expression, parse_point
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle, Point, SceneRule, ShapeRule
from odegui.model.symbolic.scope import Scope
from odegui.problem import Place, Problem, tr, with_suggestion


def read_scene(source: Source, index: int, table: SceneTable, scope: Scope, settable: Sequence[str]) -> SceneRule:
    def place(*path: str | int) -> Place:
        return source.place("scenes", index, *path)

    def point(text: str, *path: str | int) -> Point:
        x, y = parse_point(text, place(*path))
        return scope.lower(x), scope.lower(y)

    def shape(number: int, style: ShapeTable) -> ShapeRule:
        if (style.to is None) == style.traits.has_second_point:
            raise Problem(
                tr("A rod, spring, arrow or craft needs the key to, and no other shape has it."),
                place("shapes", number),
            )
        return ShapeRule(
            style,
            point(style.at, "shapes", number, "at"),
            point(style.to or style.at, "shapes", number, "to"),
            scope.lower(parse_expression(str(style.size), place("shapes", number, "size"))),
        )

    def handle(number: int, style: HandleTable) -> Handle:
        names = tuple(dict.fromkeys(plain_name(name) for name in style.sets))
        for name in names:
            if name not in settable:
                message = tr("A handle sets states and parameters, and {name} is neither.", name=name)
                raise Problem(with_suggestion(message, name, settable), place("handles", number, "sets"))
        origin = point(style.origin, "handles", number, "from") if style.origin else None
        return Handle(point(style.at, "handles", number, "at"), names, style.label, origin, style.arrow)

    return SceneRule(
        title=table.title or tr("Scene {number}", number=index + 1),
        unit=table.unit,
        shapes=tuple(shape(number, style) for number, style in enumerate(table.shapes)),
        handles=tuple(handle(number, style) for number, style in enumerate(table.handles)),
        include=tuple(point(text, "include", number) for number, text in enumerate(table.include)),
        markers=point(table.markers, "markers") if table.markers else None,
        poses=table.poses,
        inset=table.inset,
    )
