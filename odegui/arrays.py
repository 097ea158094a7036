"""The types of NumPy's arrays as they are used here, and what several tools ask of them."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Complexes = NDArray[np.complex128]


def all_in_row(mask: Mask) -> Mask:
    """Whether all is true along the last axis. NumPy is far quicker along the first, if the rows are short."""
    return np.asarray(mask.T.copy().all(axis=0)).T


def nearest_on_chords(starts: Complexes, ends: Complexes) -> tuple[Array, Array]:
    """At what share of its length each straight piece comes nearest to zero, and how near."""
    chords = ends - starts
    with np.errstate(all="ignore"):
        shares = (-(starts * chords.conj()).real / (chords.real**2 + chords.imag**2 + 1e-30)).clip(0, 1)
        return shares, np.abs(starts + shares * chords)
