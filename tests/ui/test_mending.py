"""The buttons that mend a model: renaming, repeating a shape, and the answers to a warning."""

import tomllib

import pytest
from editing_helpers import new_model, offered, type_in
from pytest import approx

from odegui.tools.sweep.options import SweepOptions
from odegui.ui.state.pinning import pin_run

SPRING = """
equations = "x'' = -k x - b x'; x(0) = 1; x'(0) = 0; k = 4; b = 0.1"
quantities = { b = { label = "Damping", min = 0, max = 9 } }
current = { values = { b = 0.5 }, sliders = ["b"], pins = [{ values = { b = 0.2 } }] }
"""
LESSON = """
presets = [{ name = "Light", values = { b = 0.3 } }]
sweep = { vary = "b", from = 0, to = 3 }
scenes = [{ shapes = [{ kind = "disc", at = "x, 0", size = "0.1 + b/50" }] }]
"""


def editing(open_window, path, text):
    path.write_text(text)
    teacher = open_window(str(path))
    teacher.click(teacher.page.edit)
    return teacher, teacher.window.workspace.editor


def retype(teacher, editor, old, new):
    editor.box.setPlainText(editor.box.toPlainText().replace(old, new))
    teacher.wait()


@pytest.mark.parametrize("lesson", [LESSON, ""], ids=["with steps", "readable without the offer"])
@pytest.mark.one_in(2)
def test_one_offer_renames_everywhere(open_window, tmp_path, lesson):
    teacher, editor = editing(open_window, path := tmp_path / "m.toml", SPRING + lesson)
    document = teacher.page.document
    retype(teacher, editor, "b", "c")
    retype(teacher, editor, "c", "cc")
    assert offered(editor)[0] == "Rename b → cc everywhere"
    teacher.click(editor.advice.offers[0])
    assert offered(editor) == []
    assert [pin.label for pin in document.shown.pins] == ["cc = 0.2"]
    assert document.model.parameters["cc"] == 0.1
    assert document.model.quantities["cc"].label == "Damping"
    teacher.window.menus.save.trigger()
    saved = tomllib.loads(path.read_text())
    assert saved["current"] == {"values": {"cc": 0.5}, "sliders": ["cc"], "pins": [{"values": {"cc": 0.2}}]}
    assert [each["values"] for each in saved.get("presets", ())] == ([{"cc": 0.3}] if lesson else [])
    for _ in range(3):
        teacher.window.menus.undo.trigger()
        teacher.wait()
    assert teacher.run.bound.parameters == {"k": 4, "b": 0.5}
    assert document.view.sliders == ("b",)


def test_a_name_that_is_changed_in_one_place_can_follow_in_the_others(open_window, tmp_path):
    teacher, editor = editing(open_window, tmp_path / "m.toml", SPRING + LESSON)
    retype(teacher, editor, "b = ", "c = ")
    teacher.click(editor.advice.offers[offered(editor).index("Rename b → c everywhere")])
    assert editor.box.toPlainText() == "x'' = -k x - c x'; x(0) = 1; x'(0) = 0; k = 4; c = 0.5"
    assert teacher.page.document.options(SweepOptions).across.vary == "c"


@pytest.mark.slow
def test_the_steps_follow_the_name_of_an_event(open_window):
    teacher = open_window("ball")
    teacher.click(teacher.page.edit)
    editor = teacher.window.workspace.editor
    teacher.click(editor.tabs[1])
    type_in(teacher, editor.events.entries[0].fields["name"], "first ")
    assert offered(editor) == ["Rename bounce → first bounce everywhere"]
    teacher.click(editor.advice.offers[0])
    assert any("stop first bounce" in (each.sliders or ()) for each in teacher.page.document.now.presets)


def test_the_text_beside_an_offer_names_no_other_value(open_window):
    _, editor = new_model(open_window, "x'' = 0; y'' = -g")
    assert editor.advice.message.text() == "The initial value x(0) is missing."


def test_a_ball_for_each_member_of_a_family(open_window, tmp_path):
    equations = "x[i]' = i for i in 1..3; x[i](0) = 0 for i in 1..3"
    text = f'equations = "{equations}"\nscenes = [{{ shapes = [] }}]'
    teacher, editor = editing(open_window, tmp_path / "m.toml", text)
    teacher.click(editor.tabs[2])
    teacher.select(editor.scene.form.adder, "Ball")
    fields = editor.scene.form.entry.fields
    assert fields["for"].isVisible()
    fields["at"].selectAll()
    type_in(teacher, fields["at"], "x[i], i")
    assert offered(editor) == ["Repeat it for i in 1..3"]
    teacher.click(editor.advice.offers[0])
    [scene] = teacher.page.document.model.scenes
    assert len(scene.shapes) == 3
    assert len(scene.handles) == 3


@pytest.mark.slow
def test_the_warnings_are_answered_by_their_buttons(open_window, tmp_path):
    text = """equations = "y'' = -u(y) - 1; y(0) = 0; y'(0) = 0"
inputs = { u = 2 }
events = [{ when = "y = 0", reset = "y' = -0.8 y'" }]"""
    teacher, editor = editing(open_window, tmp_path / "m.toml", text)
    row = teacher.page.remedies
    assert [each.text() for each in row.buttons] == ["Write u(t)", "Write u*(y)"]
    teacher.click(row.buttons[0])
    assert "-u(t) - 1" in editor.box.toPlainText()
    assert teacher.run.end_state["y"] == approx(-150)
    assert teacher.page.document.status() == "Which side of y = 0 is solid?"
    teacher.click(row.buttons[0])
    assert teacher.run.end_state["y"] == 0
    assert not row.isVisible()


def test_a_direction_that_the_form_has_taken_away_is_given_back(open_window):
    teacher = open_window("ball")
    teacher.page.document.edit("", lambda setup: setup.with_values({"y'": 0}).with_event(0, direction=0))
    teacher.wait()
    teacher.click(teacher.page.remedies.buttons[0])
    assert teacher.run.end_state["y"] == 0


@pytest.mark.slow
def test_undo_in_the_box_never_makes_a_slider_the_models_own_value(open_window):
    teacher, editor = new_model(open_window, "y'' = -g; y(0) = 1; y'(0) = 0\ng = 9.81")
    document = teacher.page.document
    teacher.type("g", "3")
    type_in(teacher, editor.box, "\nE = y")
    teacher.type("g", "5")
    editor.box.setFocus()
    seen = []
    for keys in ["Ctrl+Z"] * 3 + ["Ctrl+Y"] * 3:
        teacher.press(keys)
        seen.append(editor.box.toPlainText().partition("\ng = ")[2])
        assert document.model.parameters["g"] == 9.81
    assert seen == ["3\nE = y", "3", "9.81", "3", "3\nE = y", "5\nE = y"]


def test_undo_in_the_box_outlasts_a_change_of_language(open_window):
    teacher, editor = new_model(open_window, "x' = -x; x(0) = 1")
    type_in(teacher, editor.box, "5")
    teacher.window.display.speak("ja")
    teacher.wait()
    box = teacher.window.workspace.editor.box
    box.setFocus()
    teacher.press("Ctrl+Z")
    assert box.toPlainText() == "x' = -x; x(0) = 1"
    assert box.textCursor().atEnd()


def test_a_step_shows_no_pin_of_a_later_step(open_window, tmp_path):
    teacher, _ = editing(open_window, path := tmp_path / "m.toml", SPRING.partition("current")[0])
    document, model = teacher.page.document, teacher.window.open_models.current
    for step, k in enumerate(("5", "6")):
        pin_run(document)
        teacher.type("k", k)
        model.draft.append(("presets",), {"name": k, **document.now.as_preset()})
        model.presets_edited(step)
    teacher.window.menus.save.trigger()
    for each in (document, open_window(str(path)).page.document):
        assert len(each.now.pins) == 2
        each.use_preset(0)
        assert [pin.setup.values for pin in each.now.pins] == [{}]


@pytest.mark.parametrize("name", ["b", "c"], ids=["saved", "renamed"])
@pytest.mark.one_in(2)
def test_a_pin_keeps_what_the_model_has_changed_since(open_window, tmp_path, name):
    teacher, editor = editing(open_window, path := tmp_path / "m.toml", "t_end = 30" + SPRING.partition("current")[0])
    pin_run(teacher.page.document)
    editor.model.draft.set(("t_end",), 40)
    retype(teacher, editor, "x(0) = 1; x'(0) = 0; k = 4", "x(0) = 2; x'(0) = 0; k = 9")
    if name != "b":
        retype(
            teacher, editor, "b x'; x(0) = 2; x'(0) = 0; k = 9; b = 0.1", "c x'; x(0) = 2; x'(0) = 0; k = 9; c = 0.3"
        )
        teacher.click(editor.advice.offers[0])
    teacher.window.menus.save.trigger()
    values = {"k": 4, "x": 1} | ({} if name == "b" else {"c": 0.1})
    assert tomllib.loads(path.read_text())["current"]["pins"] == [{"values": values, "t_end": 30}]


def test_the_buttons_say_what_they_leave_and_what_they_take(open_window, tmp_path):
    teacher, editor = editing(open_window, tmp_path / "m.toml", SPRING + LESSON)
    retype(teacher, editor, "b", "c")
    assert "captions" in editor.advice.offers[0].toolTip()
    for part in ("“Light”", "scene", "sweep"):
        assert part in editor.advice.note.text()
    teacher.click(editor.advice.offers[0])
    assert not editor.advice.note.isVisible()
