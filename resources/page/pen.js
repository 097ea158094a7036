// The marks that the stage and the graphs share, on a canvas.

import { near } from "./lens.js";

/** @typedef {{colour: string, width: number, dash?: Dash, opacity?: number}} Stroke */
/** @typedef {{colour?: string, align?: CanvasTextAlign, isBold?: boolean, size?: number, sides?: Pair[]}} Lettering */

/** In widths of the line. @type {Record<string, number[]>} */
const DASHES = { dash: [3, 2.2], dot: [0.1, 2], dashdot: [3.5, 2, 0.1, 2] };
/** The corners of each marker that is no circle. @type {Record<string, Pair[]>} */
// biome-ignore format: Each marker keeps to one line.
const CORNERS = {
  diamond: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  up: [[0, -1.2], [1.15, 0.9], [-1.15, 0.9]],
  down: [[0, 1.2], [1.15, -0.9], [-1.15, -0.9]],
};
/** The ways from a point in which its label is tried, in turn. */
// biome-ignore format: They keep to one line.
const SIDES = [[1, 0], [0, -1], [-1, 0], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1], [0, -3], [0, 3]];

export class Pen {
  /** @param {CanvasRenderingContext2D} context @param {number} em @param {Colours} colours */
  constructor(context, em, colours) {
    this.context = context;
    this.em = em;
    this.colours = colours;
    this.isOnDark = this.channelsOf("card")[1] < 128;
    /** What labels keep off. @type {Area[]} */
    this.taken = [];
  }

  /** @param {string} colour */
  channelsOf(colour) {
    const whole = Number.parseInt(this.colours[colour].slice(1), 16);
    return [whole >> 16, (whole >> 8) & 255, whole & 255];
  }

  /** Lighter for a `shade` above 0, and darker below. @param {string} colour */
  paint(colour, shade = 0, opacity = 1) {
    const channels = this.channelsOf(colour).map((own) => own + shade * (shade > 0 ? 255 - own : own));
    return `rgba(${channels},${opacity})`;
  }

  /** A point without a place leaves a gap. @param {Pair[]} points */
  path(points) {
    let isDown = false;
    this.context.beginPath();
    for (const [x, y] of points) {
      const hasPlace = !Number.isNaN(x + y);
      if (hasPlace && isDown) this.context.lineTo(near(x), near(y));
      else if (hasPlace) this.context.moveTo(near(x), near(y));
      isDown = hasPlace;
    }
  }

  /** Along the present path. @param {Stroke} stroke */
  stroke({ colour, width, dash = "solid", opacity = 1 }, shade = 0) {
    const { context } = this;
    context.lineCap = "round";
    context.lineJoin = "round";
    context.lineWidth = width;
    context.strokeStyle = this.paint(colour, shade, opacity);
    context.setLineDash((DASHES[dash] ?? []).map((length) => length * width));
    context.stroke();
  }

  /** @param {string | CanvasGradient} style */
  fill(style) {
    this.context.fillStyle = style;
    this.context.fill();
  }

  /** @param {Pair[]} points @param {Stroke} stroke */
  line(points, stroke) {
    if (stroke.dash === "points") {
      this.context.beginPath();
      for (const point of points) this.addCircle(point, stroke.width);
      this.fill(this.paint(stroke.colour, 0, stroke.opacity));
    } else {
      this.path(points);
      this.stroke(stroke);
    }
  }

  /** @param {Pair} middle @param {number} radius */
  addCircle([x, y], radius) {
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @param {Area} area @param {string | CanvasGradient} style */
  panel({ left, top, width, height }, style) {
    this.context.fillStyle = style;
    this.context.fillRect(left, top, width, height);
  }

  /** @param {Pair} at @param {string} kind @param {string} colour @param {number} radius */
  marker([x, y], kind, colour, radius) {
    const { context } = this;
    const isRing = ["hollow", "half", "dotted"].includes(kind);
    this.path((CORNERS[kind] ?? []).map(([across, down]) => [x + radius * across, y + radius * down]));
    if (!CORNERS[kind]) this.addCircle([x, y], radius);
    context.closePath();
    this.fill(this.paint(isRing ? "card" : colour));
    this.stroke({ colour: isRing ? colour : "card", width: isRing ? 2 : 1 });
    context.beginPath();
    if (kind === "half") context.arc(x, y, radius, Math.PI / 2, 1.5 * Math.PI);
    if (kind === "dotted") this.addCircle([x, y], radius / 3);
    this.fill(this.paint(colour));
  }

  /** @param {Pair} from @param {Pair} to @param {string} colour @param {number} width */
  arrow(from, [x, y], colour, width) {
    const length = Math.hypot(x - from[0], y - from[1]);
    const head = Math.min(3.2 * width, length);
    if (!(head >= 1)) return;
    const across = ((x - from[0]) / length) * head;
    const down = ((y - from[1]) / length) * head;
    this.line([from, [x - across, y - down]], { colour, width });
    const wing = (/** @type {number} */ side) =>
      /** @type {Pair} */ ([x - 1.1 * across + side * down, y - 1.1 * down - side * across]);
    this.path([[x, y], wing(0.6), wing(-0.6)]);
    this.fill(this.paint(colour));
  }

  /** Sets the font too. @param {string} words @param {Lettering} lettering */
  widthOf(words, { isBold = false, size = 0.88 }) {
    this.context.font = `${isBold ? 600 : 400} ${size * this.em}px system-ui, sans-serif`;
    return this.context.measureText(words).width;
  }

  /** It has a rim of the background's colour. @param {string} words @param {Pair} at @param {Lettering} lettering */
  text(words, [x, y], lettering = {}, room = Infinity) {
    const { context } = this;
    const width = Math.min(this.widthOf(words, lettering), room);
    Object.assign(context, { textAlign: lettering.align ?? "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(context, { lineWidth: 3, strokeStyle: this.paint("card", 0, 0.75) });
    context.setLineDash([]);
    context.strokeText(words, x, y, width);
    context.fillStyle = this.paint(lettering.colour ?? "ink", this.isOnDark ? 0.2 : -0.2);
    context.fillText(words, x, y, width);
    return width;
  }

  /** On the first side of a point that is free. @param {string} words @param {Pair} at @param {number} gap
   * @param {Area} area @param {Lettering} lettering */
  label(words, [x, y], gap, area, lettering) {
    const width = this.widthOf(words, lettering);
    const height = 1.15 * this.em;
    const boxes = [...(lettering.sides ?? []), ...SIDES].map(([across, down]) => {
      const left = x + Math.sign(across) * (gap + width / 2) - width / 2;
      const top = y + Math.sign(down) * gap + (down * height) / 2 - height / 2;
      const inside = Math.max(Math.min(left, area.left + area.width - width - 2), area.left + 2);
      return { left: across ? left : inside, top, width, height };
    });
    const inSight = boxes.filter((box) => overlap(box, area) > 0.99 * width * height);
    const box = inSight.find((own) => !this.taken.some((other) => overlap(own, other))) ?? inSight[0];
    if (!box) return;
    this.taken.push(box);
    this.text(words, [box.left + width / 2, box.top + height / 2], lettering);
  }

  /** @param {Pair} middle @param {number} radius */
  keepClear([x, y], radius) {
    this.taken.push({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /** @param {Area} area @param {() => void} draw */
  within({ left, top, width, height }, draw, isRound = false) {
    this.context.save();
    this.context.beginPath();
    if (isRound) this.addCircle([left + width / 2, top + height / 2], width / 2);
    else this.context.rect(left, top, width, height);
    this.context.clip();
    draw();
    this.context.restore();
  }
}

/** The area that they share. @param {Area} one @param {Area} other */
function overlap(one, other) {
  const width = Math.min(one.left + one.width, other.left + other.width) - Math.max(one.left, other.left);
  const height = Math.min(one.top + one.height, other.top + other.height) - Math.max(one.top, other.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
