"""All that the stage shows: a scene with its ghosts, other scenes beside it, bars, a fan, a path, and an inset."""

import math
from collections.abc import Sequence
from dataclasses import InitVar, dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QMargins, QMarginsF, QRectF

from odegui.model.format.schema import Angles, ShapeTable, Sketch
from odegui.model.format.shape_kinds import LAYER_OF, Layer
from odegui.model.runtime.track import Run, Track
from odegui.scene.staging import Bounds, Staging
from odegui.ui.drawing.fan import Fan, is_start_of, strand_marks
from odegui.ui.drawing.legend import LegendEntry
from odegui.ui.drawing.paint import choice_ring, cloud, sketch_marks
from odegui.ui.drawing.picture import Picture
from odegui.ui.drawing.tracing import Tracer
from odegui.ui.plot.board import Board, Drawing
from odegui.ui.plot.box import Box
from odegui.ui.plot.label_placer import LabelPlacer
from odegui.ui.plot.lens import Lens, Scale
from odegui.ui.plot.marks import RIGHT, Label, Mark, elided, text_size
from odegui.ui.stage import bars
from odegui.ui.stage.arrows import above_the_scale
from odegui.ui.stage.backdrop import backdrop, stars, stars_move
from odegui.ui.stage.framing import fitted, frame_marks, framed, tiles
from odegui.ui.stage.ghosts import Ghosts
from odegui.ui.stage.insets import Inset, Magnifier, SceneInset, emptiest_place, inset_frame
from odegui.ui.stage.push_arrows import Arrow, push_arrows, push_marks
from odegui.ui.stage.route import RoutePicture
from odegui.ui.stage.ruler import Ends, ruler_marks
from odegui.ui.stage.scales import grid_marks, scale_marks
from odegui.ui.stage.scene_picture import ScenePicture
from odegui.ui.widgets.theme import Theme, look
from odegui.viewing.estimate import estimate_of
from odegui.viewing.overlay import StyledTrack
from odegui.viewing.shown import MarkedEvents, Moment, Shown, marked_events
from odegui.viewing.swarm import Swarm

_SMALLEST_SHARE = 0.4
"""Below this share of its fitted scale, a scene is too small to leave as it is."""
_CORNER = 2.4
"""In ems: the room for a button in the stage's corner."""
_LEEWAY = 0.1
"""What is steered gets this share of its size as room on each side, so that the frame seldom moves."""
_MOST_POSES = 200
_PIECES = 32
"""What a run leaves behind joins the still layer in so many pieces."""


def _legend_entry(style: ShapeTable) -> LegendEntry:
    if style.traits.path is None:
        return LegendEntry(style.label, style.colour, marker="square" if style.where else "circle")
    return LegendEntry(style.label, style.colour, "points")


@dataclass(frozen=True)
class _SideScene:
    """A further scene, which gets as much room as the main one."""

    scene: ScenePicture
    title: str
    shares_frame: bool
    """Whether it shows the same part of the plane as the main one."""


@dataclass(eq=False, repr=False)
class StagePicture(Picture):
    shown: Shown | None
    scene_number: int
    route: RoutePicture | None = None
    earlier: InitVar["StagePicture | None"] = None
    """What that has worked out is used again where it still holds."""
    window: Bounds | None = None
    """What the user has zoomed to."""
    ruler: Ends | None = None
    offers_hint: bool = False
    """Whether the first handle may say what it does, and so needs room."""
    is_on_paper: bool = False
    """If so, it is the scene alone, to be drawn on, and has no scale on which an answer could be read."""
    sketch: Sketch = ()
    camera: Angles | None = None
    """What the user has turned a scene in space to."""

    def __post_init__(self, earlier: "StagePicture | None") -> None:
        shown = self.shown
        self.held_lens: Lens | None = None
        """One to keep, in place of fitting the scene anew."""
        self.covered = QMargins()
        """The edges of the stage on which the window lays its controls."""
        self.allows_inset = not self.is_on_paper
        self.inset: Inset | None = None
        self.inset_area: QRectF | None = None
        self.scene: ScenePicture | None = None
        self.panels: list[_SideScene] = []
        self.bars: bars.BarsPicture | None = None
        self.fan: Fan | None = None
        self.swarm: Swarm | None = shown.overlay.swarms.get(self.scene_number) if shown else None
        self.tracer: Tracer = Tracer(earlier.tracer if earlier else None)
        self._inset_still: list[Mark] = []
        self._bars_area = QRectF()
        self._stagings: dict[tuple[Track, int, Angles | None], Staging] = {}
        self._earlier_stagings = earlier._stagings if earlier else {}
        if shown:
            self._compose(shown)
            self.fan = self._fan_of(shown, earlier.fan if earlier else None)
        self.pushes: list[Arrow] = push_arrows(self.scene.staging, shown.pushes) if shown and self.scene else []
        self._earlier_stagings = {}

    def _staging(self, track: Track, scene: int | None = None) -> Staging:
        """A pinned run of an earlier version of the model is drawn with that version's scene."""
        number = min(self.scene_number if scene is None else scene, len(track.model.scenes) - 1)
        key = track, number, (camera := self.camera if scene in (None, self.scene_number) else None)
        if key not in self._stagings:
            self._stagings[key] = self._earlier_stagings.get(key) or Staging(track.model.scenes[number], track, camera)
        return self._stagings[key]

    def _picture_of(self, shown: Shown, track: Track, style: StyledTrack | None, number: int) -> ScenePicture:
        events: list[MarkedEvents] = shown.seen_events
        if track is not shown.seen:
            events = marked_events(track, shown.hidden_events, frozenset()) if isinstance(track, Run) else []
        picture = ScenePicture(self._staging(track, number), shown.layers, events, self.tracer)
        picture.style = style
        picture.tint = style.colour if style and style is not shown.overlay.main else None
        return picture

    def _compose(self, shown: Shown) -> None:
        overlay, model = shown.overlay, shown.run.model
        self.scene = scene = self._picture_of(shown, shown.main, overlay.main, self.scene_number)
        compared = [(each, self._staging(each.track)) for each in overlay.compared]
        if "side by side" in shown.layers and compared:
            for each in overlay.compared:
                beside = self._picture_of(shown, each.track, each, self.scene_number)
                self.panels.append(_SideScene(beside, each.label, True))
            compared = []
        else:
            scene.shows_own_track = overlay.shows_main
            if (number := model.scene_beside(self.scene_number)) is not None and not self.is_on_paper:
                beside = self._picture_of(shown, shown.main, overlay.main, number)
                self.panels = [_SideScene(beside, model.scenes[number].title, False)]
        measured = [each for each in (shown.data_ghost, estimate_of(shown.main)) if each]
        compared += [(each, self._staging(each.track)) for each in measured]
        outlined = overlay.compared if overlay.main else ()
        scene.ghosts = Ghosts([(each, self._staging(each.track)) for each in shown.seen_pins], compared, outlined)
        if overlay.nominal and overlay.nominal is not shown.main:
            scene.plan = self._staging(overlay.nominal)
        if "snapshots" in shown.layers and overlay.nominal and overlay.snapshots:
            times = overlay.snapshots[:: math.ceil(len(overlay.snapshots) / _MOST_POSES)]
            scene.faint_poses = self._staging(overlay.nominal).poses(np.array(times))
        if "energy" in shown.layers and model.file.bars:
            self.bars = bars.BarsPicture(model.file.bars, shown.main)
        self._named_tracks = [*(() if overlay.main else overlay.compared), *measured]

    @cached_property
    def legend(self) -> Sequence[LegendEntry]:  # type: ignore[override]
        if self.scene is None or self.is_on_paper:
            return ()
        staging, is_compared = self.scene.staging, self.scene.style is not None
        styles = [rule.style for rule in staging.scene.shapes if self.scene.is_shown(rule.style)]
        empty = staging.empty_regions()
        named = [style for style in styles if style.label and style.traits.is_in_legend and style not in empty]
        own = [_legend_entry(style) for style in named if not (is_compared and style.traits.path)]
        return [*(LegendEntry(each.label, each.colour, each.dash) for each in self._named_tracks), *own]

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
            "magnifier": overlay.magnifies and overlay.compared and not self.panels,
            "side by side": overlay.compared,
            "grid": not self.is_in_space,
            "readings": True,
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

    @property
    def theme(self) -> Theme:
        """Its colours, which go with its backdrop."""
        if self.scene is None or self.is_on_paper:
            return look.theme
        return look.theme_on(self.scene.staging.scene.table.backdrop)

    @property
    def is_in_space(self) -> bool:
        """If so, a grid or a ruler would measure only the picture, and there is none."""
        return self.scene is not None and self.scene.staging.scene.is_in_space

    @property
    def is_to_scale(self) -> bool:
        return self.scene is None or self.scene.staging.scene.table.axes is None

    def _framed(self, area: QRectF) -> Lens:
        if self.scene is None:
            return fitted(self.bounds, area, 2 * look.em)
        bounds = self.bounds.grown(_LEEWAY * self.bounds.size) if self.shown and self.shown.is_steered else self.bounds
        return framed(self.scene.staging.scene, self.scene.layers, bounds, area)

    def is_well_shown_by(self, lens: Lens) -> bool:
        is_in_sight, best = self.bounds & Bounds(*lens.x.span, *lens.y.span) == self.bounds, self._framed(lens.clear)
        return is_in_sight and min(lens.scale / best.scale, lens.upright_scale / best.upright_scale) > _SMALLEST_SHARE

    def _panel_boxes(self, board: Board) -> list[tuple[_SideScene, Box]]:
        return [(panel, board.box(f"panel {number}")) for number, panel in enumerate(self.panels)]

    def _scene_boxes(self, board: Board) -> list[tuple[ScenePicture, Box]]:
        main = [(self.scene, board.main)] if self.scene else []
        return [*main, *((panel.scene, box) for panel, box in self._panel_boxes(board))]

    def lay_out(self, board: Board) -> None:
        whole, em = QRectF(board.rect()), look.em
        room = whole.marginsRemoved(QMarginsF(self.covered))
        if self.bars:
            width = round(min(bars.WIDTH * em, 0.4 * room.width()))
            self._bars_area = QRectF(room.right() - width + 0.6 * em, room.top(), width - 1.2 * em, room.height())
            self._bars_area.setTop(max(room.top(), _CORNER * em))
            room.setRight(room.right() - width)
        clear, *others = tiles(room, 1 + len(self.panels))
        area = clear if others else whole  # A scene that is alone goes on behind whatever lies on the stage.
        if window := self.window:
            as_it_is = Lens(clear, Scale.of((window.left, window.right)), Scale.of((window.bottom, window.top)))
            lens = (fitted(window, clear, 0) if self.is_to_scale else as_it_is).spread_over(area)
        elif self.held_lens and (self.held_lens.area, self.held_lens.clear) == (area, clear):
            lens = self.held_lens
        else:
            lens = self._framed(clear).spread_over(area)
        board.main.show_lens(lens, self.is_to_scale)
        for (panel, box), other in zip(self._panel_boxes(board), others, strict=True):
            staging = panel.scene.staging
            if panel.shares_frame:
                box.show_the_same_as(board.main, other)
            else:
                own_lens = framed(staging.scene, panel.scene.layers, staging.bounds, other)
                box.show_lens(own_lens, is_to_scale=not staging.scene.table.axes)

    def _scene_marks(self, scene: ScenePicture, lens: Lens, moment: Moment, placer: LabelPlacer) -> list[Mark]:
        staging, has_grid = scene.staging, "grid" in scene.layers and not scene.staging.stand
        marks = [] if stars_move(staging) else list(stars(staging, lens, moment.t))
        if has_grid:
            marks += grid_marks(lens)
        if caption := staging.scene.table.caption:
            box = QRectF(lens.clear.left(), lens.clear.top(), lens.clear.width() - 0.8 * look.em, 1.7 * look.em)
            font = look.font(min(0.95, max(0.7, 0.95 * box.width() / text_size(caption).width())))
            marks.append(Label(box, elided(caption, font, box.width()), look.colour("muted"), font, RIGHT))
        marks += scene.still(lens, moment, placer)
        return [*marks, *(scale_marks(lens, staging, has_grid) if not self.is_on_paper else ())]

    def still(self, board: Board, moment: Moment) -> Drawing:
        lens, scene = board.main.lens, self.scene
        marks = self.route.reach_marks(lens) if self.route else []
        if scene is None:
            return {board.main: marks}
        placer = LabelPlacer(above_the_scale(lens), is_hasty=self.tracer.is_hasty)
        marks += self._scene_marks(scene, lens, moment, placer)
        marks += sketch_marks(lens, self.sketch)
        marks += strand_marks(lens, moment, self.fan.strands if self.fan else ())
        if self.panels and self.panels[0].shares_frame and scene.style:
            marks += frame_marks(lens.area, scene.style.label)
        behind = [] if self.is_on_paper else backdrop(scene.staging, QRectF(board.rect()))
        drawing = {board.whole_box("backdrop"): behind, board.main: marks}
        for panel, box in self._panel_boxes(board):
            own = self._scene_marks(panel.scene, box.lens, moment, LabelPlacer(above_the_scale(box.lens)))
            drawing[box] = [*own, *frame_marks(box.lens.area, panel.title)]
        is_free = self.allows_inset and not (self.fan or self.swarm or self.route or self.panels)
        self.inset = self._choose_inset(scene, lens) if is_free else None
        if self.inset is not None:
            self.inset_area = self.inset_area or emptiest_place(lens, scene.staging, placer, self.offers_hint)
            board.box("inset").is_round = True
            own_lens = board.box("inset").show_lens(self.inset.lens(self.inset_area), is_to_scale=True)
            self._inset_still = self.inset.still(own_lens, moment)
        return drawing | ({board.cover: list(self.bars.still(self._bars_area))} if self.bars else {})

    def _choose_inset(self, scene: ScenePicture, lens: Lens) -> Inset | None:
        assert self.shown is not None
        if self.shown.overlay.magnifies and "magnifier" in self.shown.layers:
            magnifier = Magnifier(scene.staging, scene.ghosts.compared, lens)
            if magnifier.is_needed:
                return magnifier
        if isinstance(self.inset, SceneInset):
            return self.inset
        number = self.shown.run.model.scene_inset(self.scene_number)
        return None if number is None else SceneInset(self._picture_of(self.shown, self.shown.main, None, number))

    def settled(self, t: float) -> float:
        first, last = self.shown.span if self.shown else (0.0, 0.0)
        if not (piece := (last - first) / _PIECES):
            return -math.inf
        return min(first + piece * math.floor((t - first) / piece), t)

    def era(self, t: float) -> int:
        return self.shown.main.era(t) if self.shown else 0

    def left_behind(self, board: Board, since: float, until: float) -> Drawing:
        return {box: scene.left_behind(box.lens, since, until) for scene, box in self._scene_boxes(board)}

    def moving(self, board: Board, moment: Moment) -> Drawing:
        if self.scene is None:
            return {}
        t, lens = moment.t, board.main.lens
        drawing = {box: list(scene.moving(box.lens, self.settled(t), t)) for scene, box in self._scene_boxes(board)}
        marks = drawing[board.main] = [*(self.fan.dots(lens, t) if self.fan else ()), *drawing[board.main]]
        marks[:0] = stars(self.scene.staging, lens, t) if stars_move(self.scene.staging) else ()
        marks += push_marks(lens, self.pushes, moment)
        marks += cloud(lens, self.swarm, t) if self.swarm else []
        markers = self.scene.staging.markers
        if moment.chosen_event is not None and moment.chosen_event < markers.shape[1]:
            marks.append(choice_ring(lens.point(*markers[:, moment.chosen_event])))
        if self.inset is not None:
            box = board.box("inset")
            ring = self.inset.ring_at(t) if isinstance(self.inset, Magnifier) else self.scene.ring
            marks += [ring] if ring and ring is not self.scene.ring else []
            marks += inset_frame(box.lens.area, self.inset.caption, ring)
            drawing[box] = [*self._inset_still, *self.inset.moving(box.lens, t)]
        return drawing | ({board.cover: list(self.bars.moving(self._bars_area, t))} if self.bars else {})

    def on_top(self, board: Board) -> list[Mark]:
        marks = list(self.route.marks(board.main.lens)) if self.route else []
        if self.ruler and self.scene and not self.is_in_space:
            scenes = [(box.lens, picture.staging.scene) for picture, box in self._scene_boxes(board)]
            marks += ruler_marks([(lens, None if it.table.axes else it.unit) for lens, it in scenes], self.ruler)
        return marks
