'use strict';
// Makes the document, and adds the DOM's globals to the window.

const { defineGlobals, defineLazyGlobals } = require('../../../host/js/globals.js');
const { defineInterfaces } = require('../../../host/js/idl.js');
const { defineEventHandlers } = require('../events.js');
const {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT, makeInner, construct, innerOf, page,
} = require('./wrapper.js');
const { NodeList, HTMLCollection } = require('./collections.js');
const { MutationObserver, MutationRecord } = require('./observer.js');
const { Node, CharacterData, Text, Comment, DocumentFragment } = require('./node.js');
const { Element, HTMLElement } = require('./element.js');
const { CLASSES } = require('./html_elements.js');
const { tagOf, classOfElement } = require('./element_classes.js');
const { Document, HTMLDocument } = require('./document.js');
const { DOMRect, scrollElement } = require('./geometry.js');
const { HANDLED_EVENTS, installHandlers } = require('./handlers.js');

const CLASS_BY_TYPE = {
  [TEXT]: Text, [COMMENT]: Comment, [DOCUMENT]: HTMLDocument, [FRAGMENT]: DocumentFragment,
};

const document = core.domStart((handle, type, name, parent, hasHandlers) => {
  const tag = tagOf(name);
  const inner = makeInner(handle, type, tag.name);
  const node = construct(inner, type === ELEMENT ? classOfElement(tag, parent) : CLASS_BY_TYPE[type]);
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
defineInterfaces(...Object.values(classes).filter((Class) => Class === Node || Class.prototype instanceof Node));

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
defineLazyGlobals(() => require('./style.js'), ['CSS', 'CSSStyleDeclaration', 'getComputedStyle']);
defineLazyGlobals(() => require('./geometry.js'), ['DOMRectReadOnly']);
defineLazyGlobals(() => require('./resize_observer.js'), ['ResizeObserver', 'ResizeObserverEntry', 'ResizeObserverSize']);
defineLazyGlobals(() => require('./intersection_observer.js'), ['IntersectionObserver', 'IntersectionObserverEntry']);
defineLazyGlobals(() => require('./media_queries.js'), ['matchMedia', 'MediaQueryList', 'MediaQueryListEvent']);
defineLazyGlobals(() => require('./attributes.js'), ['DOMTokenList', 'DOMStringMap', 'NamedNodeMap']);
defineLazyGlobals(() => require('./ui_events.js'), ['UIEvent', 'FocusEvent', 'MouseEvent',
  'PointerEvent', 'WheelEvent', 'KeyboardEvent', 'InputEvent', 'TextEvent', 'SubmitEvent']);
defineEventHandlers(globalThis,
  [...HANDLED_EVENTS, 'pageshow', 'pagehide', 'beforeunload', 'unload', 'popstate', 'hashchange'].filter((type) => !(`on${type}` in globalThis)));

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

require('./animatable.js');
require('./named_elements.js');

core.hooks.downloadStyleSheet = (url) => require('../downloads.js').downloadStyleSheet(url);
core.hooks.loadStyleImage = (url) => require('./image_loads.js').loadStyleImage(url);

core.hooks.dispatchInput = (type, x, y, deltaX, deltaY, button, modifiers, repeat, code, text) => {
  const device = /^(key|text)/.test(type) ? require('./keyboard.js') : require('./mouse.js');
  const [shiftKey, ctrlKey, altKey, metaKey] = [1, 2, 4, 8].map((bit) => (modifiers & bit) !== 0);
  const keys = { shiftKey, ctrlKey, altKey, metaKey };
  const input = { x, y, deltaX, deltaY, button, keys, repeat, code, text };
  if (!require('./widgets.js').popupTakes(type, input)) device[type](input);
};
