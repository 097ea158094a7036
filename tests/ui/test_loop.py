import numpy as np
import pytest
from helpers import model_of
from pytest import approx

from odegui import lti
from odegui.tools.plant.trial import TRIAL

LOOP = model_of("y = 1/(s (s + 2)) u; u = K (s + z)/(s + 6) (r - y); K = 6; z = 3", rest='inputs.r = "step(t)"')


def drag_point(teacher, plot, marker, near, to):
    points = [each for each in plot.chart.points if each.marker == marker and each.on_drag]
    point = min(points, key=lambda each: abs(complex(each.x, each.y) - near))
    teacher.drag(plot, plot.lens().point(point.x, point.y).toPoint(), plot.lens().point(to.real, to.imag).toPoint())


def test_dragging_a_pole_sets_the_gain_and_dragging_a_zero_sets_its_parameter(open_window):
    teacher = open_window(LOOP)
    view, document = teacher.open_view("loop"), teacher.page.document
    assert view.verdict.text().startswith("Stable at any gain")
    wanted = max(np.roots([1, 8, 12 + 10, 30]), key=np.imag)
    drag_point(teacher, view.diagram.plot, "square", 5j, wanted)
    assert document.setup.values["K"] == approx(10, rel=0.05)
    drag_point(teacher, view.diagram.plot, "ring", -3, -4 + 0j)
    assert document.setup.values["z"] == approx(4, rel=0.03)
    assert len(view.step.plot.chart.measurable) == 2
    teacher.press("Ctrl+Z")
    assert list(document.setup.values) == ["K"]


@pytest.mark.slow
def test_a_dead_time_has_all_three_diagrams_and_a_sampled_loop_its_z_plane(open_window):
    teacher = open_window("shower")
    view = teacher.open_view("loop")
    for button, key in zip(view.buttons, ("locus", "bode", "nyquist"), strict=True):
        teacher.click(button)
        assert view.diagram.plot.key.startswith(f"loop {key}")
        assert view.verdict.text() == "Stable: gain margin ×1.71, phase margin 34.6°."
    teacher.pick("pid")
    teacher.page.document.edit("sampled", lambda setup: setup.with_values({"sampled": 1, "Ts": 0.5}))
    view = teacher.open_view("loop")
    assert view.diagram.plot.key == "loop z-plane"
    assert view.verdict.text().startswith("Unstable")


@pytest.mark.slow
def test_placed_poles_are_tried_on_the_stage_written_into_a_copy_and_undone(open_window):
    teacher = open_window("cartpole")
    document = teacher.page.document
    document.use_preset([each.name for each in document.now.presets].index("Only the cart is seen"), as_lesson=True)
    view = teacher.open_view("plant")
    drag_point(teacher, view.plane.plot, "square", -1.5 + 1j, -2 + 1.5j)
    wanted = [*view.options.wanted_poles, *view.options.observer_poles]
    assert max(wanted, key=np.imag) == approx(-2 + 1.5j, abs=0.1)
    picture = teacher.page.stage_card.stage.picture
    assert picture.scene.staging.track is document.results.answer(TRIAL).run
    assert [style.label for style, _ in picture.scene.ghosts.compared] == ["estimate"]
    teacher.click(view.write)
    copy = teacher.page.document
    assert "feedback = -(K1 x_hat" in teacher.window.workspace.editor.box.toPlainText()
    poles = lti(copy.model, {"on": 0, "P": 0, "theta": 0}, input="shove", output="x").poles
    assert np.poly(poles) == approx(np.poly(wanted), rel=1e-4)
    teacher.window.menus.undo.trigger()
    teacher.wait()
    assert "feedback" not in copy.model.quantities


def test_a_new_plant_in_a_loop_opens_on_its_locus(open_window):
    teacher = open_window(None)
    teacher.click(teacher.window.workspace.selector.new)
    teacher.click(teacher.window.workspace.waiting.buttons["loop"])
    assert teacher.page.tabs.current.verdict.text().startswith("Stable: gain margin ×5,")
