// What each function of node:fs asks of engine/node/files.c. The callback, synchronous and promise
// forms are all made from this one table.
'use strict';

const { AbortError, checkInteger, checkSignal, wrongType, wrongValue } = require('./errors.js');
const { life } = require('./process.js');

/**
 * @typedef {object} Request
 * @property {string} action for core.nodeFile
 * @property {string} [call] the system call that an error names, if it is not the action
 * @property {string} path as the user wrote it
 * @property {number} [offset]
 * @property {number} [length]
 * @property {any} [signal]
 * @property {boolean} [mayBeMissing] no such file is no error, for the synchronous form
 * @property {(value: any) => unknown[]} [results]
 */

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, O_RDONLY: 0 };
const FIRST_DESCRIPTOR = 17;
const TYPE_BITS = 0o170000;
const FILE_TYPES = {
  FIFO: 0o010000, CharacterDevice: 0o020000, Directory: 0o040000, BlockDevice: 0o060000,
  File: 0o100000, SymbolicLink: 0o120000, Socket: 0o140000,
};

/** @type {Map<number, {path: string, position: number}>} nothing is really held open */
const openFiles = new Map();

class FileType {
  #type;

  constructor(/** @type {number} */ mode) {
    this.#type = mode & TYPE_BITS;
  }

  static {
    for (const [name, type] of Object.entries(FILE_TYPES)) {
      /** @this {FileType} */
      this.prototype[`is${name}`] = function () {
        return this.#type === type;
      };
    }
  }
}

class Stats extends FileType {
  constructor(/** @type {number[]} */ [mode, size, atime, mtime, ctime]) {
    super(mode);
    this.mode = mode;
    this.size = size;
    // libuv too falls back on the time of the last change.
    const times = Object.entries({ atime, mtime, ctime, birthtime: ctime });
    for (const [name, ms] of times) this[`${name}Ms`] = ms;
    for (const [name, ms] of times) this[name] = new Date(Math.round(ms));
  }
}

class Dirent extends FileType {
  constructor(/** @type {[string, number]} */ [name, mode], /** @type {string} */ parentPath) {
    super(mode);
    this.name = name;
    this.parentPath = parentPath;
    this.path = parentPath;
  }
}

/** @param {any} path */
function pathOf(path) {
  if (path?.href && path.protocol) return require('./file_url.js').fileURLToPath(path);
  const text = path instanceof Uint8Array ? core.decodeUtf8(path) : path;
  if (typeof text !== 'string') {
    throw wrongType('path', 'of type string or an instance of Buffer or URL', path);
  }
  if (!text.includes('\0')) return text;
  throw wrongValue('path', 'must be a string, Uint8Array, or URL without null bytes', path);
}

/**
 * @param {any} options an encoding, an object or nothing
 * @returns {Record<string, any>}
 */
function optionsOf(options) {
  const named = typeof options === 'string' ? { encoding: options } : (options ?? {});
  if (typeof named !== 'object') throw wrongType('options', 'one of type string or object', options);
  if (named.encoding && !require('./buffer.js').encodingName(named.encoding)) {
    throw wrongValue('encoding', 'is invalid encoding', named.encoding);
  }
  checkSignal(named.signal);
  return named;
}

/**
 * A request about an open file, or one that will fail if `fd` is none.
 * @param {number} fd
 * @param {string} call
 * @param {(file: {path: string, position: number}) => Omit<Request, 'path'>} ask
 * @returns {Request}
 */
function aboutOpenFile(fd, call, ask) {
  checkInteger(fd, 'fd', 0, 2 ** 31 - 1);
  const file = openFiles.get(fd);
  return file ? { call, path: file.path, ...ask(file) } : { call, path: '', action: 'not open' };
}

/** @type {(path: unknown) => Request} */
const write = (path) => ({ action: 'write', call: 'open', path: pathOf(path) });
/** @param {number[]} fields */
const stats = (fields) => [new Stats(fields)];
/** @type {(action: string) => (path: unknown, options?: any) => Request} */
const describing = (action) => (path, options) =>
  ({ action, path: pathOf(path), results: stats, mayBeMissing: options?.throwIfNoEntry === false });

/**
 * Adds what lies in the folders among `entries`, level by level.
 * @param {Dirent[]} entries
 */
function withDescendants(entries) {
  for (const entry of /** @type {any[]} */ (entries)) {
    if (!entry.isDirectory()) continue;
    const folder = require('./path.js').join(entry.parentPath, entry.name);
    entries.push(...performNow(OPERATIONS.readdir(folder, { withFileTypes: true })));
  }
  return entries;
}

/** @type {Record<string, (...args: any[]) => Request>} */
const OPERATIONS = {
  readFile(path, options) {
    const { encoding, signal } = optionsOf(options);
    function results(/** @type {ArrayBuffer} */ bytes) {
      const buffer = require('./buffer.js').make(bytes);
      return [encoding ? buffer.toString(encoding) : buffer];
    }
    const request = { action: 'readFile', call: 'open', signal, results };
    if (typeof path === 'number') return aboutOpenFile(path, 'read', () => request);
    return { ...request, path: pathOf(path) };
  },
  stat: describing('stat'),
  lstat: describing('lstat'),
  realpath: (path) => ({ action: 'realpath', path: pathOf(path), results: (real) => [real] }),
  access: (path) => ({ action: 'access', path: pathOf(path) }),
  readdir(path, options) {
    const [folder, { withFileTypes, recursive }] = [pathOf(path), optionsOf(options)];
    const nameOf = (/** @type {Dirent} */ { parentPath, name }) =>
      require('./path.js').relative(folder, `${parentPath}/${name}`);
    function results(/** @type {[string, number][]} */ found) {
      const entries = found.map((fields) => new Dirent(fields, folder));
      const all = recursive ? withDescendants(entries) : entries;
      return [withFileTypes ? all : all.map(nameOf)];
    }
    return { action: 'readdir', call: 'scandir', path: folder, results };
  },
  open(path, flags) {
    if (!['r', 'rs', constants.O_RDONLY].includes(flags ?? 'r')) return write(path);
    const file = { path: pathOf(path), position: 0 };
    function results() {
      let fd = FIRST_DESCRIPTOR;
      while (openFiles.has(fd)) fd++;
      openFiles.set(fd, file);
      return [fd];
    }
    return { action: 'open', path: file.path, results };
  },
  fstat: (fd) => aboutOpenFile(fd, 'fstat', () => ({ action: 'stat', results: stats })),
  read(fd, ...args) {
    const given = ArrayBuffer.isView(args[0]) ? args.shift() : args[0]?.buffer;
    const buffer = given ?? require('./buffer.js').make(16384);
    const named = typeof args[0] === 'number' ? { offset: args[0], length: args[1], position: args[2] } : args[0];
    const { offset = 0, length = buffer.byteLength - offset, position } = named ?? {};
    checkInteger(offset, 'offset', 0, buffer.byteLength);
    checkInteger(length, 'length', 0, buffer.byteLength - offset);
    const advances = position === undefined || position === null || position < 0;
    return aboutOpenFile(fd, 'read', (file) => ({
      action: 'read',
      offset: advances ? file.position : Number(position),
      length,
      results(bytes) {
        new Uint8Array(buffer.buffer, buffer.byteOffset + offset).set(new Uint8Array(bytes));
        if (advances) file.position += bytes.byteLength;
        return [bytes.byteLength, buffer];
      },
    }));
  },
  close: (fd) => aboutOpenFile(fd, 'close', () => (openFiles.delete(fd), { action: 'close' })),
  writeFile: write,
  appendFile: write,
  mkdir: write,
  rename: write,
  copyFile: write,
  unlink: write,
  rm: write,
};

/**
 * The arguments of a callback: an error, or null and the results.
 * @param {Request} request
 * @param {FileOutcome} outcome
 * @returns {any[]}
 */
function conclude({ action, call = action, path, signal, results }, [errno, code, reason, value]) {
  if (signal?.aborted) return [new AbortError(signal)];
  if (!errno) return [null, ...(results?.(value) ?? [])];
  const syscall = code === 'EISDIR' ? 'read' : call;
  const named = path && syscall !== 'read' ? { path } : null;
  const error = new Error(`${code}: ${reason}, ${syscall}${named ? ` '${path}'` : ''}`);
  return [Object.assign(error, { errno, code, syscall }, named)];
}

/** @param {Request} request */
function performNow(request) {
  const { action, path, offset = 0, length = 0 } = request;
  const [error, result] = conclude(request, core.nodeFile(action, path, offset, length));
  if (error && !(request.mayBeMissing && error.code === 'ENOENT')) throw error;
  return result;
}

/**
 * @param {Request} request
 * @param {Function} callback
 * @param {Function | string} [shown] what the trace names the job after
 */
function perform(request, callback, shown = callback) {
  const { action, path, offset = 0, length = 0 } = request;
  if (request.signal?.aborted) {
    callback(new AbortError(request.signal));
    return;
  }
  life.fileRequests++;
  core.nodeFile(action, path, offset, length, (outcome) => {
    life.fileRequests--;
    callback(...conclude(request, outcome));
  }, shown);
}

module.exports = { OPERATIONS, Dirent, Stats, constants, optionsOf, pathOf, perform, performNow };
