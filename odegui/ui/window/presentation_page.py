"""A model's page in a presentation: the picture, one caption, and one row with the sliders and the transport."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from odegui.problem import tr
from odegui.ui.panels.sliders import SliderBar, fill_sliders_menu
from odegui.ui.state.open_model import OpenModel
from odegui.ui.state.player import Player
from odegui.ui.state.settings import Settings
from odegui.ui.widgets.backdrop import PRESENTED_TYPE, tint
from odegui.ui.widgets.controls import Action, across, add_choice, add_switch, boxed, down, label, menu_button, set_role
from odegui.ui.widgets.icons import IconButton
from odegui.ui.widgets.theme import look
from odegui.ui.window.attention import Attention
from odegui.ui.window.page import Page

_HEADING, _BAR = 3.5, 3.8
"""Their heights, in ems."""
_SLIDER, _TRANSPORT, _STACKED_TRANSPORT = 18, 30, 17
"""The ems across that each would like."""


class PresentationPage(Page):
    def __init__(self, model: OpenModel, settings: Settings, leave: Action, player: Player | None = None) -> None:
        super().__init__(model, settings, is_presented=True, player=player)
        self.stage_card.stage.offers_hint = False
        self.ending = label(role="alert", wrap=True)
        self.ending.setContentsMargins(look.px(1.2), 0, look.px(1.2), look.px(0.2))
        self.sliders, self.bar = SliderBar(self.document), QFrame()
        self.bar.setMinimumHeight(look.px(_BAR))
        set_role(self.bar, "bar")
        self.bar.setLayout(row := across(self.sliders, self.transport, gap=1.2, grow=self.transport))
        row.setContentsMargins(look.px(1.2), look.px(0.15), look.px(0.8), look.px(0.15))
        self.tabs.setMinimumWidth(look.px(12))  # The shares must not change from one step to the next.
        self._column = down(self.splitter, self.ending, self.bar, gap=0, grow=self.splitter)
        self.setLayout(self._column)
        self._make_heading(leave)
        self.attention = Attention(self, self._passing_controls)
        self.attention.refreshed.connect(self.stage_card.stage.show_rings)
        for signal in (self.filling_changed, self.document.dragging_changed):
            signal.connect(self._show_ending)
        self.stage_card.theme_changed.connect(self._follow_backdrop)
        self.tabs.figures_changed.connect(self.attention.refresh)
        self.sliders.rows_changed.connect(self._share_the_bar)
        self.sliders.refresh()
        self.start()
        self.attention.refresh()

    def _make_heading(self, leave: Action) -> None:
        """It is in no layout, since the stage may run behind it."""
        set_role(self.predict, "quiet")
        self.back = IconButton("back", tr("Previous step"), partial(self.step, -1), "quiet", size=0.9)
        self.forward = IconButton("forward", tr("Next step"), partial(self.step, 1), "quiet", size=0.9)
        self.steps = menu_button("", self._list_steps, "quiet", tr("Go to a step"))
        self.steps.setFixedWidth(look.px(3.4))
        self.more = menu_button("•••", self._list_more, "quiet")
        self.more.setAccessibleName(hint := tr("Choose the graph and the sliders"))
        self.more.setToolTip(hint)
        self.leave = IconButton("close", tr("Leave the presentation"), leave, "quiet", size=0.9)
        for button in (self.back, self.forward, self.leave):
            button.setMinimumSize(look.px(1.6), look.px(1.8))  # Large enough for a finger.
        buttons = self.predict, self.back, self.steps, self.forward, self.more, self.leave
        self.buttons = boxed(across(*buttons, gap=0))
        self.heading = QWidget(self)
        self.heading.setLayout(row := across(self.lesson, self.buttons, gap=0, grow=self.lesson))
        row.setContentsMargins(look.px(1.2), look.px(0.2), look.px(0.6), 0)

    def _passing_controls(self) -> list[QWidget]:
        figures = [self.tabs.large, *(self.tabs.current.figures if self.tabs.current else ())]
        return [self.more, self.back, self.forward, self.stage_card.layers, *(figure.more for figure in figures)]

    def _list_steps(self, menu: QMenu) -> None:
        now = self.document.now
        names = [tr("Standard"), *(f"{number}  {each.name}" for number, each in enumerate(now.presets, start=1))]
        for step, name in enumerate(names, start=-1):
            add_choice(menu, name, step == now.step, partial(self.go_to_step, step))

    def _list_more(self, menu: QMenu) -> None:
        self.tabs.list_pages(menu.addMenu(tr("Graph")))
        fill_sliders_menu(self.document, menu.addMenu(tr("Sliders")))
        add_choice(menu, tr("From now on") + "\tN", self.document.view.from_now_on, self.document.toggle_from_now_on)
        menu.addSeparator()
        add_switch(menu, tr("Stage"), not self._views_fill, self._show_stage)

    def _show_stage(self, is_shown: bool) -> None:
        if is_shown:
            self.document.fill_window("")
        else:
            self.tabs.toggle_filling()

    def showEvent(self, event: QShowEvent) -> None:
        self.attention.watch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.heading.setGeometry(QRect(0, 0, self.width(), look.px(_HEADING)))
        self._share_the_bar()

    def _share_the_bar(self) -> None:
        """Where the sliders need the room, the timeline goes under its buttons."""
        room, wanted = self.width() - look.px(3.2), look.px(_SLIDER) * len(self.sliders.rows)
        is_tight = room - 0.85 * wanted < look.px(_TRANSPORT)
        self.transport.set_stacked(is_tight)
        self.sliders.set_width(min(wanted, room - look.px(_STACKED_TRANSPORT if is_tight else _TRANSPORT)))

    def follow_filling(self) -> None:
        is_behind, heading = self.stage_card.stage.fills_window, look.px(_HEADING)
        self._column.setContentsMargins(0, 0 if is_behind else heading, 0, 0)
        self.stage_card.set_headroom(heading if is_behind else 0)
        self._follow_backdrop()
        super().follow_filling()

    def _follow_backdrop(self) -> None:
        stage = self.stage_card.stage
        theme = self.transport.timeline.theme = stage.picture.theme if stage.fills_window else look.theme
        for part in (self.heading, self.bar):
            tint(part, theme, PRESENTED_TYPE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), look.colour("card"))

    def _show_ending(self) -> None:
        """Without the stage, say here what is refused or cuts the run short. In a drag, the layout holds still."""
        solved, complaint = self.document.results.live.result, self.document.complaint
        words = self.player.moment.outcome(solved.run.message if solved and solved.is_cut_short else "", "")
        self.ending.setText("" if self.stage_card.isVisibleTo(self) else complaint.message if complaint else words)
        if not self.document.dragging:
            self.ending.setVisible(bool(self.ending.text()))

    def caption(self) -> str:
        """Without a caption, a step's name serves."""
        model, step = self.document.model, self.document.now.last_preset
        return step.caption or step.name if step else model.file.lesson or model.title

    def show_words(self) -> None:
        document, now = self.document, self.document.now
        super().show_words()
        self._show_ending()
        is_changed = now.step >= 0 and not document.preset
        self.steps.setText(f"{now.step + 1}/{len(now.presets)}{'*' if is_changed else ''}")
        self.steps.setVisible(bool(now.presets))
        self.back.setEnabled(now.step >= 0)
        self.forward.setEnabled(now.step + 1 < len(now.presets))
