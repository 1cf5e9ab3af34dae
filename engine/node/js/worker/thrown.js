// Carries what a worker threw to its parent. Unlike a clone, an error keeps its name and its fields.
'use strict';

const { clone } = require('../../../host/js/clone.js');
const { inspect } = require('../errors.js');

/** @type {Record<string, ErrorConstructor>} */
const BASES = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @typedef {{value: unknown, base?: string, fields: [key: string, value: unknown, enumerable: boolean][]}} Thrown */

/** @param {unknown} value */
function canBeCloned(value) {
  try {
    return Boolean(clone(value));
  } catch {
    return false;
  }
}

/** @type {(error: any) => Thrown} */
function describeThrown(error) {
  if (!canBeCloned(error)) return { value: inspect(error), fields: [] };
  const keys = error instanceof Error ? [...new Set(['name', ...Object.keys(error)])] : [];
  const fields = keys.map((key) => [key, error[key], Object.prototype.propertyIsEnumerable.call(error, key)]);
  const base = Object.keys(BASES).find((name) => error instanceof BASES[name]);
  return { value: error, base, fields: /** @type {Thrown['fields']} */ (fields.filter(canBeCloned)) };
}

/** @param {Thrown} thrown */
function reviveThrown({ value: error, base, fields }) {
  if (base) Object.setPrototypeOf(error, BASES[base].prototype);
  for (const [key, value, enumerable] of fields) {
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  }
  return error;
}

module.exports = { describeThrown, reviveThrown };
