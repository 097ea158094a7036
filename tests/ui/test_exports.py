import csv
import io
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import model_of
from PIL import Image, ImageSequence
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QFileDialog, QMenu, QProgressDialog
from pytest import approx
from scipy.io import loadmat

from odegui import simulate
from odegui.cli.main import main
from odegui.export.results import events_csv, samples_csv
from odegui.progress import unwatched
from odegui.setup.setup import Setup
from odegui.ui.export.film import gif
from odegui.ui.export.pictures import Exhibit
from odegui.ui.handout.making import handout_of
from odegui.ui.widgets import dialogs
from odegui.ui.widgets.theme import look
from odegui.ui.window.page import Page
from odegui.viewing.playback import Playback
from odegui.viewing.shown import Moment


def export(teacher, answers, title, path=None):
    answers.path, menu = path, teacher.window.menus.export
    menu.aboutToShow.emit()
    if title == "Graph":
        menu, title = teacher.page.tabs.shown_figures()[0].plot.menu(), "Export the picture"
    actions = [action for each in (menu, *menu.findChildren(QMenu)) for action in each.actions() if not action.menu()]
    [action for action in actions if action.text().startswith(title)][-1].trigger()
    return path


def test_the_export_menu_is_short_however_many_graphs_there_are(open_window):
    menu = open_window("baton").window.menus.export
    menu.aboutToShow.emit()
    titles = [action.text().split(",")[0] for action in menu.actions()]
    assert titles == ["Stage", "Animation", "Numbers", "Script", "Live page for students…", "Worksheet"]


def pixels(image):
    return np.asarray(image.convert("RGB"), dtype=float)


def drawn(svg, folder):
    renderer = QSvgRenderer(str(svg))
    image = QImage(renderer.viewBox().size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.render(painter)
    image.save(str(folder / "drawn.png"))
    return Image.open(folder / "drawn.png")


def ball_place(image):
    red, green, blue = pixels(image).T
    return np.argwhere((red > 200) & (abs(green - 160) < 35) & (blue < 70)).mean(axis=0)


@pytest.mark.parametrize("title", ["Stage, as", "Graph"])
def test_a_png_and_an_svg_show_the_same_picture(open_window, answers, tmp_path, title):
    teacher = open_window("ball")
    teacher.press("Space")
    sharp = Image.open(export(teacher, answers, title, tmp_path / "a.png"))
    lines = drawn(export(teacher, answers, title, tmp_path / "a.svg"), tmp_path)
    assert sharp.size == (2 * lines.width, 2 * lines.height)
    one, other = (pixels(image.resize((60, 40))) for image in (sharp, lines))
    assert (one.std() > 3, np.abs(one - other).mean() < 2) == (True, True)
    tags = {element.tag.split("}")[1] for element in ElementTree.parse(tmp_path / "a.svg").iter()}
    assert ("text" in tags, "image" in tags) == (True, False)


def test_the_stage_goes_to_the_clipboard(open_window):
    teacher = open_window("ball")
    teacher.select(teacher.page.stage_card.stage, "Copy the picture")
    assert QGuiApplication.clipboard().image().width() == 2 * teacher.page.stage_card.stage.width()
    QGuiApplication.clipboard().clear()


def test_a_gif_lasts_as_long_as_the_run_and_can_be_cancelled(open_window, answers, tmp_path):
    teacher = open_window("apple")
    path = export(teacher, answers, "Stage alone", tmp_path / "a.gif")
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(path))]
    assert sum(durations) == approx(1657 + 800, abs=80)

    before = path.read_bytes()
    QTimer.singleShot(0, lambda: teacher.window.findChildren(QProgressDialog)[-1].cancel())
    export(teacher, answers, "Stage alone", path)
    assert "Cancelled" in teacher.window.banner.text.text()
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.slow
def test_the_whole_step_is_filmed_with_its_caption_graph_and_clock(open_window, answers, tmp_path):
    teacher = open_window("apple")
    teacher.press("Space")
    before, pages = teacher.page.player.t, len(teacher.window.findChildren(Page))
    film = Image.open(export(teacher, answers, "Whole step", tmp_path / "a.gif"))
    assert film.size == approx((1280, 720), abs=1)
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(film)) == approx(1657 + 800, abs=80)
    last = pixels(film)
    film.seek(0)
    has_changed = (pixels(film) != last).any(axis=2)
    caption, stage, graph, clock = np.s_[:60], np.s_[70:640, :640], np.s_[70:640, 700:], np.s_[650:, 1000:]
    assert last[caption].std() > 10
    assert [has_changed[part].any() for part in (caption, stage, graph, clock)] == [False, True, True, True]
    assert (teacher.page.player.t, len(teacher.window.findChildren(Page))) == (before, pages)


def test_tables_are_read_back_at_full_precision(open_window, answers, tmp_path):
    teacher = open_window("ball")
    run = teacher.run

    def rows(title):
        text = export(teacher, answers, title, tmp_path / "a.csv").read_text("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    assert [float(row["energy"]) for row in rows("Samples")] == run.curves["energy"].tolist()
    assert [(float(row["t"]), float(row["y' after"])) for row in rows("Events")] == [
        (e.t, e.after["y'"]) for e in run.events
    ]
    mat = loadmat(export(teacher, answers, "Run", tmp_path / "a.mat"))
    assert (mat["y"].shape, mat["ye"].shape, mat["ie"].ravel().tolist()) == ((len(mat["t"]), 2), (10, 2), [1] * 10)
    export(teacher, answers, "Run", tmp_path / "missing" / "a.mat")
    assert "cannot be written" in teacher.window.banner.text.text()


def test_a_models_words_stay_text_and_commas_follow_the_system():
    run = simulate(model_of("x' = 1; x(0) = 0", {"name": "=1+1;", "when": "x = 0.5"}))
    assert events_csv(run, ",").decode("utf-8-sig").splitlines()[1].split(";", 1)[1].startswith('"\'=1+1;";0,')
    assert samples_csv(run, np.array([0.25]), ",").decode().splitlines()[1].startswith("0,25;0,2")


def render(*arguments):
    assert main(["render", *map(str, arguments)]) == 0
    return arguments[-1]


def render_with_no_screen_at_all(*arguments):
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QPA" not in key}
    command = [sys.executable, "-m", "odegui", "render", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)
    assert (done.returncode, done.stderr) == (0, "")
    return arguments[-1]


@pytest.mark.slow
def test_render_draws_without_a_screen(qapp, tmp_path, capfd):
    early = Image.open(render_with_no_screen_at_all("ball", "--at", 2, "--size", "640x480", "-o", tmp_path / "a.png"))
    late = drawn(render("ball", "--at", 13, "--size", "640x480", "-o", tmp_path / "a.svg"), tmp_path)
    assert early.size == late.size == (640, 480)
    assert ball_place(late)[1] - ball_place(early)[1] > 50
    film = Image.open(render("ball", "--t-end", 1, "--size", "321x200", "--graph", "y,y'", "-o", tmp_path / "a.gif"))
    assert (film.size, film.n_frames) == ((321, 200), 26)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    "bad", [["--at", "99"], ["--size", "9x9"], ["--size", "big"], ["--scene", "3"], ["--graph", "z"]]
)
def test_render_refuses_bad_options(tmp_path, capsys, bad):
    assert main(["render", "ball", *bad, "-o", str(tmp_path / "a.png")]) == 2
    assert (capsys.readouterr().err.count("\n"), list(tmp_path.iterdir())) == (1, [])


def test_an_svg_has_a_size_and_a_title_clips_its_curves_and_stays_xml(open_window, answers, tmp_path):
    teacher = open_window(model_of("x' = -x; x(0) = 1", rest='[quantities]\nx = { label = "a\\u0001<b>" }'))
    root = ElementTree.parse(export(teacher, answers, "Graph", tmp_path / "a.svg")).getroot()
    assert root.get("width")
    assert root.findtext("{*}title").startswith("Graph")
    assert root.find(".//{*}clipPath") is not None
    assert "<b>" in "".join(root.itertext())


def film_of(span, unit, speed=1.0, **options):
    """The seconds that a film of an empty picture plays for, and whether anything is written in it."""
    card = look.colour("card")
    empty = Exhibit("", QSize(160, 64), lambda painter, _: painter.fillRect(0, 0, 160, 64, card), Moment(0))
    film = Image.open(io.BytesIO(gif(empty, Playback(0, span, 0, speed=speed), unit, unwatched, **options)))
    milliseconds = sum(frame.info["duration"] for frame in ImageSequence.Iterator(film))
    return (milliseconds - 800) / 1000, bool(pixels(film).std(axis=(0, 1)).any())


@pytest.mark.parametrize("span", [0.7, 19.9, 26.6, 55])
def test_a_gif_plays_at_the_true_speed_and_then_needs_no_clock(qapp, span):
    seconds, has_clock = film_of(span, "s")
    assert seconds == approx(span, abs=0.06)
    assert not has_clock


@pytest.mark.parametrize(
    ("span", "unit", "options", "plays"),
    [
        (26.6, "s", {"most_frames": 64}, 26.6 / 4),
        (1, "s", {"speed": 0.5}, 2),
        (1e-6, "s", {}, 2),
        (2, "yr", {}, 2),
    ],
)
def test_a_gif_at_any_other_speed_shows_a_clock(qapp, span, unit, options, plays):
    seconds, has_clock = film_of(span, unit, **options)
    assert seconds == approx(plays, abs=0.06)
    assert has_clock


def test_a_script_is_refused_before_its_name_is_asked_for(open_window, answers, monkeypatch):
    teacher, asked = open_window(model_of("x' = 1; x(0) = 0", {"when": "floor(x) = 3"})), []
    monkeypatch.setattr(dialogs, "file_to_write", lambda *parts: asked.append(parts))
    export(teacher, answers, "Script, for MATLAB")
    assert "A script cannot follow this run" in teacher.window.banner.text.text()
    assert asked == []


def test_a_script_is_offered_a_legal_name_and_its_try_can_be_cancelled(open_window, answers, monkeypatch):
    teacher, asked = open_window("ball"), []
    monkeypatch.setattr(dialogs, "file_to_write", lambda *parts: asked.append(parts[-1]))
    export(teacher, answers, "Script, for MATLAB")
    QTimer.singleShot(0, lambda: teacher.window.findChildren(QProgressDialog)[-1].close())
    export(teacher, answers, "Script, for MATLAB")
    assert asked == ["Bouncing_ball_model"]
    assert "Cancelled" in teacher.window.banner.text.text()


@pytest.mark.parametrize(
    ("typed", "reply", "written"),
    [
        ("old", 1, "old.toml"),
        ("old", 2, None),
        ("new", None, "new.toml"),
        ("version 1.5", None, "version 1.5.toml"),
        ("old.toml", None, "old.toml"),
    ],
)
def test_a_name_that_exists_only_with_its_ending_is_asked_about(qapp, monkeypatch, tmp_path, typed, reply, written):
    """The dialog is that of GNOME, which asks about no name but the typed one."""
    (tmp_path / "old.toml").touch()
    questions = []
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 1)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda own: [f"{tmp_path / typed}{own.defaultSuffix()}"])
    monkeypatch.setattr(dialogs, "ask", lambda _, question, answers: questions.append(question) or reply)
    monkeypatch.setattr(dialogs, "begin_beside", lambda _: None)
    assert dialogs.file_to_write(None, "", {".toml": "Models"}, "name") == (written and tmp_path / written)
    assert questions == ([] if reply is None else ["old.toml exists already."])


def test_qt_knows_the_words_of_the_command_so_that_macos_opens_none_as_a_file():
    code = "from odegui.ui.launch import start_without_screen as start; print(start().arguments()[-1])"
    done = subprocess.run([sys.executable, "-c", code, "self-test"], capture_output=True, text=True, timeout=200)
    assert done.stdout.split() == ["self-test"]


def test_a_worksheet_is_the_same_whatever_the_answers_are(qapp):
    """So no number, no mark and no scale in it can give one away."""
    rest = """t_end = 3
    events = [{ when = "y < -0.4", stop = true }]
    data = { table = "t,y\\n0,0\\n0.5,0.2\\n1,0.1\\n2,-0.2", match = { y = "y" } }
    current = { choices = { graphs = { free = ["k", "y'"] } } }
    presets = [
        { name = "A", view = "plant", choices = { plant = { page = "poles" } } },
        { name = "B", view = "phase", choices = { phase = { equilibria = true } } },
        { name = "C", view = "equations", choices = { equations = { page = "mass" } } },
    ]
    [[scenes]]
    shapes = [{ kind = "ground", at = "0, -1" }, { kind = "disc", at = "0, y", size = 0.1 }]
    """

    def sheet(k, speed):
        model = model_of(f"k y'' = -y; y(0) = 0; y'(0) = {speed}; z' = 0; z(0) = 2k; k = {k}", rest=rest)
        return re.split("<section ", handout_of(Setup.of(model), "en", is_worksheet=True).text)

    one, other = sheet(0.4321, 0.37), sheet(0.25, 5)
    assert "Find k" in one[1]
    assert [a == b for a, b in zip(one, other, strict=True)] == [True] * 5
