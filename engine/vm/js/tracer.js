// Reports each line that the page runs, through SpiderMonkey's Debugger.
'use strict';
/* global Debugger */

const LINE = core.stepKind('line');
const CALL = core.stepKind('call');
const RESUME = core.stepKind('resume');
const RETURN = core.stepKind('return');
const PAUSE = core.stepKind('pause');
const THROW = core.stepKind('throw');
const SAME_LINE = core.stepKind('same-line');
const LAP = core.stepKind('lap');
const LATE_AWAIT = core.stepKind('late-await');

const tracer = new Debugger();

/** @type {WeakMap<object, {file: number, lines: Map<number, number>}>} */
const scripts = new WeakMap();

/** In bytes. */
const LONGEST_INSTRUCTION = 16;

/** The kind of the latest step. */
let reported = LINE;

/**
 * A stop there is the return at a closing brace or at the end of the file, which runs no code of the
 * user's. The Debugger tells no script's length, but refuses an offset at which no instruction starts.
 * @param {DebuggerScript} script
 * @param {number} offset
 */
function isLastInstruction(script, offset) {
  for (let next = offset + 1; next <= offset + LONGEST_INSTRUCTION; next++) {
    try {
      return !script.getOffsetMetadata(next);
    } catch {
      continue;
    }
  }
  return true;
}

/** @param {DebuggerScript} script */
function describe(script) {
  let known = scripts.get(script);
  if (!known) {
    // The code around a function that the host has compiled, such as the scopes of an onclick attribute.
    const isWrapper =
      script.source.introductionType === 'wrapper' && (!script.isFunction || script.displayName === 'host scopes');
    const file = isWrapper ? 0 : core.tracedFile(script.url ?? '');
    // Only statements and calls are places to stop at; the rest is the compiler's glue.
    const stops = file ? script.getPossibleBreakpoints() : [];
    if (stops.length && isLastInstruction(script, stops[stops.length - 1].offset)) stops.pop();
    known = { file, lines: new Map(stops.map((stop) => [stop.offset, stop.lineNumber])) };
    scripts.set(script, known);
  }
  return known;
}

/**
 * Returns whether tracing goes on. If not, no frame may be touched again.
 * @param {number} kind
 * @param {number} file
 * @param {number} line
 */
function report(kind, file, line) {
  reported = kind;
  if (core.traceStep(kind, file, line)) return true;
  tracer.removeAllDebuggees();
  return false;
}

/** @param {DebuggerCompletion} completion */
function howItLeaves(completion) {
  if (completion?.initial) return RETURN;
  if (completion?.await || completion?.yield) return PAUSE;
  return completion && 'throw' in completion ? THROW : RETURN;
}

/** @type {(frame: DebuggerFrame, script: DebuggerScript) => number} */
const lineOf = (frame, script) => script.getOffsetMetadata(frame.offset).lineNumber;

/** @param {DebuggerFrame} frame */
tracer.onEnterFrame = (frame) => {
  const { script } = frame;
  if (!script || frame.type === 'wasmcall') return;
  const { file, lines } = describe(script);
  if (!file) return;
  const resumes = frame.offset > script.mainOffset;
  const first = resumes ? lineOf(frame, script) : script.startLine;
  // A resumed function is on the line of its await, which has been reported.
  let current = frame.onStep ? first : 0;
  let reached = frame.offset;
  const onStep = () => {
    if (reported === LATE_AWAIT && !report(SAME_LINE, file, current)) return;
    const { offset } = frame;
    const line = lines.get(offset);
    if (line === undefined) return;
    const again = offset <= reached ? LAP : SAME_LINE;
    const kind = line === current ? again : LINE;
    current = line;
    reached = offset;
    report(kind, file, line);
  };
  frame.onStep = onStep;
  frame.onPop = (completion) => {
    // A generator hands back its object before any of its code runs.
    if (completion?.initial) frame.onStep = undefined;
    const kind = howItLeaves(completion);
    // The awaits of `for await` are no place to stop at, so no step has gone back to their line.
    const line = kind === PAUSE ? lineOf(frame, script) : current || first;
    report(completion?.await && script.isGeneratorFunction ? LATE_AWAIT : kind, file, line);
  };
  const isPrologue = frame.type === 'module' && !resumes;
  // A module sets up promises of its own before its first line.
  if (!isPrologue) {
    report(resumes ? RESUME : CALL, file, first);
    return;
  }
  frame.onStep = () => {
    if (!lines.has(frame.offset)) return;
    frame.onStep = onStep;
    if (report(CALL, file, first)) onStep();
  };
};

// An async function settles its promise while it is still on the stack. What follows from that is
// the doing of its end, and not of its last line.
/** @param {DebuggerObject} promise */
tracer.onPromiseSettled = (promise) => {
  const frame = tracer.getNewestFrame();
  if (!frame?.onPop || frame.asyncPromise !== promise) return;
  const { onPop } = frame;
  frame.onPop = undefined;
  onPop(promise.promiseState === 'rejected' ? { throw: undefined } : {});
};

module.exports = () => {
  tracer.addDebuggee(core.tracedGlobal);
};
