"""Set up a Windows Python under Debian's Wine 8, with stand-ins for the parts of Windows that this Wine lacks.

The stand-ins go into Wine's system32, never into the bundle.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from start import install_system_packages

PYTHON_VERSION, _ICU = "3.11", "78"
_COLOUR_FUNCTIONS = ["OpenColorProfileW", "CloseColorProfile", "GetColorProfileFromHandle", "WcsCreateIccProfile"]


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _tool(name: str, *arguments: str | Path) -> str:
    command = [f"x86_64-w64-mingw32-{name}", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def _from_conda_forge(folder: Path, *packages: str) -> None:
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, to get a Python for Windows.")
    options = ["--yes", "--quiet", "--platform=win-64", "--override-channels", "--channel=conda-forge"]
    subprocess.run(["micromamba", "create", *options, f"--prefix={folder}", *packages], check=True)


class Wine:
    def __init__(self, work: Path, display: str) -> None:
        self._work, self._system = work, work / "prefix" / "drive_c" / "windows" / "system32"
        self.python = work / "python" / "python.exe"
        self.environment = {
            "PATH": os.defpath,
            "HOME": str(work),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "WINEPREFIX": str(work / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscms=n;mscoree,mshtml,winemenubuilder.exe=",
        }

    def run(self, *command: str | Path, **variables: str) -> None:
        # Through a pipe: Python under Wine dies when its output goes straight to a file.
        pipe, environment = subprocess.PIPE, self.environment | variables
        with subprocess.Popen(
            ["wine", *command], env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
        ) as process:
            for line in process.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
        if process.returncode:
            sys.exit(f"This failed under Wine: {' '.join(map(str, command))}")

    def stop(self) -> None:
        """End the programs of this prefix, and no others."""
        subprocess.run(["wineserver", "--kill"], env=self.environment, check=False)

    def prepare(self, qt_core: bytes) -> None:
        """`qt_core` is the content of Qt6Core.dll. Does nothing the second time."""
        install_system_packages(["wine", "wine64", "fonts-wine", "binutils-mingw-w64-x86-64"])
        done = self._work / "prepared"
        if not done.exists():
            _from_conda_forge(self.python.parent, f"python={PYTHON_VERSION}")
            shutil.rmtree(self.python.parent / "lib", ignore_errors=True)  # Wine would take it for Lib
            _from_conda_forge(self._work / "icu", "--no-deps", f"icu={_ICU}")
            self.run("winecfg", "-v", "win10")
            subprocess.run(["wineserver", "--wait"], env=self.environment, check=True)
            self._install(self.python.parent / "ucrtbase.dll")  # NumPy needs crealf
            self._add_icu(qt_core)
            self._add_colour_management()
            self._add_random_numbers()
            done.touch()

    def _install(self, library: Path) -> None:
        (self._system / library.name).unlink(missing_ok=True)
        shutil.copy(library, self._system)

    def _link(self, name: str, exports: list[str]) -> None:
        """A library with the given exports, which may be `zero`, a function that returns 0."""
        source, code, listing, library = (self._work / f"{name}.{ending}" for ending in ("s", "o", "def", "dll"))
        source.write_text(".text\n.globl zero\nzero: xor %eax, %eax\nret\n", encoding="ascii")
        listing.write_text("\n".join(["EXPORTS", *exports, ""]), encoding="ascii")
        _tool("as", source, "-o", code)
        _tool("ld", "-shared", "-e", "0", code, listing, "-o", library)
        self._install(library)

    def _add_icu(self, qt_core: bytes) -> None:
        """Windows has ICU under plain names. Everyone else's has the version in each name."""
        for name in ("icuuc", "icudt"):
            self._install(self._work / "icu" / "Library" / "bin" / f"{name}{_ICU}.dll")
        copy = self._work / "Qt6Core.dll"
        copy.write_bytes(qt_core)
        imports = _tool("objdump", "-p", copy).partition("DLL Name: icuuc.dll")[2].partition("\n\n")[0]
        names = re.findall(r"^\s+[0-9a-f]+\s.*\s(\w+)$", imports, re.MULTILINE)
        self._link("icuuc", [f"{name} = icuuc{_ICU}.{name}_{_ICU}" for name in names])

    def _add_random_numbers(self) -> None:
        """Wasmtime asks Windows 10 for them. An older function does the same."""
        self._link("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])

    def _add_colour_management(self) -> None:
        self._link("mscms", [f"{name} = zero" for name in _COLOUR_FUNCTIONS])
