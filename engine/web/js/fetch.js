// https://fetch.spec.whatwg.org/, for files beside the page. Its folder answers as a web server would.
'use strict';

const { defineInterfaces } = require('../../host/js/idl.js');
const { onAbort } = require('../../host/js/abort.js');
const { Blob, bytesOf, blobAt, readLater } = require('./blob.js');
const { fileUrl } = require('./environment.js');
const { scope } = require('./scope.js');

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  json: 'application/json', js: 'text/javascript', mjs: 'text/javascript', html: 'text/html',
  css: 'text/css', csv: 'text/csv', txt: 'text/plain',
};

/** @param {unknown} name */
const key = (name) => `${name}`.toLowerCase();

class Headers {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {any} [init] */
  constructor(init = {}) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init)) this.append(name, value);
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) { this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value); }
  /** @type {(name: string, value: string) => void} */
  set(name, value) { this.#values.set(key(name), `${value}`.trim()); }
  /** @param {string} name */
  get(name) { return this.#values.get(key(name)) ?? null; }
  /** @param {string} name */
  has(name) { return this.#values.has(key(name)); }
  /** @param {string} name */
  delete(name) { this.#values.delete(key(name)); }

  entries() { return [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1)).values(); }
  keys() { return Array.from(this, ([name]) => name).values(); }
  values() { return Array.from(this, ([, value]) => value).values(); }
  [Symbol.iterator]() { return this.entries(); }
  /** @param {Function} callback */
  forEach(callback) { for (const [name, value] of this) callback(value, name, this); }
}

class Request {
  /**
   * @param {any} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    const base = input instanceof Request ? input : undefined;
    /** @type {string} */
    this.url = base?.url ?? `${input}`;
    /** @type {string} */
    this.method = `${init?.method ?? base?.method ?? 'GET'}`.toUpperCase();
    /** @type {Headers} */
    this.headers = new Headers(init?.headers ?? base?.headers);
    /** @type {any} */
    this.signal = init?.signal ?? base?.signal ?? null;
  }
}

/** @type {WeakMap<object, {url: string, signal: any}>} Of the responses that fetch has made. */
const requests = new WeakMap();

class Response {
  #bytes;
  #init;
  #isUsed = false;

  /**
   * @param {unknown} [body]
   * @param {any} [init]
   */
  constructor(body = null, { status = 200, statusText = '', headers = {} } = {}) {
    this.#bytes = bytesOf(body ?? '');
    this.#init = { status, statusText, headers: new Headers(headers) };
  }

  /** @type {(value: unknown, init?: any) => Response} */
  static json(value, init = undefined) {
    return new Response(JSON.stringify(value), { headers: { 'content-type': CONTENT_TYPES.json }, ...init });
  }

  get status() { return this.#init.status; }
  get statusText() { return this.#init.statusText; }
  get headers() { return this.#init.headers; }
  get ok() { return this.status >= 200 && this.status < 300; }
  get url() { return requests.get(this)?.url ?? ''; }
  get redirected() { return false; }
  get type() { return requests.has(this) ? 'basic' : 'default'; }
  get bodyUsed() { return this.#isUsed; }
  get body() { throw new TypeError('Response.body is not supported by loopscope, which has no streams.'); }

  /** @type {(method: string, convert: (bytes: Uint8Array) => unknown) => Promise<any>} */
  #read(method, convert) {
    if (this.#isUsed) return Promise.reject(new TypeError(`Failed to execute '${method}': body stream already read`));
    this.#isUsed = true;
    return readLater(`response.${method}`, () => {
      requests.get(this)?.signal?.throwIfAborted();
      return convert(this.#bytes);
    });
  }

  text() { return this.#read('text', decode); }
  json() { return this.#read('json', (bytes) => JSON.parse(decode(bytes))); }
  bytes() { return this.#read('bytes', (bytes) => bytes.slice()); }
  arrayBuffer() { return this.#read('arrayBuffer', (bytes) => bytes.slice().buffer); }
  blob() { return this.#read('blob', (bytes) => new Blob([bytes], { type: this.headers.get('content-type') ?? '' })); }

  clone() {
    if (this.#isUsed) throw new TypeError("Failed to execute 'clone': Response body is already used");
    const twin = new Response(this.#bytes, this.#init);
    const request = requests.get(this);
    if (request) requests.set(twin, request);
    return twin;
  }
}
defineInterfaces(Headers, Request, Response);

/** @param {Uint8Array} bytes */
const decode = (bytes) => core.decodeUtf8(bytes).replace(/^\ufeff/, '');

/** @type {(input: unknown, init?: unknown) => Promise<Response>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    const { url, method, signal } = new Request(input, init);
    signal?.throwIfAborted();
    if (method !== 'GET' && method !== 'HEAD') {
      throw new TypeError(`Failed to fetch: a page in loopscope only reads files, so it cannot ${method} to ${url}.`);
    }
    const leave = signal ? onAbort(signal, () => reject(signal.reason)) : null;
    /** @type {(body: any, address: string, type?: string) => void} */
    const respond = (body, address, type = 'application/octet-stream') => {
      const headers = { 'content-type': type, 'content-length': body?.byteLength ?? 0 };
      const status = body ? { statusText: 'OK' } : { status: 404, statusText: 'Not Found' };
      const response = new Response(method === 'HEAD' ? null : body, { ...status, headers });
      requests.set(response, { url: address, signal });
      leave?.();
      resolve(response);
    };
    const blob = blobAt(url);
    if (blob) {
      core.queueTask('io', () => respond(bytesOf(blob), url, blob.type), 'fetch');
      return;
    }
    const path = core.resolveUrl(scope.path, url);
    core.fetchFile(path, (bytes) => respond(bytes, fileUrl(path), CONTENT_TYPES[key(path.split('.').pop())]));
  });
}

module.exports = { fetch, Headers, Request, Response };
