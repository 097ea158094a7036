import math

import numpy as np
from helpers import model_of
from PySide6.QtCore import QPoint
from pytest import approx
from waiting import wait_until

from odegui.loading import from_text
from odegui.tools.phase.cloud import CLOUD
from odegui.tools.phase.options import PhaseOptions
from odegui.tools.phase.portrait import PORTRAIT
from odegui.ui.plot.marks import Label

RIVALS = "x' = x (3 - x - 2y); y' = y (2 - x - y); x(0) = 1; y(0) = 2"
BLUR = "x' = y; y' = -x - y/2; x(0) = 1; y(0) = 0"


def phase(open_window, model, *tools):
    teacher = open_window(model_of(model) if "=" in model else model)
    view = teacher.open_view("phase")
    for tool in tools:
        teacher.click(view.tools[tool])
    return teacher, view, view.portrait.plot


def click_at(teacher, plot, x, y):
    teacher.click(plot, plot.lens().point(x, y).toPoint())


def test_equilibria_are_marked_listed_and_can_be_made_the_start(open_window):
    teacher, view, plot = phase(open_window, RIVALS, "equilibria")
    marks = [(each.x, each.y, each.marker, each.words) for each in plot.chart.points]
    assert marks == [
        (0, 0, "hollow", "unstable node"),
        (0, approx(2), "circle", "stable node"),
        (approx(1), approx(1), "half", "saddle"),
        (approx(3), 0, "circle", "stable node"),
    ]
    assert view.table.model().index(2, 3).data() == "−2.41, 0.414"
    assert "Searched in −4 ≤ x ≤ 4" in view.progress_row.status.text()
    click_at(teacher, plot, 3, 0)
    assert list(teacher.run.end_state.values()) == approx([3, 0])
    teacher.press("Ctrl+Z")
    teacher.click(view.tools["equilibria"])
    assert (plot.chart.points, view.table.isVisible(), teacher.run.bound.start) == ((), False, [1, 2])


def test_zooming_out_searches_further(open_window):
    teacher, _, plot = phase(open_window, "x' = (x - 1)(20 - x); y' = -y; x(0) = 1; y(0) = 1", "equilibria")
    assert len(plot.chart.points) == 1
    teacher.wheel(plot, plot.lens().area.center().toPoint(), -10)
    assert [each.x for each in plot.chart.points] == approx([1, 20])


def test_the_portrait_follows_a_slider_and_is_in_the_order_of_the_axes(open_window):
    teacher, view, plot = phase(open_window, "x' = a - x; y' = x^2 - y; x(0) = 1; y(0) = 1; a = 1", "nullclines")
    slider = teacher.page.form.rows["a"].slider
    teacher.drag(slider, slider.rect().center(), slider.rect().center() + QPoint(40, 0))
    a = teacher.run.bound.parameters["a"]
    teacher.choose(view.across, "y")
    teacher.choose(view.up, "x")
    of_y, of_x = plot.chart.curves[:2]
    assert a > 1.1
    assert (of_y.x, of_x.y) == (approx(of_y.y**2, abs=1e-3), approx(a))


def test_a_pole_is_no_nullcline(open_window):
    _, _, plot = phase(open_window, "x' = (y - 1)/(x - 0.5); y' = -y; x(0) = 1; y(0) = 1.5", "nullclines")
    heights = plot.chart.curves[0].y
    assert heights[np.isfinite(heights)] == approx(1, abs=0.1)


def test_a_separatrix_keeps_the_energy_of_its_saddle_and_runs_the_right_way(open_window):
    _, _, plot = phase(open_window, "x'' = x - x^3; x(0) = 1.2; x'(0) = 0", "equilibria", "separatrices")
    lines = [each for each in plot.chart.curves if each.has_arrow]
    assert len(lines) == 4
    for line in lines:
        assert line.y**2 - line.x**2 + line.x**4 / 2 == approx(0, abs=1e-5)
        assert (np.abs(line.x).max(), np.sign(np.diff(line.x)) @ line.y[1:] > 0) == (approx(2**0.5, abs=1e-3), True)


def test_orbits_are_added_and_removed_by_clicks_and_saved(open_window):
    teacher, view, plot = phase(open_window, "x'' = -x; x(0) = 1; x'(0) = 0", "more_orbits")
    click_at(teacher, plot, 0.5, 0)
    click_at(teacher, plot, 0, -0.8)
    document = teacher.page.document
    radii = [np.hypot(each.x, each.y) for each in plot.chart.curves]
    assert radii == [approx(0.5, abs=0.02), approx(0.8, abs=0.02), approx(1)]
    saved = document.now.as_table()["choices"]["phase"]["orbits"]
    again = from_text(
        f'equations = """{document.model.file.equations}"""\n[current.choices.phase]\norbits = {list(saved)}'
    )
    assert again.file.current.choices["phase"]["orbits"] == saved
    click_at(teacher, plot, 0.5, 0)
    assert list(document.results.answer(PORTRAIT).orbits) == [saved[1]]
    teacher.click(view.clear_orbits)
    assert (len(plot.chart.curves), teacher.run.bound.start) == (1, [1, 0])


def test_equations_that_depend_on_time_say_so(open_window):
    teacher, view, _ = phase(open_window, "driven")
    teacher.page.document.choose(PhaseOptions, equilibria=True)
    teacher.wait()
    assert "depend on the time" in view.progress_row.status.text()
    assert teacher.page.document.complaint is None


def test_three_states_are_projected_and_turned_by_dragging(open_window):
    teacher, view, plot = phase(open_window, "lorenz", "equilibria")
    assert [each.x for each in plot.chart.points] == approx([-(72**0.5), 0, 72**0.5])
    teacher.click(view.tools["solid"])
    before, setup, middle = plot.chart.curves[-1], teacher.page.document.setup, plot.rect().center()
    teacher.drag(plot, middle + QPoint(100, 100), middle + QPoint(160, 100))
    assert np.abs(plot.chart.curves[-1].x - before.x).max() > 0.1
    assert teacher.page.document.setup == setup
    teacher.press("Ctrl+Z")
    assert plot.chart.curves[-1].x == approx(before.x)


def test_the_lagrange_points_are_drawn_in_both_frames(open_window):
    teacher = open_window("orbit")
    card = teacher.page.stage_card
    assert card.stage.picture.scene.rests_at(0) == []
    teacher.switch("equilibria")
    [(style, (x, y))] = card.stage.picture.scene.rests_at(0)
    assert (x[style.names.index("L₁")], y[style.names.index("L₄")]) == approx((0.83702354, 3**0.5 / 2))
    teacher.click(card.scene_buttons[1])
    assert card.stage.picture.scene.rests_at(math.pi)[0][1] == approx(-np.array([x, y]), abs=1e-9)


def share_of_the_ellipse(swarm, frame):
    """How far out each member lies, where 1 is on the ellipse."""
    return np.linalg.norm(np.linalg.solve(swarm.half_axes[frame], swarm.offsets[:, :, frame].T), axis=0)


def test_a_linear_model_s_cloud_fills_its_ellipse_for_ever(open_window):
    teacher, _, plot = phase(open_window, BLUR, "cloud", "ellipse")
    teacher.type("cloud count", "200")
    swarm = plot.chart.swarm
    assert (len(swarm.shares), len(teacher.page.stage_card.stage.picture.swarm.shares)) == (200, 200)
    assert share_of_the_ellipse(swarm, -1) == approx(share_of_the_ellipse(swarm, 0), abs=1e-4)
    assert 0.98 < share_of_the_ellipse(swarm, 0).max() <= 1


def test_a_pendulum_s_cloud_leaves_its_ellipse(open_window):
    teacher, view, plot = phase(open_window, "pendulum")
    teacher.page.document.edit("", lambda setup: setup.with_values({"theta": 2}))
    teacher.page.document.choose(PhaseOptions, count=50)
    for tool in ("cloud", "ellipse"):
        teacher.click(view.tools[tool])
    swarm = plot.chart.swarm
    assert share_of_the_ellipse(swarm, 5).max() < 1.05
    assert share_of_the_ellipse(swarm, len(swarm.times) // 2).max() > 2
    assert "2 to 2000" in teacher.type("cloud count", "2001").message.text()
    teacher.click(view.tools["cloud"])
    assert (plot.chart.swarm, teacher.page.stage_card.stage.picture.swarm) == (None, None)


def test_a_cloud_arrives_in_parts_and_can_be_cancelled(open_window, small_batches):
    teacher, view, _ = phase(open_window, "double")
    results = teacher.page.document.results
    teacher.click(view.tools["cloud"], wait=False)
    wait_until(lambda: results.answer(CLOUD) is not None)
    teacher.click(view.progress_row.cancel)
    assert 0 < results.answer(CLOUD).done < 1000
    assert view.progress_row.go_on.isVisible()


def test_predict_hides_the_portrait(open_window):
    teacher, view, plot = phase(open_window, RIVALS, "equilibria")
    teacher.press("H")
    assert (plot.picture.points(teacher.page.player.moment), view.table.isVisible()) == ([], False)


def test_predict_hides_the_eigenvalues_in_a_presentation(open_window):
    teacher, _, _ = phase(open_window, RIVALS, "equilibria")
    teacher.press("F5")

    def shows_them():
        return any(entry.text.startswith("λ") for entry in teacher.page.tabs.current.portrait.legend.entries)

    assert shows_them()
    teacher.press("H")
    assert not shows_them()
    teacher.press("H")
    assert shows_them()


def test_two_nullclines_that_cross_meet_within_the_width_of_their_line(open_window):
    _, _, plot = phase(open_window, "x' = x (1 - x - y); y' = y (x - 0.5); x(0) = 0.3; y(0) = 0.4", "nullclines")
    for line, crossing in zip(plot.chart.curves, [(0, 1), (0.5, 0)], strict=False):
        gaps = plot.lens().pixels(line.x, line.y) - plot.lens().point(*crossing).toTuple()
        assert np.nanmin(np.hypot(*gaps.T)) < 1.5


def test_one_state_has_its_rate_against_it(open_window):
    teacher, _, plot = phase(open_window, "x' = x (1 - x); x(0) = 0.4", "equilibria", "cloud")
    [rate] = plot.chart.measurable
    assert rate.y == approx(rate.x * (1 - rate.x))
    assert [(each.x, each.y, each.marker) for each in plot.chart.points] == [(0, 0, "hollow"), (approx(1), 0, "circle")]
    click_at(teacher, plot, 0.7, 0.1)
    assert teacher.run.bound.start == [approx(0.7, abs=0.01)]


def test_close_equilibria_are_listed_with_digits_that_tell_them_apart(open_window):
    _, view, _ = phase(open_window, "x' = (x - 300.001)(300.002 - x); x(0) = 301", "equilibria")
    assert [view.table.model().index(row, 0).data() for row in (0, 1)] == ["300.001", "300.002"]


def test_a_thermostat_opens_on_its_rate_and_rests_at_the_heat_that_holds_it(open_window):
    model = "T' = heat - (T - 5)/10; heat = if(T < 20, 3, 0); T(0) = 10"
    teacher, _, plot = phase(open_window, model, "equilibria")
    assert [(each.x, each.y) for each in plot.chart.points] == [approx((20, 0))]
    teacher.page.document.choose(PhaseOptions, up="heat")
    teacher.wait()
    assert [(each.x, each.y) for each in plot.chart.points] == [approx((20, 1.5))]


def test_each_of_three_close_equilibria_has_its_name_nearest_to_it(open_window):
    teacher = open_window("hoop")
    teacher.page.go_to_step(0)
    teacher.type("Omega", "4.47")
    plot = teacher.page.tabs.current.portrait.plot
    [marks] = plot.picture.still(plot, teacher.page.player.moment).values()
    for label in (each for each in marks if isinstance(each, Label)):
        middle = label.box.center()
        nearest = min(plot.chart.points, key=lambda it: (plot.lens().point(it.x, it.y) - middle).manhattanLength())
        assert nearest.words == label.text
    assert sum(isinstance(each, Label) for each in marks) == 3
