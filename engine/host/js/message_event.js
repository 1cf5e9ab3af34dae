// https://html.spec.whatwg.org/multipage/comms.html#the-messageevent-interface
'use strict';

const { Event } = require('./events.js');

class MessageEvent extends Event {
  #init;

  /**
   * @param {string} type
   * @param {any} [init]
   */
  constructor(type, init = undefined) {
    super(type, init);
    this.#init = init;
  }

  get data() { return this.#init && 'data' in this.#init ? this.#init.data : null; }
  get origin() { return this.#init?.origin ?? ''; }
  get lastEventId() { return this.#init?.lastEventId ?? ''; }
  get source() { return this.#init?.source ?? null; }
  get ports() { return this.#init?.ports ?? []; }
}
require('./globals.js').tagClasses(MessageEvent);

module.exports = { MessageEvent };
