// How many microtasks pass before each consumer settles.
const consumers = require('stream/consumers');

async function* chunks(list) {
  yield* list;
}

(async () => {
  for (const name of ['text', 'json', 'buffer', 'arrayBuffer']) {
    for (const list of [[], ['1'], ['1', '2'], ['1', '', '3'], [...'123456']]) {
      let count = 0;
      (function spin() {
        if (++count < 100) queueMicrotask(spin);
      })();
      const value = await consumers[name](chunks(list)).catch((error) => error.name);
      console.log(name, count, value.byteLength ?? value);
      await new Promise(setImmediate);
    }
  }
})();
