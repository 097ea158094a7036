"""One running copy of the kernel, with its memory and the models' modules. Each thread has its own."""

import atexit
import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from odegui.progress import Pause
from odegui.solve.native import engine
from odegui.solve.native.engine import Engine
from odegui.solve.system import Array, Listing

if TYPE_CHECKING:
    import wasmtime

_ENTRIES = ("run", "advance", "evaluate")
_PAGE = 65536
_MOST_MODULES, _MOST_IDLE_BYTES = 32, 64_000_000
"""Wasmtime frees nothing while a machine lives, so one that has passed either limit is replaced."""


def _quick_call(store: "wasmtime.Store", function: "wasmtime.Func") -> Callable[[], Exception | None]:
    """Call a function without arguments through wasmtime's C interface, and return any fault.

    Its Python wrapper looks the function's type up anew each time, which takes as long as a small model's whole run.
    This reaches into that wrapper, so pyproject.toml allows only the tested major version.
    """
    from wasmtime import Trap, WasmtimeError, _ffi

    context, handle = store._context(), ctypes.byref(function._func)

    def call() -> Exception | None:
        trap = ctypes.POINTER(_ffi.wasm_trap_t)()
        if error := _ffi.wasmtime_func_call(context, handle, None, 0, None, 0, ctypes.byref(trap)):
            return WasmtimeError._from_ptr(error)
        return Trap._from_ptr(trap) if trap else None

    return call


class Machine:
    """Its memory is handed out like a stack: all that was placed within `borrowed` is free again afterwards."""

    def __init__(self, loaded: Engine) -> None:
        import wasmtime

        self._engine = loaded
        self._store = wasmtime.Store(loaded.compiler)
        exports = wasmtime.Instance(self._store, loaded.kernel, []).exports(self._store)
        self._exports: dict[str, Any] = dict(exports)
        self._memory = self._exports["memory"]
        self._exports["_initialize"](self._store)
        self._mailbox: int = self._exports["mailbox"](self._store)
        self._entries = {name: _quick_call(self._store, self._exports[name]) for name in _ENTRIES}
        self._functions: dict[Listing, list[int]] = {}
        self._is_broken = False
        self._find_memory()
        self.top = self._bottom = self._size
        """The first address that is free."""

    def _find_memory(self) -> None:
        """It may move when it grows."""
        base = ctypes.addressof(self._memory.data_ptr(self._store).contents)
        self._size: int = self._memory.data_len(self._store)
        self._bytes = memoryview((ctypes.c_char * self._size).from_address(base)).cast("B")
        self._numbers: Array = np.frombuffer(self._bytes)

    @property
    def is_worn_out(self) -> bool:
        is_full = len(self._functions) >= _MOST_MODULES or self._size > _MOST_IDLE_BYTES
        return self.top == self._bottom and (is_full or self._is_broken)

    def close(self) -> None:
        self._store.close()

    def reserve(self, byte_count: int) -> int:
        address, self.top = self.top, self.top + -(-byte_count // 16) * 16
        if self.top > self._size:
            self._memory.grow(self._store, (self.top - self._size) // _PAGE + 1)
            self._find_memory()
        return address

    def place(self, data: bytes) -> int:
        address = self.reserve(len(data))
        self._bytes[address : address + len(data)] = data
        return address

    def numbers(self, address: int, count: int) -> Array:
        """A view of the memory itself. It must not be kept past the next `reserve`."""
        return self._numbers[address // 8 : address // 8 + count]

    def write(self, address: int, struct: ctypes.Structure) -> None:
        self._bytes[address : address + ctypes.sizeof(struct)] = bytes(struct)

    def read(self, address: int, struct: ctypes.Structure) -> None:
        memoryview(struct).cast("B")[:] = self._bytes[address : address + ctypes.sizeof(struct)]

    def call(self, name: str, address: int) -> None:
        """Let the kernel work on the job at this address. Other threads run Python meanwhile."""
        self._bytes[self._mailbox : self._mailbox + 4] = address.to_bytes(4, "little")
        if fault := self._entries[name]():
            self._is_broken = True
            raise RuntimeError(f"The kernel has stopped at a fault of its own: {fault}")

    def functions(self, listing: Listing, pause: Pause) -> list[int]:
        """The pointers by which the kernel calls a module's `bind`, and then each of its formulas."""
        if listing not in self._functions:
            import wasmtime

            store, table = self._store, self._exports["__indirect_function_table"]
            imports = [self._exports[name] for name in ("memory", *listing.calls)]
            module = engine.await_result(engine.start_compiling(self._engine, listing), pause)
            exports = wasmtime.Instance(store, module, imports).exports(store)
            names = ["bind", *map(str, range(len(listing.costs)))]
            self._functions[listing] = [table.grow(store, 1, exports[name]) for name in names]
        return self._functions[listing]


_of_thread = threading.local()
atexit.register(lambda: vars(_of_thread).clear())  # See `_let_go` in engine.py.


@contextmanager
def borrowed() -> Iterator[Machine | None]:
    """This thread's machine, or None if there is no engine."""
    if (loaded := engine.loaded()) is None:
        yield None
        return
    machine: Machine | None = getattr(_of_thread, "machine", None)
    if machine is None:
        machine = _of_thread.machine = Machine(loaded)
    top = machine.top
    try:
        yield machine
    finally:
        machine.top = top
        if machine.is_worn_out:
            _of_thread.machine = None
            machine.close()
