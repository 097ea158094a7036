"""Build the standalone program for this system: dist/odegui/ and an archive beside it."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from contents import FONT_PACKAGE
from start import PINS, QT_LIBRARIES, ROOT, create_environment, install_system_packages, python_in

WORK, DIST = ROOT / "build" / "standalone", ROOT / "dist"
TOOLS = ["hatchling", "pyinstaller", "setuptools"]
MOST_UNPACKED, MOST_PACKED = 330, 100
"""In megabytes of a million bytes."""
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def run(*command: str | Path, cwd: Path | None = None) -> None:
    if subprocess.run(command, cwd=cwd, check=False).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def version() -> str:
    source = (ROOT / "odegui" / "__init__.py").read_text(encoding="utf-8")
    return str(re.findall(r'^__version__ = "(.+)"', source, re.MULTILINE)[0])


def install_build_tools() -> None:
    # Debian keeps the library of its own Python, which the bundle needs, in a package apart.
    is_debians = sys.base_prefix == "/usr"
    library = [f"libpython{sysconfig.get_python_version()}"] if is_debians else []
    install_system_packages([*QT_LIBRARIES, "binutils", "xz-utils", FONT_PACKAGE, *library])


def install(environment: Path, reuse: bool) -> Path:
    """odegui as a user would install it, with the pinned libraries. Returns the environment's Python."""
    python = python_in(environment)
    if not (reuse and python.exists()):
        create_environment(environment)
    pip: list[str | Path] = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += ["--no-compile", "--only-binary=:all:", "--constraint", PINS]
    run(*pip, *TOOLS)
    run(*pip, "--no-build-isolation", ROOT)
    return python


def freeze(python: Path, work: Path, dist: Path) -> Path:
    """Returns the folder that users get."""
    spec = ROOT / "packaging" / "odegui.spec"
    options: list[str | Path] = ["--noconfirm", "--clean", "--log-level=WARN", "--workpath", work, "--distpath", dist]
    # Not from the checkout, whose odegui/ would hide the installed package.
    run(python, "-m", "PyInstaller", *options, spec, cwd=work)
    return dist / ("odegui.app" if SYSTEM == "macos" else "odegui")


def pack(folder: Path) -> Path:
    name = f"odegui-{version()}-{SYSTEM}-{platform.machine().lower()}"
    archive = folder.parent / f"{name}.{'tar.xz' if SYSTEM == 'linux' else 'zip'}"
    archive.unlink(missing_ok=True)
    if SYSTEM == "linux":
        anyones = ["--owner=0", "--group=0", "--mode=a+rX", "--sort=name"]
        run("tar", "--create", *anyones, "--use-compress-program=xz -T0", "-f", archive, folder.name, cwd=folder.parent)
    elif SYSTEM == "macos":
        run("ditto", "-c", "-k", "--keepParent", folder, archive)  # zipfile would lose the links and the signature
    else:
        shutil.make_archive(str(folder.parent / name), "zip", folder.parent, folder.name)
    return archive


def newest(folder: Path, pattern: str) -> Path:
    if not (files := list(folder.glob(pattern))):
        sys.exit(f"There is no {pattern} in {folder}. Build it first.")
    return max(files, key=lambda file: file.stat().st_mtime)


def megabytes(path: Path) -> float:
    files = [Path(parent, name) for parent, _, names in os.walk(path) for name in names] or [path]
    return sum(file.lstat().st_size for file in files) / 1e6


def check_size(path: Path, most: float) -> None:
    size = megabytes(path)
    print(f"{size:6.1f} MB  {path}", flush=True)
    if size > most and SYSTEM == "linux":
        sys.exit(f"{path.name} is larger than the limit of {most} MB.")


def check_links(folder: Path) -> None:
    if dangling := [str(path) for path in folder.rglob("*") if path.is_symlink() and not path.exists()]:
        sys.exit(f"These links lead nowhere: {', '.join(dangling)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=WORK, help="where the environment and other leftovers go")
    parser.add_argument("--dist", type=Path, default=DIST, help="where the program and its archive go")
    parser.add_argument("--reuse", action="store_true", help="keep the last environment: quicker, but not clean")
    parser.add_argument("--unpacked", action="store_true", help="make no archive, which takes half of the time")
    options = parser.parse_args()
    work, dist = options.work.resolve(), options.dist.resolve()
    install_build_tools()
    print("Installing the pinned libraries.", flush=True)
    python = install(work / "environment", options.reuse)
    print("Bundling.", flush=True)
    folder = freeze(python, work, dist)
    check_links(folder)
    check_size(folder, MOST_UNPACKED)
    if not options.unpacked:
        check_size(pack(folder), MOST_PACKED)


if __name__ == "__main__":
    main()
