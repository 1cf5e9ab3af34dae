// https://html.spec.whatwg.org/multipage/canvas.html#building-paths
'use strict';

const { errors, isObject, defineInterfaces, domError } = require('../../../host/js/idl.js');
const { IDENTITY, invert, apply, toMatrix } = require('./matrix.js');

/** PathVerb of render/canvas/path.h. */
const [MOVE, LINE, CURVE, CLOSE] = [0, 1, 2, 3];
const TURN = 2 * Math.PI;

/** @type {(radius: number, method: string) => void} */
function requireRadius(radius, method) {
  if (radius < 0) throw domError(`Failed to execute '${method}': The radius provided (${radius}) is negative.`, 'IndexSizeError');
}

/** @type {(start: number, end: number, isAnticlockwise: boolean) => number} */
function sweepOf(start, end, isAnticlockwise) {
  const sign = isAnticlockwise ? -1 : 1;
  const sweep = (end - start) * sign;
  // As in Chromium, arc(x, y, r, 0, 2π, true) is a whole circle.
  return sign * (sweep >= 0 ? Math.min(sweep, TURN) : TURN + (sweep % TURN));
}

/** @type {(radii: any) => number[][]} Clockwise from the top left, each with an x and a y. */
function cornersOf(radii) {
  const list = isObject(radii) && Symbol.iterator in radii ? [.../** @type {any} */ (radii)] : [radii];
  if (list.length < 1 || list.length > 4) throw new RangeError(`Failed to execute 'roundRect': ${list.length} radii provided. Between one and four radii are necessary.`);
  const [first, second = first, third = first, fourth = second] = list.map((/** @type {any} */ radius) =>
    (typeof radius === 'object' && radius ? [+(radius.x ?? 0), +(radius.y ?? 0)] : [+radius, +radius]));
  const corners = [first, second, third, fourth];
  if (corners.flat().some((radius) => radius < 0)) throw new RangeError("Failed to execute 'roundRect': A radius is negative.");
  return corners;
}

/** Lines and Bézier curves. Each point goes through `matrix` as it is added. Its numbers are finite. */
class Path {
  numbers = new Float64Array(32);
  length = 0;
  matrix = IDENTITY;
  /** The last point and the start of its subpath, after the matrix. */
  x = 0;
  y = 0;
  startX = 0;
  startY = 0;

  get data() { return this.numbers.subarray(0, this.length); }

  /** @param {number} verb */
  begin(verb) {
    if (this.length + 7 > this.numbers.length) {
      const old = this.numbers;
      this.numbers = new Float64Array(old.length * 2);
      this.numbers.set(old);
    }
    this.numbers[this.length++] = verb;
  }

  /** @type {(x: number, y: number) => void} */
  point(x, y) {
    const m = this.matrix;
    this.numbers[this.length++] = this.x = m[0] * x + m[2] * y + m[4];
    this.numbers[this.length++] = this.y = m[1] * x + m[3] * y + m[5];
  }

  /** Before the matrix. */
  lastPoint() { return apply(invert(this.matrix), this.x, this.y); }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.begin(MOVE);
    this.point(x, y);
    this.startX = this.x;
    this.startY = this.y;
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    if (this.length === 0) return this.moveTo(x, y);
    this.begin(LINE);
    this.point(x, y);
  }

  closePath() {
    if (this.length === 0) return;
    this.begin(CLOSE);
    this.x = this.startX;
    this.y = this.startY;
  }

  /** @type {(...points: number[]) => void} */
  bezierCurveTo(x1, y1, x2, y2, x, y) {
    if (this.length === 0) this.moveTo(x1, y1);
    this.begin(CURVE);
    this.point(x1, y1);
    this.point(x2, y2);
    this.point(x, y);
  }

  /** @type {(...points: number[]) => void} */
  quadraticCurveTo(x1, y1, x, y) {
    if (this.length === 0) this.moveTo(x1, y1);
    const [x0, y0] = this.lastPoint();
    this.bezierCurveTo((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x + 2 * x1) / 3, (y + 2 * y1) / 3, x, y);
  }

  /** @type {(...numbers: number[]) => void} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** @type {(...numbers: any[]) => void} Each quarter of a turn, at most, is one curve. */
  ellipse(x, y, radiusX, radiusY, tilt, start, end, isAnticlockwise) {
    const sweep = sweepOf(start, end, isAnticlockwise);
    const pieces = Math.ceil(Math.abs(sweep) / (TURN / 4) - 1e-9);
    const pull = (4 / 3) * Math.tan(sweep / pieces / 4);
    const ux = radiusX * Math.cos(tilt);
    const uy = radiusX * Math.sin(tilt);
    const vx = -radiusY * Math.sin(tilt);
    const vy = radiusY * Math.cos(tilt);
    let cos = Math.cos(start);
    let sin = Math.sin(start);
    this.lineTo(x + ux * cos + vx * sin, y + uy * cos + vy * sin);
    for (let i = 1; i <= pieces; i++) {
      this.begin(CURVE);
      this.point(x + ux * (cos - pull * sin) + vx * (sin + pull * cos), y + uy * (cos - pull * sin) + vy * (sin + pull * cos));
      cos = Math.cos(start + (sweep * i) / pieces);
      sin = Math.sin(start + (sweep * i) / pieces);
      this.point(x + ux * (cos + pull * sin) + vx * (sin - pull * cos), y + uy * (cos + pull * sin) + vy * (sin - pull * cos));
      this.point(x + ux * cos + vx * sin, y + uy * cos + vy * sin);
    }
  }

  /** @type {(...numbers: number[]) => void} */
  arcTo(x1, y1, x2, y2, radius) {
    if (this.length === 0) this.moveTo(x1, y1);
    const [x0, y0] = this.lastPoint();
    const [inward, onward] = [Math.atan2(y1 - y0, x1 - x0), Math.atan2(y2 - y1, x2 - x1)];
    const turn = Math.atan2(Math.sin(onward - inward), Math.cos(onward - inward));
    const shortest = Math.min(Math.hypot(x1 - x0, y1 - y0), Math.hypot(x2 - x1, y2 - y1));
    if (!(radius && shortest > 1e-9 && Math.abs(Math.sin(turn)) > 1e-9)) return this.lineTo(x1, y1);
    const back = radius * Math.abs(Math.tan(turn / 2));
    const start = inward - (Math.sign(turn) * Math.PI) / 2;
    this.ellipse(x1 - back * Math.cos(inward) - radius * Math.cos(start), y1 - back * Math.sin(inward) - radius * Math.sin(start),
      radius, radius, 0, start, start + turn, turn < 0);
  }

  /** @type {(x: number, y: number, width: number, height: number, corners: number[][]) => void} */
  roundRect(x, y, width, height, corners) {
    const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = corners;
    const [across, down] = [Math.max(x0 + x1, x2 + x3), Math.max(y0 + y3, y1 + y2)];
    const scale = Math.min(1, across ? Math.abs(width) / across : 1, down ? Math.abs(height) / down : 1);
    const [scaleX, scaleY] = [width < 0 ? -scale : scale, height < 0 ? -scale : scale];
    this.moveTo(x + x0 * scaleX, y);
    for (const corner of [1, 2, 3, 0]) {
      const [rx, ry] = [corners[corner][0] * scaleX, corners[corner][1] * scaleY];
      const start = ((corner + 2) * TURN) / 4;
      this.ellipse(corner % 3 ? x + width - rx : x + rx, corner > 1 ? y + height - ry : y + ry, rx, ry, 0, start, start + TURN / 4, false);
    }
    this.closePath();
    this.moveTo(x, y);
  }

  /** @type {(other: Path, matrix: import('./matrix.js').Matrix) => void} */
  add(other, matrix) {
    const n = other.data.slice();
    const own = this.matrix;
    this.matrix = matrix;
    for (let i = 0; i < n.length; i += [3, 3, 7, 1][n[i]]) {
      if (n[i] === MOVE) this.moveTo(n[i + 1], n[i + 2]);
      else if (n[i] === LINE) this.lineTo(n[i + 1], n[i + 2]);
      else if (n[i] === CURVE) this.bezierCurveTo(...n.subarray(i + 1, i + 7));
      else this.closePath();
    }
    this.matrix = own;
  }
}

/**
 * Whether a call with numbers does anything. `sum` is their sum, which is finite only if each is.
 * @type {(method: string, given: number, needed: number, sum: number) => boolean}
 */
function takes(method, given, needed, sum) {
  if (given < needed) throw errors.missing(method, `${needed} arguments`);
  return Number.isFinite(sum);
}

/**
 * The methods that a context shares with Path2D.
 * @type {(pathOf: (owner: any) => Path) => Record<string, (...args: any[]) => void>}
 */
const pathMethods = (pathOf) => ({
  closePath() { pathOf(this).closePath(); },
  moveTo(x, y) {
    if (takes('moveTo', arguments.length, 2, +x + +y)) pathOf(this).moveTo(+x, +y);
  },
  lineTo(x, y) {
    if (takes('lineTo', arguments.length, 2, +x + +y)) pathOf(this).lineTo(+x, +y);
  },
  quadraticCurveTo(x1, y1, x, y) {
    if (takes('quadraticCurveTo', arguments.length, 4, +x1 + +y1 + +x + +y)) pathOf(this).quadraticCurveTo(+x1, +y1, +x, +y);
  },
  bezierCurveTo(x1, y1, x2, y2, x, y) {
    if (takes('bezierCurveTo', arguments.length, 6, +x1 + +y1 + +x2 + +y2 + +x + +y)) pathOf(this).bezierCurveTo(+x1, +y1, +x2, +y2, +x, +y);
  },
  rect(x, y, width, height) {
    if (takes('rect', arguments.length, 4, +x + +y + +width + +height)) pathOf(this).rect(+x, +y, +width, +height);
  },
  roundRect(x, y, width, height, radii = 0) {
    if (!takes('roundRect', arguments.length, 4, +x + +y + +width + +height)) return;
    const corners = cornersOf(radii);
    if (corners.flat().every(Number.isFinite)) pathOf(this).roundRect(+x, +y, +width, +height, corners);
  },
  arc(x, y, radius, start, end, isAnticlockwise = false) {
    if (!takes('arc', arguments.length, 5, +x + +y + +radius + +start + +end)) return;
    requireRadius(+radius, 'arc');
    pathOf(this).ellipse(+x, +y, +radius, +radius, 0, +start, +end, isAnticlockwise);
  },
  ellipse(x, y, radiusX, radiusY, tilt, start, end, isAnticlockwise = false) {
    if (!takes('ellipse', arguments.length, 7, +x + +y + +radiusX + +radiusY + +tilt + +start + +end)) return;
    requireRadius(Math.min(radiusX, radiusY), 'ellipse');
    pathOf(this).ellipse(+x, +y, +radiusX, +radiusY, +tilt, +start, +end, isAnticlockwise);
  },
  arcTo(x1, y1, x2, y2, radius) {
    if (!takes('arcTo', arguments.length, 5, +x1 + +y1 + +x2 + +y2 + +radius)) return;
    requireRadius(+radius, 'arcTo');
    pathOf(this).arcTo(+x1, +y1, +x2, +y2, +radius);
  },
});

/** @type {(value: unknown) => Path | undefined} That of a Path2D. */
let pathIn;

class Path2D {
  #path = new Path();

  static {
    pathIn = (value) => (isObject(value) && #path in value ? value.#path : undefined);
    Object.assign(this.prototype, pathMethods((/** @type {Path2D} */ owner) => owner.#path));
  }

  /** @param {unknown} [source] */
  constructor(source = undefined) {
    if (pathIn(source)) this.addPath(source);
    else if (source !== undefined) require('./svg_path.js').addSvgPath(this.#path, `${source}`);
  }

  /** @type {(path: unknown, transform?: unknown) => void} */
  addPath(path, transform = undefined) {
    const other = pathIn(path);
    if (!other) throw errors.wrongType('path', 'a Path2D', path);
    const matrix = toMatrix(transform);
    if (matrix.every(Number.isFinite)) this.#path.add(other, matrix);
  }
}
defineInterfaces(Path2D);

module.exports = { Path, Path2D, pathIn, pathMethods, takes, requireRadius };
