// Adds the parts of ECMAScript that SpiderMonkey 102 lacks, and what scripts expect of V8's errors.
// A newer engine keeps its own, unless that differs from V8's.
'use strict';

/**
 * @param {object} target
 * @param {Record<string, unknown>} members
 */
function supply(target, members) {
  for (const [name, value] of Object.entries(members)) {
    if (name in target) continue;
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/** @param {unknown} value */
function requireFunction(value) {
  if (typeof value !== 'function') throw new TypeError(`${String(value)} is not a function`);
}

/**
 * @param {any} type Promise or a subclass
 * @returns {{promise: Promise<unknown>, resolve: Function, reject: Function}}
 */
function capability(type) {
  /** @type {any} */
  const result = { promise: undefined };
  result.promise = new type((/** @type {Function} */ resolve, /** @type {Function} */ reject) => {
    result.resolve = resolve;
    result.reject = reject;
  });
  return result;
}

const { resolve, reject } = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (Promise));

// SpiderMonkey 140 has one that wraps a returned promise, which takes ticks that V8's does not.
Reflect.deleteProperty(Promise, 'try');
supply(Promise, {
  withResolvers() {
    return capability(this);
  },
  try(/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) {
    // A promise that the callback returns is passed on as it is, which takes no ticks.
    try {
      return resolve.call(this, callback(...args));
    } catch (error) {
      return reject.call(this, error);
    }
  },
});

supply(Array, {
  // The standard defines it as an async function with these very awaits, so the ticks agree.
  async fromAsync(/** @type {any} */ items, /** @type {any} */ map = undefined, self = undefined) {
    if (map !== undefined) requireFunction(map);
    const Type = /** @type {any} */ (typeof this === 'function' ? this : Array);
    const result = new Type();
    let size = 0;
    if ((items[Symbol.asyncIterator] ?? items[Symbol.iterator] ?? null) !== null) {
      for await (const item of items) {
        result[size] = map ? await map.call(self, item, size) : item;
        size++;
      }
    } else {
      for (const length = Math.trunc(items.length); size < length; size++) {
        const item = await items[size];
        result[size] = map ? await map.call(self, item, size) : item;
      }
    }
    result.length = size;
    return result;
  },
});

/**
 * @param {ArrayLike<unknown>} list
 * @param {Function} test
 * @param {unknown} self
 */
function lastMatch(list, test, self) {
  requireFunction(test);
  for (let index = list.length - 1; index >= 0; index--) {
    const value = list[index];
    if (test.call(self, value, index, list)) return { index, value };
  }
  return { index: -1, value: undefined };
}

/**
 * @param {(list: any) => any} copy
 * @returns {Record<string, (this: any, ...args: any[]) => unknown>}
 */
function listMethods(copy) {
  return {
    findLast(test, self = undefined) {
      return lastMatch(this, test, self).value;
    },
    findLastIndex(test, self = undefined) {
      return lastMatch(this, test, self).index;
    },
    toReversed() {
      return copy(this).reverse();
    },
    toSorted(compare) {
      return copy(this).sort(compare);
    },
    with(index, value) {
      const result = copy(this);
      const relative = Math.trunc(index) || 0;
      const place = relative < 0 ? result.length + relative : relative;
      if (place < 0 || place >= result.length) throw new RangeError(`Invalid index : ${index}`);
      result[place] = value;
      return result;
    },
  };
}

/** @param {ArrayLike<unknown>} list */
const denseCopy = (list) => Array.from({ length: list.length }, (_, index) => list[index]);

supply(Array.prototype, {
  ...listMethods(denseCopy),
  /** @this {unknown[]} */
  toSpliced(/** @type {[number, number]} */ ...args) {
    const result = denseCopy(this);
    result.splice(...args);
    return result;
  },
});
supply(
  Object.getPrototypeOf(Uint8Array.prototype),
  listMethods((list) => /** @type {any} */ (globalThis)[list[Symbol.toStringTag]].from(list)),
);

/**
 * @param {Iterable<unknown>} items
 * @param {Function} keyOf
 * @param {(key: any) => unknown} normalize
 */
function groups(items, keyOf, normalize) {
  requireFunction(keyOf);
  const result = new Map();
  let index = 0;
  for (const item of items) {
    const key = normalize(keyOf(item, index++));
    if (result.has(key)) result.get(key).push(item);
    else result.set(key, [item]);
  }
  return result;
}

supply(Object, {
  groupBy(/** @type {Iterable<unknown>} */ items, /** @type {Function} */ keyOf) {
    const entries = groups(items, keyOf, (key) => (typeof key === 'symbol' ? key : `${key}`));
    return Object.setPrototypeOf(Object.fromEntries(entries), null);
  },
});
supply(Map, {
  groupBy(/** @type {Iterable<unknown>} */ items, /** @type {Function} */ keyOf) {
    return groups(items, keyOf, (key) => key);
  },
});

/** @type {Record<string, (this: Set<unknown>, other: Set<unknown>) => unknown>} */
const setMethods = {
  union(other) {
    return new Set([...this, ...other.keys()]);
  },
  intersection(other) {
    const [small, large] = this.size <= other.size ? [this, other] : [other, this];
    return new Set([...small.keys()].filter((item) => large.has(item)));
  },
  difference(other) {
    return new Set([...this].filter((item) => !other.has(item)));
  },
  symmetricDifference(other) {
    const theirs = [...other.keys()].filter((item) => !this.has(item));
    return new Set([...this].filter((item) => !other.has(item)).concat(theirs));
  },
  isSubsetOf(other) {
    return [...this].every((item) => other.has(item));
  },
  isSupersetOf(other) {
    return [...other.keys()].every((item) => this.has(item));
  },
  isDisjointFrom(other) {
    return ![...this].some((item) => other.has(item));
  },
};
supply(Set.prototype, setMethods);

supply(String.prototype, {
  isWellFormed() {
    return !/\p{Cs}/u.test(`${this}`);
  },
  toWellFormed() {
    return `${this}`.replace(/\p{Cs}/gu, '\ufffd');
  },
});

// SpiderMonkey 140 has one, but the stack that it writes is not in V8's form.
Reflect.deleteProperty(Error, 'captureStackTrace');
supply(Error, {
  stackTraceLimit: 10,
  isError: (/** @type {any} */ value) =>
    Object(value) === value && core.className(value).endsWith('Error'),
  captureStackTrace(/** @type {object} */ target, /** @type {Function} */ above = Error) {
    const [, ...frames] = partsOfStack(new Error());
    const first = frames.findIndex((frame) => frame.startsWith(`${above.name} `)) + 1;
    const value = joinStack(target, Error.prototype.toString.call(target), frames.slice(first));
    Object.defineProperty(target, 'stack', { value, writable: true, configurable: true });
  },
});

// Running out of stack is a RangeError.
const overflow = /** @type {any} */ (globalThis).InternalError.prototype;
Object.setPrototypeOf(overflow, RangeError.prototype);
delete overflow.name;
delete overflow.constructor;
Reflect.deleteProperty(globalThis, 'InternalError');

const engineStack = Object.getOwnPropertyDescriptor(Error.prototype, 'stack')?.get;

/**
 * Its heading, then its calls. SpiderMonkey calls a function without a name "outer/<", and a named one in
 * it "outer/</name".
 * @param {unknown} error
 */
function partsOfStack(error) {
  const [heading, ...frames] = String(engineStack?.call(error)).split('\n    at ');
  const tidy = (/** @type {string} */ frame) =>
    frame.replace(/^\S*< \((.*)\)$/m, '$1').replace(/^\S*\/(?=[^\s/]+ \()/, '');
  return [heading, ...frames.map(tidy)];
}

/** @param {string} frame */
function originalFrame(frame) {
  const parts = /^(.*?) \((.*):(\d+):(\d+)\)$/m.exec(frame) ?? /^()(.*):(\d+):(\d+)$/m.exec(frame);
  return (parts && core.originalFrame(parts[1], parts[2], Number(parts[3]), Number(parts[4]))) ?? frame;
}

/** @type {(error: object, heading: string, frames: string[]) => unknown} */
function joinStack(error, heading, frames) {
  const { stackTraceLimit, prepareStackTrace } = /** @type {any} */ (Error);
  const kept = frames.map(originalFrame).filter(Boolean).slice(0, stackTraceLimit);
  const calls = typeof prepareStackTrace === 'function' && require('./call_sites.js');
  if (calls && !calls.isPreparing()) return calls.prepare(error, kept);
  return [heading, ...kept].join('\n    at ');
}

Object.defineProperty(Error.prototype, 'stack', {
  get() {
    const [heading, ...frames] = partsOfStack(this);
    return joinStack(this, heading, frames);
  },
});

const { WebAssembly } = /** @type {any} */ (globalThis);
for (const name of ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']) {
  const { [name]: method } = {
    [name]: (/** @type {unknown} */ source, imports = undefined) => require('./wasm.js')[name](source, imports),
  };
  WebAssembly[name] = method;
}

const { Iterator, helpers } = require('./iterators.js');
supply(globalThis, { Iterator });
supply(Iterator.prototype, helpers);
