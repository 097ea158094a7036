"""An author's notes under equations."""

import pytest
from helpers import BOUNCE, model_of

from odegui import load
from odegui.editing.draft import Draft
from odegui.editing.equation_text import EquationText, text_of
from odegui.editing.names import renamed_file
from odegui.loading import from_text
from odegui.model.typeset.plain import plain_text
from odegui.model.typeset.sheet import sheet

EQUATIONS = "y'' = -g; 2 x' + y' = 0; E2 = y; E = y'^2; x(0) = 0; y(0) = 1; y'(0) = 0; g = 2"


def noted(model):
    return [
        (plain_text("".join(each.lines[place])), note)
        for each in sheet(model, None)
        for place, notes in each.notes.items()
        for note in notes
    ]


def with_note(under):
    return model_of(
        EQUATIONS, BOUNCE | {"reset": "y' = -y'"}, rest=f'[[equation_notes]]\nunder = "{under}"\ncaption = "g is here"'
    )


@pytest.mark.parametrize(
    ("under", "start"), [("y''", "y′′ ="), ("y″", "y′′ ="), ("2*x'", "2 x′ +"), ("E", "E ="), ("y'", "y′ ←")]
)
def test_a_note_stands_under_the_equation_that_begins_so(under, start):
    [(line, _)] = noted(with_note(under))
    assert line.startswith(start)


def test_a_note_without_an_equation_is_not_lost():
    assert sheet(with_note("z'"), None)[-1].strays == ["z': g is here"]


def test_a_note_can_stand_under_the_lagrangian():
    text = """lagrangian = "x'^2 - x^2"\nequations = "x(0) = 1; x'(0) = 0"\n"""
    [(line, _)] = noted(from_text(text + 'equation_notes = [{ under = "lagrangian", caption = "T - V" }]'))
    assert line.startswith("ℒ =")


def test_a_note_follows_a_renaming_and_keeps_its_words():
    text = renamed_file(with_note("y''").source.text, {"y": "h", "g": "a"})
    assert noted(from_text(text)) == [("h′′ = −a", "g is here")]


def test_a_note_outlasts_editing_and_saving():
    draft = Draft(with_note("y''").source.text)
    EquationText(text_of(draft).replace("-g", "-3 g")).write_to(draft)
    assert noted(from_text(draft.saved_text({}))) == [("y′′ = −3 g", "g is here")]


@pytest.mark.parametrize(("name", "place"), [("baton", 0), ("orbit", 0), ("arm", 0)])
def test_the_corrected_equations_say_so(name, place):
    [note] = sheet(load(name), None)[0].notes[place]
    assert "MATLAB" in note
