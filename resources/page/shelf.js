// The data that the page carries.

/** @type {PageData} */
export const page = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @param {Piece} name @returns {any} */
export function piece(name) {
  return page.shelf[name];
}

/** @param {Piece} name */
export function bytesOf(name) {
  const text = atob(piece(name));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Packed} packed */
export function unpacked({ base, unit, changes }) {
  return Float64Array.from(new Float32Array(bytesOf(changes).buffer), (change) => base + unit * change);
}

/** A sentence with its {names} filled in. @param {string} sentence @param {Record<string, string>} parts */
export function filled(sentence, parts) {
  return sentence.replace(/\{(\w+)\}/g, (whole, name) => parts[name] ?? whole);
}
