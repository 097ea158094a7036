"""Whatever is chosen lasts, is undone, and can be a step of a lesson."""

from typing import get_args

import pytest
from helpers import model_of
from PySide6.QtCore import Qt
from pytest import approx

from odegui import Problem, load
from odegui.bundled import resource
from odegui.model.format.schema import ViewName
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.panels.presets_dialog import PresetsDialog
from odegui.ui.state.pinning import can_pin
from odegui.ui.views.choices import Picker

SPRING = """equations = "x'' = -k x; x(0) = 1; x'(0) = 0; k = 1; E = x'^2 + k x^2; P = x x'"
t_end = 4
conserved = ["E", "P"]
[quantities]
k = { present = true }
[[graphs]]
show = ["x"]
[[graphs]]
show = ["x'"]
[sweep]
runs = 2
[[events]]
name = "zero"
when = "x"
[translations.ja]
zero = "ゼロ"
"""


def opened(open_window, tmp_path, text=SPRING):
    (path := tmp_path / "m.toml").write_text(text, encoding="utf-8")
    return open_window(str(path)), path


def type_a_comment(teacher):
    teacher.click(teacher.page.edit)
    teacher.window.workspace.editor.box.appendPlainText("# a comment")
    teacher.wait()
    teacher.click(teacher.window.workspace.editor.done)


def on_show(teacher):
    """What the open view's controls and graphs show, in no language."""
    view = teacher.page.tabs.current
    lists = [each.currentIndex() for each in view.controls if isinstance(each, Picker)]
    buttons = [each.isChecked() for each in view.controls if not isinstance(each, Picker)]
    plots = [figure.plot for figure in teacher.page.tabs.shown_figures()]
    graphs = [(plot.key, plot.picture.settings, len(plot.chart.curves)) for plot in plots]
    return view.name, view.page, lists, buttons, graphs, teacher.page.document.view


def change_every_choice(teacher, view):
    if view.name == "graphs":
        teacher.select(view.choosers[0], "E")
        teacher.select(view.choosers[0], "Add a graph")
    if view.name == "accuracy":
        teacher.select(view.compare, "RK4")
    if view.name == "path":
        teacher.click(view.table, view.table.visualRect(view.table.model().index(2, 1)).center())
        assert view.table.currentIndex().row() == 2
    for button in (None, view.buttons[3], view.buttons[1]) if view.name == "linear" else [None]:
        if button:
            teacher.click(button)
        for control in filter(lambda each: each.isVisible(), view.controls):
            before = on_show(teacher)[2:4]
            if isinstance(control, Picker) and control.count() == 1:
                continue
            if isinstance(control, Picker):
                teacher.choose(control, control.itemText((control.currentIndex() + 1) % control.count()))
            else:
                teacher.tick(control)
            assert on_show(teacher)[2:4] != before
    for figure in teacher.page.tabs.shown_figures():
        teacher.wheel(figure.plot, figure.plot.lens().area.center(), 1)
        if not figure.plot.chart.is_bare:  # Such a one has no axes to choose anything for.
            teacher.select(
                figure.plot, "Measure with two cursors" if figure.plot.chart.measurable else "Logarithmic y axis"
            )
    if view.name == "linear":
        teacher.click(view.buttons[2])


@pytest.mark.parametrize("name", get_args(ViewName))
@pytest.mark.one_in(4)
def test_every_choice_survives_a_presentation_an_edit_a_language_and_a_file(open_window, tmp_path, name):
    own = {"path": "arm.toml", "loop": "servo.toml"}.get(name)
    teacher, path = opened(open_window, tmp_path, resource("models", own).read_text("utf-8") if own else SPRING)
    change_every_choice(teacher, teacher.open_view(name))
    chosen = on_show(teacher)
    teacher.press("F5")
    assert on_show(teacher)[:2] == chosen[:2]
    teacher.press("Esc")
    assert on_show(teacher) == chosen
    type_a_comment(teacher)
    assert on_show(teacher) == chosen
    teacher.window.display.speak("ja")
    teacher.wait()
    assert on_show(teacher) == chosen
    teacher.press("Ctrl+S")
    assert on_show(open_window(str(path))) == chosen


def test_a_comment_keeps_the_pins_the_history_the_time_and_the_widgets(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    page, document = teacher.page, teacher.page.document
    teacher.press("P")
    teacher.type("k", "4")
    teacher.press("Space")
    page.player.seek(1.5)
    row = page.form.rows["k"]
    type_a_comment(teacher)
    assert teacher.page is page
    assert page.form.rows["k"] is row
    assert page.player.t == 1.5
    assert [pin.label for pin in document.shown.pins] == ["k = 1"]
    teacher.press("Ctrl+Z")
    assert "comment" not in teacher.window.open_models.current.draft.text
    assert teacher.run.bound.parameters == {"k": 4}
    teacher.press("Ctrl+Z")
    assert teacher.run.bound.parameters == {"k": 1}
    assert not can_pin(document)
    assert not teacher.window.open_models.current.has_unsaved_work


def test_a_pin_outlasts_a_change_of_the_equations_and_undo_brings_them_back(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    teacher.press("P")
    teacher.click(teacher.page.edit)
    box, document = teacher.window.workspace.editor.box, teacher.page.document
    before = box.toPlainText()
    box.setPlainText(before.replace("-k x;", "-k x - x';"))
    teacher.wait()
    ghost, live = teacher.page.tabs.current.figures[0].plot.chart.curves
    assert [pin.label for pin in document.shown.pins] == ["earlier equations"]
    assert (ghost.y.min(), live.y.min()) == approx((-1, -0.163), abs=1e-3)
    teacher.window.menus.undo.trigger()
    teacher.wait()
    assert box.toPlainText() == before
    assert teacher.run.curves["x"].min() == approx(-1, abs=1e-3)
    teacher.window.menus.redo.trigger()
    teacher.wait()
    assert "- x'" in box.toPlainText()


def test_one_history_holds_values_pins_scenes_views_zoom_and_presets(open_window):
    teacher = open_window("ball")
    page, document = teacher.page, teacher.page.document
    teacher.click(page.form.edit_presets)
    stage = page.stage_card.stage
    steps = [
        lambda: teacher.type("e", "0.5"),
        lambda: teacher.click(page.pin),
        lambda: teacher.click(page.stage_card.scene_buttons[1]),
        lambda: teacher.open_view("phase"),
        lambda: teacher.wheel(stage, stage.lens().area.center(), 4),
        lambda: teacher.click(teacher.window.findChild(PresetsDialog).add),
    ]

    def state():
        now = document.now
        return now.setup.values, now.pins, now.view, page.form.presets.count(), page.tabs.current.name

    states = [state()]
    for step in steps:
        step()
        assert state() != states[-1]
        states.append(state())
    for earlier in reversed(states[:-1]):
        teacher.window.menus.undo.trigger()
        teacher.wait()
        assert state() == earlier
    assert not document.can_undo


@pytest.mark.parametrize(("name", "step"), [("ball", 0), ("arm", 0), ("baton", 2)])
def test_a_preset_takes_its_graphs_and_its_scene_away_with_it(open_window, name, step):
    teacher = open_window(name)
    document = teacher.page.document
    usual = document.view.graphs, document.view.scene
    document.use_preset(step)
    assert (document.view.graphs, document.view.scene) != usual
    teacher.click(teacher.page.form.reset)
    assert (document.view.graphs, document.view.scene) == usual


def test_a_step_takes_a_value_that_is_typed_but_not_entered(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    teacher.click(teacher.page.form.edit_presets)
    entry = teacher.page.form.rows["k"].text
    entry.setText("1.62")
    entry.setModified(True)
    teacher.window.findChild(PresetsDialog).add.click()
    assert teacher.page.open_model.draft.get("presets", 0)["values"] == {"k": 1.62}


@pytest.mark.slow
def test_each_step_keeps_its_own_sliders_zoom_and_choices(open_window, tmp_path):
    teacher, path = opened(open_window, tmp_path)
    teacher.click(teacher.page.form.edit_presets)
    dialog, plot = teacher.window.findChild(PresetsDialog), teacher.page.tabs.current.figures[1].plot
    teacher.wheel(plot, plot.lens().area.center(), 3)
    zoom = plot.lens().x.span
    for way in (("Solver", "Method"), ("Events", "Stop at zero"), ("Parameters", "k")):
        teacher.select(dialog.sliders, *way)
    teacher.click(dialog.add)
    teacher.click(teacher.page.form.reset)
    sweep = teacher.open_view("sweep")
    teacher.choose(sweep.runs.measure.kind, "Final value")
    teacher.choose(sweep.runs.measure.quantity, "E")
    teacher.click(dialog.add)
    dialog.close()
    teacher.press("Ctrl+S")

    teacher = open_window(str(path))
    teacher.press("F5")
    for key, step in (("PgUp", 0), ("PgDown", 0), ("PgDown", 1), ("PgUp", 0)):
        teacher.press(key)
        if teacher.page.document.now.step < 0:
            continue
        [figure], rows = teacher.page.tabs.shown_figures(), teacher.page.sliders.rows
        assert figure.plot.key == ["graphs x'", "sweep outcome k,final:E"][step]
        assert list(rows) == [["method", "stop zero"], ["k"]][step]
        assert step or figure.plot.lens().x.span == zoom
    teacher.tick(rows["stop zero"].box)
    teacher.choose(rows["method"].choice, "RK4")
    assert teacher.page.document.setup.solver.method == "RK4"
    assert teacher.run.t_end == approx(1.5708, abs=1e-3)


@pytest.mark.slow
def test_every_page_of_every_view_is_presented(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    teacher.press("F5")
    tabs, seen = teacher.page.tabs, set()
    teacher.page.document.choose(SweepOptions, diagram_runs=4, map_size=2)
    counts = {"curves": 2, "table": 0, "matrices": 0, "all": 2, "bode": 2, "orders": 3}
    for page in tabs.pages():
        assert (tabs.current.name, tabs.current.page) == page
        shown = [figure.plot for figure in tabs.shown_figures()]
        assert len(shown) == (0 if page[0] in ("equations", "modes") else counts.get(page[1], 1))
        assert all(plot.chart.curves or plot.chart.raster or plot.chart.points for plot in shown)
        seen |= {plot.key for plot in shown}
        teacher.press("V")
    assert len(seen) == 26


def test_the_tabs_are_the_models_own_and_never_wrap(open_window):
    teacher = open_window(
        model_of("x' = 1; x(0) = 0", rest='views = ["sweep", "graphs", "accuracy", "linear", "equations", "path"]')
    )
    row = teacher.page.tabs.row
    assert list(row.buttons) == ["sweep", "graphs", "accuracy", "linear", "equations"]
    teacher.open_view("equations")
    teacher.page.splitter.moveSplitter(620, 1)
    teacher.wait()
    shown = [button for button in (*row.buttons.values(), row.more) if button.isVisible()]
    assert 2 <= len(shown) < 6
    assert all(row.rect().contains(each.geometry()) and each.width() >= each.sizeHint().width() for each in shown)
    assert row.more.text() == "Equations ▾"
    assert row.more.isChecked()


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('sliders = ["kk"]', "Did you mean k"),
        ('graphs = [["z"]]', "no z"),
        ('hidden_events = ["zer"]', "Did you mean zero"),
        ("plots = { time = { x = [2, 1] } }", "smaller to a larger"),
        ("plots = { time = { x = [0, nan] } }", "x must be a finite"),
        ("plots = { time = { zoom = 2 } }", "zoom"),
    ],
)
def test_a_step_that_shows_what_is_not_there_is_refused_on_its_line(tmp_path, line, says):
    (path := tmp_path / "m.toml").write_text(f'{SPRING}[[presets]]\nname = "a"\n{line}\n', encoding="utf-8")
    with pytest.raises(Problem, match=says) as refusal:
        load(path)
    assert refusal.value.place.line == SPRING.count("\n") + 3


def test_choices_that_make_no_sense_are_passed_over(open_window, tmp_path):
    choices = (
        '{ phase = { across = 3, up = "gone", events_only = "x", page = ["a"] }, accuracy = { compare_with = ["no"] } }'
    )
    current = f'[current]\nview = "path"\nscene = 9\nfilled = "gone"\ngraphs = [["gone"]]\nchoices = {choices}\n'
    teacher, _ = opened(open_window, tmp_path, SPRING + current)
    assert [figure.plot.key for figure in teacher.page.tabs.shown_figures()] == ["graphs x", "graphs x'"]
    assert teacher.open_view("phase").portrait.plot.key == "phase x,x'"
    assert teacher.open_view("accuracy").table.model().rowCount() == 1


def test_a_step_does_not_inherit_the_graphs_of_the_step_before(open_window, tmp_path):
    steps = '[[presets]]\nname = "a"\ngraphs = [["E"]]\n[[presets]]\nname = "b"\n'
    teacher, _ = opened(open_window, tmp_path, SPRING + steps)
    for keys in (["graphs E"], ["graphs x", "graphs x'"]):
        teacher.press("PgDown")
        assert [figure.plot.key for figure in teacher.page.tabs.shown_figures()] == keys
    assert not teacher.window.open_models.current.has_unsaved_work
    teacher.select(teacher.page.tabs.current.choosers[0], "P")
    assert teacher.window.open_models.current.has_unsaved_work


def test_reset_keeps_the_view_and_undo_stops_at_each_switch(open_window):
    teacher = open_window("ball")
    plot = teacher.page.tabs.current.figures[0].plot
    teacher.select(plot, "Measure with two cursors")
    teacher.type("e", "0.5")
    teacher.click(teacher.page.form.reset)
    assert plot.picture.settings.cursors
    teacher.select(plot, "Measure with two cursors")
    teacher.press("Ctrl+Z")
    assert plot.picture.settings.cursors


def test_the_step_of_a_compared_method_and_the_event_of_the_close_up_are_saved(open_window, tmp_path):
    teacher, path = opened(open_window, tmp_path, SPRING.replace("t_end = 4", "t_end = 9"))
    teacher.select((view := teacher.open_view("accuracy")).compare, "Euler")
    teacher.type(view.step, "0.125")
    teacher.open_view("events")
    teacher.page.player.go_to_event(2)
    teacher.press("Ctrl+S")
    teacher = open_window(str(path))
    assert teacher.page.document.setup.solver.step == 0.125
    assert "Event 3" in teacher.page.tabs.current.story.text()


def test_a_name_that_comes_back_with_another_value_has_that_value(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path, 'equations = "x\' = -k x; x(0) = 1; k = 1"')
    teacher.type("k", "5")
    teacher.click(teacher.page.edit)
    for text in ("x' = -x; x(0) = 1", "x' = -k x; x(0) = 1; k = 3"):
        teacher.window.workspace.editor.box.setPlainText(text)
        teacher.wait()
    assert teacher.run.bound.parameters == {"k": 3}


@pytest.mark.parametrize("held", ["slider", "graph", "timeline"])
def test_what_is_held_is_let_go_when_a_presentation_begins(open_window, held):
    teacher = open_window("ball")
    page = teacher.page
    widgets = {
        "slider": page.form.rows["e"].slider,
        "graph": page.tabs.current.figures[0].plot.viewport(),
        "timeline": page.transport.timeline,
    }
    teacher.bot.mousePress(widgets[held], Qt.MouseButton.LeftButton)
    teacher.press("F5")
    teacher.bot.mouseRelease(teacher.window, Qt.MouseButton.LeftButton)
    before = teacher.page.player.t
    assert not teacher.page.document.dragging
    teacher.play()
    assert teacher.page.player.t != before


@pytest.mark.slow
def test_pins_go_with_a_copy_a_preset_and_a_saved_file(open_window, answers, tmp_path):
    teacher = open_window("apple")
    teacher.press("P")
    teacher.type("y", "2")
    teacher.click(teacher.page.edit)
    teacher.click(teacher.page.form.edit_presets)
    dialog = teacher.window.findChild(PresetsDialog)
    teacher.click(dialog.add)
    teacher.bot.keyClick(dialog.entries["name"], Qt.Key.Key_Return)
    assert dialog.isVisible()
    dialog.close()
    answers.path = tmp_path / "m.toml"
    teacher.press("Ctrl+S")
    teacher = open_window(str(answers.path))
    document = teacher.page.document
    assert [pin.label for pin in document.shown.pins] == ["y(0) = 1"]
    teacher.press("Shift+P")
    for step, count in ((len(document.now.presets) - 1, 1), (0, 0)):
        document.use_preset(step)
        teacher.wait()
        assert len(document.shown.pins) == count


@pytest.mark.slow
def test_sliders_for_the_next_step_leave_the_last_one_alone(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    teacher.click(teacher.page.form.edit_presets)
    dialog, draft = teacher.window.findChild(PresetsDialog), teacher.page.open_model.draft
    teacher.click(dialog.add)
    teacher.select(dialog.sliders, "Solver", "Method")
    assert draft.get("presets", 0, "sliders") == ["k", "method"]
    teacher.open_view("phase")
    teacher.select(dialog.sliders, "Events", "Stop at zero")
    teacher.click(dialog.add)
    assert draft.get("presets", 0, "sliders") == ["k", "method"]
    assert draft.get("presets", 1, "sliders") == ["k", "method", "stop zero"]


@pytest.mark.slow
def test_a_step_that_differs_only_in_its_sweep_is_told_from_the_others(open_window, tmp_path):
    steps = (
        """presets = [{ name = "A", view = "sweep", sweep.runs = 3 }, { name = "B", view = "sweep", sweep.runs = 4 }]"""
    )
    teacher, path = opened(open_window, tmp_path, f"{steps}\n{SPRING}")
    teacher.page.go_to_step(1)
    teacher.press("Ctrl+S")
    document = open_window(str(path)).page.document
    assert document.preset.name == "B"
    document.choose(SweepOptions, runs=5)
    assert document.preset is None
    document.choose(SweepOptions, runs=4)
    assert document.preset.name == "B"


def test_a_warning_goes_when_its_step_is_replaced(open_window, tmp_path):
    step = """presets = [{ name = "A", view = "phase", choices.phase.up = "energy" }]"""
    teacher, _ = opened(open_window, tmp_path, f"{step}\n{SPRING}")
    assert "“A”" in teacher.page.document.status()
    teacher.click(teacher.page.form.edit_presets)
    teacher.click(teacher.window.findChild(PresetsDialog).replace)
    assert not teacher.run.warnings


@pytest.mark.slow
def test_a_presented_sweep_says_why_it_is_empty(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path)
    teacher.open_view("sweep")
    teacher.press("F5")
    status = teacher.page.tabs.current.progress_row.status
    assert not status.isVisible()
    teacher.page.document.choose(SweepOptions, skip=50)
    teacher.wait()
    assert status.isVisible()
    assert "50" in status.text()


def test_an_edit_may_take_away_a_state_and_the_open_view_at_once(open_window, tmp_path):
    teacher, _ = opened(open_window, tmp_path, """equations = "x'' = -x; x(0) = 1; x'(0) = 0" """)
    teacher.open_view("modes")
    teacher.click(teacher.page.edit)
    teacher.window.workspace.editor.box.setPlainText("x' = -x; x(0) = 1")
    teacher.wait()
    assert teacher.page.tabs.current.name == "graphs"
    assert "x'" not in teacher.page.form.rows
