// One scene of a motion: what stands still, and what moves.

import { drawVector, fullLength, scalesOf } from "./arrows.js";
import { Lens } from "./lens.js";
import { extent, widened } from "./numbers.js";
import { drawRegion, drawScale, drawStars } from "./scenery.js";
import { drawShape, outlineOf } from "./shapes.js";
import { countBefore, evenTimes } from "./tracks.js";

/** @import { Pen } from "./pen.js" */

const [ROWS, MOST_MARKERS, MOST_NAMED, MOST_NUMBERED] = [150, 2000, 3, 30];
// Of a trail that is longer than so many widths of its picture, only this share of the run is drawn strong.
const [TANGLE, RECENT] = [12, 0.05];

/** The events that get a marker, each with its row. @param {Motion} motion */
export function markedEvents({ main, events }) {
  const numbered = main.firings.map((firing, n) => ({ ...firing, number: n + 1, look: events[firing.event] }));
  const shown = numbered.filter((each) => each.look.isShown).slice(0, MOST_MARKERS);
  return shown.map((each) => ({ ...each, row: main.rowAt(each.t) }));
}

/** @param {Pen} pen @param {Pair} at @param {EventData} look @param {number} count Of all the markers. */
export function drawEvent(pen, at, { marker, colour, isClock }, count) {
  if (isClock && count > 12) pen.line([at], { colour, width: 0.16 * pen.em, dash: "points" });
  else pen.marker(at, marker, colour, 0.36 * pen.em);
}

/** @param {SceneData} scene @param {Track} track @param {Float64Array[]} rows @returns {Bounds} */
function boundsOf(scene, track, rows) {
  /** @type {Iterable<number>[][]} */
  const [xs, ys] = [[], []];
  const add = (/** @type {Pair[]} */ points) => [xs.push(points.map(([x]) => x)), ys.push(points.map(([, y]) => y))];
  add([...scene.include, ...scene.handles.map((each) => each.at)].map(([x, y]) => [rows[0][x], rows[0][y]]));
  for (const shape of scene.shapes) {
    const { at, to, reach } = shape;
    if (shape.role === "line") {
      const [x, y] = track.curves(at);
      xs.push(x);
      ys.push(y);
    } else if (shape.role === "rests") add(shape.rests.map((each) => restAt(shape, each.state, track, track.tStart)));
    else if (reach === "outline") for (const t of evenTimes(track, 9)) add(outlineOf(shape, track, t, track.rowAt(t)));
    else if (reach !== "plane") {
      for (const side of [-1, 1]) {
        const [x, y] = reach === "line" && side > 0 ? to : at;
        const radius = (/** @type {Float64Array} */ row) => (reach === "radius" ? side * row[shape.size] : 0);
        add(rows.map((row) => [row[x] + radius(row), row[y] + radius(row)]));
      }
    }
  }
  const [[left, right], [bottom, top]] = [extent(xs), extent(ys)];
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

/** The part of a path between two times. @param {Lens} lens @param {Track} track @param {Pair} columns */
function pathOf(lens, track, columns, until = Infinity, since = -Infinity) {
  const [[xs, ys], { times }] = [track.curves(columns), track];
  const points = lens.trace(xs, ys, countBefore(times, until), countBefore(times, since));
  return until < Infinity && track.look.dash !== "points"
    ? [...points, lens.place(track.rowAt(until), columns)]
    : points;
}

export class ScenePicture {
  /** @param {SceneData} scene @param {Motion} motion @param {Set<string>} layers */
  constructor(scene, motion, layers) {
    const { main } = motion;
    this.scene = scene;
    this.main = main;
    this.others = motion.tracks.slice(1);
    this.layers = layers;
    this.rows = evenTimes(main, ROWS).map((t) => main.rowAt(t));
    this.shapes = scene.shapes.filter(
      ({ layer, role }) => (!layer || layers.has(layer)) && (role !== "line" || layers.has("path")),
    );
    this.vectors = scene.vectors.filter((each) => layers.has(each.layer));
    this.scales = scalesOf(this.vectors, this.rows);
    this.markers = scene.markers ? markedEvents(motion) : [];
    const isFlashed = layers.has("strobe") && this.shapes.some((each) => each.isFlashed);
    this.flashes = isFlashed ? evenTimes(main, scene.poses).map((t) => ({ t, row: main.rowAt(t) })) : [];
    this.isGrounded = scene.shapes.some((each) => each.reach === "floor");
    const own = boundsOf(scene, main, this.rows);
    const pins = this.others.filter((each) => each.look.role === "pin");
    const every = [
      own,
      ...pins.map((pin) =>
        boundsOf(
          scene,
          pin,
          evenTimes(pin, ROWS).map((t) => pin.rowAt(t)),
        ),
      ),
    ];
    const [left, right] = extent(every.map((each) => [each.left, each.right]));
    const [bottom, top] = extent(every.map((each) => [each.bottom, each.top]));
    this.bounds = { left, right, bottom, top };
    this.lens = new Lens({ left: 0, top: 0, width: 1, height: 1 }, [0, 1], [0, 1]);
    this.isTangle = false;
  }

  /** As large as it fits, with room for its vectors. @param {Area} area @param {number} em */
  framed(area, em, bounds = this.bounds) {
    const { left, right, bottom, top } = bounds;
    if (this.scene.axes) return new Lens(area, widened([left, right], 0.13), widened([bottom, top], 0.15));
    const margin = Math.max(this.isGrounded ? 1.9 * em : 1.3 * em, this.vectors.length ? fullLength(area, em) / 2 : 0);
    return Lens.fitted(bounds, area, bounds === this.bounds ? margin : 0, this.isGrounded && bounds === this.bounds);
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
    const spots = solids.map((shape) => drawShape(pen, this.lens, shape, this.main, t, row));
    for (const { at, to, size } of spots.some(Boolean) ? solids.filter((each) => each.reach === "line") : []) {
      const [[x, y], [lastX, lastY]] = [this.lens.place(row, at), this.lens.place(row, to)];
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

  /** The paths in full and faint, as far as they are no secret. @param {Pen} pen @param {number} until */
  drawPaths(pen, until) {
    const [{ lens, main, scene }, { em }] = [this, pen];
    const isCompared = this.others.some((each) => each.look.role === "linear");
    const hasOwnPlan = this.shapes.some((each) => each.role === "line" && each.isDashed && each.label);
    for (const track of this.layers.has("path") && scene.leading ? this.others : []) {
      const { role, colour, dash, label } = track.look;
      const points = pathOf(lens, track, /** @type {Pair} */ (scene.leading), role === "linear" ? until : Infinity);
      if (role !== "plan") pen.line(points, { colour, dash, width: em / 8, opacity: role === "pin" ? 0.6 : 0.45 });
      else if (!hasOwnPlan) pen.line(points, { colour, width: 0.7 * em });
      if (role === "pin") pen.label(label, points[points.length >> 1], 3, lens.area, { colour });
    }
    for (const { role, at, colour, isDashed, label } of this.shapes) {
      if (role === "dots") {
        const times = Array.from(main.stepTimes).filter((t) => t <= until);
        pen.line(
          times.map((t) => lens.place(main.rowAt(t), at)),
          { colour, width: em / 7, dash: "points" },
        );
      }
      if (role !== "line") continue;
      const points = pathOf(lens, main, at, until);
      const length = points.reduce(
        (sum, [x, y], n) => sum + (n && (Math.hypot(x - points[n - 1][0], y - points[n - 1][1]) || 0)),
        0,
      );
      this.isTangle = !isDashed && length > TANGLE * lens.area.width;
      if (!isDashed)
        pen.line(points, { colour, width: em / (this.isTangle ? 10 : 5), opacity: this.isTangle ? 0.45 : 0.3 });
      else pen.line(points, isCompared ? { colour: "line", width: 0.7 * em } : { colour, width: em / 9, dash: "dash" });
      const lettering = { colour: isDashed ? "muted" : colour, isBold: !isDashed };
      if (label && until === Infinity)
        pen.label(label, points[Math.floor(0.8 * points.length)], 0.8 * em, lens.area, lettering);
    }
  }

  /** @param {Pen} pen @param {number} since @param {number} until @param {number} opacity */
  drawFlashes(pen, since, until, opacity) {
    for (const { t, row } of this.flashes.filter((each) => each.t > since && each.t <= until)) {
      for (const shape of this.shapes.filter((each) => each.isFlashed)) {
        drawShape(pen, this.lens, shape, this.main, t, row, { colour: shape.colour, opacity, isFlat: true });
      }
    }
  }

  /** An event that fires a few times is named, and one that fires often is numbered. @param {Pen} pen
   * @param {number} until */
  drawEvents(pen, until) {
    const { markers, lens } = this;
    /** @type {Pair[]} */
    const labelled = [];
    for (const { row, look, number } of markers.filter((each) => each.t <= until)) {
      const at = lens.place(row, /** @type {Pair} */ (this.scene.markers));
      drawEvent(pen, at, look, markers.length);
      if (markers.length > MOST_NUMBERED || labelled.some(([x, y]) => Math.hypot(x - at[0], y - at[1]) < pen.em))
        continue;
      const alike = markers
        .filter((each) => each.look === look)
        .map((each) => lens.place(each.row, this.scene.markers ?? [0, 0]));
      const isOnePlace = alike.every(([x, y]) => Math.hypot(x - at[0], y - at[1]) < pen.em);
      const words = isOnePlace || alike.length <= MOST_NAMED ? look.label : `${number}`;
      labelled.push(at);
      if (lens.sees(at)) pen.label(words, at, 0.6 * pen.em, lens.area, { colour: look.colour, isBold: true });
    }
  }

  /** @param {Pen} pen @param {Moment} moment */
  still(pen, { until }, hasScale = true) {
    const [{ lens, main, scene }, { em }] = [this, pen];
    const { left, top, width } = lens.area;
    const isDrawn = (/** @type {ShapeData} */ shape) => shape.reach !== "plane" || drawRegion(pen, lens, shape, main);
    const named = this.shapes.filter(isDrawn).filter((each) => each.isInLegend && each.label && hasScale);
    this.drawSolids(
      pen,
      this.shapes.filter((each) => each.isBehind),
      main.tStart,
      this.rows[0],
    );
    if (hasScale) drawScale(pen, lens, scene, this.isGrounded);
    const notes = [...(hasScale && scene.caption ? [{ label: scene.caption, colour: "muted" }] : []), ...named];
    for (const [n, { label, colour }] of notes.entries()) {
      const [words, y] = [n || !scene.caption ? `● ${label}` : label, top + (0.9 + 1.2 * n) * em];
      const used = pen.text(words, [left + width - em / 2, y], { colour, align: "right", size: 0.82 }, width - em);
      pen.taken.push({ left: left + width - used - em, top: y - 0.6 * em, width: used + em, height: 1.2 * em });
    }
    this.drawPaths(pen, until);
    this.drawFlashes(pen, -Infinity, until, 0.15);
    this.drawEvents(pen, until);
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
    const [{ lens, main, scene }, { em }] = [this, pen];
    const [row, since] = [main.rowAt(t), this.isTangle ? t - RECENT * (main.tEnd - main.tStart) : -Infinity];
    if (scene.backdrop === "space") drawStars(pen, lens, row[scene.starsTurn] || 0);
    for (const { at, colour } of this.shapes.filter((each) => each.role === "line" && !each.isDashed)) {
      pen.line(pathOf(lens, main, at, t, since), { colour, width: em / 5 });
    }
    this.drawFlashes(pen, -Infinity, t, 0.3);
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
    for (const each of this.vectors) drawVector(pen, lens, each, row, this.scales.get(each.kind) ?? 1, !scene.axes);
  }
}
