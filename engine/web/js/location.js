// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
'use strict';

const { showFields } = require('../../host/js/globals.js');
const { defineInterfaces, BY_HOST, requireHost, domError } = require('../../host/js/idl.js');
const { origin } = require('./environment.js');
const { baseAddress, currentEntry, address } = require('./session.js');

/** A "?" or a "#" by itself reads as nothing. @param {string} part */
const unlessBare = (part) => (part.length > 1 ? part : '');

/** @type {Record<string, () => string>} */
const PARTS = {
  href: address,
  origin: () => origin,
  protocol: () => 'file:',
  host: () => '',
  hostname: () => '',
  port: () => '',
  pathname: () => baseAddress.slice(origin.length),
  search: () => unlessBare(currentEntry().query),
  hash: () => unlessBare(currentEntry().fragment),
};

/** @param {string} text */
function resolve(text) {
  const { URL } = require('../../host/js/url.js');
  if (!URL.canParse(text, address())) throw domError(`'${text}' is not a valid URL.`, 'SyntaxError');
  return new URL(text, address());
}

/** @type {(url: unknown, replaces?: boolean) => void} */
function goTo(url, replaces = false) {
  if (!require('./history.js').navigate(resolve(`${url}`).href, replaces)) {
    core.warn(`Leaving the page (for ${url}) is not supported: it stays as it is. Use --host chromium.`);
  }
}

/** @type {(part: string, value: string) => void} */
function setPart(part, value) {
  if (part === 'href') {
    goTo(value);
  } else if (part === 'hash') {
    const url = resolve(`#${value.replace(/^#/, '')}`);
    if (url.hash !== PARTS.hash()) goTo(url);
  } else {
    goTo(Object.assign(resolve(address()), { [part]: value }));
  }
}

class Location {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }
}
defineInterfaces(Location);
showFields(Location, Object.keys(PARTS));

/** @type {any} Its members are its own, so that a page can copy it. A worker's is only read. */
const location = Object.assign(new Location(BY_HOST), { toString: address }, core.isWindow && {
  assign: (/** @type {unknown} */ url) => goTo(url),
  replace: (/** @type {unknown} */ url) => goTo(url, true),
  reload: () => require('./reload.js').reload(),
});
for (const [part, get] of Object.entries(PARTS)) {
  const set = core.isWindow && part !== 'origin' ? (/** @type {unknown} */ value) => setPart(part, `${value}`) : undefined;
  Object.defineProperty(location, part, { get, set, enumerable: true });
}
Object.freeze(location);

module.exports = { location };
