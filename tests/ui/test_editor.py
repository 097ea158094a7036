import gc
import weakref

import numpy as np
import pytest
from editing_helpers import new_model, offered, type_in, underlined
from helpers import model_of
from PySide6.QtCore import Qt
from pytest import approx

from odegui import load, simulate
from odegui.ui.drawing.readings import values_at
from odegui.ui.panels.rows import RowList


@pytest.mark.slow
def test_a_damped_pendulum_is_typed_saved_and_opened_again(open_window, answers, tmp_path):
    teacher, editor = new_model(open_window, "theta'' = -g/L sin(theta) - b theta'")
    assert (offered(editor), len(editor.equations.formulas)) == (["Add theta(0) = 1; theta'(0) = 0"], 1)
    teacher.click(editor.advice.offers[0])
    assert (offered(editor)[0], underlined(editor)) == ("Make sliders of g, L, b", "g")
    teacher.click(editor.advice.offers[0])
    assert (editor.advice.message.isVisible(), teacher.page.document.model.scenes[0].title) == (False, "As a pendulum")
    teacher.type("b", "0.25")
    teacher.type("theta", "0.001")
    first, t = teacher.run, np.linspace(0, 10, 7)
    w = np.sqrt(9.81 - 0.125**2)
    small = 0.001 * np.exp(-0.125 * t) * (np.cos(w * t) + 0.125 / w * np.sin(w * t))
    assert first.sample(t)["theta"] == approx(small, abs=1e-8)

    answers.path = tmp_path / "振り子.toml"
    teacher.click(editor.save)
    teacher.press("Ctrl+W")
    assert (answers.questions, teacher.run.model.title) == ([], "Thrown baton")
    teacher.press("Ctrl+O")
    assert teacher.window.windowTitle() == "振り子 – odegui"
    for again in (teacher.run, simulate(load(answers.path))):
        assert again is not first
        assert again.sample(t)["theta"].tolist() == first.sample(t)["theta"].tolist()


def test_a_mistake_is_underlined_and_the_last_good_run_stays(open_window):
    teacher, editor = new_model(open_window, "x' = -x; x(0) = 1")
    good = teacher.run
    type_in(teacher, editor.box, "\ny = sin x")
    assert (teacher.run, underlined(editor), "parentheses" in editor.advice.message.text()) == (good, "sin x", True)
    teacher.bot.keyClick(editor.box, Qt.Key.Key_Backspace)
    type_in(teacher, editor.box, "(x)")
    assert (teacher.run.curves["y"][0], underlined(editor)) == (approx(np.sin(1)), "")


def test_a_mistake_is_not_hidden_by_closing_the_editor(open_window):
    teacher, editor = new_model(open_window, "x' = -x +")
    teacher.click(editor.done)
    assert teacher.run.model.title == "Thrown baton"
    teacher.pick("<1>")
    editor = teacher.window.workspace.editor
    editor.box.setPlainText("x' = -x; x(0) = 1")
    teacher.wait()
    type_in(teacher, editor.box, "$")
    teacher.click(editor.done)
    assert "last good version" in teacher.window.banner.text.text()


def test_chosen_graphs_and_a_half_typed_value_outlast_an_edit_and_are_saved(open_window, answers, tmp_path):
    teacher, editor = new_model(open_window, "x' = -k x; x(0) = 1; k = 1; y = 2x")
    teacher.select(teacher.page.tabs.views["graphs"].choosers[0], "Add a graph")
    teacher.bot.keyClicks(editor.title, "Decay")
    field = teacher.page.form.rows["k"].text
    teacher.window.activateWindow()
    field.setFocus()
    field.selectAll()
    type_in(teacher, field, "0.7")
    teacher.press("Return")
    answers.path = tmp_path / "m.toml"
    teacher.press("Ctrl+S")
    saved = load(answers.path).file
    assert (saved.current.values, saved.current.graphs) == ({"k": 0.7}, (("x",), ("y",)))


def test_an_offer_can_be_undone(open_window):
    teacher, editor = new_model(open_window, "x' = -kx; x(0) = 1")
    assert offered(editor) == ["Write k x", "Make kx a slider"]
    teacher.click(editor.advice.offers[0])
    teacher.press("Ctrl+Z")
    assert editor.box.toPlainText() == "x' = -kx; x(0) = 1"


def test_an_event_comes_from_its_form(open_window):
    teacher, editor = new_model(open_window, "y'' = -2; y(0) = 1; y'(0) = 0")
    teacher.click(editor.tabs[1])
    teacher.click(editor.events.adder)
    entry = editor.events.entries[0]
    teacher.choose(entry.way, "falling")
    type_in(teacher, entry.fields["stop"], "2")
    type_in(teacher, entry.fields["reset"], "y' = -r y'")
    assert (editor.advice.message.text().startswith("In event 1: r is"), entry.fields["reset"].property("role")) == (
        True,
        "alert",
    )
    teacher.click(editor.advice.offers[0])
    assert [event.t for event in teacher.run.events] == approx([1, 3])


def test_a_copy_is_edited_and_what_no_longer_fits_is_removed(open_window):
    teacher = open_window("baton")
    teacher.type("g", "5")
    teacher.click(teacher.page.edit)
    editor = teacher.window.workspace.editor
    assert (editor.title.text(), teacher.run.bound.parameters["g"]) == ("Thrown baton", 5)
    editor.box.selectAll()
    type_in(teacher, editor.box, "lagrangian = q'^2/2 - g q; q(0) = 0; q'(0) = 0")
    assert offered(editor) == ["Remove what no longer fits"]
    teacher.click(editor.advice.offers[0])
    assert (teacher.run.end_state["q"], editor.advice.message.isVisible()) == (approx(-40), False)
    teacher.click(editor.done)
    teacher.pick("baton")
    assert len(teacher.run.model.states) == 6


def test_the_editor_fits_a_small_projector(open_window):
    teacher = open_window("arm")
    teacher.window.resize(1024, 700)
    teacher.click(teacher.page.edit)
    assert (teacher.window.width(), teacher.window.height()) == (1024, 700)
    assert teacher.page.minimumSizeHint().width() <= teacher.page.width()


def test_a_chain_of_100_springs_opens_with_its_rows_in_batches(open_window):
    springs = (f"x{i}'' = x{(i - 1) % 100} - 2 x{i} + x{(i + 1) % 100}; x{i}(0) = 1; x{i}'(0) = 0" for i in range(100))
    teacher = open_window(model_of("\n".join(springs)))
    form, rows = teacher.page.form, teacher.page.form.rows
    assert (teacher.run.end_state["x50"], "x9" in rows, "x10" in rows) == (approx(1), True, False)
    teacher.unfold("start")
    teacher.click(teacher.page.form.sections["start"].findChild(RowList).more)
    assert form.rows["x10"].text.text() == "1"


RENAMED = """equations = "x' = -k x; x(0) = 1; k = 2"
[[events]]
when = "x = 0.5"
reset = "\\n# refill\\nx = 1"
[[presets]]
name = "Quick"
values = { k = 9, x = 2 }
[current]
values = { k = 3 }
"""


def editing(open_window, tmp_path):
    (path := tmp_path / "m.toml").write_text(RENAMED)
    teacher = open_window(str(path))
    teacher.click(teacher.page.edit)
    return teacher, teacher.window.workspace.editor, path


def test_removing_what_no_longer_fits_loses_only_what_it_must_and_can_be_taken_back(open_window, tmp_path):
    teacher, editor, _ = editing(open_window, tmp_path)
    before = editor.box.toPlainText()
    editor.box.setPlainText(before.replace("k", "c"))
    teacher.wait()
    teacher.click(editor.advice.offers[offered(editor).index("Remove what no longer fits")])
    assert [preset.values for preset in teacher.page.document.now.presets] == [{"x": 2}]
    editor.box.setPlainText(before)
    teacher.wait()
    teacher.click(editor.advice.offers[offered(editor).index("Put back what was removed")])
    assert teacher.page.document.now.presets[0].values == {"k": 9, "x": 2}
    assert teacher.run.bound.parameters == {"k": 3}


def test_a_save_in_the_middle_of_an_edit_can_be_opened(open_window, tmp_path):
    (path := tmp_path / "m.toml").write_text(RENAMED.replace("k = 9, ", ""))
    teacher = open_window(str(path))
    teacher.click(teacher.page.edit)
    editor = teacher.window.workspace.editor
    teacher.bot.keyClicks(editor.events.entries[0].fields["reset"], " ")
    editor.box.setPlainText(editor.box.toPlainText().replace("k", "c"))
    editor.save.click()
    assert simulate(load(path)).events[0].after == {"x": 1}


def test_edits_leave_no_runs_behind(open_window):
    teacher, editor = new_model(open_window, "x' = -x; x(0) = 1")
    documents = []
    for digit in "1234":
        documents.append(weakref.ref(teacher.run))
        type_in(teacher, editor.box, digit)
    teacher.bot.wait(20)
    values_at.cache_clear()
    gc.collect()
    assert [run() for run in documents] == [None] * 4


def test_markers_and_handles_go_with_their_shape(open_window):
    teacher, editor = new_model(open_window, "y' = 1; x' = 2; y(0) = 1 m; x(0) = 0; m = 3")
    assert (editor.advice.message.text(), offered(editor)) == ("“1 m” is read as a product.", ["Take as units: y (m)"])
    teacher.click(editor.advice.offers[0])
    assert teacher.page.stage_card.stage.picture.scene.staging.handles[0, 0].tolist() == [0, 1]
    teacher.click(editor.tabs[2])
    editor.scene.form.list.setCurrentRow(1)
    field = editor.scene.form.entry.fields["at"]
    field.selectAll()
    type_in(teacher, field, "(x + 5, 2y)")
    assert teacher.page.stage_card.stage.picture.scene.staging.handles[0, 0].tolist() == [5, 2]


def test_an_event_is_made_to_fire_at_the_start_and_a_long_vowel_is_a_minus(open_window):
    teacher, editor = new_model(open_window, "y' = -k; y(0) = 1; k = 1")
    teacher.click(editor.tabs[1])
    teacher.click(editor.events.adder)
    teacher.tick(editor.events.entries[0].at_start)
    assert [event.t for event in teacher.run.events] == approx([0, 1])
    field = teacher.page.form.rows["k"].text
    field.selectAll()
    field.insert("ー２")
    teacher.bot.keyClick(field, Qt.Key.Key_Return)
    teacher.wait()
    assert teacher.run.end_state["y"] == approx(21)


@pytest.mark.slow
def test_a_thousand_events_get_their_rows_in_batches(open_window):
    events = [{"name": f"e{n}", "when": f"x = {n / 100}"} for n in range(1, 1001)]
    teacher = open_window(model_of("x' = 1; x(0) = 0", *events, rest="t_end = 0.5"))
    teacher.click(teacher.page.edit)
    listed = teacher.window.workspace.editor.events
    assert len(teacher.page.form.sections["events"].rows.rows) == 20
    assert [entry.key[1] for entry in listed.entries] == [*range(20), 999]
    listed.more.click()
    assert len(listed.entries) == 41
