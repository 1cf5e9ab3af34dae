// A request as a server sees it, or a response as a client does.
'use strict';

const { soon } = require('../stream/common.js');
const { finished } = require('../stream/finished.js');
const { Readable } = require('../stream/readable.js');
const { readOn } = require('./reader.js');

/** Of several headers with one of these names, the first counts. */
const SINGLE = new Set(`age authorization content-length content-type etag expires from host if-modified-since
  if-unmodified-since last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/));

/** @type {(raw: string[], joinsAll: boolean) => Record<string, any>} */
function merged(raw, joinsAll) {
  /** @type {Record<string, any>} */
  const fields = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    if (name === 'set-cookie') (fields[name] ??= []).push(value);
    else if (typeof fields[name] !== 'string') fields[name] = value;
    else if (joinsAll || !SINGLE.has(name)) fields[name] += `${name === 'cookie' ? ';' : ','} ${value}`;
  }
  return fields;
}

/** @param {string[]} raw */
function listed(raw) {
  const fields = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (fields[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return fields;
}

class IncomingMessage extends Readable {
  /** @type {Record<string, any> | null} */
  #headers = null;
  /** @type {Record<string, any> | null} */
  #trailers = null;
  /** @type {unknown} */
  #signal = null;

  /** @param {any} [socket] */
  constructor(socket) {
    super(socket && { highWaterMark: socket.readableHighWaterMark });
    // The stream must not read ahead by itself, or an ignored body would pass for one that is being read.
    this._readableState.readingMore = true;
    this.socket = socket;
    this.httpVersionMajor = null;
    this.httpVersionMinor = null;
    this.httpVersion = null;
    this.complete = false;
    /** @type {string[]} */
    this.rawHeaders = [];
    /** @type {string[]} */
    this.rawTrailers = [];
    this.joinDuplicateHeaders = false;
    this.aborted = false;
    this.upgrade = null;
    this.url = '';
    this.method = null;
    this.statusCode = null;
    this.statusMessage = null;
    this.client = socket;
    this._consuming = false;
    this._dumped = false;
  }

  get connection() { return this.socket; }
  set connection(socket) { this.socket = socket; }
  get headers() { return (this.#headers ??= merged(this.rawHeaders, this.joinDuplicateHeaders)); }
  set headers(headers) { this.#headers = headers; }
  get trailers() { return (this.#trailers ??= merged(this.rawTrailers, this.joinDuplicateHeaders)); }
  set trailers(trailers) { this.#trailers = trailers; }
  get headersDistinct() { return listed(this.rawHeaders); }
  get trailersDistinct() { return listed(this.rawTrailers); }

  get signal() {
    if (this.#signal) return this.#signal;
    const controller = new (require('../../../host/js/abort.js').AbortController)();
    const abort = () => controller.abort();
    if (this.destroyed) abort();
    else this.once('close', abort);
    return (this.#signal = controller.signal);
  }

  /** @type {(ms: number, callback?: Function) => this} */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(ms);
    return this;
  }

  /** @param {string[]} raw */
  _setTrailers(raw) {
    this.rawTrailers = raw;
    this.#trailers = null;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    readOn(this.socket);
  }

  /** Throws the rest of the body away. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data').resume();
  }

  /** @type {(error: unknown, done: Function) => void} */
  _destroy(error, done) {
    // Old code has no listener for it, and must not die of a client that went away.
    const finishDestroying = (/** @type {unknown} */ cause) => done(this.listenerCount('error') ? cause : null);
    const { socket } = this;
    if (!this.complete || !this.readableEnded) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (!this.aborted || !socket || socket.destroyed) soon(finishDestroying, undefined, error);
    else destroySocket(socket, error, (failure) => soon(finishDestroying, undefined, failure ?? error));
  }
}

/** @type {(socket: any, error: unknown, closed: (failure: unknown) => void) => void} */
function destroySocket(socket, error, closed) {
  socket.destroy(error);
  const stopWatching = finished(socket, (/** @type {any} */ failure) => {
    stopWatching();
    closed(failure?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? null : failure);
  });
}

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

module.exports = { IncomingMessage, connectionReset, destroySocket };
