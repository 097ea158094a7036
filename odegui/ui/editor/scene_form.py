"""The list of all that is in the scene on the stage, and the fields of what is selected in it."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QMenu, QToolButton, QWidget

from odegui.editing.forces import forces_on
from odegui.editing.scene_draft import Extra, Item, SceneDraft, Table
from odegui.model.format.shape_kinds import SHAPE_KINDS, ShapeKind
from odegui.problem import Key, tr
from odegui.ui.editor.entries import example, text_box
from odegui.ui.editor.scene_entries import ENTRIES, SceneEntry, kind_name, vector_names
from odegui.ui.state.scene_editing import SceneEditing
from odegui.ui.state.tasks import discard
from odegui.ui.widgets.controls import (
    WrappingRow,
    across,
    add_switch,
    boxed,
    down,
    label,
    literal,
    menu_button,
    toggle_button,
)
from odegui.ui.widgets.icons import IconButton, swatch
from odegui.ui.widgets.theme import look

_COMMON: tuple[ShapeKind, ...] = (
    "disc",
    "square",
    "sphere",
    "box",
    "wheel",
    "rod",
    "spring",
    "ground",
    "wall",
    "floor",
)


def _row_text(item: Item, table: Table, words: str) -> str:
    points = " → ".join(f"({table[key]})" for key in ("at", "to") if key in table) or table.get("where", "")
    return f"{kind_name(item.list_name, table)}{f' “{words}”' if words else ''}   {points}".replace("\n", " ")


class SceneForm(QWidget):
    edited = Signal()

    def __init__(self, editing: SceneEditing) -> None:
        super().__init__()
        self.editing, self._language = editing, editing.model.language
        self.entry: SceneEntry | None = None
        self.items: list[Item] = []
        self.title, self.unit = text_box(tr("Title of the scene")), text_box(tr("Unit"), placeholder=example("m"))
        self.caption = text_box(tr("Caption"), placeholder=tr("A line on the stage"))
        self.axes = text_box(tr("Name of the x axis")), text_box(tr("Name of the y axis"))
        self._axes_row = boxed(across(label(tr("Axes"), "muted"), *self.axes, gap=0.3))
        for box in self.axes:
            box.textEdited.connect(self._name_axes)
        self.title.textEdited.connect(partial(self._reword, "title"))
        self.caption.textEdited.connect(partial(self._reword, "caption"))
        self.unit.textEdited.connect(self._give_unit)
        self.unit.setFixedWidth(look.px(6))
        self.scenes = menu_button(tr("Scenes ▾"), self._fill_scenes_menu)
        self.adder = menu_button(tr("+ Add ▾"), self._fill_add_menu, "offer")
        self.up = IconButton("up", tr("Move up: draw it earlier"), partial(editing.reorder, -1), size=1.1)
        self.down = IconButton("open", tr("Move down: draw it on top"), partial(editing.reorder, 1), size=1.1)
        self.duplicate = IconButton("copy", tr("Duplicate"), editing.duplicate, size=1.1)
        self.delete = IconButton("bin", tr("Delete"), editing.remove, size=1.1)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName(tr("All that is in the scene"))
        self.list.setMinimumHeight(look.px(5))
        self.list.setMaximumHeight(look.px(17))
        self.list.currentRowChanged.connect(lambda row: editing.select(self.items[row] if row >= 0 else None))
        QShortcut(QKeySequence("Del"), self.list, editing.remove, context=Qt.ShortcutContext.WidgetShortcut)
        self._escape = QShortcut(QKeySequence("Esc"), self, lambda: editing.select(editing.selected))
        names = {"trail": tr("Trail"), **vector_names(), "handle": tr("Handle")}
        self.extras = {it: toggle_button(names[it], partial(editing.switch_extra, it)) for it in get_args(Extra)}
        self.markers = toggle_button(tr("Event markers"), editing.switch_markers)
        self.force = menu_button(tr("+ Force ▾"), self._fill_force_menu)
        self._body_tools = WrappingRow(*self.extras.values(), self.markers, self.force)
        self.hint = label(role="muted", wrap=True)
        heading = across(self.title, label(tr("Unit"), "muted"), self.unit, self.scenes, gap=0.3, grow=self.title)
        tools = across(self.adder, None, self.up, self.down, self.duplicate, self.delete, gap=0.1)
        self._column = down(heading, self.caption, self._axes_row, tools, self.list, self.hint, self._body_tools, None)
        self._column.setStretchFactor(self.list, 100)
        self.setLayout(self._column)
        editing.changed.connect(self.show_list)
        editing.document.model_changed.connect(self._follow_model)

    def showEvent(self, event: object) -> None:
        self.show_list()

    def show_list(self) -> None:
        if self.isVisible():
            scene = self.editing.scene
            self.title.setText(scene.words(("title",), self._language))
            self.title.setPlaceholderText(self.editing.document.model.scenes[self.editing.document.scene].title)
            self.unit.setText(scene.get("unit") or "")
            self.caption.setText(scene.words(("caption",), self._language))
            self.caption.setVisible(scene.get("caption") is not None)
            self._show_items(scene)
            self._show_entry(scene)

    def _follow_model(self) -> None:
        """A made-up scene follows the equations, so nothing in it may be where it was."""
        if not self.editing.model.draft.count("scenes"):
            self.editing.deselect()
        elif self.isVisible():
            self._show_items(self.editing.scene)

    def _show_axes(self, names: list[str] | None) -> None:
        self._axes_row.setVisible(bool(names))
        for box, name in zip(self.axes, names or (), strict=False):
            if box.text() != name:
                box.setText(name)

    def _show_items(self, scene: SceneDraft) -> None:
        self._show_axes(scene.get("axes"))
        tables, selected, bodies = scene.items(), self.editing.selected, scene.bodies()
        handles = {scene.extra_of(body, "handle") for body in bodies} - {selected}
        self.items = [item for item, table in tables.items() if item not in handles or set(table) - {"at", "for"}]
        scrolled = self.list.verticalScrollBar().value()
        with QSignalBlocker(self.list):
            self.list.clear()
            for item in self.items:
                text = _row_text(item, tables[item], scene.words((*item, "label"), self._language))
                self.list.addItem(QListWidgetItem(swatch(scene.colour_of(item)), text))
            self.list.doItemsLayout()
            self.list.verticalScrollBar().setValue(scrolled)
            self.list.setCurrentRow(self.items.index(selected) if selected in self.items else -1)
        self.duplicate.setEnabled(selected is not None)
        self.delete.setEnabled(selected is not None)
        self.up.setEnabled(selected is not None and selected.place > 0)
        self.down.setEnabled(selected is not None and (selected.list_name, selected.place + 1) in tables)
        self._body_tools.setVisible(selected in bodies)
        if selected in bodies:
            for extra, button in self.extras.items():
                button.setChecked(scene.extra_of(selected, extra) is not None)
            self.extras["handle"].setEnabled(self.editing.can_be_dragged(selected))
            self.markers.setChecked(("markers",) in scene.followers(selected))
        hint = "" if selected else tr("Click a shape on the stage to change it. Drag a fixed point to move it.")
        if scene.is_in_space and not selected:
            hint = tr("Click a shape on the stage to change it. Drag beside the shapes to turn the view.")
        if selected in bodies and self.editing.can_be_dragged(selected):
            hint = tr("It moves by the equations, so its place is typed and not dragged.")
        self._escape.setEnabled(bool(self.editing.asked))
        self.hint.setText(self.editing.prompt or hint)
        self.hint.setVisible(bool(self.hint.text()))

    def _show_entry(self, scene: SceneDraft) -> None:
        if self.entry:
            if self.entry.isAncestorOf(self.window().focusWidget()):
                self.list.setFocus()
            discard(self.entry)
        self.entry, item = None, self.editing.selected
        if item:
            self.entry = ENTRIES[item.list_name](scene, item, self._language, self._attacher, scene.followers(item))
            self.entry.edited.connect(self._entry_edited)
            self._column.insertWidget(self._column.count() - 1, self.entry)

    def _entry_edited(self) -> None:
        self._show_items(self.editing.scene)
        self.edited.emit()

    def _attacher(self, key: str) -> list[QToolButton]:
        def fill(menu: QMenu) -> None:
            scene = self.editing.scene
            menu.addAction(tr("Click it on the stage"), lambda: self.editing.select(self.editing.selected, (key,)))
            for item, table in scene.bodies().items():
                if item != self.editing.selected:
                    text = literal(_row_text(item, table, scene.words((*item, "label"), self._language))[:60])
                    attach = partial(self.editing.set_points, {key: table["at"]})
                    menu.addAction(swatch(scene.colour_of(item)), text, attach)

        return [menu_button(tr("Attach ▾"), fill, "flat", tr("Put this point on a body, or on a spot"))]

    def _fill_add_menu(self, menu: QMenu) -> None:
        kinds = self.editing.scene.kinds
        for kind in (each for each in _COMMON if each in kinds):
            menu.addAction(SHAPE_KINDS[kind].title(), partial(self.editing.add_shape, kind))
        menu.addSeparator()
        for vector, name in vector_names().items():
            menu.addAction(name, partial(self.editing.add_vector, vector))
        menu.addAction(tr("Handle"), self.editing.add_handle)
        menu.addSeparator()
        others = menu.addMenu(tr("Other shapes"))
        for kind in (each for each in kinds if each not in _COMMON):
            others.addAction(SHAPE_KINDS[kind].title(), partial(self.editing.add_shape, kind))

    def _fill_force_menu(self, menu: QMenu) -> None:
        editing = self.editing
        add = partial(editing.add_vector, "force")
        body = editing.selected
        if body and (forces := forces_on(editing.document.model, editing.scene.get(*body, "at"))):
            unit = {"unit": "N"} if forces.is_in_newtons else {}
            menu.addAction(tr("The net force"), partial(add, value=forces.net, **unit))
            if len(forces.terms) > 1:
                for value in forces.terms:
                    name = {"label": tr("weight")} if value.replace(" ", "") == "0,-mg" else {}
                    menu.addAction(literal(f"({value})"[:60]), partial(add, value=value, **unit, **name))
            menu.addSeparator()
        menu.addAction(tr("One that I type"), add)

    def _fill_scenes_menu(self, menu: QMenu) -> None:
        editing, scene = self.editing, self.editing.scene
        backdrops, now = menu.addMenu(tr("Backdrop")), scene.get("backdrop") or "plain"
        for key, text in (("plain", tr("Plain")), ("sky", tr("Sky")), ("space", tr("Space"))):
            add_switch(backdrops, text, key == now, partial(editing.set_option, "backdrop", key))
        options = [("axes", tr("Separate scales for x and y"), scene.axis_names()), ("caption", tr("Caption"), "")]
        for key, text, value in (each for each in options if not (scene.is_in_space and each[0] == "axes")):
            add_switch(menu, text, scene.get(key) is not None, partial(editing.set_option, key, value))
        menu.addSeparator()
        menu.addAction(tr("New scene"), partial(editing.add_scene, {}))
        menu.addAction(tr("Duplicate this scene"), partial(editing.add_scene, scene.get()))
        if scene.count > 1:
            menu.addAction(tr("Remove this scene"), editing.remove_scene)
            menu.addSeparator()
            for key, text in (("inset", tr("Show it as an inset too")), ("beside", tr("Show it beside the others"))):
                add_switch(menu, text, bool(scene.get(key)), partial(editing.set_option, key, True))

    def _reword(self, key: str, text: str) -> None:
        self.editing.scene.reword((key,), text, self._language)
        self.edited.emit()

    def _name_axes(self) -> None:
        self.editing.scene.set(("axes",), [box.text() for box in self.axes])
        self.edited.emit()

    def _give_unit(self, text: str) -> None:
        self.editing.scene.set(("unit",), text.strip() or None)
        self.edited.emit()

    def mark(self, key: Key) -> bool:
        """Outline the field of a mistake, and say whether it is among those on show."""
        own = key[2:] if key[:2] == ("scenes", self.editing.scene.number) else ()
        if self.entry:
            self.entry.mark(own)
        return self.entry is not None and (own[:2] == self.entry.key or own in self.entry.followers)
