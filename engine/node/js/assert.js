// node:assert.
'use strict';

const { pairedDifference, shortestDifference } = require('./assert_diff.js');
const { isDeepEqual, isDeepStrictEqual } = require('./equality.js');
const { checkType, coded, inspect } = require('./errors.js');
const traits = require('./version.js');

/** @param {unknown} value */
const show = (value) => inspect(value, { compact: false, depth: 1000, sorted: true });

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} options */
  constructor({ message, actual, expected, operator }, generatedMessage = message === undefined) {
    super(message ?? `${show(actual)} ${operator} ${show(expected)}`);
    const hidden = { writable: true, configurable: true };
    const stack = String(this.stack).replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]');
    Object.defineProperties(this, {
      name: { ...hidden, value: 'AssertionError' },
      stack: { ...hidden, value: stack },
    });
    Object.assign(this, { generatedMessage, code: 'ERR_ASSERTION', actual, expected, operator });
    if (traits.hasShortestDiff) this.diff = 'simple';
  }

  toString() {
    return `AssertionError [ERR_ASSERTION]: ${this.message}`;
  }
}

/**
 * @param {any} message the user's text or error, if any
 * @param {string} usual
 * @param {{actual?: unknown, expected?: unknown, operator: string}} facts
 */
function failure(message, usual, facts) {
  if (message instanceof Error) return message;
  return new AssertionError({ message: message ?? usual, ...facts }, message == null);
}

const DEEP_HEADING = 'Expected values to be strictly deep-equal:';
const difference = traits.hasShortestDiff ? shortestDifference : pairedDifference;

/** @param {unknown[]} args */
function checkPair(args) {
  if (args.length < 2) throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
}

/**
 * A check whose failure shows the difference.
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 * @param {(actual: unknown, expected: unknown) => string} headingFor
 * @returns {(actual: unknown, expected: unknown, message?: any) => void}
 */
const equality = (operator, holds, headingFor) => (...args) => {
  checkPair(args);
  const [actual, expected, message] = args;
  if (holds(actual, expected)) return;
  const text = difference(headingFor(actual, expected), { value: actual, text: show(actual) }, { value: expected, text: show(expected) }, message);
  const leadsDifference = typeof message === 'string' && message !== '';
  throw failure(leadsDifference ? text : message || undefined, text, { actual, expected, operator });
};

/** @type {(actual: unknown, expected: unknown) => string} */
function strictHeading(actual, expected) {
  const areObjects = Object(actual) === actual && Object(expected) === expected && typeof actual === typeof expected;
  return areObjects ? 'Expected "actual" to be reference-equal to "expected":' : 'Expected values to be strictly equal:';
}

/** @type {(a: unknown, b: unknown) => boolean} */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/**
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 * @param {(actual: string, expected: string) => string} explain
 * @returns {(actual: unknown, expected: unknown, message?: unknown) => void}
 */
const comparison = (operator, holds, explain) => (...args) => {
  checkPair(args);
  const [actual, expected, message] = args;
  if (holds(actual, expected)) return;
  throw failure(message, explain(show(actual), show(expected)), { actual, expected, operator });
};

/** @type {(holds: (a: any, b: any) => boolean) => (a: unknown, b: unknown) => boolean} */
const not = (holds) => (a, b) => !holds(a, b);
/** @type {(text: string, pattern: RegExp) => boolean} */
const matches = (text, pattern) => typeof text === 'string' && pattern.test(text);

/** @type {(text: string, pattern: unknown) => string} */
const noMatch = (text, pattern) => `The input did not match the regular expression ${pattern}. Input:\n\n${text}\n`;

/** @type {(error: any, expected: any) => string} */
function classMismatch(error, expected) {
  if (expected.prototype !== undefined && error instanceof expected) return '';
  if (expected === Error || expected.prototype instanceof Error) {
    const names = `"${expected.name}". Received "${error?.constructor?.name}"`;
    return `The error is expected to be an instance of ${names}\n\nError message:\n\n${error?.message}`;
  }
  const verdict = expected(error);
  if (verdict === true) return '';
  return `The validation function is expected to return "true". Received ${show(verdict)}\n\nCaught error:\n\n${error}`;
}

/** @type {(error: any, expected: any) => string} how it is not what was expected, or '' */
function mismatch(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error)) ? '' : noMatch(show(String(error)), expected);
  if (typeof expected === 'function') return classMismatch(error, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  const fits = (/** @type {string} */ key) =>
    (expected[key] instanceof RegExp && matches(error?.[key], expected[key])) ||
    isDeepStrictEqual(error?.[key], expected[key]);
  const fields = (/** @type {any} */ side) => {
    const value = Object.fromEntries(keys.map((key) => [key, (fits(key) ? expected : side)?.[key]]));
    return { value, text: `Comparison ${show(value)}` };
  };
  return keys.every(fits) ? '' : difference(DEEP_HEADING, fields(error), fields(expected));
}

/**
 * @param {string} operator
 * @param {unknown[]} thrown empty if nothing was
 * @param {any[]} args what is expected and a message, each optional
 */
function judge(operator, thrown, args) {
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  const [actual] = thrown;
  const facts = { actual, expected, operator };
  const kind = /throw/i.test(operator) ? 'exception' : 'rejection';
  const ending = message ? `: ${message}` : '.';
  const fault = thrown.length > 0 && expected ? mismatch(actual, expected) : '';
  if (operator.startsWith('doesNot')) {
    const text = `Got unwanted ${kind}${ending}\nActual message: "${Object(actual).message}"`;
    if (thrown.length > 0) throw fault ? actual : failure(text, '', facts);
  } else if (thrown.length === 0) {
    const name = expected?.name ? ` (${expected.name})` : '';
    throw failure(`Missing expected ${kind}${name}${ending}`, '', facts);
  } else if (fault) {
    throw failure(message, fault, facts);
  }
}

/** @type {(operator: string) => (block: Function, ...args: unknown[]) => void} */
const throwing = (operator) => (block, ...args) => {
  checkType(block, 'function', 'fn');
  const thrown = [];
  try {
    block();
  } catch (error) {
    thrown.push(error);
  }
  judge(operator, thrown, args);
};

/** @type {(operator: string) => (block: any, ...args: unknown[]) => Promise<void>} */
const rejecting = (operator) => async (block, ...args) => {
  const promise = Promise.resolve(typeof block === 'function' ? block() : block);
  judge(operator, await promise.then(() => [], (error) => [error]), args);
};

/** The user's call of assert, if it is the only one on its line. */
function failingCall() {
  const [file, line] = core.originOf(new Error());
  const text = core.textOfFile(file).split('\n')[line - 1] ?? '';
  return /^\s*((assert|ok)\b[^;]*\));?\s*$/.exec(text)?.[1];
}

/** @type {(value: unknown, message?: unknown) => void} */
function ok(value, message) {
  if (value) return;
  const facts = { actual: value, expected: true, operator: '==' };
  const call = failingCall();
  const usual = call ? `The expression evaluated to a falsy value:\n\n  ${call}\n` : `${show(value)} == true`;
  throw failure(message, usual, facts);
}

const strictChecks = {
  AssertionError,
  ok,
  fail(/** @type {unknown} */ message) {
    throw failure(message, 'Failed', { operator: 'fail' });
  },
  ifError(/** @type {any} */ actual) {
    if (actual === null || actual === undefined) return;
    const text = `ifError got unwanted exception: ${actual.message ?? inspect(actual)}`;
    throw failure(text, '', { actual, expected: null, operator: 'ifError' });
  },
  strictEqual: equality('strictEqual', Object.is, strictHeading),
  notStrictEqual: comparison('notStrictEqual', not(Object.is),
    (actual) => `Expected "actual" to be strictly unequal to: ${actual}`),
  deepStrictEqual: equality('deepStrictEqual', isDeepStrictEqual, () => DEEP_HEADING),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(isDeepStrictEqual),
    (actual) => `Expected "actual" not to be strictly deep-equal to:\n\n${actual}\n`),
  match: comparison('match', matches, noMatch),
  doesNotMatch: comparison('doesNotMatch', not(matches), (text, pattern) =>
    `The input was expected to not match the regular expression ${pattern}. Input:\n\n${text}\n`),
  throws: throwing('throws'),
  doesNotThrow: throwing('doesNotThrow'),
  rejects: rejecting('rejects'),
  doesNotReject: rejecting('doesNotReject'),
};

/** @type {any} */
const strict = Object.assign(ok.bind(null), strictChecks, {
  equal: strictChecks.strictEqual,
  notEqual: strictChecks.notStrictEqual,
  deepEqual: strictChecks.deepStrictEqual,
  notDeepEqual: strictChecks.notDeepStrictEqual,
});
strict.strict = strict;

module.exports = Object.assign(ok, strictChecks, {
  strict,
  equal: comparison('==', isLooselyEqual, (a, b) => `${a} == ${b}`),
  notEqual: comparison('!=', not(isLooselyEqual), (a, b) => `${a} != ${b}`),
  deepEqual: comparison('deepEqual', isDeepEqual, (a, b) =>
    `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`),
  notDeepEqual: comparison('notDeepEqual', not(isDeepEqual),
    (actual) => `Expected "actual" not to be loosely deep-equal to:\n\n${actual}`),
});
