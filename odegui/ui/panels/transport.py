"""Play, pause, step, jump, scrub, speed and loop."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QFrame, QMenu, QToolButton

from odegui.numbers import reading
from odegui.problem import tr
from odegui.setup.by_hand import can_go_on
from odegui.solve.options import MAX_SEED
from odegui.ui.panels.timeline import Timeline
from odegui.ui.state.player import Player
from odegui.ui.widgets.controls import (
    Action,
    across,
    add_choice,
    down,
    key_action,
    label,
    menu_button,
    set_role,
    tool_button,
)
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look
from odegui.viewing.playback import SPEEDS


def _space(play: IconButton) -> None:
    """Space belongs to playback, unless Tab has led to a control that needs it."""
    focus = QApplication.focusWidget()
    if isinstance(focus, QComboBox):
        focus.showPopup()
    elif isinstance(focus, QToolButton) and focus.menu():
        focus.showMenu()
    else:
        (focus if isinstance(focus, QAbstractButton) else play).click()


class Transport(QFrame):
    def __init__(self, player: Player, is_presented: bool) -> None:
        """Outside a presentation it is a card of its own."""
        super().__init__()
        self._player = player
        self._icon_size = 0.95 if is_presented else 1.3
        set_role(self, "" if is_presented else "card")
        self.rewind = self._button("rewind", tr("Back to the start"), "Home", player.rewind)
        self.back = self._button("back", tr("Step back"), ",", partial(player.step, -1))
        self.play = self._button("pause", tr("Play or pause"), "Space", player.toggle, "primary")
        self.forward = self._button("forward", tr("Step forward"), ".", partial(player.step, 1))
        self.previous_event = key_action(self, tr("Previous event"), "[", partial(player.jump, -1))
        self.next_event = key_action(self, tr("Next event"), "]", partial(player.jump, 1))
        self.loop = key_action(self, tr("Play in a loop"), "L", lambda: player.set_looping(not player.clock.looping))
        self.loop.setCheckable(True)
        self.keep_going = key_action(self, tr("Keep going"), "G", self._toggle_going)
        self.keep_going.setCheckable(True)
        for button in (self.back, self.forward):
            button.setAutoRepeat(True)
        self.timeline = Timeline(player, "window" if is_presented else "card")
        self.time = label(role="heading")
        self.time.setAlignment(Qt.AlignmentFlag.AlignCenter)
        # A new reading must not lay the row out again.
        self.time.setFixedSize(look.px(6 if is_presented else 7.5), look.px(1.5))
        self.speed = menu_button("", self._fill_menu, "flat", tr("Speed, loop and events"))
        self.speed.setMinimumWidth(look.px(3))
        self.draw_again = tool_button(tr("Another draw"), self._draw_again, hint=tr("Run again with other noise"))
        buttons = across(self.rewind, self.back, self.play, self.forward, self.draw_again, gap=0)
        self._row = across(buttons, self.timeline, self.time, self.speed, gap=0.1, grow=self.timeline)
        self._column = down(self._row, gap=0)
        self._column.setContentsMargins(*[0 if is_presented else look.px(each) for each in (0.7, 0.45, 0.7, 0.45)])
        self.setLayout(self._column)
        player.state_changed.connect(self._show_state)
        player.document.model_changed.connect(self._show_state)
        player.readable.connect(self._show_time)
        self._show_state()
        self._show_time()

    def set_stacked(self, is_stacked: bool) -> None:
        """Put the timeline under the buttons, or between them."""
        if is_stacked != (self._column.indexOf(self.timeline) >= 0):
            (self._row if is_stacked else self._column).removeWidget(self.timeline)
            (self._column if is_stacked else self._row).insertWidget(1, self.timeline, 1)
            self.timeline.setMaximumHeight(look.px(1.8 if is_stacked else 4))

    def show_only_the_clock(self, speed: str) -> None:
        """For a film, whose speed may be other than the player's."""
        for button in (self.rewind, self.back, self.play, self.forward, self.draw_again, self.speed):
            button.hide()
        self._row.addWidget(label(speed, "muted"))

    def _fill_menu(self, menu: QMenu) -> None:
        player = self._player
        for speed in SPEEDS:
            add_choice(menu, f"{Fraction(speed)}×", speed == player.clock.speed, partial(player.set_speed, speed))
        menu.addSeparator()
        menu.addActions(
            [
                self.loop,
                self.keep_going,
                *((self.previous_event, self.next_event) if player.document.model.events else ()),
            ]
        )

    def _draw_again(self) -> None:
        self._player.document.edit("seed", lambda setup: setup.with_solver(seed=(setup.solver.seed + 1) % MAX_SEED))
        self._player.restart()

    def _toggle_going(self) -> None:
        document = self._player.document
        document.look(replace(document.view, keeps_going=not document.view.keeps_going))

    def _button(self, icon: str, name: str, key: str, action: Action, role: str = "flat") -> IconButton:
        button = IconButton(icon, name, action, role, size=self._icon_size)
        button.bind(key, partial(_space, button) if key == "Space" else None)
        return button

    def _show_state(self) -> None:
        clock, document = self._player.clock, self._player.document
        self.play.show_icon("pause" if clock.playing else "play")
        self.loop.setChecked(clock.looping)
        self.draw_again.setVisible(document.model.has_noise and not self.play.isHidden())
        self.keep_going.setVisible(can_go_on(document.model))
        self.keep_going.setChecked(document.view.keeps_going)
        self.speed.setText(f"{Fraction(clock.speed)}×{' ∞' if document.view.keeps_going else ''} ▾")

    def _show_time(self) -> None:
        clock = self._player.clock
        shown = reading(clock.t, max(abs(clock.t_start), abs(clock.t_end)), 3 if clock.playing else 5)
        text = f"t = {shown} {self._player.document.model.file.time_unit}".strip()
        text = tr("step {number}", number=math.floor(clock.t)) if self._player.document.model.is_map else text
        self.time.setText(text)
        if (needed := self.time.fontMetrics().horizontalAdvance(text)) > self.time.width():
            self.time.setFixedWidth(needed)
