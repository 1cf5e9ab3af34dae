'use strict';

const { errors } = require('../../../host/js/idl.js');
const { stateOf } = require('../../../host/js/event.js');
const { defineEventHandlers } = require('../events.js');
const {
  ELEMENT, TEXT, COMMENT, FRAGMENT, innerOf, nodeArgument, include, domError,
} = require('./wrapper.js');
const { NodeList } = require('./collections.js');
const { Node, ParentNode, handleOf, escapeCss } = require('./node.js');
const { ElementFinder, liveSelection } = require('./element.js');
const { HANDLED_EVENTS } = require('./handlers.js');
const loading = require('./loading.js');
const scripts = require('./scripts.js');

/** What createEvent takes, in lower case, for each class. */
const LEGACY_EVENTS = {
  Event: /^(events?|(html|svg)events)$/, CustomEvent: /^customevent$/, MessageEvent: /^messageevent$/,
  UIEvent: /^uievents?$/, MouseEvent: /^mouseevents?$/, KeyboardEvent: /^keyboardevent$/, FocusEvent: /^focusevent$/,
};

const sectionOf = (document, name) => core.domQuery(handleOf(document), `:root > ${name}`);

class Document extends Node {
  get documentElement() { return core.domChild(handleOf(this), 0, true); }
  get scrollingElement() { return this.documentElement; }
  get head() { return sectionOf(this, 'head'); }
  get body() { return sectionOf(this, 'body'); }
  get activeElement() { return core.domFocused() ?? this.body; }
  get readyState() { return loading.progress.readyState; }
  get currentScript() { return scripts.running.currentScript; }
  get defaultView() { return globalThis; }
  get location() { return globalThis.location; }
  get URL() { return `${globalThis.location}`; }
  get characterSet() { return 'UTF-8'; }
  get compatMode() { return 'CSS1Compat'; }
  get hidden() { return false; }
  get visibilityState() { return 'visible'; }
  get forms() { return liveSelection(this, 'form'); }
  get scripts() { return liveSelection(this, 'script'); }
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

  hasFocus() { return true; }
  getElementById(id) { return core.domElementById(`${id}`); }
  getElementsByName(name) { return liveSelection(this, `[name="${escapeCss(name)}"]`, NodeList); }
  createTextNode(data) { return core.domCreate(TEXT, `${data}`); }
  createComment(data) { return core.domCreate(COMMENT, `${data}`); }
  createDocumentFragment() { return core.domCreate(FRAGMENT, ''); }
  importNode(node, deep) { return nodeArgument(node, 'importNode').node.cloneNode(deep); }

  createElement(name) {
    if (!/^[a-z][^\s/>\0]*$/i.test(name)) {
      throw domError("Failed to execute 'createElement' on 'Document': The tag name provided " +
        `('${name}') is not a valid name.`, 'InvalidCharacterError');
    }
    const element = core.domCreate(ELEMENT, `${name}`.toLowerCase());
    if (innerOf(element).name === 'script') scripts.markUnstarted(innerOf(element));
    return element;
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
defineEventHandlers(Document.prototype, [...HANDLED_EVENTS, 'readystatechange', 'visibilitychange']);

class HTMLDocument extends Document {}

module.exports = { Document, HTMLDocument };
