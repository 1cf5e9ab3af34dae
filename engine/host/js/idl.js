// https://webidl.spec.whatwg.org/: the shape of an interface, and the checks of its arguments.
'use strict';

/** The errors for a bad call. Node replaces them with its own, which have codes. */
const errors = {
  /** @type {(message: string, code?: string, Type?: ErrorConstructor) => Error} */
  misuse: (message, _code, Type = TypeError) => new Type(message),
  /** @type {(caller: string, ...names: string[]) => Error} */
  missing: (caller, ...names) =>
    new TypeError(`Failed to execute '${caller}': it needs its ${names.join(' and ')}.`),
  /** @type {(name: string, expected: string, value: unknown) => Error} */
  wrongType: (name, expected) => new TypeError(`The value of '${name}' must be ${expected}.`),
  /** @type {(className: string, value: unknown) => Error} */
  wrongThis: () => new TypeError('Illegal invocation'),
};

/** @type {(value: unknown) => value is object} */
const isObject = (value) => (typeof value === 'object' ? value !== null : typeof value === 'function');

/** @type {WeakSet<object>} */
const prototypes = new WeakSet();

/**
 * Gives classes an interface's tag, and makes their members enumerable.
 * @param {...Function} classes
 */
function defineInterfaces(...classes) {
  for (const Class of classes) {
    const { prototype, name } = Class;
    prototypes.add(prototype);
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    for (const owner of [Class, prototype]) {
      const others = owner === Class ? ['length', 'name', 'prototype'] : ['constructor'];
      for (const key of Object.getOwnPropertyNames(owner)) {
        if (!others.includes(key)) Object.defineProperty(owner, key, { enumerable: true });
      }
    }
  }
}

/** @param {object} value */
function isPlatformObject(value) {
  for (let link = value; (link = Object.getPrototypeOf(link));) if (prototypes.has(link)) return true;
  return false;
}

/** @type {(Class: Function, names: string[], first?: number) => void} They count up from `first`. */
function defineConstants(Class, names, first = 0) {
  for (const [index, name] of names.entries()) {
    for (const owner of [Class, Class.prototype]) {
      Object.defineProperty(owner, name, { value: first + index, enumerable: true });
    }
  }
}

/** Passed to the constructors that only the host may call. */
const BY_HOST = Symbol('by the host');

/** @param {unknown} key */
function requireHost(key) {
  if (key !== BY_HOST) throw errors.misuse('Illegal constructor', 'ERR_ILLEGAL_CONSTRUCTOR');
}

/**
 * An interface that only holds what the host has put in it.
 * @param {string} name
 * @param {string} members with spaces between them
 * @returns {[any, (...values: any[]) => any]} the class, and what makes one from values in that order
 */
function defineRecord(name, members) {
  const Class = class {
    #values;

    constructor(/** @type {unknown} */ key = undefined, /** @type {unknown[]} */ values = []) {
      requireHost(key);
      this.#values = values;
    }

    static {
      for (const [index, member] of members.split(' ').entries()) {
        Object.defineProperty(this.prototype, member, { get() { return this.#values[index]; }, configurable: true });
      }
    }
  };
  defineInterfaces(Object.defineProperty(Class, 'name', { value: name }));
  require('./globals.js').showFields(Class, members.split(' '));
  return [Class, (...values) => new Class(BY_HOST, values)];
}

/**
 * @param {unknown} value
 * @param {string} caller
 * @returns {asserts value is Function}
 */
function requireCallback(value, caller) {
  if (typeof value === 'function') return;
  if (core.isNode) throw errors.wrongType('callback', 'of type function', value);
  throw new TypeError(`Failed to execute '${caller}': parameter 1 is not of type 'Function'.`);
}

const NO_MEMBERS = Object.freeze(Object.create(null));

/** @type {(value: unknown, name: string) => any} Node takes no array or function for one. */
function toDictionary(value, name) {
  if (value == null) return NO_MEMBERS;
  if (core.isNode ? typeof value === 'object' && !Array.isArray(value) : isObject(value)) return value;
  throw errors.wrongType(name, 'of type object', value);
}

/** @type {(value: any, name: string, convert: (item: any, name: string) => any) => any[]} */
function toSequence(value, name, convert) {
  if (!isObject(value) || typeof value[Symbol.iterator] !== 'function') {
    throw errors.wrongType(name, 'an iterable object', value);
  }
  return Array.from(/** @type {any} */ (value), (item, index) => convert(item, `${name}[${index}]`));
}

/** @param {unknown} value */
const toText = (value) => `${value}`;

/** @type {(value: any, name: string) => number} */
function toDouble(value, name) {
  const number = +value;
  if (Number.isFinite(number)) return number;
  throw errors.wrongType(name, 'a finite number', value);
}

/** @type {(value: unknown, name: string) => number} [EnforceRange] unsigned long long. */
function toDelay(value, name) {
  const whole = Math.trunc(toDouble(value, name));
  if (whole >= 0 && whole <= Number.MAX_SAFE_INTEGER) return whole;
  throw errors.wrongType(name, 'from 0 to 2 ** 53 - 1', value);
}

/** @type {(value: unknown, name: string, choices: string[]) => string} */
function toEnum(value, name, choices) {
  const text = `${value}`;
  if (choices.includes(text)) return text;
  throw errors.wrongType(name, `one of ${choices.join(', ')}, not '${text}'`, value);
}

/**
 * The conversion to an interface, whose instances `is` recognises.
 * @type {(className: string, is: (value: any) => boolean) => (value: unknown, name: string) => any}
 */
const toInterface = (className, is) => (value, name) => {
  if (is(value)) return value;
  throw errors.wrongType(name, `an instance of ${className}`, value);
};

/** @type {(convert: (value: any, name: string) => unknown) => (value: unknown, name: string) => any} */
const orNull = (convert) => (value, name) => (value == null ? null : convert(value, name));

/** @type {(message: string, name: string) => Error} */
const domError = (message, name) => new (require('./errors.js').DOMException)(message, name);

module.exports = {
  errors, isObject, defineInterfaces, defineConstants, defineRecord, isPlatformObject, BY_HOST, requireHost, requireCallback,
  toDictionary, toSequence, toText, toDouble, toDelay, toEnum, toInterface, orNull, domError,
};
