import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QToolButton
from pytest import approx
from scipy.io import loadmat

from odegui.tools.linear.comparison import COMPARISON


def cells(table):
    model = table.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())] for row in range(model.rowCount())
    ]


def compared_labels(teacher):
    return [styled.label for styled, _ in teacher.page.stage_card.stage.picture.scene.ghosts.compared]


def test_the_comparison_opens_with_one_sentence_one_legend_and_four_fields(open_window):
    teacher = open_window("arm")
    page = teacher.page.tabs.current.curves
    assert page.sentence.text() == "Started on the path, the two tips stay within 2.8\xa0mm."
    assert page.sentence.colour == "green"
    assert teacher.page.tabs.shown_figures() == [page.curves, page.strip]
    assert [entry.text for entry in page.curves.legend.entries] == ["Nonlinear", "LTV"]
    assert not page.strip.legend.entries
    assert not page.strip.plot.picture.log_y
    looks = [(curve.colour, curve.dash) for curve in page.curves.plot.chart.curves]
    assert looks == [("line", "solid")] * 2 + [("blue", "solid"), ("orange", "solid")] + [("ink", "dash")] * 2
    in_sight = [key for key, row in teacher.page.form.rows.items() if row.isVisible()]
    assert in_sight == ["offset theta2", "offset theta1'", "feedback", "snapshots"]


@pytest.mark.parametrize("added", [(), ("discrete",), ("discrete", "frozen")])
def test_the_figure_keeps_its_height(open_window, added):
    teacher = open_window("arm")
    page = teacher.page.tabs.current.curves
    for key in added:
        teacher.click(page.switches[key])
    assert teacher.window.height() <= 768
    assert page.curves.plot.lens().area.height() >= 280
    assert ("Tustin" in page.sentence.text()) == bool(added)


def test_the_models_part_under_an_offset_and_each_can_be_switched_off(open_window):
    teacher = open_window("arm")
    page, stage = teacher.open_view("linear").curves, teacher.page.stage_card.stage
    teacher.type("offset theta2", "0.3")
    assert page.sentence.text() == "Started 0.3\xa0rad off, the two tips part by 85\xa0mm."
    assert page.sentence.colour == "red"
    assert page.strip.plot.chart.curves[0].y.max() == approx(85, abs=0.5)
    teacher.click(page.switches["discrete"])
    teacher.click(page.switches["frozen"])
    assert compared_labels(teacher) == ["LTV", "Tustin", "Frozen"]
    teacher.click(page.switches["frozen"])
    unfold_the_rest(teacher)
    teacher.tick(teacher.page.form.rows["show nonlinear"].box)
    assert not stage.picture.scene.shows_own_track
    assert [curve.colour for curve in page.curves.plot.chart.curves] == ["line"] * 2 + ["green", "ink"] * 2


def unfold_the_rest(teacher):
    [heading] = [it for it in teacher.page.form.findChildren(QToolButton) if it.text() == "More of the LTV model"]
    teacher.click(heading)


def test_predict_asks_until_the_run_has_been_played(open_window):
    teacher = open_window("arm")
    sentence = teacher.page.tabs.current.curves.sentence
    teacher.click(teacher.page.predict)
    assert sentence.text() == "Started on the path, will the models agree?"
    assert sentence.colour == "muted"
    teacher.click(teacher.page.predict)
    assert "2.8" in sentence.text()


def test_the_snapshots_are_dots_when_asked_for(open_window):
    teacher = open_window("arm")
    document = teacher.page.document
    document.look(document.view.with_layer_switched("snapshots"))
    teacher.wait()
    dots = [curve for curve in teacher.page.tabs.current.curves.curves.plot.chart.curves if curve.dash == "points"]
    assert [len(curve.x) for curve in dots] == [50, 50]


def test_the_errors_in_detail_are_one_click_away(open_window):
    teacher = open_window("arm")
    view = teacher.open_view("linear")
    teacher.click(view.buttons[3])
    assert view.errors.errors.plot.picture.log_y
    assert cells(view.errors.table) == [["LTV", "0.0028 m", "never"]]
    teacher.type("offset theta2", "0.3")
    [(_, largest, passed)] = cells(view.errors.table)
    times, gaps = teacher.page.document.results.answer(COMPARISON).gap("ltv", "the point")
    assert largest == "0.085 m"
    assert np.interp(float(passed.split()[2]), times, gaps) == approx(0.01, rel=0.02)


def test_the_form_unfolds_what_is_set_and_gives_the_parameters_back(open_window):
    teacher = open_window("arm")
    form = teacher.page.form
    teacher.page.document.edit("", lambda setup: setup.with_push({"theta1": 0.1}))
    teacher.wait()
    assert form.rows["offset theta1"].isVisible()
    assert not form.rows["m1"].isVisible()
    teacher.open_view("graphs")
    assert form.rows["m1"].isVisible()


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
        teacher.bot.mouseDClick(stage.viewport(), Qt.MouseButton.LeftButton, pos=place(-0.2, 0.38))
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
