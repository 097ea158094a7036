"""Which tracks are on show, and how each is told from the others."""

from dataclasses import dataclass

from odegui.lab.pins import differences
from odegui.model.runtime.track import Track
from odegui.problem import tr
from odegui.solve.options import METHODS
from odegui.ui.drawing.paint import DASHES, Dash
from odegui.ui.state.document import Document

GHOST_STRENGTH = 0.6
_MOST_FACTS = 3
_PIN_COLOURS = ("purple", "green", "brown", "sky", "red", "yellow", "ink", "grey")
_METHOD_COLOURS = ("blue", "sky", "yellow", "brown", "grey", "ink", "purple", "green", "blue")


@dataclass(frozen=True)
class Styled:
    track: Track
    label: str
    colour: str
    dash: Dash
    is_ghost: bool = False
    """A pinned run, which is drawn faint and behind the live one."""


def method_name(method: str) -> str:
    return tr("Symplectic Euler") if method == "SymplecticEuler" else method


def linear_looks() -> dict[str, tuple[str, str, Dash]]:
    """The label, colour and dash of each track of a comparison."""
    return {
        "nonlinear": (tr("Nonlinear"), "ink", "solid"),
        "ltv": (tr("LTV"), "red", "dash"),
        "discrete": (tr("Discrete LTV"), "sky", "dot"),
        "frozen": (tr("Frozen at the start"), "brown", "dashdot"),
    }


def linear_tracks(document: Document) -> dict[str, Styled]:
    """The nonlinear one comes first, even if it is switched off."""
    tracks, looks = document.linear.result.tracks if document.linear.result else {}, linear_looks()
    return {key: Styled(track, *looks[key]) for key, track in tracks.items()}


def method_tracks(document: Document) -> list[Styled]:
    """The current method first."""
    assessments = document.accuracy.result.assessments if document.accuracy.result else []
    return [
        Styled(
            each.run, method_name(each.method), _METHOD_COLOURS[METHODS.index(each.method)], DASHES[1 + (index - 1) % 3]
        )
        if index
        else Styled(each.run, method_name(each.method), "orange", "solid")
        for index, each in enumerate(assessments)
    ]


def pin_labels(document: Document) -> list[str]:
    """What tells each pin from the other pins and the live run."""
    if not document.pins or document.live.result is None:
        return []
    facts = differences([*(pin.solved for pin in document.pins), document.live.result])[:-1]
    return [", ".join(each[:_MOST_FACTS]) + "…" * (len(each) > _MOST_FACTS) or tr("this run") for each in facts]


def pinned_tracks(document: Document) -> list[Styled]:
    taken = {rule.style.colour for rule in document.model.scenes[0].shapes}
    colours = sorted(_PIN_COLOURS, key=taken.__contains__)
    return [
        Styled(pin.solved.run, label, colours[pin.slot], "solid", is_ghost=True)
        for pin, label in zip(document.pins, pin_labels(document), strict=True)
    ]


def on_stage(document: Document) -> tuple[Track | None, list[Styled]]:
    """The track that is drawn in full, and those that are compared with it."""
    if linear := list(linear_tracks(document).values()):
        return linear[0].track, linear[1:]
    return document.run, method_tracks(document)[1:]
