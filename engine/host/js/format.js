// Turns console.log's arguments into one line, as Node's util.format does.
'use strict';

const { inspect } = require('./inspect.js');

/**
 * Whether the value's text comes from the user's own toString or Symbol.toPrimitive.
 * @param {any} value
 */
function hasOwnText(value) {
  for (let object = value; object !== null; object = Object.getPrototypeOf(object)) {
    if (!Object.hasOwn(object, 'toString') && !Object.hasOwn(object, Symbol.toPrimitive)) continue;
    const method = Object.hasOwn(object, 'toString') ? value.toString : value[Symbol.toPrimitive];
    return typeof method === 'function' && !/\[native code\]\s*\}$/.test(String(method));
  }
  return false;
}

/** @param {unknown} value */
function json(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && /cyclic|circular/.test(error.message)) return '[Circular]';
    throw error;
  }
}

/**
 * @param {any} value
 * @param {(value: any) => number} convert
 * @param {object} options
 */
function numeric(value, convert, options) {
  if (typeof value === 'symbol') return 'NaN';
  const number = typeof value === 'bigint' && convert !== parseFloat ? value : convert(value);
  return inspect(number, { ...options, colors: false });
}

/** @type {Record<string, (value: any, options: object) => string>} */
const SPECIFIERS = {
  s(value, options) {
    const inspected =
      typeof value === 'number' ||
      typeof value === 'bigint' ||
      (typeof value === 'object' && value !== null && !hasOwnText(value));
    return inspected ? inspect(value, { ...options, depth: 0, colors: false }) : String(value);
  },
  d: (value, options) => numeric(value, Number, options),
  i: (value, options) => numeric(value, parseInt, options),
  f: (value, options) => numeric(value, parseFloat, options),
  j: json,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: inspect,
  c: () => '',
};

/**
 * @param {object} options for inspect
 * @param {unknown[]} args
 * @returns {string}
 */
function formatWithOptions(options, ...args) {
  const parts = [];
  let next = 0;
  if (typeof args[0] === 'string' && args.length > 1) {
    next = 1;
    const filled = args[0].replace(/%([sdifjoOc%])/g, (whole, letter) => {
      if (letter === '%') return '%';
      return next < args.length ? SPECIFIERS[letter](args[next++], options) : whole;
    });
    parts.push(filled);
  }
  for (const value of args.slice(next)) {
    parts.push(typeof value === 'string' ? value : inspect(value, options));
  }
  return parts.join(' ');
}

/** @param {unknown[]} args */
function format(...args) {
  return formatWithOptions({}, ...args);
}

module.exports = { format, formatWithOptions };
