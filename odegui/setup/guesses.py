"""What is shown of a model whose file does not say: its graphs, its presented sliders, and the range of a value."""

from collections.abc import Iterator
from functools import lru_cache

from odegui.model.format.schema import MOST_SLIDERS, Range
from odegui.model.language.syntax import Name, Sum, bare, descend
from odegui.model.model import Model
from odegui.model.quantities import is_angle
from odegui.model.reading.rough_numbers import RoughNumbers
from odegui.model.symbolic.expr import TIME, ZERO, Expr, total, variables_in, walk

_GRAPHS, _MOST_CURVES, _SLIDERS = 3, 4, 3
_LIKE_SIZES = 30
"""States whose starts lie within this factor of each other can share an axis."""
_CONSTANTS_OF_NATURE = ("g", "G", "rho", "ρ", "hbar", "epsilon0", "mu0")
Graph = tuple[str, ...]


@lru_cache(maxsize=8)
def usual_graphs(model: Model) -> list[Graph]:
    """What belongs together is drawn together, with the most telling graphs first."""
    probe, graphs = RoughNumbers(model), list[Graph]()
    rates = dict(zip(model.states, model.dynamics.rates, strict=True))
    moving = [name for name in model.leading if rates.get(name) is not ZERO] or list(model.states)
    speeds = {rate.key.spelling for rate in rates.values() if rate.op == "variable" and rate.key.name != "t"}
    speeds = set() if speeds >= set(moving) else speeds
    positions = [name for name in moving if name not in speeds]
    are_shares = (
        len(positions) > 1
        and rates.keys() >= set(positions)
        and abs(probe.value(total(rates[x] for x in positions), probe.scattered()[0])) < 1e-9
    )
    controls = [name for name in model.outputs if name in model.inputs or (name == "u" and name not in rates)]
    for graph in (
        *_followers(model),
        *([tuple(positions)] if are_shares else _alike(model, probe, positions)[:2]),
        *((name,) for name in controls),
        *_parts_of_sums(model),
        *_alike(model, probe, [name for name in moving if name in speeds]),
    ):
        if new := tuple(name for name in graph if not any(name in each for each in graphs)):
            graphs.append(new[:_MOST_CURVES])
    return graphs[:_GRAPHS]


def _alike(model: Model, probe: RoughNumbers, names: list[str]) -> list[Graph]:
    """In groups that have one unit and start at like sizes."""
    groups: list[tuple[object, float, list[str]]] = []
    for name in names:
        kind, size = (
            (model.quantities[name].shown_unit, is_angle(name)),
            abs(probe.start(name)) if name in model.states else 0.0,
        )
        for other_kind, other_size, members in groups:
            if kind == other_kind and (not size * other_size or 1 / _LIKE_SIZES < size / other_size < _LIKE_SIZES):
                members.append(name)
                break
        else:
            groups.append((kind, size, [name]))
    return [tuple(members) for _, _, members in groups]


def differences_in(model: Model) -> Iterator[tuple[str, str]]:
    written = [*model.statements, *(each.statement for each in model.dynamics.equations if each.statement)]
    for part in (part for statement in written for part in descend(statement.right)):
        if isinstance(part, Sum) and len(part.items) == 2 and part.items[1][0] == "-":
            one, other = (bare(item) for _, item in part.items)
            if isinstance(one, Name) and isinstance(other, Name):
                yield one.spelling, other.spelling


def _followers(model: Model) -> Iterator[Graph]:
    """In an error such as r - y, y follows a reference that depends on the time alone."""

    def is_given(name: str) -> bool:
        return all(each == TIME.key or each.name in model.inputs for each in model.scope.named(name).varying)

    for pair in differences_in(model):
        if set(pair) <= set(model.outputs) and is_given(pair[0]) != is_given(pair[1]):
            yield tuple(sorted(pair, key=is_given))


def _parts_of_sums(model: Model) -> Iterator[Graph]:
    """A definition such as E = T + V, with its parts; or an energy alone."""
    for statement in model.statements:
        whole, right = statement.left, bare(statement.right)
        if not (isinstance(whole, Name) and whole.spelling in model.outputs):
            continue
        parts = [item for _, item in right.items] if isinstance(right, Sum) else []
        names = [part.spelling for part in parts if isinstance(part, Name) and part.spelling in model.outputs]
        if len(names) == len(parts) > 1 and all(sign != "-" for sign, _ in getattr(right, "items", ())):
            yield (*names, whole.spelling)
        elif whole.spelling in ("E", "energy"):
            yield (whole.spelling,)


@lru_cache(maxsize=8)
def usual_sliders(model: Model) -> tuple[str, ...]:
    """What a presentation offers unless a step says otherwise: what the model marks, or else what shapes the motion."""
    quantities = [model.quantities[name] for name in (*model.parameters, *model.states)]
    if marked := [each.name for each in quantities if each.present]:
        return tuple(marked[:MOST_SLIDERS])
    resets = [value for rule in model.events for value in rule.reset.values()]
    in_starts = _names_in([*model.starts.values(), *resets])
    in_laws = _names_in([*model.dynamics.rates, *model.inputs.values()]) | set(model.sizes)

    def rank(name: str) -> int:
        if name in model.states:
            return 3
        if name not in in_starts | in_laws:
            return 5
        return 4 if name in _CONSTANTS_OF_NATURE else 2 if name in _divisors(model) else int(name not in in_starts)

    offered = [each.name for each in quantities if each.present is None and not each.hidden]
    offered = [
        name for name in offered if "[" not in name or (name in model.small_wholes and model.parameters.get(name))
    ]
    return tuple(sorted(offered, key=rank)[:_SLIDERS])


def _names_in(expressions: list[Expr]) -> set[str]:
    return {each.name for each in variables_in(expressions)}


@lru_cache(maxsize=8)
def _divisors(model: Model) -> set[str]:
    """The parameters that the equations may divide by, as they do by a mass."""
    below = [node.args[1] for node in walk(model.dynamics.rates) if node.op == "div"]
    return _names_in([*below, *(entry for block in model.dynamics.mass_blocks for entry in block)])


def usual_span(model: Model, name: str, usual: float) -> Range:
    """The range of a slider. One that the file leaves open stops short of a zero that cannot be solved."""
    quantity = model.quantities[name]
    low, high = quantity.span(usual)
    least = 1 if quantity.whole else min(usual, high) / 10
    if quantity.low is None and low == 0 < least < high and not _may_be_zero(model, name):
        low = least
    return low, high


def usual_sweep_span(model: Model, name: str, usual: float) -> Range:
    low, high = usual_span(model, name, usual)
    return (high / 20 if low == 0 and not _may_be_zero(model, name) else low), high


def _may_be_zero(model: Model, name: str) -> bool:
    is_needed = name in model.sizes or (name in model.parameters and name in _divisors(model))
    return model.quantities[name].allows(0) and not is_needed
