// https://fetch.spec.whatwg.org/, as far as both hosts share it.
// DEVIATION: a body comes whole and is no stream, and there is no CORS, no cookie and no cache.
'use strict';

const { defineInterfaces } = require('./idl.js');
const { onAbort } = require('./abort.js');

/**
 * @typedef {import('./network.js').Reply} Reply
 * @typedef {import('./network.js').Asked} Asked
 * @typedef {object} FetchHost
 * @property {(asked: Asked, caller: string, done: (outcome: Reply | TypeError) => void) => (() => void) | void} load
 *   Throws or calls `done` in a task, and may give what aborts it.
 * @property {(failure: TypeError) => TypeError} rejection
 * @property {(name: string, read: () => unknown) => Promise<any>} readLater
 * @property {(body: unknown) => {bytes: Uint8Array, type: string} | void} readBlob
 * @property {(bytes: Uint8Array, type: string) => unknown} makeBlob
 */

/** Each host's fetch.js fills it in. */
const host = /** @type {FetchHost} */ ({});

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

/** @param {unknown} name */
function key(name) {
  if (!TOKEN.test(`${name}`)) throw new TypeError(`"${name}" is not a valid name for a header.`);
  return `${name}`.toLowerCase();
}

/** @param {unknown} value */
function headerValue(value) {
  const text = `${value}`.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, '');
  if (/[\0\r\n\u0100-\uffff]/.test(text)) throw new TypeError(`${JSON.stringify(text)} is not a valid value for a header.`);
  return text;
}

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {any} [init] */
  constructor(init = {}) {
    for (const [name, value] of init[Symbol.iterator] ? init : Object.entries(init)) this.append(name, value);
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) { this.#values.set(key(name), [...this.#values.get(key(name)) ?? [], headerValue(value)]); }
  /** @type {(name: string, value: string) => void} */
  set(name, value) { this.#values.set(key(name), [headerValue(value)]); }
  /** @param {string} name */
  get(name) { return this.#values.get(key(name))?.join(', ') ?? null; }
  getSetCookie() { return [...this.#values.get('set-cookie') ?? []]; }
  /** @param {string} name */
  has(name) { return this.#values.has(key(name)); }
  /** @param {string} name */
  delete(name) { this.#values.delete(key(name)); }

  entries() {
    const sorted = [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1));
    return sorted.flatMap(([name, values]) => (name === 'set-cookie' ? values : [values.join(', ')])
      .map((value) => /** @type {[string, string]} */ ([name, value]))).values();
  }

  keys() { return Array.from(this, ([name]) => name).values(); }
  values() { return Array.from(this, ([, value]) => value).values(); }
  [Symbol.iterator]() { return this.entries(); }
  /** @param {Function} callback */
  forEach(callback) { for (const [name, value] of this) callback(value, name, this); }
}

/** @type {(text: string, type: string) => {bytes: Uint8Array, type: string}} */
const textBody = (text, type) => ({ bytes: new Uint8Array(core.encodeUtf8(text)), type });

/** @param {Iterable<[string, string]>} fields */
function formBody(fields) {
  const lines = (/** @type {string} */ text) => text.replace(/\r\n?|\n/g, '\r\n');
  const parts = Array.from(fields, ([name, value]) =>
    `Content-Disposition: form-data; name="${lines(name).replace(/["\r\n]/g, encodeURIComponent)}"\r\n\r\n${lines(value)}`);
  // It is not random, so that a run which is repeated sends the same bytes.
  let boundary = '----loopscope';
  for (const all = parts.join(); all.includes(boundary);) boundary += boundary.length % 10;
  const text = `${parts.map((part) => `--${boundary}\r\n${part}\r\n`).join('')}--${boundary}--\r\n`;
  return textBody(text, `multipart/form-data; boundary=${boundary}`);
}

/**
 * https://fetch.spec.whatwg.org/#concept-bodyinit-extract. It gives `headers` the body's type.
 * @type {(body: any, headers: Headers) => Uint8Array | null}
 */
function extractBody(body, headers) {
  if (body === null || body === undefined) return null;
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  if (body instanceof ArrayBuffer) return new Uint8Array(body).slice();
  const kind = body[Symbol.toStringTag];
  const { bytes, type } = host.readBlob(body) || (kind === 'FormData' ? formBody(body)
    : textBody(`${body}`, `${kind === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain'};charset=UTF-8`));
  if (type && !headers.has('content-type')) headers.set('content-type', type);
  return bytes;
}

/** @type {(method: string) => [message: string, name: string] | undefined} Why no request may have it, and XHR's error. */
function faultOfMethod(method) {
  if (!TOKEN.test(method)) return [`'${method}' is not a valid HTTP method.`, 'SyntaxError'];
  return /^(CONNECT|TRACE|TRACK)$/i.test(method) ? [`'${method}' HTTP method is unsupported.`, 'SecurityError'] : undefined;
}

/** @type {WeakMap<object, Uint8Array | null>} By request. */
const bodies = new WeakMap();

class Request {
  /**
   * @param {any} input
   * @param {any} [init]
   */
  constructor(input, init = undefined) {
    const base = input instanceof Request ? input : undefined;
    /** @type {string} */
    this.url = base?.url ?? `${input}`;
    if (/^\s*(https?:)?\/\/[^/\\?#]+@/i.test(this.url)) throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${this.url}`);
    const method = `${init?.method ?? base?.method ?? 'GET'}`;
    const fault = faultOfMethod(method);
    if (fault) throw new TypeError(fault[0]);
    /** @type {string} */
    this.method = method.toUpperCase();
    /** @type {Headers} */
    this.headers = new Headers(init?.headers ?? base?.headers);
    /** @type {string} */
    this.redirect = `${init?.redirect ?? base?.redirect ?? 'follow'}`;
    /** @type {any} */
    this.signal = init?.signal ?? base?.signal ?? null;
    const body = extractBody(init?.body, this.headers) ?? (base && bodies.get(base)) ?? null;
    if (body && /^(GET|HEAD)$/.test(this.method)) throw new TypeError('Request with GET/HEAD method cannot have body.');
    bodies.set(this, body);
  }

  clone() { return new Request(this); }
}

/** @type {WeakMap<object, {url: string, redirected?: boolean, signal: any, laterBytes?: Promise<Uint8Array>}>} Of the responses that fetch has made. */
const requests = new WeakMap();

/** @param {Uint8Array} bytes */
const decode = (bytes) => core.decodeUtf8(bytes).replace(/^\ufeff/, '');

class Response {
  #bytes;
  #init;
  #isUsed = false;

  /**
   * @param {unknown} [body]
   * @param {any} [init]
   */
  constructor(body = null, { status = 200, statusText = '', headers = {} } = {}) {
    this.#init = { status, statusText, headers: new Headers(headers) };
    this.#bytes = extractBody(body, this.#init.headers) ?? new Uint8Array();
  }

  /** @type {(value: unknown, init?: any) => Response} */
  static json(value, init = undefined) {
    const headers = new Headers(init?.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  get status() { return this.#init.status; }
  get statusText() { return this.#init.statusText; }
  get headers() { return this.#init.headers; }
  get ok() { return this.status >= 200 && this.status < 300; }
  get url() { return requests.get(this)?.url ?? ''; }
  get redirected() { return requests.get(this)?.redirected ?? false; }
  get type() { return requests.has(this) ? 'basic' : 'default'; }
  get bodyUsed() { return this.#isUsed; }

  /** @type {(method: string, convert: (bytes: Uint8Array) => unknown) => Promise<any>} */
  #read(method, convert) {
    if (this.#isUsed) return Promise.reject(new TypeError(`Failed to execute '${method}': body stream already read`));
    this.#isUsed = true;
    const { signal, laterBytes } = requests.get(this) ?? {};
    const read = (bytes = this.#bytes) => {
      signal?.throwIfAborted();
      return convert(bytes);
    };
    const fail = (/** @type {Error} */ error) => Promise.reject(signal?.aborted ? signal.reason : error);
    return laterBytes ? laterBytes.then(read, fail) : host.readLater(`response.${method}`, () => read());
  }

  text() { return this.#read('text', decode); }
  json() { return this.#read('json', (bytes) => JSON.parse(decode(bytes))); }
  bytes() { return this.#read('bytes', (bytes) => bytes.slice()); }
  arrayBuffer() { return this.#read('arrayBuffer', (bytes) => bytes.slice().buffer); }
  blob() { return this.#read('blob', (bytes) => host.makeBlob(bytes, this.headers.get('content-type') ?? '')); }

  clone() {
    if (this.#isUsed) throw new TypeError("Failed to execute 'clone': Response body is already used");
    const twin = new Response(this.#bytes, this.#init);
    const request = requests.get(this);
    if (request) requests.set(twin, request);
    return twin;
  }
}
defineInterfaces(Headers, Request, Response);

/** @type {(reply: Reply) => Headers} Without those that a server has spelt wrongly. */
const headersOf = (reply) => new Headers(reply.headers.filter(([name, value]) => TOKEN.test(name) && !value.includes('\r')));

/** @type {(input: unknown, init?: unknown) => Promise<Response>} */
function fetch(input, init = undefined) {
  return new Promise((resolve, reject) => {
    const request = new Request(input, init);
    const { url, method, redirect, signal } = request;
    signal?.throwIfAborted();
    const abort = host.load({ url, method, redirect, headers: [...request.headers], body: bodies.get(request) }, 'fetch', (outcome) => {
      if (outcome instanceof Error || !outcome.laterBytes) leave?.();
      else if (leave) outcome.laterBytes.then(leave, leave);
      if (outcome instanceof Error) return reject(host.rejection(outcome));
      const response = new Response(outcome.bytes, { ...outcome, headers: headersOf(outcome) });
      requests.set(response, { url: outcome.url, redirected: outcome.redirected, signal, laterBytes: outcome.laterBytes });
      return resolve(response);
    });
    const leave = signal && onAbort(signal, () => {
      abort?.();
      reject(signal.reason);
    });
  });
}

module.exports = { host, fetch, Headers, Request, Response, decode, extractBody, faultOfMethod, headersOf };
