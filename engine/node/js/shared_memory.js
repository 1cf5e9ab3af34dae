// SharedArrayBuffer, for the scripts that block the loop with Atomics.wait.
'use strict';

const LAP_MS = 0.001;
const memory = new (/** @type {any} */ (globalThis).WebAssembly.Memory)({ initial: 0, maximum: 0, shared: true });

/**
 * No other thread could notify it, and spinning lets the virtual clock and the watchdog see the wait.
 * @type {(array: any, index: number, value: any, timeout?: number) => 'not-equal' | 'timed-out'}
 */
function wait(array, index, value, timeout = Infinity) {
  if (Atomics.load(array, index) !== value) return 'not-equal';
  for (const end = core.now() + timeout; core.now() < end; ) core.nodePassTime(LAP_MS);
  return 'timed-out';
}

module.exports = { SharedArrayBuffer: memory.buffer.constructor, wait };
