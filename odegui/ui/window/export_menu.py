"""File → Export: whatever is on show, as a file or to the clipboard."""

from functools import partial

from PySide6.QtWidgets import QMenu

from odegui.lab import exports
from odegui.lab.analyses.comparison import COMPARISON
from odegui.problem import tr
from odegui.ui.export.pictures import Exhibit
from odegui.ui.export.saving import Export, copy_picture, film_export, picture_export, table_export
from odegui.ui.widgets.controls import literal
from odegui.ui.window.page import Page


def exhibits(page: Page) -> list[Exhibit]:
    """The stage and each graph that can be seen."""
    graphs = [figure.plot.exhibit() for figure in page.tabs.shown_figures()]
    return graphs if graphs and page.stage_card.isHidden() else [page.stage_card.stage.exhibit(), *graphs]


def exports_of(page: Page) -> list[Export]:
    run, compared = page.document.run, page.document.results.answer(COMPARISON)
    if run is None:
        return []
    result: exports.Result = compared.comparison if compared else run
    shown = exhibits(page)
    found = [picture_export(tr("{name}, as a picture…", name=each.name), each) for each in shown]
    found.append(film_export(tr("Animation, as a GIF…"), shown[0], page.player.clock, page))
    found.append(table_export(tr("Samples, as CSV…"), partial(exports.samples_csv, result, None)))
    if run.model.events:
        found.append(table_export(tr("Events, as CSV…"), partial(exports.events_csv, run)))
    return [*found, Export(tr("Run, for MATLAB…"), {".mat": "MATLAB"}, lambda _: exports.mat_file(result))]


def fill_export_menu(menu: QMenu, page: Page) -> None:
    menu.clear()
    for export in exports_of(page):
        menu.addAction(literal(export.title), partial(export.save, page, page.document.model.title))
    menu.addSeparator()
    for exhibit in exhibits(page):
        menu.addAction(literal(tr("{name}, to the clipboard", name=exhibit.name)), partial(copy_picture, page, exhibit))
