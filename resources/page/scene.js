// One scene of a motion: what stands still, and what moves.

import { drawVector, fullLength, scalesOf } from "./arrows.js";
import { drawEventsOnStage, markedEvents } from "./events.js";
import { Lens } from "./lens.js";
import { extent, widened } from "./numbers.js";
import { Paths } from "./paths.js";
import { drawRegion, drawScale, drawStars } from "./scenery.js";
import { drawShape, outlineOf } from "./shapes.js";
import { drawStand } from "./space.js";
import { evenTimes } from "./tracks.js";

/** @import { Pen } from "./pen.js" */

const ROWS = 150;
const SHADOW = { colour: "grey", opacity: 0.4, isFlat: true };

/** @param {Track} track */
function evenRows(track) {
  return evenTimes(track, ROWS).map((t) => track.rowAt(t));
}

/** @param {SceneData} scene @param {Track} track @param {Float64Array[]} rows @returns {Bounds} */
function boundsOf(scene, track, rows) {
  /** @type {Iterable<number>[][]} */
  const [xs, ys] = [[], []];
  const add = (/** @type {Pair[]} */ points) => [xs.push(points.map(([x]) => x)), ys.push(points.map(([, y]) => y))];
  add([...scene.include, ...scene.handles.map((each) => each.at)].map(([x, y]) => [rows[0][x], rows[0][y]]));
  if (scene.stand) add([...scene.stand.floor, ...scene.stand.axes]);
  for (const shape of scene.shapes) {
    const { at, to, reach } = shape;
    if (shape.role === "line") {
      const [x, y] = track.curves(at);
      xs.push(x);
      ys.push(y);
    } else if (shape.role === "rests") add(shape.rests.map((each) => restAt(shape, each.state, track, track.tStart)));
    else if (reach === "outline") for (const t of evenTimes(track, 9)) add(outlineOf(shape, track, t, track.rowAt(t)));
    else if (reach !== "plane" && reach !== "stand") {
      for (const side of [-1, 1]) {
        const [x, y] = reach === "line" && side > 0 ? to : at;
        const radius = (/** @type {Float64Array} */ row) => (reach === "radius" ? side * row[shape.size] : 0);
        add(rows.map((row) => [row[x] + radius(row), row[y] + radius(row)]));
      }
    }
  }
  const [left, right] = extent(xs);
  const [bottom, top] = extent(ys);
  return right > left || top > bottom ? { left, right, bottom, top } : grown({ left, right, bottom, top }, 1);
}

/** @param {Bounds} bounds @param {number} room */
function grown({ left, right, bottom, top }, room) {
  return { left: left - room, right: right + room, bottom: bottom - room, top: top + room };
}

/** @param {ShapeData} shape @param {number[]} state @param {Track} track @param {number} t @returns {Pair} */
function restAt(shape, state, track, t) {
  const point = track.freely(shape.formula ?? 0, t, state)(0, 0);
  return [point[0], point[1]];
}

export class ScenePicture {
  /** @param {SceneData} scene @param {Motion} motion @param {Set<string>} layers */
  constructor(scene, motion, layers) {
    const { main } = motion;
    this.scene = scene;
    this.motion = motion;
    this.main = main;
    this.others = motion.tracks.slice(1);
    this.layers = layers;
    this.rows = evenRows(main);
    this.shapes = scene.shapes.filter(
      ({ layer, role }) => (!layer || layers.has(layer)) && (role !== "line" || layers.has("path")),
    );
    this.vectors = scene.vectors.filter((each) => layers.has(each.layer));
    this.scales = scalesOf(this.vectors, this.rows);
    this.markers = scene.markers ? markedEvents(motion) : [];
    const isFlashed = layers.has("strobe") && this.shapes.some((each) => each.isFlashed);
    this.flashes = isFlashed ? evenTimes(main, scene.poses).map((t) => ({ t, row: main.rowAt(t) })) : [];
    this.isGrounded = scene.shapes.some((each) => each.reach === "floor");
    const pins = this.others.filter((each) => each.look.role === "pin");
    const every = [boundsOf(scene, main, this.rows), ...pins.map((pin) => boundsOf(scene, pin, evenRows(pin)))];
    const [left, right] = extent(every.map((each) => [each.left, each.right]));
    const [bottom, top] = extent(every.map((each) => [each.bottom, each.top]));
    this.bounds = { left, right, bottom, top };
    this.lens = new Lens({ left: 0, top: 0, width: 1, height: 1 }, [0, 1], [0, 1]);
    /** @type {Paths | null} */
    this.paths = null;
  }

  /** As large as it fits, with room for its vectors. @param {Area} area @param {number} em */
  framed(area, em) {
    const { left, right, bottom, top } = this.bounds;
    if (this.scene.axes) return new Lens(area, widened([left, right], 0.13), widened([bottom, top], 0.15));
    const margin = Math.max(this.isGrounded ? 1.9 * em : 1.3 * em, this.vectors.length ? fullLength(area, em) / 2 : 0);
    return Lens.fitted(this.bounds, area, margin, this.isGrounded);
  }

  /** The part that a step has zoomed to. @param {Area} area @param {[number, number, number, number]} window */
  zoomed(area, [left, right, bottom, top]) {
    if (this.scene.axes) return new Lens(area, [left, right], [bottom, top]);
    return Lens.fitted({ left, right, bottom, top }, area, 0, false);
  }

  /** @param {Lens} lens */
  lookThrough(lens) {
    this.lens = lens;
    this.paths = new Paths(this.shapes, this.layers.has("path") ? this.scene.leading : null, this.motion, lens);
  }

  /** Pixels at which something is drawn at some time. */
  get visited() {
    const drawn = this.scene.shapes.filter((each) => ["point", "radius"].includes(each.reach));
    const handles = this.scene.handles.map((each) => this.lens.place(this.rows[0], each.at));
    return [...handles, ...this.rows.flatMap((row) => drawn.map((each) => this.lens.place(row, each.at)))];
  }

  /** @param {Pen} pen @param {ShapeData[]} shapes @param {number} t @param {Float64Array} row */
  drawSolids(pen, shapes, t, row) {
    const solids = shapes.filter((each) => each.role === "solid");
    if (this.scene.stand) solids.sort((one, other) => row[one.depth] - row[other.depth]);
    const spots = solids.map((shape) => drawShape(pen, this.lens, shape, this.main, t, row));
    if (this.scene.isInset || !spots.some(Boolean)) return;
    for (const { at, to, size } of solids.filter((each) => each.reach === "line")) {
      const [x, y] = this.lens.place(row, at);
      const [lastX, lastY] = this.lens.place(row, to);
      const half = Math.abs(row[size] * this.lens.scale) / 2;
      for (let share = 0.1; share < 1; share += 0.1)
        pen.keepClear([x + share * (lastX - x), y + share * (lastY - y)], half + 1);
    }
    for (const spot of spots) if (spot) pen.keepClear(spot.at, 0.7 * spot.gap);
    for (const [n, spot] of spots.entries()) {
      const { label, colour } = solids[n];
      const lettering = { colour: colour === "grey" ? "ink" : colour, isBold: true };
      if (spot && this.lens.sees(spot.at))
        pen.label(label, spot.at, spot.gap + 0.3 * pen.em, this.lens.area, lettering);
    }
  }

  /** @param {Pen} pen @param {number} until @param {number} opacity */
  drawFlashes(pen, until, opacity) {
    for (const { t, row } of this.flashes.filter((each) => each.t <= until)) {
      for (const shape of this.shapes.filter((each) => each.isFlashed)) {
        drawShape(pen, this.lens, shape, this.main, t, row, { colour: shape.colour, opacity, isFlat: true });
      }
    }
  }

  /** The scene's caption and its legend, in the top corner. @param {Pen} pen @param {ShapeData[]} shapes */
  drawNotes(pen, shapes) {
    const { em } = pen;
    const { left, top, width } = this.lens.area;
    const named = shapes.filter((each) => each.isInLegend && each.label);
    const legend = named.map(({ label, colour }) => ({ words: `● ${label}`, colour }));
    const notes = [{ words: this.scene.caption, colour: "muted" }, ...legend].filter((each) => each.words);
    for (const [n, { words, colour }] of notes.entries()) {
      const y = top + (0.9 + 1.2 * n) * em;
      const used = pen.text(words, [left + width - em / 2, y], { colour, align: "right", size: 0.82 }, width - em);
      pen.taken.push({ left: left + width - used - em, top: y - 0.6 * em, width: used + em, height: 1.2 * em });
    }
  }

  /** @param {Pen} pen @param {Moment} moment */
  still(pen, { until }) {
    const { lens, main, scene } = this;
    const inSight = this.shapes.filter((each) => each.reach !== "plane");
    for (const shape of this.shapes.filter((each) => each.reach === "plane")) {
      if (drawRegion(pen, lens, shape, main)) inSight.push(shape);
    }
    if (scene.stand) drawStand(pen, lens, scene.stand);
    const behind = this.shapes.filter((each) => each.isBehind);
    this.drawSolids(pen, behind, main.tStart, this.rows[0]);
    if (!scene.isInset) {
      drawScale(pen, lens, scene, this.isGrounded);
      this.drawNotes(pen, inSight);
    }
    this.paths?.still(pen, until);
    this.drawFlashes(pen, until, 0.15);
    if (scene.markers) drawEventsOnStage(pen, lens, this.markers, scene.markers, until);
  }

  /** @param {Pen} pen @param {Track} track @param {number} t @param {import("./shapes.js").Coat} coat */
  drawBodies(pen, track, t, coat) {
    const row = track.rowAt(t);
    for (const shape of this.shapes.filter((each) => each.isBody))
      drawShape(pen, this.lens, shape, track, t, row, coat);
    return row;
  }

  /** @param {Pen} pen @param {Moment} moment @param {boolean} isHeld */
  moving(pen, { t }, isHeld) {
    const { lens, main, scene } = this;
    const { em } = pen;
    const row = main.rowAt(t);
    if (scene.backdrop === "space") drawStars(pen, lens, row[scene.starsTurn] || 0);
    for (const shape of this.shapes.filter((each) => each.shadows.length))
      drawShape(pen, lens, { ...shape, primitives: shape.shadows }, main, t, row, SHADOW);
    this.paths?.moving(pen, t);
    this.drawFlashes(pen, t, 0.3);
    for (const shape of this.shapes) {
      for (const { state, marker, name } of shape.rests) {
        const at = lens.place(restAt(shape, state, main, t), [0, 1]);
        pen.marker(at, marker, shape.colour, 0.4 * em);
        if (name) pen.label(name, at, 0.6 * em, lens.area, { colour: shape.colour });
      }
    }
    if (isHeld) this.drawBodies(pen, main, main.tStart, { colour: "accent", opacity: 0.35, isFlat: true });
    for (const pin of this.others.filter((each) => each.look.role === "pin")) {
      this.drawBodies(pen, pin, t, { colour: pin.look.colour, opacity: 0.4, isFlat: true });
    }
    this.drawSolids(
      pen,
      this.shapes.filter((each) => !each.isBehind),
      t,
      row,
    );
    for (const track of this.others.filter((each) => each.look.role === "linear")) {
      const { colour, dash, label } = track.look;
      const own = this.drawBodies(pen, track, t, { colour, outline: dash });
      if (!scene.leading) continue;
      pen.marker(lens.place(own, scene.leading), "hollow", colour, 0.4 * em);
      pen.label(label, lens.place(own, scene.leading), 0.7 * em, lens.area, { colour, isBold: true });
    }
    for (const each of this.vectors)
      drawVector(pen, lens, each, row, this.scales.get(each.kind) ?? 1, !scene.axes, main.isExact);
  }
}
