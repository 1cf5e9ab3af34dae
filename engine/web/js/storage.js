// https://html.spec.whatwg.org/multipage/webstorage.html, in memory. It outlasts a reload, and not the run.
'use strict';

const { errors, defineInterfaces, BY_HOST, requireHost, domError } = require('../../host/js/idl.js');

/** Chromium's, in characters of keys and values. */
const QUOTA = 5 * 1024 * 1024;

class Area {
  /** @type {Map<string, string>} */
  items = new Map();
  size = 0;

  /** @type {(key: string, value: string) => void} */
  set(key, value) {
    const size = this.size - this.sizeOf(key) + key.length + value.length;
    if (size > QUOTA) throw domError(`Setting the value of '${key}' exceeded the quota.`, 'QuotaExceededError');
    this.items.set(key, value);
    this.size = size;
  }

  /** @param {string} key */
  remove(key) {
    this.size -= this.sizeOf(key);
    this.items.delete(key);
  }

  /** @param {string} key */
  sizeOf(key) {
    const value = this.items.get(key);
    return value === undefined ? 0 : key.length + value.length;
  }
}

/** @type {Map<unknown, Area>} */
const areas = new Map();

/** @param {unknown} storage */
function areaOf(storage) {
  const area = areas.get(storage);
  if (area) return area;
  throw errors.wrongThis('Storage', storage);
}

class Storage {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }

  get length() { return areaOf(this).items.size; }

  /** @param {number} index */
  key(index) { return [...areaOf(this).items.keys()][index >>> 0] ?? null; }

  /** @param {string} key */
  getItem(key) {
    if (arguments.length === 0) throw errors.missing('getItem', 'key');
    return areaOf(this).items.get(`${key}`) ?? null;
  }

  /** @type {(key: string, value: string) => void} */
  setItem(key, value) {
    if (arguments.length < 2) throw errors.missing('setItem', 'key', 'value');
    areaOf(this).set(`${key}`, `${value}`);
  }

  /** @param {string} key */
  removeItem(key) { areaOf(this).remove(`${key}`); }

  clear() { Object.assign(areaOf(this), new Area()); }
}
defineInterfaces(Storage);

/**
 * Its items are properties too, unless a member has that name.
 * @param {[string, string][]} items
 */
function newStorage(items = []) {
  const area = new Area();
  for (const [key, value] of items) area.set(key, value);
  const target = new Storage(BY_HOST);
  /** @type {(key: any) => boolean} */
  const isItem = (key) => area.items.has(key) && !(key in target);
  /** @type {(key: string, value: unknown) => true} */
  const set = (key, value) => (area.set(key, `${value}`), true);
  /** @type {object} */
  const storage = new Proxy(target, {
    get: (_, key, self) => (isItem(key) ? area.items.get(/** @type {string} */ (key)) : Reflect.get(target, key, self)),
    set: (_, key, value) => (typeof key === 'string' ? set(key, value) : Reflect.set(target, key, value)),
    defineProperty: (_, key, how) => (typeof key === 'string' ? set(key, how.value) : Reflect.defineProperty(target, key, how)),
    deleteProperty: (_, key) => (isItem(key) ? (area.remove(/** @type {string} */ (key)), true) : Reflect.deleteProperty(target, key)),
    has: (_, key) => isItem(key) || key in target,
    ownKeys: () => [...[...area.items.keys()].filter(isItem), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor: (_, key) => (isItem(key)
      ? { value: area.items.get(/** @type {string} */ (key)), writable: true, enumerable: true, configurable: true }
      : Reflect.getOwnPropertyDescriptor(target, key)),
    preventExtensions: () => false,
  });
  // The console looks behind a proxy.
  areas.set(storage, area).set(target, area);
  return storage;
}

Object.defineProperty(Storage.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  /** @type {(this: object, depth: number, options: object, inspect: Function) => string} */
  value(depth, options, inspect) { return `Storage ${inspect(Object.fromEntries(areaOf(this).items), { ...options, depth })}`; },
});

const kept = require('./scope.js').scope.kept.storage ?? [];
const [localStorage, sessionStorage] = [newStorage(kept[0]), newStorage(kept[1])];

/** For the page after a reload. */
const save = () => [localStorage, sessionStorage].map((storage) => [...areaOf(storage).items]);

module.exports = { Storage, localStorage, sessionStorage, save };
