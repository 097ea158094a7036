"""The page's bulky data. Each piece stands once, under a name that is made from its contents."""

import base64
import hashlib
from typing import Any, Literal

import msgspec
import numpy as np

from odegui.arrays import Array
from odegui.numbers import size_of

Json = dict[str, Any]
"""`resources/page/data.d.ts` gives the keys of each."""
NumberKind = Literal["<i2", "<f4", "<f8"]
"""Whole numbers are fine enough for a plain graph. They have no NaN, so a row with gaps gets short floats."""


def json_text(data: object) -> str:
    """What is not finite becomes null. No `<` is left, so no text of a model's can end the element that holds it."""
    return msgspec.json.encode(data, enc_hook=float).decode().replace("<", "\\u003c")


class Shelf(dict[str, object]):
    def put(self, piece: object) -> str:
        name = hashlib.sha256(json_text(piece).encode()).hexdigest()[:12]
        self[name] = piece
        return name

    def put_bytes(self, data: bytes) -> str:
        return self.put(base64.b64encode(data).decode())

    def put_numbers(self, numbers: Array, kind: NumberKind = "<f4") -> Json:
        """They count from the value nearest zero, so that small values and small motions keep their digits."""
        finite = numbers[np.isfinite(numbers)]
        base = float(np.clip(0.0, finite.min(), finite.max())) if len(finite) else 0.0
        unit = size_of(finite - base) or 1.0
        if kind == "<i2" and len(finite) == len(numbers):
            unit /= np.iinfo(np.int16).max
            changes = np.round((numbers - base) / unit).astype(kind)
        else:
            changes = ((numbers - base) / unit).astype("<f4" if kind == "<i2" else kind)
        return {"base": base, "unit": unit, "width": changes.itemsize, "changes": self.put_bytes(changes.tobytes())}

    @property
    def byte_count(self) -> int:
        return len(json_text(dict(self)))
