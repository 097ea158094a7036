// What only a scene in space has: its stand, and the faces of its solids.

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Coat } from "./shapes.js" */

/** @param {Pen} pen @param {Lens} lens @param {StandData} stand */
export function drawStand(pen, lens, { floor, grid, axes }) {
  const pixel = (/** @type {Pair} */ point) => lens.place(point, [0, 1]);
  pen.path(floor.map(pixel));
  pen.fill(pen.paint("grey", 0, 0.14));
  for (let n = 0; n < grid.length; n += 2)
    pen.line([pixel(grid[n]), pixel(grid[n + 1])], { colour: "grey", width: 1, opacity: 0.45 });
  const [origin, ...tips] = axes.map(pixel);
  for (const [n, tip] of tips.entries()) {
    if (Math.hypot(tip[0] - origin[0], tip[1] - origin[1]) < pen.em / 2) continue;
    pen.arrow(origin, tip, "muted", pen.em / 7);
    pen.label("xyz"[n], tip, 0.3 * pen.em, lens.area, { colour: "muted", isBold: true });
  }
}

/** Those faces that turn to the eye, each as bright as the light falls on it.
 * @param {Pen} pen @param {Lens} lens @param {Pair} at @param {SolidData} solid @param {Float64Array} row
 * @param {Coat} coat */
export function drawSolid(pen, lens, at, { axes, points, faces, light }, row, coat) {
  const seen = points.map((point) =>
    [0, 1, 2].map((k) => axes.reduce((sum, axis, n) => sum + point[n] * row[axis[k]], 0)),
  );
  const [u, v, w] = axes.map((axis) => axis.map((column) => row[column]));
  const volume = [0, 1, 2].reduce(
    (sum, n) => sum + u[n] * (v[(n + 1) % 3] * w[(n + 2) % 3] - v[(n + 2) % 3] * w[(n + 1) % 3]),
    0,
  );
  // Mirrored axes turn the faces inside out. Those of a shadow span no volume, but for rounding.
  const hand = volume < -1e-12 * Math.hypot(...u, ...v, ...w) ** 3 ? -1 : 1;
  for (const [corners, isPale] of faces) {
    const [a, b, c] = [0, 1, 2].map((n) => seen[corners[Math.floor((corners.length * n) / 3)]]);
    const area = (/** @type {number} */ i, /** @type {number} */ j) =>
      (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    const normal = [area(1, 2), area(2, 0), area(0, 1)].map((part) => hand * part);
    if (!(normal[2] > 0)) continue;
    const cosine = normal.reduce((sum, part, k) => sum + part * light[k], 0) / Math.hypot(...normal);
    const shade = coat.isFlat ? 0 : 0.38 * cosine - 0.28 + (isPale ? 0.65 : 0);
    pen.path(corners.map((n) => [lens.x(row[at[0]] + seen[n][0]), lens.y(row[at[1]] + seen[n][1])]));
    pen.context.closePath();
    if (!coat.outline) pen.fill(pen.paint(coat.colour, shade, coat.opacity ?? 1));
    if (!coat.opacity) pen.stroke({ colour: coat.colour, width: 1 }, shade);
  }
}
