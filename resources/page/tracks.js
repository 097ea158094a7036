// The two kinds of track: one that the page has solved, and one that odegui has recorded.

import { bytesOf, unpacked } from "./shelf.js";

/** @import { Formulas, Solution } from "./machine.js" */

// A curve has about so many points across its graph, and a few more in each of the solver's steps.
const POINTS_ACROSS = 600;
const AMPLE_POINTS = 8000;

/** How many of these numbers, which are in order, lie below `t`. @param {ArrayLike<number>} times @param {number} t */
export function countBefore(times, t) {
  let [low, high] = [0, times.length];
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
   * @param {Pair | null} zoom */
  constructor(look, solution, data, drawing, zoom) {
    this.look = look;
    this.tStart = data.tStart;
    this.tEnd = solution.t;
    this.firings = solution.firings;
    this.states = new States(solution, data);
    this.stepTimes = this.states.ends;
    this.drawing = drawing;
    this.constants = solution.beginning.constants;
    /** @type {Map<Column, Float64Array>} */
    this.known = new Map();

    const [times, { steps, ends }] = [[this.tStart], this.states];
    const span = Math.min(zoom ? zoom[1] - zoom[0] : Infinity, this.tEnd - this.tStart);
    const least = Math.min(Math.max(Math.floor(AMPLE_POINTS / steps.length), 3), 12);
    this.stepOf = [0];
    for (const [index, step] of steps.entries()) {
      const length = ends[index] - step[0];
      const count = Math.max(least, Math.ceil(POINTS_ACROSS * Math.min(length / span, 1)));
      for (let n = 0; n <= count; n++) {
        times.push(n < count ? step[0] + (length * n) / count : ends[index]);
        this.stepOf.push(index);
      }
    }
    this.times = Float64Array.from(times);
  }

  /** @param {number} t */
  rowAt(t) {
    const held = Math.min(t, this.tEnd);
    this.drawing.use(this.constants);
    return this.drawing.call(0, held, this.states.at(held)).slice();
  }

  /** @param {Column[]} columns */
  curves(columns) {
    const { known, times } = this;
    const missing = columns.filter((column) => !known.has(column));
    const made = missing.map(() => new Float64Array(times.length));
    this.drawing.use(this.constants);
    for (let n = 0; missing.length && n < times.length; n++) {
      const row = this.drawing.call(0, times[n], this.states.inStep(this.stepOf[n], times[n]));
      for (let k = 0; k < missing.length; k++) made[k][n] = row[missing[k]];
    }
    for (const [k, column] of missing.entries()) known.set(column, made[k]);
    return columns.map((column) => /** @type {Float64Array} */ (known.get(column)));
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
    const times = new Float64Array(bytesOf(data.times).buffer);
    const events = new Float64Array(bytesOf(data.events).buffer);
    this.look = look;
    this.times = times;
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
    const [first, last] = [this.times[after - 1], this.times[after]];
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
    const [row, drawing] = [this.rowAt(t), /** @type {Formulas} */ (this.drawing)];
    return drawing.freely(formula, Math.min(t, this.tEnd), state ?? this.stateColumns.map((column) => row[column]));
  }
}
