"""What is chosen in the Equations view."""

from dataclasses import dataclass

from odegui.options.declaring import option
from odegui.options.kinds import OneOf
from odegui.tools.options import ToolOptions


@dataclass(frozen=True)
class EquationsOptions(ToolOptions):
    view_name = "equations"

    page: str = option("all", OneOf(("all", "mass")), choice="page")
