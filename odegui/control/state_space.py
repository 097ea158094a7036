"""A linear system with one input and one output: its poles and zeros, and the part of it that the two can reach."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import matrix_balance, qr

from odegui.numbers import in_order
from odegui.solve.system import Array

Roots = NDArray[np.complex128]
_MOST_REPEATS = 6
_NOTHING = 1e-11
"""A share of a balanced matrix's size, below which a coupling is put down to rounding."""


@dataclass(frozen=True, eq=False)
class StateSpace:
    """x' = A x + B u and y = C x + D u, where B and C are vectors."""

    A: Array
    B: Array
    C: Array
    D: float

    def balanced(self) -> "StateSpace":
        """The same system in other units for its states, in which no coupling is small only because of its unit."""
        whole = np.block([[self.A, self.B[:, None]], [self.C, 0.0]])
        with np.errstate(all="ignore"):
            scales = matrix_balance(whole - np.diag(whole.diagonal()), permute=False, separate=True)[1][0]
        scales = scales[:-1] / scales[-1]
        return StateSpace(self.A * scales / scales[:, None], self.B / scales, self.C * scales, self.D)

    def minimal(self) -> "StateSpace":
        """Without the motions that the input cannot start, or that the output does not show."""
        is_driven, is_seen = _reached(self.A, self.B), _reached(self.A.T, self.C)
        kept = np.flatnonzero(is_driven & is_seen)
        system = StateSpace(self.A[np.ix_(kept, kept)], self.B[kept], self.C[kept], self.D).balanced()
        size = float(np.linalg.norm(system.C))
        system = system._within(_krylov(system.A, system.B))
        if np.linalg.norm(system.C) <= _NOTHING * size:
            return system._within(np.zeros((len(system.B), 0)))
        return system._within(_krylov(system.A.T, system.C))

    def _within(self, basis: Array) -> "StateSpace":
        if basis.shape[1] == len(self.B):  # Turning it would only blur its exact zeros.
            return self
        return StateSpace(basis.T @ self.A @ basis, basis.T @ self.B, self.C @ basis, self.D)

    def with_loop_opened(self) -> "StateSpace":
        """L, if this system is L/(1 + L): a loop that feeds its output back against its input."""
        share = 1 / (1 - self.D)
        return StateSpace(self.A + share * np.outer(self.B, self.C), share * self.B, share * self.C, share * self.D)

    def zeros_and_factor(self) -> tuple[Roots, float]:
        """The zeros, and k in k ∏(s − zero)/∏(s − pole). Where the output ignores the input, k is 0.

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
        return roots_of(A - np.outer(B, C) / D, size), factor * D


def _reached(A: Array, start: Array) -> NDArray[np.bool_]:
    """The states that these lead to, going only by which entries are not zero."""
    is_reached: NDArray[np.bool_] = start != 0
    while ((further := is_reached | (A[:, is_reached] != 0).any(axis=1)) != is_reached).any():
        is_reached = further
    return is_reached


def _krylov(A: Array, start: Array) -> Array:
    """An orthonormal basis of all that the powers of A make of a vector, by Arnoldi's method."""
    basis, vector, least = np.zeros((len(A), 0)), start, 0.0
    while basis.shape[1] < len(A) and (length := np.linalg.norm(vector)) > least:
        basis = np.column_stack([basis, vector / length])
        vector, least = A @ basis[:, -1], _NOTHING / 10 * float(np.linalg.norm(A))
        for _ in range(2):
            vector = vector - basis @ (basis.T @ vector)
    return basis


def _gathered(values: Roots) -> Roots:
    """Rounding scatters a repeated root evenly round its true place. Roots that are merely close do not lie so."""
    values = values.copy()
    for index in range(len(values)):
        distances = np.abs(values - values[index])
        near = distances.argsort()[: min(np.count_nonzero(distances < 0.03 * abs(values[index])), _MOST_REPEATS)]
        for group in (near[:count] for count in range(len(near), 1, -1)):
            middle = values[group].mean()
            if np.abs(np.poly(values[group] / middle - 1)[2:]).max() < 1e-13:
                values[group] = middle
                break
    return values


def roots_of(matrix: Array, size: float = 0.0) -> Roots:
    """Its eigenvalues, sorted. Those at zero are taken out first, since rounding would scatter a repeated one.

    `size` is that of the numbers which the matrix was worked out from, if they were larger than its own.
    """
    with np.errstate(all="ignore"):
        rest = matrix_balance(matrix, permute=False)[0] if len(matrix) and not size else matrix
    least = 1e-14 * max(float(np.linalg.norm(rest)), size)
    while len(rest):
        _, strengths, directions = np.linalg.svd(rest)
        if strengths[-1] > least:
            break
        kept = directions[strengths > least]
        rest = kept @ rest @ kept.T
    values = _gathered(np.linalg.eigvals(rest).astype(complex))
    real = np.where(np.abs(values.real) <= 10 * least, 0.0, values.real)
    imaginary = np.where(np.abs(values.imag) <= 1e-7 * np.abs(values), 0.0, values.imag)
    return in_order(np.concatenate([real + 1j * imaginary, np.zeros(len(matrix) - len(rest))]))
