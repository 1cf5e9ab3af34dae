// Iterator helpers, since SpiderMonkey 102 has an early draft and 128's cannot be turned on.
// https://tc39.es/ecma262/#sec-iterator-helper-objects
'use strict';

/** @typedef {Iterable<any>} AnyIterable */
/** @typedef {(value: any, index: number) => any} Visitor */

const prototype = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

function Iterator() {}
Iterator.prototype = prototype;

/** @param {any} source An iterable, or a bare iterator. */
Iterator.from = function* from(source) {
  yield* source[Symbol.iterator] ? source : { [Symbol.iterator]: () => source };
};

/** @type {Record<string, (this: AnyIterable, ...args: any[]) => unknown>} */
const helpers = {
  *map(/** @type {Visitor} */ change) {
    let index = 0;
    for (const value of this) yield change(value, index++);
  },
  *flatMap(/** @type {Visitor} */ expand) {
    let index = 0;
    for (const value of this) yield* expand(value, index++);
  },
  *filter(/** @type {Visitor} */ test) {
    let index = 0;
    for (const value of this) if (test(value, index++)) yield value;
  },
  *take(/** @type {number} */ count) {
    if (count < 1) return;
    for (const value of this) {
      yield value;
      if (--count < 1) return;
    }
  },
  *drop(/** @type {number} */ count) {
    for (const value of this) if (count-- < 1) yield value;
  },
  forEach(/** @type {Visitor} */ visit) {
    let index = 0;
    for (const value of this) visit(value, index++);
  },
  find(/** @type {Visitor} */ test) {
    let index = 0;
    for (const value of this) if (test(value, index++)) return value;
    return undefined;
  },
  some(/** @type {Visitor} */ test) {
    let index = 0;
    for (const value of this) if (test(value, index++)) return true;
    return false;
  },
  every(/** @type {Visitor} */ test) {
    let index = 0;
    for (const value of this) if (!test(value, index++)) return false;
    return true;
  },
  reduce(/** @type {Function} */ combine, ...total) {
    let index = 0;
    for (const value of this) {
      total = [total.length ? combine(total[0], value, index) : value];
      index++;
    }
    if (!total.length) throw new TypeError('Reduce of a done iterator with no initial value');
    return total[0];
  },
  toArray() {
    return [...this];
  },
};

module.exports = { Iterator, helpers };
