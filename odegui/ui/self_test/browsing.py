"""The built-in models, with their scenes, layers, handles and views."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QIcon

from odegui.bundled import built_in_names, resource
from odegui.model.camera import TOP
from odegui.model.format.schema import ViewName
from odegui.solve.regime import Regime
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.drawing.handle_drag import HandleDrag
from odegui.ui.self_test.visit import Check, Visit, require, wait_until


class Browsing(Visit):
    def checks(self) -> Iterator[Check]:
        """Every model is played. Each other thing is tried in the first model that has it."""
        tried: set[str] = set()
        for name in built_in_names():
            for title, check in self.checks_of(name):
                if title == "play" or title not in tried:
                    tried.add(title)
                    yield f"{name}: {title}", check

    def checks_of(self, name: str) -> Iterator[Check]:
        """All that can be tried in one model."""
        yield "play", partial(self._play, name)
        page, current = self.window.workspace.page, self.window.open_models.current
        if page is None or current is None or current.key != name:
            return
        for number, button in enumerate(page.stage_card.scene_buttons, start=1):
            yield f"scene {number}", button.click
        yield "every layer, and the ruler", self._layers
        if page.stage_card.stage.picture.is_in_space:
            yield "a scene in space, from above", self._turn
        yield "pin", self._pin
        yield "drag", self._drag
        run = page.document.run
        first = run.motion.regimes[0] if run else Regime()
        is_refused = first.is_held or not page.document.model.is_ordinary
        refused = {"linear": is_refused, "accuracy": page.document.model.is_map or page.document.model.has_noise}
        for view in page.tabs.kinds:
            if not refused.get(view):
                yield f"view {view}", partial(self._view, view)

    def _play(self, name: str) -> None:
        require(not QIcon(str(resource("pictures", "models", f"{name}.svg"))).pixmap(32).isNull(), "no picture")
        self.window.workspace.selector.buttons[name].click()
        self.settle()
        page, stage = self.page, self.page.stage_card.stage
        first, t = stage.grab().toImage(), page.player.t
        wait_until(lambda: page.player.t != t and stage.grab().toImage() != first, "nothing moves on the stage")
        page.transport.play.click()
        run = page.document.run
        if run and (later := [event.t for event in run.events if event.t > run.t_start]):
            page.transport.rewind.click()
            page.transport.next_event.trigger()
            require(page.player.t == later[0], "no jump to the event")

    def _layers(self) -> None:
        card, document = self.page.stage_card, self.page.document
        before, calm = document.view, card.stage.grab().toImage()
        for switch in card.layers.switches.values():
            if not switch.isChecked():
                switch.click()
        self.settle()
        require(card.stage.grab().toImage() != calm, "the layers show nothing")
        card.stage.toggle_ruler()
        self.settle()
        require(card.stage.picture.ruler or card.stage.picture.is_in_space, "there is no ruler")
        document.look(before)

    def _turn(self) -> None:
        card = self.page.stage_card
        before = card.stage.grab().toImage()
        card.views[TOP].click()
        self.settle()
        require(card.stage.picture.camera == TOP and card.stage.grab().toImage() != before, "the view does not turn")
        card.views[TOP].click()

    def _pin(self) -> None:
        self.page.pin.click()
        require(self.page.document.now.pins, "nothing was pinned")

    def _view(self, name: ViewName) -> None:
        document = self.page.document
        document.choose(SweepOptions, runs=3)
        document.open_view(name)
        self.settle()
        analyses = self.page.tabs.views[name].analyses
        is_idle = not analyses or name in ("graphs", "phase")  # Those work nothing out until a tool is switched on.
        answers = [document.results.answer(each) for each in analyses]
        require(is_idle or any(each is not None for each in answers), "the view has no result")

    def _drag(self) -> None:
        page = self.page
        stage, before = page.stage_card.stage, page.document.setup
        assert stage.picture.scene is not None
        staging = stage.picture.scene.staging
        drag = HandleDrag(staging.handle(0), stage, QPointF())
        drag.move(stage.lens().point(*staging.handles[0, 0]) - QPointF(4, 4))
        drag.release(QPointF())
        require(page.document.setup != before, "the drag changed nothing")
        self.window.menus.undo.trigger()
        require(page.document.setup == before, "the drag was not undone")
