"""File → Export: the stage, the run and the lesson, as files. Each graph has its exports in its own menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from odegui.export import results as exports
from odegui.export.c_file import c_file
from odegui.export.scripts.names import name_warning, script_name
from odegui.export.scripts.writing import Script, checked_script
from odegui.problem import joined, tr
from odegui.tools.linear.comparison import COMPARISON
from odegui.ui.export.film import gif_for_a_slide
from odegui.ui.export.pictures import Exhibit
from odegui.ui.export.saving import Export, film_export, picture_export, table_export
from odegui.ui.export.waiting import wait_for
from odegui.ui.widgets.controls import add_submenu, literal
from odegui.ui.window.handout_export import handout_export
from odegui.ui.window.page import Page
from odegui.ui.window.step_film import step_film


def _main_exhibit(page: Page) -> Exhibit:
    """The stage, unless a graph or a view has taken its room."""
    figures = page.tabs.shown_figures()
    return figures[0].plot.exhibit() if figures and page.stage_card.isHidden() else page.stage_card.stage.exhibit()


def _entries(page: Page) -> list[Export | tuple[str, list[Export]]]:
    """Exports that differ only in their format share a submenu, which is a title and a list."""
    run, compared = page.document.run, page.document.results.answer(COMPARISON)
    if run is None:
        return []
    result: exports.Result = compared.comparison if compared else run
    shown = _main_exhibit(page)
    numbers = [table_export(tr("Samples, as CSV…"), partial(exports.samples_csv, result, None))]
    if run.model.events:
        numbers.append(table_export(tr("Events, as CSV…"), partial(exports.events_csv, run)))
    numbers.append(Export(tr("Run, for MATLAB…"), {".mat": "MATLAB"}, lambda _: exports.mat_file(result)))
    scripts = [
        _script_export(tr("Script, for Python…"), {".py": "Python"}, page),
        _script_export(tr("Script, for MATLAB…"), {".m": "MATLAB"}, page),
    ]
    if compared:
        title = tr("Discrete model and its gains, in C…")
        scripts.append(Export(title, {".c": "C"}, lambda _: c_file(compared.comparison), may_refuse=True))
    alone = partial(gif_for_a_slide, shown, page.player.clock, run.model.file.time_unit)
    films = [
        film_export(tr("{name} alone, as a GIF…", name=shown.name), alone, page),
        film_export(tr("Whole step, as a GIF…"), partial(step_film, page), page),
    ]
    return [
        picture_export(tr("{name}, as a picture…", name=shown.name), shown, run),
        (tr("Animation"), films),
        (tr("Numbers"), numbers),
        (tr("Script"), scripts),
        handout_export(tr("Live page for students…"), page.open_model, page, is_worksheet=False),
        handout_export(tr("Worksheet, without the answers…"), page.open_model, page, is_worksheet=True),
    ]


def exports_of(page: Page) -> list[Export]:
    return [export for entry in _entries(page) for export in ([entry] if isinstance(entry, Export) else entry[1])]


def _script_export(title: str, kinds: dict[str, str], page: Page) -> Export:
    tried: list[Script] = []

    def contents(ending: str) -> bytes:
        work = partial(checked_script, page.document.setup, ending)
        tried[:] = [wait_for(work, page.open_model.worker, page, tr("Trying the script…"))]
        return tried[0].text.encode(errors="replace")

    def warning_for(path: Path) -> str:
        return joined(name_warning(path), tried[0].warning)

    return Export(title, kinds, contents, script_name, may_refuse=True, warning_for=warning_for)


def fill_export_menu(menu: QMenu, page: Page) -> None:
    def add(to: QMenu, export: Export) -> None:
        to.addAction(literal(export.title), partial(export.save, page, page.document.model.title))

    for entry in _entries(page):
        if isinstance(entry, Export):
            add(menu, entry)
        else:
            submenu = add_submenu(menu, entry[0])
            for export in entry[1]:
                add(submenu, export)
