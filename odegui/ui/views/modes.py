"""The normal modes about an equilibrium. A click on one plays it."""

import math
from collections.abc import Mapping
from functools import partial

from odegui.control.modes import Mode, coordinates_of
from odegui.model.model import Model
from odegui.numbers import short, with_unit
from odegui.problem import joined, tr
from odegui.setup.setup import Setup
from odegui.tools.modes.analysis import MODES
from odegui.tools.modes.options import ModesOptions
from odegui.tools.plant.points import place_of
from odegui.ui.state.player import Player
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import down, label
from odegui.ui.widgets.table_view import TableView
from odegui.viewing.shown import Shown

_MOST_COLUMNS = 12


class ModesView(View[ModesOptions]):
    options_kind = ModesOptions
    analyses = (MODES,)

    @staticmethod
    def title() -> str:
        return tr("Modes")

    @staticmethod
    def applies(model: Model) -> bool:
        return bool(coordinates_of(model))

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self._modes: list[Mode] = []
        self.table, self.note = TableView(tr("Modes")), label(role="muted", wrap=True)
        self.table.clicked.connect(lambda index: self._play(self._modes[index.row()]))
        self.setLayout(column := down(self.table, self.note, gap=0.2, grow=self.table))
        column.addStretch()

    def refresh(self, shown: Shown) -> None:
        found = self.answer(MODES)
        self._list(found.modes if found else [])
        if found and found.point:
            hint = tr("Click a mode to play it.") if found.modes else tr("Nothing swings about it.")
            self.note.setText(joined(place_of(found.point), shown.run.bound.note_on_changes, hint))
        else:
            self.note.setText(found.refusal if found else "")

    def clear(self) -> None:
        self._list([])
        self.note.clear()

    def _list(self, modes: list[Mode]) -> None:
        model, self._modes = self.document.model, modes
        quantities = [model.quantities[name] for name in coordinates_of(model)[:_MOST_COLUMNS]]
        unit = model.file.time_unit

        def cells(row: int) -> list[str]:
            mode = modes[row]
            shape = [short(round(mode.shape[each.name], 3), 3) for each in quantities]
            if not mode.pole.imag:
                return [tr("falls"), "–", "–", *shape]
            return [short(mode.pole.imag, 4), short(math.tau / mode.pole.imag, 4), short(mode.damping, 2), *shape]

        headers = [with_unit("ω", f"rad/{unit}" if unit else ""), with_unit("T", unit), "ζ"]
        self.table.fill([*headers, *(each.symbol for each in quantities)], len(modes), cells)
        self.table.setVisible(bool(modes))

    def _play(self, mode: Mode) -> None:
        start = dict(zip(self.document.model.states, mode.start.tolist(), strict=True))
        self.document.edit(next(iter(start)), partial(_started_at, start))
        self.player.restart()


def _started_at(start: Mapping[str, float], setup: Setup) -> Setup:
    """Any push off the start would add other modes."""
    return setup.with_values(start).with_push(dict.fromkeys(setup.linear.offset, 0.0))


VIEW = ModesView
