// The class Writable. Its rules are in writing.js.
'use strict';

const { checkEncoding, defineMembers, exposeFields, extend, streamError } = require('./common.js');
const { Stream } = require('./legacy.js');
const { LIFETIME_MEMBERS, dispose, failStream, startLife } = require('./lifetime.js');
const { WritableState } = require('./writing.js');

const METHODS = ['write', 'writev', 'final', 'destroy', 'construct'];

/** @type {any} */
const Writable = /** @this {any} */ function Writable(/** @type {any} */ options) {
  if (!(this instanceof Writable)) return new /** @type {any} */ (Writable)(options);
  this._writableState = new WritableState(options, this);
  return void startLife(this, options, METHODS);
};

/** @type {Record<PropertyKey, any> & ThisType<any>} A Duplex has these too. */
const WRITING_MEMBERS = {
  _write(chunk, encoding, callback) {
    if (!this._writev) throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    this._writev([{ chunk, encoding }], callback);
  },
  _writev: null,
  write(chunk, encoding, callback) {
    const state = this._writableState;
    return (typeof encoding === 'function' ? state.write(chunk, null, encoding) : state.write(chunk, encoding, callback)) === true;
  },
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') this._writableState.end(null, null, chunk);
    else if (typeof encoding === 'function') this._writableState.end(chunk, null, encoding);
    else this._writableState.end(chunk, encoding, callback);
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    this._writableState.uncork();
  },
  setDefaultEncoding(encoding) {
    const name = checkEncoding(encoding).toLowerCase();
    this._writableState.defaultEncoding = name === 'utf-8' ? 'utf8' : name;
    return this;
  },
  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.writable !== false && !state.ending && !state.destroyed && !state.errored;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    const state = this._writableState;
    return state.writable !== false && !state.finished && Boolean(state.destroyed || state.errored);
  },
  get writableBuffer() {
    return this._writableState?.getBuffer();
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state?.needDrain) && !state.ending && !state.destroyed;
  },
};

exposeFields(WRITING_MEMBERS, '_writableState', {
  writableCorked: 'corked',
  writableEnded: 'ending',
  writableFinished: 'finished',
  writableHighWaterMark: 'highWaterMark',
  writableLength: 'length',
  writableObjectMode: 'objectMode',
});

extend(Writable, Stream, {
  pipe() {
    failStream(this, streamError('ERR_STREAM_CANNOT_PIPE'));
  },
  [/** @type {any} */ (Symbol).asyncDispose]() {
    return dispose(this, this.writableFinished, (error) => error.name === 'AbortError');
  },
});
defineMembers(Writable.prototype, WRITING_MEMBERS);
defineMembers(Writable.prototype, LIFETIME_MEMBERS);

// A Duplex inherits from Readable, and counts as a Writable all the same.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(/** @type {any} */ object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});
Writable.WritableState = WritableState;

module.exports = { WRITING_MEMBERS, Writable };
