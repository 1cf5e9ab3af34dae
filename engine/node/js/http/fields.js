// The header fields of a message that is going out: checking them, and writing them as lines.
'use strict';

const { coded, wrongValue } = require('../errors.js');

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const UNPRINTABLE = /[^\t -~\x80-\xff]/;

/** @type {(name: unknown, label?: string) => void} */
function validateHeaderName(name, label = 'Header name') {
  if (typeof name === 'string' && TOKEN.test(name)) return;
  throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @type {(value: any, where: string) => void} */
function checkPrintable(value, where) {
  if (UNPRINTABLE.test(value)) throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${where}`);
}

/** @type {(name: string, value: any) => void} */
function validateHeaderValue(name, value) {
  if (value === undefined) throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  if (UNPRINTABLE.test(value)) checkPrintable(value, `header content ["${name}"]`);
}

/** @typedef {[name: string, value: any]} Field */

/** @type {(given: any) => Field[]} From an object, a list of pairs, or a list of names and values in turn. */
function fieldsOf(given) {
  if (!Array.isArray(given)) return Object.entries(given ?? {});
  if (Array.isArray(given[0])) return given;
  if (given.length % 2) throw wrongValue('headers', 'is invalid', given);
  return Array.from({ length: given.length / 2 }, (_, i) => [given[2 * i], given[2 * i + 1]]);
}

/** @type {(given: any) => Field[]} */
function checkedFieldsOf(given) {
  const fields = fieldsOf(given);
  for (let i = 0; i < fields.length; i++) {
    validateHeaderName(fields[i][0]);
    validateHeaderValue(fields[i][0], fields[i][1]);
  }
  return fields;
}

/** @type {(name: string, value: any, unique?: string[]) => string} A list takes a line for each, unless the name may come only once. */
function linesOf(name, value, unique) {
  if (!Array.isArray(value)) return `${name}: ${value}\r\n`;
  const key = name.toLowerCase();
  const comesOnce = key === 'cookie' || unique?.some((other) => other.toLowerCase() === key);
  return (comesOnce && value.length ? [value.join('; ')] : value).map((one) => `${name}: ${one}\r\n`).join('');
}

let dateSecond = NaN;
let dateText = '';

function dateLine() {
  const second = Math.floor(Date.now() / 1000);
  if (second !== dateSecond) dateText = `Date: ${new Date(second * 1000).toUTCString()}\r\n`;
  dateSecond = second;
  return dateText;
}

/** @param {string} verb */
const headersSent = (verb) => coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

module.exports = {
  checkPrintable, checkedFieldsOf, dateLine, fieldsOf, headersSent, linesOf, validateHeaderName, validateHeaderValue,
};
