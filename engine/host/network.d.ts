// The natives of network_natives.c. The parts of a request and of a reply are as in network.h.

type RequestParts = [method: string, url: string, headers: string, decodes: boolean, body: Uint8Array];
type ReplyParts = [status: number, text: string, headers: string, body: ArrayBuffer];

interface Core {
  /**
   * With no method it looks up a name. `done` runs in a task called `name`. Gives a handle, and
   * throws a TypeError if the app will not send it.
   */
  startRequest(...args: [...RequestParts, done: (reply: ReplyParts) => void, name: string]): object;
  /** Its task does not run, if it is still waiting. */
  abortRequest(handle: object): void;
  requestNow(...args: RequestParts): ReplyParts;
  /** See source_text_from_bytes. Throws a TypeError. */
  sourceText(name: string, bytes: Uint8Array): string;
}

interface Hooks {
  /** In a window: enters the style sheet at this URL into the run's sources, or warns. */
  downloadStyleSheet(url: string): void;
}
