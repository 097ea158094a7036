"""What stays out of the bundle, and which native libraries may go in.

Libraries are let in by name, so that a new one stops the build until somebody has read its licence.
"""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

Entry = tuple[str, str, str]
"""Of PyInstaller: a place in the bundle, its source or the target of its link, and its kind."""

FONT_PACKAGE = "fonts-morisawa-bizud-gothic"
JAPANESE_FONT = Path("/usr/share/fonts/truetype/bizud-gothic/BIZUDPGothic-Regular.ttf")
"""For Linux only: Windows and macOS always have one."""

LEFT_OUT_MODULES = [
    *("readline", "_gdbm", "_dbm"),  # these link to GPL libraries
    *("tkinter", "curses", "sqlite3", "ssl", "_ssl", "_hashlib", "_uuid", "setuptools", "pkg_resources"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools", "pyqtgraph.examples"),
]

QT_MODULES = {"Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "Svg", "Widgets", "XcbQpa"}
"""All under the LGPL. Others, such as the virtual keyboard, are under the GPL only."""

_QT_PLUGINS = {
    *("qxcb", "qwindows", "qcocoa", "qoffscreen", "qsvg", "qsvgicon", "qxdgdesktopportal"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
}

# Parts of Windows 10, a software OpenGL that nothing uses, and Qt's other translations.
_LEFT_OUT_FILES = ["api-ms-win-*", "ucrtbase.dll", "*opengl32sw.dll", "pyside6/*translations/*"]

SYSTEM_LIBRARIES = {
    "python3*": "PSF-2.0",
    "python": "PSF-2.0",
    "x11*": "MIT",
    "xau": "MIT",
    "xdmcp": "MIT",
    "xcb-*": "MIT",
    "xkbcommon*": "MIT",
    "fontconfig": "MIT-like",
    "freetype": "FreeType License",
    "brotli*": "MIT",
    "png16": "libpng License",
    "expat": "MIT",
    "ffi*": "MIT",
    "z": "Zlib",
    "zlib*": "Zlib",
    "bz2": "bzip2 License",
    "lzma": "0BSD or public domain",
    "lz4": "BSD-2-Clause",
    "zstd": "BSD-3-Clause",
    "bsd": "BSD-3-Clause and others like it",
    "md": "BSD-3-Clause and others like it",
    "cap": "BSD-3-Clause",
    "pcre2-8": "BSD-3-Clause",
    "dbus-1": "AFL-2.1",
    "glib-2": "LGPL-2.1-or-later",
    "gthread-2": "LGPL-2.1-or-later",
    "systemd": "LGPL-2.1-or-later",
    "gcrypt": "LGPL-2.1-or-later",
    "gpg-error": "LGPL-2.1-or-later",
    "gcc_s": "GPL-3.0-or-later with the GCC Runtime Library Exception",
    "stdc++": "GPL-3.0-or-later with the GCC Runtime Library Exception",
    "vcruntime140*": "Microsoft Visual C++ Redistributable",
    "msvcp140*": "Microsoft Visual C++ Redistributable",
}
"""What may come from outside the wheels, and the licence under which it is passed on."""


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _stem(name: str) -> str:
    return _path(name).name.lower().removeprefix("lib").split(".")[0]


def qt_module(name: str) -> str | None:
    """Of libQt6Gui.so.6, Qt6Gui.dll, QtGui.abi3.so or anything in QtGui.framework, it is "Gui"."""
    found = re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z0-9]\w*)\.(?:so|dll|pyd|abi3|framework|cp)", str(_path(name)))
    return found[1] if found else None


def is_wanted(name: str) -> bool:
    """`name` is a file's place in the bundle."""
    path = _path(name)
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return _stem(name) in _QT_PLUGINS
    if path.name == "qtbase_ja.qm":  # for the buttons of Qt's own dialogs
        return True
    if module := qt_module(name):
        return module in QT_MODULES
    return not any(fnmatchcase(str(path).lower(), pattern) for pattern in _LEFT_OUT_FILES)


def without_dangling_links(entries: list[Entry], binaries: list[Entry]) -> list[Entry]:
    """On macOS each Qt framework has a link beside the program. Gatekeeper refuses one whose framework was dropped."""
    every = [*entries, *binaries]
    links = {_path(name): _path(target) for name, target, kind in every if kind == "SYMLINK"}
    files = {_path(name) for name, _, kind in every if kind != "SYMLINK"}
    present = files | {folder for file in files for folder in file.parents}

    def followed(path: PurePosixPath) -> PurePosixPath:
        place = PurePosixPath()
        for part in path.parts:
            place = place.parent if part == ".." else place / part
            if place in links:
                place = followed(place.parent / links[place])
        return place

    return [entry for entry in entries if followed(_path(entry[0])) in present]


def system_licence(name: str) -> str | None:
    return next((licence for stem, licence in SYSTEM_LIBRARIES.items() if fnmatchcase(_stem(name), stem)), None)


def check_system_libraries(names: Iterable[str]) -> None:
    if unknown := sorted(name for name in names if not system_licence(name)):
        raise SystemExit(
            f"The licences of these libraries have not been reviewed: {', '.join(unknown)}. "
            "Leave them out in packaging/contents.py, or list them there if they are not under the GPL only."
        )
