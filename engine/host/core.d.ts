// What embedded JavaScript can ask of C. Each folder's .d.ts adds the natives that it defines.

declare const core: Core;
declare function require(path: string): any;
declare const module: { exports: any };

/** Called from C by name: see host_call_hook. */
interface Hooks {
  /** Each environment defines these. */
  uncaught(error: unknown): void;
  /** At the end of a checkpoint: promises that have no handler, or have got one late. */
  rejections(list: [promise: Promise<unknown>, isHandled: boolean, file: number, line: number, state: unknown][]): void;
  /** In a browser, in place of that: a rejected promise is getting its first handler. */
  rejectionHandled(promise: Promise<unknown>): void;
  /** A FinalizationRegistry has callbacks to run. */
  queueCleanup(cleanup: () => void): void;
  /** In Node, the one call inside which everything runs. */
  runStages(scriptName: string): void;
  moduleStarted(promise: Promise<unknown>): void;
  loadModule(importer: string | undefined, specifier: string): SourceFile;
  fillImportMeta(meta: any, path: string): void;
  /** For import(): call finish(importer, request, promise) when the module may run. */
  startImport(finish: Function, importer: string | undefined, specifier: string, request: object,
    promise: Promise<unknown>): void;
}

/** Kinds of record go by the names that they have in record/schema.c. */
type ConsoleLevel = 'log' | 'info' | 'warn' | 'error' | 'raw';
type SourceFile = [path: string, name: string, text: string];
type Origin = [file: number, line: number, column: number, path: string, stack: string];

interface Core {
  hooks: Hooks;
  /** For the few places where Node departs from a web standard that both hosts follow. */
  isNode?: boolean;
  /** In Node, its errors.js: the checks that it makes where a browser converts. */
  nodeChecks?: any;
  /** In Node, its version.js: what differs between versions. */
  nodeTraits?: typeof import('../node/js/version.js');
  /** Not in a worker. */
  isWindow?: boolean;
  /** Each environment defines this: its EventTarget, and how to dispatch to one. */
  events(): {
    Event: new (type: string) => object;
    EventTarget: new () => object;
    defineEventHandlers(owner: object, types: string[]): void;
    dispatchTrusted(target: object, event: object): boolean;
    liftListenerLimit?(target: object): void;
  };

  /** The page's clock, in milliseconds. */
  now(): number;
  /** In a browser: when this window or worker began, on that clock. */
  timeOrigin?(): number;
  /** Writes to the console. */
  print(level: ConsoleLevel, toStderr: boolean, text: string): void;
  randomBytes(size: number): ArrayBuffer;
  processorCount(): number;
  /** See host_warn. */
  warn(message: string): void;
  /** Reports an exception that nothing caught, as this host does. */
  reportError(error: unknown): void;
  /** Where an Error was made, or else where the last exception was thrown. */
  originOf(error: unknown): Origin;
  /** The file that an Origin names, as the user wrote it. */
  textOfFile(file: number): string;
  /** A line of a stack, without its "at". Undefined if the file has no source map, and "" for a translator's helper. */
  originalFrame(name: string, file: string, line: number, column: number): string | undefined;
  /** Writes a RECORD_PROBLEM, and counts it toward the exit status. */
  writeUncaught(needsNode: boolean, message: string, file: number, line: number, stack: string): void;
  /** Takes one off that count: a rejection was handled after all. */
  forgiveUncaught(): void;
  /**
   * Calls the user's callback as a JOB_LISTENER, reports what it throws, and drains the microtasks
   * if none of the user's code is left on the stack.
   */
  invoke(callback: Function, self: unknown, ...args: unknown[]): unknown;
  /** The same, as part of the running job. */
  asScript(callback: Function, self?: unknown, ...args: unknown[]): unknown;
  /** In the middle of a task, with none of the user's code on the stack: runs the ticks and microtasks. */
  drainQueues(): void;
  queueMicrotask(callback: Function): void;
  /** Each environment defines this: queues the host's own task, of a JobKind by name. */
  queueTask(kind: string, job: () => void, shown: Function | string, delayMs?: number,
    site?: number): void;
  /** Queues the host's own microtask, of a JobKind by name, which is named after `shown`. */
  queueJob(kind: 'mutation' | 'microtask', job: () => void, shown: Function | string): void;

  /** What follows the main file's name in its address, as the user wrote it. */
  pageQuery(): string;
  /** See host_resolve_url. These two throw a TypeError. */
  resolveUrl(base: string, url: string): string;
  /** See host_read_source; with `text`, host_add_source. */
  readSource(path: string, text?: string): SourceFile;
  /** See host_run_script. */
  runScript(path: string, line: number, text: string, isModule: boolean): void;
  /** Compiles a function from the user's text, such as an onclick attribute. */
  compileFunction(parameters: string, body: string, path: string, line: number, name: string): Function;
  /** For formatting: 'pending', 'fulfilled' or 'rejected' and the result; undefined if no promise. */
  promiseState(value: unknown): [string, unknown] | undefined;
  /** For formatting: a proxy's target and handler. */
  proxyDetails(value: unknown): [object, object] | undefined;
  /** For formatting: the Map or Set behind an iterator, the method that made it, and how far it is. */
  iteratorDetails(iterator: object): [collection: object, method: string, taken: number];
  /** The size of the garbage-collected heap. */
  heapBytes(): number;
  /** The engine's name for an object's class, such as 'Map', 'Error' or 'Map Iterator'. */
  className(value: object): string;
  /** As `serialize`, but it detaches `buffers` and keeps their contents, with no copy. Gives a number. */
  makeParcel(value: unknown, buffers: ArrayBuffer[]): number;
  /** On any thread, once for each parcel. Only this frees it. */
  openParcel(parcel: number): any;
  /** Bytes that are not UTF-8 become U+FFFD. */
  decodeUtf8(bytes: ArrayBuffer | ArrayBufferView): string;
  encodeUtf8(text: string): ArrayBuffer;
}
