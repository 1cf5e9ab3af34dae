'use strict';
// Live views of an element's attributes: classList, dataset and attributes.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { domError } = require('./wrapper.js');
const { liveList, defineListMembers, defineNamedMembers, sourceOf, Unconstructible } = require('./collections.js');
const { setAttribute } = require('./mutate.js');

class ClassSource {
  constructor(element) {
    this.element = element;
  }

  text() { return core.domAttribute(this.element.handle, 'class'); }
  tokens() { return new Set(this.text()?.match(/[^ \t\n\f\r]+/g)); }
  length() { return this.tokens().size; }
  item(index) { return [...this.tokens()][index]; }

  /** @param {Set<string>} tokens */
  store(tokens) {
    if (tokens.size || this.text() !== null) {
      setAttribute(this.element, 'class', [...tokens].join(' '));
    }
  }
}

function validToken(value, method) {
  const token = `${value}`;
  if (/^[^ \t\n\f\r]+$/.test(token)) return token;
  const start = `Failed to execute '${method}' on 'DOMTokenList': The token provided`;
  if (!token) throw domError(`${start} must not be empty.`, 'SyntaxError');
  throw domError(`${start} ('${token}') contains HTML space characters, which are not valid in ` +
    'tokens.', 'InvalidCharacterError');
}

class DOMTokenList extends Unconstructible {
  get value() { return sourceOf(this).text() ?? ''; }
  set value(text) { setAttribute(sourceOf(this).element, 'class', `${text}`); }
  toString() { return this.value; }
  contains(token) { return sourceOf(this).tokens().has(`${token}`); }

  add(...values) {
    const tokens = sourceOf(this).tokens();
    for (const value of values) tokens.add(validToken(value, 'add'));
    sourceOf(this).store(tokens);
  }

  remove(...values) {
    const tokens = sourceOf(this).tokens();
    for (const value of values) tokens.delete(validToken(value, 'remove'));
    sourceOf(this).store(tokens);
  }

  toggle(value, force) {
    const had = this.contains(validToken(value, 'toggle'));
    const has = force === undefined ? !had : Boolean(force);
    if (has !== had) this[has ? 'add' : 'remove'](value);
    return has;
  }

  replace(oldValue, newValue) {
    const [old, fresh] = [validToken(oldValue, 'replace'), validToken(newValue, 'replace')];
    const tokens = [...sourceOf(this).tokens()];
    if (!tokens.includes(old)) return false;
    sourceOf(this).store(new Set(tokens.map((token) => (token === old ? fresh : token))));
    return true;
  }
}
defineListMembers(DOMTokenList);

const makeClassList = (element) => liveList(DOMTokenList, new ClassSource(element));

class DOMStringMap extends Unconstructible {}
defineInterfaces(DOMStringMap);

const toDataName = (key) => `data-${key.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
const fromDataName = (name) => name.slice(5).replace(/-([a-z])/g, (_, c) => c.toUpperCase());

function makeDataset(element) {
  const read = (key) =>
    (typeof key === 'string' ? core.domAttribute(element.handle, toDataName(key)) : null);
  return new Proxy(Object.create(DOMStringMap.prototype), {
    get: (target, key) => read(key) ?? target[key],
    has: (target, key) => read(key) !== null || key in target,
    set(target, key, value) {
      if (typeof key !== 'string') return Reflect.set(target, key, value);
      if (/-[a-z]/.test(key)) throw domError(`'${key}' is not a valid property name.`, 'SyntaxError');
      setAttribute(element, toDataName(key), `${value}`);
      return true;
    },
    deleteProperty(_, key) {
      if (typeof key === 'string') setAttribute(element, toDataName(key), null);
      return true;
    },
    ownKeys: () =>
      element.node.getAttributeNames().filter((name) => name.startsWith('data-')).map(fromDataName),
    getOwnPropertyDescriptor(_, key) {
      const value = read(key);
      if (value === null) return undefined;
      return { value, writable: true, enumerable: true, configurable: true };
    },
  });
}

/** DEVIATION: an Attr is not a node, and is made anew each time. */
class Attr {
  constructor(ownerElement, name) {
    this.name = name;
    Object.defineProperty(this, 'ownerElement', { value: ownerElement });
  }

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
