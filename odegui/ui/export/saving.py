"""Take what is on show out of the window: to a file that the user names, or to the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from odegui.export.results import description_of
from odegui.files.table.writing import Rows, table_text
from odegui.files.writing import check_ending, write_atomically
from odegui.model.runtime.track import Run
from odegui.problem import Problem, joined, tr
from odegui.progress import Report
from odegui.ui.export.pictures import STILLS, Exhibit
from odegui.ui.export.waiting import Cancelled, progress_box
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.banner import Banner

_SHARPNESS = 2


@dataclass(frozen=True)
class Export:
    title: str
    kinds: dict[str, str]
    """The name of each kind of file that it can be, by its ending."""
    contents: Callable[[str], bytes]
    """Makes the file with that ending."""
    name_for: Callable[[str], str] = str
    """The name that is suggested for the file, from the model's title."""
    may_refuse: bool = False
    """If so it has one kind, and is made before its name is asked for."""
    warning_for: Callable[[Path], str] = lambda _: ""
    ask_first: Callable[[], None] = lambda: None
    """Puts any question that comes before the file's name."""

    def write(self, path: Path) -> None:
        check_ending(path, self.kinds)
        write_atomically(path, self.contents(path.suffix.lower()))

    def save(self, parent: QWidget, title: str) -> None:
        """Ask where to, and say how it went."""
        banner = Banner.of(parent)
        try:
            self.ask_first()
            export = self._made() if self.may_refuse else self
            if (path := dialogs.file_to_write(parent, tr("Export"), self.kinds, self.name_for(title))) is None:
                return
            export.write(path)
        except Problem as problem:
            banner.complain(str(problem))
        except Cancelled:
            banner.tell(tr("Cancelled. Nothing was written."))
        else:
            saved, warning = tr("Saved {name}.", name=path.name), self.warning_for(path)
            (banner.warn if warning else banner.tell)(joined(saved, warning))

    def _made(self) -> "Export":
        data = self.contents(*self.kinds)
        return replace(self, contents=lambda _: data)


def picture_export(title: str, exhibit: Exhibit, run: Run | None) -> Export:
    exhibit = replace(exhibit, description=description_of(run)) if run else exhibit
    return Export(title, {".png": "PNG", ".svg": "SVG"}, lambda ending: STILLS[ending](exhibit, _SHARPNESS))


def table_export(title: str, contents: Callable[[str], bytes]) -> Export:
    """`contents` is given the system's decimal mark."""
    return Export(title, {".csv": tr("Tables")}, lambda _: contents(QLocale.system().decimalPoint()))


def film_export(title: str, make: Callable[[Report], bytes], parent: QWidget) -> Export:
    def contents(ending: str) -> bytes:
        def report(share: float) -> None:
            progress.setValue(round(999 * share))
            if progress.wasCanceled():
                raise Cancelled

        with progress_box(parent, tr("Drawing the animation…"), 1000) as progress:
            return make(report)

    return Export(title, {".gif": "GIF"}, contents)


def copy_picture(parent: QWidget, exhibit: Exhibit) -> None:
    QGuiApplication.clipboard().setImage(exhibit.image(_SHARPNESS))
    Banner.of(parent).tell(tr("The picture is on the clipboard."))


def copy_numbers(parent: QWidget, rows: Rows) -> None:
    QGuiApplication.clipboard().setText(table_text(rows, QLocale.system().decimalPoint(), "\t"))
    Banner.of(parent).tell(tr("The numbers are on the clipboard."))
