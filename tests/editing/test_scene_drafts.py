"""Changes of a scene in a hand-written file, and what they leave as it was."""

import pytest

from odegui.editing.draft import Draft
from odegui.editing.equation_text import EquationText, text_of
from odegui.editing.quantity_entries import restyle
from odegui.editing.scene_draft import Item, SceneDraft
from odegui.editing.slider_values import SliderValues
from odegui.loading import from_text
from odegui.progress import unwatched
from odegui.setup import solving
from odegui.setup.setup import Setup

LAW = 'equations = "x\' = -x; x(0) = 1"\n'
AS_TABLES = """[[scenes]]
# The ball.
[[scenes.shapes]]
kind = "disc"
at = "x, 0"
# The spot.
[[scenes.shapes]]
kind = "label"
at = "0, 1"
# The grip.
[[scenes.handles]]
at = "x, 0"
"""
AS_LINES = """[[scenes]]
shapes = [
  # The ball.
  { kind = "disc", at = "x, 0" },  # Round.
  # The spot.
  { kind = "label", at = "0, 1" },
]
# The grip.
handles = [{ at = "x, 0" }]
"""


def scene_of(text, number=0):
    draft = Draft(text)
    return draft, SceneDraft(draft, from_text(text), number)


@pytest.mark.parametrize("written", [AS_TABLES, AS_LINES])
def test_a_comment_moves_with_its_shape(written):
    draft, scene = scene_of(LAW + written)
    scene.switch_extra(scene.move(Item("shapes", 0), 1), "trail")
    text = draft.saved_text({})
    order = ["The spot", '"label"', '"trail"', "The ball", '"disc"', *["Round"] * ("Round" in written), "The grip"]
    assert sorted(order, key=text.index) == order
    assert [shape.kind for shape in from_text(text).file.scenes[0].shapes] == ["label", "trail", "disc"]


@pytest.mark.parametrize("written", [AS_TABLES, AS_LINES])
def test_a_scene_can_be_emptied_and_filled_again(written):
    draft, scene = scene_of(LAW + written)
    for place in (1, 0):
        scene.remove(Item("shapes", place))
    assert from_text(draft.text).scenes[0].shapes == ()
    scene.add("shapes", {"kind": "disc", "at": "0, x"})
    assert len(from_text(draft.text).scenes[0].shapes) == 1


def test_presets_keep_their_scenes_when_another_is_removed():
    steps = [
        f'[[presets]]\nname = "p"\nscene = {n}\nplots = {{ "stage {n}" = {{ x = [0, {n}] }} }}\n' for n in (1, 2, 3)
    ]
    draft, scene = scene_of(LAW + AS_LINES * 3 + "".join(steps), 1)
    scene.remove_scene()
    found = [
        (it.scene, {key: plot.x[1] for key, plot in it.plots.items()}) for it in from_text(draft.text).file.presets
    ]
    assert found == [(1, {"stage 1": 1}), (None, {}), (2, {"stage 2": 3})]


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [("u = 1", "u = 5", False), ("x + u", "x - u", False), ("k = 2", "k = 3", False), ('"disc"', '"square"', True)],
)
def test_a_run_is_kept_only_for_an_edit_that_leaves_the_motion_alone(old, new, is_kept):
    text = f'{LAW}[inputs]\nu = 1\n[parameters]\nk = 2\n[[events]]\nevery = "k"\nreset = "x = x + u"\n{AS_LINES}'
    solved = solving.solve(Setup.of(from_text(text)), None, unwatched)
    assert (solving.in_new_version(solved, Setup.of(from_text(text.replace(old, new)))) is not None) == is_kept


def test_a_label_that_undo_has_brought_back_can_be_changed_for_good():
    draft = Draft('equations = "x\' = -x; x(0) = 1; E = x^2"\n[quantities]\nE = { label = "Old" }\n')
    before, box = draft.text, text_of(draft)
    EquationText("x' = -x; x(0) = 1").write_to(draft)
    draft.restore(before)
    restyle(draft, "E", label="New")
    EquationText(box + " ").write_to(draft)
    assert from_text(draft.text).quantities["E"].label == "New"


def test_a_slider_never_takes_the_place_of_a_formula_or_of_a_line_that_is_briefly_a_comment():
    written, values = "x' = -k x\nx(0) = 2 k\nk = 1", SliderValues()
    setup = Setup.of(from_text(f'equations = """{written}"""')).with_values({"x": 3, "k": 7})
    box = values.shown(written, setup)
    assert (box, values.forget_retyped(box.replace("\nk", "\n#k"))) == ("x' = -k x\nx(0) = 2 k\nk = 7", set())
    assert values.written(box) == written
