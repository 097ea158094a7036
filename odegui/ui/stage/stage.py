"""The stage on screen: which picture it shows, how that is framed, and what the mouse does in it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu

from odegui.lab.dragging import WayPoint
from odegui.lab.overlay import Overlay
from odegui.lab.paths import point_before, route_of, with_point_added
from odegui.lab.shown import Shown
from odegui.lab.view_state import STAGE, stage_key
from odegui.problem import Problem, tr
from odegui.scene.staging import Bounds
from odegui.solve.system import Array
from odegui.ui.drawing.handle_drag import HandleDrag
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.drawing.paint import draw_note, nearest
from odegui.ui.drawing.zoomable import Axes, ZoomableCanvas
from odegui.ui.export.pictures import Exhibit
from odegui.ui.stage.grips import grip_at, paint_grips
from odegui.ui.stage.pushing import PushDrag
from odegui.ui.stage.route import RoutePicture
from odegui.ui.stage.ruler import Ends, held_ends, new_ruler
from odegui.ui.stage.scene_tool import SceneTool
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.state.player import Player
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.widgets.controls import add_switch
from odegui.ui.widgets.theme import look

_DEEPEST_ZOOM, _WIDEST_ZOOM = 1e-7, 1e3
"""The width of the stage, as a multiple of the scene's size."""


def _without_fans(shown: Shown | None) -> Shown | None:
    return shown and replace(shown, overlay=replace(shown.overlay, fans=(), lasts_until=Overlay.lasts_until))


class Stage(ZoomableCanvas[StagePicture]):
    picture_changed = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__(player, StagePicture(None, 0))
        self.shows_handles = False
        self.tool: SceneTool | None = None
        """It has the mouse in place of the handles, while the scene is edited."""
        self.is_pushing = False
        """Whether a drag pushes the motion in mid-run, in place of moving its start."""
        self._push: PushDrag | None = None
        self._made_from: object = None
        self._drag: HandleDrag | None = None
        self._held_ruler: tuple[Ends, Array, Array] | None = None
        """Where the ruler was, which of its numbers are held, and where it was taken hold of."""
        self._hovered: int | None = None
        self._is_settling = False
        """From the start of a drag until its last run has been shown."""
        self.setAccessibleName(tr("Stage"))
        self.setMinimumSize(look.px(10), look.px(7))
        for signal in (self.document.changed, self.document.plots_changed, self.document.dragging_changed):
            signal.connect(self._follow_document)
        self._follow_document()

    @property
    def key(self) -> str:
        return STAGE

    @property
    def _zoom_key(self) -> str:
        return stage_key(self.document.scene)

    @property
    def _shows_route(self) -> bool:
        """In the Path view, and wherever the path is what stops the run."""
        results = self.document.results
        is_to_blame = results.live.problem is not None and results.live.problem.place.field == "path"
        return self.document.model.path is not None and (results.overlay.edits_path or is_to_blame)

    def _follow_document(self) -> None:
        document = self.document
        self._is_settling |= document.dragging
        if self.picture.route and self.picture.route.active != self._active_way_point:
            self.picture.route.active = self._active_way_point
            self.update()
        shown, old = document.shown, self.picture.shown
        if document.dragging and shown and old and shown.overlay.main and shown.overlay == old.overlay:
            return  # The track that is drawn has not followed the drag yet.
        zoom, route = document.view.plot(self._zoom_key), document.setup if self._shows_route else None
        made_from = shown, document.scene, zoom, route, document.dragging
        if made_from != self._made_from:
            self._made_from = made_from
            self._make_picture()
        self._is_settling &= document.dragging or document.results.is_catching_up

    def zoom(self, factor: float, about: QPointF | None = None, axes: Axes | None = None) -> None:
        """Over a panel or the bars, the wheel zooms the main scene about its middle."""
        super().zoom(factor, about if about is not None and self.lens().area.contains(about) else None, axes)

    def _route(self) -> RoutePicture | None:
        if not self._shows_route:
            return None
        try:
            route = RoutePicture(self.document.setup, self.document.results.overlay.edits_path)
        except Problem:  # The run says why.
            return None
        route.active = self._active_way_point
        return route

    def _make_picture(self) -> None:
        document, old, lens = self.document, self.picture, self.lens()
        drawn = len(old.fan.strands) if old.fan else 0
        picture = StagePicture(document.shown, document.scene, self._route(), old)
        picture.allows_inset = self._drag is None
        zoom = document.view.plot(self._zoom_key)
        picture.ruler = zoom.ruler
        if zoom.x and zoom.y:
            picture.window = Bounds(*zoom.x, *zoom.y)
        elif old.window is None and old.scene and old.scene_number == picture.scene_number:
            is_gentle = self._is_settling or bool(
                picture.fan or picture.swarm or picture.route or old.route or self.tool
            )
            if document.dragging or (is_gentle and picture.is_well_shown_by(lens)):
                picture.held_lens = lens
        if document.dragging:
            picture.inset_area = old.inset_area
            picture.tracer.is_hasty = picture.window is None
        is_same_run = _without_fans(picture.shown) == _without_fans(old.shown)
        if picture.fan and picture.fan is old.fan and is_same_run:
            self.show_grown_fan(picture, picture.fan.strands[drawn:])
            if self.lens() == lens:  # The old ones have their trails ready.
                picture.scene, picture.panels = old.scene, old.panels
        else:
            self.show_picture(picture)
        self.picture_changed.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.picture.inset_area = None
        super().resizeEvent(event)

    def show_ranges(self, x: Scale | None, y: Scale | None) -> None:
        x, y = x or self.lens().x, y or self.lens().y
        width, before = ((each.high - each.low) / self.picture.bounds.size for each in (x, self.lens().x))
        if min(_DEEPEST_ZOOM, 0.99 * before) <= width <= max(_WIDEST_ZOOM, 1.01 * before):
            self.document.set_plot(self._zoom_key, f"zoom {self._zoom_key}", x=x.span, y=y.span)

    def fit(self) -> None:
        self.document.set_plot(self._zoom_key, x=None, y=None)
        self.picture.held_lens = self.picture.inset_area = None
        self.show_picture(self.picture)

    def edit_scene(self, editing: SceneEditing | None) -> None:
        if self.tool:
            self.tool.put_away()
        self.tool = SceneTool(self, editing) if editing else None
        self.update()

    def set_pushing(self, is_pushing: bool) -> None:
        self.is_pushing = is_pushing
        self.update()

    def toggle_ruler(self) -> None:
        self.document.set_plot(self._zoom_key, ruler=None if self.picture.ruler else new_ruler(self.lens()))

    def add_tools(self, menu: QMenu) -> None:
        add_switch(menu, tr("Ruler") + "\tR", self.picture.ruler is not None, lambda _: self.toggle_ruler())

    def exhibit(self) -> Exhibit:
        return self.picture.exhibit(tr("Stage"), self.size(), self.player.moment)

    @property
    def _editable_route(self) -> RoutePicture | None:
        route = self.picture.route
        return route if route and route.is_editable else None

    @property
    def _active_way_point(self) -> int:
        return self.document.view.choice("path", "way_point", 1) - 1 if self._hovered is None else self._hovered

    def _choose_way_point(self, index: int) -> None:
        self.document.look(self.document.view.with_choice("path", "way_point", index + 1), is_undoable=False)

    def _grip_at(self, position: QPointF) -> int | None:
        if self.tool or self.is_pushing or not self.lens().area.contains(position):
            return None
        if route := self._editable_route:
            return route.point_at(self.lens(), position)
        scene = self.picture.scene
        return grip_at(scene.staging, self.lens(), position, self.player.t) if scene else None

    def _pick_up(self, index: int, position: QPointF) -> HandleDrag:
        lens = self.lens()
        if route := self._editable_route:
            self._choose_way_point(index)
            return HandleDrag(self.player, WayPoint(index), self, lens.point(*route.points[index]) - position)
        assert self.picture.scene is not None
        staging = self.picture.scene.staging
        to_handle = lens.point(*staging.handles[index, 0]) - position
        return HandleDrag(self.player, staging.scene.handles[index], self, to_handle)

    def _marker_at(self, position: QPointF) -> int | None:
        scene = self.picture.scene
        return nearest(scene.marker_pixels(self.lens(), self.player.moment), position) if scene else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, is_left = event.position(), event.button() == Qt.MouseButton.LeftButton
        ends = self.picture.ruler
        held = held_ends(ends, self.lens(), position) if ends and is_left else None
        self._hovered = self._grip_at(position) if is_left and held is None else None
        if ends and held is not None:
            self._held_ruler = ends, held, self.lens().value_at(position)
        elif is_left and self.is_pushing and self.picture.scene:
            self._push = PushDrag(self, self.picture.scene.staging, position)
        elif self._hovered is not None:
            self._drag = self._pick_up(self._hovered, position)
            self._drag.ended.connect(self._let_go)
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif is_left and (number := self._marker_at(position)) is not None:
            self.player.go_to_event(number)
        elif event.button() != Qt.MouseButton.RightButton:
            self.start_panning(position)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self._held_ruler = None
        if self._held_ruler:
            ends, held, start = self._held_ruler
            moved = np.add(ends, held * np.tile(self.lens().value_at(event.position()) - start, 2))
            self.document.set_plot(self._zoom_key, "ruler", ruler=tuple(moved.tolist()))
        elif not self.keeps_panning(event):
            self._hover(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def _hover(self, position: QPointF | None) -> None:
        hovered = None if position is None else self._grip_at(position)
        if (hovered, position is not None) != (self._hovered, self.shows_handles):
            self._hovered, self.shows_handles = hovered, position is not None
            self._follow_document()
            self.update()
        self.setCursor(Qt.CursorShape.ArrowCursor if hovered is None else Qt.CursorShape.OpenHandCursor)

    def _let_go(self, position: QPointF) -> None:
        drag, self._drag = self._drag, None
        self._hover(position if self.rect().contains(position.toPoint()) else None)
        self.picture.allows_inset = True
        self.redraw()
        if drag and not drag.has_moved and (number := self._marker_at(position)) is not None:
            self.player.go_to_event(number)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        index, at = self._grip_at(event.position()), self.lens().value_at(event.position())
        if self._editable_route and index is None:
            after = point_before(self.document.setup, at)
            self.document.edit("path", lambda setup: with_point_added(setup, after, at))
            self._choose_way_point(after + 1)
        elif self._editable_route and index is not None:
            self._hovered = None
            self.document.edit("path", lambda setup: setup.with_route(route_of(setup).without(index)))
        elif index is None:
            self.fit()
        else:
            self.mousePressEvent(event)

    def paint_pointer(self, painter: QPainter, lens: Lens) -> None:
        scene = self.picture.scene
        if self.tool:
            self.tool.paint(painter, lens)
        elif self._push and not self._push.is_over:
            self._push.paint(painter, lens)
        elif self.is_pushing:
            draw_note(painter, lens.area, tr("Drag to push, at any moment"))
        elif scene and scene.staging.scene.handles and (self.shows_handles or self._drag) and not self._editable_route:
            paint_grips(painter, lens, scene.staging, self._hovered, scene.label_boxes)
