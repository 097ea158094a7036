"""One quantity against another, as a line or only at the events."""

from functools import partial

import numpy as np

from odegui.model.language.tokens import plain_name
from odegui.model.model import Handle
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import TIME
from odegui.problem import tr
from odegui.solve.system import Array
from odegui.ui.drawing.chart import Chart, Curve, Grip
from odegui.ui.drawing.plot import Plot
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.tracks import pinned_tracks
from odegui.ui.views.view import View, axis_label, event_marks
from odegui.ui.widgets.controls import Choice, across, check_box, down, label


class PhaseView(View):
    def __init__(self, document: Document, player: Player) -> None:
        super().__init__(document, player)
        model = document.model
        first = model.states[0]
        usual = first, f"{first}'" if f"{first}'" in model.states else model.outputs[min(1, len(model.outputs) - 1)]
        self.names = [plain_name(name) for name in model.file.phase or usual]
        options = [(model.quantities[name].caption, name) for name in model.outputs]
        self.axes = [
            Choice(title, options, partial(self._choose, axis)) for axis, title in enumerate((tr("Across"), tr("Up")))
        ]
        self.events_only = check_box(tr("Points at events only"))
        self.events_only.setChecked(model.file.phase_at_events and bool(model.events))
        self.events_only.toggled.connect(self.invalidate)
        self.plot = Plot(player, tr("Phase plot"))
        choices = across(self.axes[1], against := label(tr("against"), "muted"), self.axes[0])
        for stretched in (0, 2):
            choices.setStretch(stretched, 1)
        self.hint = label(role="muted", wrap=True)
        self.setLayout(down(choices, self.events_only, self.plot, self.hint, grow=self.plot))
        self.details = [*self.axes, against, self.events_only, self.hint]
        document.pins_changed.connect(self.invalidate)
        self.events_only.setVisible(bool(model.events))

    def _choose(self, axis: int, name: object) -> None:
        self.names[axis] = str(name)
        self.invalidate()

    def refresh(self, run: Run) -> None:
        x, y = self.names
        for choice, name in zip(self.axes, self.names, strict=True):
            choice.show_value(name)
        at_events = run.sample(run.event_times)
        ghosts = [
            Curve(pin.track.curves[x], pin.track.curves[y], pin.colour, times=pin.track.plot_times, is_ghost=True)
            for pin in pinned_tracks(self.document)
        ]
        line = Curve(run.curves[x], run.curves[y], "blue", times=run.plot_times)
        grip, is_plane = self._grip(run), sorted(self.names) == sorted(run.model.states)
        chart = Chart(
            [] if self.events_only.isChecked() else [*ghosts, line],
            event_marks(run, at_events[x], at_events[y]),
            axis_label(run.model, [x]),
            axis_label(run.model, [y]),
            against_time=False,
            numbered=len(run.event_times) <= 30,
            grip=None if self.events_only.isChecked() else grip,
            field=partial(self._rates, run) if is_plane and not self.events_only.isChecked() else None,
            margin=0.12,
        )
        self.plot.show_chart(chart)
        hints = [tr("Drag to set the start.")] if chart.grip else []
        if chart.field and any(TIME.key in rate.varying for rate in run.bound.compiled.live_rates):
            hints.append(tr("The arrows hold at the start time."))
        self.hint.setText(" ".join(hints))

    def _grip(self, run: Run) -> Grip | None:
        states = tuple(dict.fromkeys(name for name in self.names if name in run.model.states))
        x, y = self.names
        named = run.bound.compiled.named
        return Grip(Handle((named(x), named(y)), states), run.curves[x][0], run.curves[y][0]) if states else None

    def _rates(self, run: Run, x: Array, y: Array) -> Array:
        order = [self.names.index(state) for state in run.model.states]
        return run.system.live_rates.over(np.full(len(x), run.t_start), np.array([x, y])[order], ())[order]
