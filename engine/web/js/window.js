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
  defineGlobals({ ...dialogs, top: globalThis, parent: globalThis, devicePixelRatio: 1 });
  defineLazyGlobals(() => require('./messaging.js'), ['postMessage']);
  defineLazyGlobals(() => require('./idle.js'), ['requestIdleCallback', 'cancelIdleCallback', 'IdleDeadline']);
  const set = (/** @type {unknown} */ event) => defineGlobals({ event });
  Object.defineProperty(globalThis, 'event', { get: currentEvent, set, enumerable: true, configurable: true });
};

core.hooks.longTask = (start, duration) => {
  require('../../host/js/performance_timeline.js').addLongTask(start, duration);
};
