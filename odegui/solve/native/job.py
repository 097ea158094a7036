"""Lay a system out in a machine's memory, and fetch what the kernel has made of it."""

import ctypes
from array import array
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from odegui.arrays import Array
from odegui.progress import Pause
from odegui.solve.header import C
from odegui.solve.native.formulas import with_costly_formulas_in_kernel
from odegui.solve.native.methods import described
from odegui.solve.native.module import Module
from odegui.solve.options import SolverOptions
from odegui.solve.system import Formula, Gauge, System

_ADDITIONS_IN_A_CALL = 20_000_000
"""The kernel returns after about so much work, which takes a hundredth of a second, so that it can be cancelled."""
_BRIEF = 20
"""Most stretches are over after so many times less."""
_WORK_FOR_A_STATE, _WORK_FOR_A_STAGE = 20, 100
"""Roughly, in additions: the kernel's own work around each evaluation of a formula."""
_STEP_ROWS, _FIRING_ROWS, _FOUND_ROWS = 2048, 1024, 400
"""The kernel returns when it has half filled the first two. The third holds the crossings that wait to be listed."""
_MOST_NUMBERS_OF_STEPS = 200_000
"""A large model gets fewer rows."""
_CROSSING_WIDTH = ctypes.sizeof(C.Crossing) // 8


def _watched(system: System) -> Iterator[tuple[Gauge, bool]]:
    """Each gauge that the kernel may watch, and whether it may ask for its speed too."""
    for switch in system.switches:
        yield switch.margin, not switch.whole and len(system.switches) <= C.MOST_SWITCHES
        if switch.time is None:  # The motion may slide along it.
            yield switch.argument.rate, False
    for event in system.events:
        clauses = [clause.gauge for clause in event.joined.clauses] if event.joined else [event.gauge]
        yield from ((gauge, True) for gauge in clauses if gauge)
    for support in system.supports:
        yield from ((gauge, False) for gauge in (support.reaction, support.condition) if gauge)


def formulas_of(system: System) -> list[Formula]:
    """All that the kernel may call in a run of this system."""
    formulas = [system.rates, system.rates_in_detail, system.projection, system.distances]
    formulas += [system.guarded_rates, system.live_rates] if system.switches else []
    formulas += [divisor.with_noise for divisor in system.divisors]
    for gauge, has_speed in _watched(system):
        formulas += [formula for each in (gauge, *gauge.corners) for formula in (each.with_noise, each.distances)]
        formulas.append(gauge.rate.with_noise if has_speed else None)
    formulas += [each for event in system.events for each in (event.only_if, event.reset)]
    return list(dict.fromkeys(filter(None, formulas)))


class KernelJob:
    """One serves all the stretches that a run spends in one system.

    `fields` is Python's copy of the kernel's struct Job.
    """

    def __init__(self, module: Module, system: System, options: SolverOptions, size: int, pause: Pause) -> None:
        """The module has the `formulas_of` the system."""
        self.module, self.system, self.size = module, system, size
        self.machine = machine = module.machine
        self._speeds = {gauge for gauge, has_speed in _watched(system) if has_speed}
        self._gauges: dict[Gauge, int] = {}
        for gauge, _ in _watched(system):
            self.gauge(gauge)
        method, pointer_to = described(options.method), self.module.pointer_to
        self.degree: int = method.degree
        self.step_width, self.firing_width = C.ROW_HEAD + (self.degree + 1) * size, C.ROW_HEAD + 2 * size
        self.crossing_width = _CROSSING_WIDTH + C.PLACE_COUNT * size
        self.work_in_a_call = 1 + _ADDITIONS_IN_A_CALL // (
            self.module.costliest + _WORK_FOR_A_STATE * size + _WORK_FOR_A_STAGE
        )
        read = {index for gauge in self._gauges for index in gauge.states_read}
        is_watched = bool(system.events or system.switches or system.supports)
        self.fields = C.Job(
            size=size,
            is_affine=system.is_affine,
            is_mild=system.is_mild,
            depends_on_time=system.depends_on_time,
            bind=self.module.bind,
            rates=pointer_to[system.rates],
            rates_in_detail=pointer_to[system.rates_in_detail],
            guarded_rates=pointer_to[system.guarded_rates] if system.switches else 0,
            live_rates=pointer_to[system.live_rates] if system.switches else 0,
            projection=pointer_to[system.projection],
            distances=pointer_to[system.distances],
            distance_count=system.distances.length if system.distances else 0,
            divisor_count=len(system.divisors),
            divisors=self._addresses([self._plain_gauge(each) for each in system.divisors]),
            mode_count=len(system.switches),
            breaks_left=len(system.breaks),
            breaks=machine.place(array("d", system.breaks)),
            method=machine.place(method),
            longest_step=options.longest_step,
            cell=system.cell,
            x=machine.reserve(8 * size),
            gap_x=machine.reserve(8 * size),
            until_x=machine.reserve(8 * size),
            step=self._room_for_a_step(is_implicit=method.scheme in (C.GIVEN, C.BACKWARD_EULER)),
            given=self._room_for(C.LARGEST_BATCH if method.scheme == C.GIVEN else 1, 1 + (self.degree + 2) * size),
            steps=self._room_for(min(_STEP_ROWS, 2 + _MOST_NUMBERS_OF_STEPS // self.step_width), self.step_width),
            firings=self._room_for(_FIRING_ROWS * is_watched, self.firing_width),
            switchings=self._room_for(_FIRING_ROWS * (len(system.switches) <= C.MOST_SWITCHES), len(system.switches)),
            found=self._room_for(_FOUND_ROWS * is_watched, self.crossing_width),
            watched_from=min(read, default=0),
            watched_until=max(read, default=-1) + 1,
            keeps_steps=True,
            keeps_firings=True,
        )
        if method.scheme in (C.SYMPLECTIC_EULER, C.VERLET):
            self.fields.is_position = machine.place(np.isin(range(size), system.positions).astype(float))
        is_stiff = method.scheme == C.GIVEN
        self.for_scipy = with_costly_formulas_in_kernel(machine, system, size, pause) if is_stiff else system
        self.address = machine.reserve(ctypes.sizeof(C.Job))

    def _addresses(self, addresses: Sequence[int]) -> int:
        return self.machine.place(array("I", addresses))

    def _plain_gauge(self, gauge: Gauge) -> int:
        return self.machine.place(C.Gauge(self.module.pointer_to[gauge.with_noise]))

    def gauge(self, gauge: Gauge) -> int:
        """The address of its struct Gauge."""
        if gauge not in self._gauges:
            pointer_to, corners = self.module.pointer_to, [self.gauge(corner) for corner in gauge.corners]
            struct = C.Gauge(
                value=pointer_to[gauge.with_noise],
                speed=pointer_to[gauge.rate.with_noise] if gauge in self._speeds else 0,
                distances=pointer_to[gauge.distances],
                distance_count=gauge.distances.length if gauge.distances else 0,
                is_affine=gauge.is_affine,
                corner_count=len(corners),
                corners=self._addresses(corners) if corners else 0,
            )
            self._gauges[gauge] = self.machine.place(struct)
        return self._gauges[gauge]

    def _room_for_a_step(self, is_implicit: bool) -> Any:
        width = self.size + -self.size % 4
        stages = self.machine.place(bytes(8 * width * (C.MOST_STAGES + self.degree + 3)))
        coefficients = stages + 8 * width * C.MOST_STAGES
        trial = coefficients + 8 * width * (self.degree + 1)
        matrix = self.machine.reserve(8 * self.size * (self.size + 1) * is_implicit)
        return C.Step(
            width, stages=stages, coefficients=coefficients, trial=trial, rates=trial + 8 * width, matrix=matrix
        )

    def _room_for(self, row_count: int, width: int) -> Any:
        return C.Rows(self.machine.reserve(8 * width * row_count), 0, row_count)

    def state_at(self, address: int) -> list[float]:
        state: list[float] = self.machine.numbers(address, self.size).tolist()
        return state

    def collect(self, rows: Any, width: int) -> Array:
        """Take the rows that the kernel has written, which makes room for more."""
        count, rows.count = rows.count, 0
        return self.machine.numbers(rows.numbers, count * width).reshape(count, width).copy()

    def give(self, rows: Array | None, is_hop: bool = False, touches_edge: bool = False) -> None:
        """Hand over steps that Python has taken, or None if it can take no more."""
        fields = self.fields
        fields.given.count, fields.next_given = 0 if rows is None else len(rows), 0
        fields.has_giver_stalled = rows is None
        fields.is_hop, fields.given_edge, fields.is_set_back = is_hop, touches_edge, False
        if rows is not None:
            self.machine.put(fields.given.numbers, rows.ravel())

    def run(self) -> int:
        """Let the kernel go on, and return its Status."""
        is_brief = self.fields.status != C.BUSY or self.fields.phase == C.BEGINNING
        self.fields.work_left = 1 + self.work_in_a_call // (_BRIEF if is_brief else 1)
        self.machine.write(self.address, self.fields)
        self.machine.call("run", self.address, is_brief)
        self.machine.read(self.address, self.fields)
        status: int = self.fields.status
        return status
