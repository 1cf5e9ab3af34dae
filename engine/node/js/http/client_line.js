// A client's use of a socket, for one request and its response.
'use strict';

const { callInContext } = require('../async_context.js');
const { soon } = require('../stream/common.js');
const { IncomingMessage, connectionReset } = require('./incoming.js');
const { emitClose } = require('./outgoing.js');
const { Reader } = require('./reader.js');

class ClientLine {
  #request;
  /** @type {any} Until the response is whole, or cannot be. */
  #reader = null;
  #hasTimedOut = false;
  /** A socket that is used again serves the new request's AsyncLocalStorage. */
  #context = core.getState();
  /** @type {[string, Function][]} */
  #listeners = Object.entries({
    error: (/** @type {Error} */ error) => this.#onError(error),
    data: (/** @type {Uint8Array} */ bytes) => bytes.length && this.#reader?.read(bytes),
    end: () => this.#onEnd(),
    close: () => this.#onClose(),
    drain: () => this.#request._drain(),
    timeout: () => this.#onTimeout(),
  }).map(([name, listener]) => [name, (/** @type {unknown} */ value) => callInContext(this.#context, listener, this, [value])]);

  /**
   * @param {any} request
   * @param {any} socket It may fail before `start`, which is a tick away.
   */
  constructor(request, socket) {
    this.#request = request;
    this.socket = socket;
    socket._httpMessage = request;
    socket.on(...this.#listeners[0]);
  }

  start() {
    const request = this.#request;
    this.#reader = new Reader(this, request, request.method);
    this.socket._shown = request.listeners('response')[0] ?? `${request.method} ${request.path}`;
    for (const [name, listener] of this.#listeners.slice(1)) this.socket.on(name, listener);
    request._take(this.socket);
  }

  stopListening() {
    for (const [name, listener] of this.#listeners) this.socket.off(name, listener);
  }

  newMessage() {
    return Object.assign(new IncomingMessage(this.socket), { joinDuplicateHeaders: this.#request.joinDuplicateHeaders });
  }

  /** @type {(response: any, isLasting: boolean) => void} */
  onMessage(response, isLasting) {
    const request = this.#request;
    if (request.res) return void this.socket.destroy();
    if (response.statusCode < 200 && response.statusCode !== 101) return this.#inform(response);
    request.res = response;
    if (response.upgrade) return undefined;
    request.shouldKeepAlive &&= isLasting;
    response.req = request;
    response.on('end', () => this.#onResponseEnd());
    request.on('finish', () => request._ended && request.shouldKeepAlive && !request.destroyed && this.#handBack());
    return request.aborted || !request.emit('response', response) ? response._dump() : undefined;
  }

  /** @param {any} interim */
  #inform({ statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders }) {
    if (statusCode === 100) this.#request.emit('continue');
    this.#request.emit('information', { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders });
  }

  /** @param {any} error */
  onFault(error) {
    // A body that the connection's end cuts short is reported by the response.
    if (!error.rawPacket) return;
    this.#reader = null;
    this.socket.destroy();
    this.#fail(error);
  }

  /** @type {(response: any, rest: Uint8Array) => void} */
  onUpgrade(response, rest) {
    const request = this.#request;
    const { socket } = this;
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    this.#reader = null;
    if (!request.listenerCount(event)) return void socket.destroy();
    this.stopListening();
    socket.emit('agentRemove');
    socket._httpMessage = socket.readableFlowing = null;
    request.emit(event, response, socket, rest);
    return emitClose(request);
  }

  #onResponseEnd() {
    const request = this.#request;
    const { socket } = this;
    request._ended = true;
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#handBack();
    } else if (socket.writable) {
      socket[socket.destroySoon ? 'destroySoon' : 'end']();
    }
  }

  /** Gives the socket back to the agent. */
  #handBack() {
    const request = this.#request;
    const { socket } = this;
    const freeSocket = () => {
      emitClose(request);
      socket.emit('free');
    };
    if (request._emitsTimeout) socket.setTimeout(0);
    this.stopListening();
    request.destroyed = true;
    request.res.socket = null;
    soon(freeSocket);
  }

  #onTimeout() {
    const request = this.#request;
    if (request._emitsTimeout && !this.#hasTimedOut) request.emit('timeout');
    this.#hasTimedOut = true;
    if (!request._ended) request.res?.emit('timeout');
  }

  /** @param {Error} error */
  #fail(error) {
    this.socket._hadError = true;
    this.#request.emit('error', error);
  }

  #failIfUnanswered() {
    if (!this.#request.res && !this.socket._hadError) this.#fail(connectionReset('socket hang up'));
  }

  #stopReading() {
    if (!this.#request.res?.complete) this.#reader?.finish();
    this.#reader = null;
  }

  /** @param {Error} error */
  #onError(error) {
    this.#fail(error);
    this.#stopReading();
    this.socket.destroy();
  }

  #onEnd() {
    if (!this.#reader || this.#request.res?.complete) return;
    this.#failIfUnanswered();
    this.#stopReading();
    this.socket.destroy();
  }

  #onClose() {
    const request = this.#request;
    request.destroyed = true;
    this.#failIfUnanswered();
    if (request.res && !request.res.complete) request.res.destroy(connectionReset('aborted'));
    emitClose(request);
  }
}

module.exports = { ClientLine };
