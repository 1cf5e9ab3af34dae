// Reports each line that the page runs, through SpiderMonkey's Debugger.
'use strict';

// StepKind of trace/record.h, and then one that only takes time.
const LINE = 0;
const CALL = 1;
const RETURN = 2;
const SAME_LINE = 4;

const tracer = new Debugger();

/** @type {WeakMap<object, {file: number, lines: Map<number, number>}>} */
const scripts = new WeakMap();

/** @param {DebuggerScript} script */
function describe(script) {
  let known = scripts.get(script);
  if (!known) {
    known = { file: core.tracedFile(script.url ?? ''), lines: new Map() };
    // Only statements and calls are places to stop at; the rest is the compiler's glue.
    if (known.file) {
      for (const { offset, lineNumber } of script.getPossibleBreakpoints()) {
        known.lines.set(offset, lineNumber);
      }
    }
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

/** @param {DebuggerFrame} frame */
tracer.onEnterFrame = (frame) => {
  const { script } = frame;
  if (!script || frame.type === 'wasmcall') return;
  const { file, lines } = describe(script);
  if (!file) return;
  const lineNow = () => script.getOffsetMetadata(frame.offset).lineNumber;
  // A resumed function is on the line of its await, which has been reported.
  let current = frame.onStep ? lineNow() : 0;
  frame.onStep = () => {
    const line = lines.get(frame.offset);
    if (line === undefined) return;
    const kind = line === current ? SAME_LINE : LINE;
    current = line;
    report(kind, file, line);
  };
  frame.onPop = (completion) => {
    // An async generator hands back its object before any of its code runs.
    if (completion?.initial) frame.onStep = undefined;
    report(RETURN, file, current || lineNow());
  };
  report(CALL, file, current || script.startLine);
};

module.exports = () => {
  tracer.addDebuggee(core.tracedGlobal);
};
