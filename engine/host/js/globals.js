// Adds names to the global object, where a script may replace them with its own.
'use strict';

/** @param {Record<string, unknown>} values */
function defineGlobals(values) {
  for (const [name, value] of Object.entries(values)) {
    const enumerable = !/^[A-Z]/.test(name);
    Object.defineProperty(globalThis, name, { value, enumerable, writable: true, configurable: true });
  }
}

/**
 * Most pages use few APIs, and start sooner if the others are not even compiled.
 * @param {() => Record<string, unknown>} load
 * @param {string[]} names
 */
function defineLazyGlobals(load, names) {
  for (const name of names) {
    const set = (/** @type {unknown} */ value) => defineGlobals({ [name]: value });
    const get = () => {
      const value = load()[name];
      set(value);
      return value;
    };
    Object.defineProperty(globalThis, name, { get, set, configurable: true });
  }
}

/**
 * Makes the console show these getters of a class's instances as if they were properties.
 * @param {Function} Class
 * @param {string[]} names
 * @param {{isBare?: boolean, isShallow?: boolean}} [style] no brackets around a lone name; one level less than was asked for
 */
function showFields({ prototype }, names, { isBare = false, isShallow = false } = {}) {
  /** @type {(this: any, depth: number, options: any, inspect: Function) => unknown} */
  function show(depth, options, inspect) {
    const { name } = this.constructor;
    if (depth < 0) return isBare ? name : `[${name}]`;
    if (isShallow && options.depth !== null) depth = options.depth - 1;
    const fields = Object.fromEntries(names.map((field) => [field, this[field]]));
    const Named = { [name]: class {} }[name];
    return inspect(Object.assign(new Named(), fields), { ...options, depth });
  }
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), { value: show, writable: true });
}

module.exports = { defineGlobals, defineLazyGlobals, showFields };
