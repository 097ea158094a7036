"""What is on show while the hand is still down."""

from pytest import approx
from waiting import wait_until

from odegui.ui.state.hands import write_field
from odegui.ui.state.pinning import pin_run


def drag_to(teacher, key, value):
    document = teacher.page.document
    document.set_dragging(True)
    write_field(document, teacher.page.form.rows[key].field, str(value))
    teacher.wait()


def test_an_axis_that_changes_its_unit_does_not_keep_its_numbers(open_window):
    teacher = open_window("arm")
    strip = teacher.page.tabs.current.curves.strip.plot
    for count, unit in (12, "mm"), (3, "m"):
        drag_to(teacher, "snapshots", count)
        wait_until(lambda unit=unit: strip.chart.y.unit == unit)  # In a drag the stage goes first.
        [gap] = strip.chart.curves
        assert 0.3 < gap.y.max() / strip.lens().y.high <= 1


def test_a_portrait_grows_only_on_the_side_that_the_run_goes_to(open_window):
    teacher = open_window("pendulum")
    view = teacher.open_view("phase")
    teacher.click(view.tools["equilibria"])
    teacher.type("b", "0.79")
    before = view.portrait.plot.lens().x
    drag_to(teacher, "theta'", 8)
    assert view.portrait.plot.lens().x.low == approx(before.low)
    assert view.portrait.plot.lens().x.high > teacher.run.curves["theta"].max() > before.high


def test_a_preview_is_pinned_as_its_exact_run_and_named_by_the_weight_that_differs(open_window):
    teacher = open_window("arm")
    document = teacher.page.document
    document.edit("", lambda setup: setup.with_push({"theta2": 0.5}, feedback=True))
    teacher.wait()
    drag_to(teacher, "effort_weight", 1)
    assert document.results.live.result.is_preview
    pin_run(document)
    drag_to(teacher, "effort_weight", 400)
    document.set_dragging(False)
    teacher.wait()
    [pin] = document.shown.pins
    assert pin.label == "weight on effort 1"
    assert pin.track.solver == document.setup.solver
