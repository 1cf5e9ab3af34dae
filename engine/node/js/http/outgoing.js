// The body of a message that is going out. As in Node it is no Writable: it writes to its socket, and until it has one, to a list.
'use strict';

const { Buffer } = require('../buffer.js');
const { coded, wrongType } = require('../errors.js');
const { nullChunk, soon, streamError } = require('../stream/common.js');
const { getDefaultHighWaterMark } = require('../stream/lifetime.js');
const { checkPrintable, fieldsOf, linesOf, validateHeaderName } = require('./fields.js');
const { MessageHead } = require('./head.js');

const ignore = () => {};
/** @param {any} socket */
const uncork = (socket) => socket.uncork();
/** @type {(chunk: any, encoding?: string) => number} */
const sizeOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.byteLength);
const afterEnd = () => streamError('ERR_STREAM_WRITE_AFTER_END');

/** @param {any} chunk */
function checkChunk(chunk) {
  if (typeof chunk === 'string' || chunk instanceof Uint8Array) return;
  if (chunk === null) throw nullChunk();
  throw wrongType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
}

/** @type {(message: any, error: Error, callback: Function) => void} */
function emitWriteError(message, error, callback) {
  callback(error);
  if (!message.destroyed) message.emit('error', error);
}

/** @param {any} message */
function emitClose(message) {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

class OutgoingMessage extends MessageHead {
  /** @type {[data: any, encoding?: string, callback?: Function][]} What waits for the socket. */
  #held = [];
  #corks = 0;
  #needsDrain = false;
  #bodySize = 0;
  #trailers = '';
  #highWaterMark;
  /** @type {unknown} */
  #error = null;

  /** @param {{highWaterMark?: number}} [options] */
  constructor(options) {
    super();
    this.#highWaterMark = options?.highWaterMark ?? getDefaultHighWaterMark(false);
    this.outputSize = 0;
    this.writable = true;
    this.destroyed = false;
    this.finished = false;
    this.strictContentLength = false;
    /** @type {any} */
    this.socket = null;
    this._headerSent = false;
    this._closed = false;
  }

  get connection() { return this.socket; }
  get closed() { return this._closed; }
  get errored() { return this.#error; }
  get writableEnded() { return this.finished; }
  get writableFinished() { return this.finished && this.writableLength === 0; }
  get writableLength() { return this.outputSize + (this.socket?.writableLength ?? 0); }
  get writableHighWaterMark() { return this.socket?.writableHighWaterMark ?? this.#highWaterMark; }
  get writableNeedDrain() { return this.#needsDrain && !this.finished && !this.destroyed; }
  get writableObjectMode() { return false; }
  get writableCorked() { return this.#corks; }

  cork() {
    this.#corks++;
    this.socket?.cork();
  }

  uncork() {
    this.#corks = Math.max(this.#corks - 1, 0);
    this.socket?.uncork();
  }

  /** @type {(ms: number, callback?: Function) => this} */
  setTimeout(ms, callback) {
    if (callback) this.on('timeout', callback);
    if (this.socket) this.socket.setTimeout(ms);
    else this.once('socket', (/** @type {any} */ socket) => socket.setTimeout(ms));
    return this;
  }

  /** @param {unknown} trailers */
  addTrailers(trailers) {
    this.#trailers = fieldsOf(trailers).map(([name, value]) => {
      validateHeaderName(name, 'Trailer name');
      checkPrintable(value, `trailer content ["${name}"]`);
      return linesOf(name, value, this._uniqueHeaders);
    }).join('');
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  }

  /** @type {(chunk: any, encoding?: any, callback?: Function) => boolean} */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (!this.#admits(chunk, encoding, callback ?? ignore, false)) return !this.finished && !this.destroyed;
    // The writes of one callback leave together, on its first tick.
    if (this.socket && !this.socket.writableCorked) {
      this.socket.cork();
      soon(uncork, undefined, this.socket);
    }
    const hasRoom = this.#sendBody(chunk, encoding, callback);
    this.#needsDrain ||= !hasRoom;
    return hasRoom;
  }

  /** @type {(chunk?: any, encoding?: any, callback?: any) => this} */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [undefined, undefined, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    if (this.finished) return this.#endAgain(chunk, callback);
    const hasChunk = Boolean(chunk) && this.#admits(chunk, encoding, ignore, true);
    if (!this._header && !chunk) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    if (typeof callback === 'function') this.once('finish', callback);
    this.#checkLength(true);

    const { socket } = this;
    const emitFinish = () => this.socket?._hadError || this.emit('finish');
    if (this.chunkedEncoding && this._hasBody) {
      socket?.cork();
      if (hasChunk) this.#sendBody(chunk, encoding);
      this._send(`0\r\n${this.#trailers}\r\n`, 'latin1', emitFinish);
    } else if (hasChunk) {
      this._noteBody(chunk);
      this._send(chunk, encoding, emitFinish);
    } else if (chunk || !this._headerSent || this.writableLength) {
      this._send('', 'latin1', emitFinish);
    } else {
      soon(emitFinish);
    }
    while (socket?.writableCorked) socket.uncork();
    this.#corks = 0;
    this.finished = true;
    if (socket?._httpMessage === this && this.#held.length === 0) this._finish();
    return this;
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.#error = error;
    if (this.socket) this.socket.destroy(error);
    else soon(emitClose, undefined, this);
    return this;
  }

  pipe() {
    this.emit('error', streamError('ERR_STREAM_CANNOT_PIPE'));
  }

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) { this.destroy(error); }

  _implicitHeader() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_implicitHeader()');
  }

  /** The socket has all of it. */
  _finish() { this.emit('prefinish'); }
  /** @param {unknown} _chunk */
  _noteBody(_chunk) {}
  /** @param {number} _change in what is held back */
  _noteHeld(_change) {}

  /** @type {(data: any, encoding?: string, callback?: Function) => boolean} With the head before it, if that has not gone. */
  _send(data, encoding, callback) {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    const sharesEncoding = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (sharesEncoding) return this._writeRaw(this._header + data, encoding, callback);
    this.socket?.cork();
    this._writeRaw(this._header, 'latin1');
    const hasRoom = this._writeRaw(data, encoding, callback);
    this.socket?.uncork();
    return hasRoom;
  }

  /** @type {(data: any, encoding?: string, callback?: Function) => boolean} */
  _writeRaw(data, encoding, callback) {
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.#held.length) this.#release();
      return socket.write(data, encoding, callback);
    }
    this.#held.push([data, encoding, callback]);
    this.outputSize += data.length;
    this._noteHeld(data.length);
    return this.outputSize < this.#highWaterMark;
  }

  /** @param {any} socket It is this message's turn to use it. */
  _take(socket) {
    socket._httpMessage = this;
    this.socket = socket;
    for (let i = 0; i < this.#corks; i++) socket.cork();
    this.emit('socket', socket);
    if (!socket.writable) return;
    if (this.#held.length) this.#release();
    if (this.finished) this._finish();
    else this._drain();
  }

  _drain() {
    if (!this.#needsDrain || this.finished || this.writableLength) return;
    this.#needsDrain = false;
    this.emit('drain');
  }

  #release() {
    const { socket, outputSize } = this;
    socket.cork();
    for (const write of this.#held.splice(0)) socket.write(...write);
    socket.uncork();
    this.outputSize = 0;
    this._noteHeld(-outputSize);
  }

  /**
   * Settles the head, and says whether the chunk is to be sent. If not, `callback` is seen to.
   * @type {(chunk: any, encoding: string, callback: Function, isLast: boolean) => boolean}
   */
  #admits(chunk, encoding, callback, isLast) {
    checkChunk(chunk);
    if (this.finished || this.destroyed) {
      const error = this.finished ? afterEnd() : streamError('ERR_STREAM_DESTROYED', 'write');
      soon(emitWriteError, undefined, this, error, callback);
      return false;
    }
    if (this.strictContentLength) {
      this.#bodySize += sizeOf(chunk, encoding);
      this.#checkLength(isLast);
    }
    if (!this._header) {
      if (isLast) this._contentLength = sizeOf(chunk, encoding);
      this._implicitHeader();
    }
    if (!this._hasBody) core.nodeNextTick(callback);
    return this._hasBody;
  }

  /** @param {boolean} isWhole */
  #checkLength(isWhole) {
    const declared = this._contentLength;
    if (!this.strictContentLength || !declared || !this._hasBody || this.chunkedEncoding) return;
    if (isWhole ? this.#bodySize === declared : this.#bodySize <= declared) return;
    throw coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH',
      `Response body's content-length of ${this.#bodySize} byte(s) does not match the content-length of ${declared} byte(s) set in header`);
  }

  /** @type {(chunk: any, encoding: string, callback?: Function) => boolean} */
  #sendBody(chunk, encoding, callback) {
    this._noteBody(chunk);
    if (!this.chunkedEncoding || chunk.length === 0) return this._send(chunk, encoding, callback);
    this._send(`${sizeOf(chunk, encoding).toString(16)}\r\n`, 'latin1');
    this._send(chunk, encoding);
    return this._send('\r\n', 'latin1', callback);
  }

  /** @type {(chunk: unknown, callback: any) => this} */
  #endAgain(chunk, callback) {
    const done = typeof callback === 'function' ? callback : ignore;
    if (chunk) soon(emitWriteError, undefined, this, afterEnd(), done);
    else if (!this.writableFinished) this.on('finish', done);
    else done(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
    return this;
  }
}

module.exports = { OutgoingMessage, emitClose };
