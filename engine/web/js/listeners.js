// A list of event listeners, in which adding, finding and removing one cost the same however long it is.
'use strict';

/**
 * @typedef {object} Listener
 * @property {any} callback
 * @property {boolean} capture
 * @property {boolean} once
 * @property {boolean} passive
 * @property {boolean} isHandler it stands for an on-property
 * @property {(() => Function | null) | null} compile of a handler that is still an attribute's text
 * @property {(() => void) | null} leaveSignal
 * @property {boolean} isRemoved
 */

/** A short list is searched faster than an index is kept. */
const FEW_LISTENERS = 8;

/** Those of one target for one type. */
class Listeners {
  constructor() {
    /**
     * A dispatch goes through as many as there were at its start, so this may grow in place. Those
     * that were removed stay until they are half of it, and it is then replaced.
     * @type {Listener[]}
     */
    this.all = [];
    this.count = 0;
    /** How many are not passive. */
    this.blocking = 0;
    /** @type {Listener | undefined} */
    this.handler = undefined;
    /** @type {Map<unknown, Listener>[] | null} By callback: those that bubble, and those that capture. */
    this.index = null;
  }

  /** @type {(callback: unknown, capture: boolean) => Listener | undefined} */
  find(callback, capture) {
    if (this.all.length > FEW_LISTENERS && !this.index) {
      this.index = [new Map(), new Map()];
      for (const listener of this.all) if (!listener.isRemoved) this.makeFindable(listener);
    }
    if (this.index) return this.index[Number(capture)].get(callback);
    return this.all.find((each) => each.callback === callback && each.capture === capture && !each.isHandler && !each.isRemoved);
  }

  /** @param {Listener} listener */
  makeFindable(listener) {
    if (listener.isHandler) this.handler = listener;
    else this.index?.[Number(listener.capture)].set(listener.callback, listener);
  }

  /** @param {Listener} listener */
  add(listener) {
    this.all.push(listener);
    this.makeFindable(listener);
    this.count++;
    if (!listener.passive) this.blocking++;
  }

  /** @param {Listener} listener */
  remove(listener) {
    listener.isRemoved = true;
    if (listener.isHandler) this.handler = undefined;
    else this.index?.[Number(listener.capture)].delete(listener.callback);
    // It may stay in `all` for good, and must not keep what its callback refers to alive.
    listener.callback = listener.compile = listener.leaveSignal = null;
    if (!listener.passive) this.blocking--;
    if (2 * --this.count <= this.all.length) this.all = this.all.filter((each) => !each.isRemoved);
  }
}

module.exports = { Listeners };
