// node:string_decoder. It is a plain function, because packages call it to inherit from it.
'use strict';

const { wholeUtf8Length } = require('../../host/js/encoding.js');
const { Buffer, encodingName, make } = require('./buffer.js');
const { coded, wrongType } = require('./errors.js');

const HELD = Symbol('held');

/** @param {Uint8Array} bytes */
function wholeUtf16Length(bytes) {
  const even = bytes.length - (bytes.length % 2);
  const endsInLeadSurrogate = even > 0 && (bytes[even - 1] & 0xfc) === 0xd8;
  return endsInLeadSurrogate ? even - 2 : even;
}

/**
 * How many of the bytes can become text without the ones that follow.
 * @type {Record<string, (bytes: Uint8Array) => number>}
 */
const WHOLE_LENGTH = {
  utf8: wholeUtf8Length,
  utf16le: wholeUtf16Length,
  base64: ({ length }) => length - (length % 3),
  base64url: ({ length }) => length - (length % 3),
};

/**
 * @this {any}
 * @param {unknown} [encoding]
 */
function StringDecoder(encoding) {
  this.encoding = encodingName(encoding || 'utf8');
  if (!this.encoding) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
  this[HELD] = null;
}

/** @type {Record<string, (this: any, chunk?: any) => string>} */
const methods = {
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw wrongType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    const added = make(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const bytes = this[HELD] ? Buffer.concat([this[HELD], added]) : added;
    const whole = WHOLE_LENGTH[this.encoding]?.(bytes) ?? bytes.length;
    // A copy, since the caller may use its buffer again.
    this[HELD] = whole < bytes.length ? make(bytes.subarray(whole)) : null;
    return bytes.toString(this.encoding, 0, whole);
  },
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const rest = this[HELD]?.toString(this.encoding) ?? '';
    this[HELD] = null;
    return text + rest;
  },
};
Object.assign(StringDecoder.prototype, methods);

module.exports = { StringDecoder: /** @type {any} */ (StringDecoder) };
