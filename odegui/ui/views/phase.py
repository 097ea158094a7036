"""One quantity against another, as a line or only at the events."""

from functools import partial

import numpy as np

from odegui.lab.shown import Shown
from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import TIME, number
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Chart, Grip, track_curve
from odegui.ui.drawing.run_charts import axis_name, event_marks, ghost_curves
from odegui.ui.state.player import Player
from odegui.ui.views.choices import quantity_names
from odegui.ui.views.view import View
from odegui.ui.widgets.controls import across, boxed, down, label


class PhaseView(View):
    name = "phase"

    @staticmethod
    def title() -> str:
        return tr("Phase")

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.across = self.picker("across", tr("Across"), quantity_names, lambda: self._usual_axes()[0])
        self.up = self.picker("up", tr("Up"), quantity_names, lambda: self._usual_axes()[1])
        self.events_only = self.switch(
            "events_only", tr("Points at events only"), lambda: self.document.model.file.phase_at_events
        )
        self.portrait = self.figure(name=tr("Phase plot"))
        choices = across(self.up, against := label(tr("against"), "muted"), self.across)
        for stretched in (0, 2):
            choices.setStretch(stretched, 1)
        self.portrait.set_controls(boxed(choices), not is_presented)
        self.hint = label(role="muted", wrap=True)
        self.setLayout(down(self.portrait, self.events_only, self.hint, grow=self.portrait))
        self.details = [self.across, self.up, against, self.events_only, self.hint]

    def _usual_axes(self) -> list[str]:
        model = self.document.model
        first = model.states[0]
        second = f"{first}'" if f"{first}'" in model.states else model.outputs[min(1, len(model.outputs) - 1)]
        return [plain_name(name) for name in model.file.phase or (first, second)]

    def refresh(self, shown: Shown) -> None:
        run, names = shown.run, (self.across.value, self.up.value)
        (x, y), model = names, run.model
        self.events_only.setVisible(bool(model.events))
        is_line = not (self.events_only.value and model.events)
        chart = Chart(
            f"phase {x},{y}",
            curves=[*ghost_curves(shown, x, y), track_curve(run, x, y, "blue")] if is_line else [],
            marks=event_marks(shown, *run.shown_points(names, run.event_times)),
            x=axis_name(model, [x]),
            y=axis_name(model, [y]),
            time_unit=model.file.time_unit,
            numbered=True,
            grip=_grip(run, x, y) if is_line else None,
            field=partial(_rates, run, names) if is_line and sorted(names) == sorted(model.states) else None,
            margin=0.12,
        )
        self.portrait.show_chart(chart)
        hints = [tr("Drag to set the start.")] if chart.grip else []
        if chart.field and any(TIME.key in rate.varying for rate in run.bound.compiled.live_rates):
            hints.append(tr("The arrows hold at the start time."))
        self.hint.setText(" ".join(hints))


def _grip(run: Run, x: str, y: str) -> Grip | None:
    states, named = tuple(dict.fromkeys(name for name in (x, y) if name in run.model.states)), run.bound.compiled.named
    across, up = (named(name) * number(run.model.quantities[name].factor) for name in (x, y))
    return Grip(Handle((across, up), states), run.shown_curve(x)[0], run.shown_curve(y)[0]) if states else None


def _rates(run: Run, names: tuple[str, str], x: Array, y: Array) -> Array:
    """The rates of the two states, in the order of the axes."""
    order = [names.index(state) for state in run.model.states]
    factors = run.model.factors(names)[:, None]
    return run.system.live_rates.over(np.full(len(x), run.t_start), ([x, y] / factors)[order], ())[order] * factors


VIEW = PhaseView
