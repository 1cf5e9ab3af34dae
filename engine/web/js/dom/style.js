'use strict';
// element.style, getComputedStyle and the CSS namespace.

const { defineInterfaces } = require('../../../host/js/idl.js');
const { nodeArgument, domError } = require('./wrapper.js');
const { isObserved } = require('./observer.js');
const { setAttribute, isUnheard } = require('./mutate.js');

const toCamel = (name) => name.replace(/^-/, '').replace(/-(.)/g, (_, c) => c.toUpperCase());
const toDashed = (key) => key.replace(/^webkit|[A-Z]/g, (part) => `-${part.toLowerCase()}`);

/** In lower case, and without a -webkit- that changes nothing. */
function canonical(name) {
  if (`${name}`.startsWith('--')) return `${name}`;
  const lower = `${name}`.toLowerCase();
  const standard = lower.replace(/^-webkit-/, '');
  return standard !== lower && PROPERTIES.includes(standard) ? standard : lower;
}

function readOnly(name) {
  return domError(`These styles are computed, and therefore the '${name}' property is read-only.`,
    'NoModificationAllowedError');
}

class CSSStyleDeclaration {
  #element;
  #isComputed;
  #pseudo;

  constructor(element, isComputed, pseudo = '') {
    this.#element = element;
    this.#isComputed = isComputed;
    this.#pseudo = pseudo;
  }

  #names() {
    if (!this.#isComputed) return core.domStyleNames(this.#element.handle).match(/\S+/g) ?? [];
    core.domForceLayout('getComputedStyle');
    return PROPERTIES.filter((name) => core.domComputedStyle(this.#element.handle, name));
  }

  #read(name) {
    if (!this.#isComputed) return core.domStyleValue(this.#element.handle, name);
    core.domForceLayout('getComputedStyle');
    const { handle } = this.#element;
    const value = this.#pseudo ? core.domComputedPseudoStyle(handle, this.#pseudo === 'after', name)
      : core.domComputedStyle(handle, name);
    if (value === null) core.warn(`getComputedStyle: the CSS property ${name} is not supported.`);
    return value ?? '';
  }

  #write(name, value, important) {
    if (this.#isComputed) throw readOnly(name);
    const element = this.#element;
    const text = core.domEditStyle(element.handle, name, value === null ? '' : `${value}`, important, isUnheard(element));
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

  /** jQuery first tries a name such as boxSizing here, which no browser knows. */
  getPropertyValue(name) { return /^[a-z]+[A-Z]/.test(name) ? '' : this.#read(canonical(name)); }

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

  static defineProperty(name, key = name) {
    /** @type {PropertyDescriptor & ThisType<CSSStyleDeclaration>} */
    const accessors = {
      get() { return this.#read(name); },
      set(value) { this.#write(name, value, false); },
      configurable: true,
    };
    Object.defineProperty(CSSStyleDeclaration.prototype, key, accessors);
    Object.defineProperty(CSSStyleDeclaration.prototype, toCamel(key), accessors);
  }
}

defineInterfaces(CSSStyleDeclaration);

const PROPERTIES = [];
for (let name; (name = core.domPropertyName(PROPERTIES.length)) !== null;) PROPERTIES.push(name);
for (const name of PROPERTIES) CSSStyleDeclaration.defineProperty(name);
CSSStyleDeclaration.defineProperty('float', 'cssFloat');
Reflect.deleteProperty(CSSStyleDeclaration, 'defineProperty');

// Only what no accessor answers gets this far: indexes, and properties that are not known here.
Object.setPrototypeOf(CSSStyleDeclaration.prototype, new Proxy({}, {
  get(target, key, style) {
    if (typeof key === 'string' && /^\d+$/.test(key)) return style.item(key) || undefined;
    if (typeof key === 'string' && /^[wW]ebkit/.test(key)) return style.getPropertyValue(toDashed(key));
    return Reflect.get(target, key, style);
  },
  set(target, key, value, style) {
    if (typeof key !== 'string' || /^(Moz|ms|O)[A-Z]/.test(key)) return Reflect.set(target, key, value, style);
    style.setProperty(toDashed(key), value);
    return true;
  },
}));

const makeInlineStyle = (element) => new CSSStyleDeclaration(element, false);

function getComputedStyle(element, pseudoElement) {
  const pseudo = /^::?(before|after)$/.exec(`${pseudoElement}`.toLowerCase())?.[1];
  if (pseudoElement && !pseudo) core.warn(`getComputedStyle: ${pseudoElement} is not supported.`);
  return new CSSStyleDeclaration(nodeArgument(element, 'getComputedStyle', 1, 'Window'), true, pseudo);
}

const CSS = {
  supports: (...parts) => core.domSupportsCss(parts.slice(0, 2).join(': ')),

  // https://drafts.csswg.org/cssom/#serialize-an-identifier
  escape: (name) => `${name}`.replace(/(?<=^-?)\d|^-$|[^-\w\u0080-\uffff]/g, (character) => {
    const code = character.charCodeAt(0);
    if (code === 0) return '\ufffd';
    return /[ -/:-~]/.test(character) ? `\\${character}` : `\\${code.toString(16)} `;
  }),

  [Symbol.toStringTag]: 'CSS',
};

module.exports = { CSS, CSSStyleDeclaration, makeInlineStyle, getComputedStyle };
