// Node 24 shows the fewest changes, leaves out long runs of what is shared, and keeps the user's words in front.
const assert = require('node:assert');

const upTo = (count) => Array.from({ length: count }, (_, i) => i);
for (const check of [
  () => assert.strictEqual(1, 2, 'my own words'),
  () => assert.strictEqual('timeout', 'tick'),
  () => assert.strictEqual('timeout first', 'timeout last'),
  () => assert.strictEqual(0, -0),
  () => assert.strictEqual({ a: 1 }, { a: 2 }),
  () => assert.deepStrictEqual([], {}),
  () => assert.deepStrictEqual([1, 2, 3], [0, 1, 3, 4], 'my own words'),
  () => assert.deepStrictEqual([...upTo(12), 'a', ...upTo(6), 'b', ...upTo(9)], [...upTo(12), ...upTo(6), 'c', ...upTo(9)]),
  () => assert.throws(() => { throw new Error('one'); }, { message: 'other' }),
]) {
  try {
    check();
  } catch (error) {
    console.log(JSON.stringify(error.message), error.generatedMessage);
  }
}
