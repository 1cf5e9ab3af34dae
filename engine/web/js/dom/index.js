'use strict';
// Makes the document, and adds the DOM's globals to the window.

const { defineGlobals, defineLazyGlobals } = require('../../../host/js/globals.js');
const { defineEventHandlers } = require('../events.js');
const {
  TEXT, COMMENT, DOCUMENT, FRAGMENT, Inner, construct, innerOf, page,
} = require('./wrapper.js');
const { NodeList, HTMLCollection } = require('./collections.js');
const { MutationObserver, MutationRecord } = require('./observer.js');
const { Node, CharacterData, Text, Comment, DocumentFragment } = require('./node.js');
const { Element, HTMLElement } = require('./element.js');
const { CLASSES } = require('./html_elements.js');
const { Document, HTMLDocument } = require('./document.js');
const { DOMRect, scrollElement } = require('./geometry.js');
const { HANDLED_EVENTS, installHandlers } = require('./handlers.js');

const CLASS_BY_TYPE = {
  [TEXT]: Text, [COMMENT]: Comment, [DOCUMENT]: HTMLDocument, [FRAGMENT]: DocumentFragment,
};

const document = core.domStart((handle, type, name, parent, hasHandlers) => {
  const inner = new Inner(handle, type, name);
  const node = construct(inner, CLASS_BY_TYPE[type] ?? CLASSES.get(name) ?? HTMLElement);
  if (parent) inner.setParent(innerOf(parent));
  if (hasHandlers) installHandlers(inner);
  return node;
});
page.document = document;

const classes = {
  Node, CharacterData, Text, Comment, DocumentFragment, Element, HTMLElement, Document,
  HTMLDocument, NodeList, HTMLCollection, MutationObserver, MutationRecord, DOMRect,
  ...Object.fromEntries([...CLASSES.values()].map((Class) => [Class.name, Class])),
};
require('./missing.js').defineMissing(classes);

const scrollWindow = (relative, name) => (...place) => {
  scrollElement(document.documentElement, place, relative, name);
};

Object.defineProperty(globalThis, 'document', { get: () => document, enumerable: true });
defineGlobals({
  ...classes,
  scroll: scrollWindow(false, 'scroll'),
  scrollTo: scrollWindow(false, 'scrollTo'),
  scrollBy: scrollWindow(true, 'scrollBy'),
});
defineLazyGlobals(() => require('./style.js'), ['CSSStyleDeclaration', 'getComputedStyle']);
defineLazyGlobals(() => require('./attributes.js'), ['DOMTokenList', 'DOMStringMap', 'NamedNodeMap']);
defineLazyGlobals(() => require('./ui_events.js'), ['UIEvent', 'FocusEvent', 'MouseEvent',
  'PointerEvent', 'WheelEvent', 'KeyboardEvent', 'InputEvent', 'SubmitEvent']);
defineEventHandlers(globalThis,
  [...HANDLED_EVENTS, 'pageshow'].filter((type) => !(`on${type}` in globalThis)));

// A script may take any of these names for a variable of its own.
for (const [name, get] of Object.entries({
  innerWidth: () => Math.round(core.domViewport()[0]),
  innerHeight: () => Math.round(core.domViewport()[1]),
  scrollX: () => document.documentElement.scrollLeft,
  scrollY: () => document.documentElement.scrollTop,
  pageXOffset: () => document.documentElement.scrollLeft,
  pageYOffset: () => document.documentElement.scrollTop,
})) {
  const set = (value) => defineGlobals({ [name]: value });
  Object.defineProperty(globalThis, name, { get, set, enumerable: true, configurable: true });
}

require('./named_elements.js');

core.hooks.dispatchInput = (type, x, y, deltaX, deltaY, button, modifiers, repeat, code, text) => {
  const device = /^(key|text)/.test(type) ? require('./keyboard.js') : require('./mouse.js');
  const [shiftKey, ctrlKey, altKey, metaKey] = [1, 2, 4, 8].map((bit) => (modifiers & bit) !== 0);
  const keys = { shiftKey, ctrlKey, altKey, metaKey };
  device[type]({ x, y, deltaX, deltaY, button, keys, repeat, code, text });
};
