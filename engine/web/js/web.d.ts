// The natives of engine/web, apart from the DOM's.

interface Hooks {
  startWindow(path: string): void;
  startWorker(path: string, name: string, isModule: boolean): void;
  longTask(startMs: number, durationMs: number): void;
  checkRenderPart(part: string, frameMs: number): void;
  runRenderPart(part: string, frameMs: number): void;
  /** From a worker by its number, or from the parent if that is null. */
  mail(sender: number | null, bytes: ArrayBuffer): void;
}

interface Core {
  /** These three only in a window: see render_parts.js. */
  watchRenderPart(part: string, isWatched: boolean): void;
  makeRenderPartDue(part: string): void;
  /** Asks for a render step that has yet to reach this part: the running one, or the next. */
  requestFrame(part?: string): void;
  /** `packed` is the function, `this` and the arguments. */
  setTimer(packed: unknown[], delayMs: number, repeats: boolean): number;
  /** `kind` is a HandleKind of loop/browser_loop.h. */
  cancel(kind: number, handle: number): void;
  /** `priority` is a Priority of loop/policy.h. */
  postTask(job: () => void, shown: Function | string, priority: number, isContinuation: boolean,
    delayMs: number): number;
  /** An event's task that can be cancelled. */
  postEvent(job: () => void, shown: Function | string, delayMs?: number): number;
  setPriority(handle: number, priority: number, isContinuation: boolean): void;
  requestAnimationFrame(callback: Function): number;
  requestIdle(job: () => void, shown: Function, timeoutMs: number): number;
  /** Null unless an idle period started the running task. */
  idleDeadline(): number | null;
  /** The running line, for a message whose task is queued later; 0 in a flood. */
  messageSite(): number;
  /** Only in a window. */
  isInputPending?(): boolean;
  /** `done` gets null if there is no such file. */
  fetchFile(path: string, done: (bytes: ArrayBuffer | null) => void, caller?: string): void;
  /** Null is Cancel, and undefined means that there is no one to ask. */
  ask(kind: 'alert' | 'confirm' | 'prompt', message: string, suggestion: string): string | null | undefined;

  startWorker(path: string, name: string, isModule: boolean): number;
  /** To a worker, or to the parent if that is null. */
  /** False if the worker has ended. */
  sendMail(worker: number | null, bytes: ArrayBuffer): boolean;
  terminateWorker(worker: number): void;
  closeWorker(): void;
  importScript(path: string): void;
}
