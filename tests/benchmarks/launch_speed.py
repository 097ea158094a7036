"""From launch to the first animated frame, against a bare pyqtgraph window that imports scipy.integrate."""

import statistics
import subprocess
import sys
import time

ROUNDS = 7

BARE = """
import os, scipy.integrate, pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        print("frame", flush=True)
        os._exit(0)
application = pg.mkQApp()
plot = Plot()
plot.plot([0, 1, 0])
plot.show()
application.exec()
"""

ODEGUI = """
import os
from odegui.cli.main import main
from odegui.ui.window.main_window import MainWindow
def watch(window):
    stage = window.page.stage_card.stage
    marks = stage.pointer_marks
    def drawn():
        if stage.picture.scene and window.page.player.t > 0:
            print("frame", flush=True)
            os._exit(0)
        return marks()
    stage.pointer_marks = drawn
show_model = MainWindow.show_model
def show_and_watch(window, name):
    window.open_models.opened.connect(lambda _: watch(window))
    show_model(window, name)
MainWindow.show_model = show_and_watch
MainWindow.paintEvent = lambda window, event: window.workspace.page or print("window", flush=True)
main([])
"""


def moments(program):
    began, seen = time.perf_counter(), {}
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            seen.setdefault(line.strip(), time.perf_counter() - began)
    return seen


def main():
    rounds = [(moments(BARE), moments(ODEGUI)) for _ in range(ROUNDS)]
    bare = statistics.median(peer["frame"] for peer, _ in rounds)
    window, frame = (statistics.median(own[key] for _, own in rounds) for key in ("window", "frame"))
    print(
        f"bare window {bare:.2f} s; odegui's window {window:.2f} s, first frame {frame:.2f} s; ratio {frame / bare:.2f}"
    )


if __name__ == "__main__":
    main()
