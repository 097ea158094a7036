// A case in its own machine, ready to be solved for any of its free values.

import { Machine } from "./machine.js";
import { short } from "./numbers.js";
import { filled, page, piece } from "./shelf.js";
import { RecordedTrack, SolvedTrack, States } from "./tracks.js";

/** @import { Formulas, Solver } from "./machine.js" */
/** @typedef {{look: TrackLook, solver: Solver, drawing: Formulas}} Solvable */

// A run that the kernel leaves so near its end needs no word, since nothing is missing that could be seen.
const NEARLY_ALL = 1 - 1e-4;

/** @param {Limits} limits @param {number} value */
export function allows({ above, atLeast, atMost, whole }, value) {
  const isInside = value > (above ?? -Infinity) && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  return Number.isFinite(value) && isInside && (!whole || Number.isInteger(value));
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
    let [values, reached] = [data.values, Infinity];
    /** @type {Track[]} */
    const tracks = [];
    for (const source of this.sources) {
      if (!("solver" in source)) {
        tracks.push(source);
        continue;
      }
      const beginning = source.solver.begin(given);
      if (!beginning) return null;
      const [solution, { tStart, tEnd }] = [source.solver.solve(beginning), source.solver.data];
      const isCutShort = solution.reason === "gave up" && solution.t - tStart < NEARLY_ALL * (tEnd - tStart);
      reached = isCutShort ? Math.min(reached, solution.t) : reached;
      values = { ...data.values, ...beginning.values };
      tracks.push(new SolvedTrack(source.look, solution, source.solver.data, source.drawing, data.zoom));
    }
    const sentence = reached > tracks[0].tStart ? page.words.followsUntil : page.words.cannotSolve;
    const ending = reached < Infinity ? [filled(sentence, { t: short(reached, 4) })] : [];
    const words = isAsExported ? data.words : [...ending, ...data.doubts];
    return { main: tracks[0], tracks, events: piece(data.events), values, isAsExported, words };
  }
}

/** @type {Promise<Solver> | undefined} */
let simulator;

/** Solve the opening set-up. The names may be those of parameters, and of states for their starts.
 * @param {Values} values */
export async function simulate(values = {}) {
  const data = page.simulation;
  if (!data) throw new RangeError(page.words.cannotSolve);
  /** @type {Values} */
  const given = {};
  for (const [key, value] of Object.entries(values)) {
    const limits = data.free.find((each) => each.name === key.replace(/\([-\d.]+\)$/, ""));
    if (!limits || !allows(limits, value))
      throw new RangeError(filled(page.words.notAllowed, { name: key, value: `${value}` }));
    given[limits.name] = value;
  }
  simulator ??= Machine.load(data.image).then((machine) => machine.solver(data.solver, data.free));
  const solver = await simulator;
  const beginning = solver.begin(given);
  if (!beginning) throw new RangeError(page.words.cannotSolve);
  const solution = solver.solve(beginning);
  const { t, reason } = solution;
  const state = reason === "gave up" ? new States(solution, data.solver).at(t) : solution.lastState;
  return {
    events: solution.firings.map((each) => ({ t: each.t, name: data.events[each.event] })),
    end: { t, reason, state: Object.fromEntries(data.states.map((name, n) => [name, state[n]])) },
  };
}
