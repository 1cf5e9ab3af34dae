// node:async_hooks: AsyncLocalStorage and AsyncResource.
'use strict';

const { callInContext } = require('./async_context.js');
const { checkObject, checkType, coded } = require('./errors.js');

core.carryState();
core.asyncContext = core.getState;

/** @type {() => Map<AsyncLocalStorage, unknown> | undefined} Callbacks share one, so entering makes a copy. */
const stores = () => /** @type {any} */ (core.getState());

/** Only resources that the script makes are numbered. The main script is 1. */
let lastId = 1;
let runningId = 1;

class AsyncResource {
  #context = core.getState();
  #id = ++lastId;
  #triggerId;

  /**
   * @param {string} type
   * @param {any} [options] or the id of what caused it
   */
  constructor(type, options = {}) {
    checkType(type, 'string', 'type');
    const { triggerAsyncId = runningId } = typeof options === 'number' ? { triggerAsyncId: options } : options;
    if (!Number.isSafeInteger(triggerAsyncId) || triggerAsyncId < -1) {
      throw coded(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${triggerAsyncId}`);
    }
    this.#triggerId = triggerAsyncId;
  }

  /** @type {(callback: Function, self?: unknown, ...args: unknown[]) => unknown} */
  runInAsyncScope(callback, self, ...args) {
    const outerId = runningId;
    runningId = this.#id;
    try {
      return callInContext(this.#context, callback, self, args);
    } finally {
      runningId = outerId;
    }
  }

  /** There is no createHook, so nothing could hear of it. */
  emitDestroy() { return this; }
  asyncId() { return this.#id; }
  triggerAsyncId() { return this.#triggerId; }

  /** @type {(callback: Function, self?: unknown) => Function} */
  bind(callback, self) {
    checkType(callback, 'function', 'fn');
    const run = (/** @type {unknown} */ receiver, /** @type {unknown[]} */ args) => this.runInAsyncScope(callback, receiver, ...args);
    /** @this {unknown} */
    function bound(/** @type {unknown[]} */ ...args) {
      return run(self === undefined ? this : self, args);
    }
    return Object.assign(Object.defineProperty(bound, 'length', { value: callback.length }), { asyncResource: this });
  }

  /** @type {(callback: Function, type?: string, self?: unknown) => Function} */
  static bind(callback, type, self) {
    return new AsyncResource(type || callback.name || 'bound-anonymous-fn').bind(callback, self);
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {any} [options] */
  constructor(options = {}) {
    checkObject(options, 'options');
    const { defaultValue, name = '' } = options;
    this.#defaultValue = defaultValue;
    this.#name = `${name}`;
  }

  get name() { return this.#name; }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) => callback(...args));
  }

  disable() {
    stores()?.delete(this);
  }

  /** @param {unknown} store */
  enterWith(store) {
    core.setState(new Map(stores()).set(this, store));
  }

  /** @type {(store: unknown, callback: Function, ...args: unknown[]) => unknown} */
  run(store, callback, ...args) {
    const outer = this.getStore();
    const changes = !Object.is(store, outer);
    if (changes) this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      // Only this store goes back: what the callback entered in another one stays.
      if (changes) this.enterWith(outer);
    }
  }

  /** @type {(callback: Function, ...args: unknown[]) => unknown} */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  getStore() {
    const all = stores();
    return all?.has(this) ? all.get(this) : this.#defaultValue;
  }
}

module.exports = { AsyncLocalStorage, AsyncResource };
