// What each kind of object looks like when inspected, apart from its ordinary properties.
'use strict';

const { counted, formatPrimitive } = require('./inspect_primitive.js');

/** @typedef {import('./inspect.js').Inspection} Inspection */

/**
 * An object prints as `base`, then its items and properties between `open` and `close`.
 * @typedef {object} Shape
 * @property {(string | symbol)[]} keys
 * @property {string} base
 * @property {string} open
 * @property {string} close
 * @property {() => string[]} [items] formatted only if the object is within the depth
 * @property {boolean} [list] short items may be set in columns
 * @property {string} [style] of `base`, when it stands alone
 */

/**
 * @typedef {object} Names
 * @property {string | null} type the constructor's name; null without a prototype
 * @property {string} tag Symbol.toStringTag, where that adds something
 */

const TypedArray = Object.getPrototypeOf(Uint8Array);
const isEnumerable = Function.prototype.call.bind(Object.prototype.propertyIsEnumerable);
/** Own properties of SpiderMonkey's errors that V8's lack. */
const ENGINE_ERROR_KEYS = ['fileName', 'lineNumber', 'columnNumber'];

/**
 * @param {object} value
 * @returns {string | null}
 */
function typeName(value) {
  for (let object = value; object !== null; object = Object.getPrototypeOf(object)) {
    const type = Object.getOwnPropertyDescriptor(object, 'constructor')?.value;
    // V8 hides the constructors of iterators, so a generator is "Object [Generator]".
    if (typeof type !== 'function' || /^((Async)?Iterator)?$/.test(type.name)) continue;
    if (Object.prototype.isPrototypeOf.call(type.prototype ?? {}, value)) return String(type.name);
  }
  const prototype = Object.getPrototypeOf(value);
  if (prototype === null) return null;
  return `Object <${typeName(prototype) ?? '[Object: null prototype] {}'}>`;
}

/**
 * @param {any} value
 * @returns {Names}
 */
function namesOf(value) {
  const type = typeName(value);
  const tag = value[Symbol.toStringTag];
  const shown = typeof tag === 'string' && tag !== type && !isEnumerable(value, Symbol.toStringTag);
  return { type, tag: shown ? tag : '' };
}

/** @type {(type: string, tag: string) => boolean} Node 24 finds "Map" in "OrderedMap" and "MapOfIds", but not in "Mapper". */
function isPartOf(type, tag) {
  if (!core.nodeTraits?.hasPlainInspect || !type.includes(tag)) return type === tag;
  const next = type[type.indexOf(tag) + tag.length];
  return next === undefined || next !== next.toLowerCase();
}

/** @param {string} key of a getter that a buffer or a view inherits */
const inheritedKey = (key) => (core.nodeTraits?.hasPlainInspect ? `[${key}]` : key);

/**
 * Such as "Map(2)", "Point [tag]" or "[Object: null prototype]".
 * @param {Names} names
 * @param {string} builtin
 * @param {number} [size]
 */
function title({ type, tag }, builtin, size) {
  const count = size === undefined ? '' : `(${size})`;
  const name = type === null ? `[${builtin}${count}: null prototype]` : type + count;
  return tag && !isPartOf(type ?? builtin, tag) ? `${name} [${tag}]` : name;
}

/**
 * @param {Inspection} run
 * @param {object} value
 */
function ownKeys(run, value) {
  const keys = Reflect.ownKeys(value);
  return run.showHidden ? keys : keys.filter((key) => isEnumerable(value, key));
}

/** @param {string | symbol} key */
function isIndex(key) {
  return typeof key === 'string' && String(Number(key) >>> 0) === key;
}

/**
 * Listing the keys of a huge array would cost far more than printing its first hundred items.
 * DEVIATION: its other properties are therefore left out.
 * @param {Inspection} run
 * @param {ArrayLike<unknown>} list
 */
function keysBesideItems(run, list) {
  return list.length > 100000 ? [] : ownKeys(run, list).filter((key) => !isIndex(key));
}

/**
 * @param {Inspection} run
 * @param {unknown[]} array
 */
function arrayItems(run, array) {
  const items = [];
  /** @type {number[] | undefined} */
  let present;
  let index = 0;
  while (index < array.length && items.length < run.maxArrayLength) {
    if (Object.hasOwn(array, index)) {
      items.push(run.propertyValue(array, String(index++)));
      continue;
    }
    present ??= Object.keys(array).filter(isIndex).map(Number);
    const start = index;
    index = present.find((other) => other > start) ?? array.length;
    items.push(run.stylize(`<${counted(index - start, 'empty item')}>`, 'undefined'));
  }
  if (index < array.length) items.push(`... ${counted(array.length - index, 'more item')}`);
  return items;
}

/**
 * @template T
 * @param {Inspection} run
 * @param {Iterable<T>} iterable
 * @param {number} size
 * @param {(item: T) => string} show
 */
function firstItems(run, iterable, size, show) {
  const items = [];
  for (const item of iterable) {
    if (items.length >= run.maxArrayLength) break;
    items.push(show(item));
  }
  if (items.length < size) items.push(`... ${counted(size - items.length, 'more item')}`);
  return items;
}

/**
 * @param {any} type
 * @param {string} key
 * @param {unknown} value
 */
function builtinGetter(type, key, value) {
  return Reflect.get(type.prototype, key, value);
}

/**
 * @param {Function} value
 * @param {Names} names
 */
function functionBase(value, { type, tag }) {
  const name = Object.hasOwn(value, 'name') && value.name ? String(value.name) : '';
  const source = Function.prototype.toString.call(value);
  if (/^class[\s{/]/.test(source) && !/^class\s*\(/.test(source)) {
    const parent = Object.getPrototypeOf(value)?.name;
    return `[class ${name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
  }
  const kind = /^(Async)?(Generator)?Function$/.test(type ?? '') ? type : 'Function';
  const bare = type === null ? ' (null prototype)' : '';
  const base = `[${kind}${bare}${name ? `: ${name}` : ' (anonymous)'}]`;
  return [base, type !== kind && type, tag && `[${tag}]`].filter(Boolean).join(' ');
}

/**
 * An error's stack, headed by the name of its class even where that sets no `name`.
 * @param {Error} error
 * @param {Names} names
 */
function errorText(error, { type }) {
  const stack = String(error.stack || Error.prototype.toString.call(error)).trimEnd();
  const name = String(error.name ?? 'Error');
  const renamed =
    type !== null &&
    name.endsWith('Error') &&
    type !== name &&
    stack.startsWith(name) &&
    /^([:\n]|$)/.test(stack.slice(name.length));
  const head = type?.includes(name) ? type : `${type} [${name}]`;
  const text = renamed ? head + stack.slice(name.length) : stack;
  return text.includes('\n    at') ? text : `[${text}]`;
}

/**
 * @param {Inspection} run
 * @param {any} error
 * @param {Names} names
 */
function errorShape(run, error, names) {
  const text = errorText(error, names);
  /** @param {any} key */
  const repeated = (key) =>
    key === 'stack' || ((key === 'name' || key === 'message') && text.includes(error[key]));
  const keys = ownKeys(run, error).filter((key) =>
    run.showHidden ? !ENGINE_ERROR_KEYS.includes(String(key)) : !repeated(key),
  );
  if ('cause' in error && !keys.includes('cause')) keys.push('cause');
  if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');
  return { keys, base: text.replaceAll('\n', `\n${' '.repeat(run.indent)}`) };
}

/** @typedef {(run: Inspection, value: any, names: Names) => Partial<Shape>} Describe */

/**
 * @param {any} type such as Number
 * @returns {Describe}
 */
function boxed(type) {
  return (run, value, names) => {
    const plain = { ...run, stylize: (/** @type {string} */ text) => text };
    const inner = formatPrimitive(plain, type.prototype.valueOf.call(value));
    const subclass = names.type === type.name ? '' : ` (${names.type ?? 'null prototype'})`;
    return {
      base: `[${type.name}${subclass}: ${inner}]`,
      style: type.name.toLowerCase(),
      keys: ownKeys(run, value).filter((key) => type !== String || !isIndex(key)),
    };
  };
}

/**
 * @param {string} builtin
 * @param {(value: any) => string} text
 * @returns {Describe}
 */
function literal(builtin, text) {
  return (run, value, names) => {
    const name = title(names, builtin);
    const base = name === builtin ? text(value) : `${name} ${text(value)}`;
    return { base, style: builtin.toLowerCase() };
  };
}

/**
 * @param {string} builtin
 * @param {(run: Inspection, value: any) => string[]} items
 * @returns {Describe}
 */
function holder(builtin, items) {
  return (run, value, names) => ({
    open: `${title(names, builtin)} {`,
    items: () => items(run, value),
  });
}

/**
 * @param {Inspection} run
 * @param {ArrayBuffer} buffer
 */
function bufferItems(run, buffer) {
  const size = buffer.byteLength;
  const shown = size > 0 ? new Uint8Array(buffer, 0, Math.min(size, run.maxArrayLength)) : [];
  const hex = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0'));
  if (size > shown.length) hex.push(`... ${counted(size - shown.length, 'more byte')}`);
  return [
    `${run.stylize('[Uint8Contents]', 'special')}: <${hex.join(' ')}>`,
    `${inheritedKey('byteLength')}: ${run.nested(size)}`,
  ];
}

/**
 * @param {Inspection} run
 * @param {Promise<unknown>} promise
 */
function promiseItems(run, promise) {
  const [state, result] = core.promiseState(promise) ?? ['pending', undefined];
  if (state === 'fulfilled') return [run.nested(result)];
  const label = run.stylize(`<${state}>`, 'special');
  return [state === 'pending' ? label : `${label} ${run.nested(result)}`];
}

/** @param {Inspection} run */
const unknownItems = (run) => [run.stylize('<items unknown>', 'special')];

/**
 * @param {any} type Map or Set
 * @returns {Describe}
 */
function iterator(type) {
  return (run, value) => {
    const [collection, method, taken] = core.iteratorDetails(value);
    const left = [...type.prototype[method].call(collection)].slice(taken);
    return {
      open: `[${type.name} ${method === 'entries' ? 'Entries' : 'Iterator'}] {`,
      items: () => (left.length ? firstItems(run, left, left.length, (item) => run.nested(item)) : ['']),
    };
  };
}

/** @type {Record<string, Describe>} by the engine's name for the class */
const BUILTINS = {
  Map(run, map, names) {
    const size = builtinGetter(Map, 'size', map);
    /** @param {unknown[]} entry */
    const show = ([key, value]) => `${run.nested(key)} => ${run.nested(value)}`;
    return {
      open: `${title(names, 'Map', size)} {`,
      items: size ? () => firstItems(run, Map.prototype.entries.call(map), size, show) : undefined,
    };
  },
  Set(run, set, names) {
    const size = builtinGetter(Set, 'size', set);
    const show = (/** @type {unknown} */ item) => run.nested(item);
    return {
      open: `${title(names, 'Set', size)} {`,
      items: size ? () => firstItems(run, Set.prototype.values.call(set), size, show) : undefined,
    };
  },
  Arguments: (run, value) => ({ open: '[Arguments] {', keys: ownKeys(run, value) }),
  Date: literal('Date', (date) => Date.prototype.toJSON.call(date) ?? 'Invalid Date'),
  RegExp: literal('RegExp', (pattern) => RegExp.prototype.toString.call(pattern)),
  Number: boxed(Number),
  String: boxed(String),
  Boolean: boxed(Boolean),
  Symbol: boxed(Symbol),
  BigInt: boxed(BigInt),
  Promise: holder('Promise', promiseItems),
  WeakMap: holder('WeakMap', unknownItems),
  WeakSet: holder('WeakSet', unknownItems),
  WeakRef: holder('WeakRef', (run, ref) => [run.nested(ref.deref())]),
  ArrayBuffer: holder('ArrayBuffer', bufferItems),
  SharedArrayBuffer: holder('SharedArrayBuffer', bufferItems),
  DataView: holder('DataView', (run, view) =>
    ['byteLength', 'byteOffset', 'buffer'].map((key) => `${inheritedKey(key)}: ${run.nested(view[key])}`),
  ),
  'Map Iterator': iterator(Map),
  'Set Iterator': iterator(Set),
};

/** @type {Describe} */
function describe(run, value, names) {
  if (Array.isArray(value)) {
    const name = title(names, 'Array', value.length);
    return {
      open: name === `Array(${value.length})` ? '[' : `${name} [`,
      close: ']',
      list: true,
      keys: keysBesideItems(run, value),
      items: value.length > 0 ? () => arrayItems(run, value) : undefined,
    };
  }
  if (typeof value === 'function') {
    const keys = ownKeys(run, value).filter((key) => key !== 'arguments' && key !== 'caller');
    return { base: functionBase(value, names), style: 'special', keys };
  }
  const typed = builtinGetter(TypedArray, /** @type {any} */ (Symbol.toStringTag), value);
  if (typed) {
    const show = (/** @type {unknown} */ item) => formatPrimitive(run, item);
    return {
      open: `${title(names, typed, value.length)} [`,
      close: ']',
      list: true,
      keys: keysBesideItems(run, value),
      items: value.length > 0 ? () => firstItems(run, value, value.length, show) : undefined,
    };
  }
  const builtin = core.className(value);
  if (Object.hasOwn(BUILTINS, builtin)) return BUILTINS[builtin](run, value, names);
  if (value instanceof Error || builtin.endsWith('Error')) return errorShape(run, value, names);
  if (names.type === null && names.tag === 'Module') return { open: '[Module: null prototype] {' };
  const name = title(names, 'Object');
  return { open: name === 'Object' ? '{' : `${name} {` };
}

/**
 * @param {Inspection} run
 * @param {object} value
 * @returns {Shape & {summary: string}} `summary` stands for the object past the depth
 */
function shapeOf(run, value) {
  const names = namesOf(value);
  const shape = describe(run, value, names);
  const name = title(names, Array.isArray(value) ? 'Array' : 'Object');
  return {
    base: '',
    open: '{',
    close: '}',
    ...shape,
    keys: shape.keys ?? ownKeys(run, value),
    summary: names.type === null ? name : `[${name}]`,
  };
}

module.exports = { shapeOf };
