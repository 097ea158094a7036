"""Controls that lie on the picture, and those that come and go in a presentation."""

import pytest
from helpers import model_of
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPalette
from PySide6.QtTest import QTest

STEPS = """presets = [
  { name = "Motion", caption = "It swings.", filled = "stage", sliders = ["k", "c", "x", "x'"] },
  { name = "Graph" },
]
[[scenes]]
backdrop = "space"
shapes = [{ kind = "disc", at = "x, 0" }]"""
SPRING = model_of("x'' = -k x - c x'; x(0) = 1; x'(0) = 0; k = 3; c = 0.1", rest=STEPS)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def lesson(open_window):
    teacher = open_window(SPRING)
    teacher.press("F5")
    teacher.press("PgDown")
    teacher.page.attention.linger.timeout.emit()
    return teacher


def tap(window):
    device, at = QTest.createTouchDevice(), QPoint(200, 300)
    QTest.touchEvent(window, device).press(0, at).commit()
    QTest.touchEvent(window, device).release(0, at).commit()


@pytest.mark.parametrize(
    "call",
    [lambda window: QTest.mouseMove(window, QPoint(210, 310)), tap, lambda it: QTest.keyClick(it, Qt.Key.Key_Tab)],
)
@pytest.mark.one_in(3)
def test_controls_come_and_go_and_the_picture_stays(lesson, call):
    page = lesson.page
    stage, passing = page.stage_card.stage, (page.stage_card.graph, page.forward, page.more)
    lens = stage.lens()
    assert not any(each.isVisible() for each in passing)
    call(lesson.window.windowHandle())
    lesson.wait()
    assert all(each.isVisible() for each in passing)
    assert stage.lens() == lens
    page.setFocus()
    page.attention.linger.timeout.emit()
    assert not any(each.isVisible() for each in passing)


def test_a_control_that_has_the_focus_stays(lesson):
    page = lesson.page
    page.attention.wake()
    page.stage_card.graph.setFocus()
    page.attention.linger.timeout.emit()
    assert page.stage_card.graph.isVisible()


def test_keys_work_while_their_controls_are_away(lesson):
    lesson.press("R")
    assert lesson.page.stage_card.stage.picture.ruler
    lesson.press("L")
    assert not lesson.page.player.clock.looping
    lesson.press("F")
    assert lesson.page.tabs.isVisible()


def test_a_finger_reaches_the_graph_the_sliders_and_every_step(lesson):
    page = lesson.page
    page.attention.linger.setInterval(60_000)
    page.attention.wake()
    lesson.click(page.stage_card.graph)
    assert page.tabs.isVisible()
    lesson.select(page.more, "Graph", "Equations")
    assert page.tabs.current.name == "equations"
    lesson.select(page.more, "Stage")
    assert not page.stage_card.isVisible()
    lesson.type(page.sliders.rows["k"], "5")
    assert page.steps.text() == "1/2*"
    lesson.click(page.forward)
    assert page.lesson.text() == "Graph"
    lesson.select(page.steps, "1  Motion")
    assert page.lesson.text() == "It swings."


def test_the_caption_takes_the_colours_of_the_backdrop_only_while_it_lies_on_it(lesson):
    def lightness():
        return lesson.page.lesson.palette().color(QPalette.ColorRole.WindowText).lightness()

    page = lesson.page
    assert page.stage_card.stage.picture.covered.top() >= page.heading.height()
    assert lightness() > 200
    lesson.press("PgDown")
    assert lightness() < 60


def test_four_sliders_and_the_transport_share_one_row(lesson):
    page = lesson.page
    lesson.window.setWindowState(Qt.WindowState.WindowNoState)
    lesson.window.resize(57 * page.font().pixelSize(), page.height())
    lesson.wait()
    height, rights = page.bar.height(), [row.geometry().right() for row in page.sliders.rows.values()]
    assert len(rights) == 4
    assert page.sliders.x() + max(rights) < page.transport.x()
    assert page.transport.width() >= page.transport.minimumSizeHint().width()
    lesson.press("PgDown")
    assert page.bar.height() == height


def test_the_mouse_reaches_the_stage_between_the_chips(open_window):
    card = open_window("baton").page.stage_card
    beside = QPoint(card.layers.geometry().right() + 20, card.layers.geometry().center().y())
    assert card.childAt(beside) is card.stage.viewport()
    assert card.stage.lens().clear.bottom() <= card.layers.y()


def test_a_remark_moves_nothing_and_a_warning_waits_for_the_end_of_a_drag(open_window):
    teacher = open_window(model_of("x' = k x^2; x(0) = 1; k = 0"))
    card, document = teacher.page.stage_card, teacher.page.document
    covered = card.stage.picture.covered
    teacher.press("H")
    assert card.status.isVisible()
    assert card.stage.picture.covered == covered
    teacher.press("H")
    document.set_dragging(True)
    document.edit("k", lambda setup: setup.with_values({"k": 1}))
    teacher.wait()
    assert card.status.isVisible()
    assert card.stage.picture.covered == covered
    document.set_dragging(False)
    teacher.wait()
    assert card.stage.picture.covered.bottom() > covered.bottom()
