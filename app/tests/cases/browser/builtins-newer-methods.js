// The parts of the language that an older engine lacks and the host supplies.
const log = (...values) => console.log(values.map((value) => JSON.stringify(value)).join(' '));
const numbers = [3, 1, , 2];
log(numbers.toSorted(), numbers.toReversed(), numbers.toSpliced(1, 2, 'x'), numbers.with(-1, 0), numbers);
log(numbers.findLast((n) => n > 2), numbers.findLastIndex((n) => n > 5), [...Int8Array.of(10, 9).toSorted()]);

const parity = (n) => (n % 2 ? 'odd' : 'even');
log(Object.groupBy([1, 2, 3], parity), Object.getPrototypeOf(Object.groupBy([], parity)), [...Map.groupBy([1, 2, 3], parity)]);

const [left, right] = [new Set([1, 2, 3]), new Set([4, 3])];
for (const method of ['union', 'intersection', 'difference', 'symmetricDifference']) log(method, [...left[method](right)]);
log(left.isSubsetOf(right), left.isSupersetOf(new Map([[1, 'one']])), left.isDisjointFrom(right));
log('a\ud800'.isWellFormed(), 'a\ud800😀'.toWellFormed(), Error.isError(new TypeError()), Error.isError({ name: 'Error' }));

for (const mistake of [() => numbers.with(4, 0), () => numbers.findLast(), () => Object.groupBy([1])]) {
  try {
    mistake();
  } catch (error) {
    log(error.name);
  }
}
for (const key in numbers) log(key);

const { promise, resolve } = Promise.withResolvers();
promise.then(log);
Array.fromAsync([promise, 'plain'], async (text) => text.toUpperCase()).then(log);
Array.fromAsync({ length: 1, 0: promise }).then(log);
resolve('resolved');
let tick = 0;
(function count() {
  if (tick < 12) queueMicrotask(() => count(log('tick', ++tick)));
})();
