// The page's address holds the step and whatever has been set, as in #step-2?e=0.8.

/** @returns {{number: number, settings: [string, string][]}} */
export function readAddress() {
  const [, number = "0", query = ""] = location.hash.match(/^#step-(\d+)\??(.*)$/) ?? [];
  return { number: Number(number), settings: [...new URLSearchParams(query)] };
}

let timer = 0;

/** It waits for the hand to rest, since browsers limit how often an address may change.
 * @param {number} number @param {Record<string, string | number>} settings */
export function writeAddress(number, settings) {
  const query = new URLSearchParams(Object.entries(settings).map(([name, value]) => [name, `${value}`])).toString();
  const hash = `#step-${number}${query && "?"}${query}`;
  const isNew = hash !== (location.hash || "#step-0");
  clearTimeout(timer);
  // The whole address is given, because a bare hash counts from the site's own in a frame that has none.
  if (isNew) timer = setTimeout(() => history.replaceState(null, "", location.href.split("#")[0] + hash), 150);
}
