// http.Server: its options, its timeouts and how it closes.
'use strict';

const { checkInteger, checkObject, coded, outOfRange } = require('../errors.js');
const net = require('../net/index.js');
const timers = require('../timers.js');
const { IncomingMessage } = require('./incoming.js');
const { STATUS_CODES } = require('./names.js');
const { ServerResponse } = require('./response.js');
const { ServerLine } = require('./server_line.js');

/** @type {(options: any, name: string, usual?: number) => any} */
function integerOption(options, name, usual) {
  if (options[name] === undefined) return usual;
  checkInteger(options[name], name, 0);
  return options[name];
}

class Server extends net.Server {
  /** @type {unknown} */
  #checker;
  _speaksHttp = true;

  /**
   * @param {any} [options]
   * @param {Function} [handler]
   */
  constructor(options, handler) {
    if (typeof options === 'function') [options, handler] = [{}, options];
    checkObject((options ??= {}), 'options');
    super({ allowHalfOpen: true, highWaterMark: options.highWaterMark });
    this.maxHeaderSize = integerOption(options, 'maxHeaderSize');
    this.requestTimeout = integerOption(options, 'requestTimeout', 300_000);
    this.headersTimeout = integerOption(options, 'headersTimeout', Math.min(60_000, this.requestTimeout));
    if (this.requestTimeout && this.headersTimeout > this.requestTimeout) {
      throw outOfRange('headersTimeout', '<= requestTimeout', this.headersTimeout);
    }
    this.keepAliveTimeout = integerOption(options, 'keepAliveTimeout', 5000);
    this.keepAliveTimeoutBuffer = integerOption(options, 'keepAliveTimeoutBuffer', 1000);
    this.connectionsCheckingInterval = integerOption(options, 'connectionsCheckingInterval', 30_000);
    this.requireHostHeader = options.requireHostHeader ?? true;
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    this.shouldUpgradeCallback = options.shouldUpgradeCallback ?? (() => this.listenerCount('upgrade') > 0);
    this.httpAllowHalfOpen = false;
    this.timeout = 0;
    this.maxHeadersCount = null;
    this.maxRequestsPerSocket = 0;
    this._IncomingMessage = options.IncomingMessage ?? IncomingMessage;
    this._ServerResponse = options.ServerResponse ?? ServerResponse;
    this._uniqueHeaders = options.uniqueHeaders;
    /** @type {Set<any>} */
    this._lines = new Set();

    if (handler) this.on('request', handler);
    this.on('connection', (/** @type {unknown} */ socket) => void new ServerLine(this, socket));
    this.on('listening', () => this._watchForSlowRequests());
  }

  /** What the trace names a request's job after. */
  get _shownHandler() { return this.listeners('request')[0]; }

  _watchForSlowRequests() {
    if (this.#checker || !this.listening) return;
    const checkConnections = () => this.#dropSlowRequests();
    this.#checker = timers.setInterval(checkConnections, this.connectionsCheckingInterval).unref();
  }

  #stopWatching() {
    timers.clearInterval(this.#checker);
    this.#checker = null;
  }

  #dropSlowRequests() {
    // It rests while no request is on its way, so that a run with a handler that never answers can end.
    if (![...this._lines].some((line) => line.reader.began !== null)) this.#stopWatching();
    for (const line of this._lines) {
      const { began, hasHead } = line.reader;
      const limit = (!hasHead && this.headersTimeout) || this.requestTimeout;
      if (began === null || !limit || core.now() - began <= limit) continue;
      line.reader.began = null;
      line.onFault(coded(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }

  /** @type {(ms: number, callback?: Function) => this} */
  setTimeout(ms, callback) {
    this.timeout = ms;
    return callback ? this.on('timeout', callback) : this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    this.#stopWatching();
    super.close(callback);
    return this;
  }

  closeIdleConnections() {
    for (const line of this._lines) if (line.isIdle) line.socket.destroy();
  }

  closeAllConnections() {
    for (const line of this._lines) line.socket.destroy();
  }

  /** With `captureRejections`. @type {(error: unknown, event: string, request: unknown, response: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, _request, response) {
    if (event !== 'request') return void this.emit('error', error);
    if (response.headersSent || response.writableEnded) return void response.destroy();
    for (const name of response.getHeaderNames()) response.removeHeader(name);
    response.statusCode = 500;
    return void response.end(STATUS_CODES[500]);
  }
}

module.exports = { Server };
