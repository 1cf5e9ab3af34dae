// http.Agent, which opens a client's sockets, limits them, and keeps them for the next request.
'use strict';

const { callInContext } = require('../async_context.js');
const { wrongValue } = require('../errors.js');
/** @type {any} */
const EventEmitter = require('../events.js');
const { connectWith } = require('./client.js');
const { connect } = require('./route.js');

/** @typedef {Record<string, any[]>} Lists by the name of an origin. None is empty. */

/** @type {(lists: Lists, name: string, item: unknown) => void} */
const add = (lists, name, item) => void (lists[name] ??= []).push(item);

/** @type {(lists: Lists, name: string, item: any) => any} Gives the item. */
function remove(lists, name, item) {
  const place = lists[name]?.indexOf(item) ?? -1;
  if (place >= 0) lists[name].splice(place, 1);
  if (lists[name]?.length === 0) delete lists[name];
  return item;
}

/** @type {WeakMap<object, {options: any, context: unknown}>} Of the requests that wait for a socket. */
const waiting = new WeakMap();
/** A server closes an idle connection when it said it would, so the client lets go this much sooner. */
const MARGIN_MS = 1000;

/** @this {any} */
function dropFreeSocket() {
  this.destroy();
  this.emit('agentRemove');
}

class Agent extends EventEmitter {
  static defaultMaxSockets = Infinity;
  /** @type {Lists} */
  requests = Object.create(null);
  /** @type {Lists} */
  sockets = Object.create(null);
  /** @type {Lists} */
  freeSockets = Object.create(null);
  totalSocketCount = 0;

  /** @param {any} [options] */
  constructor(options = {}) {
    super();
    this.options = { ...options };
    this.defaultPort = this.options.defaultPort || 80;
    this.protocol = this.options.protocol || 'http:';
    this.keepAlive = this.options.keepAlive || false;
    this.keepAliveMsecs = this.options.keepAliveMsecs || 1000;
    this.maxSockets = this.options.maxSockets || Agent.defaultMaxSockets;
    this.maxFreeSockets = this.options.maxFreeSockets || 256;
    this.maxTotalSockets = this.options.maxTotalSockets ?? Infinity;
    this.scheduling = this.options.scheduling || 'lifo';
    if (!['fifo', 'lifo'].includes(this.scheduling)) throw wrongValue('scheduling', "must be one of: 'fifo', 'lifo'", this.scheduling);
    this.on('free', this.#onFree);
  }

  getName({ host = '', port = '', localAddress = '', family = 0 } = {}) {
    return `${host || 'localhost'}:${port}:${localAddress}${family ? `:${family}` : ''}`;
  }

  /** @type {(options: any, done?: Function) => any} */
  createConnection(options, done) { return connect(this.protocol, options, done); }

  /** @type {(request: any, given: object) => void} */
  addRequest(request, given) {
    const options = { ...given, ...this.options };
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => !socket.destroyed) ?? [];
    if (usable.length) {
      const socket = remove(this.freeSockets, name, usable.at(this.scheduling === 'fifo' ? 0 : -1));
      this.reuseSocket(socket, request);
      add(this.sockets, name, socket);
      this.#lend(socket, request);
    } else if ((this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.#open(request, options, (socket) => this.#lend(socket, request));
    } else {
      waiting.set(request, { options, context: core.getState() });
      add(this.requests, name, request);
    }
  }

  /** @type {(request: any, options: any, use: (socket: any) => void) => void} */
  #open(request, options, use) {
    const timeout = request.timeout || this.options.timeout;
    connectWith(this.createConnection.bind(this), { ...options, timeout }, (error, socket) => {
      if (error) return request.onSocket(socket, error);
      const name = this.getName(options);
      const listeners = Object.entries({
        free: () => this.emit('free', socket, options),
        timeout: () => this.freeSockets[name]?.includes(socket) && socket.destroy(),
        close: forget.bind(this),
        agentRemove: forget.bind(this),
      });
      /** @this {Agent} */
      function forget() {
        for (const [event, listener] of listeners) socket.off(event, listener);
        this.totalSocketCount--;
        this.removeSocket(socket, options);
      }
      for (const [event, listener] of listeners) socket.on(event, listener);
      this.totalSocketCount++;
      add(this.sockets, name, socket);
      return use(socket);
    });
  }

  /** @type {(socket: any, request: any) => void} */
  #lend(socket, request) {
    request.onSocket(socket);
    if (request.timeout !== undefined && request.timeout !== (this.options.timeout || 0)) socket.setTimeout(request.timeout);
  }

  /** @type {(socket: any, options: object) => void} */
  #onFree(socket, options) {
    const name = this.getName(options);
    const next = this.requests[name]?.[0];
    if (socket.writable && next) {
      callInContext(waiting.get(next)?.context, this.#lend, this, [socket, remove(this.requests, name, next)]);
    } else if (socket.writable && this.keepAlive && socket._httpMessage?.shouldKeepAlive &&
      (this.freeSockets[name]?.length ?? 0) < this.maxFreeSockets && this.keepSocketAlive(socket)) {
      socket._httpMessage = null;
      this.removeSocket(socket, options);
      add(this.freeSockets, name, socket.once('error', dropFreeSocket));
    } else {
      socket.destroy();
    }
  }

  /** @type {(socket: any, options: object) => void} That makes room for a request that waits. */
  removeSocket(socket, options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    remove(this.freeSockets, name, socket);
    const starved = Object.keys(this.requests).find((other) => !this.sockets[other]);
    const next = (this.requests[name] ?? (starved && this.requests[starved]))?.[0];
    if (next) this.#open(next, waiting.get(next)?.options, (fresh) => fresh.emit('free'));
  }

  /** @param {any} socket */
  keepSocketAlive(socket) {
    const offered = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'])?.[1];
    const longest = offered ? Number(offered) * 1000 - MARGIN_MS : Infinity;
    if (longest <= 0) return false;
    const timeout = Math.min(this.options.timeout || 0, longest);
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    socket.unref();
    return true;
  }

  /** @type {(socket: any, request: any) => void} */
  reuseSocket(socket, request) {
    socket.off('error', dropFreeSocket).ref();
    request.reusedSocket = true;
  }

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap((lists) => Object.values(lists).flat())) socket.destroy();
  }
}

module.exports = { Agent };
