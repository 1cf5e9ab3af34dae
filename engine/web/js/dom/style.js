'use strict';
// element.style and getComputedStyle.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { nodeArgument, domError } = require('./wrapper.js');
const { isObserved } = require('./observer.js');
const { setAttribute } = require('./mutate.js');

const toCamel = (name) => name.replace(/^-/, '').replace(/-(.)/g, (_, c) => c.toUpperCase());
const toDashed = (key) => key.replace(/^webkit|[A-Z]/g, (part) => `-${part.toLowerCase()}`);
const canonical = (name) => (`${name}`.startsWith('--') ? `${name}` : `${name}`.toLowerCase());

function readOnly(name) {
  return domError(`These styles are computed, and therefore the '${name}' property is read-only.`,
    'NoModificationAllowedError');
}

class CSSStyleDeclaration {
  #element;
  #isComputed;

  constructor(element, isComputed) {
    this.#element = element;
    this.#isComputed = isComputed;
  }

  #names() {
    if (!this.#isComputed) return core.domStyleNames(this.#element.handle).match(/\S+/g) ?? [];
    core.domForceLayout('getComputedStyle');
    return PROPERTIES.filter((name) => core.domComputedStyle(this.#element.handle, name));
  }

  #read(name) {
    if (!this.#isComputed) return core.domStyleValue(this.#element.handle, name);
    core.domForceLayout('getComputedStyle');
    const value = core.domComputedStyle(this.#element.handle, name);
    if (value === null) core.warn(`getComputedStyle: the CSS property ${name} is not supported.`);
    return value ?? '';
  }

  #write(name, value, important) {
    if (this.#isComputed) throw readOnly(name);
    const element = this.#element;
    const text = core.domStyleWith(element.handle, name, value === null ? '' : `${value}`, important);
    if (text === null) return;
    // Markup that is only spelled differently is no change to an observer.
    if (isObserved(element) && text === core.domNormalizeStyle(core.domAttribute(element.handle, 'style') ?? '')) return;
    setAttribute(element, 'style', text);
  }

  get length() { return this.#names().length; }
  item(index) { return this.#names()[index] ?? ''; }
  [Symbol.iterator]() { return this.#names().values(); }

  get cssText() {
    if (this.#isComputed) return '';
    return core.domNormalizeStyle(core.domAttribute(this.#element.handle, 'style') ?? '');
  }
  set cssText(text) {
    if (this.#isComputed) throw readOnly('cssText');
    setAttribute(this.#element, 'style', core.domNormalizeStyle(`${text ?? ''}`));
  }

  getPropertyValue(name) { return this.#read(canonical(name)); }

  getPropertyPriority(name) {
    const important = core.domStyleIsImportant(this.#element.handle, canonical(name));
    return important && !this.#isComputed ? 'important' : '';
  }

  setProperty(name, value, priority = '') {
    this.#write(canonical(name), value, `${priority}`.toLowerCase() === 'important');
  }

  removeProperty(name) {
    const old = this.#read(canonical(name));
    this.#write(canonical(name), '', false);
    return old;
  }

  static defineProperty(name) {
    /** @type {PropertyDescriptor & ThisType<CSSStyleDeclaration>} */
    const accessors = {
      get() { return this.#read(name); },
      set(value) { this.#write(name, value, false); },
      configurable: true,
    };
    Object.defineProperty(CSSStyleDeclaration.prototype, name, accessors);
    Object.defineProperty(CSSStyleDeclaration.prototype, toCamel(name), accessors);
  }
}

defineInterfaces(CSSStyleDeclaration);

const PROPERTIES = [];
for (let name; (name = core.domPropertyName(PROPERTIES.length)) !== null;) PROPERTIES.push(name);
PROPERTIES.forEach(CSSStyleDeclaration.defineProperty);
Reflect.deleteProperty(CSSStyleDeclaration, 'defineProperty');

// Only what no accessor answers gets this far: indexes, and properties that are not known here.
Object.setPrototypeOf(CSSStyleDeclaration.prototype, new Proxy({}, {
  get(target, key, style) {
    if (typeof key === 'string' && /^\d+$/.test(key)) return style.item(key) || undefined;
    return Reflect.get(target, key, style);
  },
  set(target, key, value, style) {
    if (typeof key === 'string') core.warn(`The CSS property ${toDashed(key)} is not supported.`);
    return Reflect.set(target, key, value, style);
  },
}));

const makeInlineStyle = (element) => new CSSStyleDeclaration(element, false);

function getComputedStyle(element, pseudoElement) {
  if (pseudoElement) core.warn(`getComputedStyle: ${pseudoElement} is not supported.`);
  return new CSSStyleDeclaration(nodeArgument(element, 'getComputedStyle', 1, 'Window'), true);
}

module.exports = { CSSStyleDeclaration, makeInlineStyle, getComputedStyle };
