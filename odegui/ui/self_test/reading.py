"""What is read: the manual, whose pages and pictures a bundle has to carry, and an equation by a screen reader."""

import re
from collections.abc import Iterator

from PySide6.QtGui import QAccessible, QImage

from odegui.bundled import MANUAL
from odegui.loading import load
from odegui.model.typeset.sheet import sheet
from odegui.setup.idle_factors import idle_factors
from odegui.setup.setup import Setup
from odegui.ui.drawing.formulas import FormulaWidget, typeset
from odegui.ui.self_test.visit import Check, Visit, require
from odegui.ui.window.manual.dialog import Manual
from odegui.ui.window.manual.pages import page_names, place_of
from odegui.ui.window.manual.topics import every_topic

_WORD = "cursor"


class Reading(Visit):
    def checks(self) -> Iterator[Check]:
        yield "manual: every topic and picture", self._whole
        yield "manual: open, and find a word", self._use
        yield "an equation read aloud", self._baton

    def _whole(self) -> None:
        for link in every_topic():
            require(place_of(link), f"the manual lacks {link}")
        for page in page_names():
            for name in re.findall(r"!\[.*?]\((.+?)\)", (MANUAL / page).read_text(encoding="utf-8")):
                require(not QImage(str(MANUAL / name)).isNull(), f"the manual lacks {name}")

    def _use(self) -> None:
        self.window.menus.manual.trigger()
        [manual] = [each for each in self.window.findChildren(Manual) if each.isVisible()]
        manual.search.setText(_WORD)
        manual.search.returnPressed.emit()
        found = manual.reader.textCursor().selectedText()
        manual.close()
        require(found.lower() == _WORD, "the word was not found")

    def _baton(self) -> None:
        setup = Setup.of(load("baton"))
        motion = sheet(setup.model, None, idle_factors(setup))[0]
        formula = FormulaWidget([typeset(piece) for piece in motion.lines[0]])
        told = QAccessible.queryAccessibleInterface(formula).text(QAccessible.Text.Name)
        require("M(θ) [[x′′], [y′′], [θ′′]]" in told, "a screen reader is told another equation")
        require(motion.notes.get(0), "the corrected equation has no note")
