"""One open model: its set-up, the results that follow from it, its pins, and which view is open."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from odegui.lab import results
from odegui.lab.analyses import sweep
from odegui.lab.analyses.sweep import Swept
from odegui.lab.history import History
from odegui.lab.loading import first_graphs
from odegui.lab.pins import Pin, free_slot, is_pinned
from odegui.lab.results import Assessed, Compared, Solved
from odegui.lab.setup import Setup
from odegui.model.format.schema import PresetTable
from odegui.model.runtime.track import Run
from odegui.problem import Problem, joined, tr
from odegui.ui.state.tasks import Task
from odegui.ui.state.worker import Worker


@dataclass(frozen=True)
class Complaint:
    message: str
    field: str | None
    """The control to show it beside."""


class Document(QObject):
    setup_changed = Signal()
    """Also when the complaint or the preset changes."""
    view_changed = Signal()
    scene_changed = Signal()
    presets_changed = Signal()
    pins_changed = Signal()
    dragging_changed = Signal()
    missed_changed = Signal()
    way_point_changed = Signal()

    def __init__(self, setup: Setup, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.model = model = setup.model
        self.worker = worker
        self.standard, self.setup = Setup.standard(model), setup
        self.presets = model.file.presets
        self.preset: PresetTable | None = None
        self.step = -1
        """The place of the preset that was last used."""
        self.history: History[tuple[Setup, PresetTable | None]] = History((self.setup, None))
        self.view: str = model.file.view
        self.scene = self.graph = 0
        self.graphs = first_graphs(model)
        self.overlay_methods: list[str] = []
        self.pins: list[Pin] = []
        self.way_point = 0
        """The one that is chosen in the Path view."""
        self.cancelled = False
        self.missed: frozenset[int] = frozenset()
        """The events that are shown as missed by the usual method."""
        self.dragging = False
        """Whether a handle or a slider is held. All its changes are one step of the history."""
        self.live: Task[Solved] = Task(worker, self, urgent=True)
        self.linear: Task[Compared] = Task(worker, self, urgent=True)
        self.accuracy: Task[Assessed] = Task(worker, self)
        self.sweep: Task[Swept] = Task(worker, self)
        self._view_tasks: dict[str, Task[Any]] = {"linear": self.linear, "accuracy": self.accuracy, "sweep": self.sweep}
        self.tasks = [self.live, *self._view_tasks.values()]
        self._refusal: Complaint | None = None
        self._last_edited: str | None = None
        self._blamed: str | None = None
        self._before_unpinning: list[Pin] | None = None
        self._exact: Solved | None = None
        self._shown = False
        self.live.changed.connect(self._solved)
        self.linear.changed.connect(self.setup_changed)
        self.sweep.changed.connect(self._sweep_on)

    @property
    def run(self) -> Run | None:
        """The last good run."""
        return self.live.result.run if self.live.result else None

    @property
    def t_last(self) -> float:
        """Until when anything moves: a ghost or a sweep may outlast the live run, and linear models may end sooner."""
        if self.linear.result:
            return float(self.linear.result.comparison.snapshots.t[-1])
        runs = [self.run, *(pin.solved.run for pin in self.pins)]
        tracks_end = max((run.t_end for run in runs if run), default=self.model.t_start)
        return max(tracks_end, self.sweep.result.t_last) if self.sweep.result else tracks_end

    @property
    def is_refusing(self) -> bool:
        """Whether the last thing typed was turned down, and so is not in the set-up."""
        return self._refusal is not None

    @property
    def complaint(self) -> Complaint | None:
        """Why what is on screen is not what was asked for."""
        if self._refusal:
            return self._refusal
        if problem := self.live.problem:
            if self.view == "path" and problem.place.field == "path":
                return Complaint(problem.message, "path")
            return Complaint(problem.message, self._blamed or problem.place.field)
        if problem := self.linear.problem:
            return Complaint(problem.message, problem.place.field)
        return None

    def edit(self, field: str, change: Callable[[Setup], Setup], quietly: bool = False) -> None:
        """`quietly` lets the form wait for the run, so that the two are painted in one go."""
        try:
            setup = change(self.setup)
        except Problem as problem:
            self._refusal = Complaint(problem.message, field)
            self.setup_changed.emit()
        else:
            same = replace(setup, sweep=self.setup.sweep) == self.setup
            self._adopt(setup, self.preset if same else None, field, quietly)

    def use_preset(self, preset: PresetTable | None) -> None:
        """None resets everything."""
        self.step = next((index for index, each in enumerate(self.presets) if each is preset), -1)
        self._adopt(self.standard.with_table(preset) if preset else self.standard, preset)
        if preset and preset.scene:
            self.show_scene(preset.scene - 1)
        if preset and (preset.view or preset.graph):
            self.open_view(preset.view or "graphs", (preset.graph or 1) - 1)

    def show_scene(self, number: int) -> None:
        if (number := min(number, len(self.model.scenes) - 1)) != self.scene:
            self.scene = number
            self.scene_changed.emit()
            self.setup_changed.emit()

    def next_scene(self) -> None:
        self.show_scene((self.scene + 1) % len(self.model.scenes))

    def set_dragging(self, dragging: bool) -> None:
        if dragging != self.dragging:
            self.dragging = dragging
            self.history.record((self.setup, self.preset))
            if not dragging:
                self.solve()  # the exact run takes the place of the preview
            self.dragging_changed.emit()
            self.setup_changed.emit()

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.is_refusing or self._before_unpinning is not None

    def undo(self) -> None:
        """A value that was turned down, or the removal of pins, is the first thing to go."""
        if self._before_unpinning is not None:
            self.pins, self._before_unpinning = self._before_unpinning, None
            self.pins_changed.emit()
        elif not self.dragging:
            self._adopt(*(self.history.present if self._refusal else self.history.undo()))

    def redo(self) -> None:
        if not self.dragging:
            self._adopt(*self.history.redo())

    def _adopt(self, setup: Setup, preset: PresetTable | None, field: str | None = None, quietly: bool = False) -> None:
        self.setup, self.preset = setup, preset
        if not self.dragging:
            self.history.record((setup, preset))
        self._refusal, self._last_edited, self._before_unpinning = None, field, None
        self.solve()
        if not quietly:
            self.setup_changed.emit()

    @property
    def can_pin(self) -> bool:
        solved = self.live.result
        return (
            solved is not None
            and not solved.is_preview
            and free_slot(self.pins) is not None
            and not is_pinned(solved, self.pins)
        )

    def pin(self) -> None:
        if self.can_pin and self.live.result and (slot := free_slot(self.pins)) is not None:
            self.pins, self._before_unpinning = [*self.pins, Pin(self.live.result, slot)], None
            self.pins_changed.emit()

    def unpin(self, *pins: Pin) -> None:
        self._before_unpinning = self.pins
        self.pins = [pin for pin in self.pins if pin not in pins]
        self.pins_changed.emit()

    def open_view(self, view: str, graph: int | None = None) -> None:
        """`graph` is the one that a presentation shows."""
        graph = self.graph if graph is None else max(min(graph, len(self.graphs) - 1), 0)
        if (view, graph) != (self.view, self.graph):
            self.graph = graph
            self.view, self._refusal = view, None  # its field may go out of sight
            self.show_missed(frozenset())
            self.solve_for_view()
            self.view_changed.emit()
            self.setup_changed.emit()

    def show_missed(self, numbers: frozenset[int]) -> None:
        if numbers != self.missed:
            self.missed = numbers
            self.missed_changed.emit()

    def choose_way_point(self, index: int) -> None:
        self.way_point = index
        self.way_point_changed.emit()

    def overlay(self, method: str, shown: bool) -> None:
        self.overlay_methods = [each for each in self.overlay_methods if each != method] + [method] * shown
        self.solve_for_view()

    def set_shown(self, shown: bool) -> None:
        """A document that is out of sight solves nothing."""
        was_shown, self._shown = self._shown, shown
        if shown and not was_shown:
            self.solve()
        elif not shown:
            for task in self.tasks:
                task.cancel()

    def cancel(self) -> None:
        """Stop solving, and go back to the set-up of the run that is on screen. A sweep keeps what it has."""
        cancelled = self.live.busy or not self.sweep.busy
        if self.live.busy and (exact := self._exact):
            if not self.history.go_back_to(lambda state: state[0] == exact.setup):
                self.history.record((exact.setup, None))
            self.setup, self.preset = self.history.present
            self.live.clear(exact)
        for task in (self.linear, self.accuracy):
            if task.busy:
                task.clear()
        self.sweep.cancel()
        self.live.cancel()
        self.cancelled = cancelled
        self.setup_changed.emit()

    def solve(self) -> None:
        self.cancelled = False
        if not self._shown:
            return
        for task in self._view_tasks.values():
            if not (self.dragging and task is self.linear):  # the linear models have to follow the hand
                task.cancel()
        self.live.start(partial(results.solve, self.setup, self.live.result, preview=self.dragging))

    def _solved(self) -> None:
        if self.live.result and not self.live.result.is_preview:
            self._exact = self.live.result
        self._blamed = (self._blamed or self._last_edited) if self.live.problem else None
        self.solve_for_view()
        self.setup_changed.emit()

    def solve_for_view(self) -> None:
        """The extra solving behind a view happens only while that view is open."""
        solved = self.live.result
        self.cancelled = False
        for view, task in self._view_tasks.items():
            if self.view != view and (task.busy or task.result or task.problem):
                task.clear()
        if solved is None or not self._shown:
            return
        if self.view == "linear":
            self.linear.start(partial(results.compare, solved, preview=self.dragging))
        elif self.view == "accuracy" and not solved.is_preview:
            self.accuracy.start(partial(results.assess, solved, tuple(self.overlay_methods), self.accuracy.result))
        elif self.view == "sweep":
            setup, swept = sweep.sweep_setup(solved.setup), self.sweep.result
            if swept and swept.setup == setup:
                self._continue(swept)
            elif self.dragging:  # the old fan stays, rather than flicker
                self._continue(Swept(setup))
            else:
                self.sweep.clear(Swept(setup))

    def _sweep_on(self) -> None:
        if self.sweep.result and not self.sweep.busy and not self.sweep.problem:
            self._continue(self.sweep.result)

    def _continue(self, swept: Swept) -> None:
        if not swept.is_complete:
            self.sweep.start(partial(sweep.go_on, swept))

    def status(self) -> str:
        """A sentence on the run that is on screen."""
        if self.cancelled:
            return tr("Cancelled. The last finished run is still shown.") if self.run else tr("Cancelled.")
        if complaint := self.complaint:
            return joined(complaint.message, tr("The last good run is still shown.") if self.run else "")
        return " ".join([self.run.message, *self.run.warnings]) if self.run else ""
