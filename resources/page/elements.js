// Make parts of the page. Words always go in as text, and never as markup.

/** @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @param {string} words @param {() => void} action @param {Record<string, string>} attributes */
export function button(words, action, attributes = {}) {
  const made = element("button", { type: "button", ...attributes }, words);
  made.addEventListener("click", action);
  return made;
}

/** The style sheet draws it. @param {string} icon @param {string} name @param {() => void} action */
export function iconButton(icon, name, action) {
  return button("", action, { class: "icon", "data-icon": icon, "aria-label": name, title: name });
}

/** @param {string} name @param {string[]} choices @param {(index: number) => void} action */
export function list(name, choices, action) {
  const made = element("select", { "aria-label": name }, ...choices.map((words) => element("option", {}, words)));
  made.addEventListener("change", () => action(made.selectedIndex));
  return made;
}

/** Only a change is written, so that a screen reader hears it once. @param {Node} node @param {string} words */
export function say(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

/** A sentence with its {names} filled in. @param {string} sentence @param {Record<string, string>} parts */
export function filled(sentence, parts) {
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => parts[name] ?? whole);
}

/** @param {string} caption @param {Record<string, string | number>} range @param {(value: number) => void} action */
export function rangeInput(caption, range, action) {
  const input = Object.assign(element("input", { type: "range", "aria-label": caption }), range);
  // A finger that lands on the track may only want to scroll, so its first value waits until it slides or lifts.
  /** @type {{before: string, isWaiting: boolean} | null} */
  let touch = null;
  input.addEventListener("pointerdown", (event) => {
    touch = event.pointerType === "touch" ? { before: input.value, isWaiting: false } : null;
  });
  input.addEventListener("input", () => {
    if (touch && !touch.isWaiting) {
      touch.isWaiting = true;
      return;
    }
    touch = null;
    action(input.valueAsNumber);
  });
  input.addEventListener("pointerup", () => {
    if (touch?.isWaiting) action(input.valueAsNumber);
    touch = null;
  });
  input.addEventListener("pointercancel", () => {
    if (touch) input.value = touch.before;
    touch = null;
  });
  return input;
}
