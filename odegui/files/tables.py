"""Results as the bytes of a .csv file."""

import csv
import io
import math
from collections.abc import Iterable, Sequence


def csv_bytes(rows: Iterable[Sequence[str | float]], decimal_mark: str = ".") -> bytes:
    """At full precision, with the byte-order mark that Excel needs. With decimal commas, semicolons part the cells."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):  # a spreadsheet would take a model's words for a formula
            return f"'{value}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
        return repr(value).replace(".", decimal_mark) if math.isfinite(value) else ""

    text = io.StringIO()
    csv.writer(text, delimiter=";" if decimal_mark == "," else ",").writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
