// What lies behind and around a scene: its backdrop, its regions and its scale.

import { roundStep, short, ticks } from "./numbers.js";

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

const STARS = 160;
const CELL = 4;

/** @param {Pen} pen @param {Area} area */
export function drawBackdrop(pen, area) {
  const light = pen.context.createLinearGradient(0, area.top, 0, area.top + area.height);
  light.addColorStop(0, pen.paint(pen.colours.zenith ? "zenith" : "card"));
  light.addColorStop(1, pen.paint(pen.colours.horizon ? "horizon" : "card"));
  pen.panel(area, light);
}

/** They turn about the origin. @param {Pen} pen @param {Lens} lens @param {number} turn */
export function drawStars(pen, lens, turn) {
  const { left, top, width, height } = lens.area;
  const [x, y] = lens.sees([lens.x(0), lens.y(0)]) ? [lens.x(0), lens.y(0)] : [left + width / 2, top + height / 2];
  const reach = Math.hypot(Math.max(x - left, left + width - x), Math.max(y - top, top + height - y));
  pen.context.fillStyle = pen.paint("ink", 0, 0.6);
  for (let n = 1; n <= STARS; n++) {
    const radius = reach * Math.sqrt(n / STARS);
    const angle = n * n * 1.234 - turn;
    const size = n % 4 ? 1 : 2;
    pen.context.fillRect(x + radius * Math.cos(angle), y + radius * Math.sin(angle), size, size);
  }
}

/** A region is tinted where its level is above zero, and a contour where it is zero. Returns whether any is in sight.
 * @param {Pen} pen @param {Lens} lens @param {ShapeData} shape @param {Track} track */
export function drawRegion(pen, lens, shape, track) {
  const { area, xSpan, ySpan } = lens;
  const [columns, rows] = [area.width, area.height].map((side) => Math.ceil(side / CELL) + 1);
  const levelAt = track.freely(shape.formula ?? 0, track.tStart);
  const levels = new Float64Array(columns * rows).map((_, n) => {
    const x = ((n % columns) + 0.5) * CELL;
    const y = (Math.floor(n / columns) + 0.5) * CELL;
    return levelAt(xSpan[0] + x / lens.scale, ySpan[1] - y / lens.uprightScale)[0];
  });
  const image = new ImageData(columns - 1, rows - 1);
  let isInSight = false;
  for (let n = 0; n < image.width * image.height; n++) {
    const place = n + Math.floor(n / image.width);
    const level = levels[place];
    const right = levels[place + 1];
    const below = levels[place + columns];
    // Near a zero, the slope tells how many cells away it is. Near a pole it would tell of a zero that is none.
    const changesSign = [right, below, levels[place - 1], levels[place - columns]].some((other) => other * level <= 0);
    const cells = changesSign ? level / Math.hypot(right - level, below - level) : level * Infinity;
    const cover = shape.role === "region" ? 0.35 * Math.min(0.5 + cells, 1) : 1 - Math.abs(cells);
    image.data[4 * n + 3] = 255 * cover;
    isInSight ||= cover > 0;
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.putImageData(image, 0, 0);
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: pen.paint(shape.colour) });
  context.fillRect(0, 0, columns, rows);
  pen.context.drawImage(canvas, area.left, area.top, image.width * CELL, image.height * CELL);
  return isInSight;
}

/** Heights above a ground, and axes with scales of their own, need numbers. Elsewhere a bar is enough.
 * @param {Pen} pen @param {Lens} lens @param {SceneData} scene @param {boolean} isGrounded */
export function drawScale(pen, lens, scene, isGrounded) {
  const { em } = pen;
  const { left, top, width, height } = lens.area;
  const bottom = top + height - 0.7 * em;
  if (!scene.axes && !isGrounded) {
    const own = scene.yardstick;
    const fits = own && own.length * lens.scale > em && own.length * lens.scale < width / 2;
    const length = fits ? own.length : roundStep((2.6 * em) / lens.scale);
    const end = left + em + length * lens.scale;
    pen.line(
      [
        [left + em, bottom],
        [end, bottom],
      ],
      { colour: "muted", width: 1.5 },
    );
    pen.text(fits ? own.label : `${short(length, 3)} ${scene.unit}`, [end + em / 2, bottom], { align: "left" });
    return;
  }
  const unit = scene.axes ? "" : ` ${scene.unit}`;
  for (const [value, words] of ticks(lens.ySpan, height / (3 * em), false)) {
    const y = lens.y(value);
    if (y < top + 1.8 * em || y > bottom - em || !(value || scene.axes)) continue;
    pen.taken.push({ left, top: y - em / 2, width: 3 * em, height: em });
    pen.text(`${words}${unit} –`, [left + em / 3, y], { align: "left", size: 0.8 });
  }
  for (const [value, words] of ticks(lens.xSpan, width / (4.5 * em), false)) {
    const x = lens.x(value);
    if (x > left + 1.5 * em && x < left + width - 1.5 * em) pen.text(words + unit, [x, bottom], { size: 0.8 });
  }
  if (!scene.axes) return;
  pen.text(scene.axes[0], [left + width - em / 2, bottom - 1.2 * em], { align: "right", isBold: true });
  pen.text(scene.axes[1], [left + em / 3, top + 0.8 * em], { align: "left", isBold: true });
}
