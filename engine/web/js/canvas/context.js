// https://html.spec.whatwg.org/multipage/canvas.html#2dcontext
'use strict';

const {
  errors, defineInterfaces, BY_HOST, requireHost, toDouble, toEnum, toSequence, domError,
} = require('../../../host/js/idl.js');
const { DOMMatrix, IDENTITY, multiply, rotation, toMatrix } = require('./matrix.js');
const { Path, pathIn, pathMethods, takes, requireRadius } = require('./path.js');
const { CanvasGradient, CanvasPattern, nativeStyle } = require('./styles.js');
const { PROPERTIES, lineOf } = require('./state.js');
const { Mode, Painter, upright, drawPart } = require('./painter.js');
const { pictureOf, invalidState } = require('./surface.js');
const { ImageData, isImageData, requireSize } = require('./image_data.js');

/** In the order of core.measureText. */
const METRICS = `width actualBoundingBoxLeft actualBoundingBoxRight actualBoundingBoxAscent
  actualBoundingBoxDescent fontBoundingBoxAscent fontBoundingBoxDescent`.split(/\s+/);

class TextMetrics {
  /** @type {number[]} */
  #figures;

  static {
    for (const [i, name] of METRICS.entries()) {
      Object.defineProperty(this.prototype, name, { get() { return this.#figures[i]; }, configurable: true });
    }
  }

  /** @param {unknown} [key] @param {number[]} figures */
  constructor(key = undefined, figures = []) {
    requireHost(key);
    this.#figures = figures;
  }
}

/** @type {(rule: unknown) => number} */
const modeOf = (rule) =>
  (rule !== undefined && toEnum(rule, 'fillRule', ['nonzero', 'evenodd']) === 'evenodd' ? Mode.EVEN_ODD : Mode.FILL);

/** @type {(method: string, numbers: unknown[], count: number) => number[]} */
function toDoubles(method, numbers, count) {
  takes(method, numbers.length, count, 0);
  return numbers.slice(0, count).map((number, i) => toDouble(number, `argument ${i + 1}`));
}

/** @type {(method: string, numbers: unknown[], count: number) => number[]} */
const toWholes = (method, numbers, count) => toDoubles(method, numbers, count).map(Math.trunc);

const rectangle = new Path();

/** The members of both kinds of context. Scripts cannot see this class. */
class Context {
  #owner;
  #painter;

  static {
    Object.assign(this.prototype, pathMethods((/** @type {Context} */ context) => context.#painter.path));
    for (const [name, { take, give, isApartFromPen }] of Object.entries(PROPERTIES)) {
      Object.defineProperty(this.prototype, name, {
        get() { return give ? give(this.#painter.state[name]) : this.#painter.state[name]; },
        set(value) {
          const kept = take(value);
          if (kept === undefined || kept === this.#painter.state[name]) return;
          this.#painter.state[name] = kept;
          this.#painter.penIsStale ||= !isApartFromPen;
        },
        configurable: true,
      });
    }
  }

  /** @param {unknown} [key] @param {object} [owner] @param {any} [surface] */
  constructor(key = undefined, owner = undefined, surface = undefined) {
    requireHost(key);
    this.#owner = owner;
    this.#painter = new Painter(surface);
  }

  get canvas() { return this.#owner; }
  getContextAttributes() { return { alpha: !this.#painter.surface.isOpaque, colorSpace: 'srgb' }; }
  isContextLost() { return false; }

  save() { this.#painter.saved.push({ ...this.#painter.state }); }
  restore() { this.#painter.adopt(this.#painter.saved.pop() ?? this.#painter.state); }

  reset() {
    const { surface } = this.#painter;
    surface.resize(surface.width, surface.height);
  }

  /** @type {(method: string, given: number, needed: number, matrix: readonly number[]) => void} */
  #transform(method, given, needed, matrix) {
    takes(method, given, needed, 0);
    this.#painter.setMatrix(multiply(this.#painter.state.matrix, matrix));
  }

  /** @type {(x: number, y: number) => void} */
  translate(x, y) { this.#transform('translate', arguments.length, 2, [1, 0, 0, 1, +x, +y]); }
  /** @type {(x: number, y: number) => void} */
  scale(x, y) { this.#transform('scale', arguments.length, 2, [+x, 0, 0, +y, 0, 0]); }
  /** @param {number} angle */
  rotate(angle) { this.#transform('rotate', arguments.length, 1, rotation(+angle)); }
  /** @param {unknown[]} parts */
  transform(...parts) { this.#transform('transform', parts.length, 6, parts.map(Number)); }
  getTransform() { return new DOMMatrix(this.#painter.state.matrix); }
  resetTransform() { this.#painter.setMatrix(IDENTITY); }

  /** @param {unknown[]} parts */
  setTransform(...parts) {
    if (parts.length > 1) takes('setTransform', parts.length, 6, 0);
    this.#painter.setMatrix(parts.length > 1 ? parts.slice(0, 6).map(Number) : toMatrix(parts[0]));
  }

  getLineDash() { return [...this.#painter.state.dashes]; }

  /** @param {unknown} segments */
  setLineDash(segments) {
    const dashes = toSequence(segments, 'segments', Number);
    if (!dashes.every((dash) => dash >= 0 && dash < Infinity)) return;
    this.#painter.state.dashes = dashes.length % 2 ? [...dashes, ...dashes] : dashes;
    this.#painter.penIsStale = true;
  }

  /** @param {unknown[]} numbers */
  createLinearGradient(...numbers) { return new CanvasGradient(BY_HOST, toDoubles('createLinearGradient', numbers, 4)); }
  /** @param {unknown[]} numbers */
  createConicGradient(...numbers) { return new CanvasGradient(BY_HOST, toDoubles('createConicGradient', numbers, 3)); }

  /** @param {unknown[]} numbers */
  createRadialGradient(...numbers) {
    const circles = toDoubles('createRadialGradient', numbers, 6);
    requireRadius(Math.min(circles[2], circles[5]), 'createRadialGradient');
    return new CanvasGradient(BY_HOST, circles);
  }

  /** @type {(image: unknown, repetition: unknown) => CanvasPattern | null} */
  createPattern(image, repetition) {
    const picture = pictureOf(image, 'createPattern');
    const repeats = { '': [true, true], repeat: [true, true], 'repeat-x': [true, false], 'repeat-y': [false, true], 'no-repeat': [false, false] }[`${repetition ?? ''}`];
    if (!Array.isArray(repeats)) throw domError(`Failed to execute 'createPattern': '${repetition}' is not a repetition.`, 'SyntaxError');
    return picture && new CanvasPattern(BY_HOST, require('./image_bitmap.js').copyOf(picture).image, repeats[0], repeats[1]);
  }

  /** @param {number} mode */
  #style(mode) {
    return nativeStyle(mode === Mode.STROKE ? this.#painter.state.strokeStyle : this.#painter.state.fillStyle);
  }

  /** @type {(mode: number, given: Path | undefined) => void} */
  #draw(mode, given) {
    core.canvasDraw(this.#painter.readyToDraw(), mode, (given ?? this.#painter.path).data, !given, this.#style(mode));
  }

  /** @type {(method: string, given: number, mode: number, ...numbers: number[]) => void} */
  #drawRect(method, given, mode, x, y, width, height) {
    if (!takes(method, given, 4, x + y + width + height)) return;
    rectangle.length = 0;
    rectangle.rect(x, y, width, height);
    this.#draw(mode, rectangle);
  }

  /** @type {(...numbers: number[]) => void} */
  fillRect(x, y, width, height) { this.#drawRect('fillRect', arguments.length, Mode.FILL, +x, +y, +width, +height); }
  /** @type {(...numbers: number[]) => void} */
  strokeRect(x, y, width, height) { this.#drawRect('strokeRect', arguments.length, Mode.STROKE, +x, +y, +width, +height); }
  /** @type {(...numbers: number[]) => void} */
  clearRect(x, y, width, height) { this.#drawRect('clearRect', arguments.length, Mode.CLEAR, +x, +y, +width, +height); }

  beginPath() { this.#painter.path.length = 0; }
  stroke(path = undefined) { this.#draw(Mode.STROKE, pathIn(path)); }
  fill(path = undefined, rule = undefined) { this.#draw(modeOf(pathIn(path) ? rule : path), pathIn(path)); }

  clip(path = undefined, rule = undefined) {
    const { state } = this.#painter;
    const given = pathIn(path);
    const shape = new Path();
    shape.add(given ?? this.#painter.path, given ? state.matrix : IDENTITY);
    state.clip = { mode: modeOf(given ? rule : path), path: shape.data, outer: state.clip };
  }

  /** @type {(method: string, args: any[], modeFor: (rule: unknown) => number) => boolean} */
  #contains(method, args, modeFor) {
    const given = pathIn(args[0]);
    const [x, y, rule] = args.slice(given ? 1 : 0);
    return takes(method, args.length, given ? 3 : 2, +x + +y) &&
      core.canvasContains(this.#painter.ready(), modeFor(rule), (given ?? this.#painter.path).data, !given, null, +x, +y);
  }

  /** @param {unknown[]} args */
  isPointInPath(...args) { return this.#contains('isPointInPath', args, modeOf); }
  /** @param {unknown[]} args */
  isPointInStroke(...args) { return this.#contains('isPointInStroke', args, () => Mode.STROKE); }

  /** @type {(method: string, mode: number, args: any[]) => void} */
  #drawText(method, mode, args) {
    const [text, x, y, maxWidth = Number.MAX_VALUE] = args;
    if (!takes(method, args.length, 3, +x + +y + +maxWidth) || maxWidth <= 0) return;
    const line = lineOf(this.#painter.state, text);
    core.canvasText(this.#painter.readyToDraw(), mode, this.#style(mode), +x, +y, +maxWidth, ...line);
  }

  /** @param {unknown[]} args */
  fillText(...args) { this.#drawText('fillText', Mode.FILL, args); }
  /** @param {unknown[]} args */
  strokeText(...args) { this.#drawText('strokeText', Mode.STROKE, args); }
  /** @param {unknown} text */
  measureText(text) { return new TextMetrics(BY_HOST, core.measureText(...lineOf(this.#painter.state, text))); }

  /** @type {(image: unknown, ...args: unknown[]) => void} */
  drawImage(image, ...args) {
    if (args.length !== 2 && args.length !== 4 && args.length < 8) throw errors.missing('drawImage', '3, 5 or 9 arguments');
    const picture = pictureOf(image, 'drawImage');
    const numbers = args.slice(0, 8).map(Number);
    if (!picture || !numbers.every(Number.isFinite)) return;
    const whole = [0, 0, picture.width, picture.height];
    if (numbers.length === 8) drawPart(this.#painter, picture, numbers, numbers.slice(4));
    else drawPart(this.#painter, picture, whole, numbers.length === 4 ? numbers : [...numbers, picture.width, picture.height]);
  }

  /** @param {any[]} args */
  createImageData(...args) {
    if (isImageData(args[0])) return new ImageData(args[0].width, args[0].height);
    return new ImageData(...toWholes('createImageData', args, 2).map(Math.abs));
  }

  /** @param {unknown[]} args */
  getImageData(...args) {
    const given = toWholes('getImageData', args, 4);
    const [x, y, width, height] = upright(given[0], given[1], given[2], given[3]);
    requireSize(width, height, "execute 'getImageData'");
    return new ImageData(new Uint8ClampedArray(core.canvasGetPixels(this.#painter.surface.canvas, x, y, width, height)), width);
  }

  /** @type {(imageData: any, ...args: unknown[]) => void} */
  putImageData(imageData, ...args) {
    if (!isImageData(imageData)) throw errors.wrongType('imageData', 'an ImageData', imageData);
    const { data, width, height } = imageData;
    if (data.length === 0) throw invalidState('putImageData', 'The source data has been detached.');
    const [dx, dy, ...dirty] = toWholes('putImageData', args, args.length > 2 ? 6 : 2);
    const [x, y, across, down] = dirty.length ? upright(dirty[0], dirty[1], dirty[2], dirty[3]) : [0, 0, width, height];
    const [left, top, right, bottom] = [Math.max(x, 0), Math.max(y, 0), Math.min(x + across, width), Math.min(y + down, height)];
    if (right <= left || bottom <= top) return;
    core.canvasPutPixels(this.#painter.readyToDraw(), dx + left, dy + top, right - left, bottom - top,
      data.subarray(4 * (top * width + left)), 4 * width);
  }
}

class CanvasRenderingContext2D extends Context {}
class OffscreenCanvasRenderingContext2D extends Context {}
const CONTEXTS = { CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D };
for (const { prototype } of Object.values(CONTEXTS)) {
  const members = Object.entries(Object.getOwnPropertyDescriptors(Context.prototype));
  Object.defineProperties(prototype, Object.fromEntries(members.filter(([name]) => name !== 'constructor')));
  Object.setPrototypeOf(prototype, Object.prototype);
}
defineInterfaces(TextMetrics, ...Object.values(CONTEXTS));

/** @type {(className: string, owner: object, surface: unknown) => object} */
const newContext = (className, owner, surface) => new CONTEXTS[className](BY_HOST, owner, surface);

module.exports = { ...CONTEXTS, TextMetrics, newContext };
