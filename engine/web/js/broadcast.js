// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
'use strict';

const { errors, defineInterfaces, domError } = require('../../host/js/idl.js');
const { pack, unpack } = require('../../host/js/clone.js');
const { EventTarget, defineEventHandlers, shownAs } = require('./events.js');
const { origin } = require('./environment.js');
const { ROUND_TRIP_MS, fireMessage } = require('./messaging.js');
// A message may hold a Blob, which is made by its name.
require('./blob.js');

/** @type {Map<number, BroadcastChannel>} */
const open = new Map();

class BroadcastChannel extends EventTarget {
  #name;
  #number;

  /** @param {string} name */
  constructor(name) {
    super();
    if (arguments.length === 0) throw errors.missing('BroadcastChannel', 'name');
    this.#name = `${name}`;
    this.#number = core.openChannel(JSON.stringify(this.#name));
    open.set(this.#number, this);
  }

  get name() { return this.#name; }

  /** @param {unknown} message */
  postMessage(message) {
    if (arguments.length === 0) throw errors.missing('postMessage', 'message');
    if (!open.has(this.#number)) throw domError("Failed to execute 'postMessage' on 'BroadcastChannel': Channel is closed", 'InvalidStateError');
    const bytes = core.serialize([pack(message, [])[0], core.messageSite()]);
    for (const [number, channel] of open) if (channel !== this && channel.#name === this.#name) receive(number, bytes, ROUND_TRIP_MS);
    core.broadcast(JSON.stringify(this.#name), bytes);
  }

  close() {
    open.delete(this.#number);
    core.closeChannel(this.#number);
  }
}
defineEventHandlers(BroadcastChannel.prototype, ['message', 'messageerror']);
defineInterfaces(BroadcastChannel);

/** @type {(number: number, bytes: ArrayBuffer, delayMs?: number) => void} */
function receive(number, bytes, delayMs = 0) {
  const channel = open.get(number);
  if (!channel) return;
  const [message, site] = core.deserialize(bytes);
  const deliver = () => open.has(number) && fireMessage(channel, [unpack(message, []), []], origin);
  core.queueTask('message', deliver, shownAs(channel, 'message'), delayMs, site);
}
core.hooks.broadcast = receive;

module.exports = { BroadcastChannel };
