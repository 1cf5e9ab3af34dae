// The natives of the tracer's global, and the parts of SpiderMonkey's Debugger and parser that it uses.

interface Core {
  tracedGlobal: object;
  /** What the Debugger calls a line's first column. */
  firstColumn: number;
  /** How many levels of an object are recorded: VALUE_DEPTH in engine/record/record.h. */
  valueDepth: number;
  /** The id of the user's file that scripts report this name for, or 0. */
  tracedFile(url: string): number;
  fileName(url: string): string;
  /** Its code, or the text of one of the files that its source map leads to. */
  fileText(url: string, file: number): string;
  /** Whether any file has a source map, or is a package's. */
  hasOthersCode(): boolean;
  isMapped(url: string): boolean;
  /** See UserFile::homeAt. `start` is a function's sourceStart, or null for the top level. */
  homeOf(url: string, start: number | null): [file: number, line: number, isUsers: boolean];
  /** These two need a map. All count from 1, in UTF-16 units. Null in code that is stepped over. */
  segmentAt(url: string, line: number, column: number): [file: number, line: number, column: number, unitsBefore: number, name: string] | null;
  originalName(url: string, start: number, name: string): string;
  /** What a stack would call a function of this inferred name. */
  knownName(inferred: string): string;
  /** By its name in record/schema.c, or one of the three more of vm/runtime.h. */
  stepKind(name: string): number;
  traceStep(kind: number, file: number, line: number, call: number, code: number, repeats: boolean, isInCode: boolean): boolean;
  /** Whether the page has done anything that the trace shows, since the latest step. */
  hasRecorded(): boolean;
  /** With the keys of a saved trace. */
  record(fields: Record<string, unknown>): void;
  /** The promise that a resolving function settles, or null. */
  promiseBehind(resolver: unknown): unknown;
  /** The scope that holds a variable which a function has captured, or null. It is only a key. */
  findScope(func: unknown, name: string): object | null;
  readScope(scope: unknown, name: string, ifNotSet: unknown): unknown;
  /** Among the reactions of these promises, up to `wanted` whose job is `oldest` or later. */
  findWaiters(promises: unknown[], oldest: number, wanted: number): { index: number; job: number; reaction: Reaction }[];
}

/** A promise job, or a reaction that will become one. Its values are the page's own, unreflected. */
interface Reaction {
  kind: 'then' | 'await' | 'adopt' | 'forward';
  /** Once the promise that it waits for has settled. */
  state?: 'fulfilled' | 'rejected';
  value?: unknown;
  /** The handlers that may still run. For an await, the first is the function that it resumes. */
  onFulfilled?: unknown;
  onRejected?: unknown;
  /** The promise that its outcome goes to, and the one that its handlers settle. */
  result?: unknown;
  resolves?: unknown;
  /** What an adopting job subscribes to. */
  thenable?: unknown;
  resumesGenerator?: boolean;
}

/** Close to those of ESTree. */
type SyntaxNode = Record<string, any>;

declare namespace Reflect {
  function parse(text: string, options?: { target: string }): SyntaxNode;
}

declare class InternalError extends Error {}

interface DebuggerSource {
  url: string;
  text: string;
  startLine: number;
  introductionType?: string;
}

interface DebuggerPlace {
  lineNumber: number;
  columnNumber: number;
  isStepStart: boolean;
}

interface DebuggerScript {
  url: string;
  source: DebuggerSource;
  startLine: number;
  startColumn: number;
  sourceStart: number;
  mainOffset: number;
  isModule: boolean;
  isFunction: boolean;
  isAsyncFunction: boolean;
  isGeneratorFunction: boolean;
  displayName?: string;
  parameterNames?: unknown[];
  getPossibleBreakpoints(): (DebuggerPlace & { offset: number })[];
  getOffsetMetadata(offset: number): DebuggerPlace;
}

interface DebuggerProperty {
  value?: any;
  get?: unknown;
  set?: unknown;
  enumerable: boolean;
}

declare class DebuggerObject {
  class: string;
  proto: DebuggerObject | null;
  callable: boolean;
  script?: DebuggerScript;
  isAsyncFunction?: boolean;
  isGeneratorFunction?: boolean;
  isClassConstructor?: boolean;
  isBoundFunction?: boolean;
  boundTargetFunction?: DebuggerObject;
  isError: boolean;
  isProxy: boolean;
  proxyTarget?: DebuggerObject | null;
  isPromise: boolean;
  promiseState: string;
  promiseValue: unknown;
  promiseReason: unknown;
  getOwnPropertyNames(): string[];
  getOwnPropertySymbols(): symbol[];
  getOwnPropertyDescriptor(key: PropertyKey): DebuggerProperty | undefined;
  asEnvironment(): DebuggerEnvironment;
  makeDebuggeeValue(value: unknown): any;
  unsafeDereference(): any;
}

interface DebuggerEnvironment {
  type: string;
  parent: DebuggerEnvironment | null;
  calleeScript: DebuggerScript | null;
  names(): string[];
  getVariable(name: string): unknown;
}

type DebuggerCompletion = {
  initial?: boolean;
  await?: boolean;
  yield?: boolean;
  return?: unknown;
  throw?: unknown;
} | null;

interface DebuggerFrame {
  type: string;
  script: DebuggerScript | null;
  offset: number;
  callee: DebuggerObject | null;
  older: DebuggerFrame | null;
  environment: DebuggerEnvironment;
  arguments: unknown[] | null;
  this: unknown;
  constructing: boolean;
  asyncPromise?: DebuggerObject | null;
  onStep?: () => void;
  onPop?: (completion: DebuggerCompletion) => void;
}

declare class Debugger {
  static Object: typeof DebuggerObject;
  onEnterFrame: (frame: DebuggerFrame) => void;
  onExceptionUnwind: (frame: DebuggerFrame, value: unknown) => void;
  onNewPromise: (promise: DebuggerObject) => void;
  onPromiseSettled: (promise: DebuggerObject) => void;
  uncaughtExceptionHook: (error: unknown) => void;
  getNewestFrame(): DebuggerFrame | null;
  makeGlobalObjectReference(global: object): DebuggerObject;
  addDebuggee(global: object): void;
  removeAllDebuggees(): void;
}
