"""Keep the selector's pictures of the user's own models up to date, one at a time and only when all is calm."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSizeF, QTimer
from PySide6.QtGui import QIcon

from odegui.problem import Problem
from odegui.progress import Report, impatient
from odegui.ui.panels.selector import PICTURE, Selector
from odegui.ui.state.open_models import OpenModels
from odegui.ui.state.tasks import Task
from odegui.ui.widgets.theme import look

if TYPE_CHECKING:  # These need SciPy, which is loaded after the window is on screen.
    from odegui.model.runtime.track import Run
    from odegui.setup.setup import Setup

_CALM_MS = 150
_LONGEST_SOLVING = 1.0
"""Seconds. A slower model gets its picture once it has been on show."""


def _quick_run(setup: "Setup", report: Report) -> "Run | None":
    from odegui.setup import pipeline

    with suppress(TimeoutError, Problem):
        return pipeline.run(setup, impatient(report, _LONGEST_SOLVING))
    return None


class OwnPictures(QObject):
    def __init__(self, open_models: OpenModels, selector: Selector) -> None:
        super().__init__(selector)
        self._open_models, self._selector = open_models, selector
        self._drawn: dict[str, object] = {}
        """What each picture was made for, by the model's key."""
        self._solved_for = "", 0
        self._solving: Task[Run | None] = Task(open_models.worker, self)
        self._solving.changed.connect(self._solved)
        self.calm = QTimer(self, singleShot=True, interval=_CALM_MS)
        self.calm.timeout.connect(self._draw_next)
        look.changed.connect(self._forget_all)

    def refresh(self) -> None:
        self._drawn = {key: made_for for key, made_for in self._drawn.items() if key in self._open_models.models}
        self.calm.start()

    def _forget_all(self) -> None:
        self._drawn = {}
        self.calm.start()

    def _draw_next(self) -> None:
        if self._solving.busy or self._open_models.opening.busy or not self._selector.isVisible():
            return
        for key, model in self._open_models.models.items():
            document = model.document
            if model.is_built_in or document is None or document.dragging:
                continue
            if model is self._open_models.current and document.results.live.busy:
                continue
            made_for = document.setup, document.scene, document.run is None
            if self._drawn.get(key) != made_for:
                self._drawn[key] = made_for
                if document.run:
                    self._draw(document.run, key, document.scene)
                else:
                    self._solved_for = key, document.scene
                    self._solving.start(partial(_quick_run, document.setup))
                return

    def _solved(self) -> None:
        run, self._solving.result = self._solving.result, None
        self._draw(run, *self._solved_for)

    def _draw(self, run: "Run | None", key: str, scene: int) -> None:
        from odegui.ui.stage.thumbnail import thumbnail

        if run and key in self._selector.buttons:
            self._selector.buttons[key].setIcon(QIcon(thumbnail(run, scene, QSizeF(*map(look.px, PICTURE)))))
        self.calm.start()
