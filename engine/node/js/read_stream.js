// What fs.createReadStream returns. Each event comes in the same tick or callback as in Node, and a
// tick's function is named for the inspector.
'use strict';

const { wholeUtf8Length } = require('../../host/js/encoding.js');
const { Buffer, encodingName, make } = require('./buffer.js');
const { AbortError, checkInteger, coded } = require('./errors.js');
/** @type {new () => {emit(name: string, ...args: unknown[]): boolean, listenerCount(name: string): number}} */
const EventEmitter = /** @type {any} */ (require('./events.js'));
const { OPERATIONS, optionsOf, pathOf, perform } = require('./fs_operations.js');

/**
 * How many of the bytes can become text without the ones that follow.
 * @type {Record<string, (bytes: Uint8Array) => number>}
 */
const WHOLE_LENGTH = {
  utf8: wholeUtf8Length,
  utf16le: ({ length }) => length - (length % 2),
  base64: ({ length }) => length - (length % 3),
  base64url: ({ length }) => length - (length % 3),
};

class ReadStream extends EventEmitter {
  /** @type {number | null} */
  fd = null;
  bytesRead = 0;
  destroyed = false;
  closed = false;
  readableEnded = false;
  /** @type {boolean | null} */
  readableFlowing = null;
  /** @type {string | null} */
  readableEncoding = null;
  readableLength = 0;

  /** @type {any[]} */
  #chunks = [];
  #undecoded = make(0);
  #start;
  #end;
  #isOpening = true;
  #isReading = false;
  #isWanted = false; // a consumer has found too little to read
  #isExhausted = false;
  #isResuming = false;
  #willSayReadable = false;
  /** @type {unknown} */
  #error = null;

  /**
   * @param {unknown} path
   * @param {unknown} options
   */
  constructor(path, options) {
    super();
    const { encoding, signal, start = 0, end = Infinity, highWaterMark = 65536 } = optionsOf(options);
    checkInteger(start, 'start', 0);
    if (end !== Infinity) checkInteger(end, 'end', start);
    checkInteger(highWaterMark, 'options.highWaterMark', 1);
    this.path = pathOf(path);
    this.readableHighWaterMark = highWaterMark;
    this.#start = start;
    this.#end = end;
    if (encoding) this.setEncoding(encoding);
    const abort = () => this.destroy(new AbortError(signal));
    if (signal?.aborted) abort();
    if (signal) require('./event_target.js').onAbort(signal, abort);
    const openFile = () => this.#ask('open', [this.path], (error, fd) => this.#opened(error, fd));
    core.nodeNextTick(openFile);
  }

  get pending() {
    return this.fd === null;
  }

  get readable() {
    return !this.destroyed && !this.readableEnded;
  }

  /** @type {(name: string, args: unknown[], callback: (...results: any[]) => void) => void} */
  #ask(name, args, callback) {
    perform(OPERATIONS[name](...args), callback, `stream ${name}`);
  }

  #opened(/** @type {unknown} */ error, /** @type {number} */ fd) {
    const startReading = () => {
      this.#isOpening = false;
      if (this.destroyed) this.#close();
      else if (error) this.destroy(error);
      else if (this.#isWanted) this.#readAheadSoon();
    };
    core.nodeNextTick(startReading);
    if (error) return;
    this.fd = fd;
    this.emit('open', fd);
    this.emit('ready');
  }

  #fetch() {
    if (this.#isOpening || this.#isReading || this.#isExhausted || this.destroyed) return;
    const position = this.#start + this.bytesRead;
    const size = Math.min(this.#end - position + 1, this.readableHighWaterMark);
    if (size <= 0) {
      this.#isExhausted = true;
      this.#keep(this.#decode(make(0)));
      this.#sayReadableSoon();
      return;
    }
    this.#isReading = true;
    this.#ask('read', [this.fd, make(size), 0, size, position], (error, count, buffer) => {
      this.#isReading = false;
      if (this.destroyed) this.#close();
      else if (error) this.destroy(error);
      else this.#fetched(buffer.subarray(0, count));
    });
  }

  #fetched(/** @type {Uint8Array} */ bytes) {
    this.bytesRead += bytes.length;
    this.#isExhausted = bytes.length === 0;
    const chunk = this.#decode(bytes);
    if (this.#isExhausted) {
      this.#keep(chunk);
      this.#sayReadable();
      return;
    }
    if (chunk.length > 0 && this.readableFlowing && !this.readableLength && this.listenerCount('data')) {
      this.emit('data', chunk);
    } else if (chunk.length > 0) {
      this.#keep(chunk);
      if (this.#isWanted) this.#sayReadableSoon();
    }
    this.#readAheadSoon();
  }

  #decode(/** @type {Uint8Array} */ bytes) {
    const encoding = this.readableEncoding;
    if (!encoding) return bytes;
    const all = Buffer.concat([this.#undecoded, bytes]);
    const whole = this.#isExhausted ? all.length : (WHOLE_LENGTH[encoding]?.(all) ?? all.length);
    this.#undecoded = all.subarray(whole);
    return all.toString(encoding, 0, whole);
  }

  #keep(/** @type {string | Uint8Array} */ chunk) {
    if (chunk.length > 0) this.#chunks.push(chunk);
    this.readableLength += chunk.length;
  }

  #take(/** @type {number} */ size) {
    this.readableLength -= size;
    if (size === this.#chunks[0].length) return this.#chunks.shift();
    const all = this.readableEncoding ? this.#chunks.join('') : Buffer.concat(this.#chunks);
    this.#chunks = size < all.length ? [all.slice(size)] : [];
    return all.slice(0, size);
  }

  #readAheadSoon() {
    const readAhead = () => {
      if (this.readableLength < this.readableHighWaterMark) this.read(0);
    };
    core.nodeNextTick(readAhead);
  }

  #sayReadableSoon() {
    this.#isWanted = false;
    const emitReadable = () => this.#sayReadable();
    if (!this.#willSayReadable) core.nodeNextTick(emitReadable);
    this.#willSayReadable = true;
  }

  #sayReadable() {
    if (!this.destroyed && (this.readableLength > 0 || this.#isExhausted)) this.emit('readable');
    this.#willSayReadable = false;
    this.#isWanted ||= !this.readableFlowing && this.readableLength <= this.readableHighWaterMark;
    this.#flow();
  }

  #flow() {
    while (this.readableFlowing && this.read() !== null);
  }

  #endSoon() {
    const emitEnd = () => {
      if (this.readableEnded || this.#error || this.closed) return;
      this.readableEnded = true;
      this.emit('end');
      this.destroy();
    };
    core.nodeNextTick(emitEnd);
  }

  #close() {
    const emitClose = () => {
      if (this.#error) this.emit('error', this.#error);
      this.emit('close');
    };
    const closed = () => {
      this.closed = true;
      core.nodeNextTick(emitClose);
    };
    if (this.fd === null) closed();
    else this.#ask('close', [this.fd], closed);
    this.fd = null;
  }

  /** @param {number} [size] */
  read(size) {
    const held = this.readableLength;
    const usual = this.readableFlowing && held > 0 ? this.#chunks[0].length : held;
    let count = size ?? usual;
    if (count > this.readableHighWaterMark) this.readableHighWaterMark = count;
    if (count > held) count = this.#isExhausted ? held : 0;
    if (this.#isWanted || held - count < this.readableHighWaterMark) this.#fetch();
    const chunk = count > 0 ? this.#take(count) : null;
    this.#isWanted ||= this.readableLength === 0 || (!chunk && held <= this.readableHighWaterMark);
    if (this.#isExhausted && this.readableLength === 0) this.#endSoon();
    if (chunk !== null) this.emit('data', chunk);
    return chunk;
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this.readableEncoding = encodingName(optionsOf(encoding).encoding) ?? 'utf8';
    this.readableLength = 0;
    for (const chunk of this.#chunks.splice(0)) this.#keep(this.#decode(Buffer.from(chunk)));
    return this;
  }

  /** @type {(name: string, listener: Function) => this} */
  on(name, listener) {
    EventEmitter.prototype.on.call(this, name, listener);
    if (name === 'data' && this.readableFlowing !== false) this.resume();
    if (name === 'readable' && this.listenerCount(name) === 1 && !this.readableEnded) {
      this.readableFlowing = false;
      this.#isWanted = true;
      if (this.readableLength > 0) this.#sayReadableSoon();
      else this.#readAheadSoon();
    }
    return this;
  }

  /** @type {(name: string, listener: Function) => this} */
  addListener(name, listener) {
    return this.on(name, listener);
  }

  resume() {
    if (this.readableFlowing) return this;
    this.readableFlowing = this.listenerCount('readable') === 0;
    const resume = () => {
      this.read(0);
      this.#isResuming = false;
      this.emit('resume');
      this.#flow();
    };
    if (!this.#isResuming) core.nodeNextTick(resume);
    this.#isResuming = true;
    return this;
  }

  pause() {
    if (this.readableFlowing === false) return this;
    this.readableFlowing = false;
    this.emit('pause');
    return this;
  }

  isPaused() {
    return this.readableFlowing === false;
  }

  /** @param {any} destination anything with `write`, such as process.stdout */
  pipe(destination) {
    this.on('data', (/** @type {unknown} */ chunk) => destination.write(chunk));
    this.on('end', () => destination.end?.());
    return destination;
  }

  /** @param {unknown} [error] */
  destroy(error = null) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.#error = error;
    if (!this.#isOpening && !this.#isReading) this.#close();
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) this.on('close', callback);
    this.destroy();
  }

  async toArray() {
    const chunks = [];
    for await (const chunk of this) chunks.push(chunk);
    return chunks;
  }

  async *[Symbol.asyncIterator]() {
    let wake = () => {};
    for (const name of ['readable', 'error', 'close']) this.on(name, () => wake());
    try {
      for (;;) {
        const chunk = this.destroyed ? null : this.read();
        if (chunk !== null) yield chunk;
        else if (this.closed) break;
        else await new Promise((resolve) => (wake = () => resolve(null)));
      }
      if (this.#error) throw this.#error;
      if (!this.readableEnded) throw coded(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close');
    } finally {
      this.destroy(new AbortError());
    }
  }
}

module.exports = { ReadStream };
