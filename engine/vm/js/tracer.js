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

const tracer = new Debugger();

/** @type {WeakMap<object, {file: number, lines: Map<number, number>}>} */
const scripts = new WeakMap();

/** @type {WeakMap<object, string>} */
const sourceBytes = new WeakMap();

/**
 * One character for each UTF-8 byte, since that is what a script's offsets count.
 * @param {DebuggerScript['source']} source
 */
function bytesOf(source) {
  const bytes = sourceBytes.get(source) ?? unescape(encodeURIComponent(source.text));
  sourceBytes.set(source, bytes);
  return bytes;
}

/**
 * The last place to stop at is a closing brace or the end of the file, which runs no code of the
 * user's. Only an arrow function with no braces lacks it.
 * @param {DebuggerScript} script
 */
function endsInImplicitReturn(script) {
  const last = bytesOf(script.source)[script.sourceStart + script.sourceLength - 1];
  return !script.isFunction || last === '}';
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
    if (file && endsInImplicitReturn(script)) stops.pop();
    known = { file, lines: new Map(stops.map((stop) => [stop.offset, stop.lineNumber])) };
    scripts.set(script, known);
  }
  return known;
}

/**
 * @param {number} kind
 * @param {number} file
 * @param {number} line
 */
function report(kind, file, line) {
  if (!core.traceStep(kind, file, line)) tracer.removeAllDebuggees();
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
    report(kind, file, kind === PAUSE ? lineOf(frame, script) : current || first);
  };
  const isPrologue = frame.type === 'module' && !resumes;
  // A module sets up promises of its own before its first line.
  if (!isPrologue) return report(resumes ? RESUME : CALL, file, first);
  frame.onStep = () => {
    if (!lines.has(frame.offset)) return;
    frame.onStep = onStep;
    report(CALL, file, first);
    onStep();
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
