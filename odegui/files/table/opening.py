"""The tables in a file: one in a text, and one on each sheet of a workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from odegui.files.table.endings import ARCHIVE_ENDINGS, WORKBOOK_ENDINGS
from odegui.files.table.reading import no_table, parse_table
from odegui.files.table.table import Table
from odegui.files.table.workbook import sheets_of
from odegui.files.text import Decoded, advising_on, decode, read_bytes
from odegui.model.format.schema import MOST_TABLE_BYTES
from odegui.problem import Place, Problem, tr
from odegui.progress import Report, unwatched


@dataclass(frozen=True)
class TableFile:
    texts: dict[str, str]
    """By the names of their sheets. A text file has one, without a name."""
    guess: str | None = None
    """The encoding that was assumed."""

    def sheets(self, report: Report = unwatched) -> dict[str, Table | Problem]:
        """Each table, or why it cannot be read. Sheets that hold none are left out."""
        found: dict[str, Table | Problem] = {}
        for name, text in self.texts.items():
            try:
                found[name] = parse_table(text, report)
            except Problem as problem:
                if problem.message != no_table().message:
                    found[name] = problem
        if not found:
            raise no_table()
        return found


@contextmanager
def table_file(path: Path) -> Iterator[TableFile]:
    """Whatever is found wrong inside the block is put down to this file."""
    ending = path.suffix.lower()
    try:
        if ending in ARCHIVE_ENDINGS:
            message = tr("This kind of file cannot be read. Save the table as CSV, or copy its cells and paste them.")
            raise Problem(message)
        data = read_bytes(path, MOST_TABLE_BYTES)
        decoded = Decoded("") if ending in WORKBOOK_ENDINGS else decode(data, Place())
        with advising_on(decoded):
            yield TableFile(sheets_of(data) if ending in WORKBOOK_ENDINGS else {"": decoded.text}, decoded.guess)
    except Problem as problem:
        raise Problem(problem.message, replace(problem.place, file=str(path))) from None


def readable(sheet: Table | Problem) -> Table:
    if isinstance(sheet, Problem):
        raise sheet
    return sheet
