"""The buttons on the stage that answer a warning on the run."""

from functools import partial

from PySide6.QtWidgets import QToolButton

from odegui.editing.remedies import remedies
from odegui.model.runtime.track import Run
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.player import Player
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import WrappingRow, tool_button


class RemedyRow(WrappingRow):
    def __init__(self, model: OpenModel, player: Player) -> None:
        super().__init__()
        self._model, self._player, self._document = model, player, player.document
        self._made_for: Run | None = None
        self.buttons: list[QToolButton] = []
        for signal in (self._document.readable, model.changed, player.state_changed):
            signal.connect(self._refresh)
        self.hide()
        self._refresh()

    def _refresh(self) -> None:
        """They show with their warning, and only while the text is the one that they were made for."""
        document, run = self._document, self._document.run
        if document.dragging:
            return
        is_due = run and run.warnings and not document.complaint and self._model.is_read
        run = self._player.moment.outcome(run, None) if is_due else None
        if run is self._made_for:
            return
        self._made_for = run
        discard(*self.buttons)
        found = remedies(run) if run else []
        self.buttons = [tool_button(each.label, partial(self._model.remedy, each), "offer") for each in found]
        self.add(*self.buttons)
        self.setVisible(bool(found))
