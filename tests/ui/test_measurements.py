"""Measurements in, and handouts out, from the window."""

import base64
import io
import re
import runpy
from dataclasses import replace
from html.parser import HTMLParser

import numpy as np
import pytest
from helpers import model_of
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QProgressDialog
from pytest import approx

from odegui import load
from odegui.setup.setup import Setup
from odegui.ui.handout.making import handout_of
from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.state.tasks import wait_for_tasks
from odegui.ui.widgets import dialogs
from odegui.ui.window.export_menu import exports_of
from odegui.ui.window.step_chooser import StepChooser

SPRING = model_of("x'' = -k x; x(0) = 1; x'(0) = 0; k = 3", rest='time_unit = "s"\nquantities.x.unit = "m"')
T = np.linspace(0, 4, 81)
CELLS = "Time (s)\tPosition (cm)\n" + "".join(f"{100 + t:.3f}\t{50 * np.cos(2 * t):.2f}\n" for t in T)


def dialog_of(teacher):
    teacher.wait()
    [dialog] = [each for each in teacher.page.findChildren(TableDialog) if each.isVisible()]
    return dialog


def paste(teacher, text):
    QGuiApplication.clipboard().setText(text)
    teacher.press("Ctrl+V")
    return dialog_of(teacher)


@pytest.mark.slow
def test_a_table_is_pasted_fitted_undone_saved_and_removed(open_window, answers, tmp_path):
    teacher = open_window(SPRING)
    dialog = paste(teacher, CELLS)
    assert ("81 rows" in dialog.summary.text(), "is in cm" in dialog.note.text(), dialog.shift.isChecked()) == (
        True,
    ) * 3
    teacher.bot.keyClicks(dialog.factors[2], "0.01")
    assert dialog.note.isHidden()
    teacher.click(dialog.use)
    view, document = teacher.page.tabs.views["graphs"], teacher.page.document
    points = view.figures[0].plot.chart.curves[-1]
    assert (points.x, points.y, teacher.run.t_end) == (approx(T), approx(np.cos(2 * T) / 2, abs=1e-4), 4)
    assert len(teacher.page.stage_card.stage.picture.scene.ghosts.compared) == 1
    by_hand = view.residuals.plot.chart.legend[0].text
    teacher.type("k", "3.5")
    assert view.residuals.plot.chart.legend[0].text != by_hand
    panel = view.fit_panel
    assert not panel.fit.isEnabled()
    for name in ("k", "x"):
        teacher.tick(panel.boxes[name])
    teacher.click(panel.fit)
    assert document.setup.values == approx({"k": 4, "x": 0.5}, rel=1e-4)
    assert "±" in panel.found.text()
    assert np.abs(view.residuals.plot.chart.curves[0].y).max() < 1e-4
    teacher.press("Ctrl+Z")
    assert (document.setup.values, panel.found.isHidden()) == ({"k": 3.5}, True)
    teacher.press("Ctrl+Y")
    assert panel.found.isVisible()
    phase = teacher.open_view("phase").portrait.plot.chart.curves[-1]
    assert phase.y[1:-1] == approx(-np.sin(2 * T[1:-1]), abs=0.01)
    answers.path = tmp_path / "mine.toml"
    teacher.press("Ctrl+S")
    teacher.press("Ctrl+W")
    teacher.window.show_model(str(answers.path))
    teacher.wait()
    document = teacher.page.document
    assert (document.shown.data.count, document.shown.data.rms("x") < 1e-4) == (81, True)
    teacher.click(teacher.open_view("graphs").table_button)
    assert dialog_of(teacher).factors[2].text() == "0.01"
    teacher.click(dialog_of(teacher).remove)
    assert (document.shown.data, teacher.page.tabs.views["graphs"].residuals) == (None, None)
    teacher.press("Ctrl+Z")
    assert document.shown.data.count == 81


def test_steps_from_before_a_table_keep_their_end_time_and_do_not_show_it(open_window, answers, tmp_path):
    steps = 'presets = [{ name = "A", values = { k = 1 } }, { name = "B", t_end = 7, pins = [{ values = { k = 2 } }] }]'
    teacher = open_window(model_of("x'' = -k x; x(0) = 1; x'(0) = 0; k = 3", rest=f"t_end = 20\n{steps}"))
    teacher.click(paste(teacher, CELLS.replace("Position (cm)", "x")).use)
    document, graphs = teacher.page.document, teacher.page.tabs.views["graphs"]
    assert (teacher.run.t_end, document.shown.data.count) == (4, 81)
    for t_end in (20, 7):
        teacher.press("PgDown")
        assert (teacher.run.t_end, document.shown.data, graphs.residuals) == (t_end, None, None)
        assert (graphs.fit_panel.isVisible(), "data shift" in teacher.page.form.rows) == (False, False)
    assert (document.now.pins[0].setup.t_end, document.now.as_preset()["measurements"]) == (20, False)
    teacher.click(teacher.page.stage_card.layers.measurements)
    assert (document.shown.data.count, graphs.fit_panel.isVisible()) == (81, True)
    assert "measurements" not in document.now.as_preset()
    teacher.click(graphs.table_button)
    teacher.click(dialog_of(teacher).remove)
    assert "measurements" not in teacher.page.open_model.text_to_save()


def test_a_table_that_drives_an_input_shows_in_every_step(open_window):
    teacher = open_window(model_of("x' = a; x(0) = 0", rest='inputs.a = 0\npresets = [{ name = "A" }]'))
    dialog = paste(teacher, "t,a\n0,1\n1,2\n2,3\n")
    teacher.choose(dialog.choices[2], "drives a")
    teacher.click(dialog.use)
    teacher.press("PgDown")
    assert "follows the table" in teacher.page.tabs.views["graphs"].fit_panel.note.text()
    assert teacher.page.document.view.shows_measurements


def test_points_after_the_end_of_the_run_stay_in_sight_and_a_presentation_opens_on_the_fit(open_window):
    table = 'data = { table = "t,x\\n0,1\\n1,0.4\\n3,0.1\\n", match = { x = "x" } }'
    teacher = open_window(model_of("x' = -x; x(0) = 1", {"when": "t = 2", "stop": True}, rest=table))
    graphs = teacher.open_view("graphs")
    assert (teacher.run.t_end, graphs.figures[0].plot.chart.x_range, graphs.page) == (approx(2), (0, 3), "fit")


def test_a_graphs_own_menu_offers_measurements_until_there_are_some(open_window, answers, tmp_path):
    teacher = open_window(SPRING)
    answers.path = tmp_path / "spring.tsv"
    answers.path.write_text(CELLS)

    def offers():
        menu = teacher.open_view("graphs").choosers[0].menu()
        menu.aboutToShow.emit()
        return [each for each in menu.actions() if each.text() == "Add measurements…"]

    offers()[0].trigger()
    teacher.click(dialog_of(teacher).use)
    assert (teacher.page.document.shown.data.count, offers()) == (81, [])


def test_a_dropped_file_with_two_runs(open_window, tmp_path):
    teacher = open_window("pendulum")
    (path := tmp_path / "&amp; runs.csv").write_text("t 1,theta 1,t 2,theta 2\n0,1,0,3\n1,2,5,4\n")
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(str(path))])
    drop = QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
    teacher.window.dropEvent(drop)
    dialog = dialog_of(teacher)
    teacher.choose(dialog.choices[4], dialog.choices[2].currentText())
    teacher.click(dialog.use)
    series = teacher.page.document.shown.data.series["theta"]
    assert (series.t.tolist(), series.values.tolist()) == ([0, 5], [3, 4])
    assert teacher.window.open_models.current.has_unsaved_work


@pytest.mark.parametrize(("text", "words"), [("Hello", "No table"), ("t,x\n0,1\n1,oops\n2,3", "row 3")])
def test_a_bad_table_changes_nothing(open_window, text, words):
    teacher = open_window(SPRING)
    dialog = paste(teacher, text)
    if dialog.choices:
        teacher.choose(dialog.choices[2], "x (m)")
    assert (words in dialog.summary.text() + dialog.note.text(), dialog.use.isEnabled()) == (True, False)


def test_a_fit_is_cancelled_by_its_button_and_by_a_slider(open_window):
    teacher = open_window("measured")
    panel, document = teacher.page.tabs.views["graphs"].fit_panel, teacher.page.document
    teacher.click(panel.fit, wait=False)
    teacher.click(panel.cancel)
    assert (document.setup.values, panel.fit.isVisible()) == ({}, True)
    teacher.click(panel.fit, wait=False)
    teacher.type("g", "8")
    assert document.setup.values == {"g": 8}


def test_presets_leave_the_shift_and_the_trim_alone(open_window):
    teacher = open_window("measured")
    teacher.type("data shift", "0.1")
    teacher.type("data last", "2")
    teacher.press("PgDown")
    assert (teacher.page.document.shown.data.count, teacher.page.form.presets.currentText()) == (58, "By hand")
    teacher.click(teacher.page.form.reset)
    assert (teacher.page.document.shown.data.count, teacher.page.form.presets.currentText()) == (58, "Standard")


def test_graphs_side_by_side_each_name_their_time_axis(open_window):
    teacher = open_window("measured")
    graph, residuals = teacher.open_view("graphs").figures
    assert graph.y() < residuals.y()
    document = teacher.page.document
    document.look(replace(document.view, filled="view"))
    teacher.wait()
    assert graph.y() == residuals.y()
    assert [each.plot.main.axes[0].last_unit for each in (graph, residuals)] == ["s", "s"]


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found, self.words = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.words += data

    def pictures(self, kind):
        addresses = [own["src"] for _, own in self.found if own.get("src", "").startswith(f"data:image/{kind}")]
        return [Image.open(io.BytesIO(base64.b64decode(each.partition(",")[2]))) for each in addresses]


WORDS = '<script>alert(1)</script> & \\"x\\"'
LESSON = model_of(
    "x' = -k x; x(0) = 1; k = 1",
    rest=f'title = "{WORDS}"\nt_end = 1\nquantities.k = {{ label = "{WORDS}", symbol = "<i>", unit = "1/s" }}\n'
    f'presets = [{{ name = "{WORDS}", caption = "It halves.", values = {{ k = 0.7 }} }}, '
    '{ name = "B", caption = "Why?", view = "plant", choices = { plant = { page = "poles" } } }]',
)


def test_a_handout_has_every_step_and_needs_nothing_else(qapp):
    text = handout_of(Setup.of(LESSON).with_values({"k": 1.25}), "en", is_worksheet=False).text
    page = Tags(text.split("</main>")[0])
    assert [tag for tag, _ in Tags(text).found].count("script") == 2
    assert {"math", "table"} <= {tag for tag, _ in page.found}
    assert not {"script", "i", "link", "a"} & {tag for tag, _ in page.found}
    assert not re.search(r"https?:|url\(", text)
    assert all(each in page.words for each in (LESSON.title, "It halves.", "Why?", "1.25", "= 0.7 1/s"))
    assert len(page.pictures("png")) == 6


def test_a_step_on_the_mass_matrix_shows_it(qapp):
    step = '{ name = "M", view = "equations", choices = { equations = { page = "mass" } } }'
    model = model_of("2 x'' = -x; x(0) = 1; x'(0) = 0", rest=f"t_end = 1\npresets = [{step}]")
    page = Tags(handout_of(Setup.of(model), "en", is_worksheet=True).text)
    assert "Mass matrix" in [own.get("alt") for _, own in page.found]


def test_a_worksheet_leaves_the_answers_out(qapp):
    def blue(picture):
        red, _, blue = np.asarray(picture.convert("RGB"), dtype=int).T
        return np.count_nonzero(blue - red > 120)

    sheet, handout = (Tags(handout_of(Setup.of(LESSON), "en", is_worksheet).text) for is_worksheet in (True, False))
    assert "It halves." not in sheet.words
    assert "Why?" in sheet.words
    assert not {"script", "template"} & {tag for tag, _ in sheet.found}
    assert blue(sheet.pictures("png")[1]) < blue(handout.pictures("png")[1]) / 4


@pytest.mark.slow
def test_a_handout_gives_the_fit_that_a_worksheet_leaves_open(qapp):
    table = "".join(f"{t:.2f},{np.exp(-0.731 * t) + 0.001 * (-1) ** n:.5f}\\n" for n, t in enumerate(T))
    rest = f'data = {{ table = "t,x\\n{table}", match = {{ x = "x" }} }}\n'
    rest += 'presets = [{ name = "Found", view = "phase", values = { k = 0.732 } }, '
    rest += '{ name = "Apart", values = { k = 5 }, measurements = false }]\n'
    current = 'current = { values = { k = 0.731 }, view = "phase", choices = { graphs = { free = ["k"] } } }'
    setup = Setup.of(model_of("x' = -k x; x(0) = 1; k = 1", rest=f"t_end = 4\n{rest}{current}"))
    sheet, handout = (Tags(handout_of(setup, "en", is_worksheet).text).words for is_worksheet in (True, False))
    assert re.search(r"The fit gives k\s=\s0\.73\d+\s±\s0\.000", handout)
    assert ("0.73" in sheet, "______" in sheet, "k = 5" in sheet) == (False, True, True)
    assert sheet.count("Find k from the points.") == 1


def test_a_worksheet_is_offered_another_name_than_the_handout(open_window, monkeypatch):
    teacher, names = open_window("apple"), []
    monkeypatch.setattr(dialogs, "file_to_write", lambda parent, title, kinds, name: names.append(name))
    monkeypatch.setattr(StepChooser, "exec", lambda _: True)
    for each in exports_of(teacher.page)[-2:]:
        each.save(teacher.page, "Apple")
    assert names == ["Apple", "Apple worksheet"]


def export(teacher, answers, title, path, choose=StepChooser.accept):
    answers.path = path
    if path.suffix == ".html":
        QTimer.singleShot(0, lambda: choose(teacher.page.findChild(StepChooser)))
    [found] = [each for each in exports_of(teacher.page) if each.title.startswith(title)]
    found.save(teacher.page, "name")
    return path


@pytest.mark.slow
def test_the_window_exports_scripts_handouts_and_pictures_with_their_values(open_window, answers, tmp_path):
    teacher = open_window("apple")
    teacher.type("y", "2")
    assert runpy.run_path(str(export(teacher, answers, "Script, for Python", tmp_path / "a.py")))["y"][0, 0] == 2
    assert (
        "y(0) = 2"
        in Image.open(export(teacher, answers, "Stage, as a picture", tmp_path / "a.png")).text["Description"]
    )
    teacher.window.menus.languages["ja"].trigger()
    teacher.wait()
    words = Tags(export(teacher, answers, "ワークシート", tmp_path / "a.html").read_text("utf-8")).words
    assert (teacher.page.document.model.title in words, load("apple").title in words, "名前" in words) == (
        True,
        False,
        True,
    )


def test_a_handout_can_be_cancelled(open_window, answers, tmp_path):
    teacher = open_window("arm")

    def accept_and_cancel(chooser):
        chooser.accept()
        QTimer.singleShot(200, lambda: teacher.page.findChild(QProgressDialog).close())

    assert not export(teacher, answers, "Live page", tmp_path / "a.html", accept_and_cancel).exists()
    assert "Cancelled" in teacher.window.banner.text.text()


@pytest.mark.slow
def test_the_teacher_is_told_which_steps_are_live_and_chooses_among_them(open_window, answers, tmp_path):
    teacher, told = open_window("ball"), []
    teacher.type("e", "0.7")

    def choose(chooser):
        wait_for_tasks(chooser)
        told.extend(row.text(1) for row in chooser.rows)
        for row in chooser.rows[1:-1]:
            row.setCheckState(0, Qt.CheckState.Unchecked)
        chooser.accept()

    page = Tags(export(teacher, answers, "Live page", tmp_path / "a.html", choose).read_text("utf-8"))
    assert told == [*["Live"] * 8, "Live, with a still picture"]
    assert [own["id"] for tag, own in page.found if tag == "section"] == ["still-0", "still-8"]
    assert '"e":0.7' in page.words
