// Choose the times at which a solved track is drawn. A quantity may swing far faster than the solver's steps.

import { extent } from "./numbers.js";

// At first a curve gets about so many points across its graph, and a few in each of the solver's steps.
const POINTS_ACROSS = 150;
const AMPLE_POINTS = 1000;
const MOST_FURTHER_POINTS = 90000;
// A piece is divided while a curve strays from its chord by this share of its range.
const STRAY = 0.002;
// It is tried at a share that no wave can keep in step with.
const GOLDEN = 0.381966;
// A corner or a jump is closed in to this share of the graph's width.
const FINEST = 1e-5;

/** @typedef {{step: number, t: number, values: number[]}} Sample */

/** Both ends of each step are among them, and so both sides of each event.
 * @param {import("./tracks.js").States} states @param {number} span The time that a graph shows.
 * @param {(step: number, t: number) => Sample} sampleAt */
function alongSteps({ steps, ends }, span, sampleAt) {
  const least = Math.min(Math.max(Math.floor(AMPLE_POINTS / steps.length), 1), 3);
  return steps.flatMap((step, index) => {
    const length = ends[index] - step[0];
    const count = Math.max(least, Math.ceil(POINTS_ACROSS * Math.min(length / span, 1)));
    const timeOf = (/** @type {number} */ n) => (n < count ? step[0] + (length * n) / count : ends[index]);
    return Array.from({ length: count + 1 }, (_, n) => sampleAt(index, timeOf(n)));
  });
}

/** The values of each sample are those of the curves, and then those whose zeros are the curves' corners.
 * @param {import("./tracks.js").States} states @param {number} span @param {number} curveCount
 * @param {(step: number, t: number) => Sample} sampleAt */
export function samplesOf(states, span, curveCount, sampleAt) {
  const samples = alongSteps(states, span, sampleAt);
  const allowed = Array.from({ length: curveCount }, (_, n) => {
    const [low, high] = extent([samples.map((each) => each.values[n])]);
    return STRAY * Math.max(high - low, 1e-6 * Math.max(-low, high));
  });
  /** @param {Sample} first @param {Sample} inside @param {Sample} last */
  const isRough = ({ values: first }, { values: inside }, { values: last }) =>
    first.some((value, n) =>
      n < curveCount ? Math.abs(value + GOLDEN * (last[n] - value) - inside[n]) > allowed[n] : value * last[n] < 0,
    );

  // One try may look smooth by chance, so each piece has to pass twice.
  let pieces = samples.slice(1).map((last, n) => ({ first: samples[n], last, triesLeft: 2 }));
  pieces = pieces.filter(({ first, last }) => first.step === last.step);
  const most = samples.length + MOST_FURTHER_POINTS;
  while (pieces.length && samples.length + pieces.length <= most) {
    pieces = pieces.flatMap(({ first, last, triesLeft }) => {
      const inside = sampleAt(first.step, first.t + GOLDEN * (last.t - first.t));
      samples.push(inside);
      const left = isRough(first, inside, last) ? 2 : triesLeft - 1;
      if (!left || last.t - first.t <= FINEST * span) return [];
      return [
        { first, last: inside, triesLeft: left },
        { first: inside, last, triesLeft: left },
      ];
    });
  }
  return samples.sort((one, other) => one.step - other.step || one.t - other.t);
}
