"""The steady-state gain of a linear-quadratic regulator: u = −K x."""

from contextlib import suppress

import numpy as np
from scipy.linalg import solve_continuous_are

from odegui.control.state_space import roots_of
from odegui.numbers import complex_list
from odegui.problem import Place, Problem, tr
from odegui.solve.system import Array

_PLACE = Place(field="feedback")


def steady_gain(A: Array, B: Array, weights: Array, effort: float) -> Array:
    """B has a column for each input, and K a row. Raises Problem if no gain makes the loop stable."""
    is_used = A.any(axis=0) | A.any(axis=1) | B.any(axis=1)
    if is_used.any() and not is_used.all():  # A value that is only stored, as by a sampler that is off, gets no gain.
        gain = np.zeros(B.T.shape)
        gain[:, is_used] = steady_gain(A[np.ix_(is_used, is_used)], B[is_used], weights[is_used], effort)
        return gain
    with suppress(np.linalg.LinAlgError, ValueError), np.errstate(all="ignore"):
        K: Array = B.T @ solve_continuous_are(A, B, np.diag(weights), effort * np.eye(B.shape[1])) / effort
        if (roots_of(A - B @ K).real < 0).all():
            return K
    lasting = [pole for pole in roots_of(A).tolist() if pole.real >= 0]
    if out_of_reach := [pole for pole in lasting if not _can_move(A, B, pole)]:
        message = tr(
            "No gain can make this plant stable: the input cannot reach its pole at {poles}.",
            poles=complex_list(list(dict.fromkeys(out_of_reach))[-2:]),
        )
        raise Problem(message, _PLACE)
    raise Problem(
        tr("These weights give no gain that holds the plant by its input. Give every state a weight."), _PLACE
    )


def _can_move(A: Array, B: Array, pole: complex) -> bool:
    """This is the rank test of Popov, Belevitch and Hautus."""
    size = float(np.linalg.norm(A)) or 1.0
    inputs = size * B / np.linalg.norm(B, axis=0).clip(1e-300)
    return bool(np.linalg.svd(np.hstack([A - pole * np.eye(len(A)), inputs]), compute_uv=False)[-1] > 1e-8 * size)
