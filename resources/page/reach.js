// From where a handle is dragged to the values that put it there.

import { allows } from "./case.js";

const ROUNDS = 12;
const HALVINGS = 8;
const NUDGE = 1e-7;
// It keeps a way of moving that the handle does not feel from taking a huge step.
const DAMPING = 1e-9;

/** @param {number[]} one @param {number[]} other */
function dot(one, other) {
  return one[0] * other[0] + one[1] * other[1];
}

/** The least step in the values that closes the gap best. @param {number[][]} slopes @param {number[]} gap */
function bestStep(slopes, gap) {
  const sum = (/** @type {number} */ i, /** @type {number} */ j) => slopes.reduce((all, it) => all + it[i] * it[j], 0);
  const damping = DAMPING * (sum(0, 0) + sum(1, 1));
  const [a, b, d] = [sum(0, 0) + damping, sum(0, 1), sum(1, 1) + damping];
  const pull = [(b * gap[1] - d * gap[0]) / (a * d - b * b), (b * gap[0] - a * gap[1]) / (a * d - b * b)];
  return slopes.map((each) => dot(each, pull));
}

/** The values nearby that bring a handle closest to the pointer, rounded to what a pixel can tell.
 * @param {(values: number[]) => number[]} miss @param {number[]} first @param {Limits[]} limits */
export function reachFor(miss, first, limits) {
  const sizes = limits.map((each, n) => Math.max(Math.abs(first[n]), each.size));
  let values = first;
  let gap = miss(first);
  let slopes = [[0, 0]];
  for (let round = 0; round < ROUNDS; round++) {
    const nudged = values.map((_, n) => miss(values.map((value, k) => (k === n ? value + NUDGE * sizes[n] : value))));
    slopes = nudged.map((there) => there.map((pixels, axis) => (pixels - gap[axis]) / NUDGE || 0));
    const step = bestStep(slopes, gap);
    const tries = Array.from({ length: HALVINGS }, (_, halvings) =>
      values.map((value, n) => Math.max(value + (sizes[n] * step[n]) / 2 ** halvings, limits[n].atLeast ?? -Infinity)),
    );
    const distances = tries.map((each) => Math.hypot(...miss(each)));
    const least = Math.min(...distances.filter(Number.isFinite));
    if (!(least < Math.hypot(...gap) - 0.01)) break;
    values = tries[distances.indexOf(least)];
    gap = miss(values);
  }
  return values.map((value, n) => {
    const pixels = Math.hypot(...slopes[n]) / sizes[n];
    const unit = limits[n].whole ? 1 : 10 ** -Math.ceil(Math.log10(pixels));
    const rounded = Number((Math.round(value / unit) * unit).toPrecision(12));
    return allows(limits[n], rounded) ? rounded : value;
  });
}
