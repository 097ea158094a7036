import json

import pytest
from editing_helpers import underlined
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from waiting import wait_until

from odegui import load
from odegui.ui import launch
from odegui.ui.state import recovery
from odegui.ui.state.settings import Settings
from odegui.ui.widgets import dialogs

DECAY = '# mine\nequations = "x\' = -k x; x(0) = 1; k = 2"\n'


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "decay.toml"
    path.write_text(DECAY)
    return path


@pytest.fixture
def teacher(open_window, file):
    """With a change that is not saved."""
    teacher = open_window(str(file))
    assert not teacher.window.open_models.current.has_unsaved_work
    teacher.type("k", "3")
    return teacher


def test_closing_asks_and_can_be_cancelled(teacher, answers, file):
    answers.reply = "Cancel"
    assert not teacher.window.close()
    answers.reply = "Save"
    assert teacher.window.close()
    assert (load(file).file.current.values, "# mine" in file.read_text()) == ({"k": 3}, True)


def test_trying_values_on_a_built_in_model_asks_nothing(open_window, answers):
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    assert (teacher.window.close(), answers.questions) == (True, [])


def test_a_built_in_model_is_saved_as_the_users_own(open_window, answers, tmp_path):
    teacher = open_window("ball")
    teacher.type("e", "0.5")
    answers.path = tmp_path / "mine.toml"
    teacher.press("Ctrl+S")
    assert teacher.run.bound.parameters["e"] == 0.5
    teacher.pick("ball")
    assert (teacher.run.bound.parameters["e"], load(answers.path).file.current.values) == (0.9, {"e": 0.5})


def test_a_change_made_elsewhere_is_not_silently_overwritten(teacher, answers, file):
    file.write_text(DECAY + "# theirs\n")
    answers.reply = "Cancel"
    teacher.press("Ctrl+S")
    assert ("changed elsewhere" in answers.questions[0], "theirs" in file.read_text()) == (True, True)
    answers.reply = "Overwrite"
    teacher.press("Ctrl+S")
    teacher.press("Ctrl+S")
    assert (len(answers.questions), "theirs" in file.read_text()) == (2, False)


def test_a_failed_save_says_so_and_keeps_the_window_open(teacher, answers, file):
    file.chmod(0o444)
    answers.reply = "Save"
    assert not teacher.window.close()
    assert "Nothing was saved" in teacher.window.banner.text.text()
    assert (file.read_text(), teacher.window.open_models.current.has_unsaved_work) == (DECAY, True)


def test_unsaved_work_survives_a_crash(teacher, open_window, home, file):
    teacher.click(teacher.page.edit)
    teacher.window.workspace.editor.box.appendPlainText("y = 2 +")
    wait_until(lambda: any("2 +" in path.read_text() for path in home.glob("recovery/*/work.json")))
    assert open_window("ball").window.banner.isHidden()  # the first window is still running

    [copy] = home.glob("recovery/*/work.json")
    (crashed := home / "recovery" / "crashed").mkdir()
    (crashed / "work.json").write_bytes(copy.read_bytes())
    later = open_window("ball")
    assert "decay" in later.window.banner.text.text()
    later.click(later.window.banner.buttons["Restore"])
    model, editor = later.window.open_models.current, later.window.workspace.editor
    assert (model.file.path, model.has_unsaved_work, crashed.exists()) == (file.resolve(), True, False)
    editor.box.appendPlainText("x")
    later.wait()
    assert (later.run.curves["y"][0], later.run.bound.parameters["k"]) == (3, 3)


def drop(teacher, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    teacher.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, buttons, keys))
    teacher.wait()


def test_dropped_files_open_and_are_remembered(open_window, file, tmp_path):
    teacher, (wrong, junk) = open_window("ball"), (tmp_path / "wrong.toml", tmp_path / "junk.toml")
    wrong.write_text(DECAY.replace("k = 2", "c = 2"))
    junk.write_text("not a model")
    drop(teacher, wrong)
    assert underlined(teacher.window.workspace.editor) == "k"
    drop(teacher, file, junk)
    assert (teacher.run.model.title, "junk.toml, line 1" in teacher.window.banner.text.text()) == ("decay", True)

    later = open_window("ball")
    later.window.menus.recent.aboutToShow.emit()
    later.window.menus.recent.actions()[0].trigger()
    later.wait()
    assert later.run.model.title == "decay"


def test_the_look_is_remembered(open_window):
    teacher = open_window("ball")
    teacher.window.resize(1100, 650)
    teacher.page.splitter.moveSplitter(300, 1)
    teacher.press("Ctrl+D")
    teacher.window.close()
    settings = Settings.load()
    assert (settings.theme, settings.stage_share_beside_graphs < 0.5, bool(settings.geometry)) == ("dark", True, True)


@pytest.mark.parametrize(
    "text", ["", "[1]", "\udcff", json.dumps({"theme": 3, "zoom": 1e9, "geometry": "é", "new": 1})]
)
def test_damaged_settings_fall_back_to_the_defaults(open_window, home, text):
    (home / "settings.json").write_bytes(text.encode(errors="surrogateescape"))
    settings = open_window("ball").window.settings
    assert (settings.theme, settings.zoom) == (None, 1)


def test_a_file_that_is_opened_again_is_read_again_unless_that_would_lose_work(teacher, file):
    file.write_text(DECAY.replace("k = 2", "k = 5"))
    drop(teacher, file)
    assert ("changed elsewhere" in teacher.window.banner.text.text(), teacher.run.bound.parameters) == (True, {"k": 3})
    teacher.press("Ctrl+Z")
    drop(teacher, file)
    assert (teacher.run.bound.parameters, len(teacher.window.open_models.models)) == ({"k": 5}, 1)


def test_walking_through_presets_is_no_work_but_does_not_hide_any(open_window, file):
    file.write_text(DECAY + '[[presets]]\nname = "Slow"\nvalues = { k = 1 }')
    teacher = open_window(str(file))
    teacher.press("PgDown")
    assert not teacher.window.open_models.current.has_unsaved_work
    teacher.type("k", "3")
    teacher.press("PgUp")
    teacher.press("PgDown")
    assert teacher.window.open_models.current.has_unsaved_work


@pytest.fixture
def german(tmp_path):
    path = tmp_path / "feder.toml"
    path.write_bytes(f'title = "Gedämpfte"\n{DECAY}'.encode("cp1252"))
    return path


def test_a_guessed_encoding_is_told_and_saving_over_the_file_asks(open_window, answers, german):
    before, teacher = german.read_bytes(), open_window(str(german))
    assert "Windows-1252" in teacher.window.banner.text.text()
    teacher.type("k", "3")
    answers.reply = "Cancel"
    teacher.press("Ctrl+S")
    assert "a guess" in answers.questions[0]
    assert german.read_bytes() == before


def test_a_file_is_opened_again_in_the_chosen_encoding_and_saved_as_utf_8(open_window, answers, german, monkeypatch):
    monkeypatch.setattr(dialogs, "choose", lambda _, __, choices: choices["Western European (Windows-1252)"])
    teacher = open_window(str(german))
    teacher.click(teacher.window.banner.buttons["Choose the encoding…"])
    assert teacher.run.model.title == "Gedämpfte"
    teacher.type("k", "3")
    teacher.press("Ctrl+S")
    assert answers.questions == []
    assert "Gedämpfte" in german.read_text(encoding="utf-8")


def test_a_file_from_the_finder_opens(open_window, qapp, file):
    teacher = open_window("ball")
    qapp.sendEvent(qapp, QFileOpenEvent(str(file)))
    teacher.wait()
    assert teacher.run.model.parameters == {"k": 2}


def test_a_value_that_is_typed_but_not_entered_is_saved_and_asked_about(open_window, answers, file):
    teacher = open_window(str(file))
    field = teacher.page.form.rows["k"].text
    for text, keys in (("7", "Ctrl+S"), ("8", "Ctrl+W")):
        teacher.click(field)
        field.selectAll()
        teacher.bot.keyClicks(field, text)
        answers.reply = "Cancel"
        teacher.press(keys)
    assert load(file).file.current.values == {"k": 7}
    assert len(answers.questions) == 1


def test_a_refusal_goes_away_when_a_good_file_is_opened(open_window, file, tmp_path):
    teacher = open_window("ball")
    (junk := tmp_path / "junk.toml").write_text("not a model")
    drop(teacher, junk, file)
    assert teacher.window.banner.isVisible()
    drop(teacher, file)
    assert teacher.window.banner.isHidden()


def test_a_recovery_copy_that_cannot_be_written_is_told_and_tried_again(open_window, home, file, monkeypatch):
    monkeypatch.setattr(recovery, "_RETRY_MS", 100)
    (home / "recovery").write_text("in the way")
    teacher = open_window(str(file))
    teacher.type("k", "3")
    wait_until(lambda: "No copy" in teacher.window.banner.text.text())
    (home / "recovery").unlink()
    wait_until(lambda: any(home.glob("recovery/*/work.json")))


def test_only_a_mistake_in_the_first_model_closes_the_window(open_window, tmp_path):
    (wrong := tmp_path / "wrong.toml").write_text(DECAY.replace("k = 2", "c = 2"))
    teacher = open_window("ball")
    refusal = launch._first_refusal(teacher.window, "orbit")
    teacher.window.menus.new.trigger()
    drop(teacher, wrong)
    assert refusal == []
    assert underlined(teacher.window.workspace.editor) == "k"
    teacher = open_window("ball")
    refusal = launch._first_refusal(teacher.window, str(wrong))
    wait_until(teacher.window.isHidden)
    assert "k is not" in refusal[0].message
