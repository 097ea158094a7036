"""The LTV view: the comparison, and links to the pages behind it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QToolButton

from odegui.export.results import mat_file
from odegui.problem import joined, tr
from odegui.setup.field_kinds import Field
from odegui.tools.linear.comparison import COMPARISON
from odegui.tools.linear.eigenvalues import EIGENVALUES
from odegui.tools.linear.fields import linear_groups
from odegui.tools.linear.options import EIGENVALUE_PAGES, ERROR_PAGES, ORDERS_PAGES, ComparisonOptions
from odegui.tools.linear.orders import ORDERS
from odegui.ui.export.saving import Export
from odegui.ui.state.document import Document
from odegui.ui.state.player import Player
from odegui.ui.views.linear.curves import CurvesPage
from odegui.ui.views.linear.errors import ErrorsPage
from odegui.ui.views.linear.matrices import MatricesPage
from odegui.ui.views.linear.orders import OrdersPage
from odegui.ui.views.view import PageKey, View
from odegui.ui.widgets.controls import WrappingRow, across, boxed, down, label, tool_button
from odegui.viewing.overlay import Overlay
from odegui.viewing.shown import Moment, Shown


def _link(text: str, action: Callable[[], object], hint: str = "") -> QToolButton:
    button = tool_button(text, action, "flat", hint)
    button.setStyleSheet("QToolButton:enabled { color: palette(link); padding: 1px 0; }")
    return button


class LinearView(View[ComparisonOptions]):
    options_kind = ComparisonOptions
    tabs = (("curves",), ORDERS_PAGES, EIGENVALUE_PAGES, ERROR_PAGES)
    analyses = (COMPARISON, ORDERS, EIGENVALUES)
    overlay = Overlay(drags_offsets=True)

    @staticmethod
    def title() -> str:
        return tr("LTV")

    @classmethod
    def pages(cls, document: Document) -> Mapping[PageKey, str]:
        pages: dict[PageKey, str] = {"curves": tr("Curves"), "error": tr("Error"), "table": tr("Largest errors")}
        causes = tr("Error against offset"), tr("Error against snapshots"), tr("Error against sample time")
        pages |= zip(ORDERS_PAGES, (tr("Why they differ"), *causes), strict=True)
        pages |= {"matrices": tr("Matrices"), "eigenvalues": tr("Eigenvalues of A(t)")}
        return pages

    @staticmethod
    def form_fields(document: Document) -> Mapping[str, Sequence[Field]]:
        return linear_groups(document.model)

    def __init__(self, player: Player, is_presented: bool) -> None:
        super().__init__(player, is_presented)
        self.curves, self.orders, self.matrices = CurvesPage(self), OrdersPage(self), MatricesPage(self)
        self.errors = ErrorsPage(self, self.curves.usual_measure)
        self._parts = self.curves, self.orders, self.matrices, self.errors
        titles = f"‹ {tr('Curves')}", *(f"{each} ›" for each in (tr("Why they differ"), tr("Matrices"), tr("Errors")))
        self.buttons = [_link(title, partial(self.open_tab, index)) for index, title in enumerate(titles)]
        self.save = _link(tr("Save .mat…"), self._save, tr("The linear models, for MATLAB, Octave or Python"))
        self.note = label(role="muted", wrap=True)
        links = WrappingRow(*self.buttons, self.save, gap=0)
        foot = boxed(across(links, *self.curves.switches.values(), gap=0.25, grow=links))
        self.setLayout(column := down(*self._parts, self.note, foot, gap=0.15))
        for tab in self._parts:
            column.setStretchFactor(tab, 1)
        self.details.append(foot)

    def show_options(self) -> None:
        tab = self._parts[self.tab]
        for each, button in zip(self._parts, self.buttons, strict=True):
            each.setVisible(each is tab)
            button.setVisible(each is not tab)
        for switch in self.curves.switches.values():
            switch.setVisible(tab in (self.curves, self.errors))
        self.curves.show_options()
        self.errors.threshold.refresh()
        self.save.setVisible(tab is self.matrices)
        self.save.setEnabled(self.answer(COMPARISON) is not None)

    def refresh(self, shown: Shown) -> None:
        if compared := self.answer(COMPARISON):
            self._parts[self.tab].refresh(compared)
        else:
            self.clear()

    def clear(self) -> None:
        super().clear()
        self._parts[self.tab].follow(None, self.player.moment)

    def follow(self, shown: Shown, moment: Moment) -> None:
        compared = self.answer(COMPARISON)
        self._parts[self.tab].follow(compared, moment)
        notes = [*compared.notes, "" if self.page == "curves" else compared.failure] if compared else []
        self.note.setText(moment.outcome(joined(*notes), ""))
        self.note.setVisible(bool(self.note.text()))

    def _save(self) -> None:
        if compared := self.answer(COMPARISON):
            export = Export("", {".mat": "MATLAB"}, lambda _: mat_file(compared.comparison))
            export.save(self, self.document.model.title)
