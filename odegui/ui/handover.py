"""From the document of a model's last version to that of the next."""

from dataclasses import replace

from odegui.lab.loading import first_graphs
from odegui.lab.setup import Setup
from odegui.model.format.schema import PresetTable
from odegui.ui.state.document import Document


def go_on_from(new: Document, old: Document, is_same_text: bool) -> None:
    """Show what the old one showed. In a new language, nothing at all is lost."""
    new.view, new.scene, new.overlay_methods = (
        old.view,
        min(old.scene, len(new.model.scenes) - 1),
        old.overlay_methods,
    )
    if old.graphs != first_graphs(old.model):
        chosen = [(title, [name for name in names if name in new.model.outputs]) for title, names in old.graphs]
        new.graphs = [(title, names) for title, names in chosen if names] or new.graphs
    if not is_same_text:
        return

    def renewed(setup: Setup, preset: PresetTable | None) -> tuple[Setup, PresetTable | None]:
        return replace(setup, model=new.model), new.presets[
            old.presets.index(preset)
        ] if preset in old.presets else None

    new.history, new.step, new.graph = old.history.mapped(lambda state: renewed(*state)), old.step, old.graph
    new.setup, new.preset = renewed(old.setup, old.preset)
    new.pins = [replace(pin, solved=replace(pin.solved, setup=renewed(pin.solved.setup, None)[0])) for pin in old.pins]
