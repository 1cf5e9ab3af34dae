// node:fs. A page reads inside its own folder, and writes nothing.
'use strict';

const { checkType } = require('./errors.js');
const { OPERATIONS, Dirent, Stats, constants, perform, performNow } = require('./fs_operations.js');

/** @type {Record<string, any>} */
const fs = {
  constants,
  Dirent,
  Stats,
  existsSync(/** @type {unknown} */ path) {
    try {
      fs.accessSync(path);
      return true;
    } catch {
      return false;
    }
  },
  createReadStream: (/** @type {unknown} */ path, /** @type {unknown} */ options) =>
    new (require('./read_stream.js').ReadStream)(path, options),
  createWriteStream: (/** @type {unknown} */ path) => fs.openSync(path, 'w'),
  get promises() {
    return require('./fs_promises.js');
  },
};

/** @param {unknown} error */
function rethrow(error) {
  if (error) throw error;
}

for (const [name, ask] of Object.entries(OPERATIONS)) {
  function later(/** @type {any[]} */ ...args) {
    const callback = args.length > 1 ? args.pop() : name === 'close' ? rethrow : undefined;
    checkType(callback, 'function', 'cb');
    perform(ask(...args), callback);
  }
  const now = (/** @type {unknown[]} */ ...args) => performNow(ask(...args));
  fs[name] = Object.defineProperty(later, 'name', { value: name });
  fs[`${name}Sync`] = Object.defineProperty(now, 'name', { value: `${name}Sync` });
}
fs.read[Symbol.for('nodejs.util.promisify.customArgs')] = ['bytesRead', 'buffer'];

module.exports = fs;
