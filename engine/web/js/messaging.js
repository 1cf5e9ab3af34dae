// https://html.spec.whatwg.org/multipage/web-messaging.html
'use strict';

const {
  errors, isObject, defineInterfaces, BY_HOST, requireHost, toDictionary, toInterface, toSequence, toText, orNull, domError,
} = require('../../host/js/idl.js');
const { allowTransfer, clone } = require('../../host/js/clone.js');
const { ANY_OR_NULL, ReadyMembers, eventClass } = require('../../host/js/event.js');
const { Event, EventTarget, defineEventHandlers, dispatchTrusted, shownAs } = require('./events.js');

/** The delay of what Chromium sends through another process, which joins the line only after the running task. */
const ROUND_TRIP_MS = 1e-5;

/** @type {(value: unknown) => boolean} */
let isPort;

const toPort = toInterface('MessagePort', (value) => isPort(value));
const toObject = toInterface('Object', isObject);

const MessageEvent = eventClass('MessageEvent', Event, {
  data: ANY_OR_NULL,
  origin: [toText, ''],
  lastEventId: [toText, ''],
  source: [orNull(toInterface('Window or MessagePort', (value) => value === globalThis || isPort(value))), null],
  ports: [(/** @type {unknown} */ list, /** @type {string} */ name) => Object.freeze(toSequence(list, name, toPort)), []],
}, 'data origin lastEventId source ports');

/** @param {unknown} list */
const toTransfer = (list) => (list === undefined ? [] : toSequence(list, 'transfer', toObject));

/** @param {any} second the second argument of postMessage: a list, or options that have one */
const transferOf = (second) =>
  toTransfer(isObject(second) && second[Symbol.iterator] != null ? second : toDictionary(second, 'options').transfer);

/** @type {(value: unknown, options?: unknown) => unknown} */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw errors.missing('structuredClone', 'value');
  return clone(value, toTransfer(toDictionary(options, 'options').transfer))[0];
}

/** @typedef {[data: unknown, ports: MessagePort[]]} Message */

/** @type {any} */
const NO_PORTS = Object.freeze([]);

/** @type {(target: object, message: Message, origin?: string, source?: object | null) => void} */
function fireMessage(target, message, origin = '', source = null) {
  const ports = message[1].length ? Object.freeze(message[1]) : NO_PORTS;
  dispatchTrusted(target, new MessageEvent('message', new ReadyMembers({ data: message[0], origin, lastEventId: '', source, ports })));
}

/** One end of a channel. It outlives its MessagePort when that is transferred. */
class End {
  constructor() {
    /** @type {End | null} */
    this.other = null;
    /** @type {MessagePort | null} the port, once it has been started */
    this.receiver = null;
    /** @type {{message: Message, site: number}[]} */
    this.inbox = [];
    /** Those that deliver from the inbox, counting one that is running. */
    this.tasks = 0;
  }

  /** @param {Message} message */
  receive(message) {
    const waits = !this.receiver || this.tasks > 0;
    this.inbox.push({ message, site: waits ? core.messageSite() : 0 });
    this.wake();
  }

  /**
   * DEVIATION: the standard queues a task for each message as it is sent. Chromium queues one for
   * the first, and one for each of the others only when a delivery has ended.
   */
  wake() {
    if (this.receiver && this.inbox.length && this.tasks === 0) this.queueDelivery();
  }

  queueDelivery() {
    const shown = shownAs(/** @type {MessagePort} */ (this.receiver), 'message');
    core.queueTask('message', this.deliver, shown, 0, this.inbox[this.tasks++].site);
  }

  deliver = () => {
    const next = this.receiver && this.inbox.shift();
    if (next) fireMessage(/** @type {MessagePort} */ (this.receiver), next.message);
    this.tasks--;
    while (this.receiver && this.tasks < this.inbox.length) this.queueDelivery();
  };
}

class MessagePort extends EventTarget {
  #end;
  #isTransferred = false;

  static {
    isPort = (value) => isObject(value) && #end in value;
    allowTransfer({
      is: isPort,
      // DEVIATION: in the standard a closed port is detached too. Chromium transfers one.
      isDetached: (/** @type {MessagePort} */ port) => port.#isTransferred,
      make: () => new MessagePort(BY_HOST),
      handOver(/** @type {MessagePort} */ port, /** @type {MessagePort} */ successor) {
        port.#isTransferred = true;
        successor.#end = port.#giveUp();
      },
    });
  }

  /**
   * @param {unknown} [key]
   * @param {End | null} [end]
   */
  constructor(key = undefined, end = null) {
    super();
    requireHost(key);
    this.#end = end;
  }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) {
    if (arguments.length === 0) throw errors.missing('postMessage', 'message');
    const copy = clone(message, transferOf(options), this);
    this.#end?.other?.receive(copy);
  }

  start() {
    const end = this.#end;
    if (!end || end.receiver) return;
    end.receiver = this;
    end.wake();
  }

  close() {
    const end = this.#giveUp();
    if (end?.other) end.other.other = null;
  }

  #giveUp() {
    const end = this.#end;
    if (end) end.receiver = this.#end = null;
    return end;
  }
}
defineEventHandlers(MessagePort.prototype, ['message'], (port) => port.start());
defineEventHandlers(MessagePort.prototype, ['messageerror']);

class MessageChannel {
  #ports;

  constructor() {
    const ends = [new End(), new End()];
    [ends[0].other, ends[1].other] = [ends[1], ends[0]];
    this.#ports = ends.map((end) => new MessagePort(BY_HOST, end));
  }

  get port1() { return this.#ports[0]; }
  get port2() { return this.#ports[1]; }
}

/** @param {string} targetOrigin */
function isThisPage(targetOrigin) {
  if (targetOrigin === '*' || targetOrigin === '/') return true;
  const { URL } = require('../../host/js/url.js');
  if (URL.canParse(targetOrigin)) return new URL(targetOrigin).protocol === 'file:';
  throw domError(`Invalid target origin '${targetOrigin}' in a call to 'postMessage'.`, 'SyntaxError');
}

/** @type {(message: unknown, target?: any, transfer?: unknown) => void} That of a window. */
function postMessage(message, target = undefined, transfer = undefined) {
  if (arguments.length === 0) throw errors.missing('postMessage', 'message');
  const hasOptions = arguments.length < 3 && (target == null || isObject(target));
  const list = toTransfer(hasOptions ? target?.transfer : transfer);
  const { targetOrigin = '/' } = hasOptions ? toDictionary(target, 'options') : { targetOrigin: `${target}` };
  const isDelivered = isThisPage(`${targetOrigin}`);
  const copy = clone(message, list);
  const { origin } = require('./environment.js');
  if (isDelivered) {
    core.queueTask('message', () => fireMessage(globalThis, copy, origin, globalThis), shownAs(globalThis, 'message'));
  } else {
    core.warn(`postMessage to the origin ${targetOrigin} is not delivered: this page's is ${origin}.`);
  }
}

defineInterfaces(MessagePort, MessageChannel);

module.exports = { MessageChannel, MessagePort, MessageEvent, structuredClone, postMessage, transferOf, fireMessage, ROUND_TRIP_MS };
