"""The stage: one scene at equal scale, with its handles, and an inset."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter

from odegui.lab.dragging import WayPoint
from odegui.lab.paths import point_before, route_of, with_point_added
from odegui.lab.setup import Setup
from odegui.model.runtime.track import Track
from odegui.problem import Problem, tr
from odegui.scene.staging import Staging
from odegui.ui.drawing.fan import Fan, Strand
from odegui.ui.drawing.handle_drag import HandleDrag
from odegui.ui.drawing.paint import Lens, draw_choice, nearest
from odegui.ui.stage.camera import Camera
from odegui.ui.stage.grips import grip_at, paint_grips
from odegui.ui.stage.insets import Inset, Magnifier, SceneInset, emptiest_corner
from odegui.ui.stage.picture import Picture, draw_grid, draw_scale
from odegui.ui.stage.route import RoutePicture
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import on_stage, pinned_tracks


class Stage(Camera):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__()
        self._document, self._player = document, player
        self.picture: Picture | None = None
        self.fan: Fan | None = None
        self.shows_handles = False
        self._fan_of: tuple[Setup, int] | None = None
        self._stagings: dict[Track, Staging] = {}
        self.inset: Inset | None = None
        self.route: RoutePicture | None = None
        self._inset_area: QRectF | None = None
        self._drag: HandleDrag | None = None
        self._hovered: int | None = None
        self._settling = False
        """From the start of a drag until its last run has been shown."""
        self.setAccessibleName(tr("Stage"))
        for signal in (document.live.changed, document.linear.changed, document.accuracy.changed):
            signal.connect(self._restage)
        document.pins_changed.connect(self._restage)
        document.missed_changed.connect(self._restage)
        document.dragging_changed.connect(self._drag_began_or_ended)
        document.sweep.changed.connect(self._grow_fan)
        for signal in (document.setup_changed, document.view_changed):
            signal.connect(self._show_route)
        for signal in (player.moved, document.way_point_changed):
            signal.connect(self._time_moved)
        player.future_toggled.connect(self.redraw)
        document.scene_changed.connect(self._show_scene)
        self._show_scene()

    def _time_moved(self) -> None:
        if self._player.hides_future:
            self.redraw()
        else:
            self.next_frame()

    def _show_scene(self) -> None:
        self._stagings = {}
        self._restage()
        self._show_route()
        self._grow_fan()
        self.fit()

    def _restage(self) -> None:
        track, compared = on_stage(self._document)
        if track is None:
            return
        scenes, others = track.model.scenes, [*pinned_tracks(self._document), *compared]
        if self._document.dragging and list(self._stagings) == [track, *(styled.track for styled in others)]:
            return  # an offset is being dragged, and its linear models are still to come
        self._stagings = {
            each: self._stagings.get(each) or Staging(scenes[self._document.scene], each)
            for each in (track, *(styled.track for styled in others))
        }
        if self.picture is None:
            self.redraw_all()
        self.picture = Picture(self._stagings[track], [(styled, self._stagings[styled.track]) for styled in others])
        self.picture.missed = self._document.missed
        linear = self._document.linear.result
        self.picture.shows_own_track = linear is None or "nonlinear" in linear.comparison.options.show
        self._frame()
        self.redraw()

    def _drag_began_or_ended(self) -> None:
        self._settling = True
        self._frame()

    def _frame(self, gently: bool = False) -> None:
        """Compared tracks are left out, so that the view holds still while Euler is flung out of it."""
        if self.picture is None and self.route:
            self.frame(self.route.bounds, False, gently)
        if self.picture is None or self._document.dragging:
            return
        staging = self.picture.staging
        bounds = staging.bounds | self.route.bounds if self.route else staging.bounds
        for _, ghost in self.picture.ghosts.pinned:
            bounds |= ghost.bounds
        if self._document.linear.result and (nominal := self._document.run) and nominal is not staging.track:
            usual = Staging(staging.scene, nominal).bounds  # a pushed run may fly off, past the event that stops it
            bounds &= usual.grown(usual.size)
        if self.fan and self.fan.bounds:
            bounds |= self.fan.bounds & bounds.grown(bounds.size)
        self.frame(bounds, any(rule.style.kind == "ground" for rule in staging.scene.shapes), gently or self._settling)
        self._settling &= self._document.live.busy or self._document.linear.busy

    def _grow_fan(self) -> None:
        swept = self._document.sweep.result
        wanted = (swept.setup, self._document.scene) if swept else None
        if wanted != self._fan_of:
            self._fan_of, self.fan = wanted, Fan(swept.setup.model.t_start) if swept else None
            self.redraw()
        if swept and self.fan:
            drawn = len(self.fan.strands)
            trails = [(member.value, member.trails[self._document.scene]) for member in swept.members[drawn:]]
            self.fan.add([Strand(swept.setup.sweep.share(value), p.t, p.x, p.y) for value, p in trails if p])
            self.add_to_still(partial(self.fan.paint_lines, first=drawn, until=self._player.horizon))
        self._frame(gently=swept is not None)

    def _show_route(self) -> None:
        """In the Path view, and wherever the path is what stops the run."""
        document, before = self._document, self.route
        problem, editing = document.live.problem, document.view == "path" and document.model.path is not None
        try:
            wanted = editing or (problem and problem.place.field == "path")
            self.route = RoutePicture(document.setup, editing) if wanted else None
        except Problem:  # the run says why
            self.route = None
        if before or self.route:
            self._frame(gently=True)
            self.redraw()

    @property
    def _edits_route(self) -> bool:
        return self.route is not None and self.route.is_editable

    def _grip_at(self, position: QPointF) -> int | None:
        if self.route and self._edits_route:
            return self.route.point_at(self.lens(), position)
        return grip_at(self.picture.staging, self.lens(), position, self._player.t) if self.picture else None

    def _pick_up(self, index: int, position: QPointF) -> HandleDrag:
        lens = self.lens()
        if self.route and self._edits_route:
            self._document.choose_way_point(index)
            return HandleDrag(self._player, WayPoint(index), self, lens.point(*self.route.points[index]) - position)
        assert self.picture is not None
        staging = self.picture.staging
        return HandleDrag(
            self._player, staging.scene.handles[index], self, lens.point(*staging.handles[index, 0]) - position
        )

    def _marker_at(self, position: QPointF) -> int | None:
        return (
            nearest(self.picture.marker_pixels(self.lens(), self._player.horizon), position) if self.picture else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return  # pyqtgraph would stretch the axes with the right button
        position = event.position()
        self._hovered = self._grip_at(position)
        if self._hovered is not None:
            self._drag = self._pick_up(self._hovered, position)
            self._drag.ended.connect(self._let_go)
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        elif (number := self._marker_at(position)) is not None:
            self._player.go_to_event(number)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._hover(event.position())

    def _hover(self, position: QPointF | None) -> None:
        hovered = None if position is None else self._grip_at(position)
        if (hovered, position is not None) != (self._hovered, self.shows_handles):
            self._hovered, self.shows_handles = hovered, position is not None
            self.next_frame()
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if hovered is None else Qt.CursorShape.OpenHandCursor)

    def _let_go(self, position: QPointF) -> None:
        drag, self._drag = self._drag, None
        self._hover(position if self.rect().contains(position.toPoint()) else None)
        self.redraw()
        if drag and not drag.has_moved and (number := self._marker_at(position)) is not None:
            self._player.go_to_event(number)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index, at = self._grip_at(event.position()), self.lens().value_at(event.position())
        if self._edits_route and index is None:
            after = point_before(self._document.setup, at)
            self._document.edit("path", lambda setup: with_point_added(setup, after, at))
            self._document.choose_way_point(after + 1)
        elif self._edits_route and index is not None:
            self._hovered = None
            self._document.edit("path", lambda setup: setup.with_route(route_of(setup).without(index)))
        elif index is None:
            self.fit()
        else:
            self.mousePressEvent(event)

    def paint_backdrop(self, painter: QPainter, lens: Lens) -> None:
        if self.picture is not None:
            draw_grid(painter, lens)

    def paint_still(self, painter: QPainter, lens: Lens) -> None:
        if self.route:
            self.route.paint_reach(painter, lens)
        if self.picture is None:
            return
        placer = self.picture.paint_still(painter, lens, until := self._player.horizon)
        if self.fan:
            self.fan.paint_lines(painter, lens, until=until)
        draw_scale(painter, lens, self.picture.staging.scene.unit)
        self.inset = None if self.fan or self.route or self._drag else self._choose_inset(self.picture, lens)
        if self.inset is not None:
            if not ((self._document.dragging or self._player.hides_future) and self._inset_area):
                self._inset_area = emptiest_corner(lens.area, placer)
            self.inset.paint_still(painter, self._inset_area, until)

    def _choose_inset(self, picture: Picture, lens: Lens) -> Inset | None:
        staging = picture.staging
        if self._document.linear.result and (magnifier := Magnifier(staging, picture.ghosts.compared, lens)).is_needed:
            return magnifier
        scenes = [scene for scene in staging.track.model.scenes if scene.inset and scene is not staging.scene]
        return SceneInset(Staging(scenes[0], staging.track)) if scenes and not picture.ghosts.pinned else None

    def paint_moving(self, painter: QPainter, lens: Lens) -> None:
        if (picture := self.picture) is None:
            return
        t, chosen = self._player.t, self._player.chosen_event
        if self.fan:
            self.fan.paint_dots(painter, lens, t)
        picture.paint_moving(painter, lens, t)
        if self.inset is not None:
            self.inset.paint_moving(painter, t)
        if chosen is not None and chosen < picture.staging.markers.shape[1]:
            draw_choice(painter, lens.point(*picture.staging.markers[:, chosen]))
        if (self.shows_handles or self._drag) and picture.staging.scene.handles and not self._edits_route:
            paint_grips(painter, lens, picture.staging, self._hovered, picture.label_boxes)

    def paint_on_top(self, painter: QPainter, lens: Lens) -> None:
        if self.route:
            self.route.paint(painter, lens, self._document.way_point if self._hovered is None else self._hovered)
