// node:zlib. As in Node, each trip to the thread pool gives at most `chunkSize` bytes, and a stream
// whose reader is behind makes no more trips, so a small input cannot fill the memory.
'use strict';

const { Buffer, make } = require('./buffer.js');
const { checkType, coded, outOfRange, unavailable, wrongType } = require('./errors.js');
const { asBuffer, extend, soon } = require('./stream/common.js');
const { Transform } = require('./stream/duplex.js');
const { finished } = require('./stream/finished.js');

const STATUSES = {
  Z_OK: 0, Z_STREAM_END: 1, Z_NEED_DICT: 2, Z_ERRNO: -1, Z_STREAM_ERROR: -2, Z_DATA_ERROR: -3, Z_MEM_ERROR: -4,
  Z_BUF_ERROR: -5, Z_VERSION_ERROR: -6,
};
const constants = {
  Z_NO_FLUSH: 0, Z_PARTIAL_FLUSH: 1, Z_SYNC_FLUSH: 2, Z_FULL_FLUSH: 3, Z_FINISH: 4, Z_BLOCK: 5,
  Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1,
  Z_DEFAULT_STRATEGY: 0, Z_FILTERED: 1, Z_HUFFMAN_ONLY: 2, Z_RLE: 3, Z_FIXED: 4,
  Z_DEFAULT_CHUNK: 16384, Z_DEFAULT_WINDOWBITS: 15, Z_DEFAULT_MEMLEVEL: 8, Z_DEFAULT_LEVEL: -1,
  ...STATUSES,
};
const { Z_NO_FLUSH, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH, Z_BLOCK } = constants;
const FLUSHES_BY_STRENGTH = [Z_NO_FLUSH, Z_BLOCK, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH];

/** @type {Record<string, [least: number, most: number, usual: number]>} */
const RANGES = {
  windowBits: [8, 15, constants.Z_DEFAULT_WINDOWBITS],
  level: [-1, 9, constants.Z_DEFAULT_LEVEL],
  memLevel: [1, 9, constants.Z_DEFAULT_MEMLEVEL],
  strategy: [0, 4, constants.Z_DEFAULT_STRATEGY],
  chunkSize: [64, 2 ** 30, constants.Z_DEFAULT_CHUNK],
  flush: [0, 5, Z_NO_FLUSH],
  finishFlush: [0, 5, Z_FINISH],
  maxOutputLength: [1, Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
};

/** @typedef {{compresses: boolean, bits: (windowBits: number) => number, leastBits?: number}} Format zlib reads the format from the window's bits */
/** @type {Record<string, Format>} */
const FORMATS = {
  Deflate: { compresses: true, bits: (bits) => bits },
  Inflate: { compresses: false, bits: (bits) => bits },
  Gzip: { compresses: true, bits: (bits) => bits + 16, leastBits: 9 },
  Gunzip: { compresses: false, bits: (bits) => bits + 16 },
  DeflateRaw: { compresses: true, bits: (bits) => -Math.max(bits, 9) },
  InflateRaw: { compresses: false, bits: (bits) => -bits },
  Unzip: { compresses: false, bits: (bits) => bits + 32 },
};

/** @type {(options: any, name: string, least?: number) => number} */
function setting(options, name, least = RANGES[name][0]) {
  const [, most, usual] = RANGES[name];
  const value = options?.[name];
  if (value === undefined || Number.isNaN(value)) return usual;
  checkType(value, 'number', `options.${name}`);
  if (value >= least && value <= most) return value;
  throw outOfRange(`options.${name}`, name === 'chunkSize' && value < least ? `>= ${least}` : `>= ${least} and <= ${most}`, value);
}

/** One compression or decompression, from its first byte to its last. */
class Codec {
  /** The bytes of input that have been used. */
  used = 0;
  unused = 0;
  /** The last pass ran out of room, so the same input may give more. */
  hasMore = false;
  #handle;
  #room;

  /**
   * @param {Format} format
   * @param {any} options
   */
  constructor({ compresses, bits, leastBits }, options) {
    if (options?.dictionary !== undefined) throw unavailable("zlib's option dictionary");
    // The header says how large the window is, and the largest serves for all.
    const given = !compresses && !options?.windowBits ? { ...options, windowBits: undefined } : options;
    /** @type {Record<string, number>} */
    this.settings = Object.fromEntries(Object.keys(RANGES).map((name) => [name, setting(given, name, name === 'windowBits' ? leastBits : undefined)]));
    const { windowBits, level, memLevel, strategy, chunkSize } = this.settings;
    this.#handle = core.nodeZlibNew(compresses, bits(windowBits), level, memLevel, strategy);
    this.#room = chunkSize;
  }

  /** @param {Uint8Array} bytes */
  feed(bytes) {
    this.unused = bytes.length;
    core.nodeZlibFeed(this.#handle, bytes);
  }

  /** @param {number} flush */
  runNow(flush) {
    return this.#conclude(core.nodeZlibRun(this.#handle, flush, this.#room));
  }

  /** @type {(flush: number, done: (output: any) => void, shown: Function | string) => void} */
  runOnPool(flush, done, shown) {
    core.nodeZlibRun(this.#handle, flush, this.#room, (outcome) => done(this.#conclude(outcome)), shown);
  }

  /** @type {(outcome: ZlibOutcome) => any} A Buffer or an error. */
  #conclude([output, unused, complaint, errno]) {
    if (complaint) return Object.assign(new Error(complaint), { errno, code: Object.keys(STATUSES).find((name) => STATUSES[name] === errno) });
    this.used += this.unused - unused;
    this.unused = unused;
    // Node fills one buffer with the output of several passes, and that decides where its chunks end.
    this.hasMore = output.byteLength === this.#room;
    this.#room = this.hasMore ? this.settings.chunkSize : this.#room - output.byteLength;
    return make(output);
  }
}

const CODEC = Symbol('codec');
const SHOWN = Symbol('shown');
const FLUSH = Symbol('flush');
const WANTS_INFO = Symbol('wantsInfo');
const NEXT_TRIP = Symbol('nextTrip');

/** @type {(stream: any, flush: number, done: Function) => void} Goes to the pool until the codec has used its input. */
function makeTrips(stream, flush, done) {
  /** @type {Codec} */
  const codec = stream[CODEC];
  const trip = () => codec.runOnPool(flush, back, stream[SHOWN]);
  function back(/** @type {any} */ output) {
    if (output instanceof Error) return void stream.destroy(output);
    if (stream.destroyed) return void done();
    stream.bytesWritten = codec.used;
    const isWanted = output.length === 0 || stream.push(output);
    if (stream.destroyed) return void done();
    if (codec.hasMore) return isWanted ? trip() : void (stream[NEXT_TRIP] = trip);
    // What follows the compressed data is ignored.
    if (codec.unused > 0) stream.push(null);
    return void done();
  }
  trip();
}

/** @type {any} */
const Zlib = /** @this {any} */ function Zlib(/** @type {any} */ options, /** @type {string} */ name) {
  this[CODEC] = new Codec(FORMATS[name], options);
  this[SHOWN] = `${name} stream`;
  this[NEXT_TRIP] = null;
  this[WANTS_INFO] = options?.info;
  this.bytesWritten = 0;
  Transform.call(this, { ...options, flush: undefined, encoding: null, objectMode: false, writableObjectMode: false });
};

extend(Zlib, Transform, {
  _transform(chunk, _encoding, callback) {
    if (this.destroyed) return soon(callback);
    const { flush: usual, finishFlush } = this[CODEC].settings;
    const flush = chunk[FLUSH] ?? usual;
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    const isStronger = FLUSHES_BY_STRENGTH.indexOf(finishFlush) > FLUSHES_BY_STRENGTH.indexOf(flush);
    this[CODEC].feed(chunk);
    return makeTrips(this, isLast && isStronger ? finishFlush : flush, callback);
  },
  _read(size) {
    const trip = this[NEXT_TRIP];
    this[NEXT_TRIP] = null;
    trip?.();
    Transform.prototype._read.call(this, size);
  },
  // With a `_final` of its own, it emits `finish` without waiting for the last output.
  _final(callback) {
    callback();
  },
  _flush(callback) {
    this._transform(make(0), '', callback);
  },
  flush(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const kind = setting({ flush: args[0] ?? Z_FULL_FLUSH }, 'flush');
    if (!this.writableEnded) this.write(Object.assign(make(0), { [FLUSH]: kind }), callback);
    else if (callback && this.writableFinished) soon(callback);
    else if (callback) this.once('end', callback);
  },
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },
  params() {
    throw unavailable("The params method of zlib's streams");
  },
  reset() {
    throw unavailable("The reset method of zlib's streams");
  },
});

/** @param {number} limit */
const tooLarge = (limit) => coded(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${limit} bytes`);

/** @param {any} data */
function inputOf(data) {
  if (typeof data === 'string' || data instanceof ArrayBuffer) return make(data);
  if (ArrayBuffer.isView(data)) return asBuffer(data);
  throw wrongType('buffer', 'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer', data);
}

/** @type {(engine: any, parts: Uint8Array[]) => unknown} */
function resultOf(engine, parts) {
  const buffer = Buffer.concat(parts);
  return engine[WANTS_INFO] ? { buffer, engine } : buffer;
}

/** @type {(stream: any, data: unknown) => unknown} */
function convertNow(stream, data) {
  const codec = stream[CODEC];
  const { finishFlush, maxOutputLength } = codec.settings;
  const parts = [];
  let size = 0;
  codec.feed(inputOf(data));
  do {
    const output = codec.runNow(finishFlush);
    if (output instanceof Error) throw output;
    parts.push(output);
    size += output.length;
    if (size > maxOutputLength) throw tooLarge(maxOutputLength);
  } while (codec.hasMore);
  stream.bytesWritten = codec.used;
  return resultOf(stream, parts);
}

/** @type {(stream: any, data: unknown, callback: Function) => void} */
function convertLater(stream, data, callback) {
  checkType(callback, 'function', 'callback');
  const { maxOutputLength } = stream[CODEC].settings;
  /** @type {Uint8Array[]} */
  const parts = [];
  let size = 0;
  function answer(/** @type {unknown[]} */ ...outcome) {
    stream.removeAllListeners('end').close();
    callback(...outcome);
  }
  stream.on('data', (/** @type {Uint8Array} */ part) => {
    parts.push(part);
    size += part.length;
    if (size > maxOutputLength) answer(tooLarge(maxOutputLength));
  });
  stream.on('error', answer).on('end', () => answer(null, resultOf(stream, parts)));
  stream.end(data instanceof ArrayBuffer ? make(data) : data);
}

/** @type {Record<string, any>} */
const zlib = { constants };
for (const [name, value] of Object.entries(constants)) Object.defineProperty(zlib, name, { value });
/** @type {(name: string, body: Function) => void} */
const define = (name, body) => void (zlib[name] = Object.defineProperty(body, 'name', { value: name }));

for (const name of Object.keys(FORMATS)) {
  const verb = name[0].toLowerCase() + name.slice(1);
  define(name, /** @this {any} */ function (/** @type {unknown} */ options) {
    return this instanceof zlib[name] ? void Zlib.call(this, options, name) : new zlib[name](options);
  });
  extend(zlib[name], Zlib, {});
  define(`create${name}`, (/** @type {unknown} */ options) => new zlib[name](options));
  define(`${verb}Sync`, (/** @type {unknown} */ data, /** @type {unknown} */ options) => convertNow(new zlib[name](options), data));
  define(verb, (/** @type {unknown} */ data, /** @type {any} */ options, /** @type {Function} */ callback) => {
    if (typeof options === 'function') convertLater(new zlib[name](), data, options);
    else convertLater(new zlib[name](options), data, callback);
  });
}

module.exports = zlib;
