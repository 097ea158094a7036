"""What the pages of the Sweep view have in common."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from odegui.model.model import Model
from odegui.numbers import short
from odegui.problem import tr
from odegui.tools.sweep.options import SweepOptions
from odegui.tools.varying import varied_caption, varied_quantity, with_varied
from odegui.ui.drawing.chart import Named
from odegui.ui.views.view import View
from odegui.viewing.shown import Shown


def as_shown(model: Model, name: str, value: float, digits: int = 4) -> str:
    """A varied value, in the unit of the window."""
    quantity = varied_quantity(model, name)
    return short(value * quantity.factor, digits) + ("°" if quantity.degrees else "")


def stated(model: Model, name: str, value: float, digits: int = 4) -> str:
    time = f"({model.t_start:g})" if name in model.states else ""
    return f"{varied_quantity(model, name).symbol}{time} = {as_shown(model, name, value, digits)}"


def varied_axis(model: Model, name: str) -> Named:
    return Named(varied_caption(model, name), varied_quantity(model, name).shown_unit)


def failures_in_words(model: Model, name: str, failures: Sequence[tuple[float, str]]) -> list[str]:
    if not failures:
        return []
    value, reason = failures[0]
    return [
        tr("No result for {count} of them, such as {value}:", count=len(failures), value=stated(model, name, value)),
        reason,
    ]


class SweepPage(QWidget):
    """A subclass owes `refresh` and `state`."""

    def __init__(self, view: View[SweepOptions]) -> None:
        super().__init__()
        self.view, self.document = view, view.document

    def show_options(self) -> None:
        """As a view's."""

    def refresh(self, shown: Shown) -> None:
        raise NotImplementedError

    def state(self) -> tuple[float, list[str], list[str]]:
        """How much of its work is done, what can always be said, and what tells an outcome."""
        raise NotImplementedError

    def play(self, values: Mapping[str, float]) -> None:
        """Make the run with these varied values the present one, and play it from its start."""
        self.document.edit(next(iter(values)), lambda setup: with_varied(setup, values))
        self.view.player.restart()

    def play_at(self, shown_values: Mapping[str, float]) -> None:
        """For a click, whose values are in the units of the window."""
        quantities = {name: varied_quantity(self.document.model, name) for name in shown_values}
        values = {name: x / quantities[name].factor for name, x in shown_values.items()}
        self.play({name: round(x) if quantities[name].whole else x for name, x in values.items()})
