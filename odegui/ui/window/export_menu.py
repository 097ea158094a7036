"""File → Export: whatever is on show, as a file or to the clipboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QProgressDialog

from odegui.files.writing import write_atomically
from odegui.lab import exports
from odegui.problem import Problem, tr
from odegui.ui.drawing.plot import Plot
from odegui.ui.export.pictures import STILLS, Exhibit, gif
from odegui.ui.views.view import Figure
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.banner import Banner
from odegui.ui.widgets.controls import literal
from odegui.ui.window.page import Page

_SHARPNESS = 2
_FILM_SIDE = 900
"""The least pixels along a film's longer side, so that it can fill a slide."""


class _Cancelled(Exception):
    pass


def exhibits(page: Page) -> list[Exhibit]:
    """The stage, then each graph that can be seen."""
    card = page.stage_card
    found = [Exhibit(tr("Stage"), [card.stage, card.legend])]
    for plot in page.tabs.findChildren(Plot):
        if plot.isVisible():
            figure = plot.parent()
            legend = [figure.legend] if isinstance(figure, Figure) else []
            name = tr("Graph: {name}", name=plot.accessibleName())
            found.append(Exhibit(name, [*legend, plot]))
    return found


@dataclass(frozen=True)
class Export:
    title: str
    kinds: dict[str, str]
    contents: Callable[[str], bytes]
    """For a file's ending."""

    def write(self, path: Path) -> None:
        exports.check_format(path, self.kinds)
        write_atomically(path, self.contents(path.suffix.lower()))


def _still(exhibit: Exhibit, ending: str) -> bytes:
    return STILLS[ending](exhibit, _SHARPNESS)


def exports_of(page: Page) -> list[Export]:
    run, compared = page.document.run, page.document.linear.result
    if run is None:
        return []
    result: exports.Result = compared.comparison if compared else run
    shown, table, mark = exhibits(page), {".csv": tr("Tables")}, QLocale.system().decimalPoint()
    pictures = {".png": "PNG", ".svg": "SVG"}
    return [
        *(Export(tr("{name}, as a picture…", name=each.name), pictures, partial(_still, each)) for each in shown),
        Export(tr("Animation, as a GIF…"), {".gif": "GIF"}, lambda _: _film(shown[0], page)),
        Export(tr("Samples, as CSV…"), table, lambda _: exports.samples_csv(result, None, mark)),
        *[Export(tr("Events, as CSV…"), table, lambda _: exports.events_csv(run, mark))] * bool(run.model.events),
        Export(tr("Run, for MATLAB…"), {".mat": "MATLAB"}, lambda _: exports.mat_file(result)),
    ]


def fill_export_menu(menu: QMenu, page: Page, banner: Banner) -> None:
    def save(export: Export) -> None:
        if (path := dialogs.file_to_write(page, tr("Export"), export.kinds, page.document.model.title)) is None:
            return
        try:
            export.write(path)
        except Problem as problem:
            banner.warn(str(problem))
        except _Cancelled:
            banner.tell(tr("Cancelled. Nothing was written."))
        else:
            banner.tell(tr("Saved {name}.", name=path.name))

    def copy(exhibit: Exhibit) -> None:
        QGuiApplication.clipboard().setImage(exhibit.image(_SHARPNESS))
        banner.tell(tr("The picture is on the clipboard."))

    menu.clear()
    for export in exports_of(page):
        menu.addAction(literal(export.title), partial(save, export))
    menu.addSeparator()
    for exhibit in exhibits(page):
        menu.addAction(literal(tr("{name}, to the clipboard", name=exhibit.name)), partial(copy, exhibit))


def _film(exhibit: Exhibit, page: Page) -> bytes:
    progress = QProgressDialog(tr("Drawing the animation…"), tr("Cancel"), 0, 1000, page, minimumDuration=0)
    progress.setWindowTitle("odegui")
    progress.setWindowModality(Qt.WindowModality.WindowModal)  # so that setValue lets Cancel be heard

    def report(share: float) -> None:
        progress.setValue(round(999 * share))
        if progress.wasCanceled():
            raise _Cancelled

    try:
        return gif(exhibit, page.player, report, max(1, _FILM_SIDE / max(exhibit.size.width(), exhibit.size.height())))
    finally:
        progress.reset()
        progress.deleteLater()
