// Timers, microtasks, animation frames and idle callbacks. The loop in C decides when they run.
'use strict';

const { errors, requireCallback } = require('../../host/js/idl.js');

/** HandleKind of loop/browser_loop.h. */
const Handle = { TIMER: 0, TASK: 1, FRAME: 2, IDLE: 3 };

/** A string runs as a classic script, whose lines are in none of the page's files. */
const { eval: runString } = {
  eval: (/** @type {string} */ text) => core.runScript(`${require('./scope.js').scope.path} (timer)`, 1, text, false),
};

/** @type {(handler: unknown, delay: any, args: unknown[], repeats: boolean) => number} */
function setTimer(handler, delay, args, repeats) {
  const packed = typeof handler === 'function'
    ? [handler, globalThis, ...args]
    : [runString, undefined, `${handler}`];
  return core.setTimer(packed, delay | 0, repeats);
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const globals = {
  setTimeout(handler, delay = 0, ...args) {
    if (arguments.length === 0) throw errors.missing('setTimeout', 'handler');
    return setTimer(handler, delay, args, false);
  },
  setInterval(handler, delay = 0, ...args) {
    if (arguments.length === 0) throw errors.missing('setInterval', 'handler');
    return setTimer(handler, delay, args, true);
  },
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
  cancelAnimationFrame(handle) {
    if (arguments.length === 0) throw errors.missing('cancelAnimationFrame', 'handle');
    core.cancel(Handle.FRAME, handle | 0);
  },
};

module.exports = { globals, Handle };
