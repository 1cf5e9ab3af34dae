// https://dom.spec.whatwg.org/#events
'use strict';

const { tagClasses, showFields, misuse } = require('./globals.js');

/** A target's method that returns the next target on an event's path, or null. */
const PARENT = Symbol('parent');
/** A target's method that hears of (type, count) when its listeners change. */
const LISTENERS_CHANGED = Symbol('listeners changed');

const NONE = 0;
const CAPTURING = 1;
const AT_TARGET = 2;
const BUBBLING = 3;

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} isHandler it stands for an on-property
 * @property {boolean} removed
 */

class EventState {
  /** @param {string} type */
  constructor(type) {
    this.type = type;
    this.time = core.now();
    this.phase = NONE;
    /** @type {any} */
    this.target = null;
    /** @type {any} */
    this.currentTarget = null;
    /** @type {object[] | null} while it is being dispatched */
    this.path = null;
    this.bubbles = this.cancelable = this.composed = this.isTrusted = false;
    this.cancelled = this.stopped = this.stoppedAtOnce = this.inPassiveListener = false;
  }
}

/** @type {(event: any) => EventState} */
let stateOf;

class Event {
  #state;

  static {
    stateOf = (event) => {
      if (Object(event) === event && #state in event) return event.#state;
      throw misuse("Failed to execute 'dispatchEvent': parameter 1 is not of type 'Event'.");
    };
  }

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    if (arguments.length === 0) throw misuse('An Event needs a type.', 'ERR_MISSING_ARGS');
    const state = (this.#state = new EventState(`${type}`));
    if (init == null) return;
    state.bubbles = Boolean(init.bubbles);
    state.cancelable = Boolean(init.cancelable);
    state.composed = Boolean(init.composed);
  }

  get type() { return this.#state.type; }
  get target() { return this.#state.target; }
  get srcElement() { return this.#state.target; }
  get currentTarget() { return this.#state.currentTarget; }
  get eventPhase() { return this.#state.phase; }
  get bubbles() { return this.#state.bubbles; }
  get cancelable() { return this.#state.cancelable; }
  get composed() { return this.#state.composed; }
  get isTrusted() { return this.#state.isTrusted; }
  get timeStamp() { return this.#state.time; }
  get defaultPrevented() { return this.#state.cancelled; }
  get returnValue() { return !this.#state.cancelled; }
  set returnValue(value) { if (!value) cancel(this.#state); }
  get cancelBubble() { return this.#state.stopped; }
  set cancelBubble(value) { this.#state.stopped ||= Boolean(value); }

  composedPath() { return [...(this.#state.path ?? [])]; }
  preventDefault() { cancel(this.#state); }
  stopPropagation() { this.#state.stopped = true; }
  stopImmediatePropagation() { this.#state.stopped = this.#state.stoppedAtOnce = true; }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    if (this.#state.path) return;
    Object.assign(this.#state, new EventState(`${type}`), { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
  }
}

for (const [value, name] of ['NONE', 'CAPTURING_PHASE', 'AT_TARGET', 'BUBBLING_PHASE'].entries()) {
  for (const owner of [Event, Event.prototype]) Object.defineProperty(owner, name, { value });
}

/** @param {EventState} state */
function cancel(state) {
  state.cancelled ||= state.cancelable && !state.inPassiveListener;
}

class CustomEvent extends Event {
  #detail;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    this.#detail = init?.detail ?? null;
  }

  get detail() { return this.#detail; }

  /** @param {string} type */
  initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
    this.initEvent(type, bubbles, cancelable);
    this.#detail = detail;
  }
}

/**
 * A dispatch goes through as many listeners as there were at its start, so a list may grow in
 * place, and is replaced when one leaves.
 * @type {WeakMap<object, Map<string, Listener[]>>}
 */
const listeners = new WeakMap();

/** @type {(target: object, type: string) => Listener[]} */
const listenersOf = (target, type) => listeners.get(target)?.get(type) ?? [];

/** @type {(target: any, type: string, list: Listener[]) => void} */
function setListeners(target, type, list) {
  let byType = listeners.get(target);
  if (!byType) listeners.set(target, (byType = new Map()));
  byType.set(type, list);
  target[LISTENERS_CHANGED]?.(type, list.length);
}

/** @type {(target: object, type: string, listener: Listener) => void} */
function add(target, type, listener) {
  const list = listenersOf(target, type);
  list.push(listener);
  setListeners(target, type, list);
}

/** @type {(target: object, type: string, listener: Listener | undefined) => void} */
function remove(target, type, listener) {
  if (!listener || listener.removed) return;
  listener.removed = true;
  setListeners(target, type, listenersOf(target, type).filter((other) => other !== listener));
}

/** @type {(target: object, type: string, callback: unknown, capture: boolean) => Listener | undefined} */
const find = (target, type, callback, capture) => listenersOf(target, type).find(
  (listener) => listener.callback === callback && listener.capture === capture && !listener.isHandler);

/** @param {any} options */
const wantsCapture = (options) => Boolean(Object(options) === options ? options.capture : options);

class EventTarget {
  /** @type {(type: string, callback: any, options?: any) => void} */
  addEventListener(type, callback, options = undefined) {
    if (arguments.length < 2) throw misuse('addEventListener needs a type and a listener.', 'ERR_MISSING_ARGS');
    if (callback == null) return;
    if (Object(callback) !== callback) {
      throw misuse("Failed to execute 'addEventListener': parameter 2 is not of type 'Object'.");
    }
    const target = this ?? globalThis;
    const capture = wantsCapture(options);
    const { once, passive, signal } = Object(options);
    type = `${type}`;
    if (signal?.aborted || find(target, type, callback, capture)) return;
    const listener = {
      callback, capture, once: Boolean(once), passive: Boolean(passive), isHandler: false, removed: false,
    };
    if (signal) require('./abort.js').onAbort(signal, () => remove(target, type, listener));
    add(target, type, listener);
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const target = this ?? globalThis;
    remove(target, `${type}`, find(target, `${type}`, callback, wantsCapture(options)));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    return dispatch(this ?? globalThis, event, false);
  }
}

/** @type {Event | undefined} For window.event. */
let current;

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @type {(handler: Function, target: object, event: any, state: EventState) => void}
 */
function callHandler(handler, target, event, state) {
  if (target === globalThis && state.type === 'error' && 'lineno' in event) {
    const { message, filename, lineno, colno, error } = event;
    if (core.invoke(handler, target, message, filename, lineno, colno, error) === true) cancel(state);
  } else if (core.invoke(handler, target, event) === false) {
    cancel(state);
  }
}

/** @type {(target: object, event: Event, state: EventState, capture: boolean) => void} */
function visit(target, event, state, capture) {
  const list = listeners.get(target)?.get(state.type);
  if (!list || state.stopped) return;
  state.currentTarget = target;
  state.phase = target === state.target ? AT_TARGET : capture ? CAPTURING : BUBBLING;
  for (let i = 0, count = list.length; i < count && !state.stoppedAtOnce; i++) {
    const listener = list[i];
    // Node has no capturing phase.
    if (listener.removed || (listener.capture && !core.isNode) !== capture) continue;
    if (listener.once) remove(target, state.type, listener);
    const { callback } = listener;
    state.inPassiveListener = listener.passive;
    if (listener.isHandler) callHandler(callback, target, event, state);
    else if (typeof callback === 'function') core.invoke(callback, target, event);
    else core.invoke(callback.handleEvent ?? (() => {}), callback, event);
  }
  state.inPassiveListener = false;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @type {(target: any, event: Event, isTrusted: boolean) => boolean}
 */
function dispatch(target, event, isTrusted) {
  const state = stateOf(event);
  if (state.path) {
    const { DOMException } = require('./errors.js');
    throw new DOMException('The event is already being dispatched.', 'InvalidStateError');
  }
  const path = [target];
  for (let next = target; (next = next !== globalThis && next[PARENT]?.(event));) path.push(next);
  state.path = path;
  state.target = target;
  state.isTrusted = isTrusted;
  const outer = current;
  current = event;
  try {
    for (let i = path.length - 1; i >= 0; i--) visit(path[i], event, state, true);
    for (let i = 0; i < (state.bubbles ? path.length : 1); i++) visit(path[i], event, state, false);
  } finally {
    current = outer;
    state.phase = NONE;
    state.path = state.currentTarget = null;
    state.stopped = state.stoppedAtOnce = false;
  }
  return !state.cancelled;
}

/** @type {(target: object, event: Event) => boolean} False if a listener cancelled it. */
const dispatchTrusted = (target, event) => dispatch(target, event, true);

/** @type {(target: object, type: string) => Listener | undefined} */
const handlerOf = (target, type) => listenersOf(target, type).find((listener) => listener.isHandler);

/**
 * An on-property keeps the place among the listeners that it took when it was first set.
 * @type {(target: object, type: string, callback: unknown) => void}
 */
function setEventHandler(target, type, callback) {
  const handler = handlerOf(target, type);
  if (typeof callback !== 'function') remove(target, type, handler);
  else if (handler) handler.callback = callback;
  else add(target, type, { callback, capture: false, once: false, passive: false, isHandler: true, removed: false });
}

/** @type {(owner: object, types: string[], wasSet?: (target: any, type: string) => void) => void} */
function defineEventHandlers(owner, types, wasSet) {
  for (const type of types) {
    Object.defineProperty(owner, `on${type}`, {
      get() { return handlerOf(this ?? globalThis, type)?.callback ?? null; },
      set(callback) {
        setEventHandler(this ?? globalThis, type, callback);
        wasSet?.(this, type);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** @type {(target: object, type: string) => Function | string} What a queue calls the event's task. */
function shownAs(target, type) {
  const callback = listeners.get(target)?.get(type)?.[0]?.callback;
  return typeof callback === 'function' ? callback : type;
}

tagClasses(Event, CustomEvent, EventTarget);
showFields(Event, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);

module.exports = {
  Event, CustomEvent, EventTarget, PARENT, LISTENERS_CHANGED, dispatchTrusted, setEventHandler,
  defineEventHandlers, listenersOf, shownAs, currentEvent: () => current,
};
