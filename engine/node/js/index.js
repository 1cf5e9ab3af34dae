// The globals of a Node script, and the hooks that C calls. What few scripts use is loaded late.
'use strict';

core.isNode = true;

const { makeConsole } = require('../../host/js/console.js');
const { defineGlobals, defineLazyGlobals } = require('../../host/js/globals.js');
const { checkType } = require('./errors.js');
const { printLine } = require('./output.js');
const { process } = require('./process.js');
const timers = require('./timers.js');

const LAZY = {
  '../../host/js/abort.js': 'AbortController AbortSignal',
  '../../host/js/clone.js': 'structuredClone',
  '../../host/js/encoding.js': 'TextDecoder TextEncoder atob btoa',
  '../../host/js/errors.js': 'DOMException',
  '../../host/js/events.js': 'CustomEvent Event EventTarget',
  '../../host/js/performance_timeline.js':
    'PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver PerformanceObserverEntryList',
  '../../host/js/url.js': 'URL URLSearchParams',
  './buffer.js': 'Buffer',
  './channel.js': 'MessageChannel MessageEvent MessagePort',
  './shared_memory.js': 'SharedArrayBuffer',
};

const { performance } = require('../../host/js/performance.js');
for (const name of ['eventLoopUtilization', 'timerify']) {
  performance.constructor.prototype[name] = (/** @type {unknown[]} */ ...args) =>
    require('./perf_hooks.js')[name](...args);
}

const { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate } = timers;
defineGlobals({
  global: globalThis,
  console: makeConsole({ infoToStderr: false, write: printLine, misuse: (message) => process.emitWarning(message) }),
  process,
  performance,
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
  queueMicrotask(/** @type {Function} */ callback) {
    checkType(callback, 'function', 'callback');
    core.queueMicrotask(callback);
  },
});
for (const [file, names] of Object.entries(LAZY)) defineLazyGlobals(() => require(file), names.split(' '));
defineLazyGlobals(() => ({ crypto: require('./crypto.js').webcrypto }), ['crypto']);
Atomics.wait = (array, index, value, timeout) => require('./shared_memory.js').wait(array, index, value, timeout);
Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });

// AbortSignal.timeout does not keep Node alive, and observers hear of entries in an immediate.
core.queueTask = (kind, job, _shown, delayMs) => {
  if (kind === 'timeout') setTimeout(job, delayMs).unref();
  else setImmediate(job);
};

Object.assign(core.hooks, /** @type {Partial<Hooks>} */ ({
  queueCleanup: (cleanup) => setImmediate(cleanup).unref(),
  loadModule: (...args) => require('./esm.js').loadModule(...args),
  fillImportMeta: (...args) => require('./esm.js').fillImportMeta(...args),
  startImport: (...args) => require('./esm.js').startImport(...args),
}));

require('./lifetime.js');
