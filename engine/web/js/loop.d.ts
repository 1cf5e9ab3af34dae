// The natives of the render step, of what watches it, and of what outlasts a task or a page.

/** x, y, width and height. */
type Sides = [number, number, number, number];

interface Hooks {
  /** A message for the BroadcastChannel with this number. */
  broadcast(channel: number, bytes: ArrayBuffer): void;
  /** The first render step after core.awaitPaint has ended. */
  painted(timeMs: number): void;
  /** One for each slow script of a long frame, before longFrame. `listener` is null if it is none. */
  slowScript(job: string, jobName: string, listener: string | null, functionName: string, path: string | null,
    startMs: number, endMs: number, forcedLayoutMs: number, pausedMs: number): void;
  /** The three in the middle are 0 if they did not happen. */
  longFrame(startMs: number, endMs: number, renderMs: number, layoutMs: number, inputMs: number, blockingMs: number): void;
}

interface Core {
  /** The content box from the padding's corner, then the border box's width and height. */
  domObservedSize(element: DomHandle): number[];
  /**
   * The target's box, the root's, and what the boxes between them leave of the first if they leave
   * any. Empty if the target is not displayed inside the root.
   */
  domObservedPlace(target: DomHandle, root: DomHandle | null): Sides[];
  domMediaMatches(query: string): boolean;
  domMediaText(query: string): string;

  /** When the input was sent that is being dispatched, or null. Only in a window, like the next five. */
  inputTime?(): number | null;
  awaitPaint(): void;
  /** After a listener and its microtasks. True if a long frame would list it, and then it wants a name. */
  endListener?(): boolean;
  nameListener(name: string): void;
  /** Ends the page after the running task. The next one can read `kept`. */
  reload(kept: string): void;
  keptOverReload?(): string | null;

  /** Blocks the thread. Null if there is no such file. */
  fetchFileNow(path: string): ArrayBuffer | null;

  openChannel(name: string): number;
  closeChannel(channel: number): void;
  /** To the open channels of that name on other threads. */
  broadcast(name: string, bytes: ArrayBuffer): void;
}
