// node:events. EventEmitter is a plain function, because older code calls it to inherit from it.
'use strict';

const { checkType, coded, inspect, outOfRange } = require('./errors.js');

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
/** Means nothing here, but a logged emitter shows it in Node. */
const SHAPE_MODE = Symbol('shapeMode');
const CAPTURES = Symbol('kCapture');

/** @typedef {Function & {listener?: Function}} Listener one added with `once` wraps the user's */
/** @typedef {string | symbol} Name */

/**
 * @this {any}
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  ownTable(this);
  this._maxListeners ??= undefined;
  this[SHAPE_MODE] ??= false;
  this[CAPTURES] = options?.captureRejections ?? EventEmitter.captureRejections;
  checkType(this[CAPTURES], 'boolean', 'options.captureRejections');
}

/**
 * As in Node, the table holds a listener or an array of them, which is what console.log shows.
 * @param {any} emitter
 */
function ownTable(emitter) {
  if (!Object.hasOwn(emitter, '_events')) {
    emitter._events = Object.create(null);
    emitter._eventsCount = 0;
  }
  return emitter._events;
}

/** @type {(emitter: any, name: Name) => Listener[]} */
function rawListeners(emitter, name) {
  const entry = emitter._events?.[name];
  return typeof entry === 'function' ? [entry] : (entry?.slice() ?? []);
}

/** @type {WeakSet<Listener[]>} */
const warnedOf = new WeakSet();

/**
 * @param {any} emitter
 * @param {Name} name
 * @param {Listener[]} list
 */
function warnOfLeak(emitter, name, list) {
  const limit = EventEmitter.prototype.getMaxListeners.call(emitter);
  if (!limit || list.length <= limit || warnedOf.has(list)) return;
  warnedOf.add(list);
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
  const table = emitter._events ?? ownTable(emitter);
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
  function onceWrapper(/** @type {unknown[]} */ ...args) {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, onceWrapper);
    return listener.apply(emitter, args);
  }
  return Object.assign(onceWrapper, { listener });
}

/** @param {unknown} reason */
function unhandledError(reason) {
  if (reason instanceof Error) return reason;
  const error = coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${inspect(reason)})`);
  return Object.assign(error, { context: reason });
}

/** @type {(emitter: any, result: any, name: Name, args: unknown[]) => void} */
function captureRejection(emitter, result, name, args) {
  if (typeof result?.then !== 'function') return;
  function emitRejection(/** @type {unknown} */ error) {
    if (emitter[captureRejectionSymbol]) {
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
  result.then(undefined, (error) => core.nodeNextTick([emitRejection, undefined, error]));
}

/** @type {(limit: any, name: string) => number} */
function checkedLimit(limit, name) {
  checkType(limit, 'number', name);
  if (!(limit >= 0)) throw outOfRange(name, '>= 0', limit);
  return limit;
}

let defaultMaxListeners = 10;

/** @type {Record<string, (this: any, ...args: any[]) => any>} */
const methods = {
  setMaxListeners(limit) {
    this._maxListeners = checkedLimit(limit, 'setMaxListeners');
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
    if (list.length === 0) {
      delete table[name];
      this._eventsCount--;
    }
    if (table.removeListener) this.emit('removeListener', name, removed.listener ?? removed);
    return this;
  },
  removeAllListeners(...names) {
    const others = () => this.eventNames().filter((name) => name !== 'removeListener');
    for (const name of names.length > 0 ? [names[0]] : [...others(), 'removeListener']) {
      for (const listener of rawListeners(this, name).reverse()) this.removeListener(name, listener);
    }
    return this;
  },
  listeners(name) {
    return rawListeners(this, name).map((one) => one.listener ?? one);
  },
  rawListeners(name) {
    return rawListeners(this, name);
  },
  listenerCount(name, listener) {
    const counts = (one) => !listener || one === listener || one.listener === listener;
    return rawListeners(this, name).filter(counts).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
};
/** @type {any} */
const prototype = Object.assign(EventEmitter.prototype, methods);
prototype.on = methods.addListener;
prototype.off = methods.removeListener;

/** @type {(name: string) => (...args: unknown[]) => unknown} */
const waiting = (name) => (...args) => require('./events_waiting.js')[name](...args);

Object.defineProperty(EventEmitter, 'defaultMaxListeners', {
  get: () => defaultMaxListeners,
  set(limit) {
    defaultMaxListeners = checkedLimit(limit, 'defaultMaxListeners');
  },
  enumerable: true,
});
EventEmitter.captureRejections = false;
module.exports = Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejectionSymbol,
  once: waiting('once'),
  on: waiting('on'),
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  addAbortListener: waiting('addAbortListener'),
  getEventListeners: (source, name) =>
    source.listeners?.(name) ??
    require('../../host/js/events.js').listenersOf(source, name).map(({ callback }) => callback),
  getMaxListeners: (source) => methods.getMaxListeners.call(source),
  setMaxListeners(limit = 10, ...targets) {
    if (targets.length === 0) defaultMaxListeners = checkedLimit(limit, 'setMaxListeners');
    for (const target of targets) methods.setMaxListeners.call(target, limit);
  },
});
