// https://drafts.fxtf.org/geometry/#DOMMatrix, as far as two dimensions go.
'use strict';

const { defineInterfaces, toDictionary } = require('../../../host/js/idl.js');

/** @typedef {readonly number[]} Matrix a, b, c, d, e and f */

/** @type {Matrix} */
const IDENTITY = [1, 0, 0, 1, 0, 0];

/** @type {(m: Matrix, n: Matrix) => Matrix} `n` is applied first. */
const multiply = (m, n) => [
  m[0] * n[0] + m[2] * n[1], m[1] * n[0] + m[3] * n[1], m[0] * n[2] + m[2] * n[3], m[1] * n[2] + m[3] * n[3],
  m[0] * n[4] + m[2] * n[5] + m[4], m[1] * n[4] + m[3] * n[5] + m[5],
];

/** @type {(m: Matrix) => Matrix} With no inverse, its numbers are not finite. */
function invert([a, b, c, d, e, f]) {
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((part) => part / (a * d - b * c));
}

/** @type {(m: Matrix, x: number, y: number) => [number, number]} */
const apply = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/** @type {(angle: number) => Matrix} */
const rotation = (angle) => [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0];

const NAMES = [['a', 'm11'], ['b', 'm12'], ['c', 'm21'], ['d', 'm22'], ['e', 'm41'], ['f', 'm42']];

/** @type {(init: unknown) => Matrix} */
function toMatrix(init) {
  const members = toDictionary(init, 'transform');
  return NAMES.map(([short, long], i) => +(members[short] ?? members[long] ?? IDENTITY[i]));
}

class DOMMatrix {
  #parts;

  /** @param {any} numbers */
  constructor(numbers = IDENTITY) {
    if (typeof numbers === 'string' || numbers?.length !== 6) {
      throw new TypeError('A DOMMatrix in loopscope is made from six numbers.');
    }
    this.#parts = Array.from(numbers, Number);
  }

  static {
    for (const [i, names] of NAMES.entries()) {
      for (const name of names) {
        Object.defineProperty(this.prototype, name, {
          get() { return this.#parts[i]; },
          set(value) { this.#parts[i] = +value; },
          configurable: true,
        });
      }
    }
  }

  get is2D() { return true; }
  get isIdentity() { return this.#parts.every((part, i) => part === IDENTITY[i]); }

  /** @param {Matrix} other */
  #times(other) { return new DOMMatrix(multiply(this.#parts, other)); }

  multiply(other = undefined) { return this.#times(toMatrix(other)); }
  translate(x = 0, y = 0) { return this.#times([1, 0, 0, 1, +x, +y]); }
  scale(x = 1, y = x) { return this.#times([+x, 0, 0, +y, 0, 0]); }
  rotate(degrees = 0) { return this.#times(rotation((degrees * Math.PI) / 180)); }
  inverse() { return new DOMMatrix(invert(this.#parts)); }
  toString() { return `matrix(${this.#parts.join(', ')})`; }

  transformPoint(point = { x: 0, y: 0 }) {
    const [x, y] = apply(this.#parts, +(point.x ?? 0), +(point.y ?? 0));
    return { x, y, z: 0, w: 1 };
  }
}
defineInterfaces(DOMMatrix);

module.exports = { DOMMatrix, IDENTITY, multiply, invert, apply, rotation, toMatrix };
