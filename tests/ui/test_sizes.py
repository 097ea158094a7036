"""How much of a screen of 1366×768 the pictures get, measured in the real window."""

import logging
from functools import reduce
from operator import or_

import pytest
from PySide6.QtCore import Qt

from odegui import Outcome
from odegui.bundled import built_in_names
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.plot.markers import Markers
from odegui.ui.stage.shapes import shape_marks
from odegui.ui.state.tasks import Task
from odegui.ui.window.display import Display

SCREEN = 1366, 768


@pytest.fixture
def projector(open_window, monkeypatch):
    """Type is as large as on that screen, whichever the tests run on."""
    monkeypatch.setattr(Display, "em", property(lambda display: 20 if display.is_presenting else 13))
    teacher = open_window("baton")
    teacher.window.resize(*SCREEN)
    teacher.wait()
    return teacher


def present(teacher):
    teacher.press("F5")
    teacher.window.setWindowState(Qt.WindowState.WindowNoState)
    teacher.window.resize(*SCREEN)
    teacher.wait()


def steps_of(teacher, name):
    teacher.window.show_model(name)
    teacher.wait()
    document = teacher.page.document
    teacher.page.player.hold(True)
    for number, preset in enumerate(document.now.presets):
        teacher.page.go_to_step(number)
        document.choose(SweepOptions, runs=3, diagram_runs=6, map_size=3)
        document.choose(PhaseOptions, count=10)
        teacher.wait()
        assert teacher.window.size().toTuple() == SCREEN
        assert [task.problem for task in document.findChildren(Task) if task.problem] == [], preset.name
        assert teacher.run.outcome is not Outcome.FAILED, preset.name
        yield preset


def share_of(widget):
    return widget.width() * widget.height() / (SCREEN[0] * SCREEN[1])


def test_the_first_screen_is_one_large_picture(projector):
    for name in ("baton", "ball", "orbit"):
        projector.pick(name)
        stage = projector.page.stage_card.stage
        assert share_of(stage) >= 0.35, name
        assert stage.picture.panels == [], name
        assert stage.picture.covered.bottom() < 0.1 * stage.height(), name


def test_the_comparison_has_half_of_the_first_screen(projector):
    projector.pick("arm")
    page = projector.page
    assert page.tabs.width() / page.splitter.width() == pytest.approx(0.5, abs=0.03)
    assert page.tabs.shown_figures()[0].plot.lens().area.height() >= 280
    assert page.stage_card.layers.height() == page.stage_card.more.height()


def too_small(page, preset):
    stage, plots = page.stage_card.stage, [figure.plot for figure in page.tabs.shown_figures()]
    if preset.filled in ("", "stage") and share_of(stage) < (0.8 if preset.filled else 0.4):
        yield f"the stage has {share_of(stage):.0%}"
    tall = [plot for plot in plots if plot.lens().area.height() >= 150]
    for plot in set(plots) - set(tall):
        left, top = plot.mapTo(page, plot.rect().topLeft()).toTuple()
        corners = [other.mapTo(page, other.rect().topLeft()) for other in tall]
        if not any(corner.x() == left and corner.y() < top for corner in corners):
            yield f"{plot.key} is {plot.lens().area.height():.0f} px high"


@pytest.mark.slow
@pytest.mark.parametrize("names", [built_in_names()[first::3] for first in range(3)], ids="-".join)
def test_every_step_of_every_lesson_is_large_enough(projector, caplog, names):
    present(projector)
    faults = [
        f"{name}, {preset.name}: {fault}"
        for name in names
        for preset in steps_of(projector, name)
        for fault in too_small(projector.page, preset)
    ]
    assert not faults, "\n".join(faults)
    assert all(record.levelno < logging.ERROR for record in caplog.records), caplog.text


def body_size(stage, t):
    """Its longer side in pixels, in the scene or in the inset, whichever shows it larger."""
    picture = stage.picture
    scenes = [(picture.scene, stage.lens())]
    scenes += [(picture.inset._picture, stage.box("inset").lens)] if picture.inset else []
    sizes = []
    for scene, lens in scenes:
        shapes = [it for it in scene.staging.shapes_at(t) if it.moves and it.style in scene.staging.body_styles]
        box = reduce(or_, [mark.bounds() for shape in shapes for mark in shape_marks(shape, lens)])
        sizes.append(max(box.width(), box.height()))
    return max(sizes)


@pytest.mark.parametrize("name", ["baton", "ball"])
@pytest.mark.one_in(2)
def test_the_moving_body_is_seen_from_the_back_row(projector, name):
    present(projector)
    for preset in steps_of(projector, name):
        stage, player = projector.page.stage_card.stage, projector.page.player
        if stage.isVisible():
            marks = [mark for own in stage.picture.moving(stage, player.moment).values() for mark in own]
            markers = [2 * mark.radius for mark in marks if isinstance(mark, Markers)]
            assert body_size(stage, player.t) >= 40, preset.name
            assert body_size(stage, player.t) > max(markers, default=0), preset.name
