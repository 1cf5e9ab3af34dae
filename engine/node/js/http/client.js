// A client's request: what its options mean, and how it comes by a socket.
'use strict';

const { URL } = require('../../../host/js/url.js');
const { Buffer } = require('../buffer.js');
const { checkType, coded, unavailable, wrongType } = require('../errors.js');
const { soon } = require('../stream/common.js');
const { addAbortSignal } = require('../stream/finished.js');
const { ClientLine } = require('./client_line.js');
const { checkedFieldsOf, headersSent, validateHeaderName } = require('./fields.js');
const { connectionReset, destroySocket } = require('./incoming.js');
const { OutgoingMessage, emitClose } = require('./outgoing.js');

const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** @param {any} url */
function urlToHttpOptions({ protocol, hostname, pathname, search, port, username, password, hash, href }) {
  return {
    protocol, hostname: hostname.replace(/^\[(.*)]$/, '$1'), hash, search, pathname, path: pathname + search, href,
    ...(port && { port: Number(port) }),
    ...((username || password) && { auth: decodeURIComponent(`${username}:${password}`) }),
  };
}

/** @type {(args: any[]) => [options: any, callback?: Function]} From a URL, options and a callback, each optional. */
function readArguments(args) {
  const url = typeof args[0] === 'string' || args[0] instanceof URL ? urlToHttpOptions(new URL(args.shift())) : {};
  return [{ ...url, ...(typeof args[0] !== 'function' && args.shift()) }, args[0]];
}

/** @type {(options: any, usual: any) => any} */
function agentOf({ agent, createConnection }, usual) {
  if (agent === false) return new usual.constructor();
  if (agent == null) return typeof createConnection === 'function' ? agent : usual;
  if (typeof agent.addRequest === 'function') return agent;
  throw wrongType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
}

/** @param {string} host */
const bracketed = (host) => (/^[^[].*:.*:|^::/.test(host) ? `[${host}]` : host);

class ClientRequest extends OutgoingMessage {
  /** @type {unknown} What it was destroyed with. */
  #cause;

  /** @param {any[]} args */
  constructor(...args) {
    super();
    const [{ signal, ...options }, callback] = readArguments(args);
    const usualAgent = options._defaultAgent ?? require('../http.js').http.globalAgent;
    const agent = (this.agent = agentOf(options, usualAgent));
    this.path = `${options.path || '/'}`;
    if (/[^!-\xff]/.test(this.path)) throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    this.protocol = options.protocol || usualAgent.protocol;
    const expected = agent?.protocol ?? usualAgent.protocol;
    if (this.protocol !== expected) {
      throw coded(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${this.protocol}" not supported. Expected "${expected}"`);
    }
    if (options.socketPath) throw unavailable('A socketPath');
    this.host = options.host = options.hostname || options.host || 'localhost';
    checkType(this.host, 'string', 'options.host');
    const usualPort = options.defaultPort || agent?.defaultPort;
    options.port ||= usualPort || 80;
    checkType(options.method ?? '', 'string', 'options.method');
    if (options.method) validateHeaderName(options.method, 'Method');
    this.method = options.method?.toUpperCase() || 'GET';

    this.useChunkedEncodingByDefault = !USUALLY_BODILESS.includes(this.method);
    this.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
    this.timeout = options.timeout;
    this.maxHeaderSize = options.maxHeaderSize;
    this.maxHeadersCount = null;
    this.joinDuplicateHeaders = options.joinDuplicateHeaders;
    this.aborted = false;
    this.reusedSocket = false;
    /** @type {any} */
    this.res = null;
    this._uniqueHeaders = options.uniqueHeaders;
    /** Whether the response has been read to its end. */
    this._ended = false;
    this._emitsTimeout = this.timeout !== undefined || Boolean(agent?.options?.timeout);
    if (signal) addAbortSignal(signal, this);
    if (callback) this.once('response', callback);
    this.#setHeaders(options, `${bracketed(this.host)}${Number(options.port) === usualPort ? '' : `:${options.port}`}`);

    options.path = undefined;
    if (agent) agent.addRequest(this, options);
    else connectWith(options.createConnection, options, (error, socket) => this.onSocket(socket, error));
  }

  /** @type {(options: any, host: string) => void} */
  #setHeaders({ headers, auth, setHost = true }, host) {
    if (Array.isArray(headers)) return this.#settle(checkedFieldsOf(headers));
    for (const [name, value] of Object.entries(headers ?? {})) this.setHeader(name, value);
    if (setHost && !this.getHeader('host')) this.setHeader('Host', host);
    if (auth && !this.getHeader('authorization')) this.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
    return this.getHeader('expect') && this.#settle();
  }

  /** @param {any} [fields] */
  #settle(fields) {
    if (this._header) throw headersSent('render');
    if (this._settleHead(`${this.method} ${this.path} HTTP/1.1\r\n`, fields)) this._send('');
  }

  _implicitHeader() { this.#settle(); }

  /** @type {(socket: any, error?: unknown) => void} An agent's answer. */
  onSocket(socket, error) {
    const line = error ? null : new ClientLine(this, socket);
    const useSocket = () => (line && !this.destroyed ? line.start() : this.#giveUp(socket, line, error));
    soon(useSocket);
  }

  /** @type {(socket: any, line: any, error: unknown) => void} */
  #giveUp(socket, line, error) {
    const close = (/** @type {unknown} */ failure) => {
      const cause = failure || error || this.#cause || (!this.aborted && connectionReset('socket hang up'));
      if (cause && !socket?._hadError) this.emit('error', cause);
      emitClose(this);
    };
    this.destroyed = true;
    if (socket && (error || !this.agent || socket.destroyed)) return destroySocket(socket, error || this.#cause, close);
    socket?.emit('free');
    line?.stopListening();
    return close(null);
  }

  /** @param {unknown} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.#cause = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  }

  abort() {
    const emitAbort = () => this.emit('abort');
    if (!this.aborted) soon(emitAbort);
    this.aborted = true;
    this.destroy();
  }

  /** @param {(socket: any) => void} use */
  #withSocket(use) {
    if (this.socket) use(this.socket);
    else this.once('socket', use);
  }

  /** @type {(ms: number, callback?: Function) => this} */
  setTimeout(ms, callback) {
    if (this._ended) return this;
    checkType(ms, 'number', 'msecs');
    this._emitsTimeout = true;
    if (callback) this.once('timeout', callback);
    this.#withSocket((socket) => (socket.connecting ? socket.once('connect', () => socket.setTimeout(ms)) : socket.setTimeout(ms)));
    return this;
  }

  /** @param {Function} [callback] */
  clearTimeout(callback) { this.setTimeout(0, callback); }
  /** @param {boolean} [isOn] */
  setNoDelay(isOn) { this.#withSocket((socket) => socket.setNoDelay?.(isOn)); }
  /** @param {unknown[]} args */
  setSocketKeepAlive(...args) { this.#withSocket((socket) => socket.setKeepAlive?.(...args)); }
}

/**
 * A `createConnection` may return its socket, or pass it to a callback, or both.
 * @type {(create: Function, options: object, done: (error: unknown, socket?: any) => void) => void}
 */
function connectWith(create, options, done) {
  let isDone = false;
  const once = (/** @type {unknown} */ error, /** @type {unknown} */ socket) => {
    if (isDone) return;
    isDone = true;
    done(error, socket);
  };
  const socket = create(options, once);
  if (socket) once(null, socket);
}

module.exports = { ClientRequest, bracketed, connectWith, readArguments, urlToHttpOptions };
