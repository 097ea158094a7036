"""The options of `odegui cycle`."""

from dataclasses import dataclass

from odegui.options.declaring import option
from odegui.options.kinds import Numeric
from odegui.solve.options import SHORTEST_RUN
from odegui.tools.options import ToolOptions


@dataclass(frozen=True)
class CycleOptions(ToolOptions):
    period: float | None = option(
        None, Numeric(SHORTEST_RUN), flag="--period T", help="that of the orbit, which a driven model needs"
    )
