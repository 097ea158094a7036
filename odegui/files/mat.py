"""Results as the bytes of a .mat file, in the format of MATLAB 5.

SciPy's writer counts a name's letters but stores its UTF-8 bytes, so Octave cuts θ' short. This one stores UTF-16, as
MATLAB does.
"""

import struct
from collections.abc import Mapping

import numpy as np

from odegui.arrays import Array

Value = float | str | Array | list[str] | Mapping[str, "Value"]
"""A list becomes a cell array, a mapping a struct, and a one-dimensional array a column."""

_INT8, _INT32, _UINT32, _DOUBLE, _MATRIX, _UTF16, _UTF32 = 1, 5, 6, 9, 14, 17, 18
_CELL_CLASS, _STRUCT_CLASS, _CHAR_CLASS, _DOUBLE_CLASS = 1, 2, 4, 6
_FIELD_LENGTH = 32


def mat_bytes(variables: Mapping[str, Value]) -> bytes:
    header = b"MATLAB 5.0 MAT-file, written by odegui".ljust(116) + bytes(8) + b"\x00\x01IM"
    return header + b"".join(_matrix(value, name) for name, value in variables.items())


def _element(kind: int, data: bytes) -> bytes:
    if 0 < len(data) <= 4:
        return struct.pack("<HH4s", kind, len(data), data)
    return struct.pack("<II", kind, len(data)) + data + bytes(-len(data) % 8)


def _matrix(value: Value, name: str = "") -> bytes:
    kind, shape, contents = _contents(value)
    flags, sizes = struct.pack("<II", kind, 0), struct.pack(f"<{len(shape)}i", *shape)
    head = _element(_UINT32, flags) + _element(_INT32, sizes) + _element(_INT8, name.encode())
    return _element(_MATRIX, head + contents)


def _contents(value: Value) -> tuple[int, tuple[int, ...], bytes]:
    if isinstance(value, str):
        kind, codec = (_UTF16, "utf-16-le") if max(value, default="") <= "\uffff" else (_UTF32, "utf-32-le")
        return _CHAR_CLASS, (1, len(value)), _element(kind, value.encode(codec))
    if isinstance(value, list):
        return _CELL_CLASS, (len(value), 1), b"".join(map(_matrix, value))
    if isinstance(value, Mapping):
        names = b"".join(name.encode().ljust(_FIELD_LENGTH, b"\0") for name in value)
        fields = _element(_INT32, struct.pack("<i", _FIELD_LENGTH)) + _element(_INT8, names)
        return _STRUCT_CLASS, (1, 1), fields + b"".join(map(_matrix, value.values()))
    numbers = np.asarray(value, dtype="<f8")
    shape = (*numbers.shape, 1, 1)[: max(numbers.ndim, 2)]
    return _DOUBLE_CLASS, shape, _element(_DOUBLE, numbers.tobytes(order="F"))
