// node:crypto: enough to keep the thread pool, or the loop, busy.
'use strict';

const { Buffer, isMemory, make } = require('./buffer.js');
const { checkInteger, checkType, coded, outOfRange, wrongType, wrongValue } = require('./errors.js');

const DIGESTS = ['md5', 'sha1', 'sha224', 'sha256', 'sha3-256', 'sha3-512', 'sha384', 'sha512'];
const INT32_MAX = 2 ** 31 - 1;

/** @type {(data: any, name: string, encoding?: string) => Uint8Array} */
function bytesOf(data, name, encoding) {
  if (typeof data === 'string' || isMemory(data)) return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data)) return make(data.buffer, data.byteOffset, data.byteLength);
  const expected = 'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView';
  throw wrongType(name, expected, data);
}

/** @type {(data: unknown, name: string) => Uint8Array} */
function binaryOf(data, name) {
  if (isMemory(data) || ArrayBuffer.isView(data)) return bytesOf(data, name);
  throw wrongType(name, 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', data);
}

/** @param {string} digest */
function digestName(digest) {
  checkType(digest, 'string', 'digest');
  const name = digest.toLowerCase().replace(/^sha-/, 'sha');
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

/** Each option of scrypt has two names, and 0 means its default. @type {[string, string, number][]} */
const SCRYPT_COSTS = [['N', 'cost', 16384], ['r', 'blockSize', 8], ['p', 'parallelization', 1], ['maxmem', 'maxmem', 32 << 20]];

/** @type {(args: any[], callback?: Function) => ArrayBuffer} */
function startScrypt([password, salt, size, options], callback) {
  const secrets = [bytesOf(password, 'password'), bytesOf(salt, 'salt')];
  checkInteger(size, 'keylen', 0, INT32_MAX);
  const [cost, blockSize, parallelism, mostMemory] = SCRYPT_COSTS.map(([short, long, usual]) => {
    const name = options?.[short] === undefined ? long : short;
    if (options?.[name] !== undefined) checkInteger(options[name], name, 0);
    return options?.[name] || usual;
  });
  const done = callback && givingBuffer(callback);
  const key = core.nodeScrypt(secrets[0], secrets[1], size, cost, blockSize, parallelism, mostMemory, done, callback);
  if (key !== null) return key;
  const message = 'Invalid scrypt params: N must be a power of 2, and 128 * N * r must be below maxmem';
  throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', message);
}

/** @param {any[]} args password, salt, key length, optional costs, callback */
function scrypt(...args) {
  const [callback] = args.splice(args[4] === undefined ? 3 : 4);
  checkType(callback, 'function', 'callback');
  startScrypt(args, callback);
}

/** @type {(size: number, callback?: Function) => any} */
function randomBytes(size, callback) {
  checkType(size, 'number', 'size');
  if (!(size >= 0 && size <= INT32_MAX)) throw outOfRange('size', `>= 0 && <= ${INT32_MAX}`, size);
  if (callback === undefined) return make(core.nodeRandomBytes(size));
  return core.nodeRandomBytes(size, givingBuffer(callback), callback);
}

/** @type {(array: any, offset?: number, size?: number) => any} Both numbers count elements. */
function randomFillSync(array, offset = 0, size = undefined) {
  const bytes = bytesOf(array, 'buf');
  const width = array.BYTES_PER_ELEMENT ?? 1;
  checkInteger(offset, 'offset', 0, bytes.length / width);
  const room = bytes.length / width - offset;
  if (size !== undefined) checkInteger(size, 'size', 0, room);
  bytes.set(randomBytes((size ?? room) * width), offset * width);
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

/** @type {(kind: 'Hash' | 'Hmac', digest: string, key?: Uint8Array) => any} */
const newHash = (kind, digest, key) => new (require('./hash.js')[kind])(core.nodeBeginHash(digest, key), bytesOf);

/** @type {(algorithm: string, data: unknown, options?: any) => unknown} */
function hash(algorithm, data, options = 'hex') {
  const encoding = options && typeof options === 'object' ? options.outputEncoding ?? 'hex' : options;
  checkType(encoding, 'string', 'outputEncoding');
  if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw wrongValue('outputEncoding', 'is invalid', encoding);
  return newHash('Hash', digestName(algorithm)).update(data).digest(encoding);
}

/** A login checks scrypt's key with it. It makes no promise about its time. @param {unknown[]} buffers */
function timingSafeEqual(...buffers) {
  const [one, other] = [0, 1].map((index) => binaryOf(buffers[index], `buf${index + 1}`));
  if (one.length === other.length) return Buffer.compare(one, other) === 0;
  throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
}

module.exports = {
  createHash: (/** @type {string} */ algorithm) => newHash('Hash', digestName(algorithm)),
  createHmac: (/** @type {string} */ algorithm, /** @type {unknown} */ key) => newHash('Hmac', digestName(algorithm), bytesOf(key, 'key')),
  getHashes: () => [...DIGESTS],
  hash,
  pbkdf2,
  pbkdf2Sync: (/** @type {unknown[]} */ ...args) => make(core.nodePbkdf2(...pbkdf2Arguments(args))),
  randomBytes,
  randomFillSync,
  randomInt,
  randomUUID,
  scrypt,
  scryptSync: (/** @type {unknown[]} */ ...args) => make(startScrypt(args)),
  timingSafeEqual,
  webcrypto: { getRandomValues: randomFillSync, randomUUID },
};
