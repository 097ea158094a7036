"""What the stage and every graph let the user do: zoom, pan, fill the window, and take a picture away."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QInputDevice, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QGestureEvent, QMenu, QPinchGesture

from odegui.problem import tr
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.picture import Shows
from odegui.ui.drawing.pointer_drag import PointerDrag
from odegui.ui.drawing.sketching import PenDrag
from odegui.ui.export.pictures import Exhibit
from odegui.ui.export.saving import copy_picture, picture_export
from odegui.ui.plot.box import Axes
from odegui.ui.plot.lens import Scale
from odegui.ui.plot.marks import Mark
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import add_choice
from odegui.ui.widgets.theme import look

ZOOM_STEP = 1.4
_NOTCH = 120
"""What Qt counts for one click of a wheel."""
_KEY = Qt.Key
_ARROWS = {_KEY.Key_Left: (1, 0), _KEY.Key_Right: (-1, 0), _KEY.Key_Up: (0, 1), _KEY.Key_Down: (0, -1)}
_ZOOM_KEYS = {_KEY.Key_Plus: ZOOM_STEP, _KEY.Key_Equal: ZOOM_STEP, _KEY.Key_Minus: 1 / ZOOM_STEP}


class ZoomableCanvas(Canvas[Shows]):
    """Its box zooms and pans, and a subclass keeps the result in the document, which undoes and saves it.

    A subclass owes `key`, `keep_ranges`, `fit` and `exhibit`.
    """

    upright_axes: Axes = True, True
    """The axes that are zoomed while Shift is held."""
    _is_pinched = False

    def __init__(self, player: Player, picture: Shows) -> None:
        super().__init__(player, picture)
        self._pan: tuple[QPointF, Axes] | None = None
        self.gesture: PointerDrag | None = None
        """The pen or the joystick, while it has the mouse."""
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.viewport().grabGesture(Qt.GestureType.PinchGesture)

    @property
    def key(self) -> str:
        """What the view state calls it when it fills the window."""
        raise NotImplementedError

    def keep_ranges(self, x: Scale | None, y: Scale | None) -> None:
        """None leaves an axis as it is."""
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def exhibit(self) -> Exhibit:
        raise NotImplementedError

    @property
    def x_limits(self) -> Scale | None:
        return None

    def axes_at(self, position: QPointF) -> Axes:
        """The axes that the wheel or a drag moves there."""
        return True, True

    def zoom_centre(self) -> QPointF:
        """The point that keys and buttons zoom in on."""
        return self.lens().area.center()

    def let_go(self) -> None:
        """End whatever a button or a finger has begun."""
        self._pan = None

    def zoom(self, factor: float, about: QPointF | None = None, axes: Axes | None = None) -> None:
        about = self.zoom_centre() if about is None else about
        self._move(factor, about, QPointF(), axes or self.axes_at(about))

    def pan(self, shift: QPointF, axes: Axes) -> None:
        self._move(1, QPointF(), shift, axes)

    def _move(self, factor: float, about: QPointF, shift: QPointF, axes: Axes) -> None:
        before = self.lens()
        after = self.main.moved(factor, about, shift, axes, self.x_limits)
        self.redraw()
        if after != before:
            self.keep_ranges(after.x if axes[0] else None, after.y if axes[1] else None)

    @property
    def plot_key(self) -> str:
        """What its zoom and its sketch are kept under."""
        return self.key

    def takes_the_pen(self, event: QMouseEvent) -> bool:
        """Begin a stroke, if that is what a press means now."""
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain and self.player.is_sketching and self.lens().area.contains(event.position()):
            self.begin(PenDrag(self, self.plot_key, event.position()))
            return True
        return False

    def begin(self, gesture: PointerDrag) -> None:
        self.gesture = gesture
        gesture.ended.connect(self._end_gesture)

    def _end_gesture(self) -> None:
        self.gesture = None

    def cover_marks(self) -> list[Mark]:
        return [*(self.gesture.marks(self.lens()) if self.gesture else ()), *super().cover_marks()]

    def start_panning(self, position: QPointF) -> None:
        self._pan = position, self.axes_at(position)
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def keeps_panning(self, event: QMouseEvent) -> bool:
        """Go on with a pan, if one is under way and a button is still held."""
        if self._pan and event.buttons():
            last, axes = self._pan
            self._pan = event.position(), axes
            self.pan(event.position() - last, axes)
            return True
        self._pan = None
        return False

    @property
    def fills_window(self) -> bool:
        return self.document.view.filled == self.key

    def toggle_filling(self) -> None:
        self.document.fill_window("" if self.fills_window else self.key)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Two fingers on a trackpad pan. Windows sends a pinch as the wheel with Ctrl."""
        modifiers, turn = event.modifiers(), event.angleDelta()
        is_trackpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        by_fingers = is_trackpad or event.phase() != Qt.ScrollPhase.NoScrollPhase
        if not modifiers and (by_fingers or abs(turn.x()) > abs(turn.y())):
            shift = QPointF(event.pixelDelta()) if event.pixelDelta() else QPointF(turn) * 3 * look.em / _NOTCH
            self.pan(shift, self.axes_at(event.position()))
            return
        axes = self.upright_axes if modifiers & Qt.KeyboardModifier.ShiftModifier else None
        self.zoom(ZOOM_STEP ** min(max((turn.y() or turn.x()) / _NOTCH, -5), 5), event.position(), axes)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(max(1 + event.value(), 0.1), event.position())
            return True
        if isinstance(event, QGestureEvent):
            if isinstance(pinch := event.gesture(Qt.GestureType.PinchGesture), QPinchGesture):
                self._follow_pinch(pinch)
            return True
        # The first of two fingers also acts as the mouse.
        return (self._is_pinched and isinstance(event, QMouseEvent)) or bool(super().viewportEvent(event))

    def _follow_pinch(self, pinch: QPinchGesture) -> None:
        """What lies between the fingers stays between them."""
        self._is_pinched = pinch.state() in (Qt.GestureState.GestureStarted, Qt.GestureState.GestureUpdated)
        if pinch.state() == Qt.GestureState.GestureStarted:
            self.let_go()
        elif self._is_pinched:
            last, now = (self.viewport().mapFromGlobal(it) for it in (pinch.lastCenterPoint(), pinch.centerPoint()))
            self._move(pinch.scaleFactor(), last, now - last, self.axes_at(last))

    def event(self, event: QEvent) -> bool:
        """While it has the focus, the keys for zooming are its own and not the stage's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_plain and event.key() in (*_ZOOM_KEYS, _KEY.Key_0, _KEY.Key_F):
                event.accept()
                return True
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_shifted = Qt.Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if is_shifted and key in (_KEY.Key_Up, _KEY.Key_Down):
            self.zoom(ZOOM_STEP ** _ARROWS[key][1], axes=self.upright_axes)
        elif key in _ARROWS:
            across, down = _ARROWS[key]
            self.pan(QPointF(across, down) * 3 * look.em, (bool(across), bool(down)))
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key == _KEY.Key_0:
            self.fit()
        elif key == _KEY.Key_F:
            self.toggle_filling()
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.open_menu(event.globalPos())

    def open_menu(self, at: QPoint) -> None:
        menu = self.menu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(at)

    def menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("Zoom in") + "\t+", partial(self.zoom, ZOOM_STEP**2))
        menu.addAction(tr("Zoom out") + "\t−", partial(self.zoom, ZOOM_STEP**-2))
        menu.addAction(tr("Fit") + "\t0", self.fit)
        self.add_tools(menu)
        if self.document.view.plot(self.plot_key).sketch:
            menu.addAction(tr("Erase the sketch"), lambda: self.document.set_plot(self.plot_key, sketch=()))
        add_choice(menu, tr("Fill the window") + "\tF", self.fills_window, self.toggle_filling)
        menu.addSeparator()
        menu.addAction(tr("Copy the picture"), lambda: copy_picture(self, self.exhibit()))
        menu.addAction(tr("Export the picture…"), self._export_picture)
        self.add_exports(menu)
        return menu

    def add_tools(self, menu: QMenu) -> None:
        """Add what a subclass can do besides."""

    def add_exports(self, menu: QMenu) -> None:
        """Add what can be taken from a subclass besides its picture."""

    def _export_picture(self) -> None:
        picture_export("", self.exhibit(), self.document.run).save(self, self.document.model.title)
