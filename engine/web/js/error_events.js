// What becomes of an exception or a rejection that nothing caught.
// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors
'use strict';

const { toText } = require('../../host/js/idl.js');
const { eventClass } = require('../../host/js/event.js');
const { Event, dispatchTrusted } = require('./events.js');
const { describe, writeUncaught } = require('../../host/js/uncaught.js');
const { explain } = require('./hints.js');

const UNSIGNED = [(/** @type {any} */ value) => value >>> 0, 0];
const ANY = [(/** @type {unknown} */ value) => value, undefined];

const ErrorEvent = eventClass('ErrorEvent', Event, {
  message: [toText, ''], filename: [toText, ''], lineno: UNSIGNED, colno: UNSIGNED, error: ANY,
});

/** @param {unknown} value */
const toPromise = (value) => (core.promiseState(value) ? value : Promise.resolve(value));

const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', Event, { promise: [toPromise], reason: ANY });

/** @type {(message: string, origin: Origin, isOfWorker?: boolean) => void} */
function write(message, origin, isOfWorker = !core.isWindow) {
  const { hint, needsNode } = explain(message, origin, isOfWorker);
  writeUncaught(hint ? `${message}\n${hint}` : message, origin, needsNode);
}

/** Where an error goes that no listener has cancelled. A worker sends it to its parent. */
const reporting = { unhandled: write };

/** @type {(target: object, message: string, origin: Origin, error: unknown) => boolean} */
function fireError(target, message, [, lineno, colno, path], error) {
  const filename = require('./modules.js').urlOf(path);
  return dispatchTrusted(target, new ErrorEvent('error', { cancelable: true, message, filename, lineno, colno, error }));
}

let isReporting = false;
/** @type {WeakSet<object>} Errors that a browser only prints, with no event at the global object. */
const consoleOnly = new WeakSet();

/** @param {unknown} error An event has the value as a string, where the console looks inside it. */
function messageFor(error) {
  try {
    return `Uncaught ${error instanceof Error ? describe(error) : String(error)}`;
  } catch {
    return 'Uncaught exception';
  }
}

/** @type {(error: unknown, origin: Origin, message?: string) => void} A worker's error comes as a message. */
function reportException(error, origin, message) {
  let isUnhandled = true;
  if (!isReporting && !consoleOnly.has(/** @type {object} */ (error))) {
    isReporting = true;
    try {
      isUnhandled = fireError(globalThis, message ?? messageFor(error), origin, error);
    } finally {
      isReporting = false;
    }
  }
  if (isUnhandled) reporting.unhandled(message ?? `Uncaught ${describe(error)}`, origin, message !== undefined);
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
  ErrorEvent, PromiseRejectionEvent, reporting, consoleOnly, fireError, reportException, noteRejections, noteHandled,
};
