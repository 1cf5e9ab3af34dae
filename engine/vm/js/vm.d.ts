// The natives of engine/vm.

interface Core {
  promiseIsHandled(promise: Promise<unknown>): boolean;
  /** The scheduling state, which promise jobs and microtasks inherit. */
  getState(): any;
  setState(state: unknown): void;
  /** See vm_enter_state. */
  carryState(): void;
  /** SpiderMonkey's own structured clone, which knows no errors and no ports. */
  serialize(value: unknown): ArrayBuffer;
  deserialize(bytes: ArrayBuffer): any;
  /** See sampling.cpp. */
  watchNative(builtIn: Function): boolean;
  beatsWaiting(): ArrayBuffer;
  sampleBeforeCall(): void;
  sampleAfterCall(): void;
  parsesAsModule(text: string): boolean;
}
