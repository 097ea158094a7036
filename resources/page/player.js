// The clock of playback, with its buttons. It only reads a motion, so its speed never changes a result.

import { button, element, iconButton, list, rangeInput, say } from "./elements.js";
import { reading } from "./numbers.js";
import { page } from "./shelf.js";

/** @type {Record<string, number>} */
const SPEEDS = { "⅛×": 1 / 8, "¼×": 1 / 4, "½×": 1 / 2, "1×": 1, "2×": 2, "4×": 4 };
// In seconds. A longer frame is one in which the page was out of sight.
const PAUSE_AT_END = 0.8;
const LONGEST_FRAME = 0.1;

export class Player {
  /** @param {import("./lesson.js").Lesson} lesson */
  constructor(lesson) {
    const { words } = page;
    this.askForFrame = () => lesson.askForFrame();
    this.t = 0;
    /** @type {Pair} */
    this.span = [0, 1];
    this.rate = 1;
    this.waited = 0;
    this.isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.hidesFuture = false;
    this.play = iconButton("play", words.play, () => this.toggle());
    this.timeline = rangeInput(words.time, { min: 0, max: 1, step: 0.002 }, (share) => {
      this.isPlaying = false;
      this.seek(share < 1 ? this.span[0] + share * (this.span[1] - this.span[0]) : this.span[1]);
    });
    this.clock = element("span", { class: "clock" });
    this.speed = list(words.speed, Object.keys(SPEEDS), this.askForFrame);
    this.speed.value = "1×";
    const predict = () => {
      this.hidesFuture = !this.hidesFuture;
      this.isPlaying = false;
      this.seek(this.span[0]);
      lesson.beginGuess();
    };
    this.predict = button(words.predict, predict, { class: "predict", title: words.predictHint });
    const restart = iconButton("restart", words.restart, () => this.seek(this.span[0]));
    this.element = element("div", { class: "transport" }, restart, this.play, this.timeline, this.clock, this.speed);
  }

  /** Once everything has been played, nothing is secret any more. @returns {Moment} */
  get moment() {
    return { t: this.t, until: this.hidesFuture && this.t < this.span[1] ? this.t : Infinity };
  }

  /** @param {number} t */
  seek(t) {
    this.t = Math.min(Math.max(t, this.span[0]), this.span[1]);
    this.waited = 0;
    this.askForFrame();
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    this.seek(this.isPlaying && this.t >= this.span[1] ? this.span[0] : this.t);
  }

  /** It plays only what a zoomed graph shows. In Predict, each new motion is a new question.
   * @param {Pair} span @param {CaseData} data */
  follow([first, last], { zoom, rate }) {
    const isInSight = zoom && zoom[0] < last && zoom[1] > first;
    this.span = isInSight ? [Math.max(first, zoom[0]), Math.min(last, zoom[1])] : [first, last];
    this.rate = rate;
    if (this.hidesFuture) this.isPlaying = false;
    this.seek(this.hidesFuture ? first : this.t);
  }

  /** @param {number} elapsed In seconds. */
  advance(elapsed) {
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    if (!this.isPlaying) return;
    this.askForFrame();
    if (this.t < this.span[1]) this.seek(this.t + seconds * this.rate * SPEEDS[this.speed.value]);
    else if (this.hidesFuture) this.isPlaying = false;
    else if (this.waited < PAUSE_AT_END) this.waited += seconds;
    else this.seek(this.span[0]);
  }

  refresh() {
    const [first, last] = this.span;
    const icon = this.isPlaying ? "pause" : "play";
    if (this.play.dataset.icon !== icon) {
      this.play.dataset.icon = icon;
      for (const name of ["aria-label", "title"]) this.play.setAttribute(name, page.words[icon]);
    }
    this.predict.setAttribute("aria-pressed", `${this.hidesFuture}`);
    this.timeline.valueAsNumber = (this.t - first) / (last - first) || 0;
    const words = `t = ${reading(this.t, Math.min(last - first, 1e3 * this.rate) || 1)} ${page.timeUnit}`.trim();
    say(this.clock, words);
    if (!this.isPlaying) this.timeline.setAttribute("aria-valuetext", words);
  }
}
