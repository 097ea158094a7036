"""A table that is pasted and fitted, and what is taken away."""

import math
from collections.abc import Iterator

from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.self_test.visit import Check, Visit, require


class Measuring(Visit):
    def checks(self) -> Iterator[Check]:
        yield "a fit through bounces", self._fit
        yield "a pasted table", self._paste

    def _fit(self) -> None:
        self.window.show_model("measured")
        document = self.page.document
        document.use_preset(2, as_lesson=True)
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
