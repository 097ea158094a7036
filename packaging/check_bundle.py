"""Run the self-test and the command line of the program in dist/, with an empty environment."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

from build import DIST, SYSTEM
from screen import virtual_screen
from trial import Program, require

_PROGRAM = {"linux": "odegui/odegui", "windows": "odegui/odegui.com", "macos": "odegui.app/Contents/MacOS/odegui"}
# Only the Equations view needs it, so the window opens all the same.
_LAZY_FILE = "STIXTwoMath-Regular.ttf"
# Every program on Windows has these. wasmtime finds its library by the last, through platform.machine().
_WINDOWS_NEEDS = ("SYSTEMROOT", "TEMP", "PROCESSOR_ARCHITECTURE")


def check_damaged(environment: dict[str, str]) -> None:
    top = Path(_PROGRAM[SYSTEM]).parts[0]
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(DIST / top, Path(copy, top), symlinks=True, ignore=shutil.ignore_patterns(_LAZY_FILE))
        failure = Program([Path(copy, _PROGRAM[SYSTEM])], environment).first_failure()
    require(_LAZY_FILE in failure, f"without {_LAZY_FILE} the self-test fails", failure)


def check(environment: dict[str, str], damaged: bool) -> None:
    program = Program([DIST / _PROGRAM[SYSTEM]], environment)
    program.check_command_line()
    program.check_files()
    program.check_self_test()
    if damaged:
        check_damaged(environment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--damaged", action="store_true", help="also see the self-test fail when a file is missing")
    damaged = parser.parse_args().damaged
    if SYSTEM == "linux":
        with virtual_screen() as screen:
            check({"DISPLAY": screen.display}, damaged)
    else:
        check({name: os.environ[name] for name in _WINDOWS_NEEDS if name in os.environ}, damaged)


if __name__ == "__main__":
    main()
