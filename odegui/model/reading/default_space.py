"""Make up a scene in space, for a model that has a position of three components or a rotation matrix."""

import math
import re
from itertools import cycle
from typing import Any

import numpy as np

from odegui.model.format.shape_kinds import BODY_COLOURS
from odegui.model.language.syntax import AXES
from odegui.model.model import Model
from odegui.model.reading.rough_numbers import RoughNumbers
from odegui.model.symbolic.calculus import jacobian
from odegui.model.symbolic.expr import ZERO, Expr, total
from odegui.problem import tr

_POSITION = re.compile(r"[rpx](\d*|_\w+)(\[.*])?|pos|position")
_MOST_BODIES, _ORIGIN = 10, "0, 0, 0"
_BELOW_A_ROD = 1.15
"""The floor lies so many of its lengths below the pivot."""


def positions_in(model: Model, size: int) -> list[str]:
    """The vectors of that size that obey a law of the second order, or else those that move and are named as places."""
    vectors = [name for name, shape in model.shapes.items() if shape == (size, 1)]
    bodies = [name for name in vectors if set(model.components(f"{name}'")) <= set(model.states)]
    named = [name for name in vectors if _POSITION.fullmatch(name) and _moves(model, model.components(name))]
    return ([name for name in named if name in bodies] or named or bodies)[:_MOST_BODIES]


def _moves(model: Model, names: list[str]) -> bool:
    return set(names) <= set(model.outputs) and any(model.scope.named(name).varying for name in names)


def _points(model: Model) -> dict[str, list[str]]:
    """The coordinates of each, by its text. States x, y and z of the first order are no place, as in Lorenz's model."""
    is_a_place = _moves(model, list(AXES)) and all(f"{x}'" in model.states for x in AXES if x in model.states)
    points = {name: model.components(name) for name in positions_in(model, 3)}
    return points or ({", ".join(AXES): list(AXES)} if is_a_place else {})


def _is_held(model: Model, rough: RoughNumbers, square: Expr) -> bool:
    """Whether a constraint holds that square of a distance still, as it does if the two rise the same way."""
    states, at = model.dynamics.states, rough.scattered()[0]

    def slopes(function: Expr) -> list[float]:
        return [rough.value(each, at) for each in jacobian([function], states)]

    pairs = (np.nan_to_num([slopes(square), slopes(each.function)]) for each in model.dynamics.invariants)
    return any(pair.any(axis=1).all() and np.linalg.matrix_rank(pair) == 1 for pair in pairs)


def _start_of(model: Model, point: str) -> str:
    starts = [f"{name}({model.t_start!r})".replace(".0)", ")") for name in point.split(", ")]
    return f"[{', '.join(starts)}]" if starts[1:] else starts[0]


def scene_in_space(model: Model) -> dict[str, Any] | None:
    points, rough = _points(model), RoughNumbers(model)
    squares = [name for name, shape in model.shapes.items() if shape == (3, 3) and name.startswith("R")]
    turns = [name for name in squares if _moves(model, model.components(name))]
    shapes: list[dict[str, Any]] = []
    joints, lengths = {_ORIGIN: [ZERO] * 3}, []
    for (at, names), colour in zip(points.items(), cycle(BODY_COLOURS)):
        spot = list(map(model.scope.named, names))
        for joint, other in joints.items():
            square = total((a - b) * (a - b) for a, b in zip(spot, other, strict=True))
            length = math.sqrt(rough.value(square, {name: rough.start(name) for name in model.states}))
            if 0 < length < math.inf and (rough.is_constant(square) or _is_held(model, rough, square)):
                shapes.append({"kind": "rod", "at": at, "to": joint})
                ends = (_start_of(model, each) for each in (at, joint) if each != _ORIGIN)
                lengths.append(f"|{' - '.join(ends)}|")
                break
        joints[at] = spot
        shapes += [{"kind": "trail", "at": at, "colour": colour}, {"kind": "sphere", "at": at, "colour": colour}]
    height = f"-{_BELOW_A_ROD} ({' + '.join(lengths)})" if lengths else "0"
    if turns and not points:
        shapes, height = (
            [{"kind": "box", "at": _ORIGIN, "sides": "3, 2, 1", "turn": turns[0], "colour": "blue"}],
            "-2.5",
        )
    if not shapes:
        return None
    floor = {"kind": "floor", "at": f"0, 0, {height}"}
    scene = {"title": tr("Motion"), "shapes": [floor, *shapes], "handles": [{"at": at} for at in points]}
    scene |= {"vectors": [{"kind": "velocity", "at": at} for at in points]} if points else {}
    for at, names in list(points.items())[:1]:
        scene |= {"markers": at} | ({"unit": unit} if (unit := model.quantities[names[0]].unit) else {})
    return scene
