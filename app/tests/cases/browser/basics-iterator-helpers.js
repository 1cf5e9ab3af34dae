// Helpers are lazy: each value goes through the whole chain before the next is made.
function* count() {
  try {
    for (let n = 1; ; n++) {
      console.log('make', n);
      yield n;
    }
  } finally {
    console.log('closed');
  }
}
console.log(count().drop(1).filter((n) => n % 2).map((n, i) => `${i}:${n}`).take(2).toArray().join());
const numbers = () => [1, 2, 3].values();
console.log(numbers().flatMap((n) => [n, n]).reduce((sum, n) => sum + n), numbers().reduce((sum, n) => sum + n, 10));
console.log(numbers().find((n) => n > 1), numbers().some((n) => n > 3), numbers().every((n) => n < 4));
Iterator.from(new Set('ab')).forEach((letter, i) => console.log(i, letter));
console.log(numbers() instanceof Iterator);
