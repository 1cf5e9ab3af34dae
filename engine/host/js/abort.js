// https://dom.spec.whatwg.org/#aborting-ongoing-activities
'use strict';

const { tagClasses, showFields, misuse, BY_HOST, requireHost } = require('./globals.js');
const { Event, EventTarget, defineEventHandlers, dispatchTrusted } = require('./events.js');
const { DOMException } = require('./errors.js');

const ABORTED = core.isNode ? 'This operation was aborted' : 'signal is aborted without reason';
const TIMED_OUT = core.isNode ? 'The operation was aborted due to timeout' : 'signal timed out';

/**
 * @typedef {object} SignalState
 * @property {boolean} aborted
 * @property {unknown} reason
 * @property {Set<() => void>} algorithms
 * @property {Set<AbortSignal>} dependents
 * @property {AbortSignal[] | null} sources of a signal from `any`
 */

/** @type {(signal: any) => SignalState} */
let stateOf;

class AbortSignal extends EventTarget {
  /** @type {SignalState} */
  #state = {
    aborted: false, reason: undefined, algorithms: new Set(), dependents: new Set(), sources: null,
  };

  static {
    stateOf = (signal) => {
      if (Object(signal) === signal && #state in signal) return signal.#state;
      throw misuse("The signal is not of type 'AbortSignal'.");
    };
  }

  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
  }

  get aborted() { return this.#state.aborted; }
  get reason() { return this.#state.reason; }

  throwIfAborted() {
    if (this.#state.aborted) throw this.#state.reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = undefined) {
    const signal = new AbortSignal(BY_HOST);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} ms */
  static timeout(ms) {
    if (core.isNode && typeof ms !== 'number') throw misuse('AbortSignal.timeout needs a number.');
    if (!(ms >= 0 && ms < Infinity)) {
      const Type = core.isNode ? RangeError : TypeError;
      throw misuse('AbortSignal.timeout needs a time of 0 or more.', 'ERR_OUT_OF_RANGE', Type);
    }
    const signal = new AbortSignal(BY_HOST);
    const expire = () => abort(signal, new DOMException(TIMED_OUT, 'TimeoutError'));
    core.queueTask('timeout', expire, 'AbortSignal.timeout', Math.trunc(ms));
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    return follow(new AbortSignal(BY_HOST), signals);
  }
}
defineEventHandlers(AbortSignal.prototype, ['abort']);

/**
 * Makes `signal` abort with the first of `signals`.
 * @template {AbortSignal} T
 * @param {T} signal
 * @param {Iterable<AbortSignal>} signals
 */
function follow(signal, signals) {
  if (!signals?.[Symbol.iterator]) throw misuse('AbortSignal.any needs a list of signals.');
  const all = [...signals];
  const state = stateOf(signal);
  const first = all.map(stateOf).find((other) => other.aborted);
  if (first) {
    abort(signal, first.reason);
  } else {
    state.sources = all.flatMap((other) => stateOf(other).sources ?? other);
    for (const source of state.sources) stateOf(source).dependents.add(signal);
  }
  return signal;
}

/** @type {(signal: AbortSignal, reason: unknown) => void} */
function abort(signal, reason) {
  if (stateOf(signal).aborted) return;
  if (reason === undefined) reason = new DOMException(ABORTED, 'AbortError');
  const affected = [signal, ...stateOf(signal).dependents].filter((each) => !stateOf(each).aborted);
  for (const each of affected) Object.assign(stateOf(each), { aborted: true, reason });
  for (const each of affected) {
    const { algorithms } = stateOf(each);
    for (const algorithm of algorithms) algorithm();
    algorithms.clear();
    dispatchTrusted(each, new Event('abort'));
  }
}

/**
 * Runs `algorithm` on abort, before any listener. Returns a function that takes it back.
 * @type {(signal: unknown, algorithm: () => void) => () => void}
 */
function onAbort(signal, algorithm) {
  const { algorithms } = stateOf(signal);
  algorithms.add(algorithm);
  return () => algorithms.delete(algorithm);
}

class AbortController {
  #signal;

  /**
   * @param {unknown} [key]
   * @param {AbortSignal} [signal] a subclass brings its own kind
   */
  constructor(key = undefined, signal = undefined) {
    this.#signal = (key === BY_HOST && signal) || new AbortSignal(BY_HOST);
  }

  get signal() { return this.#signal; }

  /** @param {unknown} [reason] */
  abort(reason = undefined) { abort(this.#signal, reason); }
}

tagClasses(AbortSignal, AbortController);
showFields(AbortSignal, ['aborted']);
showFields(AbortController, ['signal']);

module.exports = { AbortController, AbortSignal, onAbort, follow };
