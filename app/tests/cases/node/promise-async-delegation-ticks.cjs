// In an async generator, yield* passes a value on without awaiting it again.
let tick = 0;
(function count() {
  if (++tick < 60) queueMicrotask(count);
})();
async function* inner() {
  yield 'inner';
}
async function* outer() {
  yield* ['plain', Promise.resolve('promised')];
  yield* inner();
  for await (const item of inner()) yield item;
  const { value } = await inner().next();
  yield value;
}
(async () => {
  for await (const item of outer()) console.log(tick, item);
})();
const eager = outer();
for (let i = 0; i < 3; i++) eager.next().then(({ value }) => console.log(tick, 'eager', value));
eager.return('early').then(({ value }) => console.log(tick, 'eager', value));

async function* stubborn() {
  try {
    yield 'first';
  } catch {
    yield 'caught';
  } finally {
    yield 'cleaning up';
  }
}
for (const method of ['throw', 'return']) {
  const delegating = (async function* () { yield* stubborn(); })();
  delegating.next();
  delegating[method]().then(({ value }) => console.log(tick, method, value));
}

// This only looks like a delegation.
(async function* (never) {
  const { value } = await inner().next();
  if (never) yield (yield 0);
  yield value;
})().next().then(({ value }) => console.log(tick, 'by hand', value));
