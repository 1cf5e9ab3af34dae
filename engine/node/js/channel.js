// MessageChannel. A port is an EventTarget that also has an emitter's methods, and a libuv handle:
// messages come in the poll phase, and `close` in the close phase.
'use strict';

const { allowTransfer, clone } = require('../../host/js/clone.js');
const { ANY_OR_NULL, ReadyMembers, eventClass } = require('../../host/js/event.js');
const { errors, isObject, BY_HOST, defineInterfaces, toInterface, toText, orNull } = require('../../host/js/idl.js');
const {
  Event, NodeEventTarget, LISTENING_CHANGED, MAKE_EVENT, defineEventHandlers, notify, shownAs,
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

class MessagePortCloseEvent extends Event {}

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
  const [copy, ports] = clone(value, toTransfer(options?.transfer ?? undefined, 'transferList'));
  ports.forEach(arrive);
  return copy;
}

/** @typedef {[data: unknown, ports: MessagePort[]] | null} Message null says that the other end has closed */

/** One end of a channel. It outlives its MessagePort when that is transferred. */
class End {
  /** @type {End | null} */
  other = null;
  /** @type {MessagePort | null} null while it travels in a message */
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

  /** Takes the first message, and puts the ports that came with it to work. */
  take() {
    const message = this.#messages[this.#taken];
    if (2 * ++this.#taken >= this.#messages.length) {
      this.#messages = this.#taken === this.#messages.length ? [] : this.#messages.slice(this.#taken);
      this.#taken = 0;
    }
    if (message?.[1].length) message[1].forEach(arrive);
    return message;
  }

  /** Tells the other end, and so do the ports in the messages that will now never be read. */
  destroy() {
    const { other } = this;
    this.other = this.port = null;
    if (other) other.other = null;
    other?.receive(null);
    this.#messages.splice(this.#taken).forEach(discard);
  }
}

/** @param {Message} message */
function discard(message) {
  for (const port of message?.[1] ?? []) endOf(port)?.destroy();
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const NOT_CONSTRUCTIBLE = 'Constructor cannot be called';

/** @type {(port: MessagePort) => End | null} */
let endOf;
/** @type {(port: MessagePort) => void} Gives a port its end's messages, and its place in the poll phase. */
let arrive;
/** @type {(port: MessagePort) => void} */
let queueDeliveries;

class MessagePort extends NodeEventTarget {
  #number = 0;
  /** @type {End | null} */
  #end;
  #isStarted = false;
  #isClosing = false;
  #isClosed = false;
  #hasRef = false;
  /** Whether it was open when the poll phase came to it. */
  #wasOpen = false;
  #deliveriesQueued = 0;

  static {
    endOf = (port) => port.#end;
    arrive = (port) => {
      port.#number = core.nodeNewPort();
      if (port.#end) port.#end.port = port;
      port.#queueDeliveries();
    };
    queueDeliveries = (port) => port.#queueDeliveries();
    isPort = (value) => isObject(value) && #end in value;
    allowTransfer({
      is: isPort,
      isDetached: (/** @type {MessagePort} */ port) => port.#isClosing,
      make: () => new MessagePort(BY_HOST, null),
      handOver(/** @type {MessagePort} */ port, /** @type {MessagePort} */ successor) {
        if (port.#end) port.#end.port = null;
        successor.#end = port.#end;
        port.#end = null;
        port.close();
      },
    });
  }

  /**
   * @param {unknown} key
   * @param {End | null} end
   */
  constructor(key, end) {
    super();
    if (key !== BY_HOST) throw errors.misuse(NOT_CONSTRUCTIBLE, 'ERR_CONSTRUCT_CALL_INVALID');
    this.#end = end;
  }

  /** The end of the channel needs no listener, but it waits behind messages that do. */
  #canDeliver() {
    const first = this.#end?.first;
    return first === null || (this.#isStarted && first !== undefined);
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
    if (core.nodeMessageIsFirst()) this.#wasOpen = !this.#isClosing;
    if (!this.#wasOpen || !this.#canDeliver()) return;
    const message = this.#end?.take();
    if (message) notify(this, 'message', message[0], null, message[1]);
    else this.close();
  };

  /** @type {(type: string, isListening: boolean) => void} */
  [LISTENING_CHANGED](type, isListening) {
    if (type !== 'message') return;
    this.#isStarted = isListening;
    this.#setRef(isListening);
    this.#queueDeliveries();
  }

  /** @type {(type: string, data: unknown, ports?: unknown[]) => object} */
  [MAKE_EVENT](type, data, ports = []) {
    if (type !== 'message' && type !== 'messageerror') return super[MAKE_EVENT](type, data);
    return new MessageEvent(type, new ReadyMembers({ data: data ?? null, origin: '', lastEventId: '', source: null, ports }));
  }

  /** @type {(depth: number, options: object, inspect: Function) => string} */
  [INSPECT](depth, options, inspect) {
    if (depth < 0) return '[MessagePort [EventTarget]]';
    return `MessagePort [EventTarget] ${inspect(this.#isClosed ? { active: false } : { active: true, refed: this.#hasRef }, options)}`;
  }

  /** @type {(message: unknown, options?: unknown) => true | undefined} */
  postMessage(message, options = undefined) {
    if (arguments.length === 0) throw errors.misuse('Not enough arguments to MessagePort.postMessage', 'ERR_MISSING_ARGS');
    const wasClosing = this.#isClosing;
    const copy = clone(message, options === undefined ? [] : transferOf(options), this);
    const other = wasClosing ? null : this.#end?.other;
    const carriesTarget = other && !other.port && copy[1].some((port) => port.#end === other);
    if (carriesTarget) process.emitWarning('The target port was posted to itself, and the communication channel was lost');
    if (other && !carriesTarget) other.receive(copy);
    else discard(copy);
    return wasClosing ? undefined : true;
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
      this.#end?.destroy();
      this.#end = null;
      this.dispatchEvent(new MessagePortCloseEvent('close'));
      this.#isClosed = true;
      this.#setRef(false);
    }, shownAs(this, 'close'));
  }

  /** @param {boolean} hasRef */
  #setRef(hasRef) {
    core.nodeSetPortRef(this.#number, (this.#hasRef = hasRef && !this.#isClosed));
  }

  ref() { this.#setRef(true); }
  unref() { this.#setRef(false); }
  hasRef() { return this.#hasRef; }
}
defineEventHandlers(MessagePort.prototype, ['message', 'messageerror']);
defineInterfaces(MessagePort);
// Node's ports have no tag of their own.
delete MessagePort.prototype[Symbol.toStringTag];

/** @param {any} port */
function receiveMessageOnPort(port) {
  if (!isPort(port)) throw errors.misuse('The "port" argument must be a MessagePort instance');
  const end = endOf(port);
  if (!end?.count) return undefined;
  const message = end.take();
  return message ? { message: message[0] } : port.close();
}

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
    arrive(this.port1);
    arrive(this.port2);
  }
}

module.exports = {
  MessageChannel: withCallError(MessageChannel, 'ERR_CONSTRUCT_CALL_REQUIRED', 'Cannot call constructor without `new`'),
  MessagePort: withCallError(MessagePort, 'ERR_CONSTRUCT_CALL_INVALID', NOT_CONSTRUCTIBLE),
  MessageEvent,
  receiveMessageOnPort,
  structuredClone,
};
