"""The types of NumPy's arrays, as they are used here."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]


def all_in_row(mask: Mask) -> Mask:
    """Whether all is true along the last axis. NumPy is far quicker along the first, if the rows are short."""
    return np.asarray(mask.T.copy().all(axis=0)).T
