"""The discrete LTV model, by Tustin's rule. With h = Ts/2, its state is z = x - h x'.

Feedback is worked out at each sample, and held until the next, as a computer does it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dtbtrs

from odegui.arrays import Array
from odegui.linear.feedback import affine_inputs
from odegui.linear.interpolated import Interpolated
from odegui.linear.options import LinearOptions
from odegui.linear.pushes import missed_by_samples
from odegui.linear.snapshots import Snapshots
from odegui.model.runtime.bound import Bound
from odegui.model.runtime.track import Track
from odegui.problem import Place, Problem, tr
from odegui.progress import Report
from odegui.solve.header import C as KERNEL
from odegui.solve.motion import in_straight_lines

_ENTRIES_IN_A_BATCH, _LEAST_BATCH = 200_000, 16
"""A batch of samples holds several matrices for each."""
_MOST_DRAWN = 40_000


@dataclass(frozen=True)
class Tustin:
    """z[k+1] = dx0 + A (z - x0) + B (u - u0), and x[k] = y0 + C (z - x0) + D (u - u0). Indexed by time first."""

    t: Array
    A: Array
    B: Array
    C: Array
    D: Array
    x0: Array
    u0: Array
    dx0: Array
    y0: Array


@dataclass(frozen=True)
class Sampling:
    """What the response was worked out from."""

    model: Interpolated
    """A Tustin model's arrays, in their order."""
    planned: Array
    """The inputs without any feedback, at each sample."""
    missed: Array
    """What pushes between the samples add to those."""


class DiscreteTrack(Track):
    """Also public: the sample times `t` and the first state `z0`. Between samples, `sample` draws straight lines."""

    def __init__(
        self, bound: Bound, open_loop: Bound, t: Array, x: Array, z0: Array, tustin: Tustin, sampling: Sampling
    ) -> None:
        super().__init__(bound, in_straight_lines(t, x))
        self.t = t
        self.z0 = z0
        self.open_loop = open_loop
        self.tustin, self.sampling = tustin, sampling

    def until(self, t: float) -> "DiscreteTrack":
        times = self.t[self.t <= t]
        return DiscreteTrack(
            self.bound, self.open_loop, times, self.motion.states(times).T, self.z0, self.tustin, self.sampling
        )

    @cached_property
    def plot_times(self) -> Array:
        return np.union1d(self.t[:: 1 + len(self.t) // _MOST_DRAWN], self.t[-1:])


def _tustin(continuous: Interpolated, times: Array, h: float) -> Tustin:
    A, B, x0, u0, dx0 = continuous.over(times)
    identity = np.eye(x0.shape[1])
    N = np.linalg.inv(identity - h * A).astype(float)
    if np.abs(np.trace(N, axis1=1, axis2=2)).max() > 1e12:  # An eigenvalue of hA is 1, but for rounding.
        raise np.linalg.LinAlgError
    return Tustin(times, (identity + h * A) @ N, 2 * h * N @ B, N, h * N @ B, x0 - h * dx0, u0, x0 + h * dx0, x0)


def simulate_discrete(
    bound: Bound, open_loop: Bound, snapshots: Snapshots, start: Array, options: LinearOptions, report: Report
) -> DiscreteTrack:
    """Under the inputs of `bound`, which are those of `open_loop` and any feedback. It stops early at an overflow."""
    times = options.sample_times(*snapshots.t[[0, -1]].tolist())
    assert options.sample_time is not None
    steps, h = len(times) - 1, options.sample_time / 2
    # Halves round up, as in MATLAB.
    nearest = np.floor(np.linspace(0, steps, options.snapshots) + 0.5).astype(int)
    after_jumps = np.setdiff1d(times.searchsorted(snapshots.t[list(snapshots.jumps)]), [0, len(times)])
    kept = np.unique([*nearest, *after_jumps, *(after_jumps - 1)])
    planned, _ = affine_inputs(open_loop, times)
    rate = snapshots.dx0[0] + snapshots.A[0] @ (start - snapshots.x0[0])
    z0 = start - h * (rate + snapshots.B[0] @ (planned[0] - snapshots.u0[0]))
    try:
        with np.errstate(all="ignore"):
            tustin = _tustin(snapshots.between(options.interpolation), times[kept], h)
            matrices = [tustin.A, tustin.B, tustin.C, tustin.D, tustin.x0, tustin.u0, tustin.dx0, tustin.y0]
            model = Interpolated(tustin.t, matrices, options.interpolation, kept.searchsorted(after_jumps).tolist())
            missed = missed_by_samples(bound.model, options.pushes, times, options.sample_time)
            x = _respond(None if bound is open_loop else bound, model, times, planned, missed, z0, report)
    except np.linalg.LinAlgError:
        message = tr("Tustin's rule has no solution at this sample time. Choose a shorter one.")
        raise Problem(message, Place(field="sample_time")) from None
    return DiscreteTrack(bound, open_loop, times[: len(x)], x, z0, tustin, Sampling(model, planned, missed))


def _respond(
    closed: Bound | None, model: Interpolated, times: Array, planned: Array, missed: Array, z: Array, report: Report
) -> Array:
    """`closed` is the model under its feedback, if it has any. `planned` are the inputs without that."""
    outputs: list[Array] = []
    state = z if closed is None else np.append(z, np.zeros(planned.shape[1]))
    size = max(_ENTRIES_IN_A_BATCH // len(state) ** 2, _LEAST_BATCH)
    for first in range(0, len(times), size):
        report(first / len(times))
        batch = slice(first, first + size)
        x, state = _respond_in_batch(closed, model, times[batch], planned[batch], missed[batch], state)
        outputs.append(x)
        if not np.abs(x).max() < KERNEL.HUGE_STATE:
            break
    x = np.concatenate(outputs)
    too_large = np.flatnonzero(~(np.abs(x[1:]).max(axis=1) < KERNEL.HUGE_STATE))
    return x[: too_large[0] + 1] if len(too_large) else x


def _respond_in_batch(
    closed: Bound | None, model: Interpolated, times: Array, planned: Array, missed: Array, state: Array
) -> tuple[Array, Array]:
    """The outputs at these times, and the state that follows them. That is z, and then any feedback that is held.

    With away = state - origin, each output is x_rest + x_slope away, and each next state rest + slope away.
    """
    A, B, C, D, origin, u0, dx0, y0 = model.over(times)
    push = (planned + missed - u0)[..., None]
    x_rest, x_slope, rest, slope = y0[..., None] + D @ push, C, dx0[..., None] + B @ push, A
    if closed is not None:
        # The old feedback acts for the half step before the sample, and the new one for the half step after it.
        constant, G = affine_inputs(closed, times)
        half_B, x_slope = np.linalg.solve(C, D), np.concatenate([C, D], axis=2)
        new_rest, new_slope = (constant - planned)[..., None] + G @ x_rest, G @ x_slope
        rest = np.concatenate([rest + half_B @ new_rest, new_rest], axis=1)
        slope = np.concatenate([np.concatenate([A, B - half_B], axis=2) + half_B @ new_slope, new_slope], axis=1)
        origin = np.hstack([origin, np.zeros_like(planned)])
    # Each `away` follows from the one before it, and after the last comes the next state itself.
    pushes = np.vstack([state, rest[..., 0]]) - np.vstack([origin, np.zeros_like(state)])
    away = _recurrence(slope, pushes)
    return (x_rest + x_slope @ away[:-1, :, None])[..., 0], away[-1]


def _recurrence(slopes: Array, pushes: Array) -> Array:
    """y[0] = pushes[0], and y[k+1] = slopes[k] y[k] + pushes[k+1]. To LAPACK that is a banded triangular system."""
    count, size = pushes.shape
    band = np.zeros((count, size, 2 * size))
    for column in range(size):
        band[:-1, column, size - column : 2 * size - column] = -slopes[:, :, column]
    y, _ = dtbtrs(band.reshape(-1, 2 * size).T, pushes.reshape(-1, 1), uplo="L", diag="U")
    return np.reshape(y, (count, size))
