"""What is chosen in the Graphs view."""

from dataclasses import dataclass
from typing import Any

from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import PLACE, ListOf, OneOf, ValueKind, Words
from odegui.options.names import value_named
from odegui.tools.options import ToolOptions


class _Page(ValueKind):
    """A graph's number, or a word."""

    def read(self, given: Any, model: Model) -> Any:
        return (OneOf(("all", "fit")) if isinstance(given, str) else PLACE).read(given, model)


@dataclass(frozen=True)
class GraphsOptions(ToolOptions):
    view_name = "graphs"

    page: str | int = option("", _Page(), choice="page")
    spectra: tuple[int, ...] = option((), ListOf(PLACE), choice="spectra")
    """The graphs that show a spectrum."""
    figures: tuple[int, ...] = option((), ListOf(PLACE), choice="figures")
    """The graphs that show an overshoot and a settling time."""
    free: tuple[str, ...] = option((), ListOf(Words(value_named)), choice="free")
    """The values that are ticked for a fit."""
