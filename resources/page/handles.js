// Handles: buttons that lie on a picture, and that a pointer or the arrow keys move.

import { allows } from "./case.js";
import { element } from "./elements.js";

/** @import { Case } from "./case.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Pen } from "./pen.js" */

/** @type {Record<string, Pair>} */
const KEYS = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };
const [ROUNDS, HALVINGS, NUDGE] = [12, 8, 1e-7];
// It keeps a way of moving that the handle does not feel from taking a huge step.
const DAMPING = 1e-9;

/** @param {number[]} one @param {number[]} other */
function dot(one, other) {
  return one[0] * other[0] + one[1] * other[1];
}

/** The step in one or two values that closes the gap best. @param {number[][]} slopes @param {number[]} gap */
function bestStep([one, other = [0, 0]], gap) {
  const damping = DAMPING * (dot(one, one) + dot(other, other));
  const [a, b, d] = [dot(one, one) + damping, dot(one, other), dot(other, other) + damping];
  const [first, second] = [-dot(one, gap), -dot(other, gap)];
  return [(first * d - b * second) / (a * d - b * b), (a * second - b * first) / (a * d - b * b)];
}

/** The values nearby that bring a handle closest to the pointer, rounded to what a pixel can tell.
 * @param {(values: number[]) => number[]} miss @param {number[]} first @param {Limits[]} limits */
function reachFor(miss, first, limits) {
  const sizes = limits.map((each, n) => Math.max(Math.abs(first[n]), each.size));
  let [values, gap, slopes] = [first, miss(first), [[0, 0]]];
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

export class Grips {
  /** @param {HTMLElement} holder @param {Lesson} lesson */
  constructor(holder, lesson) {
    this.holder = holder;
    this.lesson = lesson;
    /** @type {{handle: HandleData, lens: Lens}[]} */
    this.shown = [];
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    /** From the pointer to the handle that it holds. @type {Pair | null} */
    this.grasp = null;
    /** @type {ArrayLike<number>} */
    this.row = [];
  }

  get isHeld() {
    return this.grasp !== null;
  }

  get places() {
    return this.shown.map(({ handle, lens }) => lens.place(this.row, handle.at));
  }

  /** @param {{handle: HandleData, lens: Lens}[]} shown */
  show(shown) {
    const { motion } = this.lesson;
    this.shown = shown;
    this.row = motion?.main.rowAt(motion.main.tStart) ?? [];
    for (const spare of this.buttons.splice(shown.length)) spare.remove();
    while (this.buttons.length < shown.length) this.buttons.push(this.newButton(this.buttons.length));
    for (const [n, { handle, lens }] of shown.entries()) {
      const [[x, y], own] = [lens.place(this.row, handle.at), this.buttons[n]];
      Object.assign(own.style, { left: `${x}px`, top: `${y}px`, zIndex: handle.isArrow ? 2 : 1 });
      own.hidden = !(lens.sees([x, y]) || this.isHeld);
      own.title = handle.hint;
      own.setAttribute("aria-label", handle.hint);
    }
  }

  /** @param {number} n */
  newButton(n) {
    const made = this.holder.appendChild(element("button", { type: "button", class: "handle" }));
    made.addEventListener("pointerdown", (event) => {
      const [x, y] = this.places[n];
      this.grasp = [x - event.pageX, y - event.pageY];
      made.setPointerCapture(event.pointerId);
      this.lesson.askForFrame();
    });
    made.addEventListener("pointermove", (event) => {
      if (this.grasp) this.move(n, [event.pageX + this.grasp[0], event.pageY + this.grasp[1]]);
    });
    made.addEventListener("lostpointercapture", () => {
      this.grasp = null;
      this.lesson.set({});
    });
    made.addEventListener("keydown", (event) => {
      const [way, [x, y]] = [KEYS[event.key], this.places[n]];
      if (!way) return;
      event.preventDefault();
      this.move(n, [x + way[0], y + way[1]]);
    });
    return made;
  }

  /** @param {number} n @param {Pair} pointer */
  move(n, pointer) {
    const [{ handle, lens }, { lesson }] = [this.shown[n], this];
    const own = /** @type {Case} */ (lesson.case);
    const limits = handle.sets.map((name) => /** @type {Limits} */ (own.limits.get(name)));
    const named = (/** @type {number[]} */ values) =>
      Object.fromEntries(handle.sets.map((name, k) => [name, values[k]]));
    const miss = (/** @type {number[]} */ values) => {
      const isAllowed = values.every((value, k) => allows({ ...limits[k], whole: false }, value));
      const row = isAllowed ? own.firstRow({ ...lesson.values, ...named(values) }) : null;
      return row ? lens.place(row, handle.at).map((pixels, axis) => pixels - pointer[axis]) : [Number.NaN, Number.NaN];
    };
    const first = handle.sets.map((name) => lesson.values[name] ?? lesson.motion?.values[name]);
    lesson.hasDragged = true;
    lesson.set(named(reachFor(miss, first, limits)));
  }

  /** Their arrows, and what the first one does. @param {Pen} pen */
  draw(pen) {
    for (const [n, { handle, lens }] of this.shown.entries()) {
      const [at, origin] = [handle.at, handle.origin].map((point) => point && lens.place(this.row, point));
      if (!at || this.buttons[n].hidden) continue;
      if (origin && handle.isArrow) pen.arrow(origin, at, "accent", pen.em / 5);
      else if (origin) pen.line([origin, at], { colour: "accent", width: 1.5, dash: "dash", opacity: 0.5 });
      const lettering = { colour: "accent", isBold: true };
      if (!n && !this.lesson.hasDragged) pen.label(handle.hint, at, 1.1 * pen.em, lens.area, lettering);
    }
  }
}
