// The text of console.table.
'use strict';

const { inspect } = require('./inspect.js');
const { displayWidth } = require('./inspect_layout.js');

/** @param {any} value */
function cell(value) {
  const large = Object(value) === value && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: large ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/**
 * Each column is its heading and then its cells, with holes where a row has none.
 * @param {object} data
 * @param {string[]} [wanted]
 * @returns {string[][]}
 */
function columnsOf(data, wanted) {
  if (data instanceof Map || data instanceof Set) {
    const values = [...data.values()].map(cell);
    const keys = data instanceof Map ? [['Key', ...[...data.keys()].map(cell)]] : [];
    return [['(iteration index)', ...values.keys()].map(String), ...keys, ['Values', ...values]];
  }
  /** @type {Record<string, string[]>} */
  const columns = Object.create(null);
  const values = ['Values'];
  Object.values(data).forEach((row, i) => {
    const primitive = Object(row) !== row;
    if (primitive && !wanted) values[i + 1] = cell(row);
    for (const key of wanted ?? (primitive ? [] : Object.keys(row))) {
      columns[key] ??= [key];
      if (!primitive && Object.hasOwn(row, key)) columns[key][i + 1] = cell(row[key]);
    }
  });
  const index = ['(index)', ...Object.keys(data)];
  return [index, ...Object.values(columns), ...(values.length > 1 ? [values] : [])];
}

/**
 * @param {object} data
 * @param {string[]} [wanted] the properties to show
 */
function table(data, wanted) {
  const columns = columnsOf(data, wanted);
  const widths = columns.map((cells) =>
    cells.reduce((most, text) => Math.max(most, displayWidth(text)), 0),
  );
  /** @param {string} joints left, middle and right */
  const rule = (joints) =>
    joints[0] + widths.map((width) => '─'.repeat(width + 2)).join(joints[1]) + joints[2];
  const [heading, ...rows] = columns[0].map((_, row) => {
    const cells = columns.map(
      ({ [row]: text = '' }, i) => text + ' '.repeat(widths[i] - displayWidth(text)),
    );
    return `│ ${cells.join(' │ ')} │`;
  });
  return [rule('┌┬┐'), heading, rule('├┼┤'), ...rows, rule('└┴┘')].join('\n');
}

module.exports = { table };
