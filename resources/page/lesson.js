// The lesson on the screen. A control changes the settings, and the next frame shows what follows from them.

import { writeAddress } from "./address.js";
import { controlFor } from "./controls.js";
import { button, element, iconButton, list, say } from "./elements.js";
import { timeSpanOf } from "./graphs.js";
import { Panel, stillsOf } from "./panel.js";
import { Player } from "./player.js";
import { Settings } from "./settings.js";
import { page } from "./shelf.js";
import { layersOf, StagePicture } from "./stage.js";
import { Surface } from "./surface.js";

export class Lesson {
  constructor() {
    const { words } = page;
    this.settings = new Settings();
    /** @type {Set<string>} */
    this.layers = new Set();
    /** @type {import("./controls.js").Control[]} */
    this.controls = [];
    this.offersHint = true;
    this.isSolveDue = false;
    this.isFrameDue = false;
    this.lastFrame = 0;

    /** What has been set in each step, by its number, for when the student comes back. @type {Map<number, object>} */
    this.kept = new Map();

    const openAt = (/** @type {number} */ index) => {
      const { number } = page.steps[index];
      const texts = Object.entries(this.kept.get(number) ?? {}).map(([name, value]) => [name, `${value}`]);
      this.open(number, /** @type {[string, string][]} */ (texts));
    };
    const names = page.steps.map((step) => step.name);
    this.player = new Player(this);
    this.stage = new Surface(words.stage, this);
    this.panel = new Panel(this);
    this.caption = element("p", { class: "caption" });
    this.steps = list(words.steps, names, openAt);
    this.back = iconButton("back", words.previous, () => openAt(this.steps.selectedIndex - 1));
    this.forward = iconButton("forward", words.next, () => openAt(this.steps.selectedIndex + 1));
    this.chips = element("div", { class: "chips" });
    this.sliders = element("div", { class: "sliders" });
    this.status = element("p", { class: "status", role: "status" });
    this.stills = element("div", { class: "stills" });
    const naming = { class: "reset", title: words.reset, "aria-label": words.reset };
    this.reset = button("↺", () => this.open(this.settings.step.number), naming);
    this.root = element(
      "div",
      { id: "lesson" },
      element("nav", {}, this.back, this.steps, this.forward, this.reset, this.player.predict),
      this.caption,
      element("div", { class: "stage" }, this.stage.element, this.chips),
      this.player.element,
      this.sliders,
      this.status,
      element("div", { class: "panel" }, this.panel.row, this.panel.body),
      this.stills,
    );
  }

  /** @param {number} number @param {[string, string][]} texts What an address sets. */
  async open(number, texts = []) {
    const opening = this.settings.open(number, texts);
    const { step } = this.settings;
    const { live } = step;
    const index = page.steps.indexOf(step);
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
    if (!(await opening)) return;
    this.showCase();
    this.player.seek(-Infinity);
  }

  /** Set a notched control. @param {string} name @param {string} notch */
  async turn(name, notch) {
    if (await this.settings.turn(name, notch)) this.showCase();
  }

  /** Set free values. @param {Values} values @param {string} [text] How a single one was typed. */
  set(values, text) {
    const complaints = Object.entries(values).map(([name, value]) => this.settings.set(name, value, text));
    this.settings.complaint = complaints.join(" ").trim();
    this.isSolveDue = true;
    this.askForFrame();
  }

  /** As `set`, for a handle, whose hint has then done its work. @param {Values} values */
  drag(values) {
    this.offersHint = false;
    this.set(values);
  }

  showCase() {
    const stage = this.settings.case?.stage;
    this.chips.replaceChildren(...(stage ? layersOf(stage) : []).map((layer) => this.chipFor(layer)));
    this.settings.motion = null;
    this.panel.rebuild();
    this.solve();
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

  /** @param {StagePicture | null} earlier */
  showStage(earlier) {
    const { motion, case: own } = this.settings;
    this.stage.show(own && motion && new StagePicture(own.stage, motion, this.layers, earlier));
  }

  solve() {
    this.isSolveDue = false;
    try {
      this.settings.solve();
    } finally {
      this.showMotion();
    }
  }

  showMotion() {
    const { motion, case: own, all, step } = this.settings;
    const isChanged = Object.keys(all).length > 0;
    if (own && motion) this.player.follow(timeSpanOf(motion), own.data);
    this.showStage(/** @type {StagePicture | null} */ (this.stage.picture));
    // A still picture would seem to belong to the new values.
    if (isChanged && this.panel.open === "picture" && own?.tabs.length) this.panel.choose(0);
    else this.panel.refresh();
    for (const control of this.controls) control.refresh();
    this.reset.disabled = !isChanged;
    this.kept.set(step.number, all);
    this.root.classList.toggle("unsolved", !motion);
    writeAddress(step.number, all);
  }

  beginGuess() {
    for (const surface of [this.stage, ...this.panel.surfaces]) surface.sketch = [];
    this.root.classList.toggle("predicting", this.player.hidesFuture);
  }

  askForFrame() {
    if (!this.isFrameDue) requestAnimationFrame((now) => this.frame(now));
    this.isFrameDue = true;
  }

  /** @param {number} now In milliseconds. */
  frame(now) {
    const { player, settings } = this;
    this.isFrameDue = false;
    if (this.isSolveDue) this.solve();
    if (settings.motion) player.advance((now - this.lastFrame) / 1000);
    this.lastFrame = now;
    const { moment } = player;
    const isSecret = moment.until < Infinity;
    const faults = settings.faults.filter(Boolean);
    const outcome = isSecret ? [] : (settings.motion?.words ?? []);
    const note = isSecret && moment.t === player.span[0] ? page.words.predictHint : settings.note;
    say(this.status, [...faults, ...outcome, note].join(" ").trim());
    this.status.classList.toggle("warning", faults.length > 0);
    player.refresh();
    this.stage.draw(moment);
    this.panel.draw(moment);
  }
}
