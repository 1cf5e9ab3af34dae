// What becomes of an exception or a rejection that nothing caught.
// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
'use strict';

const { tagClasses } = require('../../host/js/globals.js');
const { Event, dispatchTrusted } = require('../../host/js/events.js');
const { describe, writeUncaught } = require('../../host/js/uncaught.js');
const { explain } = require('./hints.js');

class ErrorEvent extends Event {
  #init;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    this.#init = { ...init };
  }

  get message() { return this.#init.message ?? ''; }
  get filename() { return this.#init.filename ?? ''; }
  get lineno() { return this.#init.lineno ?? 0; }
  get colno() { return this.#init.colno ?? 0; }
  get error() { return this.#init.error; }
}

class PromiseRejectionEvent extends Event {
  #init;

  /**
   * @param {string} type
   * @param {any} init
   */
  constructor(type, init) {
    super(type, init);
    this.#init = { ...init };
  }

  get promise() { return this.#init.promise; }
  get reason() { return this.#init.reason; }
}
tagClasses(ErrorEvent, PromiseRejectionEvent);

/** @type {(message: string, origin: Origin) => void} */
function write(message, origin) {
  const { hint, needsNode } = explain(message);
  writeUncaught(hint ? `${message}\n${hint}` : message, origin, needsNode);
}

/** Where an error goes that no listener has cancelled. A worker sends it to its parent. */
const reporting = { unhandled: write };

/** @type {(target: object, message: string, origin: Origin, error: unknown) => boolean} */
function fireError(target, message, [, lineno, colno, path], error) {
  const filename = path && `file://${path}`;
  return dispatchTrusted(target, new ErrorEvent('error', { cancelable: true, message, filename, lineno, colno, error }));
}

let isReporting = false;

/** @type {(error: unknown, origin: Origin, message?: string) => void} */
function reportException(error, origin, message = `Uncaught ${describe(error)}`) {
  let isUnhandled = true;
  if (!isReporting) {
    isReporting = true;
    try {
      isUnhandled = fireError(globalThis, message, origin, error);
    } finally {
      isReporting = false;
    }
  }
  if (isUnhandled) reporting.unhandled(message, origin);
}

/** @type {WeakMap<Promise<unknown>, boolean>} Promises that had their event, and whether they were printed. */
const reported = new WeakMap();

/** @type {(type: string, promise: Promise<unknown>) => boolean} */
function fireRejection(type, promise) {
  const init = { promise, reason: core.promiseState(promise)?.[1], cancelable: type === 'unhandledrejection' };
  return dispatchTrusted(globalThis, new PromiseRejectionEvent(type, init));
}

/** @type {(promise: Promise<unknown>, file: number, line: number) => void} */
function reportRejection(promise, file, line) {
  if (core.promiseIsHandled(promise)) return;
  const isUnhandled = fireRejection('unhandledrejection', promise);
  if (core.promiseIsHandled(promise)) return;
  reported.set(promise, isUnhandled);
  if (!isUnhandled) return;
  const reason = core.promiseState(promise)?.[1];
  const origin = core.originOf(reason);
  write(`Uncaught (in promise) ${describe(reason)}`, origin[1] ? origin : [file, line, 0, '', '']);
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
 * @type {Hooks['rejections']}
 */
function noteRejections(list) {
  const unhandled = list.filter(([promise]) => !core.promiseIsHandled(promise));
  if (unhandled.length === 0) return;
  core.queueTask('event', () => {
    for (const [promise, , file, line] of unhandled) reportRejection(promise, file, line);
  }, 'unhandledrejection');
}

/** @type {Hooks['rejectionHandled']} */
function noteHandled(promise) {
  if (!reported.has(promise)) return;
  if (reported.get(promise)) core.forgiveUncaught();
  reported.delete(promise);
  core.queueTask('event', () => fireRejection('rejectionhandled', promise), 'rejectionhandled');
}

module.exports = {
  ErrorEvent, PromiseRejectionEvent, reporting, fireError, reportException, noteRejections, noteHandled,
};
