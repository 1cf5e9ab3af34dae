// https://dom.spec.whatwg.org/#aborting-ongoing-activities
'use strict';

const { showFields } = require('./globals.js');
const {
  errors, isObject, defineInterfaces, BY_HOST, requireHost, toDelay, toInterface, toSequence, domError,
} = require('./idl.js');

const { Event, EventTarget, defineEventHandlers, dispatchTrusted } = core.events();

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

/** @type {(value: unknown) => boolean} */
let isSignal;
/** @type {(signal: any) => SignalState} */
let stateOf;

class AbortSignal extends EventTarget {
  /** @type {SignalState} */
  #state = {
    aborted: false, reason: undefined, algorithms: new Set(), dependents: new Set(), sources: null,
  };

  static {
    isSignal = (value) => isObject(value) && #state in value;
    stateOf = (signal) => {
      if (isSignal(signal)) return signal.#state;
      throw errors.wrongThis('AbortSignal', signal);
    };
  }

  /** @param {unknown} [key] */
  constructor(key = undefined) {
    super();
    requireHost(key);
    if (core.nodeTraits?.limitsAbortListeners === false) core.events().liftListenerLimit?.(this);
  }

  get aborted() { return stateOf(this).aborted; }
  get reason() { return stateOf(this).reason; }

  throwIfAborted() {
    if (stateOf(this).aborted) throw stateOf(this).reason;
  }

  /** @param {unknown} [reason] */
  static abort(reason = undefined) {
    const signal = new AbortSignal(BY_HOST);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} delay */
  static timeout(delay) {
    core.nodeChecks?.checkInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = new AbortSignal(BY_HOST);
    const expire = () => abort(signal, domError(TIMED_OUT, 'TimeoutError'));
    core.queueTask('timeout', expire, 'AbortSignal.timeout', toDelay(delay, 'delay'));
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    if (core.nodeTraits?.hasWebChecks) {
      if (!isObject(signals) || !signals[Symbol.iterator]) throw errors.misuse('signals can not be converted to sequence.');
    } else if (core.isNode && !Array.isArray(signals)) {
      throw errors.wrongType('signals', 'an instance of Array', signals);
    }
    return follow(new AbortSignal(BY_HOST), toSequence(signals, 'signals', toSignal));
  }
}
defineEventHandlers(AbortSignal.prototype, ['abort']);

const toSignal = toInterface('AbortSignal', isSignal);

/**
 * Makes `signal` abort with the first of `signals`.
 * @template {AbortSignal} T
 * @param {T} signal
 * @param {AbortSignal[]} signals
 */
function follow(signal, signals) {
  const state = stateOf(signal);
  const first = signals.map(stateOf).find((other) => other.aborted);
  if (first) {
    abort(signal, first.reason);
  } else {
    state.sources = [...new Set(signals.flatMap((other) => stateOf(other).sources ?? other))];
    for (const source of state.sources) stateOf(source).dependents.add(signal);
  }
  return signal;
}

/** @type {(signal: AbortSignal, reason: unknown) => void} */
function abort(signal, reason) {
  if (stateOf(signal).aborted) return;
  if (reason === undefined) reason = domError(ABORTED, 'AbortError');
  const dependents = [...stateOf(signal).dependents].filter((each) => !stateOf(each).aborted);
  // DEVIATION: Node 20 marks a dependent signal only when its turn has come.
  const marked = core.nodeTraits?.abortsDependentsLate ? [signal] : [signal, ...dependents];
  for (const each of marked) Object.assign(stateOf(each), { aborted: true, reason });
  for (const each of marked) {
    const { algorithms } = stateOf(each);
    for (const algorithm of algorithms) algorithm();
    algorithms.clear();
    dispatchTrusted(each, new Event('abort'));
  }
  for (const each of dependents) abort(each, reason);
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

defineInterfaces(AbortSignal, AbortController);
showFields(AbortSignal, ['aborted']);
showFields(AbortController, ['signal'], { isShallow: core.isNode });

module.exports = {
  AbortController, AbortSignal, toSignal, onAbort, follow,
  isAborted: (/** @type {AbortSignal} */ signal) => stateOf(signal).aborted,
};
