// From a picture's own coordinates to pixels, and back.

// Browsers draw nothing, or take long, much further out than this.
const FAR = 30000;

/** @param {number} pixels */
export function near(pixels) {
  return Math.min(Math.max(pixels, -FAR), FAR);
}

export class Lens {
  /** All of the bounds at one scale. With a ground they sit low.
   * @param {Bounds} bounds @param {Area} area @param {number} margin @param {boolean} isGrounded */
  static fitted({ left, right, bottom, top }, area, margin, isGrounded) {
    const [width, height] = [area.width, area.height].map((side) => Math.max(side - 2 * margin, 1));
    const scale = Math.min(width / (right - left), height / (top - bottom));
    const across = area.width / scale / 2;
    const up = area.height / scale / 2;
    const x = (left + right) / 2;
    const y = isGrounded ? bottom + up - margin / scale : (bottom + top) / 2;
    return new Lens(area, [x - across, x + across], [y - up, y + up]);
  }

  /** @param {Area} area @param {Pair} xSpan @param {Pair} ySpan */
  constructor(area, xSpan, ySpan, isLogX = false, isLogY = false) {
    this.area = area;
    this.xSpan = xSpan;
    this.ySpan = ySpan;
    this.isLogX = isLogX;
    this.isLogY = isLogY;
    const [left, right] = isLogX ? xSpan.map(Math.log) : xSpan;
    const [bottom, top] = isLogY ? ySpan.map(Math.log) : ySpan;
    this.left = left;
    this.top = top;
    this.scale = area.width / (right - left);
    this.uprightScale = area.height / (top - bottom);
  }

  /** @param {number} value */
  x(value) {
    return this.area.left + ((this.isLogX ? Math.log(value) : value) - this.left) * this.scale;
  }

  /** @param {number} value */
  y(value) {
    return this.area.top + (this.top - (this.isLogY ? Math.log(value) : value)) * this.uprightScale;
  }

  /** Where the point lies that two columns of a row give. @param {ArrayLike<number>} row @param {Pair} columns
   * @returns {Pair} */
  place(row, [x, y]) {
    return [this.x(row[x]), this.y(row[y])];
  }

  /** @param {Pair} pixel */
  sees([x, y]) {
    const { left, top, width, height } = this.area;
    return x >= left - 1 && x <= left + width + 1 && y >= top - 1 && y <= top + height + 1;
  }

  /** @param {Bounds} bounds */
  holds({ left, right, bottom, top }) {
    return this.sees([this.x(left), this.y(top)]) && this.sees([this.x(right), this.y(bottom)]);
  }

  /** Pixels for the first `count` points of a curve, without those that would make no difference.
   * @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys */
  trace(xs, ys, count = xs.length, first = 0) {
    /** @type {Pair[]} */
    const points = [];
    let lastX = Infinity;
    let lastY = Infinity;
    for (let n = first; n < count; n++) {
      const x = this.x(xs[n]);
      const y = this.y(ys[n]);
      if (Math.abs(x - lastX) + Math.abs(y - lastY) < 1 && n < count - 1) continue;
      points.push([x, y]);
      [lastX, lastY] = [x, y];
    }
    return points;
  }
}
