"""Read how each named number of a model is shown, and guess what its file leaves open."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

from odegui.model.format.schema import ParameterTable, QuantityTable
from odegui.model.format.shape_kinds import BODY_COLOURS
from odegui.model.language.syntax import Call, Name, Statement, Sum, bare, family_of
from odegui.model.quantities import Quantity, default_symbol, read_number
from odegui.numbers import per
from odegui.problem import Place, Problem, tr

Styles = Mapping[str, tuple[QuantityTable, Place]]
"""The entries of [parameters] and [quantities], by name."""


def typed_in_degrees(statements: Sequence[Statement]) -> set[str]:
    """The names that are given a value such as 50°, for good or at the start."""
    names = set()
    for statement in statements:
        value, target = bare(statement.right), getattr(statement.left, "name", None)
        value = value.items[0][1] if isinstance(value, Sum) and len(value.items) == 1 else value
        if isinstance(value, Call) and value.function == "°" and target:
            names.add(target.spelling if isinstance(target, Name) else target)
    return names


def read_quantities(
    parameters: Collection[str],
    outputs: Sequence[str],
    states: Collection[str],
    styles: Styles,
    counts: Collection[str],
    in_degrees: Collection[str],
    time_unit: str,
) -> dict[str, Quantity]:
    """`counts` are whole numbers, and `in_degrees` are shown so unless their entries say otherwise."""
    # The positions come first, and a definition that is added later changes no colour.
    in_turn = sorted(outputs, key=lambda name: (name not in states, name.endswith("'")))
    colours = dict(zip(in_turn, cycle(BODY_COLOURS)))
    quantities: dict[str, Quantity] = {}
    for name in sorted((*parameters, *outputs), key=len):  # A rate takes its unit from its position.
        table, place = styles.get(name) or styles.get(family_of(name), (QuantityTable(), Place()))
        low, high = (None if limit is None else read_number(limit, place) for limit in (table.min, table.max))
        if low is not None and high is not None and not low < high:
            raise Problem(tr("The min of {name} must be below its max.", name=name), place)
        unit, degrees = table.unit, name in in_degrees and not table.unit
        if name.endswith("'") and not unit and (position := quantities.get(name[:-1])):
            unit, degrees = _unit_of_rate(position, time_unit), degrees or position.degrees
        quantity = Quantity(
            name,
            symbol=(name in styles and table.symbol) or default_symbol(name),
            label=table.label,
            start_label=table.start_label,
            unit=unit,
            colour=table.colour or colours.get(name, "ink"),
            low=low,
            high=high,
            is_switch=isinstance(table, ParameterTable) and table.switch,
            above=table.above,
            at_least=table.at_least,
            whole=table.whole or name in counts,
            present=table.present,
            hidden=table.hidden,
            degrees=degrees if table.degrees is None else table.degrees,
        )
        quantities[name] = replace(quantity, unit=unit or "rad") if quantity.degrees else quantity
    return {name: quantities[name] for name in (*parameters, *outputs)}


def _unit_of_rate(position: Quantity, time_unit: str) -> str:
    time_unit = time_unit or ("t" if position.degrees else "")
    return per(position.unit, time_unit) if position.unit and time_unit else ""
