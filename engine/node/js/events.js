// node:events. EventEmitter is a plain function, because older code calls it to inherit from it.
'use strict';

const { checkLimit, checkType, coded, inspect, wrongType } = require('./errors.js');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
/** The table was made before the constructor ran, and keeps its keys. A logged emitter shows it. */
const SHAPE_MODE = Symbol('shapeMode');
const CAPTURES = Symbol('kCapture');

/** @typedef {Function & {listener?: Function}} Listener one added with `once` wraps the user's */
/** @typedef {string | symbol} Name */

/**
 * @this {any}
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

/**
 * @this {any}
 * @param {{captureRejections?: boolean}} [options]
 */
function init(options) {
  const hasTable = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
  if (!hasTable) newTable(this);
  this._maxListeners ||= undefined;
  this[SHAPE_MODE] = hasTable;
  this[CAPTURES] = options?.captureRejections || prototype[CAPTURES];
  checkType(this[CAPTURES], 'boolean', 'options.captureRejections');
}

/**
 * As in Node, the table holds a listener or an array of them, which is what console.log shows.
 * @param {any} emitter
 */
function newTable(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
  return emitter._events;
}

/** @type {(emitter: any, name: Name) => void} */
function dropEntry(emitter, name) {
  emitter._eventsCount--;
  if (emitter[SHAPE_MODE]) emitter._events[name] = undefined;
  else if (emitter._eventsCount === 0) newTable(emitter);
  else delete emitter._events[name];
}

/** @type {(emitter: any, name: Name) => Listener[]} */
function rawListeners(emitter, name) {
  const entry = emitter._events?.[name];
  return typeof entry === 'function' ? [entry] : (entry?.slice() ?? []);
}

/**
 * @param {any} emitter
 * @param {Name} name
 * @param {Listener[] & {warned?: boolean}} list
 */
function warnOfLeak(emitter, name, list) {
  const limit = EventEmitter.prototype.getMaxListeners.call(emitter);
  if (!limit || list.length <= limit || list.warned) return;
  list.warned = true;
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${list.length} ${String(name)} listeners added ` +
      `to ${inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. ` +
      'Use emitter.setMaxListeners() to increase limit',
  );
  const details = { name: 'MaxListenersExceededWarning', emitter, type: name, count: list.length };
  require('./process.js').process.emitWarning(Object.assign(warning, details));
}

/**
 * @param {any} emitter
 * @param {Name} name
 * @param {Listener} listener
 * @param {'push' | 'unshift'} place
 */
function add(emitter, name, listener, place) {
  checkType(listener, 'function', 'listener');
  if (emitter._events?.newListener) emitter.emit('newListener', name, listener.listener ?? listener);
  const table = emitter._events ?? newTable(emitter);
  if (table[name] === undefined) {
    table[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof table[name] === 'function') table[name] = [table[name]];
  table[name][place](listener);
  warnOfLeak(emitter, name, table[name]);
  return emitter;
}

/** @type {(emitter: any, name: Name, listener: Function) => Listener} */
function justOnce(emitter, name, listener) {
  checkType(listener, 'function', 'listener');
  let hasFired = false;
  // Node's is a bound function, and a logged emitter shows that.
  const wrapper = function onceWrapper(/** @type {unknown[]} */ ...args) {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, wrapper);
    return listener.apply(emitter, args);
  }.bind(null);
  return Object.assign(wrapper, { listener });
}

/** @param {unknown} reason */
function unhandledError(reason) {
  if (reason instanceof Error) return reason;
  let shown;
  try {
    shown = inspect(reason);
  } catch {
    shown = reason;
  }
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`), { context: reason });
}

/** @type {(emitter: any, result: any, name: Name, args: unknown[]) => void} */
function captureRejection(emitter, result, name, args) {
  function emitRejection(/** @type {unknown} */ error) {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](error, name, ...args);
      return;
    }
    emitter[CAPTURES] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[CAPTURES] = true;
    }
  }
  try {
    const then = result?.then;
    if (typeof then === 'function') then.call(result, undefined, (error) => core.nodeNextTick([emitRejection, undefined, error]));
  } catch (error) {
    emitter.emit('error', error);
  }
}

let defaultMaxListeners = 10;

/** @type {Record<string, (this: any, ...args: any[]) => any>} */
const methods = {
  setMaxListeners(limit) {
    this._maxListeners = checkLimit(limit, 'setMaxListeners');
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },
  emit(name, ...args) {
    if (name === 'error' && this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
    const listeners = rawListeners(this, name);
    if (name === 'error' && listeners.length === 0) throw unhandledError(args[0]);
    for (let i = 0; i < listeners.length; i++) {
      const result = listeners[i].apply(this, args);
      if (this[CAPTURES]) captureRejection(this, result, name, args);
    }
    return listeners.length > 0;
  },
  addListener(name, listener) {
    return add(this, name, listener, 'push');
  },
  prependListener(name, listener) {
    return add(this, name, listener, 'unshift');
  },
  once(name, listener) {
    return this.on(name, justOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, justOnce(this, name, listener));
  },
  removeListener(name, listener) {
    checkType(listener, 'function', 'listener');
    const table = this._events;
    const list = typeof table?.[name] === 'function' ? [table[name]] : (table?.[name] ?? []);
    const place = list.findLastIndex((one) => one === listener || one.listener === listener);
    if (place < 0) return this;
    const [removed] = list.splice(place, 1);
    if (list.length === 1) table[name] = list[0];
    if (list.length === 0) dropEntry(this, name);
    // Node unwraps only the last listener of its name.
    if (this._events.removeListener) this.emit('removeListener', name, list.length ? listener : (removed.listener ?? removed));
    return this;
  },
  removeAllListeners(name) {
    const others = () => Reflect.ownKeys(this._events ?? {}).filter((other) => other !== 'removeListener');
    for (const each of arguments.length > 0 ? [name] : [...others(), 'removeListener']) {
      const listeners = rawListeners(this, each).reverse();
      if (this._events?.removeListener) for (const listener of listeners) this.removeListener(each, listener);
      else if (listeners.length > 0) dropEntry(this, each);
    }
    // That takes those that a removeListener listener has added meanwhile too.
    if (arguments.length === 0 && this._events) newTable(this);
    return this;
  },
  listeners(name) {
    return rawListeners(this, name).map((one) => (typeof one.listener === 'function' ? one.listener : one));
  },
  rawListeners(name) {
    return rawListeners(this, name);
  },
  listenerCount(name, listener) {
    const counts = (one) => listener == null || one === listener || one.listener === listener;
    return rawListeners(this, name).filter(counts).length;
  },
  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};
/** @type {any} */
const prototype = Object.assign(EventEmitter.prototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined }, methods);
Object.defineProperty(prototype, CAPTURES, { value: false, writable: true });
prototype.on = methods.addListener;
prototype.off = methods.removeListener;

const waiting = () => require('./events_waiting.js');

/** @type {(target: unknown, name: string) => any} The listeners and the limit of what is no emitter. */
function registryOf(target, name) {
  const targets = require('./event_target.js');
  if (targets.isEventTarget(target)) return targets.registryOf(target);
  throw wrongType(name, 'an instance of EventEmitter or EventTarget', target);
}

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    get: () => defaultMaxListeners,
    set(limit) {
      defaultMaxListeners = checkLimit(limit, 'defaultMaxListeners');
    },
    enumerable: true,
  },
  captureRejections: {
    get: () => prototype[CAPTURES],
    set(captures) {
      checkType(captures, 'boolean', 'EventEmitter.captureRejections');
      prototype[CAPTURES] = captures;
    },
    enumerable: true,
  },
});
EventEmitter.init = init;
module.exports = Object.assign(/** @type {any} */ (EventEmitter), {
  EventEmitter,
  usingDomains: false,
  errorMonitor,
  captureRejectionSymbol,
  once: (source, name, options = undefined) => waiting().once(source, name, options),
  on: (source, name, options = undefined) => waiting().on(source, name, options),
  addAbortListener: (signal, listener) => waiting().addAbortListener(signal, listener),
  listenerCount(source, name) {
    if (typeof source.listenerCount === 'function') return source.listenerCount(name);
    if (require('./version.js').checksEventArguments) return registryOf(source, 'emitter').callbacks(name).length;
    return methods.listenerCount.call(source, name);
  },
  getEventListeners: (source, name) =>
    (typeof source.listeners === 'function' ? source.listeners(name) : registryOf(source, 'emitter').callbacks(name)),
  getMaxListeners: (source) =>
    (typeof source?.getMaxListeners === 'function' ? source.getMaxListeners() : registryOf(source, 'emitter').limit),
  setMaxListeners(limit = defaultMaxListeners, ...targets) {
    checkLimit(limit, 'setMaxListeners');
    if (targets.length === 0) defaultMaxListeners = limit;
    for (const target of targets) {
      if (typeof target.setMaxListeners === 'function') target.setMaxListeners(limit);
      else registryOf(target, 'eventTargets').setLimit(limit);
    }
  },
});
