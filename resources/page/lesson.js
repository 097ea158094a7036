// The lesson: which step is on show and what has been set. A control changes that, and the next frame follows.

import { readAddress, writeAddress } from "./address.js";
import { allows, Case } from "./case.js";
import { controlFor } from "./controls.js";
import { button, element, iconButton, list, say } from "./elements.js";
import { timeSpanOf } from "./graphs.js";
import { Panel, stillsOf } from "./panel.js";
import { Player } from "./player.js";
import { filled, page, piece } from "./shelf.js";
import { layersOf, StagePicture } from "./stage.js";
import { Surface } from "./surface.js";

export class Lesson {
  constructor() {
    const { words } = page;
    this.step = page.steps[0];
    /** The free values that have been set. A name of the model's must not meet one of JavaScript's. @type {Values} */
    this.values = Object.create(null);
    /** @type {Record<string, string>} */
    this.notches = Object.create(null);
    /** @type {Set<string>} */
    this.layers = new Set();
    /** @type {Case | null} */
    this.case = null;
    /** @type {Motion | null} */
    this.motion = null;
    /** @type {import("./controls.js").Control[]} */
    this.controls = [];
    this.complaint = "";
    this.hasDragged = false;
    this.isSolveDue = false;
    this.isFrameDue = false;
    this.lastFrame = 0;
    this.loads = 0;

    this.player = new Player(
      () => this.askForFrame(),
      () => this.beginGuess(),
    );
    this.stage = new Surface(words.stage, this);
    this.panel = new Panel(this);
    this.caption = element("p", { class: "caption" });
    this.steps = list(
      words.steps,
      page.steps.map((step) => step.name),
      (index) => this.open(page.steps[index]),
    );
    this.back = iconButton("back", words.previous, () => this.open(page.steps[this.steps.selectedIndex - 1]));
    this.forward = iconButton("forward", words.next, () => this.open(page.steps[this.steps.selectedIndex + 1]));
    this.reset = button(words.reset, () => this.open(this.step), { class: "reset" });
    this.chips = element("div", { class: "chips" });
    this.sliders = element("div", { class: "sliders" });
    this.status = element("p", { class: "status", role: "status" });
    this.stills = element("div", { class: "stills" });
    this.root = element(
      "div",
      { id: "lesson" },
      element("nav", {}, this.back, this.steps, this.forward, this.player.predict),
      this.caption,
      element("div", { class: "stage" }, this.stage.element, this.chips),
      this.status,
      this.player.element,
      element("div", { class: "settings" }, this.sliders, this.reset),
      element("div", { class: "panel" }, this.panel.row, this.panel.body),
      this.stills,
    );
  }

  /** Show what the address says. */
  async follow() {
    const { number, settings } = readAddress();
    const step = page.steps.find((each) => each.number === number);
    const isNotch = (/** @type {[string, string]} */ [name, text]) =>
      step?.live?.controls.some((each) => each.name === name && each.kind === "notched" && each.notches.includes(text));
    await this.open(step ?? page.steps[0], Object.fromEntries(settings.filter(isNotch)));
    const complaints = step ? [] : [page.words.noSuchStep];
    for (const [name, text] of step ? settings.filter((each) => !isNotch(each)) : []) {
      this.set({ [name]: text ? Number(text) : Number.NaN }, text);
      complaints.push(this.complaint);
    }
    this.complaint = complaints.join(" ").trim();
  }

  /** @param {StepData} step @param {Record<string, string>} notches */
  async open(step, notches = {}) {
    const [{ live }, index] = [step, page.steps.indexOf(step)];
    Object.assign(this, { step, values: Object.create(null), notches: Object.assign(Object.create(null), notches) });
    this.layers = new Set(live?.layers);
    this.steps.selectedIndex = index;
    this.back.disabled = index === 0;
    this.forward.disabled = index === page.steps.length - 1;
    say(this.caption, step.caption);
    this.stills.replaceChildren(...(live ? [] : stillsOf(step, ".pictures img, .fit")));
    this.root.dataset.shows = live ? (live.showsStage ? "stage" : "panel") : "stills";
    this.controls = live?.controls.map((data) => controlFor(data, this)) ?? [];
    this.sliders.replaceChildren(...this.controls.map((each) => each.element));
    if (live) this.panel.openOwn(live);
    this.stage.show(null);
    this.beginGuess();
    await this.loadCase(true);
  }

  /** @param {NotchedData} control */
  notchOf({ name, own }) {
    return this.notches[name] ?? own;
  }

  /** @param {boolean} fromTheStart */
  async loadCase(fromTheStart) {
    const [{ live }, load] = [this.step, ++this.loads];
    const notched = live?.controls.filter((each) => each.kind === "notched") ?? [];
    const index = notched.reduce((sum, own) => sum * own.notches.length + own.notches.indexOf(this.notchOf(own)), 0);
    /** @type {CaseData | undefined} */
    const data = live ? piece(live.cases[index]) : undefined;
    Object.assign(this, { case: null, motion: null });
    const loaded = data && !data.refusal ? await Case.load(data) : null;
    if (load !== this.loads) return;
    Object.assign(this, { case: loaded, complaint: data?.refusal ?? "" });
    this.chips.replaceChildren(...(loaded ? layersOf(loaded.stage) : []).map((layer) => this.chipFor(layer)));
    this.panel.rebuild();
    this.solve(fromTheStart);
  }

  /** @param {string} layer */
  chipFor(layer) {
    const toggle = () => {
      if (!this.layers.delete(layer)) this.layers.add(layer);
      chip.setAttribute("aria-pressed", `${this.layers.has(layer)}`);
      this.showStage(null);
    };
    const chip = button(page.layers[layer], toggle, { "aria-pressed": `${this.layers.has(layer)}` });
    return chip;
  }

  /** @param {string} name */
  canSet(name) {
    return Boolean(this.case?.limits.has(name) && !this.case.data.idle.includes(name));
  }

  /** @param {string} name */
  valueOf(name) {
    return this.motion?.values[name] ?? this.values[name] ?? Number.NaN;
  }

  /** Set free values. @param {Values} values @param {string} [text] How a single one was typed. */
  set(values, text) {
    this.complaint = this.case ? "" : this.complaint;
    for (const [name, value] of Object.entries(values)) {
      const limits = this.case?.limits.get(name);
      const caption = this.step.live?.controls.find((each) => each.name === name)?.caption ?? name;
      if (limits && allows(limits, value)) this.values[name] = value;
      else this.complaint = filled(page.words.notAllowed, { name: caption, value: text ?? `${value}` });
    }
    this.isSolveDue = true;
    this.askForFrame();
  }

  /** Set a notched control. @param {string} name @param {string} notch */
  turn(name, notch) {
    this.notches[name] = notch;
    return this.loadCase(false);
  }

  /** @param {StagePicture | null} earlier */
  showStage(earlier) {
    const { motion, case: own } = this;
    this.stage.show(own && motion && new StagePicture(own.stage, motion, this.layers, earlier));
  }

  solve(fromTheStart = false) {
    const settings = { ...this.notches, ...this.values };
    const isChanged = Object.keys(settings).length > 0;
    this.isSolveDue = false;
    this.motion = this.case?.solve(this.values) ?? null;
    if (this.case && !this.motion) this.complaint = page.words.cannotSolve;
    if (this.case && this.motion) {
      const [[first, last], { zoom, rate }] = [timeSpanOf(this.motion), this.case.data];
      const isInSight = zoom && zoom[0] < last && zoom[1] > first;
      this.player.follow(
        isInSight ? [Math.max(first, zoom[0]), Math.min(last, zoom[1])] : [first, last],
        rate,
        fromTheStart,
      );
    }
    this.showStage(/** @type {StagePicture | null} */ (this.stage.picture));
    // A still picture would seem to belong to the new values.
    if (isChanged && this.panel.open === "picture" && this.case?.tabs.length) this.panel.choose(0);
    else this.panel.refresh();
    for (const control of this.controls) control.refresh();
    this.root.classList.toggle("changed", isChanged);
    this.root.classList.toggle("unsolved", !this.motion);
    writeAddress(this.step.number, settings);
  }

  beginGuess() {
    for (const surface of [this.stage, ...this.panel.surfaces]) surface.sketch = [];
    this.root.classList.toggle("predicting", this.player.hidesFuture);
  }

  /** How the step falls short of odegui's own, if it does. */
  get note() {
    const [{ live }, { words }] = [this.step, page];
    if (!live) return words.stillStep;
    return live.isSteered ? words.noSteering : this.case?.isRecorded ? words.recording : "";
  }

  askForFrame() {
    if (!this.isFrameDue) requestAnimationFrame((now) => this.frame(now));
    this.isFrameDue = true;
  }

  /** @param {number} now In milliseconds. */
  frame(now) {
    const { player } = this;
    if (this.isSolveDue) this.solve();
    this.isFrameDue = false;
    if (this.motion) player.advance((now - this.lastFrame) / 1000);
    this.lastFrame = now;
    const { moment } = player;
    const isSecret = moment.until < Infinity;
    player.refresh();
    this.stage.draw(moment);
    this.panel.draw(moment);
    const warnings = [this.complaint, ...(isSecret ? [] : (this.motion?.words ?? []))].filter(Boolean);
    say(
      this.status,
      [...warnings, isSecret && moment.t === player.span[0] ? page.words.predictHint : this.note].join(" ").trim(),
    );
    this.status.classList.toggle("warning", warnings.length > 0);
  }
}
