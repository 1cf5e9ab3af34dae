'use strict';
// https://html.spec.whatwg.org/multipage/custom-elements.html
// DEVIATION: there is one registry, no shadow trees, and no form-associated elements.

const { defineInterfaces, isObject, toDictionary, toSequence, toText } = require('../../../host/js/idl.js');
const { ELEMENT, innerOf, nodeArgument, matchingIn, domError, page } = require('./wrapper.js');
const { Unconstructible } = require('./collections.js');
const { escapeCss } = require('./node.js');
const { reactions, setAttribute } = require('./mutate.js');

const CALLBACKS = ['connectedCallback', 'disconnectedCallback', 'adoptedCallback', 'attributeChangedCallback'];
const RESERVED = /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

/**
 * @typedef {object} Definition
 * @property {string} name
 * @property {string} localName the same, unless it extends a built-in element
 * @property {any} Class
 * @property {string} selector
 * @property {Record<string, Function | undefined>} callbacks
 * @property {Set<string>} observed
 * @property {any[]} underUpgrade the elements that wait for their `super()`, or null once they have had it
 */

/** @type {Map<string, Definition>} */
const byName = new Map();
/** @type {Map<unknown, Definition>} */
const byClass = new Map();
/** @type {Map<string, {promise: Promise<unknown>, resolve: (Class: unknown) => void}>} */
const awaited = new Map();
/** A selector for the elements of every definition. */
let defined = '';
let isDefining = false;
/** @type {any[]} The elements whose reactions run when the DOM call that is under way returns. */
let queue = [];

/** An element's `custom`. It has a definition from its upgrade on, unless that fails. */
const stateOf = (element) => (element.custom ??= { definition: null, hasFailed: false, reactions: [] });

function enqueue(element, reaction) {
  stateOf(element).reactions.push(reaction);
  queue.push(element);
}

function enqueueCallback(element, name, ...args) {
  const callback = element.custom?.definition?.callbacks[name];
  if (callback) enqueue(element, () => core.asScript(callback, element.node, ...args));
}

function takeQueue() {
  const elements = queue;
  queue = [];
  return elements;
}

function react(elements = takeQueue()) {
  for (const { custom } of elements) while (custom.reactions.length) custom.reactions.shift()();
}

function enqueueAttribute(element, name, oldValue, value) {
  if (!element.custom.definition?.observed.has(name)) return;
  enqueueCallback(element, 'attributeChangedCallback', name, oldValue, value, null);
}

function definitionFor({ name, handle }) {
  const definition = byName.get(name) ?? byName.get(core.domAttribute(handle, 'is') ?? '');
  return definition?.localName === name ? definition : undefined;
}

const attributesOf = ({ handle }) => {
  /** @type {[string, string | null][]} */
  const attributes = [];
  for (let name; (name = core.domAttributeName(handle, attributes.length)) !== null;) {
    attributes.push([name, core.domAttribute(handle, name)]);
  }
  return attributes;
};

/** Whether the class's constructor, and then `check`, ran without an error. One is reported. */
function runConstructor(element, { Class, underUpgrade }, check) {
  underUpgrade.push(element);
  let hasWorked = false;
  core.asScript(() => {
    if (new Class() !== element.node) {
      throw new TypeError('A custom element constructor must call super() first, and return no other object.');
    }
    check?.();
    hasWorked = true;
  });
  underUpgrade.pop();
  return hasWorked;
}

/** https://html.spec.whatwg.org/multipage/custom-elements.html#concept-upgrade-an-element */
function upgrade(element, definition, check = /** @type {(() => void) | undefined} */ (undefined)) {
  const state = stateOf(element);
  if (state.definition || state.hasFailed) return;
  state.definition = definition;
  const outer = takeQueue();
  for (const [name, value] of attributesOf(element)) enqueueAttribute(element, name, null, value);
  if (core.domIsConnected(element.handle)) enqueueCallback(element, 'connectedCallback');
  // Until its constructor has ended, the element hears of nothing new. The caller runs what it has.
  queue = [];
  state.definition = null;
  state.hasFailed = true;
  if (runConstructor(element, definition, check)) {
    Object.assign(state, { definition, hasFailed: false });
    core.domSetDefined(element.handle);
  } else {
    state.reactions.length = 0;
  }
  queue = outer;
}

function enqueueUpgrade(element) {
  const definition = definitionFor(element);
  if (definition && !element.custom?.definition) enqueue(element, () => upgrade(element, definition));
}

/** Runs the constructor on a new, empty element. */
function constructNow(element) {
  const definition = definitionFor(element);
  if (!definition) return;
  const { handle } = element;
  const attributeCount = attributesOf(element).length;
  upgrade(element, definition, () => {
    const problem = (attributesOf(element).length > attributeCount && 'attributes') ||
      (core.domChildCount(handle, false) > 0 && 'children') || (element.parent && 'a parent');
    if (!problem) return;
    throw domError(`Failed to execute 'createElement' on 'Document': The result must not have ${problem}`,
      'NotSupportedError');
  });
  react([element]);
}

/** What mutate.js calls, once an element has been defined. */
const lifecycle = {
  takeQueue,
  react,
  constructNow,
  holdsDefined: (root) => matchingIn(root, defined).length > 0,
  upgradeAll(root) { matchingIn(root, defined).forEach(enqueueUpgrade); },

  /** Before `root` enters `parent`. */
  entering(root, parent) {
    if (!core.domIsConnected(parent.handle)) return;
    for (const element of matchingIn(root, defined)) {
      if (element.custom?.definition) enqueueCallback(element, 'connectedCallback');
      else enqueueUpgrade(element);
    }
  },

  /** Before `root` leaves its parent. A custom element has a wrapper, so its ancestors keep theirs. */
  leaving(root) {
    if (!(root.kept || root.custom) || !core.domIsConnected(root.handle)) return;
    for (const element of matchingIn(root, defined)) enqueueCallback(element, 'disconnectedCallback');
  },

  attributeChanged(element, name, oldValue, value) {
    enqueueAttribute(element, name, oldValue, value);
    react();
  },

  /** The page's parser constructs an element first, then gives it its attributes, and then inserts it. */
  parsed(element) {
    if (element.type !== ELEMENT || !definitionFor(element)) return;
    const attributes = attributesOf(element).filter(([name]) => name !== 'is');
    for (const [name] of attributes) core.domSetAttribute(element.handle, name, null);
    constructNow(element);
    for (const [name, value] of attributes) {
      core.domSetAttribute(element.handle, name, value);
      enqueueAttribute(element, name, null, value);
    }
    react();
  },
};

/** What `super()` returns. https://html.spec.whatwg.org/multipage/dom.html#html-element-constructors */
function constructElement(Class) {
  const definition = byClass.get(Class);
  if (!definition) throw new TypeError("Failed to construct 'HTMLElement': Illegal constructor");
  const { underUpgrade, name, localName } = definition;
  let element = underUpgrade.at(-1);
  if (element === null) throw new TypeError("Failed to construct 'HTMLElement': This instance is already constructed");
  if (element) {
    underUpgrade[underUpgrade.length - 1] = null;
  } else {
    element = innerOf(core.domCreate(ELEMENT, localName));
    if (localName !== name) setAttribute(element, 'is', name);
    stateOf(element).definition = definition;
    core.domSetDefined(element.handle);
  }
  return Object.setPrototypeOf(element.node, Class.prototype);
}

const failure = (method, problem) => `Failed to execute '${method}' on 'CustomElementRegistry': ${problem}`;
const isCustomName = (name) => /^[a-z][^A-Z\s/>\0]*$/.test(name) && name.includes('-') && !RESERVED.test(name);
const nameError = (method, name) => domError(failure(method, `"${name}" is not a valid custom element name`), 'SyntaxError');

/** The callbacks and attributes that a class has at its definition are the ones that count. */
function readClass(Class) {
  const { prototype } = Class;
  if (!isObject(prototype)) throw new TypeError(failure('define', 'constructor prototype is not an object'));
  const callbacks = Object.fromEntries(CALLBACKS.map((name) => {
    const callback = prototype[name];
    if (callback === undefined || typeof callback === 'function') return [name, callback];
    throw new TypeError(failure('define', `The "${name}" property on the prototype is not a function.`));
  }));
  const names = (callbacks.attributeChangedCallback && Class.observedAttributes) ?? [];
  return { callbacks, observed: new Set(toSequence(names, 'observedAttributes', toText)) };
}

function checkDefinition(name, Class, base) {
  if (typeof Class !== 'function') throw new TypeError(failure('define', "parameter 2 is not of type 'Function'."));
  if (!Class.prototype) throw new TypeError(failure('define', 'constructor argument is not a constructor'));
  if (!isCustomName(name)) throw nameError('define', name);
  const problem = (byName.has(name) && `the name "${name}" has already been used with this registry`) ||
    (byClass.has(Class) && 'this constructor has already been used with this registry') ||
    (base !== undefined && isCustomName(base) && `"${base}" is a valid custom element name`) ||
    (isDefining && 'an element is already being defined');
  if (problem) throw domError(failure('define', problem), 'NotSupportedError');
}

class CustomElementRegistry extends Unconstructible {
  get(name) { return byName.get(`${name}`)?.Class; }
  getName(Class) { return byClass.get(Class)?.name ?? null; }

  define(name, Class, options = undefined) {
    name = `${name}`;
    const base = toDictionary(options, 'options').extends?.toString();
    checkDefinition(name, Class, base);
    const selector = base ? `${escapeCss(base)}[is="${escapeCss(name)}"]` : escapeCss(name);
    isDefining = true;
    try {
      const definition = { name, localName: base || name, Class, selector, underUpgrade: [], ...readClass(Class) };
      byName.set(name, definition);
      byClass.set(Class, definition);
    } finally {
      isDefining = false;
    }
    defined += defined ? `,${selector}` : selector;
    reactions.custom = lifecycle;
    matchingIn(innerOf(page.document), selector).forEach(enqueueUpgrade);
    awaited.get(name)?.resolve(Class);
    awaited.delete(name);
    react();
  }

  whenDefined(name) {
    name = `${name}`;
    if (!isCustomName(name)) return Promise.reject(nameError('whenDefined', name));
    if (byName.has(name)) return Promise.resolve(byName.get(name)?.Class);
    if (!awaited.has(name)) awaited.set(name, Promise['withResolvers']());
    return awaited.get(name)?.promise;
  }

  upgrade(root) {
    const inner = nodeArgument(root, 'upgrade', 1, 'CustomElementRegistry');
    if (!inner.root().isInert) reactions.custom?.upgradeAll(inner);
    react();
  }
}
defineInterfaces(CustomElementRegistry);

module.exports = {
  CustomElementRegistry, customElements: Object.create(CustomElementRegistry.prototype), lifecycle, constructElement,
};
