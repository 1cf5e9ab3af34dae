'use strict';
// The parts of Node and Text that few pages use: comparing nodes, and joining or splitting texts.

const { ELEMENT, TEXT, innerOf } = require('./wrapper.js');
const mutate = require('./mutate.js');

const [DISCONNECTED, PRECEDING, FOLLOWING, CONTAINS, CONTAINED_BY, ARBITRARY] = [1, 2, 4, 8, 16, 32];

function pathFromRoot(inner) {
  const path = [];
  for (; inner; inner = inner.parent) path.push(inner);
  return path.reverse();
}

/** https://dom.spec.whatwg.org/#dom-node-comparedocumentposition */
function positionOf(other, reference) {
  if (other === reference) return 0;
  if (other.contains(reference)) return CONTAINS | PRECEDING;
  if (reference.contains(other)) return CONTAINED_BY | FOLLOWING;
  const [theirs, ours] = [other, reference].map(pathFromRoot);
  const fork = ours.findIndex((inner, depth) => inner !== theirs[depth]);
  if (fork === 0) return DISCONNECTED | ARBITRARY | FOLLOWING;
  const siblings = mutate.childrenOf(ours[fork - 1]);
  return siblings.indexOf(theirs[fork].node) < siblings.indexOf(ours[fork].node) ? PRECEDING : FOLLOWING;
}

function summaryOf(node) {
  const names = node.nodeType === ELEMENT ? node.getAttributeNames().sort() : [];
  return JSON.stringify([node.nodeName, node.nodeValue, names.map((name) => [name, node.getAttribute(name)])]);
}

function areEqual(a, b) {
  const [ours, theirs] = [a, b].map(mutate.childrenOf);
  return summaryOf(a.node) === summaryOf(b.node) && ours.length === theirs.length &&
    ours.every((child, i) => areEqual(innerOf(child), innerOf(theirs[i])));
}

const isText = (node) => node?.nodeType === TEXT;

/** https://dom.spec.whatwg.org/#dom-node-normalize */
function normalize(parent) {
  for (const child of mutate.childrenOf(parent)) {
    if (!isText(child)) {
      normalize(innerOf(child));
    } else if (child.data === '' || isText(child.previousSibling)) {
      if (child.data) child.previousSibling.appendData(child.data);
      child.remove();
    }
  }
}

function splitText(text, offset) {
  const rest = mutate.createText(text.substringData(offset, -1)).node;
  text.deleteData(offset, -1);
  text.after(rest);
  return rest;
}

function wholeText(text) {
  while (isText(text.previousSibling)) text = text.previousSibling;
  let whole = '';
  for (; isText(text); text = text.nextSibling) whole += text.data;
  return whole;
}

module.exports = { positionOf, areEqual, normalize, splitText, wholeText };
