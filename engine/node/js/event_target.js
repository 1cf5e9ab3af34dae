// Node's EventTarget. It has no phases, it warns of leaks as an emitter
// does, and what a listener throws is thrown again from a tick.
'use strict';

const { errors, isObject, defineInterfaces } = require('../../host/js/idl.js');
const { Event, CustomEvent, Phase, isEvent, stateOf } = require('../../host/js/event.js');
const { checkLimit, checkSignal, checkType, coded, inspect, wrongType, wrongValue } = require('./errors.js');
const EventEmitter = /** @type {any} */ (require('./events.js'));
const { process } = require('./process.js');
const traits = require('./version.js');

/** An option of Node's own listeners: stopImmediatePropagation does not silence them. */
const UNSTOPPABLE = Symbol('unstoppable');
/** An option of a listener that is given the bare value, not an event. */
const WANTS_VALUE = Symbol('wants the value');
/** A target's method that hears of (type, true) for a type's first listener, and (type, false) when the last has gone. */
const LISTENING_CHANGED = Symbol('listening changed');
/** A target's method that makes the event for (type, value, ports). */
const MAKE_EVENT = Symbol('make event');

/**
 * @typedef {object} Listener
 * @property {any} callback for an on-property, whatever it was set to
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} isUnstoppable
 * @property {boolean} wantsValue
 * @property {boolean} isHandler it stands for an on-property
 * @property {boolean} isRemoved
 * @property {Listener | null} next one that is removed keeps it, so a dispatch can go on from there
 */

/** @typedef {{next: Listener | null, count: number}} ListenerList `count` leaves out a cleared on-property */

class Registry {
  /** @type {Map<string, ListenerList>} */
  byType = new Map();
  /** @type {number} */
  limit = EventEmitter.defaultMaxListeners;
  hasWarned = false;

  /** @param {number} limit */
  setLimit(limit) {
    this.limit = limit;
    this.hasWarned = false;
  }

  /** @param {string} type */
  first(type) { return this.byType.get(type)?.next ?? null; }

  /** @param {string} type */
  callbacks(type) {
    const callbacks = [];
    for (let one = this.first(type); one; one = one.next) if (isObject(one.callback)) callbacks.push(one.callback);
    return callbacks;
  }

  /** @type {(type: string, callback: unknown, capture: boolean) => Listener | null} */
  find(type, callback, capture) {
    let one = this.first(type);
    while (one && (one.callback !== callback || one.capture !== capture || one.isHandler)) one = one.next;
    return one;
  }

  /** @param {string} type */
  handler(type) {
    let one = this.first(type);
    while (one && !one.isHandler) one = one.next;
    return one;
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

/** @type {(target: any, type: string, change: 1 | -1) => void} */
function changeCount(target, type, change) {
  const registry = registryOf(target);
  const list = /** @type {ListenerList} */ (registry.byType.get(type));
  const count = (list.count += change);
  if (count === (change > 0 ? 1 : 0)) target[LISTENING_CHANGED]?.(type, change > 0);
  if (change < 0 || !registry.limit || count <= registry.limit || registry.hasWarned) return;
  registry.hasWarned = true;
  const message = `Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
    `${inspect(target, { depth: -1 })}. MaxListeners is ${registry.limit}. Use events.setMaxListeners() to increase limit`;
  warn('MaxListenersExceededWarning', message, { target, type, count });
}

/** @type {(list: ListenerList, listener: Listener | null) => ListenerList | Listener | null} With null, the last link. */
function linkBefore(list, listener) {
  /** @type {ListenerList | Listener | null} */
  let link = list;
  while (link && link.next !== listener) link = link.next;
  return link;
}

/** @type {(target: object, type: string, fields: Partial<Listener>) => void} */
function add(target, type, { callback, capture = false, once = false, passive = false, isUnstoppable = false, wantsValue = false, isHandler = false }) {
  const { byType } = registryOf(target);
  const list = byType.get(type) ?? { next: null, count: 0 };
  byType.set(type, list);
  (linkBefore(list, null) ?? list).next = { callback, capture, once, passive, isUnstoppable, wantsValue, isHandler, isRemoved: false, next: null };
  changeCount(target, type, 1);
}

/** @type {(target: object, type: string, listener: Listener | null) => void} */
function remove(target, type, listener) {
  const { byType } = registryOf(target);
  const list = byType.get(type);
  const before = list && listener && linkBefore(list, listener);
  if (!before) return;
  before.next = listener.next;
  listener.isRemoved = true;
  changeCount(target, type, -1);
  if (!list.next) byType.delete(type);
}

/** @param {unknown} type */
function toType(type) {
  if (typeof type === 'symbol') throw wrongValue('value', 'is invalid', type);
  return `${type}`;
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
  if (listener.handleEvent) await Reflect.apply(listener.handleEvent, listener, [argument]);
}

/** @type {(listener: Listener, target: object, argument: unknown) => void} */
function call({ callback, isHandler }, target, argument) {
  if (isHandler && typeof callback !== 'function') return;
  try {
    const result = typeof callback === 'function' ? Reflect.apply(callback, target, [argument]) : callHandleEvent(callback, argument);
    if (typeof result?.then === 'function') result.then(undefined, rethrow);
  } catch (error) {
    rethrow(error);
  }
}

/** @type {(state: any, target: object | null) => any} With null, the event's dispatch is over. */
function setCurrentTarget(state, target) {
  state.target = target ?? state.target;
  state.currentTarget = target;
  state.inPassiveListener = false;
  state.path = target && [target];
  state.phase = target ? Phase.AT_TARGET : Phase.NONE;
  return state;
}

/**
 * The next listener is chosen before one is called, so one that is added meanwhile is called too,
 * unless the last has added it.
 * @param {any} target
 * @param {string} type
 * @param {unknown} value
 * @param {Event | null} event if there is none, the target makes it when a listener first wants it
 * @param {unknown[]} [ports] that came with a message
 */
function notify(target, type, value, event, ports) {
  let state = event && setCurrentTarget(stateOf(event), target);
  for (let next = registryOf(target).first(type); next;) {
    const listener = next;
    next = listener.next;
    if (listener.isRemoved || (state?.stoppedAtOnce && !listener.isUnstoppable)) continue;
    if (listener.once) remove(target, type, listener);
    if (!event && !listener.wantsValue) state = setCurrentTarget(stateOf((event = target[MAKE_EVENT](type, value, ports))), target);
    if (state) state.inPassiveListener = listener.passive && traits.hasPassiveListeners;
    call(listener, target, listener.wantsValue ? value : event);
  }
  if (state) setCurrentTarget(state, null);
}

/** @type {(target: object, event: Event, isTrusted: boolean) => boolean} */
function dispatch(target, event, isTrusted) {
  const state = stateOf(event);
  state.isTrusted ||= isTrusted;
  notify(target, state.type, event, event);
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
    type = toType(type);
    if (signal) onAbort(signal, () => remove(this, type, registry.find(type, callback, flags.capture)));
    if (!registry.find(type, callback, flags.capture)) add(this, type, { callback, ...flags });
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const registry = registryOf(this);
    if (arguments.length < 2) throw errors.missing('removeEventListener', 'type', 'listener');
    checkListener(callback);
    type = toType(type);
    remove(this, type, registry.find(type, callback, options?.capture === true));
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
  passive: Boolean(options.passive),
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

  /** @param {string} [type] As in Node, the target is not told, so a port goes on taking messages. */
  removeAllListeners(type) {
    const { byType } = registryOf(this);
    if (type === undefined) byType.clear();
    else byType.delete(String(type));
    return this;
  }

  /** @type {(type: string, value?: unknown) => boolean} */
  emit(type, value) {
    checkType(type, 'string', 'type');
    const hadListeners = this.listenerCount(type) > 0;
    notify(this, type, value, null);
    return hadListeners;
  }

  /** @param {string} type */
  listenerCount(type) { return registryOf(this).byType.get(String(type))?.count ?? 0; }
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
    Object.defineProperty(owner, `on${type}`, {
      get() { return registryOf(this).handler(type)?.callback ?? null; },
      set(callback) {
        const handler = registryOf(this).handler(type);
        if (!handler) {
          add(this, type, { callback, isHandler: true });
          return;
        }
        if (typeof handler.callback === 'function') changeCount(this, type, -1);
        handler.callback = callback;
        if (typeof callback === 'function') changeCount(this, type, 1);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** @type {(target: object, type: string) => Function | string} What a queue calls the event's task. */
function shownAs(target, type) {
  for (let one = registryOf(target).first(type); one; one = one.next) {
    if (typeof one.callback === 'function') return one.callback;
  }
  return type;
}

module.exports = {
  liftListenerLimit: (/** @type {object} */ target) => registryOf(target).setLimit(0),
  Event, CustomEvent, EventTarget, NodeEventTarget, UNSTOPPABLE, LISTENING_CHANGED, MAKE_EVENT, isEventTarget,
  registryOf, notify, onAbort, defineEventHandlers, shownAs,
  dispatchTrusted: (/** @type {object} */ target, /** @type {Event} */ event) => dispatch(target, event, true),
};
