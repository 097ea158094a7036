"""The processor's cores, and which of them a thread runs on. Only Linux lets Python choose that."""

import ctypes
import os
import sys
from contextlib import suppress

if sys.platform == "linux":
    _ALL = os.sched_getaffinity(0)
    CORE_COUNT = len(_ALL)

    def present_core() -> int | None:
        core: int = ctypes.CDLL(None).sched_getcpu()
        return core if core in _ALL else None

    def keep_to(core: int | None) -> None:
        """For the calling thread, and those that it starts. None gives it all the cores again."""
        with suppress(OSError):  # A sandbox may forbid it, which costs only speed.
            os.sched_setaffinity(0, _ALL if core is None else {core})

else:
    CORE_COUNT = os.cpu_count() or 1

    def present_core() -> int | None:
        return None

    def keep_to(core: int | None) -> None:
        pass
