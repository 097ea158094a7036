"""All that the stage shows: a scene with its ghosts, other scenes beside it, bars, a fan, a path, and an inset."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from odegui.lab.overlay import StyledTrack
from odegui.lab.shown import MarkedEvents, Moment, Shown, marked_events
from odegui.lab.swarm import Swarm
from odegui.model.format.schema import ShapeTable
from odegui.model.format.shape_kinds import LAYER_OF, Layer
from odegui.model.runtime.track import Run, Track
from odegui.scene.staging import Bounds, Staging
from odegui.ui.drawing.fan import Fan, is_start_of, paint_strands
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import draw_choice
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.swarm import paint_swarm
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.stage import bars
from odegui.ui.stage.arrows import full_length
from odegui.ui.stage.framing import draw_frame, draw_grid, draw_scale, fitted, tiles
from odegui.ui.stage.ghosts import Ghosts
from odegui.ui.stage.insets import Inset, Magnifier, SceneInset, emptiest_corner
from odegui.ui.stage.push_arrows import Arrow, paint_pushes, push_arrows
from odegui.ui.stage.route import RoutePicture
from odegui.ui.stage.ruler import Ends, paint_ruler
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look

_SMALLEST_SHARE = 0.4
"""Below this share of its fitted scale, a scene is too small to leave as it is."""
_MOST_POSES = 200


def _legend_entry(style: ShapeTable) -> LegendEntry:
    if style.traits.path is None:
        return LegendEntry(style.label, style.colour, marker="square" if style.where else "circle")
    if style.traits.path == "dots":
        return LegendEntry(style.label, style.colour, "points")
    return LegendEntry(style.label, style.colour, "dash" if style.dashed else "solid")


@dataclass(frozen=True)
class _Panel:
    """A further scene, which gets as much room as the main one."""

    scene: ScenePicture
    title: str
    shares_frame: bool
    """Whether it shows the same part of the plane as the main one."""


class StagePicture(Picture):
    def __init__(
        self,
        shown: Shown | None,
        scene_number: int,
        route: RoutePicture | None = None,
        earlier: "StagePicture | None" = None,
    ) -> None:
        """What the `earlier` picture has worked out is used again where it still holds."""
        self.shown, self.scene_number, self.route = shown, scene_number, route
        self.window: Bounds | None = None
        """What the user has zoomed to."""
        self.held_lens: Lens | None = None
        """One to keep, in place of fitting the scene anew."""
        self.ruler: Ends | None = None
        self.allows_inset = True
        self.inset: Inset | None = None
        self.inset_area: QRectF | None = None
        self.scene: ScenePicture | None = None
        self.panels: list[_Panel] = []
        self.bars: bars.BarsPicture | None = None
        self.fan: Fan | None = None
        self.swarm: Swarm | None = shown.overlay.swarms.get(scene_number) if shown else None
        self.tracer: Tracer = Tracer(earlier.tracer if earlier else None)
        self._panel_lenses: list[Lens] = []
        self._bars_area = QRectF()
        self._stagings: dict[tuple[Track, int], Staging] = {}
        self._earlier_stagings = earlier._stagings if earlier else {}
        if shown:
            self._compose(shown)
            self.fan = self._fan_of(shown, earlier.fan if earlier else None)
        self.pushes: list[Arrow] = push_arrows(self.scene.staging, shown.pushes) if shown and self.scene else []
        self._earlier_stagings = {}

    def _staging(self, track: Track, scene: int | None = None) -> Staging:
        """A pinned run of an earlier version of the model is drawn with that version's scene."""
        key = track, min(self.scene_number if scene is None else scene, len(track.model.scenes) - 1)
        if key not in self._stagings:
            self._stagings[key] = self._earlier_stagings.get(key) or Staging(track.model.scenes[key[1]], track)
        return self._stagings[key]

    def _picture_of(
        self, shown: Shown, track: Track, style: StyledTrack | None, number: int | None = None
    ) -> ScenePicture:
        events: list[MarkedEvents] = shown.marked_events
        if track is not shown.run:
            events = marked_events(track, shown.hidden_events, frozenset()) if isinstance(track, Run) else []
        picture = ScenePicture(self._staging(track, number), shown.layers, events, self.tracer)
        picture.style = style
        return picture

    def _compose(self, shown: Shown) -> None:
        overlay, model = shown.overlay, shown.run.model
        self.scene = scene = self._picture_of(shown, shown.main, overlay.main)
        compared = [(each, self._staging(each.track)) for each in overlay.compared]
        if "side by side" in shown.layers and compared:
            self.panels = [_Panel(self._picture_of(shown, it.track, it), it.label, True) for it in overlay.compared]
            compared = []
        else:
            scene.shows_own_track = overlay.shows_main
            numbers = [n for n, rule in enumerate(model.scenes) if rule.beside and n != self.scene_number]
            for number in numbers[:1]:
                beside = self._picture_of(shown, shown.main, overlay.main, number)
                self.panels = [_Panel(beside, model.scenes[number].title, False)]
        measured = [shown.data_ghost] if shown.data_ghost else []
        compared += [(each, self._staging(each.track)) for each in measured]
        scene.ghosts = Ghosts([(each, self._staging(each.track)) for each in shown.pins], compared)
        if "snapshots" in shown.layers and overlay.nominal and overlay.snapshots:
            times = overlay.snapshots[:: math.ceil(len(overlay.snapshots) / _MOST_POSES)]
            scene.faint_poses = self._staging(overlay.nominal).poses(np.array(times))
        if "energy" in shown.layers and model.file.bars:
            self.bars = bars.BarsPicture(model.file.bars, shown.main)
        styles = [rule.style for rule in scene.staging.scene.shapes if scene.is_shown(rule.style)]
        empty = scene.staging.empty_regions()
        named = [style for style in styles if style.label and style.traits.is_in_legend and style not in empty]
        own = [_legend_entry(style) for style in named if not overlay.main or style.dashed or not style.traits.path]
        tracks = [*([overlay.main] if overlay.main and overlay.shows_main else []), *overlay.compared, *measured]
        self.legend = [*(LegendEntry(each.label, each.colour, each.dash) for each in tracks), *own]
        self.axis_names = ("grid",)

    def offered_layers(self) -> set[Layer]:
        """Those that would show something."""
        if self.shown is None or self.scene is None:
            return set()
        scenes = [each.staging.scene for each in (self.scene, *(panel.scene for panel in self.panels))]
        styles, overlay = [rule.style for scene in scenes for rule in scene.shapes], self.shown.overlay
        has: dict[Layer, object] = {
            "energy": self.shown.run.model.bars,
            "path": any(style.traits.path for style in styles),
            "strobe": any(style.strobe for style in styles),
            "snapshots": overlay.snapshots,
            "side by side": overlay.compared,
        }
        of_vectors = {LAYER_OF[rule.style.kind] for scene in scenes for rule in scene.vectors}
        return {layer for layer, there in has.items() if there} | of_vectors | {it.layer for it in styles if it.layer}

    def _fan_of(self, shown: Shown, earlier: Fan | None) -> Fan | None:
        if not shown.overlay.fans:
            return None
        strands = shown.overlay.fans[self.scene_number]
        fan = earlier if earlier and is_start_of(earlier.strands, strands) else Fan(shown.run.t_start)
        fan.add(strands[len(fan.strands) :])
        return fan

    @cached_property
    def bounds(self) -> Bounds:
        """Compared tracks are left out, so that the view holds still while Euler is flung out of it."""
        if self.shown is None or self.scene is None:
            return self.route.bounds if self.route else Bounds(-1, 1, -1, 1)
        bounds = self.scene.staging.bounds
        if self.route:
            bounds |= self.route.bounds
        for _, ghost in self.scene.ghosts.pinned:
            bounds |= ghost.bounds
        if (nominal := self.shown.overlay.nominal) and nominal is not self.shown.main:
            usual = self._staging(nominal).bounds  # A pushed run may fly off, past the event that stops it.
            bounds &= usual.grown(usual.size)
        if self.fan and self.fan.bounds:
            bounds |= self.fan.bounds & bounds.grown(bounds.size)
        if self.swarm:
            bounds |= Bounds.around(*self.swarm.reach())
        for _, places in self.scene.rests_at(self.shown.run.t_start):
            bounds |= Bounds.around(*places) if places.size else bounds
        return bounds

    @staticmethod
    def _fitted(scene: ScenePicture | None, bounds: Bounds, area: QRectF) -> Lens:
        """Vectors get room to point outwards."""
        rules = scene.staging.scene.shapes if scene else ()
        grounded = any(rule.style.traits.reach == "floor" for rule in rules)
        margin = min(2.4 * look.em, (0.12 if grounded else 0.07) * min(area.width(), area.height()))
        if scene and any(LAYER_OF[rule.style.kind] in scene.layers for rule in scene.staging.scene.vectors):
            margin = max(margin, 0.75 * full_length(area))
        return fitted(bounds, area, margin, grounded)

    def is_well_shown_by(self, lens: Lens) -> bool:
        is_in_sight = self.bounds & Bounds(*lens.x.span, *lens.y.span) == self.bounds
        return is_in_sight and lens.scale > _SMALLEST_SHARE * self._fitted(self.scene, self.bounds, lens.area).scale

    def lens(self, size: QSize) -> Lens:
        """That of the main scene. It also shares the room out among the panels and the bars."""
        room, em = QRectF(0, 0, size.width(), size.height()), look.em
        if self.bars:
            width = min(bars.WIDTH * em, 0.4 * room.width())
            self._bars_area = QRectF(room.right() - width + 0.6 * em, 0, width - 0.8 * em, room.height())
            room.setRight(room.right() - width)
        area, *others = tiles(room, 1 + len(self.panels))
        if self.window:
            lens = fitted(self.window, area, 0)
        elif self.held_lens and self.held_lens.area == area:
            lens = self.held_lens
        else:
            lens = self._fitted(self.scene, self.bounds, area)
        self._panel_lenses = [
            Lens(other, lens.x, lens.y) if it.shares_frame else self._fitted(it.scene, it.scene.staging.bounds, other)
            for it, other in zip(self.panels, others, strict=True)
        ]
        return lens

    def paint_backdrop(self, painter: QPainter, lens: Lens, size: QSize) -> None:
        if self.scene:
            draw_grid(painter, lens)

    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        if self.bars:
            self.bars.paint_still(painter, self._bars_area)
        for panel, own in zip(self.panels, self._panel_lenses, strict=True):
            painter.setClipRect(own.area)
            draw_grid(painter, own)
            panel.scene.paint_still(painter, own, moment)
            draw_frame(painter, own.area, panel.title)
        painter.setClipRect(lens.area)
        if self.route:
            self.route.paint_reach(painter, lens)
        if self.scene is None:
            return
        placer = self.scene.paint_still(painter, lens, moment)
        if self.fan:
            paint_strands(painter, lens, moment, self.fan.strands)
        draw_scale(painter, lens, self.scene.staging.scene.unit)
        if self.panels and self.panels[0].shares_frame and self.scene.style:
            draw_frame(painter, lens.area, self.scene.style.label)
        is_free = self.allows_inset and not (self.fan or self.swarm or self.route or self.panels)
        self.inset = self._choose_inset(self.scene, lens) if is_free else None
        if self.inset is not None:
            self.inset_area = self.inset_area or emptiest_corner(lens.area, placer)
            self.inset.paint_still(painter, self.inset_area, moment)

    def _choose_inset(self, scene: ScenePicture, lens: Lens) -> Inset | None:
        assert self.shown is not None
        if self.shown.overlay.magnifies:
            magnifier = Magnifier(scene.staging, scene.ghosts.compared, lens)
            if magnifier.is_needed:
                return magnifier
        if isinstance(self.inset, SceneInset):
            return self.inset
        numbers = [n for n, rule in enumerate(self.shown.run.model.scenes) if rule.inset and n != self.scene_number]
        if not numbers or scene.ghosts.pinned:
            return None
        return SceneInset(self._picture_of(self.shown, self.shown.main, None, numbers[0]))

    def paint_moving(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        if self.scene is None:
            return
        if self.bars:
            self.bars.paint_moving(painter, self._bars_area, moment.t)
        for panel, own in zip(self.panels, self._panel_lenses, strict=True):
            painter.setClipRect(own.area)
            panel.scene.paint_moving(painter, own, moment.t)
        painter.setClipRect(lens.area)
        if self.fan:
            self.fan.paint_dots(painter, lens, moment.t)
        self.scene.paint_moving(painter, lens, moment.t)
        paint_pushes(painter, lens, self.pushes, moment)
        if self.swarm:
            paint_swarm(painter, lens, self.swarm, moment.t)
        if self.inset is not None:
            self.inset.paint_moving(painter, moment.t)
        markers = self.scene.staging.markers
        if moment.chosen_event is not None and moment.chosen_event < markers.shape[1]:
            draw_choice(painter, lens.point(*markers[:, moment.chosen_event]))

    def paint_on_top(self, painter: QPainter, lens: Lens) -> None:
        if self.route:
            self.route.paint(painter, lens)
        if self.ruler and self.scene:
            panels = zip(self._panel_lenses, (each.scene for each in self.panels), strict=True)
            frames = [(own, scene.staging.scene.unit) for own, scene in ((lens, self.scene), *panels)]
            paint_ruler(painter, frames, self.ruler)
