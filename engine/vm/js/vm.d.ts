// The natives of engine/vm, and the part of SpiderMonkey's Debugger that tracer.js uses.

interface Core {
  promiseIsHandled(promise: Promise<unknown>): boolean;
  /** The scheduling state, which promise jobs and microtasks inherit. */
  getState(): any;
  setState(state: unknown): void;
  /** SpiderMonkey's own structured clone, which knows no errors and no ports. */
  serialize(value: unknown): ArrayBuffer;
  deserialize(bytes: ArrayBuffer): any;
  detachBuffer(buffer: ArrayBuffer): void;

  /** These three exist in the tracer's global alone. */
  tracedGlobal: object;
  tracedFile(url: string): number;
  traceStep(kind: number, file: number, line: number): boolean;
}

interface DebuggerScript {
  url: string | null;
  startLine: number;
  getPossibleBreakpoints(): { offset: number; lineNumber: number }[];
  getOffsetMetadata(offset: number): { lineNumber: number };
}

interface DebuggerFrame {
  type: string;
  script: DebuggerScript | null;
  offset: number;
  onStep?: () => void;
  onPop?: (completion: { initial?: boolean } | null) => void;
}

declare class Debugger {
  onEnterFrame: (frame: DebuggerFrame) => void;
  addDebuggee(global: object): void;
  removeAllDebuggees(): void;
}
