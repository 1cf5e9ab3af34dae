// Deep equality, as assert and util.isDeepStrictEqual mean it.
'use strict';

const BOXES = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol', 'Date'];

/** @param {object} value */
const tag = (value) => Object.prototype.toString.call(value);

class Comparison {
  /** @param {boolean} isStrict */
  constructor(isStrict) {
    this.isStrict = isStrict;
    /** @type {[object, object][]} the pairs being compared, which a cycle comes back to */
    this.open = [];
  }

  /** @type {(a: any, b: any) => boolean} */
  equal(a, b) {
    if (Object.is(a, b)) return true;
    const objects = [a, b].filter((value) => typeof value === 'object' && value !== null).length;
    // eslint-disable-next-line eqeqeq
    if (objects < 2) return !this.isStrict && objects === 0 && a == b;
    if (tag(a) !== tag(b)) return false;
    if (this.isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (this.open.some(([x, y]) => x === a && y === b)) return true;
    this.open.push([a, b]);
    const result = this.sameInside(a, b) && this.sameProperties(a, b);
    this.open.pop();
    return result;
  }

  /** @type {(a: any, b: any) => boolean} what the properties do not show */
  sameInside(a, b) {
    if (Array.isArray(a)) return a.length === b.length;
    if (a instanceof Error) return ['name', 'message', 'cause', 'errors'].every((key) => this.equal(a[key], b[key]));
    if (a instanceof RegExp) return String(a) === String(b);
    if (a instanceof ArrayBuffer) return this.equal(new Uint8Array(a), new Uint8Array(b));
    if (a instanceof Map || a instanceof Set) return a.size === b.size && this.sameMembers(a, b);
    return !BOXES.includes(core.className(a)) || Object.is(a.valueOf(), b.valueOf());
  }

  /** @type {(a: any, b: any) => boolean} */
  sameMembers(a, b) {
    const valueOf = (collection, key) => collection.get?.(key);
    const shared = (key) => a.has(key) && b.has(key) && this.equal(valueOf(a, key), valueOf(b, key));
    const [mine, theirs] = [a, b].map((side) => [...side.entries()].filter(([key]) => !shared(key)));
    return mine.every((entry) => {
      const place = theirs.findIndex((other) => this.equal(entry, other));
      return place >= 0 && theirs.splice(place, 1);
    });
  }

  /** @param {object} value */
  keys(value) {
    const enumerable = (key) => Object.prototype.propertyIsEnumerable.call(value, key);
    return this.isStrict ? Reflect.ownKeys(value).filter(enumerable) : Object.keys(value);
  }

  /** @type {(a: any, b: any) => boolean} */
  sameProperties(a, b) {
    const keys = this.keys(a);
    if (keys.length !== this.keys(b).length) return false;
    return keys.every((key) => Object.hasOwn(b, key) && this.equal(a[key], b[key]));
  }
}

module.exports = {
  /** @type {(a: unknown, b: unknown) => boolean} */
  isDeepStrictEqual: (a, b) => new Comparison(true).equal(a, b),
  /** @type {(a: unknown, b: unknown) => boolean} */
  isDeepEqual: (a, b) => new Comparison(false).equal(a, b),
};
