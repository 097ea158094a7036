"""The stage and the graphs are pyqtgraph's views, and what they show is where the mathematics puts it."""

import re
from pathlib import Path

import numpy as np
import pyqtgraph as pg
import pytest
from helpers import model_of
from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAccessible, QImage, QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from pytest import approx

import odegui
from odegui.model.format.schema import PlotTable
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.drawing.chart import Chart, Curve, NamedPoint
from odegui.ui.drawing.chart_picture import ChartPicture
from odegui.ui.drawing.picture import Easel
from odegui.ui.drawing.raster import Raster
from odegui.ui.drawing.run_charts import graph_chart
from odegui.ui.export.pictures import svg
from odegui.ui.plot.items import Figures
from odegui.ui.plot.lens import Scale
from odegui.ui.stage.scales import scale_marks
from odegui.ui.stage.stage_picture import StagePicture
from odegui.ui.widgets.theme import look
from odegui.viewing.shown import Moment, Shown

SPRING = model_of("x'' = -x; x(0) = 1; x'(0) = 0", rest="t_end = 10")


def items_in(view, kind):
    return [item for item in view.scene().items() if isinstance(item, kind) and item.isVisible()]


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., 2::-1].astype(int)


def ink_of(image, colour):
    """The x and y of the middle of each dot that has the colour."""
    rows, columns = np.nonzero(np.abs(pixels_of(image) - look.colour(colour).getRgb()[:3]).max(axis=2) < 30)
    return np.array([columns, rows]) + 0.5


def paused_graph(open_window):
    teacher = open_window(SPRING)
    teacher.page.player.toggle()
    return teacher, teacher.open_view("graphs").figures[0].plot


@pytest.mark.parametrize("name", ["baton", "ball", "orbit", "arm"])
def test_a_demonstration_moves_as_items_in_pyqtgraph_views(open_window, name):
    teacher = open_window(name)
    player, stage, graphs = teacher.page.player, teacher.page.stage_card.stage, teacher.page.tabs.shown_figures()
    player.clock.speed = 0
    assert graphs
    for view in (stage, *(figure.plot for figure in graphs)):
        assert isinstance(view, pg.GraphicsView)
        assert isinstance(view.main, pg.ViewBox)
    assert stage.main.getState()["aspectLocked"] == 1
    for t in (0.7, 1.9):
        player.seek(t)
        teacher.wait()
        body = [shape for shape in stage.picture.scene.staging.shapes_at(t) if shape.moves][-1]
        bodies = [item for item in items_in(stage, Figures) if item in stage.main.moving.items]
        assert any(item.mapRectToView(item.boundingRect()).contains(body.x, body.y) for item in bodies)
        for figure in graphs:
            assert items_in(figure.plot, pg.PlotCurveItem)
            [present] = [line for line in figure.plot.main.moving.items if isinstance(line, pg.InfiniteLine)]
            assert present.value() == approx(t)


def test_the_items_hold_the_runs_own_numbers(open_window):
    teacher, plot = paused_graph(open_window)
    teacher.page.player.seek(2)
    teacher.wait()
    [curve], [dot] = items_in(plot, pg.PlotCurveItem), items_in(plot, pg.ScatterPlotItem)
    t, x = curve.getData()
    assert plot.main.viewRange()[0] == [0, 10]
    assert x == approx(np.cos(t), abs=1e-6)
    assert np.ravel(dot.getData()) == approx([2, np.cos(2)], abs=1e-3)
    plot.show_cursors(True)
    teacher.wait()
    uprights = [
        line.value() for line in plot.main.still.items if isinstance(line, pg.InfiniteLine) and line.angle == 90
    ]
    assert uprights == approx(plot.picture.cursor_places)


def test_a_logarithmic_axis_is_the_librarys(open_window):
    teacher, plot = paused_graph(open_window)
    teacher.page.document.set_plot(plot.key, log_y=True, y=(0.001, 10))
    teacher.wait()
    assert plot.main.viewRange()[1] == approx([-3, 1])
    assert [axis.orientation for axis in items_in(plot, pg.AxisItem) if axis.logMode] == ["left"]


def test_an_axis_that_is_or_was_logarithmic_keeps_any_range(open_window):
    teacher = open_window(model_of("x' = 500; x(0) = 1", rest="t_end = 8"))
    document, plot = teacher.page.document, teacher.open_view("graphs").figures[0].plot
    whole = plot.lens().y
    document.set_plot(plot.key, log_y=True)
    teacher.wheel(plot, plot.lens().point(4, 470), 60, Qt.KeyboardModifier.ShiftModifier)
    assert plot.lens().y.span == approx((470, 470), rel=1e-6)
    document.set_plot(plot.key, log_y=False, y=None)
    assert plot.lens().y == whole


def test_a_map_is_an_image_with_a_colour_bar_that_predict_hides(open_window):
    teacher = open_window("pendulum")
    teacher.page.document.choose(SweepOptions, map_size=4)
    view = teacher.open_view("sweep")
    teacher.click(view.buttons[2])
    plot = view.map.figure.plot
    assert len(items_in(plot, pg.ImageItem)) == 1
    assert len(items_in(plot, pg.ColorBarItem)) == 1
    teacher.page.player.hide_future(True)
    teacher.wait()
    assert not items_in(plot, (pg.ImageItem, pg.ColorBarItem))


def test_scenes_side_by_side_are_linked(open_window):
    teacher = open_window("orbit")
    document, stage = teacher.page.document, teacher.page.stage_card.stage
    teacher.open_view("accuracy")
    document.choose(AccuracyOptions, compare_with=("RK45",))
    document.look(document.view.with_layer_switched("side by side"))
    teacher.wait()
    teacher.wheel(stage, stage.lens().area.center(), 3)
    beside = stage.box("panel 0")
    assert beside.linkedView(pg.ViewBox.XAxis) is stage.main
    assert np.ravel(beside.viewRange()) == approx(np.ravel(stage.main.viewRange()))


@pytest.fixture(scope="module")
def easel(qapp):
    """It goes from one chart to the next, as a graph in the window does."""
    made = Easel(ChartPicture(Chart(), PlotTable()))
    made.resize(QSize(700, 400))
    return made


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.one_in(4)
def test_a_line_and_a_marker_are_inked_in_their_places_at_any_scale(easel, seed):
    """Ranges lie anywhere from 1e-30 to 1e30, and are as short as a hundred-billionth of their ends."""
    random, sharpness = np.random.default_rng(seed), 1 + seed % 2
    scales = []
    for is_log in random.random(2) < 0.3:
        start = 10 ** random.uniform(-30, 30) * (1 if is_log else random.choice([-1, 1]))
        scales.append(Scale.of((start, start + abs(start) * 10 ** random.uniform(-11, 3)), bool(is_log)))
    x, y = scales
    shares = np.linspace(-0.5, 1.5, 60)
    curve = Curve(*np.array([(x.value(share), y.value(0.2 + 0.5 * share)) for share in shares]).T, "blue")
    point = NamedPoint(x.value(0.25), y.value(0.8), "square", "red")
    chart = Chart("test", [curve], points=[point], x_range=x.span, y_range=y.span, log_x=x.is_log, log_y=y.is_log)
    easel.picture = ChartPicture(chart, PlotTable())
    easel.draw(Moment(0))
    image = QImage(easel.size() * sharpness, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(sharpness)
    easel.viewport().render(image)
    area = easel.lens().area
    across, down = ink_of(image, "blue") / sharpness
    expected = area.bottom() - area.height() * (0.2 + 0.5 * (across - area.left()) / area.width())
    assert np.abs(down - expected).max() < 2
    assert np.ptp(across) == approx(area.width(), abs=4)
    middle = area.left() + 0.25 * area.width(), area.bottom() - 0.8 * area.height()
    assert ink_of(image, "red").mean(axis=1) / sharpness == approx(middle, abs=1)


@pytest.mark.parametrize("span", [(0.31, 1), (1, 0.31), (-3, 0.9), (0.52, 7)])
def test_two_dashed_branches_in_one_place_stay_dashed(easel, span):
    def inked(*spans):
        curves = [Curve(np.linspace(*each, 30), np.full(30, 0.5), "red", "dash", role="guide") for each in spans]
        easel.picture = ChartPicture(Chart("test", curves, x_range=(0, 1), y_range=(0, 1)), PlotTable())
        easel.draw(Moment(0))
        image = QImage(easel.size(), QImage.Format.Format_RGB32)
        easel.viewport().render(image)
        return len(set(ink_of(image, "red")[0]))

    assert inked((0, 1), span) < 1.1 * inked((0, 1))


def test_on_a_sharper_screen_the_still_layer_is_painted_anew(open_window):
    _, plot = paused_graph(open_window)

    def seen_at(sharpness):
        image = QImage(plot.size() * sharpness, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(sharpness)
        plot.viewport().render(image)
        return image

    coarse, fine = seen_at(1), seen_at(2)
    plot.redraw()
    assert fine == seen_at(2)
    assert ink_of(fine, "blue").shape[1] > 4 * ink_of(coarse, "blue").shape[1]


def test_playback_leaves_nothing_stale_on_the_screen(open_window):
    teacher = open_window("baton")
    player = teacher.page.player
    player.clock.speed = 0

    def on_screen():
        teacher.bot.wait(5)
        return pixels_of(teacher.window.screen().grabWindow(teacher.window.winId()).toImage())

    for t in np.linspace(0, 2.6, 30).tolist():
        player.seek(t)
        teacher.bot.wait(1)
    played = on_screen()
    for canvas in teacher.window.findChildren(Easel):
        canvas.viewport().update()
    assert np.abs(played - on_screen()).max() <= 2


def test_a_path_is_drawn_as_it_happens_and_whole_while_paused(open_window):
    teacher = open_window("baton")
    player, stage = teacher.page.player, teacher.page.stage_card.stage
    player.clock.speed = 0
    player.seek(1)

    def reach():
        teacher.wait()
        return max(np.nanmax(item.getData()[0]) for item in items_in(stage, pg.PlotCurveItem))

    assert reach() == approx(5, abs=0.01)
    player.toggle()
    assert reach() == approx(20, abs=0.01)


def test_an_svg_has_plain_lines_in_pixels_even_in_a_deep_zoom(open_window):
    teacher, plot = paused_graph(open_window)
    teacher.page.document.set_plot("time", x=(2, 2 + 1e-9))
    text = re.sub(r"<clipPath.*?</clipPath>", "", svg(plot.exhibit()).decode(), flags=re.DOTALL)
    assert not re.search("<(path|polyline)[^>]*non-scaling-stroke", text)
    assert max(abs(float(each)) for it in re.findall(r"matrix\(([^)]*)\)", text) for each in it.split(",")) < 1e4


def test_two_fingers_zoom_about_what_is_between_them_and_carry_it_along(open_window):
    teacher = open_window("orbit")
    stage, screen = teacher.page.stage_card.stage, QTest.createTouchDevice()
    before, middle, values = stage.lens(), stage.rect().center() - QPoint(0, 80), teacher.page.document.setup.values
    touch = QTest.touchEvent(stage.viewport(), screen, False)

    def fingers(act, step):
        for finger, side in enumerate((-1, 1)):
            act(finger, middle + QPoint(side * (40 + 4 * step), 3 * step), stage.viewport())
        touch.commit()

    fingers(touch.press, 0)
    for step in (0, *range(11)):
        fingers(touch.move, step)
    fingers(touch.release, 10)
    after = stage.lens()
    assert after.scale == approx(2 * before.scale)
    assert after.value_at(QPointF(middle + QPoint(0, 30))) == approx(before.value_at(QPointF(middle)), abs=1e-3)
    assert teacher.page.document.setup.values == values


def test_a_trackpad_pinches_and_pans(open_window):
    _, plot = paused_graph(open_window)
    at, kinds = plot.lens().point(4, 0), QInputDevice.Capability.Position
    pad = QPointingDevice("pad", 7, QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger, kinds, 2, 0)
    pinch = QNativeGestureEvent(Qt.NativeGestureType.ZoomNativeGesture, pad, 2, at, at, at, 1.0, QPointF())
    QApplication.sendEvent(plot.viewport(), pinch)
    assert plot.lens().x.span == approx((2, 7))
    none, plain, shift = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, QPoint(-30, 0)
    slide = QWheelEvent(at, at, shift, shift, none, plain, Qt.ScrollPhase.ScrollUpdate, False)
    QApplication.sendEvent(plot.viewport(), slide)
    assert plot.lens().point(4, 0).x() == approx(at.x() - 30)


def test_handles_show_without_a_pointer_and_the_hint_goes_once_one_is_used(open_window):
    teacher = open_window("ball")
    stage = teacher.page.stage_card.stage

    def texts():
        return [mark.text.strip() for mark in stage.pointer_marks() if hasattr(mark, "text")]

    for label in ("throw", "height"):
        assert any(mark.bounds().contains(teacher.handle_place(label)) for mark in stage.pointer_marks())
    assert texts() == ["Drag to throw"]
    teacher.drag_handle("throw", (0, 5))
    stage.leaveEvent(None)
    assert texts() == []


def test_a_screen_reader_finds_the_timeline_as_a_slider(open_window):
    teacher, _ = paused_graph(open_window)
    player, timeline = teacher.page.player, QAccessible.queryAccessibleInterface(teacher.page.transport.timeline)
    player.seek(2.5)
    assert timeline.role() == QAccessible.Role.Slider
    assert timeline.valueInterface().currentValue() == 25
    assert timeline.text(QAccessible.Text.Description) == "t = 2.5"
    timeline.valueInterface().setCurrentValue(60)
    assert player.t == approx(6)


def test_only_the_librarys_front_door_is_used():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(odegui.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"^\s*((?:from|import) pyqtgraph.*)", sources, re.MULTILINE)) == {"import pyqtgraph as pg"}


def test_a_value_on_a_logarithmic_axis_is_not_rounded_to_zero(qapp):
    decay = model_of("x' = -x; x(0) = 1", rest="t_end = 40\nsolver = { rtol = 1e-10, atol = 1e-30 }")
    chart = graph_chart(Shown(odegui.simulate(decay)), ["x"])
    [entry] = ChartPicture(chart, PlotTable(log_y=True)).chart.carried
    assert float(entry.reading.text(24).replace("−", "-")) == approx(np.exp(-24), rel=5e-3, abs=0)


def test_a_map_from_zero_keeps_its_far_end_on_a_logarithmic_axis(qapp):
    raster = Raster(np.linspace(0, 1000, 9), np.linspace(0, 1, 9), np.ones((8, 8)), Scale.of((0, 2)), "x")
    chart = Chart("map", x_range=(0, 1000), y_range=(0, 1), raster=raster)
    across, up = ChartPicture(chart, PlotTable(log_x=True, log_y=True)).scales
    assert across.span[1] >= 1000
    assert up.span[1] >= 1


def test_an_event_is_marked_as_it_happens_so_that_the_end_is_not_given_away(qapp):
    picture = StagePicture(Shown(odegui.simulate(odegui.load("orbit"))), 0, is_on_paper=True)
    easel = Easel(picture)
    easel.resize(800, 500)

    def names(moment):
        picture.lay_out(easel)
        picture.still(easel, moment)
        return {mark.text for mark in picture.moving(easel, moment)[easel.main] if hasattr(mark, "text")}

    assert not {"farthest from the start", "return"} & names(Moment(1, is_running=True))
    assert {"farthest from the start", "return"} & names(Moment(4, is_running=True)) == {"farthest from the start"}
    assert {"farthest from the start", "return"} <= names(Moment(1))


@pytest.mark.parametrize(("name", "state"), [("baton", "x"), ("ball", "y"), ("orbit", "x"), ("pendulum", "theta")])
@pytest.mark.one_in(4)
def test_a_run_that_is_pushed_off_its_plan_is_drawn_with_it(open_window, name, state):
    teacher = open_window(name)
    document = teacher.page.document
    document.open_view("linear")
    document.edit("offset", lambda setup: setup.with_linear(offset={state: 0.01}))
    teacher.wait()
    stage = teacher.page.stage_card.stage
    assert stage.picture.scene.plan is not None
    assert pixels_of(stage.exhibit().image()).std() > 1


def test_the_orbits_yardstick_is_as_long_as_it_says(open_window):
    stage = open_window("orbit").page.stage_card.stage
    bar, words = scale_marks(stage.lens(), stage.picture.scene.staging, has_grid=False)
    earth_to_moon = stage.lens().across(1) - stage.lens().across(0)
    assert words.text == "100,000 km"
    assert (bar.points[1].x() - bar.points[0].x()) / earth_to_moon == approx(100_000 / 384_400, rel=1e-4)
