"""Begin a model, style it and find it again, all by pointing and typing."""

import math

import pytest
from editing_helpers import new_model, offered, type_in, underlined
from PySide6.QtCore import Qt
from pytest import approx
from scipy.integrate import solve_ivp
from waiting import PATIENCE, wait_until

from odegui import Outcome, load, simulate
from odegui.bundled import resource
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.editor.quantity_card import QuantityCard
from odegui.ui.editor.syntax import examples
from odegui.ui.panels.presets_dialog import PresetsDialog
from odegui.ui.widgets.theme import look
from odegui.ui.window import own_pictures

DRAG = """m x'' = -b v x'
m y'' = -m g - b v y'
v = sqrt(x'^2 + y'^2)
x'(0) = v0 cos(alpha); y'(0) = v0 sin(alpha)
v0 = 30 m/s; alpha = 50 deg; b = 0.01"""
SWING = "theta'' = -k sin(theta); theta(0) = 1; theta'(0) = 0; k = 4; E = theta'^2/2 - k cos(theta)"


def range_of_throw(b, alpha):
    def rates(t, s):
        return s[2], s[3], -b * math.hypot(*s[2:]) * s[2], -9.81 - b * math.hypot(*s[2:]) * s[3]

    def landing(t, s):
        return s[1]

    landing.terminal, landing.direction = True, -1
    start = 0, 0, 30 * math.cos(math.radians(alpha)), 30 * math.sin(math.radians(alpha))
    return solve_ivp(rates, (0, 10), start, events=landing, rtol=1e-10, atol=1e-12).y[0, -1]


@pytest.mark.slow
def test_a_projectile_with_drag_becomes_a_lesson_by_mouse_and_keys(open_window, answers, tmp_path):
    teacher, editor = new_model(open_window, DRAG)
    teacher.click(editor.advice.lead)
    type_in(teacher, editor.title, "Throw with drag")
    teacher.click(editor.tabs[1])
    teacher.click(editor.events.landing)
    teacher.click(editor.tabs[3])
    for name, words in {"v0": "Speed", "alpha": "Angle", "b": "Drag\tkg/m", "x": "Range\tm", "y": "Height\tm"}.items():
        for field, text in zip(
            (editor.labels.rows[name].label, editor.labels.rows[name].unit), words.split("\t"), strict=False
        ):
            teacher.click(field)
            type_in(teacher, field, text)
    teacher.click(editor.tabs[2])
    stage, form = teacher.page.stage_card.stage, editor.scene.form
    teacher.click(teacher.page.transport.play)
    teacher.click(teacher.page.transport.rewind)
    teacher.click(stage, stage.lens().point(0, 0).toPoint())
    teacher.click(form.extras["velocity"])
    teacher.select(form.force, "(0, -m g)")
    teacher.click(editor.done)
    teacher.click(teacher.page.form.edit_presets)
    dialog = teacher.window.findChild(PresetsDialog)
    for name, key, value in (("Vacuum", "b", "0"), ("Air", "b", "0.02"), ("Lower", "alpha", "38")):
        teacher.type(key, value)
        teacher.click(dialog.add)
        type_in(teacher, dialog.entries["name"], name)
    teacher.bot.keyClick(dialog, Qt.Key.Key_Escape)
    answers.path = tmp_path / "throw.toml"
    teacher.press("Ctrl+S")

    teacher = open_window(str(answers.path))
    teacher.press("F5")
    teacher.page.document.use_preset(-1)
    for b, alpha in ((0, 50), (0.02, 50), (0.02, 38)):
        teacher.press("PgDown")
        assert teacher.run.end_state["x"] == approx(range_of_throw(b, alpha))
    sliders = [(row.field.caption, row.text.text(), row.field.unit) for row in teacher.page.sliders.rows.values()]
    assert sliders == [("Speed v₀", "30", "m/s"), ("Angle α", "38", "°"), ("Drag b", "0.02", "kg/m")]
    picture = teacher.page.stage_card.stage.picture.scene
    velocity, weight = picture.staging.vectors.at(0)
    assert (math.hypot(velocity.across, velocity.up), velocity.style.unit, weight.up) == (
        approx(30),
        "m/s",
        approx(-9.81),
    )
    assert {"velocity", "forces"} <= set(picture.layers)


@pytest.mark.parametrize("name", sorted(path.stem for path in resource("beginnings").iterdir()))
@pytest.mark.one_in(4)
def test_each_beginning_moves_and_has_labelled_sliders(open_window, name):
    teacher, editor = new_model(open_window, "")
    teacher.click(teacher.window.workspace.waiting.buttons[name])
    model = teacher.run.model
    assert (teacher.run.outcome is Outcome.FAILED, offered(editor), editor.title.text()) == (False, [], model.title)
    assert all(model.quantities[each].label for each in model.parameters)
    assert editor.box.toPlainText().count("=") > 3


def test_the_beginnings_make_way_for_typing(open_window):
    teacher, _ = new_model(open_window, "x")
    assert not teacher.window.workspace.waiting.buttons["spring"].isVisible()


def test_the_box_and_the_sliders_agree_and_reset_goes_back_to_what_was_typed(open_window):
    teacher, editor = new_model(open_window, "x' = -k x + a; x(0) = 1; k = 2; a = 30°")
    for key, text in (("k", "0.25"), ("x", "3"), ("a", "45")):
        teacher.type(key, text)
    assert editor.box.toPlainText() == "x' = -k x + a; x(0) = 3; k = 0.25; a = 45°"
    type_in(teacher, editor.box, "; y = 1 + * 2")
    assert underlined(editor) == "+ *"
    editor.box.setPlainText("x' = -k x + a; x(0) = 3; k = 2; a = 45°")
    teacher.wait()
    assert (teacher.run.bound.values["k"], teacher.run.bound.values["x"]) == (2, 3)
    teacher.click(teacher.page.form.reset)
    assert editor.box.toPlainText() == "x' = -k x + a; x(0) = 1; k = 2; a = 30°"


def test_names_are_completed_by_tab_and_enter_still_ends_a_line(open_window):
    teacher, editor = new_model(open_window, "stiffness = 2; x' = -sti")
    teacher.bot.keyClick(editor.box, Qt.Key.Key_Tab)
    type_in(teacher, editor.box, " + th")
    assert editor.box.popup.isVisible()
    type_in(teacher, editor.box, "\n")
    assert (editor.box.toPlainText(), editor.box.popup.isVisible()) == ("stiffness = 2; x' = -stiffness + th\n", False)


def test_the_box_colours_its_syntax(open_window):
    _, editor = new_model(open_window, "x' = sin(2) # why")
    spans = editor.box.document().firstBlock().layout().formats()
    colours = {(each.start, each.length): each.format.foreground().color() for each in spans}
    names = {(0, 2): "accent", (5, 3): "purple", (9, 1): "green", (12, 5): "muted"}
    assert colours == {span: look.colour(name) for span, name in names.items()}


@pytest.mark.parametrize("given", ["g = [0, 0, -9.81]", "r(0) = [0.6, 0, -0.8]; r'(0) = [0, 1, 0]"])
@pytest.mark.one_in(2)
def test_a_spherical_pendulum_gets_its_scene_and_its_forces_in_the_window_alone(open_window, given):
    teacher, editor = new_model(open_window, f"m r'' = m g - T r/L\n|r| = L\n{given}")
    teacher.click(editor.advice.lead)
    curves, stage = teacher.run.curves, teacher.page.stage_card.stage
    assert curves["r[1]"] * curves["r[2]'"] - curves["r[2]"] * curves["r[1]'"] == approx(curves["r[1]"][0])
    teacher.click(editor.tabs[2])
    editor.scene.form.list.setCurrentRow(3)
    teacher.select(editor.scene.form.force, "(m g)")
    assert [each.style.kind for each in stage.picture.scene.staging.scene.shapes] == ["floor", "rod", "trail", "sphere"]
    assert stage.picture.scene.staging.vectors.at(1)[-1].size == approx(9.81)


def test_every_example_of_what_can_be_typed_is_understood(open_window):
    teacher, editor = new_model(open_window, "")
    for what, line in examples().items():
        editor.box.clear()
        teacher.select(editor.equations.help, what)
        assert (editor.box.toPlainText(), len(editor.equations.formulas)) == (line, line.count(";") + 1)


def card_of(teacher, name):
    teacher.click(teacher.page.form.rows[name].caption)
    return teacher.window.findChild(QuantityCard)


def fill(teacher, card, **texts):
    for key, text in texts.items():
        card.fields[key].selectAll()
        teacher.bot.keyClicks(card.fields[key], text)
        card.fields[key].editingFinished.emit()
        teacher.wait()


@pytest.mark.slow
def test_a_card_styles_a_quantity_and_all_of_it_is_saved_and_undone(open_window, answers, tmp_path):
    teacher, editor = new_model(open_window, SWING)
    before, solution, card = editor.model.draft.text, teacher.run.solution, card_of(teacher, "theta")
    teacher.tick(card.switches["degrees"])
    fill(teacher, card, label="<b>Angle", min="-90", max="90")
    teacher.choose(card.colour, "red")
    row = teacher.page.form.rows["theta"]
    assert (row.caption.text(), row.text.text(), row.field.span) == ("<b>Angle θ", "57.296", approx((-90, 90)))
    [curve] = teacher.page.tabs.current.figures[0].plot.chart.curves
    assert (curve.colour, curve.y[0], teacher.run.solution is solution) == ("red", approx(57.29578), True)
    card.close()
    answers.path = tmp_path / "m.toml"
    teacher.press("Ctrl+S")
    saved = load(answers.path)
    assert (saved.quantities["theta"].high, simulate(saved).curves["theta"][0]) == (approx(math.pi / 2), 1)
    teacher.window.workspace.setFocus()
    for _ in range(5):
        teacher.press("Ctrl+Z")
    assert editor.model.draft.text == before


def test_a_bad_range_is_refused_in_the_card(open_window):
    teacher, editor = new_model(open_window, SWING)
    card = card_of(teacher, "k")
    fill(teacher, card, min="9", max="2")
    assert (card.message.isVisible(), editor.model.problem) == (True, None)
    fill(teacher, card, min="0,5")
    assert (card.message.isVisible(), teacher.page.form.rows["k"].field.span) == (False, (0.5, 2))


def test_a_card_opens_from_a_curves_name_and_says_where_a_quantity_is_shown(open_window):
    teacher, _ = new_model(open_window, SWING)
    document, plot = teacher.page.document, teacher.page.tabs.current.figures[1].plot
    teacher.page.player.hold(True)
    teacher.click(plot, plot.picture.names(plot.lens(), teacher.page.player.moment).boxes[0].center().toPoint())
    card = teacher.window.findChild(QuantityCard)
    assert card.name == "E"
    for key in ("bar", "conserved", "curve"):
        teacher.tick(card.switches[key])
    assert (teacher.page.stage_card.stage.picture.bars is not None, document.model.file.conserved) == (True, ("E",))
    assert document.view.graphs_in(document.model) == [("theta",), ("theta'",)]
    teacher.choose(card.choice, "k")
    for key in ("present", "form"):
        teacher.tick(card.switches[key])
    assert (document.view.sliders_in(document.model), teacher.page.form.rows["k"].isVisible()) == (
        ("theta", "theta'"),
        False,
    )


def test_the_card_of_the_field_with_the_focus_opens_by_a_key(open_window):
    teacher = open_window("ball")
    teacher.page.form.rows["e"].slider.setFocus()
    teacher.press("Ctrl+I")
    assert teacher.window.findChild(QuantityCard).name == "e"


def test_a_sweep_of_an_angle_is_in_degrees(open_window):
    teacher, _ = new_model(open_window, "theta' = 0; theta(0) = a; a = 30°")
    view = teacher.open_view("sweep")
    teacher.type(view.rows["sweep last"], "90")
    curve = view.runs.outcome.plot.chart.curves[0]
    assert (teacher.page.document.options(SweepOptions).across.last, curve.x[-1]) == (approx(math.pi / 2), approx(90))


@pytest.mark.slow
def test_forty_models_each_get_a_picture_and_leave_the_gallery_in_sight(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(own_pictures, "_CALM_MS", 1)
    monkeypatch.setattr(own_pictures, "_LONGEST_SOLVING", PATIENCE)
    paths = [tmp_path / str(number) / "model.toml" for number in range(40)]
    for number, path in enumerate(paths):
        path.parent.mkdir()
        path.write_text(f"equations = \"x' = cos(t); y' = cos({1 + number / 7} t); x(0) = 0; y(0) = 0\"")
    teacher = open_window("ball")
    teacher.window.open_models.show(*map(str, paths))
    selector = teacher.window.workspace.selector

    def pictures():
        images = [button.icon().pixmap(64).toImage() for key, button in selector.buttons.items() if key[0] == "<"]
        return {bytes(image.constBits()) for image in images}

    wait_until(lambda: not teacher.window.workspace.pictures.calm.isActive() and not teacher.is_busy())
    assert len(pictures()) == 40
    assert len({button.text() for button in selector.buttons.values()}) == len(selector.buttons)
    headings = selector.groups[0].heading, selector.groups[1].heading, selector.own_heading
    assert [heading.visibleRegion().isEmpty() for heading in headings] == [False] * 3
    teacher.select(selector.own_heading, "model 7")
    assert teacher.window.open_models.current.file.path == paths[6]


def test_typing_over_a_slider_is_one_step_for_undo(open_window):
    teacher, editor = new_model(open_window, "x' = -k x; x(0) = 1; k = 2")
    teacher.type("k", "3")
    type_in(teacher, editor.box, "4")
    assert teacher.run.bound.values["k"] == 34
    teacher.page.document.undo()
    teacher.wait()
    assert (editor.box.toPlainText()[-5:], teacher.run.bound.values["k"]) == ("k = 3", 3)


def test_a_member_of_a_family_is_presented_alone_and_a_refused_range_stays_behind(open_window):
    teacher = open_window("chain")
    document = teacher.page.document
    member = document.model.states[8]
    document.requests.card.emit("N")
    card = teacher.window.findChild(QuantityCard)
    fill(teacher, card, min="9", max="2")
    card.open_on(member)
    teacher.tick(card.switches["present"])
    card.close()
    teacher.wait()
    assert [name for name in document.view.sliders_in(document.model) if "[" in name] == [member]
    assert document.model.quantities[member].high != 2


def test_mixed_units_get_a_warning_and_a_beginning_alone_is_no_unsaved_work(open_window):
    teacher, editor = new_model(open_window, "x' = y; y' = -x; x(0) = 20 cm; y(0) = 1 km")
    assert (editor.advice.message.text(), underlined(editor)) == ("“20 cm” has a unit.", "")
    teacher.click(editor.advice.offers[0])
    assert editor.advice.message.text() == "Both cm and km are in use, but units are not converted."
    teacher.press("Ctrl+N")
    teacher.click(teacher.window.workspace.waiting.buttons["spring"])
    assert not teacher.window.open_models.current.has_unsaved_work


def test_a_closed_file_stays_under_yours(open_window, tmp_path):
    (path := tmp_path / "decay.toml").write_text('equations = "x\' = -x; x(0) = 1"')
    teacher = open_window(str(path))
    teacher.press("Ctrl+W")
    teacher.select(teacher.window.workspace.selector.own_heading, "decay")
    assert teacher.window.open_models.current.file.path == path


def test_the_sentence_on_a_run_follows_the_language(open_window):
    teacher, _ = new_model(open_window, "x' = x^2; x(0) = 1")
    assert teacher.page.document.status().isascii()
    teacher.window.menus.languages["ja"].trigger()
    wait_until(lambda: not teacher.page.document.status().isascii())
