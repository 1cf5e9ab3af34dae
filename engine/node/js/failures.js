// What becomes of an exception that nothing caught, and of a promise that nothing handled.
'use strict';

const { inspect } = require('./errors.js');
const { explainMissing } = require('./missing.js');
const { announceExit, leave, life, process } = require('./process.js');
const { setImmediate } = require('./timers.js');

const HANDLER_THREW = 7;
const BROWSER_GLOBAL =
  /^ReferenceError: (window|document|self|alert|request(AnimationFrame|IdleCallback)|MutationObserver|scheduler) is not defined/;

/**
 * @param {unknown} error
 * @param {ReturnType<Core['originOf']>} origin
 */
function write(error, origin) {
  const [file, line, , , stack] = origin;
  const text = typeof error === 'string' ? error : inspect(error);
  // The trace holds the stack apart from the rest.
  const message = text.replace(/(\n {4}at .*?(?=( \{)?$))+/m, '').replace(/^\[(\w*Error\b.*)\]/, '$1');
  const name = BROWSER_GLOBAL.exec(message)?.[1];
  const hint = name ? `${name} belongs to the browser, not to Node. Run this script with --host browser.` : explainMissing(error, origin);
  core.writeUncaught(false, `Uncaught ${message}${hint ? `\n${hint}` : ''}`, file, line, stack);
}

/** @type {typeof write} A worker's goes to its parent. */
const report = (error, origin) => (life.worker?.fail ?? write)(error, origin);

/** Node queues an immediate, so that the loop drains what the exception has left behind. */
function afterException() {}

/**
 * Returns only if a listener has taken the error.
 * @param {unknown} error
 * @param {'uncaughtException' | 'unhandledRejection'} type
 */
function raise(error, type, origin = core.originOf(error)) {
  try {
    process.emit('uncaughtExceptionMonitor', error, type);
    const capture = life.captureCallback;
    capture?.(error);
    if (capture || process.emit('uncaughtException', error, type)) {
      setImmediate(afterException);
      return;
    }
  } catch (second) {
    report(second, core.originOf(second));
    core.nodeExit(life.worker ? 1 : HANDLER_THREW);
  }
  try {
    if (!life.isExiting) announceExit((process.exitCode = 1));
  } catch {
    // The first error is the one that Node reports.
  }
  report(error, origin);
  leave(1);
}

core.hooks.uncaught = (error) => {
  raise(error, 'uncaughtException');
  core.nodeUnwind();
};

/** @type {(object: object, key: string) => unknown} What `object[key]` is without calling a getter or a trap. */
function plainValue(object, key) {
  for (let owner = object; owner && !core.proxyDetails(owner); owner = Object.getPrototypeOf(owner)) {
    const property = Object.getOwnPropertyDescriptor(owner, key);
    if (property) return property.value;
  }
  return undefined;
}

/** @type {(reason: any) => string} As V8 writes a value when none of the script's code may run. */
function describeReason(reason) {
  if (typeof reason !== 'object' || reason === null) return String(reason);
  const target = core.proxyDetails(reason)?.[0];
  if (target) return describeReason(target);
  const Class = /** @type {any} */ (plainValue(reason, 'constructor'));
  const toString = plainValue(reason, 'toString');
  if (toString === Object.prototype.toString && Class?.name) return `#<${Class.name}>`;
  if (toString === Error.prototype.toString) {
    return ['name', 'message'].map((key) => plainValue(reason, key)).filter((part) => part && typeof part === 'string').join(': ');
  }
  return `[object ${core.className(reason)}]`;
}

/** @type {(reason: any) => boolean} Node asks for an own `stack`, which every error has in V8. */
function isErrorLike(reason) {
  if (typeof reason !== 'object' || reason === null) return false;
  return core.className(core.proxyDetails(reason)?.[0] ?? reason).endsWith('Error') || Object.hasOwn(reason, 'stack');
}

class UnhandledPromiseRejection extends Error {
  code = 'ERR_UNHANDLED_REJECTION';
  name = 'UnhandledPromiseRejection';

  /** @param {unknown} reason */
  constructor(reason) {
    super('This error originated either by throwing inside of an async function without a catch block, ' +
      'or by rejecting a promise which was not handled with .catch(). ' +
      `The promise rejected with the reason "${describeReason(reason)}".`);
  }
}

/**
 * @param {unknown} reason
 * @param {number} file
 * @param {number} line where it was rejected
 */
function raiseRejection(reason, file, line) {
  if (isErrorLike(reason)) raise(reason, 'unhandledRejection');
  else raise(new UnhandledPromiseRejection(reason), 'unhandledRejection', [file, line, 0, '', '']);
}

/** @type {WeakMap<object, number>} the promises that were reported, with their rejection's number */
const reported = new WeakMap();
let rejections = 0;

core.hooks.rejections = (changes) => {
  const unhandled = new Map();
  const handledLate = [];
  for (const [promise, isHandled, ...site] of changes) {
    if (!isHandled) unhandled.set(promise, site);
    else if (!unhandled.delete(promise) && reported.has(promise)) handledLate.push(promise);
  }
  for (const promise of handledLate) {
    if (process.emit('rejectionHandled', promise)) continue;
    const id = reported.get(promise);
    const warning = new Error(`Promise rejection was handled asynchronously (rejection id: ${id})`);
    process.emitWarning(Object.assign(warning, { name: 'PromiseRejectionHandledWarning', id }));
  }
  for (const [promise, [file, line, context]] of unhandled) {
    core.setState(context);
    // An earlier listener of this round may have handled it. Node still reports it, and then forgets it.
    if (!core.promiseIsHandled(promise)) reported.set(promise, ++rejections);
    const reason = core.promiseState(promise)?.[1];
    if (!process.emit('unhandledRejection', reason, promise)) raiseRejection(reason, file, line);
  }
};

module.exports = { raise };
