"""What is chosen in the LTV view. What shapes the linear models themselves is in the set-up."""

from collections.abc import Sequence
from dataclasses import dataclass

from odegui.model.language.tokens import parted_by_commas
from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import OneOf, OnOrOff, Words
from odegui.options.names import quantity_named, state_named
from odegui.tools.options import ToolOptions

POINT = "the point"
"""Stands beside the quantities' names for the distance between the tracks' points."""
ERROR_PAGES = ("error", "table")
ORDERS_PAGES = ("orders", "offset", "snapshots", "sample_time")
EIGENVALUE_PAGES = ("matrices", "eigenvalues")


def curves_key(names: Sequence[str]) -> str:
    """The key in `plots` of the comparison's graph of these quantities."""
    return f"linear curves {','.join(names)}"


def _quantities(model: Model, text: str) -> str:
    return ",".join(quantity_named(model, name) for name in parted_by_commas(text))


def _point_or_quantity(model: Model, text: str) -> str:
    return text if text == POINT and model.file.linear.point else quantity_named(model, text)


@dataclass(frozen=True)
class ComparisonOptions(ToolOptions):
    view_name = "linear"

    page: str = option("curves", OneOf(("curves", *ERROR_PAGES, *ORDERS_PAGES, *EIGENVALUE_PAGES)), choice="page")
    quantity: str = option("", Words(_quantities), choice="quantity")
    """The names of the curves, with commas between them."""
    error_in: str = option("", Words(_point_or_quantity), choice="error_in")
    offset_in: str = option("", Words(state_named), choice="offset_in")
    all_causes: bool = option(False, OnOrOff(), choice="all_causes")
    """Whether each plot of one cause of error keeps the others."""
    matrices_of: str = option("ltv", OneOf(("ltv", "discrete")), choice="matrices_of")
