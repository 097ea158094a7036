"""Start Qt and open the window, or say in a sentence why that cannot be done."""

import gc
import os
import signal
import sys
from typing import TYPE_CHECKING

from odegui.files.finding import check_exists
from odegui.problem import Problem, tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def _cannot_start() -> str:
    return tr(
        "The window cannot open: the screen does not answer, or a system library that Qt needs is missing. "
        "On Debian or Ubuntu, “python3 packaging/start.py” installs them. “odegui run” needs no window."
    )


def _has_screen() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")


def start_application() -> "QApplication":
    if not _has_screen():
        raise Problem(tr("There is no screen to open the window on. “odegui run” and “odegui linearize” need none."))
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
    application = existing if isinstance(existing, QApplication) else Application(["odegui"])
    qInstallMessageHandler(None)
    if application.applicationName() != "odegui" or existing is None:
        _prepare(application)
    return application


def start_without_screen() -> "QApplication":
    """Windows and macOS always have one, and give fonts only with it."""
    if sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = start_application()
    from PySide6.QtCore import qInstallMessageHandler

    qInstallMessageHandler(lambda *_: None)  # that plugin remarks on each thing that it cannot do for a window
    return application


def _prepare(application: "QApplication") -> None:
    from PySide6.QtCore import QAbstractEventDispatcher

    from odegui.ui.widgets.theme import look

    application.setApplicationName("odegui")
    look.install(application)
    # The window asks for the interpreter many times a frame, and must not wait the usual 5 ms each time.
    sys.setswitchinterval(0.0002)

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
    from PySide6.QtCore import Qt

    from odegui.ui.window.main_window import MainWindow

    window = MainWindow()
    window.log.start()
    outcomes: list[Problem | None] = []

    def note(problem: Problem | None) -> None:
        outcomes.append(problem)
        if problem and len(outcomes) == 1:  # a later refusal is only a sentence in the window
            window.close()

    window.open_models.refused.connect(note)
    window.open_models.opened.connect(lambda model: note(model.problem))
    # Or each full collection would walk through all of SciPy.
    window.open_models.shown.connect(gc.freeze, Qt.ConnectionType.SingleShotConnection)
    window.show()
    window.show_model(name)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the next event
    status = application.exec()
    if outcomes and outcomes[0]:
        raise outcomes[0]
    return status


def run_self_test() -> int:
    start_application()
    from odegui.ui.self_test import self_test

    return self_test()
