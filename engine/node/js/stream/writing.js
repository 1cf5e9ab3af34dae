// The writable side of a stream: one `_write` at a time, the queue behind it, `drain` and `finish`.
'use strict';

const { make } = require('../buffer.js');
const { asBuffer, checkEncoding, nullChunk, soon, streamError, wrongChunk } = require('./common.js');
const { Side } = require('./lifetime.js');

/** @typedef {{chunk: any, encoding: any, callback: Function}} Write */

/** The callback of a write that has none. */
function ignore() {}

class WritableState extends Side {
  /** @type {Write[]} behind the one in progress */
  buffered = [];
  corked = 0;
  /** @type {boolean | undefined} false for a Duplex without this side */
  writable = undefined;
  /** `_write` was called and has not called back. */
  writing = false;
  /** `write` has returned false. */
  needDrain = false;
  /** The callbacks that must be called before `finish`. */
  pendingcb = 0;
  /** The stages of the end: `end` was called, and has returned; `_final` was called, and is done; `finish` was emitted. */
  ending = false;
  ended = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  /** The write in progress. */
  #size = 0;
  /** @type {Function} */
  #callback = ignore;
  #isFlushing = false;
  #hasTick = false;
  /** @type {{callback: Function, count: number} | null} writes in a row with one callback share a tick */
  #batch = null;
  /** @type {Function[]} */
  #endCallbacks = [];
  #stream;

  /**
   * @param {any} options
   * @param {any} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex) {
    super(stream, options, isDuplex ? 'writable' : null);
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    /** What `_write` calls. */
    this.onwrite = (/** @type {unknown} */ error) => this.#written(error);
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  getBuffer() {
    return this.buffered.slice();
  }

  begin() {
    if (!this.writing) this.#flush();
    this.#finishIfDone(false);
  }

  revive() {
    this.finalCalled = this.prefinished = false;
    this.ending = this.ended = this.finished = this.writable === false;
  }

  /** @type {(chunk: any, encoding: any, callback: any) => boolean | Error} Whether the writer may go on, or why it is refused. */
  write(chunk, encoding, callback) {
    if (typeof callback !== 'function') callback = ignore;
    if (chunk === null) throw nullChunk();
    if (!this.objectMode) {
      encoding = !encoding ? this.defaultEncoding : encoding === 'buffer' ? encoding : checkEncoding(encoding);
      const isText = typeof chunk === 'string';
      if (!isText && !ArrayBuffer.isView(chunk)) throw wrongChunk(chunk);
      if (!isText || this.decodeStrings) {
        chunk = isText ? make(chunk, encoding) : asBuffer(chunk);
        encoding = 'buffer';
      }
    }
    const { life } = this;
    if (this.ending || life.destroyed) return this.#refuse(callback);
    const size = this.sizeOf(chunk);
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked || life.errored || !life.constructed) this.buffered.push({ chunk, encoding, callback });
    else this.#send(size, callback, chunk, encoding, false);
    this.needDrain ||= !this.hasRoom;
    return this.hasRoom && !life.destroyed && !life.errored;
  }

  /** @param {Function} callback */
  #refuse(callback) {
    const error = this.ending ? streamError('ERR_STREAM_WRITE_AFTER_END') : streamError('ERR_STREAM_DESTROYED', 'write');
    if (callback !== ignore) soon(callback, undefined, error);
    this.life.fail(error, true);
    return error;
  }

  /** @type {(size: number, callback: Function, data: unknown, encoding: unknown, isList: boolean) => void} */
  #send(size, callback, data, encoding, isList) {
    this.#size = size;
    this.#callback = callback;
    this.writing = this.sync = true;
    if (this.life.destroyed) this.#written(streamError('ERR_STREAM_DESTROYED', 'write'));
    else if (isList) this.#stream._writev(data, this.onwrite);
    else this.#stream._write(data, encoding, this.onwrite);
    this.sync = false;
  }

  /** @param {unknown} error */
  #written(error) {
    if (!this.writing) {
      this.life.fail(streamError('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    const { sync: isInsideWrite } = this;
    const callback = this.#callback;
    this.writing = false;
    this.length -= this.#size;
    if (error) {
      this.life.errored ||= error;
      if (isInsideWrite) soon(this.failWrite, this, error, callback);
      else this.failWrite(error, callback);
      return;
    }
    this.#flush();
    if (isInsideWrite) this.#afterWriteSoon(callback);
    else this.afterWrite({ callback, count: 1 });
  }

  /** @param {Function} callback */
  #afterWriteSoon(callback) {
    if (callback === this.#batch?.callback) {
      this.#batch.count++;
      return;
    }
    // With no callback and no `drain` to emit, Node saves the tick, but only for bytes.
    const hasUse = this.objectMode || (this.needDrain && this.length === 0);
    if (callback === ignore && (this.#hasTick || !hasUse)) {
      this.pendingcb--;
      this.#finishIfDone(true);
      return;
    }
    this.#hasTick = true;
    if (callback !== ignore) this.#batch = { callback, count: 1 };
    soon(this.afterWrite, this, callback === ignore ? { callback, count: 1 } : this.#batch, callback !== ignore);
  }

  /** @type {(writes: {callback: Function, count: number}, endsBatch?: boolean) => void} */
  afterWrite({ callback, count }, endsBatch = false) {
    if (endsBatch) this.#batch = null;
    this.#hasTick = false;
    if (this.needDrain && this.length === 0 && !this.ending && !this.life.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.life.destroyed) this.abandonWrites();
    this.#finishIfDone(true);
  }

  /** @type {(error: unknown, callback: Function) => void} */
  failWrite(error, callback) {
    this.pendingcb--;
    callback(error);
    this.abandonWrites();
    this.life.fail(error);
  }

  abandonSoon() {
    const isAwaited = this.buffered.length > 0 || this.#endCallbacks.length > 0;
    if (isAwaited && !this.life.destroyed) soon(this.abandonWrites, this);
  }

  /** Tells those who wait that their data will not be written. */
  abandonWrites() {
    if (this.writing) return;
    const reason = (/** @type {string} */ method) => this.life.errored ?? streamError('ERR_STREAM_DESTROYED', method);
    for (const { chunk, callback } of this.buffered) {
      this.length -= this.sizeOf(chunk);
      callback(reason('write'));
    }
    if (this.#endCallbacks.length > 0) this.#answerEnd(reason('end'));
    this.buffered = [];
  }

  uncork() {
    if (this.corked === 0) return;
    this.corked--;
    if (!this.writing) this.#flush();
  }

  /** Sends what is buffered: all at once if the stream has `_writev`, or else for as long as `_write` calls back at once. */
  #flush() {
    const { buffered, life } = this;
    if (buffered.length === 0 || this.#isFlushing || this.corked || life.destroyed || !life.constructed) return;
    this.#isFlushing = true;
    if (buffered.length > 1 && this.#stream._writev) {
      this.#sendAll();
    } else {
      do {
        const { chunk, encoding, callback } = buffered[0];
        this.#send(this.sizeOf(chunk), callback, chunk, encoding, false);
        buffered.shift();
      } while (buffered.length > 0 && !this.writing);
    }
    this.#isFlushing = false;
  }

  #sendAll() {
    const { buffered } = this;
    const list = Object.assign(buffered.slice(), { allBuffers: buffered.every(({ encoding }) => encoding === 'buffer') });
    const callbacks = buffered.map(({ callback }) => callback).filter((callback) => callback !== ignore);
    const callEach = (/** @type {unknown} */ error) => callbacks.forEach((callback) => callback(error));
    const { length } = buffered;
    this.pendingcb -= length - 1;
    this.#send(this.length, callbacks.length > 0 ? callEach : ignore, list, '', true);
    buffered.splice(0, length);
  }

  /** @type {(chunk: unknown, encoding: unknown, callback: any) => void} */
  end(chunk, encoding, callback) {
    const outcome = chunk === null || chunk === undefined ? true : this.write(chunk, encoding, ignore);
    const { life } = this;
    if (this.corked) {
      this.corked = 1;
      this.#stream.uncork();
    }
    const isFirst = typeof outcome === 'boolean' && !this.ending && !life.errored;
    if (isFirst) {
      this.ending = true;
      this.#finishIfDone(true);
      this.ended = true;
    }
    if (typeof callback !== 'function') return;
    const error = (typeof outcome !== 'boolean' && outcome) || (!isFirst && this.#whyTooLate()) || life.errored;
    if (error) soon(callback, undefined, error);
    else this.#endCallbacks.push(callback);
  }

  #whyTooLate() {
    if (this.finished) return streamError('ERR_STREAM_ALREADY_FINISHED', 'end');
    return this.life.destroyed && streamError('ERR_STREAM_DESTROYED', 'end');
  }

  /** @param {unknown} error */
  #answerEnd(error) {
    for (const callback of this.#endCallbacks.splice(0)) callback(error);
  }

  get #isAllWritten() {
    const { life } = this;
    if (!this.ending || this.finished || this.writing || this.length > 0 || this.buffered.length > 0) return false;
    return life.constructed && !life.destroyed && !life.errored && !life.errorEmitted && !life.closeEmitted;
  }

  /** @param {boolean} isInsideCall the user's call has not returned, so the event must wait */
  #finishIfDone(isInsideCall) {
    if (!this.#isAllWritten) return;
    if (!this.finalCalled) this.#callFinal();
    if (this.pendingcb > 0) return;
    this.pendingcb++;
    if (isInsideCall) soon(this.emitFinish, this, false);
    else this.emitFinish(false);
  }

  #callFinal() {
    this.finalCalled = true;
    if (typeof this.#stream._final !== 'function') {
      this.#prefinish();
      return;
    }
    this.pendingcb++;
    this.sync = true;
    try {
      this.#stream._final((/** @type {unknown} */ error) => this.#finalDone(error));
    } catch (error) {
      this.#finalDone(error);
    }
    this.sync = false;
  }

  #prefinish() {
    this.prefinished = true;
    this.#stream.emit('prefinish');
  }

  /** @param {unknown} error */
  #finalDone(error) {
    if (this.prefinished) {
      this.life.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    this.pendingcb--;
    if (error) {
      this.#answerEnd(error);
      this.life.fail(error, this.sync);
    } else if (this.#isAllWritten) {
      this.#prefinish();
      this.pendingcb++;
      soon(this.emitFinish, this, true);
    }
  }

  /** @param {boolean} isCertain once `_final` has succeeded, not even `destroy` holds the event back */
  emitFinish(isCertain) {
    this.pendingcb--;
    if (!isCertain && !this.#isAllWritten) return;
    this.finished = true;
    this.#answerEnd(null);
    this.#stream.emit('finish');
    this.life.destroyIfThrough();
  }
}

module.exports = { WritableState };
