// The globals that a window and a worker both have.
'use strict';

const { defineGlobals, defineLazyGlobals } = require('../../host/js/globals.js');
const { errors, defineInterfaces } = require('../../host/js/idl.js');
const { Event, CustomEvent } = require('../../host/js/event.js');
const events = require('./events.js');

core.events = () => events;

const scope = {
  /** The main file of this window or worker, which URLs are relative to. */
  path: '',
  /** @type {{storage?: any, session?: any}} What reload.js has kept of the page before this one. */
  kept: {},
};

const LAZY = {
  '../../host/js/abort.js': 'AbortController AbortSignal',
  '../../host/js/encoding.js': 'TextDecoder TextEncoder atob btoa',
  '../../host/js/errors.js': 'DOMException',
  '../../host/js/performance_timeline.js':
    'PerformanceEntry PerformanceLongTaskTiming PerformanceObserver PerformanceObserverEntryList',
  '../../host/js/user_timing.js': 'PerformanceMark PerformanceMeasure',
  './blob.js': 'Blob URL URLSearchParams',
  './broadcast.js': 'BroadcastChannel',
  './canvas/context.js': 'CanvasRenderingContext2D OffscreenCanvasRenderingContext2D TextMetrics',
  './canvas/image_bitmap.js': 'ImageBitmap ImageBitmapRenderingContext createImageBitmap',
  './canvas/image_data.js': 'ImageData',
  './canvas/matrix.js': 'DOMMatrix',
  './canvas/offscreen.js': 'OffscreenCanvas',
  './canvas/path.js': 'Path2D',
  './canvas/styles.js': 'CanvasGradient CanvasPattern',
  './environment.js': 'origin navigator crypto',
  './error_events.js': 'ErrorEvent PromiseRejectionEvent',
  './fetch.js': 'fetch Headers Request Response',
  './location.js': 'location',
  './messaging.js': 'MessageChannel MessagePort MessageEvent structuredClone',
  './scheduler.js': 'scheduler Scheduler TaskController TaskSignal TaskPriorityChangeEvent',
  './worker.js': 'Worker',
  './xhr.js': 'XMLHttpRequest XMLHttpRequestEventTarget XMLHttpRequestUpload ProgressEvent',
};

/**
 * @param {Function} Class that of the global object
 * @param {string} path
 */
function startScope(Class, path) {
  scope.path = path;
  scope.kept = JSON.parse(core.keptOverReload?.() ?? '{}');
  defineInterfaces(Class);
  Object.setPrototypeOf(globalThis, Class.prototype);
  events.defineEventHandlers(globalThis, ['error', 'message', 'messageerror', 'unhandledrejection', 'rejectionhandled']);
  defineGlobals({
    [Class.name]: Class,
    self: globalThis,
    console: require('../../host/js/console.js').console,
    Event,
    CustomEvent,
    EventTarget: events.EventTarget,
    reportError(/** @type {unknown} */ error) {
      if (arguments.length === 0) throw errors.missing('reportError', 'error');
      core.reportError(error);
    },
    ...require('../../host/js/performance.js'),
    ...require('./timers.js').globals,
  });
  for (const [file, names] of Object.entries(LAZY)) defineLazyGlobals(() => require(file), names.split(' '));
}

Object.assign(core.hooks, /** @type {Partial<Hooks>} */ ({
  uncaught: (error) => {
    const origin = core.originOf(error);
    // What was reported without being thrown belongs to the line that is running.
    require('./error_events.js').reportException(error, origin[1] ? origin : core.originOf(new Error()));
  },
  rejections: (list) => require('./error_events.js').noteRejections(list),
  rejectionHandled: (promise) => require('./error_events.js').noteHandled(promise),
  queueCleanup: (cleanup) => core.queueTask('event', () => core.asScript(cleanup), 'FinalizationRegistry'),
  mail: (sender, bytes) => require('./worker.js').receiveMail(sender, bytes),
  moduleStarted: (promise) => require('./modules.js').watchModule(promise),
  loadModule: (importer, specifier) => require('./modules.js').loadModule(importer, specifier),
  fillImportMeta: (meta, path) => require('./modules.js').fillImportMeta(meta, path),
  startImport: (...args) => require('./modules.js').startImport(...args),
}));

module.exports = { scope, startScope };
