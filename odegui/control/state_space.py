"""A linear system with one input and one output: its poles and zeros, and the part of it that the two can reach."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import matrix_balance, qr

from odegui.arrays import Array, Complexes, Mask
from odegui.control import exact
from odegui.steady.poles import ROUNDING, roots_of, rough_roots, tidied

_NOTHING = 1e-11
"""A share of a large, balanced matrix's size, below which a coupling is put down to rounding."""


@dataclass(frozen=True, eq=False)
class StateSpace:
    """x' = A x + B u and y = C x + D u, where B and C are vectors."""

    whole: Array
    """[[A, B], [C, D]]"""
    errors: Array
    """How far rounding may have moved each of those entries."""

    @classmethod
    def of(cls, whole: Array, errors: Array | float = 0.0) -> "StateSpace":
        """An entry that is all error, as sin(π) is, becomes zero."""
        errors = np.maximum(errors, ROUNDING * np.abs(whole))
        is_known = np.abs(whole) > errors
        return cls(np.where(is_known, whole, 0.0), np.where(is_known, errors, 0.0))

    @property
    def A(self) -> Array:
        return self.whole[:-1, :-1]

    @property
    def B(self) -> Array:
        return self.whole[:-1, -1]

    @property
    def C(self) -> Array:
        return self.whole[-1, :-1]

    @property
    def D(self) -> float:
        return float(self.whole[-1, -1])

    @cached_property
    def poles(self) -> Complexes:
        """Every eigenvalue."""
        return roots_of(self.A, self.errors[:-1, :-1])

    @cached_property
    def is_seen(self) -> Mask:
        """For each state, whether anything leads from it to the output."""
        return _reached(self.A.T, self.C)

    @cached_property
    def is_between(self) -> Mask:
        """For each state, whether it lies on a way from the input to the output."""
        return _reached(self.A, self.B) & self.is_seen

    @property
    def is_connected(self) -> bool:
        return bool(self.D or self.is_between.any())

    def part(self, is_kept: Mask) -> "StateSpace":
        if is_kept.all():
            return self
        kept = np.ix_(*[np.append(is_kept, True)] * 2)
        return StateSpace(self.whole[kept], self.errors[kept])

    def balanced(self) -> "StateSpace":
        """The same system in other units for its states, in which no coupling is small only because of its unit."""
        with np.errstate(all="ignore"):
            scales = matrix_balance(self.whole - np.diag(self.whole.diagonal()), permute=False, separate=True)[1][0]
        return StateSpace(self.whole * scales / scales[:, None], self.errors * scales / scales[:, None])

    def closed_poles(self, gain: float) -> Complexes:
        """Every eigenvalue under the feedback u = −gain y, where 1 + gain D is not zero."""
        return self._poles_under(np.array([[gain / (1 + gain * self.D)]]))

    def lagged_poles(self, degrees: float) -> Complexes:
        """Every eigenvalue under u = −y turned by this lag, and the mirror image of each."""
        turn = np.exp(-1j * np.radians(degrees))
        share = turn / (1 + turn * self.D)
        return self._poles_under(np.array([[share.real, -share.imag], [share.imag, share.real]]))

    def _poles_under(self, shares: Array) -> Complexes:
        """Of A − share B C. A complex share is written as a real matrix, which couples two copies of the system."""
        copies, errors = np.eye(len(shares)), self.errors
        added = np.outer(errors[:-1, -1], np.abs(self.C)) + np.outer(np.abs(self.B), errors[-1, :-1])
        closed = np.kron(copies, self.A) - np.kron(shares, np.outer(self.B, self.C))
        return roots_of(closed, np.kron(copies, errors[:-1, :-1]) + np.kron(np.abs(shares), added))

    def response_at(self, s: complex) -> tuple[complex, float]:
        """Straight from the matrices. Then how far the errors in them could move it."""
        shifted = s * np.eye(len(self.B)) - self.A
        inverse = np.linalg.inv(shifted)
        states, weights = np.append(inverse @ self.B, 1), np.append(self.C @ inverse, 1)
        unsolved = np.abs(weights[:-1]) @ np.abs(self.B - shifted @ states[:-1])
        errors = self.errors + ROUNDING * abs(s) * np.diag(np.append(np.ones(len(self.B)), 0))
        return complex(self.whole[-1] @ states), float(np.abs(weights) @ errors @ np.abs(states) + unsolved)

    def zeros_and_factor(self) -> tuple[Complexes, float]:
        """The zeros, and k in k ∏(s − zero)/∏(s − pole). Where the output ignores the input, k is 0."""
        if not len(self.B):
            return np.empty(0, dtype=complex), self.D
        above, factor = exact.numerator(self.whole, self.errors)
        return tidied(above.roots()), factor

    def rough_zeros_and_factor(self) -> tuple[Complexes, float]:
        """The same in floats, for a large system.

        While D is zero, holding the output at zero removes one state (Emami-Naeini and Van Dooren, 1982).
        """
        system, factor = self.balanced(), 1.0
        A, B, C, D = system.A, system.B, system.C, system.D
        least_C, least_D, size = 0.0, 0.0, float(np.linalg.norm(A))
        while abs(D) <= least_D:
            if not len(C) or np.linalg.norm(C) <= least_C:
                return np.empty(0, dtype=complex), 0.0
            turn = qr(C[:, None])[0]
            A, B, factor = turn.T @ A @ turn, turn.T @ B, factor * float(C @ turn[:, 0])
            least_C, least_D = _NOTHING / 100 * size, _NOTHING * float(np.linalg.norm(system.B))
            A, B, C, D = A[1:, 1:], B[1:], A[0, 1:], float(B[0])
        return rough_roots(A - np.outer(B, C) / D, size), factor * D


def _reached(A: Array, start: Array) -> Mask:
    """The states that these lead to, going only by which entries are not zero."""
    is_reached: Mask = start != 0
    while ((further := is_reached | (A[:, is_reached] != 0).any(axis=1)) != is_reached).any():
        is_reached = further
    return is_reached
