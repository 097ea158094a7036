"""Lay runs out for the kernel as odegui always does, and keep an image of that memory for the page to start from."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from wasmtime import wat2wasm

from odegui.model.runtime.track import Track
from odegui.model.symbolic.expr import ZERO, Expr, Variable
from odegui.model.symbolic.overflow import without_overflow
from odegui.model.symbolic.signals import Signal
from odegui.model.symbolic.slots import Slot
from odegui.model.symbolic.wasm_text import write_module
from odegui.page.columns import Columns
from odegui.page.live_run import KEPT, NEARLY_ALL, LiveRun, slots_for
from odegui.page.shelf import Json, Shelf
from odegui.progress import Pause
from odegui.solve.batch import Lane, inputs_in_order, lay_out
from odegui.solve.header import C
from odegui.solve.native.machine import Machine
from odegui.solve.system import Listing

_LONGEST_GAP = 32
"""A longer stretch of zeros, in numbers, is left out of the image."""


class Memory:
    """It starts from a machine of its own, in which all is zero that has not been written."""

    def __init__(self, machine: Machine, shelf: Shelf, pause: Pause) -> None:
        self._machine, self._shelf, self._pause = machine, shelf, pause
        self._first = machine.top
        self._tables: dict[int, bytes] = {}
        """Those of signals, by their addresses. They are large, and many steps have the same."""

    def _code(self, listing: Listing) -> str:
        return self._shelf.put_bytes(bytes(wat2wasm(listing.text)))

    def _formulas(
        self, formulas: Sequence[Sequence[Expr]], slots: Mapping[Variable, Slot], constants: Sequence[float]
    ) -> Json:
        """A module whose functions the page calls, with room for their arguments and their results."""
        listing, machine = write_module(map(without_overflow, formulas), slots, self._pause), self._machine
        given = 1 + max(slot.position for slot in slots.values() if slot.array == "x")
        return {
            "code": self._code(listing),
            "lengths": [len(roots) for roots in formulas],
            "constants": machine.place(np.pad(np.array(constants, dtype=float), (0, listing.room - len(constants)))),
            "x": machine.reserve(8 * given),
            "results": machine.reserve(8 * max(map(len, formulas))),
        }

    def _note_tables(self, constants: Sequence[Any], addresses: Sequence[float]) -> None:
        own = zip(constants, addresses, strict=True)
        self._tables |= {int(address): each.packed for each, address in own if isinstance(each, Signal)}

    def for_recording(self, track: Track, columns: Columns) -> Json | None:
        """What a track needs for curves and regions, which no table can hold."""
        if not columns.formulas:
            return None
        compiled, own = track.bound.compiled, track.bound.program.constants
        constants = [self._machine.place(each.packed) if isinstance(each, Signal) else each for each in own]
        self._note_tables(own, constants)
        formulas = [compiled.resolve(roots) for roots in ([], *columns.formulas)]
        return self._formulas(formulas, slots_for(compiled.states, compiled.constants), constants)

    def for_solving(self, live: LiveRun, columns: Columns) -> Json:
        variants, machine, system = live.variants({}), self._machine, live.run.system
        assert variants is not None
        batch, [lane] = lay_out(machine, variants, KEPT, self._pause)
        constants, begin = lane.job.module.constants, live.beginning
        self._note_tables(live.constants, constants)
        inputs = inputs_in_order(begin.constants, begin.start, begin.periods, begin.stops, lane.scans.groups, ZERO)
        drawn = [live.run.bound.compiled.resolve(roots) for roots in (columns.expressions, *columns.formulas)]
        listing = system.program.listing(KEPT.formulas(system), self._pause)
        return {
            "code": self._code(listing),
            "pointers": dict(zip(listing.exports, machine.functions(listing, self._pause), strict=True)),
            "beginning": self._formulas([[begin.fault, *begin.values, *inputs]], live.slots, constants),
            "drawing": self._formulas(drawn, live.slots, constants),
            "constantCount": len(constants),
            "size": lane.job.size,
            "tStart": live.run.t_start,
            "wholeFrom": live.run.t_start + NEARLY_ALL * (live.run.task.t_end - live.run.t_start),
            **_addresses(batch, machine.place(batch), lane),
        }

    def _stretches(self, words: np.ndarray) -> Iterator[tuple[int, bytes]]:
        used = np.flatnonzero(words)
        if len(used):
            for group in np.split(used, 1 + np.flatnonzero(np.diff(used) > _LONGEST_GAP)):
                yield self._first + 8 * int(group[0]), words[group[0] : group[-1] + 1].tobytes()

    def image(self) -> Json:
        words = self._machine.numbers(self._first, (self._machine.top - self._first) // 8).view(np.uint64).copy()
        for address, table in self._tables.items():
            words[(address - self._first) // 8 :][: len(table) // 8] = 0
        parts = [*self._stretches(words), *self._tables.items()]
        return {"top": self._machine.top, "parts": [(at, self._shelf.put_bytes(data)) for at, data in parts]}


def _addresses(batch: Any, address: int, lane: Lane) -> Json:
    """Where the page finds the fields of the kernel's structs, so that it need not know their layout."""
    job = lane.job

    def rows(name: str, width: int) -> Json:
        count = job.address + getattr(C.Job, name).offset + C.Rows.count.offset
        return {"count": count, "numbers": getattr(job.fields, name).numbers, "width": width}

    return {
        "batch": address,
        "begun": address + C.Batch.begun.offset,
        "done": address + C.Batch.done.offset,
        "workLeft": address + C.Batch.work_left.offset,
        "workInACall": job.work_in_a_call,
        "inputs": batch.inputs,
        "status": batch.results + C.Result.status.offset,
        "reached": batch.results + C.Result.t.offset,
        "state": batch.results + len(bytes(C.Result())),
        "steps": rows("steps", job.step_width),
        "firings": rows("firings", job.firing_width),
        "rowHead": C.ROW_HEAD,
        "finished": C.FINISHED,
        "stopped": C.STOPPED,
    }
