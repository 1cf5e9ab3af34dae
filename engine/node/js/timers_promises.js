// node:timers/promises.
'use strict';

const { errors, BY_HOST, requireHost } = require('../../host/js/idl.js');
const { AbortError, checkObject, checkSignal, checkType } = require('./errors.js');
const timers = require('./timers.js');

/** @type {(signal: unknown, listener: Function) => () => void} */
const onAbort = (signal, listener) => require('./event_target.js').onAbort(signal, listener);

/** @typedef {{signal?: any, ref?: boolean}} Options */

/**
 * @param {unknown} delay
 * @param {Options} options
 */
function check(delay, options) {
  if (delay !== undefined) checkType(delay, 'number', 'delay');
  checkObject(options, 'options');
  checkSignal(options.signal);
  if (options.ref !== undefined) checkType(options.ref, 'boolean', 'options.ref');
  if (options.signal?.aborted) throw new AbortError(options.signal);
}

/**
 * @param {unknown} delay
 * @param {Options} options
 * @param {(resolve: Function) => any} start
 * @param {(timer: unknown) => void} clear
 */
function wait(delay, options, start, clear) {
  try {
    check(delay, options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { signal, ref = true } = options;
  let timer, fail;
  const fired = new Promise((resolve, reject) => {
    timer = start(resolve);
    fail = reject;
    if (!ref) timer.unref();
  });
  if (!signal) return fired;

  function abort() {
    clear(timer);
    fail(new AbortError(signal));
  }
  const stop = onAbort(signal, abort);
  // With a signal, Node's promise settles this many microtasks later.
  return new Promise((resolve, reject) => {
    const relayed = fired.then();
    relayed.finally(stop).then(resolve, reject);
  });
}

/** @type {(delay?: number, value?: unknown, options?: Options) => Promise<unknown>} */
const setTimeout = (delay, value, options = {}) =>
  wait(delay, options, (resolve) => timers.setTimeout(resolve, delay, value), timers.clearTimeout);

/** @type {(value?: unknown, options?: Options) => Promise<unknown>} */
const setImmediate = (value, options = {}) =>
  wait(0, options, (resolve) => timers.setImmediate(resolve, value), timers.clearImmediate);

/**
 * Beats that the consumer was too busy for are not lost: they come at once, one after another.
 * @param {number} [delay]
 * @param {unknown} [value]
 * @param {Options} [options]
 */
async function* setInterval(delay, value, options = {}) {
  check(delay, options);
  const { signal, ref = true } = options;
  let owed = 0;
  /** @type {((result?: unknown) => void) | null} */
  let wake = null;
  const interval = timers.setInterval(function beat() {
    owed++;
    wake?.();
    wake = null;
  }, delay);
  if (!ref) interval.unref();
  function abort() {
    interval.close();
    wake?.(Promise.reject(new AbortError(signal)));
    wake = null;
  }
  const stop = signal && onAbort(signal, abort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) await new Promise((resolve) => (wake = resolve));
      for (; owed > 0; owed--) yield value;
    }
    throw new AbortError(signal);
  } finally {
    interval.close();
    stop?.();
  }
}

class Scheduler {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }

  yield() {
    if (this !== scheduler) throw errors.wrongThis('Scheduler', this);
    return setImmediate();
  }

  /** @type {(delay: number, options?: Options) => Promise<unknown>} */
  wait(delay, options) {
    if (this !== scheduler) throw errors.wrongThis('Scheduler', this);
    return setTimeout(delay, undefined, options);
  }
}

const scheduler = new Scheduler(BY_HOST);

module.exports = { setTimeout, setImmediate, setInterval, scheduler };
