// Much of all that stepping looks into: calls, awaits, chains, combinators and timers.
const sleep = (value) => new Promise((resolve) => setTimeout(resolve, 0, value));

async function load(id) {
  const value = await sleep(id);
  return Promise.resolve(value)
    .then((n) => n + 1)
    .then((n) => (n % 10 ? n : Promise.reject(n)))
    .catch(() => 0);
}

async function main() {
  let total = 0;
  for (let round = 0; round < 20; round++) {
    const values = await Promise.all(Array.from({ length: 2000 }, (_, id) => load(id)));
    for (const value of values) total += await value;
  }
  console.log(total);
}
main();
