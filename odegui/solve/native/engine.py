"""Load the engine, and compile the models' modules. Where it cannot load, the Python solver serves alone."""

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
from odegui.problem import tr
from odegui.progress import Pause

if TYPE_CHECKING:
    import wasmtime

    from odegui.solve.system import Listing

VARIABLE = "ODEGUI_ENGINE"
"""Set to "python", this environment variable turns the engine off."""
_POLL_SECONDS = 0.02

Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    compiler: "wasmtime.Engine"
    kernel: "wasmtime.Module"


is_turned_off = os.environ.get(VARIABLE, "").lower() == "python"

_lock = threading.Lock()
_loading: Future[Engine | str] | None = None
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


def _load() -> Engine | str:
    """Returns the engine, or the reason why there is none."""
    try:
        import wasmtime

        config = wasmtime.Config()
        # Neither the compiler's own threads nor macOS's ports survive a fork.
        config.parallel_compilation = False
        config.macos_use_mach_ports = False
        if _is_address_space_limited():  # Each thread usually reserves 4 GB, which saves checking every address.
            config.memory_reservation = config.memory_guard_size = config.memory_reservation_for_growth = 0
        compiler = wasmtime.Engine(config)
        kernel = wasmtime.Module(compiler, resource("engine", "kernel.wasm").read_bytes())
        wasmtime.Instance(wasmtime.Store(compiler), kernel, [])
    except Exception as error:  # A missing library, an old processor and a ban on generated code all fail differently.
        logging.getLogger(__name__).warning("The machine-code engine cannot load, so Python solves: %r", error)
        return repr(error)
    return Engine(compiler, kernel)


def start_loading() -> Future[Engine | str]:
    """Loading takes a fifth of a second, most of which need not hold up the caller's thread."""
    global _loading
    with _lock:
        _loading = _loading or _in_background(_load)
        return _loading


def _engine_or_reason() -> Engine | str:
    if is_turned_off:
        return tr("the environment variable {name} is set to python.", name=VARIABLE)
    return (_loading or start_loading()).result()


def loaded() -> Engine | None:
    found = _engine_or_reason()
    return found if isinstance(found, Engine) else None


def why_not_loaded() -> str | None:
    """None if the engine is in use."""
    found = _engine_or_reason()
    return found if isinstance(found, str) else None


def start_compiling(engine: Engine, listing: "Listing") -> Future["wasmtime.Module"]:
    """Each listing is compiled once, on a thread of its own, so that the wait for a large one can be cancelled."""
    with _lock:
        if listing not in _modules:
            import wasmtime

            binary = bytes(wasmtime.wat2wasm(listing.text))
            _modules[listing] = _in_background(lambda: wasmtime.Module(engine.compiler, binary))
        return _modules[listing]
