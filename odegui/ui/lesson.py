"""A document's presets, as the steps of a lesson."""

from odegui.model.format.schema import PresetTable
from odegui.ui.state.document import Document


def step_preset(document: Document, way: int) -> bool:
    """Whether there is such a step. Each looks the same, whatever was on show before it."""
    step = document.step + way
    if not -1 <= step < len(document.presets):
        return False
    preset = document.presets[step] if step >= 0 else None
    document.use_preset(preset)
    document.show_scene((preset.scene or 1) - 1 if preset else 0)
    if not (preset and (preset.view or preset.graph)):
        document.open_view(document.model.file.view, 0)
    return True


def set_presets(document: Document, presets: list[PresetTable]) -> None:
    document.presets, usable = (
        presets,
        [each for each in presets if document.standard.with_table(each) == document.setup],
    )
    document.preset = next((each for each in usable if each == document.preset), next(reversed(usable), None))
    document.step = presets.index(document.preset) if document.preset else min(document.step, len(presets) - 1)
    document.presets_changed.emit()
    document.setup_changed.emit()
