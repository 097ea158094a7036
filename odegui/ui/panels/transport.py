"""Play, pause, step, jump, scrub, speed and loop."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QToolButton, QWidget

from odegui.lab.playback import SPEEDS
from odegui.numbers import reading
from odegui.problem import tr
from odegui.ui.panels.timeline import Timeline
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import Card, Choice, across, label
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look


def _space(play: IconButton) -> None:
    """Space belongs to playback, unless Tab has led to a control that needs it."""
    focus = QApplication.focusWidget()
    if isinstance(focus, QComboBox):
        focus.showPopup()
    elif isinstance(focus, QToolButton) and focus.menu():
        focus.showMenu()
    else:
        (focus if isinstance(focus, QAbstractButton) else play).click()


class Transport(Card):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.rewind = self._button("rewind", tr("Back to the start"), "Home", player.rewind)
        self.back = self._button("back", tr("Step back"), ",", partial(player.step, -1))
        self.play = self._button("pause", tr("Play or pause"), "Space", player.toggle, "primary")
        self.forward = self._button("forward", tr("Step forward"), ".", partial(player.step, 1))
        self.previous_event = self._button("previous event", tr("Previous event"), "[", partial(player.jump, -1))
        self.next_event = self._button("next event", tr("Next event"), "]", partial(player.jump, 1))
        self.loop = self._button(
            "loop", tr("Play in a loop"), "L", lambda: player.set_looping(not player.clock.looping)
        )
        self.loop.setCheckable(True)
        for button in (self.back, self.forward):
            button.setAutoRepeat(True)
        self.timeline = Timeline(player)
        self.time = label(role="heading")
        self.time.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.time.setFixedSize(look.px(8.2), look.px(2))  # A new reading must not lay the row out again.
        speeds = {speed: f"{Fraction(speed)}×" for speed in SPEEDS}
        self.speed = Choice(tr("Speed"), speeds, player.set_speed)
        self.speed.setToolTip(tr("Speed"))
        self.speed.setFixedWidth(look.px(5.6))
        buttons = across(self.rewind, self.previous_event, self.back, self.play, self.forward, self.next_event, gap=0.1)
        self._row = across(
            buttons, self.timeline, self.time, self.speed, self.loop, gap=0.2, margin=0.4, grow=self.timeline
        )
        self.setLayout(self._row)
        player.document.model_changed.connect(self._show_state)
        player.state_changed.connect(self._show_state)
        player.readable.connect(self._show_time)
        self._show_state()
        self._show_time()

    def set_margin(self, ems: float) -> None:
        self._row.setContentsMargins(look.px(0.4), look.px(ems), look.px(0.4), look.px(ems))

    def add(self, widget: QWidget) -> None:
        self._row.addWidget(widget)

    def set_compact(self, compact: bool) -> None:
        for widget in (self.back, self.forward, self.speed, self.loop):
            widget.setVisible(not compact)

    def _button(self, icon: str, name: str, key: str, action: Callable[[], None], role: str = "flat") -> IconButton:
        button = IconButton(icon, name, action, role, size=1.7 if role == "primary" else 1.5)
        button.bind(key, partial(_space, button) if key == "Space" else None)
        return button

    def _show_state(self) -> None:
        clock = self._player.clock
        self.play.show_icon("pause" if clock.playing else "play")
        self.loop.setChecked(clock.looping)
        self.speed.show_value(clock.speed)
        for button in (self.previous_event, self.next_event):
            button.setVisible(bool(self._player.document.model.events))

    def _show_time(self) -> None:
        clock = self._player.clock
        shown = reading(clock.t, max(abs(clock.t_start), abs(clock.t_end)), 3 if clock.playing else 5)
        self.time.setText(f"t = {shown} {self._player.document.model.file.time_unit}".strip())
