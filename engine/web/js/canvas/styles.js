// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles
'use strict';

const { isObject, defineInterfaces, requireHost, toDouble, domError } = require('../../../host/js/idl.js');
const { IDENTITY, toMatrix } = require('./matrix.js');

/** @type {(value: unknown) => number | undefined} As 0xRRGGBBAA. */
const colorOf = (value) => core.parseColor(`${value}`);

/** @type {(color: number) => string} */
const colorText = (color) => ((color & 255) === 255 ? `#${(color >>> 8).toString(16).padStart(6, '0')}` : core.colorText(color));

/** @type {WeakMap<object, () => PatternHandle>} */
const patterns = new WeakMap();

class CanvasGradient {
  /** @type {number[][]} */
  #stops = [];
  /** @type {PatternHandle | null} */
  #pattern = null;

  /**
   * @param {unknown} [key]
   * @param {number[]} numbers
   */
  constructor(key = undefined, numbers = []) {
    requireHost(key);
    const stops = () => new Float64Array(this.#stops.sort((a, b) => a[0] - b[0]).flat());
    patterns.set(this, () => (this.#pattern ??= core.canvasGradient(new Float64Array(numbers), stops())));
  }

  /** @type {(offset: unknown, color: unknown) => void} */
  addColorStop(offset, color) {
    const start = "Failed to execute 'addColorStop' on 'CanvasGradient': The";
    const [place, parsed] = [toDouble(offset, 'offset'), colorOf(color)];
    if (place < 0 || place > 1) throw domError(`${start} provided value (${place}) is outside the range (0.0, 1.0).`, 'IndexSizeError');
    if (parsed === undefined) throw domError(`${start} value provided ('${color}') could not be parsed as a color.`, 'SyntaxError');
    this.#stops.push([place, parsed]);
    this.#pattern = null;
  }
}

class CanvasPattern {
  #matrix = IDENTITY;
  /** @type {PatternHandle | null} */
  #pattern = null;

  /**
   * @param {unknown} [key]
   * @param {any} [image] that nothing will change
   */
  constructor(key = undefined, image = null, repeatsX = true, repeatsY = true) {
    requireHost(key);
    patterns.set(this, () => (this.#pattern ??= core.canvasPattern(image, repeatsX, repeatsY, new Float64Array(this.#matrix))));
  }

  setTransform(transform = undefined) {
    const matrix = toMatrix(transform);
    if (matrix.every(Number.isFinite)) [this.#matrix, this.#pattern] = [matrix, null];
  }
}
defineInterfaces(CanvasGradient, CanvasPattern);

/** @type {(value: unknown) => boolean} */
const isStyle = (value) => isObject(value) && patterns.has(value);

/** @type {(style: any) => number | PatternHandle} */
const nativeStyle = (style) => (typeof style === 'number' ? style : /** @type {any} */ (patterns.get(style))());

module.exports = { CanvasGradient, CanvasPattern, colorOf, colorText, isStyle, nativeStyle };
