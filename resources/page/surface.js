// A picture on the page: a canvas for what stands still, one over it for what moves, and the handles on top.

import { element } from "./elements.js";
import { Grips } from "./handles.js";
import { Pen } from "./pen.js";

/** @import { Lens } from "./lens.js" */
/** @import { Lesson } from "./lesson.js" */

/** @typedef {object} Picture
 * @property {Colours} colours
 * @property {(whole: Area, pen: Pen, isHeld: boolean) => void} layOut While it is held, it keeps its ranges.
 * @property {(pen: Pen, moment: Moment) => void} still
 * @property {(pen: Pen, moment: Moment, isHeld: boolean) => void} moving
 * @property {() => {handle: HandleData, lens: Lens}[]} handles */

const SHARPEST = 2;

export class Surface {
  /** @param {string} name @param {Lesson} lesson */
  constructor(name, lesson) {
    this.lesson = lesson;
    this.canvases = [element("canvas", { role: "img", "aria-label": name }), element("canvas")];
    this.element = element("div", { class: "surface" }, ...this.canvases);
    this.grips = new Grips(this.element, lesson);
    /** @type {Picture | null} */
    this.picture = null;
    /** @type {Pen[]} */
    this.pens = [];
    this.needsLayout = true;
    /** The still canvas shows all up to this time. */
    this.until = Infinity;
    /** The strokes of a guess, in shares of its width and height. @type {Pair[][]} */
    this.sketch = [];
    new ResizeObserver(() => this.show(this.picture)).observe(this.element);
    for (const kind of /** @type {const} */ (["pointerdown", "pointermove"])) {
      this.canvases[1].addEventListener(kind, (event) => this.followPen(event));
    }
  }

  /** @param {Picture | null} picture */
  show(picture) {
    this.picture = picture;
    this.needsLayout = true;
    if (!picture) this.grips.show([]);
    this.lesson.askForFrame();
  }

  /** @param {PointerEvent} event */
  followPen(event) {
    if (!this.lesson.player.hidesFuture || !event.buttons) return;
    if (event.type === "pointerdown") this.sketch.push([]);
    this.sketch.at(-1)?.push([event.offsetX / this.element.clientWidth, event.offsetY / this.element.clientHeight]);
    this.lesson.askForFrame();
  }

  /** @param {Picture} picture @param {Area} whole */
  layOut(picture, whole) {
    const sharpness = Math.min(devicePixelRatio, SHARPEST);
    const em = Number.parseFloat(getComputedStyle(this.element).fontSize);
    const [width, height] = [whole.width, whole.height].map((side) => Math.round(side * sharpness));
    this.pens = this.canvases.map((canvas) => {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.setTransform(sharpness, 0, 0, sharpness, 0, 0);
      return new Pen(context, em, picture.colours);
    });
    picture.layOut(whole, this.pens[0], this.grips.isHeld);
    this.grips.show(picture.handles());
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { picture } = this;
    const width = this.element.clientWidth;
    const height = this.element.clientHeight;
    if (!picture || !width || !height) return;
    if (this.needsLayout) this.layOut(picture, { left: 0, top: 0, width, height });
    const [still, moving] = this.pens;
    if (this.needsLayout || this.until !== moment.until) {
      this.needsLayout = false;
      this.until = moment.until;
      still.taken = [];
      for (const at of this.grips.places) still.keepClear(at, 0.7 * still.em);
      still.context.clearRect(0, 0, width, height);
      picture.still(still, moment);
    }
    moving.taken = [...still.taken];
    moving.context.clearRect(0, 0, width, height);
    for (const stroke of this.sketch) {
      const points = stroke.map(([x, y]) => /** @type {Pair} */ ([x * width, y * height]));
      moving.line(points, { colour: "purple", width: 0.3 * moving.em, opacity: 0.45 });
    }
    picture.moving(moving, moment, this.grips.isHeld);
    this.grips.draw(moving);
  }
}
