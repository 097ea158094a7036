"""A graph on screen, and what the mouse and the keys do in it."""

from functools import partial

import msgspec
import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMenu

from odegui.files.table.writing import Rows, csv_bytes
from odegui.model.format.schema import PlotTable, Range
from odegui.model.model import Handle
from odegui.problem import tr
from odegui.ui.drawing.chart import Chart, NamedPoint
from odegui.ui.drawing.chart_numbers import numbers_of
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.fan import is_start_of
from odegui.ui.drawing.gauges import pointer_note
from odegui.ui.drawing.handle_drag import HandleDrag, PointDrag, SolvedDrag
from odegui.ui.drawing.measuring import Measurer, Spot
from odegui.ui.drawing.ranges_dialog import RangesDialog
from odegui.ui.drawing.zoomable import ZoomableCanvas
from odegui.ui.export.pictures import Exhibit
from odegui.ui.export.saving import copy_numbers, table_export
from odegui.ui.plot.box import Axes
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.lines import nearest
from odegui.ui.plot.marks import Mark
from odegui.ui.state.document_state import DocumentState
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import add_switch
from odegui.ui.widgets.theme import look
from odegui.viewing.view_state import TIME_AXIS

_LEFT = Qt.MouseButton.LeftButton
_SLIP = 0.4
"""Ems by which the pointer may move in a click."""


class Plot(ZoomableCanvas[ChartPicture]):
    touched = Signal()
    """The user has zoomed or measured in it."""
    settings_changed = Signal()
    upright_axes = False, True

    def __init__(self, player: Player, name: str) -> None:
        """Without a `name`, it goes by its y axis."""
        super().__init__(player, ChartPicture(Chart(), PlotTable()))
        self._name = name
        self._pointer: QPointF | None = None
        self._note: tuple[object, list[Mark]] = None, []
        self._is_scrubbing = False
        self._held_cursor: int | None = None
        self._drag: SolvedDrag | None = None
        self._click: QPointF | None = None
        """Where the button went down, for as long as that may still become a click on the chart."""
        self._turned_from: QPointF | None = None
        self._state_before_click: DocumentState | None = None
        self._time_before_click: float | None = None
        self.setAccessibleName(name or tr("Graph"))
        self.setMinimumHeight(look.px(6.2))
        self.document.plots_changed.connect(self._follow_settings)
        self.document.dragging_changed.connect(self._show_again)

    @property
    def chart(self) -> Chart:
        return self.picture.chart

    @property
    def key(self) -> str:
        return self.chart.key or "empty"

    @property
    def _x_key(self) -> str:
        return TIME_AXIS if self.chart.shares_time else self.key

    @property
    def is_zoomed(self) -> bool:
        return bool(self.picture.settings.x or self.picture.settings.y)

    def _settings_of(self, chart: Chart) -> PlotTable:
        own, time = self.document.view.plot(chart.key), self.document.view.plot(TIME_AXIS)
        return msgspec.structs.replace(own, x=time.x, log_x=time.log_x) if chart.shares_time else own

    def show_chart(self, chart: Chart) -> None:
        old, picture = self.picture, ChartPicture(chart, self._settings_of(chart), self.picture)
        has_same_axes = (chart.key, chart.x.unit, chart.y.unit) == (old.chart.key, old.chart.x.unit, old.chart.y.unit)
        if self._drag is not None:
            picture.steady_from(old, self.lens())
            picture.scales = old.scales
        elif self.document.dragging and has_same_axes and self.isVisible():
            picture.steady_from(old, self.lens())
        elif self.document.steered and self.player.moment.is_running and has_same_axes:
            x = picture.scales[0]
            picture.steady_from(old, self.lens())
            picture.scales = x if chart.against_time else picture.scales[0], picture.scales[1]
        is_same = chart.curves is old.chart.curves and picture.settings == old.settings
        if is_same and len(chart.fan) > len(old.chart.fan) and is_start_of(old.chart.fan, chart.fan):
            self.show_grown_fan(picture, chart.fan[len(old.chart.fan) :])
        else:
            self.show_picture(picture)
        self.setAccessibleName(self._name or str(chart.y if chart.against_time else chart.x) or tr("Graph"))
        if picture.settings != old.settings:
            self.settings_changed.emit()

    def _show_again(self) -> None:
        self.show_chart(self.chart)

    def _follow_settings(self) -> None:
        if self._settings_of(self.chart) != self.picture.settings:
            self._show_again()

    def exhibit(self) -> Exhibit:
        picture = ChartPicture(self.chart.on_its_own(), self.picture.settings)
        return picture.exhibit(tr("Graph: {name}", name=self.accessibleName()), self.size(), self.player.moment)

    def axes_at(self, position: QPointF) -> Axes:
        """Against time, y fits itself until it is zoomed on its own."""
        area = self.lens().area
        if position.x() < area.left():
            return False, True
        is_y_free = not (self.chart.against_time or self.chart.fits_y_to_sight) or self.picture.settings.y is not None
        return True, is_y_free and position.y() <= area.bottom()

    def zoom_centre(self) -> QPointF:
        area = self.lens().area
        present = QPointF(self.lens().across(self.player.t), area.center().y())
        return present if self.chart.against_time and area.contains(present) else area.center()

    @property
    def x_limits(self) -> Scale | None:
        return self.picture.whole_x if self.chart.against_time else None

    def keep_ranges(self, x: Scale | None, y: Scale | None) -> None:
        whole = self.x_limits
        is_all = x and whole and whole.share(x.high) - whole.share(x.low) > 1 - 1e-9
        self._set_ranges(whole if is_all else x, y)

    def _set_ranges(self, x: Scale | None, y: Scale | None) -> None:
        view = self.document.view
        if x:
            span: Range | None = None if x == self.picture.whole_x else x.span
            view = view.with_plot(self._x_key, x=span)
        if y:
            view = view.with_plot(self.key, y=y.span)
        self.document.look(view, f"zoom {self.key}")
        self.touched.emit()

    def fit(self) -> None:
        self.document.look(self.document.view.with_plot(self._x_key, x=None).with_plot(self.key, y=None))

    def _set(self, key: str, topic: str = "", **changes: object) -> None:
        self.document.set_plot(key, topic, **changes)
        self.touched.emit()

    def open_menu(self, at: QPoint) -> None:
        self._point_at(None)  # The menu takes the mouse, so no leave event would come.
        super().open_menu(at)

    def add_tools(self, menu: QMenu) -> None:
        picture = self.picture
        if self.chart.is_bare:
            return
        menu.addAction(
            tr("Type the ranges…"), lambda: RangesDialog(self, self.chart, self.lens(), self._set_ranges).open()
        )
        menu.addSeparator()
        add_switch(menu, tr("Logarithmic x axis"), picture.log_x, lambda on: self._set(self._x_key, log_x=on, x=None))
        add_switch(menu, tr("Logarithmic y axis"), picture.log_y, lambda on: self._set(self.key, log_y=on, y=None))
        if self.chart.measurable:
            add_switch(menu, tr("Measure with two cursors"), bool(picture.settings.cursors), self.show_cursors)
        if any(curve.track for curve in self.chart.curves):
            add_switch(menu, tr("Solver steps"), picture.settings.steps, lambda on: self._set(self.key, steps=on))

    def add_exports(self, menu: QMenu) -> None:
        def numbers() -> Rows:
            return numbers_of(self.picture, self.player.moment)

        if not self.chart.is_bare:
            export = table_export("", lambda decimal_mark: csv_bytes(numbers(), decimal_mark))
            menu.addAction(tr("Copy the numbers"), lambda: copy_numbers(self, numbers()))
            menu.addAction(tr("Export the numbers…"), partial(export.save, self, self.document.model.title))

    def _measurer(self) -> Measurer:
        return Measurer(self.picture, self.lens(), self.player.moment)

    def show_cursors(self, is_on: bool) -> None:
        curve = self.picture.cursor_curve()
        self._set(self.key, cursors=self._measurer().first_cursors(curve) if is_on and curve else ())

    def _cursor_at(self, position: QPointF) -> int | None:
        if (curve := self.picture.cursor_curve()) is None:
            return None
        lens, places = self.lens(), self.picture.cursor_places
        xs = places if curve.along is curve.x else [curve.point(along)[0] for along in places]
        gaps = [abs(lens.across(x) - position.x()) for x in xs]
        return gaps.index(min(gaps)) if gaps and min(gaps) < 0.6 * look.em else None

    def _move_cursor(self, index: int, position: QPointF) -> None:
        """Move a cursor along its curve, or onto another curve if the pointer is on that one and off its own."""
        measurer, curve, cursors = self._measurer(), self.picture.cursor_curve(), list(self.picture.settings.cursors)
        spot, other = measurer.spot_on(curve, position) if curve else None, measurer.nearest_spot(position)
        if spot and other and other.distance < look.em / 2 < spot.distance:
            spot = other
        if spot and index < len(cursors):
            cursors[index] = measurer.snapped(spot.curve, spot.along)
            number = self.chart.measurable.index(spot.curve) + 1
            self._set(self.key, f"cursor {index}", cursors=tuple(cursors), curve=number)

    def _event_at(self, position: QPointF) -> int | None:
        for marks in self.picture.marks(self.player.moment):
            if (index := nearest(self.picture.mark_pixels(marks, self.lens()), position)) is not None:
                return int(marks.numbers[index])
        return None

    def _quantity_at(self, position: QPointF) -> str:
        named = zip(self.chart.carried, self.picture.names(self.lens(), self.player.moment).boxes, strict=False)
        return next((entry.reading.name for entry, box in named if entry.reading and box.contains(position)), "")

    def _point_to_click_at(self, position: QPointF) -> NamedPoint | None:
        points = [each for each in self.picture.points(self.player.moment) if each.on_click or each.on_drag]
        index = nearest(self.lens().pixels(*np.reshape([(it.x, it.y) for it in points], (-1, 2)).T), position, 0.6)
        return None if index is None else points[index]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton or self.takes_the_pen(event):
            return
        self._state_before_click, self._time_before_click = self.document.now, self.player.t
        lens, grip, position = self.lens(), self.picture.grip(self.player.moment), event.position()
        to_grip = lens.point(grip.x, grip.y) - position if grip else None
        is_on_grip = to_grip is not None and to_grip.manhattanLength() < 1.2 * look.em
        if event.button() != _LEFT or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.start_panning(position)
        elif grip and to_grip is not None and is_on_grip:
            self._pick_up(grip.handle, to_grip)
        elif (cursor := self._cursor_at(position)) is not None:
            self._held_cursor = cursor
        elif (point := self._point_to_click_at(position)) and point.on_click:
            point.on_click()
        elif point and point.on_drag:
            self._hold(PointDrag(point.on_drag, self, lens.point(point.x, point.y) - position))
        elif name := self._quantity_at(position):
            self.document.requests.card.emit(name)
        elif self.chart.on_turn:
            self._turned_from = position
        elif self.chart.on_click:
            self._click = position if lens.area.contains(position) else None
            self.start_panning(position)
        elif (number := self._event_at(position)) is not None:
            self.player.go_to_event(number)
        elif not lens.area.contains(position):
            self.start_panning(position)
        elif grip:
            self._pick_up(grip.handle, QPointF()).move(position)
        elif self.chart.against_time and self.player.moment.outcome(True, False):
            self.player.hold(True)
            self._is_scrubbing = True
            self.mouseMoveEvent(event)
        else:
            self.start_panning(position)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Fit the graph, and take back what the first of the two clicks has done."""
        if event.button() != _LEFT or self.takes_the_pen(event):
            return
        before, now = self._state_before_click, self.document.now
        if before and (before.setup, before.view.choices) != (now.setup, now.view.choices):
            self.document.undo()
        if self._time_before_click is not None:
            self.player.seek(self._time_before_click)
        self.fit()

    def _pick_up(self, handle: Handle, grip: QPointF) -> SolvedDrag:
        return self._hold(HandleDrag(handle, self, grip))

    def _hold(self, drag: SolvedDrag) -> SolvedDrag:
        self._drag = drag
        drag.ended.connect(self._end_drag)
        return drag

    def _end_drag(self) -> None:
        self._drag = None
        self._show_again()
        if self.chart.grip and self.chart.grip.is_outcome:
            self.player.restart()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(None if event.buttons() else event.position())
        if self._click is not None and (event.position() - self._click).manhattanLength() < _SLIP * look.em:
            return
        self._click = None
        if self.keeps_panning(event):
            return
        if _LEFT not in event.buttons():  # The release is lost if a menu opens meanwhile.
            self.mouseReleaseEvent(event)
        elif self._turned_from is not None and self.chart.on_turn:
            move, self._turned_from = (event.position() - self._turned_from) / look.em, event.position()
            self.chart.on_turn(move.x(), move.y())
        elif self._held_cursor is not None:
            self._move_cursor(self._held_cursor, event.position())
        elif self._is_scrubbing:
            self.player.seek(self.lens().x_at(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if _LEFT in event.buttons():
            return
        if self._click is not None and self.chart.on_click:
            self.chart.on_click(*self.lens().rounded_value_at(self._click))
        self.let_go()
        shapes = Qt.CursorShape
        usual = shapes.CrossCursor if self.chart.grip or self.chart.on_click else shapes.ArrowCursor
        usual = shapes.OpenHandCursor if self.chart.on_turn else usual
        is_on_a_link = self._point_to_click_at(event.position()) or self._quantity_at(event.position())
        usual = shapes.CrossCursor if self.player.is_sketching else shapes.PointingHandCursor if is_on_a_link else usual
        self.setCursor(usual if self._cursor_at(event.position()) is None else shapes.SizeHorCursor)

    def let_go(self) -> None:
        super().let_go()
        if self._is_scrubbing:
            self.player.hold(False)
        self._is_scrubbing, self._held_cursor, self._click, self._turned_from = False, None, None, None

    def hideEvent(self, event: QEvent) -> None:
        self.let_go()

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, position: QPointF | None) -> None:
        pointer = position if position is not None and self.lens().area.contains(position) else None
        if pointer is not self._pointer:
            self._pointer = pointer
            self.renew()

    def pointed_spot(self) -> Spot | None:
        """The place on a curve that the pointer means."""
        if self._pointer is None or self.document.dragging:
            return None
        spot = self._measurer().nearest_spot(self._pointer)
        return spot if spot and (self.chart.against_time or spot.distance < 2 * look.em) else None

    def pointer_marks(self) -> list[Mark]:
        if self._pointer is None:
            return []
        asked = self.picture, self.lens(), self._pointer, self.player.moment.until, look.theme
        if asked != self._note[0]:
            spot, room = self.pointed_spot(), QRectF(self.rect())
            self._note = asked, [*pointer_note(self.lens(), self.chart, spot.curve, spot.along, room)] if spot else []
        return self._note[1]
