// What keeps the loop alive. Atomics.wait blocks the loop, as a busy one would.
const active = () => process.getActiveResourcesInfo().filter((name) => /Timeout|Immediate|FSReq/.test(name)).sort();
setTimeout(() => console.log('timeout'), 10);
setTimeout(() => {}, 60000).unref();
setImmediate(() => console.log('immediate'));
require('node:fs').stat(__filename, () => {});
console.log(active());
console.log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20));
process.on('beforeExit', () => console.log(active()));
