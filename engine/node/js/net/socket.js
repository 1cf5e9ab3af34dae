// net.Socket. engine/loop/node_poller.c decides when its callbacks run.
'use strict';

const { inThisContext } = require('../async_context.js');
const { Buffer } = require('../buffer.js');
const { checkType, coded, outOfRange, wrongValue } = require('../errors.js');
const { Duplex } = require('../stream/duplex.js');
const { addAbortSignal } = require('../stream/finished.js');
const { setTimeout } = require('../timers.js');
const { endpoint, systemError } = require('./addresses.js');
const { dial } = require('./dialling.js');

/** As SocketEventKind numbers them. */
const [CONNECTED, READ, WRITTEN] = [1, 2, 3];
/** @type {NetFailure} */
const CANCELLED = ['ECANCELED', -125];

/** The sockets and servers that are open, by id. @type {Map<number, any>} */
const open = new Map();

/** @type {(chunk: any, encoding: string) => boolean} */
const isText = (chunk, encoding) => typeof chunk === 'string' && (encoding === 'utf8' || encoding === 'utf-8');
/** @type {(chunk: any, encoding: string) => Uint8Array} */
const bytesOf = (chunk, encoding) => (typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);

/** Whether its UTF-8 is the same bytes, even when it is joined to other text. @param {any} piece */
const joinsAsText = ({ chunk, encoding }) =>
  (isText(chunk, encoding) ? !/^[\udc00-\udfff]/.test(chunk) : typeof chunk === 'string' && encoding === 'latin1' && !/[^\0-\x7f]/.test(chunk));

/** @type {any} */
const Base = Duplex;

class Socket extends Base {
  #isReading = false;
  #hasRef = true;
  #resets = false;
  #bytesSent = 0;
  #unsentBefore = 0;
  /** @type {any} */
  #timer = null;
  /** @type {((bytes: Uint8Array) => void) | null} */
  #consumer = null;
  /** @type {Function | string | undefined} */
  #shown;
  /** @type {((failure?: NetFailure) => void) | null} */
  #afterConnect = null;
  /** @type {Function | null} */
  #afterWrite = null;
  /** @type {Function | null} */
  #afterShutdown = null;
  /** @type {any} */
  #local;
  /** @type {any} */
  #remote;

  connecting = false;
  bytesRead = 0;
  /** @type {any} */
  server = null;
  /** @type {any} */
  _server = null;
  /** 0 unless it is open. */
  _id = 0;
  /** As `_id`, but it outlasts the connection. */
  _connectionId = 0;

  /** @param {any} [options] */
  constructor(options) {
    for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
      if (options?.[name]) throw wrongValue(`options.${name}`, 'is not supported', options[name]);
    }
    const allowHalfOpen = Boolean(options?.allowHalfOpen);
    super({ ...options, allowHalfOpen, signal: undefined, emitClose: false, autoDestroy: true, decodeStrings: false });
    if (options?.signal) addAbortSignal(options.signal, this);
  }

  /**
   * Takes over one end of a connection.
   * @param {number} id
   * @param {[string, number]} local
   * @param {[string, number]} remote
   * @param {(failure?: NetFailure) => void} [afterConnect]
   */
  _attach(id, local, remote, afterConnect) {
    this._id = this._connectionId = id;
    this.#local = local;
    this.#remote = remote;
    this.#afterConnect = afterConnect ?? null;
    open.set(id, this);
    core.netSetListener(id, (kind, failure, value) => {
      if (kind === READ) this.#onRead(failure, value);
      else if (kind === WRITTEN) this.#onWritten(failure);
      else if (kind === CONNECTED) this.#afterConnect?.(failure);
      else this.#onShutDown();
    });
    if (!this.#hasRef) core.netSetRef(id, false);
    if (this.#shown) core.netShowReadsAs(id, this.#shown);
  }

  /** @param {any[]} args */
  connect(...args) {
    if (this.destroyed) [this.bytesRead, this.#bytesSent, this.#resets] = [0, 0, false];
    dial(this, args);
    return this;
  }

  /** What the trace names its reads after. @param {Function | string | undefined} shown */
  set _shown(shown) {
    this.#shown = shown;
    if (this._id) core.netShowReadsAs(this._id, shown ?? '');
  }

  get _shown() {
    return this.#shown;
  }

  /** Has what is read go there, past the stream. @param {((bytes: Uint8Array) => void) | null} consumer */
  _consume(consumer) {
    this.#consumer = consumer && inThisContext(consumer);
  }

  /** @param {boolean} isReading */
  #setReading(isReading) {
    if (!this._id || this.#isReading === isReading) return;
    this.#isReading = isReading;
    core.netSetReading(this._id, isReading);
  }

  _readStart() {
    this.#setReading(true);
  }

  _readStop() {
    this.#setReading(false);
  }

  _read() {
    if (this._id && !this.connecting) this.#setReading(true);
    else this.once('connect', () => this._read());
  }

  /** @type {(failure: NetFailure | undefined, bytes: ArrayBuffer | undefined) => void} */
  #onRead(failure, bytes) {
    if (!this.#consumer) this._unrefTimer();
    if (failure) {
      this.destroy(systemError(failure, 'read'));
    } else if (bytes) {
      this.bytesRead += bytes.byteLength;
      if (this.#consumer) {
        this.#consumer(Buffer.from(bytes));
        this._unrefTimer();
      } else if (!this.push(Buffer.from(bytes))) {
        this.#setReading(false);
      }
    } else if (!this.readableEnded) {
      this.push(null);
      this.read(0);
    }
  }

  /** @type {(chunk: any, encoding?: any, callback?: any) => boolean} */
  write(chunk, encoding, callback) {
    if (!this.writableEnded || this.allowHalfOpen || !this.readableEnded) return super.write(chunk, encoding, callback);
    const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
    const done = typeof encoding === 'function' ? encoding : callback;
    if (typeof done === 'function') core.nodeNextTick([done, undefined, error]);
    this.destroy(error);
    return false;
  }

  /** @type {(chunk: any, encoding: string, done: Function) => void} */
  _write(chunk, encoding, done) {
    this.#send(isText(chunk, encoding) ? chunk : bytesOf(chunk, encoding), done);
  }

  /** @type {(pieces: {chunk: any, encoding: string}[], done: Function) => void} */
  _writev(pieces, done) {
    if (pieces.every(joinsAsText)) this.#send(pieces.reduce((text, { chunk }) => text + chunk, ''), done);
    else this.#send(Buffer.concat(pieces.map(({ chunk, encoding }) => bytesOf(chunk, encoding))), done);
  }

  /** @type {(data: string | Uint8Array, done: Function) => void} */
  #send(data, done) {
    if (this.connecting) return this.#sendOnceConnected(data, done);
    if (!this._id) return done(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    this._unrefTimer();
    const outcome = core.netWrite(this._id, data, typeof data === 'string');
    if (typeof outcome !== 'number') return done(systemError(outcome, 'write'));
    this.#bytesSent += Math.abs(outcome);
    if (outcome >= 0) return done();
    this.#unsentBefore = core.netUnsent(this._id);
    this.#afterWrite = inThisContext(done);
    return undefined;
  }

  /** @type {(data: string | Uint8Array, done: Function) => void} */
  #sendOnceConnected(data, done) {
    const size = Buffer.byteLength(data);
    const fail = () =>
      done(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', 'Socket closed before the connection was established'));
    this.#bytesSent += size;
    this.once('close', fail).once('connect', () => {
      this.#bytesSent -= size;
      this.off('close', fail).#send(data, done);
    });
  }

  /** @param {NetFailure} [failure] */
  #onWritten(failure) {
    const done = this.#afterWrite;
    this.#afterWrite = null;
    if (!failure) this._unrefTimer();
    done?.(failure ? systemError(failure, 'write') : null);
  }

  /** @param {Function} done */
  _final(done) {
    if (this.connecting) return void this.once('connect', () => this._final(done));
    if (!this._id) return done();
    this.#afterShutdown = inThisContext(done);
    return core.netShutDown(this._id);
  }

  #onShutDown() {
    const done = this.#afterShutdown;
    this.#afterShutdown = null;
    done?.();
  }

  /** @type {(error: Error | null, done: Function) => void} */
  _destroy(error, done) {
    const wasOpen = this._id !== 0 || this.connecting;
    this.connecting = this.#isReading = false;
    this.#timer?.close();
    if (this._id) core.netClose(this._id, this.#resets);
    open.delete(this._id);
    this._id = 0;
    // The close phase takes the newest first.
    if (wasOpen) core.nodeQueueClose(() => this.emit('close', Boolean(error)), 'close');
    if (this.#afterShutdown) core.nodeQueueClose(() => this.#onShutDown(), 'end');
    if (this.#afterWrite) core.nodeQueueClose(() => this.#onWritten(CANCELLED), 'write');
    done(error);
    if (!wasOpen) core.nodeNextTick(() => this.emit('close'));
    this._server?._forget();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    if (this.connecting) return this.once('connect', this.resetAndDestroy);
    this.#resets = true;
    return this.destroy(this._id ? undefined : coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
  }

  /** @type {(ms: number, listener?: Function) => this} */
  setTimeout(ms, listener) {
    if (this.destroyed) return this;
    this.timeout = ms;
    checkType(ms, 'number', 'msecs');
    if (!(ms >= 0 && ms < Infinity)) throw outOfRange('msecs', 'a non-negative finite number', ms);
    if (listener !== undefined) checkType(listener, 'function', 'callback');
    const socketTimeout = () => this.#onTimeout();
    this.#timer?.close();
    this.#timer = ms ? setTimeout(socketTimeout, Math.min(ms, 2 ** 31 - 1)).unref() : null;
    if (listener) this[ms ? 'once' : 'off']('timeout', listener);
    return this;
  }

  /** It has just been active. */
  _unrefTimer() {
    this.#timer?.refresh();
  }

  /** A long write that is getting on counts as activity. */
  #onTimeout() {
    const unsent = this.#afterWrite ? core.netUnsent(this._id) : 0;
    if (!unsent || unsent === this.#unsentBefore) return void this.emit('timeout');
    this.#unsentBefore = unsent;
    return this._unrefTimer();
  }

  ref() {
    this.#hasRef = true;
    if (this._id) core.netSetRef(this._id, true);
    return this;
  }

  unref() {
    this.#hasRef = false;
    if (this._id) core.netSetRef(this._id, false);
    return this;
  }

  get _resourceName() {
    return this.#hasRef && 'TCPSocketWrap';
  }

  // Nothing is held back on the loopback address, and no connection is lost there unnoticed.
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  /** @returns {any} */
  address() {
    return this._id ? endpoint(this.#local[0], this.#local[1]) : {};
  }

  /** @returns {any} */
  #peer() {
    return this.#remote && !this.connecting ? endpoint(this.#remote[0], this.#remote[1]) : {};
  }

  get localAddress() { return this.address().address; }
  get localFamily() { return this.address().family; }
  get localPort() { return this.address().port; }
  get remoteAddress() { return this.#peer().address; }
  get remoteFamily() { return this.#peer().family; }
  get remotePort() { return this.#peer().port; }
  get pending() { return !this._id || this.connecting; }
  get bufferSize() { return this._id ? this.writableLength : undefined; }

  get bytesWritten() {
    /** @type {(total: number, piece: any) => number} */
    const add = (total, { chunk, encoding }) => total + Buffer.byteLength(chunk, encoding);
    return this.writableBuffer.reduce(add, this.#bytesSent);
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
}

core.openSockets = () => [...open.values()].map((one) => one._resourceName).filter(Boolean);

module.exports = { Socket, open };
