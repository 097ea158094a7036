"""Load the engine, and compile the models' modules. Where machine code cannot be made, they are interpreted."""

import atexit
import logging
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakKeyDictionary

from odegui.bundled import resource
from odegui.problem import Problem, tr
from odegui.progress import Pause
from odegui.solve.options import STIFF_METHODS

if TYPE_CHECKING:
    import wasmtime

    from odegui.solve.system import Listing

VARIABLE = "ODEGUI_ENGINE"
"""Set to "python", this environment variable makes the engine interpret."""
_POLL_SECONDS = 0.02
"""A wait can be cancelled within about one frame."""

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    compiler: "wasmtime.Engine"
    kernel: "wasmtime.Module"
    why_interpreted: str = ""
    """Empty if it makes machine code."""


_lock = threading.Lock()
_loading: Future[Engine] | None = None
_modules: WeakKeyDictionary["Listing", Future["wasmtime.Module"]] = WeakKeyDictionary()


@atexit.register
def _let_go() -> None:
    """Wasmtime's objects cannot be freed once Python has begun to take its modules apart."""
    global _loading
    _loading = None
    _modules.clear()


def _wait_for_compilers() -> None:
    """A forked child has none of its parent's threads, and would wait for their work for ever."""
    wait([*_modules.values()])
    if _loading:
        wait([_loading])


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_wait_for_compilers)


def _in_background(work: Callable[[], Result]) -> Future[Result]:
    """No thread is kept waiting for more work, because a script may fork, and the child would not have it."""
    executor = ThreadPoolExecutor(1, "odegui compiler")
    future = executor.submit(work)
    executor.shutdown(wait=False)
    return future


def await_result(future: Future[Result], pause: Pause) -> Result:
    while not future.done() and wait([future], _POLL_SECONDS).not_done:
        pause()
    return future.result()


def _is_address_space_limited() -> bool:
    if sys.platform == "win32":
        return False
    import resource as limits

    return limits.getrlimit(limits.RLIMIT_AS)[0] != limits.RLIM_INFINITY


def _engine(why_interpreted: str = "") -> Engine:
    import wasmtime

    config = wasmtime.Config()
    # Neither the compiler's own threads nor macOS's ports survive a fork.
    config.parallel_compilation = False
    config.macos_use_mach_ports = False
    if why_interpreted:
        config.target = "pulley64"
    if _is_address_space_limited():  # Each thread usually reserves 4 GB, which saves checking every address.
        config.memory_reservation = config.memory_guard_size = config.memory_reservation_for_growth = 0
    compiler = wasmtime.Engine(config)
    kernel = wasmtime.Module(compiler, resource("engine", "kernel.wasm").read_bytes())
    wasmtime.Instance(wasmtime.Store(compiler), kernel, [])
    return Engine(compiler, kernel, why_interpreted)


def _load() -> Engine:
    if os.environ.get(VARIABLE, "").lower() == "python":
        return _engine(f"{VARIABLE}=python")
    try:
        return _engine()
    except Exception as error:  # An old processor and a ban on generated code fail differently.
        logging.getLogger(__name__).warning("No machine code can be made, so the engine interprets: %r", error)
        return _engine(repr(error))


def start_loading() -> Future[Engine]:
    """Loading takes a fifth of a second, most of which need not hold up the caller's thread."""
    global _loading
    with _lock:
        _loading = _loading or _in_background(_load)
        return _loading


def loaded() -> Engine:
    try:
        return (_loading or start_loading()).result()
    except Exception as error:
        raise Problem(tr("The engine cannot load. Install odegui again. {reason}", reason=repr(error))) from error


def start_compiling(listing: "Listing") -> Future["wasmtime.Module"]:
    """Each listing is compiled once, on a thread of its own, so that the wait for a large one can be cancelled."""
    engine = loaded()
    with _lock:
        if listing not in _modules:
            import wasmtime

            binary = bytes(wasmtime.wat2wasm(listing.text))
            _modules[listing] = _in_background(lambda: wasmtime.Module(engine.compiler, binary))
        return _modules[listing]


def steps_quickly(method: str) -> bool:
    return method not in STIFF_METHODS and not loaded().why_interpreted
