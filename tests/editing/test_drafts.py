import os
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from odegui import Problem, load, simulate
from odegui.bundled import built_in_names
from odegui.editing.draft import NEW_MODEL, Draft
from odegui.editing.equation_text import EquationText, text_of
from odegui.editing.quick_fixes import offers
from odegui.files.writing import write_atomically
from odegui.loading import from_text, path_of
from odegui.setup import paths
from odegui.setup.setup import Setup
from odegui.setup.tables import carried_over, table_of

COMMENTED = """# by a teacher
title = "Spring"  # for Monday
equations = "x'' = -θ x; x(0) = 1; x'(0) = 0"

[parameters]
θ = { value = 2, label = "Stiffness" }  # measured

# the first step
[[presets]]
name = "Soft"  # start here
values = { θ = 1 }

# the second step
[[presets]]
name = "Hard"
"""


def built_in(name):
    return Draft(path_of(name).read_text(encoding="utf-8"))


def typed(text):
    """The model or its problem, and the box."""
    draft, board = Draft(NEW_MODEL), EquationText(text)
    board.write_to(draft)
    try:
        return from_text(draft.text), board
    except Problem as problem:
        return problem, board


def accept_all(text):
    labels = []
    while isinstance((found := typed(text))[0], Problem):
        offer = offers(found[1], found[0])[0]
        text, labels = offer.text, [*labels, offer.label]
        assert len(labels) < 8, labels
    return found[0], labels


def choices(setup):
    return {**vars(setup), "model": None}


@pytest.mark.parametrize("name", built_in_names())
@pytest.mark.one_in(4)
def test_every_preset_of_a_copy_survives_the_editor_and_saving(name):
    draft, model = built_in(name), load(name)
    EquationText(text_of(draft) + "\nextra = 2 t").write_to(draft)
    for preset in model.file.presets:
        setup = Setup.standard(model).with_table(preset)
        assert choices(Setup.of(from_text(draft.saved_text(table_of(setup))))) == choices(setup)


def test_every_kind_of_choice_is_saved():
    arm = paths.with_shape(Setup.of(load("arm")), "eight").with_t_end(7).with_values({"m2": 1 / 3, "theta1'": 0.1})
    arm = arm.with_route(arm.route, 1).with_solver("RK4", step=0.01)
    arm = arm.with_linear({"theta2": 0.1}, feedback=True, show=("ltv",), snapshots=9)
    assert choices(Setup.of(from_text(built_in("arm").saved_text(table_of(arm))))) == choices(arm)
    ball = Setup.of(load("ball")).with_values({"bounces": 3}).with_event(0, direction=0, stop=False)
    assert choices(Setup.of(from_text(built_in("ball").saved_text(table_of(ball))))) == choices(ball)


def test_comments_stay_whatever_is_changed():
    draft = Draft(COMMENTED)
    assert draft.saved_text({}) == "format = 2\n" + COMMENTED.replace("θ =", '"θ" =')
    draft.set(("title",), "Feder")
    draft.move(("presets", 1), 0)
    draft.set(("presets", 1), None)
    draft.append(("presets",), {"name": "Mine", "values": {"x'": 2}})
    EquationText(text_of(draft) + "\nθ = 5").write_to(draft)
    text = Draft(draft.saved_text({"t_end": 3})).saved_text({"t_end": 4})
    model = from_text(text)
    assert [text.count(line[line.index("#") :]) for line in COMMENTED.splitlines() if "#" in line] == [1] * 6
    assert [preset.name for preset in model.file.presets] == ["Hard", "Mine"]
    assert (model.parameters["θ"], model.quantities["θ"].label, simulate(model).t_end) == (5, "Stiffness", 4)


def test_a_file_saved_in_format_1_opens_whole():
    model = load(Path(__file__).with_name("saved-format-1.toml"))
    setup, run = Setup.of(model), simulate(model)
    assert (setup.values, setup.solver.method, setup.linear.snapshots) == ({"e": 0.5, "y'": 10}, "RK45", 20)
    assert [preset.name for preset in model.file.presets] == ["On the Moon"]
    assert [event.t for event in run.events] == approx([2, 3, 3.5])


def test_an_edit_keeps_the_sliders_but_for_the_value_that_it_changes():
    before = Setup.of(typed("x' = -a x + b + c; x(0) = 1; a = 1; b = 1; c = 1")[0]).with_values(
        {"a": 2, "b": 2, "c": 2}
    )
    assert carried_over(before, typed("x' = -a x + b; x(0) = 1; a = 1; b = 7")[0], {}).values == {"a": 2}


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("x'' + 2ζω x' + ω^2 x = 0", ["Add x(0) = 1; x'(0) = 0", "Write ζ ω", "Make sliders of ζ, ω"]),
        ("m v' = -mg; v(2) = 0; m = 2", ["Write m g", "Make g a slider"]),
        ("x' = -rate x + rat; x(0) = 1; rate = 1", ["Write rate"]),
        (
            "mx'' = -kx - bx'",
            [
                "Write m x''",
                "Write b x'",
                "Add x(0) = 1; x'(0) = 0",
                "Make sliders of m, b",
                "Write k x",
                "Make k a slider",
            ],
        ),
        ("vx' = -1; x' = vx", ["Add vx(0) = 1; x(0) = 2"]),
        (
            "L = l^2 q'^2 + g l cos q\nq(0) = 1, q'(0) = 0\ng = 9.8 m/s^2",
            ["Write cos(q)", "Write “;”", "Take as units: g (m/s²)", "Use L as the Lagrangian", "Make l a slider"],
        ),
        ("x' = -x/mass; x(0) = 1", ["Make mass a slider"]),
        ("x' = y; y' = -x; x(3) = 2", ["Add y(3) = 1"]),
        ("L = x'^2/2 - k x^2", ["Use L as the Lagrangian", "Add x(0) = 1; x'(0) = 0", "Make k a slider"]),
        ("lagrangian = X'^2 - X^2\nX = 2q\nq(0) = 1", ["Add q'(0) = 0"]),
    ],
)
def test_offers_lead_to_a_model(text, labels):
    assert accept_all(text)[1] == labels


def test_a_product_under_a_bar_stays_under_it():
    assert simulate(accept_all("x' = -x/RC; x(0) = 1; R = 2; C = 5")[0]).end_state["x"] == approx(0.36787944)


@pytest.mark.parametrize(
    ("text", "underlined"),
    [
        ("x(0) = 1\nx′ = −x + ｋｋ", "ｋｋ"),
        ("lagrangian = x'^2 - qq x\nx(0) = 1; x'(0) = 0", "qq"),
        ("lagrangian = x'^2\nforce x = 1\nx(0) = 1; x'(0) = 0\ny = 2 + * 3", "+ *"),
        ("x' = √(x) $ 2", "$"),
        ("x' = -x; x(0) = 1; a = 1; a = 2", "a = 2"),
        ("x' = u; x(0) = 1\ninput u = sin t", "sin t"),
    ],
)
def test_a_mistake_is_located_in_the_box(text, underlined):
    problem, board = typed(text)
    assert text[slice(*board.locate(problem))] == underlined


WORDS = [*"xyt()'=;+-*/^|,.<#\n \"\\12ζ²ẋ𝑥", "x(0)", "sin(", "if(", "lagrangian =", "force x =", "input u =", '"""']


@settings(max_examples=300)
@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(WORDS), max_size=16).map("".join)), st.booleans())
def test_any_text_gives_a_model_or_a_clear_error_and_is_kept(text, after_a_model):
    text = "x' = -x; x(0) = 1\n" * after_a_model + text
    found, board = typed(text)
    if isinstance(found, Problem):
        assert found.message.endswith((".", "?"))
        assert all(offer.text != text for offer in offers(board, found))
        assert (span := board.locate(found)) is None or 0 <= span[0] <= span[1] <= len(text)
    board.write_to(draft := Draft(NEW_MODEL))
    assert tomllib.loads(draft.saved_text({}))["equations"].rstrip("\n") == board.value(("equations",)).rstrip("\n")


def test_a_failed_write_harms_nothing(tmp_path, monkeypatch):
    path = tmp_path / "model.toml"
    path.write_text("old")

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(Problem, match="No space"):
        write_atomically(path, b"new")
    path.chmod(0o444)
    with pytest.raises(Problem, match="read-only"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_a_parameter_comes_back_when_the_box_lets_go_of_it():
    draft = Draft(COMMENTED)
    box = text_of(draft)
    for text in (box + "; θ = 3", box):
        EquationText(text).write_to(draft)
    model = from_text(draft.text)
    assert (model.parameters, model.quantities["θ"].label) == ({"θ": 2}, "Stiffness")


def test_a_preset_is_replaced_even_if_its_tables_are_scattered():
    draft = Draft(COMMENTED + "[solver]\nrtol = 1e-6\n[presets.values]\nx = 5\n")
    draft.replace(("presets", 1), {"name": "New", "values": {"θ": 9}})
    draft.replace(("presets", 0), {"name": "First"})
    assert [(each.name, each.values) for each in draft.presets("")] == [("First", {}), ("New", {"θ": 9})]


def test_words_that_are_shown_in_translation_are_changed_there():
    draft = built_in("ball")
    draft.reword(("title",), "球", "ja")
    assert (draft.title("ja"), draft.title("en")) == ("球", "Bouncing ball")


def test_a_comment_above_a_preset_moves_with_it():
    draft = Draft(COMMENTED)
    draft.move(("presets", 0), 1)
    assert '# the second step\n[[presets]]\nname = "Hard"\n\n# the first step\n[[presets]]\nname = "Soft"' in draft.text
    draft.move(("presets", 1), 0)
    assert draft.text == Draft(COMMENTED).text
