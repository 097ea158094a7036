import numpy as np
import pytest
from helpers import model_of
from PySide6.QtWidgets import QApplication
from pytest import approx

from odegui.ui.stage.ruler import ruler_text


def still_stage(teacher):
    teacher.page.player.hold(True)
    teacher.page.player.seek(1.0)
    return teacher.page.stage_card.stage.grab().toImage()


def test_each_layer_changes_the_stage_and_the_opening_picture_is_calm(open_window):
    teacher = open_window("baton")
    switches = {key: each for key, each in teacher.page.stage_card.layers.switches.items() if each.isVisible()}
    assert [key for key, each in switches.items() if not each.isChecked()] == ["velocity", "forces", "energy", "grid"]
    for layer in (*switches, "path"):
        before = still_stage(teacher)
        teacher.switch(layer)
        assert still_stage(teacher) != before
    assert teacher.page.document.view.layers == ("velocity", "forces", "energy", "grid")


@pytest.mark.parametrize(
    "shape",
    [
        'kind = "wall", at = "0, 0", to = "1, 1"',
        'kind = "block", at = "0, 0", angle = "x", size = 0.5, height = 0.2',
        'kind = "arc", at = "0, 0", span = "0, 2 pi", size = 0.5',
        'kind = "curve", at = "s, s^2", over = "s", span = "-1, 1"',
        'kind = "polygon", at = "0, 0", points = "1, 0; 0, 1"',
        'kind = "region", over = "p, q", where = "p^2 + q^2 < 1"',
        'kind = "contour", over = "p, q", where = "p q = 0.2"',
        'kind = "disc", at = "x/10, 0", strobe = true',
    ],
)
@pytest.mark.one_in(4)
def test_scenery_is_drawn_with_its_layer_and_not_without(open_window, shape):
    scene = f'[[scenes]]\ninclude = ["-2, -2", "2, 2"]\nshapes = [{{ {shape}, colour = "red", layer = "forces" }}]'
    teacher = open_window(model_of("x' = 1; x(0) = 0", rest=scene))

    def red_pixels():
        image = still_stage(teacher)
        pixels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).astype(int)
        return np.count_nonzero(pixels[:, 2] - pixels[:, 0] > 30)

    assert red_pixels() == 0
    teacher.click(teacher.page.stage_card.layers.switches["forces"])
    assert red_pixels() > 50


def test_the_ruler_measures_between_its_dragged_ends(open_window):
    teacher = open_window("ball")
    stage = teacher.page.stage_card.stage
    teacher.select(teacher.page.stage_card.more, "Ruler")
    x, y, *end = stage.picture.ruler
    teacher.drag(stage, stage.lens().point(*end).toPoint(), stage.lens().point(x + 6, y + 8).toPoint())
    assert stage.picture.ruler == approx((x, y, x + 6, y + 8), abs=0.15)
    assert ruler_text((1, 1, 7, 9), "m") == "10 m,  53°"
    teacher.press("R")
    assert stage.picture.ruler is None


def test_folded_panels_give_the_stage_their_room_in_every_model(open_window):
    teacher = open_window("ball")
    before = teacher.page.stage_card.stage.width()
    teacher.press("F9")
    teacher.press("F10")
    assert teacher.page.stage_card.stage.width() > 1.2 * before
    teacher.window.show_model("orbit")
    teacher.wait()
    assert not (teacher.page.form.isVisible())
    assert not (teacher.window.workspace.selector.isVisible())


def test_a_push_and_a_closed_loop_hold_in_the_graphs(open_window):
    teacher = open_window("arm")
    document = teacher.page.document
    document.use_preset([preset.name for preset in document.now.presets].index("Close the loop"))
    teacher.open_view("graphs")
    first, last = teacher.run.sample([0, 5])["miss"]
    assert (first > 0.05, last < 1e-3) == (True, True)


def test_the_matrices_are_copied_as_matlab_reads_them(open_window):
    teacher = open_window("arm")
    view = teacher.open_view("linear")
    teacher.click(view.buttons[2])
    teacher.click(view.matrices.copy)
    names = [line.split(" = ")[0] for line in QApplication.clipboard().text().splitlines() if " = " in line]
    assert {"A", "B", "x0", "u0", "dx0"} <= set(names)
