// Node's EventTarget. It has no phases and no passive listeners, it warns of leaks as an emitter
// does, and what a listener throws is thrown again from a tick.
'use strict';

const { errors, isObject, defineInterfaces } = require('../../host/js/idl.js');
const { Event, CustomEvent, Phase, isEvent, stateOf } = require('../../host/js/event.js');
const { checkLimit, checkSignal, checkType, coded, inspect, wrongType } = require('./errors.js');
const EventEmitter = /** @type {any} */ (require('./events.js'));
const { process } = require('./process.js');

/** An option of Node's own listeners: stopImmediatePropagation does not silence them. */
const UNSTOPPABLE = Symbol('unstoppable');
/** An option of a listener that is given the bare value, not an event. */
const WANTS_VALUE = Symbol('wants the value');
/** A target's method that hears of (type, count) when its listeners change. */
const LISTENERS_CHANGED = Symbol('listeners changed');
/** A target's method that makes the event for (type, value). */
const MAKE_EVENT = Symbol('make event');

/**
 * @typedef {object} Listener
 * @property {any} callback null in the place of an on-property that has been cleared
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} isUnstoppable
 * @property {boolean} wantsValue
 * @property {boolean} isHandler it stands for an on-property
 */

class Registry {
  /** @type {Map<string, Set<Listener>>} */
  byType = new Map();
  /** @type {Map<string, Listener>} Those of the on-properties. */
  handlers = new Map();
  /** @type {number} */
  limit = EventEmitter.defaultMaxListeners;
  hasWarned = false;

  /** @param {number} limit */
  setLimit(limit) {
    this.limit = limit;
    this.hasWarned = false;
  }

  /** @param {string} type */
  all(type) { return [...(this.byType.get(type) ?? [])]; }
  /** @param {string} type */
  callbacks(type) { return this.all(type).map(({ callback }) => callback).filter(Boolean); }

  /** @param {string} type */
  count(type) { return (this.byType.get(type)?.size ?? 0) - Number(this.handlers.get(type)?.callback === null); }

  /** @type {(type: string, callback: unknown, capture: boolean) => Listener | undefined} */
  find(type, callback, capture) {
    for (const one of this.byType.get(type) ?? []) {
      if (one.callback === callback && one.capture === capture && !one.isHandler) return one;
    }
    return undefined;
  }
}

/** @type {(value: unknown) => boolean} */
let isEventTarget;
/** @type {(target: any) => Registry} */
let registryOf;

/** @type {(name: string, message: string, details: object) => void} */
function warn(name, message, details) {
  process.emitWarning(Object.assign(new Error(message), { name }, details));
}

/** @type {(target: any, type: string) => number} Returns how many listeners there are now. */
function announceChange(target, type) {
  const count = registryOf(target).count(type);
  target[LISTENERS_CHANGED]?.(type, count);
  return count;
}

/** @type {(target: object, type: string, fields: Partial<Listener>) => void} */
function add(target, type, fields) {
  const registry = registryOf(target);
  const flags = { capture: false, once: false, isUnstoppable: false, wantsValue: false, isHandler: false };
  const listener = { callback: null, ...flags, ...fields };
  registry.byType.set(type, (registry.byType.get(type) ?? new Set()).add(listener));
  if (listener.isHandler) registry.handlers.set(type, listener);
  const count = announceChange(target, type);
  if (!registry.limit || count <= registry.limit || registry.hasWarned) return;
  registry.hasWarned = true;
  const message = `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
    `${inspect(target, { depth: -1 })}. MaxListeners is ${registry.limit}. Use events.setMaxListeners() to increase limit`;
  warn('MaxListenersExceededWarning', message, { target, type, count });
}

/** @type {(target: object, type: string, listener: Listener | undefined) => void} */
function remove(target, type, listener) {
  const { byType, handlers } = registryOf(target);
  if (!listener || !byType.get(type)?.delete(listener)) return;
  if (listener.isHandler) handlers.delete(type);
  if (byType.get(type)?.size === 0) byType.delete(type);
  announceChange(target, type);
}

/** @param {unknown} listener */
function checkListener(listener) {
  if (listener != null && !isObject(listener)) throw wrongType('listener', 'an instance of EventListener', listener);
}

/** @param {unknown} error */
function rethrow(error) {
  process.nextTick(function throwFromListener() {
    throw error;
  });
}

/** @type {(listener: any, argument: unknown) => Promise<void>} */
async function callHandleEvent(listener, argument) {
  if (listener.handleEvent) await listener.handleEvent(argument);
}

/** @type {(listener: Listener, target: object, argument: unknown) => void} */
function call({ callback, isHandler }, target, argument) {
  if (isHandler && typeof callback !== 'function') return;
  try {
    const result = typeof callback === 'function' ? callback.call(target, argument) : callHandleEvent(callback, argument);
    if (typeof result?.then === 'function') result.then(undefined, rethrow);
  } catch (error) {
    rethrow(error);
  }
}

/** @type {(event: Event, target: object | null) => Event} With null, the dispatch is over. */
function setCurrentTarget(event, target) {
  const state = stateOf(event);
  state.target = target ?? state.target;
  state.currentTarget = target;
  state.path = target && [target];
  state.phase = target ? Phase.AT_TARGET : Phase.NONE;
  return event;
}

/**
 * The next listener is chosen before one is called, so one that is added meanwhile is called too,
 * unless the last has added it.
 * @param {any} target
 * @param {string} type
 * @param {unknown} value
 * @param {() => Event} makeEvent called when a listener first wants the event
 */
function notify(target, type, value, makeEvent) {
  const listeners = registryOf(target).byType.get(type) ?? new Set();
  const queue = listeners.values();
  /** @type {Event | undefined} */
  let event;
  for (let next = queue.next().value; next;) {
    const listener = next;
    next = queue.next().value;
    if (!listeners.has(listener) || (event && stateOf(event).stoppedAtOnce && !listener.isUnstoppable)) continue;
    if (listener.once) remove(target, type, listener);
    call(listener, target, listener.wantsValue ? value : (event ??= setCurrentTarget(makeEvent(), target)));
  }
  if (event) setCurrentTarget(event, null);
}

/** @type {(target: object, event: Event, isTrusted: boolean) => boolean} */
function dispatch(target, event, isTrusted) {
  const state = stateOf(setCurrentTarget(event, target));
  state.isTrusted ||= isTrusted;
  if (!state.stoppedAtOnce) notify(target, state.type, event, () => event);
  setCurrentTarget(event, null);
  return !state.cancelled;
}

class EventTarget {
  #registry = new Registry();

  static {
    isEventTarget = (value) => isObject(value) && #registry in value;
    registryOf = (target) => {
      if (isEventTarget(target)) return target.#registry;
      throw errors.wrongThis('EventTarget', target);
    };
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  addEventListener(type, callback, options = undefined) {
    const registry = registryOf(this);
    if (arguments.length < 2) throw errors.missing('addEventListener', 'type', 'listener');
    const named = typeof options === 'boolean' ? { capture: options } : (options ?? {});
    if (!isObject(named)) throw wrongType('options', 'of type object', named);
    const { signal, ...flags } = readOptions(named);
    checkSignal(signal);
    if (signal?.aborted) return;
    checkListener(callback);
    if (callback == null) {
      const message = `addEventListener called with ${callback} which has no effect.`;
      warn('AddEventListenerArgumentTypeWarning', message, { target: this, type });
      return;
    }
    type = `${type}`;
    if (signal) onAbort(signal, () => remove(this, type, registry.find(type, callback, flags.capture)));
    if (!registry.find(type, callback, flags.capture)) add(this, type, { callback, ...flags });
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const registry = registryOf(this);
    if (arguments.length < 2) throw errors.missing('removeEventListener', 'type', 'listener');
    checkListener(callback);
    remove(this, `${type}`, registry.find(`${type}`, callback, options?.capture === true));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    registryOf(this);
    if (arguments.length === 0) throw errors.missing('dispatchEvent', 'event');
    if (!isEvent(event)) throw wrongType('event', 'an instance of Event', event);
    const { path, type } = stateOf(event);
    if (path) throw coded(Error, 'ERR_EVENT_RECURSION', `The event "${type}" is already being dispatched`);
    return dispatch(this, event, false);
  }

  [Symbol.for('nodejs.util.inspect.custom')](/** @type {number} */ depth) {
    return depth < 0 ? this.constructor.name : `${this.constructor.name} {}`;
  }
}
defineInterfaces(EventTarget);

/** @param {any} options `passive` has no effect, but a feature test can see that it is read */
const readOptions = (options) => ({
  once: Boolean(options.once),
  capture: Boolean(options.capture),
  passive: options.passive,
  signal: options.signal,
  isUnstoppable: Boolean(options[UNSTOPPABLE]),
  wantsValue: Boolean(options[WANTS_VALUE]),
});

/**
 * Listens to a signal as Node itself does. Returns the function that stops that.
 * @type {(signal: any, listener: Function) => () => void}
 */
function onAbort(signal, listener) {
  signal.addEventListener('abort', listener, { once: true, [UNSTOPPABLE]: true });
  return () => signal.removeEventListener('abort', listener);
}

/** An EventTarget that also has an emitter's methods. */
class NodeEventTarget extends EventTarget {
  /** @type {(type: string, listener: Function) => this} */
  on(type, listener) { return (this.addEventListener(type, listener, { [WANTS_VALUE]: true }), this); }
  /** @type {(type: string, listener: Function) => this} */
  addListener(type, listener) { return this.on(type, listener); }
  /** @type {(type: string, listener: Function) => this} */
  once(type, listener) { return (this.addEventListener(type, listener, { once: true, [WANTS_VALUE]: true }), this); }
  /** @type {(type: string, listener: Function, options?: unknown) => this} */
  off(type, listener, options) { return (this.removeEventListener(type, listener, options), this); }
  /** @type {(type: string, listener: Function, options?: unknown) => this} */
  removeListener(type, listener, options) { return this.off(type, listener, options); }

  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const each of type === undefined ? this.eventNames() : [String(type)]) {
      for (const listener of registryOf(this).all(each)) remove(this, each, listener);
    }
    return this;
  }

  /** @type {(type: string, value?: unknown) => boolean} */
  emit(type, value) {
    checkType(type, 'string', 'type');
    const hadListeners = this.listenerCount(type) > 0;
    notify(this, type, value, () => this[MAKE_EVENT](type, value));
    return hadListeners;
  }

  /** @param {string} type */
  listenerCount(type) { return registryOf(this).count(String(type)); }
  eventNames() { return [...registryOf(this).byType.keys()]; }
  getMaxListeners() { return registryOf(this).limit; }
  /** @param {number} limit */
  setMaxListeners(limit) { registryOf(this).setLimit(checkLimit(limit, 'setMaxListeners')); }

  /** @type {(type: string, detail: unknown) => Event} */
  [MAKE_EVENT](type, detail) { return new CustomEvent(type, { detail }); }
}

/** @type {(owner: object, types: string[]) => void} An on-property keeps its first place for good. */
function defineEventHandlers(owner, types) {
  for (const type of types) {
    const handlerOf = (/** @type {object} */ target) => registryOf(target).handlers.get(type);
    Object.defineProperty(owner, `on${type}`, {
      get() { return handlerOf(this)?.callback ?? null; },
      set(value) {
        const handler = handlerOf(this);
        const callback = isObject(value) ? value : null;
        if (handler) {
          handler.callback = callback;
          announceChange(this, type);
        } else {
          add(this, type, { callback, isHandler: true });
        }
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** @type {(target: object, type: string) => Function | string} What a queue calls the event's task. */
function shownAs(target, type) {
  for (const { callback } of registryOf(target).byType.get(type) ?? []) {
    if (typeof callback === 'function') return callback;
  }
  return type;
}

module.exports = {
  Event, CustomEvent, EventTarget, NodeEventTarget, UNSTOPPABLE, LISTENERS_CHANGED, MAKE_EVENT, isEventTarget,
  registryOf, notify, onAbort, defineEventHandlers, shownAs,
  dispatchTrusted: (/** @type {object} */ target, /** @type {Event} */ event) => dispatch(target, event, true),
};
