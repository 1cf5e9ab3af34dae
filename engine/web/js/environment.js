// What a page can ask about where it runs.
'use strict';

const { defineInterfaces, BY_HOST, requireHost } = require('../../host/js/idl.js');
const { scope } = require('./scope.js');

/** @param {string} path */
const fileUrl = (path) => `file://${path.split('/').map(encodeURIComponent).join('/')}`;

const file = fileUrl(scope.path);
const query = core.isWindow ? core.pageQuery() : '';
const { href, search, hash } = query ? new (require('../../host/js/url.js').URL)(file + query) : { href: file, search: '', hash: '' };

/** @param {string} name */
const refuse = (name) => () => {
  throw new TypeError(`${name} is not supported by loopscope. Use --host chromium.`);
};

class Location {
  /** @param {unknown} [key] */
  constructor(key = undefined) { requireHost(key); }
}
defineInterfaces(Location);

const location = Object.freeze(Object.assign(new Location(BY_HOST), {
  href, origin: 'file://', protocol: 'file:', host: '', hostname: '', port: '', search, hash,
  pathname: file.slice('file://'.length),
  toString: () => href,
  assign: refuse('location.assign'),
  replace: refuse('location.replace'),
  ...(core.isWindow && { reload: () => require('./reload.js').reload() }),
}));

const navigator = {
  userAgent: 'loopscope', appVersion: 'loopscope', platform: 'Linux', vendor: '',
  language: 'en', onLine: true, hardwareConcurrency: core.processorCount(),
  ...(core.isInputPending && { scheduling: { isInputPending: () => core.isInputPending?.() } }),
};

const crypto = {
  /** @param {ArrayBufferView} view */
  getRandomValues(view) {
    new Uint8Array(view.buffer, view.byteOffset, view.byteLength).set(new Uint8Array(core.randomBytes(view.byteLength)));
    return view;
  },
  randomUUID() {
    const bytes = new Uint8Array(core.randomBytes(16));
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  },
};

module.exports = { fileUrl, location, origin: location.origin, navigator, crypto };
