"""Every model that was released in format 1 opens whole, and is saved in today's format."""

import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest

from odegui.editing.draft import Draft
from odegui.linear.options import TRACKS
from odegui.loading import from_text
from odegui.model.format.schema import FORMAT, PlotTable
from odegui.setup.data.matching import matched_in
from odegui.setup.setup import Setup

with ZipFile(Path(__file__).with_name("models-of-format-1.zip")) as archive:
    RELEASED = {name: archive.read(name).decode() for name in archive.namelist() if name.endswith(".toml")}
DECAY = """equations = "x' = -x; x(0) = 8"\n"""
OPENED_LOOP = """equations = "x' = u; u = r - x; x(0) = 0; r = 1"
[current]  # as it was saved
choices.linear = { page = "bode", open_loop = true }
"""


def unmoved(tables):
    """All but the keys that a migration may change."""
    kept = {key: value for key, value in tables.items() if key not in ("view", "views", "choices", "linear")}
    kept["linear"] = {key: value for key, value in tables.get("linear", {}).items() if key != "show"}
    kept |= {"current": unmoved(tables["current"])} if "current" in tables else {}
    return kept | {"presets": [unmoved(each) for each in tables.get("presets", [])]}


def test_the_archive_holds_the_gallery_and_the_beginnings():
    assert len(RELEASED) == 26 + 5


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_model_opens_and_is_saved_whole(name):
    text = RELEASED[name]
    draft = Draft(text)
    saved = draft.saved_text(draft.unread_current)
    written, before = tomllib.loads(saved), tomllib.loads(text.replace("[data]\n", "[data]\ntime = 0\n"))
    assert unmoved(written) == unmoved(before) | {"format": FORMAT}
    opened, reopened = from_text(text), from_text(saved)
    assert reopened.file == opened.file
    for preset in opened.file.presets:
        first, second = (Setup.of(each).with_preset(preset.name) for each in (opened, reopened))
        assert first.values == second.values


@pytest.mark.parametrize("head", ["format = 1\n", ""])
def test_a_loop_that_was_saved_open_is_cut(head):
    assert from_text(head + OPENED_LOOP).file.current.choices["plant"] == {"page": "bode", "cut": "*"}


def test_a_table_keeps_the_column_that_was_its_time():
    text = "format = 1\n" + DECAY + '[data]\nmatch = { x = "x" }\ntable = "a,b,x\\n1,0,8\\n2,30,6\\n3,60,5"\n'
    for each in text, Draft(text).saved_text({}):
        assert matched_in(from_text(each)).compared[0].t.tolist() == [1, 2, 3]


def test_a_table_that_is_added_to_a_file_without_a_format_follows_todays_rule():
    draft = Draft(DECAY)
    draft.set_data({"match": {"x": "x"}}, "a,x,t\n1,8,0\n2,6,30\n3,5,60")
    assert matched_in(from_text(draft.text, table=draft.table)).compared[0].t.tolist() == [0, 30, 60]


def test_a_file_of_todays_format_is_left_as_it_is():
    assert "cut" not in from_text(f"format = {FORMAT}\n" + OPENED_LOOP).file.current.choices["plant"]


SPRING = """equations = "x'' = -k x; k = 1; x(0) = 1; x'(0) = 0"\nview = "linear"\nviews = ["linear", "graphs"]\n"""
BODE_STEPS = {
    "dotted": """[[presets]]
name = "A"
choices.linear = { page = "bode", input = "k", error_in = "x" }
choices.phase = { up = "x" }
plots."linear bode gain k,x" = { x = [1, 2] }
plots."linear curves x".y = [3, 4]
filled = "linear bode gain k,x"
[[presets]]
name = "B"
""",
    "inline": """presets = [{ name = "A", filled = "linear bode gain k,x", choices = { phase = { up = "x" }, \
linear = { page = "bode", input = "k", error_in = "x" } }, \
plots = { "linear bode gain k,x" = { x = [1, 2] }, "linear curves x" = { y = [3, 4] } } }, { name = "B" }]
""",
    "tables": """[[presets]]
name = "A"
filled = "linear bode gain k,x"
[presets.choices.linear]
page = "bode"
input = "k"
error_in = "x"
[presets.plots."linear bode gain k,x"]
x = [1, 2]
[presets.choices.phase]
up = "x"
[presets.plots."linear curves x"]
y = [3, 4]
[[presets]]
name = "B"
""",
}


@pytest.mark.parametrize("head", ["", "format = 1\n", "format = 2\n"])
@pytest.mark.parametrize("layout", BODE_STEPS)
def test_a_page_of_the_plant_opens_in_its_own_view_with_all_that_was_chosen(head, layout):
    text = head + SPRING + BODE_STEPS[layout]
    for file in from_text(text).file, from_text(Draft(text).saved_text({})).file:
        step, other = file.presets
        assert file.views == ("linear", "plant", "graphs")
        assert step.view == "plant"
        assert other.view is None
        assert step.filled == "plant bode gain k,x"
        assert step.plots == {"plant bode gain k,x": PlotTable(x=(1, 2)), "linear curves x": PlotTable(y=(3, 4))}
        assert step.choices == {
            "linear": {"error_in": "x"},
            "plant": {"page": "bode", "input": "k"},
            "phase": {"up": "x"},
        }


@pytest.mark.parametrize(("saved", "opened"), [("", "modes"), ('view = "phase"', "phase")])
def test_the_modes_open_in_their_own_view_if_they_were_on_show(saved, opened):
    text = SPRING + f'[current]\nchoices.linear.page = "modes"\n{saved}'
    assert from_text(text).file.current.view == opened


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("format = 1\n" + SPRING, ("nonlinear", "ltv", "discrete", "frozen")),
        ("format = 1\n" + DECAY + "linear.snapshots = 9\n[[presets]]\nname = 'A'\nview = 'linear'", TRACKS),
        ("format = 1\n" + DECAY + "linear = { snapshots = 9 }\n[[presets]]\nname = 'A'\nview = 'linear'", TRACKS),
        ("format = 1\n" + SPRING + "[current]\nlinear.show = ['frozen']", ("frozen",)),
        ("format = 1\n" + SPRING + "linear.show = ['ltv']", ("ltv",)),
        ("format = 1\n" + DECAY, ("nonlinear", "ltv")),
    ],
)
def test_a_comparison_that_was_saved_on_show_keeps_its_models(text, shown):
    draft = Draft(text)
    for each in text, draft.saved_text(draft.unread_current):
        assert Setup.of(from_text(each)).linear.show == shown


def test_the_logarithmic_error_goes_on_filling_the_window():
    current = from_text(SPRING + '[current]\nfilled = "linear error x"').file.current
    assert current.choices == {"linear": {"page": "error"}}
