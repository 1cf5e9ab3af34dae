// node:crypto: enough to keep the thread pool, or the loop, busy.
'use strict';

const { Buffer, make } = require('./buffer.js');
const { checkInteger, checkType, coded, outOfRange, wrongType } = require('./errors.js');

const DIGESTS = ['md5', 'sha1', 'sha256', 'sha384', 'sha512'];
const INT32_MAX = 2 ** 31 - 1;

/** @type {(data: any, name: string, encoding?: string) => Uint8Array} */
function bytesOf(data, name, encoding) {
  if (typeof data === 'string' || data instanceof ArrayBuffer) return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data)) return make(data.buffer, data.byteOffset, data.byteLength);
  const expected = 'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView';
  throw wrongType(name, expected, data);
}

/** @param {string} digest */
function digestName(digest) {
  checkType(digest, 'string', 'digest');
  const name = digest.toLowerCase().replace('-', '');
  if (DIGESTS.includes(name)) return name;
  const message = `Invalid digest: ${digest}. These exist: ${DIGESTS.join(', ')}`;
  throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', message);
}

/**
 * @param {any[]} args
 * @returns {Parameters<Core['nodePbkdf2']>}
 */
function pbkdf2Arguments([password, salt, iterations, size, digest]) {
  const name = digestName(digest);
  const secrets = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  checkInteger(iterations, 'iterations', 1, INT32_MAX);
  checkInteger(size, 'keylen', 0, INT32_MAX);
  return [name, secrets[0], secrets[1], iterations, size];
}

/** @param {Function} callback */
function givingBuffer(callback) {
  checkType(callback, 'function', 'callback');
  return (/** @type {ArrayBuffer} */ bytes) => callback(null, make(bytes));
}

/** @param {any[]} args password, salt, iterations, key length, digest, callback */
function pbkdf2(...args) {
  const callback = args[typeof args[4] === 'function' ? 4 : 5];
  const [digest, password, salt, iterations, size] = pbkdf2Arguments(args.filter((arg) => arg !== callback));
  core.nodePbkdf2(digest, password, salt, iterations, size, givingBuffer(callback), callback);
}

/** @type {(size: number, callback?: Function) => any} */
function randomBytes(size, callback) {
  checkType(size, 'number', 'size');
  if (!(size >= 0 && size <= INT32_MAX)) throw outOfRange('size', `>= 0 && <= ${INT32_MAX}`, size);
  if (callback === undefined) return make(core.nodeRandomBytes(size));
  return core.nodeRandomBytes(size, givingBuffer(callback), callback);
}

/** @param {any} array */
function randomFillSync(array) {
  bytesOf(array, 'buf').set(randomBytes(array.byteLength));
  return array;
}

/** @param {any[]} args an optional least value, the limit, and an optional callback */
function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : null;
  const [min, max] = args.length > 1 ? args : [0, args[0]];
  checkInteger(min, 'min');
  checkInteger(max, 'max', min + 1);
  const value = min + Number(BigInt(`0x${randomBytes(16).toString('hex')}`) % BigInt(max - min));
  return callback ? core.nodeNextTick([callback, undefined, undefined, value]) : value;
}

function randomUUID() {
  const bytes = randomBytes(16);
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  return bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

class Hash {
  #name;
  /** @type {Uint8Array[] | null} */
  #parts = [];

  constructor(/** @type {string} */ algorithm) {
    this.#name = digestName(algorithm);
  }

  #unfinished() {
    if (!this.#parts) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    return this.#parts;
  }

  update(/** @type {unknown} */ data, encoding = 'utf8') {
    this.#unfinished().push(new Uint8Array(bytesOf(data, 'data', encoding)));
    return this;
  }

  digest(encoding = 'buffer') {
    const sum = make(core.nodeHash(this.#name, Buffer.concat(this.#unfinished())));
    this.#parts = null;
    return encoding === 'buffer' ? sum : sum.toString(encoding);
  }
}

module.exports = {
  createHash: (/** @type {string} */ algorithm) => new Hash(algorithm),
  getHashes: () => [...DIGESTS],
  pbkdf2,
  pbkdf2Sync: (/** @type {unknown[]} */ ...args) => make(core.nodePbkdf2(...pbkdf2Arguments(args))),
  randomBytes,
  randomFillSync,
  randomInt,
  randomUUID,
  webcrypto: { getRandomValues: randomFillSync, randomUUID },
};
