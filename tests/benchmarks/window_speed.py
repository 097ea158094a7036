"""How fast the real window plays, follows the hand and starts. On Linux:

xvfb-run -s "-screen 0 1920x1080x24" python tests/benchmarks/window_speed.py [PART ...]
"""

import gc
import math
import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from odegui.bundled import built_in_names
from odegui.model.format.schema import ChangeTable
from odegui.model.format.shape_kinds import Layer
from odegui.tools.phase.portrait import PORTRAIT
from odegui.tools.sweep.diagram import DIAGRAM
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.drawing.plot import Plot
from odegui.ui.launch import start_application
from odegui.ui.stage.stage import Stage
from odegui.ui.state import tasks
from odegui.ui.state.hands import change_run
from odegui.ui.state.pinning import pin_run, unpin
from odegui.ui.state.tasks import any_busy, wait_for_tasks
from odegui.ui.window.main_window import MainWindow

DEMONSTRATIONS = ["baton", "ball", "orbit", "arm"]
os.environ["ODEGUI_HOME"] = (home := tempfile.TemporaryDirectory()).name
application = start_application()
window = MainWindow()
painted = []
"""The picture and the time of each frame of the stage."""
finished = []
"""When each of those was complete."""
portraits = []
"""The phase portrait that each frame of a graph has shown."""


def pause(seconds):
    """Returns how long it really took."""
    began = time.perf_counter()
    tasks.pause(round(1000 * seconds))
    return time.perf_counter() - began


def settle():
    wait_for_tasks(window, 2)


def show(name, view="graphs"):
    window.show_model(name)
    settle()
    page = window.page
    unpin(page.document, *page.document.now.pins)
    page.document.use_preset(-1)
    page.document.open_view(view or page.document.model.file.view or "graphs")
    page.player.hold(False)
    settle()
    pause(0.2)
    return page


def change(edit):
    window.page.document.edit("", edit)
    settle()


def new_frames():
    """A part that is painted again for the same time is no new frame."""
    return len({t for _, t in painted})


def frames_per_second(seconds=3):
    """Over less than the shortest run, since a loop rests at its end."""
    window.page.player.hold(False)
    window.page.player.rewind()
    painted.clear()
    seconds = pause(seconds)
    return new_frames() / seconds


def frame_cost(step, count=150):
    """The median, in milliseconds, with everything that a frame repaints."""
    costs = []
    for share in np.linspace(0.05, 0.95, count):
        began = time.perf_counter()
        step(share)
        application.processEvents()
        costs.append(time.perf_counter() - began)
    return 1000 * statistics.median(costs)


def our_frame_cost(count=150):
    player = window.page.player
    player.hold(False)
    player.clock.speed = 0
    cost = frame_cost(lambda share: player.seek(share * window.page.document.run.t_end), count)
    player.clock.speed = 1
    return cost


class Together(pg.GraphicsObject):
    """Several curves as one item, which Qt keeps as a picture."""

    def __init__(self, curves, area):
        super().__init__()
        self.curves, self.area = curves, area
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def boundingRect(self):
        return self.area

    def paint(self, painter, option, widget):
        for curve in self.curves:
            curve.paint(painter, option, widget)


def plain_frame_cost(page):
    """The same curves in pyqtgraph at its best: in segments, with the ghosts cached, and a moving dot on each."""
    peer = pg.GraphicsLayoutWidget()
    peer.resize(page.stage_card.width() + page.tabs.width(), page.tabs.height())
    scene, graphs = page.stage_card.stage.picture.scene, page.tabs.views["graphs"].figures
    lines = [([scene.staging.leading_trail], [each.leading_trail for _, each in scene.ghosts.pinned])]
    for curves in (graph.plot.chart.curves for graph in graphs):
        lines.append(([it for it in curves if it.role != "ghost"], [it for it in curves if it.role == "ghost"]))
    plots = [peer.addPlot(0, 0, rowspan=len(graphs)), *(peer.addPlot(row, 1) for row in range(len(graphs)))]
    dots = []

    def item_of(curve):
        item = pg.PlotCurveItem(curve.x, curve.y, pen=pg.mkPen("b", width=3), antialias=True)
        item.setSegmentedLineMode("on")
        return item

    for plot, (live, ghosts) in zip(plots, lines, strict=True):
        for curve in live:
            plot.addItem(item_of(curve))
        plot.autoRange()
        if ghosts:
            plot.addItem(Together([item_of(curve) for curve in ghosts], plot.viewRect()))
        plot.addItem(scatter := pg.ScatterPlotItem())
        dots.append((scatter, [*live, *ghosts]))

    def step(share):
        for scatter, curves in dots:
            places = [(curve.x[int(share * len(curve.x))], curve.y[int(share * len(curve.x))]) for curve in curves]
            scatter.setData(*np.transpose(places))
        application.processEvents()  # The scene asks for its repaint only on its next turn.

    peer.show()
    pause(0.3)
    cost = frame_cost(step, 60)
    peer.close()
    return cost


def playback():
    print("model   frames/s   while sweeping")
    for name in DEMONSTRATIONS:
        page = show(name)
        plain = frames_per_second()
        page.document.choose(SweepOptions, runs=100)
        frames, seconds = 0, 0.0
        while seconds < 3:
            page.document.open_view("graphs")
            page.player.rewind()
            page.document.open_view("sweep")
            painted.clear()
            began = time.perf_counter()
            while any_busy(page.document):
                pause(0.02)
            frames, seconds = frames + new_frames(), seconds + time.perf_counter() - began
        print(f"{name:7} {plain:6.0f} {frames / seconds:12.0f}   ({time.perf_counter() - began:.1f} s for 100 runs)")
    page = show("baton")
    page.player.toggle()
    pause(0.3)
    began = time.process_time()
    pause(3)
    print(f"paused: {(time.process_time() - began) / 3:.2%} of a core")
    page.player.toggle()


def layers():
    print("model   frames/s with every layer on   ms a frame   plain pyqtgraph, curves alone")
    for name, view in [*((name, "graphs") for name in DEMONSTRATIONS), ("arm", "linear")]:
        page = show(name, view)
        usual = page.document.view
        page.document.look(replace(usual, layers=get_args(Layer)))
        pause(0.3)
        rate, cost = frames_per_second(), our_frame_cost()
        page.document.look(usual)
        print(f"{name:7} {rate:6.0f} {cost:30.1f} {plain_frame_cost(show(name)):12.1f}   {view}")


def ghosts():
    print("model   ms a frame   with 8 ghosts   plain pyqtgraph   ratio   frames/s with every layer too")
    for name in DEMONSTRATIONS:
        page = show(name)
        sweep = page.document.options(SweepOptions).across
        for value in np.linspace(sweep.first, sweep.last, 8).tolist():
            change(lambda setup, value=value, vary=sweep.vary: setup.with_values({vary: value}))
            pin_run(page.document)
        page.document.use_preset(-1)
        settle()
        costs = []
        for _ in range(7):  # in turns, so that both meet the same load
            unpin(page.document, *page.document.now.pins)
            without = our_frame_cost(60)
            page.document.undo()
            costs.append((without, our_frame_cost(60)))
        alone, haunted = np.median(costs, axis=0)
        plain, usual = plain_frame_cost(page), page.document.view
        page.document.look(replace(usual, layers=get_args(Layer)))
        pause(0.3)
        rate = frames_per_second()
        page.document.look(usual)
        print(f"{name:7} {alone:8.1f} {haunted:13.1f} {plain:17.1f} {haunted / plain:13.2f} {rate:10.0f}")


def drag_rate(page, seconds=3):
    stage = page.stage_card.stage
    start, began = stage.lens().point(*stage.picture.scene.staging.handles[0, 0]).toPoint(), time.perf_counter()

    def move():
        turn = 16 * (time.perf_counter() - began)
        QTest.mouseMove(
            stage.viewport(), start + QPoint(round(25 * math.sin(turn)), round(25 * math.sin(1.3 * turn))), 0
        )

    QTest.mousePress(stage.viewport(), Qt.MouseButton.LeftButton, pos=start)
    hand = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    hand.timeout.connect(move)
    hand.start()
    painted.clear()
    seconds = pause(seconds)
    hand.stop()
    rate = len({id(picture.scene.staging) for picture, _ in painted}) / seconds
    kind = "previews" if page.document.results.live.result.is_preview else "exact runs"
    QTest.mouseRelease(stage.viewport(), Qt.MouseButton.LeftButton, pos=start)
    return f"{rate:3.0f} {kind}"


def dragging():
    """The gallery's models are in the view that they open in."""
    print("model      new pictures a second while dragging")
    for name in built_in_names():
        print(f"{name:10} {drag_rate(show(name, 'graphs' if name in DEMONSTRATIONS else None))}")
    print(f"arm        {drag_rate(show('arm', 'linear'))}, in the LTV view")
    page = show("arm", "linear")
    change(lambda setup: setup.with_linear({"theta2": 0.1}, feedback=True))
    print(f"arm        {drag_rate(page)}, in the LTV view with the loop closed")


def go_to(page, step):
    page.document.use_preset([each.name for each in page.document.now.presets].index(step), as_lesson=True)
    return page


def lesson(name, step):
    return go_to(show(name), step)


def seconds_for(name, step, poll):
    """From the click on a step until all its work is done. Asking more often would take a core from that work."""
    page = show(name)
    began = time.perf_counter()
    go_to(page, step)
    wait_for_tasks(window, poll)
    return time.perf_counter() - began


def note_the_portrait():
    if window.page and (portrait := window.page.document.results.answer(PORTRAIT)):
        portraits.append(portrait)


def slide(page, key, seconds):
    """Move a slider to and fro. Returns the seconds that it took."""
    slider = page.form.rows[key].slider
    began, middle = time.perf_counter(), slider.rect().center()

    def move():
        reach = 0.4 * slider.width() * math.sin(4 * (time.perf_counter() - began))
        QTest.mouseMove(slider, middle + QPoint(round(reach), 0), 0)

    QTest.mousePress(slider, Qt.MouseButton.LeftButton, pos=middle)
    hand = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    hand.timeout.connect(move)
    hand.start()
    seconds = pause(seconds)
    hand.stop()
    QTest.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=middle)
    return seconds


def portrait_rate(page, key, seconds=3):
    """New portraits that are painted in a second."""
    portraits.clear()
    seconds = slide(page, key, seconds)
    return len(set(map(id, portraits))) / seconds


def plain_cloud_cost(page):
    """The same points as two of pyqtgraph's scatter plots."""
    peer, swarms = (
        pg.GraphicsLayoutWidget(),
        (page.stage_card.stage.picture.swarm, page.tabs.current.portrait.plot.chart.swarm),
    )
    peer.resize(page.stage_card.width() + page.tabs.width(), page.tabs.height())
    scatters = [pg.ScatterPlotItem(size=6, pen=None, brush="b") for _ in swarms]
    for scatter, swarm in zip(scatters, swarms, strict=True):
        plot = peer.addPlot()
        plot.addItem(scatter)
        plot.setRange(xRange=swarm.reach()[0], yRange=swarm.reach()[1])

    def step(share):
        for scatter, swarm in zip(scatters, swarms, strict=True):
            scatter.setData(*swarm.members_at(share * swarm.times[-1]))
        application.processEvents()

    peer.show()
    pause(0.3)
    cost = frame_cost(step, 60)
    peer.close()
    return cost


def surveys():
    for name, step, key in (
        ("pendulum", "Nullclines", "b"),
        ("pendulum", "Every motion at once", "b"),
        ("vanderpol", "All roads lead to the cycle", "mu"),
        ("hoop", "Left or right?", "Omega"),
        ("predators", "Cycles for ever", "c"),
    ):
        page = lesson(name, step)
        settle()
        assert page.document.results.answer(PORTRAIT)
        rates = [portrait_rate(page, key, math.pi / 2) for _ in range(5)]  # Each is one way there and back.
        print(f"{name}, {step}: {statistics.median(rates):.0f} portraits/s follow the slider, {max(rates):.0f} at best")
    times = [seconds_for("double", "A thousand at once", 20) for _ in range(5)]
    rate, cost, plain = frames_per_second(), our_frame_cost(), plain_cloud_cost(window.page)
    print(
        f"1,000 double pendulums are solved in {', '.join(f'{each:.2f}' for each in times)} s, and play at {rate:.0f}/s"
    )
    print(f"a frame of them: {cost:.1f} ms, against {plain:.1f} for plain pyqtgraph's points alone: {cost / plain:.2f}")
    page = lesson("driven", "The road to chaos")
    settle()
    page.document.open_view("graphs")
    settle()
    frame, began = 1 / frames_per_second(), time.perf_counter()
    page.document.open_view("sweep")
    while page.document.results.answer(DIAGRAM) is None:
        pause(0.002)
    window.repaint()
    first, count = time.perf_counter() - began, page.document.results.answer(DIAGRAM).done
    settle()
    whole = time.perf_counter() - began
    print(f"a diagram of 400: the first {count} after {first / frame:.1f} frames, all after {whole:.1f} s")
    print(f"a map of 128 × 128 double pendulums: {seconds_for('double', 'Time to flip', 50):.1f} s")


def steer(page, seconds):
    """A student looks five times a second. Returns the frames a second, and the times from each key to its picture."""
    document, player, waits, held = page.document, page.player, [], []

    def look():
        now = document.run.sample([player.t])
        lean = now["theta"] + 0.7 * now["theta'"] + 0.01 * now["x"] + 0.05 * now["x'"]
        key = Qt.Key.Key_Right if lean > 0 else Qt.Key.Key_Left
        pressed, before = time.perf_counter(), document.setup
        QTest.keyRelease(window, held.pop()) if held else QTest.keyPress(window, key) or held.append(key)
        if document.setup is not before:
            waits.append((pressed, document.setup.changes))

    student = QTimer(interval=200, timerType=Qt.TimerType.PreciseTimer)
    student.timeout.connect(look)
    student.start()
    painted.clear()
    finished.clear()
    seconds = pause(seconds)
    student.stop()
    QTest.keyRelease(window, held.pop()) if held else None
    shown = [(at, picture.shown.run.bound.changes) for (picture, _), at in zip(painted, finished, strict=True)]
    delays = [next((at for at, own in shown if own is changes), math.inf) - pressed for pressed, changes in waits]
    return new_frames() / seconds, 1000 * statistics.median(delays)


def hands():
    page = lesson("cartpole", "Balance it yourself")
    change(lambda setup: setup.with_values({"g": 1}))  # So that the pole stays up on a slow computer too.
    page.player.rewind()
    rate, delay = steer(page, 5)
    print(f"steering: {rate:.0f} frames/s, and a key's picture after {delay:.0f} ms, or {delay * 0.06:.1f} frames")
    page, costs = show("resonance"), {10: [], 600: []}
    page.document.look(replace(page.document.view, keeps_going=True))
    page.player.clock.playing = False
    for seconds in [10, 600] * 3:
        changes = [ChangeTable(t / 5, {"x'": math.sin(t)}) for t in range(5 * seconds)]
        setup = page.document.now.standard.with_lap(10).with_t_end(seconds + 10).with_more_changes(changes)
        change(lambda _, setup=setup: setup)
        for count in range(15):
            began = time.perf_counter()
            change_run(page.document, seconds + count / 10, {"x": 0.1})
            while any_busy(page.document):
                pause(0.001)
            application.processEvents()
            costs[seconds].append(1000 * (time.perf_counter() - began))
    early, late = map(statistics.median, costs.values())
    print(f"a change after ten seconds: {early:.0f} ms, after ten minutes: {late:.0f} ms, ratio {late / early:.2f}")


def space():
    page = show("top")
    print(f"top: {frames_per_second():.0f} frames/s")
    stage, began = page.stage_card.stage, time.perf_counter()
    for turn in range(60):
        page.document.set_plot(stage.plot_key, "turn", camera=(3.0 * turn, 20.0))
        application.processEvents()
    print(f"turning it: {60 / (time.perf_counter() - began):.0f} views/s")
    painted.clear()
    seconds = slide(page, "spin", 3)
    print(f"its slider: {len({id(picture.shown.run) for picture, _ in painted}) / seconds:.0f} runs/s")


def chain():
    show("chain")
    began = time.perf_counter()
    change(lambda setup: setup.with_values({"N": 100}))
    application.processEvents()
    print(f"a chain of 100 is built, solved and shown in {time.perf_counter() - began:.2f} s")
    print(f"and plays at {frames_per_second():.0f} frames/s")


def scrubbing():
    show("orbit")
    usual = our_frame_cost()
    change(lambda setup: setup.with_solver("RK4", step=6e-5))
    print(f"{window.page.document.run.steps:,} steps: {our_frame_cost():.1f} ms a frame, against {usual:.1f}")
    show("ball")
    usual = our_frame_cost()
    change(lambda setup: setup.with_values({"e": 1, "bounces": 10_000}).with_t_end(5e4))
    print(f"{len(window.page.document.run.events):,} events: {our_frame_cost():.1f} ms a frame, against {usual:.1f}")


def memory():
    def megabytes():
        painted.clear()
        pause(0.05)
        gc.collect()
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6

    def throws(count):
        for index in range(count):
            change(lambda setup, index=index: setup.with_values({"x'": 3 + index / count}))
            painted.clear()

    def switches(count):
        for index in range(count):
            window.show_model(DEMONSTRATIONS[index % 4])
            settle()
            painted.clear()

    def edits(count):
        """Each has new equations, which are compiled."""
        editor = window.workspace.editor
        for index in range(count):
            editor.box.setPlainText(f"x'' = -{1 + count + index / count} x; x(0) = 1; x'(0) = 0")
            editor.pause.start(0)
            settle()
            painted.clear()

    works = ("changes", throws, 2000), ("model switches", switches, 200), ("edits of the equations", edits, 2000)
    for title, work, count in works:
        show("baton")
        if work is edits:
            window.menus.new.trigger()
        work(count // 3)  # This fills the undo history, of which each open model has its own.
        before = megabytes()
        work(count)
        print(f"{count:,} {title}: {before:.0f} MB before, {megabytes():.0f} MB after")


def main(parts):
    paint, paint_plot = Stage.paintEvent, Plot.paintEvent
    Plot.paintEvent = lambda plot, event: (note_the_portrait(), paint_plot(plot, event))
    Stage.paintEvent = lambda stage, *arguments: (
        painted.append((stage.picture, stage.player.t)),
        paint(stage, *arguments),
        finished.append(time.perf_counter()),
    )
    window.setGeometry(application.primaryScreen().geometry())
    window.show()
    show("baton")
    gc.freeze()
    for part in (playback, layers, ghosts, dragging, surveys, hands, space, chain, scrubbing, memory):
        if not parts or part.__name__ in parts:
            part()
            print(flush=True)
    window.shut_down()


if __name__ == "__main__":
    main(sys.argv[1:])
