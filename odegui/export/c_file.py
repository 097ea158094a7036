"""The discrete LTV model and its gains, as one C file that needs no library."""

import re
from string import Template

import numpy as np

from odegui.arrays import Array
from odegui.bundled import resource
from odegui.linear.comparison import Comparison
from odegui.linear.discrete import DiscreteTrack
from odegui.linear.feedback import affine_inputs
from odegui.problem import Problem, tr

MOST_NUMBERS = 1_000_000


def _in_braces(values: Array) -> str:
    return "{" + ", ".join(map(_in_braces, values) if values.ndim > 1 else map(repr, values.tolist())) + "}"


def _table(name: str, values: Array) -> str:
    """C has no empty array, so a model without inputs gets one that does nothing."""
    values = np.pad(values, [(0, int(not size)) for size in values.shape]) + 0.0
    rows = _in_braces(values) if values.ndim == 1 else "{\n    " + ",\n    ".join(map(_in_braces, values)) + "\n}"
    return f"static const double {name}{''.join(f'[{size}]' for size in values.shape)} = {rows};"


def _tables(track: DiscreteTrack) -> dict[str, Array]:
    t, sampling = track.t, track.sampling
    A, B, C, D, x0, u0, dx0, y0 = sampling.model.over(t)
    planned, (constant, slopes) = sampling.planned[: len(t)], affine_inputs(track.bound, t)
    controller = {"PLAN": planned + sampling.missed[: len(t)], "F0": constant - planned, "K": -slopes}
    model: dict[str, Array] = {
        "A": A,
        "B": B,
        "C": C,
        "D": D,
        "H": np.linalg.solve(C, D).astype(float),
        "X0": x0,
        "U0": u0,
        "DX0": dx0,
        "Y0": y0,
    }
    return {**controller, **model, "Z0": track.z0}


def _in_a_comment(text: str) -> str:
    """Nothing in it may end the comment, or begin another."""
    return re.sub(r"[*?\\\x00-\x1f]", " ", text)


def c_file(comparison: Comparison) -> bytes:
    track, model = comparison.discrete, comparison.discrete.model
    states, inputs = len(model.states), len(model.input_names)
    if len(track.t) * (states + inputs + 2) * 2 * (states + inputs) > MOST_NUMBERS:
        raise Problem(
            tr("The tables would have over {limit:,} numbers. Choose a longer sample time.", limit=MOST_NUMBERS)
        )
    tables = _tables(track)
    if not all(np.isfinite(each).all() for each in tables.values()):
        raise Problem(tr("The discrete model has no value at some samples."))
    text = Template(resource("scripts", "tustin.c").read_text(encoding="utf-8")).substitute(
        title=_in_a_comment(model.title),
        states=", ".join(model.states),
        inputs=", ".join(model.input_names) or "none",
        state_count=states,
        input_count=max(inputs, 1),
        samples=len(track.t),
        t_start=repr(float(track.t[0])),
        sample_time=repr(comparison.options.sample_time),
        tables="\n".join(_table(name, values) for name, values in tables.items()),
    )
    return text.encode(errors="replace")
