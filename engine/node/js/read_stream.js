// What fs.createReadStream returns: a Readable whose open, reads and close are trips to the thread pool.
'use strict';

const { make } = require('./buffer.js');
const { checkInteger, outOfRange } = require('./errors.js');
const { OPERATIONS, optionsOf, pathOf, perform } = require('./fs_operations.js');
const { extend } = require('./stream/common.js');
const { failStream } = require('./stream/lifetime.js');
const { Readable } = require('./stream/readable.js');

/** Null, or during a read what must follow it if the stream is destroyed meanwhile. */
const AFTER_READ = Symbol('afterRead');

/** The FileHandle that owns the descriptor, if there is one. */
const HANDLE = Symbol('handle');

/** @typedef {(name: string, args: unknown[], callback: (...results: any[]) => void) => void} Ask */
/** @type {Ask} */
const ask = (name, args, callback) => perform(OPERATIONS[name](...args), callback, `stream ${name}`);

/** @type {(stream: any, ...rest: Parameters<Ask>) => void} Reads or closes through the handle, so that the file is closed once. */
function askOpenFile({ fd, [HANDLE]: handle }, name, args, callback) {
  if (handle) handle[name](...args).then((/** @type {any} */ result) => callback(null, result?.bytesRead, result?.buffer), callback);
  else ask(name, [fd, ...args], callback);
}

/** @type {any} */
const ReadStream = /** @this {any} */ function ReadStream(/** @type {unknown} */ path, /** @type {unknown} */ given) {
  if (!(this instanceof ReadStream)) return new /** @type {any} */ (ReadStream)(path, given);
  const options = optionsOf(given);
  const { fd = null, flags = 'r', start, end = Infinity, highWaterMark = 65536, autoClose = true } = options;
  const handle = typeof fd?.createReadStream === 'function' ? fd : null;
  if (fd === null) Object.assign(this, { path: pathOf(path), flags });
  else if (!handle) checkInteger(fd, 'fd', 0, 2 ** 31 - 1);
  if (start !== undefined) checkInteger(start, 'start', 0);
  if (end !== Infinity) checkInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(this, { fd: handle ? handle.fd : fd, start, end, bytesRead: 0, [AFTER_READ]: null, [HANDLE]: handle });
  handle?.on('close', () => /** @type {any} */ (this).close());
  return void Readable.call(this, { ...options, highWaterMark, autoDestroy: autoClose });
};

extend(ReadStream, Readable, {
  _construct(callback) {
    if (this.fd !== null) return callback();
    return ask('open', [this.path, this.flags], (error, fd) => {
      if (error) return void callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      return void this.emit('ready');
    });
  },
  _read(wanted) {
    const position = (this.start ?? 0) + this.bytesRead;
    const size = Math.min(this.end - position + 1, wanted);
    if (size <= 0) return void this.push(null);
    this[AFTER_READ] = () => {};
    return askOpenFile(this, 'read', [make(size), 0, size, this.start === undefined ? null : position], (error, count, buffer) => {
      const next = this[AFTER_READ];
      this[AFTER_READ] = null;
      if (this.destroyed) return void next(error);
      if (error) return failStream(this, error);
      this.bytesRead += count;
      return void this.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  },
  _destroy(cause, callback) {
    const close = (/** @type {unknown} */ failure) => {
      if (this.fd === null) callback(cause || failure);
      else askOpenFile(this, 'close', [], (error) => callback(error || cause || failure));
      this.fd = null;
    };
    if (this[AFTER_READ]) this[AFTER_READ] = close;
    else close(null);
  },
  close(callback) {
    if (typeof callback === 'function') require('./stream/finished.js').finished(this, callback);
    this.destroy();
  },
  get pending() {
    return this.fd === null;
  },
});

module.exports = { ReadStream };
