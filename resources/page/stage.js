// The stage: a scene, with another beside it or in an inset, and the bars.

import { Bars } from "./bars.js";
import { ScenePicture } from "./scene.js";
import { drawBackdrop } from "./scenery.js";
import { page } from "./shelf.js";

/** @import { Pen } from "./pen.js" */

// Below this share of its fitted scale, a scene is too small to leave in the frame that it had.
const SMALLEST_SHARE = 0.45;

/** The layers that would show something. @param {StageData} data */
export function layersOf({ scenes, bars }) {
  const shapes = scenes.flatMap((scene) => scene.shapes);
  const used = new Set([...shapes, ...scenes.flatMap((scene) => scene.vectors)].map((each) => each.layer));
  if (bars) used.add("energy");
  if (shapes.some((each) => each.isFlashed)) used.add("strobe");
  return Object.keys(page.layers).filter((layer) => used.has(layer));
}

/** A square in the area, as far as it can be from all these pixels. @param {Area} area @param {Pair[]} pixels
 * @param {number} em */
function emptiestPlace({ left, top, width, height }, pixels, em) {
  const side = Math.min(0.46 * height, 0.36 * width);
  const places = Array.from({ length: 81 }, (_, n) => ({
    left: left + 3 * em + ((width - side - 3.5 * em) * (n % 9)) / 8,
    top: top + em + ((height - side - 4.4 * em) * Math.floor(n / 9)) / 8,
    width: side,
    height: side,
  }));
  const room = (/** @type {Area} */ place) =>
    Math.min(...pixels.map(([x, y]) => Math.hypot(x - place.left - side / 2, y - place.top - side / 2) || Infinity));
  const rooms = places.map(room);
  return places[rooms.indexOf(Math.max(...rooms))];
}

export class StagePicture {
  /** It keeps the frame of an `earlier` one while that serves, so that the effect of a slider can be seen.
   * @param {StageData} data @param {Motion} motion @param {Set<string>} layers @param {StagePicture | null} earlier */
  constructor(data, motion, layers, earlier) {
    this.data = data;
    this.track = motion.main;
    this.colours = page.colours[data.scenes[0].backdrop];
    const [main, other] = data.scenes.map((scene) => new ScenePicture(scene, motion, layers));
    this.main = main;
    /** @type {ScenePicture | null} */
    this.inset = other?.scene.isInset ? other : null;
    /** @type {ScenePicture[]} */
    this.scenes = other && !this.inset ? [main, other] : [main];
    this.bars = data.bars && layers.has("energy") ? new Bars(data.bars, main.rows) : null;
    this.whole = { left: 0, top: 0, width: 0, height: 0 };
    this.barsArea = this.whole;
    /** @type {import("./lens.js").Lens[]} */
    this.keptLenses = earlier?.lenses ?? [];
  }

  get lenses() {
    return [...this.scenes, ...(this.inset ? [this.inset] : [])].map((each) => each.lens);
  }

  /** @param {Area} whole @param {Pen} pen @param {boolean} isHeld */
  layOut(whole, { em }, isHeld) {
    const barsWidth = this.bars ? Math.min(9 * em, 0.36 * whole.width) : 0;
    const room = { ...whole, width: whole.width - barsWidth };
    this.whole = whole;
    this.barsArea = { ...whole, left: room.width, width: barsWidth - 0.6 * em };
    const count = this.scenes.length;
    const [width, height] =
      room.width > room.height ? [room.width / count, room.height] : [room.width, room.height / count];
    for (const [n, scene] of this.scenes.entries()) {
      const area = { left: n * (room.width - width), top: n * (room.height - height), width, height };
      const best = scene.framed(area, em);
      const kept = this.keptLenses[n];
      const isAlike = kept && JSON.stringify(kept.area) === JSON.stringify(area);
      const share = isAlike ? Math.min(kept.scale / best.scale, kept.uprightScale / best.uprightScale) : 0;
      const keepsServing = isAlike && (isHeld || (share > SMALLEST_SHARE && kept.holds(scene.bounds)));
      const usual = keepsServing ? kept : best;
      scene.lookThrough(scene === this.main && this.data.window ? scene.zoomed(area, this.data.window) : usual);
    }
    if (this.inset) {
      const isKept = this.main.lens === this.keptLenses[0];
      const area = isKept ? this.keptLenses[1].area : emptiestPlace(room, this.main.visited, em);
      this.inset.lookThrough(this.inset.framed(area, em / 3));
    }
  }

  handles() {
    return this.scenes.flatMap(({ scene, lens }) => scene.handles.map((handle) => ({ handle, lens })));
  }

  /** @param {Pen} pen @param {Moment} moment */
  still(pen, moment) {
    drawBackdrop(pen, this.whole);
    if (this.inset) pen.taken.push(this.inset.lens.area);
    for (const scene of this.scenes) pen.within(this.roomOf(scene), () => scene.still(pen, moment));
  }

  /** A scene that is alone goes on behind the bars. @param {ScenePicture} scene */
  roomOf(scene) {
    return this.scenes.length > 1 ? scene.lens.area : this.whole;
  }

  /** @param {Pen} pen @param {Moment} moment @param {boolean} isHeld */
  moving(pen, moment, isHeld) {
    for (const scene of this.scenes) pen.within(this.roomOf(scene), () => scene.moving(pen, moment, isHeld));
    this.bars?.draw(pen, this.barsArea, this.track.rowAt(moment.t));
    if (this.inset) this.drawInset(pen, this.inset, moment);
  }

  /** @param {Pen} pen @param {ScenePicture} inset @param {Moment} moment */
  drawInset(pen, inset, moment) {
    const { area } = inset.lens;
    const { taken } = pen;
    const x = area.left + area.width / 2;
    const y = area.top + area.height / 2;
    pen.taken = [];
    const draw = () => {
      pen.panel(area, pen.paint("inset"));
      inset.still(pen, moment);
      inset.moving(pen, moment, false);
    };
    pen.within(area, draw, true);
    pen.taken = taken;
    pen.context.beginPath();
    pen.addCircle([x, y], area.width / 2);
    const { scene, lens } = this.main;
    if (scene.leading) pen.addCircle(lens.place(this.track.rowAt(moment.t), scene.leading), 1.3 * pen.em);
    pen.stroke({ colour: "muted", width: 1 });
    const room = 2 * Math.min(x, this.whole.width - x) - pen.em / 2;
    pen.text(inset.scene.title, [x, y + area.height / 2 + 0.7 * pen.em], { colour: "muted", size: 0.78 }, room);
  }
}
