"""Grabbing, steering, going on and sketching, each against a known result."""

from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QPointF

from odegui.model.runtime.track import Run
from odegui.setup.by_hand import with_room_after
from odegui.ui.drawing.sketching import PenDrag
from odegui.ui.self_test.visit import Check, Visit, require
from odegui.ui.stage.body_drag import BodyDrag, body_at
from odegui.ui.state.hands import change_run, remove_changes


class Handling(Visit):
    def checks(self) -> Iterator[Check]:
        yield "a ball is grabbed, and gravity changes in mid-flight", self._grab
        yield "a guess is sketched", self._sketch
        yield "a cart is steered, and its run goes on", self._steer

    @property
    def _run(self) -> Run:
        self.settle()
        assert self.page.document.run is not None
        return self.page.document.run

    def _pause_at(self, t: float) -> None:
        self.settle()
        self.page.player.clock.playing = False
        self.page.player.seek(t)

    def _grab(self) -> None:
        self.window.show_model("ball")
        self.settle()
        document, stage = self.page.document, self.page.stage_card.stage
        document.use_preset(-1, as_lesson=True)
        self._pause_at(2)
        scene, lens = stage.picture.scene, stage.lens()
        assert scene is not None
        body = body_at(scene, lens, lens.point(0, 21.7), 2)
        require(body, "the ball cannot be grabbed")
        assert body is not None
        drag = BodyDrag(stage, scene.staging, body, body.place)
        drag.move(lens.point(0, 11.3))
        drag.release(QPointF())
        require(abs(self._run.sample([3])["y"][0] - 5.1) < 0.2, "the ball does not fall from the hand")
        change_run(document, 3.0, {"g": 0.0})
        require(abs(self._run.sample([3.2])["y'"][0] + 9.8) < 1e-6, "gravity has not changed")
        remove_changes(document)

    def _sketch(self) -> None:
        stage, player = self.page.stage_card.stage, self.page.player
        player.hide_future(True)
        pen = PenDrag(stage, stage.plot_key, middle := stage.lens().area.center())
        pen.move(middle + QPointF(30, 30))
        pen.release(middle)
        self.settle()
        require(len(stage.picture.sketch) == 1 and player.t == 0, "the stroke is not kept")
        player.hide_future(False)
        self.page.document.use_preset(-1, as_lesson=True)

    def _steer(self) -> None:
        self.window.show_model("cartpole")
        self.settle()
        document, steering = self.page.document, self.page.stage_card.stage.steering
        document.use_preset(-1, as_lesson=True)
        document.look(replace(document.view, keeps_going=True))
        self._pause_at(10)
        steering.toggle()
        steering.set_lean(1, 0)
        document.amend(with_room_after(document.setup, 10))
        # The controller comes to rest where it cancels the steady push of 1 N.
        require(abs(self._run.sample([22])["x"][0] + 1 / 3) < 0.01, "the cart does not answer the push")
        steering.toggle()
        document.use_preset(-1, as_lesson=True)
