'use strict';
// NodeList and HTMLCollection, and the indexing that other lists share.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { innerOf, isNode, page } = require('./wrapper.js');

/** @typedef {{ length(): number, item(index: number): any }} ItemSource */

/** @type {WeakMap<object, any>} */
const sources = new WeakMap();
const sourceOf = (list) => sources.get(list);

function toIndex(key) {
  if (typeof key !== 'string') return -1;
  const first = key.charCodeAt(0);
  return first >= 48 && first <= 57 && String(Number(key) >>> 0) === key ? Number(key) : -1;
}

/** The traps of a list whose indexes are read from a ItemSource each time. */
class LiveHandler {
  /** @param {ItemSource} source */
  constructor(source) {
    this.source = source;
  }

  holds(key) {
    const index = toIndex(key);
    return index >= 0 && index < this.source.length();
  }

  get(target, key, receiver) {
    if (key === 'length') return this.source.length();
    return this.holds(key) ? this.source.item(Number(key)) : Reflect.get(target, key, receiver);
  }

  has(target, key) {
    return this.holds(key) || key in target;
  }

  ownKeys(target) {
    return [...Array.from({ length: this.source.length() }, (_, i) => `${i}`), ...Reflect.ownKeys(target)];
  }

  getOwnPropertyDescriptor(target, key) {
    if (!this.holds(key)) return Reflect.getOwnPropertyDescriptor(target, key);
    return { value: this.source.item(Number(key)), enumerable: true, configurable: true };
  }
}

/** @param {Function} Class @param {ItemSource} source */
function liveList(Class, source) {
  const list = new Proxy(Object.create(Class.prototype), new LiveHandler(source));
  sources.set(list, source);
  return list;
}

/** Gives a class of lists its `length`, `item` and iteration. */
function defineListMembers(Class, arrayMethods = ['forEach', 'keys', 'values', 'entries']) {
  const method = (value) => ({ value, writable: true, configurable: true });
  Object.defineProperties(Class.prototype, {
    length: { get() { return sourceOf(this).length(); }, configurable: true },
    item: method(/** @this {any} */ function item(index) { return this[index >>> 0] ?? null; }),
    [Symbol.iterator]: method(Array.prototype.values),
    ...Object.fromEntries(arrayMethods.map((name) => [name, method(Array.prototype[name])])),
  });
  defineInterfaces(Class);
}

/**
 * A name that is no member of `Class` is looked up with `find(instance, name)`.
 * @param {Function} Class
 * @param {(instance: any, name: string) => any} find
 */
function defineNamedMembers(Class, find) {
  const inherited = Object.create(Object.getPrototypeOf(Class.prototype));
  Object.setPrototypeOf(Class.prototype, new Proxy(inherited, {
    get(target, key, receiver) {
      if (key in target) return Reflect.get(target, key, receiver);
      const isInstance = sources.has(receiver) || isNode(receiver);
      return isInstance && typeof key === 'string' && toIndex(key) < 0 ? find(receiver, key) ?? undefined : undefined;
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
    this.index = 0;
    this.node = null;
  }

  length() {
    return core.domChildCount(this.parent.handle, this.elementsOnly);
  }

  item(index) {
    const fromEnd = this.length() - 1 - index;
    const steps = index - this.index;
    const isNear = this.version === this.parent.version && Math.abs(steps) < Math.min(index, fromEnd);
    this.node = isNear
      ? core.domSibling(innerOf(this.node).handle, steps, this.elementsOnly)
      : core.domChild(this.parent.handle, index <= fromEnd ? index : -1 - fromEnd, this.elementsOnly);
    this.index = index;
    this.version = this.parent.version;
    return this.node;
  }
}

const childNodesOf = (parent) => liveList(NodeList, new ChildSource(parent, false));
const childElementsOf = (parent) => liveList(HTMLCollection, new ChildSource(parent, true));

/** A live list of what `find` returns, which it asks again after any change. */
function liveQuery(Class, find) {
  let version = -1;
  let nodes = [];
  const current = () => {
    if (version !== page.version) nodes = find();
    version = page.version;
    return nodes;
  };
  return liveList(Class, { length: () => current().length, item: (index) => current()[index] });
}

module.exports = {
  NodeList, HTMLCollection, staticNodeList, childNodesOf, childElementsOf, liveQuery, liveList,
  defineListMembers, defineNamedMembers, namedIn, sourceOf, Unconstructible,
};
