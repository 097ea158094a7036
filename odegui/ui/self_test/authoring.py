"""The part of the self-test that makes models in the editor."""

from collections.abc import Iterator
from functools import partial

from odegui.loading import load
from odegui.ui.editor.editor import Editor
from odegui.ui.editor.quantity_card import QuantityCard
from odegui.ui.self_test.visit import Check, Visit, require, wait_until
from odegui.ui.state.pinning import pin_run
from odegui.ui.window.model_page import ModelPage


class Authoring(Visit):
    def checks(self) -> Iterator[Check]:
        for name in self.window.workspace.waiting.buttons:
            yield f"editor: begin with {name}", partial(self._begin, name)
        yield "editor: from a law with units to a motion", self._set_in_motion
        yield "editor: rename, and answer a warning", self._mend
        yield "editor: a quantity's card", self._use_card
        yield "editor: the scene", self._edit_scene
        yield "editor: save, reopen, and picture the model", self._save

    @property
    def _editor(self) -> Editor:
        assert self.window.workspace.editor is not None
        return self.window.workspace.editor

    def _begin(self, name: str) -> None:
        self.window.menus.new.trigger()
        button = self.window.workspace.waiting.buttons[name]
        require(not button.icon().pixmap(32).isNull(), "no picture")
        button.click()

    def _set_in_motion(self) -> None:
        self.window.menus.new.trigger()
        editor = self._editor
        editor.box.setPlainText("高さ'' = -k 高さ; k = 2 N/m")
        wait_until(lambda: editor.advice.lead, "the offers were not gathered")
        assert editor.advice.lead is not None
        editor.advice.lead.click()
        self.settle()
        require(editor.equations.formulas, "nothing was typeset")

    def _mend(self) -> None:
        editor, document = self._editor, self.page.document
        pin_run(document)
        editor.box.setPlainText(editor.box.toPlainText().replace("k", "c") + "\nq = 高さ(c)")
        editor.finish_typing()
        self.settle()
        editor.advice.offers[0].click()
        self.settle()
        require(document.model.quantities["c"].unit == "N/m", "the unit did not follow its name")
        assert isinstance(self.page, ModelPage)
        self.page.remedies.buttons[0].click()
        self.settle()
        require(document.run and not document.run.warnings, "the warning stays")

    def _use_card(self) -> None:
        self.page.document.requests.card.emit("高さ")
        [card] = self.page.findChildren(QuantityCard)
        card.switches["degrees"].click()
        self.settle()
        card.close()
        require(self.page.document.model.quantities["高さ"].degrees, "it is not in degrees")

    def _edit_scene(self) -> None:
        editor, before = self._editor, self.page.document.run
        editor.tabs[2].click()
        editing = editor.scene_editing
        assert editing is not None
        editing.select(max(editing.scene.bodies()))
        editing.switch_extra("acceleration")
        self.settle()
        run = self.page.document.run
        require(run and run.model.scenes[0].vectors, "there is no arrow")
        require(run and before and run.solution is before.solution, "the model was solved again")

    def _save(self) -> None:
        model, path = self._editor.model, self.folder / "モデル.toml"
        button = self.window.workspace.selector.buttons[model.key]
        plain = button.icon().cacheKey()
        self._editor.done.click()
        model.save_to(path)
        saved = load(path)
        require((saved.parameters, saved.quantities["c"].unit) == ({"c": 2}, "N/m"), "the saved file differs")
        wait_until(lambda: button.icon().cacheKey() != plain, "the model got no picture")
