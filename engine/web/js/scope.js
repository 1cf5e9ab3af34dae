// The globals that a window and a worker both have.
'use strict';

const { defineGlobals, defineLazyGlobals, tagClasses } = require('../../host/js/globals.js');
const { Event, CustomEvent, EventTarget, defineEventHandlers } = require('../../host/js/events.js');

/** The main file of this window or worker, which URLs are relative to. */
const scope = { path: '' };

const LAZY = {
  '../../host/js/abort.js': 'AbortController AbortSignal',
  '../../host/js/clone.js': 'structuredClone',
  '../../host/js/encoding.js': 'TextDecoder TextEncoder atob btoa',
  '../../host/js/errors.js': 'DOMException',
  '../../host/js/performance_timeline.js': `PerformanceEntry PerformanceMark PerformanceMeasure
    PerformanceLongTaskTiming PerformanceObserver PerformanceObserverEntryList`,
  './blob.js': 'Blob URL URLSearchParams',
  './environment.js': 'location navigator crypto',
  './error_events.js': 'ErrorEvent PromiseRejectionEvent',
  './fetch.js': 'fetch Headers Request Response',
  './messaging.js': 'MessageChannel MessagePort MessageEvent',
  './scheduler.js': 'scheduler Scheduler TaskController TaskSignal TaskPriorityChangeEvent',
  './worker.js': 'Worker',
};

/**
 * @param {Function} Class that of the global object
 * @param {string} path
 */
function startScope(Class, path) {
  scope.path = path;
  tagClasses(Class);
  Object.setPrototypeOf(globalThis, Class.prototype);
  defineEventHandlers(globalThis, ['error', 'message', 'messageerror', 'unhandledrejection', 'rejectionhandled']);
  defineGlobals({
    [Class.name]: Class,
    self: globalThis,
    console: require('../../host/js/console.js').console,
    Event,
    CustomEvent,
    EventTarget,
    reportError: (/** @type {unknown} */ error) => core.reportError(error),
    ...require('../../host/js/performance.js'),
    ...require('./timers.js').globals,
  });
  for (const [file, names] of Object.entries(LAZY)) defineLazyGlobals(() => require(file), names.split(/\s+/));
}

Object.assign(core.hooks, /** @type {Partial<Hooks>} */ ({
  uncaught: (error) => {
    const origin = core.originOf(error);
    require('./error_events.js').reportException(error, origin);
  },
  rejections: (list) => require('./error_events.js').noteRejections(list),
  rejectionHandled: (promise) => require('./error_events.js').noteHandled(promise),
  queueCleanup: (cleanup) => core.queueTask('event', () => core.asScript(cleanup), 'FinalizationRegistry'),
  mail: (sender, bytes) => require('./worker.js').receiveMail(sender, bytes),
  moduleStarted: (promise) => require('./modules.js').watchModule(promise),
  loadModule: (importer, specifier) => require('./modules.js').loadModule(importer, specifier),
  fillImportMeta: (meta, path) => require('./modules.js').fillImportMeta(meta, path),
  startImport: (finish, importer, specifier, request, promise) => {
    core.queueTask('script', () => core.asScript(finish, null, importer, request, promise), `import ${specifier}`);
  },
}));

module.exports = { scope, startScope };
