'use strict';

const { errors } = require('../../../host/js/idl.js');
const { stateOf } = require('../../../host/js/event.js');
const { defineEventHandlers } = require('../events.js');
const {
  ELEMENT, TEXT, COMMENT, FRAGMENT, innerOf, nodeArgument, include, domError, page,
} = require('./wrapper.js');
const { HTMLCollection, NodeList, defineNamedMembers } = require('./collections.js');
const { Node, ParentNode, handleOf, escapeCss, clone } = require('./node.js');
const { ElementFinder, liveSelection } = require('./element.js');
const { HANDLED_EVENTS } = require('./handlers.js');
const { reactions, remove } = require('./mutate.js');
const loading = require('./loading.js');
const scripts = require('./scripts.js');

const HTML = 'http://www.w3.org/1999/xhtml';

/** What createEvent takes, in lower case, for each class. */
const LEGACY_EVENTS = {
  Event: /^(events?|(html|svg)events)$/, CustomEvent: /^customevent$/, MessageEvent: /^messageevent$/,
  UIEvent: /^uievents?$/, MouseEvent: /^mouseevents?$/, KeyboardEvent: /^keyboardevent$/, FocusEvent: /^focusevent$/,
};

const sectionOf = (document, name) => core.domQuery(handleOf(document), `:root > ${name}`);

const namedOf = ({ node }) => liveSelection(node, HTMLCollection, 'form[name], img[name]', 'name');
const elementNamed = (document, name) => innerOf(document).part(namedOf).namedItem(name);

function checkName(name, method) {
  if (/^[a-z][^\s/>\0]*$/i.test(name)) return;
  throw domError(`Failed to execute '${method}' on 'Document': The tag name provided ` +
    `('${name}') is not a valid name.`, 'InvalidCharacterError');
}

/** DEVIATION: the `is` option becomes an attribute. */
function createElement(document, name, options) {
  const element = core.domCreate(ELEMENT, name);
  if (options?.is !== undefined) element.setAttribute('is', options.is);
  if (document === page.document) reactions.custom?.constructNow(innerOf(element));
  if (name === 'script') scripts.markUnstarted(innerOf(element));
  return element;
}

class Document extends Node {
  get documentElement() { return core.domChild(handleOf(this), 0, true); }
  get scrollingElement() { return this.documentElement; }
  get head() { return sectionOf(this, 'head'); }
  get body() { return sectionOf(this, 'body'); }
  get activeElement() { return core.domFocused() ?? this.body; }
  get readyState() { return loading.progress.readyState; }
  get currentScript() { return scripts.running.currentScript; }
  get defaultView() { return this === page.document ? globalThis : null; }
  get implementation() { return require('./implementation.js').implementation; }
  get location() { return globalThis.location; }
  set location(url) { globalThis.location = url; }
  get URL() { return require('../session.js').address(); }
  get characterSet() { return 'UTF-8'; }
  get compatMode() { return 'CSS1Compat'; }
  get hidden() { return false; }
  get visibilityState() { return 'visible'; }
  get forms() { return liveSelection(this, HTMLCollection, 'form', null); }
  get images() { return liveSelection(this, HTMLCollection, 'img', null); }
  get links() { return liveSelection(this, HTMLCollection, 'a[href]', 'href'); }
  get scripts() { return liveSelection(this, HTMLCollection, 'script', null); }
  get dir() { return this.documentElement?.dir ?? ''; }
  set dir(direction) { this.documentElement.dir = direction; }

  get title() {
    return core.domQuery(handleOf(this), 'title')?.textContent.trim().replace(/\s+/g, ' ') ?? '';
  }
  set title(text) {
    const title = core.domQuery(handleOf(this), 'title') ??
      this.head?.appendChild(this.createElement('title'));
    if (title) title.textContent = `${text}`;
  }

  getSelection() { return require('./selection.js').getSelection(); }
  hasFocus() { return true; }
  getElementsByName(name) { return liveSelection(this, NodeList, `[name="${escapeCss(name)}"]`, 'name'); }
  createTextNode(data) { return core.domCreate(TEXT, `${data}`); }
  createComment(data) { return core.domCreate(COMMENT, `${data}`); }
  createDocumentFragment() { return core.domCreate(FRAGMENT, ''); }
  importNode(node, deep) { return clone(nodeArgument(node, 'importNode'), Boolean(deep), innerOf(this).isInert); }

  getElementById(id) {
    return this === page.document ? core.domElementById(`${id}`) : core.domQuery(handleOf(this), `[id="${escapeCss(id)}"]`);
  }

  adoptNode(node) {
    remove(nodeArgument(node, 'adoptNode', 1, 'Document'));
    return node;
  }

  createElementNS(namespace, name, options = undefined) {
    checkName(name, 'createElementNS');
    if (namespace === HTML) return createElement(this, `${name}`, options);
    return require('./foreign.js').createForeign(namespace || null, `${name}`);
  }

  createElement(name, options = undefined) {
    checkName(name, 'createElement');
    return createElement(this, `${name}`.toLowerCase(), options);
  }

  createEvent(kind) {
    if (arguments.length === 0) throw errors.missing('createEvent', 'interface');
    const name = Object.keys(LEGACY_EVENTS).find((key) => LEGACY_EVENTS[key].test(`${kind}`.toLowerCase()));
    if (!name) {
      throw domError("Failed to execute 'createEvent' on 'Document': The provided event type " +
        `('${kind}') is invalid.`, 'NotSupportedError');
    }
    const event = new globalThis[name]('');
    stateOf(event).isInitialized = false;
    return event;
  }

  elementFromPoint(x, y) {
    core.domForceLayout('elementFromPoint');
    return core.domHitTest(Number(x), Number(y));
  }

  write(...parts) { loading.write(parts.join('')); }
  writeln(...parts) { loading.write(`${parts.join('')}\n`); }
}
include(Document, ParentNode, ElementFinder);
// Older pages reach a form as document.NAME.
defineNamedMembers(Document, elementNamed);
defineEventHandlers(Document.prototype, [...HANDLED_EVENTS, 'readystatechange', 'visibilitychange']);

class HTMLDocument extends Document {}

module.exports = { Document, HTMLDocument, elementNamed };
