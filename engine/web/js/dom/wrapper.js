'use strict';
// What joins a script's node objects to the nodes in C.

const { domError } = require('../../../host/js/idl.js');
const { EventTarget } = require('../events.js');

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const FRAGMENT = 11;

// An element's class may have these methods.
/** The parser or cloneNode has made it, with its attributes. Only for EAGER of element_classes.js. */
const PARSED = Symbol('parsed');
/** Is given the name, the old value and the new one, after a script has set or removed an attribute. `class` and `style` may not come. */
const ATTRIBUTE_CHANGED = Symbol('attribute changed');

/**
 * The hidden side of a node. Those of one tree refer to each other through `parent` and `kept`, so
 * a script that can reach any of them keeps the listeners and properties of all.
 * @typedef {object} InnerFields
 * @property {DomHandle} handle
 * @property {number} type
 * @property {string} name
 * @property {any} node what scripts see
 * @property {Inner | null} parent
 * @property {Inner | null} kept one of the children that have wrappers. They are linked, in no order.
 * @property {Inner | null} nextKept
 * @property {Inner | null} previousKept
 * @property {number} version changes whenever its children may have
 * @property {any[] | null} registrations of mutation observers
 * @property {any} custom a custom element's state
 * @property {boolean} isInert of a root: its tree is a template's content, or a copy of that, where nothing comes to life
 * @property {{ forget(attribute: string | null): void } | null} searches of the live lists of its descendants
 * @property {any} classList this and `style` are the parts that loops ask for most
 * @property {any} style
 * @property {Part | null} parts
 */
/** @typedef {{ make: unknown, value: any, next: Part | null }} Part */
/** @typedef {InnerFields & InnerMethods} Inner */

/**
 * SpiderMonkey gives a literal room for sixteen fields at once, and grows a class's object step by step.
 * @type {(handle: DomHandle, type: number, name: string) => Inner}
 */
const makeInner = (handle, type, name) => /** @type {any} */ ({
  __proto__: InnerMethods.prototype, handle, type, name, node: null, parent: null, kept: null, nextKept: null, previousKept: null,
  version: 0, registrations: null, custom: null, isInert: false, searches: null, classList: null, style: null, parts: null,
});

class InnerMethods {
  /** @this {Inner} @param {Inner | null} parent */
  setParent(parent) {
    const { previousKept, nextKept } = this;
    if (previousKept) previousKept.nextKept = nextKept;
    else if (this.parent) this.parent.kept = nextKept;
    if (nextKept) nextKept.previousKept = previousKept;
    this.parent = parent;
    this.previousKept = null;
    this.nextKept = parent && parent.kept;
    if (this.nextKept) this.nextKept.previousKept = this;
    if (parent) parent.kept = this;
  }

  /** @this {Inner} @param {Inner | null} heir the new parent of all its children */
  giveChildrenTo(heir) {
    while (this.kept) this.kept.setParent(heir);
  }

  /**
   * An object that belongs to the node and keeps its identity, such as its dataset.
   * @this {Inner}
   * @param {(inner: Inner) => any} make
   */
  part(make) {
    const known = this.partIfMade(make);
    if (known) return known.value;
    const value = make(this);
    this.parts = { make, value, next: this.parts };
    return value;
  }

  /** @this {Inner} @param {unknown} make */
  partIfMade(make) {
    let part = this.parts;
    while (part && part.make !== make) part = part.next;
    return part;
  }

  /** @this {Inner} @returns {Inner} */
  root() {
    let root = this;
    while (root.parent) root = root.parent;
    return root;
  }

  /** @this {Inner} @param {Inner | null} other */
  contains(other) {
    if (this.kept === null) return other === this;
    while (other && other !== this) other = other.parent;
    return other !== null;
  }
}

/** @type {Inner | null} */
let underConstruction = null;
/** @type {(node: any) => Inner} */
let innerOf;
/** @type {(value: any) => boolean} */
let isNode;

/** Node is built on this, which scripts cannot see. */
class Wrapper extends EventTarget {
  #inner;

  constructor() {
    super();
    if (!underConstruction) throw new TypeError('Illegal constructor');
    this.#inner = underConstruction;
    underConstruction.node = this;
    underConstruction = null;
  }

  static {
    innerOf = (node) => node.#inner;
    isNode = (value) => typeof value === 'object' && value !== null && #inner in value;
  }
}

/** @param {Inner} inner @param {Function} Class */
function construct(inner, Class) {
  underConstruction = inner;
  return Reflect.construct(Wrapper, [], Class);
}

/** @param {any} value @param {string} method */
function nodeArgument(value, method, position = 1, owner = 'Node') {
  if (isNode(value)) return innerOf(value);
  throw new TypeError(
    `Failed to execute '${method}' on '${owner}': parameter ${position} is not of type 'Node'.`);
}

/** @type {(root: Inner, selector: string) => Inner[]} What matches in a subtree, its root included. */
function matchingIn(root, selector) {
  if (root.type === TEXT || root.type === COMMENT) return [];
  const inside = core.domQueryAll(root.handle, selector).map(innerOf);
  return root.type === ELEMENT && core.domClosest(root.handle, selector, false) ? [root, ...inside] : inside;
}

/** Gives `Class` the members of each of `mixins`. */
function include(Class, ...mixins) {
  for (const mixin of mixins) {
    Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin));
  }
}

/**
 * `version` changes with the elements of any tree, and with an id, a name or a form's owner.
 * @type {{ document: any, version: number, hasSearches: boolean }}
 */
const page = { document: null, version: 0, hasSearches: false };

module.exports = {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT, PARSED, ATTRIBUTE_CHANGED,
  makeInner, Wrapper, construct, innerOf, isNode, nodeArgument, matchingIn, include, domError, page,
};
