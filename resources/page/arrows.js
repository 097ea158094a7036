// A scene's vectors, and the bars beside it. Both get their scales from the whole run.

import { extent, largest, reading } from "./numbers.js";
import { page } from "./shelf.js";

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

// A peak that is so many times the usual size does not set the scale, and an arrow is cut at so many full lengths.
const [BRIEF_PEAK, LONGEST] = [3, 1.5];

/** The pixels of a vector that is as large as the scale of its kind. @param {Area} area @param {number} em */
export function fullLength(area, em) {
  return Math.max(0.24 * Math.min(area.width, area.height), 2.5 * em);
}

/** For each kind, the size that is drawn at full length. @param {VectorData[]} vectors @param {Float64Array[]} rows */
export function scalesOf(vectors, rows) {
  const scaleOf = (/** @type {string} */ kind) => {
    const own = vectors.filter((each) => each.kind === kind);
    const sizes = rows.map((row) => largest([own.map(({ value }) => Math.hypot(row[value[0]], row[value[1]]))]));
    const peak = largest([sizes]);
    const alive = sizes.filter((size) => size >= 1e-3 * peak).sort((one, other) => one - other);
    const usual = alive[Math.floor(0.8 * alive.length)];
    return (peak > BRIEF_PEAK * usual ? usual : peak) || 1;
  };
  return new Map([...new Set(vectors.map((each) => each.kind))].map((kind) => [kind, scaleOf(kind)]));
}

/** @param {Pen} pen @param {Lens} lens @param {VectorData} vector @param {Float64Array} row @param {number} scale
 * @param {boolean} hasSize Its two parts may have different units. */
export function drawVector(pen, lens, { at, value, colour, label, unit }, row, scale, hasSize) {
  const [[x, y], size] = [lens.place(row, at), Math.hypot(row[value[0]], row[value[1]])];
  if (!(size > 1e-5 * scale && lens.sees([x, y]))) return;
  const angle = Math.atan2(-row[value[1]] * lens.uprightScale, row[value[0]] * lens.scale);
  const length = fullLength(lens.area, pen.em) * Math.min(size / scale, LONGEST);
  const along = (/** @type {number} */ share) =>
    /** @type {Pair} */ ([x + share * length * Math.cos(angle), y + share * length * Math.sin(angle)]);
  pen.arrow([x, y], along(1), colour, pen.em / 4.2);
  if (size > LONGEST * scale) pen.line([along(0.58), along(0.6)], { colour: "card", width: pen.em / 3.5 });
  const words = hasSize ? `${label} ${reading(size, size < 0.05 * scale ? size : scale)} ${unit}`.trim() : label;
  if (label) pen.label(words, along(1), 0.4 * pen.em, lens.area, { colour, isBold: true });
}

export class Bars {
  /** @param {BarsData} data @param {Float64Array[]} rows */
  constructor(data, rows) {
    this.data = data;
    this.span = extent([[0], ...rows.map((row) => this.valuesIn(row))]);
  }

  /** The last is their total. @param {Float64Array} row */
  valuesIn(row) {
    const values = this.data.parts.map((part) => row[part.column]);
    return [...values, values.reduce((sum, value) => sum + value)];
  }

  /** @param {Pen} pen @param {Area} area @param {Float64Array} row */
  draw(pen, { left, top, width, height }, row) {
    const [{ title, unit, parts }, [low, high], { em }] = [this.data, this.span, pen];
    const pitch = Math.min((height - 2 * em) / (parts.length + 1), 2.6 * em);
    const x = (/** @type {number} */ value) => left + width * Math.min(Math.max((value - low) / (high - low), 0), 1);
    pen.text(unit ? `${title} (${unit})` : title, [left, top + em], { align: "left", isBold: true }, width);
    for (const [n, value] of this.valuesIn(row).entries()) {
      const { label, colour } = parts[n] ?? { label: page.words.total, colour: "ink" };
      const y = top + 2.2 * em + n * pitch;
      const bar = { left, top: y + 0.6 * em, width, height: 0.3 * pitch };
      const used = pen.text(reading(value, Math.max(-low, high)), [left + width, y], { align: "right" });
      pen.text(label, [left, y], { align: "left" }, width - used - em / 3);
      pen.panel(bar, pen.paint("ink", 0, 0.08));
      pen.panel({ ...bar, left: x(0), width: x(value) - x(0) }, pen.paint(colour));
    }
  }
}
