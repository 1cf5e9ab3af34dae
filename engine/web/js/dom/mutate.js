'use strict';
// Every change to a tree goes through here, which keeps wrappers and observers in step with C.
// https://dom.spec.whatwg.org/#mutation-algorithms

const {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT, ATTRIBUTE_CHANGED, innerOf, isNode, domError, page,
} = require('./wrapper.js');
const { isObserved, queueRecord, followRemoved } = require('./observer.js');

/** Filled in by the files that build on this one. */
const reactions = {
  /** @type {(node: any) => any[]} The scripts in a node that have yet to start. */
  unstartedIn: () => [],
  /** A script has entered a tree, or got a child or a `src`. */
  scriptChanged(_script) {},
  asyncAdded(_script) {},
  handlerAttributeChanged(_element, _name, _value) {},
  /** The parser or cloneNode has made this subtree, or it has left an inert one. */
  parsed(_root) {},
  /** Before C copies or serializes a subtree. */
  saveTemplates(_root) {},
  /** @type {typeof import('./custom_elements.js').lifecycle | null} Null until an element is defined. */
  custom: null,
  /** @type {{checkedIn: (root: any) => any[], settle: (radio: any) => void} | null} Null until one is checked. */
  radios: null,
};

/** @param {any} node A wrapper, or null. */
const innerOrNull = (node) => node && innerOf(node);
const nextOf = (inner) => core.domSibling(inner.handle, 1, false);
const previousOf = (inner) => core.domSibling(inner.handle, -1, false);

function childrenOf(parent) {
  const nodes = [];
  for (let node = core.domChild(parent.handle, 0, false); node; node = nextOf(innerOf(node))) {
    nodes.push(node);
  }
  return nodes;
}

const createText = (text) => innerOf(core.domCreate(TEXT, text));
const createFragment = () => innerOf(core.domCreate(FRAGMENT, ''));
const parseHtml = (context, html) => innerOf(core.domParse(context.handle, html));

/** For what innerHTML or cloneNode has made. Its custom elements are upgraded when the call ends. */
function enliven(root) {
  reactions.parsed(root);
  reactions.custom?.upgradeAll(root);
}

/** Markup that is about to enter `context`. */
function parseFor(context, html) {
  const fragment = parseHtml(context, html);
  if (!context.root().isInert) enliven(fragment);
  return fragment;
}

function serialize(node, outer) {
  reactions.saveTemplates(node);
  return core.domSerialize(node.handle, outer);
}

/** For live lists. With a null `attribute`, elements have come or gone. */
function forgetSearches(inner, attribute) {
  for (; inner && page.hasSearches; inner = inner.parent) inner.searches?.forget(attribute);
}

const isData = (node) => node.type === TEXT || node.type === COMMENT;

function childrenChanged(parent, areElements) {
  parent.version++;
  if (!areElements) return;
  page.version++;
  forgetSearches(parent, null);
}

/** `child` is what `node` goes before or, if `replaces`, instead of. */
function checkInsertion(parent, node, child, method, replaces = false) {
  let problem = '';
  let name = 'HierarchyRequestError';
  if (isData(parent)) {
    problem = 'This node type does not support this method.';
  } else if (node.contains(parent)) {
    problem = 'The new child element contains the parent.';
  } else if (child && child.parent !== parent) {
    const role = replaces ? 'to be replaced' : 'before which the new node is to be inserted';
    problem = `The node ${role} is not a child of this node.`;
    name = 'NotFoundError';
  } else if (node.type === DOCUMENT || (parent.type === DOCUMENT && node.type === TEXT)) {
    problem = `Nodes of type '${node.node.nodeName}' may not be inserted inside nodes of type ` +
      `'${parent.node.nodeName}'.`;
  } else if (parent.type === DOCUMENT && node.type !== COMMENT && parent.node.documentElement &&
      !(replaces && child.type === ELEMENT)) {
    problem = 'Only one element on document allowed.';
  }
  if (!problem) return;
  const owner = /Child$|^insertBefore/.test(method) ? 'Node' : 'Element';
  throw domError(`Failed to execute '${method}' on '${owner}': ${problem}`, name);
}

/** Tells observers that `node` is about to leave its parent. */
function announceRemoval(node) {
  if (!isObserved(node.parent)) return;
  const details = { removed: [node.node], previous: previousOf(node), next: nextOf(node) };
  queueRecord('childList', node.parent, details);
  followRemoved(node, node.parent);
}

function unlink(node, isWrite) {
  reactions.custom?.leaving(node);
  core.domRemove(node.handle, isWrite);
  childrenChanged(node.parent, !isData(node));
  node.isInert = node.root().isInert;
  node.setParent(null);
}

/** A removal that is part of a larger change. */
function detach(node, isWrite = true) {
  if (!node.parent) return;
  announceRemoval(node);
  unlink(node, isWrite);
}

function remove(node, isWrite = true) {
  detach(node, isWrite);
  reactions.custom?.react();
}

/** Takes `node`, or a fragment's children, from their old place as far as JavaScript knows. */
function adopt(node, parent) {
  // These come first, since they may give a fragment's children their wrappers.
  if (node.root().isInert && !parent.root().isInert) reactions.parsed(node);
  reactions.custom?.leaving(node);
  reactions.custom?.entering(node, parent);
  if (node.type !== FRAGMENT) {
    node.isInert = false;
    if (node.parent) {
      announceRemoval(node);
      childrenChanged(node.parent, !isData(node));
    }
    node.setParent(parent);
  } else {
    const removed = isObserved(node) ? childrenOf(node) : [];
    if (removed.length) queueRecord('childList', node, { removed });
    node.giveChildrenTo(parent);
    childrenChanged(node, true);
  }
  childrenChanged(parent, !isData(node));
}

const nodesOf = (node) => (node.type === FRAGMENT ? childrenOf(node) : [node.node]);

/** What acts when it is inserted, or null. It is found beforehand, since a fragment is empty afterwards. */
function arrivalsIn(node) {
  const scripts = reactions.unstartedIn(node);
  const radios = reactions.radios?.checkedIn(node);
  return scripts.length || radios?.length ? { scripts, radios } : null;
}

/** Of the page's code that an insertion runs, scripts come first, then custom elements. */
function finishInsertion(parent, arrivals) {
  arrivals?.radios?.forEach((radio) => reactions.radios?.settle(radio));
  const waiting = reactions.custom?.takeQueue();
  if (parent.name === 'script') reactions.scriptChanged(parent);
  arrivals?.scripts.forEach((script) => reactions.scriptChanged(script));
  reactions.custom?.react(waiting);
}

/** The parser's insertions are not writes: they are what the page starts as. */
function insert(parent, node, before, isWrite = true, removed = []) {
  if (before === node) before = innerOrNull(nextOf(node));
  if (!isWrite) {
    reactions.custom?.parsed(node);
    reactions.parsed(node);
  }
  const added = isObserved(parent) ? nodesOf(node) : null;
  const arrivals = arrivalsIn(node);
  adopt(node, parent);
  core.domInsert(parent.handle, node.handle, before && before.handle, isWrite);
  if (added && added.length + removed.length) {
    const next = before && before.node;
    const first = added[0] ?? next;
    const previous = first ? previousOf(innerOf(first)) : core.domChild(parent.handle, -1, false);
    queueRecord('childList', parent, { added, removed, previous, next });
  }
  finishInsertion(parent, arrivals);
}

function replace(child, node) {
  const { parent } = child;
  let before = innerOrNull(nextOf(child));
  if (before === node) before = innerOrNull(nextOf(node));
  if (node === child) return insert(parent, node, before);
  detach(node, false);
  if (isObserved(parent)) followRemoved(child, parent);
  unlink(child, true);
  insert(parent, node, before, true, [child.node]);
}

/** `content` has no parent, and may be null. */
function replaceAll(parent, content) {
  if (isObserved(parent)) {
    const removed = childrenOf(parent);
    const added = content ? nodesOf(content) : [];
    for (const node of removed) followRemoved(innerOf(node), parent);
    if (added.length + removed.length) queueRecord('childList', parent, { added, removed });
  }
  if (reactions.custom && parent.kept) childrenOf(parent).map(innerOf).forEach(reactions.custom.leaving);
  parent.giveChildrenTo(null);
  const arrivals = content && arrivalsIn(content);
  if (content) adopt(content, parent);
  childrenChanged(parent, core.domChildCount(parent.handle, true) > 0);
  core.domReplaceAll(parent.handle, content && content.handle);
  finishInsertion(parent, arrivals);
}

/** Where no script can tell the old children from new ones, C reuses the text node. */
function replaceUnseen(parent, text, isHtml) {
  parent.version++;
  return parent.kept === null && parent.name !== 'script' && !isObserved(parent) &&
    core.domReplaceWithText(parent.handle, text, isHtml);
}

function setTextContent(parent, text) {
  if (!replaceUnseen(parent, text, false)) replaceAll(parent, text ? createText(text) : null);
}

function setInnerHtml(parent, html) {
  if (!replaceUnseen(parent, html, true)) replaceAll(parent, parseFor(parent, html));
}

function setData(node, text) {
  if (isObserved(node)) queueRecord('characterData', node, { oldValue: core.domText(node.handle) });
  core.domSetData(node.handle, text);
}

/** A `value` of null removes it. */
function setAttribute(element, name, value) {
  if (value === null && core.domAttribute(element.handle, name) === null) return;
  const isWatched = isObserved(element);
  const hook = element.node[ATTRIBUTE_CHANGED];
  const oldValue = isWatched || hook || element.custom ? core.domAttribute(element.handle, name) : null;
  if (isWatched) queueRecord('attributes', element, { name, oldValue });
  core.domSetAttribute(element.handle, name, value);
  if (name === 'class' || name === 'name' || name === 'href') forgetSearches(element.parent, name);
  if (name === 'id' || name === 'name' || name === 'form') page.version++;
  else if (name === 'src' && value !== null) reactions.scriptChanged(element);
  else if (name === 'async' && value !== null) reactions.asyncAdded(element);
  else if (name.startsWith('on')) reactions.handlerAttributeChanged(element, name, value);
  hook?.call(element.node, name, oldValue, value);
  if (element.custom) reactions.custom?.attributeChanged(element, name, oldValue, value);
}

/** Whether no script hears of a change to its classes or its style, so that C may make it directly. */
const isUnheard = (element) => !element.custom && !isObserved(element);

/** @type {(element: any, added: string, removed: string) => void} */
function editClasses(element, added, removed) {
  const text = core.domEditClasses(element.handle, added, removed, isUnheard(element));
  if (text === null) forgetSearches(element.parent, 'class');
  else setAttribute(element, 'class', text);
}

const toNode = (value) => (isNode(value) ? innerOf(value) : createText(`${value}`));

/** https://dom.spec.whatwg.org/#convert-nodes-into-a-node */
function toOneNode(values, method) {
  if (values.length === 1) return toNode(values[0]);
  const nodes = values.map(toNode);
  const fragment = createFragment();
  for (const node of nodes) {
    checkInsertion(fragment, node, null, method);
    adopt(node, fragment);
    core.domInsert(fragment.handle, node.handle, null, true);
  }
  return fragment;
}

function checkedInsert(parent, node, before, method) {
  checkInsertion(parent, node, before, method);
  insert(parent, node, before);
  return node.node;
}

module.exports = {
  reactions, innerOrNull, nextOf, previousOf, childrenOf, createText, parseHtml,
  parseFor, enliven, serialize, checkInsertion, checkedInsert, insert, detach, remove, replace, replaceAll,
  setTextContent, setInnerHtml, setData, setAttribute, isUnheard, editClasses, toOneNode,
};
