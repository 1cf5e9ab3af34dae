// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
'use strict';

const { errors, isPlatformObject, domError } = require('./idl.js');

/**
 * How the host's MessagePort is transferred.
 * @typedef {object} PortType
 * @property {(value: unknown) => boolean} is
 * @property {(port: any) => boolean} isDetached
 * @property {() => any} make one that is not connected yet
 * @property {(port: any, successor: any) => void} handOver
 */

/** @type {PortType | undefined} Until the host has said, no port exists. */
let portType;

/**
 * Objects that SpiderMonkey cannot send to another thread. `describe` gives a plain record of one,
 * and nothing for an object of another kind. One with `transfer` may be in a transfer list:
 * it is copied in the same way, and the original is then given up.
 * @type {Record<string, {
 *   describe(value: any, isTransferred: boolean): object | undefined,
 *   revive(record: any): object,
 *   transfer?: {is(value: unknown): boolean, giveUp(this: any): void},
 * }>}
 */
const serializables = {
  DOMException: {
    describe(value) {
      const fields = require('./errors.js').domExceptionFields(value);
      return fields && { ...fields, stack: value.stack };
    },
    revive: ({ message, name, stack }) => put(domError(message, name), 'stack', stack, false),
  },
  Error: {
    describe(value) {
      if (!core.className(value).endsWith('Error')) return undefined;
      const own = Object.getOwnPropertyDescriptor(value, 'message');
      const message = own && 'value' in own ? `${own.value}` : undefined;
      const { name, stack } = value;
      return { name: `${name}`, message, stack: typeof stack === 'string' ? stack : undefined };
    },
    revive: ({ name, message, stack }) => put(new (ERRORS.get(name) ?? Error)(message), 'stack', stack, false),
  },
};

/** SpiderMonkey copies these by itself, and they hold no other object. */
const LEAVES = /^(Date|RegExp|Boolean|Number|String|BigInt)$/;
const byName = (/** @type {any[]} */ classes) => new Map(classes.map((Class) => [Class.name, Class]));
const ERRORS = byName([EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]);
const VIEWS = byName([
  DataView, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array,
  Float32Array, Float64Array, BigInt64Array, BigUint64Array,
]);

/** @param {string} message */
const refuse = (message) => domError(message, 'DataCloneError');

/** @type {(object: object, key: PropertyKey, value: unknown, enumerable?: boolean) => object} */
const put = (object, key, value, enumerable = true) =>
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });

/** @param {ArrayBuffer} buffer */
function isDetached(buffer) {
  try {
    return !new DataView(buffer);
  } catch {
    return true;
  }
}

/** @type {(value: any, kind: string) => boolean} */
const isShared = (value, kind) => (kind === 'WebAssembly.Memory' ? core.className(value.buffer) : kind) === 'SharedArrayBuffer';

/** One deep copy. */
class Copier {
  /**
   * @param {Map<object, unknown>} copies what has been copied, and what is to be replaced
   * @param {object[]} [records] if given, a serializable becomes its record, which is added here
   */
  constructor(copies, records) {
    this.copies = copies;
    this.records = records;
  }

  /** @type {(value: any) => any} */
  copy(value) {
    const type = typeof value;
    if (type === 'function' || type === 'symbol') throw refuse(`${String(value)} could not be cloned.`);
    if (type !== 'object' || value === null) return value;
    return this.copies.get(value) ?? this.object(value, core.className(value));
  }

  /** @type {(value: object, result: any) => any} */
  remember(value, result) {
    this.copies.set(value, result);
    return result;
  }

  /** @type {(value: any, kind: string) => any} */
  object(value, kind) {
    if (kind === 'Array') return this.properties(value, new Array(value.length));
    if (portType?.is(value) && core.isNode) {
      const message = 'Object that needs transfer was found in message but not listed in transferList';
      throw core.nodeTraits?.hasWebChecks ? refuse(message) : errors.misuse(message, 'ERR_MISSING_TRANSFERABLE_IN_TRANSFER_LIST');
    }
    if (core.nodeTraits?.hasWebChecks && Object.getPrototypeOf(value)?.[Symbol.toStringTag] === 'URL') {
      throw refuse('Cannot clone object of unsupported type.');
    }
    // Node's classes are written in JavaScript, and copied as any object is.
    if (kind === 'Object' && (core.isNode || !isPlatformObject(value))) return this.properties(value, {});
    if (kind === 'Map' || kind === 'Set') return this.collection(value, kind === 'Map' ? Map : Set);
    if (kind === 'ArrayBuffer') return this.buffer(value);
    // The same object shares the memory, and a parcel makes another for another thread.
    if (core.isNode && isShared(value, kind)) return value;
    if (kind === 'WebAssembly.Module' && (core.isNode || !this.records)) return value;
    if (ArrayBuffer.isView(value)) return this.view(value, VIEWS.get(kind) ?? globalThis[kind]);
    if (LEAVES.test(kind)) return this.remember(value, core.deserialize(core.serialize(value)));
    return this.serializable(value, kind);
  }

  /** @type {(value: any, result: any) => object} */
  properties(value, result) {
    this.remember(value, result);
    const keys = Object.keys(value);
    // Numbers are faster keys than their strings. Indexes come first, so the last one shows that none is missing.
    const length = Array.isArray(result) ? result.length : 0;
    const indexes = length && keys[length - 1] === `${length - 1}` ? length : 0;
    for (let i = 0; i < keys.length; i++) {
      const key = i < indexes ? i : keys[i];
      if (!Object.hasOwn(value, key)) continue;
      const part = this.copy(value[key]);
      // Assigning is faster, but would call an inherited setter.
      if (key in result) put(result, key, part);
      else result[key] = part;
    }
    return result;
  }

  /** @type {(value: any, Class: any) => object} */
  collection(value, Class) {
    const result = this.remember(value, new Class());
    for (const [key, item] of [...Class.prototype.entries.call(value)]) {
      if (Class === Map) result.set(this.copy(key), this.copy(item));
      else result.add(this.copy(item));
    }
    return result;
  }

  /** @param {ArrayBuffer} value */
  buffer(value) {
    if (isDetached(value)) throw refuse('An ArrayBuffer is detached and could not be cloned.');
    return this.remember(value, new Uint8Array(value).slice().buffer);
  }

  /** @type {(value: object, View: any) => object} Its own properties may hide what its class says. */
  view(value, View) {
    const read = (/** @type {string} */ key) => Reflect.get(View.prototype, key, value);
    const buffer = this.copy(read('buffer'));
    return this.remember(value, new View(buffer, read('byteOffset'), read('length') ?? read('byteLength')));
  }

  /** @type {(value: any, kind: string, isTransferred?: boolean) => object} */
  serializable(value, kind, isTransferred = false) {
    for (const [type, { describe, revive }] of Object.entries(serializables)) {
      const fields = describe(value, isTransferred);
      if (!fields) continue;
      const result = this.remember(value, this.records ? { ...fields, type } : revive(fields));
      this.records?.push(result);
      const cause = type === 'Error' && Object.getOwnPropertyDescriptor(value, 'cause');
      return cause && 'value' in cause ? put(result, 'cause', this.copy(cause.value), Boolean(this.records)) : result;
    }
    throw refuse(`#<${kind === 'Proxy' ? 'Object' : (value[Symbol.toStringTag] ?? kind)}> could not be cloned.`);
  }
}

/** For a value that is a copy already, and only needs parts replaced: its bytes stay where they are. */
class Replacer extends Copier {
  /** @param {ArrayBuffer} value */
  buffer(value) { return value; }
}

/** @param {unknown} item */
const transferOf = (item) => Object.values(serializables).find(({ transfer }) => transfer?.is(item))?.transfer;

/** @type {(list: any[], source: unknown) => void} */
function checkTransfer(list, source) {
  for (const [index, item] of list.entries()) {
    const isPort = portType?.is(item);
    const isBuffer = core.className(item) === 'ArrayBuffer';
    if (!isPort && !isBuffer && !transferOf(item)) {
      if (core.nodeTraits?.hasWebChecks) throw refuse('Found invalid value in transferList.');
      if (core.isNode) throw errors.misuse('Found invalid object in transferList', 'ERR_INVALID_TRANSFER_OBJECT');
      throw refuse(`Value at index ${index} does not have a transferable type.`);
    }
    const name = isPort ? 'MessagePort' : item[Symbol.toStringTag];
    if (item === source) throw refuse('Transfer list contains source port');
    if (list.indexOf(item) < index) throw refuse(`Transfer list contains duplicate ${name}`);
    if (isBuffer && core.nodeTraits?.hasWebChecks && isDetached(item)) throw refuse('Cannot transfer object of unsupported type.');
    if (isPort ? portType?.isDetached(item) : isBuffer && !core.isNode && isDetached(item)) {
      throw refuse(`${name} in transfer list is already detached`);
    }
  }
}

/**
 * Gives a copy new buffers, with the contents of those that it still shares with its original.
 * @type {(result: unknown, buffers: ArrayBuffer[], copier: Copier, ports: object[]) => unknown}
 */
function moveBuffers(result, buffers, { copies }, ports) {
  const moving = new Set(buffers);
  const old = [...copies.values()].filter((/** @type {any} */ part) => moving.has(ArrayBuffer.isView(part) ? part.buffer : part));
  const moved = core.openParcel(core.makeParcel(old, buffers));
  const replacements = [...old.map((part, i) => [part, moved[i]]), ...ports.map((port) => [port, port])];
  return new Replacer(new Map(/** @type {any} */ (replacements))).copy(result);
}

/**
 * Nothing is given up unless all of `value` can be copied.
 * @param {unknown} value
 * @param {any[]} transfer
 * @param {{source?: object, records?: object[]}} options the port that sends it, and see Copier
 * @returns {[any, any[]]} the copy, packed if there are records, and the ports that take the place of those transferred
 */
function cloneWithTransfer(value, transfer, { source, records }) {
  checkTransfer(transfer, source);
  const ports = transfer.filter((item) => portType?.is(item));
  const successors = ports.map(() => portType?.make());
  const liveBuffers = () => transfer.filter((item) => core.className(item) === 'ArrayBuffer' && !isDetached(item));
  const copier = new Copier(new Map(liveBuffers().map((buffer) => [buffer, buffer])), records);
  for (const [index, port] of ports.entries()) {
    const standIn = copier.remember(port, records ? { type: 'MessagePort', index } : successors[index]);
    records?.push(standIn);
  }
  const others = transfer.filter(transferOf);
  const copied = others.map((item) => copier.serializable(item, 'Object', true));
  let result = copier.copy(value);
  // A getter may have given one of them away meanwhile.
  checkTransfer(transfer, source);
  const buffers = liveBuffers();
  if (records) result = { data: result, records };
  if (buffers.length) result = records ? { parcel: core.makeParcel(result, buffers) } : moveBuffers(result, buffers, copier, [...successors, ...copied]);
  for (const item of others) transferOf(item)?.giveUp.call(item);
  for (const [index, port] of ports.entries()) portType?.handOver(port, successors[index]);
  return [result, successors];
}

/** @type {(value: unknown, transfer?: unknown[], source?: object) => [any, any[]]} */
function clone(value, transfer = [], source = undefined) {
  const type = typeof value;
  if (transfer.length === 0 && type !== 'object' && type !== 'function' && type !== 'symbol') return [value, []];
  return cloneWithTransfer(value, transfer, { source });
}

/**
 * A copy that core.serialize accepts, with records in place of serializables and ports. It is for
 * `unpack` or `discard`, once.
 * @type {(value: unknown, transfer: unknown[], source?: object) => [packed: object, ports: any[]]}
 */
const pack = (value, transfer, source) => cloneWithTransfer(value, transfer, { source, records: [] });

/** @param {{parcel?: number}} [packed] */
function discard(packed) {
  if (packed?.parcel) core.openParcel(packed.parcel);
}

/** Another thread may send a serializable whose file this one has not read yet. `load` reads those. */
const lazySerializables = { load() {} };

/** @type {(packed: any, ports: object[]) => unknown} */
function unpack(packed, ports) {
  /** @type {{data: unknown, records: any[]}} */
  const { data, records } = packed.parcel ? core.openParcel(packed.parcel) : packed;
  if (records.length === 0) return data;
  if (records.some(({ type }) => type !== 'MessagePort' && !serializables[type])) lazySerializables.load();
  const revived = new Map(records.map((record) =>
    [record, record.type === 'MessagePort' ? ports[record.index] : serializables[record.type].revive(record)]));
  const copier = new Replacer(revived);
  for (const record of records) {
    if (Object.hasOwn(record, 'cause')) put(/** @type {object} */ (revived.get(record)), 'cause', copier.copy(record.cause), false);
  }
  return copier.copy(data);
}

module.exports = {
  serializables, lazySerializables, allowTransfer: (/** @type {PortType} */ type) => (portType = type), clone, pack, unpack, discard,
};
