"""What is chosen in the Path view."""

from dataclasses import dataclass

from odegui.options.declaring import option
from odegui.options.kinds import PLACE, OneOf
from odegui.tools.options import ToolOptions


@dataclass(frozen=True)
class PathOptions(ToolOptions):
    view_name = "path"

    page: str = option("reach", OneOf(("reach", "table")), choice="page")
    way_point: int = option(1, PLACE, choice="way_point")
