"""The wheel, away from the checkout, in a real X window."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
needs_xvfb = pytest.mark.skipif(not shutil.which("xvfb-run") and not os.environ.get("CI"), reason="needs Xvfb")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs X")
SHORT_SELF_TEST = """
from odegui.cli.main import main
from odegui.ui.self_test import browsing, running

browsing.built_in_names = lambda: ["orbit", "ball", "arm"]
running.Tour = browsing.Browsing
raise SystemExit(main(["self-test"]))
"""
ABOUT_TEXT = "fits or overlaps or first_screen or wider or height or wrap or svg or gif or spoken or language"
"""Words in the names of the window's tests that depend on the fonts."""


def under_xvfb(*arguments, cwd):
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24", sys.executable, *arguments]
    environment = os.environ | {"QT_QPA_PLATFORM": "xcb"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=900)


@pytest.fixture
def installed(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


def test_the_wheel_holds_every_resource_and_the_manual(installed):
    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}

    assert files(installed / "odegui" / "resources") == files(ROOT / "resources")
    assert files(installed / "odegui" / "docs") == files(ROOT / "docs")
    asking = [sys.executable, "-c", "from odegui.bundled import MANUAL; print(MANUAL, end='')"]
    found = subprocess.run(asking, cwd=installed, capture_output=True, text=True, check=True).stdout
    assert Path(found).samefile(installed / "odegui" / "docs")


@pytest.mark.slow
@linux_only
@needs_xvfb
def test_the_installed_self_test_fails_for_a_missing_file_and_for_nothing_else(installed):
    (installed / "odegui" / "resources" / "pictures" / "models" / "orbit.svg").unlink()
    done = under_xvfb("-c", SHORT_SELF_TEST, cwd=installed)
    failures = [line for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert done.returncode == 1
    assert "ok     arm: play" in done.stdout
    assert failures
    assert all("orbit" in line for line in failures), failures


@pytest.mark.slow
@linux_only
@needs_xvfb
def test_the_window_tests_pass_on_a_real_x_server():
    done = under_xvfb("-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/ui/test_window.py", cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@linux_only
def test_text_is_laid_out_on_a_system_without_fonts(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    environment = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf"), "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/ui", "-k", ABOUT_TEXT]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=1500)
    assert done.returncode == 0, done.stdout + done.stderr
