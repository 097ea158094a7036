"""Bring the tables of an older file up to today's format."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from tomlkit.items import Item

from odegui.model.format.schema import FORMAT

Tables = MutableMapping[str, Any]
"""A file's plain data, or the document that keeps its layout. It has not been checked yet."""
_PLANT_PAGES = ("poles", "step", "bode", "gain")
_PLANT_CHOICES = ("input", "output", "at", "cut")


def migrate(file: Tables) -> None:
    """A file that names no format is of the first, and goes on naming none."""
    if file.get("format", 1) == 1:
        for state in _states(file):
            _cut_the_opened_loop(state)
        if "format" in file:  # The window has always named it, so any other file was typed, and gets the better rule.
            _keep_the_time_by_position(file)
            _keep_all_four_models(file)
            file["format"] = FORMAT
    for state in _states(file):  # Only an older file needs these, whatever format it names.
        _move_the_plant_out(file, state)
        _turn_to_the_filled_graph(state)
        _take_the_tools_from_pins(state)


def _states(file: Tables) -> Iterator[Tables]:
    """The steps of the lesson, and what was on show as the file was saved."""
    presets = file.get("presets")
    for state in [*(presets if isinstance(presets, list) else []), file.get("current")]:
        if isinstance(state, dict):
            yield state


def _keep_the_time_by_position(file: Tables) -> None:
    """Format 1 took the first column for the time, unless one to the left was called so. A `time` of 0 says that."""
    if isinstance(data := file.get("data"), dict) and "time" not in data:
        data["time"] = 0


def _cut_the_opened_loop(state: Tables) -> None:
    """Format 1 opened a loop without saying where. A cut that names no signal takes the model's first place."""
    if (linear := _table(state, "choices", "linear")).pop("open_loop", False):
        linear["cut"] = "*"


def _table(tables: Tables, *keys: str) -> Tables:
    """An empty one stands for what is missing, or is no table."""
    for key in keys:
        tables = inner if isinstance(inner := tables.get(key), dict) else {}
    return tables


def _view_of(file: Tables, state: Tables) -> object:
    return state.get("view") or ("graphs" if state.get("graph") else file.get("view"))


def _keep_all_four_models(file: Tables) -> None:
    """Format 1 drew all four unless it named some. A file that has the comparison on show goes on drawing them."""
    others = (*_PLANT_PAGES, "modes")
    pages = [_table(it, "choices", "linear").get("page") for it in _states(file) if _view_of(file, it) == "linear"]
    if file.get("view") == "linear" or any(page not in others for page in pages):
        if "linear" not in file:
            file["linear"] = {}
        if isinstance(linear := file["linear"], dict) and "show" not in linear:
            linear["show"] = ["nonlinear", "ltv", "discrete", "frozen"]


def _turn_to_the_filled_graph(state: Tables) -> None:
    """The curves and the logarithmic error shared a page, so either could fill the window from any of its names."""
    linear, filled = _table(state, "choices", "linear"), str(state.get("filled"))
    page = next((each for each in ("curves", "error") if filled.startswith(f"linear {each} ")), None)
    if page and linear.get("page", "curves") != page:
        _replace(state, "choices", {**_table(state, "choices"), "linear": {**linear, "page": page}})


def _take_the_tools_from_pins(state: Tables) -> None:
    """A pin also held the options of the sweep and the cloud, which never had any effect there."""
    if isinstance(pins := state.get("pins"), list):
        for pin in pins:
            if isinstance(pin, dict):
                pin.pop("sweep", None)
                pin.pop("cloud", None)


def _plant_key(key: str) -> str:
    is_of_plant = key.startswith(tuple(f"linear {page} " for page in _PLANT_PAGES))
    return "plant" + key.removeprefix("linear") if is_of_plant else key


def _move_the_plant_out(file: Tables, state: Tables) -> None:
    """The views "plant" and "modes" were pages of "linear". A file that chose one, and names its tabs, gets its tab."""
    plots = _table(state, "plots")
    if any(_plant_key(key) != key for key in plots):
        _replace(state, "plots", {_plant_key(key): plot for key, plot in plots.items()})
    if isinstance(filled := state.get("filled"), str) and _plant_key(filled) != filled:
        state["filled"] = _plant_key(filled)
    linear = dict(_table(state, "choices", "linear"))
    plant = {key: linear.pop(key) for key in _PLANT_CHOICES if key in linear}
    view = "plant" if linear.get("page") in _PLANT_PAGES else "modes" if linear.get("page") == "modes" else None
    if view:
        page = linear.pop("page")
        plant |= {"page": page} if view == "plant" else {}
        if _view_of(file, state) == "linear":
            state["view"] = view
        if isinstance(tabs := file.get("views"), list) and "linear" in tabs and view not in tabs:
            tabs.insert(tabs.index("linear") + 1, view)
    if view or plant:
        choices = {**state["choices"], "linear": linear, "plant": {**plant, **_table(state, "choices", "plant")}}
        _replace(state, "choices", {name: own for name, own in choices.items() if own != {}})


def _replace(tables: Tables, key: str, table: Tables) -> None:
    """By plain data, since the parts of a document keep a layout that holds only in their old place."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: plain(each) for name, each in value.items()}
        return value.unwrap() if isinstance(value, Item) else value

    new = plain(table)
    tables.pop(key, None)
    tables[key] = new
