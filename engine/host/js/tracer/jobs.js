// Says of each job what it will call, and of a promise job which promises it stands between.
// The engine tells of a new promise or reaction before it is whole, so they are noted first, and
// recorded at the next event.
'use strict';

const { LABEL_SIZE, labelOfFunction, stack } = require('./calls.js');
const { isObject, reflect, tracer } = require('./debugger.js');
const promises = require('./promises.js');
const { ownerOf, stopsOf } = require('./stops.js');
const { capture } = require('./values.js');

/**
 * @typedef {import('./calls.js').TracedCall} TracedCall
 * @typedef {import('./promises.js').Listed} Listed
 *
 * @typedef {object} Job
 * @property {number} id
 * @property {TracedCall} [by] the call whose own code registered it
 * @property {import('./stops.js').Stop} [stop] and where
 * @property {number} [offset]
 * @property {TracedCall} [generator] the async generator that paused last before that
 * @property {Reaction} [reaction] the latest that is known
 * @property {Listed} [awaited]
 * @property {Listed} [result]
 * @property {TracedCall} [resumes]
 * @property {string} [kind] one of the kinds of a RECORD_CALLBACK
 * @property {string} [label]
 * @property {boolean} [isPackages] it is of the kind "built-in", but runs a package's code
 */

/** @type {Map<number, Job>} until they run */
const jobs = new Map();
/** @type {Set<Job>} */
const unrecorded = new Set();
/**
 * A promise that a built-in has made, at the instruction that calls it.
 * @typedef {{promise: DebuggerObject, by: TracedCall, offset: number, inputs: number}} Made
 */

/** @type {Made | undefined} until it is listed */
let made;
/** @type {WeakMap<TracedCall, Made>} the latest of each call, which may still be given inputs */
const lastMade = new WeakMap();
/** @type {WeakMap<Listed, Made>} */
const makings = new WeakMap();
/** @type {TracedCall | undefined} */
let pausedGenerator;

/** The call on top of the stack, unless the host's code runs above it. */
function runningCall() {
  const call = stack.at(-1);
  return call && tracer.getNewestFrame() === call.frame ? call : undefined;
}

/**
 * The first that a built-in makes is the one that it returns.
 * @param {DebuggerObject} promise
 * @param {TracedCall} by
 */
function noteMade(promise, by) {
  lastMade.set(by, (made = { promise, by, offset: by.frame.offset, inputs: 0 }));
}

/** @param {TracedCall} call */
function notePausedGenerator(call) {
  pausedGenerator = call;
}

/**
 * Promise.all and its family register one reaction for each input.
 * @param {TracedCall | undefined} by
 * @param {number} change
 */
function countInputs(by, change) {
  const making = by && lastMade.get(by);
  if (making && making.offset === by.frame.offset) making.inputs += change;
}

/** @param {number} id 0 if the trace has no room for it */
function registered(id) {
  const by = runningCall();
  countInputs(by, 1);
  if (!id) return;
  const job = { id, by, stop: by?.stop, offset: by?.frame.offset, generator: pausedGenerator };
  jobs.set(id, job);
  unrecorded.add(job);
}

/**
 * A reaction to a promise that has settled does not say which one that is, but the operand's name
 * or the result of its call may.
 * @param {Job} job
 * @param {Reaction} reaction
 */
function settledSource({ by, stop, kind }, { state }) {
  const pauses = stop?.statement?.pauses ?? [];
  const operand = kind === 'await' ? pauses.length === 1 && pauses[0].node.argument : stop?.call?.node.callee?.object;
  const promise = by && operand && kind !== 'combine' ? (by.results.get(operand) ?? promises.find(by.valueNamed(operand))) : undefined;
  return promise?.state === state ? promise : undefined;
}

/**
 * @param {unknown[]} handlers none of which is the user's
 * @returns {Partial<Job>}
 */
function builtIn(handlers) {
  return { kind: 'built-in', isPackages: handlers.some((one) => isObject(one) && one.script && ownerOf(one.script) === 'package') };
}

/**
 * @param {Job} job
 * @param {Reaction} reaction
 */
function classify(job, reaction) {
  const result = promises.find(reflect(reaction.result));
  const combined = promises.find(reflect(reaction.resolves));
  const method = job.by ? (job.stop?.call?.method ?? '') : '';
  if (reaction.kind === 'await') {
    const { script } = reflect(reaction.onFulfilled) ?? {};
    const call = reaction.resumesGenerator ? job.generator : job.by;
    const resumes = call?.stops.script === script ? call : undefined;
    return script && stopsOf(script) ? { kind: 'await', resumes, label: resumes?.label } : builtIn([reflect(reaction.onFulfilled)]);
  }
  if (reaction.kind !== 'then') return { kind: reaction.kind, result };
  const inputs = (combined && !combined.isFollowing && makings.get(combined)?.inputs) || 0;
  if (combined && inputs) return { kind: 'combine', result: combined.combines(inputs) };
  if (combined?.isFollowing && !job.by) return { kind: 'forward', result: combined };
  const handlers = [reaction.onFulfilled, reaction.onRejected].map(reflect);
  if (promises.CHAINING.includes(method)) return { kind: method, result };
  if (job.by && result && !handlers.some(Boolean)) return { kind: reaction.state === 'fulfilled' ? 'catch' : 'then', result };
  if (!handlers.some((handler) => isObject(handler) && handler.script && stopsOf(handler.script))) return builtIn(handlers);
  return { kind: 'then', result };
}

/**
 * A built-in is known by how the user has written it, such as console.error.
 * @param {Job} job
 * @param {Reaction} reaction
 */
function labelOfHandler({ by, stop, kind }, { onFulfilled, onRejected }) {
  const handler = reflect(onFulfilled ?? onRejected);
  const argument = by && stop?.call?.node.arguments[kind === 'then' && !onFulfilled && onRejected ? 1 : 0];
  const isUsers = isObject(handler) && handler.script && stopsOf(handler.script);
  return (!isUsers && argument && by.stops.syntax?.source.textOf(argument, LABEL_SIZE)) || labelOfFunction(handler);
}

/**
 * @param {Job} job
 * @param {Reaction} reaction
 */
function recordReaction(job, reaction) {
  if (!job.kind) Object.assign(job, classify(job, reaction));
  const hasHandler = Boolean(reaction.onFulfilled ?? reaction.onRejected);
  const isChained = promises.CHAINING.includes(job.kind ?? '');
  if (isChained && (hasHandler || !job.label)) job.label = labelOfHandler(job, reaction);
  if (reaction.state) job.awaited ??= settledSource(job, reaction);
  if (job.kind === 'adopt') follow(job, reflect(reaction.thenable));
  if (job.kind === 'forward') job.awaited ??= job.result?.followed;
  core.record({
    type: 'callback', id: job.id, kind: job.kind, label: job.label, awaited: job.awaited?.id, result: job.result?.id,
    package: job.isPackages, call: job.resumes?.id, state: reaction.state ?? 'pending', skipped: isChained && Boolean(reaction.state) && !hasHandler,
    value: reaction.state && job.kind !== 'built-in' ? capture(reflect(reaction.value)) : undefined,
  });
}

/**
 * @param {Job} job
 * @param {unknown} thenable that the job's promise was resolved with
 */
function follow(job, thenable) {
  const { result } = job;
  job.awaited = promises.find(thenable);
  if (!result || result.isFollowing) return;
  Object.assign(result, { isFollowing: true, followed: job.awaited, thenable });
  result.record('follows');
}

/**
 * An await wraps what is no promise in one, which the program never sees. So do `for await` and `yield*` with
 * a plain iterator's items: there no call is running, and the handler is the engine's own.
 * @param {Job} job
 */
function isOnWrapper({ by, offset = 0, reaction }) {
  if (reaction?.kind !== 'then') return reaction?.kind === 'await';
  return !reaction.onFulfilled && !reaction.onRejected && !by?.stops.stopAt(offset)?.call;
}

/** @param {Job[]} noted */
function listMade(noted) {
  if (!made) return;
  const making = made;
  const { promise, by, offset, inputs } = making;
  made = undefined;
  if (promises.find(promise) || noted.some((job) => job.offset === offset && isOnWrapper(job))) return;
  const combines = noted.some((job) => job.reaction?.kind === 'then' && reflect(job.reaction.resolves) === promise);
  makings.set(promises.listResult(promise, by, combines ? inputs : 0), making);
}

const hasNotes = () => made !== undefined || unrecorded.size > 0;

function recordNoted() {
  if (!hasNotes()) return;
  const noted = [...unrecorded];
  unrecorded.clear();
  const promise = made?.promise;
  const waiting = noted.filter((job) => !job.reaction).map((job) => job.id);
  const found = waiting.length ? promises.findWaiters(waiting, promise) : [];
  for (const { job, reaction } of found) Object.assign(jobs.get(job) ?? {}, { reaction });
  listMade(noted);
  for (const { job, awaited } of found) Object.assign(jobs.get(job) ?? {}, { awaited: promises.find(awaited) });
  for (const job of noted) if (job.reaction) recordReaction(job, job.reaction);
}

/**
 * A callback may come in a list with its arguments, or bound to them.
 * @param {unknown} subject
 */
function functionIn(subject) {
  let func = isObject(subject) && subject.class === 'Array' ? subject.getOwnPropertyDescriptor(0)?.value : subject;
  while (isObject(func) && func.isBoundFunction) func = func.boundTargetFunction;
  return func;
}

/**
 * A tick that the host has queued for its own work, as streams do, and not for a callback of the script's.
 * @param {unknown} call
 */
function isHostsOwn(call) {
  if (!isObject(call) || call.class !== 'Array' || !call.getOwnPropertyDescriptor('isHosts')) return false;
  const { script } = functionIn(call);
  return Boolean(script) && !stopsOf(script) && ownerOf(script) !== 'package';
}

/**
 * @param {number} id
 * @param {unknown} subject
 */
function recordLabel(id, subject) {
  if (!id || jobs.has(id)) return;
  const call = reflect(subject);
  const label = labelOfFunction(functionIn(call));
  if (!label) return;
  jobs.set(id, { id });
  core.record({ type: 'callback', id, kind: isHostsOwn(call) ? 'built-in' : 'plain', state: 'pending', label });
}

/**
 * @param {number} id
 * @param {unknown} func what the job is named after
 * @param {Reaction} [reaction] if it is a promise job
 */
function queued(id, func, reaction) {
  if (!reaction) return recordLabel(id, func);
  // The job that subscribes to a thenable is registered too.
  if (reaction.kind === 'adopt') countInputs(runningCall(), -1);
  const job = jobs.get(id) ?? { id, offset: runningCall()?.frame.offset };
  jobs.set(id, Object.assign(job, { reaction }));
  unrecorded.add(job);
  if (!made) recordNoted();
}

/**
 * A job that untraced code has queued is described only now.
 * @param {number} id 0 for a job that the trace only counts
 * @param {unknown} func
 * @param {Reaction} [reaction]
 */
function starts(id, func, reaction) {
  if (!reaction) recordLabel(id, func);
  const job = jobs.get(id) ?? { id };
  jobs.delete(id);
  if (!reaction) return;
  if (id && !job.reaction?.state && job.kind !== 'adopt') recordReaction(job, reaction);
  const { kind, result } = job.kind ? job : classify(job, reaction);
  if (kind !== 'combine' || result?.state !== 'pending') return;
  result.done++;
  result.record('counted');
}

module.exports = { hasNotes, noteMade, notePausedGenerator, queued, recordNoted, registered, runningCall, starts };
