// The tabs beside the stage: graphs that follow the motion, a still picture, and the equations.

import { button, element, say } from "./elements.js";
import { comparisonOf, graphOf } from "./graphs.js";
import { page } from "./shelf.js";
import { Surface } from "./surface.js";

/** @import { ChartPicture } from "./chart.js" */
/** @import { Lesson } from "./lesson.js" */
/** @typedef {number | "picture" | "equations"} TabKey */

/** Copies of what the still handout has for a step. @param {StepData} step @param {string} selector */
export function stillsOf(step, selector) {
  const found = document.querySelectorAll(`#still-${step.number} :is(${selector})`);
  return Array.from(found, (each) => each.cloneNode(true));
}

export class Panel {
  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.row = element("div", { class: "chips" });
    this.body = element("div", { class: "body" });
    this.verdict = element("p", { class: "verdict" });
    /** @type {Surface[]} */
    this.surfaces = [];
    this.used = 0;
    this.answer = "";
    /** Null while the stage has all the room. @type {TabKey | null} */
    this.open = null;
  }

  /** The tab that the step is about. @param {LiveData} live */
  openOwn({ showsTabs, hasPicture, opensEquations }) {
    this.open = !showsTabs ? null : hasPicture ? "picture" : opensEquations ? "equations" : 0;
  }

  /** @returns {[TabKey, string][]} */
  get tabs() {
    const { step, case: own } = this.lesson.settings;
    /** @type {[TabKey, string][]} */
    const graphs = (own?.tabs ?? []).map((tab, n) => [n, tab.title]);
    /** @type {[TabKey, string][]} */
    const picture = step.live?.hasPicture ? [["picture", page.words.picture]] : [];
    return [...picture, ...graphs, ["equations", page.words.equations]];
  }

  /** @param {TabKey} key */
  choose(key) {
    this.open = key === this.open && !this.lesson.settings.step.live?.showsTabs ? null : key;
    for (const surface of this.surfaces) surface.sketch = [];
    this.rebuild();
  }

  rebuild() {
    const { step, case: own } = this.lesson.settings;
    const { open } = this;
    const focused = Array.from(this.row.children).indexOf(/** @type {Element} */ (document.activeElement));
    const chip = (/** @type {[TabKey, string]} */ [key, title]) =>
      button(title, () => this.choose(key), { "aria-pressed": `${key === open}` });
    this.row.replaceChildren(...this.tabs.map(chip));
    /** @type {HTMLElement | undefined} */ (this.row.children[focused])?.focus();
    const tab = typeof open === "number" ? own?.tabs[open] : undefined;
    this.used = tab ? tab.charts.length + Number(Boolean(tab.gap)) : 0;
    while (this.surfaces.length < this.used) this.surfaces.push(new Surface(page.words.graph, this.lesson));
    this.body.replaceChildren(
      ...(tab?.gap ? [this.verdict] : []),
      ...this.surfaces.slice(0, this.used).map((it) => it.element),
    );
    this.body.dataset.shows = tab ? (tab.gap ? "comparison" : "graphs") : `${open ?? "nothing"}`;
    if (open === "equations") {
      const template = /** @type {HTMLTemplateElement} */ (document.getElementById(step.equations));
      this.body.append(template.content.cloneNode(true));
    } else if (open === "picture") {
      const graphs = stillsOf(step, ".graphs img, .fit");
      const stills = graphs.length ? graphs : stillsOf(step, "img");
      this.body.append(...stills, element("p", { class: "note" }, page.words.stillPicture));
    }
    this.lesson.root.classList.toggle("without-panel", open === null);
    this.refresh();
  }

  /** After each new solution. */
  refresh() {
    const { motion, case: own } = this.lesson.settings;
    const tab = typeof this.open === "number" ? own?.tabs[this.open] : undefined;
    if (!(tab && motion)) {
      for (const surface of this.surfaces) surface.show(null);
      this.answer = "";
      return;
    }
    const earlier = (/** @type {number} */ n) => /** @type {ChartPicture | null} */ (this.surfaces[n].picture);
    const pictures = tab.charts.map((chart, n) => graphOf(chart, motion, earlier(n)));
    if (tab.gap) {
      const { picture, answer, agrees } = comparisonOf(tab.gap, tab.charts[0], motion);
      pictures.push(picture);
      this.answer = answer;
      this.verdict.dataset.agrees = `${agrees}`;
    }
    for (const [n, picture] of pictures.entries()) {
      this.surfaces[n].canvases[0].setAttribute("aria-label", `${page.words.graph}: ${picture.data.heading}`);
      this.surfaces[n].show(picture);
    }
  }

  /** @param {Moment} moment */
  draw(moment) {
    const isSecret = moment.until < Infinity;
    say(this.verdict, isSecret ? page.words.willTheyAgree : this.answer);
    this.verdict.classList.toggle("undecided", isSecret || !this.answer);
    this.body.classList.toggle("secret", isSecret);
    for (const surface of this.surfaces.slice(0, this.used)) surface.draw(moment);
  }
}
