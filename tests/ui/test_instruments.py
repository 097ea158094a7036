"""Zooming, measuring and exporting in graphs."""

import csv
import io
import math
from dataclasses import replace

import numpy as np
import pytest
from helpers import model_of
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent
from pytest import approx

from odegui.ui.drawing.chart_numbers import numbers_of
from odegui.ui.drawing.gauges import cursor_texts, pointer_texts
from odegui.ui.drawing.ranges_dialog import RangesDialog

SPRING = model_of(
    "x'' = -4 x; x(0) = 3; x'(0) = 0",
    rest='time_unit = "s"\n[quantities]\nx = { unit = "m" }\n"x\'" = { unit = "m/s" }',
)


def plots(teacher):
    return [figure.plot for figure in teacher.page.tabs.shown_figures()]


def ball_with_its_energy(open_window, step=None):
    teacher = open_window("ball")
    if step:
        teacher.choose(teacher.page.form.presets, step)
    document = teacher.page.document
    document.look(replace(document.view, graphs=(("y",), ("energy",))))
    teacher.wait()
    return teacher


def drawn(plot):
    """The last curve, as it is on screen."""
    return plot.picture.trace(plot.chart.curves[-1], plot.lens(), plot.player.moment)


def point_at(plot, at):
    none, plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QGuiApplication.sendEvent(
        plot.viewport(), QMouseEvent(QEvent.Type.MouseMove, QPointF(at), QPointF(at), none, none, plain)
    )


def readout(plot):
    return cursor_texts(plot.lens(), plot.chart, plot.picture.cursor_curve(), plot.picture.cursor_places)


def test_the_wheel_zooms_all_time_axes_about_the_pointer_and_a_double_click_fits(open_window):
    teacher = ball_with_its_energy(open_window)
    height, energy = plots(teacher)
    whole, at = height.lens(), height.lens().point(10, 10)
    teacher.wheel(height, at, 6)
    assert height.lens().x_at(at.x()) == approx(10)
    assert height.lens().scale == approx(1.4**6 * whole.scale)
    assert energy.lens().x == height.lens().x
    assert height.lens().y.high < 15
    assert teacher.open_view("events").functions[0].plot.lens().x == height.lens().x
    teacher.open_view("graphs")
    teacher.bot.mouseDClick(energy.viewport(), Qt.MouseButton.LeftButton)
    assert height.lens() == whole


def test_dragging_scrubs_but_with_shift_or_on_an_axis_it_pans(open_window):
    teacher = open_window("ball")
    teacher.press("Space")
    plot = plots(teacher)[0]
    teacher.wheel(plot, plot.lens().point(10, 10), 3)
    lens = plot.lens()
    teacher.drag(plot, lens.point(9, 12).toPoint(), lens.point(11, 12).toPoint())
    assert teacher.page.player.t == approx(11, abs=0.05)
    assert plot.lens() == lens
    below = QPoint(round(lens.across(11)), plot.height() - 5)
    teacher.drag(plot, below, below - QPoint(50, 0))
    assert plot.lens().across(11) == approx(lens.across(11) - 50)
    teacher.bot.mousePress(
        plot.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, QPoint(150, 30)
    )
    teacher.bot.mouseMove(plot.viewport(), QPoint(5000, 30))
    teacher.bot.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton)
    assert plot.lens().x.low == approx(0, abs=1e-9)
    assert teacher.page.player.t == approx(11, abs=0.05)


def test_the_keys_zoom_the_graph_that_has_the_focus_and_not_the_stage(open_window):
    teacher = open_window("ball")
    teacher.press("Space")
    teacher.page.player.seek(10)
    plot, stage = plots(teacher)[0], teacher.page.stage_card.stage
    before, staged = plot.lens(), stage.lens()
    plot.setFocus()
    teacher.press("+")
    assert plot.lens().scale == approx(1.4 * before.scale)
    assert plot.lens().across(10) == approx(before.across(10))
    teacher.press("Right")
    assert plot.lens().across(10) < before.across(10) - 20
    teacher.press("Shift+Up")
    assert plot.picture.settings.y is not None
    teacher.press("0")
    assert plot.lens() == before
    assert stage.lens() == staged


def test_ranges_are_typed_and_axes_made_logarithmic(open_window):
    teacher = open_window(model_of("x' = -x; x(0) = 1"))
    [plot] = plots(teacher)
    teacher.select(plot, "Logarithmic y axis")
    points = drawn(plot).points
    assert np.polyval(np.polyfit(*points.T, 1), points[:, 0]) == approx(points[:, 1], abs=0.01)
    teacher.select(plot, "Type the ranges…")
    dialog = plot.findChild(RangesDialog)
    for texts, says in (
        (("2", "1", "1e-3", "1"), "smaller to"),
        (("1", "pi", "0", "1"), "above 0"),
        (("1", "pi", "1e-3", "0,5"), ""),
    ):
        for field, text in zip([*dialog.fields[0], *dialog.fields[1]], texts, strict=True):
            field.selectAll()
            teacher.bot.keyClicks(field, text)
        dialog.apply.click()
        assert says in dialog.message.text()
    assert plot.lens().x.span == (1, math.pi)
    assert plot.lens().y.span == (1e-3, 0.5)


def test_the_ball_is_followed_into_its_pile_up(open_window):
    teacher = ball_with_its_energy(open_window, "Until it rests")
    plot, hops = plots(teacher)[0], teacher.run.event_times
    teacher.page.document.set_plot("time", x=(hops[100], hops[103]))
    lens, trace = plot.lens(), drawn(plot)
    assert lens.y.high == approx(400 / 19.6 * 0.81**101, rel=0.15)
    across = np.linspace(lens.area.left() + 1, lens.area.right() - 1, 300)
    times = np.array([lens.x_at(each) for each in across])
    true = lens.pixels(times, teacher.run.sample(times)["y"])[:, 1]
    assert np.abs(np.interp(across, *trace.points.T) - true).max() < 2


def test_the_pointer_gives_the_value_and_the_slope(open_window):
    teacher = open_window(SPRING)
    plot = plots(teacher)[0]
    at = plot.lens().point(1, 0).toPoint()
    point_at(plot, at)
    spot = plot.pointed_spot()
    assert spot.along == approx(plot.lens().x_at(at.x()))
    assert pointer_texts(plot.lens(), plot.chart, spot.curve, 1) == ["t = 1 s", "x = −1.248 m", "slope = −5.456 m/s"]
    speed = plots(teacher)[1]
    assert pointer_texts(speed.lens(), speed.chart, speed.chart.curves[0], 1)[2] == "slope = 4.994 m/s²"


def test_cursors_start_on_two_peaks_and_snap_to_zeros_and_troughs(open_window):
    teacher = open_window(SPRING)
    plot = plots(teacher)[0]
    teacher.select(plot, "Measure with two cursors")
    assert readout(plot) == ["Δt = 3.142 s", "f = 0.3183 Hz", "Δx = 0 m"]
    for start, near in ((2 * math.pi, 1.75 * math.pi), (math.pi, 1.5 * math.pi)):
        teacher.drag(plot, plot.lens().point(start, 1).toPoint(), plot.lens().point(near + 0.07, 1).toPoint())
    assert plot.picture.cursor_places == approx((1.5 * math.pi, 1.75 * math.pi), abs=1e-6)
    assert readout(plot) == ["Δt = 0.7854 s", "f = 1.273 Hz", "Δx = 3 m"]
    teacher.drag(plot, plot.lens().point(1.75 * math.pi, 1).toPoint(), plot.lens().point(6.7, 1).toPoint())
    assert plot.picture.cursor_places[1] == approx(6.7, abs=0.03)


def test_a_cursor_snaps_to_an_event_and_works_in_the_phase_plot(open_window):
    teacher = open_window("ball")
    plot = plots(teacher)[0]
    teacher.select(plot, "Measure with two cursors")
    first = plot.picture.cursor_places[0]
    teacher.drag(plot, plot.lens().point(first, 10).toPoint(), plot.lens().point(4.3, 10).toPoint())
    assert plot.picture.cursor_places[0] == teacher.run.events[0].t
    teacher = open_window(SPRING)
    portrait = teacher.open_view("phase").portrait.plot
    teacher.select(portrait, "Measure with two cursors")
    assert readout(portrait) == ["Δt = 3.142 s", "f = 0.3183 Hz", "Δx = 0 m", "Δx′ = 0 m/s"]


def test_a_double_click_in_the_phase_plot_fits_and_leaves_the_start_alone(open_window):
    teacher = open_window(SPRING)
    plot = teacher.open_view("phase").portrait.plot
    teacher.wheel(plot, plot.lens().point(1, 1), 2)
    teacher.click(plot)
    teacher.bot.mouseDClick(plot.viewport(), Qt.MouseButton.LeftButton)
    teacher.wait()
    assert not plot.is_zoomed
    assert teacher.run.bound.start == [3, 0]


def test_eulers_steps_are_all_drawn_and_dotted(open_window):
    teacher = open_window(model_of("y' = -y; y(0) = 1", rest='t_end = 1\n[solver]\nmethod = "Euler"\nstep = 0.1'))
    teacher.page.player.hold(True)
    teacher.page.player.rewind()
    [plot] = plots(teacher)
    teacher.select(plot, "Fill the window")
    [plot] = plots(teacher)
    spots = [(plot.lens().point(step / 10, 0.9**step) - QPointF(0.5, 0.5)).toPoint() for step in range(1, 10)]
    assert all(plot.grab().toImage().pixelColor(spot).saturation() > 150 for spot in spots)
    teacher.select(plot, "Solver steps")
    assert all(plot.grab().toImage().pixelColor(spot).lightness() < 60 for spot in spots)


@pytest.mark.parametrize("part", ["graph", "stage"])
def test_a_graph_or_the_stage_fills_the_window_until_escape(open_window, part):
    teacher = ball_with_its_energy(open_window)
    page = teacher.page
    teacher.select(plots(teacher)[1] if part == "graph" else page.stage_card.stage, "Fill the window")
    large = page.tabs.large.plot if part == "graph" else page.stage_card.stage
    assert large.width() > 0.95 * teacher.window.width()
    assert page.transport.isVisible()
    teacher.page.document.edit("e", lambda setup: setup.with_values({"e": 0.5}))
    teacher.wait()
    assert part == "stage" or large.chart.curves[0].y is teacher.run.curves["energy"]
    teacher.press("Esc")
    assert page.form.isVisible()
    assert len(plots(teacher)) == 2


def test_the_numbers_in_sight_are_copied_and_exported(open_window, answers, tmp_path):
    teacher = open_window(SPRING)
    plot = plots(teacher)[0]
    teacher.page.document.set_plot("time", x=(1, 1.001))
    teacher.select(plot, "Copy the numbers")
    header, *rows = csv.reader(io.StringIO(QGuiApplication.clipboard().text()), delimiter="\t")
    t, x = np.array(rows, dtype=float).T
    assert header == ["t (s)", "x (m)"]
    assert (t[0], t[-1]) == (1, 1.001)
    assert x == approx(3 * np.cos(2 * t), abs=1e-7)
    answers.path = tmp_path / "x.csv"
    teacher.select(plot, "Export the numbers…")
    assert list(csv.reader(io.StringIO(answers.path.read_text("utf-8-sig"))))[1:] == rows
    teacher.select(plot, "Copy the picture")
    assert QGuiApplication.clipboard().image().width() == 2 * plot.width()
    QGuiApplication.clipboard().clear()


def test_the_instruments_tell_nothing_of_a_hidden_future(open_window):
    teacher = open_window(SPRING)
    plot, player = plots(teacher)[0], teacher.page.player
    teacher.select(plot, "Measure with two cursors")
    teacher.press("H")
    player.seek(4)
    assert plot.picture.cursors(plot.picture.cursor_curve(), player.moment) == approx([math.pi])
    point_at(plot, plot.lens().point(9, 0))
    assert plot.pointed_spot().along <= 4
    teacher.select(plot, "Copy the numbers")
    assert 3.9 < float(QGuiApplication.clipboard().text().splitlines()[-1].split()[0]) <= 4
    QGuiApplication.clipboard().clear()


def test_the_beats_of_a_clock_are_ticks_and_each_event_can_be_unmarked(open_window):
    teacher = open_window(
        model_of("x' = 1; x(0) = 0", {"name": "tick", "every": 0.2}, {"when": "x = 3"}, rest="t_end = 8")
    )
    [plot], page = plots(teacher), teacher.page
    ticks, crossing = (plot.picture.mark_pixels(marks, plot.lens()) for marks in plot.chart.marks)
    assert len(ticks) == 40
    assert (ticks[:, 1] > plot.lens().down(0)).all()
    assert QPointF(*crossing[0]).y() == approx(plot.lens().down(3))
    teacher.unfold("events")
    teacher.tick(page.form.rows["stop tick"].mark)
    assert [len(marks.x) for marks in plot.chart.marks] == [1]
    stage = page.stage_card.stage
    for points in (
        page.transport.timeline.marker_pixels(),
        stage.picture.scene.marker_pixels(stage.lens(), page.player.moment),
    ):
        assert np.isfinite(points).all(axis=1).sum() == 1


def test_cursors_stay_on_their_peaks_when_a_value_changes(open_window):
    teacher = open_window("ball")
    plot = plots(teacher)[0]
    teacher.select(plot, "Measure with two cursors")
    teacher.type("e", "0.5")
    assert readout(plot) == ["Δt = 3.061 s", "f = 0.3267 Hz", "Δy = −15.31 m", "ratio = 0.25"]


def test_a_logarithmic_axis_gives_the_rate_and_pins_share_the_exported_times(open_window):
    teacher = open_window(model_of("x' = -k x; x(0) = 1; k = 0.4"))
    teacher.press("P")
    teacher.type("k", "2")
    [plot] = plots(teacher)
    teacher.select(plot, "Logarithmic y axis")
    assert [pointer_texts(plot.lens(), plot.chart, each, 3)[2] for each in plot.chart.curves] == [
        "rate = −0.4",
        "rate = −2",
    ]
    header, *rows = numbers_of(plot.picture, teacher.page.player.moment)
    assert header == ["t", "x", "x [k = 0.4]"]
    assert rows[100] == approx((1, math.exp(-2), math.exp(-0.4)))
    assert plot.chart.on_its_own().legend[-1].text == "x [k = 0.4]"
