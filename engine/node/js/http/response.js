// A server's response.
'use strict';

const { checkObject, coded } = require('../errors.js');
const { checkPrintable, checkedFieldsOf, fieldsOf, headersSent, linesOf } = require('./fields.js');
const { STATUS_CODES } = require('./names.js');
const { OutgoingMessage } = require('./outgoing.js');

/** How much of a body the trace keeps. */
const SAMPLE_LENGTH = 120;

class ServerResponse extends OutgoingMessage {
  /**
   * @param {any} request
   * @param {object} [options]
   */
  constructor(request, options) {
    super(options);
    this.req = request;
    this.sendDate = true;
    this._hasBody = request.method !== 'HEAD';
    this._sent100 = false;
    this._expect_continue = false;
    /** @type {any} The server's end of the connection. */
    this._line = null;
    /** The request's number in the trace, and how its answer's body begins. */
    this._traceId = 0;
    this._sample = '';
    if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
      this.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers.te);
      this.shouldKeepAlive = false;
    }
  }

  /** @type {(statusCode: any, reason?: any, headers?: any) => this} */
  writeHead(statusCode, reason, headers) {
    if (this._header) throw headersSent('write');
    const status = statusCode | 0;
    if (status < 100 || status > 999) throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${statusCode}`);
    const given = typeof reason === 'string' ? headers : (headers ?? reason);
    this.statusCode = status;
    this.statusMessage = typeof reason === 'string' ? reason : this.statusMessage || STATUS_CODES[status] || 'unknown';
    if (this.statusMessage !== STATUS_CODES[status]) checkPrintable(this.statusMessage, 'statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may still send the body that it was never asked for.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;

    const standsAlone = given && !this._hasFields();
    if (given && !standsAlone) this.#merge(given);
    this._settleHead(`HTTP/1.1 ${status} ${this.statusMessage}\r\n`, standsAlone ? checkedFieldsOf(given) : undefined);
    return this;
  }

  /** @param {any} given A list may have a name several times. */
  #merge(given) {
    const fields = fieldsOf(given).filter(([name]) => name);
    const isList = Array.isArray(given);
    if (isList) for (const [name] of fields) this.removeHeader(name);
    for (const [name, value] of fields) this[isList ? 'appendHeader' : 'setHeader'](name, value);
  }

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this.#sendInterim(100, {}, callback);
    this._sent100 = true;
  }

  /** @param {Function} [callback] */
  writeProcessing(callback) { this.#sendInterim(102, {}, callback); }

  /** @type {(hints: any, callback?: Function) => void} */
  writeEarlyHints(hints, callback) {
    checkObject(hints, 'hints');
    const { link, ...others } = hints;
    if (link?.length) this.#sendInterim(103, { Link: [link].flat().join(', '), ...others }, callback);
  }

  /** @type {(status: number, headers: object, callback?: Function) => void} */
  #sendInterim(status, headers, callback) {
    const lines = checkedFieldsOf(headers).map(([name, value]) => linesOf(name, value));
    this._writeRaw(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join('')}\r\n`, 'latin1', callback);
  }

  /** @param {any} socket */
  assignSocket(socket) { this._take(socket); }

  /** @param {any} socket */
  detachSocket(socket) { socket._httpMessage = this.socket = null; }

  _implicitHeader() { this.writeHead(this.statusCode); }

  _finish() {
    this._line?.noteAnswer(this._traceId, this.statusCode, this._sample);
    super._finish();
  }

  /** @param {any} chunk */
  _noteBody(chunk) {
    const room = SAMPLE_LENGTH - this._sample.length;
    if (room > 0) this._sample += typeof chunk === 'string' ? chunk.slice(0, room) : core.decodeUtf8(chunk.subarray(0, room));
  }

  /** @param {number} change */
  _noteHeld(change) { this._line?.noteHeld(change); }
}
Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });

module.exports = { ServerResponse };
