"""Follow the architecture page's recipe for a new view, on a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
USE_IT = """
from PySide6.QtTest import QTest
from odegui.ui.launch import start_application
start_application()
from odegui.ui.state.tasks import Task
from odegui.ui.window.main_window import MainWindow

def settle():
    while any(task.busy for task in window.findChildren(Task)):
        QTest.qWait(10)
    window.grab()

window = MainWindow()
window.show()
window.show_model("ball")
settle()
window.page.document.open_view("nudge")
settle()
window.page.tabs.current.quantity.activated.emit(1)
window.display.present(True)
settle()
[(style, staging)] = window.page.stage_card.stage.picture.scene.ghosts.compared
[figure] = window.page.tabs.shown_figures()
print(style.label, staging.track.bound.start, figure.plot.key, len(figure.plot.chart.curves))
print(window.open_models.current.text_to_save().split("[current]")[1].split())
window.shut_down()
"""


@pytest.mark.slow
def test_a_view_takes_one_file_and_one_line(tmp_path):
    shutil.copytree(ROOT / "odegui", tmp_path / "odegui")
    shutil.copytree(ROOT / "resources", tmp_path / "odegui" / "resources")
    [source] = re.findall(r"```py\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "odegui/ui/views/nudge.py").write_text(source, "utf-8")
    schema = tmp_path / "odegui/model/format/schema.py"
    schema.write_text(schema.read_text("utf-8").replace('"equations"]', '"equations", "nudge"]'), "utf-8")
    done = subprocess.run([sys.executable, "-c", USE_IT], cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert "Traceback" not in done.stderr
    shown, saved = done.stdout.splitlines()
    assert shown == "Nudged [0.0, 20.2] nudge y' 2"
    assert '"nudge"' in saved
    assert "quantity" in saved
