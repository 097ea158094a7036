"""The numerator of a small linear system, worked out in whole numbers as its characteristic polynomial is."""

from fractions import Fraction

import numpy as np

from odegui.arrays import Array
from odegui.steady.polynomials import Polynomial, beyond_reach, effect_of, expanded, in_whole_numbers


def numerator(system: Array, errors: Array) -> tuple[Polynomial, float]:
    """Of the system [[A, B], [C, D]], over det(sI − A). Then its first coefficient as a polynomial in s."""
    whole, off, shift = in_whole_numbers(system, errors)
    A, B, C, D = whole[:-1, :-1], whole[:-1, -1], whole[-1, :-1], whole[-1, -1]
    below, adjugate = expanded(A)
    # The numerator is det(sI − A + BC) + (D − 1) det(sI − A), and its slopes by A follow from that.
    by_A = expanded(A - np.outer(B, C))[1] + (D - 1) * adjugate
    by_B, by_C = C @ adjugate, adjugate @ B
    effect = np.abs(by_B) @ off[:-1, -1] + np.abs(by_C) @ off[-1, :-1] + np.abs(below) * off[-1, -1]
    above = Polynomial.known_to(by_C @ C + D * below, effect + effect_of(by_A, off[:-1, :-1]), shift)
    lead = Fraction(next(iter(above.coefficients), 0), 1 << shift * (len(whole) + 1 - len(above.coefficients)))
    if lead and not np.finfo(float).tiny < abs(lead) < np.finfo(float).max:
        raise beyond_reach()
    return above, float(lead)
