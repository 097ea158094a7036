"""A quantity's card: how it is named, measured and coloured, and where it is shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFormLayout, QWidget

from odegui.editing.quantity_entries import bar_of, is_conserved, relabel, restyle, set_conserved, switch_bar
from odegui.model.format.schema import MOST_BARS, MOST_SLIDERS
from odegui.model.quantities import Quantity, default_symbol, read_number
from odegui.problem import NOWHERE, Problem, tr
from odegui.setup.field_kinds import NumberField
from odegui.tools.fields import all_fields
from odegui.ui.editor.entries import colour_choice, example, text_box
from odegui.ui.state.document import Document
from odegui.ui.state.open_model import OpenModel
from odegui.ui.widgets.controls import Choice, across, boxed, check_box, down, label
from odegui.ui.widgets.dialogs import Dialog
from odegui.ui.widgets.theme import look
from odegui.viewing.view_state import ViewState


class QuantityCard(Dialog):
    """It is not modal, so that each change can be seen as it is made."""

    def __init__(self, parent: QWidget, model: OpenModel, document: Document) -> None:
        form, switches = QFormLayout(), down(gap=0.1)
        super().__init__(parent, tr("Quantity"), form, switches, size=(22, 10))
        self._model, self._document, self._form, self.name = model, document, form, ""
        self.choice = Choice(tr("Quantity"), {}, self.open_on)
        self.colour = colour_choice(lambda colour: self._restyle(colour=colour))
        self.fields = {
            "label": text_box(tr("Label"), placeholder=example(tr("Mass"))),
            "symbol": text_box(tr("Symbol")),
            "unit": text_box(tr("Unit")),
            "min": text_box(tr("From")),
            "max": text_box(tr("To")),
        }
        self.message = label(role="alert", wrap=True)
        span = boxed(across(self.fields["min"], label("–"), self.fields["max"]))
        span.setAccessibleName(tr("Range"))
        for widget in (self.choice, *list(self.fields.values())[:3], span, self.colour):
            form.addRow(label(widget.accessibleName(), "muted"), widget)
        for key, box in self.fields.items():
            box.editingFinished.connect(partial(self._enter, key))
        actions: dict[str, tuple[str, Callable[[bool], object]]] = {
            "degrees": (tr("An angle: show it in degrees"), self._show_in_degrees),
            "form": (tr("Slider in the form"), lambda is_on: self._restyle(hidden=not is_on or None)),
            "present": (tr("Slider in a presentation"), self._present),
            "curve": (tr("Curve in Graphs"), self._draw_curve),
            "bar": (tr("Bar on the stage, as an energy"), self._switch_bar),
            "conserved": (tr("Should stay constant: check it in Accuracy"), self._conserve),
        }
        self.switches = {key: check_box(text) for key, (text, _) in actions.items()}
        for key, switch in self.switches.items():
            switch.clicked.connect(partial(lambda key, *_: actions[key][1](self.switches[key].isChecked()), key))
            switches.addWidget(switch)
        switches.addWidget(self.message)
        switches.addStretch()
        self.order_tabs(self.choice, *self.fields.values(), self.colour, *self.switches.values())
        for signal in (document.model_changed, document.view_changed):
            signal.connect(self._show)
        model.checked.connect(self._show_problem)

    @property
    def _quantity(self) -> Quantity:
        return self._document.model.quantities[self.name]

    def open_on(self, name: str) -> None:
        self._enter_all()
        self.name = name
        for box in self.fields.values():  # A range that was turned down stays with its own quantity.
            box.setModified(False)
        self._show()
        if not self.isVisible():
            self._move_beside_pointer()
        self.show()
        self.activateWindow()
        self.fields["label"].setFocus()
        self.fields["label"].selectAll()

    def _move_beside_pointer(self) -> None:
        self.adjustSize()
        room, at = self.screen().availableGeometry(), QCursor.pos()
        left = at.x() - self.width() - look.px(4) if at.x() > room.center().x() else at.x() + look.px(4)
        top = min(max(at.y() - look.px(5), room.top()), room.bottom() - self.height() - look.px(3))
        self.move(QPoint(left, top))

    def done(self, result: int) -> None:
        self._enter_all()
        super().done(result)

    def _show(self) -> None:
        model, view, draft = self._document.model, self._document.view, self._model.draft
        self.name = name = self.name if self.name in model.quantities else next(iter(model.quantities))
        quantity, field = self._quantity, all_fields(model).get(name)
        self.choice.set_options({key: each.caption for key, each in model.quantities.items()})
        self.choice.show_value(name)
        self.colour.show_value(quantity.colour)
        usual = field.span if isinstance(field, NumberField) and field.quantity else None
        texts = {"label": quantity.label, "symbol": quantity.symbol, "unit": quantity.shown_unit}
        for end, (key, limit) in enumerate((("min", quantity.low), ("max", quantity.high))):
            texts[key] = "" if limit is None else quantity.stated(limit).rstrip("°")
            self.fields[key].setPlaceholderText(f"{usual[end]:.4g}" if usual else tr("auto"))
        for key, box in self.fields.items():
            if not box.isModified() and box.text() != texts[key]:
                box.setText(texts[key])
        self.fields["unit"].setEnabled(not quantity.degrees)
        is_output, has_bar = name not in model.parameters, bar_of(draft, name) is not None
        is_definition = is_output and name not in model.states
        states = {
            "degrees": (not quantity.whole, quantity.degrees),
            "form": (usual is not None, not quantity.hidden),
            "present": (usual is not None, name in view.sliders_in(model)),
            "curve": (is_output, any(name in names for names in view.graphs_in(model))),
            "bar": (is_definition and (has_bar or len(model.bars) < MOST_BARS), has_bar),
            "conserved": (is_definition, is_conserved(draft, name)),
        }
        for key, (applies, is_on) in states.items():
            self.switches[key].setVisible(applies)
            self.switches[key].setChecked(is_on)
        self._form.setRowVisible(self.fields["symbol"], "[" not in name)
        self._form.setRowVisible(self.colour, is_output)
        self.message.hide()

    def _show_problem(self) -> None:
        if problem := self._model.problem:
            self._complain(problem)

    def _complain(self, problem: Problem) -> None:
        self.message.setText(problem.message)
        self.message.show()

    def _enter_all(self) -> None:
        for key in self.fields:
            self._enter(key)

    def _enter(self, key: str) -> None:
        box = self.fields[key]
        if not box.isModified():
            return
        text = box.text().strip()
        if key in ("min", "max"):
            self._enter_range()
            return
        box.setModified(False)
        if key == "label":
            relabel(self._model.draft, self.name, text, self._model.language)
            self._model.reread()
        else:
            self._restyle(**{key: text if text and (key, text) != ("symbol", default_symbol(self.name)) else None})

    def _enter_range(self) -> None:
        """Both ends stay as typed until they make a range."""
        quantity, texts = self._quantity, {key: self.fields[key].text().strip() for key in ("min", "max")}
        try:
            ends = {key: read_number(quantity.typed(text), NOWHERE) for key, text in texts.items() if text}
            if len(ends) == 2 and not ends["min"] < ends["max"]:
                raise Problem(tr("A range must go from a smaller to a larger number."))
        except Problem as problem:
            self._complain(problem)
            return
        for key in texts:
            self.fields[key].setModified(False)
        written = {key: quantity.stated(end, 12) if quantity.degrees else end for key, end in ends.items()}
        self._restyle(min=written.get("min"), max=written.get("max"))

    def _restyle(self, **changes: object) -> None:
        restyle(self._model.draft, self.name, **changes)
        self._model.reread()

    def _reread_with(self, view: ViewState) -> None:
        """The change of the file and that of the view are one step for Undo."""
        self._model.reread()
        self._document.look(view, is_undoable=False)

    def _show_in_degrees(self, is_on: bool) -> None:
        restyle(self._model.draft, self.name, degrees=is_on)
        self._reread_with(self._document.view.without_plots_of(self.name))

    def _present(self, is_on: bool) -> None:
        """A choice of sliders that is on show is changed. Otherwise the model's own are, by marking each."""
        model, view = self._document.model, self._document.view
        before = view.sliders_in(model)
        others = tuple(name for name in before if name != self.name)
        chosen = ((*others, self.name) if is_on else others)[-MOST_SLIDERS:]
        if view.sliders is not None or "[" in self.name:  # The members of a family share their mark.
            self._document.look(replace(view, sliders=chosen))
            return
        for name in dict.fromkeys([*before, *chosen, *(x for x, each in model.quantities.items() if each.present)]):
            restyle(self._model.draft, name, present=name in chosen)
        self._model.reread()

    def _draw_curve(self, is_on: bool) -> None:
        self._document.look(self._document.view.with_curve(self._document.model, self.name, is_on))

    def _switch_bar(self, is_on: bool) -> None:
        view = self._document.view
        switch_bar(self._model.draft, self._quantity)
        self._reread_with(view.with_layer_switched("energy") if is_on and "energy" not in view.layers else view)

    def _conserve(self, is_on: bool) -> None:
        set_conserved(self._model.draft, self.name, is_on)
        self._model.reread()
