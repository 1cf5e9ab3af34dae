// The functions of node:events that wait for an event.
'use strict';

const { AbortError, checkSignal, wrongType } = require('./errors.js');

/**
 * Listens to `name`, to errors and to the signal. Returns the function that stops all three.
 * @param {any} source an EventEmitter or an EventTarget
 * @param {string | symbol} name
 * @param {any} signal
 * @param {(args: unknown[]) => void} heard
 * @param {(error: unknown) => void} failed
 */
function watch(source, name, signal, heard, failed) {
  const isEmitter = typeof source?.on === 'function';
  if (!isEmitter && typeof source?.addEventListener !== 'function') {
    throw wrongType('emitter', 'an instance of EventEmitter', source);
  }
  checkSignal(signal);
  if (signal?.aborted) throw new AbortError(signal);
  const listener = (/** @type {unknown[]} */ ...args) => heard(args);
  const abort = () => failed(new AbortError(signal));
  const hearsErrors = isEmitter && name !== 'error';
  source[isEmitter ? 'on' : 'addEventListener'](name, listener);
  if (hearsErrors) source.on('error', failed);
  signal?.addEventListener('abort', abort);
  return () => {
    source[isEmitter ? 'removeListener' : 'removeEventListener'](name, listener);
    if (hearsErrors) source.removeListener('error', failed);
    signal?.removeEventListener('abort', abort);
  };
}

/**
 * An async function as in Node, so that its promise settles as many microtasks after the event.
 * @type {(source: unknown, name: string, options?: {signal?: unknown}) => Promise<unknown[]>}
 */
const once = async (source, name, options) => {
  const { promise, resolve, reject } = /** @type {any} */ (Promise).withResolvers();
  const settler = (/** @type {Function} */ settle) => (/** @type {unknown} */ result) => {
    stop();
    settle(result);
  };
  const stop = watch(source, name, options?.signal, settler(resolve), settler(reject));
  return promise;
};

/**
 * @param {any} source
 * @param {string} name
 * @param {{signal?: unknown, close?: string[]}} [options]
 */
function on(source, name, { signal, close: closers = [] } = {}) {
  /** @type {{value: unknown[], done: boolean}[]} */
  const unread = [];
  /** @type {{resolve: Function, reject: Function}[]} */
  const readers = [];
  /** @type {unknown[]} at most one, which follows the unread events */
  const errors = [];
  let isClosed = false;

  function heard(/** @type {unknown[]} */ value) {
    if (readers.length > 0) readers.shift()?.resolve({ value, done: false });
    else unread.push({ value, done: false });
  }
  function failed(/** @type {unknown} */ error) {
    if (readers.length > 0) readers.shift()?.reject(error);
    else errors.push(error);
    close();
  }
  function close() {
    isClosed = true;
    stop();
    for (const closer of closers) source.removeListener(closer, close);
    const end = { value: undefined, done: true };
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  }
  const stop = watch(source, name, signal, heard, failed);
  for (const closer of closers) source.on(closer, close);

  return {
    next() {
      if (unread.length > 0) return Promise.resolve(unread.shift());
      if (errors.length > 0) return Promise.reject(errors.pop());
      return isClosed ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: close,
    throw: failed,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/** @type {(signal: any, listener: Function) => void} */
function addAbortListener(signal, listener) {
  checkSignal(signal ?? null);
  if (signal.aborted) core.queueMicrotask(listener);
  else signal.addEventListener('abort', listener, { once: true });
}

module.exports = { addAbortListener, once, on };
