function visit(name) {
  console.log(name);
  queueMicrotask(function microtask() {
    console.log(`microtask after ${name}`);
  });
  process.nextTick(function tick() {
    console.log(`tick after ${name}`);
  });
}

setTimeout(function timer() {
  visit("timer");
  setImmediate(visit, "immediate A");
  setImmediate(visit, "immediate B");
});
