// The global object of a window. The DOM adds its own names afterwards.
'use strict';

const { defineGlobals, defineLazyGlobals } = require('../../host/js/globals.js');
const { requireHost } = require('../../host/js/idl.js');
const { EventTarget, currentEvent } = require('./events.js');
const { startScope } = require('./scope.js');

core.isWindow = true;

class Window extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
  }
}

/** With no one to ask, an alert is printed and the others take their default. */
const dialogs = {
  alert(message = '') {
    if (core.ask('alert', `${message}`, '') === undefined) core.print('log', false, `${message}`);
  },
  confirm: (message = '') => core.ask('confirm', `${message}`, '') !== null,
  prompt(message = '', suggestion = '') {
    const answer = core.ask('prompt', `${message}`, `${suggestion}`);
    return answer === undefined ? `${suggestion}` : answer;
  },
};

core.hooks.startWindow = (path) => {
  startScope(Window, path);
  Object.defineProperty(globalThis, 'window', { value: globalThis, enumerable: true });
  defineGlobals({ ...dialogs, top: globalThis, parent: globalThis, frames: globalThis, devicePixelRatio: 1 });
  // Chromium still has the prefixed names, and old pages use them.
  const { requestAnimationFrame, cancelAnimationFrame } = require('./timers.js').globals;
  defineGlobals({ webkitRequestAnimationFrame: requestAnimationFrame, webkitCancelAnimationFrame: cancelAnimationFrame });
  // The page's window is the only one, so it has the focus already.
  defineGlobals({ focus() {} });
  defineLazyGlobals(() => require('./messaging.js'), ['postMessage']);
  defineLazyGlobals(() => require('./idle.js'), ['requestIdleCallback', 'cancelIdleCallback', 'IdleDeadline']);
  defineLazyGlobals(() => require('./storage.js'), ['Storage', 'localStorage', 'sessionStorage']);
  defineLazyGlobals(() => require('./frame_timing.js'),
    ['PerformanceEventTiming', 'PerformanceLongAnimationFrameTiming', 'PerformanceScriptTiming']);
  defineLazyGlobals(() => require('./history.js'), ['history', 'History', 'PopStateEvent', 'HashChangeEvent']);
  Object.defineProperty(globalThis, 'location', {
    get: () => require('./location.js').location,
    set(url) { require('./location.js').location.href = url; },
    enumerable: true,
  });
  const set = (/** @type {unknown} */ event) => defineGlobals({ event });
  Object.defineProperty(globalThis, 'event', { get: currentEvent, set, enumerable: true, configurable: true });
};

core.hooks.longTask = (start, duration) => {
  const { sinceOrigin } = require('../../host/js/time_origin.js');
  require('../../host/js/performance_timeline.js').addLongTask(sinceOrigin(start), duration);
};
core.hooks.slowScript = (/** @type {Parameters<Hooks['slowScript']>} */ ...facts) => require('./frame_timing.js').addScript(...facts);
core.hooks.longFrame = (/** @type {Parameters<Hooks['longFrame']>} */ ...times) => require('./frame_timing.js').addFrame(...times);
