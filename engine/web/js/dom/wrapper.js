'use strict';
// What joins a script's node objects to the nodes in C.

const { domError } = require('../../../host/js/idl.js');
const { EventTarget } = require('../events.js');

const ELEMENT = 1;
const TEXT = 3;
const COMMENT = 8;
const DOCUMENT = 9;
const FRAGMENT = 11;

/**
 * The hidden side of a node. Those of one tree refer to each other through `parent` and `kept`, so
 * a script that can reach any of them keeps the listeners and properties of all.
 */
class Inner {
  /** @param {DomHandle} handle @param {number} type @param {string} name */
  constructor(handle, type, name) {
    this.handle = handle;
    this.type = type;
    this.name = name;
    /** @type {any} What scripts see. */
    this.node = null;
    /** @type {Inner | null} */
    this.parent = null;
    /** @type {Set<Inner> | null} The children that have wrappers; never empty. */
    this.kept = null;
    /** Changes whenever a child with a wrapper may have changed places. */
    this.version = 0;
    /** @type {any[] | null} Of mutation observers. */
    this.registrations = null;
    /** @type {Map<unknown, any> | null} */
    this.parts = null;
  }

  /** @param {Inner | null} parent */
  setParent(parent) {
    const old = this.parent;
    if (old?.kept?.delete(this) && old.kept.size === 0) old.kept = null;
    this.parent = parent;
    if (parent) (parent.kept ??= new Set()).add(this);
  }

  /**
   * An object that belongs to the node and keeps its identity, such as its classList.
   * @param {(inner: Inner) => any} make
   */
  part(make) {
    const parts = (this.parts ??= new Map());
    if (!parts.has(make)) parts.set(make, make(this));
    return parts.get(make);
  }

  /** @param {Inner | null} other */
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

/** Gives `Class` the members of each of `mixins`. */
function include(Class, ...mixins) {
  for (const mixin of mixins) {
    Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(mixin));
  }
}

/** @type {{ document: any, version: number }} `version` changes with any tree, id or class. */
const page = { document: null, version: 0 };

module.exports = {
  ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT,
  Inner, Wrapper, construct, innerOf, isNode, nodeArgument, include, domError, page,
};
