'use strict';
// An element's id is a global, and so is a form's or an image's name, unless a real global has that name.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object

const { EventTarget } = require('../events.js');
const { page } = require('./wrapper.js');
const { elementNamed } = require('./document.js');
const { noteRead } = require('./missing.js');

/** @type {Map<string, any>} Saves a hot loop from asking C twice for each use of a name. */
const found = new Map();
let foundAtVersion = -1;

function namedElement(key) {
  if (foundAtVersion !== page.version) found.clear();
  foundAtVersion = page.version;
  let element = found.get(key);
  if (!element && typeof key === 'string' && (element = core.domElementById(key) ?? elementNamed(page.document, key))) {
    found.set(key, element);
  }
  return element;
}

function exposeIds() {
  let window = globalThis;
  while (Object.getPrototypeOf(window) !== EventTarget.prototype) window = Object.getPrototypeOf(window);
  Object.setPrototypeOf(window, new Proxy(Object.create(EventTarget.prototype), {
    has: (target, key) => key in target || Boolean(namedElement(key)),
    get(target, key, receiver) {
      if (key in target) return Reflect.get(target, key, receiver);
      return namedElement(key) ?? noteRead(receiver, key);
    },
  }));
}

/** window.status and window.name are strings, and are often mistaken for an element. */
function defineHidingString(name) {
  let text = '';
  Object.defineProperty(globalThis, name, {
    get() {
      if (/^$|^\[object HTML/.test(text) && core.domElementById(name)) {
        core.warn(`"${name}" is the built-in string window.${name}, not the element #${name}, so ` +
          `setting ${name}.textContent does nothing. Use const ${name} = ` +
          `document.getElementById('${name}'), or give the element another id.`);
      }
      return text;
    },
    set(value) { text = `${value}`; },
    enumerable: true,
    configurable: true,
  });
}

exposeIds();
defineHidingString('status');
defineHidingString('name');
