"""odegui: a dynamics lab for classrooms. The names in `__all__` are the whole public API, and need no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from odegui.api import cycle, equilibria, fit, linearize, lti, simulate, sweep
    from odegui.linear.comparison import Comparison
    from odegui.loading import load, loads
    from odegui.model.model import Model
    from odegui.model.runtime.track import Run
    from odegui.problem import Problem
    from odegui.solve.outcome import Outcome

__version__ = "0.2.0"
__all__ = [
    "Comparison",
    "Model",
    "Outcome",
    "Problem",
    "Run",
    "cycle",
    "equilibria",
    "fit",
    "linearize",
    "load",
    "loads",
    "lti",
    "simulate",
    "sweep",
]

# Imported on first use, so that `odegui --help` and the check for a screen do not wait for SciPy.
_HOMES = {
    "linearize": "api",
    "simulate": "api",
    "sweep": "api",
    "lti": "api",
    "equilibria": "api",
    "cycle": "api",
    "fit": "api",
    "load": "loading",
    "loads": "loading",
    "Comparison": "linear.comparison",
    "Model": "model.model",
    "Run": "model.runtime.track",
    "Problem": "problem",
    "Outcome": "solve.outcome",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'odegui' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"odegui.{_HOMES[name]}"), name)
    return globals()[name]
