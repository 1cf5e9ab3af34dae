// Where a page's requests go: to the network, to a blob, or to its folder, which answers as a web
// server would.
'use strict';

const { host, fetch, Headers, Request, Response } = require('../../host/js/fetch.js');
const { Blob, bytesOf, blobAt, readLater } = require('./blob.js');
const { remoteUrl } = require('./downloads.js');
const { fileUrl } = require('./environment.js');
const { scope } = require('./scope.js');

/**
 * @typedef {import('../../host/js/network.js').Asked} Asked
 * @typedef {import('../../host/js/network.js').Reply} Reply
 */

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  json: 'application/json', js: 'text/javascript', mjs: 'text/javascript', html: 'text/html',
  css: 'text/css', csv: 'text/csv', txt: 'text/plain',
};

/** @type {(asked: Asked, url: string, body: ArrayBuffer | Uint8Array | null, type?: string) => Reply} */
const replyOf = ({ method }, url, body, type = 'application/octet-stream') => ({
  url,
  ...(body ? { status: 200, statusText: 'OK' } : { status: 404, statusText: 'Not Found' }),
  headers: [['content-length', `${body?.byteLength ?? 0}`], ['content-type', type]],
  bytes: bytesOf(method === 'HEAD' ? '' : body ?? ''),
});

/** @type {(asked: Asked, path: string, body: ArrayBuffer | null) => Reply} */
const fileReply = (asked, path, body) => replyOf(asked, fileUrl(path), body, CONTENT_TYPES[path.replace(/.*\./, '').toLowerCase()]);

/** @type {(asked: Asked) => Reply | string} What a blob holds, or else a file's path. Throws if it is neither. */
function locate(asked) {
  const { url, method } = asked;
  if (method !== 'GET' && method !== 'HEAD') {
    throw new TypeError(`Failed to fetch: cannot ${method} to ${url}, since no server is behind the page's own folder. Give a server's whole URL, and use --allow-net.`);
  }
  const blob = blobAt(url);
  return blob ? replyOf(asked, url, bytesOf(blob), blob.type) : core.resolveUrl(scope.path, url);
}

/** @type {import('../../host/js/fetch.js').FetchHost['load']} A file's task is named after `caller`. */
function load(asked, caller, done) {
  const url = remoteUrl(asked.url);
  if (url) return require('../../host/js/network.js').sendOrFail({ ...asked, url }, done);
  const found = locate(asked);
  if (typeof found === 'string') core.fetchFile(found, (body) => done(fileReply(asked, found, body)), caller);
  else core.queueTask('io', () => done(found), caller);
  return undefined;
}

/** @type {(asked: Asked) => Reply} */
function loadNow(asked) {
  const url = remoteUrl(asked.url);
  if (url) return require('../../host/js/network.js').sendNow({ ...asked, url });
  const found = locate(asked);
  return typeof found === 'string' ? fileReply(asked, found, core.fetchFileNow(found)) : found;
}

Object.assign(host, /** @type {typeof host} */ ({
  load,
  readLater,
  rejection: (failure) => new TypeError(`Failed to fetch: ${failure.message}`),
  readBlob: (body) => (body instanceof Blob ? { bytes: bytesOf(body), type: body.type } : undefined),
  makeBlob: (bytes, type) => new Blob([bytes], { type }),
}));
require('./dom/missing.js').watchMissing(Response);

module.exports = { fetch, Headers, Request, Response, load, loadNow };
