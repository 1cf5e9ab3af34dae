// A stream's life from `_construct` to `close`, which its two sides share, and what else they have in common.
'use strict';

const { AbortError, checkInteger, wrongValue } = require('../errors.js');
const { bothErrors, checkEncoding, soon, streamError, takeMethods } = require('./common.js');
const { Stream } = require('./legacy.js');
const { defaultStreamBytes } = require('../version.js');

const defaultMarks = { bytes: defaultStreamBytes, objects: 16 };

/** @param {unknown} objectMode */
const getDefaultHighWaterMark = (objectMode) => defaultMarks[objectMode ? 'objects' : 'bytes'];

/** @type {(objectMode: unknown, mark: number) => void} */
function setDefaultHighWaterMark(objectMode, mark) {
  checkInteger(mark, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = mark;
}

class Lifetime {
  constructed = true;
  destroyed = false;
  /** `_destroy` has called back. */
  closed = false;
  closeEmitted = false;
  /** @type {any} the first error */
  errored = null;
  errorEmitted = false;
  /** @type {((error: unknown) => void) | null} a `destroy` that waits for `_construct` */
  #postponed = null;
  #stream;

  /**
   * @param {any} stream
   * @param {any} options
   */
  constructor(stream, options) {
    this.#stream = stream;
    this.autoDestroy = options?.autoDestroy !== false;
    this.emitClose = options?.emitClose !== false;
  }

  /** Calls `_construct`, and holds reads and writes back until it is done. */
  constructSoon() {
    if (!this.constructed) return;
    this.constructed = false;
    soon(this.construct, this);
  }

  construct() {
    let hasAnswered = false;
    const finishConstructing = (/** @type {unknown} */ error) => {
      if (hasAnswered) return this.fail(error ?? streamError('ERR_MULTIPLE_CALLBACK'));
      hasAnswered = true;
      this.constructed = true;
      if (this.destroyed) return this.#postponed?.(error);
      if (error) return this.fail(error, true);
      this.#stream._readableState?.begin();
      return this.#stream._writableState?.begin();
    };
    const answer = (/** @type {unknown} */ error) => soon(finishConstructing, undefined, error);
    try {
      this.#stream._construct(answer);
    } catch (error) {
      answer(error);
    }
  }

  /** @type {(error: unknown, callback: any) => void} */
  destroy(error, callback) {
    const tell = typeof callback === 'function' ? callback : null;
    if (this.destroyed) {
      tell?.();
      return;
    }
    this.errored ||= error || null;
    this.destroyed = true;
    if (this.constructed) this.#release(error, tell);
    else this.#postponed = (failure) => this.#release(bothErrors(failure, error), tell);
  }

  /** @type {(cause: unknown, tell: Function | null) => void} */
  #release(cause, tell) {
    let hasAnswered = false;
    const released = (/** @type {unknown} */ error) => {
      if (hasAnswered) return;
      hasAnswered = true;
      this.errored ||= error || null;
      this.closed = true;
      tell?.(error);
      soon(this.closeStream, this, error);
    };
    try {
      this.#stream._destroy(cause || null, released);
    } catch (error) {
      released(error);
    }
  }

  /** @param {unknown} error */
  closeStream(error) {
    if (error) this.emitError(error);
    this.closeEmitted = true;
    if (this.emitClose) this.#stream.emit('close');
  }

  /** @param {unknown} error */
  emitError(error) {
    if (this.errorEmitted) return;
    this.errorEmitted = true;
    this.#stream.emit('error', error);
  }

  /**
   * Destroys the stream, or without `autoDestroy` only reports the error.
   * @param {unknown} error
   * @param {boolean} [isInsideCall] the user's call has not returned, so the event must wait
   */
  fail(error, isInsideCall = false) {
    if (this.destroyed) return;
    if (this.autoDestroy) {
      this.#stream.destroy(error);
    } else if (error) {
      this.errored ||= error;
      if (isInsideCall) soon(this.emitError, this, error);
      else this.emitError(error);
    }
  }

  /** A stream closes by itself once each side that it has is through. */
  destroyIfThrough() {
    const { _readableState: reading, _writableState: writing } = this.#stream;
    const isRead = !reading || reading.endEmitted || reading.readable === false;
    const isWritten = !writing || writing.finished || writing.writable === false;
    if (this.autoDestroy && isRead && isWritten) this.#stream.destroy();
  }

  revive() {
    Object.assign(this, { constructed: true, destroyed: false, closed: false, closeEmitted: false, errored: null, errorEmitted: false });
    this.#stream._readableState?.revive();
    this.#stream._writableState?.revive();
  }
}

/** @type {(stream: any) => Lifetime | undefined} A stream from a package has none. */
const lifetimeOf = (stream) => (stream._writableState ?? stream._readableState)?.life;

/**
 * @param {any} options
 * @param {string | null} side 'readable' or 'writable', if the stream has both
 * @returns {number | undefined}
 */
function chosenMark(options, side) {
  const name = side ? `${side}HighWaterMark` : 'highWaterMark';
  const mark = options?.highWaterMark ?? options?.[name] ?? undefined;
  if (mark === undefined || (Number.isInteger(mark) && mark >= 0)) return mark;
  throw wrongValue(`options.${name}`, 'is invalid', mark);
}

/** The base of `_readableState` and `_writableState`. Packages read those, so their fields have Node's names. */
class Side {
  /** How much is buffered, in bytes, characters or objects. */
  length = 0;
  /** The stream's `_read` or `_write` is on the stack. */
  sync = true;

  /**
   * @param {any} stream
   * @param {any} options
   * @param {string | null} side as for chosenMark
   */
  constructor(stream, options, side) {
    const hasOtherSide = Object.hasOwn(stream, '_readableState') || Object.hasOwn(stream, '_writableState');
    /** @type {Lifetime} */
    this.life = (hasOtherSide && lifetimeOf(stream)) || new Lifetime(stream, options);
    this.objectMode = Boolean(options?.objectMode || (side && options?.[`${side}ObjectMode`]));
    this.highWaterMark = chosenMark(options, side) ?? getDefaultHighWaterMark(this.objectMode);
    const encoding = options?.defaultEncoding ?? 'utf8';
    this.defaultEncoding = encoding === 'utf8' || encoding === 'utf-8' ? 'utf8' : checkEncoding(encoding);
  }

  get hasRoom() {
    return this.length < this.highWaterMark || this.length === 0;
  }

  /** @param {any} chunk */
  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }
}

for (const name of ['autoDestroy', 'closed', 'closeEmitted', 'constructed', 'destroyed', 'emitClose', 'errored', 'errorEmitted']) {
  Object.defineProperty(Side.prototype, name, {
    get() {
      return this.life[name];
    },
    set(value) {
      this.life[name] = value;
    },
  });
}

/** @type {(stream: any, options: any, methods: string[]) => void} The end of each constructor, once the sides exist. */
function startLife(stream, options, methods) {
  takeMethods(stream, options, methods);
  Stream.call(stream, options);
  if (options?.signal) require('./finished.js').addAbortSignal(options.signal, stream);
  if (typeof stream._construct === 'function') lifetimeOf(stream)?.constructSoon();
}

/** @type {(stream: any, error: unknown, isInsideCall?: boolean) => void} */
function failStream(stream, error, isInsideCall) {
  const life = lifetimeOf(stream);
  if (life) life.fail(error, isInsideCall);
  else stream.emit('error', error);
}

/** @type {(stream: any, isThrough: boolean, isExpected: (error: any, cause: unknown) => boolean) => Promise<void>} */
async function dispose(stream, isThrough, isExpected) {
  const cause = stream.destroyed || isThrough ? null : new AbortError();
  if (!stream.destroyed) stream.destroy(cause);
  await new Promise((resolve, reject) => {
    require('./finished.js').finished(stream, (/** @type {unknown} */ error) => (!error || isExpected(error, cause) ? resolve(null) : reject(error)));
  });
}

/** @type {Record<PropertyKey, any> & ThisType<any>} Of Readable and of Writable. */
const LIFETIME_MEMBERS = {
  destroy(/** @type {unknown} */ error, /** @type {unknown} */ callback) {
    this._writableState?.abandonSoon();
    lifetimeOf(this)?.destroy(error, callback);
    return this;
  },
  _destroy(/** @type {unknown} */ error, /** @type {Function} */ callback) {
    callback(error);
  },
  _undestroy() {
    lifetimeOf(this)?.revive();
  },
  [Symbol.for('nodejs.rejection')](/** @type {unknown} */ error) {
    this.destroy(error);
  },
  get closed() {
    return lifetimeOf(this)?.closed ?? false;
  },
  get destroyed() {
    return lifetimeOf(this)?.destroyed ?? false;
  },
  set destroyed(value) {
    const life = lifetimeOf(this);
    if (life) life.destroyed = Boolean(value);
  },
  get errored() {
    return lifetimeOf(this)?.errored ?? null;
  },
};

module.exports = {
  LIFETIME_MEMBERS,
  Side,
  chosenMark,
  dispose,
  failStream,
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  startLife,
};
