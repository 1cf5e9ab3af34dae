'use strict';
// NodeList and HTMLCollection, and the indexing that other lists share.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { innerOf, isNode, page } = require('./wrapper.js');

/**
 * It has `item`, for an index below its length, or else `at`, which gives undefined for any other.
 * @typedef {{ length(): number, item?(index: number): any, at?(index: number): any, setItem?(index: number, item: any): void }} ItemSource
 */

/** The key of a live list's source. A WeakMap would make lists slow to make, and to collect. */
const SOURCE = Symbol('source');
const sourceOf = (list) => list[SOURCE];

function toIndex(key) {
  if (typeof key !== 'string') return -1;
  const first = key.charCodeAt(0);
  return first >= 48 && first <= 57 && String(Number(key) >>> 0) === key ? Number(key) : -1;
}

/** @type {(source: any, index: number) => any} */
function itemAt(source, index) {
  if (source.at) return source.at(index);
  return index < source.length() ? source.item(index) : undefined;
}

const arrayValues = Array.prototype.values;

class LiveIterator {
  #source;
  #index = 0;

  /** @param {ItemSource | null} source */
  constructor(source) {
    this.#source = source;
  }

  next() {
    const value = this.#source ? itemAt(this.#source, this.#index++) : undefined;
    if (value === undefined) this.#source = null;
    return { value, done: value === undefined };
  }
}
Object.setPrototypeOf(LiveIterator.prototype, Object.getPrototypeOf([].values()));

/**
 * DEVIATION: a live list gives this in place of an array's, which takes two traps for each item.
 * @this {any}
 */
function values() {
  const source = sourceOf(this);
  return source ? new LiveIterator(source) : arrayValues.call(this);
}

/** The traps of a list whose indexes are read from an ItemSource each time. */
class LiveHandler {
  /** @param {ItemSource} source */
  constructor(source) {
    this.source = source;
  }

  itemFor(key) {
    const index = toIndex(key);
    return index < 0 ? undefined : itemAt(this.source, index);
  }

  get(target, key, receiver) {
    if (key === SOURCE) return this.source;
    if (key === 'length') return this.source.length();
    const value = this.itemFor(key) ?? Reflect.get(target, key, receiver);
    return value === arrayValues && key === Symbol.iterator ? values : value;
  }

  set(target, key, value, receiver) {
    if (!this.source.setItem || toIndex(key) < 0) return Reflect.set(target, key, value, receiver);
    this.source.setItem(Number(key), value);
    return true;
  }

  has(target, key) {
    return this.itemFor(key) !== undefined || key in target;
  }

  ownKeys(target) {
    return [...Array.from({ length: this.source.length() }, (_, i) => `${i}`), ...Reflect.ownKeys(target).filter((key) => key !== SOURCE)];
  }

  getOwnPropertyDescriptor(target, key) {
    const value = this.itemFor(key);
    if (value === undefined) return Reflect.getOwnPropertyDescriptor(target, key);
    return { value, enumerable: true, configurable: true };
  }
}

/** @param {Function} Class @param {ItemSource} source */
const liveList = (Class, source) => new Proxy(Object.create(Class.prototype), new LiveHandler(source));

/**
 * Gives the maker of a class's live lists, if scripts use their methods far more than their indexes. Without a `get`
 * trap a method is found three times as fast, and an index is looked up above the prototype.
 * @type {(Class: Function) => (source: ItemSource) => any}
 */
function listsOfMethods(Class) {
  Object.setPrototypeOf(Class.prototype, new Proxy({}, {
    get: (target, key, list) => (toIndex(key) >= 0 && sourceOf(list) ? itemAt(sourceOf(list), Number(key)) : Reflect.get(target, key, list)),
  }));
  const Handler = class extends LiveHandler {};
  Object.defineProperty(Handler.prototype, 'get', { value: undefined });
  return (source) => new Proxy(Object.defineProperty(Object.create(Class.prototype), SOURCE, { value: source, configurable: true }), new Handler(source));
}

/**
 * The console looks behind a proxy, where it would find nothing.
 * @type {(Class: Function, contentsOf: (instance: any) => object) => void}
 */
function showContents(Class, contentsOf) {
  /** @type {(this: any, depth: number, options: object, inspect: Function) => string} */
  function show(depth, options, inspect) {
    const name = this[Symbol.toStringTag];
    return depth < 0 ? `[${name}]` : `${name} ${inspect(contentsOf(this), { ...options, depth })}`;
  }
  Object.defineProperty(Class.prototype, Symbol.for('nodejs.util.inspect.custom'), { value: show, writable: true });
}

/** Gives a class of lists its `length`, `item` and iteration. */
function defineListMembers(Class, arrayMethods = ['forEach', 'keys', 'values', 'entries']) {
  const method = (value) => ({ value, writable: true, configurable: true });
  Object.defineProperties(Class.prototype, {
    length: { get() { return sourceOf(this).length(); }, configurable: true },
    item: method(/** @this {any} */ function item(index) { return this[index >>> 0] ?? null; }),
    [Symbol.iterator]: method(arrayValues),
    ...Object.fromEntries(arrayMethods.map((name) => [name, method(Array.prototype[name])])),
  });
  defineInterfaces(Class);
  showContents(Class, (list) => [...list]);
}

/**
 * A name or an index that is no member of `Class` is looked up with `find(instance, key)`.
 * @param {Function} Class
 * @param {(instance: any, key: string) => any} find
 */
function defineNamedMembers(Class, find) {
  const inherited = Object.create(Object.getPrototypeOf(Class.prototype));
  Object.setPrototypeOf(Class.prototype, new Proxy(inherited, {
    get(target, key, receiver) {
      const isOurs = typeof key === 'string' && !(key in target) &&
        (isNode(receiver) || (sourceOf(receiver) && toIndex(key) < 0));
      return (isOurs ? find(receiver, key) : null) ?? Reflect.get(target, key, receiver);
    },
  }));
}

/** The base of classes that scripts cannot construct. */
class Unconstructible {
  constructor() {
    throw new TypeError('Illegal constructor');
  }
}

class NodeList extends Unconstructible {}
defineListMembers(NodeList);

const namedIn = (list, name) =>
  [...list].filter((node) => name !== '' && (node.id === name || node.getAttribute('name') === name));

class HTMLCollection extends Unconstructible {
  namedItem(name) { return namedIn(this, `${name}`)[0] ?? null; }
}
defineListMembers(HTMLCollection, []);
defineNamedMembers(HTMLCollection, (list, name) => list.namedItem(name));

function staticNodeList(nodes) {
  const list = Object.create(NodeList.prototype, { length: { value: nodes.length } });
  for (let i = 0; i < nodes.length; i++) list[i] = nodes[i];
  return list;
}

/** Remembers its place, so that a loop over the children costs one step for each. */
class ChildSource {
  constructor(parent, elementsOnly) {
    this.parent = parent;
    this.elementsOnly = elementsOnly;
    this.version = -1;
    this.count = 0;
    this.index = 0;
    this.node = null;
  }

  length() {
    if (this.version !== this.parent.version) {
      this.version = this.parent.version;
      this.count = core.domChildCount(this.parent.handle, this.elementsOnly);
      this.node = null;
    }
    return this.count;
  }

  at(index) {
    const fromEnd = this.length() - 1 - index;
    if (fromEnd < 0) return undefined;
    const steps = index - this.index;
    this.node = this.node && Math.abs(steps) < Math.min(index, fromEnd)
      ? core.domSibling(innerOf(this.node).handle, steps, this.elementsOnly)
      : core.domChild(this.parent.handle, index <= fromEnd ? index : -1 - fromEnd, this.elementsOnly);
    this.index = index;
    return this.node;
  }
}

const childNodesOf = (parent) => liveList(NodeList, new ChildSource(parent, false));
const childElementsOf = (parent) => liveList(HTMLCollection, new ChildSource(parent, true));

/** A function that remembers what `find` returns, and asks it again after any change. */
function untilChanged(find) {
  let version = -1;
  let found;
  return () => {
    if (version !== page.version) found = find();
    version = page.version;
    return found;
  };
}

function liveQuery(Class, find) {
  const current = untilChanged(find);
  return liveList(Class, { length: () => current().length, item: (index) => current()[index] });
}

module.exports = {
  NodeList, HTMLCollection, ChildSource, staticNodeList, childNodesOf, childElementsOf, liveQuery, liveList,
  listsOfMethods, defineListMembers, defineNamedMembers, namedIn, showContents, sourceOf, Unconstructible, untilChanged,
};
