// Waiting for the end of a stream, and bringing it about.
'use strict';

const { inThisContext } = require('../async_context.js');
const { AbortError, checkObject, checkSignal, checkType, wrongType } = require('../errors.js');
const { soon, streamError, whenAborted } = require('./common.js');
const status = require('./status.js');
const { finishedKeepsContext } = require('../version.js');

/** @param {unknown} stream */
function checkStream(stream) {
  if (!status.isStream(stream)) throw wrongType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
}

/** Tells its callback, once, that the sides which it watches are through, or why they never will be. */
class Watch {
  /** @type {[any, string, Function][]} */
  #listeners = [];
  /** @type {Function | null} */
  #callback;
  #leaveSignal = () => {};

  /**
   * @param {any} stream
   * @param {any} options
   * @param {Function} callback
   */
  constructor(stream, options, callback) {
    const [canRead, canWrite] = [status.hasReadableSide(stream), status.hasWritableSide(stream)];
    this.#callback = callback;
    this.stream = stream;
    this.watchesReading = options.readable ?? canRead;
    this.watchesWriting = options.writable ?? canWrite;
    this.isRead = status.isAllRead(stream);
    this.isWritten = status.isAllWritten(stream);
    this.waitsForClose = status.closesByItself(stream) && canRead === this.watchesReading && canWrite === this.watchesWriting;
    this.#listenToAll(options);

    const { signal } = options;
    if (status.isClosed(stream)) {
      soon(this.reportClosed, this);
      return;
    }
    if (this.#isAlreadyOver()) soon(this.reportFinished, this);
    if (signal?.aborted) soon(this.reportAborted, this, signal);
    else if (signal) this.#leaveSignal = whenAborted(signal, () => this.reportAborted(signal));
  }

  /** @type {(name: string, listener: Function, emitter?: any) => void} */
  #listen(name, listener, emitter = this.stream) {
    emitter.on(name, listener);
    this.#listeners.push([emitter, name, listener]);
  }

  /** @param {any} options */
  #listenToAll(options) {
    const { stream } = this;
    const closed = () => this.reportClosed();
    const written = () => {
      this.isWritten = true;
      this.#sideIsThrough(this.watchesReading, this.isRead, stream.readable);
    };
    const read = () => {
      this.isRead = true;
      this.#sideIsThrough(this.watchesWriting, this.isWritten, stream.writable);
    };
    if (status.isClientRequest(stream)) {
      if (!this.waitsForClose) this.#listen('abort', closed);
    } else if (this.watchesWriting && !stream._writableState) {
      // The oldest streams have no `finish`.
      for (const name of ['end', 'close']) this.#listen(name, () => stream.writable || written());
    }
    if (!this.waitsForClose && typeof stream.aborted === 'boolean') this.#listen('aborted', closed);
    this.#listen('end', read);
    this.#listen('finish', written);
    if (options.error !== false) this.#listen('error', (/** @type {unknown} */ error) => this.#report(error));
    this.#listen('close', closed);
  }

  /** @type {(watchesOther: boolean, isOtherThrough: boolean, isOtherOpen: boolean) => void} */
  #sideIsThrough(watchesOther, isOtherThrough, isOtherOpen) {
    if (this.stream.destroyed) this.waitsForClose = false;
    if (this.waitsForClose && (watchesOther || !isOtherOpen)) return;
    if (!watchesOther || isOtherThrough) this.#report();
  }

  /** No event may be left to tell of it. */
  #isAlreadyOver() {
    const { stream, waitsForClose } = this;
    const { _readableState: reading, _writableState: writing } = stream;
    if (reading?.errorEmitted || writing?.errorEmitted) return !waitsForClose;
    const [isReadable, isWritable] = [status.isReadable(stream), status.isWritable(stream)];
    const isWritingOver = (this.isWritten || isWritable === false) && !writing?.pendingcb;
    if (!this.watchesReading && isWritingOver && (!waitsForClose || isReadable)) return true;
    const isReadingOver = this.isRead || isReadable === false;
    if (!this.watchesWriting && isReadingOver && (!waitsForClose || isWritable)) return true;
    return Boolean(reading && stream.req && stream.aborted);
  }

  reportClosed() {
    const { stream } = this;
    const isModern = status.hasReadableSide(stream) && status.hasMethods(stream, 'pause', 'resume');
    const isUnread = this.watchesReading && isModern && !this.isRead && !status.isAllRead(stream);
    const isUnwritten = this.watchesWriting && !this.isWritten && !status.isAllWritten(stream);
    if ((isUnread || isUnwritten) && !status.errorOf(stream)) this.#report(streamError('ERR_STREAM_PREMATURE_CLOSE'));
    else this.reportFinished();
  }

  reportFinished() {
    const error = status.errorOf(this.stream);
    if (error) this.#report(error);
    else this.#report();
  }

  /** @param {any} signal */
  reportAborted(signal) {
    this.#stopListening();
    this.#report(new AbortError(signal));
  }

  /** The listeners stay, so that a later error is not thrown. */
  #report(/** @type {unknown[]} */ ...outcome) {
    const callback = this.#callback;
    this.#callback = null;
    this.#leaveSignal();
    callback?.apply(this.stream, outcome);
  }

  #stopListening() {
    for (const [emitter, name, listener] of this.#listeners.splice(0)) emitter.removeListener(name, listener);
  }

  cancel() {
    this.#callback = null;
    this.#stopListening();
  }
}

/**
 * @param {any} stream
 * @param {any[]} rest options, which may be left out, and a callback
 * @returns {() => void} what removes the listeners
 */
function finished(stream, ...rest) {
  const [options, callback] = rest.length === 1 ? [{}, rest[0]] : [rest[0] ?? {}, rest[1]];
  checkObject(options, 'options');
  checkType(callback, 'function', 'callback');
  checkSignal(options.signal);
  checkStream(stream);
  const watch = new Watch(stream, options, finishedKeepsContext ? inThisContext(callback) : callback);
  return () => watch.cancel();
}

/** @type {(signal: any, stream: any) => any} */
function addAbortSignal(signal, stream) {
  checkSignal(signal ?? null, 'signal');
  checkStream(stream);
  const abort = () => stream.destroy(new AbortError(signal));
  if (signal.aborted) abort();
  else finished(stream, whenAborted(signal, abort));
  return stream;
}

/** @type {(stream: any, cause?: unknown) => void} Destroys a stream of any make. One that is not through gets an error. */
function tearDown(stream, cause) {
  if (!stream || status.isDestroyed(stream)) return;
  const error = cause || (status.isReadable(stream) || status.isWritable(stream) ? new AbortError() : cause);
  // A server's request gives up its socket first, so that the response can still be sent.
  if (stream._readableState && typeof stream.method === 'string' && stream.socket) stream.socket = null;
  const request = [stream, stream.req].find(status.isClientRequest);
  if (request) request.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else soon(closeStream, undefined, stream, error);
}

/** @type {(stream: any, error: unknown) => void} */
function closeStream(stream, error) {
  stream.emit(error ? 'error' : 'close', ...(error ? [error] : []));
  if (error) soon(closeStream, undefined, stream, null);
}

module.exports = { addAbortSignal, finished, tearDown };
