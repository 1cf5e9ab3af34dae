// Follows each call from stop to stop, and reports its steps.
'use strict';

const { TracedCall, forgetCalls, lookAtNewScopes, lookAtVariables, paused, stack } = require('./calls.js');
const { isObject, tracer } = require('./debugger.js');
const jobs = require('./jobs.js');
const promises = require('./promises.js');
const { holds } = require('./syntax.js');
const values = require('./values.js');

const [LINE, CALL, RESUME, RETURN, PAUSE, THROW, SAME_LINE, LATE_AWAIT, OVER] =
  ['line', 'call', 'resume', 'return', 'pause', 'throw', 'same-line', 'late-await', 'over'].map((name) => core.stepKind(name));

/** After this many times in one call, or for a function in one callback, the next teach nothing new. */
const LAPS_SHOWN = 5;
const CALLS_SHOWN = 100;

/** @typedef {import('./stops.js').Stop} Stop */

/** @type {WeakMap<DebuggerFrame, TracedCall>} */
const pausedFrames = new WeakMap();
/** @type {Visit[]} one for each call of the stack */
const visits = [];
/** @type {Map<DebuggerScript, number>} in this callback */
const callCounts = new Map();

/** The kind of the latest step, and whether it repeated an earlier one. */
let reported = LINE;
let repeated = false;
let isAttached = false;
/** Whether code has run, in a fold or untraced, that no look at the variables has followed. */
let hasRunUnseen = true;

/** A call's time on the stack, from its start or a pause up to its end or the next pause. */
class Visit {
  /** @type {Map<number, number>} how often it has stopped at each offset */
  laps = new Map();
  /** Of the latest stop: whether it repeats, and how many calls it has made. */
  repeats = false;
  callsMade = 0;
  /** Whether a promise that is made now is the result of the call that it has stopped at. */
  expectsResult = false;
  hasScopes = false;
  /** In a fold it may have entered scopes that are not recorded. */
  isBehind = false;
  /** @type {(import('./variables.js').Variable | undefined)[]} that the running statement assigns to */
  targets = [];
  /** @type {{value: unknown} | undefined} the exception that is on its way */
  thrown;
  /** @type {{value: unknown} | undefined} an exception that has been told of, and no catch has taken */
  uncaught;
  /** That one is on its way again, at the end of a finally. */
  isRethrowing = false;
  /** @type {{value: unknown} | undefined} what a callee has just thrown, which needs no second telling */
  passedOn;

  /**
   * @param {TracedCall} call
   * @param {boolean} isFolded
   */
  constructor(call, isFolded) {
    this.call = call;
    this.isFolded = isFolded;
  }

  /**
   * Returns whether tracing goes on. If not, no frame may be touched again.
   * @param {number} kind
   * @param {{file: number, line: number}} site
   * @param {number} code
   * @param {boolean} repeats
   */
  report(kind, { file, line }, code, repeats) {
    reported = kind;
    repeated = repeats;
    isAttached = core.traceStep(kind, file, line, this.call.id, code, repeats, stack.length > 0);
    if (!isAttached) tracer.removeAllDebuggees();
    return isAttached;
  }

  /**
   * Records what the code has done since the last step. In the middle of a fold no step will show it.
   * @param {boolean} repeats whether the next step does
   * @param {Stop} [next]
   */
  closeStep(repeats, next) {
    jobs.recordNoted();
    if (repeats && repeated && !core.hasRecorded()) {
      this.isBehind = hasRunUnseen = true;
      return false;
    }
    // These give a new scope its values, so it belongs to their step.
    const role = this.call.stop?.statement?.role;
    const fillsScope = !this.hasScopes || this.isBehind || (next && (role === 'next-item' || role === 'catch'));
    const entered = fillsScope ? this.call.findScopes(next ?? this.call.stop) : [];
    const hasJustBeenCalled = !this.hasScopes && !this.isBehind && visits.length > 1;
    if (hasJustBeenCalled && !hasRunUnseen) lookAtNewScopes(entered);
    else lookAtVariables(this.hasScopes, this.hasScopes ? entered : [], hasRunUnseen ? undefined : this.call);
    this.isBehind = hasRunUnseen = false;
    this.hasScopes = true;
    return true;
  }

  /** @param {boolean} isShown */
  findTargets(isShown) {
    const names = (isShown && this.call.stop?.statement?.assigns) || [];
    this.targets = names.map((name) => this.call.variableNamed(name));
  }

  catchUp() {
    this.call.findScopes(this.call.stop);
    Object.assign(this, { hasScopes: true, isBehind: false });
  }

  /**
   * Says which way the latest test has gone.
   * @param {Stop} [next]
   */
  concludeTest(next) {
    const { stop, stops } = this.call;
    const test = stop?.statement;
    if (!test?.branch || test.role === 'catch' || this.thrown || this.repeats) return;
    const isPartOfIt = next?.statement === test && (next.call || stop?.call);
    const taken = isPartOfIt ? undefined : stops.wasTaken(test.branch, next);
    if (taken !== undefined) core.record({ type: 'outcome', kind: taken ? 'true' : 'false' });
  }

  /**
   * @param {Stop} stop
   * @param {number} offset
   * @returns {boolean} whether tracing goes on
   */
  reach(stop, offset) {
    const { call } = this;
    const handler = stop.statement?.handler;
    if (this.thrown && handler?.branch && !call.stops.isInside(handler.branch, call.stop?.position ?? -1)) {
      this.thrown = this.uncaught = undefined;
      if (!this.stopAt(call.stops.headOf(handler), ~offset)) return false;
    }
    return this.stopAt(stop, offset);
  }

  /**
   * A class's declaration has no stop, so the statement before it would seem to call its static parts.
   * @param {import('./stops.js').Stops} part
   * @returns {boolean} whether tracing goes on
   */
  reachClass({ home, routine }) {
    const position = routine?.start ?? 0;
    const statement = this.call.stop?.statement;
    return (statement && holds(statement, position)) || this.stopAt({ ...home, position }, this.call.frame.offset);
  }

  /**
   * @param {Stop} stop
   * @param {number} key that tells it from the call's other stops
   */
  stopAt(stop, key) {
    const { call } = this;
    const laps = (this.laps.get(key) ?? 0) + 1;
    this.laps.set(key, laps);
    // A loop is tested once more than it goes round.
    const repeats = this.isFolded || laps > LAPS_SHOWN + Number(stop.statement?.role === 'while');
    // A statement that has done nothing so far gets no step yet, so nothing need be looked at.
    const goesOn = !repeats && !repeated && this.hasScopes && stop !== call.stop && stop.statement === call.stop?.statement && stop.call && !jobs.hasNotes() && !core.hasRecorded();
    this.concludeTest(stop);
    const isShown = goesOn || this.closeStep(repeats, stop);
    // A loop on one line is one step for as long as it does nothing that the trace shows.
    const kind = !isShown && stop.line === call.stop?.line && stop.file === call.stop.file ? SAME_LINE : LINE;
    const code = call.stops.idOf(stop.call ?? stop.statement, stop.statement);
    call.stop = stop;
    this.repeats = repeats;
    this.callsMade = 0;
    this.expectsResult = Boolean(stop.call);
    this.thrown = this.passedOn = undefined;
    if (!this.report(kind, stop, code, repeats)) return false;
    if (isShown && !goesOn && stop.statement?.role !== 'catch') lookAtNewScopes(call.findScopes(stop));
    this.findTargets(isShown);
    if (!repeats && stop.call) promises.noteCall(call);
    return true;
  }

  /**
   * The engine gives an await the position of the code before it. Of several in one statement, only one
   * around the call that has just been made can be told.
   * @returns {Stop}
   */
  placeOfPause() {
    const { call } = this;
    // The awaits of `for await` are no place to stop at, so no step has gone back to their line.
    const here = call.stops.codeAt(call.frame.offset);
    const { statement = call.stop?.statement, position } = here;
    const pauses = statement?.pauses ?? [];
    const pause = pauses.length === 1 ? pauses[0] : pauses.filter((code) => call.stop?.call && holds(code, position)).at(-1);
    const marked = pause ?? (pauses.length ? statement : undefined);
    const { file, line } = marked ? call.stops.siteOf(marked.start) : here;
    return (call.stop = { file, line, position, statement, pause });
  }

  /**
   * @param {number} kind
   * @param {string} outcome one of the kinds of a RECORD_OUTCOME, or "" at an await
   * @param {unknown} value
   */
  leave(kind, outcome, value) {
    const { call } = this;
    const { stops } = call;
    const isPause = kind === PAUSE || kind === LATE_AWAIT;
    if (!isPause) this.concludeTest();
    const isShown = this.closeStep(this.isFolded && !isPause);
    const at = isPause ? this.placeOfPause() : call.stop;
    const statement = at?.statement;
    const ends = isPause || (kind === THROW ? !this.isRethrowing : statement?.role === 'return');
    if (kind === RETURN) promises.noteReturned(call, value);
    stack.pop();
    visits.pop();
    if (isPause || outcome === 'unstarted') paused.add(call);
    const code = ends ? stops.idOf(at?.pause ?? statement, statement) : 0;
    if (!this.report(kind, at?.line ? at : stops.home, code, this.isFolded)) return;
    const isTold = isShown ? outcome && !(stops.isScript && kind === RETURN) : outcome === 'unstarted' || outcome === 'yields';
    if (isTold) core.record({ type: 'outcome', id: call.id, kind: outcome, value: values.capture(value) });
    const caller = visits.at(-1);
    if (caller) Object.assign(caller, { expectsResult: false, passedOn: kind === THROW ? { value } : undefined });
  }

  /** @param {DebuggerCompletion} completion */
  pop(completion) {
    const { frame, promise, stops } = this.call;
    if (!completion) {
      this.leave(THROW, 'thrown-out', undefined);
    } else if ('throw' in completion) {
      this.leave(THROW, 'thrown-out', completion.throw);
    } else if (completion.initial) {
      this.leave(RETURN, 'unstarted', completion.return);
    } else if (completion.await) {
      if (stops.script.isGeneratorFunction) jobs.notePausedGenerator(this.call);
      else promises.noteReturned(this.call, promise?.promise);
      this.leave(stops.script.isGeneratorFunction ? LATE_AWAIT : PAUSE, '', undefined);
    } else if (completion.yield) {
      this.leave(PAUSE, 'yields', this.itemOf(completion.return));
    } else {
      jobs.recordNoted();
      const given = promise?.isFollowing ? promise.thenable : this.itemOf(completion.return);
      this.leave(RETURN, 'returns', frame.constructing && !isObject(given) ? frame.this : given);
    }
  }

  /**
   * A generator wraps what it yields or returns.
   * @param {any} result
   */
  itemOf(result) {
    const { isGeneratorFunction, isAsyncFunction } = this.call.stops.script;
    const isWrapped = isGeneratorFunction && !isAsyncFunction && isObject(result) && !result.isProxy;
    return isWrapped ? result.getOwnPropertyDescriptor('value')?.value : result;
  }
}

/** @type {(frame: DebuggerFrame, stops: import('./stops.js').Stops) => boolean} */
const isStaticPart = (frame, { routine }) =>
  ['ClassField', 'StaticClassBlock'].includes(routine?.node.type ?? '') && isObject(frame.this) && frame.this.callable;

/**
 * @param {DebuggerFrame} frame
 * @param {import('./stops.js').Stops} stops
 * @param {boolean} resumes
 */
function enter(frame, stops, resumes) {
  const { script } = stops;
  const caller = visits.at(-1);
  if (!caller) callCounts.clear();
  else if (isStaticPart(frame, stops) && !caller.reachClass(stops)) return null;
  callCounts.set(script, (callCounts.get(script) ?? 0) + 1);
  const isFolded = Boolean(caller && (caller.repeats || ++caller.callsMade > LAPS_SHOWN || Number(callCounts.get(script)) > CALLS_SHOWN));
  if (caller) caller.closeStep(isFolded);
  const known = resumes && (pausedFrames.get(frame) ?? promises.find(frame.asyncPromise)?.owner);
  const call = Object.assign(known || new TracedCall(frame, stops, resumes), { frame });
  const wasPaused = paused.delete(call);
  const visit = new Visit(call, isFolded);
  visit.repeats = isFolded;
  if (script.isGeneratorFunction || script.isAsyncFunction) pausedFrames.set(frame, call);
  stack.push(call);
  visits.push(visit);
  // One that was seen to pause has kept that place.
  if (resumes && !wasPaused) call.stop = { ...stops.codeAt(frame.offset), call: undefined };
  const at = call.stop;
  if (!visit.report(resumes ? RESUME : CALL, at?.line ? at : stops.home, stops.idOf(at?.statement), isFolded)) return null;
  if (at) visit.findTargets(visit.closeStep(isFolded, call.stop));
  return visit;
}

/**
 * @param {DebuggerFrame} frame
 * @param {Visit} visit
 */
function follow(frame, visit) {
  const { stops } = visit.call;
  let previous = -1;
  let hasStopped = true;
  frame.onStep = () => {
    const { offset } = frame;
    // The Debugger takes each interrupt by the watchdog for a step too.
    if (offset === previous) return;
    if (reported === LATE_AWAIT && !visit.report(SAME_LINE, { file: 0, line: 0 }, 0, repeated)) return;
    // A block's variables are gone by the stop that follows its last statement.
    for (let i = 0; i < visit.targets.length; i++) visit.targets[i]?.peek();
    const jumpsBack = offset < previous;
    const stop = stops.stopAt(offset) ?? (jumpsBack ? stops.lapAt(offset, hasStopped) : undefined);
    hasStopped = jumpsBack ? stops.places.has(offset) : hasStopped || Boolean(stop);
    previous = offset;
    if (stop) visit.reach(stop, offset);
  };
  frame.onPop = (completion) => {
    frame.onStep = frame.onPop = undefined;
    visit.pop(completion);
  };
}

/** Counts a call of a package's or a helper's. Returns whether tracing goes on. */
function stepOver() {
  hasRunUnseen = true;
  isAttached = core.traceStep(OVER, 0, 0, 0, 0, false, stack.length > 0);
  if (!isAttached) tracer.removeAllDebuggees();
  return isAttached;
}

/** The visit of the call on top of the stack. */
const topVisit = () => visits.at(-1);

/**
 * An async function ends as it settles its promise, though it is still on the stack.
 * @param {Visit} visit
 * @param {DebuggerObject} promise
 */
function leaveBySettling(visit, promise) {
  const { call } = visit;
  call.frame.onStep = call.frame.onPop = undefined;
  promises.noteReturned(call, promise);
  if (promise.promiseState === 'rejected') visit.leave(THROW, 'thrown-out', promise.promiseReason);
  else visit.leave(RETURN, 'returns', promise.promiseValue);
  // Its error has gone into the promise, and not to its caller.
  const caller = topVisit();
  if (caller) caller.passedOn = undefined;
}

/** At first, and after code that was not traced. */
function attach() {
  tracer.addDebuggee(core.tracedGlobal);
  isAttached = hasRunUnseen = true;
  visits.length = 0;
  promises.catchUp();
  forgetCalls();
}

/** A line that prints has a step even in a fold, and its block may be over by the next stop. */
function lookInFold() {
  const behind = visits.filter((visit) => visit.isBehind || !visit.hasScopes);
  for (const visit of behind) visit.catchUp();
  if (behind.length) lookAtVariables(true, []);
}

module.exports = { attach, enter, follow, isTracing: () => isAttached, leaveBySettling, lookInFold, stepOver, topVisit };
