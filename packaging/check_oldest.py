"""Try the oldest version of each library that pyproject.toml allows.

The self-test draws every view and export, and uses every tool and method. The tests add those that lean on a library.
"""

import os
import re
import tomllib

from build import run
from start import PINS, ROOT, create_environment

TOOLS = ["hatchling", "hypothesis", "pytest", "pytest-qt", "pytest-xdist"]
TESTS = {
    "PySide6 and pyqtgraph": [
        *("ui/test_in_pyqtgraph.py", "ui/test_lines.py", "ui/test_layers.py", "ui/test_dragging.py"),
        *("ui/test_long_use.py", "ui/test_quiet_controls.py", "ui/test_manual.py", "ui/test_random_use.py"),
    ],
    "Pillow and ziamath": ["ui/test_exports.py", "ui/test_spoken_mathematics.py"],
    "msgspec and tomlkit": ["model", "files/test_migration.py", "editing/test_drafts.py", "test_docs.py"],
    "NumPy, SciPy and contourpy": ["solve/test_published.py", "linear", "control", "robot", "scene", "cli"],
    "the readers of tables": ["data/test_tables.py", "data/test_times.py", "data/test_workbooks.py"],
}


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in project["dependencies"]]
    python = create_environment(ROOT / "build" / "oldest")
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", "--constraint", PINS, *TOOLS)
    run(python, "-m", "pip", "install", "--quiet", "--no-compile", *oldest, "control")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    run(python, "-m", "odegui", "self-test", cwd=ROOT)
    tests = [f"tests/{name}" for names in TESTS.values() for name in names]
    run(python, "-m", "pytest", "-q", "--numprocesses=2", "--dist=worksteal", *tests, cwd=ROOT)


if __name__ == "__main__":
    main()
