// Numbers as they are shown, and the ranges of axes.

/** As few characters as so many digits allow. @param {number} value @param {number} digits */
export function short(value, digits) {
  if (!Number.isFinite(value)) return "–";
  const rounded = Number(value.toPrecision(digits));
  const isPlain = !rounded || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e6);
  return (isPlain ? `${rounded}` : rounded.toExponential().replace("+", "")).replaceAll("-", "−");
}

/** With the decimals that the largest `size` deserves, so that the text holds still as it plays.
 * @param {number} value @param {number} size */
export function reading(value, size) {
  if (!Number.isFinite(value) || (size && !(size >= 1e-3 && size < 1e6))) return short(value, 3);
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(size || 1)));
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals).replace("-", "−");
}

/** With enough digits to show a motion across that span. @param {number} value @param {Pair} span */
export function readingIn(value, [low, high]) {
  const size = Math.max(-low, high);
  if (size >= 1e-3 && size < 1e6 && high - low >= 1e-3) return reading(value, Math.min(size, high - low));
  return short(value, 3 + Math.min(Math.max(Math.floor(Math.log10(size / (high - low))), 0), 8));
}

/** The first of 1, 2, 5, 10, … times a power of ten that is at least this large. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10);
}

/** The least and the greatest that can be drawn. @param {Iterable<Iterable<number>>} lists @returns {Pair} */
export function extent(lists) {
  let low = Infinity;
  let high = -Infinity;
  for (const values of lists) {
    for (const value of values) {
      if (value < low && value > -1e300) low = value;
      if (value > high && value < 1e300) high = value;
    }
  }
  return low <= high ? [low, high] : [0, 0];
}

/** @param {Iterable<Iterable<number>>} lists */
export function largest(lists) {
  return Math.max(...extent(lists).map(Math.abs));
}

/** With that share of room at each end. What is constant but for the solver's error lies in the middle.
 * @param {Pair} span @param {number} margin @returns {Pair} */
export function widened([low, high], margin) {
  const isConstant = high - low <= 1e-7 * Math.max(-low, high);
  const room = isConstant ? Math.abs(high) / 10 || 1 : margin * (high - low);
  return [low - room, high + room];
}

/** Round values in a span, and their words. @param {Pair} span @param {number} most @param {boolean} isLog
 * @returns {[number, string][]} */
export function ticks([low, high], most, isLog) {
  if (isLog && high > 30 * low) {
    const every = Math.ceil(Math.log10(high / low) / most);
    const powers = multiples(every, Math.log10(low), Math.log10(high));
    return powers.map((power) => [10 ** power, short(10 ** power, 1)]);
  }
  return multiples(roundStep((high - low) / most), low, high).map((value) => [value, short(value, 12)]);
}

/** @param {number} step @param {number} low @param {number} high */
function multiples(step, low, high) {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.min(Math.floor(high / step + 1e-9) - first + 1, 100);
  return Array.from({ length: count }, (_, n) => (first + n) * step);
}

// "1,000" could be one or a thousand.
const AMBIGUOUS_COMMA = /^-?[1-9]\d{0,2},000$/;

/** With either decimal mark, and with the digits and signs of a Japanese keyboard. NaN if it is no number.
 * @param {string} text */
export function typedNumber(text) {
  const plain = text.normalize("NFKC").trim().replace(/[−ー]/g, "-");
  return plain && !AMBIGUOUS_COMMA.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
}
