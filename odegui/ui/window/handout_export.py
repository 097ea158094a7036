"""Have a second odegui make the students' page. It walks through the lesson, which would take over the window."""

import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QProcess, Qt
from PySide6.QtWidgets import QWidget

from odegui.files.writing import write_atomically
from odegui.loading import from_text
from odegui.problem import Problem, tr
from odegui.setup.setup import Setup
from odegui.ui.export.saving import Export
from odegui.ui.export.waiting import Cancelled, progress_box
from odegui.ui.state.open_model import OpenModel
from odegui.ui.window.step_chooser import StepChooser


def _run(arguments: list[str], parent: QWidget) -> None:
    with progress_box(parent, tr("Drawing each step of the lesson…")) as progress:
        process = QProcess(progress)
        process.finished.connect(progress.accept)
        process.errorOccurred.connect(progress.accept, Qt.ConnectionType.QueuedConnection)
        process.start(sys.executable, [*([] if getattr(sys, "frozen", False) else ["-m", "odegui"]), *arguments])
        if not progress.exec():
            process.kill()
            process.waitForFinished()
            raise Cancelled
        if process.exitCode() or process.error() != QProcess.ProcessError.UnknownError:
            said = bytes(process.readAllStandardError().data()).decode(errors="replace").strip().splitlines()
            raise Problem(tr("The page could not be made: {reason}", reason=(said or [process.errorString()])[-1]))


def handout_export(title: str, model: OpenModel, parent: QWidget, is_worksheet: bool) -> Export:
    file_name, chosen = model.file.path.name if model.file else "model.toml", list[str]()

    def choose_steps() -> None:
        def keep(numbers: list[int]) -> None:
            chosen[:] = ["--steps", ",".join(map(str, numbers))]

        setup = Setup.of(from_text(model.text_to_save(), file_name, model.language))
        is_needed = not is_worksheet or setup.model.file.presets
        if is_needed and not StepChooser(parent, setup, None if is_worksheet else model.worker, keep).exec():
            raise Cancelled

    def contents(ending: str) -> bytes:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            source, page = Path(folder, file_name), Path(folder, "a.html")
            write_atomically(source, model.text_to_save().encode())
            options = ["--language", model.language, *chosen, *(["--worksheet"] if is_worksheet else [])]
            _run(["export", str(source), "-o", str(page), *options], parent)
            return page.read_bytes()

    def name_for(name: str) -> str:
        return tr("{name} worksheet", name=name[:45]) if is_worksheet else name

    return Export(title, {".html": tr("Web pages")}, contents, name_for, ask_first=choose_steps)
