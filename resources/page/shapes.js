// Draw the five primitives that every shape has been lowered to.

import { near } from "./lens.js";
import { drawSolid } from "./space.js";

/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */

/** A ghost is flat, and the outline of a linear model has a dash.
 * @typedef {{colour: string, opacity?: number, isFlat?: boolean, outline?: Dash}} Coat */

const CURVE_POINTS = 200;
const SHADED_FROM = 8;
const MOST_HATCHES = 500;

/** The points of a polygon or a curve. @param {ShapeData} shape @param {Track} track @param {number} t
 * @param {Float64Array} row @returns {Pair[]} */
export function outlineOf(shape, track, t, row) {
  if (shape.formula === null) return shape.corners.map(([x, y]) => [row[x], row[y]]);
  const pointAt = track.freely(shape.formula, t);
  const first = row[shape.to[0]];
  const last = row[shape.to[1]];
  return Array.from({ length: CURVE_POINTS }, (_, n) => {
    const point = pointAt(first + ((last - first) * n) / (CURVE_POINTS - 1), 0);
    return [point[0], point[1]];
  });
}

/** A primitive in pixels. */
class Placed {
  /** @param {PrimitiveData} primitive @param {Float64Array} row @param {Pair[]} outline @param {Lens} lens
   * @param {number} em */
  constructor(primitive, row, outline, lens, em) {
    const [x, y] = lens.place(row, primitive.at);
    const [across, down] = primitive.to ? lens.place(row, primitive.to).map((to, axis) => to - (axis ? y : x)) : [0, 0];
    const way = Math.hypot(across, down);
    const angle = row[primitive.angle];
    const [aheadX, aheadY] = way ? [across / way, down / way] : [Math.cos(angle), -Math.sin(angle)];

    /** @param {LengthData} length */
    const pixels = ({ ems, size, leastEms, mostShare, times }) => {
      const own = near(Math.abs(row[size]) * lens.scale);
      const whole = times * (own ? Math.max(own, leastEms * em) : ems * em);
      return mostShare === null ? whole : Math.min(whole, mostShare * way);
    };
    this.width = pixels(primitive.width);
    this.radius = pixels(primitive.radius);
    /** @type {Pair[]} */
    this.points =
      primitive.shares?.map((share) => [x + share * across, y + share * down]) ??
      outline.map(([ownX, ownY]) => [lens.x(ownX), lens.y(ownY)]);
    for (const [length, offsets] of primitive.offsets) {
      const size = pixels(length);
      for (const [n, [ahead, left]] of offsets.entries()) {
        this.points[n][0] += size * (aheadX * ahead + aheadY * left);
        this.points[n][1] += size * (aheadY * ahead - aheadX * left);
      }
    }
  }
}

/** On the right, as one walks along the line. @param {Pen} pen @param {Pair[]} ends @param {Coat} coat */
function hatch(pen, [[x, y], [lastX, lastY]], coat) {
  const length = Math.hypot(lastX - x, lastY - y);
  const across = (lastX - x) / length;
  const down = (lastY - y) / length;
  for (let along = 0.6 * pen.em, n = 0; along < length && n < MOST_HATCHES; along += 0.6 * pen.em, n++) {
    const footX = x + along * across;
    const footY = y + along * down;
    const reach = 0.55 * pen.em;
    const tip = /** @type {Pair} */ ([footX - reach * (across + down), footY + reach * (across - down)]);
    pen.line([[footX, footY], tip], { ...coat, width: pen.em / 10 });
  }
}

/** @param {Pen} pen @param {PrimitiveData} primitive @param {Placed} placed @param {Coat} coat */
function drawLine(pen, { finish, isDashed }, { points, width }, coat) {
  if (finish === "hatched") hatch(pen, points, coat);
  pen.path(points);
  if (coat.outline)
    pen.stroke({ ...coat, width: pen.em / 5.5, dash: coat.outline === "points" ? "dot" : coat.outline });
  else if (finish === "shaded" && width >= SHADED_FROM && !(coat.isFlat || isDashed)) {
    pen.stroke({ ...coat, width }, -0.25);
    pen.stroke({ ...coat, width: width - 2.5 });
    pen.stroke({ ...coat, width: width / 2.5 }, 0.12);
  } else pen.stroke({ ...coat, width, dash: isDashed ? "dash" : "solid" });
}

/** Fill and edge the present path. @param {Pen} pen @param {PrimitiveData} primitive @param {number} width
 * @param {Coat} coat @param {Pair} middle @param {number} radius */
function finishPath(pen, { finish, span, isDashed }, width, coat, [x, y], radius) {
  const { colour, opacity = 1 } = coat;
  const edge = { ...coat, width, dash: /** @type {Dash} */ (isDashed ? "dash" : "solid") };
  if (coat.outline) pen.stroke({ ...coat, width: pen.em / 8, dash: "dash" });
  else if (finish === "shaded" && radius >= SHADED_FROM && !coat.isFlat && Number.isFinite(x + y)) {
    const lightX = x - 0.35 * radius;
    const lightY = y - 0.35 * radius;
    const light = pen.context.createRadialGradient(lightX, lightY, 0, lightX, lightY, 1.5 * radius);
    light.addColorStop(0, pen.paint(colour, 0.35));
    light.addColorStop(1, pen.paint(colour, -0.12));
    pen.fill(light);
    pen.stroke({ colour, width: 1 }, -0.25);
  } else if (finish === "fading") {
    pen.fill(colour === "green" && pen.colours.grass ? pen.paint("grass", 0.25) : pen.paint(colour, 0, 0.25));
  } else if (finish === "tinted" || finish === "blank") {
    pen.fill(finish === "blank" ? pen.paint("card", 0, opacity) : pen.paint(colour, 0, opacity * (span ? 0.18 : 0.35)));
    pen.stroke(edge);
  } else if (finish === "hollow" || finish === "faint") {
    pen.stroke({ ...edge, opacity: finish === "faint" ? opacity / 2 : opacity });
  } else {
    pen.fill(pen.paint(colour, 0, opacity));
    if (finish === "rimmed") pen.stroke({ colour: "card", width });
  }
}

/** @param {Pen} pen @param {PrimitiveData} primitive @param {Placed} placed @param {Coat} coat
 * @param {Float64Array} row */
function drawCircles(pen, primitive, { points, radius, width }, coat, row) {
  for (const [x, y] of points) {
    pen.context.beginPath();
    if (primitive.span) {
      const [first, last] = primitive.span.map((column) => row[column]);
      const turn = Math.abs(last - first) <= 2 * Math.PI ? last - first : (last - first) % (2 * Math.PI);
      pen.context.moveTo(x, y);
      pen.context.arc(x, y, radius, -first, -first - turn, turn > 0);
      pen.context.closePath();
    } else pen.addCircle([x, y], radius);
    finishPath(pen, primitive, width, coat, [x, y], radius);
  }
}

/** Returns where its label belongs, if it has one, and how far off that must stay.
 * @param {Pen} pen @param {Lens} lens @param {ShapeData} shape @param {Track} track @param {number} t
 * @param {Float64Array} row @param {Coat} coat */
export function drawShape(pen, lens, shape, track, t, row, coat = { colour: shape.colour }) {
  if (!Number.isFinite([...shape.at, ...shape.to, shape.size].reduce((sum, column) => sum + row[column], 0)))
    return null;
  const outline = outlineOf(shape, track, t, row);
  let spot = null;
  for (const primitive of shape.primitives) {
    const placed = new Placed(primitive, row, outline, lens, pen.em);
    const [x, y] = placed.points[0];
    const [otherX, otherY] = placed.points[placed.points.length >> 1];
    if (primitive.solid) drawSolid(pen, lens, primitive.at, primitive.solid, row, coat);
    else if (primitive.kind === "line") drawLine(pen, primitive, placed, coat);
    else if (primitive.kind === "circle") drawCircles(pen, primitive, placed, coat, row);
    else if (primitive.kind === "label") spot = { at: /** @type {Pair} */ ([otherX, otherY]), gap: placed.radius };
    else {
      const reach = Math.hypot(otherX - x, otherY - y) / Math.sqrt(8);
      pen.path(placed.points);
      pen.context.closePath();
      finishPath(pen, primitive, placed.width, coat, [(x + otherX) / 2, (y + otherY) / 2], reach);
    }
  }
  return spot;
}
