"""Set odegui up in a checkout and start it. Needs nothing but Python 3.11 to 3.15.

python3 packaging/start.py [ARGUMENTS]     open the window, or pass ARGUMENTS to odegui
python3 packaging/start.py test [OPTIONS]  run the tests in parallel, passing OPTIONS to pytest
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PINS = ROOT / "packaging" / "constraints.txt"
NEWEST_PYTHON = (3, 15)
"""The last version for which each pinned library is known to have a wheel."""

QT_LIBRARIES = [
    *("libegl1", "libgl1", "libfontconfig1", "libdbus-1-3", "libglib2.0-0", "fonts-dejavu-core", "libx11-xcb1"),
    *("libxkbcommon0", "libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1"),
    *("libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-xfixes0", "libxcb-xkb1", "libxcb-sync1"),
]
TEST_TOOLS = ["xvfb", "xauth", "git"]
SLOW_TEST_TOOLS = ["octave", "chromium"]


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def missing_packages(packages: list[str]) -> list[str]:
    """On Debian and its relatives. A package that another one provides counts as installed."""
    if not shutil.which("dpkg-query"):
        return []
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Abbrev}${Package} ${Provides}\n"]
    lines = subprocess.run(query, capture_output=True, text=True, check=False).stdout.splitlines()
    present = {name for line in lines if line[1:2] == "i" for name in line[3:].replace(",", " ").split()}
    return [package for package in packages if package not in present]


def install_system_packages(packages: list[str]) -> None:
    missing = missing_packages(packages)
    if not missing:
        return
    print(f"Installing system packages: {' '.join(missing)}", flush=True)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    apt = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if is_root or shutil.which("sudo"):
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "--yes", "--no-install-recommends", *missing):
            return
    print(f"These could not be installed. Ask an administrator for: apt-get install {' '.join(missing)}", flush=True)


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def create_environment(environment: Path) -> Path:
    """A new, empty virtual environment. Returns its Python."""
    if subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True, check=False).returncode:
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
    if not succeeds(sys.executable, "-m", "venv", "--clear", environment):
        sys.exit(f"A Python environment could not be made in {environment}.")
    return python_in(environment)


def why_not_installed(version: tuple[int, int]) -> str:
    own, newest = (".".join(map(str, each)) for each in (version, NEWEST_PYTHON))
    if version > NEWEST_PYTHON:
        return f"The libraries could not be installed for Python {own}. Start odegui with Python 3.11 to {newest}."
    return (
        "The libraries could not be installed; the lines above say why. Either there is no network, which the first "
        f"start needs, or one of them has not been built for Python {own} on this kind of computer."
    )


def prepare_environment(for_tests: bool) -> Path:
    """Install only when the requirements have changed, so that later starts need no network."""
    environment = ROOT / ".venv"
    wanted = hashlib.sha256(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp, python = environment / "installed.txt", python_in(environment)
    installed = stamp.read_text(encoding="utf-8").split() if stamp.exists() and python.exists() else []
    if wanted in installed and ("test" in installed or not for_tests):
        return python
    print("Setting up the Python environment. This takes a minute or two, once.", flush=True)
    if wanted not in installed:
        create_environment(environment)
    project = f"{ROOT}[test]" if for_tests else str(ROOT)
    options: list[str | Path] = ["--quiet", "--only-binary=:all:", "--constraint", PINS]
    if not succeeds(python, "-m", "pip", "install", *options, "--editable", project):
        sys.exit(why_not_installed(sys.version_info[:2]))
    stamp.write_text(f"{wanted} {'test' * for_tests}", encoding="utf-8")
    return python


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("odegui needs Python 3.11 or newer.")
    for_tests = arguments[:1] == ["test"]
    tools = [*(TEST_TOOLS if for_tests else []), *(SLOW_TEST_TOOLS if "slow" in arguments else [])]
    install_system_packages([*QT_LIBRARIES, *tools])
    python = prepare_environment(for_tests)
    try:
        if for_tests:
            pytest = [str(python), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
            return subprocess.run([*pytest, *arguments[1:]], cwd=ROOT, check=False).returncode
        return subprocess.run([python, "-m", "odegui", *arguments], check=False).returncode
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
