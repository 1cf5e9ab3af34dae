// SharedArrayBuffer, and the two functions of Atomics that block and wake a thread.
'use strict';

const memory = new (/** @type {any} */ (globalThis).WebAssembly.Memory)({ initial: 0, maximum: 0, shared: true });

/** @type {(array: any, index: any) => number} Where the element is, in bytes. */
function offsetOf(array, index) {
  if (!/^(Big)?Int(32|64)Array$/.test(core.className(array))) {
    throw new TypeError(`${Object.prototype.toString.call(array)} is not an int32 or BigInt64 typed array.`);
  }
  const element = Math.trunc(index) || 0;
  if (element < 0 || element >= array.length) throw new RangeError('Invalid atomic access index');
  return element * array.BYTES_PER_ELEMENT;
}

/** @type {(array: any, index: number, value: any, timeout?: any) => any} */
function wait(array, index, value, timeout) {
  const offset = offsetOf(array, index);
  const expected = array.BYTES_PER_ELEMENT === 4 ? Int32Array.of(value) : BigInt64Array.of(value);
  const ms = +timeout;
  const outcome = core.nodeWait(array, offset, expected, Number.isNaN(ms) ? Infinity : Math.max(ms, 0));
  if (!outcome) throw new TypeError(`${Object.prototype.toString.call(array)} is not a shared typed array.`);
  return outcome;
}

/** @type {(array: any, index: number, count?: any) => number} */
const notify = (array, index, count = Infinity) => core.nodeNotify(array, offsetOf(array, index), +count);

module.exports = { SharedArrayBuffer: memory.buffer.constructor, notify, wait };
