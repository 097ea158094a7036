"""The live part of the students' page: its data, its words and its code."""

import base64
import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from odegui.bundled import resource
from odegui.model.format.shape_kinds import Backdrop
from odegui.page.shelf import Json, Shelf, json_text
from odegui.page.simulation import simulation_of
from odegui.page.steps import PageStep
from odegui.problem import tr
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.ui.widgets.theme import look

_IMPORT = re.compile(r'^import [^;]* from "\./(\w+\.js)";\n', re.MULTILINE)


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """The text of a module, after that of all which it imports. They share one scope in the page."""
    seen.add(name)
    text = resource("page", name).read_text("utf-8")
    for needed in _IMPORT.findall(text):
        if needed not in seen:
            yield from _modules(needed, seen)
    yield re.sub(r"(?m)^export ", "", _IMPORT.sub("", text))


@cache
def script() -> str:
    """Without its types and its indentation, which would take a third of its room."""
    return re.sub(r"(?sm)/\*\*.*?\*/|^ +", "", "\n".join(_modules("main.js", set())))


def policy(has_script: bool) -> str:
    """It forbids the browser to fetch anything, or to run any script but ours. WebAssembly counts as an eval."""
    own = base64.b64encode(hashlib.sha256(script().encode()).digest()).decode()
    scripts = f"; script-src 'sha256-{own}' 'unsafe-eval'" if has_script else ""
    return f"default-src 'none'; img-src data:; style-src 'unsafe-inline'{scripts}"


def _words() -> dict[str, str]:
    """The page fills in what stands in braces."""
    return {
        "play": tr("Play"),
        "pause": tr("Pause"),
        "restart": tr("Back to the start"),
        "time": tr("Time"),
        "speed": tr("Speed"),
        "predict": tr("Predict"),
        "predictHint": tr("What will happen? Draw your guess, and then press Play."),
        "willTheyAgree": tr("Will the models agree?"),
        "steps": tr("Go to a step"),
        "previous": tr("Previous step"),
        "next": tr("Next step"),
        "reset": tr("Reset"),
        "stage": tr("Stage"),
        "graph": tr("Graph"),
        "picture": tr("Picture"),
        "equations": tr("Equations"),
        "total": tr("total"),
        "stillPicture": tr("A still picture, made with the step's own values."),
        "stillStep": tr("This step is a still picture."),
        "recording": tr("This step is a recording."),
        "noSteering": tr("Steering needs odegui itself. The page shows the motion without it."),
        "partlyFixed": tr("At this setting, the page cannot follow the other sliders and the handles."),
        "followsUntil": tr("The page can follow this motion only as far as t = {t}.", t="{t}"),
        "pilesUp": tr("The events pile up at about t = {t}, and the page stops there.", t="{t}"),
        "runsAway": tr("{model} runs away from t = {t}.", model="{model}", t="{t}"),
        "comparisonEnds": tr("An event at t = {t} ends the comparison.", t="{t}"),
        "notFree": tr("{name} cannot be changed in this step.", name="{name}"),
        "cannotSolve": tr("The page cannot solve the motion with these values."),
        "notAllowed": tr("{name} cannot be set to {value}.", name="{name}", value="{value}"),
        "noSuchStep": tr("This page does not have the step that the address names."),
    }


def _layers() -> dict[str, str]:
    """Those that get a switch."""
    return {"velocity": tr("Velocity"), "forces": tr("Forces"), "energy": tr("Energy"), "strobe": tr("Strobe")}


def live_parts(setup: Setup, steps: Sequence[tuple[Json, PageStep]]) -> list[str]:
    """Each step comes with its number, its name, its caption and where its equations are."""
    shelf, file = Shelf(), setup.model.file
    for _, step in steps:
        shelf.update(step.shelf)
    data = {
        "kernel": shelf.put_bytes(resource("page", "kernel.wasm").read_bytes()),
        "steps": [{**heading, "live": step.data or None} for heading, step in steps],
        "simulation": simulation_of(setup, shelf, unwatched),
        "colours": {backdrop: look.theme_on(backdrop).colours for backdrop in get_args(Backdrop)},
        "words": _words(),
        "layers": _layers() | ({"energy": file.bars.title} if file.bars and file.bars.title else {}),
        "timeUnit": file.time_unit,
        "shelf": dict(shelf),
    }
    return [
        f'<script id=data type="application/json">{json_text(data)}</script>',
        f"<script type=module>{script()}</script>",
    ]
