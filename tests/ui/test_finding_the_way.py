"""The window opens calmly, says what it shows, and comes back as it was left."""

from pathlib import Path

from helpers import model_of
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QRegion
from pytest import approx
from waiting import wait_until

from odegui.bundled import resource
from odegui.loading import from_text
from odegui.tools.sweep.diagram import DIAGRAM
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.stage.ruler import measured
from odegui.ui.widgets import dialogs
from odegui.ui.window.export_menu import exports_of

STEPS = """presets = [
  { name = "Graph", values = { k = 9 } },
  { name = "Stiff", caption = "Fast.", values = { k = 9 }, view = "phase" },
]"""
SPRING = model_of("x'' = -k x; x(0) = 1; x'(0) = 0; k = 3", rest=STEPS)


def test_the_first_screen_has_few_sliders_and_one_row_of_switches(open_window):
    teacher = open_window("baton")
    form, card = teacher.page.form, teacher.page.stage_card
    assert [key for key, row in form.rows.items() if row.isVisible()] == ["m1", "m2", "L", "g"]
    assert card.status.text() == ""
    assert card.layers.height() == card.more.height()
    teacher.drag_handle("position", (3, 3))
    assert form.rows["x"].isVisible()


def test_leaving_a_step_that_fills_the_screen_brings_the_form_back(open_window):
    teacher = open_window("baton")
    for key in ("F5", "PgDown"):
        teacher.press(key)
    assert teacher.page.is_filled
    teacher.press("Esc")
    assert (teacher.page.form.isVisible(), teacher.page.document.preset.name) == (True, "The throw")


def test_a_file_is_at_hand_after_closing_and_opens_on_its_step(open_window, answers, tmp_path):
    teacher = open_window(SPRING)
    teacher.page.document.use_preset(1)
    answers.path = tmp_path / "course" / "mine.toml"
    answers.path.parent.mkdir()
    teacher.press("Ctrl+Shift+S")
    teacher.press("Ctrl+W")
    teacher.pick(str(answers.path))
    assert (teacher.page.form.presets.currentText(), teacher.page.document.preset.caption) == ("Stiff", "Fast.")
    assert Path(dialogs._last_folder[0]) == answers.path.parent
    teacher.press("Ctrl+W")
    answers.path.unlink()
    teacher.pick(str(answers.path))
    assert str(answers.path) not in teacher.window.workspace.selector.buttons


def test_the_stage_is_dimmed_while_the_typed_text_is_not_in_use(open_window):
    teacher = open_window(SPRING)
    teacher.click(teacher.page.edit)
    box, card = teacher.window.workspace.editor.box, teacher.page.stage_card
    for text, is_behind in (("x' = -x +", True), ("x' = -k x; x(0) = 1; k = 1", False), ("x' = -2 kg", True)):
        box.selectAll()
        teacher.bot.keyClicks(box, text)
        teacher.wait()
        assert (card.stage.dimmed, "not in use" in card.status.text()) == (is_behind, is_behind)
    teacher.window.workspace.set_editing(False)
    assert not card.stage.dimmed


class Painted(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region += event.region()
        return False


def test_the_line_of_the_present_is_wiped_where_a_new_end_time_has_put_it(open_window):
    teacher = open_window(SPRING)
    player, plot = teacher.page.player, teacher.open_view("graphs").figures[0].plot
    player.clock.playing = False
    player.seek(5)
    teacher.type("t_end", "7")
    teacher.bot.wait(50)
    line, painted = plot.lens().point(player.t, 0).toPoint(), Painted(plot.viewport())
    player.seek(0)
    wait_until(lambda: not painted.region.isEmpty())
    assert painted.region.contains(line)


def test_a_measuring_cursor_stays_on_a_run_that_has_become_shorter(open_window):
    teacher = open_window(SPRING)
    plot = teacher.open_view("graphs").figures[0].plot
    teacher.page.document.set_plot(plot.key, cursors=(2.0, 9.0))
    teacher.type("t_end", "5")
    assert plot.picture.cursor_places == approx([2, 5])


def test_the_phase_plots_switches_stay_under_the_pointer(open_window):
    teacher = open_window("pendulum")
    chip = teacher.open_view("phase").tools["equilibria"]
    before = chip.mapToGlobal(chip.rect().center())
    teacher.click(chip)
    assert chip.mapToGlobal(chip.rect().center()) == before


def test_the_ruler_goes_by_the_scale_of_the_picture_that_it_lies_on(open_window):
    text = resource("models/baton.toml").read_text(encoding="utf-8").replace("inset = true", "beside = true")
    stage = open_window(from_text(text, "beside.toml")).page.stage_card.stage
    main, beside = stage.lens(), stage.box("panel 0").lens
    frames = [(main, "m"), (beside, "m")]
    left, right = (main.value_at(beside.point(x, 0)).tolist() for x in (-0.5, 0.5))
    assert measured(frames, (*left, *right))[1] == "1 m"
    assert measured(frames, (0, 0, 10, 0))[1] == "10 m"
    assert "one picture" in measured(frames, (0, 0, *right))[1]


def test_a_diagram_takes_the_second_half_of_runs_that_an_event_stops(open_window):
    teacher = open_window("pendulum")
    teacher.page.document.choose(SweepOptions, diagram_runs=5)
    view = teacher.open_view("sweep")
    teacher.click(view.buttons[1])
    for start, each in view.answer(DIAGRAM).series.measured.items():
        assert sorted(each.result) == approx([-start, start], rel=1e-3)
    assert len(view.diagram.figure.plot.chart.curves[0].x) == 10


def test_a_failed_export_is_forgotten_with_the_next_model(open_window, answers, tmp_path):
    teacher = open_window("apple")
    answers.path = tmp_path / "picture.doc"
    exports_of(teacher.page)[0].save(teacher.page, "")
    assert teacher.window.banner.isVisible()
    teacher.pick("ball")
    assert not teacher.window.banner.isVisible()


def test_the_warning_of_a_mistake_stays_with_its_model_after_a_change_of_language(open_window):
    teacher = open_window(SPRING)
    teacher.click(teacher.page.edit)
    teacher.bot.keyClicks(teacher.window.workspace.editor.box, "= =")
    teacher.wait()
    teacher.window.workspace.set_editing(False)
    assert teacher.window.banner.isVisible()
    teacher.window.menus.languages["ja"].trigger()
    teacher.wait()
    teacher.pick("ball")
    assert not teacher.window.banner.isVisible()
