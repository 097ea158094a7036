"""Follow the architecture page's recipes on a copy of the package, and hold the rule that a name means one thing."""

import ast
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from pytest import approx

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
FALLING = 'equations = "x\' = -a; x(0) = 0; a = 1"\nt_end = 1\nsweep = { from = 1, to = 2, runs = 2, late = true }'
FALLING += '\ncurrent.choices.sweep.outcome = "max:x"'
USE_THEM = """
import json
from PySide6.QtTest import QTest
import odegui
from odegui.cli.main import main
from odegui.tools.sweep.outcomes import OUTCOMES
from odegui.ui.launch import start_application
start_application()
from odegui.ui.state.tasks import any_busy
from odegui.ui.window.main_window import MainWindow

def settle():
    while any_busy(window):
        QTest.qWait(10)
    window.grab()

def swept():
    settle()
    return window.page.document.results.answer(OUTCOMES).live.points()[1].tolist()

def saved():
    return window.open_models.current.text_to_save().split("[current]")[1]

main("sweep falling.toml --vary a=1..2 --runs 9 --measure max:x --late --json".split())
seen = {"python": odegui.sweep(odegui.load("falling.toml"), "a", [1, 2], "max:x", late=True)}
window = MainWindow()
window.show()
window.show_model("falling.toml")
settle()
window.page.document.open_view("sweep")
seen["file"] = swept()
window.page.tabs.current.rows["sweep late"].box.click()
seen["window"], seen["option saved"] = swept(), saved()

window.show_model("ball")
settle()
window.page.document.open_view("nudge")
settle()
window.page.tabs.current.quantity.activated.emit(1)
window.display.present(True)
settle()
[(style, staging)] = window.page.stage_card.stage.picture.scene.ghosts.compared
[figure] = window.page.tabs.shown_figures()
seen["tool"] = [style.label, staging.track.bound.start, figure.plot.key, len(figure.plot.chart.curves)]
seen["tool saved"] = saved()
print(json.dumps(seen))
window.shut_down()
"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def add_the_option(folder):
    [diff] = re.findall(r"```diff\n(.*?)```", PAGE, re.DOTALL)
    files = re.findall(r"^--- (.*)\n((?:(?!--- ).*\n)+)", diff, re.MULTILINE)
    assert len(files) == 2
    for name, hunks in files:
        for mark, line, added in re.findall(r"^([ -])(.*\n)((?:\+.*\n)+)", hunks, re.MULTILINE):
            kept = line if mark == " " else ""
            edit(folder / name, f"\n{line}", "\n" + kept + re.sub(r"(?m)^\+", "", added))


def add_the_tool(folder):
    for source, name in re.findall(r"```py\n(# (\S+\.py).*?)```", PAGE, re.DOTALL):
        (folder / name).write_text(source, "utf-8")
    edit(folder / "odegui/model/format/schema.py", '"sweep", "equations"\n', '"sweep", "equations", "nudge"\n')
    registry = folder / "odegui/tools/registry.py"
    edit(registry, "    ModesOptions,\n", "    ModesOptions,\n    NudgeOptions,\n")
    edit(registry, "\nVIEW_OPTIONS", "from odegui.tools.nudge import NudgeOptions\nVIEW_OPTIONS")


@pytest.mark.slow
def test_a_new_option_and_a_new_tool_take_two_files_each(tmp_path):
    shutil.copytree(ROOT / "odegui", tmp_path / "odegui")
    shutil.copytree(ROOT / "resources", tmp_path / "odegui" / "resources")
    (tmp_path / "falling.toml").write_text(FALLING, "utf-8")
    add_the_option(tmp_path)
    add_the_tool(tmp_path)
    done = subprocess.run([sys.executable, "-c", USE_THEM], cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert "Traceback" not in done.stderr, done.stderr
    command, seen = map(json.loads, done.stdout.splitlines())
    assert command["results"] == approx([-(1 + k / 8) / 2 for k in range(9)])
    assert seen["python"] == approx([-0.5, -1])
    assert seen["file"] == approx([-0.5, -1])
    assert seen["window"] == approx([0, 0])
    assert "late = false" in seen["option saved"]
    assert seen["tool"] == ["Nudged", [0.0, 20.2], "nudge y'", 2]
    assert '"nudge"' in seen["tool saved"]
    assert "quantity" in seen["tool saved"]


def test_no_two_public_classes_share_a_name():
    modules = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "odegui").rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_the_window_can_open_before_the_numerical_libraries_are_imported():
    script = "import sys, odegui.ui.window.main_window; print({'scipy', 'pyqtgraph'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
