// The class Readable. Its rules are in reading.js.
'use strict';

const { checkObject } = require('../errors.js');
const { defineMembers, exposeFields, extend, soon, streamError } = require('./common.js');
const { Stream } = require('./legacy.js');
const { LIFETIME_MEMBERS, dispose, startLife } = require('./lifetime.js');
const { pipe, unpipe } = require('./pipe.js');
const { ReadableState } = require('./reading.js');

const METHODS = ['read', 'destroy', 'construct'];
const emitter = Stream.prototype;
const iteration = () => require('./iteration.js');

/** @type {any} */
const Readable = /** @this {any} */ function Readable(/** @type {any} */ options) {
  if (!(this instanceof Readable)) return new /** @type {any} */ (Readable)(options);
  this._readableState = new ReadableState(options, this);
  return void startLife(this, options, METHODS);
};

/** @param {any} stream */
const chooseModeSoon = ({ _readableState: state }) => soon(state.chooseReadingMode, state);

extend(Readable, Stream, {
  _read() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  },
  push(chunk, encoding) {
    return this._readableState.push(chunk, encoding);
  },
  unshift(chunk, encoding) {
    return this._readableState.unshift(chunk, encoding);
  },
  read(size) {
    return this._readableState.read(size === undefined ? NaN : Number.isInteger(size) ? size : parseInt(size, 10));
  },
  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },
  pause() {
    this._readableState.pause();
    return this;
  },
  resume() {
    this._readableState.resume();
    return this;
  },
  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },
  pipe(destination, options) {
    pipe(this, destination, options);
    return destination;
  },
  unpipe(destination) {
    unpipe(this, destination);
    return this;
  },
  on(name, listener) {
    emitter.on.call(this, name, listener);
    this._readableState?.listenerAdded(name);
    return this;
  },
  removeListener(name, listener) {
    emitter.removeListener.call(this, name, listener);
    if (name === 'readable') chooseModeSoon(this);
    if (name === 'data' && this.listenerCount('data') === 0) this._readableState.dataListening = false;
    return this;
  },
  removeAllListeners(...names) {
    emitter.removeAllListeners.apply(this, names);
    if (names[0] === 'readable' || names[0] === undefined) chooseModeSoon(this);
    return this;
  },
  /** Takes its data from a stream of the oldest kind. */
  wrap(old) {
    let isHeld = false;
    this._read = () => {
      if (isHeld) old.resume?.();
      isHeld = false;
    };
    old.on('data', (/** @type {unknown} */ chunk) => {
      if (this.push(chunk) || !old.pause) return;
      isHeld = true;
      old.pause();
    });
    old.on('end', () => this.push(null));
    old.on('error', (/** @type {unknown} */ error) => this._readableState.life.fail(error));
    old.on('close', () => this.destroy());
    return this;
  },
  iterator(options) {
    if (options !== undefined) checkObject(options, 'options');
    return iteration().chunksOf(this, options);
  },
  [Symbol.asyncIterator]() {
    return iteration().chunksOf(this);
  },
  [/** @type {any} */ (Symbol).asyncDispose]() {
    return dispose(this, this.readableEnded, (error, cause) => error === cause);
  },
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.endEmitted && !state.destroyed && !state.errorEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    const state = this._readableState;
    return state.readable !== false && !state.endEmitted && Boolean(state.destroyed || state.errored);
  },
  get readableFlowing() {
    return this._readableState?.flowing;
  },
  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  },
});
defineMembers(Readable.prototype, LIFETIME_MEMBERS);
Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;

exposeFields(Readable.prototype, '_readableState', {
  readableBuffer: 'buffer',
  readableDidRead: 'dataEmitted',
  readableEncoding: 'encoding',
  readableEnded: 'endEmitted',
  readableHighWaterMark: 'highWaterMark',
  readableLength: 'length',
  readableObjectMode: 'objectMode',
});

for (const name of ['drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray']) {
  defineMembers(Readable.prototype, {
    [name](/** @type {unknown[]} */ ...args) {
      return require('./operators.js')[name](this, ...args);
    },
  });
}

Readable.ReadableState = ReadableState;
Readable.from = (/** @type {unknown} */ iterable, /** @type {unknown} */ options) => iteration().streamOf(iterable, options);

module.exports = { Readable };
