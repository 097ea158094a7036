// Handles: buttons that lie on a picture, and that a pointer or the arrow keys move.

import { allows } from "./case.js";
import { element } from "./elements.js";
import { reachFor } from "./reach.js";

/** @import { Lens } from "./lens.js" */
/** @import { Lesson } from "./lesson.js" */
/** @import { Pen } from "./pen.js" */

/** @type {Record<string, Pair>} */
const KEYS = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] };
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
    const { motion } = this.lesson.settings;
    this.shown = shown;
    this.row = motion?.main.rowAt(motion.main.tStart) ?? [];
    for (const spare of this.buttons.splice(shown.length)) spare.remove();
    while (this.buttons.length < shown.length) this.buttons.push(this.newButton(this.buttons.length));
    for (const [n, { handle, lens }] of shown.entries()) {
      const [x, y] = lens.place(this.row, handle.at);
      const own = this.buttons[n];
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
      this.lesson.showMotion(); // The picture may now take a new frame.
    });
    made.addEventListener("keydown", (event) => {
      const way = KEYS[event.key];
      const [x, y] = this.places[n];
      if (!way) return;
      event.preventDefault();
      this.move(n, [x + way[0], y + way[1]]);
    });
    return made;
  }

  /** @param {number} n @param {Pair} pointer */
  move(n, pointer) {
    const { handle, lens } = this.shown[n];
    const { lesson } = this;
    const { settings } = lesson;
    const own = settings.case;
    if (!own || !handle.sets.every((name) => own.limits.has(name))) return;
    const limits = handle.sets.map((name) => /** @type {Limits} */ (own.limits.get(name)));
    const named = (/** @type {number[]} */ values) =>
      Object.fromEntries(handle.sets.map((name, k) => [name, values[k]]));
    const miss = (/** @type {number[]} */ values) => {
      const isAllowed = values.every((value, k) => allows({ ...limits[k], whole: false }, value));
      const row = isAllowed ? own.firstRow({ ...settings.values, ...named(values) }) : null;
      return row ? lens.place(row, handle.at).map((pixels, axis) => pixels - pointer[axis]) : [Number.NaN, Number.NaN];
    };
    const first = handle.sets.map((name) => settings.values[name] ?? settings.numberOf(name));
    lesson.drag(named(reachFor(miss, first, limits)));
  }

  /** Their arrows, and on the stage what the first one does. @param {Pen} pen */
  draw(pen) {
    const hasHint = this.lesson.offersHint && this === this.lesson.stage.grips;
    for (const [n, { handle, lens }] of this.shown.entries()) {
      const [at, origin] = [handle.at, handle.origin].map((point) => point && lens.place(this.row, point));
      if (!at || this.buttons[n].hidden) continue;
      if (origin && handle.isArrow) pen.arrow(origin, at, "accent", pen.em / 5);
      else if (origin) pen.line([origin, at], { colour: "accent", width: 1.5, dash: "dash", opacity: 0.5 });
      const lettering = { colour: "accent", isBold: true };
      if (!n && hasHint) pen.label(handle.hint, at, 1.1 * pen.em, lens.area, lettering);
    }
  }
}
