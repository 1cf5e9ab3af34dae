// From a stream to an async iterator, and from an iterable to a stream. Each `await` is a microtask that Node has too.
'use strict';

const { Buffer } = require('../buffer.js');
const { wrongType } = require('../errors.js');
const { bothErrors, nullChunk, soon } = require('./common.js');
const { finished, tearDown } = require('./finished.js');
const { Readable } = require('./readable.js');

/** Lets an async function sleep until a listener wakes it. */
class Alarm {
  /** @type {{resolve: Function, reject: Function} | null} */
  #sleeper = null;

  /** @returns {Promise<void>} */
  wait() {
    return new Promise((resolve, reject) => (this.#sleeper = { resolve, reject }));
  }

  /** @param {unknown} [error] is thrown in the sleeper */
  ring(error) {
    this.#sleeper?.[error ? 'reject' : 'resolve'](error);
    this.#sleeper = null;
  }
}

/** @type {(stream: any, destroysOnReturn: boolean) => AsyncGenerator<any>} */
async function* readChunks(stream, destroysOnReturn) {
  const alarm = new Alarm();
  const wake = () => alarm.ring();
  let isOver = false;
  /** @type {unknown} */
  let failure = null;
  stream.on('readable', wake);
  const stopWatching = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    isOver = true;
    failure = bothErrors(failure, error);
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (isOver) break;
      else await alarm.wait();
    }
  } catch (thrownIn) {
    isOver = true;
    failure = bothErrors(failure, thrownIn);
  } finally {
    if ((failure || destroysOnReturn) && (!isOver || stream._readableState.autoDestroy)) {
      tearDown(stream, null);
    } else {
      stream.off('readable', wake);
      stopWatching();
    }
  }
  if (failure) throw failure;
}

/** @type {(source: any, options?: any) => AsyncGenerator<any>} */
function chunksOf(source, options) {
  const stream = typeof source.read === 'function' ? source : new Readable({ objectMode: true }).wrap(source);
  return Object.assign(readChunks(stream, options?.destroyOnReturn !== false), { stream });
}

/** @type {(iterator: any, error: unknown) => Promise<void>} */
async function closeIterator(iterator, error) {
  const ways = error === null || error === undefined ? ['return'] : ['throw', 'return'];
  for (const way of ways) {
    if (typeof iterator[way] !== 'function') continue;
    const { value, done } = await (way === 'throw' ? iterator.throw(error) : iterator.return());
    await value;
    if (done) return;
  }
}

/** @type {(iterable: any, options?: any) => any} */
function streamOf(iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const whole = new Readable({ objectMode: true, ...options });
    whole._read = () => [iterable, null].forEach((chunk) => whole.push(chunk));
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw wrongType('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Readable({ objectMode: true, highWaterMark: 1, ...options });
  let isPulling = false;

  /** Returns whether the stream wants another. */
  function pushValue(/** @type {unknown} */ value) {
    if (value === null) throw nullChunk();
    isPulling = stream.push(value);
    return isPulling;
  }
  async function pullLater(/** @type {unknown} */ promised) {
    try {
      if (promised) {
        if (pushValue(await promised)) pullNow();
        return;
      }
      for (let step = await iterator.next(); !step.done; step = await iterator.next()) if (!pushValue(step.value)) return;
      stream.push(null);
    } catch (error) {
      stream.destroy(error);
    }
  }
  // Not an async function, so that an array's stream makes no promises.
  function pullNow() {
    try {
      for (let step = iterator.next(); !step.done; step = iterator.next()) {
        const isPromised = typeof step.value?.then === 'function';
        if (isPromised) pullLater(step.value);
        if (isPromised || !pushValue(step.value)) return;
      }
      stream.push(null);
    } catch (error) {
      stream.destroy(error);
    }
  }
  stream._read = () => {
    if (isPulling) return;
    isPulling = true;
    if (isAsync) pullLater(null);
    else pullNow();
  };

  const release = stream._destroy;
  stream._destroy = (/** @type {unknown} */ cause, /** @type {Function} */ callback) => {
    release.call(stream, cause, (/** @type {unknown} */ failure) => {
      const error = failure || cause;
      const finishDestroying = (/** @type {unknown} */ last) => callback(bothErrors(error, last));
      closeIterator(iterator, error).then(() => soon(finishDestroying), (last) => soon(finishDestroying, undefined, last));
    });
  };
  return stream;
}

module.exports = { Alarm, chunksOf, streamOf };
