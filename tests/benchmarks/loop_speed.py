"""How often the stage follows a dragged pole, beside python-control drawing up the same locus and step response.

On Linux:

OPENBLAS_NUM_THREADS=1 xvfb-run -s "-screen 0 1366x768x24" python tests/benchmarks/loop_speed.py
"""

import math
import os
import tempfile
import time

import control
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from odegui.ui.launch import start_application
from odegui.ui.state.tasks import pause, wait_for_tasks

SECONDS = 3
DRAGS = [
    ("servo", None, "loop", "square"),
    ("servo", None, "loop", "ring"),
    ("shower", None, "loop", "square"),
    ("pid", "A slow computer", "loop", "square"),
    ("cartpole", "Place the poles", "plant", "square"),
]


def rate(window, name, step, view, marker):
    """New runs that reach the stage in a second."""
    window.show_model(name)
    wait_for_tasks(window, 50)
    document = window.page.document
    document.use_preset([each.name for each in document.now.presets].index(step) if step else -1, as_lesson=True)
    document.open_view(view)
    wait_for_tasks(window, 300)
    plot, stage, seen = window.page.tabs.shown_figures()[0].plot, window.page.stage_card.stage, []
    point = max((it for it in plot.chart.points if it.on_drag and it.marker == marker), key=lambda it: (it.x, it.y))
    start, began = plot.lens().point(point.x, point.y).toPoint(), time.perf_counter()

    def move():
        turn = 16 * (time.perf_counter() - began)
        QTest.mouseMove(
            plot.viewport(), start + QPoint(round(15 * math.sin(turn)), round(15 * math.sin(1.3 * turn))), 0
        )
        seen.append(stage.picture.scene.staging.track)

    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=start)
    hand = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
    hand.timeout.connect(move)
    hand.start()
    pause(1000 * SECONDS)
    hand.stop()
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=start)
    return len(set(map(id, seen))) / SECONDS


def peer():
    """The servo's locus, margins and step response, without any drawing."""
    loop, count, began = control.zpk([-1.6], [0, -1, -5, -10], 75), 0, time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        control.root_locus_map(loop), control.margin(loop), control.step_info(control.feedback(loop))
        count += 1
    return count / SECONDS


def main():
    application, theirs = start_application(), peer()
    from odegui.ui.window.main_window import MainWindow

    window = MainWindow()
    window.setGeometry(application.primaryScreen().geometry())
    window.show()
    print(f"python-control: {theirs:.0f} a second")
    for drag in DRAGS:
        own = rate(window, *drag)
        print(f"{drag[0]:9} {drag[3]:7} {own:4.0f} a second, {own / theirs:.2f} times python-control")
    window.shut_down()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ODEGUI_HOME"] = home
        main()
