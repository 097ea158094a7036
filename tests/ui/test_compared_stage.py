"""On the stage, the nonlinear body keeps its colours, and the linear ones are outlines over it."""

from odegui.ui.plot.marks import Label, Line, Stroke
from odegui.ui.stage.insets import Magnifier
from odegui.ui.widgets.theme import look


def moving_marks(teacher, t):
    stage = teacher.page.stage_card.stage
    return list(stage.picture.scene.moving(stage.lens(), t, t))


def words(teacher, t):
    return {mark.text for mark in moving_marks(teacher, t) if isinstance(mark, Label)}


def test_the_links_keep_their_colours_under_the_dashed_ltv_model(open_window):
    teacher = open_window("arm")
    marks = moving_marks(teacher, 4)
    links = [n for n, it in enumerate(marks) if isinstance(it, Line) and it.pen.color() == look.colour("orange")]
    dashes = [n for n, it in enumerate(marks) if isinstance(it, Stroke) and it.dash == "dash"]
    assert links
    assert marks[dashes[-1]].colour == look.colour("ink")
    assert dashes[-1] > links[-1]
    assert not teacher.page.stage_card.stage.picture.legend


def test_the_tips_are_named_once_they_part(open_window):
    teacher = open_window("arm")
    teacher.type("offset theta2", "0.3")
    assert not {"LTV", "Nonlinear"} & words(teacher, 1)
    assert {"LTV", "Nonlinear"} <= words(teacher, 4.6)
    teacher.type("offset theta2", "0")
    assert {"Solid: nonlinear", "Dashed on it: LTV"} <= words(teacher, 4.6)


def test_the_magnifier_waits_to_be_asked_for(open_window):
    teacher = open_window("arm")
    stage, document = teacher.page.stage_card.stage, teacher.page.document
    assert stage.picture.inset is None
    document.look(document.view.with_layer_switched("magnifier"))
    teacher.wait()
    assert isinstance(stage.picture.inset, Magnifier)
    teacher.type("offset theta2", "0.3")
    assert stage.picture.inset is None
