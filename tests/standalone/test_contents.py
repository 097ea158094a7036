import importlib
import random
import re
import shutil
import sys
import tarfile
import tomllib
from importlib.metadata import files
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def contents(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return importlib.import_module("contents")


@pytest.fixture
def notices(contents):
    return importlib.import_module("notices")


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6Widgets.so.6",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        r"PySide6\plugins\platforms\qwindows.dll",
        "PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui",
        "odegui/resources/models/ball.toml",
    ],
)
def test_what_the_program_needs_stays(contents, name):
    assert contents.is_wanted(name)


@pytest.mark.parametrize(
    "name",
    [
        "PySide6/Qt/lib/libQt6VirtualKeyboard.so.6",
        r"PySide6\Qt6VirtualKeyboard.dll",
        "PySide6/Qt/lib/QtVirtualKeyboard.framework/Versions/A/QtVirtualKeyboard",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "PySide6/Qt/plugins/platformthemes/libqgtk3.so",
        "ucrtbase.dll",
        r"PySide6\opengl32sw.dll",
    ],
)
def test_gpl_parts_and_ballast_go(contents, name):
    assert not contents.is_wanted(name)


def test_an_unreviewed_library_stops_the_build(contents):
    contents.check_system_libraries(["libz.so.1", "VCRUNTIME140.dll"])
    with pytest.raises(SystemExit, match="libreadline"):
        contents.check_system_libraries(["libz.so.1", "libreadline.so.8"])


def test_every_dependency_is_pinned_and_reviewed(notices):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = {re.match(r"[\w-]+", requirement)[0].lower() for requirement in project["dependencies"]}
    pins = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8").lower()
    assert names <= set(re.findall(r"(?m)^([\w-]+)==", pins))
    assert names <= set(notices.REVIEWED_WHEELS)


def test_every_licence_text_is_there(notices):
    names = {name for names in notices.REVIEWED_WHEELS.values() for name in names}
    assert [name for name in names if not (notices.TEXTS / f"{name}.txt").stat().st_size] == []


def test_links_to_a_dropped_framework_go_with_it(contents):
    def framework(name):
        folder = f"PySide6/Qt/lib/{name}.framework"
        return [
            (name, f"{folder}/Versions/A/{name}", "SYMLINK"),
            (f"{folder}/{name}", f"Versions/Current/{name}", "SYMLINK"),
            (f"{folder}/Versions/Current", "A", "SYMLINK"),
        ]

    kept = [*framework("QtCore"), ("resources/a.toml", "/source/a.toml", "DATA")]
    binaries = [("PySide6/Qt/lib/QtCore.framework/Versions/A/QtCore", "/source/QtCore", "BINARY")]
    assert contents.without_dangling_links(kept + framework("QtNetwork"), binaries) == kept


@pytest.mark.parametrize(("wheel", "text"), [("wasmtime", "wasmtime-crates"), ("python-calamine", "calamine-crates")])
def test_every_rust_crate_that_a_library_names_has_its_notice(notices, wheel, text):
    """A crate leaves the path of its source in the messages of its panics."""
    [library] = [each for each in files(wheel) if each.suffix in (".so", ".dll", ".dylib", ".pyd")]
    paths = re.findall(rb"index\.crates\.io-\w+[/\\]([\w-]+?)-\d+\.\d+\.\d+", library.read_binary())
    listed = re.findall(rb"[\w-]+", (notices.TEXTS / f"{text}.txt").read_bytes())
    assert paths
    assert set(paths) - set(listed) == set()


@pytest.mark.parametrize("minor", range(11, 16))
def test_each_python_has_one_pin_for_each_library(minor):
    from packaging.requirements import Requirement

    lines = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    own = [each.name for each in pins if not each.marker or each.marker.evaluate({"python_version": f"3.{minor}"})]
    assert sorted(own) == sorted({each.name for each in pins})


def test_a_python_that_is_too_new_is_named_in_place_of_the_network(contents):
    start = importlib.import_module("start")
    assert "Start odegui with Python 3.11 to" in start.why_not_installed((3, 99))
    assert "network" not in start.why_not_installed((3, 99))


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("xz"), reason="needs GNU tar and xz")
def test_the_archive_holds_the_folder_and_one_that_is_too_large_is_refused(contents, tmp_path):
    build = importlib.import_module("build")
    (folder := tmp_path / "odegui").mkdir()
    (folder / "odegui").write_bytes(random.Random(1).randbytes(2000))
    with tarfile.open(archive := build.pack(folder)) as packed:
        assert packed.extractfile("odegui/odegui").read() == (folder / "odegui").read_bytes()
    build.check_size(archive, 0.003)
    with pytest.raises(SystemExit, match="larger than the limit"):
        build.check_size(archive, 0.001)
