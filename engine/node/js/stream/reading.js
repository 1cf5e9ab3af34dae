// The readable side of a stream: its buffer, when it asks `_read` for more, and when it emits.
'use strict';

const { Buffer, make } = require('../buffer.js');
const { outOfRange } = require('../errors.js');
const { asBuffer, soon, streamError, wrongChunk } = require('./common.js');
const { Side } = require('./lifetime.js');
const { readsAheadDuringRead, refusesFlowAfterClose } = require('../version.js');

const LARGEST_READ = 2 ** 30;

class ReadableState extends Side {
  /** @type {any[]} */
  buffer = [];
  /** @type {any[]} the destinations */
  pipes = [];
  /** @type {Set<unknown> | null} those of them that must drain before the flow goes on */
  blockers = null;
  /** It has had several destinations, and has not been paused by a single one since. */
  isFannedOut = false;
  /** @type {boolean | null} null until something consumes or pauses it */
  flowing = null;
  /** @type {boolean | null} whether `pause` or `resume` was called last */
  paused = null;
  /** @type {boolean | undefined} false for a Duplex without this side */
  readable = undefined;
  /** `_read` was called and has not pushed yet. */
  reading = false;
  /** The source has pushed null. */
  ended = false;
  endEmitted = false;
  dataEmitted = false;
  /** A consumer has found too little, and must hear of the next chunk. */
  needReadable = false;
  /** These three keep a tick from being queued twice. */
  emittedReadable = false;
  readingMore = false;
  resumeScheduled = false;
  dataListening = false;
  readableListening = false;
  /** @type {any} */
  decoder = null;
  /** @type {string | null} */
  encoding = null;
  #stream;

  /**
   * @param {any} options
   * @param {any} stream
   * @param {boolean} [isDuplex]
   */
  constructor(options, stream, isDuplex) {
    super(stream, options, isDuplex ? 'readable' : null);
    this.#stream = stream;
    if (!options?.encoding) return;
    this.setEncoding(options.encoding);
    this.encoding = options.encoding;
  }

  get pipesCount() {
    return this.pipes.length;
  }

  get #isBroken() {
    return this.life.destroyed || Boolean(this.life.errored);
  }

  get #wantsMore() {
    return !this.ended && this.hasRoom;
  }

  begin() {
    if (this.needReadable) this.#readAheadSoon();
  }

  revive() {
    this.reading = false;
    this.ended = this.endEmitted = this.readable === false;
  }

  /** @param {unknown} encoding */
  setEncoding(encoding) {
    this.decoder = new (require('../string_decoder.js').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.map((chunk) => this.decoder.write(chunk)).join('');
    this.buffer = text ? [text] : [];
    this.length = text.length;
  }

  /** @type {(chunk: any, encoding: any) => boolean} Returns whether the source should go on. */
  push(chunk, encoding) {
    if (chunk === null) return this.#endInput();
    let needsDecoding = !encoding;
    if (!this.objectMode) {
      needsDecoding = typeof chunk !== 'string' || (encoding || this.defaultEncoding) !== this.encoding;
      if (needsDecoding) chunk = this.#bytesOf(chunk, encoding);
      if (chunk === null) return false;
      if (chunk.length === 0) return this.#pushedNothing();
    }
    if (this.ended) this.life.fail(streamError('ERR_STREAM_PUSH_AFTER_EOF'));
    if (this.ended || this.#isBroken) return false;
    if (this.decoder && needsDecoding) {
      chunk = this.decoder.write(chunk);
      if (this.sizeOf(chunk) === 0) return this.#pushedNothing();
    }
    this.reading = false;
    return this.#accept(chunk, false);
  }

  /** @type {(chunk: any, encoding: any) => boolean} */
  unshift(chunk, encoding) {
    if (chunk === null) return this.#endInput();
    const isText = typeof chunk === 'string';
    if (!this.objectMode && !(isText && (encoding || this.defaultEncoding) === this.encoding)) {
      chunk = this.#bytesOf(chunk, encoding);
      if (chunk === null) return false;
      if (isText && this.encoding) chunk = chunk.toString(this.encoding);
    }
    if (this.sizeOf(chunk) === 0) return this.#wantsMore;
    if (this.endEmitted) this.life.fail(streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
    return !this.endEmitted && !this.#isBroken && this.#accept(chunk, true);
  }

  /** @type {(chunk: any, encoding: any) => any} Fails the stream and returns null for what is neither text nor bytes. */
  #bytesOf(chunk, encoding) {
    if (typeof chunk === 'string') return make(chunk, encoding || this.defaultEncoding);
    if (ArrayBuffer.isView(chunk)) return asBuffer(chunk);
    if (chunk === undefined) return make(0);
    this.life.fail(wrongChunk(chunk));
    return null;
  }

  #pushedNothing() {
    this.reading = false;
    this.#readAheadSoon();
    return this.#wantsMore;
  }

  /** @type {(chunk: unknown, isFirst: boolean) => boolean} */
  #accept(chunk, isFirst) {
    if (this.flowing && this.dataListening && !this.sync && this.length === 0) {
      this.blockers?.clear();
      this.#emitData(chunk);
    } else {
      this.length += this.sizeOf(chunk);
      if (isFirst) this.buffer.unshift(chunk);
      else this.buffer.push(chunk);
      if (this.needReadable) this.#emitReadableSoon();
    }
    this.#readAheadSoon();
    return this.#wantsMore;
  }

  /** @param {unknown} chunk */
  #emitData(chunk) {
    this.dataEmitted = true;
    this.#stream.emit('data', chunk);
  }

  #endInput() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.sizeOf(rest);
    }
    this.ended = true;
    if (this.sync) {
      this.#emitReadableSoon();
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.emitReadable();
    }
    return false;
  }

  /** @param {number} asked NaN for whatever there is */
  read(asked) {
    if (asked > this.highWaterMark) this.#raiseMark(asked);
    if (asked !== 0) this.emittedReadable = false;
    const isSpent = this.ended && this.length === 0;
    if (isSpent) this.#emitEndSoon();
    if (isSpent) return null;
    if (asked === 0 && this.needReadable && !this.#wantsMore) {
      this.#emitReadableSoon();
      return null;
    }
    let size = this.#available(asked);
    if (size === 0 && this.ended) return null;
    const runsLow = this.needReadable || this.length === 0 || this.length - size < this.highWaterMark;
    if (runsLow && this.#askSource()) size = this.#available(asked);

    const chunk = size > 0 && this.length > 0 ? this.#take(size) : null;
    if (chunk === null) this.needReadable ||= this.length <= this.highWaterMark;
    if (this.length === 0 && !this.ended) this.needReadable = true;
    if (this.length === 0 && this.ended && asked !== (chunk === null ? 0 : size)) this.#emitEndSoon();
    if (chunk !== null && !this.life.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  /** @param {number} size */
  #raiseMark(size) {
    if (size > LARGEST_READ) throw outOfRange('size', '<= 1GiB', size);
    this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
  }

  /** @param {number} asked */
  #available(asked) {
    if (asked <= 0 || (this.ended && this.length === 0)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(asked)) return this.flowing && this.length > 0 ? this.buffer[0].length : this.length;
    if (asked <= this.length) return asked;
    return this.ended ? this.length : 0;
  }

  /** Returns whether the source has answered at once. */
  #askSource() {
    if (this.reading || this.ended || this.#isBroken || !this.life.constructed) return false;
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
    return !this.reading;
  }

  /** @param {number} size */
  #take(size) {
    const { buffer } = this;
    this.blockers?.clear();
    this.length -= size;
    if (this.length === 0 && this.decoder && !this.objectMode) return buffer.splice(0).join('');
    if (size === this.sizeOf(buffer[0])) return buffer.shift();
    const parts = [];
    for (let left = size; left > 0; left -= parts[parts.length - 1].length) {
      const part = buffer.shift();
      if (part.length > left) buffer.unshift(part.slice(left));
      parts.push(part.length > left ? part.slice(0, left) : part);
    }
    if (parts.length === 1) return parts[0];
    return this.decoder ? parts.join('') : Buffer.concat(parts, size);
  }

  #emitReadableSoon() {
    this.needReadable = false;
    if (!this.emittedReadable) soon(this.emitReadable, this);
    this.emittedReadable = true;
  }

  emitReadable() {
    if (!this.#isBroken && (this.length > 0 || this.ended)) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    this.needReadable ||= !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.#flow();
  }

  #flow() {
    while (this.flowing && this.#stream.read() !== null);
  }

  #readAheadSoon() {
    if (this.readingMore || !this.life.constructed || (this.reading && !readsAheadDuringRead)) return;
    this.readingMore = true;
    soon(this.readAhead, this);
  }

  /** Fills the buffer, for as long as the source answers at once. */
  readAhead() {
    for (let before = -1; before !== this.length && !this.reading && !this.ended;) {
      if (this.length >= this.highWaterMark && !(this.flowing && this.length === 0)) break;
      before = this.length;
      this.#stream.read(0);
    }
    this.readingMore = false;
  }

  #emitEndSoon() {
    if (!this.endEmitted) soon(this.emitEnd, this);
  }

  emitEnd() {
    const stream = this.#stream;
    // Something may have been put back meanwhile.
    if (this.endEmitted || this.length > 0 || this.life.errored || this.life.closeEmitted) return;
    this.endEmitted = true;
    stream.emit('end');
    if (stream.writable && stream.allowHalfOpen === false) soon(this.endWriting, this);
    else this.life.destroyIfThrough();
  }

  endWriting() {
    if (this.#stream.writable && !this.#stream.destroyed) this.#stream.end();
  }

  resume() {
    if (this.life.destroyed && refusesFlowAfterClose) return;
    this.paused = false;
    if (this.flowing) return;
    this.flowing = !this.readableListening;
    if (!this.resumeScheduled) soon(this.resumeStream, this);
    this.resumeScheduled = true;
  }

  resumeStream() {
    if (!this.reading) this.#stream.read(0);
    this.resumeScheduled = false;
    this.#stream.emit('resume');
    this.#flow();
    if (this.flowing && !this.reading) this.#stream.read(0);
  }

  pause() {
    if (this.life.destroyed && refusesFlowAfterClose) return;
    if (this.flowing !== false) {
      this.flowing = false;
      this.#stream.emit('pause');
    }
    this.paused = true;
  }

  /** @param {unknown} name of the event that has a new listener */
  listenerAdded(name) {
    if (name === 'data') {
      this.dataListening = true;
      this.readableListening ||= this.#stream.listenerCount('readable') > 0;
      if (this.flowing !== false) this.#stream.resume();
    } else if (name === 'readable' && !this.readableListening && !this.endEmitted) {
      this.readableListening = this.needReadable = true;
      this.flowing = this.emittedReadable = false;
      if (this.length > 0) this.#emitReadableSoon();
      else if (!this.reading) soon(this.startReading, this);
    }
  }

  startReading() {
    this.#stream.read(0);
  }

  /** After a `readable` listener has gone. */
  chooseReadingMode() {
    this.readableListening = this.#stream.listenerCount('readable') > 0;
    if (this.resumeScheduled && this.paused === false) this.flowing = true;
    else if (this.dataListening) this.#stream.resume();
    else if (!this.readableListening) this.flowing = null;
  }
}

module.exports = { ReadableState };
