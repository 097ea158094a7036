"""The members of a cloud as one picture shows them: where each is at any time, and the ellipse that is predicted."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from odegui.arrays import Array
from odegui.scene.staging import bracket

_ROOM = 0.3
"""The share by which a cloud may widen a picture on each side."""
_CIRCLE = np.array([np.cos(np.linspace(0, 2 * np.pi, 121)), np.sin(np.linspace(0, 2 * np.pi, 121))])


@dataclass(frozen=True, eq=False)
class Swarm:
    times: Array
    centre: Array
    """The run that it surrounds, indexed by axis and then time."""
    offsets: NDArray[np.float32]
    """From the centre, indexed by member, then axis, then time. So single precision is enough for a tiny cloud."""
    shares: Array
    """Each member's place on the colour scale."""
    half_axes: Array | None = None
    """Where the linear model takes two perpendicular radii of the cloud, indexed by time, axis and radius."""
    turned_by: tuple[Array, Array] | None = None
    """The matrix and then the shift that take three axes to the picture's two."""
    is_stepped: bool = False
    """Whether its members stay where they are between the times, as those of a map do."""

    def turned(self, matrix: Array, shift: Array) -> "Swarm":
        return replace(self, turned_by=(matrix, shift))

    def _seen(self, points: Array) -> Array:
        return points if self.turned_by is None else self.turned_by[0] @ points + self.turned_by[1][:, None]

    def members_at(self, t: float) -> Array:
        """Indexed by axis, then member. One that jumps, as a wrapped angle does, is not drawn on its way."""
        before, after, share = bracket(self.times, t)
        share = share // 1 if self.is_stepped else share
        first, last = (self.offsets[:, :, index].T + self.centre[:, index, None] for index in (before, after))
        with np.errstate(all="ignore"):
            has_jumped = np.abs(last - first) > np.ptp(self.centre, axis=1, keepdims=True) / 2
            return self._seen(first + (last - first) * np.where(has_jumped, round(share), share))

    def ellipse_at(self, t: float) -> Array | None:
        if self.half_axes is None:
            return None
        before, after, share = bracket(self.times, t)
        with np.errstate(all="ignore"):
            first, last = (self.centre[:, index, None] + self.half_axes[index] @ _CIRCLE for index in (before, after))
            return self._seen(first + (last - first) * share)

    def reach(self) -> Array:
        """The least and the largest value on each axis. Members that stray far from the run in the end do not count.

        It goes by the first few members, which cover the cloud evenly.
        """
        places = self.offsets[:16, :, ::4] + self.centre[:, ::4]
        near = np.concatenate([self.centre, places[..., 0].T], axis=1)
        low, high = np.fmin.reduce(near, axis=1), np.fmax.reduce(near, axis=1)
        reach = np.column_stack([np.fmin.reduce(places, axis=(0, 2)), np.fmax.reduce(places, axis=(0, 2))])
        room = _ROOM * (high - low)
        return reach.clip((low - room)[:, None], (high + room)[:, None])
