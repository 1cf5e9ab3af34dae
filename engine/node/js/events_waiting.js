// The functions of node:events that wait for an event.
'use strict';

const { AbortError, checkInteger, checkObject, checkSignal, checkType, wrongType } = require('./errors.js');
const { UNSTOPPABLE, onAbort } = require('./event_target.js');
const traits = require('./version.js');

const ASYNC_ITERATOR = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** An option of `on`: it gives each event's first argument, and not the list. */
const FIRST_ARGUMENT = Symbol('firstArgument');

/** Listeners that are taken back together, from an emitter, an EventTarget or a signal. */
class Subscription {
  /** @type {(() => void)[]} */
  #undo = [];

  /**
   * @param {any} source
   * @param {any} signal
   */
  constructor(source, signal) {
    checkSignal(signal);
    if (signal?.aborted) throw new AbortError(signal);
    this.source = source;
    this.signal = signal;
    this.isEmitter = typeof source?.on === 'function';
  }

  /** @type {(name: string | symbol, listener: Function, isOnce: boolean) => void} */
  listen(name, listener, isOnce) {
    const { source } = this;
    if (this.isEmitter) source[isOnce ? 'once' : 'on'](name, listener);
    else if (typeof source?.addEventListener === 'function') source.addEventListener(name, listener, { [UNSTOPPABLE]: isOnce });
    else throw wrongType('emitter', 'an instance of EventEmitter', source);
    this.#undo.push(() => source[this.isEmitter ? 'removeListener' : 'removeEventListener'](name, listener));
  }

  /** @type {(name: string | symbol, failed: (error: unknown) => void, isOnce: boolean) => void} */
  listenForFailure(name, failed, isOnce) {
    if (this.isEmitter && name !== 'error') this.listen('error', failed, isOnce);
    if (this.signal) this.#undo.push(onAbort(this.signal, () => failed(new AbortError(this.signal))));
  }

  end() {
    for (const undo of this.#undo.splice(0)) undo();
  }
}

/**
 * An async function as in Node, so that its promise settles as many microtasks after the event.
 * @type {(source: unknown, name: string, options?: {signal?: unknown}) => Promise<unknown[]>}
 */
const once = async (source, name, options = {}) => {
  if (traits.checksEventArguments) checkObject(options, 'options');
  const subscription = new Subscription(source, options?.signal);
  return new Promise((resolve, reject) => {
    subscription.listen(name, (/** @type {unknown[]} */ ...args) => resolve((subscription.end(), args)), true);
    subscription.listenForFailure(name, (error) => reject((subscription.end(), error)), true);
  });
};

/** @type {(options: any, name: string, fallback: number) => number} Node takes two spellings. */
function waterMark(options, name, fallback) {
  const mark = options[`${name}WaterMark`] ?? options[`${name}Watermark`] ?? fallback;
  checkInteger(mark, `options.${name}WaterMark`, 1);
  return mark;
}

/**
 * @param {any} source
 * @param {string} name
 * @param {any} [options]
 */
function on(source, name, options = {}) {
  if (traits.checksEventArguments) checkObject(options, 'options');
  const subscription = new Subscription(source, options.signal);
  const high = waterMark(options, 'high', Number.MAX_SAFE_INTEGER);
  const low = waterMark(options, 'low', 1);
  /** @type {{value: unknown, done: boolean}[]} */
  const unread = [];
  /** @type {{resolve: Function, reject: Function}[]} */
  const readers = [];
  /** @type {unknown} it follows the unread events; as in Node, one that is falsy is lost */
  let failure = null;
  let isClosed = false;
  let isPaused = false;

  function heard(/** @type {unknown[]} */ ...args) {
    const value = options[FIRST_ARGUMENT] ? args[0] : args;
    if (readers.length > 0) return readers.shift()?.resolve({ value, done: false });
    unread.push({ value, done: false });
    if (isPaused || unread.length <= high) return undefined;
    isPaused = true;
    return void source.pause();
  }
  function take() {
    const result = unread.shift();
    if (isPaused && unread.length < low) {
      source.resume();
      isPaused = false;
    }
    return result;
  }
  function failed(/** @type {unknown} */ error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else failure = error;
    close();
  }
  function close() {
    isClosed = true;
    subscription.end();
    const end = { value: undefined, done: true };
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }
  subscription.listen(name, heard, false);
  subscription.listenForFailure(name, failed, false);
  for (const closer of options.close ?? []) subscription.listen(closer, close, false);

  return {
    __proto__: ASYNC_ITERATOR,
    next() {
      if (unread.length > 0) return Promise.resolve(take());
      if (failure) {
        const rejected = Promise.reject(failure);
        failure = null;
        return rejected;
      }
      return isClosed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    throw(/** @type {unknown} */ error) {
      if (!(error instanceof Error)) throw wrongType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      failed(error);
    },
  };
}

/** @type {(signal: any, listener: Function) => object} */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw wrongType('signal', 'an instance of AbortSignal', signal);
  checkSignal(signal, 'signal');
  checkType(listener, 'function', 'listener');
  if (signal.aborted) core.queueMicrotask(listener);
  const stop = signal.aborted ? () => {} : onAbort(signal, listener);
  return { __proto__: null, [/** @type {any} */ (Symbol).dispose]: stop };
}

module.exports = { FIRST_ARGUMENT, addAbortListener, once, on };
