// net.Server.
'use strict';

const { callInContext } = require('../async_context.js');
const { checkSignal, coded, unavailable, wrongType, wrongValue } = require('../errors.js');
const EventEmitter = require('../events.js');
const { addressError, checkPort, endpoint, isAnyAddress, isIP, isThisMachine, readArguments } = require('./addresses.js');
const { Socket, open } = require('./socket.js');

const LOOPBACK = '127.0.0.1';

/** @type {any} */
const Base = EventEmitter;

class Server extends Base {
  #id = 0;
  #attempts = 0;
  #hasRef = true;
  #host = '';
  #port = 0;
  _connections = 0;

  /**
   * @param {any} [options]
   * @param {any} [listener]
   */
  constructor(options, listener) {
    super();
    if (typeof options === 'function') [options, listener] = [undefined, options];
    if (typeof (options ?? {}) !== 'object') throw wrongType('options', 'of type object', options);
    this.allowHalfOpen = options?.allowHalfOpen || false;
    this.pauseOnConnect = Boolean(options?.pauseOnConnect);
    this.highWaterMark = options?.highWaterMark;
    if (typeof listener === 'function') this.on('connection', listener);
  }

  /** @param {any[]} args */
  listen(...args) {
    const [options, callback] = readArguments(args);
    if (this.#id) {
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    }
    if (!('port' in options)) {
      if (options.path || options.fd !== undefined) throw unavailable('A server on a path or a descriptor');
      throw wrongValue('options', 'must have the property "port" or "path"', options);
    }
    const given = options.port ?? 0;
    if (typeof given !== 'number' && typeof given !== 'string') throw wrongValue('options', 'is invalid', options);
    const port = checkPort(given, 'options.port');
    if (callback) this.once('listening', callback);
    this.#closeOnAbort(options.signal);
    const attempt = ++this.#attempts;
    /** @type {(error: unknown, address: string) => void} */
    const listenOn = (error, address) => {
      if (attempt !== this.#attempts) return;
      if (error) this.emit('error', error);
      else this.#bind(address, port);
    };
    if (!options.host) listenOn(null, '::');
    else if (isIP(options.host)) core.nodeNextTick([listenOn, undefined, null, options.host]);
    else require('../dns.js').lookup('localhost', listenOn);
    return this;
  }

  /** @param {any} signal */
  #closeOnAbort(signal) {
    checkSignal(signal);
    const close = () => this.close();
    if (signal?.aborted) return core.nodeNextTick(close);
    signal?.addEventListener('abort', close, { once: true });
    return void (signal && this.once('close', () => signal.removeEventListener('abort', close)));
  }

  /** @type {(host: string, port: number) => void} */
  #bind(host, port) {
    const outcome = core.netListen(port, Boolean(this._speaksHttp), this._shownHandler ?? this.listeners('connection')[0]);
    if (typeof outcome[0] === 'string') {
      const error = addressError(/** @type {NetFailure} */ (outcome), 'listen', host, port);
      core.nodeNextTick([this.emit, this, 'error', error]);
      return;
    }
    const [id, given, isReachable] = outcome;
    [this.#id, this.#host, this.#port] = [id, host, given];
    open.set(id, this);
    core.netSetListener(id, (_kind, _failure, accepted, clientPort) => this.#onConnection(accepted, clientPort));
    if (!this.#hasRef) core.netSetRef(id, false);
    if (isReachable && host !== LOOPBACK) {
      const url = this._speaksHttp ? `http://${LOOPBACK}:${given}/` : `tcp://${LOOPBACK}:${given}`;
      core.warn(`The server is at ${url}, for this machine alone: loopscope listens on no other address.`);
    }
    const listening = () => this.#id && this.emit('listening');
    core.nodeNextTick(listening);
  }

  /** @type {(id: number, clientPort: number) => void} */
  #onConnection(id, clientPort) {
    const host = this.#host;
    const local = host === '::' ? `::ffff:${LOOPBACK}` : isAnyAddress(host) || !isThisMachine(host) ? LOOPBACK : host;
    const remote = local.includes(':') ? local : LOOPBACK;
    if (this._connections >= (this.maxConnections ?? Infinity)) {
      const { family } = endpoint(local, 0);
      const ends = { localAddress: local, localPort: this.#port, localFamily: family };
      core.netClose(id, false);
      this.emit('drop', { __proto__: null, ...ends, remoteAddress: remote, remotePort: clientPort, remoteFamily: family });
      return;
    }
    const socket = new Socket({ allowHalfOpen: this.allowHalfOpen, highWaterMark: this.highWaterMark });
    // As in Node, its events do not have the context in which the server began to listen.
    callInContext(undefined, socket._attach, socket, [id, [local, this.#port], [remote, clientPort]]);
    if (this.pauseOnConnect) socket.pause();
    else socket.read(0);
    this._connections++;
    socket.server = socket._server = this;
    this.emit('connection', socket);
  }

  /** One of its connections has closed. */
  _forget() {
    this._connections--;
    this.#closeIfIdle();
  }

  #closeIfIdle() {
    const closed = () => this.emit('close');
    if (!this.#id && !this._connections) core.nodeNextTick(closed);
  }

  /** @param {any} [callback] */
  close(callback) {
    this.#attempts++;
    const fail = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
    if (typeof callback === 'function') this.once('close', this.#id ? callback : fail);
    if (this.#id) core.netClose(this.#id, false);
    open.delete(this.#id);
    this.#id = 0;
    this.#closeIfIdle();
    return this;
  }

  async [/** @type {any} */ (Symbol).asyncDispose]() {
    if (this.#id) await new Promise((resolve) => void this.close(resolve));
  }

  /** @type {(error: Error, event: string, socket: any) => void} */
  [Symbol.for('nodejs.rejection')](error, event, socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  }

  get listening() {
    return this.#id !== 0;
  }

  address() {
    return this.#id ? endpoint(this.#host, this.#port) : null;
  }

  /** @param {Function} callback */
  getConnections(callback) {
    core.nodeNextTick([callback, undefined, null, this._connections]);
    return this;
  }

  ref() {
    this.#hasRef = true;
    if (this.#id) core.netSetRef(this.#id, true);
    return this;
  }

  unref() {
    this.#hasRef = false;
    if (this.#id) core.netSetRef(this.#id, false);
    return this;
  }

  get _resourceName() {
    return this.#hasRef && 'TCPServerWrap';
  }
}

module.exports = { Server };
