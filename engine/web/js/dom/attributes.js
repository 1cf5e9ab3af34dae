'use strict';
// Live views of an element's attributes: classList, dataset and attributes.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { domError } = require('./wrapper.js');
const {
  liveList, listsOfMethods, defineListMembers, defineNamedMembers, showContents, sourceOf, Unconstructible,
} = require('./collections.js');
const { setAttribute, editClasses } = require('./mutate.js');

class ClassSource {
  constructor(element) {
    this.element = element;
  }

  text() { return core.domAttribute(this.element.handle, 'class'); }
  tokens() { return new Set(this.text()?.match(/[^ \t\n\f\r]+/g)); }
  length() { return this.tokens().size; }
  item(index) { return [...this.tokens()][index]; }
  has(token) { return core.domHasClass(this.element.handle, token); }
  change(added, removed) { editClasses(this.element, added, removed); }
}

function validToken(value, method) {
  const token = `${value}`;
  if (/^[^ \t\n\f\r]+$/.test(token)) return token;
  const start = `Failed to execute '${method}' on 'DOMTokenList': The token provided`;
  if (!token) throw domError(`${start} must not be empty.`, 'SyntaxError');
  throw domError(`${start} ('${token}') contains HTML space characters, which are not valid in ` +
    'tokens.', 'InvalidCharacterError');
}

const validTokens = (values, method) =>
  (values.length === 1 ? validToken(values[0], method) : values.map((value) => validToken(value, method)).join(' '));

class DOMTokenList extends Unconstructible {
  get value() { return sourceOf(this).text() ?? ''; }
  set value(text) { setAttribute(sourceOf(this).element, 'class', `${text}`); }
  toString() { return this.value; }
  contains(token) { return sourceOf(this).has(`${token}`); }
  add(...values) { sourceOf(this).change(validTokens(values, 'add'), ''); }
  remove(...values) { sourceOf(this).change('', validTokens(values, 'remove')); }

  toggle(value, force) {
    const source = sourceOf(this);
    const token = validToken(value, 'toggle');
    const had = source.has(token);
    const has = force === undefined ? !had : Boolean(force);
    if (has !== had) source.change(has ? token : '', has ? '' : token);
    return has;
  }

  replace(oldValue, newValue) {
    const [old, fresh] = [validToken(oldValue, 'replace'), validToken(newValue, 'replace')];
    const tokens = [...sourceOf(this).tokens()];
    if (!tokens.includes(old)) return false;
    const replaced = new Set(tokens.map((token) => (token === old ? fresh : token)));
    setAttribute(sourceOf(this).element, 'class', [...replaced].join(' '));
    return true;
  }
}
defineListMembers(DOMTokenList);

const makeTokenList = listsOfMethods(DOMTokenList);
const makeClassList = (element) => makeTokenList(new ClassSource(element));

class DOMStringMap extends Unconstructible {}
defineInterfaces(DOMStringMap);
showContents(DOMStringMap, (map) => ({ ...map }));

/** @type {Map<string, string>} A page uses few keys, and uses them often. */
const dataNames = new Map();
const MOST_DATA_NAMES = 256;

function toDataName(key) {
  let name = dataNames.get(key);
  if (name !== undefined) return name;
  if (dataNames.size === MOST_DATA_NAMES) dataNames.clear();
  name = `data-${key.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
  dataNames.set(key, name);
  return name;
}

const fromDataName = (name) => name.slice(5).replace(/-([a-z])/g, (_, c) => c.toUpperCase());

/** @type {(target: any) => any} */
let ownerOf;

/** What stands behind a dataset's proxy. The console looks there, so its element is a private field. */
class DatasetTarget {
  #element;

  constructor(element) {
    this.#element = element;
  }

  static {
    ownerOf = (target) => target.#element;
  }
}

const readData = (target, key) => (typeof key === 'string' ? core.domAttribute(ownerOf(target).handle, toDataName(key)) : null);

/** @type {ProxyHandler<any>} */
const DATASET = {
  get: (target, key) => readData(target, key) ?? target[key],
  has: (target, key) => readData(target, key) !== null || key in target,

  set(target, key, value) {
    if (typeof key !== 'string') return Reflect.set(target, key, value);
    if (key.includes('-') && /-[a-z]/.test(key)) throw domError(`'${key}' is not a valid property name.`, 'SyntaxError');
    setAttribute(ownerOf(target), toDataName(key), `${value}`);
    return true;
  },

  deleteProperty(target, key) {
    if (typeof key === 'string') setAttribute(ownerOf(target), toDataName(key), null);
    return true;
  },

  ownKeys: (target) => ownerOf(target).node.getAttributeNames().filter((name) => name.startsWith('data-')).map(fromDataName),

  getOwnPropertyDescriptor(target, key) {
    const value = readData(target, key);
    if (value === null) return undefined;
    return { value, writable: true, enumerable: true, configurable: true };
  },
};

const makeDataset = (element) => new Proxy(Reflect.construct(DatasetTarget, [element], DOMStringMap), DATASET);

/** DEVIATION: an Attr is not a node, and is made anew each time. */
class Attr {
  constructor(ownerElement, name) {
    this.name = name;
    Object.defineProperty(this, 'ownerElement', { value: ownerElement });
  }

  get nodeName() { return this.name; }
  get localName() { return this.name; }
  get nodeValue() { return this.value; }

  /** @this {any} */
  get value() { return this.ownerElement.getAttribute(this.name); }
  /** @this {any} */
  set value(text) { this.ownerElement.setAttribute(this.name, text); }
}

class NamedNodeMap extends Unconstructible {
  /** @this {any} */
  getNamedItem(name) { return [...this].find((attribute) => attribute.name === name) ?? null; }
}
defineListMembers(NamedNodeMap, []);
defineNamedMembers(NamedNodeMap, (map, name) => map.getNamedItem(name));

const makeAttributeMap = ({ node }) => liveList(NamedNodeMap, {
  length: () => node.getAttributeNames().length,
  item: (index) => new Attr(node, node.getAttributeNames()[index]),
});

module.exports = {
  DOMTokenList, DOMStringMap, NamedNodeMap, makeClassList, makeDataset, makeAttributeMap,
};
