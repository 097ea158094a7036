import time

from odegui.ui.state.tasks import pause

PATIENCE = 120
"""Seconds after which a wait is taken for a hang. No test may depend on a shorter one."""


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        pause(2)
