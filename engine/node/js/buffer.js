// node:buffer: the common part of Buffer.
'use strict';

const { fromBase64, toBase64, wholeUtf8Length } = require('../../host/js/encoding.js');
const { checkInteger, checkType, coded, outOfRange, wrongType } = require('./errors.js');
const { largestBuffer } = require('./version.js');

const BYTES_SHOWN = 50;
const ASCII = /^[\0-\x7f]*$/;

/** @type {(codes: ArrayLike<number>, character: (code: number) => string) => string} */
const spell = (codes, character) => Array.from(codes, (code) => character(code)).join('');
/** @param {string} text */
const codeUnits = (text) => new Uint16Array(text.length).map((_, i) => text.charCodeAt(i));
/** @param {number} byte */
const hex = (byte) => byte.toString(16).padStart(2, '0');
/** @param {string} text */
const readBase64 = (text) =>
  fromBase64(text.split('=')[0].replaceAll('-', '+').replaceAll('_', '/').replace(/[^\w+/]/g, ''));

/** @type {Record<string, {encode(text: string): Uint8Array, decode(bytes: Uint8Array): string}>} */
const CODECS = {
  utf8: { encode: (text) => new Uint8Array(core.encodeUtf8(text)), decode: core.decodeUtf8 },
  utf16le: {
    encode: (text) => new Uint8Array(codeUnits(text).buffer),
    decode: (bytes) =>
      spell(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1), String.fromCharCode),
  },
  latin1: {
    encode: (text) => new Uint8Array(codeUnits(text)),
    decode: (bytes) => spell(bytes, String.fromCharCode),
  },
  ascii: {
    encode: (text) => new Uint8Array(codeUnits(text)),
    decode: (bytes) => spell(bytes, (byte) => String.fromCharCode(byte & 0x7f)),
  },
  hex: {
    encode: (text) => Uint8Array.from(text.match(/[\da-f]{2}/giy) ?? [], (two) => parseInt(two, 16)),
    decode: (bytes) => spell(bytes, hex),
  },
  base64: { encode: readBase64, decode: toBase64 },
  base64url: {
    encode: readBase64,
    decode: (bytes) => toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  },
};
const ALIASES = {
  'utf-8': 'utf8',
  'utf-16le': 'utf16le',
  ucs2: 'utf16le',
  'ucs-2': 'utf16le',
  binary: 'latin1',
};

/**
 * An encoding's usual name, or undefined if there is no such encoding.
 * @param {unknown} encoding
 */
function encodingName(encoding) {
  const given = `${encoding}`.toLowerCase();
  const name = Object.hasOwn(ALIASES, given) ? ALIASES[given] : given;
  return Object.hasOwn(CODECS, name) ? name : undefined;
}

/** @param {unknown} encoding */
function codec(encoding) {
  const name = encodingName(encoding || 'utf8');
  if (!name) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
  return CODECS[name];
}

/** @type {(value: any, encoding?: unknown) => Uint8Array} a string, a byte or bytes */
function pattern(value, encoding) {
  if (typeof value === 'string') return codec(encoding).encode(value);
  return value instanceof Uint8Array ? value : Uint8Array.of(value);
}

/** @type {(value: unknown, name: string) => void} */
function checkBytes(value, name) {
  if (value instanceof Uint8Array) return;
  throw wrongType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @type {(a: Uint8Array, b: Uint8Array) => number} */
function compare(a, b) {
  checkBytes(a, 'buf1');
  checkBytes(b, 'buf2');
  const place = a.findIndex((byte, i) => byte !== b[i]);
  return Math.sign(place < 0 || place >= b.length ? a.length - b.length : a[place] - b[place]);
}

/** @type {(bytes: any, step: number, args: any[]) => number} */
function search(bytes, step, [value, ...rest]) {
  const sought = pattern(value, typeof rest.at(-1) === 'string' ? rest.pop() : 'utf8');
  const last = bytes.length - sought.length;
  const [from = step > 0 ? 0 : bytes.length] = rest;
  const start = from < 0 ? bytes.length + from : from;
  for (let at = step > 0 ? Math.max(start, 0) : Math.min(start, last); at >= 0 && at <= last; at += step) {
    if (sought.every((byte, i) => byte === bytes[at + i])) return at;
  }
  return -1;
}

/** @type {any} Node's methods share their names with Uint8Array's, but not their signatures. */
const Bytes = Uint8Array;

class Buffer extends Bytes {
  /** @param {any[]} args */
  constructor(...args) {
    super(...(typeof args[0] === 'string' ? [codec(args[1]).encode(args[0])] : args));
  }

  static from(/** @type {any} */ value, /** @type {any[]} */ ...rest) {
    const source = value?.type === 'Buffer' ? value.data : value instanceof String ? `${value}` : value;
    if (isMemory(source) || typeof source === 'string') return make(source, ...rest);
    if (typeof source === 'object' && source?.length !== undefined) return make(source);
    const expected = 'an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
    throw wrongType('first argument', `of type string or ${expected}`, value);
  }

  static alloc(/** @type {number} */ size, /** @type {unknown[]} */ ...filling) {
    checkType(size, 'number', 'size');
    if (!(size >= 0 && size <= largestBuffer)) throw outOfRange('size', `>= 0 && <= ${largestBuffer}`, size);
    return filling[0] ? make(size).fill(filling[0], 0, size, filling[1]) : make(size);
  }

  static allocUnsafe(/** @type {number} */ size) {
    return Buffer.alloc(size);
  }

  static allocUnsafeSlow = Buffer.allocUnsafe;
  static poolSize = 8192;

  /** @type {(list: Uint8Array[], size?: number) => any} */
  static concat(list, size) {
    if (!Array.isArray(list)) throw wrongType('list', 'an instance of Array', list);
    list.forEach((part, i) => checkBytes(part, `list[${i}]`));
    const whole = make(size ?? list.reduce((sum, part) => sum + part.length, 0));
    let filled = 0;
    for (const part of list) filled += Buffer.prototype.copy.call(part, whole, filled);
    return whole;
  }

  /** @type {(value: any, encoding?: unknown) => number} */
  static byteLength(value, encoding) {
    if (typeof value === 'string') return !encoding && ASCII.test(value) ? value.length : codec(encoding).encode(value).length;
    if (value?.byteLength !== undefined) return value.byteLength;
    throw wrongType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  }

  static isBuffer = (/** @type {unknown} */ value) => value instanceof Buffer;
  static isEncoding = (/** @type {unknown} */ encoding) => encodingName(encoding) !== undefined;
  static compare = compare;

  toString(encoding = 'utf8', start = 0, end = this.length) {
    return codec(encoding).decode(this.subarray(Math.max(start, 0), Math.max(end, 0)));
  }

  toLocaleString() {
    return this.toString();
  }

  toJSON() {
    return { type: 'Buffer', data: this.reduce((data, byte) => (data.push(byte), data), []) };
  }

  /** Unlike a typed array's, this slice shares its memory. */
  slice(start = 0, end = this.length) {
    return this.subarray(start, end);
  }

  /** @param {number[]} ranges the start and end in `other`, and then in this */
  compare(/** @type {Uint8Array} */ other, ...ranges) {
    checkBytes(other, 'target');
    return compare(this.subarray(ranges[2], ranges[3]), other.subarray(ranges[0], ranges[1]));
  }

  equals(/** @type {Uint8Array} */ other) {
    checkBytes(other, 'otherBuffer');
    return this.compare(other) === 0;
  }

  copy(/** @type {Uint8Array} */ target, at = 0, start = 0, end = this.length) {
    checkBytes(target, 'target');
    const part = this.subarray(start, Math.min(end, start + Math.max(target.length - at, 0)));
    if (part.length > 0) target.set(part, at);
    return part.length;
  }

  /** @param {any[]} rest an offset, a length and an encoding, each optional */
  write(/** @type {string} */ text, ...rest) {
    const encoding = typeof rest.at(-1) === 'string' ? rest.pop() : 'utf8';
    const [offset = 0, length = this.length] = rest;
    checkInteger(offset, 'offset', 0, this.length);
    checkType(text, 'string', 'string');
    const fitting = make(text, encoding).subarray(0, Math.min(length, this.length - offset));
    const whole = encodingName(encoding) === 'utf8' ? wholeUtf8Length(fitting) : fitting.length;
    return fitting.copy(this, offset, 0, whole);
  }

  /** @param {any[]} rest a start, an end and an encoding, each optional */
  fill(/** @type {unknown} */ value, ...rest) {
    const bytes = pattern(value, typeof rest.at(-1) === 'string' ? rest.pop() : 'utf8');
    const [start = 0, end = this.length] = rest;
    for (let i = start; i < end; i++) this[i] = bytes[(i - start) % bytes.length];
    return this;
  }

  /** @param {any[]} args a value, and then an offset and an encoding, each optional */
  indexOf(...args) {
    return search(this, 1, args);
  }

  lastIndexOf(/** @type {any[]} */ ...args) {
    return search(this, -1, args);
  }

  includes(/** @type {any[]} */ ...args) {
    return search(this, 1, args) >= 0;
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const shown = Array.from(this.subarray(0, BYTES_SHOWN), hex).join(' ');
    const more = this.length - BYTES_SHOWN;
    return `<Buffer ${shown}${more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : ''}>`;
  }
}

/** @type {(...args: unknown[]) => any} */
const make = (...args) => new Buffer(...args);

/** An ArrayBuffer, shared or not. @param {any} value */
const isMemory = (value) => value instanceof ArrayBuffer || (value instanceof Object && core.className(value) === 'SharedArrayBuffer');

/**
 * The bytes of a number, once it is certain that they are there.
 * @type {(bytes: any, offset: number, size: number) => DataView}
 */
function view(bytes, offset, size) {
  const last = bytes.length - size;
  checkType(offset, 'number', 'offset');
  if (last < 0) throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  if (!(offset >= 0 && offset <= last)) throw outOfRange('offset', `>= 0 and <= ${last}`, offset);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/** @type {(value: number, size: number, isSigned: boolean) => void} */
function checkFits(value, size, isSigned) {
  const least = isSigned ? -(2 ** (8 * size - 1)) : 0;
  const most = least + 2 ** (8 * size) - 1;
  if (value < least || value > most) throw outOfRange('value', `>= ${least} and <= ${most}`, value);
}

/**
 * Adds a pair of methods such as readUInt16LE and writeUInt16LE.
 * @param {string} name
 * @param {string} type DataView's name for it
 * @param {boolean} littleEndian
 */
function addNumberMethods(name, type, littleEndian) {
  const size = Number(/\d+/.exec(type)) / 8;
  for (const spelling of new Set([name, name.replace('UInt', 'Uint')])) {
    Buffer.prototype[`read${spelling}`] = function (offset = 0) {
      return view(this, offset, size)[`get${type}`](0, littleEndian);
    };
    Buffer.prototype[`write${spelling}`] = function (/** @type {number} */ value, offset = 0) {
      if (!type.startsWith('Float')) checkFits(value, size, type.includes('Int'));
      view(this, offset, size)[`set${type}`](0, value, littleEndian);
      return offset + size;
    };
  }
}

/**
 * Adds a pair of methods such as readUIntLE and writeUIntLE, which are told the size.
 * @param {string} name
 */
function addSizedMethods(name) {
  const isSigned = name.startsWith('Int');
  /** @type {(place: number, size: number) => number} */
  const weight = (place, size) => 256 ** (name.endsWith('LE') ? place : size - 1 - place);
  Buffer.prototype[`read${name}`] = function (/** @type {number} */ offset, /** @type {number} */ size) {
    checkInteger(size, 'byteLength', 1, 6);
    const bytes = view(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) value += bytes.getUint8(i) * weight(i, size);
    return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
  };
  Buffer.prototype[`write${name}`] = function (/** @type {number[]} */ ...[value, offset, size]) {
    checkInteger(size, 'byteLength', 1, 6);
    checkFits(value, size, isSigned);
    const bytes = view(this, offset, size);
    for (let i = 0; i < size; i++) bytes.setUint8(i, Math.floor(value / weight(i, size)));
    return offset + size;
  };
}

for (const name of ['IntLE', 'IntBE', 'UIntLE', 'UIntBE', 'UintLE', 'UintBE']) addSizedMethods(name);
addNumberMethods('Int8', 'Int8', false);
addNumberMethods('UInt8', 'Uint8', false);
for (const name of ['Int16', 'UInt16', 'Int32', 'UInt32', 'BigInt64', 'BigUInt64', 'Float', 'Double']) {
  const type = { Float: 'Float32', Double: 'Float64' }[name] ?? name.replace('UInt', 'Uint');
  addNumberMethods(`${name}LE`, type, true);
  addNumberMethods(`${name}BE`, type, false);
}

// As in Node, for packages that make a Buffer of their own by copying.
for (const name of Object.getOwnPropertyNames(Buffer)) {
  if (!['length', 'name', 'prototype'].includes(name)) Object.defineProperty(Buffer, name, { enumerable: true });
}

module.exports = { Buffer, encodingName, isMemory, make };
