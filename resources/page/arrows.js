// A scene's vectors, with the scales that the whole run gives them.

import { largest, reading } from "./numbers.js";

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

// A peak that is so many times the usual size does not set the scale, and an arrow is cut at so many full lengths.
const BRIEF_PEAK = 3;
const LONGEST = 1.5;

/** The pixels of a vector that is as large as the scale of its kind. @param {Area} area @param {number} em */
export function fullLength(area, em) {
  return Math.max(0.24 * Math.min(area.width, area.height), 2.5 * em);
}

/** @param {VectorData} vector @param {Float64Array} row */
function sizeOf({ value, toward }, row) {
  return Math.hypot(row[value[0]], row[value[1]], row[toward]);
}

/** For each kind, the size that is drawn at full length. @param {VectorData[]} vectors @param {Float64Array[]} rows */
export function scalesOf(vectors, rows) {
  const scaleOf = (/** @type {string} */ kind) => {
    const own = vectors.filter((each) => each.kind === kind);
    const sizes = rows.map((row) => largest([own.map((each) => sizeOf(each, row))]));
    const peak = largest([sizes]);
    const alive = sizes.filter((size) => size >= 1e-3 * peak).sort((one, other) => one - other);
    const usual = alive[Math.floor(0.8 * alive.length)];
    return (peak > BRIEF_PEAK * usual ? usual : peak) || 1;
  };
  return new Map([...new Set(vectors.map((each) => each.kind))].map((kind) => [kind, scaleOf(kind)]));
}

/** @param {Pen} pen @param {Lens} lens @param {VectorData} vector @param {Float64Array} row @param {number} scale
 * @param {boolean} hasSize Its two parts may have different units. @param {boolean} isExact */
export function drawVector(pen, lens, vector, row, scale, hasSize, isExact) {
  const { at, value, colour, label, unit } = vector;
  const [x, y] = lens.place(row, at);
  const size = sizeOf(vector, row);
  if (!(size > 1e-5 * scale && lens.sees([x, y]))) return;
  const angle = Math.atan2(-row[value[1]] * lens.uprightScale, row[value[0]] * lens.scale);
  const inSight = Math.hypot(row[value[0]], row[value[1]]) / size;
  const length = fullLength(lens.area, pen.em) * inSight * Math.min(size / scale, LONGEST);
  const along = (/** @type {number} */ share) =>
    /** @type {Pair} */ ([x + share * length * Math.cos(angle), y + share * length * Math.sin(angle)]);
  pen.arrow([x, y], along(1), colour, pen.em / 4.2);
  if (size > LONGEST * scale) pen.line([along(0.58), along(0.6)], { colour: "card", width: pen.em / 3.5 });
  const words = hasSize
    ? `${label} ${reading(size, isExact && size < 0.05 * scale ? size : scale)} ${unit}`.trim()
    : label;
  if (label) pen.label(words, along(1), 0.4 * pen.em, lens.area, { colour, isBold: true });
}
