// node:assert.
'use strict';

const { isDeepEqual, isDeepStrictEqual } = require('./equality.js');
const { checkType, inspect } = require('./errors.js');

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

/**
 * The lines that differ, between those that both values begin and end with.
 * @type {(heading: string) => (actual: string, expected: string) => string}
 */
const difference = (heading) => (actual, expected) => {
  if (actual.length + expected.length <= 12 && !/[\n{[]/.test(actual + expected)) {
    return `${heading}\n\n${actual} !== ${expected}\n`;
  }
  const [mine, theirs] = [actual.split('\n'), expected.split('\n')];
  const [before, after] = /** @type {string[][]} */ ([[], []]);
  while (mine.length > 0 && mine[0] === theirs[0]) before.push(`  ${(mine.shift(), theirs.shift())}`);
  while (mine.length > 0 && mine.at(-1) === theirs.at(-1)) after.unshift(`  ${(mine.pop(), theirs.pop())}`);
  const changed = [...mine.map((line) => `+ ${line}`), ...theirs.map((line) => `- ${line}`)];
  return [heading, '+ actual - expected', '', ...before, ...changed, ...after].join('\n');
};

/** @type {(a: unknown, b: unknown) => boolean} */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);

/**
 * @param {string} operator
 * @param {(actual: any, expected: any) => boolean} holds
 * @param {(actual: string, expected: string) => string} explain
 * @returns {(actual: unknown, expected: unknown, message?: unknown) => void}
 */
const comparison = (operator, holds, explain) => (actual, expected, message) => {
  if (holds(actual, expected)) return;
  throw failure(message, explain(show(actual), show(expected)), { actual, expected, operator });
};

/** @type {(holds: (a: any, b: any) => boolean) => (a: unknown, b: unknown) => boolean} */
const not = (holds) => (a, b) => !holds(a, b);
/** @type {(text: string, pattern: RegExp) => boolean} */
const matches = (text, pattern) => typeof text === 'string' && pattern.test(text);

/** @type {(error: any, expected: any) => boolean} */
function isExpected(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  const fits = (/** @type {string} */ key) =>
    (expected[key] instanceof RegExp && matches(error?.[key], expected[key])) ||
    isDeepStrictEqual(error?.[key], expected[key]);
  return keys.every(fits);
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
  const fits = thrown.length > 0 && (!expected || isExpected(actual, expected));
  if (operator.startsWith('doesNot')) {
    const text = `Got unwanted ${kind}${ending}\nActual message: "${Object(actual).message}"`;
    if (thrown.length > 0) throw fits ? failure(text, '', facts) : actual;
  } else if (thrown.length === 0) {
    const name = expected?.name ? ` (${expected.name})` : '';
    throw failure(`Missing expected ${kind}${name}${ending}`, '', facts);
  } else if (!fits) {
    const usual = `The error does not match ${inspect(expected)}. Received:\n\n${actual}`;
    throw failure(message, usual, facts);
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

/** @type {(value: unknown, message?: unknown) => void} */
function ok(value, message) {
  if (value) return;
  const facts = { actual: value, expected: true, operator: '==' };
  throw failure(message, 'The expression evaluated to a falsy value', facts);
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
  strictEqual: comparison('strictEqual', Object.is, difference('Expected values to be strictly equal:')),
  notStrictEqual: comparison('notStrictEqual', not(Object.is),
    (actual) => `Expected "actual" to be strictly unequal to: ${actual}`),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual,
    difference('Expected values to be strictly deep-equal:')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(isDeepStrictEqual),
    (actual) => `Expected "actual" not to be strictly deep-equal to:\n\n${actual}\n`),
  match: comparison('match', matches, (text, pattern) =>
    `The input did not match the regular expression ${pattern}. Input:\n\n${text}\n`),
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
