// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
'use strict';

/** A method of what can be transferred: it gives the object up, and returns its successor. */
const TRANSFER = Symbol('transfer');

/** SpiderMonkey copies these by itself, and they hold no other object. */
const LEAVES = /^(Date|RegExp|Boolean|Number|String|BigInt|ArrayBuffer)$/;
const ERRORS = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @param {string} message */
function refuse(message) {
  return new (require('./errors.js').DOMException)(message, 'DataCloneError');
}

/** @type {(name: string, message: string, isDom: boolean) => Error} */
function newError(name, message, isDom) {
  if (isDom) return new (require('./errors.js').DOMException)(message, name);
  return new (Object.hasOwn(ERRORS, name) ? ERRORS[name] : Error)(message);
}

/** @type {(object: object, key: string, value: unknown, enumerable?: boolean) => void} */
function put(object, key, value, enumerable = true) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/** @param {any} error */
const isDomException = (error) => error[Symbol.toStringTag] === 'DOMException';

/**
 * @param {any} value
 * @param {Map<object, unknown>} copies what has been copied, and what is to be replaced
 * @param {((error: any) => object)} [replaceError]
 * @returns {any}
 */
function copy(value, copies, replaceError) {
  const type = typeof value;
  if (type === 'function' || type === 'symbol') throw refuse(`${String(value)} could not be cloned.`);
  if (type !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const remember = (/** @type {any} */ result) => (copies.set(value, result), result);
  const inner = (/** @type {unknown} */ part) => copy(part, copies, replaceError);

  const kind = core.className(value);
  if (kind === 'Array' || (kind === 'Object' && !(Symbol.toStringTag in value && isPlatformObject(value)))) {
    const result = remember(kind === 'Array' ? new Array(value.length) : {});
    for (const key of Object.keys(value)) {
      if (key === '__proto__') put(result, key, inner(value[key]));
      else result[key] = inner(value[key]);
    }
    return result;
  }
  if (kind === 'Map' || kind === 'Set') {
    const result = remember(kind === 'Map' ? new Map() : new Set());
    for (const item of [...value]) {
      if (kind === 'Map') result.set(inner(item[0]), inner(item[1]));
      else result.add(inner(item));
    }
    return result;
  }
  if (kind.endsWith('Error')) {
    if (replaceError) return remember(replaceError(value));
    const result = remember(newError(value.name, value.message, isDomException(value)));
    put(result, 'stack', value.stack, false);
    if (Object.hasOwn(value, 'cause')) put(result, 'cause', inner(value.cause), false);
    return result;
  }
  if (ArrayBuffer.isView(value)) {
    const { buffer, byteOffset, byteLength, length } = /** @type {any} */ (value);
    return remember(new globalThis[kind](inner(buffer), byteOffset, length ?? byteLength));
  }
  if (kind === 'ArrayBuffer') return remember(value.slice(0));
  if (LEAVES.test(kind)) return remember(core.deserialize(core.serialize(value)));
  const name = value[Symbol.toStringTag] ?? (kind === 'Proxy' ? 'Object' : kind);
  throw refuse(`#<${name}> could not be cloned.`);
}

/** The host's classes are globals, and their tag says which. */
function isPlatformObject(value) {
  const Class = globalThis[value[Symbol.toStringTag]];
  return value === globalThis || (typeof Class === 'function' && value instanceof Class);
}

/** @param {any} options an array, or an object with `transfer` */
function transferList(options) {
  const list = [...(options?.[Symbol.iterator] ? options : (options?.transfer ?? []))];
  for (const [index, item] of list.entries()) {
    if (!(item instanceof ArrayBuffer || item?.[TRANSFER]) || list.indexOf(item) < index) {
      throw refuse(`Value at index ${index} of the transfer list cannot be transferred.`);
    }
  }
  return list;
}

/**
 * @param {unknown} value
 * @param {any} options
 * @param {(port: any) => unknown} move gives up a port, and returns what stands for it
 * @param {(error: any) => object} [replaceError]
 * @returns {[any, any[]]} the copy, and the ports
 */
function copyWithTransfer(value, options, move, replaceError) {
  const list = transferList(options);
  const ports = list.filter((item) => item[TRANSFER]);
  // Nothing is given up unless all of it can be copied.
  if (ports.length) copy(value, new Map(ports.map((port) => [port, null])));
  const moved = new Map(ports.map((port) => [port, move(port)]));
  const result = copy(value, new Map(moved), replaceError);
  for (const item of list) if (!item[TRANSFER]) core.detachBuffer(item);
  return [result, [...moved.values()]];
}

/** @type {(value: unknown, options?: unknown) => [any, any[]]} The copy, and the ports that moved. */
function clone(value, options) {
  const type = typeof value;
  if (options == null && type !== 'object' && type !== 'function' && type !== 'symbol') return [value, []];
  return copyWithTransfer(value, options, (port) => port[TRANSFER]());
}

/** @type {(value: unknown, options?: unknown) => any} */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    throw require('./globals.js').misuse('structuredClone needs a value.', 'ERR_MISSING_ARGS');
  }
  return clone(value, options)[0];
}

/**
 * A copy that core.serialize accepts, with plain objects in place of errors and ports.
 * @param {unknown} value
 * @param {unknown} options
 * @param {(port: any) => number} exportPort
 */
function pack(value, options, exportPort) {
  /** @type {object[]} */
  const errors = [];
  const [data, ports] = copyWithTransfer(value, options, (port) => ({ id: exportPort(port) }), (error) => {
    errors.push({ name: `${error.name}`, message: `${error.message}`, stack: `${error.stack}`, isDom: isDomException(error) });
    return errors[errors.length - 1];
  });
  return { data, ports, errors };
}

/**
 * @param {{data: unknown, ports: any[], errors: any[]}} packed
 * @param {(id: number) => object} importPort
 * @returns {[any, any[]]}
 */
function unpack({ data, ports, errors }, importPort) {
  if (ports.length + errors.length === 0) return [data, []];
  const real = new Map(ports.map((port) => [port, importPort(port.id)]));
  const imported = [...real.values()];
  for (const each of errors) {
    const error = newError(each.name, each.message, each.isDom);
    put(error, 'stack', each.stack, false);
    real.set(each, error);
  }
  return [copy(data, real), imported];
}

module.exports = { TRANSFER, structuredClone, clone, pack, unpack };
