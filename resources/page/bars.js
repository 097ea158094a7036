// The column of bars beside the stage: quantities that add up, and their total.

import { extent, reading } from "./numbers.js";
import { page } from "./shelf.js";

/** @import { Pen } from "./pen.js" */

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
    const { title, unit, parts } = this.data;
    const [low, high] = this.span;
    const { em } = pen;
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
