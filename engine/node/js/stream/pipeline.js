// `pipeline`: joins streams, iterables and functions, and destroys all of them if one fails.
'use strict';

const { AbortError, checkSignal, checkType, coded, inspect, webErrors, wrongType } = require('../errors.js');
const { bothErrors, soon, streamError, whenAborted } = require('./common.js');
const { PassThrough } = require('./duplex.js');
const { finished, tearDown } = require('./finished.js');
const { Alarm, chunksOf } = require('./iteration.js');
const { hasEmittedEnd, hasReadableSide, isReadable, isStream } = require('./status.js');
const { hasStrictPipeline } = require('../version.js');

/** @param {any} value */
const isAsyncIterable = (value) => typeof value?.[Symbol.asyncIterator] === 'function';
/** @param {any} value */
const isIterable = (value) => isAsyncIterable(value) || typeof value?.[Symbol.iterator] === 'function';
/** @param {any} error One that only follows from another stream's. */
const isSymptom = (error) => error.code === 'ERR_STREAM_PREMATURE_CLOSE' || error.name === 'AbortError';

/** @type {(expected: string, stage: string, value: any) => Error} */
function wrongResult(expected, stage, value) {
  const got = value?.constructor?.name ? `an instance of ${value.constructor.name}` : `${value}`;
  const shown = Object(value) === value || value === undefined || value === null ? got : `type ${typeof value} (${inspect(value)})`;
  return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `Expected ${expected} to be returned from the "${stage}" function but got ${shown}.`);
}

/** @type {(iterable: any, destination: any, ends: boolean, done: (error?: unknown) => void) => Promise<void>} */
async function pump(iterable, destination, ends, done) {
  const alarm = new Alarm();
  /** @type {unknown} */
  let failure;
  function wake(/** @type {unknown} */ error) {
    failure = error || failure;
    alarm.ring(failure);
  }
  const room = () => (failure ? Promise.reject(failure) : alarm.wait());
  destination.on('drain', wake);
  const stopWatching = finished(destination, { readable: false }, wake);
  try {
    if (destination.writableNeedDrain) await room();
    for await (const chunk of iterable) if (!destination.write(chunk)) await room();
    if (ends) {
      destination.end();
      await room();
    }
    done();
  } catch (error) {
    done(bothErrors(failure, error));
  } finally {
    stopWatching();
    destination.off('drain', wake);
  }
}

class Pipeline {
  /** How many ends of stages are still to come. */
  #awaited = 0;
  /** @type {any} */
  #error = undefined;
  /** @type {unknown} what the last function's promise gave */
  #value = undefined;
  /** @type {((error: unknown) => void)[]} */
  #destroyers = [];
  /** @type {(() => void)[]} after a success these free the last stream, which may be read on */
  #releasers = [];
  /** @type {any} an AbortController, made for the first stage that is a function */
  #controller = null;
  #isStopped = false;
  #leaveSignal = () => {};
  /** @type {Function | null} */
  #callback;

  /** @param {Function} callback */
  constructor(callback) {
    this.#callback = callback;
  }

  /** @type {(stages: any[], options: {signal?: any, end?: boolean}) => unknown} Returns the last stream. */
  start(stages, { signal, end }) {
    const abortPipeline = () => this.#settle(new AbortError(signal), false);
    if (signal) this.#leaveSignal = whenAborted(signal, abortPipeline);
    let flow;
    for (const [i, stage] of stages.entries()) {
      const isLast = i === stages.length - 1;
      const ends = !isLast || end !== false;
      if (isStream(stage)) {
        if (hasStrictPipeline && (stages[i + 1]?.closed || stages[i + 1]?.destroyed)) throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
        this.#guard(stage, i > 0, isLast, ends);
      }
      if (i === 0) flow = this.#open(stage);
      else if (typeof stage === 'function') flow = this.#call(stage, flow, isLast ? null : `transform[${i - 1}]`, ends);
      else flow = this.#join(flow, stage, isLast, ends);
    }
    if (this.#isStopped || signal?.aborted) soon(abortPipeline);
    return flow;
  }

  #context() {
    this.#controller ??= new (require('../../../host/js/abort.js').AbortController)();
    return { signal: this.#controller.signal };
  }

  /** @type {(stream: any, isWritten: boolean, isLast: boolean, ends: boolean) => void} */
  #guard(stream, isWritten, isLast, ends) {
    const failed = (/** @type {unknown} */ error) => {
      if (error && !isSymptom(error)) this.#fail(error);
    };
    const stopWatching = ends ? this.#destroyOnFailure(stream, !isLast, isWritten) : () => {};
    stream.on('error', failed);
    if (isLast && isReadable(stream)) this.#releasers.push(stopWatching, () => stream.removeListener('error', failed));
  }

  /** @type {(stream: any, readable: boolean, writable: boolean) => () => void} */
  #destroyOnFailure(stream, readable, writable) {
    let isThrough = false;
    stream.on('close', () => (isThrough = true));
    this.#destroyers.push((error) => isThrough || tearDown(stream, error || streamError('ERR_STREAM_DESTROYED', 'pipe')));
    return finished(stream, { readable, writable }, (/** @type {unknown} */ error) => (isThrough = !error));
  }

  /** @param {any} source */
  #open(source) {
    const flow = typeof source === 'function' ? source(this.#context()) : source;
    if (isIterable(flow) || (flow === source && hasReadableSide(flow))) return flow;
    if (flow !== source) throw wrongResult('Iterable, AsyncIterable or Stream', 'source', flow);
    throw wrongType('body', 'of type function or an instance of Stream, Iterable or AsyncIterable', source);
  }

  /** @type {(stage: Function, flow: any, name: string | null, ends: boolean) => unknown} The last stage has no name. */
  #call(stage, flow, name, ends) {
    if (!isIterable(flow) && !hasReadableSide(flow)) throw wrongType('val', 'an instance of Readable, Iterable, or AsyncIterable', flow);
    const result = stage(isIterable(flow) ? flow : chunksOf(flow), this.#context());
    if (name && !isAsyncIterable(result)) throw wrongResult('AsyncIterable', name, result);
    if (name) return result;

    const output = new PassThrough({ objectMode: true });
    if (typeof result?.then === 'function') {
      const finishStage = this.#expect();
      result.then((/** @type {unknown} */ value) => {
        this.#value = value;
        if (value !== undefined && value !== null) output.write(value);
        if (ends) output.end();
        soon(finishStage);
      }, (/** @type {unknown} */ error) => {
        output.destroy(error);
        soon(finishStage, undefined, error);
      });
    } else if (isAsyncIterable(result)) {
      pump(result, output, ends, this.#expect());
    } else {
      throw wrongResult('AsyncIterable or Promise', 'destination', result);
    }
    this.#releasers.push(this.#destroyOnFailure(output, false, true));
    return output;
  }

  /** @type {(flow: any, destination: any, isLast: boolean, ends: boolean) => unknown} */
  #join(flow, destination, isLast, ends) {
    if (!isStream(destination)) throw wrongType('body', 'of type function or an instance of Stream', destination);
    if (hasReadableSide(flow)) {
      const stopWatching = this.#pipe(flow, destination, ends);
      if (isLast && isReadable(destination)) this.#releasers.push(stopWatching);
    } else if (isIterable(flow)) {
      pump(flow, destination, ends, this.#expect());
    } else {
      throw wrongType('val', 'an instance of Readable, Iterable, AsyncIterable, ReadableStream, or TransformStream', flow);
    }
    return destination;
  }

  /** @type {(source: any, destination: any, ends: boolean) => () => void} */
  #pipe(source, destination, ends) {
    const [sourceDone, destinationDone] = [this.#expect(), this.#expect()];
    let hasEnded = false;
    function endPipe() {
      hasEnded = true;
      destination.end();
    }
    destination.on('close', () => hasEnded || this.#fail(streamError('ERR_STREAM_PREMATURE_CLOSE')));
    source.pipe(destination, { end: false });
    if (!ends) destinationDone();
    else if (hasEmittedEnd(source)) soon(endPipe);
    else source.once('end', endPipe);

    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      const state = source._readableState;
      // A source that has closed with all of its data in its buffer can still deliver it.
      const isStillDelivering = error?.code === 'ERR_STREAM_PREMATURE_CLOSE' && state?.ended && !state.errored && !state.errorEmitted;
      if (isStillDelivering) source.once('end', sourceDone).once('error', sourceDone);
      else sourceDone(error);
    });
    return finished(destination, { readable: false, writable: true }, destinationDone);
  }

  #expect() {
    this.#awaited++;
    const finishStage = (/** @type {unknown} */ error = undefined) => this.#settle(error, --this.#awaited === 0);
    return finishStage;
  }

  /** @param {unknown} error Node 20 counts it as the end of a stage, and so calls back early. */
  #fail(error) {
    this.#settle(error, !hasStrictPipeline && --this.#awaited === 0);
  }

  /** @type {(error: unknown, isLast: boolean) => void} */
  #settle(error, isLast) {
    const isReplaceable = !this.#error || (isSymptom(this.#error) && (hasStrictPipeline || this.#error.name !== 'AbortError'));
    if (error && isReplaceable) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#destroyers.length > 0) this.#destroyers.shift()?.(this.#error);
    this.#leaveSignal();
    this.#isStopped = true;
    this.#controller?.abort();
    if (!isLast) return;
    if (!this.#error) for (const release of this.#releasers) release();
    if (this.#callback) soon(this.#callback, undefined, this.#error, this.#value);
    this.#callback = null;
  }
}

/** @type {(given: any[], callback: Function, options: {signal?: any, end?: boolean}) => unknown} */
function run(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) throw webErrors.missing('pipeline', 'streams');
  checkSignal(options.signal);
  return new Pipeline(callback).start(stages, options);
}

/** @param {any[]} stages and then a callback */
function pipeline(...stages) {
  const callback = stages.pop();
  checkType(callback, 'function', 'streams[stream.length - 1]');
  return run(stages, callback, {});
}

/** @param {any[]} stages and then, if wanted, options */
function promisedPipeline(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const hasOptions = typeof last === 'object' && last !== null && !isStream(last) && !isIterable(last);
    const options = hasOptions ? stages.pop() : {};
    const settlePipeline = (/** @type {unknown} */ error, /** @type {unknown} */ value) => (error ? reject(error) : resolve(value));
    run(stages, settlePipeline, options);
  });
}

module.exports = { pipeline, promisedPipeline };
