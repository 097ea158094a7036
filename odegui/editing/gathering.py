"""Gather the offers that lead from a typed law to a model, so that one click takes them all."""

from contextlib import suppress

from odegui.editing.draft import Draft
from odegui.editing.equation_text import EquationText
from odegui.editing.given_values import given_values, with_pieces
from odegui.editing.offer import Offer
from odegui.editing.quick_fixes import offers
from odegui.loading import from_text
from odegui.model.model import Model
from odegui.model.reading.rough_numbers import RoughNumbers
from odegui.problem import Problem, tr
from odegui.progress import Report

_MOST_STEPS = 12


def gathered(file_text: str, box: str, report: Report) -> Offer | None:
    """None if the likely offers lead to no model, or if one of them is enough."""
    draft, steps = Draft(file_text), list[Offer]()
    while len(steps) < _MOST_STEPS:
        report(0)
        board = EquationText(steps[-1].text if steps else box)
        board.write_to(draft)
        try:
            model = from_text(draft.text, table=draft.table)
        except Problem as problem:
            if (step := next((each for each in offers(board, problem) if each.is_likely), None)) is None:
                return None
            steps.append(step)
        else:
            units = {name: unit for each in steps for name, unit in each.units.items()}
            summary = " → ".join(each.label for each in steps)
            t_end = next(filter(None, (each.t_end for each in steps)), None)
            text = board.text
            if _starts_at_rest(model) and (moving := _off_its_rest(draft, box, text)):
                text, summary = moving[0], f"{summary} → {moving[1]}"
            is_more = len(steps) > 1 or text != board.text
            return Offer(tr("Set it in motion"), text, summary, units, t_end=t_end) if is_more else None
    return None


def _starts_at_rest(model: Model) -> bool:
    probe = RoughNumbers(model)
    start = {name: probe.start(name) for name in model.states}
    return all(probe.value(rate, start) == 0 for rate in model.dynamics.resolve(model.dynamics.rates))


def _off_its_rest(draft: Draft, box: str, text: str) -> tuple[str, str] | None:
    """The text with one of the added values doubled, so that something moves, and that statement. Starts come first."""
    typed = {each.name for each in given_values(box)}
    added = [each for each in given_values(text) if each.name not in typed and text[slice(*each.span)] == "1"]
    for given in sorted(added, key=lambda each: not each.is_start)[:_MOST_STEPS]:
        board = EquationText(with_pieces(text, {given.span: "2"}))
        board.write_to(draft)
        with suppress(Problem):
            model = from_text(draft.text, table=draft.table)
            if not _starts_at_rest(model):
                return board.text, f"{model.value_symbol(given.name)} = 2"
    return None
