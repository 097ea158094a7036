"""Everything that is chosen about one open model, with its undo history. It outlives edits of the model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from odegui.model.format.schema import PresetTable, SetupTable, ViewName
from odegui.model.model import Model
from odegui.model.runtime.track import Run
from odegui.problem import Problem, joined, tr
from odegui.setup.setup import Setup
from odegui.setup.solving import Solved, in_new_version
from odegui.tools.options import ToolOptions
from odegui.ui.state.document_state import DocumentState
from odegui.ui.state.fitting import Fitting
from odegui.ui.state.pace import Pace
from odegui.ui.state.requests import Requests
from odegui.ui.state.results import AnyAnalysis, Results
from odegui.ui.state.worker import Worker
from odegui.viewing.history import History
from odegui.viewing.overlay import Overlay
from odegui.viewing.pins import Pin, styled_pins
from odegui.viewing.shown import Shown
from odegui.viewing.sight import Sight, sight_at
from odegui.viewing.view_state import ViewState

Own = TypeVar("Own", bound=ToolOptions)


@dataclass(frozen=True)
class Complaint:
    message: str
    field: str | None
    """The key of the field to show it beside."""


class Document(QObject):
    """Every change goes through `show`, which starts the solving and signals what is different."""

    model_changed = Signal()
    changed = Signal()
    """Anything at all: the set-up, the view, the results or the complaint. The other signals tell of less."""
    readable = Signal()
    """Like `changed`, but in a drag only as often as words and numbers can be read. The pictures go first."""
    view_changed = Signal()
    """Anything in the view state but its plots."""
    plots_changed = Signal()
    presets_changed = Signal()
    results_changed = Signal()
    """`shown`, or the answer of an analysis."""
    dragging_changed = Signal()
    history_changed = Signal()
    leaving_step = Signal()
    step_begun = Signal()
    change_made = Signal(float)
    """By a hand, for which time waits. This is the time that shows it."""
    text_restored = Signal()
    """Undo or redo has gone to another version of the model's file."""

    def __init__(
        self, text: str, setup: Setup, view: ViewState, worker: Worker, parent: QObject, pins: Sequence[SetupTable] = ()
    ) -> None:
        super().__init__(parent)
        self.now = DocumentState.opened(text, setup, view, pins)
        self._worker = worker
        self.requests = Requests(self)
        self.history = History(self.now)
        self.results = Results(worker, self)
        self.fitting = Fitting(worker, lambda fitted: self.edit("", lambda _: fitted), self)
        self.shown: Shown | None = None
        """None until the model has been solved."""
        self.preset = self.now.preset_in_use()
        """The preset that was last used, as long as the set-up is still that."""
        self.dragging = False
        """Whether a handle or a slider is held. All its changes are one step of the history."""
        self.has_had_a_handle_dragged = False
        self.is_outdated = False
        """Whether the editor beside it holds a text that cannot be read, so that this is an earlier version."""
        self._is_active = False
        self._is_changing_model = False
        """Nothing is published until every widget has heard of the new model."""
        self._cursor = setup.model.t_start
        self.present = setup.model.t_start
        """The time of playback."""
        self._refusal: Complaint | None = None
        self._last_edited: str | None = None
        self._blamed: str | None = None
        self.results.pinned.failed.connect(self._drop_pin)
        self.results.delivered.connect(self._delivered)
        self._pace = Pace(self)
        self._pace.due.connect(self.readable)

    @property
    def model(self) -> Model:
        return self.now.setup.model

    @property
    def setup(self) -> Setup:
        return self.now.setup

    @property
    def view(self) -> ViewState:
        return self.now.view

    @property
    def scene(self) -> int:
        return self.view.scene_in(self.model)

    @property
    def run(self) -> Run | None:
        """The last good run."""
        return self.shown.run if self.shown else None

    @property
    def is_refusing(self) -> bool:
        """Whether the last thing typed was turned down, and so is not in the set-up."""
        return self._refusal is not None

    @property
    def complaint(self) -> Complaint | None:
        """Why what is on screen is not what was asked for."""
        if self._refusal:
            return self._refusal
        if problem := self.results.live.problem:
            is_in_path = problem.place.field == "path" and self.results.overlay.edits_path
            return Complaint(problem.message, "path" if is_in_path else self._blamed or problem.place.field)
        if problem := self.results.analysis_problem:
            return Complaint(problem.message, problem.place.field)
        return None

    def status(self) -> str:
        """A sentence on the run that is on screen."""
        if self.results.is_halted:
            return tr("Cancelled. What was finished is still shown.") if self.run else tr("Cancelled.")
        if complaint := self.complaint:
            return joined(complaint.message, tr("The last good run is still shown.") if self.run else "")
        if self.is_outdated:
            return tr("Your last change is not in use yet.")
        solved = self.results.live.result
        return solved.in_words() if solved else ""

    def set_outdated(self, is_outdated: bool) -> None:
        if is_outdated != self.is_outdated:
            self.is_outdated = is_outdated
            self._tell()

    def edit(self, field: str, change: Callable[[Setup], Setup], quietly: bool = False, topic: str = "") -> None:
        """Change the set-up. `quietly` lets the form wait for the run, so that the two are painted in one go."""
        try:
            setup = change(self.setup)
        except Problem as problem:
            self.refuse(problem, field)
        else:
            self._last_edited = field
            self.record(replace(self.now, setup=setup), topic, solves=True, quietly=quietly)

    @property
    def steered(self) -> tuple[str, ...]:
        return self.view.steered_in(self.model)

    def amend(self, setup: Setup) -> None:
        """Change the set-up without a step for Undo. A drag makes its own when it ends."""
        if not self.dragging:
            self.history.amend(replace(self.now, setup=setup))
        self.show(replace(self.now, setup=setup), solves=True, quietly=True)

    def follow_playback(self, t: float) -> None:
        """The graphs scroll, and a slider that acts from now on shows its present value."""
        was, self.present = self.present, t
        if self.shown and self.shown.sight != self._sight:
            self._publish()
        elif self.view.from_now_on and self.setup.as_at(was).values != self.setup.as_at(t).values:
            self._tell()

    @property
    def _sight(self) -> Sight | None:
        is_moving = (self.view.keeps_going or self.steered) and not self.results.overlay.main
        return sight_at(self.setup, self.present, bool(self.steered)) if is_moving else None

    def edit_view(self, field: str, change: Callable[[ViewState], ViewState]) -> None:
        try:
            view = change(self.view)
        except Problem as problem:
            self.refuse(problem, field)
        else:
            self._refusal = None
            self.look(view)

    def refuse(self, problem: Problem, field: str) -> None:
        self._refusal = Complaint(problem.message, field)
        self._tell()
        self.history_changed.emit()

    def use_preset(self, step: int, as_lesson: bool = False) -> None:
        """Step -1 is the standard set-up. `as_lesson` also resets the view and the scene if the preset names none."""
        self.leaving_step.emit()
        self._last_edited = None
        self.record(self.now.at_step(step, as_lesson), solves=True)
        self.step_begun.emit()

    def set_dragging(self, dragging: bool) -> None:
        if dragging != self.dragging:
            self.dragging = dragging
            self._worker.set_dragging(dragging)
            self.record(self.now, solves=not dragging)  # The exact run takes the place of any preview.
            self.dragging_changed.emit()

    def look(self, view: ViewState, topic: str = "", is_undoable: bool = True) -> None:
        """Change how the model is looked at. Changes in a row with one `topic` are one step for Undo."""
        if view.view != self.view.view:
            self._refusal = None  # Its field may go out of sight.
        if is_undoable:
            self.record(replace(self.now, view=view), topic)
        else:
            self.history.amend(replace(self.history.present, view=view))
            self.show(replace(self.now, view=view))

    def open_view(self, view: ViewName) -> None:
        self.look(self.view.with_view(view), "tab")

    def show_scene(self, number: int) -> None:
        self.look(replace(self.view, scene=number % len(self.model.scenes)), "scene")

    def show_sliders(self, keys: tuple[str, ...]) -> None:
        self.look(replace(self.view, sliders=keys))

    def toggle_from_now_on(self) -> None:
        self.look(replace(self.view, from_now_on=not self.view.from_now_on))

    def options(self, kind: type[Own]) -> Own:
        return kind.of(self.model, self.view)

    def choose(self, kind: type[ToolOptions], **changes: object) -> None:
        self.look(kind.choose(self.model, self.view, changes))

    def set_plot(self, key: str, topic: str = "", **changes: Any) -> None:
        self.look(self.view.with_plot(key, **changes), topic)

    def fill_window(self, key: str) -> None:
        """Let a graph or the stage fill the window. An empty key shows everything again."""
        self.look(replace(self.view, filled=key))

    def end_presentation(self) -> None:
        """What has filled the screen must not go on hiding the models and the form."""
        if self.view.filled:
            self.look(replace(self.view, filled=""), is_undoable=False)

    def analyse(self, analyses: Sequence[AnyAnalysis], overlay: Overlay) -> None:
        """The view that is open says what it needs."""
        self.results.use(analyses, overlay)
        self.go_on()

    def follow_cursor(self, t: float) -> None:
        """For a view whose analysis depends on the time of playback."""
        if t != self._cursor:
            self._cursor = t
            self._ask()

    def _drop_pin(self, failed: Pin) -> None:
        pins = tuple(pin for pin in self.now.pins if pin is not failed)
        self.history.amend(replace(self.history.present, pins=pins))
        self.show(replace(self.now, pins=pins))

    def set_text(self, text: str) -> None:
        """The model's file has been edited. `set_model` follows, if it can be read."""
        self.record(replace(self.now, text=text))

    def set_presets(self, text: str, presets: Sequence[PresetTable], step: int, topic: str = "") -> None:
        """Only the presets in the file have been edited, so nothing needs reading again."""
        self.record(self.now.with_edited_presets(text, presets, step), topic)

    def set_model(self, setup: Setup, solved: Solved | None, **renamed: Any) -> None:
        """Go on with a new version of the model, with its run if that is known, and any `renamed` view and pins."""
        presets = tuple(setup.model.file.presets)
        state = replace(self.now.with_presets(presets), **renamed)
        state = replace(state, setup=setup, step=min(self.now.step, len(presets) - 1))
        self.history.amend(state)
        self.show(state, solves=True, solved=solved)

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or self.is_refusing

    def undo(self) -> None:
        """A value that was turned down is the first thing to go."""
        if not self.dragging:
            self._restore(self.history.present if self._refusal else self.history.undo())

    def redo(self) -> None:
        if not self.dragging:
            self._restore(self.history.redo())

    def _restore(self, state: DocumentState) -> None:
        is_other_version = state.text != self.now.text or state.setup.model is not self.model
        self._last_edited = None
        exact, is_other_model = self.results.exact, state.setup.model is not self.model
        kept = in_new_version(exact, state.setup) if exact and is_other_model else None
        self.show(state, solves=state.setup != self.setup or self.is_refusing, solved=kept)
        if is_other_version:
            self.text_restored.emit()

    def cancel(self) -> None:
        """Stop solving, and go back to the set-up of the run that is on screen."""
        exact, now = self.results.exact, self.now
        if self.results.live.busy and exact:
            self.history.go_back_to(lambda past: (past.setup, past.text) == (exact.setup, now.text))
            now = replace(now, setup=exact.setup, step=self.history.present.step)
        self.results.halt()
        self.record(now)
        self._publish()

    def go_on(self) -> None:
        """Take up the analyses, also after they were cancelled."""
        if self._is_active and self.run:
            self.results.is_halted = False
        self._publish()

    def set_active(self, is_active: bool) -> None:
        """A document that is out of sight solves nothing."""
        was_active, self._is_active = self._is_active, is_active
        if not is_active:
            self.results.stop()
            self.fitting.task.cancel()
        elif not was_active:
            self.solve()

    def solve(self) -> None:
        if self._is_active:
            self.results.solve(self.setup, self.dragging)

    def record(self, state: DocumentState, topic: str = "", solves: bool = False, quietly: bool = False) -> None:
        if not self.dragging:
            self.history.record(state, topic)
        self.show(state, solves=solves, quietly=quietly)

    def show(
        self, new: DocumentState, *, solves: bool = False, quietly: bool = False, solved: Solved | None = None
    ) -> None:
        """Go on with that state, which joins the next step for Undo unless it has been recorded."""
        old, self.now = self.now, new
        is_new_model = new.setup.model is not old.setup.model
        is_new_view = replace(new.view, plots={}) != replace(old.view, plots={})
        if (new.setup, new.text) != (old.setup, old.text):
            self.fitting.task.cancel()
        if is_new_model:
            self._is_changing_model = True
            self.shown = None
            self.results.start_over(solved)
        if (new.setup, new.presets, new.step, new.view.tables) != (old.setup, old.presets, old.step, old.view.tables):
            self.preset = self.now.preset_in_use()
        if solves:
            self._refusal = None
            self.solve()
        if is_new_model:
            self.model_changed.emit()
            self._is_changing_model = False
        for signal, is_due in (
            (self.presets_changed, new.presets != old.presets),
            (self.view_changed, is_new_view),
            (self.plots_changed, new.view.plots != old.view.plots),
        ):
            if is_due:
                signal.emit()
        if is_new_model or is_new_view or new.pins != old.pins:
            self.go_on()
        elif new.view.plots != old.view.plots:  # A diagram is solved again for the range in sight.
            self._ask()
            self._tell()
        elif not quietly:
            self._tell()
        if not self.dragging:
            self.history_changed.emit()

    def _tell(self) -> None:
        self.changed.emit()
        self._pace.ask(may_wait=self.dragging)

    def _delivered(self) -> None:
        self._blamed = (self._blamed or self._last_edited) if self.results.live.problem else None
        self._publish()

    def _ask(self) -> None:
        if self._is_active:
            self.results.ask(self.view, self.now.pins, self._cursor, self.dragging)

    def _publish(self) -> None:
        """Ask the analyses what is due, and tell everyone what there is to show."""
        if self._is_changing_model:
            return
        self.results.pinned.keep_only(self.now.pins)
        self._ask()
        if self.dragging and self.results.is_waiting_for_followers:
            return  # One frame shows the run and the answers. Two would cost twice as much.
        if solved := self.results.live.result:
            pins = styled_pins(self.results.pinned.runs, solved)
            pushes = solved.setup.push.pushes if solved.setup.push else ()
            view, overlay = self.view, self.results.overlay
            data = solved.agreement if view.shows_measurements else None
            shown = Shown(
                solved.run,
                pins,
                overlay,
                view.hidden_events,
                view.layers,
                pushes,
                data,
                self._sight,
                bool(self.steered),
            )
            self.shown = self.shown if shown == self.shown else shown
        self.results_changed.emit()
        self._tell()
