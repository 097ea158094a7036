// What each graph shows of a motion, and the gap between a nonlinear run and its linear models.

import { ChartPicture } from "./chart.js";
import { filled } from "./elements.js";
import { markedEvents } from "./events.js";
import { largest, short } from "./numbers.js";
import { page, unpacked } from "./shelf.js";

/** @import { Series } from "./chart.js" */

const WIDTHS = { main: 0.17, linear: 0.1, plan: 0.6, pin: 0.12 };
const FROM_THE_BACK = ["plan", "pin", "main", "linear"];

/** @param {ChartData} data @param {Track} track @param {boolean} isCompared @returns {Series[]} */
function seriesOf({ across, curves, showsOnlyEvents }, track, isCompared) {
  const { role, label } = track.look;
  const { times } = track;
  const [xs, ...heights] = track.curves([across ?? curves[0].column, ...curves.map((each) => each.column)]);
  return curves.map((curve, n) => {
    const pointAt = (/** @type {number} */ t) => {
      const row = track.rowAt(t);
      return /** @type {Pair} */ ([across === null ? Math.min(t, track.tEnd) : row[across], row[curve.column]]);
    };
    const points = { xs: across === null ? times : xs, ys: heights[n], isFitted: role !== "linear" };
    if (role !== "main") {
      const colour = track.look.colour;
      const dash = role === "pin" ? curve.dash : track.look.dash;
      const stroke = { colour, dash, width: WIDTHS[role], opacity: role === "pin" ? 0.6 : 1 };
      return { ...points, stroke, legend: label, ...(role === "linear" && { times }) };
    }
    const isTangle = across !== null && times.length > 4000;
    const stroke = { colour: curve.colour, dash: curve.dash, width: isCompared ? 0.32 : isTangle ? 0.07 : WIDTHS.main };
    if (showsOnlyEvents) return { xs: xs.subarray(0, 0), ys: xs.subarray(0, 0), stroke, pointAt };
    const legend = isCompared && !n ? label : undefined;
    return { ...points, times, stroke, pointAt, legend, name: across === null ? curve.label : undefined };
  });
}

/** @param {Motion} motion @returns {Pair} */
export function timeSpanOf({ main, tracks }) {
  const pins = tracks.filter((each) => each.look.role === "pin");
  return [main.tStart, Math.max(main.tEnd, ...pins.map((each) => each.tEnd))];
}

/** @param {ChartData} data @param {Motion} motion @param {ChartPicture | null} earlier */
export function graphOf(data, motion, earlier) {
  const { main } = motion;
  const { across, curves } = data;
  const isCompared = motion.tracks.some((each) => each.look.role === "linear");
  const tracks = FROM_THE_BACK.flatMap((role) => motion.tracks.filter((each) => each.look.role === role));
  /** @type {Series[]} */
  const lines = data.lines.map(({ x, y, colour, label, isDots }) => {
    const stroke = { colour, width: isDots ? 0.14 : 0.11, dash: /** @type {Dash} */ (isDots ? "points" : "solid") };
    return { xs: unpacked(x), ys: unpacked(y), stroke, legend: label, isFitted: isDots };
  });
  const series = [...lines, ...tracks.flatMap((track) => seriesOf(data, track, isCompared))];
  const pointOf = (/** @type {number} */ t, /** @type {Float64Array} */ row) =>
    /** @type {Pair} */ ([across === null ? t : row[across], row[curves[0].column]]);
  if (data.showsSteps) {
    const times = Float64Array.from(main.stepTimes);
    const [xs, ys] = [0, 1].map((axis) => times.map((t) => pointOf(t, main.rowAt(t))[axis]));
    series.push({ xs, ys, times, stroke: { colour: "ink", width: 0.16, dash: "points" } });
  }
  const marks = markedEvents(motion).map(({ t, row, look }) => ({ t, look, at: pointOf(t, row) }));
  return new ChartPicture(data, series, marks, timeSpanOf(motion), earlier);
}

/** @param {GapData} gap @param {number} size */
function unitFor({ units }, size) {
  const [, name, factor] = units.filter(([least]) => least <= size).at(-1) ?? units[0];
  return { name, factor };
}

/** How far a linear model is from the nonlinear run. @param {Column[]} columns @param {Track} main
 * @param {Track} linear */
function gapOf(columns, main, linear) {
  const sizeAt = (/** @type {number} */ t) => {
    const own = main.rowAt(t);
    const other = linear.rowAt(t);
    return Math.hypot(...columns.map((column) => own[column] - other[column]));
  };
  const last = Math.min(main.tEnd, linear.tEnd);
  const times = (linear.look.isSampled ? linear : main).times.filter((t) => t <= last);
  return { look: linear.look, times, sizes: times.map(sizeAt), sizeAt, last };
}

/** The graph of the gaps, and the answer in a sentence. @param {GapData} gap @param {ChartData} like
 * @param {Motion} motion */
export function comparisonOf(gap, like, motion) {
  const linear = motion.tracks.filter((each) => each.look.role === "linear");
  const gaps = linear.map((track) => gapOf(gap.columns, motion.main, track));
  const sizes = gaps.map((each) => largest([each.sizes]));
  const { name, factor } = unitFor(gap, Math.max(gap.tolerated, ...sizes));
  /** @type {Series[]} */
  const series = gaps.map(({ look, times, sizes: own, sizeAt, last }) => ({
    xs: times,
    ys: own.map((size) => size * factor),
    times,
    isFitted: true,
    stroke: gaps.length === 1 && !look.isSampled ? { colour: "red", width: 0.15 } : { ...look, width: 0.12 },
    pointAt: (t) => [Math.min(t, last), factor * sizeAt(Math.min(t, last))],
    name: "",
  }));
  const heading = name ? `${gap.heading} (${name})` : gap.heading;
  const data = { ...like, heading, y: null, isLogY: false, includes: [0, factor * gap.tolerated] };
  const sentences = sizes.map((size, n) => {
    const { look, times, sizes: own } = gaps[n];
    if (own.some((each) => each > (gap.runaway ?? 1e300))) {
      const t = times[own.findIndex((each) => each > gap.extent)];
      return filled(page.words.runsAway, { model: look.label, t: short(t, 2) });
    }
    const unit = unitFor(gap, size);
    const words = filled(size <= gap.tolerated ? gap.near : gap.far, {
      gap: `${short(size * unit.factor, 2)}\u00a0${unit.name}`.trim(),
    });
    return sizes.length > 1 ? `${look.label}: ${words}` : words[0].toUpperCase() + words.slice(1);
  });
  return {
    picture: new ChartPicture(data, series, [], timeSpanOf(motion), null),
    answer: motion.isAsExported ? gap.answer : motion.isWhole ? sentences.join(" ") : "",
    agrees: motion.isAsExported ? gap.agrees : sizes.every((size) => size <= gap.tolerated),
  };
}
