'use strict';
// Node, the nodes that are not elements, and what parents and children have in common.

const { EventTarget, PARENT, IS_PAGE_WIDE, ACTIVATE, SWALLOWS, LISTENER_ADDED } = require('../events.js');
const {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT, ATTRIBUTE_CHANGED, innerOf, isNode, nodeArgument, include,
  domError, page,
} = require('./wrapper.js');
const { staticNodeList, childNodesOf, childElementsOf } = require('./collections.js');
const mutate = require('./mutate.js');
const { watchMissing } = require('./missing.js');
const { noteClone } = require('./scripts.js');
const { innerOrNull, nextOf, previousOf, checkedInsert, toOneNode, setTextContent } = mutate;

const NAMES = {
  [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment',
};
const CONSTANTS = {
  ELEMENT_NODE: ELEMENT, TEXT_NODE: TEXT, COMMENT_NODE: COMMENT, DOCUMENT_NODE: DOCUMENT,
  DOCUMENT_FRAGMENT_NODE: FRAGMENT, DOCUMENT_POSITION_DISCONNECTED: 1, DOCUMENT_POSITION_PRECEDING: 2,
  DOCUMENT_POSITION_FOLLOWING: 4, DOCUMENT_POSITION_CONTAINS: 8, DOCUMENT_POSITION_CONTAINED_BY: 16,
};

const handleOf = (node) => innerOf(node).handle;
const hasData = (inner) => inner.type === TEXT || inner.type === COMMENT;
/** For the properties that read null as nothing. */
const toText = (value) => (value === null ? '' : `${value}`);

function clone(original, deep, isInert) {
  if (original.type === DOCUMENT) {
    throw domError('Cloning the document is not supported by loopscope.', 'NotSupportedError');
  }
  mutate.reactions.saveTemplates(original);
  const copy = innerOf(core.domClone(original.handle, deep));
  if (!deep && copy.name === 'template') core.domSetValue(copy.handle, '');
  noteClone(original, copy);
  copy.isInert = isInert;
  if (!isInert) mutate.enliven(copy);
  mutate.reactions.custom?.react();
  return copy.node;
}

class Node extends EventTarget {
  constructor() {
    super();
    throw new TypeError('Illegal constructor');
  }

  get nodeType() { return innerOf(this).type; }
  get nodeName() { return NAMES[innerOf(this).type] ?? innerOf(this).name.toUpperCase(); }
  get isConnected() { return core.domIsConnected(handleOf(this)); }
  get ownerDocument() { return innerOf(this).type === DOCUMENT ? null : page.document; }
  get parentNode() { return innerOf(this).parent?.node ?? null; }
  get parentElement() { return innerOf(this).parent?.type === ELEMENT ? this.parentNode : null; }
  get childNodes() { return innerOf(this).part(childNodesOf); }
  get firstChild() { return core.domChild(handleOf(this), 0, false); }
  get lastChild() { return core.domChild(handleOf(this), -1, false); }
  get previousSibling() { return previousOf(innerOf(this)); }
  get nextSibling() { return nextOf(innerOf(this)); }

  get nodeValue() { return hasData(innerOf(this)) ? core.domText(handleOf(this)) : null; }
  set nodeValue(value) {
    if (hasData(innerOf(this))) mutate.setData(innerOf(this), `${value ?? ''}`);
  }

  get textContent() { return innerOf(this).type === DOCUMENT ? null : core.domText(handleOf(this)); }
  set textContent(value) {
    const inner = innerOf(this);
    const text = `${value ?? ''}`;
    if (hasData(inner)) mutate.setData(inner, text);
    else if (inner.type !== DOCUMENT) setTextContent(inner, text);
  }

  hasChildNodes() { return core.domChildCount(handleOf(this), false) > 0; }
  isSameNode(other) { return this === other; }
  normalize() { require('./compare.js').normalize(innerOf(this)); }

  isEqualNode(other) {
    return other != null && require('./compare.js').areEqual(innerOf(this), nodeArgument(other, 'isEqualNode'));
  }

  compareDocumentPosition(other) {
    return require('./compare.js').positionOf(nodeArgument(other, 'compareDocumentPosition'), innerOf(this));
  }

  contains(other) {
    return other != null && innerOf(this).contains(nodeArgument(other, 'contains'));
  }

  getRootNode() { return innerOf(this).root().node; }
  cloneNode(deep) { return clone(innerOf(this), Boolean(deep), innerOf(this).root().isInert); }

  appendChild(node) {
    return checkedInsert(innerOf(this), nodeArgument(node, 'appendChild'), null, 'appendChild');
  }

  insertBefore(node, child) {
    const inserted = nodeArgument(node, 'insertBefore');
    const before = child == null ? null : nodeArgument(child, 'insertBefore', 2);
    return checkedInsert(innerOf(this), inserted, before, 'insertBefore');
  }

  replaceChild(node, child) {
    const inserted = nodeArgument(node, 'replaceChild');
    const replaced = nodeArgument(child, 'replaceChild', 2);
    mutate.checkInsertion(innerOf(this), inserted, replaced, 'replaceChild', true);
    mutate.replace(replaced, inserted);
    return child;
  }

  removeChild(child) {
    const removed = nodeArgument(child, 'removeChild');
    if (removed.parent !== innerOf(this)) {
      throw domError("Failed to execute 'removeChild' on 'Node': The node to be removed is not a " +
        'child of this node.', 'NotFoundError');
    }
    mutate.remove(removed);
    return child;
  }

  [ACTIVATE](event, dispatch) { return require('./activation.js').dispatchClick(innerOf(this), event, dispatch); }

  [PARENT](eventType) {
    const { type, parent } = innerOf(this);
    if (type === DOCUMENT) return eventType === 'load' || this !== page.document ? null : globalThis;
    return parent && parent.node;
  }

  [IS_PAGE_WIDE]() { return [page.document, page.document.documentElement, page.document.body].includes(this); }

  /** Like a browser's console, this shows the markup rather than the properties. */
  [Symbol.for('nodejs.util.inspect.custom')]() {
    if (!isNode(this)) return this;
    const { type, handle } = innerOf(this);
    if (type === DOCUMENT || type === FRAGMENT) return NAMES[type];
    if (type === TEXT) return `#text ${JSON.stringify(core.domText(handle))}`;
    const html = mutate.serialize(innerOf(this), true);
    if (type === COMMENT || (html.length <= 120 && !html.includes('\n'))) return html;
    return `${html.slice(0, html.indexOf('>') + 1)}…</${innerOf(this).name}>`;
  }
}

for (const [name, value] of Object.entries(CONSTANTS)) {
  for (const holder of [Node, Node.prototype]) Object.defineProperty(holder, name, { value, enumerable: true });
}
// The watcher lies above EventTarget, so that the chain up to there is the standard one. What gets as
// far as the watcher is slow, and the hooks are asked for all the time.
for (const hook of [PARENT, ACTIVATE, SWALLOWS, LISTENER_ADDED, ATTRIBUTE_CHANGED]) {
  Object.defineProperty(EventTarget.prototype, hook, { writable: true });
}
watchMissing(EventTarget);

/** The result of a native that takes a selector. */
function queried(result, method, node) {
  if (typeof result !== 'string') return result;
  const owner = innerOf(node).type === DOCUMENT ? 'Document' : 'Element';
  throw domError(`Failed to execute '${method}' on '${owner}': ${result}`, 'SyntaxError');
}

const ParentNode = {
  get children() { return innerOf(this).part(childElementsOf); },
  get childElementCount() { return core.domChildCount(handleOf(this), true); },
  get firstElementChild() { return core.domChild(handleOf(this), 0, true); },
  get lastElementChild() { return core.domChild(handleOf(this), -1, true); },

  append(...nodes) {
    checkedInsert(innerOf(this), toOneNode(nodes, 'append'), null, 'append');
  },

  prepend(...nodes) {
    const node = toOneNode(nodes, 'prepend');
    const first = innerOrNull(core.domChild(handleOf(this), 0, false));
    checkedInsert(innerOf(this), node, first, 'prepend');
  },

  replaceChildren(...nodes) {
    const node = toOneNode(nodes, 'replaceChildren');
    mutate.checkInsertion(innerOf(this), node, null, 'replaceChildren');
    mutate.detach(node);
    mutate.replaceAll(innerOf(this), node);
  },

  querySelector(selector) {
    return queried(core.domQuery(handleOf(this), `${selector}`), 'querySelector', this);
  },

  querySelectorAll(selector) {
    const found = core.domQueryAll(handleOf(this), `${selector}`);
    return staticNodeList(queried(found, 'querySelectorAll', this));
  },
};

/** The nearest sibling in the direction of `step` that is not about to be moved. */
function stayingSibling(inner, step, moved) {
  do inner = innerOrNull(step(inner));
  while (inner && moved.includes(inner.node));
  return inner;
}

const ChildNode = {
  get previousElementSibling() { return core.domSibling(handleOf(this), -1, true); },
  get nextElementSibling() { return core.domSibling(handleOf(this), 1, true); },

  before(...nodes) {
    const { parent } = innerOf(this);
    if (!parent) return;
    const previous = stayingSibling(innerOf(this), previousOf, nodes);
    const node = toOneNode(nodes, 'before');
    const next = previous ? nextOf(previous) : core.domChild(parent.handle, 0, false);
    checkedInsert(parent, node, innerOrNull(next), 'before');
  },

  after(...nodes) {
    const { parent } = innerOf(this);
    if (!parent) return;
    const next = stayingSibling(innerOf(this), nextOf, nodes);
    checkedInsert(parent, toOneNode(nodes, 'after'), next, 'after');
  },

  replaceWith(...nodes) {
    const inner = innerOf(this);
    const { parent } = inner;
    if (!parent) return;
    const next = stayingSibling(inner, nextOf, nodes);
    const node = toOneNode(nodes, 'replaceWith');
    if (inner.parent !== parent) return void checkedInsert(parent, node, next, 'replaceWith');
    mutate.checkInsertion(parent, node, inner, 'replaceWith', true);
    mutate.replace(inner, node);
  },

  remove() { mutate.remove(innerOf(this)); },
};

class CharacterData extends Node {
  get data() { return core.domText(handleOf(this)); }
  set data(value) { mutate.setData(innerOf(this), toText(value)); }
  get length() { return this.data.length; }

  substringData(offset, count) { return this.data.substr(checkedOffset(this, offset), count >>> 0); }
  appendData(text) { this.data += `${text}`; }
  insertData(offset, text) { this.replaceData(offset, 0, text); }
  deleteData(offset, count) { this.replaceData(offset, count, ''); }

  replaceData(offset, count, text) {
    const start = checkedOffset(this, offset);
    this.data = `${this.data.slice(0, start)}${text}${this.data.slice(start + (count >>> 0))}`;
  }
}
include(CharacterData, ChildNode);

function checkedOffset(node, offset) {
  if (offset >>> 0 <= node.length) return offset >>> 0;
  throw domError(`The offset ${offset} is greater than the node's length (${node.length}).`,
    'IndexSizeError');
}

/** A class whose `new` makes a node in C, and returns its wrapper. */
function constructible(name, Base, type) {
  const Class = function (data = '') {
    return core.domCreate(type, `${data}`);
  };
  Object.defineProperty(Class, 'name', { value: name });
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  return Object.setPrototypeOf(Class, Base);
}

const Text = constructible('Text', CharacterData, TEXT);
const Comment = constructible('Comment', CharacterData, COMMENT);
const DocumentFragment = constructible('DocumentFragment', Node, FRAGMENT);

include(Text, {
  get wholeText() { return require('./compare.js').wholeText(this); },
  splitText(offset) { return require('./compare.js').splitText(this, offset); },
});

/** For a selector: `text` as a name or inside quotes. */
const escapeCss = (text) =>
  `${text}`.replace(/^\d|[^\w\u0080-\uffff]/g, (c) => `\\${c.charCodeAt(0).toString(16)} `);

include(DocumentFragment, ParentNode, {
  getElementById(id) { return core.domQuery(handleOf(this), `[id="${escapeCss(id)}"]`); },
});

module.exports = {
  Node, CharacterData, Text, Comment, DocumentFragment, ParentNode, ChildNode, handleOf, toText,
  queried, escapeCss, clone,
};
