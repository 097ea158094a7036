"""Start Qt and open the window, or say in a sentence why that cannot be done."""

import gc
import os
import signal
import sys
import warnings
from typing import TYPE_CHECKING

from odegui.files.finding import check_exists
from odegui.files.text import guess_warning
from odegui.problem import Problem, joined, tr
from odegui.solve.native import engine

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from odegui.ui.window.main_window import MainWindow


def _cannot_start() -> str:
    return tr(
        "The window cannot open: the screen does not answer, or a system library that Qt needs is missing. "
        "On Debian or Ubuntu, “python3 packaging/start.py” installs them. “odegui run” needs no window."
    )


def _has_screen() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def _command_words() -> list[str]:
    """Qt has to know them, because macOS sends each as a file to open. It takes only what can be written in UTF-8."""
    return ["odegui", *(word.encode(errors="replace").decode() for word in sys.argv)]


def start_application() -> "QApplication":
    if not _has_screen():
        raise Problem(tr("There is no screen to open the window on. “odegui run” and “odegui linearize” need none."))
    # Qt would share out even a short line among its threads, and wake them for longer than the line takes.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication

        from odegui.ui.window.application import Application
    except ImportError as error:
        raise Problem(f"{_cannot_start()} ({error})") from None

    def instead_of_aborting(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"odegui: {_cannot_start()}", file=sys.stderr, flush=True)
            os._exit(2)

    existing = QApplication.instance()
    qInstallMessageHandler(instead_of_aborting)
    application = existing if isinstance(existing, QApplication) else Application(_command_words())
    qInstallMessageHandler(None)
    if application.applicationName() != "odegui" or existing is None:
        _prepare(application)
    return application


def start_without_screen() -> "QApplication":
    """Start Qt so that it needs no screen. Windows and macOS always have one, and give fonts only with it."""
    if sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = start_application()
    from PySide6.QtCore import qInstallMessageHandler

    qInstallMessageHandler(lambda *_: None)  # That plugin remarks on each thing that it cannot do for a window.
    return application


def _prepare(application: "QApplication") -> None:
    from PySide6.QtCore import QAbstractEventDispatcher

    from odegui.ui.widgets.theme import look

    application.setApplicationName("odegui")
    look.install(application)

    # Left to itself the collector may run on the worker, and destroy Qt objects there.
    def collect() -> None:
        counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
        if due := [generation for generation, (count, limit) in enumerate(counts) if count > limit]:
            gc.collect(due[-1])

    gc.disable()
    QAbstractEventDispatcher.instance().aboutToBlock.connect(collect)


def open_window(name: str) -> int:
    """Raises Problem, once the window has closed again, if the model cannot be opened."""
    check_exists(name)
    application = start_application()
    warnings.simplefilter("ignore", RuntimeWarning)  # Extreme values overflow, and are then simply not drawn.
    from PySide6.QtCore import Qt

    from odegui.ui.window.main_window import MainWindow

    window = MainWindow()
    window.log.start()
    engine.start_loading()
    refusal = _first_refusal(window, name)
    # Freezing what has been loaded spares each full collection a walk through all of SciPy.
    window.open_models.shown.connect(gc.freeze, Qt.ConnectionType.SingleShotConnection)
    window.show()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the next event.
    status = application.exec()
    if refusal:
        raise refusal[0]
    return status


def _first_refusal(window: "MainWindow", name: str) -> list[Problem]:
    """Open the first model. If it cannot be read, the window closes, and the list holds the reason.

    Once the user has asked for anything else, a refusal is only a sentence in the window.
    """
    models, refusal, is_first = window.open_models, [], True

    def stop_watching() -> None:
        nonlocal is_first
        is_first = False

    def note(problem: Problem | None, guess: str | None = None) -> None:
        if problem and is_first:
            refusal.append(Problem(joined(problem.message, guess_warning(guess) if guess else ""), problem.place))
            window.close()
        stop_watching()

    window.show_model(name)
    models.asked.connect(stop_watching)
    models.refused.connect(note)
    models.opened.connect(lambda model: note(model.problem, model.file and model.file.guess))
    return refusal


def run_self_test() -> int:
    start_application()
    from odegui.ui.self_test.running import self_test

    return self_test()
