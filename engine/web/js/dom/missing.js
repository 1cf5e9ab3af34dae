'use strict';
// Well-known members that browsers have and loopscope lacks. They are truly absent, so that a page
// can test for them. Reading one is noted, so that the error that may follow can name it.

/** Those of a worker too. */
const GLOBALS = `WebSocket EventSource SharedArrayBuffer indexedDB caches FileReader File ReadableStream WritableStream
  TransformStream CompressionStream Notification Temporal isSecureContext crossOriginIsolated`;

/** These objects have no class to watch, so an error is known by both names. */
const OF_GLOBALS = `crypto.subtle navigator.clipboard navigator.geolocation navigator.locks navigator.mediaDevices
  navigator.sendBeacon navigator.serviceWorker navigator.storage performance.memory performance.navigation
  performance.timing`;

/** By class. */
const MISSING = {
  Window: `${GLOBALS} SharedWorker navigation screen open Audio AudioContext speechSynthesis DOMParser XMLSerializer
    Range NodeFilter ShadowRoot CSSStyleSheet visualViewport outerWidth outerHeight print HTMLUnknownElement`,
  Node: 'baseURI lookupNamespaceURI',
  Element: `attachShadow shadowRoot assignedSlot part requestFullscreen requestPointerLock
    getAttributeNode setAttributeNode checkVisibility computedStyleMap
    setHTMLUnsafe getHTML moveBefore scrollIntoViewIfNeeded`,
  HTMLElement: 'outerText draggable inert popover showPopover hidePopover togglePopover attachInternals attributeStyleMap',
  SVGElement: `getBBox getCTM getScreenCTM getTotalLength getPointAtLength createSVGPoint viewBox transform
    x y cx cy r width height`,
  Document: `createRange createTreeWalker createNodeIterator createAttribute evaluate execCommand
    startViewTransition elementsFromPoint caretPositionFromPoint exitFullscreen open close cookie referrer
    styleSheets adoptedStyleSheets fonts doctype all`,
  HTMLInputElement: `files validity validationMessage checkValidity reportValidity setCustomValidity setRangeText
    showPicker indeterminate valueAsDate`,
  HTMLTextAreaElement: 'validity validationMessage checkValidity reportValidity setCustomValidity setRangeText',
  HTMLSelectElement: 'validity validationMessage checkValidity reportValidity setCustomValidity showPicker',
  HTMLFormElement: 'checkValidity reportValidity',
  HTMLMediaElement: 'play pause load currentTime duration volume srcObject requestVideoFrameCallback',
  HTMLDialogElement: 'show showModal close open',
  HTMLIFrameElement: 'contentWindow contentDocument',
  HTMLStyleElement: 'sheet',
  HTMLLinkElement: 'sheet relList',
  Response: 'body formData',
  Selection: 'getRangeAt addRange collapse extend selectAllChildren setBaseAndExtent',
};

/** @type {Map<string | symbol, string[]> | undefined} The classes that lack each name. */
let lackers;
/** @type {Map<string, string>} "Element.attachShadow" by the name, file and line of each read. */
const reads = new Map();

/** The expression that a TypeError complains of ends in these one or two names. */
const CULPRIT = /TypeError: .*?((?:\w+\.)?(\w+)) is (?:undefined|not a function|not a constructor|not iterable)$/;

const wordsOf = (text) => text.split(/\s+/);
/** @type {(name: string, origin: Origin) => string} */
const placeOf = (name, [file, line]) => `${name} ${file}:${line}`;

function indexByName() {
  const index = new Map();
  for (const [owner, names] of Object.entries(MISSING)) {
    for (const name of wordsOf(names)) index.set(name, [...index.get(name) ?? [], owner]);
  }
  return index;
}

/** "Class.name", if a browser's `object` would have that member. */
function wellKnown(object, name) {
  const owners = (lackers ??= indexByName()).get(name);
  for (let link = object; owners && (link = Object.getPrototypeOf(link));) {
    const owner = Object.getOwnPropertyDescriptor(link, Symbol.toStringTag)?.value;
    if (owners.includes(owner)) return owner === 'Window' ? name : `${owner}.${name}`;
  }
  return null;
}

/** A script has read `name` of `object`, which has no such member. */
function noteRead(object, name) {
  const member = typeof name === 'string' && wellKnown(object, name);
  if (member) reads.set(placeOf(name, core.originOf(new Error())), member);
}

/** @type {ProxyHandler<object>} Only what no class answers gets this far. */
const WATCHER = {
  get(target, name, receiver) {
    noteRead(receiver, name);
    return Reflect.get(target, name, receiver);
  },

  set(target, name, value, receiver) {
    // A function is a polyfill and a global is a variable, and both work.
    const member = typeof name === 'string' && typeof value !== 'function' && receiver !== globalThis &&
      !Object.hasOwn(receiver, 'constructor') && wellKnown(receiver, name);
    if (member && value) core.warn(`${member} is not supported: setting it has no effect. Use --host chromium.`);
    return Reflect.set(target, name, value, receiver);
  },
};

/** @param {Function} Class whose instances, and those of its subclasses, are in the table */
function watchMissing({ prototype }) {
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), WATCHER));
}

/**
 * What is missing, if an uncaught error complains of it, on a line that has read it.
 * @type {(message: string, origin: Origin, isOfWorker: boolean) => string | undefined}
 */
function causeOf(message, origin, isOfWorker) {
  const [, global] = /ReferenceError: (\w+) is not defined$/.exec(message) ?? [];
  if (global) return wordsOf(isOfWorker ? GLOBALS : MISSING.Window).find((name) => name === global);
  const [, path, name] = CULPRIT.exec(message) ?? [];
  return wordsOf(OF_GLOBALS).find((known) => known === path) ?? reads.get(placeOf(name, origin));
}

module.exports = { watchMissing, noteRead, causeOf };
