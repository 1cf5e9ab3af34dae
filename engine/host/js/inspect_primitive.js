// How inspect writes strings, numbers, keys and the other values that have no parts.
'use strict';

/** @type {Record<string, [number, number]>} the codes that turn each on and off */
const COLORS = {
  bold: [1, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  magenta: [35, 39],
  cyan: [36, 39],
  grey: [90, 39],
};

/** @type {Record<string, string>} */
const STYLES = {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
};

/** @type {Record<string, string>} */
const ESCAPES = { '\b': 'b', '\t': 't', '\n': 'n', '\f': 'f', '\r': 'r', '\\': '\\' };

/**
 * @param {string} text
 * @param {string} style
 */
function colorize(text, style) {
  const codes = COLORS[STYLES[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/**
 * And backslashes and lone surrogates. Unicode's names for these take milliseconds to compile.
 * @param {string} text
 */
function escapeControls(text) {
  return text.replace(/[^ -[\]-~\xa0-\ud7ff\ue000-\u{10ffff}]/gu, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    if (character in ESCAPES) return `\\${ESCAPES[character]}`;
    return hex.length > 2 ? `\\u${hex}` : `\\x${hex.toUpperCase().padStart(2, '0')}`;
  });
}

/**
 * Picks the kind of quotation mark that needs no escaping, if there is one.
 * @param {string} text
 */
function quote(text) {
  const escaped = escapeControls(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @typedef {object} Style
 * @property {(text: string, style: string) => string} stylize
 * @property {number} indent
 * @property {number} breakLength
 * @property {number} maxStringLength
 * @property {boolean} numericSeparator
 */

/**
 * @param {Style} style
 * @param {string} whole
 */
function formatString({ stylize, indent, breakLength, maxStringLength }, whole) {
  const text = whole.slice(0, maxStringLength);
  const long = text.length > 16 && text.length > breakLength - indent - 4;
  const pieces = long ? text.split(/(?<=\n)/) : [text];
  const shown = pieces
    .map((piece) => stylize(quote(piece), 'string'))
    .join(` +\n${' '.repeat(indent + 2)}`);
  const cut = whole.length - text.length;
  return cut > 0 ? `${shown}... ${counted(cut, 'more character')}` : shown;
}

/**
 * @param {number | bigint} number
 * @param {boolean} separated
 */
function formatNumber(number, separated) {
  const text = Object.is(number, -0) ? '-0' : String(number);
  if (!separated || text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction ? `${grouped}.${fraction.replace(/\d{3}(?!$)/g, '$&_')}` : grouped;
}

/**
 * @param {Style} style
 * @param {unknown} value
 */
function formatPrimitive(style, value) {
  if (typeof value === 'string') return formatString(style, value);
  if (typeof value === 'number' || typeof value === 'bigint') {
    const suffix = typeof value === 'bigint' ? 'n' : '';
    return style.stylize(formatNumber(value, style.numericSeparator) + suffix, typeof value);
  }
  return style.stylize(String(value), value === null ? 'null' : typeof value);
}

/**
 * @param {Style} style
 * @param {string | symbol} key
 * @param {boolean} enumerable
 */
function formatKey({ stylize }, key, enumerable) {
  if (typeof key === 'symbol') {
    const name = stylize(escapeControls(String(key)), 'symbol');
    return enumerable && core.nodeTraits?.hasPlainInspect ? name : `[${name}]`;
  }
  if (key === '__proto__') return "['__proto__']";
  if (!enumerable) return `[${escapeControls(key)}]`;
  return /^[a-zA-Z_]\w*$/.test(key) ? key : stylize(quote(key), 'string');
}

module.exports = { colorize, counted, formatKey, formatPrimitive };
