// The program's promises: which they are, what they are called, and what becomes of them.
'use strict';

const { stack } = require('./calls.js');
const { earlier, isObject } = require('./debugger.js');
const { capture, refreshIfWatched } = require('./values.js');

const NAME_SIZE = 28;
const CHAINING = ['then', 'catch', 'finally'];

/** @type {Map<DebuggerObject, Listed>} */
const listed = new Map();
/** @type {Listed[]} oldest first, with some that have settled since */
let pending = [];
/** @type {unknown[]} the same, as a native takes them */
let pendingObjects = [];
let settledSince = 0;
/** @type {WeakMap<DebuggerObject, Listed>} by the two functions that its executor was given */
const resolvers = new WeakMap();

class Listed {
  id = earlier.promise + listed.size + 1;
  state = 'pending';
  value = '';
  origin = '';
  /** The engine tells of the first handler before it marks the promise. */
  isHandled = false;
  isFollowing = false;
  /** @type {unknown} what it was resolved with, if it follows that */
  thenable;
  /** @type {Listed | undefined} the same, if it is listed */
  followed;
  done = 0;
  total = 0;
  /** @type {import('./calls.js').TracedCall | undefined} the async function's, whose result it is */
  owner;
  /** Whether its name is only that of the built-in that made it. */
  isNameless = true;

  /**
   * @param {DebuggerObject} promise
   * @param {string} name
   * @param {import('./calls.js').TracedCall | undefined} maker
   */
  constructor(promise, name, maker) {
    this.promise = promise;
    this.name = name;
    /** @type {import('./calls.js').TracedCall | undefined} which may still give it a better name */
    this.maker = maker;
    const site = maker?.stop ?? maker?.stops.home;
    this.file = site?.file;
    this.line = site?.line;
    listed.set(promise, this);
    if (promise.promiseState !== 'pending') return;
    pending.push(this);
    pendingObjects.push(promise.unsafeDereference());
  }

  /** @param {string} event one of the kinds of a RECORD_PROMISE */
  record(event) {
    const { id, file, line, name, origin, done, total, promise } = this;
    const state = promise.promiseState;
    if (state !== this.state) this.value = capture(state === 'rejected' ? promise.promiseReason : promise.promiseValue);
    this.state = state;
    const unhandled = state === 'rejected' && !this.isHandled && !core.promiseIsHandled(promise.unsafeDereference());
    core.record({
      type: 'promise', kind: event, id, file, line, state, name, origin, value: this.value, done, total, unhandled,
      follows: this.followed?.id, following: this.isFollowing, nameless: this.isNameless, call: this.owner?.id,
    });
  }

  /** @param {unknown[]} functions */
  noteResolvers(functions) {
    for (const one of functions) if (isObject(one)) resolvers.set(one, this);
  }

  /** @param {number} total which grows for as long as an iterator of the user's gives more */
  combines(total) {
    if (total === this.total) return this;
    this.total = total;
    this.record('noted');
    return this;
  }

  noteHandled() {
    this.isHandled = true;
    this.record('noted');
  }

  /** @param {string} name */
  rename(name) {
    this.name = name;
    this.isNameless = false;
    this.record('noted');
  }

  settle() {
    refreshIfWatched(this.promise);
    this.record('settled');
    if (++settledSince < pending.length / 2) return;
    pending = pending.filter((one) => one.state === 'pending');
    pendingObjects = pending.map((one) => one.promise.unsafeDereference());
    settledSince = 0;
  }
}

/** @type {(value: unknown) => Listed | undefined} */
const find = (value) => (isObject(value) ? listed.get(value) : undefined);

/**
 * As the user would call the promise that this code has made.
 * @param {import('./calls.js').TracedCall} maker
 */
function nameByCode({ stop, stops }) {
  const source = stops.syntax?.source;
  if (!source || !stop?.call) return 'promise';
  const { node, method, quoted = node } = stop.call;
  if (CHAINING.includes(method)) return `.${method}`;
  const callee = source.textOf(quoted, NAME_SIZE);
  if (node.type === 'NewExpression') return `new ${callee}`;
  const whole = source.textOf(node, NAME_SIZE);
  return whole.endsWith('…') ? `${callee.endsWith('…') && method ? `.${method}` : callee}(…)` : whole;
}

/**
 * Lists the promise that the built-in gives which `maker` is calling.
 * @param {DebuggerObject} promise
 * @param {import('./calls.js').TracedCall} maker
 * @param {number} inputs how many promises it combines
 */
function listResult(promise, maker, inputs = 0) {
  const call = maker.stop?.call;
  const callee = inputs && call?.quoted && maker.stops.syntax?.source.textOf(call.quoted, NAME_SIZE);
  const made = new Listed(promise, callee || nameByCode(maker), maker);
  made.total = inputs;
  if (call) maker.results.set(call.node, made);
  made.record('made');
  return made;
}

/**
 * @param {DebuggerObject} promise
 * @param {import('./calls.js').TracedCall} owner
 */
function listResultOf(promise, owner) {
  owner.promise = Object.assign(new Listed(promise, owner.label, owner), { owner, isNameless: false, maker: undefined });
  owner.promise.record('made');
}

/**
 * One that turns up in a variable, though no traced line was seen to make it.
 * @param {DebuggerObject} promise
 */
function listIfNew(promise) {
  if (!listed.has(promise)) new Listed(promise, 'promise', undefined).record('noted');
}

/**
 * A promise is named after the function that makes and returns it, and then after its first variable.
 * @param {import('./calls.js').TracedCall} call
 * @param {unknown} value
 */
function noteReturned(call, value) {
  const promise = find(value);
  const caller = stack.at(-2);
  if (promise && caller?.stop?.call) caller.results.set(caller.stop.call.node, promise);
  if (promise?.maker !== call) return;
  promise.maker = undefined;
  if (!call.isNamed || call.promise) return;
  promise.origin = '';
  promise.rename(call.label);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function noteAssigned(name, value) {
  const promise = find(value);
  if (!promise || promise.origin) return;
  promise.origin = promise.name;
  promise.rename(name);
}

/**
 * A second `resolve` or `reject` leaves no mark in the engine, so it is seen by the function's name.
 * @param {import('./calls.js').TracedCall} call that has stopped at a call
 */
function noteCall(call) {
  const callee = call.valueNamed(call.stop?.call?.node.callee);
  const promise = isObject(callee) ? resolvers.get(callee) : undefined;
  const isDecided = promise && (promise.state !== 'pending' || promise.isFollowing);
  if (isDecided && call.stops.hasArgumentsAt(call.frame.offset)) promise.record('unmoved');
}

/** After code that was not traced. */
function catchUp() {
  for (const one of [...pending]) if (one.state !== one.promise.promiseState) one.settle();
}

/**
 * @param {number[]} jobs
 * @param {DebuggerObject} [newest] a promise that is not listed yet
 */
function findWaiters(jobs, newest) {
  if (newest) pendingObjects.push(newest.unsafeDereference());
  const found = core.findWaiters(pendingObjects, Math.min(...jobs), jobs.length);
  if (newest) pendingObjects.pop();
  return found.map(({ index, job, reaction }) => ({ awaited: pending[index]?.promise ?? newest, job, reaction }));
}

module.exports = { CHAINING, Listed, catchUp, find, findWaiters, listIfNew, listResult, listResultOf, noteAssigned, noteCall, noteReturned };
