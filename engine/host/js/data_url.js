// https://fetch.spec.whatwg.org/#data-urls
'use strict';

/** @type {(url: string) => {type: string, bytes: Uint8Array} | undefined} Undefined for any other URL, and for a broken one. */
function decodeDataUrl(url) {
  const [, type, base64, content] = /^data:([^,]*?)(; *base64 *)?,([^#]*)/i.exec(url.replace(/[\t\n\r]/g, '')) ?? [];
  if (content === undefined) return undefined;
  /** Each character stands for a byte. */
  let binary = content
    .replace(/[^\0-\x7f]+/g, (text) => Array.from(new Uint8Array(core.encodeUtf8(text)), (byte) => String.fromCharCode(byte)).join(''))
    .replace(/%([\da-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  try {
    if (base64) binary = require('./encoding.js').atob(binary);
  } catch {
    return undefined;
  }
  return { type, bytes: Uint8Array.from(binary, (byte) => byte.charCodeAt(0)) };
}

module.exports = { decodeDataUrl };
