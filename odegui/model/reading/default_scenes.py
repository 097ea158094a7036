"""Make up scenes for a model that has none. They are written as in a file, so that the editor can start from them."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from odegui.model.quantities import default_symbol, split_symbol
from odegui.problem import tr

_ANGLES = ("θ", "φ")
_MOST_LINKS = 10
_MEMBER = re.compile(r"(?P<family>\w+)\[(?P<index>-?\d+)]")

Scene = dict[str, Any]


def default_scenes(symbols: Mapping[str, str]) -> list[Scene]:
    """A pendulum for angles, or a ball on a line for one coordinate; and a point in a plane. By state, in order."""
    coordinates = [name for name in symbols if not name.endswith("'")]
    if any(_MEMBER.fullmatch(name) for name in coordinates):
        return [_along_the_family(coordinates)]
    bodies = [name for name in coordinates if f"{name}'" in symbols]
    axes = (coordinates if len(coordinates) > 1 else list(symbols))[:2]
    plane = _plane(sorted(axes) if set(axes) <= set("xyz") else sorted(axes, key=lambda name: name != "x"), symbols)
    if bodies and all(split_symbol(name)[0] in _ANGLES for name in bodies):
        return [_pendulum(bodies[:_MOST_LINKS]), plane]
    if len(coordinates) == len(bodies) == 1:
        [name] = bodies
        return [_point(tr("Along {x}", x=symbols[name]), "x, 0" if name == "x" else f"0, {name}", bodies), plane]
    return [plane]


def default_profile(states: list[str]) -> Scene:
    """The first family among the states, spread over a width of 4. Without one, it is an example to start from."""
    members = [found for name in states if (found := _MEMBER.fullmatch(name))]
    if not members:
        return {"kind": "profile", "for": "i in 0..8", "at": "i/2, sin(i/2 - t)"}
    family = members[0]["family"]
    indices = [int(each["index"]) for each in members if each["family"] == family]
    first, last = min(indices), max(indices)
    while len(indices) <= last - first:  # The family has gaps.
        last -= 1
        indices = [index for index in indices if index <= last]
    at = f"4 (i - {first})/{max(last - first, 1)}, {family}[i]"
    return {"kind": "profile", "for": f"i in {first}..{last}", "at": at}


def _along_the_family(coordinates: list[str]) -> Scene:
    profile = default_profile(coordinates)
    member = profile["at"].partition(", ")[2]
    handle = {"for": profile["for"], "at": profile["at"], "sets": [member]}
    title = tr("Profile of {x}", x=default_symbol(member.partition("[")[0]))
    return {"title": title, "shapes": [profile | {"colour": "blue"}], "handles": [handle]}


def _point(title: str, at: str, sets: list[str]) -> Scene:
    shapes = [{"kind": "trail", "at": at, "colour": "blue"}, {"kind": "disc", "at": at, "colour": "orange"}]
    return {"title": title, "markers": at, "shapes": shapes, "handles": [{"at": at, "sets": sets}]}


def _plane(names: list[str], symbols: Mapping[str, str]) -> Scene:
    x, y = ["t", *names][-2:]
    return _point(tr("{y} against {x}", y=symbols[y], x=symbols.get(x, "t")), f"{x}, {y}", names)


def _pendulum(angles: list[str]) -> Scene:
    """Links of length 1, with each angle taken from straight down."""
    joints = ["0, 0"]
    for count in range(1, len(angles) + 1):
        across, down = (
            f" {sign} ".join(f"{f}({each})" for each in angles[:count]) for f, sign in (("sin", "+"), ("cos", "-"))
        )
        joints.append(f"{across}, -{down}")
    links = list(pairwise(joints))
    shapes = [
        {"kind": "trail", "at": joints[-1], "colour": "blue"},
        *({"kind": "rod", "at": end, "to": pivot, "size": 0.025} for pivot, end in links),
        {"kind": "square", "at": joints[0], "size": 0.05, "colour": "grey"},
        *({"kind": "disc", "at": joint, "size": 0.1, "colour": "orange"} for joint in joints[1:]),
    ]
    handles = [{"at": end, "from": pivot, "sets": [name]} for name, (pivot, end) in zip(angles, links, strict=True)]
    return {"title": tr("As a pendulum"), "markers": joints[-1], "shapes": shapes, "handles": handles}
