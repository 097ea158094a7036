"""Results as a table for a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterable, Sequence

Rows = Iterable[Sequence[str | float]]


def csv_bytes(rows: Rows, decimal_mark: str = ".") -> bytes:
    """With the byte-order mark that Excel needs. With decimal commas, semicolons part the cells."""
    return table_text(rows, decimal_mark, ";" if decimal_mark == "," else ",").encode("utf-8-sig")


def table_text(rows: Rows, decimal_mark: str, delimiter: str) -> str:
    """The numbers have their full precision."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):  # A spreadsheet would take a model's words for a formula.
            return f"'{value}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
        return repr(value).replace(".", decimal_mark) if math.isfinite(value) else ""

    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(cell, row) for row in rows)
    return text.getvalue()
