// MessageChannel. A port is an EventTarget that also has an emitter's methods, and a libuv handle:
// messages come in the poll phase, and `close` in the close phase.
'use strict';

const { TRANSFER, clone } = require('../../host/js/clone.js');
const { Event, EventTarget, LISTENERS_CHANGED, defineEventHandlers, dispatchTrusted, shownAs } =
  require('../../host/js/events.js');
const { BY_HOST, tagClasses } = require('../../host/js/globals.js');
const { MessageEvent } = require('../../host/js/message_event.js');
const { checkType, coded } = require('./errors.js');

/** @typedef {[data: unknown, ports: MessagePort[]] | null} Message null says that the other end has closed */

/** One end of a channel. It outlives its MessagePort when that is transferred. */
class End {
  /** @type {End | null} */
  other = null;
  /** @type {MessagePort | null} */
  port = null;
  /** @type {Message[]} */
  #messages = [];
  #taken = 0;

  get count() { return this.#messages.length - this.#taken; }
  get first() { return this.#messages[this.#taken]; }

  /** @param {Message} message */
  receive(message) {
    this.#messages.push(message);
    if (this.port) queueDeliveries(this.port);
  }

  take() {
    const { first } = this;
    if (2 * ++this.#taken >= this.#messages.length) {
      this.#messages = this.#messages.slice(this.#taken);
      this.#taken = 0;
    }
    return first;
  }
}

/** @type {(port: MessagePort) => void} */
let queueDeliveries;
/** @type {(port: MessagePort) => {message: unknown} | undefined} */
let receiveMessageOnPort;

class MessagePort extends EventTarget {
  #number = core.nodeNewPort();
  /** @type {End | null} */
  #end;
  #isStarted = false;
  #isClosing = false;
  #hasRef = false;
  #isDelivering = false;
  #deliveriesQueued = 0;
  /** @type {Map<string, number>} */
  #listenerCounts = new Map();
  /** @type {{type: string, listener: Function, adapter: Function}[]} those added with `on` */
  #adapted = [];

  static {
    queueDeliveries = (port) => port.#queueDeliveries();
    receiveMessageOnPort = (port) => {
      const message = port.#end?.first;
      if (message) port.#end?.take();
      return message ? { message: message[0] } : undefined;
    };
  }

  /**
   * @param {unknown} key
   * @param {End | null} end
   */
  constructor(key, end) {
    super();
    if (key !== BY_HOST) throw coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Constructor cannot be called');
    this.#end = end;
    if (end) end.port = this;
    this.#queueDeliveries();
  }

  /** The end of the channel needs no listener, but it waits behind messages that do. */
  #canDeliver() {
    return this.#end?.first === null || (this.#isStarted && this.#end?.first !== undefined);
  }

  #queueDeliveries() {
    if (!this.#end || !this.#canDeliver()) return;
    for (; this.#deliveriesQueued < this.#end.count; this.#deliveriesQueued++) {
      const shown = this.#end.first === null ? 'the other port has closed' : this.#shownAs('message');
      core.nodeQueueMessage(this.#number, this.#hasRef, this.#deliver, shown);
    }
  }

  /** @param {string} type */
  #shownAs(type) {
    const first = shownAs(this, type);
    return this.#adapted.find(({ adapter }) => adapter === first)?.listener ?? first;
  }

  /** A port that one of its own messages closes still gets the rest of that turn's. */
  #deliver = () => {
    this.#deliveriesQueued--;
    const continues = this.#isDelivering;
    this.#isDelivering = this.#deliveriesQueued > 0;
    if ((this.#isClosing && !continues) || !this.#canDeliver()) {
      this.#isDelivering = false;
      return;
    }
    const message = this.#end?.take();
    if (message) dispatchTrusted(this, new MessageEvent('message', { data: message[0], ports: message[1] }));
    else this.close();
  };

  /** @type {(type: string, count: number) => void} */
  [LISTENERS_CHANGED](type, count) {
    const hadAny = Boolean(this.#listenerCounts.get(type));
    this.#listenerCounts.set(type, count);
    if (type !== 'message' || hadAny === count > 0) return;
    this.#isStarted = this.#hasRef = count > 0;
    this.#queueDeliveries();
  }

  [TRANSFER]() {
    const end = this.#end;
    this.#end = null;
    this.close();
    return new MessagePort(BY_HOST, end);
  }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) {
    if (arguments.length === 0) throw coded(TypeError, 'ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
    const copy = clone(message, options);
    if (!this.#isClosing) this.#end?.other?.receive(copy);
  }

  start() {
    this.#isStarted = true;
    this.#queueDeliveries();
  }

  /** @param {unknown} [listener] */
  close(listener = undefined) {
    if (typeof listener === 'function') this.once('close', listener);
    if (this.#isClosing) return;
    this.#isClosing = true;
    core.nodeQueueClose(() => {
      const other = this.#end?.other;
      this.#end = null;
      if (other) other.other = null;
      other?.receive(null);
      dispatchTrusted(this, new Event('close'));
    }, this.#shownAs('close'));
  }

  ref() { this.#hasRef = true; }
  unref() { this.#hasRef = false; }
  hasRef() { return this.#hasRef; }

  /** @type {(type: string, listener: Function, once: boolean) => this} */
  #listen(type, listener, once) {
    checkType(listener, 'function', 'listener');
    if (this.#adapted.some((one) => one.type === type && one.listener === listener)) return this;
    const adapter = (/** @type {any} */ event) => {
      if (once) this.off(type, listener);
      return listener.call(this, event instanceof MessageEvent ? event.data : event);
    };
    this.#adapted.push({ type, listener, adapter });
    this.addEventListener(type, adapter);
    return this;
  }

  /** @param {(one: {type: string, listener: Function}) => boolean} isMeant */
  #forget(isMeant) {
    for (const { type, adapter } of this.#adapted.filter(isMeant)) this.removeEventListener(type, adapter);
    this.#adapted = this.#adapted.filter((one) => !isMeant(one));
    return this;
  }

  /** @type {(type: string, listener: Function) => this} */
  on(type, listener) { return this.#listen(type, listener, false); }
  /** @type {(type: string, listener: Function) => this} */
  addListener(type, listener) { return this.on(type, listener); }
  /** @type {(type: string, listener: Function) => this} */
  once(type, listener) { return this.#listen(type, listener, true); }
  /** @type {(type: string, listener: Function) => this} */
  off(type, listener) { return this.#forget((one) => one.type === type && one.listener === listener); }
  /** @type {(type: string, listener: Function) => this} */
  removeListener(type, listener) { return this.off(type, listener); }
  /** @param {string} [type] */
  removeAllListeners(type) { return this.#forget((one) => type === undefined || one.type === type); }
  /** @param {string} type */
  listenerCount(type) { return this.#listenerCounts.get(type) ?? 0; }
}
defineEventHandlers(MessagePort.prototype, ['message', 'messageerror']);

class MessageChannel {
  constructor() {
    const ends = [new End(), new End()];
    [ends[0].other, ends[1].other] = [ends[1], ends[0]];
    this.port1 = new MessagePort(BY_HOST, ends[0]);
    this.port2 = new MessagePort(BY_HOST, ends[1]);
  }
}
tagClasses(MessagePort);

module.exports = { MessageChannel, MessageEvent, MessagePort, receiveMessageOnPort };
