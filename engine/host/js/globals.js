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
 * Gives classes the tag that Object.prototype.toString shows.
 * @param {...Function} classes
 */
function tagClasses(...classes) {
  for (const { prototype, name } of classes) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
}

/**
 * @param {unknown} value
 * @param {string} caller
 * @returns {asserts value is Function}
 */
function requireCallback(value, caller) {
  if (typeof value !== 'function') {
    throw new TypeError(`Failed to execute '${caller}': parameter 1 is not of type 'Function'.`);
  }
}

/** Passed to the constructors that only the host may call. */
const BY_HOST = Symbol('by the host');

/** @param {unknown} key */
function requireHost(key) {
  if (key !== BY_HOST) throw new TypeError('Illegal constructor');
}

module.exports = {
  defineGlobals, defineLazyGlobals, tagClasses, requireCallback, BY_HOST, requireHost,
};
