"""One running copy of the kernel, with its memory and the models' modules. Each thread has its own."""

import atexit
import ctypes
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

from odegui.arrays import Array
from odegui.progress import Pause
from odegui.solve.native import engine
from odegui.solve.system import Listing

if TYPE_CHECKING:
    import wasmtime

_ENTRIES = ("run", "run_many", "begin_tolerance", "reach", "evaluate", "iterate", "answer", "draw")
_PAGE, _ALIGNMENT = 65536, 16
"""In bytes: the unit of WebAssembly's memory, and the width of its vectors."""
_MOST_MODULES, _MOST_IDLE_BYTES = 32, 64_000_000
"""Wasmtime frees nothing while a machine lives, so one that has passed either limit is replaced."""


def _quick_call(store: "wasmtime.Store", function: "wasmtime.Func") -> Callable[[bool], Exception | None]:
    """Call a function without arguments through wasmtime's C interface, and return any fault.

    Its Python wrapper looks the function's type up anew each time, which takes as long as a small model's whole run.
    This reaches into that wrapper, so pyproject.toml allows only the tested major version.
    """
    from wasmtime import Trap, WasmtimeError, _ffi

    context, handle = store._context(), ctypes.byref(function._func)

    sharing: Any = _ffi.dll.wasmtime_func_call
    holding = ctypes.cast(sharing, ctypes.PYFUNCTYPE(sharing.restype, *sharing.argtypes))

    def call(is_brief: bool) -> Exception | None:
        trap = ctypes.POINTER(_ffi.wasm_trap_t)()
        if error := (holding if is_brief else sharing)(context, handle, None, 0, None, 0, ctypes.byref(trap)):
            return WasmtimeError._from_ptr(error)
        return Trap._from_ptr(trap) if trap else None

    return call


class Machine:
    """Its memory is handed out like a stack: all that was placed within `scratch` is free again afterwards."""

    def __init__(self) -> None:
        loaded = engine.loaded()
        import wasmtime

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
        address, self.top = self.top, self.top + byte_count + -byte_count % _ALIGNMENT
        if self.top > self._size:
            self._memory.grow(self._store, (self.top - self._size) // _PAGE + 1)
            self._find_memory()
        return address

    @contextmanager
    def scratch(self) -> Iterator[None]:
        top = self.top
        try:
            yield
        finally:
            self.top = top

    def place(self, data: Any) -> int:
        """Bytes, a struct or an array."""
        raw = bytes(data) if not isinstance(data, np.ndarray) else data.tobytes()
        address = self.reserve(len(raw))
        self._bytes[address : address + len(raw)] = raw
        return address

    def put(self, address: int, numbers: Sequence[float] | Array) -> None:
        self._numbers[address // 8 : address // 8 + len(numbers)] = numbers

    def numbers(self, address: int, count: int) -> Array:
        """A view of the memory itself. It must not be kept past the next `reserve`."""
        return self._numbers[address // 8 : address // 8 + count]

    def write(self, address: int, struct: Any) -> None:
        self._bytes[address : address + ctypes.sizeof(struct)] = bytes(struct)

    def read(self, address: int, struct: Any) -> None:
        if size := ctypes.sizeof(struct):
            memoryview((ctypes.c_char * size).from_buffer(struct)).cast("B")[:] = self._bytes[address : address + size]

    def call(self, name: str, address: int, is_brief: bool = False) -> None:
        """Let the kernel work on what is at this address.

        Other threads run Python meanwhile, unless it `is_brief`: getting the interpreter back can take milliseconds.
        """
        self._bytes[self._mailbox : self._mailbox + 4] = address.to_bytes(4, "little")
        if fault := self._entries[name](is_brief):
            self._is_broken = True
            raise RuntimeError(f"The kernel has stopped at a fault of its own: {fault}")

    def functions(self, listing: Listing, pause: Pause) -> list[int]:
        """The pointers by which the kernel calls a module's `bind`, and then each of its formulas."""
        if listing not in self._functions:
            import wasmtime

            store, table = self._store, self._exports["__indirect_function_table"]
            imports = [self._exports[name] for name in ("memory", *listing.calls)]
            module = engine.await_result(engine.start_compiling(listing), pause)
            exports = wasmtime.Instance(store, module, imports).exports(store)
            self._functions[listing] = [table.grow(store, 1, exports[name]) for name in listing.exports]
        return self._functions[listing]


_of_thread = threading.local()
atexit.register(lambda: vars(_of_thread).clear())  # See `_let_go` in engine.py.


@contextmanager
def borrowed() -> Iterator[Machine]:
    """This thread's machine, as scratch."""
    machine: Machine | None = getattr(_of_thread, "machine", None)
    if machine is None:
        machine = _of_thread.machine = Machine()
    try:
        with machine.scratch():
            yield machine
    finally:
        if machine.is_worn_out:
            _of_thread.machine = None
            machine.close()
