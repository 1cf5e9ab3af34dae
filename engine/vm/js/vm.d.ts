// The natives of engine/vm, and the part of SpiderMonkey's Debugger that tracer.js uses.

interface Core {
  promiseIsHandled(promise: Promise<unknown>): boolean;
  /** The scheduling state, which promise jobs and microtasks inherit. */
  getState(): any;
  setState(state: unknown): void;
  /** SpiderMonkey's own structured clone, which knows no errors and no ports. */
  serialize(value: unknown): ArrayBuffer;
  deserialize(bytes: ArrayBuffer): any;
  parsesAsModule(text: string): boolean;

  /** These three exist in the tracer's global alone. */
  tracedGlobal: object;
  tracedFile(url: string): number;
  /** By its name in record/schema.c, or one of the two more of vm/runtime.h. */
  stepKind(name: string): number;
  traceStep(kind: number, file: number, line: number): boolean;
}

interface DebuggerScript {
  url: string | null;
  source: { introductionType?: string };
  startLine: number;
  mainOffset: number;
  isFunction: boolean;
  isGeneratorFunction: boolean;
  displayName?: string;
  getPossibleBreakpoints(): { offset: number; lineNumber: number }[];
  getOffsetMetadata(offset: number): { lineNumber: number };
}

interface DebuggerObject {
  promiseState: string;
}

type DebuggerCompletion = {
  initial?: boolean;
  await?: boolean;
  yield?: boolean;
  throw?: unknown;
} | null;

interface DebuggerFrame {
  type: string;
  script: DebuggerScript | null;
  offset: number;
  asyncPromise?: DebuggerObject | null;
  onStep?: () => void;
  onPop?: (completion: DebuggerCompletion) => void;
}

declare class Debugger {
  onEnterFrame: (frame: DebuggerFrame) => void;
  onPromiseSettled: (promise: DebuggerObject) => void;
  getNewestFrame(): DebuggerFrame | null;
  addDebuggee(global: object): void;
  removeAllDebuggees(): void;
}
