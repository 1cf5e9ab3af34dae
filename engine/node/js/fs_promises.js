// node:fs/promises.
'use strict';

const { OPERATIONS, constants, perform } = require('./fs_operations.js');

const firstResult = (/** @type {unknown} */ result) => result;

/**
 * @param {string} name
 * @param {unknown[]} args
 * @param {(...results: any[]) => unknown} [shape]
 */
function promised(name, args, shape = firstResult) {
  return new Promise((resolve, reject) => {
    const settle = (error, ...results) => (error ? reject(error) : resolve(shape(...results)));
    perform(OPERATIONS[name](...args), settle, name);
  });
}

class FileHandle {
  constructor(/** @type {number} */ fd) {
    this.fd = fd;
  }

  read(/** @type {unknown[]} */ ...args) {
    return promised('read', [this.fd, ...args], (bytesRead, buffer) => ({ __proto__: null, bytesRead, buffer }));
  }

  readFile(/** @type {unknown} */ options) {
    return promised('readFile', [this.fd, options]);
  }

  stat() {
    return promised('fstat', [this.fd]);
  }

  close() {
    const { fd } = this;
    this.fd = -1;
    return fd < 0 ? Promise.resolve() : promised('close', [fd]);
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
