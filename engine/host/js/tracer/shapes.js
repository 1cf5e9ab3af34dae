// Reads one level of an object, as util.inspect would show it. Unlike inspect.js it goes through the
// Debugger, so that no getter, trap or replaced built-in of the program's runs.
'use strict';

const { counted, formatKey, formatPrimitive } = require('../inspect_primitive.js');
const { isObject, reflect } = require('./debugger.js');
const { shorten } = require('./source.js');

const ITEMS_SHOWN = 100;
/** Listing the keys of a larger object at every step would take too long. */
const MANY_KEYS = 1000;
const STYLE = { stylize: String, indent: 0, breakLength: Infinity, maxStringLength: 200, numericSeparator: false };
const TypedArray = Object.getPrototypeOf(Uint8Array);

/** Text that stands where a value would, such as "[Getter]". */
class Remark extends String {}

/**
 * @typedef {object} Shape
 * @property {string} open
 * @property {string} close
 * @property {unknown[]} items three for each: its key, what stands between that and its value, and
 *   the value. A key with nothing after it is shown only when the object is opened.
 */

/** @param {unknown} value */
function primitiveText(value) {
  // Writing out a huge number takes longer than the program did.
  if (typeof value === 'bigint' && BigInt.asIntN(1024, value) !== value) return '<a huge BigInt>';
  return typeof value === 'symbol' ? shorten(String(value), 200) : formatPrimitive(STYLE, value);
}

/** @param {DebuggerObject} object */
function withoutProxies(object) {
  while (object.isProxy && object.proxyTarget) object = object.proxyTarget;
  return object;
}

/**
 * A data property, own or inherited.
 * @param {DebuggerObject | null} object
 * @param {string} key
 */
function dataOf(object, key) {
  for (; object && !object.isProxy; object = object.proto) {
    const property = object.getOwnPropertyDescriptor(key);
    if (property) return property.value;
  }
  return undefined;
}

/** @param {DebuggerObject} func */
function nameOf(func) {
  const name = func.isProxy ? '' : func.getOwnPropertyDescriptor('name')?.value;
  if (typeof name !== 'string') return '';
  const script = core.hasOthersCode() && func.class === 'Function' ? func.script : undefined;
  return shorten(script && core.isMapped(script.url ?? '') ? core.originalName(script.url, script.sourceStart, name) : name, 60);
}

/** @type {WeakMap<DebuggerObject, {name: string, isHosts: boolean}>} by prototype */
const types = new WeakMap();

/** @param {DebuggerObject} object */
function typeOf(object) {
  const prototype = object.isProxy ? null : object.proto;
  if (!prototype) return { name: `[${object.class === 'Array' ? 'Array' : 'Object'}: null prototype]`, isHosts: false };
  let type = types.get(prototype);
  if (!type) {
    const maker = dataOf(prototype, 'constructor');
    const script = isObject(maker) && maker.class === 'Function' ? maker.script : undefined;
    const name = (isObject(maker) && nameOf(maker)) || 'Object';
    types.set(prototype, (type = { name, isHosts: Boolean(script && !core.tracedFile(script.url ?? '')) }));
  }
  return type;
}

/** @param {DebuggerObject} func */
function functionText(func) {
  const name = nameOf(withoutProxies(func));
  if (func.isClassConstructor) return `[class ${name || '(anonymous)'}]`;
  const kind = `${func.isAsyncFunction ? 'Async' : ''}${func.isGeneratorFunction ? 'Generator' : ''}Function`;
  return name ? `[${kind}: ${name}]` : `[${kind} (anonymous)]`;
}

/**
 * What stands for an object that is not looked into.
 * @param {DebuggerObject} object
 */
function summaryOf(object) {
  const { name } = typeOf(withoutProxies(object));
  return name.startsWith('[') ? name : `[${name}]`;
}

/**
 * Calls a built-in of the tracer's own, which the program cannot have replaced.
 * @param {DebuggerObject} object
 * @param {any} type
 * @param {string} key of a getter, or of a method that takes nothing
 */
function ask(object, type, key) {
  const { get, value } = Object.getOwnPropertyDescriptor(type.prototype, key) ?? {};
  return (get ?? value).call(object.unsafeDereference());
}

/** @param {DebuggerProperty} property */
function valueIn({ get, set, value }) {
  return get || set ? new Remark(`[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]`) : value;
}

/** @type {(count: number, noun: string) => unknown[]} */
const more = (count, noun) => (count > 0 ? [new Remark(''), '', new Remark(`... ${counted(count, noun)}`)] : []);

/** @type {WeakMap<DebuggerObject, (string | symbol)[]>} */
const firstKeysOfLarge = new WeakMap();

/**
 * @param {DebuggerObject} object
 * @param {number} skipped keys, which are the indexes of a list
 */
function properties(object, skipped = 0) {
  const kept = firstKeysOfLarge.get(object);
  const keys = kept ?? /** @type {(string | symbol)[]} */ (object.getOwnPropertyNames()).slice(skipped).concat(object.getOwnPropertySymbols());
  if (keys.length > MANY_KEYS) firstKeysOfLarge.set(object, keys.slice(0, ITEMS_SHOWN + 1));
  const items = [];
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const property = object.getOwnPropertyDescriptor(key);
    if (!property && kept) {
      firstKeysOfLarge.delete(object);
      return properties(object, skipped);
    }
    if (!property?.enumerable) continue;
    if (items.length === 3 * ITEMS_SHOWN) return [...items, new Remark(''), '', new Remark('... more properties')];
    items.push(new Key(key), ': ', valueIn(property));
  }
  return items;
}

/** A property's key, which is written out only when the object is recorded. */
class Key {
  /** @param {string | symbol} key */
  constructor(key) {
    this.key = key;
  }

  valueOf() {
    return this.key;
  }

  toString() {
    return formatKey(STYLE, typeof this.key === 'string' ? this.key.slice(0, STYLE.maxStringLength) : this.key, true);
  }
}

/**
 * @param {DebuggerObject} list
 * @param {number} length
 */
function listItems(list, length) {
  const items = [];
  let index = 0;
  let present = 0;
  for (; index < length && items.length < 3 * ITEMS_SHOWN && index < MANY_KEYS; index++) {
    const start = index;
    let property = list.getOwnPropertyDescriptor(index);
    while (!property && index + 1 < Math.min(length, MANY_KEYS)) property = list.getOwnPropertyDescriptor(++index);
    const holes = index - start + (property ? 0 : 1);
    if (holes) items.push(start, '', new Remark(`<${counted(holes, 'empty item')}>`));
    if (property) items.push(index, '', valueIn(property));
    if (property) present++;
  }
  return items.concat(index < length ? more(length - index, 'more item') : properties(list, present));
}

/**
 * @param {DebuggerObject} collection
 * @param {any} type Map or Set
 */
function firstEntries(collection, type) {
  const { next } = new type().entries();
  const entries = [];
  // Iterating runs built-in scripts of the page's realm, which the Debugger allows only in its own calls.
  reflect(() => {
    const iterator = ask(collection, type, 'entries');
    for (let item; entries.length < ITEMS_SHOWN && !(item = next.call(iterator)).done; ) entries.push([item.value[0], item.value[1]]);
  }).call();
  return entries.map((entry) => entry.map(reflect));
}

/** @type {(type: any) => Reader} */
const collection = (type) => (object, name) => {
  const size = ask(object, type, 'size');
  const items = firstEntries(object, type).flatMap(([key, value], index) => (type === Map ? [key, ' => ', value] : [index, '', value]));
  return { open: `${name}(${size}) {`, close: '}', items: items.concat(more(size - ITEMS_SHOWN, 'more item')) };
};

/**
 * @param {string} text
 * @param {unknown[]} items
 * @returns {Shape}
 */
function literal(text, items = []) {
  return items.length ? { open: `${text} {`, close: '}', items } : { open: text, close: '', items };
}

/** @type {(type: any) => Reader} */
const boxed = (type) => (object, name) => literal(`[${name}: ${primitiveText(ask(object, type, 'valueOf'))}]`);

/** @type {Reader} */
const unknownItems = (_, name) => literal(name, [new Remark(''), '', new Remark('<items unknown>')]);

/** @type {(type: any) => Reader} */
const buffer = (type) => (object, name) => literal(name, [new Key('byteLength'), ': ', ask(object, type, 'byteLength')]);

/** @type {Reader} */
function readError(error, type) {
  const [name, message] = ['name', 'message'].map((key) => dataOf(error, key)).map((text) => (typeof text === 'string' ? text : ''));
  const head = name === 'Error' || !name ? type : name;
  const items = properties(error).filter((_, i, all) => !['name', 'message'].includes(String(all[i - (i % 3)])));
  return literal(shorten(message ? `${head}: ${message}` : head, STYLE.maxStringLength), items);
}

/** @typedef {(object: DebuggerObject, name: string) => Shape} Reader */

/** @type {Record<string, Reader>} by the engine's name for the class */
const READERS = {
  Array(array, name) {
    const length = Number(dataOf(array, 'length'));
    return { open: name === 'Array' ? '[' : `${name}(${length}) [`, close: ']', items: listItems(array, length) };
  },
  Map: collection(Map),
  Set: collection(Set),
  Promise(promise, name) {
    const state = promise.promiseState;
    if (state === 'pending') return literal(name, [new Remark(''), '', new Remark('<pending>')]);
    return literal(name, [new Remark(`<${state}>`), ...(state === 'rejected' ? [' ', promise.promiseReason] : ['', promise.promiseValue])]);
  },
  Date: (date) => literal(new Date(ask(date, Date, 'getTime')).toJSON() ?? 'Invalid Date'),
  RegExp(pattern) {
    const flags = Object.entries({ d: 'hasIndices', g: 'global', i: 'ignoreCase', m: 'multiline', s: 'dotAll', u: 'unicode', y: 'sticky' });
    const set = flags.map(([letter, key]) => (ask(pattern, RegExp, key) ? letter : ''));
    return literal(`/${shorten(ask(pattern, RegExp, 'source'), STYLE.maxStringLength)}/${set.join('')}`);
  },
  Number: boxed(Number),
  String: boxed(String),
  Boolean: boxed(Boolean),
  WeakMap: unknownItems,
  WeakSet: unknownItems,
  ArrayBuffer: buffer(ArrayBuffer),
  Generator: () => ({ open: 'Object [Generator] {', close: '}', items: [] }),
  AsyncGenerator: () => ({ open: 'Object [AsyncGenerator] {', close: '}', items: [] }),
};

/**
 * Null for an object whose state is hidden, such as an element: braces would call it empty.
 * @param {DebuggerObject} given
 * @returns {Shape | null}
 */
function shapeOf(given) {
  const object = withoutProxies(given);
  if (object.isProxy) return literal('<Revoked Proxy>');
  const { name, isHosts } = typeOf(object);
  if (Object.hasOwn(READERS, object.class)) return READERS[object.class](object, name);
  if (object.isError) return readError(object, name);
  if (ArrayBuffer.isView(object.unsafeDereference()) && object.class !== 'DataView') {
    const length = ask(object, TypedArray, 'length');
    return { open: `${name}(${length}) [`, close: ']', items: listItems(object, length) };
  }
  if (isHosts || !['Object', 'Arguments'].includes(object.class)) return null;
  return { open: name === 'Object' ? '{' : `${name} {`, close: '}', items: properties(object) };
}

module.exports = { Key, Remark, functionText, nameOf, primitiveText, shapeOf, summaryOf };
