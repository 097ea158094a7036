"""Follow one branch of equilibria by its arc length, round any folds (H. B. Keller's method, 1977)."""

from dataclasses import dataclass

import numpy as np

from odegui.progress import Pause
from odegui.solve.system import HAIR, Array
from odegui.steady.balance import Balance
from odegui.steady.kinds import Eigenvalues, Stability
from odegui.steady.roots import Box

_LONGEST_STEP, _SHORTEST_STEP, _ON_THE_BRANCH = 0.02, 1e-7, 1e-11
"""All lengths are in shares of the box."""
_LEAST_COSINE = 0.995
_MOST_STEPS, _MOST_CORRECTIONS = 3000, 8


@dataclass(frozen=True, eq=False)
class Station:
    """A point of a branch."""

    place: Array
    """The unknowns as shares of the box, with the varied value last."""
    tangent: Array
    eigenvalues: Eigenvalues

    @property
    def _noise(self) -> Array:
        sizes = np.abs(self.eigenvalues)
        noise: Array = 1e-10 * sizes + 1e-14 * sizes.max(initial=0.0)
        return noise

    @property
    def growing(self) -> int:
        """How many of its eigenvalues have a real part above zero."""
        return int(np.count_nonzero(self.eigenvalues.real > self._noise))

    @property
    def stability(self) -> Stability:
        if self.growing:
            return "unstable"
        return "stable" if (self.eigenvalues.real < -self._noise).all() else "marginal"

    @property
    def is_rising(self) -> bool:
        return bool(self.tangent[-1] > 0)


class Follower:
    def __init__(self, balance: Balance, box: Box, pause: Pause) -> None:
        self._balance, self._box, self._pause = balance, box, pause

    def point_of(self, place: Array) -> Array:
        return self._box.low + place * self._box.widths

    def _equations(self, place: Array) -> tuple[Array, Array]:
        (misses,), (slopes,) = self._balance.misses(self.point_of(place)[None])
        slopes = slopes * self._box.widths
        sizes = np.abs(slopes).max(axis=1).clip(1e-300)
        return misses / sizes, slopes / sizes[:, None]

    def station_near(self, guess: Array, normal: Array, heading: Array | None = None) -> Station | None:
        """Where the branch meets the plane through `guess` with that normal. Its tangent points along `heading`."""
        self._pause()
        place = guess
        for _ in range(_MOST_CORRECTIONS):
            misses, slopes = self._equations(place)
            if not (np.isfinite(misses).all() and np.isfinite(slopes).all()):
                return None
            step = np.linalg.lstsq(np.vstack([slopes, normal]), np.append(-misses, 0.0), rcond=1e-13)[0]
            place = place + step
            if np.abs(step).max() < _ON_THE_BRANCH or np.abs(misses).max() < 1e-15:
                break
        if not np.abs(misses).max() < 100 * _ON_THE_BRANCH:
            return None
        tangent = np.linalg.svd(slopes)[2][-1]
        tangent = -tangent if tangent @ (normal if heading is None else heading) < 0 else tangent
        return Station(place, tangent, self._eigenvalues(place))

    def _eigenvalues(self, place: Array) -> Eigenvalues:
        matrix = self._balance.linear_model(self.point_of(place), HAIR)[1]
        if not np.isfinite(matrix).all():
            return np.full(len(matrix), complex(np.nan))
        return np.linalg.eigvals(matrix).astype(complex)

    def between(self, one: Station, other: Station, share: float = 0.5) -> Station | None:
        chord = other.place - one.place
        return self.station_near(one.place + share * chord, chord / np.linalg.norm(chord))

    def branch_through(self, seed: Station) -> tuple[list[Station], list[Station]]:
        """Its stations in order, and any ends at which it was lost inside the box."""
        ahead, is_lost_ahead = self._onward(seed)
        if ahead[-1] is seed and len(ahead) > 1:
            return ahead, []
        behind, is_lost_behind = self._onward(Station(seed.place, -seed.tangent, seed.eigenvalues))
        turned = [Station(each.place, -each.tangent, each.eigenvalues) for each in reversed(behind[1:])]
        return [*turned, *ahead], [*behind[-1:] * is_lost_behind, *ahead[-1:] * is_lost_ahead]

    def _onward(self, seed: Station) -> tuple[list[Station], bool]:
        """Until the branch leaves the box or comes back to the seed, or else is lost, which is told."""
        stations, length = [seed], _LONGEST_STEP / 8
        while len(stations) < _MOST_STEPS and length > _SHORTEST_STEP:
            last = stations[-1]
            guess = last.place + length * last.tangent
            new = self.station_near(guess, last.tangent)
            is_smooth = new is not None and new.tangent @ last.tangent > _LEAST_COSINE
            if new is None or not is_smooth or np.linalg.norm(new.place - guess) > 0.1 * length:
                length /= 2
                continue
            if np.abs(new.place - 0.5).max() > 0.5 + 1e-9:
                return [*stations, *self._at_the_edge(last, new)], False
            if len(stations) > 3 and distance_to_chords(seed.place, np.array([last.place, new.place])) < 0.03 * length:
                return [*stations, seed], False
            stations.append(new)
            length = min(1.6 * length, _LONGEST_STEP)
        return stations, bool(np.abs(stations[-1].place - 0.5).max() < 0.5 - 1e-4)

    def _at_the_edge(self, inside: Station, outside: Station) -> list[Station]:
        chord, beyond = outside.place - inside.place, outside.place - outside.place.clip(0, 1)
        overshoots = np.divide(beyond, chord, out=np.zeros(len(chord)), where=np.abs(beyond) > 1e-9)
        side = int(overshoots.argmax())
        if overshoots[side] > 1 - 1e-6:
            return []
        edge = self.station_near(outside.place - overshoots[side] * chord, np.eye(len(chord))[side], inside.tangent)
        return [edge] if edge and edge.tangent @ inside.tangent > _LEAST_COSINE**2 else []


def distance_to_chords(place: Array, corners: Array) -> float:
    """From a place to the line through these corners."""
    offsets, chords = place - corners[:-1], np.diff(corners, axis=0)
    shares = (offsets * chords).sum(axis=1) / (chords**2).sum(axis=1).clip(1e-300)
    return float(np.linalg.norm(offsets - shares.clip(0, 1)[:, None] * chords, axis=1).min(initial=np.inf))
