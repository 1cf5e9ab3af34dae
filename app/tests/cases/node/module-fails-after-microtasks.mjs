// Node's loader takes a few microtasks to report that the main module has failed.
let ticks = 0;
(function count() {
  if (++ticks < 20) queueMicrotask(count);
})();
process.on('uncaughtException', (error) => console.log(error.message, ticks));
await Promise.reject(new Error('rejected'));
