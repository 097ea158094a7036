import numpy as np
from PySide6.QtCore import QPoint, Qt
from pytest import approx
from scipy.io import loadmat

from odegui.lab.analyses.comparison import COMPARISON
from odegui.ui.stage.insets import Magnifier


def cells(table):
    model = table.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())] for row in range(model.rowCount())
    ]


def compared_labels(teacher):
    return [styled.label for styled, _ in teacher.page.stage_card.stage.picture.scene.ghosts.compared]


def test_the_models_part_under_an_offset_and_each_can_be_switched_off(open_window):
    teacher = open_window("arm")
    page, stage = teacher.open_view("linear").curves, teacher.page.stage_card.stage
    assert compared_labels(teacher) == ["LTV (continuous)"]
    teacher.tick(page.switches["discrete"])
    teacher.tick(page.switches["frozen"])
    assert compared_labels(teacher) == ["LTV (continuous)", "LTV (discrete, Tustin)", "LTI (frozen at the start)"]
    assert isinstance(stage.picture.inset, Magnifier)
    assert cells(page.table)[0] == ["LTV (continuous)", "0.0028 m", "never"]
    teacher.type("offset theta2", "0.3")
    assert cells(page.table)[0][1] == "0.085 m"
    assert stage.picture.inset is None
    times, gaps = teacher.page.document.results.answer(COMPARISON).errors["ltv"]
    passed = float(cells(page.table)[0][2].split()[2])
    assert np.interp(passed, times, gaps["the point"]) == approx(0.01, rel=0.02)
    teacher.tick(page.switches["frozen"])
    teacher.tick(page.switches["nonlinear"])
    assert compared_labels(teacher) == ["LTV (continuous)", "LTV (discrete, Tustin)"]
    assert not stage.picture.scene.shows_own_track
    assert [curve.colour for curve in page.curves.plot.chart.curves] == ["grey"] * 2 + ["red", "green"] * 2


def test_dragging_the_middle_of_a_link_sets_its_offset(open_window):
    teacher = open_window("arm")
    teacher.open_view("linear")
    middle = (teacher.handle_place("upper arm") + teacher.handle_place("forearm")) / 2
    teacher.drag(teacher.page.stage_card.stage, middle, middle + QPoint(0, 30))
    assert (list(teacher.page.document.setup.linear.offset), teacher.page.document.setup.values) == (["theta2"], {})


def test_the_switch_closes_the_loop(open_window):
    teacher = open_window("arm")
    teacher.open_view("linear")
    teacher.type("offset theta1'", "0.1")
    assert teacher.page.stage_card.stage.picture.scene.staging.track.curves["miss"][-1] > 0.1
    teacher.tick(teacher.page.form.rows["feedback"].box)
    assert teacher.page.stage_card.stage.picture.scene.staging.track.curves["miss"][-1] < 1e-5
    teacher.bot.keyClick(teacher.page.form.rows["effort_weight"].slider, Qt.Key.Key_End)
    assert teacher.page.document.setup.linear.effort_weight == 1000


def test_the_other_pages_and_the_mat_file(open_window, tmp_path, answers):
    teacher = open_window("arm")
    view = teacher.open_view("linear")
    teacher.click(view.buttons[1])
    assert view.orders.pushed.value == "theta2"
    assert [figure.plot.chart.log_x for figure in view.orders.figures] == [True] * 3
    teacher.click(view.buttons[2])
    teacher.click(teacher.page.transport.play)
    teacher.click(teacher.page.transport.rewind)
    assert view.matrices.matrices["B"].entries[2:] == [["3.08", "−4.14"], ["−4.14", "15.09"]]
    answers.path = tmp_path / "arm.mat"
    teacher.click(view.save)
    assert loadmat(tmp_path / "arm.mat", simplify_cells=True)["snapshots"]["B"].shape == (4, 2, 50)


def test_a_model_with_a_reset_says_how_far_it_is_linearised(open_window):
    teacher = open_window("ball")
    assert "first reset" in teacher.open_view("linear").note.text()
    assert teacher.page.player.clock.t_end == approx(40 / 9.8)


def test_way_points_are_dragged_added_and_removed_on_the_stage(open_window):
    teacher = open_window("arm")
    view, stage = teacher.open_view("path"), teacher.page.stage_card.stage
    teacher.choose(view.shape, "Line")

    def place(*point):
        return stage.lens().point(*point).toPoint()

    assert not teacher.window.open_models.current.has_unsaved_work
    teacher.drag(stage, place(0, 0.36), place(0.05, 0.45))
    assert teacher.window.open_models.current.has_unsaved_work
    assert [teacher.run.sample([2.5])[name][0] for name in "XY"] == approx([0.05, 0.45], abs=0.005)
    for count in (4, 3):
        teacher.bot.mouseDClick(stage, Qt.MouseButton.LeftButton, pos=place(-0.2, 0.38))
        teacher.wait()
        assert len(teacher.page.document.setup.route.points) == count

    teacher.drag(stage, place(0.05, 0.45), place(0.05, 0.64))
    assert "out of reach from t = " in view.message.text()
    status = teacher.page.stage_card.status
    assert status.height() >= status.heightForWidth(status.width())
    teacher.window.menus.undo.trigger()
    teacher.choose(view.elbow, "Bent left, θ₂ > 0")
    assert not view.message.isVisible()
    assert teacher.run.curves["theta2"].min() > 0


def test_a_path_is_loaded_from_a_table(open_window, tmp_path, answers):
    teacher = open_window("arm")
    view, path = teacher.open_view("path"), tmp_path / "path.csv"
    answers.path = path
    path.write_text("t;x;y\n0;0,3;0,2\n2;?;0,4\n")
    teacher.click(view.load)
    assert "row 3" in view.message.text()
    path.write_text("t;x;y\n0;0,3;0,2\n2;0,1;0,4\n")
    teacher.click(view.load)
    assert (teacher.run.t_end, teacher.run.curves["X"][-1]) == (2, approx(0.1))
