import pytest
from editing_helpers import new_model, type_in
from PySide6.QtCore import QPoint, Qt
from pytest import approx

from odegui import load
from odegui.editing.scene_draft import Item
from odegui.model.format.shape_kinds import SHAPE_KINDS
from odegui.setup import pipeline

FILE = """# A teacher's own note.
equations = "x1'' = -x1; x2'' = -2 x2; x1(0) = 0.2; x2(0) = 0.3; x1'(0) = 0; x2'(0) = 0"
[[events]]
when = "x1 < 0"
[[scenes]]
markers = "1 + x1, 0"
shapes = [
  # The hook.
  { kind = "label", at = "0, 1" },
  { kind = "square", at = "1 + x1, 0", size = 0.1, colour = "blue" },  # The left block.
  { kind = "square", at = "2 + x2, 0", size = 0.1, colour = "orange" },
]
"""


class Sitting:
    """A teacher with the Scene tab open, and the run at its start."""

    def __init__(self, teacher, path=None):
        self.teacher, self.path, self.editor = teacher, path, teacher.window.workspace.editor
        teacher.click(self.editor.tabs[2])
        self.form, self.stage = self.editor.scene.form, teacher.page.stage_card.stage
        teacher.page.player.toggle()
        teacher.page.player.seek(0)

    def at(self, x, y):
        return self.stage.lens().point(x, y).toPoint()

    def click(self, x, y):
        self.teacher.click(self.stage, self.at(x, y))

    @property
    def scene(self):
        return self.teacher.run.model.scenes[self.teacher.page.document.scene]

    @property
    def shapes(self):
        return [(shape.kind, shape.at) for shape in self.scene.table.shapes]


@pytest.fixture
def sitting(open_window, tmp_path):
    (path := tmp_path / "m.toml").write_text(FILE)
    teacher = open_window(str(path))
    teacher.click(teacher.page.edit)
    return Sitting(teacher, path)


def test_a_shape_is_selected_moved_and_saved_with_its_comments_and_nothing_is_solved(sitting, monkeypatch):
    teacher, solution = sitting.teacher, sitting.teacher.run.solution
    monkeypatch.setattr(pipeline, "solve", None)
    monkeypatch.setattr("odegui.tools.many.solve_many", None)
    teacher.page.document.open_view("sweep")
    teacher.drag(sitting.stage, sitting.at(0, 1), sitting.at(0.5, 0.7))
    assert [float(part) for part in sitting.form.entry.fields["at"].text().split(",")] == approx([0.5, 0.7], abs=0.03)
    for keys in ("Ctrl+Z", "Ctrl+Y"):
        teacher.press(keys)
        assert (teacher.run.solution is solution, teacher.page.document.complaint) == (True, None)
    teacher.press("Ctrl+S")
    assert load(sitting.path).file.scenes[0].shapes[0].at == sitting.shapes[0][1] != "0, 1"
    assert [note in sitting.path.read_text() for note in ("own note", "The hook.", "The left block.")] == [True] * 3


def test_a_spring_is_attached_by_clicking_two_bodies_and_follows_them(sitting):
    sitting.teacher.select(sitting.form.adder, "Spring")
    sitting.click(1.2, 0)
    sitting.click(2.3, 0)
    [spring] = [shape for shape in sitting.scene.table.shapes if shape.kind == "spring"]
    assert (spring.at, spring.to) == ("1 + x1, 0", "2 + x2, 0")
    sitting.click(2.3, 0)
    field = sitting.form.entry.fields["at"]
    field.selectAll()
    type_in(sitting.teacher, field, "3 + x2, 1")
    assert [shape.to for shape in sitting.scene.table.shapes if shape.to] == ["3 + x2, 1"]


def test_a_point_is_attached_without_the_mouse(sitting):
    sitting.teacher.select(sitting.form.adder, "Force")
    attach = sitting.form.entry.findChild(type(sitting.form.adder))
    sitting.teacher.select(attach, "Block   (1 + x1, 0)")
    assert [vector.at for vector in sitting.scene.table.vectors] == ["1 + x1, 0"]


def test_one_click_gives_a_body_its_trail_arrows_and_handle_and_undo_takes_each_back(sitting):
    teacher, before = sitting.teacher, sitting.editor.model.draft.text
    sitting.click(2.3, 0)
    for button in sitting.form.extras.values():
        teacher.click(button)
    velocity, acceleration = sitting.stage.picture.scene.staging.vectors.at(0)
    assert (velocity.style.kind, acceleration.across, acceleration.x) == ("velocity", approx(-0.6), approx(2.3))
    assert (("trail", "2 + x2, 0") in sitting.shapes, [each.sets for each in sitting.scene.handles]) == (
        True,
        [("x2",)],
    )
    assert {"velocity", "forces"} <= set(teacher.page.document.view.layers)
    for _ in sitting.form.extras:
        teacher.press("Ctrl+Z")
    assert sitting.editor.model.draft.text == before


def test_both_blocks_can_be_dragged(sitting):
    teacher = sitting.teacher
    for x in (1.2, 2.3):
        sitting.click(x, 0)
        teacher.click(sitting.form.extras["handle"])
    teacher.click(sitting.editor.done)
    for x in (1.2, 2.3):
        teacher.page.player.seek(0)
        teacher.drag(sitting.stage, sitting.at(x, 0), sitting.at(x - 0.1, 0))
    assert teacher.page.document.setup.values == approx({"x1": 0.1, "x2": 0.2}, abs=0.02)


def test_shapes_are_reordered_duplicated_and_deleted_with_what_is_theirs(sitting):
    teacher, form = sitting.teacher, sitting.form
    sitting.click(1.2, 0)
    teacher.click(form.extras["trail"])
    teacher.click(form.down)
    assert sitting.shapes[1:] == [("trail", "1 + x1, 0"), ("square", "2 + x2, 0"), ("square", "1 + x1, 0")]
    teacher.click(form.duplicate)
    assert (form.editing.selected, sitting.shapes[-1][1].startswith("1 + x1 + ")) == (Item("shapes", 4), True)
    teacher.click(form.delete)
    sitting.click(1.2, 0)
    teacher.bot.keyClick(sitting.stage, Qt.Key.Key_Delete)
    teacher.wait()
    assert (sitting.shapes, sitting.scene.markers) == ([("label", "0, 1"), ("square", "2 + x2, 0")], None)


def test_new_balls_differ_in_colour_and_the_markers_stay_with_the_first(open_window):
    teacher, editor = new_model(open_window, "x' = 1; y' = -1; x(0) = 0; y(0) = 1")
    teacher.click(editor.tabs[1])
    teacher.click(editor.events.adder)
    editor.events.entries[0].condition.selectAll()
    type_in(teacher, editor.events.entries[0].condition, "y < 0")
    sitting = Sitting(teacher)
    for at in ("x, y + 2", "x, y + 4"):
        teacher.select(sitting.form.adder, "Ball")
        sitting.form.entry.fields["at"].selectAll()
        type_in(teacher, sitting.form.entry.fields["at"], at)
    assert len({shape.colour for shape in sitting.scene.table.shapes if shape.kind == "disc"}) == 3
    assert sitting.stage.picture.scene.staging.markers.ravel().tolist() == approx([1, 0], abs=1e-9)
    assert sitting.scene.title == "Motion"


@pytest.mark.parametrize(("dimensions", "first"), [(2, "disc"), (3, "sphere")])
@pytest.mark.one_in(2)
def test_every_kind_of_shape_can_be_added_to_a_new_empty_scene(sitting, dimensions, first):
    teacher, kinds = sitting.teacher, [kind for kind, it in SHAPE_KINDS.items() if dimensions in it.dimensions]
    teacher.select(sitting.form.scenes, "New scene")
    assert (teacher.page.document.scene, sitting.shapes) == (1, [])
    for kind in first, *kinds:
        sitting.form.editing.add_shape(kind)
        teacher.wait()
        assert (kind, sitting.editor.model.problem) == (kind, None)
    assert {kind for kind, _ in sitting.shapes} == set(kinds) == set(sitting.form.editing.scene.kinds)
    teacher.select(sitting.form.scenes, "Remove this scene")
    assert (len(teacher.run.model.scenes), len(sitting.shapes)) == (1, 3)


def test_a_click_on_nothing_deselects_and_other_tabs_give_the_stage_back(sitting):
    sitting.click(1.2, 0)
    sitting.teacher.click(sitting.stage, QPoint(40, 8))
    assert sitting.form.entry is None
    sitting.teacher.click(sitting.editor.tabs[0])
    assert sitting.stage.tool is None


def test_a_file_with_a_mistake_in_a_shape_opens_at_that_shape(open_window, tmp_path):
    (path := tmp_path / "m.toml").write_text(FILE.replace("2 + x2, 0", "2 + x3, 0"))
    teacher = open_window(str(path))
    field = teacher.window.workspace.editor.scene.faulty.fields["at"]
    assert (field.isVisible(), field.property("role")) == (True, "alert")
    field.selectAll()
    type_in(teacher, field, "2 + x2, 1")
    assert teacher.run.model.scenes[0].table.shapes[2].at == "2 + x2, 1"


def test_a_body_that_no_state_moves_is_offered_no_handle(sitting):
    sitting.click(0, 1)
    assert (sitting.form.extras["trail"].isVisible(), sitting.form.extras["handle"].isEnabled()) == (True, False)


def test_a_wall_takes_its_spring_along_and_escape_ends_attaching(open_window):
    teacher, _ = new_model(open_window, "x'' = -x; x(0) = 1; x'(0) = 0")
    sitting = Sitting(teacher)
    teacher.drag(sitting.stage, sitting.at(-4, 0.9), sitting.at(-3, 0.9))
    wall, spring = sitting.stage.picture.scene.staging.shapes_at(0)[1:3]
    assert (wall.x, spring.x) == approx((-3, -3), abs=0.11)
    teacher.select(sitting.form.adder, "Rod")
    assert sitting.form.editing.prompt
    teacher.press("Esc")
    assert not sitting.form.editing.prompt


def guessed(open_window, tmp_path, equations):
    (path := tmp_path / "m.toml").write_text(f'equations = "{equations}"')
    teacher = open_window(str(path))
    teacher.click(teacher.page.edit)
    return Sitting(teacher, path)


def test_the_scenes_menu_sets_the_backdrop_the_scales_and_the_caption(sitting):
    teacher, form = sitting.teacher, sitting.form
    assert not form.caption.isVisible()
    assert not form.axes[0].isVisible()
    for way in (("Backdrop", "Space"), ("Separate scales for x and y",), ("Caption",)):
        teacher.select(form.scenes, *way)
    type_in(teacher, form.caption, "It falls.")
    form.axes[1].selectAll()
    type_in(teacher, form.axes[1], "up")
    assert sitting.scene.table.backdrop == "space"
    assert sitting.scene.table.caption == "It falls."
    assert sitting.scene.table.axes == ("2 + x2", "up")
    teacher.select(form.scenes, "Separate scales for x and y")
    assert sitting.scene.table.axes is None


def test_a_forces_swatch_has_the_colour_of_its_arrow(sitting):
    teacher, form = sitting.teacher, sitting.form
    for name in ("push", "pull"):
        teacher.select(form.adder, "Force")
        type_in(teacher, form.entry.fields["label"], name)
    assert [form.editing.scene.colour_of(Item("vectors", n)) for n in (0, 1)] == ["red", "brown"]
    teacher.choose(form.entry.colour, "purple")
    assert [rule.colour for rule in sitting.scene.vectors] == ["red", "purple"]


def test_the_first_handle_takes_a_hint(sitting):
    sitting.teacher.select(sitting.form.adder, "Handle")
    type_in(sitting.teacher, sitting.form.entry.fields["caption"], "Pull me")
    assert sitting.scene.handles[0].caption == "Pull me"


def test_the_axes_follow_a_lone_ball_that_is_given_other_quantities(open_window, tmp_path):
    orbit = (
        "x'' = -x/r^3; y'' = -y/r^3; r = hypot(x, y); U = 0.72/r^2 - 1/r; x(0) = 1; y(0) = 0; x'(0) = 0; y'(0) = 1.2"
    )
    sitting = guessed(open_window, tmp_path, orbit)
    sitting.form.editing.select(Item("shapes", 1))
    for at, axes in (("r, U", ("r", "U")), ("t, r", ("t", "r")), ("x, y", None)):
        sitting.form.entry.fields["at"].selectAll()
        type_in(sitting.teacher, sitting.form.entry.fields["at"], at)
        assert sitting.scene.table.axes == axes
        assert [handle.at for handle in sitting.scene.table.handles] == [at]


@pytest.mark.parametrize("size", [1e-9, 1e9])
def test_a_guessed_graph_fills_the_stage_and_can_be_dragged_and_zoomed(open_window, tmp_path, size):
    (path := tmp_path / "m.toml").write_text(f'equations = "q\' = -q; q(0) = {size}"')
    teacher = open_window(str(path))
    stage = teacher.page.stage_card.stage
    top, bottom = (stage.lens().point(0, y).toPoint() for y in (size, 0))
    assert bottom.y() - top.y() > stage.height() / 2
    teacher.drag(stage, top, (top + bottom) / 2)
    assert teacher.run.bound.start[0] == approx(size / 2, rel=0.02)
    before = stage.lens()
    teacher.wheel(stage, stage.rect().center(), 2)
    assert stage.lens().upright_scale / before.upright_scale == approx(stage.lens().scale / before.scale)
    assert stage.lens().scale > before.scale
