// `odegui.simulate`, which solves the opening set-up for a script.

import { allows } from "./case.js";
import { filled } from "./elements.js";
import { Machine } from "./machine.js";
import { page } from "./shelf.js";
import { States } from "./tracks.js";

/** @type {Promise<import("./machine.js").Solver> | undefined} */
let simulator;

/** The names may be those of parameters, and of states for their starts. @param {Values} values */
export async function simulate(values = {}) {
  const data = page.simulation;
  if (!data) throw new RangeError(page.words.cannotSolve);
  /** @type {Values} */
  const given = Object.create(null);
  for (const [key, value] of Object.entries(values)) {
    const name = data.states[data.starts.indexOf(key)] ?? key;
    const limits = data.free.find((each) => each.name === name);
    if (!(limits && allows(limits, value))) {
      throw new RangeError(filled(page.words.notAllowed, { name: key, value: `${value}` }));
    }
    given[name] = value;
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
