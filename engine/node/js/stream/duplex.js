// The streams with both sides: Duplex, Transform and PassThrough.
'use strict';

const { unavailable } = require('../errors.js');
const { extend, soon, streamError, takeMethods } = require('./common.js');
const { chosenMark, startLife } = require('./lifetime.js');
const { Readable } = require('./readable.js');
const { ReadableState } = require('./reading.js');
const { WRITING_MEMBERS } = require('./writable.js');
const { WritableState } = require('./writing.js');

const METHODS = ['read', 'write', 'writev', 'final', 'destroy', 'construct'];
/** The callback of a write whose output nobody has room for yet. */
const HELD_WRITE = Symbol('heldWrite');

/** @type {any} */
const Duplex = /** @this {any} */ function Duplex(/** @type {any} */ options) {
  if (!(this instanceof Duplex)) return new /** @type {any} */ (Duplex)(options);
  this._readableState = new ReadableState(options, this, true);
  this._writableState = new WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false) Object.assign(this._readableState, { readable: false }).revive();
  if (options?.writable === false) Object.assign(this._writableState, { writable: false }).revive();
  return void startLife(this, options, METHODS);
};
extend(Duplex, Readable, WRITING_MEMBERS);
// The one that it would inherit gives a stream with one side.
Duplex.from = () => {
  throw unavailable('Duplex.from');
};

/** @type {(stream: any, done: (error?: unknown) => void) => void} */
function flush(stream, done) {
  /** @type {(error?: unknown, last?: unknown) => void} */
  function flushed(error, last) {
    if (error) return done(error);
    if (last !== undefined && last !== null) stream.push(last);
    stream.push(null);
    return done();
  }
  if (typeof stream._flush === 'function' && !stream.destroyed) stream._flush(flushed);
  else flushed();
}

/** @type {(stream: any, options: unknown) => void} */
function startTransforming(stream, options) {
  stream._readableState.sync = false;
  stream[HELD_WRITE] = null;
  takeMethods(stream, options, ['transform', 'flush']);
  // A subclass with a `_final` of its own is flushed after it.
  stream.on('prefinish', () => {
    if (stream._final !== Transform.prototype._final) flush(stream, (error) => error && stream.destroy(error));
  });
}

/** @type {any} */
const Transform = /** @this {any} */ function Transform(/** @type {any} */ options) {
  if (!(this instanceof Transform)) return new /** @type {any} */ (Transform)(options);
  // One that is told to hold no output holds no input either, unless it is told so.
  const holdsNothing = chosenMark(options, 'readable') === 0;
  const marks = { highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark: options?.writableHighWaterMark || 0 };
  Duplex.call(this, holdsNothing ? { ...options, ...marks } : options);
  return void startTransforming(this, options);
};

extend(Transform, Duplex, {
  _transform() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_transform()');
  },
  _write(chunk, encoding, callback) {
    const output = this._readableState;
    const { length: before } = output;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ result) => {
      if (error) return void callback(error);
      if (result !== undefined && result !== null) this.push(result);
      const hasOverfilled = output.length !== before && output.length >= output.highWaterMark;
      if (output.ended) soon(function finishTransform() { callback(); });
      else if (hasOverfilled && !this._writableState.ended) this[HELD_WRITE] = callback;
      else callback();
      return undefined;
    });
  },
  _read() {
    const callback = this[HELD_WRITE];
    this[HELD_WRITE] = null;
    callback?.();
  },
  _final(callback) {
    flush(this, callback);
  },
});

/** @type {any} */
const PassThrough = /** @this {any} */ function PassThrough(/** @type {any} */ options) {
  if (!(this instanceof PassThrough)) return new /** @type {any} */ (PassThrough)(options);
  return void Transform.call(this, options);
};
extend(PassThrough, Transform, {
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  },
});

module.exports = { Duplex, PassThrough, Transform };
