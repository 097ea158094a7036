"""A name is changed in the editor's box, and all that used it follows."""

import tomllib

import pytest

from odegui import load
from odegui.editing.draft import Draft
from odegui.editing.equation_text import text_of, text_of_model
from odegui.editing.names import OF_EVENT, named_tokens, renamed_data, renamed_file, renamed_text
from odegui.editing.renaming import renaming_in
from odegui.loading import from_text, path_of
from odegui.setup.setup import Setup

FILE = """# b and x stay in a comment
title = "b of x"
equations = '''
dx/dt = v; v̇ = -x - b v + u  # b
x(0) = 1; v(0) = 0
'''
conserved = ["x"]
inputs = { u = "b sin(t)" }

[parameters.b]  # measured
value = 0.1
label = "b"

[quantities]
x.label = "x"
x.unit = "b"

[[events]]
name = "x"
when = "x = b"
reset = "v = -b v"

[[presets]]
name = "b"
values = { "x(0)" = 2, b = 0.5 }
pins = [{ values = { b = 0.2 } }]
sliders = ["b", "offset x", "stop x"]
graphs = [["x", "u"]]
filled = "graphs x,u"
plots = { "graphs x,u" = { x = [0, 1] }, time = { x = [0, 1] } }
linear = { offset = { x = 1 }, pushes = [{ t = 1, lasts = 0.1, impulse = { u = 1 } }] }
choices.sweep = { page = "map", map = "at:x:x", outcome = "time:x" }
choices.phase = { across = "x", orbits = ["x = 1; v = 2"] }
"""
NAMES = {"b": "ζ", "x": "pos", "v": "w", "u": "push"}


def test_names_change_and_words_keys_and_comments_do_not():
    changes = {
        "'''": '"""',
        "dx/dt = v; v̇ = -x - b v + u": "dpos/dt = w; w' = -pos - ζ w + push",
        "x(0) = 1; v(0)": "pos(0) = 1; w(0)",
        '["x"]': '["pos"]',
        'u = "b sin': 'push = "ζ sin',
        "parameters.b": 'parameters."ζ"',
        "\nx.": "\npos.",
        '"x = b"': '"pos = ζ"',
        "v = -b v": "w = -ζ w",
        '"x(0)"': '"pos(0)"',
        " b = 0.": ' "ζ" = 0.',
        '["b", "offset x"': '["ζ", "offset pos"',
        '["x", "u"]': '["pos", "push"]',
        "graphs x,u": "graphs pos,push",
        "{ x = 1 }": "{ pos = 1 }",
        "{ u = 1 }": "{ push = 1 }",
        "at:x:x": "at:x:pos",
        'across = "x"': 'across = "pos"',
        "x = 1; v = 2": "pos = 1; w = 2",
    }
    expected = FILE
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert renamed_file(FILE, NAMES) == expected
    assert renamed_data(tomllib.loads(FILE), NAMES) == tomllib.loads(expected)
    assert from_text(expected).states == ("pos", "w")


def test_an_event_is_renamed_apart_from_a_quantity_of_its_name():
    step = {"events": {"x": {"stop": True}}, "hidden_events": ["x[2]"], "sliders": ["x", "stop x"]}
    step["choices"] = {"sweep": {"map": "at:x:x", "outcome": "time:x", "diagram": "max:x"}}
    assert renamed_data(step, {OF_EVENT + "x": "a hit"}, ("current",)) == {
        "events": {"a hit": {"stop": True}},
        "hidden_events": ["a hit[2]"],
        "sliders": ["x", "stop a hit"],
        "choices": {"sweep": {"map": "at:a hit:x", "outcome": "time:a hit", "diagram": "max:x"}},
    }


def test_a_table_stays_matched():
    data = {"data": {"match": {"x": "x"}, "scale": {"x": 2}, "time": "x"}}
    assert renamed_data(data, NAMES) == {"data": {"match": {"pos": "x"}, "scale": {"pos": 2}, "time": "x"}}


@pytest.mark.parametrize("name", ["arm", "baton", "cartpole", "measured", "pid"])
def test_every_name_of_a_built_in_model_can_be_changed(name):
    model = load(name)
    draft, box = Draft(path_of(name).read_text(encoding="utf-8")), text_of_model(model)
    in_the_box = {each.text for each in named_tokens(box)}
    of_the_path = [each for each in model.quantities if each.endswith("_path")]
    names = {each: f"{each}Q" for each in model.quantities if each in in_the_box and each not in of_the_path}
    box = renamed_text(box, names)
    renaming = renaming_in(box, Setup.standard(model))
    assert renaming.names == names
    renaming.write_to(draft, box)
    renamed = from_text(draft.text, table=draft.table)
    assert [each.replace("Q", "") for each in renamed.quantities] == [
        each.replace("Q", "") for each in model.quantities
    ]
    assert [each.label for each in renamed.quantities.values()] == [each.label for each in model.quantities.values()]


SPRING = "equations = \"x'' = -k x - b x'; x(0) = 1; x'(0) = 0; k = 4; b = 0.1\""


@pytest.mark.parametrize(
    ("box", "names"),
    [
        ("x'' = -k x - c x'; x(0) = 1; x'(0) = 0; k = 4; b = 0.1", {"b": "c"}),
        ("x'' = -k x^3 - 2 c x'; x(0) = 1; x'(0) = 0; c = 7; k = 4", {"b": "c"}),
        ("y'' = -w y - b y'; y(0) = 1; y'(0) = 0; w = 4; b = 0.1", {"k": "w", "x": "y"}),
        ("x'' = -k x - c x'; x(0) = 1; x'(0) = 0; k = 4; b = 0.1; c = 2 b", None),
        ("x'' = -k x - b x' + F; x(0) = 1; x'(0) = 0; k = 4; b = 0.1", None),
        ("x'' = -k x - k x'; x(0) = 1; x'(0) = 0; k = 4", None),
    ],
)
def test_a_renaming_is_told_from_other_edits(box, names):
    renaming = renaming_in(box, Setup.standard(from_text(SPRING)))
    assert (renaming and renaming.names) == names


def test_the_value_of_a_slider_does_not_become_the_models_own():
    draft, setup = Draft(SPRING), Setup.standard(from_text(SPRING)).with_values({"b": 0.5, "k": 9})
    box = "x'' = -w x - c x'; x(0) = 1; x'(0) = 0; w = 5; c = 0.5"
    assert renaming_in(box, setup).write_to(draft, box)["values"] == {"c": 0.5}
    assert text_of(draft).endswith("w = 5; c = 0.1")
