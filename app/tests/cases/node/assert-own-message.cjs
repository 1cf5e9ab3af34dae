// Both versions put the difference after the script's own message.
const assert = require('assert');

for (const [actual, expected, message] of [[1, 2, 'mine'], [1, 2, ''], [1, 2, new RangeError('thrown as it is')], [[1], [2], 'mine']]) {
  try {
    assert.deepStrictEqual(actual, expected, message);
  } catch (error) {
    console.log(error.name, error.generatedMessage, JSON.stringify(error.message.trimEnd()));
  }
}
