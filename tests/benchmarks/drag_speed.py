"""How often the four demonstrations follow a drag, in turns with an earlier commit. 0.1.0 needs charset-normalizer.

On Linux:

xvfb-run -s "-screen 0 1920x1080x24" python tests/benchmarks/drag_speed.py [COMMIT]
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DEMONSTRATIONS = ["baton", "ball", "orbit", "arm"]
ROOT = Path(__file__).parents[2]
ROUNDS, SECONDS = 5, 2


def rates():
    """New runs that the stage paints in a second, with the graphs open. It runs in either commit's code."""
    from PySide6.QtCore import QPoint, Qt, QTimer
    from PySide6.QtTest import QTest

    from odegui.ui.launch import start_application
    from odegui.ui.stage.stage import Stage
    from odegui.ui.state.tasks import pause, wait_for_tasks
    from odegui.ui.window.main_window import MainWindow

    application, painted, paint = start_application(), [], Stage.paintEvent
    Stage.paintEvent = lambda stage, event: (painted.append(stage.picture.scene), paint(stage, event))
    window = MainWindow()
    window.setGeometry(application.primaryScreen().geometry())
    window.show()

    def rate(name):
        window.show_model(name)
        wait_for_tasks(window, 2)
        window.page.document.open_view("graphs")
        wait_for_tasks(window, 2)
        pause(300)
        stage = window.page.stage_card.stage
        surface, staging = stage.viewport() if hasattr(stage, "viewport") else stage, stage.picture.scene.staging
        arrow = next((index for index, handle in enumerate(staging.scene.handles) if handle.arrow), 1)
        start, began = stage.lens().point(*staging.handles[arrow, 0]).toPoint(), time.perf_counter()

        def move():
            """It is quick enough for every move to bring another value."""
            turn = 16 * (time.perf_counter() - began)
            QTest.mouseMove(surface, start + QPoint(round(25 * math.sin(turn)), round(25 * math.sin(1.3 * turn))), 0)

        QTest.mousePress(surface, Qt.MouseButton.LeftButton, pos=start)
        hand = QTimer(interval=8, timerType=Qt.TimerType.PreciseTimer)
        hand.timeout.connect(move)
        hand.start()
        pause(500)
        painted.clear()
        counted_from = time.perf_counter()
        pause(1000 * SECONDS)
        hand.stop()
        seconds = time.perf_counter() - counted_from
        count = len({id(scene.staging) for scene in painted})
        QTest.mouseRelease(surface, Qt.MouseButton.LeftButton, pos=start)
        return count / seconds

    found = [rate(name) for name in DEMONSTRATIONS]
    window.shut_down()
    return found


def rates_in(code):
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PYTHONPATH": str(code), "ODEGUI_HOME": home}
        return json.loads(subprocess.check_output([sys.executable, __file__, "--one"], env=environment))


def main(commit="0b126e3"):
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        rounds = [(rates_in(ROOT), rates_in(earlier)) for _ in range(ROUNDS)]
    print(f"model     now   {commit}   ratio")
    for index, name in enumerate(DEMONSTRATIONS):
        now, then = (statistics.median(each[side][index] for each in rounds) for side in (0, 1))
        print(f"{name:7} {now:5.0f} {then:9.0f} {now / then:7.2f}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--one"]:
        print(json.dumps(rates()))
    else:
        main(*sys.argv[1:])
