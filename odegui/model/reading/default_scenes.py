"""Make up scenes for a model that has none. They are written as in a file, so that the editor can start from them."""

import math
import re
from itertools import cycle, pairwise
from typing import Any

from odegui.model.format.shape_kinds import BODY_COLOURS
from odegui.model.model import Model
from odegui.model.quantities import default_symbol, is_angle
from odegui.model.reading.default_axes import axis_name, default_axes
from odegui.model.reading.default_space import positions_in, scene_in_space
from odegui.model.reading.rough_numbers import RoughNumbers
from odegui.model.symbolic.expr import ZERO, Kind, variables_in
from odegui.numbers import round_step
from odegui.problem import tr

_MOST_BODIES = 10
_MEMBER = re.compile(r"(?P<family>\w+)\[(?P<index>-?\d+)]")
_ACROSS = re.compile(r"[xX](\d*|_\w+|[a-zA-Z])")
_LEVEL, _UPRIGHT = re.compile(r"[xXsd](\d*|_\w+)"), re.compile(r"[yYzZhH](\d*|_\w+)|height|altitude")
_FAR = 10
"""A block that rests further from zero than so many of its swings is drawn from its place of rest."""
_PROBED_TIMES = (0, 0.13, 0.37, 0.59, 0.83)
"""Shares of the time span. They are uneven, so that they do not all meet the zeros of a drive."""
Scene = dict[str, Any]
Pair = tuple[str, str]


def default_scenes(model: Model) -> list[Scene]:
    """The most telling picture that the names and the laws suggest, and then the first two states in a plane."""
    in_a_plane = _in_a_plane(model)
    return [scene_in_space(model) or in_a_plane[0], *in_a_plane[1:]]


def _in_a_plane(model: Model) -> list[Scene]:
    if model.blocks and model.leading[0] not in model.states:  # The inside of a block is nothing to look at.
        return [_plane(model, model.leading[:1]) | {"handles": []}]
    coordinates = [name for name in model.leading if name in model.states and not name.endswith("'")]
    if pairs := [(x, y) for x, y in map(model.components, positions_in(model, 2))]:
        return [_with_own_points(model, RoughNumbers(model), pairs)]
    if any(_MEMBER.fullmatch(name) and name not in model.small_wholes for name in coordinates):
        return [_along_the_family(model, coordinates)]
    bodies, rough = [name for name in coordinates if f"{name}'" in model.states], RoughNumbers(model)
    axes = (coordinates if len(coordinates) > 1 else model.leading)[:2]
    axes = sorted(axes) if set(axes) <= set("xyz") else sorted(axes, key=lambda name: name != "x")
    plane = _plane(model, axes)
    if pairs := _own_points(model):
        own = _with_own_points(model, rough, pairs)
        return [own] if tuple(axes) in pairs else [own, plane]
    if bodies and all(map(is_angle, bodies)):
        return [_pendulum(model, bodies[:_MOST_BODIES]), plane]
    if 0 < len(bodies) <= _MOST_BODIES and all(x[0] in "xq" and rough.stiffness(x, [x]) > 0 for x in bodies):
        return [_blocks_on_springs(model, rough, bodies), plane]
    if len(coordinates) == len(bodies) == 1:
        return [_on_a_line(model, bodies[0]), plane]
    return [plane]


def default_profile(states: list[str]) -> Scene:
    """The first family among the states, against its index. Without one, it is an example to start from."""
    members = [found for name in states if (found := _MEMBER.fullmatch(name))]
    if not members:
        return {"kind": "profile", "for": "i in 0..8", "at": "i/2, sin(i/2 - t)"}
    family = members[0]["family"]
    indices = {int(each["index"]) for each in members if each["family"] == family}
    first = last = min(indices)
    while last + 1 in indices:  # The family may have gaps.
        last += 1
    return {"kind": "profile", "for": f"i in {first}..{last}", "at": f"i, {family}[i]"}


def _along_the_family(model: Model, coordinates: list[str]) -> Scene:
    profile = default_profile(coordinates)
    member = profile["at"].partition(", ")[2]
    handle = {"for": profile["for"], "at": profile["at"], "sets": [member]}
    family = member.partition("[")[0]
    symbol = default_symbol(family)
    unit = next((it.unit for it in model.quantities.values() if it.name.startswith(f"{family}[")), "")
    title, axes = tr("Profile of {x}", x=symbol), ["i", f"{symbol} ({unit})" if unit else symbol]
    return {"title": title, "axes": axes, "shapes": [profile | {"colour": "blue"}], "handles": [handle]}


def _scene(title: str, unit: str, shapes: list[Scene], handles: list[Scene], markers: str) -> Scene:
    named = {"title": title, "unit": unit} if unit else {"title": title}
    if any(shape["kind"] == "ground" and shape["colour"] == "green" for shape in shapes):
        named["backdrop"] = "sky"
    return named | {"markers": markers, "shapes": shapes, "handles": handles}


def _ball(at: str, colour: str = "blue") -> list[Scene]:
    return [{"kind": "trail", "at": at, "colour": colour}, {"kind": "disc", "at": at, "colour": colour}]


def _plane(model: Model, names: list[str]) -> Scene:
    x, y = ["t", *names][-2:]
    across = "t" if x == "t" else model.quantities[x].symbol
    title, at = tr("{y} against {x}", y=model.quantities[y].symbol, x=across), f"{x}, {y}"
    if axes := default_axes(model, x, y):
        return _scene(title, "", _ball(at), [{"at": at}], at) | {"axes": axes}
    return _scene(title, model.quantities[x].unit, _ball(at), [{"at": at}], at)


def _ground_under(model: Model, height: str) -> list[Scene]:
    """The floor, if an event waits for that height to be zero."""
    level = model.scope.named(height)
    has_floor = any(rule.function in (level, -level) for rule in model.events)
    return [{"kind": "ground", "at": "0, 0", "colour": "green"}] if has_floor else []


def _on_a_line(model: Model, name: str) -> Scene:
    """Only a name or a floor tells which way a coordinate runs. Any other is drawn against time."""
    is_level, quantity = _LEVEL.fullmatch(name), model.quantities[name]
    ground = [] if is_level else _ground_under(model, name)
    if not (is_level or ground or _UPRIGHT.fullmatch(name)):
        return _plane(model, [name])
    at = f"{name}, 0" if is_level else f"0, {name}"
    return _scene(tr("Along {x}", x=quantity.symbol), quantity.unit, [*ground, *_ball(at)], [{"at": at}], at)


def _own_points(model: Model) -> list[Pair]:
    """Names that belong together, such as x and y, X and Y, or x2 and y2."""
    moving = [name for name in model.outputs if not name.endswith("'") and model.scope.named(name).varying]
    pairs = [(x, {"x": "y", "X": "Y"}[x[0]] + x[1:]) for x in moving if _ACROSS.fullmatch(x)]
    return [(x, y) for x, y in pairs if y in moving][:_MOST_BODIES]


def _with_own_points(model: Model, rough: RoughNumbers, pairs: list[Pair]) -> Scene:
    """A point that keeps its distance from the origin, or from an earlier point, gets a rod to that."""
    rods, balls, handles = [], [], []
    joints = {"0, 0": (ZERO, ZERO)}
    for (x, y), colour in zip(pairs, cycle(BODY_COLOURS)):
        at, across, up = f"{x}, {y}", model.scope.named(x), model.scope.named(y)
        for joint, (to_x, to_y) in joints.items():
            if rough.is_constant((across - to_x) * (across - to_x) + (up - to_y) * (up - to_y)):
                rods.append({"kind": "rod", "at": at, "to": joint})
                break
        joints[at] = across, up
        balls += _ball(at, colour)
        handles += [{"at": at}, *_throw(model, rough, x, y)]
    x, y = pairs[0]
    if not rods and default_axes(model, x, y):
        axes = [", ".join(axis_name(model, name) for name in names) for names in zip(*pairs, strict=True)]
        return _plane(model, [x, y]) | {"axes": axes, "shapes": balls, "handles": handles}
    ground = [] if rods else _ground_under(model, y)
    return _scene(tr("Motion"), model.quantities[x].unit, [*ground, *rods, *balls], handles, f"{x}, {y}")


def _throw(model: Model, rough: RoughNumbers, x: str, y: str) -> list[Scene]:
    """An arrow for the starting velocity. Where two parameters give that, as a speed and an angle do, it sets them."""
    rates = [f"{x}'", f"{y}'"]
    if not set(rates) <= set(model.states) or model.dynamics.invariants:
        return []
    start = {name: rough.start(name) for name in model.states}
    pull = math.hypot(*(rough.value(model.dynamics.rates[model.states.index(name)], start) for name in rates))
    time = math.hypot(*(start[name] for name in rates)) / pull / 5 if pull > 0 else 0.0
    time = round_step(min(time, model.t_end - model.t_start) or (model.t_end - model.t_start) / 20)
    used = variables_in([model.starts[name] for name in rates])
    parameters = [each.name for each in used if each.kind is Kind.PARAMETER]
    at, sets = f"{x} + {time:g} {x}', {y} + {time:g} {y}'", parameters if len(parameters) == 2 else rates
    return [{"at": at, "from": f"{x}, {y}", "sets": sets, "arrow": True}]


def _rest_and_swing(model: Model, rough: RoughNumbers, name: str, is_alone: bool) -> tuple[float, float]:
    """Where a block is drawn from, and roughly how far its start, its speed and any drive take it from there."""
    still = {each: 0.0 if each.endswith("'") else rough.start(each) for each in model.states}
    law, stiffness = model.dynamics.rates[model.states.index(f"{name}'")], rough.stiffness(name, [name])
    times = [model.t_start + share * (model.t_end - model.t_start) for share in _PROBED_TIMES]
    pulls = [x / stiffness if math.isfinite(x := rough.value(law, still | {"t": t})) else 0.0 for t in times]
    pull, coast, rest = max(map(abs, pulls)), rough.start(f"{name}'") / math.sqrt(stiffness), still[name] + pulls[0]
    if is_alone and abs(rest) > _FAR * math.hypot(pull, coast) > 0:
        return rest, math.hypot(pull, coast)
    return 0.0, math.hypot(still[name] or (0.0 if any(still.values()) else pull), coast)


def _blocks_on_springs(model: Model, rough: RoughNumbers, names: list[str]) -> Scene:
    """A row of blocks, with a spring between neighbours that pull on each other, and to a wall that an end feels."""
    rests, swings = zip(*(_rest_and_swing(model, rough, name, len(names) == 1) for name in names), strict=True)
    unit = round_step(0.7 * max(swings) or 1)
    points = [f"{4 * unit * place:g} + {name}, 0" if place else f"{name}, 0" for place, name in enumerate(names)]
    if rests[0]:
        points = [f"{names[0]} {'-' if rests[0] > 0 else '+'} {abs(rests[0]):.12g}, 0"]

    def spring(at: str, to: str) -> Scene:
        return {"kind": "spring", "at": at, "to": to, "size": float(f"{0.28 * unit:g}"), "colour": "grey"}

    def wall(across: float, ends: tuple[float, float], block: str) -> list[Scene]:
        at, to = (f"{across:g}, {end * unit:g}" for end in ends)
        return [{"kind": "wall", "at": at, "to": to, "colour": "grey"}, spring(f"{across:g}, 0", block)]

    shapes: list[Scene] = [{"kind": "ground", "at": f"0, {-0.6 * unit:g}", "colour": "grey"}]
    if rough.stiffness(names[0], names) > 0:
        shapes += wall(-4 * unit, (1.5, -0.6), points[0])
    if len(names) > 1 and rough.stiffness(names[-1], names) > 0:
        shapes += wall(4 * unit * len(names), (-0.6, 1.5), points[-1])
    for (one, at), (other, to) in pairwise(zip(names, points, strict=True)):
        if rough.stiffness(one, [other]):
            shapes.append(spring(at, to))
    for name, at in zip(names, points, strict=True):
        colour = model.quantities[name].colour
        shapes.append({"kind": "square", "at": at, "size": float(f"{0.6 * unit:g}"), "colour": colour})
    title = tr("On springs") if len(names) > 1 else tr("On a spring")
    scene = _scene(title, model.quantities[names[0]].unit, shapes, [{"at": at} for at in points], points[0])
    caption = tr("Measured from {x} = {rest}.", x=model.quantities[names[0]].symbol, rest=f"{rests[0]:.12g}")
    return scene | {"caption": caption} if rests[0] else scene


def _length_of_link(model: Model, number: int) -> str:
    names = [f"{letter}{index}" for index in (number, f"_{number}", "") for letter in "Llℓ"]
    return next((name for name in names if model.parameters.get(name, 0) > 0), "")


def _pendulum(model: Model, angles: list[str]) -> Scene:
    """Each angle is taken from straight down. A link has the length that its name suggests, or else 1."""
    lengths = [_length_of_link(model, number) for number in range(1, len(angles) + 1)]
    across, down = (
        [f"{length} {function}({angle})".strip() for length, angle in zip(lengths, angles, strict=True)]
        for function in ("sin", "cos")
    )
    joints = ["0, 0", *(f"{' + '.join(across[:n])}, -{' - '.join(down[:n])}" for n in range(1, len(angles) + 1))]
    links, colours = list(pairwise(joints)), [model.quantities[name].colour for name in angles]

    def size(share: float) -> str | float:
        return f"{share} {lengths[0]}" if lengths[0] else share

    shapes: list[Scene] = [
        {"kind": "trail", "at": joints[-1], "colour": colours[-1]},
        *({"kind": "rod", "at": end, "to": pivot, "size": size(0.025)} for pivot, end in links),
        {"kind": "square", "at": joints[0], "size": size(0.05), "colour": "grey"},
    ]
    for at, colour in zip(joints[1:], colours, strict=True):
        shapes.append({"kind": "disc", "at": at, "size": size(0.1), "colour": colour})
    handles = [{"at": end, "from": pivot, "sets": [name]} for name, (pivot, end) in zip(angles, links, strict=True)]
    unit = model.quantities[lengths[0]].unit if lengths[0] else ""
    return _scene(tr("As a pendulum"), unit, shapes, handles, joints[-1])
