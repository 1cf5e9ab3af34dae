// MessageChannel. A port is an EventTarget that also has an emitter's methods, and a libuv handle:
// messages come in the poll phase, and `close` in the close phase.
'use strict';

const { allowTransfer, clone } = require('../../host/js/clone.js');
const { ANY_OR_NULL, ReadyMembers, eventClass } = require('../../host/js/event.js');
const { errors, isObject, BY_HOST, defineInterfaces, toInterface, toText, orNull } = require('../../host/js/idl.js');
const { End } = require('./channel_end.js');
const {
  Event, NodeEventTarget, LISTENING_CHANGED, MAKE_EVENT, defineEventHandlers, notify, shownAs,
} = require('./event_target.js');
const { process } = require('./process.js');
const traits = require('./version.js');

/** @type {(value: unknown) => boolean} */
let isPort;

const toPortWithCode = toInterface('MessagePort', (value) => isPort(value));

/** @type {(value: unknown, name: string) => any} */
function toPort(value, name) {
  if (traits.hasWebChecks && !isPort(value)) throw new TypeError(`MessageEvent constructor: Expected ${name} to be an instance of MessagePort.`);
  return toPortWithCode(value, name);
}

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

/** @param {any} options those of structuredClone */
function transferOption(options) {
  const isWrong = options != null && !isObject(options);
  if (!traits.hasWebChecks) {
    if (isWrong) throw errors.misuse('The options argument must be either an object or undefined');
    return toTransfer(options?.transfer ?? undefined, 'transferList');
  }
  const { transfer = [] } = options ?? {};
  const items = isWrong ? null : itemsOf(transfer);
  if (items) return items;
  const fault = isWrong ? 'Options cannot be converted to a dictionary' : 'transfer in Options can not be converted to sequence.';
  throw errors.misuse(`Failed to execute 'structuredClone': ${fault}`);
}

/** @type {(value: unknown, options?: any) => unknown} */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    const message = 'The value argument must be specified';
    throw traits.hasWebChecks ? errors.missing('structuredClone', message) : errors.misuse(message, 'ERR_MISSING_ARGS');
  }
  const [copy, ports] = clone(value, transferOption(options));
  ports.forEach(arrive);
  return copy;
}

/** @param {import('./channel_end.js').Message} message one that will never be read, nor will those of its ports */
function discard(message) {
  for (const port of message?.[1] ?? []) endOf(port)?.destroy().forEach(discard);
}

/** @param {End} end Takes its first message, and puts the ports that came with it to work. */
function take(end) {
  const message = end.take();
  if (message?.[1].length) message[1].forEach(arrive);
  return message;
}

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
const NOT_CONSTRUCTIBLE = 'Constructor cannot be called';

/** @type {(port: MessagePort) => End | null} */
let endOf;
/** @type {(port: MessagePort) => void} Gives a port its end's messages, and its place in the poll phase. */
let arrive;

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
  /** @type {unknown} Its events have the AsyncLocalStorage context in which it was made. */
  #context;

  static {
    endOf = (port) => port.#end;
    arrive = (port) => {
      port.#number = core.nodeNewPort();
      port.#context = core.getState();
      if (port.#end) port.#end.wake = () => port.#queueDeliveries();
      port.#queueDeliveries();
    };
    isPort = (value) => isObject(value) && #end in value;
    allowTransfer({
      is: isPort,
      isDetached: (/** @type {MessagePort} */ port) => port.#isClosing,
      make: () => new MessagePort(BY_HOST, null),
      handOver(/** @type {MessagePort} */ port, /** @type {MessagePort} */ successor) {
        port.#end?.setRef(false);
        if (port.#end) port.#end.wake = null;
        successor.#end = port.#end;
        port.#end = null;
        // One that has not arrived is only being passed on.
        if (port.#number) port.close();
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
    return this.#isStarted ? Boolean(this.#end?.count) : Boolean(this.#end?.isAtClose);
  }

  #queueDeliveries() {
    if (!this.#end || !this.#canDeliver()) return;
    const shown = this.#end.isAtClose ? 'the other port has closed' : shownAs(this, 'message');
    for (const { count } = this.#end; this.#deliveriesQueued < count; this.#deliveriesQueued++) {
      core.nodeQueueMessage(this.#number, this.#hasRef, this.#deliver, shown);
    }
  }

  /** A port that one of its own messages closes still gets the rest of that turn's. */
  #deliver = () => {
    this.#deliveriesQueued--;
    if (core.asyncContext) core.setState(this.#context);
    if (core.nodeMessageIsFirst()) this.#wasOpen = !this.#isClosing;
    if (!this.#wasOpen || !this.#canDeliver()) return;
    const message = this.#end && take(this.#end);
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
    const transfer = options === undefined ? [] : transferOf(options);
    if (!wasClosing && this.#end?.mailbox) {
      const mail = require('./mailboxes.js');
      mail.send(this.#end.mailbox ^ 1, mail.MESSAGE, message, transfer, this);
      return true;
    }
    const copy = clone(message, transfer, this);
    const other = wasClosing ? null : this.#end?.other;
    const carriesTarget = other && !other.wake && copy[1].some((port) => port.#end === other);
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
      core.setState(this.#context);
      this.#end?.destroy().forEach(discard);
      this.#end = null;
      this.dispatchEvent(new MessagePortCloseEvent('close'));
      this.#isClosed = true;
      this.#setRef(false);
    }, shownAs(this, 'close'));
  }

  /** @param {boolean} hasRef */
  #setRef(hasRef) {
    core.nodeSetPortRef(this.#number, (this.#hasRef = hasRef && !this.#isClosed));
    this.#end?.setRef(this.#hasRef);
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
  const message = take(end);
  return message ? { message: message[0] } : port.close();
}

/** @param {number} mailbox Gives a port that has yet to `arrive`. */
function portFor(mailbox) {
  const end = new End();
  end.use(mailbox);
  return new MessagePort(BY_HOST, end);
}

/** @param {MessagePort} port one that is in a message to another thread */
const mailboxOf = (port) => (endOf(port) ?? new End()).leave();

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
  arrive,
  mailboxOf,
  portFor,
  receiveMessageOnPort,
  structuredClone,
  transferOf,
};
