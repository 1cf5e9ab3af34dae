// Node's fetch, which reaches the network and the script's own servers.
'use strict';

const { host, fetch, Headers, Request, Response } = require('../../host/js/fetch.js');
const { showFields } = require('../../host/js/globals.js');
const { sendOrFail } = require('../../host/js/network.js');
const { URL } = require('../../host/js/url.js');
const { unavailable } = require('./errors.js');
const { fetchFromOwnServer } = require('./http/own_fetch.js');
const { systemError } = require('./http/relay.js');

/** @type {(url: string) => import('../../host/js/network.js').Reply | TypeError} */
function replyFromData(url) {
  const data = require('../../host/js/data_url.js').decodeDataUrl(url);
  if (!data) return new TypeError('failed to fetch the data URL');
  return { url, status: 200, statusText: 'OK', headers: [['content-type', data.type || 'text/plain;charset=US-ASCII']], bytes: data.bytes };
}

Object.assign(host, /** @type {typeof host} */ ({
  load(asked, _caller, done) {
    if (!URL.canParse(asked.url)) throw new TypeError(`Failed to parse URL from ${asked.url}`);
    const url = new URL(asked.url);
    if (url.protocol === 'data:') return void Promise.resolve().then(() => done(replyFromData(url.href)));
    return sendOrFail({ ...asked, url: url.href, shortcut: fetchFromOwnServer }, (/** @type {any} */ outcome) =>
      done(outcome instanceof TypeError ? systemError(outcome, url) : outcome));
  },
  rejection: (cause) => new TypeError('fetch failed', { cause }),
  readLater: (_name, read) => Promise.resolve().then(read),
  readBlob() {},
  makeBlob() {
    throw unavailable("Node's Blob");
  },
}));

/** @type {(Class: Function, names: string, advice: string) => void} They read as undefined, so that a script can test for them. */
function warnOfMissing({ prototype, name: title }, names, advice) {
  for (const name of names.split(' ')) {
    Object.defineProperty(prototype, name, {
      get: () => void core.warn(`${title}.${name} does not exist in loopscope. ${advice}`),
      set(value) { Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true }); },
      configurable: true,
    });
  }
}
warnOfMissing(Response, 'body formData', 'Read the whole body with text(), json() or bytes(), or stream it with http.get.');
warnOfMissing(Request, 'body text json bytes arrayBuffer blob formData', 'Only fetch can read the body of a Request.');

showFields(Response, ['status', 'statusText', 'headers', 'bodyUsed', 'ok', 'redirected', 'type', 'url']);
showFields(Request, ['method', 'url', 'headers', 'redirect']);
Object.defineProperty(Headers.prototype, Symbol.for('nodejs.util.inspect.custom'), {
  /** @type {(this: Headers, depth: number, options: object, inspect: Function) => string} */
  value(_depth, options, inspect) {
    return `Headers ${inspect(Object.fromEntries(Array.from(this.keys(), (name) => [name, this.get(name)])), options)}`;
  },
  writable: true,
});

module.exports = { fetch, Headers, Request, Response };
