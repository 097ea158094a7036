// The two kinds of track: one that the page has solved, and one that odegui has recorded.

import { samplesOf } from "./sampling.js";
import { bytesOf, unpacked } from "./shelf.js";

/** @import { Formulas, Solution } from "./machine.js" */

/** How many of these numbers, which are in order, lie below `t`. @param {ArrayLike<number>} times @param {number} t */
export function countBefore(times, t) {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < t) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** @param {Track} track @param {number} count */
export function evenTimes({ tStart, tEnd }, count) {
  return Array.from({ length: count }, (_, n) => tStart + ((tEnd - tStart) * n) / (count - 1));
}

/** The state at any time. Each step is a polynomial in its own fraction, and holds until the next one begins. */
export class States {
  /** @param {Solution} solution @param {SolverData} data */
  constructor(solution, data) {
    this.steps = solution.steps;
    this.start = solution.beginning.start;
    this.ends = Float64Array.from(this.steps, (_, n) => this.steps[n + 1]?.[0] ?? solution.t);
    this.rowHead = data.rowHead;
    this.x = new Float64Array(data.size);
  }

  /** It holds until the next call. @param {number} index @param {number} t */
  inStep(index, t) {
    const { x, rowHead } = this;
    const step = this.steps[index];
    if (!step) return this.start;
    const s = (t - step[0]) / (step[1] - step[0]);
    for (let i = 0; i < x.length; i++) {
      x[i] = 0;
      for (let place = step.length - x.length + i; place >= rowHead; place -= x.length) x[i] = x[i] * s + step[place];
    }
    return x;
  }

  /** At an event, the state before it. @param {number} t */
  at(t) {
    return this.inStep(Math.min(countBefore(this.ends, t), this.steps.length - 1), t);
  }
}

/** @implements {Track} */
export class SolvedTrack {
  /** @param {TrackLook} look @param {Solution} solution @param {SolverData} data @param {Formulas} drawing
   * @param {CaseData} own */
  constructor(look, solution, data, drawing, { zoom, curves, corners }) {
    this.look = look;
    this.tStart = data.tStart;
    this.tEnd = solution.t;
    this.firings = solution.firings;
    this.states = new States(solution, data);
    this.stepTimes = this.states.ends;
    this.drawing = drawing;
    this.constants = solution.beginning.constants;
    this.isExact = true;

    const columns = [...curves, ...corners];
    const sampleAt = (/** @type {number} */ step, /** @type {number} */ t) => {
      const row = drawing.call(0, t, this.states.inStep(step, t));
      return { step, t, values: columns.map((column) => row[column]) };
    };
    drawing.use(this.constants);
    const span = Math.min(zoom ? zoom[1] - zoom[0] : Infinity, this.tEnd - this.tStart);
    const samples = solution.steps.length
      ? samplesOf(this.states, span, curves.length, sampleAt)
      : [sampleAt(0, this.tStart)];
    this.times = new Float64Array(samples.map((each) => each.t));
    this.sampled = new Map(
      curves.map((column, n) => [column, new Float64Array(samples.map((each) => each.values[n]))]),
    );
  }

  /** @param {number} t */
  rowAt(t) {
    const held = Math.min(t, this.tEnd);
    this.drawing.use(this.constants);
    return this.drawing.call(0, held, this.states.at(held)).slice();
  }

  /** @param {Column[]} columns */
  curves(columns) {
    return columns.map((column) => /** @type {Float64Array} */ (this.sampled.get(column)));
  }

  /** @param {number} formula @param {number} t @param {number[]} [state] */
  freely(formula, t, state) {
    const held = Math.min(t, this.tEnd);
    this.drawing.use(this.constants);
    return this.drawing.freely(formula, held, state ?? this.states.at(held));
  }
}

/** @implements {Track} */
export class RecordedTrack {
  /** @param {TrackLook} look @param {RecordingData} data @param {Formulas | null} drawing @param {Column[]} states */
  constructor(look, data, drawing, states) {
    const times = unpacked(data.times);
    const events = new Float64Array(bytesOf(data.events).buffer);
    this.look = look;
    this.times = times;
    this.isExact = false;
    this.stepTimes = new Float64Array(bytesOf(data.steps).buffer);
    this.tStart = times[0];
    this.tEnd = times[times.length - 1];
    this.firings = Array.from({ length: events.length / 2 }, (_, n) => ({
      t: events[2 * n],
      event: events[2 * n + 1],
    }));
    this.columns = data.columns.map((own) =>
      own && typeof own === "object" ? unpacked(own) : times.map(() => own ?? Number.NaN),
    );
    this.drawing = drawing;
    this.stateColumns = states;
  }

  /** @param {number} t */
  rowAt(t) {
    const after = Math.min(countBefore(this.times, t), this.times.length - 1);
    const first = this.times[after - 1];
    const last = this.times[after];
    const share = after && t < last ? (last - t) / (last - first) : 0;
    return Float64Array.from(this.columns, (own) =>
      share ? own[after] + share * (own[after - 1] - own[after]) : own[after],
    );
  }

  /** @param {Column[]} columns */
  curves(columns) {
    return columns.map((column) => this.columns[column]);
  }

  /** @param {number} formula @param {number} t @param {number[]} [state] */
  freely(formula, t, state) {
    const row = this.rowAt(t);
    const drawing = /** @type {Formulas} */ (this.drawing);
    return drawing.freely(formula, Math.min(t, this.tEnd), state ?? this.stateColumns.map((column) => row[column]));
  }
}
