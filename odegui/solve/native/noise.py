"""Ask the kernel for the value of a model's noise."""

from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.solve.header import C
from odegui.solve.native.machine import borrowed

_BLOCK = 50_000
"""So many points go to the kernel at once, which keeps the machine's memory small."""


def draw(seed: Array | float, source: float, cell: Array | float, elapsed: Array | float) -> Any:
    points = np.stack(np.broadcast_arrays(seed, source, cell, elapsed), axis=-1).astype(float)
    rows, values = points.reshape(-1, 4), np.empty(points.size // 4)
    for first in range(0, len(rows), _BLOCK):
        block = rows[first : first + _BLOCK]
        with borrowed() as machine:
            drawing = C.Drawing(len(block), machine.place(block), machine.reserve(8 * len(block)))
            machine.call("draw", machine.place(drawing), is_brief=True)
            values[first : first + _BLOCK] = machine.numbers(drawing.results, len(block))
    return values.reshape(points.shape[:-1]) if points.ndim > 1 else values.item()
