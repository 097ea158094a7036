"""An observer's estimate, as a track of the same model. The estimate of x is called x_hat, and that of x' x_dot_hat."""

import re
from dataclasses import replace
from weakref import WeakKeyDictionary

from odegui.model.runtime.track import Track
from odegui.problem import tr
from odegui.viewing.overlay import StyledTrack

_estimates: WeakKeyDictionary[Track, Track] = WeakKeyDictionary()


def estimate_name(state: str) -> str:
    return re.sub(r"\W", "", state.replace("'", "_dot").replace(",", "_")) + "_hat"


def estimate_of(track: Track) -> StyledTrack | None:
    """None if the model has no observer."""
    states = track.model.states
    if not any(name.endswith("_hat") for name in states):
        return None
    order = [states.index(estimate_name(name) if estimate_name(name) in states else name) for name in states]
    if order == list(range(len(states))):
        return None
    if track not in _estimates:
        _estimates[track] = Track(
            track.bound, replace(track.motion, coefficients=track.motion.coefficients[..., order])
        )
    return StyledTrack(_estimates[track], tr("estimate"), "purple", "dash")
