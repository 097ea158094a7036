"""Run the checks, and report each."""

import logging
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QtMsgType, qInstallMessageHandler

from odegui.ui.self_test.tour import Tour
from odegui.ui.window.main_window import MainWindow


def self_test() -> int:
    """0 if everything works. Errors that Qt or the worker would swallow count as failures too."""
    faults: list[str] = []

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            faults.append(self.format(record))

    def qt_message(kind: QtMsgType, context: object, message: str) -> None:
        if kind in (QtMsgType.QtCriticalMsg, QtMsgType.QtFatalMsg) or "Cannot open file" in message:
            faults.append(message)

    logging.getLogger().addHandler(Collector(logging.ERROR))
    sys.excepthook = lambda kind, error, trace: faults.append(repr(error))
    qInstallMessageHandler(qt_message)
    passed = failed = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["ODEGUI_HOME"] = folder  # The user's own settings and unsaved work are left alone.
        window = MainWindow()
        window.show()
        tour = Tour(window, Path(folder))
        for title, check in tour.checks():
            try:
                check()
                tour.settle()
            except Exception as error:
                faults.append(repr(error))
            print(f"FAILED {title}: {faults[0]}" if faults else f"ok     {title}", flush=True)
            passed, failed = passed + (not faults), failed + bool(faults)
            faults.clear()
        window.shut_down()
        window.close()
        QCoreApplication.processEvents()
    print(f"{passed} passed, {failed} failed")
    return int(bool(failed))
