// Built-ins that take longer the more they are given, and answer no interrupt meanwhile. A sample
// that falls due in one of them is taken as it returns, while the line that called it still runs.
// The engine's fast paths depend on some built-ins being its own, such as `exec`, which are left out.
'use strict';

const typedArray = Object.getPrototypeOf(Int8Array.prototype);

/** @type {[any, string][]} */
const SLOW = [
  [JSON, 'parse stringify'],
  [Object, 'keys values entries assign freeze getOwnPropertyNames'],
  [Array.prototype, 'indexOf lastIndexOf includes join slice splice concat reverse shift unshift'],
  [typedArray, 'set fill copyWithin slice'],
  [String.prototype, 'indexOf lastIndexOf includes toLowerCase toUpperCase normalize'],
  [BigInt.prototype, 'toString'],
  [Number.prototype, 'toFixed'],
  [Date, 'parse'],
  [Date.prototype, 'toISOString toString'],
  [globalThis, 'encodeURIComponent decodeURIComponent Map Set'],
  [Intl, 'Collator DateTimeFormat NumberFormat'],
];

// Some of these are written in JavaScript, around a part that is not. None takes more than three
// arguments, or tells a missing one from undefined.
/** @type {[any, string][]} */
const SLOW_INSIDE = [
  [RegExp.prototype, 'test'],
  [String.prototype, 'match search replace replaceAll split localeCompare'],
  [Number.prototype, 'toLocaleString'],
  [Date.prototype, 'toLocaleString toLocaleDateString toLocaleTimeString'],
  [typedArray, 'sort'],
];

const beatsWaiting = new Int32Array(core.beatsWaiting());
const { sampleBeforeCall, sampleAfterCall } = core;
const { call } = Function.prototype;

/**
 * @param {Function} original
 */
function watched(original) {
  const { name, length } = original;
  // Its own, since the page may replace that of all functions.
  Object.defineProperty(original, 'call', { value: call });
  const { method } = {
    /**
     * @param {unknown} first
     * @param {unknown} second
     * @param {unknown} third
     */
    method(first, second, third) {
      if (beatsWaiting[0] !== 0) sampleBeforeCall();
      const result = original.call(this, first, second, third);
      if (beatsWaiting[0] !== 0) sampleAfterCall();
      return result;
    },
  };
  return Object.defineProperties(method, { name: { value: name }, length: { value: length } });
}

for (const [owner, names] of SLOW) {
  for (const name of names.split(' ')) core.watchNative(owner[name]);
}
for (const [owner, names] of SLOW_INSIDE) {
  for (const name of names.split(' ')) owner[name] = watched(owner[name]);
}

// A formatter is built at its first use, which is the slow part. Each has a `format` of its own.
for (const { prototype } of [Intl.DateTimeFormat, Intl.NumberFormat]) {
  const original = /** @type {Function} */ (Object.getOwnPropertyDescriptor(prototype, 'format')?.get);
  const formats = new WeakMap();
  Object.defineProperty(prototype, 'format', {
    get() {
      const format = original.call(this);
      if (!formats.has(format)) formats.set(format, watched(format));
      return formats.get(format);
    },
  });
}
