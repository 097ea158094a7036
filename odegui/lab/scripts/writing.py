"""Choose a script's language by the ending of its file."""

from odegui.lab.scripts import matlab, python
from odegui.lab.scripts.recipe import Recipe
from odegui.lab.setup import Setup


def script_of(setup: Setup, ending: str) -> str:
    """Raises Problem for a model that needs what a script cannot do."""
    return {".py": python.script, ".m": matlab.script}[ending](Recipe(setup))
