// A case in its own machine, ready to be solved for any of its free values.

import { filled } from "./elements.js";
import { Machine } from "./machine.js";
import { short } from "./numbers.js";
import { page, piece } from "./shelf.js";
import { RecordedTrack, SolvedTrack } from "./tracks.js";

/** @import { Formulas, Solver } from "./machine.js" */
/** @typedef {{look: TrackLook, solver: Solver, drawing: Formulas}} Solvable */

// Events that come ever sooner, and within this share of the run, are said to pile up.
const CROWDED = 1e-3;

/** @param {Limits} limits @param {number} value */
export function allows({ above, atLeast, atMost, whole }, value) {
  const isInside = value > (above ?? -Infinity) && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return Number.isFinite(value) && isInside && (!whole || Number.isInteger(value));
}

/** @param {Track} track @param {number} t */
function whyCutShort({ tStart, firings }, t) {
  const [earlier, last] = firings.slice(-2).map((each) => each.t);
  const isPilingUp = t - last < last - earlier && last - earlier < CROWDED * (t - tStart);
  if (t === tStart) return page.words.cannotSolve;
  return filled(isPilingUp ? page.words.pilesUp : page.words.followsUntil, { t: short(t, 4) });
}

export class Case {
  /** @param {CaseData} data */
  static async load(data) {
    const machine = await Machine.load(data.image);
    /** @type {(Solvable | Track)[]} */
    const sources = [];
    for (const look of data.tracks) {
      if (look.solver) {
        const solver = await machine.solver(look.solver, data.free);
        sources.push({ look, solver, drawing: await machine.formulas(look.solver.drawing) });
      } else {
        const drawing = look.drawing ? await machine.formulas(look.drawing) : null;
        sources.push(new RecordedTrack(look, piece(look.recording ?? ""), drawing, data.states));
      }
    }
    return new Case(data, sources);
  }

  /** @param {CaseData} data @param {(Solvable | Track)[]} sources */
  constructor(data, sources) {
    this.data = data;
    this.sources = sources;
    this.limits = new Map(data.free.map((each) => [each.name, each]));
    /** @type {StageData} */
    this.stage = piece(data.stage);
    /** @type {TabData[]} */
    this.tabs = piece(data.tabs);
    this.isRecorded = data.tracks.some((each) => !each.solver && ["main", "linear"].includes(each.role));
  }

  /** The main track's first row, without solving. Null if the values cannot be used. @param {Values} values */
  firstRow(values) {
    const { solver, drawing } = /** @type {Solvable} */ (this.sources[0]);
    const beginning = solver.begin(values);
    if (!beginning) return null;
    drawing.use(beginning.constants);
    return drawing.call(0, solver.data.tStart, beginning.start).slice();
  }

  /** Null if the values cannot be used. @param {Values} given @returns {Motion | null} */
  solve(given) {
    const { data } = this;
    const isAsExported = !Object.keys(given).some((name) => this.limits.has(name));
    let values = data.values;
    let reached = Infinity;
    let meetsAnEvent = false;
    /** @type {Track[]} */
    const tracks = [];
    for (const source of this.sources) {
      if (!("solver" in source)) {
        tracks.push(source);
        continue;
      }
      const beginning = source.solver.begin(given);
      if (!beginning) return null;
      const solution = source.solver.solve(beginning);
      const isCutShort = solution.reason === "gave up" && solution.t < source.solver.data.wholeFrom;
      reached = isCutShort ? Math.min(reached, solution.t) : reached;
      meetsAnEvent ||= solution.reason === "event";
      values = { ...data.values, ...beginning.values };
      tracks.push(new SolvedTrack(source.look, solution, source.solver.data, source.drawing, data));
    }
    const ending = reached < Infinity ? [whyCutShort(tracks[0], reached)] : [];
    if (meetsAnEvent && tracks.some((each) => each.look.role === "linear")) {
      ending.push(filled(page.words.comparisonEnds, { t: short(tracks[0].tEnd, 4) }));
    }
    const words = isAsExported ? data.words : [...ending, ...data.lastingWords];
    return {
      main: tracks[0],
      tracks,
      events: piece(data.events),
      values,
      isAsExported,
      isWhole: reached === Infinity,
      words,
    };
  }
}
