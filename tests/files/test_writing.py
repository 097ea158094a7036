import os

import pytest

from odegui import Problem
from odegui.cli.main import main
from odegui.files import writing
from odegui.files.writing import write_atomically


def test_a_draft_left_by_a_killed_save_is_cleared_at_the_next(tmp_path, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(os, "replace", lambda *_: None)
        killed.setattr(type(tmp_path), "unlink", lambda *_, **__: None)
        write_atomically(tmp_path / "a.toml", b"first")
    assert len(list(tmp_path.glob(".*.part"))) == 1
    (tmp_path / ".notes.part").write_text("not ours")
    write_atomically(tmp_path / "a.toml", b"second")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes.part", "a.toml"]


@pytest.mark.parametrize(("refusals", "is_saved"), [(2, True), (100, False)])
def test_a_file_that_is_held_for_a_moment_is_tried_again(tmp_path, monkeypatch, refusals, is_saved):
    replace, tries = os.replace, []

    def held(*paths):
        tries.append(paths)
        if len(tries) <= refusals:
            raise PermissionError(13, "in use")
        replace(*paths)

    (path := tmp_path / "a.toml").write_text("old")
    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(writing.time, "sleep", lambda _: None)
    if is_saved:
        write_atomically(path, b"new")
    else:
        with pytest.raises(Problem, match="in use"):
            write_atomically(path, b"new")
    assert path.read_text() == ("new" if is_saved else "old")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "arguments",
    [
        ["run", "arm", "--path", "p.csv", "-o", "p.csv"],
        ["run", "arm", "--path", "p.csv", "--events", "./p.csv"],
        ["linearize", "arm", "--path", "p.csv", "-o", "p.csv"],
        ["run", "ball", "-o", "p.csv", "--events", "p.csv"],
        ["run", "ball", "-o", "new.csv", "--events", "sub/../new.csv"],
    ],
)
def test_no_output_replaces_an_input_or_another_output(tmp_path, monkeypatch, capsys, arguments):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sub").mkdir()
    (path := tmp_path / "p.csv").write_text(table := "x,y\n1,0.5\n1,0.8\n")
    assert main(arguments) == 2
    assert "named twice" in capsys.readouterr().err
    assert path.read_text() == table
    assert not (tmp_path / "new.csv").exists()
