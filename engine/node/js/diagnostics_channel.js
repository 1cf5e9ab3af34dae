// node:diagnostics_channel, which Express's router asks for. The host itself publishes nothing.
'use strict';

const { checkType } = require('./errors.js');

/** @param {unknown} error */
function rethrow(error) {
  throw error;
}

class Channel {
  /** @type {Function[]} Replaced and never changed, so that a subscriber may leave during a message. */
  #subscribers = [];

  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() { return this.#subscribers.length > 0; }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    checkType(subscriber, 'function', 'subscription');
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const place = this.#subscribers.indexOf(subscriber);
    this.#subscribers = this.#subscribers.filter((_, i) => i !== place);
    return place >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        core.nodeNextTick([rethrow, undefined, error]);
      }
    }
  }
}

const channels = new Map();

/** @type {(name: string | symbol) => Channel} */
function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

module.exports = {
  Channel,
  channel,
  hasSubscribers: (/** @type {string} */ name) => channel(name).hasSubscribers,
  subscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) => channel(name).subscribe(subscriber),
  unsubscribe: (/** @type {string} */ name, /** @type {Function} */ subscriber) => channel(name).unsubscribe(subscriber),
};
