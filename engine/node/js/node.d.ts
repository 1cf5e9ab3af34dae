// The natives of engine/node.

/** A function, or a function with its `this` and its arguments. */
type Call = Function | unknown[];
/** 0 or libuv's error number, the error's code and reason, and the value. */
type FileOutcome = [number, string | null, string | null, any];
/** The output, how much input is unused, what is wrong if anything, and zlib's status. */
type ZlibOutcome = [ArrayBuffer, number, string | null, number];

interface Core {
  /** `getState`, once async_hooks has been loaded. */
  asyncContext?(): unknown;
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
  nodeIdleTime(): number;
  nodeCpuTime(): number;
  nodeRefCounts(): [timers: number, immediates: number];

  /** The main script, the beforeExit event, the exit event, and what ends the process. */
  nodeSetStages(...stages: (() => void)[]): void;
  /** Runs them, and the loop between them. */
  nodeRunStages(scriptName: string): void;
  nodeExit(status: number): never;
  nodeMainPath(): string;
  /** 20 or 24. Only version.js asks. */
  nodeVersion(): number;
  nodeMainIsModule(inPollPhase: boolean): void;
  nodeFolder(): string;
  /** Only until the pool is first used. */
  nodeSizePool(threads: string): void;
  nodeResidentMemory(): number;

  /** With `done`, these four run on the thread pool and give it what they would have returned. */
  nodeFile(
    action: string, path: string, offset: number, length: number,
    done?: (outcome: FileOutcome) => void, shown?: Function | string): FileOutcome;
  nodePbkdf2(
    digest: string, password: Uint8Array, salt: Uint8Array, iterations: number, size: number,
    done?: (key: ArrayBuffer) => void, shown?: Function): ArrayBuffer;
  nodeRandomBytes(size: number, done?: (bytes: ArrayBuffer) => void, shown?: Function): ArrayBuffer;
  /** Null if the costs are not valid. */
  nodeScrypt(
    password: Uint8Array, salt: Uint8Array, size: number, cost: number, blockSize: number, parallelism: number,
    mostMemory: number, done?: (key: ArrayBuffer) => void, shown?: Function): ArrayBuffer | null;
  /** With a key it is an HMAC. */
  nodeBeginHash(digest: string, key?: Uint8Array): object;
  nodeUpdateHash(hash: object, bytes: Uint8Array): void;
  nodeEndHash(hash: object): ArrayBuffer;
  nodeZlibRun(
    codec: object, flush: number, room: number,
    done?: (outcome: ZlibOutcome) => void, shown?: Function | string): ZlibOutcome;
  nodeZlibNew(compresses: boolean, windowBits: number, level: number, memLevel: number, strategy: number): object;
  nodeZlibFeed(codec: object, bytes: Uint8Array): void;
}
