// Connects the tracer to SpiderMonkey's Debugger and to the host. The files of this folder run in a
// global of their own, which the page cannot reach.
'use strict';

const { earlier, isObject, reflect, tracer } = require('./debugger.js');
const jobs = require('./jobs.js');
const promises = require('./promises.js');
const { ownerOf, stopsOf } = require('./stops.js');
const values = require('./values.js');
const variables = require('./variables.js');
const { attach, enter, follow, isTracing, leaveBySettling, lookInFold, stepOver, topVisit } = require('./visits.js');

values.hooks.promiseSeen = promises.listIfNew;
variables.hooks.assigned = promises.noteAssigned;

/**
 * The Debugger tells of `new Promise` only after its executor, but that is handed a way to the promise.
 * @param {DebuggerFrame} frame
 */
function listIfExecutor(frame) {
  const caller = topVisit();
  const node = caller?.call.stop?.call?.node;
  if (!caller?.expectsResult || (node?.type !== 'NewExpression' && node?.callee?.type !== 'Super') || frame.constructing) return;
  const [resolve, reject] = frame.arguments ?? [];
  const promise = isObject(resolve) && reflect(core.promiseBehind(resolve.unsafeDereference()));
  if (promise && !promises.find(promise)) promises.listResult(promise, caller.call).noteResolvers([resolve, reject]);
}

/**
 * One of the host's functions, or a package's, makes promises for its own use, and only the one that it returns is listed.
 * @param {DebuggerFrame} frame
 */
function enterHostCode(frame) {
  const caller = topVisit();
  if (!caller?.expectsResult || frame.older !== caller.call.frame) return;
  frame.onPop = (completion) => {
    frame.onPop = undefined;
    const result = completion?.return;
    jobs.recordNoted();
    if (isObject(result) && result.isPromise && !promises.find(result)) promises.listResult(result, caller.call);
  };
}

/** @param {DebuggerFrame} frame */
tracer.onEnterFrame = (frame) => {
  const { script } = frame;
  if (!script || frame.type === 'wasmcall') return;
  const stops = stopsOf(script);
  if (!stops && ownerOf(script) !== 'host' && !stepOver()) return;
  listIfExecutor(frame);
  if (!stops) return enterHostCode(frame);
  const resumes = frame.offset > script.mainOffset;
  if (frame.type !== 'module' || resumes) {
    const visit = enter(frame, stops, resumes);
    if (visit) follow(frame, visit);
    return;
  }
  // A module sets up promises of its own before its first line.
  frame.onStep = () => {
    const visit = stops.stopAt(frame.offset) && enter(frame, stops, false);
    if (!visit) return;
    follow(frame, visit);
    frame.onStep?.();
  };
};

/**
 * @param {DebuggerFrame} frame
 * @param {unknown} value
 */
tracer.onExceptionUnwind = (frame, value) => {
  const visit = topVisit();
  if (visit?.call.frame !== frame || visit.thrown) return;
  /** @param {{value: unknown} | undefined} earlier */
  const isSame = (earlier) => earlier !== undefined && Object.is(earlier.value, value);
  const isPassedOn = isSame(visit.passedOn);
  visit.isRethrowing = !isPassedOn && isSame(visit.uncaught) && visit.call.stop?.statement?.role !== 'throw';
  visit.thrown = visit.uncaught = { value };
  jobs.recordNoted();
  if (!isPassedOn && !visit.isRethrowing) core.record({ type: 'outcome', kind: 'throws', value: values.capture(value) });
};

/** @param {DebuggerObject} promise */
tracer.onNewPromise = (promise) => {
  const call = jobs.runningCall();
  const visit = topVisit();
  if (!call || !visit) return;
  const { isAsyncFunction, isGeneratorFunction, isFunction } = call.stops.script;
  if (isFunction && isAsyncFunction && !isGeneratorFunction && !call.promise && !call.stop) promises.listResultOf(promise, call);
  else if (visit.expectsResult) jobs.noteMade(promise, call);
  visit.expectsResult = false;
};

/** @param {DebuggerObject} promise */
tracer.onPromiseSettled = (promise) => {
  const visit = topVisit();
  // What follows from that is the doing of its end, and not of its last line.
  if (visit && jobs.runningCall()?.frame.asyncPromise === promise) leaveBySettling(visit, promise);
  if (isTracing()) promises.find(promise)?.settle();
};

let hasFailed = false;

/**
 * A fault of the tracer's must not reach the page, nor pass for the truth.
 * @param {any} error
 */
function warnOf(error) {
  if (hasFailed) return;
  hasFailed = true;
  const message = `From here on, values and promises may be missing from the steps (${error}).`;
  core.record({ type: 'problem', kind: 'warning', message, stack: String(error?.stack) });
}
tracer.uncaughtExceptionHook = warnOf;

/**
 * What the host tells of, with a job's id, a value of the page's, and what that is if it is a promise job.
 * @type {Record<string, (job: number, subject: any, reaction?: Reaction) => void>}
 */
const handlers = {
  attach,
  idsUsed: (id) => void (earlier.id = id),
  promisesUsed: (id) => void (earlier.promise = id),
  registered: jobs.registered,
  queued: jobs.queued,
  starts: jobs.starts,
  acts: lookInFold,
  leaves: jobs.recordNoted,
  handled: (_, promise) => promises.find(reflect(promise))?.noteHandled(),
};

/** @type {(event: string, job: number, subject: unknown, reaction?: Reaction) => void} */
module.exports.tell = (event, job, subject, reaction) => {
  try {
    handlers[event](job, subject, reaction);
  } catch (error) {
    warnOf(error);
  }
};
