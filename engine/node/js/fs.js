// node:fs. A page reads inside its own folder, and writes nothing.
'use strict';

const { checkType } = require('./errors.js');
const { OPERATIONS, Dirent, Stats, constants, perform, performNow } = require('./fs_operations.js');
const { writeToDescriptor } = require('./output.js');

/** @type {Record<string, any>} */
const fs = {
  ...constants,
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
  exists(/** @type {unknown} */ path, /** @type {Function} */ callback) {
    checkType(callback, 'function', 'cb');
    perform(OPERATIONS.access(path), (/** @type {unknown} */ error) => callback(!error), callback);
  },
  get ReadStream() {
    return require('./read_stream.js').ReadStream;
  },
  createReadStream: (/** @type {unknown} */ path, /** @type {unknown} */ options) =>
    new fs.ReadStream(path, options),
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
fs.exists[Symbol.for('nodejs.util.promisify.custom')] = function exists(/** @type {unknown} */ path) {
  return new Promise((resolve) => fs.exists(path, resolve));
};

// Only standard output and standard error can be written to.
for (const name of ['writeSync', 'writeFileSync', 'appendFileSync']) {
  fs[name] = (/** @type {unknown} */ file, /** @type {unknown} */ data) => {
    if (!writeToDescriptor(file, data)) fs.openSync(`${file}`, 'w');
    return name === 'writeSync' ? require('./buffer.js').Buffer.byteLength(data) : undefined;
  };
}

module.exports = fs;
