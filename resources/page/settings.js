// What a student has chosen and set, and the motion that follows from it. It knows nothing of how that is shown.

import { allows, Case } from "./case.js";
import { filled } from "./elements.js";
import { typedNumber } from "./numbers.js";
import { page, piece } from "./shelf.js";

export class Settings {
  constructor() {
    this.step = page.steps[0];
    // These two have no prototype, so that a name of the model's cannot meet one of JavaScript's.
    /** The free values that have been set. @type {Values} */
    this.values = Object.create(null);
    /** The notched controls that have been turned. @type {Record<string, string>} */
    this.notches = Object.create(null);
    /** @type {Case | null} */
    this.case = null;
    /** @type {Motion | null} */
    this.motion = null;
    /** Why there is no case. */
    this.refusal = "";
    /** What was wrong with the last input. */
    this.complaint = "";
    this.latestLoad = 0;
  }

  get all() {
    return { ...this.notches, ...this.values };
  }

  get notchedControls() {
    return this.step.live?.controls.filter((each) => each.kind === "notched") ?? [];
  }

  /** @param {NotchedData} control */
  notchOf({ name, own }) {
    return this.notches[name] ?? own;
  }

  /** Returns false if a later load has overtaken this one. */
  async load() {
    this.latestLoad += 1;
    const number = this.latestLoad;
    let index = 0;
    for (const each of this.notchedControls)
      index = index * each.notches.length + each.notches.indexOf(this.notchOf(each));
    /** @type {CaseData | null} */
    const data = this.step.live && piece(this.step.live.cases[index]);
    const loaded = data && !data.refusal ? await Case.load(data).catch(() => null) : null;
    if (number !== this.latestLoad) return false;
    this.case = loaded;
    this.refusal = data && !loaded ? (data.refusal ?? page.words.cannotSolve) : "";
    this.complaint = "";
    return true;
  }

  /** Returns false if it has been overtaken. @param {number} number @param {[string, string][]} texts */
  async open(number, texts) {
    const step = page.steps.find((each) => each.number === number);
    this.step = step ?? page.steps[0];
    this.values = Object.create(null);
    this.notches = Object.create(null);
    this.case = null;
    this.motion = null;
    const typed = [];
    for (const [name, text] of step ? texts : []) {
      const isNotch = this.notchedControls.some((each) => each.name === name && each.notches.includes(text));
      if (isNotch) this.notches[name] = text;
      else typed.push([name, text]);
    }
    if (!(await this.load())) return false;
    const complaints = typed.map(([name, text]) => this.set(name, typedNumber(text), text));
    this.complaint = step ? complaints.join(" ").trim() : page.words.noSuchStep;
    return true;
  }

  /** Returns false if it has been overtaken. @param {string} name @param {string} notch */
  async turn(name, notch) {
    this.notches[name] = notch;
    if (!(await this.load())) return false;
    for (const free of this.case ? Object.keys(this.values) : []) {
      if (!this.case?.limits.has(free)) delete this.values[free];
    }
    return true;
  }

  /** Set a free value, and return any complaint. @param {string} name @param {number} value */
  set(name, value, text = `${value}`) {
    const limits = this.case?.limits.get(name);
    if (limits && allows(limits, value)) {
      this.values[name] = value;
      return "";
    }
    const caption = this.step.live?.controls.find((each) => each.name === name)?.caption ?? name;
    return filled(limits ? page.words.notAllowed : page.words.notFree, { name: caption, value: text });
  }

  /** @param {string} name */
  canSet(name) {
    return Boolean(this.case?.limits.has(name) && !this.case.data.idle.includes(name));
  }

  /** @param {string} name */
  numberOf(name) {
    return this.motion?.values[name] ?? this.values[name] ?? Number.NaN;
  }

  solve() {
    this.motion = null; // If the kernel stops at a fault, the old motion must not pass for the new one.
    this.motion = this.case?.solve(this.values) ?? null;
  }

  /** What is wrong, whatever the motion turns out to be. */
  get faults() {
    const isUnsolved = this.case && !this.motion;
    return [this.complaint, this.refusal, isUnsolved ? page.words.cannotSolve : ""];
  }

  /** How the step falls short of odegui's own, if it does. */
  get note() {
    const { live } = this.step;
    if (!live) return page.words.stillStep;
    if (live.isSteered) return page.words.noSteering;
    if (this.case?.isRecorded) return page.words.recording;
    return this.case && this.case.limits.size < live.freeCount ? page.words.partlyFixed : "";
  }
}
