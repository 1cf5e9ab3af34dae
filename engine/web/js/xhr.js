// https://xhr.spec.whatwg.org/, for whatever fetch can load.
'use strict';

const { errors, defineInterfaces, defineConstants, BY_HOST, requireHost, domError } = require('../../host/js/idl.js');
const { eventClass } = require('../../host/js/event.js');
const { Event, EventTarget, defineEventHandlers, dispatchTrusted } = require('./events.js');
const { Blob } = require('./blob.js');
const { Headers, decode, extractBody, faultOfMethod, headersOf } = require('../../host/js/fetch.js');
const { load, loadNow } = require('./fetch.js');
const { Handle } = require('./timers.js');

/** @typedef {import('../../host/js/network.js').Reply} Reply */

const STATES = ['UNSENT', 'OPENED', 'HEADERS_RECEIVED', 'LOADING', 'DONE'];
const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = STATES.keys();

const ProgressEvent = eventClass('ProgressEvent', Event, {
  lengthComputable: [Boolean, false], loaded: [Number, 0], total: [Number, 0],
});

/** @type {Partial<Record<string, (bytes: Uint8Array, type: string) => unknown>>} By responseType, apart from text. */
const CONVERSIONS = {
  arraybuffer: (bytes) => bytes.slice().buffer,
  blob: (bytes, type) => new Blob([bytes], { type }),
  document: () => void core.warn('XMLHttpRequest does not support the responseType "document".'),
  json(bytes) {
    try {
      return JSON.parse(decode(bytes));
    } catch {
      return null;
    }
  },
};

/** @type {(action: string, reason: string, name?: string) => Error} */
const refusal = (action, reason, name = 'InvalidStateError') => domError(`Failed to ${action} on 'XMLHttpRequest': ${reason}`, name);

class XMLHttpRequestEventTarget extends EventTarget {
  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
  }
}

/** DEVIATION: it never fires an event. */
class XMLHttpRequestUpload extends XMLHttpRequestEventTarget {}

class XMLHttpRequest extends XMLHttpRequestEventTarget {
  #state = UNSENT;
  #request = { method: 'GET', url: '', isAsync: true };
  #headers = new Headers();
  /** @type {{timer: number, sentAt: number, abort?: (() => void) | void} | null} The send that is under way. What ends it lets go of this. */
  #flight = null;
  /** @type {Reply | null} */
  #reply = null;
  /** @type {unknown} The body as `responseType`, once that has been read. */
  #converted;
  #responseType = '';
  #mimeType = '';
  #timeout = 0;
  #withCredentials = false;
  #upload = new XMLHttpRequestUpload(BY_HOST);

  constructor() { super(BY_HOST); }

  get readyState() { return this.#state; }
  get upload() { return this.#upload; }
  get status() { return this.#reply?.status ?? 0; }
  get statusText() { return this.#reply?.statusText ?? ''; }
  get responseURL() { return this.#reply?.url ?? ''; }
  get responseXML() { return null; }
  get withCredentials() { return this.#withCredentials; }
  set withCredentials(value) { this.#withCredentials = Boolean(value); }

  get timeout() { return this.#timeout; }
  set timeout(value) {
    this.#requireAsync('timeout');
    this.#timeout = value >>> 0;
    this.#setTimer();
  }

  get responseType() { return this.#responseType; }
  set responseType(value) {
    const type = `${value}`;
    if (type !== '' && type !== 'text' && !Object.hasOwn(CONVERSIONS, type)) return;
    if (this.#state >= LOADING) throw refusal("set the 'responseType' property", 'The state is LOADING or DONE.');
    this.#requireAsync('responseType');
    this.#responseType = type;
  }

  get responseText() {
    if (this.#responseType in CONVERSIONS) throw refusal("read the 'responseText' property", `The responseType is '${this.#responseType}'.`);
    return this.response;
  }

  get response() {
    const convert = CONVERSIONS[this.#responseType];
    const reply = this.#state >= (convert ? DONE : LOADING) ? this.#reply : null;
    if (!reply) return convert ? null : '';
    return (this.#converted ??= (convert ?? decode)(reply.bytes, this.#mimeType || (this.getResponseHeader('content-type') ?? '')) ?? null);
  }

  /** @param {string} name */
  getResponseHeader(name) {
    return this.#replyHeaders().find(([key]) => key === `${name}`.toLowerCase())?.[1] ?? null;
  }

  getAllResponseHeaders() {
    return this.#replyHeaders().map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  #replyHeaders() { return this.#reply ? [...headersOf(this.#reply)] : []; }

  /** @param {string} type */
  overrideMimeType(type) {
    if (this.#state >= LOADING) throw refusal("execute 'overrideMimeType'", 'The state is LOADING or DONE.');
    this.#mimeType = `${type}`;
  }

  /** @type {(method: string, url: string, isAsync?: boolean) => void} */
  open(method, url, isAsync = undefined) {
    if (arguments.length < 2) throw errors.missing('open', 'method', 'URL');
    const request = { method: `${method}`.toUpperCase(), url: `${url}`, isAsync: arguments.length < 3 || Boolean(isAsync) };
    const fault = faultOfMethod(`${method}`);
    if (fault) throw refusal("execute 'open'", ...fault);
    if (!request.isAsync && core.isWindow && (this.#timeout || this.#responseType)) {
      throw refusal("execute 'open'", 'A synchronous request of a page can have no timeout and no responseType.', 'InvalidAccessError');
    }
    this.#land();
    this.#request = request;
    this.#headers = new Headers();
    this.#reply = this.#converted = null;
    if (this.#state !== OPENED) this.#enter(OPENED);
  }

  /** @type {(name: string, value: string) => void} */
  setRequestHeader(name, value) {
    if (arguments.length < 2) throw errors.missing('setRequestHeader', 'name', 'value');
    this.#requireUnsent('setRequestHeader');
    try {
      this.#headers.append(name, value);
    } catch (error) {
      throw refusal("execute 'setRequestHeader'", error.message, 'SyntaxError');
    }
  }

  /** @param {unknown} [content] */
  send(content = null) {
    this.#requireUnsent('send');
    const { url, method, isAsync } = this.#request;
    const body = /^(GET|HEAD)$/.test(method) ? null : extractBody(content, this.#headers);
    const asked = { url, method, body, headers: [...this.#headers] };
    if (!isAsync) return this.#sendAndWait(asked);
    this.#flight = { timer: 0, sentAt: core.now() };
    const flight = this.#flight;
    this.#fire('loadstart');
    if (this.#flight !== flight) return undefined;
    try {
      flight.abort = load(asked, 'XHR', (/** @type {any} */ reply) => this.#flight === flight && this.#receive(reply));
    } catch (error) {
      core.warn(`XMLHttpRequest failed: ${error.message}`);
      core.queueTask('event', () => this.#flight === flight && this.#fail('error'), 'error');
    }
    return this.#setTimer();
  }

  abort() {
    if (this.#flight) this.#fail('abort');
    if (this.#state !== DONE) return;
    this.#state = UNSENT;
    this.#reply = null;
  }

  /** @param {import('../../host/js/network.js').Asked} asked */
  #sendAndWait(asked) {
    this.#state = DONE;
    try {
      this.#reply = loadNow(asked);
    } catch (error) {
      throw refusal("execute 'send'", error.message, 'NetworkError');
    }
    this.#finish();
  }

  /**
   * As in Chromium for a small file, one task goes through all the states. A listener may abort at any.
   * @param {Reply | Error} reply
   */
  #receive(reply) {
    if (reply instanceof Error) {
      core.warn(/** @type {any} */ (reply).code === 'ERR_ACCESS_DENIED' ? reply.message : `XMLHttpRequest failed: ${reply.message}`);
      this.#fail('error');
      return;
    }
    const flight = this.#flight;
    this.#reply = reply;
    this.#enter(HEADERS_RECEIVED);
    if (this.#flight === flight && reply.bytes.length) this.#enter(LOADING);
    if (this.#flight === flight && reply.bytes.length) this.#fire('progress');
    if (this.#flight === flight) this.#finish();
  }

  #finish() {
    this.#land();
    this.#enter(DONE);
    if (this.#state !== DONE) return;
    const size = this.#reply?.bytes.length;
    for (const type of ['load', 'loadend']) this.#fire(type, size);
  }

  /**
   * https://xhr.spec.whatwg.org/#request-error-steps
   * @param {string} type
   */
  #fail(type) {
    this.#land();
    this.#reply = null;
    this.#enter(DONE);
    for (const each of [type, 'loadend']) this.#fire(each, 0);
  }

  #land() {
    if (this.#flight) core.cancel(Handle.TASK, this.#flight.timer);
    this.#flight?.abort?.();
    this.#flight = null;
  }

  #setTimer() {
    const flight = this.#flight;
    if (!flight) return;
    core.cancel(Handle.TASK, flight.timer);
    const delay = flight.sentAt + this.#timeout - core.now();
    if (this.#timeout) flight.timer = core.postEvent(() => this.#fail('timeout'), 'timeout', delay);
  }

  /** @param {number} state */
  #enter(state) {
    this.#state = state;
    dispatchTrusted(this, new Event('readystatechange'));
  }

  /** @type {(type: string, size?: number) => void} */
  #fire(type, size = this.#reply?.bytes.length ?? 0) {
    dispatchTrusted(this, new ProgressEvent(type, { lengthComputable: size > 0, loaded: size, total: size }));
  }

  /** @param {string} method */
  #requireUnsent(method) {
    if (this.#state !== OPENED || this.#flight) throw refusal(`execute '${method}'`, "The object's state must be OPENED.");
  }

  /** @param {string} property */
  #requireAsync(property) {
    if (core.isWindow && !this.#request.isAsync) {
      throw refusal(`set the '${property}' property`, 'A synchronous request of a page cannot have one.', 'InvalidAccessError');
    }
  }
}
defineEventHandlers(XMLHttpRequestEventTarget.prototype, ['loadstart', 'progress', 'abort', 'error', 'load', 'timeout', 'loadend']);
defineEventHandlers(XMLHttpRequest.prototype, ['readystatechange']);
defineInterfaces(XMLHttpRequestEventTarget, XMLHttpRequestUpload, XMLHttpRequest);
defineConstants(XMLHttpRequest, STATES);

module.exports = { XMLHttpRequest, XMLHttpRequestEventTarget, XMLHttpRequestUpload, ProgressEvent };
