"""Find the views. `ViewName` lists them, and each is the VIEW of the module that has its name."""

from importlib import import_module
from typing import Any, get_args

from odegui.model.format.schema import ViewName
from odegui.model.model import Model
from odegui.ui.views.view import View

_USUAL_TABS: tuple[ViewName, ...] = ("graphs", "phase", "events", "path", "equations")
_TABS_OF_BLOCKS: tuple[ViewName, ...] = ("graphs", "loop", "plant", "equations")


def views_of(model: Model) -> dict[ViewName, type[View[Any]]]:
    """Those that apply to the model, with its tabs first."""
    names = dict.fromkeys([*tabs_of(model), *get_args(ViewName)])
    views = {name: import_module(f"odegui.ui.views.{name}").VIEW for name in names}
    return {name: view for name, view in views.items() if view.applies(model)}


def tabs_of(model: Model) -> tuple[ViewName, ...]:
    """The views that matter to the model. The others wait behind More."""
    usual = _TABS_OF_BLOCKS if model.blocks else _USUAL_TABS
    return (*(model.file.views or usual), model.file.view)
