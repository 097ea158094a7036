"""The stage on screen: which picture it shows, how that is framed, and what the mouse does in it."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QMargins, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu

from odegui.arrays import Array
from odegui.model.camera import FRONT, SIDE, TOP, Camera
from odegui.model.format.schema import Angles
from odegui.problem import Problem, tr
from odegui.scene.staging import Bounds
from odegui.setup.dragging import WayPoint
from odegui.setup.paths import point_before, route_of, with_point_added
from odegui.tools.path.options import PathOptions
from odegui.ui.drawing.handle_drag import HandleDrag, SolvedDrag
from odegui.ui.drawing.zoomable import ZoomableCanvas
from odegui.ui.export.pictures import Exhibit
from odegui.ui.plot.box import Axes
from odegui.ui.plot.label_placer import room_of
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.lines import nearest
from odegui.ui.plot.marks import Mark, Panel
from odegui.ui.stage.body_drag import Body, BodyDrag, body_at
from odegui.ui.stage.grips import grip_at, named_grips, quiet_grips
from odegui.ui.stage.joystick import Joystick, stick_marks
from odegui.ui.stage.route import RoutePicture
from odegui.ui.stage.ruler import Ends, held_ends, new_ruler
from odegui.ui.stage.scene_tool import SceneTool
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.stage.turn_drag import TurnDrag
from odegui.ui.state.hands import time_of_change
from odegui.ui.state.player import Player
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.state.steering import Steering
from odegui.ui.widgets.controls import add_choice
from odegui.ui.widgets.theme import look
from odegui.viewing.overlay import Overlay
from odegui.viewing.shown import Shown
from odegui.viewing.view_state import STAGE, stage_key

_DEEPEST_ZOOM, _WIDEST_ZOOM = 1e-7, 1e3
"""The width of the stage, as a multiple of the scene's size."""


def _without_fans(shown: Shown | None) -> Shown | None:
    return shown and replace(shown, overlay=replace(shown.overlay, fans=(), lasts_until=Overlay.lasts_until))


class Stage(ZoomableCanvas[StagePicture]):
    key = STAGE
    picture_changed = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__(player, StagePicture(None, 0))
        self.shows_handles = False
        self.offers_hint = self._shows_rings = True
        """Whether the first handle says what it does, until a handle has been used."""
        self._grips: tuple[object, list[Mark]] = None, []
        self.tool: SceneTool | None = None
        """It has the mouse in place of the handles, while the scene is edited."""
        self.steering = Steering.of(player)
        self._made_from: object = None
        self._drag: SolvedDrag | None = None
        self._held_ruler: tuple[Ends, Array, Array] | None = None
        """Where the ruler was, which of its numbers are held, and where it was taken hold of."""
        self._hovered: int | None = None
        self._free_view: Angles | None = None
        self._is_settling = False
        """From the start of a drag until its last run has been shown."""
        self.setAccessibleName(tr("Stage"))
        self.setMinimumSize(look.px(10), look.px(7))
        for signal in (self.document.changed, self.document.plots_changed, self.document.dragging_changed):
            signal.connect(self._follow_document)
        self.steering.leaned.connect(self._show_lean)
        self._follow_document()

    @property
    def plot_key(self) -> str:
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
            self.renew()
        shown, old = document.shown, self.picture.shown
        if document.dragging and shown and old and shown.overlay.main and shown.overlay == old.overlay:
            return  # The track that is drawn has not followed the drag yet.
        zoom, route = document.view.plot(self.plot_key), document.setup if self._shows_route else None
        made_from = shown, document.scene, zoom, route, document.dragging
        if made_from != self._made_from:
            self._made_from = made_from
            self._make_picture()
        self._is_settling &= document.dragging or document.results.is_catching_up

    def zoom(self, factor: float, about: QPointF | None = None, axes: Axes | None = None) -> None:
        """Over a panel or the bars, the wheel zooms the main scene about its middle."""
        super().zoom(factor, about if about is not None and self.lens().area.contains(about) else None, axes)

    def _show_lean(self) -> None:
        if not self.player.clock.playing:  # Otherwise the next frame shows it.
            self.renew()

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
        zoom = document.view.plot(self.plot_key)
        window = Bounds(*zoom.x, *zoom.y) if zoom.x and zoom.y else None
        picture = StagePicture(
            document.shown,
            document.scene,
            self._route(),
            old,
            window,
            zoom.ruler,
            self.offers_hint,
            sketch=zoom.sketch,
            camera=zoom.camera,
        )
        picture.allows_inset, picture.covered = self._drag is None, old.covered
        is_seen_alike = (old.scene_number, old.camera) == (picture.scene_number, picture.camera)
        if window is None and old.window is None and old.scene and is_seen_alike:
            is_gentle = self._is_settling or picture.fan or picture.swarm or picture.route or old.route or self.tool
            is_scrolling = picture.shown and old.shown and picture.shown.sight and old.shown.sight
            if document.dragging or ((is_gentle or is_scrolling) and picture.is_well_shown_by(lens)):
                picture.held_lens = lens
        if document.dragging or (document.steered and self.player.moment.is_running):
            picture.inset_area, picture.legend = old.inset_area, old.legend
            picture.tracer.is_hasty = picture.window is None
        is_same_run = _without_fans(picture.shown) == _without_fans(old.shown)
        if picture.fan and picture.fan is old.fan and is_same_run and is_seen_alike:
            if self.show_grown_fan(picture, picture.fan.strands[drawn:]):  # The old ones have their trails ready.
                picture.scene, picture.panels = old.scene, old.panels
        else:
            self.show_picture(picture)
        self.picture_changed.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event:  # The library also calls this by itself.
            self.picture.inset_area = None
        super().resizeEvent(event)

    def keep_ranges(self, x: Scale | None, y: Scale | None) -> None:
        x, y = x or self.lens().x, y or self.lens().y
        width, before = (
            max(it.high - it.low for it in scales) / self.picture.bounds.size
            for scales in ((x, y), (self.lens().x, self.lens().y))
        )
        if min(_DEEPEST_ZOOM, 0.99 * before) <= width <= max(_WIDEST_ZOOM, 1.01 * before):
            seen = replace(self.lens(), x=x, y=y)  # What is kept is the part that no control covers.
            seen = seen.spread_over(seen.clear)
            self.document.set_plot(self.plot_key, f"zoom {self.plot_key}", x=seen.x.span, y=seen.y.span)

    def fit(self) -> None:
        self.document.set_plot(self.plot_key, x=None, y=None)
        self.picture.held_lens = self.picture.inset_area = None
        self.show_picture(self.picture)

    def set_covered(self, margins: QMargins) -> None:
        if margins != self.picture.covered:
            self.picture.covered, self.picture.inset_area = margins, None
            self.redraw()

    def edit_scene(self, editing: SceneEditing | None) -> None:
        if self.tool:
            self.tool.put_away()
        self.tool = SceneTool(self, editing) if editing else None
        self.renew()

    def toggle_ruler(self) -> None:
        if not self.picture.is_in_space:
            self.document.set_plot(self.plot_key, ruler=None if self.picture.ruler else new_ruler(self.lens()))

    def look_through(self, camera: Camera) -> None:
        """Asking for the present one again goes back to the last view that was not along an axis."""
        if self.picture.camera not in (FRONT, SIDE, TOP):
            self._free_view = self.picture.camera
        chosen = self._free_view if camera == self.picture.camera else camera
        self.document.set_plot(self.plot_key, camera=chosen, x=None, y=None)

    def add_tools(self, menu: QMenu) -> None:
        if not self.picture.is_in_space:
            add_choice(menu, tr("Ruler") + "\tR", self.picture.ruler is not None, self.toggle_ruler)

    def exhibit(self) -> Exhibit:
        """Without the controls that lie on it, and so with its own frame."""
        own = self.picture
        picture = StagePicture(
            own.shown, own.scene_number, own.route, own, own.window, own.ruler, sketch=own.sketch, camera=own.camera
        )
        return picture.exhibit(tr("Stage"), self.size(), self.player.moment)

    @property
    def _editable_route(self) -> RoutePicture | None:
        route = self.picture.route
        return route if route and route.is_editable else None

    @property
    def _active_way_point(self) -> int:
        return self.document.options(PathOptions).way_point - 1 if self._hovered is None else self._hovered

    def _choose_way_point(self, index: int) -> None:
        self.document.look(self.document.view.with_choice("path", "way_point", index + 1), is_undoable=False)

    def _grip_at(self, position: QPointF) -> int | None:
        if not self._can_take(position):
            return None
        if route := self._editable_route:
            return route.point_at(self.lens(), position)
        scene = self.picture.scene
        grip = grip_at(scene.staging, self.lens(), position) if scene else None
        return None if grip is None or self._body_at(position) else grip

    def _can_take(self, position: QPointF) -> bool:
        is_taken = self.tool or self.steering.inputs or self.player.is_sketching
        return not is_taken and self.lens().area.contains(position)

    def _body_at(self, position: QPointF) -> Body | None:
        """The ring of a handle goes first. At the start, and where it sets an offset, its whole reach does."""
        scene, lens = self.picture.scene, self.lens()
        if scene is None or self._editable_route or not self._can_take(position):
            return None
        is_under_way = time_of_change(self.document) > self.document.model.t_start
        is_exact = is_under_way and not self.document.results.overlay.drags_offsets
        if grip_at(scene.staging, lens, position, is_exact) is not None:
            return None
        return body_at(scene, lens, position, self.player.t)

    def _hold(self, drag: SolvedDrag) -> None:
        self._drag = drag
        drag.ended.connect(self._end_drag)
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def _pick_up(self, index: int, position: QPointF) -> HandleDrag:
        lens = self.lens()
        if route := self._editable_route:
            self._choose_way_point(index)
            return HandleDrag(WayPoint(index), self, lens.point(*route.points[index]) - position)
        assert self.picture.scene is not None
        staging = self.picture.scene.staging
        to_handle = lens.point(*staging.handles[index, 0]) - position
        return HandleDrag(staging.handle(index), self, to_handle)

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
        elif is_left and self.steering.inputs and not event.modifiers():
            self.begin(Joystick(self, self.steering, position))
        elif self.takes_the_pen(event):
            return
        elif self._hovered is not None:
            self._hold(self._pick_up(self._hovered, position))
        elif is_left and self.picture.scene and (body := self._body_at(position)):
            self._hold(BodyDrag(self, self.picture.scene.staging, body, position))
        elif is_left and (number := self._marker_at(position)) is not None:
            self.player.go_to_event(number)
        elif is_left and self.picture.scene and self.picture.is_in_space and not event.modifiers():
            self.begin(TurnDrag(self, self.plot_key, self.picture.scene.staging.camera, position))
        elif event.button() != Qt.MouseButton.RightButton:
            self.start_panning(position)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self._held_ruler = None
        if self._held_ruler:
            ends, held, start = self._held_ruler
            moved = np.add(ends, held * np.tile(self.lens().value_at(event.position()) - start, 2))
            self.document.set_plot(self.plot_key, "ruler", ruler=tuple(moved.tolist()))
        elif not self.keeps_panning(event):
            self._hover(event.position())

    def let_go(self) -> None:
        super().let_go()
        self._held_ruler = None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def _hover(self, position: QPointF | None) -> None:
        hovered = None if position is None else self._grip_at(position)
        if (hovered, position is not None) != (self._hovered, self.shows_handles):
            self._hovered, self.shows_handles = hovered, position is not None
            self._follow_document()
            self.renew()
        shapes = Qt.CursorShape
        usual = shapes.CrossCursor if self.player.is_sketching else shapes.ArrowCursor
        can_be_held = hovered is not None or (position is not None and self._body_at(position))
        self.setCursor(shapes.OpenHandCursor if can_be_held else usual)

    def _end_drag(self, position: QPointF) -> None:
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
        elif index is None and self._can_take(event.position()) and not self._body_at(event.position()):
            self.fit()
        else:
            self.mousePressEvent(event)

    def show_rings(self, are_shown: bool) -> None:
        self._shows_rings = are_shown
        self.renew()

    def pointer_marks(self) -> list[Mark]:
        scene, lens = self.picture.scene, self.lens()
        if self.tool:
            return list(self.tool.marks(lens))
        if self.steering.inputs:
            return stick_marks(lens.clear, self.steering, self.player.clock.playing)
        if isinstance(self._drag, BodyDrag) or self.player.is_sketching:
            return []
        if scene is None or not scene.staging.scene.handles or self._editable_route:
            return []
        if self.shows_handles or self._drag:
            return list(named_grips(lens, scene.staging, self._hovered, scene.label_rooms))
        if not self._shows_rings:
            return []
        has_hint = self.offers_hint and not (self.document.has_had_a_handle_dragged or self.document.dragging)
        if (asked := (scene, lens, has_hint, look.theme)) != self._grips[0]:
            self._grips = asked, list(quiet_grips(lens, scene.staging, scene.label_rooms, has_hint))
            # The labels that move keep off the hint.
            scene.label_rooms += [room_of(mark.box) for mark in self._grips[1] if isinstance(mark, Panel)]
        return self._grips[1]
