"""All that the stage shows: a scene with its ghosts, a fan, an arm's path, and an inset."""

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from odegui.lab.shown import Moment, Shown, marked_events
from odegui.model.format.schema import ShapeTable
from odegui.model.runtime.track import Run, Track
from odegui.scene.staging import Bounds, Staging
from odegui.ui.drawing.fan import Fan, is_start_of, paint_strands
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.lens import Lens
from odegui.ui.drawing.paint import draw_choice
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.stage.framing import draw_grid, draw_scale, fitted
from odegui.ui.stage.ghosts import Ghosts
from odegui.ui.stage.insets import Inset, Magnifier, SceneInset, emptiest_corner
from odegui.ui.stage.route import RoutePicture
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import look

_SMALLEST_SHARE = 0.4
"""Below this share of its fitted scale, a scene is too small to leave as it is."""


def _legend_entry(style: ShapeTable) -> LegendEntry:
    if style.traits.path is None:
        return LegendEntry(style.label, style.colour, marker="circle")
    if style.traits.path == "dots":
        return LegendEntry(style.label, style.colour, "points")
    return LegendEntry(style.label, style.colour, "dash" if style.dashed else "solid")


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
        self.allows_inset = True
        self.inset: Inset | None = None
        self.inset_area: QRectF | None = None
        self.scene: ScenePicture | None = None
        self.fan: Fan | None = None
        self._stagings: dict[tuple[Track, int], Staging] = {}
        self._earlier_stagings = earlier._stagings if earlier else {}
        if shown:
            self.scene = self._scene_of(shown, Tracer(earlier.scene.tracer if earlier and earlier.scene else None))
            self.fan = self._fan_of(shown, earlier.fan if earlier else None)
            styles = [rule.style for rule in self.scene.staging.scene.shapes]
            own = [_legend_entry(style) for style in styles if style.label and style.traits.is_in_legend]
            self.legend = [*own, *(LegendEntry(each.label, each.colour, each.dash) for each in shown.overlay.compared)]
            self.axis_names = ("grid",)
        self.bounds = self._bounds()
        self._earlier_stagings = {}

    def _staging(self, track: Track) -> Staging:
        """A pinned run of an earlier version of the model is drawn with that version's scene."""
        key = track, min(self.scene_number, len(track.model.scenes) - 1)
        if key not in self._stagings:
            self._stagings[key] = self._earlier_stagings.get(key) or Staging(track.model.scenes[key[1]], track)
        return self._stagings[key]

    def _scene_of(self, shown: Shown, tracer: Tracer) -> ScenePicture:
        pinned = [(each, self._staging(each.track)) for each in shown.pins]
        compared = [(each, self._staging(each.track)) for each in shown.overlay.compared]
        main, events = shown.main, shown.marked_events
        if main is not shown.run:
            events = marked_events(main, shown.hidden_events, frozenset()) if isinstance(main, Run) else []
        self._events = events
        scene = ScenePicture(self._staging(main), Ghosts(pinned, compared), events, tracer)
        scene.shows_own_track = shown.overlay.shows_main
        return scene

    def _fan_of(self, shown: Shown, earlier: Fan | None) -> Fan | None:
        if not shown.overlay.fans:
            return None
        strands = shown.overlay.fans[self.scene_number]
        fan = earlier if earlier and is_start_of(earlier.strands, strands) else Fan(shown.run.t_start)
        fan.add(strands[len(fan.strands) :])
        return fan

    def _bounds(self) -> Bounds:
        """Compared tracks are left out, so that the view holds still while Euler is flung out of it."""
        if self.shown is None or self.scene is None:
            return self.route.bounds if self.route else Bounds(-1, 1, -1, 1)
        bounds = self.scene.staging.bounds
        if self.route:
            bounds |= self.route.bounds
        for _, ghost in self.scene.ghosts.pinned:
            bounds |= ghost.bounds
        if self.shown.main is not self.shown.run:  # A pushed run may fly off, past the event that stops it.
            usual = self._staging(self.shown.run).bounds
            bounds &= usual.grown(usual.size)
        if self.fan and self.fan.bounds:
            bounds |= self.fan.bounds & bounds.grown(bounds.size)
        return bounds

    def _fitted(self, area: QRectF) -> Lens:
        rules = self.scene.staging.scene.shapes if self.scene else ()
        grounded = any(rule.style.traits.reach == "floor" for rule in rules)
        margin = min(2.4 * look.em, (0.12 if grounded else 0.07) * min(area.width(), area.height()))
        return fitted(self.bounds, area, margin, grounded)

    def is_well_shown_by(self, lens: Lens) -> bool:
        is_in_sight = self.bounds & Bounds(*lens.x.span, *lens.y.span) == self.bounds
        return is_in_sight and lens.scale > _SMALLEST_SHARE * self._fitted(lens.area).scale

    def lens(self, size: QSize) -> Lens:
        area = QRectF(0, 0, size.width(), size.height())
        if self.window:
            return fitted(self.window, area, 0)
        return self.held_lens if self.held_lens and self.held_lens.area.size() == QSizeF(size) else self._fitted(area)

    def paint_backdrop(self, painter: QPainter, lens: Lens, size: QSize) -> None:
        if self.scene:
            draw_grid(painter, lens)

    def paint_still(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        if self.route:
            self.route.paint_reach(painter, lens)
        if self.scene is None:
            return
        placer = self.scene.paint_still(painter, lens, moment)
        if self.fan:
            paint_strands(painter, lens, moment, self.fan.strands)
        draw_scale(painter, lens, self.scene.staging.scene.unit)
        self.inset = (
            self._choose_inset(self.scene, lens) if self.allows_inset and not (self.fan or self.route) else None
        )
        if self.inset is not None:
            self.inset_area = self.inset_area or emptiest_corner(lens.area, placer)
            self.inset.paint_still(painter, self.inset_area, moment)

    def _choose_inset(self, scene: ScenePicture, lens: Lens) -> Inset | None:
        staging = scene.staging
        if self.shown and self.shown.overlay.magnifies:
            magnifier = Magnifier(staging, scene.ghosts.compared, lens)
            if magnifier.is_needed:
                return magnifier
        others = [each for each in staging.track.model.scenes if each.inset and each is not staging.scene]
        if isinstance(self.inset, SceneInset):
            return self.inset
        return (
            SceneInset(Staging(others[0], staging.track), self._events) if others and not scene.ghosts.pinned else None
        )

    def paint_moving(self, painter: QPainter, lens: Lens, moment: Moment) -> None:
        if self.scene is None:
            return
        if self.fan:
            self.fan.paint_dots(painter, lens, moment.t)
        self.scene.paint_moving(painter, lens, moment.t)
        if self.inset is not None:
            self.inset.paint_moving(painter, moment.t)
        markers = self.scene.staging.markers
        if moment.chosen_event is not None and moment.chosen_event < markers.shape[1]:
            draw_choice(painter, lens.point(*markers[:, moment.chosen_event]))

    def paint_on_top(self, painter: QPainter, lens: Lens) -> None:
        if self.route:
            self.route.paint(painter, lens)
