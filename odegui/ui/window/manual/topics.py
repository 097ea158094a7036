"""Which part of the manual tells of what is on show."""

from PySide6.QtWidgets import QWidget

from odegui.bundled import built_in_names
from odegui.tools.phase.options import PhaseOptions
from odegui.ui.window.manual.pages import place_of
from odegui.ui.window.workspace import Workspace

_GUIDE, _OTHER_VIEWS, _PRESENTING = "window.md", "window.md#go-further", "window.md#give-a-lesson"
_MEASUREMENTS, _CLOUD = "measurements.md#fit", "many-runs.md#the-cloud"
_HANDS = "hands-on.md#hands-on"
_BOXES = {
    "TableDialog": "measurements.md#bring-a-table-in",
    "PresetsDialog": "window.md#prepare-a-lesson",
    "QuantityCard": "tutorial.md#name-the-quantities",
}
"""By the name of the box's class."""
_EDITOR_TABS = {
    "equations": "tutorial.md#begin",
    "events": "tutorial.md#add-an-event",
    "scene": "tutorial.md#draw-the-scene",
    "labels": "tutorial.md#name-the-quantities",
}
_VIEWS = {
    "graphs": "window.md#read-and-measure-a-graph",
    "phase": "equilibria.md#the-phase-portrait",
    "events": "window.md#stop-at-an-event",
    "linear": "linear.md#the-view",
    "plant": "control.md#study-a-plant",
    "plant bode": "control.md#read-the-margins-of-a-loop",
    "plant gain": "loops.md#state-feedback",
    "loop": "loops.md#the-loop-view",
    "modes": "control.md#play-the-normal-modes",
    "path": "linear.md#the-arms-path",
    "accuracy": "solvers.md#accuracy",
    "sweep": "many-runs.md#the-outcome-of-a-sweep",
    "sweep diagram": "equilibria.md#the-bifurcation-diagram",
    "sweep map": "many-runs.md#the-map",
    "equations": "model-files.md#equations",
}
"""By the name of a view, or by that and one of its pages."""


def _of_model(name: str) -> str:
    """Its row in one of the two tables of built-in models."""
    return link if place_of(link := f"demonstrations.md#{name}") else f"gallery.md#{name}"


def every_topic() -> list[str]:
    single = _GUIDE, _OTHER_VIEWS, _PRESENTING, _MEASUREMENTS, _CLOUD, _HANDS
    return [*single, *_BOXES.values(), *_EDITOR_TABS.values(), *_VIEWS.values(), *map(_of_model, built_in_names())]


def topic_of(workspace: Workspace, active: QWidget | None) -> str:
    """`active` is the window or the box that the user is working in."""
    editor, page = workspace.editor, workspace.page
    if box := _BOXES.get(type(active).__name__):
        return box
    if editor:
        return next(link for tab, link in _EDITOR_TABS.items() if getattr(editor, tab).isVisibleTo(editor))
    if page is None or (view := page.tabs.current) is None:
        return _GUIDE
    if workspace.display.is_presenting:
        return _PRESENTING
    state = page.document.view
    if page.document.steered or page.document.setup.changes:
        return _HANDS
    if view.name == "graphs" and not page.tabs.is_filled:
        if page.document.model.file.data and state.shows_measurements:
            return _MEASUREMENTS
        if page.open_model.is_built_in and not view.isAncestorOf(workspace.window().focusWidget()):
            return _of_model(page.open_model.key)
    if view.name == "phase" and page.document.options(PhaseOptions).cloud:
        return _CLOUD
    return _VIEWS.get(f"{view.name} {view.page}") or _VIEWS.get(view.name, _OTHER_VIEWS)
