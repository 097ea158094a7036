// The markers of events, on the stage and in the graphs.

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

const MOST_NAMED = 3;
const MOST_BEATS = 12;
const MOST_NUMBERED = 30;
const MOST_SHAPED = 1000;

/** The events that get a marker, each with its row. @param {Motion} motion */
export function markedEvents({ main, events }) {
  const numbered = main.firings.map((firing, n) => ({ ...firing, number: n + 1, look: events[firing.event] }));
  return numbered.filter((each) => each.look.isShown).map((each) => ({ ...each, row: main.rowAt(each.t) }));
}

/** A crowd of them are dots. @param {Pen} pen @param {Pair} at @param {EventData} look
 * @param {number} count Of all the markers. */
export function drawEvent(pen, at, { marker, colour, isClock }, count) {
  if (count > (isClock ? MOST_BEATS : MOST_SHAPED)) pen.line([at], { colour, width: 0.16 * pen.em, dash: "points" });
  else pen.marker(at, marker, colour, 0.36 * pen.em);
}

/** An event that fires a few times or in one place is named, and one that fires often is numbered.
 * @param {Pen} pen @param {Lens} lens @param {ReturnType<typeof markedEvents>} events @param {Pair} columns
 * @param {number} until */
export function drawEventsOnStage(pen, lens, events, columns, until) {
  const placed = events.map((each) => ({ ...each, at: lens.place(each.row, columns) }));
  /** @type {Pair[]} */
  const labelled = [];
  for (const { at, look, number } of placed.filter((each) => each.t <= until)) {
    const isHere = (/** @type {Pair} */ [x, y]) => Math.hypot(x - at[0], y - at[1]) < pen.em;
    drawEvent(pen, at, look, events.length);
    if (events.length > MOST_NUMBERED || labelled.some(isHere) || !lens.sees(at)) continue;
    const alike = placed.filter((each) => each.look === look).map((each) => each.at);
    const words = alike.length <= MOST_NAMED || alike.every(isHere) ? look.label : `${number}`;
    labelled.push(at);
    pen.label(words, at, 0.6 * pen.em, lens.area, { colour: look.colour, isBold: true });
  }
}
