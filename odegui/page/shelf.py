"""The page's bulky data. Each piece stands once, under a name that is made from its contents."""

import base64
import hashlib
from typing import Any

import msgspec
import numpy as np

from odegui.arrays import Array

Json = dict[str, Any]
"""`resources/page/data.d.ts` gives the keys of each."""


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

    def put_numbers(self, numbers: Array) -> Json:
        """As short floats that count from the first value, so that a small motion far from zero keeps its digits."""
        base = float(next(iter(numbers[np.isfinite(numbers)]), 0.0))
        with np.errstate(all="ignore"):
            changes = numbers - base
            unit = float(np.abs(changes[np.isfinite(changes)]).max(initial=0.0)) or 1.0
            return {"base": base, "unit": unit, "changes": self.put_bytes((changes / unit).astype("<f4").tobytes())}

    @property
    def byte_count(self) -> int:
        return len(json_text(dict(self)))
