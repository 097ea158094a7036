// A step's sliders, switches and lists.

import { element, list, rangeInput } from "./elements.js";
import { short, typedNumber } from "./numbers.js";

/** @import { Lesson } from "./lesson.js" */
/** @typedef {{element: HTMLElement, refresh: () => void}} Control */

/** @param {string} caption @param {(isOn: boolean) => void} action */
function checkBox(caption, action) {
  const input = element("input", { type: "checkbox" });
  input.addEventListener("change", () => action(input.checked));
  return { input, row: element("label", { class: "control switch" }, input, caption) };
}

/** @param {SliderData | NotchedData} data @param {HTMLElement} number @param {HTMLElement} slider */
function sliderRow({ caption, unit }, number, slider) {
  return element("div", { class: "control" }, element("span", {}, caption), number, element("small", {}, unit), slider);
}

/** @param {SliderData} data @param {Lesson} lesson @returns {Control} */
function freeSlider(data, lesson) {
  const { name, caption, low, high, step, factor } = data;
  const tidy = (/** @type {number} */ value) => Number(value.toPrecision(12));
  const range = { min: tidy(step * Math.ceil(tidy(low / step))), max: high, step };
  const slider = rangeInput(caption, range, (value) => lesson.set({ [name]: tidy(value / factor) }));
  const number = element("input", { "aria-label": caption, inputmode: low < 0 ? "text" : "decimal", size: "5" });
  number.addEventListener("change", () => lesson.set({ [name]: typedNumber(number.value) / factor }, number.value));
  const refresh = () => {
    const value = factor * lesson.settings.numberOf(name);
    slider.valueAsNumber = Number.isFinite(value) ? value : low;
    number.value = short(value, 4);
    slider.disabled = !lesson.settings.canSet(name);
    number.disabled = slider.disabled;
  };
  return { element: sliderRow(data, number, slider), refresh };
}

/** @param {SwitchData} data @param {Lesson} lesson @returns {Control} */
function freeSwitch({ name, caption }, lesson) {
  const { input, row } = checkBox(caption, (isOn) => lesson.set({ [name]: Number(isOn) }));
  const refresh = () =>
    Object.assign(input, { checked: lesson.settings.numberOf(name) !== 0, disabled: !lesson.settings.canSet(name) });
  return { element: row, refresh };
}

/** @param {NotchedData} data @param {Lesson} lesson @returns {Control} */
function notchedControl(data, lesson) {
  const { name, caption, notches } = data;
  const choose = (/** @type {number} */ index) => lesson.turn(name, notches[index]);
  const place = () => notches.indexOf(lesson.settings.notchOf(data));
  if (data.look === "switch") {
    const { input, row } = checkBox(caption, (isOn) => choose(Number(isOn)));
    return { element: row, refresh: () => Object.assign(input, { checked: place() === 1 }) };
  }
  if (data.look === "list") {
    const choices = list(caption, notches, choose);
    const row = element("label", { class: "control list" }, element("span", {}, caption), choices);
    return { element: row, refresh: () => Object.assign(choices, { selectedIndex: place() }) };
  }
  const slider = rangeInput(caption, { min: 0, max: notches.length - 1, step: 1 }, choose);
  const number = element("output");
  const marks = element("datalist", { id: `notches-${name.replace(/\s/g, "-")}` });
  marks.append(...notches.map((_, n) => element("option", { value: `${n}` })));
  slider.setAttribute("list", marks.id);
  const refresh = () => {
    Object.assign(slider, { valueAsNumber: place(), disabled: lesson.settings.case?.data.idle.includes(name) });
    number.value = notches[place()];
    slider.setAttribute("aria-valuetext", number.value);
  };
  const row = sliderRow(data, number, slider);
  row.append(marks);
  return { element: row, refresh };
}

/** @param {ControlData} data @param {Lesson} lesson */
export function controlFor(data, lesson) {
  if (data.kind === "notched") return notchedControl(data, lesson);
  return data.kind === "slider" ? freeSlider(data, lesson) : freeSwitch(data, lesson);
}
