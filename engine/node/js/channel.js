// MessageChannel. A port is an EventTarget that also has an emitter's methods, and a libuv handle:
// messages come in the poll phase, and `close` in the close phase.
'use strict';

const { allowTransfer, clone } = require('../../host/js/clone.js');
const { ANY_OR_NULL, ReadyMembers, eventClass } = require('../../host/js/event.js');
const { errors, isObject, BY_HOST, defineInterfaces, toInterface, toText, orNull } = require('../../host/js/idl.js');
const {
  Event, NodeEventTarget, LISTENERS_CHANGED, MAKE_EVENT, defineEventHandlers, notify, shownAs,
} = require('./event_target.js');
const { process } = require('./process.js');

/** @type {(value: unknown) => boolean} */
let isPort;

const toPort = toInterface('MessagePort', (value) => isPort(value));

const MessageEvent = eventClass('MessageEvent', Event, {
  data: ANY_OR_NULL,
  origin: [toText, ''],
  lastEventId: [toText, ''],
  source: [orNull(toPort), null],
  ports: [(/** @type {any} */ ports, /** @type {string} */ name) => [...ports].map((port, i) => toPort(port, `${name}[${i}]`)), []],
});

/** @param {[unknown, unknown[]]} message */
const eventFor = (message) =>
  new MessageEvent('message', new ReadyMembers({ data: message[0] ?? null, origin: '', lastEventId: '', source: null, ports: message[1] }));

/** @type {(list: any) => unknown[] | null} Its items, or null if it does not iterate as it should. */
function itemsOf(list) {
  const iterator = isObject(list) && typeof list[Symbol.iterator] === 'function' ? list[Symbol.iterator]() : null;
  if (typeof iterator?.next !== 'function') return null;
  const items = [];
  for (let step; isObject((step = iterator.next())); items.push(/** @type {any} */ (step).value)) {
    if (/** @type {any} */ (step).done) return items;
  }
  return null;
}

/** @type {(list: unknown, name: string) => unknown[]} */
function toTransfer(list, name) {
  const items = list === undefined ? [] : itemsOf(list);
  if (items) return items;
  throw errors.misuse(`Optional ${name} argument must be an iterable`);
}

/** @param {any} second the second argument of postMessage: a list, or options that have one */
function transferOf(second) {
  if (!isObject(second)) return toTransfer(second ?? undefined, 'transferList');
  return itemsOf(second) ?? toTransfer(/** @type {any} */ (second).transfer, 'options.transfer');
}

/** @type {(value: unknown, options?: any) => unknown} */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw errors.misuse('The value argument must be specified', 'ERR_MISSING_ARGS');
  if (options != null && !isObject(options)) throw errors.misuse('The options argument must be either an object or undefined');
  return clone(value, toTransfer(options?.transfer ?? undefined, 'transferList'))[0];
}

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

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const NOT_CONSTRUCTIBLE = 'Constructor cannot be called';

/** @type {(port: MessagePort) => void} */
let queueDeliveries;
/** @type {(port: MessagePort) => {message: unknown} | undefined} */
let receiveMessageOnPort;

class MessagePort extends NodeEventTarget {
  #number = core.nodeNewPort();
  /** @type {End | null} */
  #end = null;
  #isStarted = false;
  #isClosing = false;
  #hasRef = false;
  #isDelivering = false;
  #deliveriesQueued = 0;
  #hasListeners = false;

  static {
    queueDeliveries = (port) => port.#queueDeliveries();
    isPort = (value) => isObject(value) && #end in value;
    allowTransfer({
      is: isPort,
      isDetached: (/** @type {MessagePort} */ port) => port.#isClosing,
      make: () => new MessagePort(BY_HOST, null),
      handOver(/** @type {MessagePort} */ port, /** @type {MessagePort} */ successor) {
        successor.#attach(port.#end);
        port.#end = null;
        port.close();
      },
    });
    receiveMessageOnPort = (port) => {
      if (!isPort(port)) throw errors.misuse('The "port" argument must be a MessagePort instance');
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
    if (key !== BY_HOST) throw errors.misuse(NOT_CONSTRUCTIBLE, 'ERR_CONSTRUCT_CALL_INVALID');
    this.#attach(end);
  }

  /** @param {End | null} end */
  #attach(end) {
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
      const shown = this.#end.first === null ? 'the other port has closed' : shownAs(this, 'message');
      core.nodeQueueMessage(this.#number, this.#hasRef, this.#deliver, shown);
    }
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
    if (message) notify(this, 'message', message[0], () => eventFor(message));
    else this.close();
  };

  /** @type {(type: string, count: number) => void} */
  [LISTENERS_CHANGED](type, count) {
    if (type !== 'message' || this.#hasListeners === count > 0) return;
    this.#isStarted = this.#hasRef = this.#hasListeners = count > 0;
    this.#queueDeliveries();
  }

  /** @type {(type: string, data: unknown) => object} */
  [MAKE_EVENT](type, data) {
    return /^message(error)?$/.test(type) ? new MessageEvent(type, { data }) : super[MAKE_EVENT](type, data);
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [INSPECT](depth, options, inspect) {
    if (depth < 0) return '[MessagePort [EventTarget]]';
    return `MessagePort [EventTarget] ${inspect(this.#end ? { active: true, refed: this.#hasRef } : { active: false }, options)}`;
  }

  /** @type {(message: unknown, options?: unknown) => true | undefined} */
  postMessage(message, options = undefined) {
    if (arguments.length === 0) throw errors.misuse('Not enough arguments to MessagePort.postMessage', 'ERR_MISSING_ARGS');
    const copy = clone(message, transferOf(options), this);
    if (this.#isClosing) return undefined;
    const other = this.#end?.other;
    if (other?.port && copy[1].includes(other.port)) {
      process.emitWarning('The target port was posted to itself, and the communication channel was lost');
      other.port.close();
    } else {
      other?.receive(copy);
    }
    return true;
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
      this.dispatchEvent(new Event('close'));
    }, shownAs(this, 'close'));
  }

  ref() { this.#hasRef = true; }
  unref() { this.#hasRef = false; }
  hasRef() { return this.#hasRef; }
}
defineEventHandlers(MessagePort.prototype, ['message', 'messageerror']);
defineInterfaces(MessagePort);

/** @type {(Class: any, code: string, message: string) => any} A class whose call without `new` has a code. */
function withCallError(Class, code, message) {
  const exposed = new Proxy(Class, { apply() { throw errors.misuse(message, code); } });
  return (Class.prototype.constructor = exposed);
}

class MessageChannel {
  constructor() {
    const ends = [new End(), new End()];
    [ends[0].other, ends[1].other] = [ends[1], ends[0]];
    this.port1 = new MessagePort(BY_HOST, ends[0]);
    this.port2 = new MessagePort(BY_HOST, ends[1]);
  }
}

module.exports = {
  MessageChannel: withCallError(MessageChannel, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`'),
  MessagePort: withCallError(MessagePort, 'ERR_CONSTRUCT_CALL_INVALID', NOT_CONSTRUCTIBLE),
  MessageEvent,
  receiveMessageOnPort,
  structuredClone,
};
