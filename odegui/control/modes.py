"""The normal modes of a mechanical model about an equilibrium."""

from dataclasses import dataclass

import numpy as np

from odegui.control.plant import OperatingPoint
from odegui.model.model import Model
from odegui.solve.system import Array
from odegui.steady.search import slider_ranges

_SWING = 0.05
"""A mode is played so that the coordinate which moves most does so by this share of its slider's range."""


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
    return [name for name in model.states if f"{name}'" in model.states and not name.endswith("'")]


def normal_modes(rest: OperatingPoint) -> list[Mode]:
    """The swings from the slowest on, and before them any ways of falling. A drift or a mere decay is no mode."""
    model, ranges = rest.bound.model, slider_ranges(rest.bound)
    names = coordinates_of(model)
    places, widths = [model.states.index(name) for name in names], np.array([np.ptp(ranges[name]) for name in names])
    poles, vectors = np.linalg.eig(rest.A)
    modes, least = [], 1e-6 * np.abs(poles).max()
    for pole, vector in zip(poles.astype(complex).tolist(), vectors.T, strict=True):
        moves = vector[places]
        if names and (pole.imag > least or (pole.imag == 0 and pole.real > least)) and np.abs(moves).max() > 1e-9:
            shape = (vector / moves[np.abs(moves).argmax()]).real
            size = _SWING / np.abs(shape[places] / widths).max() / (1 if pole.imag else 20)
            pole = complex(0, pole.imag) if abs(pole.real) < 1e-9 * abs(pole) else pole
            modes.append(
                Mode(
                    pole,
                    dict(zip(names, shape[places].round(9).tolist(), strict=True)),
                    rest.x + size * shape.round(12),
                )
            )
    return sorted(modes, key=lambda mode: (mode.pole.imag, -mode.pole.real))
