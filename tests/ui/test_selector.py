import tomllib

import pytest
from helpers import model_of
from PySide6.QtCore import Qt
from waiting import wait_until

from odegui.bundled import built_in_names, built_in_subject, resource
from odegui.ui.panels.selector import Selector
from odegui.ui.widgets.theme import LIGHT, look

SUBJECTS = [
    "Throws",
    "Oscillation",
    "Contact",
    "Rotation",
    "Cycles",
    "Chaos",
    "Control",
    "Circuits",
    "Chemistry",
    "Epidemics",
]
FIFTY = {f"m{number}": (f"Model {number}", SUBJECTS[number % len(SUBJECTS)]) for number in range(50)}


@pytest.fixture
def selector(qtbot):
    look.use(LIGHT, 13)
    qtbot.addWidget(column := Selector(FIFTY, lambda: None))
    column.resize(column.width(), 680)
    with qtbot.waitExposed(column):
        column.show()
    return column


def is_in_sight(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_with_fifty_models_the_demonstrations_and_every_subject_are_in_sight(selector):
    assert [key for key, button in selector.buttons.items() if is_in_sight(button)] == ["m0", "m1", "m2", "m3"]
    assert {group.title for group in selector.groups if is_in_sight(group.heading)} == {"Demos", *SUBJECTS}


def test_one_click_shows_a_whole_subject_and_folds_the_one_before(selector, qtbot):
    for group in selector.groups[1:]:
        qtbot.mouseClick(group.heading, Qt.MouseButton.LeftButton)
        own = [selector.buttons[key] for key in list(FIFTY)[4:] if FIFTY[key][1] == group.title]
        wait_until(lambda own=own: all(map(is_in_sight, own)))
        assert [each for each in selector.groups[1:] if each.is_open] == [group]
    qtbot.mouseClick(group.heading, Qt.MouseButton.LeftButton)
    assert not any(button.isVisible() for button in own)


def test_a_model_that_is_opened_in_another_way_comes_into_sight(selector):
    selector.show_current("m43")
    wait_until(lambda: is_in_sight(selector.buttons["m43"]))


def test_the_next_model_is_the_one_below(selector):
    assert [selector.neighbour(key, 1) for key in ("m3", "m4", "m44", "m43")] == ["m4", "m14", "m5", "m0"]


@pytest.mark.parametrize("name", built_in_names())
def test_the_subject_is_the_one_in_the_file(name):
    assert built_in_subject(name) == tomllib.loads(resource("models", f"{name}.toml").read_text("utf-8"))["subject"]


def test_a_model_of_ones_own_is_listed_under_its_subject(open_window):
    teacher = open_window(model_of("x' = -x; x(0) = 1", rest='title = "Decay"\nsubject = "Week 1"'))
    own = teacher.window.open_models.current
    teacher.pick("ball")
    teacher.select(teacher.window.workspace.selector.own_heading, "Week 1", "Decay")
    assert teacher.window.open_models.current is own
