// node:util.
'use strict';

const { TextDecoder, TextEncoder } = require('../../host/js/encoding.js');
const { format, formatWithOptions } = require('../../host/js/format.js');
const { inspect } = require('../../host/js/inspect.js');
const { stripColors } = require('../../host/js/inspect_layout.js');
const { isDeepStrictEqual } = require('./equality.js');
const { checkType, coded } = require('./errors.js');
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
      original.call(this, ...args, (/** @type {unknown} */ error, ...results) => {
        if (error) reject(error);
        else resolve(names ? Object.fromEntries(names.map((name, i) => [name, results[i]])) : results[0]);
      });
    });
  }
  return Object.defineProperties(Object.assign(promisified, original), {
    name: { value: original.name },
    length: { value: original.length },
    [CUSTOM]: { value: promisified, configurable: true },
  });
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
  return Object.defineProperties(callbackified, {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

/** @type {(original: Function, message: string, code?: string) => Function} */
function deprecate(original, message, code) {
  if (code !== undefined) checkType(code, 'string', 'code');
  let hasWarned = false;
  /** @this {unknown} */
  return function deprecated(/** @type {unknown[]} */ ...args) {
    if (!hasWarned) process.emitWarning(message, 'DeprecationWarning', code);
    hasWarned = true;
    return new.target ? Reflect.construct(original, args) : original.apply(this, args);
  };
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  checkType(child, 'function', 'ctor');
  checkType(parent, 'function', 'superCtor');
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
