"""The normal modes of a mechanical model about an equilibrium."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import matrix_balance
from scipy.optimize import linear_sum_assignment

from odegui.arrays import Array, Complexes
from odegui.control.plant import OperatingPoint
from odegui.model.model import Model
from odegui.problem import tr
from odegui.steady.polynomials import beyond_reach
from odegui.steady.ranges import slider_ranges

_SWING = 0.05
"""A mode is played so that the coordinate which moves most does so by this share of its slider's range."""
_FITS, _NOTHING = 1e-7, 1e-14
"""A shape must meet its equation to the first share. The second is what rounding leaves of a part that is zero."""
_MOST_ROUNDS = 6


@dataclass(frozen=True, eq=False)
class Mode:
    pole: complex
    """Of a pair, the upper one."""
    shape: dict[str, float]
    """How far each coordinate moves, where the largest is 1."""
    start: Array
    """The state from which the model moves in this mode alone, as far as it is linear."""

    @property
    def damping(self) -> float:
        """As a share of the critical one."""
        return -self.pole.real / abs(self.pole)


def coordinates_of(model: Model) -> list[str]:
    """The states whose velocity is a state too."""
    return [name for name in model.leading if f"{name}'" in model.states and not name.endswith("'")]


def normal_modes(rest: OperatingPoint) -> list[Mode]:
    """The swings from the slowest on, and before them any ways of falling. A drift or a mere decay is no mode."""
    rest.bound.model.require_ordinary(tr("Modes"))
    model, ranges = rest.bound.model, slider_ranges(rest.bound)
    names = coordinates_of(model)
    places, widths = [model.states.index(name) for name in names], np.array([np.ptp(ranges[name]) for name in names])
    system, modes = rest.free, []
    for pole, vector in zip(system.poles.tolist(), _vectors(system.A, system.poles), strict=True):
        vector = rest.freedom.moves @ vector
        moves = vector[places]
        if (pole.imag > 0 or (pole.imag == 0 and pole.real > 0)) and moves.any():
            shape = (vector / moves[np.abs(moves).argmax()]).real
            size = _SWING / np.abs(shape[places] / widths).max() / (1 if pole.imag else 20)
            modes.append(Mode(pole, dict(zip(names, shape[places].tolist(), strict=True)), rest.x + size * shape))
    return sorted(modes, key=lambda mode: (mode.pole.imag, -mode.pole.real))


def _vectors(A: Array, poles: Complexes) -> Iterator[Complexes]:
    """An eigenvector for each pole that swings or grows. One that misses its equation is put right, or refused."""
    with np.errstate(all="ignore"):
        balanced, (scales, _) = matrix_balance(A, permute=False, separate=True)
    rough, vectors = np.linalg.eig(balanced)
    order = linear_sum_assignment(np.abs(poles[:, None] - rough))[1]
    for pole, vector in zip(poles.tolist(), vectors.T[order].astype(complex), strict=True):
        yield scales * (_checked(balanced.astype(float), pole, vector) if pole.imag > 0 or pole.real > 0 else vector)


def _checked(A: Array, pole: complex, vector: Complexes) -> Complexes:
    """By inverse iteration."""
    identity = np.eye(len(A))
    for _ in range(_MOST_ROUNDS):
        vector = vector / np.abs(vector).max()
        terms = np.abs(A) @ np.abs(vector)
        if (np.abs(A @ vector - pole * vector) <= _FITS * abs(pole) + _NOTHING * terms).all():
            return np.where(np.abs(vector) > _NOTHING, vector, 0.0)
        vector = np.linalg.solve(A - pole * (1 + _FITS / 10) * identity, vector + _FITS)
    raise beyond_reach()
