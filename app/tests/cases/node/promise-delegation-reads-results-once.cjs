// yield* reads `done` and then `value`, and never looks into the value, whichever method it calls.
let tick = 0;
(function count() {
  if (++tick < 40) queueMicrotask(count);
})();
const log = (...words) => console.log(tick, ...words);
const thenable = { get then() { return log('then was read'); } };
const result = (done, value) => ({
  get done() { log('done'); return done; },
  get value() { log('value'); return value; },
});
const source = () => () => ({
  [Symbol.asyncIterator]: () => ({
    next: (last) => result(last === 'last', thenable),
    throw: async () => result(false, new Promise(() => {})),
    return: () => result(false, thenable),
  }),
});
const own = { done: false, value: 'own' };

// The await in the operand has the same position as those of the yield*.
const delegating = (async function* () {
  log('returned', (yield* source()(log(await own === own))) === thenable);
  const { value } = await own;
  yield value;
})();
for (const [method, argument] of [['next'], ['throw'], ['return'], ['next', 'last']]) {
  delegating[method](argument).then(({ value }) => log(method, value === thenable ? 'thenable' : value));
}
