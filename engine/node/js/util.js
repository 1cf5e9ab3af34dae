// node:util.
'use strict';

const { TextDecoder, TextEncoder } = require('../../host/js/encoding.js');
const { format, formatWithOptions } = require('../../host/js/format.js');
const { inspect } = require('../../host/js/inspect.js');
const { stripColors } = require('../../host/js/inspect_layout.js');
const { isDeepStrictEqual } = require('./equality.js');
const { checkType, coded, wrongType } = require('./errors.js');
const { process } = require('./process.js');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
/** The names of a callback's results, for a function that gives it several. */
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

/** @param {any} original */
function promisify(original) {
  checkType(original, 'function', 'original');
  const custom = original[CUSTOM];
  if (custom) {
    checkType(custom, 'function', 'util.promisify.custom');
    return Object.defineProperty(custom, CUSTOM, { value: custom, configurable: true });
  }
  const names = original[RESULT_NAMES];
  /** @this {unknown} */
  function promisified(/** @type {unknown[]} */ ...args) {
    return new Promise((resolve, reject) => {
      args.push((/** @type {unknown} */ error, ...results) => {
        if (error) reject(error);
        else resolve(names && results.length > 1 ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0]);
      });
      Reflect.apply(original, this, args);
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  Object.defineProperty(promisified, CUSTOM, { value: promisified, configurable: true });
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = CUSTOM;

/** @param {unknown} reason */
function truthy(reason) {
  if (reason) return reason;
  const error = coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  return Object.assign(error, { reason });
}

/** @param {Function} original */
function callbackify(original) {
  checkType(original, 'function', 'original');
  /** @this {unknown} */
  function callbackified(/** @type {any[]} */ ...args) {
    const callback = args.pop();
    checkType(callback, 'function', 'last argument');
    original.apply(this, args).then(
      (result) => core.nodeNextTick([callback, this, null, result]),
      (reason) => core.nodeNextTick([callback, this, truthy(reason)]),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(/** @type {any} */ (original));
  if (typeof properties.length?.value === 'number') properties.length.value++;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

/** @type {Set<unknown>} Each code warns once, and so does each function that has none. */
const warnedCodes = new Set();

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  if (code !== undefined) checkType(code, 'string', 'code');
  const warned = code === undefined ? new Set() : warnedCodes;
  /** @this {unknown} */
  function deprecated(/** @type {unknown[]} */ ...args) {
    if (!process.noDeprecation && !warned.has(code)) {
      warned.add(code);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : Reflect.apply(original, this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  if (child == null) throw wrongType('ctor', 'of type function', child);
  if (parent == null) throw wrongType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw wrongType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {(pattern: RegExp) => (value: any) => boolean} */
const hasClass = (pattern) => (value) => Object(value) === value && pattern.test(core.className(value));
/** @type {(pattern: RegExp) => (value: any) => boolean} */
const isKindOfFunction = (pattern) => (value) =>
  typeof value === 'function' && pattern.test(value[Symbol.toStringTag]);

const types = {
  isPromise: hasClass(/^Promise$/),
  isDate: hasClass(/^Date$/),
  isRegExp: hasClass(/^RegExp$/),
  isMap: hasClass(/^Map$/),
  isSet: hasClass(/^Set$/),
  isNativeError: hasClass(/Error$/),
  isTypedArray: hasClass(/\d\w*Array$/),
  isUint8Array: hasClass(/^Uint8Array$/),
  isArrayBuffer: hasClass(/^ArrayBuffer$/),
  isWeakMap: hasClass(/^WeakMap$/),
  isWeakSet: hasClass(/^WeakSet$/),
  isGeneratorObject: hasClass(/Generator$/),
  isArrayBufferView: ArrayBuffer.isView,
  isProxy: (/** @type {unknown} */ value) => core.proxyDetails(value) !== undefined,
  isAsyncFunction: isKindOfFunction(/^Async/),
  isGeneratorFunction: isKindOfFunction(/Generator/),
};

module.exports = {
  callbackify,
  // NODE_DEBUG is never set, and the output is never a terminal.
  debuglog: () => Object.assign(() => {}, { enabled: false }),
  styleText: (/** @type {unknown} */ _format, /** @type {string} */ text) => text,
  deprecate,
  format,
  formatWithOptions,
  inherits,
  inspect,
  isDeepStrictEqual,
  promisify,
  stripVTControlCharacters: stripColors,
  TextDecoder,
  TextEncoder,
  types,
};
