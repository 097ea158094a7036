"""What is chosen in the Accuracy view."""

from dataclasses import dataclass

from odegui.model.language.tokens import plain_name
from odegui.model.model import Model
from odegui.options.declaring import option
from odegui.options.kinds import ListOf, OneOf, Words
from odegui.solve.options import METHODS
from odegui.tools.options import ToolOptions


def conserved_names(model: Model) -> list[str]:
    return [plain_name(name) for name in model.file.conserved]


def _conserved(model: Model, text: str) -> str:
    return OneOf(conserved_names(model)).read(plain_name(text), model)


@dataclass(frozen=True)
class AccuracyOptions(ToolOptions):
    view_name = "accuracy"

    page: str = option("error", OneOf(("error", "steps", "drift", "table", "convergence", "stability")), choice="page")
    compare_with: tuple[str, ...] = option((), ListOf(OneOf(METHODS)), choice="compare_with")
    conserved: str = option("", Words(_conserved), choice="conserved")
