// A graph: its axes, its curves and their dots at the present time.

import { drawEvent } from "./events.js";
import { Lens } from "./lens.js";
import { extent, readingIn, short, ticks, widened } from "./numbers.js";
import { page } from "./shelf.js";
import { countBefore } from "./tracks.js";

/** @import { Pen, Stroke } from "./pen.js" */

/** @typedef {object} Series
 * @property {Float64Array} xs
 * @property {Float64Array} ys
 * @property {Stroke} stroke Its width is in ems.
 * @property {Float64Array} [times] Without them it is no secret in Predict.
 * @property {boolean} [isFitted] Whether the axes have to hold it.
 * @property {string} [legend]
 * @property {(t: number) => Pair} [pointAt] If given, it has a dot.
 * @property {string} [name] What stands at its dot, before the reading. */

/** @typedef {{t: number, at: Pair, look: EventData}} Mark */

/** Near a zero the values are as small as chance makes them, so the very smallest are left out.
 * @param {Iterable<number>[]} lists @returns {Pair} */
function logSpan(lists) {
  const sizes = Float64Array.from(
    lists.flatMap((values) => Array.from(values)).filter((it) => it > 0 && it < 1e300),
  ).sort();
  return sizes.length ? [sizes[Math.floor(0.02 * sizes.length)] / 2, 2 * sizes[sizes.length - 1]] : [0.1, 10];
}

export class ChartPicture {
  /** @param {ChartData} data @param {Series[]} series @param {Mark[]} marks @param {Pair} timeSpan
   * @param {ChartPicture | null} earlier */
  constructor(data, series, marks, timeSpan, earlier) {
    this.data = data;
    this.series = series;
    this.marks = marks;
    this.colours = page.colours.plain;
    this.isOfTime = data.across === null;
    /** @type {Lens | undefined} */
    this.lens = earlier?.lens;
    this.whole = { left: 0, top: 0, width: 0, height: 0 };
    const fitted = series.filter((each) => each.isFitted);
    const marked = (/** @type {number} */ axis) => marks.map((mark) => mark.at[axis]);
    const spanOf = (/** @type {Iterable<number>[]} */ lists, /** @type {boolean} */ isLog) =>
      isLog ? logSpan(lists) : widened(extent(lists), 0.08);
    const xs = [marked(0), ...fitted.map((each) => each.xs)];
    const [first, last] = data.x ?? (this.isOfTime && !data.isLogX ? timeSpan : spanOf(xs, data.isLogX));
    const inSight = (/** @type {Series} */ own) => own.ys.filter((_, n) => own.xs[n] >= first && own.xs[n] <= last);
    const ys = [data.includes, this.isOfTime ? [] : marked(1), ...fitted.map(inSight)];
    /** @type {Pair[]} */
    this.spans = [last > first ? [first, last] : [first, first + 1], data.y ?? spanOf(ys, data.isLogY)];
  }

  /** @param {Area} whole @param {Pen} pen @param {boolean} isHeld */
  layOut(whole, pen, isHeld) {
    const { em } = pen;
    const [xSpan, ySpan] = this.spans;
    const { isLogX, isLogY } = this.data;
    this.whole = whole;
    if (isHeld && this.lens) return;
    const hasLegend = this.series.some((each) => each.legend);
    const top = (hasLegend ? 2.9 : 1.7) * em;
    const height = whole.height - top - (this.isOfTime ? 1.5 : 2.6) * em;
    const widths = ticks(ySpan, height / (2 * em), isLogY).map(([, words]) => pen.widthOf(words, { size: 0.8 }));
    const left = Math.max(1.9 * em, ...widths) + 0.6 * em;
    this.lens = new Lens({ left, top, width: whole.width - left - 1.1 * em, height }, xSpan, ySpan, isLogX, isLogY);
  }

  handles() {
    return this.data.handle && this.lens ? [{ handle: this.data.handle, lens: this.lens }] : [];
  }

  /** @param {Pen} pen @param {Lens} lens */
  drawAxes(pen, lens) {
    const { em } = pen;
    const { left, top, width, height } = lens.area;
    const { xName } = this.data;
    const bottom = top + height;
    const right = left + width;
    const lettering = { colour: "muted", size: 0.8 };
    for (const [value, words] of ticks(lens.ySpan, Math.max(height / (2 * em), 2.5), lens.isLogY)) {
      pen.panel({ left, top: Math.round(lens.y(value)), width, height: 1 }, pen.paint("grid"));
      pen.text(words, [left - em / 3, lens.y(value)], { ...lettering, align: "right" });
    }
    const across = ticks(lens.xSpan, Math.max(width / (4 * em), 3), lens.isLogX);
    for (const [n, [value, words]] of across.entries()) {
      const unit = this.isOfTime && n === across.length - 1 && xName ? ` ${xName}` : "";
      pen.text(words + unit, [lens.x(value), bottom + 0.75 * em], lettering);
    }
    if (!this.isOfTime) pen.text(xName, [right, bottom + 1.9 * em], { align: "right", isBold: true }, width);
    pen.line(
      [
        [left, top],
        [left, bottom],
        [right, bottom],
      ],
      { colour: "grey", width: 1 },
    );
  }

  /** @param {Pen} pen */
  drawHeading(pen) {
    const { em } = pen;
    pen.text(this.data.heading, [em / 3, 0.8 * em], { align: "left", isBold: true, size: 0.95 }, this.whole.width - em);
    const entries = new Map(this.series.filter((each) => each.legend).map((each) => [each.legend ?? "", each.stroke]));
    let x = em / 2;
    for (const [words, stroke] of entries) {
      pen.line(
        [
          [x, 2 * em],
          [x + 1.3 * em, 2 * em],
        ],
        { ...stroke, width: stroke.width * em },
      );
      x +=
        2.6 * em +
        pen.text(
          words,
          [x + 1.7 * em, 2 * em],
          { align: "left", size: 0.82 },
          this.whole.width / entries.size - 2.6 * em,
        );
    }
  }

  /** @param {Pen} pen @param {Moment} moment */
  still(pen, { until }) {
    const lens = /** @type {Lens} */ (this.lens);
    const { em } = pen;
    const { left, top, width, height } = lens.area;
    this.drawAxes(pen, lens);
    this.drawHeading(pen);
    pen.within({ left: left - 6, top: top - 6, width: width + 12, height: height + 12 }, () => {
      for (const { xs, ys, times, stroke } of this.series) {
        // A line from very far away would be bent, so all that lies before a zoom is left out.
        const first = this.isOfTime ? Math.max(countBefore(xs, lens.xSpan[0]) - 1, 0) : 0;
        const count = times && until < Infinity ? countBefore(times, until) : xs.length;
        pen.line(lens.trace(xs, ys, count, first), { ...stroke, width: stroke.width * em });
      }
      for (const { at, marker } of this.data.points) pen.marker(lens.place(at, [0, 1]), marker, "ink", 0.36 * em);
      for (const { at, look } of this.marks.filter((each) => each.t <= until)) {
        drawEvent(pen, lens.place(at, [0, 1]), look, this.marks.length);
      }
    });
  }

  /** @param {Pen} pen @param {Moment} moment */
  moving(pen, { t }) {
    const lens = /** @type {Lens} */ (this.lens);
    const { em } = pen;
    const { top, height } = lens.area;
    if (this.isOfTime && lens.sees([lens.x(t), top])) {
      pen.panel({ left: lens.x(t), top, width: 1, height }, pen.paint("muted", 0, 0.7));
    }
    for (const { pointAt, stroke, name } of this.series) {
      const point = pointAt?.(t);
      const at = point && lens.place(point, [0, 1]);
      if (!(at && lens.sees(at))) continue;
      pen.marker(at, "circle", stroke.colour, 0.3 * em);
      const words = `${name} ${lens.isLogY ? short(point[1], 3) : readingIn(point[1], lens.ySpan)}`.trim();
      // The words stand on a side that the curve does not go to.
      const way = (pointAt?.(t + (lens.xSpan[1] - lens.xSpan[0]) / 50)[1] ?? 0) > point[1] ? 1 : -1;
      const sides = /** @type {Pair[]} */ ([1, -1].map((side) => [side, side * way]));
      if (name !== undefined) pen.label(words, at, 0.2 * em, lens.area, { colour: stroke.colour, isBold: true, sides });
    }
  }
}
