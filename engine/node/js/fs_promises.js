// node:fs/promises.
'use strict';

const EventEmitter = require('./events.js');
const { OPERATIONS, constants, perform } = require('./fs_operations.js');

const firstResult = (/** @type {unknown} */ result) => result;

/**
 * @param {string} name
 * @param {unknown[]} args
 * @param {(...results: any[]) => unknown} [shape]
 * @param {typeof perform} [start]
 */
function promised(name, args, shape = firstResult, start = perform) {
  return new Promise((resolve, reject) => {
    const settle = (error, ...results) => (error ? reject(error) : resolve(shape(...results)));
    start(OPERATIONS[name](...args), settle, name);
  });
}

class FileHandle extends EventEmitter {
  /** How many of its operations are under way. A close would race with them on the pool, so it waits. */
  #busy = 0;
  /** @type {(() => void) | null} */
  #postponedClose = null;

  constructor(/** @type {number} */ fd) {
    super();
    this.fd = fd;
  }

  /** @type {typeof perform} */
  #performCounted = (operation, callback, shown) => {
    perform(operation, (/** @type {unknown[]} */ ...outcome) => {
      callback(...outcome);
      if (--this.#busy === 0) this.#postponedClose?.();
    }, shown);
    this.#busy++;
  };

  /** @type {typeof perform} */
  #performLast = (...request) => {
    if (this.#busy === 0) perform(...request);
    else this.#postponedClose = () => perform(...request);
  };

  read(/** @type {unknown[]} */ ...args) {
    return promised('read', [this.fd, ...args], (bytesRead, buffer) => ({ __proto__: null, bytesRead, buffer }), this.#performCounted);
  }

  readFile(/** @type {unknown} */ options) {
    return promised('readFile', [this.fd, options], firstResult, this.#performCounted);
  }

  stat() {
    return promised('fstat', [this.fd], firstResult, this.#performCounted);
  }

  createReadStream(/** @type {object} */ options) {
    return new (require('./read_stream.js').ReadStream)(undefined, { ...options, fd: this });
  }

  readLines(/** @type {object} */ options) {
    return require('./readline.js').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  close() {
    const { fd } = this;
    if (fd < 0) return Promise.resolve();
    this.fd = -1;
    const closing = promised('close', [fd], firstResult, this.#performLast);
    this.emit('close');
    return closing;
  }
}

/** @type {Record<string, unknown>} */
const promises = {
  constants,
  open: (/** @type {unknown[]} */ ...args) => promised('open', args, (fd) => new FileHandle(fd)),
};
for (const name of Object.keys(OPERATIONS)) {
  if (['open', 'read', 'fstat', 'close'].includes(name)) continue;
  promises[name] = (/** @type {unknown[]} */ ...args) => promised(name, args);
}

module.exports = promises;
