// Where the lines break in an inspected value.
'use strict';

const NO_COLUMNS = /[\p{Mn}\p{Me}\p{Cc}\p{Cf}]/u;
const TWO_COLUMNS =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\u303e\u3040-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const COLOR_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

/** @param {string} text */
function stripColors(text) {
  return text.replace(COLOR_CODE, '');
}

/**
 * How many columns of a terminal the text takes.
 * @param {string} text
 */
function displayWidth(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of stripColors(text).normalize('NFC')) {
    if (TWO_COLUMNS.test(character)) width += 2;
    else if (!NO_COLUMNS.test(character)) width += 1;
  }
  return width;
}

/**
 * @typedef {object} Layout
 * @property {number} indent columns before the value's own lines
 * @property {number} breakLength
 * @property {number | boolean} compact how many innermost levels may share a line
 */

/**
 * Sets the short items of a long list in columns that make it look about square. Returns the rows,
 * or `entries` if the items do not suit that.
 * @param {Layout} layout
 * @param {string[]} entries
 * @param {boolean} truncated the last entry says how many more there are
 * @param {boolean} alignRight
 */
function inColumns({ indent, breakLength, compact }, entries, truncated, alignRight) {
  const items = truncated ? entries.slice(0, -1) : entries;
  const widths = items.map(displayWidth);
  const total = widths.reduce((sum, width) => sum + width + 2, 0);
  const widest = widths.reduce((most, width) => Math.max(most, width), 0) + 2;
  const similar = total / widest > 5 || widest <= 8;
  if (widest * 3 + indent >= breakLength || !similar) return entries;

  // A character is about 2.5 times as tall as wide, and uneven items pack tighter than the widest.
  const typical = Math.max(widest - 3 - Math.sqrt(widest - total / entries.length), 1);
  const count = Math.min(
    Math.round(Math.sqrt(2.5 * typical * items.length) / typical),
    Math.floor((breakLength - indent) / widest),
    Number(compact) * 4,
    15,
  );
  if (count <= 1) return entries;

  const columns = new Array(count).fill(0);
  widths.forEach((width, i) => (columns[i % count] = Math.max(columns[i % count], width)));
  const rows = [];
  for (let start = 0; start < items.length; start += count) {
    const cells = items.slice(start, start + count).map((item, column, row) => {
      const padding = ' '.repeat(columns[column] - widths[start + column]);
      if (column === row.length - 1) return alignRight ? padding + item : item;
      return alignRight ? `${padding}${item}, ` : `${item}, ${padding}`;
    });
    rows.push(cells.join(''));
  }
  return [...rows, ...entries.slice(items.length)];
}

/**
 * Joins entries on one line where they fit and `mayShareLine`, else one to a line.
 * @param {Layout} layout
 * @param {{base: string, open: string, close: string}} frame
 * @param {string[]} entries
 * @param {boolean} mayShareLine
 */
function enclose({ indent, breakLength }, { base, open, close }, entries, mayShareLine) {
  const head = base ? `${base} ${open}` : open;
  // Node's estimate of the width: two per separator, and ten spare for the key before the value.
  const width = entries.reduce(
    (sum, entry) => sum + stripColors(entry).length + 2,
    indent + base.length + open.length + 10,
  );
  if (mayShareLine && width <= breakLength) {
    const text = `${head} ${entries.join(', ')} ${close}`;
    if (!text.includes('\n')) return text;
  }
  const margin = `\n${' '.repeat(indent)}`;
  return `${head}${margin}  ${entries.join(`,${margin}  `)}${margin}${close}`;
}

module.exports = { displayWidth, enclose, inColumns, stripColors };
