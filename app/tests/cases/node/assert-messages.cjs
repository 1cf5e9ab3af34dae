// What assert lets pass, and what it says when it does not.
const assert = require('node:assert');

function attempt(check) {
  try {
    check();
    console.log('passed');
  } catch (error) {
    console.log(`${error.name} ${error.code} ${error.operator}: ${error.message}`);
  }
}
attempt(() => assert.deepEqual({ a: ['1'] }, { a: [1] }));
attempt(() => assert.deepStrictEqual(new Map([[{}, new Set([NaN])]]), new Map([[{}, new Set([NaN])]])));
attempt(() => assert.strictEqual(1, '1'));
attempt(() => assert.strict.equal('microtask', 'macrotask'));
attempt(() => assert.strictEqual({}, {}));
attempt(() => assert.deepStrictEqual(['tick', 'promise'], ['promise', 'tick']));
attempt(() => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 1, b: 3 }));
attempt(() => assert.notDeepStrictEqual([1], [1]));
attempt(() => assert.equal(1, 2, 'my own words'));
attempt(() => assert.match('timer', /^tick/));
attempt(() => assert.throws(() => {}, TypeError));
attempt(() => assert.throws(() => process.nextTick(), { code: 'ERR_INVALID_ARG_TYPE', message: /callback/ }));
attempt(() => assert.throws(() => { throw new Error('other'); }, RangeError));
attempt(() => assert.ifError(new Error('failed')));
attempt(() => assert.fail());
attempt(() => {
  assert.ok(1 > 2);
});
assert.rejects(Promise.resolve()).catch((error) => console.log(error.message));
