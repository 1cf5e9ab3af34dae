'use strict';
// Element and HTMLElement.

const { defineEventHandlers } = require('../events.js');
const { ELEMENT, innerOf, nodeArgument, include, domError } = require('./wrapper.js');
const { HTMLCollection } = require('./collections.js');
const { Node, ParentNode, ChildNode, handleOf, toText, queried, escapeCss } = require('./node.js');
const { HANDLED_EVENTS } = require('./handlers.js');
const { Geometry } = require('./geometry.js');
const mutate = require('./mutate.js');
const { innerOrNull, setAttribute, setInnerHtml, setTextContent } = mutate;

const lower = (name) => `${name}`.toLowerCase();
const attributeOf = (element, name) => core.domAttribute(handleOf(element), name);

function validAttributeName(name, method) {
  if (/^[^\s/>=\0]+$/.test(name)) return lower(name);
  throw domError(`Failed to execute '${method}' on 'Element': '${name}' is not a valid attribute ` +
    'name.', 'InvalidCharacterError');
}

/** @typedef {{ read(text: string | null): unknown, write(value: any): string | null }} Reflection */

/** @type {Reflection} */
const STRING = { read: (text) => text ?? '', write: (value) => `${value}` };
/** @type {Reflection} */
const NULLABLE = { read: (text) => text, write: (value) => (value == null ? null : `${value}`) };
/** @type {Reflection} */
const BOOLEAN = { read: (text) => text !== null, write: (value) => (value ? '' : null) };

/** @type {(fallback: number, least?: number, most?: number) => Reflection} */
const countOr = (fallback, least = 0, most = Infinity) => ({
  read: (text) => (/^\s*\d/.test(text ?? '') ? Math.min(Math.max(Number.parseInt(`${text}`, 10), least), most) : fallback),
  write: (value) => `${value | 0}`,
});

/** @type {(...keywords: string[]) => Reflection} The first is the default. */
const oneOf = (...keywords) => ({
  read: (text) => keywords.find((keyword) => keyword === text?.toLowerCase()) ?? keywords[0],
  write: STRING.write,
});

const ATTRIBUTE_NAMES = { className: 'class', htmlFor: 'for', defaultChecked: 'checked', defaultSelected: 'selected' };

/**
 * Defines properties that stand for attributes.
 * @param {Function} Class
 * @param {string} properties with spaces between them
 */
function reflect(Class, properties, { read, write } = STRING) {
  for (const property of properties.split(' ')) {
    const name = ATTRIBUTE_NAMES[property] ?? lower(property.replace(/^aria/, 'aria-'));
    Object.defineProperty(Class.prototype, property, {
      get() { return read(attributeOf(this, name)); },
      set(value) { setAttribute(innerOf(this), name, write(value)); },
      configurable: true,
    });
  }
}

/** @type {typeof import('./searches.js').liveSelection} */
const liveSelection = (...search) => require('./searches.js').liveSelection(...search);

/** What Element shares with Document. */
const ElementFinder = {
  getElementsByTagName(name) {
    return liveSelection(this, HTMLCollection, name === '*' ? '*' : escapeCss(name), null);
  },

  getElementsByClassName(names) {
    const classes = `${names}`.match(/\S+/g) ?? [];
    return liveSelection(this, HTMLCollection, classes.map((name) => `.${escapeCss(name)}`).join(''), 'class');
  },
};

/** The parent, and the child to insert before, that a position of insertAdjacent… stands for. */
function adjacentPlace(inner, position, method) {
  switch (lower(position)) {
    case 'beforebegin': return [inner.parent, inner];
    case 'afterbegin': return [inner, innerOrNull(core.domChild(inner.handle, 0, false))];
    case 'beforeend': return [inner, null];
    case 'afterend': return [inner.parent, innerOrNull(mutate.nextOf(inner))];
    default:
      throw domError(`Failed to execute '${method}' on 'Element': The value provided ` +
        `('${position}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`,
      'SyntaxError');
  }
}

function insertAdjacent(element, position, node, method) {
  const [parent, before] = adjacentPlace(innerOf(element), position, method);
  return parent && mutate.checkedInsert(parent, node, before, method);
}

// Most pages use few of these, so each is read when it is first needed.
const makeClassList = (inner) => require('./attributes.js').makeClassList(inner);
const makeDataset = (inner) => require('./attributes.js').makeDataset(inner);
const makeAttributeMap = (inner) => require('./attributes.js').makeAttributeMap(inner);
const makeStyle = (inner) => require('./style.js').makeInlineStyle(inner);

class Element extends Node {
  get tagName() { return this.nodeName; }
  get localName() { return innerOf(this).name; }
  get namespaceURI() { return 'http://www.w3.org/1999/xhtml'; }
  get attributes() { return innerOf(this).part(makeAttributeMap); }
  get classList() { return (innerOf(this).classList ??= makeClassList(innerOf(this))); }
  set classList(value) { setAttribute(innerOf(this), 'class', `${value}`); }

  get innerHTML() { return mutate.serialize(innerOf(this), false); }
  set innerHTML(html) { setInnerHtml(innerOf(this), toText(html)); }

  get outerHTML() { return mutate.serialize(innerOf(this), true); }
  set outerHTML(html) {
    const inner = innerOf(this);
    if (!inner.parent) return;
    const content = mutate.parseFor(inner.parent, toText(html));
    mutate.checkInsertion(inner.parent, content, inner, 'outerHTML', true);
    mutate.replace(inner, content);
  }

  getAttribute(name) { return attributeOf(this, lower(name)); }
  hasAttribute(name) { return attributeOf(this, lower(name)) !== null; }
  hasAttributes() { return core.domAttributeName(handleOf(this), 0) !== null; }
  removeAttribute(name) { setAttribute(innerOf(this), lower(name), null); }

  setAttribute(name, value) {
    setAttribute(innerOf(this), validAttributeName(name, 'setAttribute'), `${value}`);
  }

  // DEVIATION: an attribute has no namespace, only a prefix in its name.
  getAttributeNS(_namespace, name) { return this.getAttribute(name); }
  setAttributeNS(_namespace, name, value) { this.setAttribute(name, value); }
  removeAttributeNS(_namespace, name) { this.removeAttribute(name); }

  toggleAttribute(name, force) {
    name = validAttributeName(name, 'toggleAttribute');
    const had = attributeOf(this, name) !== null;
    const has = force === undefined ? !had : Boolean(force);
    if (has !== had) setAttribute(innerOf(this), name, has ? '' : null);
    return has;
  }

  getAttributeNames() {
    const names = [];
    for (let name; (name = core.domAttributeName(handleOf(this), names.length)) !== null;) {
      names.push(name);
    }
    return names;
  }

  setPointerCapture(id) { require('./pointer_capture.js').setCapture(innerOf(this), id); }
  hasPointerCapture(id) { return require('./pointer_capture.js').hasCapture(innerOf(this), id); }

  releasePointerCapture(id) {
    if (this.hasPointerCapture(id)) require('./pointer_capture.js').capture.wanted = null;
  }

  matches(selector) {
    return queried(core.domClosest(handleOf(this), `${selector}`, false), 'matches', this) !== null;
  }

  closest(selector) {
    return queried(core.domClosest(handleOf(this), `${selector}`, true), 'closest', this);
  }

  insertAdjacentElement(position, element) {
    const node = nodeArgument(element, 'insertAdjacentElement', 2, 'Element');
    return insertAdjacent(this, position, node, 'insertAdjacentElement');
  }

  insertAdjacentText(position, text) {
    insertAdjacent(this, position, mutate.createText(`${text}`), 'insertAdjacentText');
  }

  insertAdjacentHTML(position, html) {
    const [parent, before] = adjacentPlace(innerOf(this), position, 'insertAdjacentHTML');
    if (!parent) {
      throw domError("Failed to execute 'insertAdjacentHTML' on 'Element': The element has no " +
        'parent.', 'NoModificationAllowedError');
    }
    mutate.checkedInsert(parent, mutate.parseFor(parent, `${html}`), before, 'insertAdjacentHTML');
  }
}
include(Element, ParentNode, ChildNode, ElementFinder, Geometry);
// In an on-attribute, these names still mean the page's own globals.
Object.defineProperty(Element.prototype, Symbol.unscopables, {
  value: { __proto__: null, after: true, append: true, before: true, prepend: true, remove: true, replaceChildren: true, replaceWith: true },
  configurable: true,
});
reflect(Element, 'id className');
reflect(Element, 'role ariaLabel ariaLive ariaBusy ariaHidden', NULLABLE);

/** A fragment of `text`, with a <br> for each line break. */
function linesOf(text) {
  const parts = text.split(/(\r\n|\r|\n)/).filter(Boolean);
  const nodes = parts.map((part) => (/[\r\n]/.test(part) ? core.domCreate(ELEMENT, 'br') : part));
  return mutate.toOneNode(nodes, 'innerText');
}

class HTMLElement extends Element {
  // @ts-expect-error: the element is made, or already exists, without `super`.
  constructor() { return require('./custom_elements.js').constructElement(new.target); }

  get dataset() { return innerOf(this).part(makeDataset); }
  get style() { return (innerOf(this).style ??= makeStyle(innerOf(this))); }
  set style(text) { this.style.cssText = text; }

  get innerText() {
    if (!this.isConnected) return core.domText(handleOf(this));
    core.domForceLayout('innerText');
    return core.domInnerText(handleOf(this));
  }
  set innerText(value) {
    const text = toText(value);
    if (text.includes('\n') || text.includes('\r')) mutate.replaceAll(innerOf(this), linesOf(text));
    else setTextContent(innerOf(this), text);
  }

  get isContentEditable() { return false; }
  get tabIndex() { return require('./focus.js').tabIndexOf(innerOf(this)) ?? -1; }
  set tabIndex(index) { setAttribute(innerOf(this), 'tabindex', `${index | 0}`); }

  click() { require('./activation.js').simulateClick(innerOf(this), false); }
  focus(options) { require('./focus.js').focus(innerOf(this), options); }
  blur() { require('./focus.js').blur(innerOf(this)); }
}
reflect(HTMLElement, 'title lang');
reflect(HTMLElement, 'dir', oneOf('', 'ltr', 'rtl', 'auto'));
reflect(HTMLElement, 'contentEditable', oneOf('inherit', 'true', 'false', 'plaintext-only'));
reflect(HTMLElement, 'hidden autofocus', BOOLEAN);
defineEventHandlers(HTMLElement.prototype, HANDLED_EVENTS);

module.exports = {
  Element, HTMLElement, ElementFinder, liveSelection, attributeOf, reflect, BOOLEAN, countOr, oneOf,
};
