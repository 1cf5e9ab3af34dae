// https://html.spec.whatwg.org/multipage/web-messaging.html
'use strict';

const { tagClasses, BY_HOST, requireHost } = require('../../host/js/globals.js');
const { EventTarget, defineEventHandlers, dispatchTrusted, shownAs } = require('../../host/js/events.js');
const { TRANSFER, clone } = require('../../host/js/clone.js');
const { MessageEvent } = require('../../host/js/message_event.js');

/** @typedef {[data: unknown, ports: MessagePort[]]} Message */

/** @type {(target: object, message: Message) => void} */
function fireMessage(target, message) {
  dispatchTrusted(target, new MessageEvent('message', { data: message[0], ports: message[1] }));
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

  /**
   * @param {unknown} key
   * @param {End | null} end
   */
  constructor(key, end) {
    super();
    requireHost(key);
    this.#end = end;
  }

  /** @type {(message: unknown, options?: unknown) => void} */
  postMessage(message, options = undefined) {
    const copy = clone(message, options);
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

  [TRANSFER]() { return new MessagePort(BY_HOST, this.#giveUp()); }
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

/** @type {(message: unknown, target?: any, transfer?: unknown) => void} That of a window. */
function postMessage(message, target = '/', transfer = undefined) {
  const hasOptions = Object(target) === target;
  const targetOrigin = `${hasOptions ? (target.targetOrigin ?? '/') : target}`;
  const [data, ports] = clone(message, hasOptions ? target : transfer);
  const { origin } = require('./environment.js').location;
  if (!['*', '/', origin].includes(targetOrigin)) {
    core.warn(`postMessage to the origin ${targetOrigin} is not delivered: this page's is ${origin}.`);
    return;
  }
  core.queueTask('message', () => {
    dispatchTrusted(globalThis, new MessageEvent('message', { data, ports, origin, source: globalThis }));
  }, shownAs(globalThis, 'message'));
}

tagClasses(MessagePort, MessageChannel);

module.exports = { MessageChannel, MessagePort, MessageEvent, postMessage, fireMessage };
