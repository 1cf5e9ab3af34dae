// The shape of Node's timers and immediates. engine/loop/node_loop.c decides when they run.
'use strict';

const { wrongType } = require('./errors.js');
const traits = require('./version.js');

const LONGEST_DELAY = 2 ** 31 - 1;
const DISPOSE = /** @type {any} */ (Symbol).dispose;
let lastHandle = 1;

/** @type {Map<string, Timeout>} the timers whose number the script has asked for */
const numbered = new Map();
let numberedLimit = 1024;

/** @param {unknown} callback */
function checkCallback(callback) {
  if (typeof callback !== 'function') throw wrongType('callback', 'of type function', callback);
}

/** @type {(fault: string, name: string) => void} */
function warnOfDelay(fault, name) {
  require('./process.js').process.emitWarning(`${fault}.\nTimeout duration was set to 1.`, name);
}

/** Each is given once. */
const oddDelayWarnings = new Set(traits.warnsOfOddDelays ? ['TimeoutNegativeWarning', 'TimeoutNaNWarning'] : []);

/** @param {any} delay */
function milliseconds(delay) {
  const ms = delay * 1;
  if (ms >= 1 && ms <= LONGEST_DELAY) return ms;
  if (ms >= 0 && ms < 1 || delay === undefined) return 1;
  const name = ms < 0 ? 'TimeoutNegativeWarning' : 'TimeoutNaNWarning';
  if (ms > 0) warnOfDelay(`${ms} does not fit into a 32-bit signed integer`, 'TimeoutOverflowWarning');
  else if (oddDelayWarnings.delete(name)) warnOfDelay(ms < 0 ? `${ms} is a negative number` : 'NaN is not a number', name);
  return 1;
}

class Timeout {
  #handle = ++lastHandle;
  #hasRef = true;
  /** @type {unknown} */
  #context;

  /**
   * @param {Function} callback
   * @param {unknown} delay
   * @param {unknown[]} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    checkCallback(callback);
    this._idleTimeout = milliseconds(delay);
    /** @type {Function | null} */
    this._onTimeout = callback;
    this._timerArgs = args.length > 0 ? args : undefined;
    this._repeat = repeats ? this._idleTimeout : null;
    this.#start();
  }

  #start() {
    if (!this._onTimeout) return;
    this.#context = core.asyncContext?.();
    const args = this._timerArgs;
    const call = args ? [this._onTimeout, this, ...args] : [this._onTimeout, this];
    core.nodeSetTimer(this.#handle, call, Math.trunc(this._idleTimeout), this._repeat !== null);
    if (!this.#hasRef) core.nodeSetRef(this.#handle, false);
  }

  get _destroyed() {
    return !core.nodeIsPending(this.#handle);
  }

  refresh() {
    if (this._destroyed) numbered.delete(`${this.#handle}`);
    // One that is pending keeps the context in which it was set.
    if (this._destroyed || !core.asyncContext) this.#start();
    else require('./async_context.js').callInContext(this.#context, this.#start, this, []);
    return this;
  }

  ref() {
    core.nodeSetRef(this.#handle, (this.#hasRef = true));
    return this;
  }

  unref() {
    core.nodeSetRef(this.#handle, (this.#hasRef = false));
    return this;
  }

  hasRef() {
    return this.#hasRef;
  }

  close() {
    this._onTimeout = null;
    if (!this._destroyed) this._idleTimeout = -1;
    core.nodeCancel(this.#handle);
    return this;
  }

  [DISPOSE]() {
    this.close();
  }

  [Symbol.toPrimitive]() {
    if (numbered.size >= numberedLimit) {
      for (const [number, timer] of numbered) if (timer._destroyed) numbered.delete(number);
      numberedLimit = 2 * numbered.size + 1024;
    }
    numbered.set(`${this.#handle}`, this);
    return this.#handle;
  }
}

class Immediate {
  #handle = ++lastHandle;
  #hasRef = true;

  /**
   * @param {Function} callback
   * @param {unknown[]} args
   */
  constructor(callback, args) {
    checkCallback(callback);
    /** @type {Function | null} */
    this._onImmediate = callback;
    this._argv = args.length > 0 ? args : undefined;
    const call = args.length > 0 ? [callback, this, ...args] : [callback, this];
    core.nodeSetImmediate(this.#handle, call);
  }

  get _destroyed() {
    return !core.nodeIsPending(this.#handle);
  }

  ref() {
    core.nodeSetRef(this.#handle, (this.#hasRef = true));
    return this;
  }

  unref() {
    core.nodeSetRef(this.#handle, (this.#hasRef = false));
    return this;
  }

  hasRef() {
    return this.#hasRef && !this._destroyed;
  }

  [DISPOSE]() {
    this._onImmediate = null;
    core.nodeCancel(this.#handle);
  }
}

/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setTimeout = (callback, delay, ...args) => new Timeout(callback, delay, args, false);
/** @type {(callback: Function, delay?: unknown, ...args: unknown[]) => Timeout} */
const setInterval = (callback, delay, ...args) => new Timeout(callback, delay, args, true);
/** @type {(callback: Function, ...args: unknown[]) => Immediate} */
const setImmediate = (callback, ...args) => new Immediate(callback, args);

/** @param {unknown} timer */
function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  if (typeof timer !== 'number' && typeof timer !== 'string') return;
  // A number means nothing once its timer has run, even if that is refreshed later.
  const named = numbered.get(`${timer}`);
  if (named && !named._destroyed) named.close();
}

/** @param {unknown} immediate */
function clearImmediate(immediate) {
  if (immediate instanceof Immediate) immediate[DISPOSE]();
}

for (const start of [setTimeout, setImmediate]) {
  Object.defineProperty(start, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('./timers_promises.js')[start.name],
  });
}

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval: (/** @type {unknown} */ timer) => clearTimeout(timer),
  get promises() {
    return require('./timers_promises.js');
  },
};
