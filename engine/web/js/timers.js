// Timers, microtasks, animation frames and idle callbacks. The loop in C decides when they run.
'use strict';

const { requireCallback } = require('../../host/js/globals.js');

/** HandleKind of loop/browser_loop.h. */
const Handle = { TIMER: 0, TASK: 1, FRAME: 2, IDLE: 3 };

const globalEval = eval;

/** @type {(handler: unknown, delay: any, args: unknown[], repeats: boolean) => number} */
function setTimer(handler, delay, args, repeats) {
  const packed = typeof handler === 'function'
    ? [handler, globalThis, ...args]
    : [globalEval, undefined, `${handler}`];
  return core.setTimer(packed, delay | 0, repeats);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const globals = {
  setTimeout: (handler, delay = 0, ...args) => setTimer(handler, delay, args, false),
  setInterval: (handler, delay = 0, ...args) => setTimer(handler, delay, args, true),
  clearTimeout: (handle = 0) => core.cancel(Handle.TIMER, handle | 0),
  clearInterval: (handle = 0) => core.cancel(Handle.TIMER, handle | 0),
  queueMicrotask(callback) {
    requireCallback(callback, 'queueMicrotask');
    core.queueMicrotask(callback);
  },
  requestAnimationFrame(callback) {
    requireCallback(callback, 'requestAnimationFrame');
    return core.requestAnimationFrame(callback);
  },
  cancelAnimationFrame: (handle) => core.cancel(Handle.FRAME, handle | 0),
};

module.exports = { globals, Handle };
