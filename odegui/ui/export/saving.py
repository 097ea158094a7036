"""Take what is on show out of the window: to a file that the user names, or to the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog, QWidget

from odegui.files.table.writing import Rows, table_text
from odegui.files.writing import write_atomically
from odegui.lab.exports import check_format, description_of
from odegui.lab.playback import Playback
from odegui.model.runtime.track import Run
from odegui.problem import Problem, tr
from odegui.ui.export.pictures import STILLS, Exhibit, gif
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.banner import Banner

_SHARPNESS = 2
_FILM_SIDE = 900
"""The least pixels along a film's longer side, so that it can fill a slide."""


class Cancelled(Exception):
    """Raised by what makes a file's contents, when the user gives up on it."""


@dataclass(frozen=True)
class Export:
    title: str
    kinds: dict[str, str]
    """The name of each kind of file that it can be, by its ending."""
    contents: Callable[[str], bytes]
    """Makes the file with that ending."""
    name_ends: str = ""
    """Added to the name that is suggested, where another export would suggest the same."""

    def write(self, path: Path) -> None:
        check_format(path, self.kinds)
        write_atomically(path, self.contents(path.suffix.lower()))

    def save(self, parent: QWidget, name: str) -> None:
        """Ask where to, suggesting that name, and say how it went."""
        name = f"{name[:45]} {self.name_ends}" if self.name_ends else name
        if (path := dialogs.file_to_write(parent, tr("Export"), self.kinds, name)) is None:
            return
        banner = Banner.of(parent)
        try:
            self.write(path)
        except Problem as problem:
            banner.complain(str(problem))
        except Cancelled:
            banner.tell(tr("Cancelled. Nothing was written."))
        else:
            banner.tell(tr("Saved {name}.", name=path.name))


def picture_export(title: str, exhibit: Exhibit, run: Run | None) -> Export:
    exhibit = replace(exhibit, description=description_of(run)) if run else exhibit
    return Export(title, {".png": "PNG", ".svg": "SVG"}, lambda ending: STILLS[ending](exhibit, _SHARPNESS))


def table_export(title: str, contents: Callable[[str], bytes]) -> Export:
    """`contents` is given the system's decimal mark."""
    return Export(title, {".csv": tr("Tables")}, lambda _: contents(QLocale.system().decimalPoint()))


def film_export(title: str, exhibit: Exhibit, clock: Playback, parent: QWidget) -> Export:
    def contents(ending: str) -> bytes:
        progress = QProgressDialog(tr("Drawing the animation…"), tr("Cancel"), 0, 1000, parent, minimumDuration=0)
        progress.setWindowTitle("odegui")
        progress.setWindowModality(Qt.WindowModality.WindowModal)  # Only then does setValue let Cancel be heard.

        def report(share: float) -> None:
            progress.setValue(round(999 * share))
            if progress.wasCanceled():
                raise Cancelled

        try:
            return gif(exhibit, clock, report, max(1, _FILM_SIDE / max(exhibit.size.width(), exhibit.size.height())))
        finally:
            progress.reset()
            progress.deleteLater()

    return Export(title, {".gif": "GIF"}, contents)


def copy_picture(parent: QWidget, exhibit: Exhibit) -> None:
    QGuiApplication.clipboard().setImage(exhibit.image(_SHARPNESS))
    Banner.of(parent).tell(tr("The picture is on the clipboard."))


def copy_numbers(parent: QWidget, rows: Rows) -> None:
    QGuiApplication.clipboard().setText(table_text(rows, QLocale.system().decimalPoint(), "\t"))
    Banner.of(parent).tell(tr("The numbers are on the clipboard."))
