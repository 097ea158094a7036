"""Make the manual's pictures from the real window, on a screen of 1366×768."""

import io
import os
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from odegui.cli.main import main as command
from odegui.model.format.schema import ViewName
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.events.options import EventsOptions
from odegui.ui.launch import start_application
from odegui.ui.panels.table_dialog import TableDialog
from odegui.ui.state.tasks import wait_for_tasks
from odegui.ui.window.main_window import MainWindow
from odegui.ui.window.page import Page

FOLDER = Path(__file__).parent


def take_all(window: MainWindow) -> None:
    def settle() -> None:
        wait_for_tasks(window, 400)

    def open_model(name: str, view: ViewName) -> Page:
        window.show_model(name)
        settle()
        window.page.document.open_view(view)
        return window.page

    def open_step(name: str, view: ViewName, step: str) -> Page:
        document = open_model(name, view).document
        document.use_preset([each.name for each in document.now.presets].index(step))
        return window.page

    def take(name: str, t: float) -> None:
        settle()
        window.page.player.hold(True)
        window.page.player.seek(t)
        settle()
        window.grab().save(str(FOLDER / f"{name}.png"))

    open_model("baton", "graphs")
    take("window", 2.6)
    open_model("beam", "events").document.choose(EventsOptions, step_ends_only=True)
    take("events", 1.02)
    open_model("orbit", "accuracy").document.choose(AccuracyOptions, compare_with=("Euler",))
    take("accuracy", 1.62)
    open_model("arm", "linear").document.edit("", lambda setup: setup.with_push({"theta2": 0.3}))
    take("linear", 4.6)
    window.file_actions.new()
    assert window.workspace.editor is not None
    window.workspace.editor.box.setPlainText(
        "theta'' = -g/L sin(theta) - b theta'\ntheta(0) = 1; theta'(0) = 0\ng = 9.81\nL = 1\nb = 0.2"
    )
    take("editor", 2.0)
    window.file_actions.new()
    editor = window.workspace.editor
    editor.box.setPlainText(
        "m x1'' = -k x1 + c (x2 - x1)\nm x2'' = -k x2 - c (x2 - x1)\n"
        "x1(0) = 1; x1'(0) = 0; x2(0) = 0; x2'(0) = 0\nm = 1; k = 10; c = 2"
    )
    settle()
    editor.tabs[2].click()
    assert editor.scene_editing is not None
    editor.scene_editing.select(max(editor.scene_editing.scene.bodies()))
    editor.scene_editing.switch_extra("velocity")
    take("scene", 4.0)
    open_step("pendulum", "graphs", "Almost upside down")
    take("cursors", 8.0)
    open_step("pendulum", "phase", "Every motion at once")
    take("portrait", 1.3)
    open_step("driven", "sweep", "The road to chaos")
    take("diagram", 40.0)
    open_step("pid", "plant", "The motors' limit")
    take("plant", 3.0)
    open_model("servo", "loop")
    take("loop", 6.0)
    page = open_step("measured", "graphs", "With air")
    page.document.fitting.start(page.document.setup, ["g", "e", "c", "y"])
    take("fit", 1.0)
    page.show_table("Ball\nTime (s);Height (cm)\n" + "".join(f"0,{n};{150 - 4.9 * n * n:.0f}\n" for n in range(6)))
    settle()
    (dialog := page.findChildren(TableDialog)[-1]).grab().save(str(FOLDER / "table.png"))
    dialog.close()
    open_model("ball", "graphs")
    window.display.present(True)
    window.page.step(1)
    window.page.player.hide_future(True)
    take("present", 13.0)


def take_page(path: Path) -> None:
    """On a laptop and on a phone, side by side."""
    command(["export", "baton", "-o", str(path)])
    both, left = Image.new("RGB", (1440, 680), "#cdd4de"), 10
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for width in (1050, 360):
            page = browser.new_page(viewport={"width": width, "height": 660}, reduced_motion="reduce")
            page.goto(path.as_uri())
            page.get_by_role("slider", name="Time").fill("0.65")
            page.locator(".caption").click()  # This takes the focus off the slider.
            both.paste(Image.open(io.BytesIO(page.screenshot())), (left, 10))
            left += width + 10
    both.save(FOLDER / "page.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ODEGUI_HOME"] = home
        Path(home, "settings.json").write_text('{"language": "en", "theme": "light"}')
        screen = start_application().primaryScreen().geometry()
        shown = MainWindow()
        shown.setGeometry(screen)
        shown.show()
        take_all(shown)
        shown.shut_down()
        take_page(Path(home, "page.html"))
    command(["render", "orbit", "--size", "720x400", "-o", str(FOLDER / "orbit.gif")])
