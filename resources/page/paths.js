// The paths of a scene: its trails, the solver's steps, and those of the other tracks.

import { countBefore } from "./tracks.js";

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

// Of a trail that is longer than so many widths of its picture, only this share of the run is drawn strong.
const TANGLE = 12;
const RECENT = 0.05;

/** The part of a path between two times. @param {Lens} lens @param {Track} track @param {Pair} columns */
function pathOf(lens, track, columns, until = Infinity, since = -Infinity) {
  const [xs, ys] = track.curves(columns);
  const points = lens.trace(xs, ys, countBefore(track.times, until), countBefore(track.times, since));
  if (until < Infinity && !track.look.isSampled) points.push(lens.place(track.rowAt(until), columns));
  return points;
}

/** @param {Pair[]} points */
function lengthOf(points) {
  let length = 0;
  for (let n = 1; n < points.length; n++) {
    length += Math.hypot(points[n][0] - points[n - 1][0], points[n][1] - points[n - 1][1]) || 0;
  }
  return length;
}

export class Paths {
  /** The other tracks have a path only at the `leading` point.
   * @param {ShapeData[]} shapes @param {Pair | null} leading @param {Motion} motion @param {Lens} lens */
  constructor(shapes, leading, { main, tracks }, lens) {
    this.main = main;
    this.others = tracks.slice(1);
    this.leading = leading;
    this.lens = lens;
    this.dots = shapes.filter((each) => each.role === "dots");
    this.lines = shapes
      .filter((each) => each.role === "line")
      .map((shape) => ({ ...shape, isTangle: lengthOf(pathOf(lens, main, shape.at)) > TANGLE * lens.area.width }));
  }

  /** @param {Pen} pen @param {Pair} leading @param {number} until */
  drawOthers(pen, leading, until) {
    const hasOwnPlan = this.lines.some((each) => each.isDashed && each.label);
    for (const track of this.others) {
      const { role, colour, dash, label } = track.look;
      const points = pathOf(this.lens, track, leading, role === "linear" ? until : Infinity);
      if (role !== "plan") pen.line(points, { colour, dash, width: pen.em / 8, opacity: role === "pin" ? 0.6 : 0.45 });
      else if (!hasOwnPlan) pen.line(points, { colour, width: 0.7 * pen.em });
      if (role === "pin") pen.label(label, points[points.length >> 1], 3, this.lens.area, { colour });
    }
  }

  /** In full and faint, as far as they are no secret. @param {Pen} pen @param {number} until */
  still(pen, until) {
    const { lens, main } = this;
    const { em } = pen;
    const isCompared = this.others.some((each) => each.look.role === "linear");
    if (this.leading) this.drawOthers(pen, this.leading, until);
    for (const { at, colour } of this.dots) {
      const times = Array.from(main.stepTimes).filter((t) => t <= until);
      const points = times.map((t) => lens.place(main.rowAt(t), at));
      pen.line(points, { colour, width: em / 7, dash: "points" });
    }
    for (const { at, colour, isDashed, isTangle, label } of this.lines) {
      const isPlan = isDashed && isCompared;
      const points = pathOf(lens, main, at, isPlan ? Infinity : until);
      if (isPlan) pen.line(points, { colour: "line", width: 0.7 * em });
      else if (isDashed) pen.line(points, { colour, width: em / 9, dash: "dash" });
      else if (isTangle) pen.line(points, { colour, width: em / 10, opacity: 0.45 });
      else pen.line(points, { colour, width: em / 5, opacity: 0.3 });
      if (!label || until < Infinity) continue;
      const lettering = { colour: isDashed ? "muted" : colour, isBold: !isDashed };
      pen.label(label, points[Math.floor(0.8 * points.length)], 0.8 * em, lens.area, lettering);
    }
  }

  /** @param {Pen} pen @param {number} t */
  moving(pen, t) {
    const { main } = this;
    for (const { at, colour, isTangle } of this.lines.filter((each) => !each.isDashed)) {
      const since = isTangle ? t - RECENT * (main.tEnd - main.tStart) : -Infinity;
      pen.line(pathOf(this.lens, main, at, t, since), { colour, width: pen.em / 5 });
    }
  }
}
