// Text as bytes: https://encoding.spec.whatwg.org/, and the HTML standard's atob and btoa.
'use strict';

const { showFields } = require('./globals.js');
const { errors, defineInterfaces, domError } = require('./idl.js');

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** @param {ArrayLike<number>} bytes */
function toBase64(bytes) {
  let text = '';
  for (let i = 0; i < bytes.length; i += 3) {
    const bits = (bytes[i] << 16) | (bytes[i + 1] << 8) | bytes[i + 2];
    text += DIGITS[bits >> 18] + DIGITS[(bits >> 12) & 63];
    text += i + 1 < bytes.length ? DIGITS[(bits >> 6) & 63] : '=';
    text += i + 2 < bytes.length ? DIGITS[bits & 63] : '=';
  }
  return text;
}

/** @param {string} digits of base 64, with no padding and nothing else */
function fromBase64(digits) {
  const bytes = new Uint8Array(Math.floor((digits.length * 3) / 4));
  let bits = 0;
  for (let i = 0, size = 0; i < digits.length; i++) {
    bits = (bits << 6) | DIGITS.indexOf(digits[i]);
    if (i % 4 > 0) bytes[size++] = bits >> (6 - 2 * (i % 4));
  }
  return bytes;
}

/** @param {string} message */
const invalidCharacter = (message) => domError(message, 'InvalidCharacterError');

/** @param {unknown} data */
function btoa(data) {
  const codes = Array.from(`${data}`, (character) => character.charCodeAt(0));
  if (codes.some((code) => code > 0xff)) {
    throw invalidCharacter('The string to be encoded contains characters outside of Latin1.');
  }
  return toBase64(codes);
}

/** @param {unknown} data */
function atob(data) {
  const text = `${data}`.replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (digits.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(digits)) {
    throw invalidCharacter('The string to be decoded is not correctly encoded.');
  }
  return Array.from(fromBase64(digits), (byte) => String.fromCharCode(byte)).join('');
}

/**
 * How many of the bytes remain once a UTF-8 character cut off at the end is held back.
 * @param {Uint8Array} bytes
 */
function wholeUtf8Length(bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const byte = bytes[bytes.length - back];
    if (byte < 0x80 || byte > 0xf4) break;
    if (byte < 0xc2) continue;
    const needed = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
    return needed > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

/** @param {unknown} source */
function bytesOf(source) {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  throw errors.misuse('The input must be an ArrayBuffer or a view of one.');
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return new Uint8Array(core.encodeUtf8(`${text}`));
  }

  /**
   * @param {string} text
   * @param {Uint8Array} destination
   */
  encodeInto(text, destination) {
    const fitting = this.encode(text).subarray(0, destination.length);
    const bytes = fitting.subarray(0, wholeUtf8Length(fitting));
    destination.set(bytes);
    return { read: core.decodeUtf8(bytes).length, written: bytes.length };
  }
}

class TextDecoder {
  #fatal;
  #ignoreBOM;
  #held = new Uint8Array(0);
  #started = false;

  constructor(label = 'utf-8', { fatal = false, ignoreBOM = false } = {}) {
    // DEVIATION: the standard's legacy encodings are refused.
    if (!/^\s*(unicode-1-1-)?utf-?8\s*$/i.test(label)) {
      const message = `The "${label}" encoding is not supported: loopscope decodes UTF-8.`;
      throw errors.misuse(message, 'ERR_ENCODING_NOT_SUPPORTED', RangeError);
    }
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  get encoding() {
    return 'utf-8';
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  /** @param {unknown} [input] */
  decode(input = new Uint8Array(0), { stream = false } = {}) {
    const fresh = bytesOf(input);
    const all = new Uint8Array(this.#held.length + fresh.length);
    all.set(this.#held);
    all.set(fresh, this.#held.length);
    const bytes = stream ? all.subarray(0, wholeUtf8Length(all)) : all;
    this.#held = all.slice(bytes.length);

    const text = core.decodeUtf8(bytes);
    const skipMark = !this.#started && !this.#ignoreBOM && text.startsWith('\ufeff');
    this.#started = stream && (this.#started || text !== '');
    if (this.#fatal && !new Uint8Array(core.encodeUtf8(text)).every((b, i) => b === bytes[i])) {
      throw errors.misuse('The encoded data was not valid for encoding utf-8', 'ERR_ENCODING_INVALID_ENCODED_DATA');
    }
    return skipMark ? text.slice(1) : text;
  }
}

defineInterfaces(TextEncoder, TextDecoder);
showFields(TextDecoder, ['encoding', 'fatal', 'ignoreBOM']);

module.exports = { TextDecoder, TextEncoder, atob, btoa, fromBase64, toBase64, wholeUtf8Length };
