// https://dom.spec.whatwg.org/#interface-eventtarget, and HTML's event handlers.
'use strict';

const { errors, isObject, defineInterfaces, domError } = require('../../host/js/idl.js');
const { Event, Phase, isEvent, stateOf } = require('../../host/js/event.js');
const { Listeners } = require('./listeners.js');

// A target may have these methods.
/** Returns the next target on an event's path, or null. */
const PARENT = Symbol('parent');
/** Hears of the type of a listener that was added. */
const LISTENER_ADDED = Symbol('listener added');
/** Whether a listener on it could hold up the scrolling of the whole page. */
const IS_PAGE_WIDE = Symbol('is page wide');
/** Is given a click and a function that dispatches it, and adds the click's default action. */
const ACTIVATE = Symbol('activate');
/** Whether an event of this type that bubbles up to it ends there, unheard. */
const SWALLOWS = Symbol('swallows');

const SCROLL_EVENTS = ['touchstart', 'touchmove', 'wheel', 'mousewheel'];

/** @typedef {import('./listeners.js').Listener} Listener */
/** @typedef {Map<string, Listeners>} Table */

/** @type {Table} No constructor has made the global object, so it has no private field. */
const globalTable = new Map();
/** @type {(value: unknown) => boolean} */
let isEventTarget;
/** @type {(target: any, type: string) => Listeners | undefined} */
let listenersOf;
/** @type {(target: any) => Table} */
let tableOf;

/** @param {any} self a method's `this` */
function toTarget(self) {
  if (isEventTarget(self ??= globalThis)) return self;
  throw errors.wrongThis('EventTarget', self);
}

/** @type {(target: any, type: string, changed: Listener) => void} */
function tellCompositor(target, type, changed) {
  if (type !== 'wheel' || changed.passive || !core.domSetBlocksWheel) return;
  require('./dom/wheel.js').setBlocksWheel(target, Boolean(listenersOf(target, type)?.blocking));
}

/** @type {(target: any, type: string, callback: unknown, flags: Partial<Listener>) => Listener} */
function add(target, type, callback, { capture = false, once = false, passive, isHandler = false }) {
  passive ??= SCROLL_EVENTS.includes(type) && (target === globalThis || Boolean(target[IS_PAGE_WIDE]?.()));
  const listener = { callback, capture, once, passive, isHandler, compile: null, leaveSignal: null, isRemoved: false };
  let list = listenersOf(target, type);
  if (!list) tableOf(target).set(type, (list = new Listeners()));
  list.add(listener);
  target[LISTENER_ADDED]?.(type);
  if (type.startsWith('animation') || type.startsWith('transition')) core.animationsListen?.(type);
  tellCompositor(target, type, listener);
  return listener;
}

/** @type {(target: object, type: string, listener: Listener | undefined) => void} */
function remove(target, type, listener) {
  if (!listener || listener.isRemoved) return;
  listener.leaveSignal?.();
  listenersOf(target, type)?.remove(listener);
  tellCompositor(target, type, listener);
}

/** @type {(target: object, type: string, callback: unknown, capture: boolean) => Listener | undefined} */
const find = (target, type, callback, capture) => listenersOf(target, type)?.find(callback, capture);

/** @type {(callback: unknown, method: string) => void} */
function checkListener(callback, method) {
  if (callback == null || isObject(callback)) return;
  throw new TypeError(`Failed to execute '${method}' on 'EventTarget': parameter 2 is not of type 'Object'.`);
}

/** @param {any} options */
const wantsCapture = (options) => Boolean(isObject(options) ? /** @type {any} */ (options).capture : options);

class EventTarget {
  /** @type {Table | null} */
  #table = null;

  static {
    isEventTarget = (value) => value === globalThis || (isObject(value) && #table in value);
    listenersOf = (target, type) => (target === globalThis ? globalTable : target.#table)?.get(type);
    tableOf = (target) => (target === globalThis ? globalTable : (target.#table ??= new Map()));
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  addEventListener(type, callback, options = undefined) {
    const target = toTarget(this);
    if (arguments.length < 2) throw errors.missing('addEventListener', 'type', 'listener');
    type = `${type}`;
    checkListener(callback, 'addEventListener');
    const capture = wantsCapture(options);
    const { once, passive, signal } = isObject(options) ? /** @type {any} */ (options) : /** @type {any} */ ({});
    const abort = signal === undefined ? null : require('../../host/js/abort.js');
    if (abort?.isAborted(abort.toSignal(signal, 'signal'))) return;
    if (callback == null || find(target, type, callback, capture)) return;
    const listener = add(target, type, callback, {
      capture, once: Boolean(once), passive: passive === undefined ? undefined : Boolean(passive),
    });
    if (abort) listener.leaveSignal = abort.onAbort(signal, () => remove(target, type, listener));
  }

  /** @type {(type: string, callback: any, options?: any) => void} */
  removeEventListener(type, callback, options = undefined) {
    const target = toTarget(this);
    if (arguments.length < 2) throw errors.missing('removeEventListener', 'type', 'listener');
    type = `${type}`;
    checkListener(callback, 'removeEventListener');
    remove(target, type, find(target, type, callback, wantsCapture(options)));
  }

  /** @param {Event} event */
  dispatchEvent(event) {
    const target = toTarget(this);
    if (!isEvent(event)) {
      throw new TypeError("Failed to execute 'dispatchEvent' on 'EventTarget': parameter 1 is not of type 'Event'.");
    }
    const state = stateOf(event);
    if (state.path) throw domError('The event is already being dispatched.', 'InvalidStateError');
    if (!state.isInitialized) throw domError('The event provided is uninitialized.', 'InvalidStateError');
    return dispatch(target, event, false);
  }
}
defineInterfaces(EventTarget);

/** @type {Event | undefined} For window.event. */
let current;

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
 * @param {Listener} handler
 */
function valueOfHandler(handler) {
  const { compile } = handler;
  handler.compile = null;
  if (compile) handler.callback = compile();
  return handler.callback;
}

/**
 * https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
 * @type {(handler: unknown, target: object, event: any) => void}
 */
function callHandler(handler, target, event) {
  if (typeof handler !== 'function') return;
  const state = stateOf(event);
  if (target === globalThis && state.type === 'error' && event instanceof require('./error_events.js').ErrorEvent) {
    const { message, filename, lineno, colno, error } = /** @type {any} */ (state.members);
    if (core.invoke(handler, target, message, filename, lineno, colno, error) === true) state.cancel();
  } else if (core.invoke(handler, target, event) === false) {
    state.cancel();
  }
}

/** @type {(listener: any, event: Event) => void} */
function callHandleEvent(listener, event) {
  let method;
  try {
    method = listener.handleEvent;
  } catch (error) {
    core.reportError(error);
  }
  // DEVIATION: the standard reports a TypeError if there is no such method. Chromium does nothing.
  if (typeof method === 'function') core.invoke(method, listener, event);
}

/** @type {(target: object, event: Event, state: any, capture: boolean) => void} */
function visit(target, event, state, capture) {
  const list = listenersOf(target, state.type)?.all;
  if (!list || state.stopped) return;
  state.currentTarget = target;
  state.phase = target === state.path[0] ? Phase.AT_TARGET : capture ? Phase.CAPTURING_PHASE : Phase.BUBBLING_PHASE;
  for (let i = 0, count = list.length; i < count && !state.stoppedAtOnce; i++) {
    const listener = list[i];
    if (listener.isRemoved || listener.capture !== capture) continue;
    const { callback } = listener;
    if (listener.once) remove(target, state.type, listener);
    state.inPassiveListener = listener.passive;
    if (listener.isHandler) callHandler(valueOfHandler(listener), target, event);
    else if (typeof callback === 'function') core.invoke(callback, target, event);
    else callHandleEvent(callback, event);
    if (state.isTrusted && core.endListener?.()) core.nameListener(require('./frame_timing.js').listenerName(target, state.type));
  }
  state.inPassiveListener = false;
}

/** @type {(target: any, event: Event, shownTarget?: object) => boolean} */
function propagate(target, event, shownTarget = target) {
  const state = stateOf(event);
  const path = [target];
  for (let next = target; (next = next !== globalThis && next[PARENT]?.(state.type));) path.push(next);
  state.path = path;
  state.target = shownTarget;
  const outer = current;
  current = event;
  try {
    for (let i = path.length - 1; i >= 0; i--) visit(path[i], event, state, true);
    visit(target, event, state, false);
    for (let i = 1; state.bubbles && i < path.length; i++) {
      if (path[i] !== globalThis && path[i][SWALLOWS]?.(state.type)) break;
      visit(path[i], event, state, false);
    }
  } finally {
    current = outer;
    state.phase = Phase.NONE;
    state.path = state.currentTarget = null;
    state.stopped = state.stoppedAtOnce = false;
  }
  return !state.cancelled;
}

/**
 * https://dom.spec.whatwg.org/#concept-event-dispatch
 * @type {(target: any, event: Event, isTrusted: boolean) => boolean} False if a listener cancelled it.
 */
function dispatch(target, event, isTrusted) {
  const state = stateOf(event);
  state.isTrusted = isTrusted;
  if (state.type !== 'click' || !target[ACTIVATE]) return propagate(target, event);
  return target[ACTIVATE](event, () => propagate(target, event));
}

/** @type {(target: object, event: Event) => boolean} */
function dispatchTrusted(target, event) {
  const sentAt = core.inputTime?.() ?? null;
  if (sentAt === null) return dispatch(target, event, true);
  return require('./event_timing.js').timeDispatch(target, event, sentAt, () => dispatch(target, event, true));
}

/** @type {(event: Event, document: object) => void} The window hears of it, but its target is the document. */
function dispatchForDocument(event, document) {
  stateOf(event).isTrusted = true;
  propagate(globalThis, event, document);
}

/** @type {(target: object, type: string) => Listener | undefined} */
const handlerOf = (target, type) => listenersOf(target, type)?.handler;

/** @type {(target: object, type: string) => unknown} */
function getEventHandler(target, type) {
  const handler = handlerOf(target, type);
  return handler ? valueOfHandler(handler) : null;
}

/**
 * An on-property keeps the place among the listeners that it took when it was first set.
 * @type {(target: object, type: string, value: unknown, compile?: Listener['compile']) => void}
 */
function setEventHandler(target, type, value, compile = null) {
  const handler = handlerOf(target, type);
  if (!isObject(value) && !compile) remove(target, type, handler);
  else Object.assign(handler ?? add(target, type, value, { isHandler: true }), { callback: value, compile });
}

/** @type {(owner: object, types: string[], wasSet?: (target: any) => void) => void} */
function defineEventHandlers(owner, types, wasSet) {
  for (const type of types) {
    Object.defineProperty(owner, `on${type}`, {
      get() { return getEventHandler(toTarget(this), type); },
      set(value) {
        setEventHandler(toTarget(this), type, value);
        wasSet?.(this);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

/** @type {(target: object, type: string) => Function | string} What a queue calls the event's task. */
function shownAs(target, type) {
  const callback = listenersOf(target, type)?.all.find((each) => !each.isRemoved)?.callback;
  return typeof callback === 'function' ? callback : type;
}

module.exports = {
  Event, EventTarget, PARENT, LISTENER_ADDED, IS_PAGE_WIDE, ACTIVATE, SWALLOWS, isEventTarget, dispatch,
  dispatchTrusted, dispatchForDocument, getEventHandler, setEventHandler, defineEventHandlers, shownAs,
  listenersOf, currentEvent: () => current,
};
