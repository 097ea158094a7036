"""Tell whether closing a model would lose work."""

from odegui.setup.paths import shape_of
from odegui.setup.setup import Setup
from odegui.setup.tables import table_of
from odegui.ui.state.document import Document
from odegui.viewing.view_state import ViewState


def _picks(view: ViewState) -> object:
    """The part of the view that a teacher puts together, and would miss."""
    return view.graphs, view.sliders, view.tables


class UnsavedWork:
    """Looking around, walking through presets and trying values on a built-in model are no work. Drawing a path is."""

    def __init__(self, text: str) -> None:
        self.saved_text: str | None = text
        """None if it has never been saved as it is."""
        self._saved_choices: object = None
        self._given_setup: Setup | None = None
        self._given_picks: object = None
        self._has_own_choices = False

    def note_saved(self, text: str, setup: Setup | None, view: ViewState) -> None:
        self.saved_text, self._has_own_choices = text, False
        self._saved_choices = setup and (table_of(setup), _picks(view))
        self._given_setup, self._given_picks = setup, _picks(view)

    def note_read(self, setup: Setup) -> None:
        """The set-up that comes with a new version of the model is not the user's own choice."""
        self._given_setup = setup

    def note_change(self, document: Document) -> None:
        now, step_view = document.now, ViewState()
        if now.step >= 0:
            step_view = step_view.with_table(now.presets[now.step])
        is_own_setup = document.preset is None and now.setup not in (document.now.standard, self._given_setup)
        self._has_own_choices |= is_own_setup or _picks(now.view) not in (self._given_picks, _picks(step_view))

    def exists(self, text: str, document: Document | None, is_built_in: bool) -> bool:
        if text != self.saved_text:
            return True
        if document is None or not self._has_own_choices:
            return False
        has_drawn = document.setup.route is not None and shape_of(document.setup) == ""
        is_worth_keeping = has_drawn or not is_built_in
        return is_worth_keeping and self._saved_choices != (table_of(document.setup), _picks(document.view))
