"""Go through a lesson in a presentation that nobody sees, and keep what each step shows."""

import io
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import msgspec
import PIL.Image
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton

from odegui.editing.draft import Draft
from odegui.loading import from_text
from odegui.model.format.schema import SetupTable
from odegui.page.steps import PageStep, page_step
from odegui.problem import Problem, joined, tr
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.setup.tables import table_of
from odegui.tools.fit.in_words import fitted_values
from odegui.tools.fit.least_squares import freeable
from odegui.tools.graphs.options import GraphsOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.export.pictures import Exhibit
from odegui.ui.handout.blanks import empty_axes, points_alone, start_pose
from odegui.ui.handout.writing import HandoutStep, Image, page_of
from odegui.ui.state.language import speak
from odegui.ui.state.open_model import Opened, OpenModel
from odegui.ui.state.settings import Settings
from odegui.ui.state.tasks import discard, wait_for_tasks
from odegui.ui.state.worker import Worker
from odegui.ui.views.graphs.fit_panel import FitPanel
from odegui.ui.widgets.theme import LIGHT, look
from odegui.ui.window.presentation_page import PresentationPage
from odegui.viewing.view_state import TIME_AXIS

_EM, _PAGE = 17, (1000, 480)
_SHARPNESS, _COLOURS = 1.25, 64
_LARGEST_MAP, _STILL_AT = 64, 0.6
"""The most points along a map's side, and the share of the run at which a still picture is taken."""


def _in_language(setup: Setup, language: str) -> Setup:
    source = setup.model.source
    model = from_text(source.text, source.file, language, table=source.table)
    return Setup.standard(model).with_table(msgspec.convert(table_of(setup), SetupTable))


def _small(name: str, image: QImage, size: QSize) -> Image:
    """With a palette it takes a third of the room."""
    plain, file = image.convertToFormat(QImage.Format.Format_RGB888), io.BytesIO()
    whole = PIL.Image.frombytes(
        "RGB", plain.size().toTuple(), bytes(plain.constBits()), "raw", "RGB", plain.bytesPerLine()
    )
    whole.quantize(_COLOURS, PIL.Image.Quantize.MEDIANCUT).save(file, "PNG", optimize=True)
    return Image(name, file.getvalue(), size.toTuple())


def _still(exhibit: Exhibit) -> Image:
    return _small(exhibit.name, exhibit.image(_SHARPNESS), exhibit.size)


class _Walk(QObject):
    def __init__(self, setup: Setup, language: str, is_worksheet: bool) -> None:
        super().__init__()
        self._is_worksheet, self._worker = is_worksheet, Worker(self)
        self._worker.start()
        self._sought: tuple[str, ...] = ()
        """The values that a worksheet's present step asks the student to find."""
        model = OpenModel("handout", Opened(Draft(setup.model.source.text), None, setup), self._worker, language, self)
        self._page = page = PresentationPage(model, Settings(), lambda: None)
        page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page.setFixedSize(*_PAGE)
        page.show()
        page.player.hold(True)
        page.player.set_active(True)

    def close(self) -> None:
        self._page.player.set_active(False)
        self._worker.stop()
        discard(self._page, at_once=True)

    @property
    def _free(self) -> tuple[str, ...]:
        document = self._page.document
        ticked = document.options(GraphsOptions).free
        return tuple(name for name in freeable(document.setup) if name in ticked) if document.model.file.data else ()

    def _is_about_the_fit(self, is_opening: bool) -> bool:
        view = self._page.document.view
        return bool(self._free) and view.shows_measurements and (is_opening or view.view == "graphs")

    def _fit(self, may_move: bool) -> None:
        """A step shows the fit of its ticked values. The opening shows one only if its values are that fit already."""
        document = self._page.document
        if document.run is None:
            return
        before = document.run.bound.values
        document.fitting.start(document.setup, self._free)
        wait_for_tasks(self)
        found = document.fitting.result_for(document.setup)
        if found and not may_move and any(abs(x - before[k]) > (found.errors[k] or 0) for k, x in found.values.items()):
            document.undo()
            wait_for_tasks(self)

    def _prepare(self, number: int) -> None:
        document, player = self._page.document, self._page.player
        if number:
            document.use_preset(number - 1, as_lesson=True)
        if document.options(SweepOptions).map_size > _LARGEST_MAP:
            document.choose(SweepOptions, map_size=_LARGEST_MAP)
        self._sought = self._free if self._is_worksheet and self._is_about_the_fit(not number) else ()
        shows_measurements = document.view.shows_measurements and (bool(self._sought) or not self._is_worksheet)
        document.look(replace(document.view, filled="", shows_measurements=shows_measurements))
        wait_for_tasks(self)
        if not self._is_worksheet and self._is_about_the_fit(not number):
            self._fit(may_move=number > 0)
        if problem := document.results.live.problem:
            raise Problem(problem.message)
        first, last = document.view.plot(TIME_AXIS).x or (player.clock.t_start, player.clock.t_end)
        player.seek(player.clock.t_start if self._is_worksheet else first + _STILL_AT * (last - first))
        wait_for_tasks(self)
        page = self._page
        controls = *page.tabs.findChildren(QAbstractButton), *page.tabs.findChildren(FitPanel)
        for part in (page.bar, *controls):
            part.hide()
        wait_for_tasks(self)

    def _blank_pictures(self) -> list[Image]:
        """A worksheet has the measurements where it asks about them, and otherwise empty axes for the view's graphs."""
        shown = self._page.document.shown
        if self._sought and shown and shown.data:
            return [_still(points_alone(shown, name)) for name in shown.data.series]
        if self._page.document.view.view == "equations" and not self._page.document.model.file.data:
            return self._view_pictures()  # The mass matrix at the start tells no outcome, and no value is sought.
        plots = [figure.plot for figure in self._page.tabs.shown_figures()]
        return [_still(empty_axes(each.chart, each.size())) for each in plots if not each.chart.is_bare]

    def _view_pictures(self) -> list[Image]:
        """A page that is more than graphs, such as a plant or a table, is taken as it stands."""
        tabs, document = self._page.tabs, self._page.document
        view, figures = tabs.current, tabs.shown_figures()
        if view is None or (view.name == "equations" and view.page != "mass"):  # The handout opens with the equations.
            return []
        if figures and sum(each.height() for each in figures) > 0.88 * view.height():
            return [_still(each.plot.exhibit()) for each in figures]
        sharp = QImage(view.size() * _SHARPNESS, QImage.Format.Format_RGB32)
        sharp.setDevicePixelRatio(_SHARPNESS)
        sharp.fill(look.colour("card"))
        view.render(sharp, renderFlags=view.RenderFlag.DrawChildren)
        return [_small(view.pages(document)[view.page], sharp, view.size())]

    def _words_on_the_fit(self) -> tuple[str, str]:
        """What it has found, and its warnings or its refusal."""
        document = self._page.document
        if not document.view.shows_measurements:
            return "", ""
        if found := document.fitting.result_for(document.setup):
            return tr("The fit gives {values}", values=fitted_values(document.model, found)), joined(*found.warnings)
        return "", document.fitting.refusal_for(document.setup)

    def step(self, number: int) -> HandoutStep:
        """Step 0 is the set-up that the handout was asked for."""
        self._prepare(number)
        page, document = self._page, self._page.document
        stage, solved = page.stage_card.stage, document.results.live.result
        assert solved is not None
        preset = document.now.presets[number - 1] if number else None
        if self._is_worksheet:
            start = _still(start_pose(solved, stage.picture.scene_number, stage.picture.camera, stage.size()))
            return HandoutStep(number, preset, solved, start, self._blank_pictures(), sought=self._sought)
        still = _still(stage.exhibit())
        return HandoutStep(number, preset, solved, still, self._view_pictures(), *self._words_on_the_fit())


class Handout(NamedTuple):
    text: str
    steps: dict[int, PageStep]
    """How much is live of each step that it has, by its number. A worksheet has none."""


def handout_of(setup: Setup, language: str, is_worksheet: bool, chosen: Collection[int] | None = None) -> Handout:
    """It opens with that set-up, and goes on with the model's presets, or with those whose numbers are `chosen`."""
    usual = look.theme, look.em
    speak(language)
    look.use(LIGHT, _EM)
    setup = _in_language(setup, language)
    walk = _Walk(setup, language, is_worksheet)
    try:
        numbers = [0, *(n for n in range(1, 1 + len(setup.model.file.presets)) if chosen is None or n in chosen)]
        live = {} if is_worksheet else {number: page_step(setup, number, unwatched) for number in numbers}
        stills = [walk.step(number) for number in numbers]
        return Handout(page_of(setup, stills, None if is_worksheet else [*live.values()], language), live)
    finally:
        walk.close()
        speak("en")
        look.use(*usual)
