"""The way through the models, views, exports and settings."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from odegui.api import simulate
from odegui.export.scripts.trial import PATIENCE, try_script
from odegui.export.scripts.writing import checked_script
from odegui.loading import from_text, load
from odegui.progress import unwatched
from odegui.setup.paths import with_file
from odegui.setup.setup import Setup
from odegui.solve.options import METHODS
from odegui.tools.accuracy.options import AccuracyOptions
from odegui.tools.sweep.options import SweepOptions
from odegui.ui.drawing.chart_numbers import numbers_of
from odegui.ui.export.saving import Export, picture_export
from odegui.ui.self_test.authoring import Authoring
from odegui.ui.self_test.browsing import Browsing
from odegui.ui.self_test.controlling import Controlling
from odegui.ui.self_test.drawing import Drawing
from odegui.ui.self_test.handling import Handling
from odegui.ui.self_test.known_results import KnownResults
from odegui.ui.self_test.measuring import Measuring
from odegui.ui.self_test.nonlinear import Nonlinear
from odegui.ui.self_test.reading import Reading
from odegui.ui.self_test.surveying import Surveying
from odegui.ui.self_test.visit import Check, Visit, require
from odegui.ui.state.language import LANGUAGES
from odegui.ui.widgets.dialogs import Dialog
from odegui.ui.widgets.theme import look
from odegui.ui.window.export_menu import exports_of
from odegui.ui.window.help import About
from odegui.viewing.view_state import STAGE


class Tour(Visit):
    def checks(self) -> Iterator[Check]:
        window = self.window
        yield "ball: open", partial(window.show_model, "ball")
        for code in reversed(LANGUAGES):  # Now, because a change of language reads every open model again.
            yield f"language {code}", partial(self._speak, code)
        yield from Browsing(window, self.folder).checks()
        yield "arm: a path from a table, with feedback", self._path
        yield from self._export_checks(lambda export: not {".gif", ".html", ".py", ".m"} & set(export.kinds))
        yield "apple: open", partial(window.show_model, "apple")
        yield from self._export_checks(lambda export: True)
        yield "a script with a brief pulse and a pole", self._script
        yield "ball: open again", partial(window.show_model, "ball")
        yield "ball: reset", lambda: self.page.form.reset.click()
        yield "ball: zoom, measure and fill the window", self._use_graph
        for index, method in enumerate(METHODS):
            yield f"ball: method {method}", partial(self._method, index)
        yield "contact, a constraint, and a chain of another size", self._mechanics
        for part in (Surveying, Nonlinear, Drawing, KnownResults, Controlling, Handling, Measuring, Authoring, Reading):
            yield from part(window, self.folder).checks()
        yield "a file that is not Unicode, with tiny states and joined conditions", self._old_file
        yield "present every page", self._present
        yield "other theme", self._other_theme
        menus = window.menus
        for action in (menus.presets, menus.keys, menus.log, menus.about):
            yield f"box {action.text()}", partial(self._box, action)

    def _export_checks(self, wanted: Callable[[Export], bool]) -> Iterator[Check]:
        if self.window.workspace.page is None:
            return
        graphs = [figure.plot.exhibit() for figure in self.page.tabs.shown_figures()]
        pictures = [picture_export(graph.name, graph, self.page.document.run) for graph in graphs]
        for export in filter(wanted, [*exports_of(self.page), *pictures]):
            for ending in export.kinds:
                yield f"export {export.title} {ending}", partial(self._export, export, ending)

    def _use_graph(self) -> None:
        """Zoom, measure, fill the window, and take all that back."""
        document = self.page.document
        document.open_view("graphs")
        self.settle()
        plot, before = self.page.tabs.shown_figures()[0].plot, document.view
        plot.show_cursors(True)
        first, second = plot.picture.cursor_places
        bounces = [event.t for event in document.run.events] if document.run else []
        require(abs(second - first - bounces[1] / 2) < 1e-6, "the cursors are not on the first two peaks")
        plot.zoom(100)
        document.set_plot(plot.key, steps=True, log_y=True)
        plot.toggle_filling()
        self.settle()
        require(self.page.is_filled and self.page.tabs.large.plot.is_zoomed, "no zoomed graph fills the window")
        require(len(list(numbers_of(plot.picture, self.page.player.moment))) > 100, "the graph has no numbers")
        for _ in range(4):
            self.window.menus.undo.trigger()
        require(document.view == before, "the view was not undone")

    def _path(self) -> None:
        self.window.show_model("arm")
        document, table = self.page.document, self.folder / "path.csv"
        table.write_text("x;y\n" + "".join(f"0,{300 - 4 * n:03};0,{200 + n * n // 9}\n" for n in range(40)), "cp932")
        document.use_preset(-1)
        document.edit("path", lambda setup: with_file(setup, table).with_push({"theta2": 0.1}, feedback=True))
        document.open_view("linear")
        require(document.setup.route, document.status())

    def _export(self, export: Export, ending: str) -> None:
        path = self.folder / f"export{ending}"
        path.unlink(missing_ok=True)
        export.write(path)
        require(path.stat().st_size, "the file is empty")

    def _script(self) -> None:
        equations = "x' = 1 + 1e5 (step(t - 1) - step(t - 1.00001)); x(0) = 0.1"
        model = from_text(f'equations = "{equations}"\nevents = [{{ when = "tan(t + 1)" }}]', "pulse.toml")
        left = try_script(checked_script(Setup.of(model), ".py").text, unwatched, PATIENCE)
        require(abs(left.states[0, -1] - 11.1) < 1e-4, "the script missed the pulse")
        require(len(left.events) == 3, "the script took a pole for a zero")

    def _method(self, index: int) -> None:
        page = self.page
        page.form.rows["method"].write(METHODS[index])
        self.settle()
        require(page.document.setup.solver.method == METHODS[index], "the method was not taken")
        run, start = page.document.run, page.document.model.parameters
        flight = 2 * run.bound.start[1] / start["g"] if run else 0.0
        require(run and abs(run.events[0].t / flight - 1) < 0.05, "the first bounce is at the wrong time")

    def _mechanics(self) -> None:
        dome, swing = simulate(load("dome")), simulate(load("tension"))
        require(abs(dome.sample(dome.contacts[0][0][1])["y"][0] - 1) < 0.001, "the block left the dome elsewhere")
        require(abs(swing.curves["T"].max() / 9.81 - 3) < 0.001, "the tension is wrong")
        self.window.show_model("chain")
        self.page.form.rows["N"].write("40")
        self.settle()
        [members] = self.page.form.families.values()
        members.set_folded(False)
        require(len(self.page.document.model.states) == 80 and members.rows.rows, "the chain was not built again")

    def _old_file(self) -> None:
        path = self.folder / "old.toml"
        equations = "equations = \"q'' = -q; q(0) = 1.6e-19; q'(0) = 0\""
        event = '[[events]]\nwhen = "q < 0 and q\' > 0"\nat_start = true'
        path.write_text(f'title = "電荷の振動"\n{equations}\n{event}\n', "cp932")
        self.window.show_model(str(path))
        self.settle()
        run = self.page.document.run
        require("Shift-JIS" in self.window.banner.text.text(), "the guess was not told")
        require(run and [round(event.t, 4) for event in run.events] == [0, 3.1416, 9.4248], "the events are wrong")
        self.window.banner.hide()

    def _present(self) -> None:
        window = self.window
        window.show_model("arm")
        window.menus.present.trigger()
        window.menus.predict.trigger()
        window.page.step(-1)
        window.page.document.choose(SweepOptions, runs=2, diagram_runs=4, map_size=2)
        window.page.document.choose(AccuracyOptions, compare_with=("RK4",))
        for _ in window.page.tabs.pages():
            window.page.tabs.show_next()
            self.settle()
        require(
            window.display.is_presenting and window.page.player.clock.hides_future, "the presentation did not begin"
        )
        window.page.document.fill_window(STAGE)
        self.settle()
        stage = window.page.stage_card.stage
        require(stage.width() * stage.height() > 0.8 * window.width() * window.height(), "the stage is small")
        window.display.present(False)

    def _other_theme(self) -> None:
        before = look.theme
        self.window.menus.dark.toggle()
        require(look.theme is not before, "the theme stayed")

    def _speak(self, code: str) -> None:
        self.window.menus.languages[code].trigger()
        self.settle()
        file: QMenu = self.window.menus.menus[0]
        words = file.title() + self.page.predict.text()
        require(file.title().isascii() == self.page.predict.text().isascii() == (code == "en"), f"it says {words}")

    def _box(self, action: QAction) -> None:
        action.trigger()
        boxes = [box for box in self.window.findChildren(Dialog) if box.isVisible()]
        require(len(boxes) == 1, "it did not open")
        require(not isinstance(boxes[0], About) or "LGPL" in boxes[0].notices.toPlainText(), "no notices")
        boxes[0].close()
