'use strict';
// Every change to a tree goes through here, which keeps wrappers and observers in step with C.
// https://dom.spec.whatwg.org/#mutation-algorithms

const {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT, innerOf, isNode, domError, page,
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

function childrenChanged(parent) {
  parent.version++;
  page.version++;
}

/** `child` is what `node` goes before or, if `replaces`, instead of. */
function checkInsertion(parent, node, child, method, replaces = false) {
  let problem = '';
  let name = 'HierarchyRequestError';
  if (parent.type === TEXT || parent.type === COMMENT) {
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
  core.domRemove(node.handle, isWrite);
  childrenChanged(node.parent);
  node.setParent(null);
}

function remove(node, isWrite = true) {
  if (!node.parent) return;
  announceRemoval(node);
  unlink(node, isWrite);
}

/** Takes `node`, or a fragment's children, from their old place as far as JavaScript knows. */
function adopt(node, parent) {
  if (node.type !== FRAGMENT) {
    if (node.parent) {
      announceRemoval(node);
      childrenChanged(node.parent);
    }
    node.setParent(parent);
  } else {
    const removed = isObserved(node) ? childrenOf(node) : [];
    if (removed.length) queueRecord('childList', node, { removed });
    for (const child of node.kept ?? []) child.setParent(parent);
    node.version++;
  }
  childrenChanged(parent);
}

const nodesOf = (node) => (node.type === FRAGMENT ? childrenOf(node) : [node.node]);

function startScripts(parent, scripts) {
  if (parent.name === 'script') reactions.scriptChanged(parent);
  for (const script of scripts) reactions.scriptChanged(script);
}

/** The parser's insertions are not writes: they are what the page starts as. */
function insert(parent, node, before, isWrite = true, removed = []) {
  if (before === node) before = innerOrNull(nextOf(node));
  const added = isObserved(parent) ? nodesOf(node) : null;
  const scripts = reactions.unstartedIn(node);
  adopt(node, parent);
  core.domInsert(parent.handle, node.handle, before && before.handle, isWrite);
  if (added && added.length + removed.length) {
    const next = before && before.node;
    const first = added[0] ?? next;
    const previous = first ? previousOf(innerOf(first)) : core.domChild(parent.handle, -1, false);
    queueRecord('childList', parent, { added, removed, previous, next });
  }
  startScripts(parent, scripts);
}

function replace(child, node) {
  const { parent } = child;
  let before = innerOrNull(nextOf(child));
  if (before === node) before = innerOrNull(nextOf(node));
  if (node === child) return insert(parent, node, before);
  if (node.parent) remove(node, false);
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
  for (const child of parent.kept ?? []) child.setParent(null);
  const scripts = content ? reactions.unstartedIn(content) : [];
  if (content) adopt(content, parent);
  childrenChanged(parent);
  core.domReplaceAll(parent.handle, content && content.handle);
  startScripts(parent, scripts);
}

/** Where no script can tell the old children from new ones, C reuses the text node. */
function replaceUnseen(parent, text, isHtml) {
  return parent.kept === null && parent.name !== 'script' && !isObserved(parent) &&
    core.domReplaceWithText(parent.handle, text, isHtml);
}

function setTextContent(parent, text) {
  if (!replaceUnseen(parent, text, false)) replaceAll(parent, text ? createText(text) : null);
}

function setInnerHtml(parent, html) {
  if (!replaceUnseen(parent, html, true)) replaceAll(parent, parseHtml(parent, html));
}

function setData(node, text) {
  if (isObserved(node)) queueRecord('characterData', node, { oldValue: core.domText(node.handle) });
  core.domSetData(node.handle, text);
}

/** A `value` of null removes it. */
function setAttribute(element, name, value) {
  if (value === null && core.domAttribute(element.handle, name) === null) return;
  if (isObserved(element)) {
    queueRecord('attributes', element, { name, oldValue: core.domAttribute(element.handle, name) });
  }
  core.domSetAttribute(element.handle, name, value);
  if (name === 'id' || name === 'class' || name === 'name' || name === 'form') page.version++;
  else if (name === 'src' && value !== null) reactions.scriptChanged(element);
  else if (name === 'async' && value !== null) reactions.asyncAdded(element);
  else if (name.startsWith('on')) reactions.handlerAttributeChanged(element, name, value);
}

/** https://dom.spec.whatwg.org/#convert-nodes-into-a-node */
function toOneNode(values, method) {
  const nodes = values.map((value) => (isNode(value) ? innerOf(value) : createText(`${value}`)));
  if (nodes.length === 1) return nodes[0];
  const fragment = createFragment();
  for (const node of nodes) checkedInsert(fragment, node, null, method);
  return fragment;
}

function checkedInsert(parent, node, before, method) {
  checkInsertion(parent, node, before, method);
  insert(parent, node, before);
  return node.node;
}

module.exports = {
  reactions, innerOrNull, nextOf, previousOf, childrenOf, createText, createFragment, parseHtml,
  checkInsertion, checkedInsert, insert, remove, replace, replaceAll, setTextContent, setInnerHtml,
  setData, setAttribute, toOneNode,
};
