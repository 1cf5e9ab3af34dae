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
 * Makes the console show these getters of a class's instances as if they were properties.
 * @param {Function} Class
 * @param {string[]} names
 */
function showFields({ prototype }, names) {
  /** @type {(this: any, depth: number, options: object, inspect: Function) => unknown} */
  function show(depth, options, inspect) {
    if (depth < 0) return this;
    const fields = Object.fromEntries(names.map((name) => [name, this[name]]));
    const { name } = this.constructor;
    const Named = { [name]: class {} }[name];
    return inspect(Object.assign(new Named(), fields), { ...options, depth });
  }
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), { value: show, writable: true });
}

/**
 * The error for a bad argument. Node gives each a code.
 * @param {string} message
 * @param {string} [code]
 * @param {ErrorConstructor} [Type]
 */
function misuse(message, code = 'ERR_INVALID_ARG_TYPE', Type = TypeError) {
  return Object.assign(new Type(message), core.isNode && { code });
}

/**
 * @param {unknown} value
 * @param {string} caller
 * @returns {asserts value is Function}
 */
function requireCallback(value, caller) {
  if (typeof value !== 'function') {
    throw misuse(`Failed to execute '${caller}': parameter 1 is not of type 'Function'.`);
  }
}

/** Passed to the constructors that only the host may call. */
const BY_HOST = Symbol('by the host');

/** @param {unknown} key */
function requireHost(key) {
  if (key !== BY_HOST) throw misuse('Illegal constructor', 'ERR_ILLEGAL_CONSTRUCTOR');
}

module.exports = {
  defineGlobals, defineLazyGlobals, tagClasses, showFields, misuse, requireCallback, BY_HOST, requireHost,
};
