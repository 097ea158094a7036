"""Nothing is chosen in the Modes view."""

from odegui.tools.options import ToolOptions


class ModesOptions(ToolOptions):
    view_name = "modes"
