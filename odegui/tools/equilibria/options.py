"""The options of `odegui equilibria`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from odegui.model.format.schema import Range
from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import ByName, TwoEnds
from odegui.options.names import state_named, value_named
from odegui.problem import Problem, tr
from odegui.tools.options import ToolOptions
from odegui.tools.varying import refuse_size


@dataclass(frozen=True)
class EquilibriaOptions(ToolOptions):
    within: Mapping[str, Range] = option(
        {},
        ByName(TwoEnds(is_in_order=True), state_named),
        flag="--within x=LOW..HIGH",
        help="where to search (a range that holds the slider and the whole run)",
    )
    vary: Mapping[str, Range] = option(
        {},
        ByName(TwoEnds(is_in_order=True), value_named, has_each_once=True),
        flag="--vary NAME=FROM..TO",
        help="follow the equilibria over a parameter, and find their bifurcations",
    )

    def checked(self, model: Model) -> Self:
        if len(self.vary) > 1:
            raise Problem(tr("One value can be varied. Give its name and its range."))
        for name in self.vary:
            refuse_size(model, name)
        return self
