// The helpers of a Readable, such as `map` and `toArray`. Each takes the stream first.
'use strict';

const { AbortController } = require('../../../host/js/abort.js');
const { AbortError, checkInteger, checkObject, checkSignal, checkType, coded, outOfRange } = require('../errors.js');
const { Alarm, streamOf } = require('./iteration.js');

/** A result that is not passed on. */
const NOTHING = Symbol('nothing');
const END = Symbol('end');

/** @param {any} options */
function signalOf(options) {
  if (options !== undefined && options !== null) checkObject(options, 'options');
  checkSignal(options?.signal ?? undefined);
  return options?.signal;
}

/** @param {any} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

/** Calls a function on each chunk, several at a time if asked, and keeps the results in the order of the chunks. */
class Mapping {
  /** @type {unknown[]} promises, and at last END */
  #results = [];
  #running = 0;
  #isOver = false;
  #producer = new Alarm();
  #consumer = new Alarm();

  /**
   * @param {Function} callback
   * @param {any} options
   */
  constructor(callback, options) {
    checkType(callback, 'function', 'fn');
    this.callback = callback;
    this.signal = signalOf(options) ?? new AbortController().signal;
    this.concurrency = Math.floor(options?.concurrency ?? 1);
    checkInteger(this.concurrency, 'options.concurrency', 1);
    const spare = Math.floor(options?.highWaterMark ?? this.concurrency - 1);
    checkInteger(spare, 'options.highWaterMark', 0);
    this.capacity = this.concurrency + spare;
  }

  get #isFull() {
    return this.#running >= this.concurrency || this.#results.length >= this.capacity;
  }

  #makeRoom() {
    if (!this.#isOver && !this.#isFull) this.#producer.ring();
  }

  /** @param {() => unknown} work */
  #start(work) {
    let result;
    try {
      result = Promise.resolve(work());
    } catch (error) {
      result = Promise.reject(error);
    }
    this.#running++;
    result.then(() => {
      this.#running--;
      this.#makeRoom();
    }, () => (this.#isOver = true));
    this.#results.push(result);
  }

  /** @param {AsyncIterable<unknown>} stream */
  async #produce(stream) {
    const context = { signal: this.signal };
    const { callback } = this;
    try {
      for await (const chunk of stream) {
        if (this.#isOver) return;
        throwIfAborted(this.signal);
        this.#start(() => callback(chunk, context));
        this.#consumer.ring();
        if (!this.#isOver && this.#isFull) await this.#producer.wait();
      }
      this.#results.push(END);
    } catch (error) {
      this.#start(() => {
        throw error;
      });
    } finally {
      this.#isOver = true;
      this.#consumer.ring();
    }
  }

  /** @param {AsyncIterable<unknown>} stream */
  async *over(stream) {
    this.#produce(stream);
    try {
      for (;;) {
        while (this.#results.length === 0) await this.#consumer.wait();
        const value = await this.#results[0];
        if (value === END) return;
        throwIfAborted(this.signal);
        if (value !== NOTHING) yield value;
        this.#results.shift();
        this.#makeRoom();
      }
    } finally {
      this.#isOver = true;
      this.#producer.ring();
    }
  }
}

/** @typedef {(stream: any, callback: Function, options?: any) => any} Operator */

/** @type {Operator} */
const mapped = (stream, callback, options) => new Mapping(callback, options).over(stream);

/** @type {Operator} */
function filtered(stream, test, options) {
  checkType(test, 'function', 'fn');
  return mapped(stream, async (/** @type {unknown} */ chunk, /** @type {unknown} */ context) => ((await test(chunk, context)) ? chunk : NOTHING), options);
}

/** @param {AsyncIterable<any>} lists */
async function* flattened(lists) {
  for await (const list of lists) yield* list;
}

/** @type {(stream: any, first: number, end: number, signal: unknown) => AsyncGenerator<unknown>} */
async function* sliced(stream, first, end, signal) {
  let index = 0;
  throwIfAborted(signal);
  for await (const chunk of stream) {
    throwIfAborted(signal);
    if (index >= first && index < end) yield chunk;
    if (++index >= end) return;
  }
}

/** @param {unknown} given */
function countOf(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @type {(stream: any, test: Function, options?: any) => Promise<boolean>} */
async function some(stream, test, options) {
  for await (const _ of filtered(stream, test, options)) return true;
  return false;
}

/** @type {Record<string, (stream: any, ...args: any[]) => any>} */
module.exports = {
  map: (stream, callback, options) => streamOf(mapped(stream, callback, options)),
  filter: (stream, test, options) => streamOf(filtered(stream, test, options)),
  flatMap: (stream, callback, options) => streamOf(flattened(mapped(stream, callback, options))),
  drop: (stream, count, options) => streamOf(sliced(stream, countOf(count), Infinity, signalOf(options))),
  take: (stream, count, options) => streamOf(sliced(stream, 0, countOf(count), signalOf(options))),
  some,
  async every(stream, test, options) {
    checkType(test, 'function', 'fn');
    return !(await some(stream, async (/** @type {unknown[]} */ ...args) => !(await test(...args)), options));
  },
  async find(stream, test, options) {
    for await (const chunk of filtered(stream, test, options)) return chunk;
    return undefined;
  },
  async forEach(stream, callback, options) {
    checkType(callback, 'function', 'fn');
    await mapped(stream, async (/** @type {unknown[]} */ ...args) => (await callback(...args), NOTHING), options).next();
  },
  async reduce(stream, reducer, ...rest) {
    checkType(reducer, 'function', 'reducer');
    const signal = signalOf(rest[1]) ?? new AbortController().signal;
    let total = rest.length > 0 ? rest[0] : NOTHING;
    for await (const chunk of stream) {
      throwIfAborted(signal);
      total = total === NOTHING ? chunk : await reducer(total, chunk, { signal });
    }
    if (total === NOTHING) throw coded(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
    return total;
  },
  async toArray(stream, options) {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of stream) {
      throwIfAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
};
