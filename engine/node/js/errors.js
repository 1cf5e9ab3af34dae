// Errors with Node's codes and wording, and the checks of arguments that throw them.
'use strict';

const traits = require('./version.js');

/** @type {(value: unknown, options?: object) => string} */
const inspect = (value, options) => require('../../host/js/inspect.js').inspect(value, options);

/**
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 * @returns {Error & Record<string, any>}
 */
function coded(Type, code, message) {
  const error = new Type(message);
  const heading = `${error.name} [${code}]: ${message}`;
  const hidden = { writable: true, configurable: true };
  Object.defineProperties(error, {
    stack: { ...hidden, value: String(error.stack).replace(String(error), () => heading) },
    toString: { ...hidden, value: () => heading },
  });
  return Object.assign(error, { code });
}

/** @param {any} value */
function received(value) {
  if (value === null || value === undefined) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const type = value.constructor?.name;
    return type ? `an instance of ${type}` : inspect(value, { depth: -1 });
  }
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${inspect(shown)})`;
}

/** @param {string} name */
const role = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string} expected such as 'of type number'
 * @param {unknown} value
 */
function wrongType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${role(name)}`;
  const message = `The ${subject} must be ${expected}. Received ${received(value)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {string} fault such as 'is invalid'
 * @param {unknown} value
 */
function wrongValue(name, fault, value, Type = TypeError) {
  const message = `The ${role(name)} '${name}' ${fault}. Received ${inspect(value)}`;
  return coded(Type, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range
 * @param {unknown} value
 */
function outOfRange(name, range, value) {
  const shown = inspect(value, { numericSeparator: Math.abs(Number(value)) > 2 ** 32 });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {string} what something that Node has and this host lacks */
const unavailable = (what) =>
  coded(Error, 'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM', `${what} does not exist in loopscope`);

/**
 * @param {unknown} value
 * @param {string} type as typeof gives it
 * @param {string} name
 */
function checkType(value, type, name) {
  if (typeof value !== type || value === null) throw wrongType(name, `of type ${type}`, value);
}

/**
 * @param {any} value
 * @param {string} name
 */
function checkInteger(value, name, min = -Number.MAX_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  checkType(value, 'number', name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
}

/** @type {(limit: any, name: string) => number} A number of listeners. */
function checkLimit(limit, name) {
  checkType(limit, 'number', name);
  if (!(limit >= 0)) throw outOfRange(name, '>= 0', limit);
  return limit;
}

/** @type {(value: unknown, name: string) => void} An array will not do. */
function checkObject(value, name) {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw wrongType(name, 'of type object', value);
}

/** @param {any} signal */
function checkSignal(signal, name = 'options.signal') {
  if (signal === undefined || (Object(signal) === signal && 'aborted' in signal)) return;
  throw wrongType(name, 'an instance of AbortSignal', signal);
}

class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';

  /** @param {{reason: unknown}} [signal] */
  constructor(signal) {
    super('The operation was aborted', signal && { cause: signal.reason });
  }
}

/** What the classes that both hosts have throw here. See idl.js. */
const webErrors = {
  /** @type {(message: string, code?: string, Type?: ErrorConstructor) => Error} */
  misuse: (message, code = 'ERR_INVALID_ARG_TYPE', Type = TypeError) => coded(Type, code, message),
  missing(/** @type {string} */ _caller, /** @type {string[]} */ ...names) {
    const subject = `${names.map((name) => `"${name}"`).join(' and ')} argument${names.length > 1 ? 's' : ''}`;
    return coded(TypeError, 'ERR_MISSING_ARGS', `The ${subject} must be specified`);
  },
  wrongType,
  /** @type {(className: string, value: unknown) => Error} */
  wrongThis(className, value) {
    if (className.startsWith('Performance') && !traits.hasWebChecks) return wrongType('this', `an instance of ${className}`, value);
    const isWebClass = className === 'MessageEvent' && traits.hasWebChecks;
    return coded(TypeError, 'ERR_INVALID_THIS', isWebClass ? 'Illegal invocation' : `Value of "this" must be of type ${className}`);
  },
};

module.exports = {
  AbortError,
  checkInteger,
  checkLimit,
  checkObject,
  checkSignal,
  checkType,
  coded,
  inspect,
  outOfRange,
  unavailable,
  webErrors,
  wrongType,
  wrongValue,
};
