"""What the stage and every graph let the user do: zoom, pan, fill the window, and take a picture away."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QMenu

from odegui.problem import tr
from odegui.ui.drawing.canvas import Canvas, Shows
from odegui.ui.drawing.lens import Lens, Scale
from odegui.ui.export.pictures import Exhibit
from odegui.ui.export.saving import copy_picture, picture_export
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import add_switch
from odegui.ui.widgets.theme import look

ZOOM_STEP = 1.4
Axes = tuple[bool, bool]
"""Whether x and whether y is meant."""
_KEY = Qt.Key
_ARROWS = {_KEY.Key_Left: (1, 0), _KEY.Key_Right: (-1, 0), _KEY.Key_Up: (0, 1), _KEY.Key_Down: (0, -1)}
_ZOOM_KEYS = {_KEY.Key_Plus: ZOOM_STEP, _KEY.Key_Equal: ZOOM_STEP, _KEY.Key_Minus: 1 / ZOOM_STEP}


class ZoomableCanvas(Canvas[Shows]):
    """A subclass keeps its ranges in the document, and owes `key`, `show_ranges`, `fit` and `exhibit`."""

    def __init__(self, player: Player, picture: Shows) -> None:
        super().__init__(player, picture)
        self._pan: tuple[QPointF, Lens, Axes] | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    @property
    def key(self) -> str:
        """What the view state calls it when it fills the window."""
        raise NotImplementedError

    def show_ranges(self, x: Scale | None, y: Scale | None) -> None:
        """None leaves an axis as it is."""
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def exhibit(self) -> Exhibit:
        raise NotImplementedError

    def axes_at(self, position: QPointF) -> Axes:
        """The axes that the wheel or a drag moves there."""
        return True, True

    def zoom_centre(self) -> QPointF:
        """The point that keys and buttons zoom in on."""
        return self.lens().area.center()

    def zoom(self, factor: float, about: QPointF | None = None, axes: Axes | None = None) -> None:
        lens, about = self.lens(), self.zoom_centre() if about is None else about
        (across, up), (in_x, in_y) = lens.shares_at(about), axes or self.axes_at(about)
        self.show_ranges(lens.x.zoomed(factor, across) if in_x else None, lens.y.zoomed(factor, up) if in_y else None)

    def _shift(self, lens: Lens, move: QPointF, axes: Axes) -> None:
        across, up = lens.shares_at(lens.area.bottomLeft() - move)
        self.show_ranges(
            lens.x.part(across, 1 + across) if axes[0] else None, lens.y.part(up, 1 + up) if axes[1] else None
        )

    def start_panning(self, position: QPointF) -> None:
        self._pan = position, self.lens(), self.axes_at(position)
        self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def keeps_panning(self, event: QMouseEvent) -> bool:
        """Go on with a pan, if one is under way and a button is still held."""
        if self._pan and event.buttons():
            start, lens, axes = self._pan
            self._shift(lens, event.position() - start, axes)
            return True
        self._pan = None
        return False

    @property
    def fills_window(self) -> bool:
        return self.document.view.filled == self.key

    def toggle_filling(self) -> None:
        self.document.fill_window("" if self.fills_window else self.key)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = (event.angleDelta().y() or event.angleDelta().x()) / 120
        is_shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        self.zoom(ZOOM_STEP ** min(max(turn, -5), 5), event.position(), self.upright_axes() if is_shifted else None)

    def upright_axes(self) -> Axes:
        """The axes that are zoomed while Shift is held."""
        return True, True

    def event(self, event: QEvent) -> bool:
        """While it has the focus, the keys for zooming are its own and not the stage's."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_plain = not event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_plain and event.key() in (*_ZOOM_KEYS, _KEY.Key_0, _KEY.Key_F):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_shifted = Qt.Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if is_shifted and key in (_KEY.Key_Up, _KEY.Key_Down):
            self.zoom(ZOOM_STEP ** _ARROWS[key][1], axes=self.upright_axes())
        elif key in _ARROWS:
            across, down = _ARROWS[key]
            self._shift(self.lens(), QPointF(across, down) * 3 * look.em, (bool(across), bool(down)))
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
        add_switch(menu, tr("Fill the window") + "\tF", self.fills_window, lambda _: self.toggle_filling())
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
