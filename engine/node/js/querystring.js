// node:querystring.
'use strict';

const { coded } = require('./errors.js');

const KEYS_AT_MOST = 1000;

/** @param {unknown} text */
function escape(text) {
  try {
    return encodeURIComponent(`${text}`);
  } catch (error) {
    throw error instanceof URIError ? coded(URIError, 'ERR_INVALID_URI', 'URI malformed') : error;
  }
}

/** @param {string} text A stray % stays, and bytes that are not UTF-8 become U+FFFD. */
const unescape = (text) =>
  `${text}`.replace(/(%[\da-f]{2})+/gi, (run) => core.decodeUtf8(Uint8Array.from(run.slice(1).split('%'), (hex) => parseInt(hex, 16))));

/** @param {unknown} value Only a plain value has a text. */
const textOf = (value) => (['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '');

/** @type {(fields: any, separator?: string, equals?: string, options?: any) => string} */
function stringify(fields, separator, equals, options) {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const pairs = Object.entries(fields).flatMap(([key, values]) =>
    (Array.isArray(values) ? Array.from(values) : [values]).map((value) => `${encode(key)}${equals || '='}${encode(textOf(value))}`));
  return pairs.join(separator || '&');
}

/** @type {(query: unknown, separator?: string, equals?: string, options?: any) => Record<string, string | string[]>} */
function parse(query, separator, equals, options) {
  const fields = Object.create(null);
  if (typeof query !== 'string') return fields;
  const decoder = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  function decode(/** @type {string} */ part) {
    const text = part.replaceAll('+', decoder === unescape ? ' ' : '%20');
    try {
      return text && decoder(text);
    } catch {
      return unescape(text);
    }
  }
  const limit = typeof options?.maxKeys === 'number' ? options.maxKeys : KEYS_AT_MOST;
  const sign = `${equals || '='}`;
  for (const pair of query.split(`${separator || '&'}`, limit > 0 && limit < Infinity ? limit : undefined)) {
    if (!pair) continue;
    const [name, ...rest] = pair.split(sign);
    const [key, value] = [decode(name), decode(rest.join(sign))];
    if (fields[key] === undefined) fields[key] = value;
    else if (Array.isArray(fields[key])) fields[key].push(value);
    else fields[key] = [fields[key], value];
  }
  return fields;
}

const querystring = { decode: parse, encode: stringify, escape, parse, stringify, unescape };

module.exports = querystring;
