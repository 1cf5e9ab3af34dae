// The head of a message that is going out, and what follows from it: how the body is framed, and whether the connection lasts.
'use strict';

const { checkType, coded, wrongType } = require('../errors.js');
const { Stream } = require('../stream/legacy.js');
const { dateLine, headersSent, linesOf, validateHeaderName, validateHeaderValue } = require('./fields.js');

/** @typedef {import('./fields.js').Field} Field */

/** What a message has said for itself, or with removeHeader has asked to be left out. */
const FLAGS = new Map([['connection', 1], ['content-length', 2], ['transfer-encoding', 4], ['date', 8], ['keep-alive', 16],
  ['trailer', 32], ['expect', 64]]);
const [CONNECTION, LENGTH, ENCODING, DATE, KEEP_ALIVE, TRAILER, EXPECT] = FLAGS.values();

class MessageHead extends Stream {
  /** @type {Map<string, Field> | null} By the name in lower case. */
  #fields = null;
  #removed = 0;

  constructor() {
    super();
    this.chunkedEncoding = false;
    this.shouldKeepAlive = true;
    this.useChunkedEncodingByDefault = true;
    this.sendDate = false;
    /** @type {string | null} The text, once it is settled. */
    this._header = null;
    /** @type {number | null} */
    this._contentLength = null;
    this._hasBody = true;
    /** Whether the connection closes after this message. */
    this._last = false;
    /** What offers to keep the connection, after `Connection: keep-alive`. Null if a server will take no more from it. */
    this._keepAliveLine = /** @type {string | null} */ ('');
    /** @type {string[] | undefined} */
    this._uniqueHeaders = undefined;
  }

  get headersSent() { return this._header !== null; }

  /** @type {(name: string, value: unknown) => this} */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    (this.#fields ??= new Map()).set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @type {(name: string, value: unknown) => this} */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this.#fields?.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  }

  /** @param {any} headers */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (typeof headers?.get !== 'function') throw wrongType('headers', 'an instance of Headers or Map', headers);
    for (const [name, value] of headers) this.setHeader(name, name === 'set-cookie' ? [value].flat() : value);
    return this;
  }

  /** @param {string} name */
  getHeader(name) {
    checkType(name, 'string', 'name');
    return this.#fields?.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) { return this.getHeader(name) !== undefined; }
  getHeaderNames() { return [...this.#fields?.keys() ?? []]; }
  getRawHeaderNames() { return Array.from(this.#fields?.values() ?? [], ([name]) => name); }

  getHeaders() {
    const headers = Object.create(null);
    for (const [key, [, value]] of this.#fields ?? []) headers[key] = value;
    return headers;
  }

  /** @param {string} name */
  removeHeader(name) {
    checkType(name, 'string', 'name');
    if (this._header) throw headersSent('remove');
    this.#removed |= FLAGS.get(name.toLowerCase()) ?? 0;
    this.#fields?.delete(name.toLowerCase());
  }

  _hasFields() { return this.#fields !== null; }

  /**
   * @param {string} text the first line
   * @param {Field[]} [fields] in place of those that were set
   * @returns {boolean} whether the other end has to answer the head before the body follows
   */
  _settleHead(text, fields = this.#fields ? [...this.#fields.values()] : []) {
    let given = 0;
    for (let i = 0; i < fields.length; i++) {
      text += linesOf(fields[i][0], fields[i][1], this._uniqueHeaders);
      given |= this.#heed(fields[i][0], fields[i][1]);
    }
    const settled = given | this.#removed;
    if (this.sendDate && !(settled & DATE)) text += dateLine();
    if (this.chunkedEncoding && (this.statusCode === 204 || this.statusCode === 304)) {
      this.chunkedEncoding = this.shouldKeepAlive = false;
    }
    if (!(settled & CONNECTION)) text += this.#connectionLines(given);
    else if (!(given & CONNECTION)) this._last = !this.shouldKeepAlive;
    if (this._hasBody && !(given & (LENGTH | ENCODING))) text += this.#framingLine(given);
    if (given & TRAILER && !this.chunkedEncoding) {
      throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
    }
    this._header = `${text}\r\n`;
    return (given & EXPECT) !== 0;
  }

  /** @type {(name: string, value: any) => number} Gives its flag. */
  #heed(name, value) {
    const flag = FLAGS.get(name.toLowerCase()) ?? 0;
    if (flag === LENGTH) this._contentLength = Number(value);
    else if (flag === ENCODING) this.chunkedEncoding ||= /\bchunked\b/i.test(value);
    else if (flag === CONNECTION && /\bclose\b/i.test(value)) this._last = true;
    else if (flag === CONNECTION) this.shouldKeepAlive = true;
    return flag;
  }

  /** @param {number} given */
  #connectionLines(given) {
    const endIsPlain = given & LENGTH || this.useChunkedEncodingByDefault || this.agent;
    const lasts = this.shouldKeepAlive && endIsPlain;
    if (!lasts) this._last = true;
    if (!lasts || this._keepAliveLine === null) return 'Connection: close\r\n';
    return `Connection: keep-alive\r\n${given & KEEP_ALIVE ? '' : this._keepAliveLine}`;
  }

  /** @param {number} given */
  #framingLine(given) {
    if (this.useChunkedEncodingByDefault) {
      const tellsLength = this._contentLength !== null && !(given & TRAILER) && !(this.#removed & LENGTH);
      if (tellsLength) return `Content-Length: ${this._contentLength}\r\n`;
      this.chunkedEncoding = !(this.#removed & ENCODING);
      if (this.chunkedEncoding) return 'Transfer-Encoding: chunked\r\n';
    }
    this._last = true;
    return '';
  }
}

module.exports = { MessageHead };
