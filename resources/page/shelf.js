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
export function unpacked({ base, unit, width, changes }) {
  const Numbers = width === 2 ? Int16Array : width === 4 ? Float32Array : Float64Array;
  return Float64Array.from(new Numbers(bytesOf(changes).buffer), (change) => base + unit * change);
}
