"""The editor: it solves as you type, and offers to mend a mistake."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from odegui.editing.gathering import gathered
from odegui.editing.leftovers import leftover, what_would_go
from odegui.editing.offer import Offer
from odegui.editing.quick_fixes import offers
from odegui.editing.scene_draft import SceneDraft, repeat
from odegui.editing.unit_offers import mixed_units_warning
from odegui.model.symbolic.expansion import FreeIndex
from odegui.model.symbolic.lacking import Lacking
from odegui.problem import Key, Problem, joined, tr
from odegui.ui.editor.advice import Advice
from odegui.ui.editor.entries import text_box
from odegui.ui.editor.equations_tab import EquationsTab
from odegui.ui.editor.events_form import EventsForm
from odegui.ui.editor.labels_form import LabelsForm
from odegui.ui.editor.scene_tab import SceneTab
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.state.tasks import Task
from odegui.ui.widgets.controls import Action, Card, across, down, tab_buttons, tool_button
from odegui.ui.widgets.theme import look

_PAUSE_MS = 300


def _where(key: Key) -> str:
    if key[:1] == ("events",) and key[1:]:
        return tr("In event {number}:", number=int(key[1]) + 1)
    parts = {"scenes": tr("In a scene:"), "graphs": tr("In a graph:"), "presets": tr("In a preset:")}
    return parts.get(str(key[0]), tr("In the model's other settings:")) if key else ""


class Editor(Card):
    changed = Signal()
    """Another tab is open, or something has been typed."""

    def __init__(self, model: OpenModel, save: Action, done: Action) -> None:
        super().__init__()
        self.model, self._is_pruning = model, False
        self._before_pruning: str | None = None
        self.title = text_box(tr("Title"), model.draft.title(model.language), tr("Title"))
        self.title.textEdited.connect(self._retitle)
        self.equations, self.events = EquationsTab(model), EventsForm(model)
        self.labels, self.scene = LabelsForm(model), SceneTab(model)
        self.box, self.advice, self._stack = self.equations.box, Advice(), QStackedWidget()
        pages = {
            tr("Equations"): self.equations,
            tr("Events"): self.events,
            tr("Scene"): self.scene,
            tr("Labels"): self.labels,
        }
        for page in pages.values():
            self._stack.addWidget(page)
        self.tabs = tab_buttons(self, pages, self._open_tab)
        self.save, self.done = tool_button(tr("Save"), save), tool_button(tr("Done"), done)
        top = across(self.title, self.save, self.done, grow=self.title)
        self._column = down(top, across(*self.tabs, None), self._stack, margin=0.6, grow=self._stack)
        self.setLayout(self._column)
        self.setFixedWidth(look.px(27))
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._read)
        self._gathering: Task[Offer | None] = Task(model.worker, self)
        self._gathering.changed.connect(self._show_gathered)
        self._listing: Task[str] = Task(model.worker, self)
        self._listing.changed.connect(self._show_what_would_go)
        self.equations.edited.connect(self._edited)
        for form in (self.events, self.scene, self.labels):
            form.edited.connect(self._form_edited)
        model.checked.connect(self._show_problem)
        model.text_restored.connect(self._show_text)
        key = model.problem.place.key if model.problem else ()
        self.tabs[1 if key[:1] == ("events",) else 2 if key[:1] == ("scenes",) else 0].click()

    @property
    def scene_editing(self) -> SceneEditing | None:
        """While the scene's tab is open, the stage works on this."""
        return self.scene.form.editing if self.scene.form and self._stack.currentWidget() is self.scene else None

    @property
    def is_blank(self) -> bool:
        return self.model.document is None and not self.box.toPlainText().strip()

    def finish_typing(self) -> None:
        """Read what was typed last, without waiting for the pause."""
        if self.pause.isActive():
            self._read()

    def put_away(self) -> None:
        self.model.checked.disconnect(self._show_problem)
        if self.model.document:
            self.model.document.set_outdated(False)
        self.model.text_restored.disconnect(self._show_text)
        self.finish_typing()

    def _open_tab(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        if index:
            self._column.addWidget(self.advice)
        else:
            self.equations.column.insertWidget(1, self.advice)
        self._show_problem()
        self.changed.emit()

    def _show_text(self) -> None:
        """Show the draft afresh, after Undo or Redo."""
        self.title.setText(self.model.draft.title(self.model.language))
        self._before_pruning = None
        self.equations.show_text()
        self._show_lists()

    def _show_lists(self) -> None:
        for form in (self.events, self.scene, self.labels):
            form.show_list()

    def _retitle(self, text: str) -> None:
        self.model.draft.reword(("title",), text, self.model.language)
        self._form_edited()

    def _form_edited(self) -> None:
        self._before_pruning = None
        self._edited()

    def _edited(self) -> None:
        self._is_pruning = False
        self._gathering.cancel()
        self._listing.cancel()
        self.advice.suspend()
        self.pause.start()
        self.model.changed.emit()
        self.changed.emit()

    def _read(self) -> None:
        self.pause.stop()
        self.model.reread()
        self.equations.typeset()

    def _show_problem(self) -> None:
        if self.model.document:
            self.model.document.set_outdated(self.model.problem is not None)
        if self.pause.isActive():
            return
        problem = None if self.is_blank else self.model.problem
        key, span = problem.place.key if problem else (), self.equations.underline(problem)
        is_on_equations = self._stack.currentWidget() is self.equations
        self.events.mark(key)
        self.scene.mark(key if self._stack.currentWidget() is self.scene else ())
        is_leftover = bool(problem and span is None) and is_on_equations
        is_leftover = is_leftover and (key[0] == "current" or self.model.draft.get(*leftover(key)) is not None)
        if is_leftover and self._is_pruning:
            self._prune(key)
            return
        self._is_pruning = False
        self._advise(problem, is_in_box=span is not None, is_leftover=is_leftover)

    def _advise(self, problem: Problem | None, is_in_box: bool, is_leftover: bool) -> None:
        model, box, key = self.model, self.box.toPlainText(), problem.place.key if problem else ()
        is_on_equations = self._stack.currentWidget() is self.equations
        mends = offers(self.equations.board, problem) if problem or is_on_equations else []
        renaming = model.document and model.old_names.offer(model.document, model.draft, box, problem is not None)
        only_awaits_renaming = renaming and renaming.is_whole and not is_in_box
        actions = {each.label: partial(self._accept, each) for each in mends if not only_awaits_renaming}
        if renaming:
            rename = {renaming.label: partial(model.rename, renaming, box)}
            actions = rename | actions if renaming.is_whole else actions | rename
        if isinstance(problem, FreeIndex):
            actions[tr("Repeat it for {loops}", loops=problem.loops)] = partial(self._repeat, key, problem.loops)
        has_offers = bool(actions)
        if is_leftover:
            actions[tr("Remove what no longer fits")] = partial(self._prune, key)
        if self._before_pruning:
            actions[tr("Put back what was removed")] = partial(self._put_back, self._before_pruning)
        self._gathering.clear()
        self._listing.clear()
        if is_leftover:
            self._listing.start(partial(what_would_go, model.draft.text, model.draft.table, model.language))
        hints = {renaming.label: tr("Titles, labels and captions keep their words.")} if renaming else {}
        if only_awaits_renaming:
            self.advice.give(tr("Other parts of the model still use the old name."), False, actions, hints)
            return
        if mends and mends[0].says_it_all:
            self.box.underline(None)
            self.advice.give(mends[0].why, False, actions, hints)
        else:
            fact = problem.fact if has_offers and isinstance(problem, Lacking | FreeIndex) else None
            cause = joined("" if is_in_box else _where(key), fact or problem.message) if problem else ""
            warning = cause or self._unit_warning()
            self.advice.give(joined(mends[0].why if mends else "", warning), bool(warning), actions, hints)
        if problem and any(each.is_likely for each in mends) and not (renaming and renaming.is_whole):
            self._gathering.start(partial(gathered, model.draft.text, box))

    def _unit_warning(self) -> str:
        quantities = self.model.document.model.quantities if self.model.document else {}
        return mixed_units_warning(each.unit for each in quantities.values())

    def _show_gathered(self) -> None:
        if (offer := self._gathering.result) and not self._gathering.busy:
            self.advice.lead_with(offer.label, offer.why, partial(self._accept, offer))

    def _show_what_would_go(self) -> None:
        if (sentence := self._listing.result) and not self._listing.busy:
            self.advice.add_note(sentence)

    def _accept(self, offer: Offer) -> None:
        self.box.replace_all(offer.text)
        self.equations.write()
        offer.write_to(self.model.draft)
        self._read()

    def _repeat(self, key: Key, loops: str) -> None:
        """`key` lies in an event or a scene. All that is at the same point of a scene repeats with it."""
        draft, document = self.model.draft, self.model.document
        if key[0] == "scenes" and document:
            scene = SceneDraft(draft, document.model, int(key[1]))
            repeat(scene, [key[2:5], *scene.keys_at(draft.get(*key))], loops)
        else:
            repeat(draft, [key[:5]], loops)
        self._show_lists()
        self._read()

    def _prune(self, key: Key) -> None:
        """Remove one part after another, until the model can be read or a problem needs the teacher."""
        self._before_pruning = self._before_pruning or self.model.draft.text
        self.model.draft.set(leftover(key), None)
        self._show_lists()
        self.advice.suspend()
        self._is_pruning = True
        self.model.reread()

    def _put_back(self, text: str) -> None:
        self.model.draft.restore(text)
        self._before_pruning = None
        self._show_lists()
        self.equations.write()
