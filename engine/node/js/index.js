// The globals of a Node script, and the hooks that C calls. What few scripts use is loaded late.
'use strict';

core.isNode = true;
core.nodeTraits = require('./version.js');
core.events = () => require('./event_target.js');

// Node 20 has these two before its engine does.
for (const name of ['dispose', 'asyncDispose']) {
  if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol.for(`nodejs.${name}`) });
}

const { makeConsole } = require('../../host/js/console.js');
const { defineGlobals, defineLazyGlobals } = require('../../host/js/globals.js');
const nodeErrors = require('./errors.js');
const { printLine } = require('./output.js');
const { process } = require('./process.js');
const timers = require('./timers.js');

core.nodeChecks = nodeErrors;
Object.assign(require('../../host/js/idl.js').errors, nodeErrors.webErrors);
require('../../host/js/time_origin.js');

const LAZY = {
  '../../host/js/abort.js': 'AbortController AbortSignal',
  '../../host/js/encoding.js': 'TextDecoder TextEncoder atob btoa',
  '../../host/js/errors.js': 'DOMException',
  '../../host/js/performance_timeline.js': 'PerformanceEntry PerformanceObserver PerformanceObserverEntryList',
  '../../host/js/url.js': 'URL URLSearchParams',
  '../../host/js/user_timing.js': 'PerformanceMark PerformanceMeasure',
  './buffer.js': 'Buffer',
  './channel.js': 'MessageChannel MessageEvent MessagePort structuredClone',
  './event_target.js': 'CustomEvent Event EventTarget',
  './fetch.js': 'fetch Headers Request Response',
  './perf_hooks.js': 'Performance performance',
  './shared_memory.js': 'SharedArrayBuffer',
};

const { setTimeout, clearTimeout, setInterval, clearInterval, setImmediate, clearImmediate } = timers;
defineGlobals({
  global: globalThis,
  console: makeConsole({ infoToStderr: false, write: printLine, misuse: (message) => process.emitWarning(message) }),
  process,
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval,
  setImmediate,
  clearImmediate,
  queueMicrotask(/** @type {Function} */ callback) {
    nodeErrors.checkType(callback, 'function', 'callback');
    core.queueMicrotask(callback);
  },
});
for (const [file, names] of Object.entries(LAZY)) defineLazyGlobals(() => require(file), names.split(' '));
defineLazyGlobals(() => ({ crypto: require('./crypto.js').webcrypto }), ['crypto']);
Atomics.wait = (array, index, value, timeout) => require('./shared_memory.js').wait(array, index, value, timeout);
Atomics.notify = (array, index, count) => require('./shared_memory.js').notify(array, index, count);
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
