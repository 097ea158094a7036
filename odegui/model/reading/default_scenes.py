"""Make up scenes for a model that has none. They are written as in a file, so that the editor can start from them."""

import math
import re
from itertools import cycle, pairwise
from typing import Any

from odegui.model.format.shape_kinds import BODY_COLOURS
from odegui.model.model import Model
from odegui.model.quantities import default_symbol, is_angle
from odegui.model.reading.probe import Probe
from odegui.model.symbolic.expr import ZERO, Kind, variables_in
from odegui.numbers import round_step
from odegui.problem import tr

_MOST_BODIES = 10
_MEMBER = re.compile(r"(?P<family>\w+)\[(?P<index>-?\d+)]")
_ACROSS = re.compile(r"[xX](\d*|_\w+|[a-zA-Z])")
Scene = dict[str, Any]
Pair = tuple[str, str]


def default_scenes(model: Model) -> list[Scene]:
    """The most telling picture that the names and the laws suggest, and then the first two states in a plane."""
    coordinates = [name for name in model.states if not name.endswith("'")]
    if any(_MEMBER.fullmatch(name) for name in coordinates):
        return [_along_the_family(coordinates)]
    bodies, probe = [name for name in coordinates if f"{name}'" in model.states], Probe(model)
    axes = (coordinates if len(coordinates) > 1 else list(model.states))[:2]
    axes = sorted(axes) if set(axes) <= set("xyz") else sorted(axes, key=lambda name: name != "x")
    plane = _plane(model, axes)
    if pairs := _own_points(model):
        own = _with_own_points(model, probe, pairs)
        return [own] if tuple(axes) in pairs else [own, plane]
    if bodies and all(map(is_angle, bodies)):
        return [_pendulum(model, bodies[:_MOST_BODIES]), plane]
    if 0 < len(bodies) <= _MOST_BODIES and all(x[0] in "xq" and probe.stiffness(x, [x]) > 0 for x in bodies):
        return [_blocks_on_springs(model, probe, bodies), plane]
    if len(coordinates) == len(bodies) == 1:
        return [_on_a_line(model, bodies[0]), plane]
    return [plane]


def default_profile(states: list[str]) -> Scene:
    """The first family among the states, spread over a width of 4. Without one, it is an example to start from."""
    members = [found for name in states if (found := _MEMBER.fullmatch(name))]
    if not members:
        return {"kind": "profile", "for": "i in 0..8", "at": "i/2, sin(i/2 - t)"}
    family = members[0]["family"]
    indices = {int(each["index"]) for each in members if each["family"] == family}
    first = last = min(indices)
    while last + 1 in indices:  # The family may have gaps.
        last += 1
    at = f"4 (i - {first})/{max(last - first, 1)}, {family}[i]"
    return {"kind": "profile", "for": f"i in {first}..{last}", "at": at}


def _along_the_family(coordinates: list[str]) -> Scene:
    profile = default_profile(coordinates)
    member = profile["at"].partition(", ")[2]
    handle = {"for": profile["for"], "at": profile["at"], "sets": [member]}
    title = tr("Profile of {x}", x=default_symbol(member.partition("[")[0]))
    return {"title": title, "shapes": [profile | {"colour": "blue"}], "handles": [handle]}


def _scene(title: str, unit: str, shapes: list[Scene], handles: list[Scene], markers: str) -> Scene:
    named = {"title": title, "unit": unit} if unit else {"title": title}
    return named | {"markers": markers, "shapes": shapes, "handles": handles}


def _ball(at: str, colour: str = "blue") -> list[Scene]:
    return [{"kind": "trail", "at": at, "colour": colour}, {"kind": "disc", "at": at, "colour": colour}]


def _plane(model: Model, names: list[str]) -> Scene:
    x, y = ["t", *names][-2:]
    across = "t" if x == "t" else model.quantities[x].symbol
    title, at = tr("{y} against {x}", y=model.quantities[y].symbol, x=across), f"{x}, {y}"
    return _scene(title, "", _ball(at), [{"at": at}], at)


def _ground_under(model: Model, height: str) -> list[Scene]:
    """The floor, if an event waits for that height to be zero."""
    level = model.scope.named(height)
    has_floor = any(rule.function in (level, -level) for rule in model.events)
    return [{"kind": "ground", "at": "0, 0", "colour": "green"}] if has_floor else []


def _on_a_line(model: Model, name: str) -> Scene:
    at, quantity = "x, 0" if name == "x" else f"0, {name}", model.quantities[name]
    ground = [] if name == "x" else _ground_under(model, name)
    return _scene(tr("Along {x}", x=quantity.symbol), quantity.unit, [*ground, *_ball(at)], [{"at": at}], at)


def _own_points(model: Model) -> list[Pair]:
    """Names that belong together, such as x and y, X and Y, or x2 and y2."""
    moving = [name for name in model.outputs if not name.endswith("'") and model.scope.named(name).varying]
    pairs = [(x, {"x": "y", "X": "Y"}[x[0]] + x[1:]) for x in moving if _ACROSS.fullmatch(x)]
    return [(x, y) for x, y in pairs if y in moving][:_MOST_BODIES]


def _with_own_points(model: Model, probe: Probe, pairs: list[Pair]) -> Scene:
    """A point that keeps its distance from the origin, or from an earlier point, gets a rod to that."""
    rods, balls, handles = [], [], []
    joints = {"0, 0": (ZERO, ZERO)}
    for (x, y), colour in zip(pairs, cycle(BODY_COLOURS)):
        at, across, up = f"{x}, {y}", model.scope.named(x), model.scope.named(y)
        for joint, (to_x, to_y) in joints.items():
            if probe.is_constant((across - to_x) * (across - to_x) + (up - to_y) * (up - to_y)):
                rods.append({"kind": "rod", "at": at, "to": joint})
                break
        joints[at] = across, up
        balls += _ball(at, colour)
        handles += [{"at": at}, *_throw(model, probe, x, y)]
    (x, y), is_motion = pairs[0], any(name.endswith("'") for name in model.states)
    symbols = {"x": model.quantities[x].symbol, "y": model.quantities[y].symbol}
    title = tr("Motion") if is_motion or len(pairs) > 1 else tr("{y} against {x}", **symbols)
    ground = _ground_under(model, y) if is_motion and not rods else []
    return _scene(title, model.quantities[x].unit, [*ground, *rods, *balls], handles, f"{x}, {y}")


def _throw(model: Model, probe: Probe, x: str, y: str) -> list[Scene]:
    """An arrow for the starting velocity. Where two parameters give that, as a speed and an angle do, it sets them."""
    rates = [f"{x}'", f"{y}'"]
    if not set(rates) <= set(model.states) or model.dynamics.invariants:
        return []
    start = {name: probe.start(name) for name in model.states}
    pull = math.hypot(*(probe.value(model.dynamics.rates[model.states.index(name)], start) for name in rates))
    time = math.hypot(*(start[name] for name in rates)) / pull / 5 if pull > 0 else 0.0
    time = round_step(min(time, model.t_end - model.t_start) or (model.t_end - model.t_start) / 20)
    used = variables_in([model.starts[name] for name in rates])
    parameters = [each.name for each in used if each.kind is Kind.PARAMETER]
    at, sets = f"{x} + {time:g} {x}', {y} + {time:g} {y}'", parameters if len(parameters) == 2 else rates
    return [{"at": at, "from": f"{x}, {y}", "sets": sets, "arrow": True}]


def _blocks_on_springs(model: Model, probe: Probe, names: list[str]) -> Scene:
    """A row of blocks, with a spring between neighbours that pull on each other, and to a wall that an end feels."""
    swings = [math.hypot(probe.start(x), probe.start(f"{x}'") / math.sqrt(probe.stiffness(x, [x]))) for x in names]
    unit = round_step(0.7 * max(swings) or 1)
    points = [f"{4 * unit * place:g} + {name}, 0" if place else f"{name}, 0" for place, name in enumerate(names)]

    def spring(at: str, to: str) -> Scene:
        return {"kind": "spring", "at": at, "to": to, "size": float(f"{0.28 * unit:g}"), "colour": "grey"}

    def wall(across: float, ends: tuple[float, float], block: str) -> list[Scene]:
        at, to = (f"{across:g}, {end * unit:g}" for end in ends)
        return [{"kind": "wall", "at": at, "to": to, "colour": "grey"}, spring(f"{across:g}, 0", block)]

    shapes: list[Scene] = [{"kind": "ground", "at": f"0, {-0.6 * unit:g}", "colour": "grey"}]
    if probe.stiffness(names[0], names) > 0:
        shapes += wall(-4 * unit, (1.5, -0.6), points[0])
    if len(names) > 1 and probe.stiffness(names[-1], names) > 0:
        shapes += wall(4 * unit * len(names), (-0.6, 1.5), points[-1])
    for (one, at), (other, to) in pairwise(zip(names, points, strict=True)):
        shapes += [spring(at, to)] if probe.stiffness(one, [other]) else []
    for name, at in zip(names, points, strict=True):
        colour = model.quantities[name].colour
        shapes.append({"kind": "square", "at": at, "size": float(f"{0.6 * unit:g}"), "colour": colour})
    title = tr("On springs") if len(names) > 1 else tr("On a spring")
    return _scene(title, model.quantities[names[0]].unit, shapes, [{"at": at} for at in points], points[0])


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
        *(
            {"kind": "disc", "at": at, "size": size(0.1), "colour": c}
            for at, c in zip(joints[1:], colours, strict=True)
        ),
    ]
    handles = [{"at": end, "from": pivot, "sets": [name]} for name, (pivot, end) in zip(angles, links, strict=True)]
    unit = model.quantities[lengths[0]].unit if lengths[0] else ""
    return _scene(tr("As a pendulum"), unit, shapes, handles, joints[-1])
