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
