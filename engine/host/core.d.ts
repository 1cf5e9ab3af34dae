// What embedded JavaScript can ask of C. Each folder's .d.ts adds the natives that it defines.

declare const core: Core;
declare function require(path: string): any;
declare const module: { exports: any };

/** Called from C by name: see host_call_hook. */
interface Hooks {}

interface Core {
  hooks: Hooks;

  /** The page's clock, in milliseconds. */
  now(): number;
  /** Writes to the console. `level` is a ConsoleLevel of trace/record.h. */
  print(level: number, toStderr: boolean, text: string): void;
  /** See host_warn. */
  warn(message: string): void;
  /** Reports an exception that nothing caught, as this host does. */
  reportError(error: unknown): void;
  /**
   * Calls the user's callback as a JOB_LISTENER, reports what it throws, and drains the microtasks
   * if none of the user's code is left on the stack.
   */
  invoke(callback: Function, self: unknown, ...args: unknown[]): unknown;
  /** Queues the host's own microtask, of a JobKind by name, which is named after `shown`. */
  queueJob(kind: 'mutation' | 'microtask', job: () => void, shown: Function | string): void;

  /** Compiles a function from the user's text, such as an onclick attribute. */
  compileFunction(parameters: string[], body: string, path: string, line: number): Function;
  /** For formatting: 'pending', 'fulfilled' or 'rejected' and the result; undefined if no promise. */
  promiseState(value: unknown): [string, unknown] | undefined;
  /** For formatting: a proxy's target and handler. */
  proxyDetails(value: unknown): [object, object] | undefined;
  /** The engine's name for an object's class, such as 'Map', 'Error' or 'Map Iterator'. */
  className(value: object): string;
  /** Bytes that are not UTF-8 become U+FFFD. */
  decodeUtf8(bytes: ArrayBuffer | ArrayBufferView): string;
  encodeUtf8(text: string): ArrayBuffer;
}
