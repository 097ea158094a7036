"""The markers of events and equilibria, which the window and the students' page share."""

from odegui.steady.search import Equilibrium

_EVENT_STYLES = (("diamond", "red"), ("square", "green"), ("circle", "purple"), ("up", "brown"), ("down", "sky"))


def event_style(index: int, missed: bool = False) -> tuple[str, str]:
    """The marker and colour of a model's event."""
    return ("cross", "alert") if missed else _EVENT_STYLES[index % len(_EVENT_STYLES)]


def equilibrium_marker(equilibrium: Equilibrium) -> str:
    """Full if it attracts, and hollow if it repels. A saddle is half of each, and any other has a dot in its ring."""
    if equilibrium.kind == "saddle":
        return "half"
    return {"stable": "circle", "unstable": "hollow", "marginal": "dotted"}[equilibrium.stability]
