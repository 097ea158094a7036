"""The whole step as an animation, taken from a presentation that nobody sees."""

from copy import copy

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QPainter

from odegui.progress import Report
from odegui.ui.export.film import gif
from odegui.ui.export.pictures import Exhibit
from odegui.ui.state.player import Player
from odegui.ui.state.settings import Settings
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.theme import look
from odegui.ui.window.page import Page
from odegui.ui.window.presentation_page import PresentationPage
from odegui.viewing.shown import Moment

_SIZE, _WIDTH = (68, 38.25), 1280
"""The page in ems, as on a wide projector, and the film's width in pixels."""


def step_film(shown: Page, report: Report) -> bytes:
    """It has a player of its own, so the one on screen keeps its time and its secret."""
    player = Player(shown.document, shown)
    player.clock = copy(shown.player.clock)
    player.clock.playing = True
    page = PresentationPage(shown.open_model, Settings(), lambda: None, player)
    player.setParent(page)

    def paint(painter: QPainter, moment: Moment) -> None:
        player.seek(moment.t)
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        page.render(painter, QPoint())

    try:
        page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page.setFixedSize(size := QSize(*map(look.px, _SIZE)))
        page.buttons.hide()
        page.show()
        exhibit, unit = Exhibit("", size, paint, player.moment), shown.document.model.file.time_unit
        clock = copy(player.clock)
        return gif(exhibit, clock, unit, report, _WIDTH / size.width(), show_speed=page.transport.show_only_the_clock)
    finally:
        discard(page, at_once=True)
        shown.tabs.set_resting(shown.stage_card.stage.tool is not None)
