"""What is chosen in the Events view."""

from dataclasses import dataclass

from odegui.options.declaring import option
from odegui.options.kinds import PLACE, OneOf, OnOrOff
from odegui.tools.options import ToolOptions


@dataclass(frozen=True)
class EventsOptions(ToolOptions):
    view_name = "events"

    page: str = option("functions", OneOf(("functions", "close-up", "table")), choice="page")
    event: int = option(1, PLACE, choice="event")
    """The one in the close-up."""
    step_ends_only: bool = option(False, OnOrOff(), choice="step_ends_only")
