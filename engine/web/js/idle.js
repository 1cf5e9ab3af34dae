// https://w3c.github.io/requestidlecallback/
'use strict';

const { errors, defineInterfaces, requireCallback, BY_HOST, requireHost, toDictionary } = require('../../host/js/idl.js');
const { Handle } = require('./timers.js');

/** What scheduler.yield inherits inside an idle callback. */
const BACKGROUND = { signal: undefined, priority: 'background' };

class IdleDeadline {
  #deadline = core.idleDeadline();

  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }

  get didTimeout() { return this.#deadline === null; }

  timeRemaining() {
    if (this.#deadline === null) return 0;
    this.#deadline = Math.min(this.#deadline, core.idleDeadline() ?? Infinity);
    return Math.max(0, this.#deadline - core.now());
  }
}
defineInterfaces(IdleDeadline);

/** @type {(callback: Function, options?: {timeout?: number}) => number} */
function requestIdleCallback(callback, options = undefined) {
  requireCallback(callback, 'requestIdleCallback');
  const run = () => {
    core.setState(BACKGROUND);
    try {
      callback(new IdleDeadline(BY_HOST));
    } finally {
      core.setState(undefined);
    }
  };
  return core.requestIdle(() => core.asScript(run), callback, toDictionary(options, 'options').timeout >>> 0);
}

/** @param {number} handle */
function cancelIdleCallback(handle) {
  if (arguments.length === 0) throw errors.missing('cancelIdleCallback', 'handle');
  core.cancel(Handle.IDLE, handle | 0);
}

module.exports = { IdleDeadline, requestIdleCallback, cancelIdleCallback };
