// A server's end of one connection. Requests may come without waiting, and their responses leave in the same order.
'use strict';

const { soon } = require('../stream/common.js');
const { connectionReset } = require('./incoming.js');
const { STATUS_CODES } = require('./names.js');
const { emitClose } = require('./outgoing.js');
const { Reader } = require('./reader.js');

const STATUS_OF_FAULT = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };
const ignore = () => {};

/** @this {any} */
function onFinish() {
  this._line.next(this);
}

class ServerLine {
  /** @type {any[]} Those that have not finished. The first has the socket. */
  #responses = [];
  /** The bytes of the others. */
  #heldSize = 0;
  #requestCount = 0;
  #isKeptAlive = false;
  #server;
  #listeners;
  #upgradeId = 0;

  /**
   * @param {any} server
   * @param {any} socket any Duplex
   */
  constructor(server, socket) {
    this.#server = server;
    this.socket = socket;
    this.reader = new Reader(this, server);
    this.#listeners = Object.entries({
      data: (/** @type {Uint8Array} */ bytes) => bytes.length && this.reader.read(bytes),
      end: () => this.#onEnd(),
      error: (/** @type {Error} */ error) => this.onFault(error),
      close: () => this.#onClose(),
      drain: () => this.noteHeld(0),
      timeout: () => this.#onTimeout(),
      pause: () => socket._readStop?.(),
      resume: () => (socket._paused ? socket.pause() : socket._readStart?.()),
    });
    socket.server = server;
    socket._paused = false;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [name, listener] of this.#listeners) socket.on(name, listener);
    socket._consume?.((/** @type {Uint8Array} */ bytes) => this.#onBytes(bytes));
    server._lines.add(this);
    this.onBegin();
  }

  onBegin() { this.#server._watchForSlowRequests(); }

  /** Whether it is between two requests, with nothing left to say. */
  get isIdle() { return this.reader.began === null && (this.#responses[0]?.finished ?? true); }

  /** As in Node, bytes go past the socket's stream unless someone else listens there. @param {Uint8Array} bytes */
  #onBytes(bytes) {
    if (this.socket.listenerCount('data') > 1) this.socket.push(bytes);
    else this.reader.read(bytes, true);
  }

  newMessage() {
    const request = new this.#server._IncomingMessage(this.socket);
    request.joinDuplicateHeaders = this.#server.joinDuplicateHeaders;
    return request;
  }

  /** @type {(request: any, isLasting: boolean) => void} */
  onMessage(request, isLasting) {
    const server = this.#server;
    const { socket } = this;
    const id = core.nodeRequestStarts(socket._connectionId ?? 0, request.method, request.url);
    if (this.#isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.#isKeptAlive = false;
    request.upgrade &&= request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) {
      this.#upgradeId = id;
      return;
    }
    // A client that sends and never reads is read no further.
    if (!socket._paused && (socket.writableNeedDrain || this.#heldSize >= socket.writableHighWaterMark)) {
      socket._paused = true;
      socket.pause();
    }
    const response = new server._ServerResponse(request, { highWaterMark: socket.writableHighWaterMark });
    response.shouldKeepAlive = isLasting;
    response._line = this;
    response._traceId = id;
    response._keepAliveLine = this.#keepAliveLine(++this.#requestCount);
    response._uniqueHeaders = server._uniqueHeaders;
    if (this.#responses.push(response) === 1) response.assignSocket(socket);
    response.on('finish', onFinish);
    if (request.httpVersion === '1.1') this.#dispatch(request, response);
    else server.emit('request', request, response);
  }

  /** @param {number} count of the requests so far */
  #keepAliveLine(count) {
    const { keepAliveTimeout, maxRequestsPerSocket: most } = this.#server;
    if (most > 0 && count >= most) return null;
    return keepAliveTimeout ? `Keep-Alive: timeout=${Math.floor(keepAliveTimeout / 1000)}${most > 0 ? `, max=${most}` : ''}\r\n` : '';
  }

  /** @type {(request: any, response: any) => void} HTTP/1.1 has rules that come before the handler. */
  #dispatch(request, response) {
    const server = this.#server;
    const { host, expect } = request.headers;
    if (host === undefined && server.requireHostHeader) {
      response.writeHead(400, { Connection: 'close' }).end();
    } else if (server.maxRequestsPerSocket > 0 && this.#requestCount > server.maxRequestsPerSocket) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (/\b100-continue\b/i.test(expect)) {
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      response.writeHead(417).end();
    }
  }

  /** @param {any} response It has finished, and gives the socket up. */
  next(response) {
    const { socket } = this;
    const { req: request } = response;
    this.#responses.shift();
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    response.detachSocket(socket);
    soon(emitClose, undefined, response);
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    if (response._last) {
      socket[socket.destroySoon ? 'destroySoon' : 'end']();
    } else if (this.#responses.length) {
      this.#responses[0].assignSocket(socket);
    } else if (keepAliveTimeout > 0 && socket.setTimeout) {
      socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer);
      this.#isKeptAlive = true;
    }
  }

  /** @param {number} change in the bytes that responses hold until it is their turn */
  noteHeld(change) {
    const { socket } = this;
    this.#heldSize += change;
    if (socket._paused && this.#heldSize <= socket.writableHighWaterMark && !socket.writableNeedDrain) {
      socket._paused = false;
      socket.resume();
    }
    socket._httpMessage?._drain();
  }

  /** @type {(id: number, status: number, sample: string) => void} */
  noteAnswer(id, status, sample) {
    core.nodeRequestAnswered(this.socket._connectionId ?? 0, id, status, sample);
  }

  /** @param {any} error from the parser, the socket, or the server's check for slow requests */
  onFault(error) {
    const { socket } = this;
    this.#stopListening('error');
    if (!socket.listenerCount('error')) socket.on('error', ignore);
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = STATUS_OF_FAULT[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
      this.noteAnswer(socket._httpMessage?._traceId ?? 0, status, '');
    }
    socket.destroy(error);
  }

  /** @type {(request: any, rest: Uint8Array) => void} */
  onUpgrade(request, rest) {
    const { socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    for (const [name] of this.#listeners) this.#stopListening(name);
    this.#server._lines.delete(this);
    socket._consume?.(null);
    socket.readableFlowing = null;
    if (this.#server.emit(event, request, socket, rest)) this.noteAnswer(this.#upgradeId, event === 'upgrade' ? 101 : 200, '');
    else socket.destroy();
  }

  /** @param {string} event */
  #stopListening(event) {
    for (const [name, listener] of this.#listeners) if (name === event) this.socket.off(name, listener);
  }

  #onTimeout() {
    const { socket } = this;
    const request = this.reader.message;
    const told = [request?.complete === false && request, socket._httpMessage, this.#server];
    if (!told.map((emitter) => emitter && emitter.emit('timeout', socket)).includes(true)) socket.destroy();
  }

  #onEnd() {
    this.reader.finish();
    if (this.#server.httpAllowHalfOpen && this.#responses.length) this.#responses.at(-1)._last = true;
    else if (this.socket.writable) this.socket.end();
  }

  #onClose() {
    const responses = this.#responses.splice(0);
    this.#server._lines.delete(this);
    for (const { req } of responses) req.destroy(connectionReset('aborted'));
    for (const response of responses.slice(1)) response.destroy(connectionReset('aborted'));
    if (responses.length) emitClose(responses[0]);
  }
}

module.exports = { ServerLine };
