"""Tables that are pasted, opened and fitted."""

import math
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.self_test.visit import Check, Visit, require


def _save_workbook(path: Path, rows: list[tuple[str, str]]) -> None:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    with ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Fall">{lines}</table:table>')


class Measuring(Visit):
    def checks(self) -> Iterator[Check]:
        yield "a fit through bounces", self._fit
        yield "a pasted table", self._paste
        yield "a workbook with dates", self._workbook

    def _fit(self) -> None:
        self.window.show_model("measured")
        document = self.page.document
        self.go_to("With air")
        document.fitting.start(document.setup, ["g", "e", "c", "y"])
        self.settle()
        require(abs(document.setup.values["g"] - 9.81) < 0.02, "the fit misses g")

    def _paste(self) -> None:
        self.window.show_model("apple")
        self.settle()
        rows = (f"{n / 10};{1 - math.log(math.cosh(n / 10)):.6f}".replace(".", ",") for n in range(16))
        self.page.show_table("\n".join(["Zeit;y", *rows]))
        self.settle()
        self.page.findChildren(TableDialog)[-1].use.click()
        self.settle()
        document = self.page.document
        require(document.shown and document.shown.data and document.shown.data.rms("y") < 1e-5, "the points are wrong")
        self.page.stage_card.layers.measurements.click()
        require(document.shown and document.shown.data is None, "the points cannot be switched off")
        for _ in range(2):
            document.undo()

    def _workbook(self) -> None:
        self.window.show_model("apple")
        self.settle()
        rows = [("When", "y"), *((f"6 May 2024 9:00:0{t}", f"{1 - t} m") for t in range(3))]
        _save_workbook(path := self.folder / "fall.ods", rows)
        self.page.show_table(path)
        self.settle()
        self.page.findChildren(TableDialog)[-1].use.click()
        self.settle()
        data = self.page.document.shown and self.page.document.shown.data
        require(data and data.series["y"].t.tolist() == [0, 1, 2], "the times are wrong")
        for _ in range(2):
            self.page.document.undo()
