// The natives of engine/node.

/** A function, or a function with its `this` and its arguments. */
type Call = Function | unknown[];
/** 0 or libuv's error number, the error's code and reason, and the value. */
type FileOutcome = [number, string | null, string | null, any];

interface Core {
  nodeNextTick(call: Call): void;
  /** These five are as in loop/node_loop.h. */
  nodeSetTimer(handle: number, call: Call, wholeMs: number, repeats: boolean): void;
  nodeSetImmediate(handle: number, call: Call): void;
  nodeCancel(handle: number): void;
  nodeSetRef(handle: number, hasRef: boolean): void;
  nodeIsPending(handle: number): boolean;
  nodeNewPort(): number;
  nodeSetPortRef(port: number, hasRef: boolean): void;
  /** The trace names a job after `shown`. */
  nodeQueueMessage(port: number, hasRef: boolean, job: () => void, shown: Function | string): void;
  /** See node_loop_message_is_first. */
  nodeMessageIsFirst(): boolean;
  nodeQueueClose(job: () => void, shown: Function | string): void;
  /** See node_loop_callback_threw. */
  nodeUnwind(): void;
  nodeOpenOutput(): void;
  /** Moves a virtual clock on, even one that is paused for line tracing. */
  nodePassTime(ms: number): void;
  nodeIdleTime(): number;
  nodeCpuTime(): number;
  nodeRefCounts(): [timers: number, immediates: number];

  /** The main script, the beforeExit event, the exit event, and what ends the process. */
  nodeSetStages(...stages: (() => void)[]): void;
  nodeExit(status: number): never;
  nodeMainPath(): string;
  nodeMainIsModule(): void;
  /** A module runs once for each path. */
  nodeRunModule(path: string, name: string, text: string): Promise<void>;
  nodeFolder(): string;
  /** Only until the pool is first used. */
  nodeSizePool(threads: string): void;
  nodeResidentMemory(): number;

  /** With `done`, these three run on the thread pool and give it what they would have returned. */
  nodeFile(
    action: string, path: string, offset: number, length: number,
    done?: (outcome: FileOutcome) => void, shown?: Function | string): FileOutcome;
  nodePbkdf2(
    digest: string, password: Uint8Array, salt: Uint8Array, iterations: number, size: number,
    done?: (key: ArrayBuffer) => void, shown?: Function): ArrayBuffer;
  nodeRandomBytes(size: number, done?: (bytes: ArrayBuffer) => void, shown?: Function): ArrayBuffer;
  nodeHash(digest: string, bytes: Uint8Array): ArrayBuffer;
}
