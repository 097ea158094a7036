// The clock of playback, with its buttons. It only reads a motion, so its speed never changes a result.

import { rangeInput } from "./controls.js";
import { button, element, iconButton, list, say } from "./elements.js";
import { reading } from "./numbers.js";
import { page } from "./shelf.js";

/** @type {Record<string, number>} */
const SPEEDS = { "⅛×": 1 / 8, "¼×": 1 / 4, "½×": 1 / 2, "1×": 1, "2×": 2, "4×": 4 };
// In seconds. A longer frame is one in which the page was out of sight.
const [PAUSE_AT_END, LONGEST_FRAME] = [0.8, 0.1];

export class Player {
  /** @param {() => void} askForFrame @param {() => void} onPredict */
  constructor(askForFrame, onPredict) {
    const { words } = page;
    this.askForFrame = askForFrame;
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
    this.speed = list(words.speed, Object.keys(SPEEDS), askForFrame);
    this.speed.value = "1×";
    const predict = () => {
      this.hidesFuture = !this.hidesFuture;
      this.isPlaying = false;
      this.seek(this.span[0]);
      onPredict();
    };
    this.predict = button(words.predict, predict, { title: words.predictHint });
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

  /** Each new motion in Predict is a new question. @param {Pair} span @param {number} rate */
  follow(span, rate, fromTheStart = false) {
    Object.assign(this, { span, rate, isPlaying: this.isPlaying && !this.hidesFuture });
    this.seek(fromTheStart || this.hidesFuture ? span[0] : this.t);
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
    const [[first, last], icon] = [this.span, this.isPlaying ? "pause" : "play"];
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
