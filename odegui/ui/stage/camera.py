"""A canvas at equal scale, which can be zoomed and panned, and otherwise frames what it is told to."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from odegui.scene.staging import Bounds
from odegui.ui.drawing.canvas import Canvas
from odegui.ui.drawing.paint import Lens
from odegui.ui.widgets.theme import look

_DEEPEST_ZOOM, _WIDEST_ZOOM = 1e-5, 1e3
_SMALLEST_SHARE = 0.4
"""Of its fitted scale, below which a scene is too small to leave as it is."""


def fitted(bounds: Bounds, area: QRectF, margin: float, grounded: bool = False) -> Lens:
    """The lens that shows all of `bounds` at one scale, with a margin in pixels. A scene with a ground sits low."""
    width, height = bounds.right - bounds.left, bounds.top - bounds.bottom
    scale = min(max(area.width() - 2 * margin, 1) / width, max(area.height() - 2 * margin, 1) / height)
    x, y = (bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2
    across, up = area.width() / scale / 2, area.height() / scale / 2
    if grounded:
        y = min(max(y, bounds.bottom + up - 1.5 * margin / scale), y + up - height / 2)
    return Lens(area, (x - across, x + across), (y - up, y + up))


class Camera(Canvas):
    def __init__(self) -> None:
        super().__init__(pg.ViewBox(lockAspect=True, enableMenu=False, defaultPadding=0))
        self._subject: tuple[Bounds, bool] | None = None
        self._following = True
        """Until the user zooms or pans."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCentralItem(self.box)
        self.setMinimumSize(look.px(10), look.px(7))
        self.box.disableAutoRange()
        self.box.sigRangeChangedManually.connect(self._stop_following)

    def frame(self, bounds: Bounds, grounded: bool, gently: bool) -> None:
        """`gently` leaves the view alone as long as it shows the bounds well enough."""
        self._subject = bounds, grounded
        now = self.lens()
        in_view = bounds & Bounds(*now.x_range, *now.y_range) == bounds
        good_enough = in_view and now.scale > _SMALLEST_SHARE * self._fitted(bounds, grounded).scale
        if self._following and not (gently and good_enough):
            self.fit()

    def _fitted(self, bounds: Bounds, grounded: bool) -> Lens:
        area = QRectF(self.viewport().rect())
        margin = min(2.4 * look.em, (0.12 if grounded else 0.07) * min(area.width(), area.height()))
        return fitted(bounds, area, margin, grounded)

    def _stop_following(self) -> None:
        self._following = False

    def fit(self) -> None:
        self._following = True
        if self._subject is not None:
            lens = self._fitted(*self._subject)
            self.box.setRange(xRange=lens.x_range, yRange=lens.y_range, padding=0)

    def zoom(self, factor: float) -> None:
        self._stop_following()
        self.box.scaleBy((1 / factor, 1 / factor))
        self._keep_zoom_sane()

    def _keep_zoom_sane(self) -> None:
        if self._subject is not None:
            left, right = self.box.viewRange()[0]
            share = (right - left) / self._subject[0].size
            if not _DEEPEST_ZOOM <= share <= _WIDEST_ZOOM:
                self.box.scaleBy([min(max(share, _DEEPEST_ZOOM), _WIDEST_ZOOM) / share] * 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        ways = {key.Key_Left: (-1, 0), key.Key_Right: (1, 0), key.Key_Up: (0, 1), key.Key_Down: (0, -1)}
        if (way := ways.get(Qt.Key(event.key()))) is None:
            event.ignore()
            return
        self._stop_following()
        self.box.translateBy([3 * look.em / self.lens().scale * each for each in way])

    def wheelEvent(self, event: object) -> None:
        super().wheelEvent(event)
        self._keep_zoom_sane()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None and self._following:
            self.fit()
